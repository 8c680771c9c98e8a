//! The rare events of a whole run, gathered as it is recorded.

use std::cmp::Ordering;
use std::ops::Range;

use imbl::Vector;
use serde::{Deserialize, Serialize};

use super::{Position, Scene, Step};
use crate::event::{
    DamageSource, DamageStep, EndReason, EntityId, Event, HookSet, NameId, RemovalTrigger, Scope, Slot, Tick,
};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Index {
    pub(super) step_ends: Vector<Position>,
    pub(super) frame_starts: Vector<Position>,
    pub(super) clock_resets: Vector<(Step, Tick)>,
    /// The start and the file of each level, in a run of a whole set.
    pub levels: Vector<(Position, NameId)>,
    /// In the order of spawning.
    pub lives: Vector<Life>,
    /// In the order that they began.
    pub wounds: Vector<Wound>,
    /// Log lines, warnings and names that are not simulated.
    pub messages: Vector<(Position, Event)>,
    /// From here on, OpenBOR may have done something else.
    pub inexact_from: Option<Position>,
    pub ending: Option<EndReason>,
    open_wounds: Vec<usize>,
    pub(crate) signs: crate::findings::Signs,
}

/// An entity from its spawn to its removal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Life {
    pub id: EntityId,
    pub model: NameId,
    pub kind: Option<NameId>,
    pub hooks: HookSet,
    pub spawned: Position,
    pub died: Option<Position>,
    pub corpse: Option<Position>,
    pub removed: Option<(Position, RemovalTrigger)>,
    /// The ticks that had ended when it was spawned, and when it was removed.
    pub steps: (Step, Option<Step>),
    /// Whether it has hit another entity or been hit by one.
    pub has_fought: bool,
    /// Each slot that it had and from when, and whether moving there cost it that tick's movement.
    pub slots: Vector<(Position, Slot, bool)>,
    /// The last span has no end while it is still frozen.
    pub frozen: Vector<(Position, Option<Position>)>,
}

/// One hit, or damage that came without one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wound {
    pub span: Range<Position>,
    pub attacker: EntityId,
    pub target: EntityId,
    pub source: DamageSource,
    pub health: (i32, i32),
    pub outcome: Outcome,
}

/// From the mildest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    Refused,
    Blocked,
    Hurt,
    /// It would have killed, but for the no-kill floor, invincibility or a script.
    Survived,
    Killed,
}

impl Life {
    pub fn overlaps(&self, range: &Range<Position>) -> bool {
        self.spawned <= range.end && self.removed.is_none_or(|(at, _)| at >= range.start)
    }
}

impl Outcome {
    pub fn is_lethal(self) -> bool {
        self >= Self::Survived
    }

    fn of(step: DamageStep, health: i32) -> Self {
        match step {
            DamageStep::DeathCheck { died: true } | DamageStep::NoHandler { removed: true } => Self::Killed,
            DamageStep::Reacted(crate::event::Reaction::Removed) => Self::Killed,
            DamageStep::NoKillFloor | DamageStep::ChipFloor | DamageStep::LethalTest { lethal: true } => Self::Survived,
            DamageStep::Applied { .. } if health <= 0 => Self::Survived,
            DamageStep::Applied { .. } | DamageStep::NoHandler { .. } => Self::Hurt,
            DamageStep::Blocked | DamageStep::Chip { .. } | DamageStep::Countered => Self::Blocked,
            _ => Self::Refused,
        }
    }
}

impl Index {
    pub fn life(&self, entity: EntityId) -> Option<&Life> {
        self.lives.get(self.place_of(entity)?)
    }

    fn step(&self) -> Step {
        Step(self.step_ends.len() as u32)
    }

    /// Whether it could be that of a run that ends there. A stored one comes from a stranger.
    pub(super) fn fits(&self, end: Position) -> bool {
        let ascends = |positions: &mut dyn Iterator<Item = Position>| positions.chain([end]).is_sorted();
        let is_lived = |life: &Life| {
            let spans = life.frozen.iter().flat_map(|&(from, to)| [Some(from), to]).flatten();
            ascends(&mut [Position(1), life.spawned].into_iter().chain(life.removed.map(|(at, _)| at)))
                && life.steps.1.is_none_or(|last| last >= life.steps.0)
                && spans
                    .chain(life.slots.iter().map(|slot| slot.0))
                    .chain(life.died)
                    .chain(life.corpse)
                    .all(|at| (life.spawned..=end).contains(&at))
        };
        ascends(&mut self.step_ends.iter().copied())
            && ascends(&mut self.frame_starts.iter().copied())
            && ascends(&mut self.messages.iter().map(|message| message.0))
            && ascends(&mut self.wounds.iter().map(|wound| wound.span.start))
            && self.wounds.iter().all(|wound| wound.span.start < wound.span.end && wound.span.end <= end)
            && self.clock_resets.iter().map(|reset| reset.0).is_sorted()
            && self.lives.iter().all(is_lived)
    }

    /// The wounds that begin in a range, each with its place among all.
    pub fn wounds_in(&self, range: &Range<Position>) -> impl Iterator<Item = (usize, &Wound)> {
        let place = |at: Position| {
            self.wounds
                .binary_search_by(|wound| wound.span.start.cmp(&at).then(Ordering::Greater))
                .unwrap_or_else(|after| after)
        };
        let (first, last) = (place(range.start), place(range.end));
        (first..last).zip(self.wounds.focus().narrow(first..last.max(first)))
    }

    fn life_mut(&mut self, entity: EntityId) -> Option<&mut Life> {
        self.lives.get_mut(self.place_of(entity)?)
    }

    /// An excerpt lacks some entities, so one's number is not always its place.
    fn place_of(&self, entity: EntityId) -> Option<usize> {
        let usual = Some(entity.0.get() as usize - 1)
            .filter(|&place| self.lives.get(place).is_some_and(|life| life.id == entity));
        usual.or_else(|| self.lives.binary_search_by_key(&entity, |life| life.id).ok())
    }

    /// `scene` is how things stood before the event.
    #[inline]
    pub(super) fn note(&mut self, scene: &Scene, event: &Event) -> Option<()> {
        let (before, after) = (scene.position, Position(scene.position.0 + 1));
        self.signs.note(scene, event);
        match *event {
            Event::TickEnded => self.step_ends.push_back(after),
            Event::FrameStarted(_) => self.frame_starts.push_back(before),
            Event::Started(_) => self.clock_resets.push_back((self.step(), Tick(0))),
            Event::ClockSet(tick) => self.clock_resets.push_back((self.step(), tick)),
            Event::LevelBegan(path) => self.levels.push_back((after, path)),
            Event::Ended(reason) => self.ending = Some(reason),
            Event::Log(_) | Event::Warning { .. } => self.messages.push_back((after, *event)),
            Event::Unsupported { .. } => {
                self.inexact_from.get_or_insert(after);
                self.messages.push_back((after, *event));
            }
            Event::Spawned { entity: id, slot, model, .. } => {
                let (slots, frozen) = (Vector::unit((after, slot, false)), Vector::new());
                self.lives.push_back(Life {
                    id,
                    model,
                    kind: None,
                    hooks: HookSet::default(),
                    spawned: after,
                    died: None,
                    corpse: None,
                    removed: None,
                    steps: (self.step(), None),
                    has_fought: false,
                    slots,
                    frozen,
                });
            }
            Event::Equipped { entity, kind, hooks } => {
                self.life_mut(entity).map(|life| (life.kind, life.hooks) = (Some(kind), hooks))?
            }
            Event::Removed { entity, trigger, .. } => {
                let (step, life) = (self.step(), self.life_mut(entity)?);
                (life.removed, life.steps.1) = (Some((after, trigger)), Some(step));
            }
            Event::SlotMoved { entity, to, lost_move, .. } => {
                self.life_mut(entity)?.slots.push_back((after, to, lost_move))
            }
            Event::Frozen(entity, _) if scene.entities.get(&entity)?.freezer.is_none() => {
                self.life_mut(entity)?.frozen.push_back((after, None))
            }
            Event::BecameCorpse(entity) => self.life_mut(entity)?.corpse = Some(after),
            Event::Thawed(entity) => self.life_mut(entity)?.frozen.back_mut()?.1 = Some(after),
            Event::Entered(Scope::Hit { attacker, target, health, .. }) => {
                self.open_wound(before, attacker, target, DamageSource::Attack, health)
            }
            Event::Entered(Scope::Damage { attacker, target, source, health, .. }) => match scene.open.last() {
                Some((_, Scope::Hit { target: struck, .. })) if *struck == target => {
                    self.open_wound_mut()?.source = source
                }
                _ => self.open_wound(before, attacker, target, source, health),
            },
            Event::Damage { step, health } => {
                let wound = self.open_wound_mut()?;
                (wound.outcome, wound.health.1, wound.span.end) =
                    (wound.outcome.max(Outcome::of(step, health)), health, after);
                let target = wound.target;
                self.life_mut(target).filter(|_| step == DamageStep::DeathCheck { died: true })?.died = Some(after);
            }
            Event::Left { .. } if !self.open_wounds.is_empty() => {
                let began = scene.open.last()?.0;
                self.open_wound_mut().filter(|wound| wound.span.start == began)?.span.end = after;
                self.open_wounds.pop();
            }
            _ => {}
        }
        None
    }

    fn open_wound(&mut self, at: Position, attacker: EntityId, target: EntityId, source: DamageSource, health: i32) {
        for fighter in [attacker, target].into_iter().filter(|_| attacker != target) {
            self.life_mut(fighter).into_iter().for_each(|life| life.has_fought = true);
        }
        self.open_wounds.push(self.wounds.len());
        self.wounds.push_back(Wound {
            span: at..Position(at.0 + 1),
            attacker,
            target,
            source,
            health: (health, health),
            outcome: Outcome::Refused,
        });
    }

    fn open_wound_mut(&mut self) -> Option<&mut Wound> {
        self.wounds.get_mut(*self.open_wounds.last()?)
    }
}
