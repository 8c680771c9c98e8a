//! When an entity thought, and who had said that it should.

use std::ops::Range;

use crate::event::{Cause, EntityId, Event, Hook, Rule, Scope, Tick, Write};
use crate::{Position, Step, Trace};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cadence {
    /// Each write to nextthink. Those of a frozen stretch count as one.
    pub writes: Vec<Scheduling>,
    /// Each think event, with the write that it came from.
    pub thinks: Vec<(Position, Option<Scheduling>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scheduling {
    pub at: Position,
    pub clock: Tick,
    pub next_think: Tick,
    pub cause: Cause,
}

/// Causes in the groups that a creator tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum Setter {
    DefaultCadence,
    NativeRule,
    Script,
    HitPause,
    Freeze,
}

impl Scheduling {
    /// How far ahead it is, in ticks. At 0 or less the entity stays due.
    pub fn interval(self) -> i32 {
        self.next_think - self.clock
    }

    pub fn setter(self) -> Setter {
        match self.cause {
            Cause::Rule(Rule::DefaultCadence) => Setter::DefaultCadence,
            Cause::Rule(Rule::HitPause) => Setter::HitPause,
            Cause::Rule(Rule::Freeze) => Setter::Freeze,
            Cause::Script(_) => Setter::Script,
            _ => Setter::NativeRule,
        }
    }
}

impl Cadence {
    /// How often each wait between think events came, by its ticks and by who set it.
    pub fn histogram(&self, trace: &Trace) -> std::collections::BTreeMap<(u32, Setter), u32> {
        let mut counts = std::collections::BTreeMap::new();
        for pair in self.thinks.windows(2) {
            let ticks = trace.step_at(pair[1].0).0 - trace.step_at(pair[0].0).0;
            *counts.entry((ticks, pair[1].1.map_or(Setter::NativeRule, Scheduling::setter))).or_default() += 1;
        }
        counts
    }

    /// How many frames caught up more than one think event, and the most that one did.
    pub fn catching_up(&self, trace: &Trace) -> (usize, usize) {
        let frames: Vec<_> = self.thinks.iter().map(|&(at, _)| trace.frame_at(at).map(|(frame, _)| frame)).collect();
        frames
            .chunk_by(PartialEq::eq)
            .filter(|same| same.len() > 1)
            .fold((0, 0), |(count, most), same| (count + 1, most.max(same.len())))
    }
}

impl Trace {
    pub fn cadence(&self, entity: EntityId, steps: Range<Step>) -> Cadence {
        let span = self.span_of(steps.start).start..self.span_of(steps.end).start;
        let scheduling =
            |at, next_think, cause| Scheduling { at, clock: self.clock(self.step_at(at)), next_think, cause };
        let mut last = self
            .scene(span.start)
            .entities
            .get(&entity)
            .and_then(|state| state.scheduled.map(|(at, cause)| scheduling(at, state.next_think, cause)));
        let mut cadence = Cadence::default();
        for (at, event) in self.events(span) {
            match event {
                Event::Entered(Scope::Think { entity: thinker, .. }) if thinker == entity => {
                    cadence.thinks.push((at, last))
                }
                Event::Wrote { entity: written, write: Write::NextThink { new, .. }, cause } if written == entity => {
                    match cadence
                        .writes
                        .last_mut()
                        .filter(|before| before.setter() == Setter::Freeze && before.cause == cause)
                    {
                        Some(frozen) => frozen.next_think = new,
                        None => cadence.writes.push(scheduling(at, new, cause)),
                    }
                    last = cadence.writes.last().copied();
                }
                _ => {}
            }
        }
        cadence
    }

    /// Why an entity did or did not think in a step, in a sentence.
    pub fn think_verdict(&self, entity: EntityId, step: Step) -> String {
        let (span, clock) = (self.span_of(step), self.clock(step).0);
        let setter = |at: Position| {
            let state = *self.scene(at).entities.get(&entity)?;
            let (written, cause) = state.scheduled?;
            Some(format!(
                "{} set nextthink to {} at tick {}",
                self.cause_text(cause),
                state.next_think.0,
                self.tick_at(written)
            ))
        };
        for (at, event) in self.events(span.clone()).filter(|(_, event)| event.entity() == Some(entity)) {
            match event {
                Event::Entered(Scope::Think { .. }) => {
                    let is_thinkscript = |event| matches!(event, Event::Entered(Scope::Hook { hook: Hook::Think, entity: Some(owner), .. }) if owner == entity);
                    let script = if self.events(at..span.end).any(|(_, event)| is_thinkscript(event)) {
                        " and runs its thinkscript"
                    } else {
                        ""
                    };
                    return format!("It thinks{script} at tick {clock}, because {}.", setter(at).unwrap_or_default());
                }
                Event::Skipped { reason, .. } => {
                    return format!("It does not think at tick {clock}: {}.", crate::wording::skip_reason(reason));
                }
                Event::Wrote { cause: Cause::Rule(Rule::Freeze), .. } => {
                    return format!(
                        "It does not think at tick {clock}: it is frozen, and nextthink moves on with the clock."
                    );
                }
                _ => {}
            }
        }
        match (setter(span.end), self.index().life(entity).and_then(|life| life.removed)) {
            (Some(setter), _) if step == self.last_step() => format!("Tick {clock} has not run yet. So far, {setter}."),
            (Some(setter), _) => format!("It does not think at tick {clock}, because {setter}."),
            (None, Some((at, trigger))) if at <= span.end => {
                format!("It was removed at tick {}: {}.", self.tick_at(at), crate::removal_reason(trigger))
            }
            (None, _) => format!("It has not spawned by tick {clock}."),
        }
    }
}
