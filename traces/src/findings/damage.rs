//! Findings in how damage turned out.

use std::collections::BTreeMap;

use super::Finding;
use crate::event::{Cause, DamageSource, DamageStep, Event, Field, Reaction, SourceLine, Write};
use crate::{Outcome, Severity, Step, Trace, Wound, plain};

/// An extra life or a second phase takes fewer rescues than this.
const MANY_RESCUES: usize = 3;

impl Trace {
    pub(super) fn findings_in_damage(&self) -> Vec<Finding> {
        let (mut findings, mut rescues) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for wound in &self.index().wounds {
            if let Some(line) = self.rescuer(wound) {
                rescues.entry(wound.target).or_default().push((wound.span.end, line));
                findings.extend(self.kept_effect(wound).map(|finding| Finding { line: Some(line), ..finding }));
            }
            findings.extend(self.survived_cleanup(wound));
        }
        for (entity, rescues) in rescues.into_iter().filter(|(_, rescues)| rescues.len() >= MANY_RESCUES) {
            let message = format!(
                "{} is saved by its ondeathscript again and again. If it should die in the end, count the rescues in a variable.",
                self.entity_label(entity)
            );
            let (count, (at, line)) = (rescues.len() as u64, rescues[MANY_RESCUES - 1]);
            findings.push(Finding {
                line: Some(line),
                count,
                ..Finding::new("ondeath-repeats", Severity::Note, at, entity, message)
            });
        }
        findings
    }

    /// The line of an ondeathscript that restored health.
    fn rescuer(&self, wound: &Wound) -> Option<SourceLine> {
        let events =
            (wound.outcome == Outcome::Survived).then(|| self.events(wound.span.clone()).map(|(_, event)| event))?;
        events
            .skip_while(|event| !matches!(event, Event::Damage { step: DamageStep::LethalTest { lethal: true }, .. }))
            .find_map(|event| match event {
                Event::Wrote { entity, write: Write::Health { new: 1.., .. }, cause: Cause::Script(line) }
                    if entity == wound.target =>
                {
                    Some(line)
                }
                _ => None,
            })
    }

    fn kept_effect(&self, wound: &Wound) -> Option<Finding> {
        let soon = self.span_of(Step(self.step_at(wound.span.end).0 + 1)).end;
        let effect = self.events(wound.span.start..soon).find_map(|(at, event)| match event {
            Event::Damage { step: DamageStep::Reacted(Reaction::Fall), .. } if at <= wound.span.end => Some("falls"),
            Event::Frozen(entity, _) if entity == wound.target => Some("freezes"),
            Event::State(entity, Field::Model(_))
                if entity == wound.target
                    && self.index().life(entity)?.spawned < self.span_of(self.step_at(at)).start =>
            {
                Some("changes model, as when a weapon is lost")
            }
            _ => None,
        })?;
        let message = format!(
            "{} is saved by its ondeathscript, but still {effect}. Restoring health undoes nothing else of the hit, so undo that too if it is not wanted.",
            self.entity_label(wound.target)
        );
        Some(Finding::new("survivor-keeps-effects", Severity::Note, wound.span.end, wound.target, message))
    }

    fn survived_cleanup(&self, wound: &Wound) -> Option<Finding> {
        if wound.outcome != Outcome::Hurt
            || !matches!(wound.source, DamageSource::BossDeath | DamageSource::Pit | DamageSource::TimeOver)
        {
            return None;
        }
        let (dealt, taken) = self.events(wound.span.clone()).find_map(|(_, event)| match event {
            Event::Damage { step: DamageStep::Computed { after_offense, after_defense }, health }
                if after_defense < health && health <= after_offense =>
            {
                Some((after_offense, after_defense))
            }
            _ => None,
        })?;
        let (who, source) = (self.entity_label(wound.target), plain(wound.source));
        let message = format!(
            "{who} outlives {source} damage, as its defense cuts {dealt} to {taken}. Give it defense only against the attack types that it should resist."
        );
        Some(Finding::new("survived-cleanup-damage", Severity::Warning, wound.span.end, wound.target, message))
    }
}
