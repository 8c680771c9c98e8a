//! Findings in the course of an entity's life.

use super::Finding;
use crate::event::{EntityId, Hold, Hook, RemovalTrigger};
use crate::{Life, Position, Severity, Step, Trace, removal_reason};

/// A death sequence takes less than this many seconds.
const LONG_HOLD: u32 = 6;
/// Further off the screen than this, nothing can be hit.
const OUT_OF_REACH: f32 = 100.0;
/// Findings that need a look at the scene stop at this many looks each.
const MOST_LOOKS: usize = 200;

impl Trace {
    pub(super) fn findings_in_lives(&self) -> Vec<Finding> {
        let (index, signs) = (self.index(), &self.index().signs);
        let unrun = signs
            .never_ran
            .iter()
            .chain(&signs.waiting)
            .filter_map(|&(entity, hook)| self.never_ran(index.life(entity)?, hook));
        let zeroed =
            signs.zeroed.iter().take(MOST_LOOKS).filter_map(|&(at, entity, line)| {
                Some(Finding { line: Some(line), ..self.alive_at_zero(at, entity)? })
            });
        let ends = signs.holds.iter().skip(1).map(|&(at, _)| at).chain([self.end()]);
        let held = signs
            .holds
            .iter()
            .zip(ends)
            .filter_map(|(&(from, hold), to)| self.held_open(hold, self.step_at(from), self.step_at(to)));
        let lives =
            index.lives.iter().flat_map(|life| self.lost_move(life).into_iter().chain(self.skipped_ondeath(life)));
        unrun.chain(zeroed).chain(held).chain(lives).collect()
    }

    fn never_ran(&self, life: &Life, hook: Hook) -> Option<Finding> {
        let end = life.removed.map_or(self.end(), |(at, _)| at);
        let ticks = self.step_at(end).0.saturating_sub(self.step_at(life.spawned).0);
        let reason = match life.removed {
            None if ticks <= 2 => return None,
            _ if life.frozen.front().is_some_and(|&(from, to)| {
                to.is_none() && self.step_at(from).0 <= self.step_at(life.spawned).0 + 1
            }) =>
            {
                "it was frozen all the time".into()
            }
            Some((_, trigger)) if ticks <= 2 || hook == Hook::UpdateEntity => {
                format!("it was removed before its turn came ({})", removal_reason(trigger))
            }
            _ if hook == Hook::Think => "no think event came due for it. Cadence shows who set its nextthink".into(),
            _ => return None,
        };
        let message = format!("The {} of {} never ran: {reason}.", <&str>::from(hook), self.entity_label(life.id));
        Some(Finding::new("hook-never-ran", Severity::Note, life.spawned, life.id, message))
    }

    fn alive_at_zero(&self, at: Position, entity: EntityId) -> Option<Finding> {
        let later = self.span_of(Step(self.step_at(at).0 + self.about.constants.game_speed / 2)).end;
        self.scene(later).entities.get(&entity).filter(|state| state.health <= 0 && !state.is_dead)?;
        let message = format!(
            "A script sets the health of {} to 0 or less, and it does not die. Only damage leads to death, so call damageentity().",
            self.entity_label(entity)
        );
        Some(Finding::new("zero-health-but-alive", Severity::Warning, at, entity, message))
    }

    fn held_open(&self, hold: Hold, from: Step, to: Step) -> Option<Finding> {
        let (Hold::Wait(entity) | Hold::End(entity)) = hold else { return None };
        let (long, width) = (LONG_HOLD * self.about.constants.game_speed, self.about.constants.screen_size.0 as f32);
        let first = to.0.checked_sub(long).filter(|&first| first >= from.0)?;
        let mut reason = "";
        for step in [first, first + long / 3, first + long / 3 * 2, to.0.saturating_sub(1)] {
            let scene = self.scene(self.span_of(Step(step)).end);
            let kind = self.index().life(entity)?.kind;
            for (&enemy, state) in scene
                .entities
                .iter()
                .filter(|&(&other, _)| self.index().life(other).is_some_and(|life| life.kind == kind))
            {
                let is_in_reach = (-OUT_OF_REACH..width + OUT_OF_REACH).contains(&(state.x - scene.camera.0));
                let why = if state.is_dead {
                    "is dead but still listed. Let its death sequence remove it"
                } else if is_in_reach {
                    return None;
                } else {
                    "is out of reach, off the screen. Bring it back, or remove it with offscreenkill"
                };
                reason = if enemy == entity { why } else { reason };
            }
        }
        let what = if matches!(hold, Hold::Wait(_)) { "A wait" } else { "The end of the level" };
        let message =
            format!("{what} is held for over {LONG_HOLD} seconds by {}, which {reason}.", self.entity_label(entity));
        Some(Finding::new("level-held-open", Severity::Warning, self.span_of(Step(first)).end, entity, message))
    }

    fn lost_move(&self, life: &Life) -> Option<Finding> {
        let mut losses = life.slots.iter().filter(|&&(.., lost_move)| lost_move);
        let (&(at, ..), who) = (losses.next()?, self.entity_label(life.id));
        let message = format!(
            "{who} loses one tick of movement, as the list closes up after a removal. Do not count on a speed and a time giving an exact distance."
        );
        Some(Finding {
            count: 1 + losses.count() as u64,
            ..Finding::new("move-lost-to-compaction", Severity::Note, at, life.id, message)
        })
    }

    fn skipped_ondeath(&self, life: &Life) -> Option<Finding> {
        let (at, trigger) = life.removed.filter(|&(_, trigger)| {
            trigger != RemovalTrigger::LevelUnloaded && life.died.is_none() && life.hooks.contains(Hook::OnDeath)
        })?;
        let message = format!(
            "{} is removed alive ({}), so its ondeathscript does not run for that. An onkillscript runs at every removal.",
            self.entity_label(life.id),
            removal_reason(trigger)
        );
        let line = self.events(Position(at.0 - 1)..at).next().and_then(|(_, event)| event.source_line());
        Some(Finding { line, ..Finding::new("removed-without-ondeath", Severity::Note, at, life.id, message) })
    }
}
