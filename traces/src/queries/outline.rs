//! What ran in a tick, in order and nested, with what did not run and why.

use std::ops::Range;

use super::Filter;
use crate::event::{Cause, EntityId, Event, Phase, Rule, Scope, SkipReason, Slot};
use crate::{Doing, EntityState, Position, Step, Trace, Wording};

/// A pause makes one step of any number of frames. Only this many of its last events are outlined.
const MOST_EVENTS: u64 = 200_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// From just after the event. For a scope it reaches to its end.
    pub span: Range<Position>,
    pub depth: usize,
    pub subject: Subject,
    pub changed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Event(Event),
    /// No event records this, as it is what most entities do in most ticks.
    NotDue(EntityId, EntityState),
}

impl Subject {
    pub fn entity(self) -> Option<EntityId> {
        match self {
            Self::Event(event) => event.entity(),
            Self::NotDue(entity, _) => Some(entity),
        }
    }
}

impl Trace {
    pub fn outline(&self, step: Step, filter: &Filter) -> Vec<Line> {
        let span = self.span_of(step);
        let span = Position(span.start.0.max(span.end.0.saturating_sub(MOST_EVENTS)))..span.end;
        let mut waiting = if filter.only_changes { Vec::new() } else { self.not_due(span.clone(), filter) };
        let listed = self.scene(span.start);
        let (mut lines, mut open, mut is_updating) = (Vec::<Line>::new(), Vec::new(), false);
        for (at, event) in self.events(span) {
            is_updating |= event == Event::TickStarted;
            if open.is_empty() && is_updating {
                while let Some((entity, state)) = waiting.pop_if(|(_, state)| comes_after(event, state.slot, &listed)) {
                    lines.push(Line {
                        span: at..at,
                        depth: 0,
                        subject: Subject::NotDue(entity, state),
                        changed: false,
                    });
                }
            }
            match event {
                Event::Left { changed } => {
                    if let Some(index) = open.pop() {
                        self.close(&mut lines, index, (at, changed), filter);
                    }
                }
                // Frozen time is one line, where it begins, and not a write in every tick.
                Event::Wrote { entity, cause: Cause::Rule(Rule::Freeze), .. } => {
                    let skipped =
                        Event::Skipped { entity, what: crate::event::Skippable::Update, reason: SkipReason::Frozen };
                    lines.extend(
                        (filter.shows_entity(self, entity) && !filter.only_changes)
                            .then(|| line(at, open.len(), skipped)),
                    );
                }
                Event::Entered(_) => {
                    lines.push(line(at, open.len(), event));
                    open.push(lines.len() - 1);
                }
                Event::Skipped { .. } if filter.only_changes => {}
                _ if event.is_listed() && event.entity().is_none_or(|entity| filter.shows_entity(self, entity)) => {
                    lines.push(line(at, open.len(), event))
                }
                Event::FrameStarted(_) => lines.push(line(at, 0, event)),
                _ => {}
            }
        }
        open.into_iter().for_each(|index| lines[index].span.end = self.end());
        lines
    }

    /// A hidden scope goes with all that is in it, unless that touches an entity that is shown.
    fn close(&self, lines: &mut Vec<Line>, index: usize, (end, changed): (Position, bool), filter: &Filter) {
        (lines[index].span.end, lines[index].changed) = (end, changed);
        let Subject::Event(Event::Entered(scope)) = lines[index].subject else { return };
        let inside = &lines[index + 1..];
        let is_routine = |line: &Line| {
            matches!(line.subject, Subject::Event(Event::Wrote { cause: Cause::Rule(Rule::DefaultCadence), .. }))
        };
        let changed = if matches!(scope, Scope::Think { .. }) {
            !inside.iter().all(is_routine)
        } else {
            changed || !inside.is_empty()
        };
        let Some(doing) = Doing::of(scope, changed) else { return };
        if !filter.shows(self, doing)
            && !inside.iter().any(|line| line.subject.entity().is_some_and(|other| Some(other) != doing.entity))
        {
            lines.truncate(index);
        }
    }

    /// The entities that had their update in this span but no think event, last slot first.
    fn not_due(&self, span: Range<Position>, filter: &Filter) -> Vec<(EntityId, EntityState)> {
        let Some((start, _)) = self.events(span.clone()).find(|&(_, event)| event == Event::TickStarted) else {
            return Vec::new();
        };
        let mut entities = self.scene(start).entities;
        for (_, event) in self.events(start..span.end) {
            if let Event::Entered(Scope::Think { entity, .. })
            | Event::Skipped { entity, .. }
            | Event::Removed { entity, .. }
            | Event::Wrote { entity, cause: Cause::Rule(Rule::Freeze), .. } = event
            {
                entities.remove(&entity);
            }
        }
        let settled = self.scene(span.end).entities;
        let shown = entities.into_iter().filter(|&(entity, _)| filter.shows_entity(self, entity));
        let mut waiting: Vec<_> = shown
            .filter_map(|(entity, state)| Some((entity, EntityState { slot: state.slot, ..*settled.get(&entity)? })))
            .collect();
        waiting.sort_by_key(|(_, state)| std::cmp::Reverse(state.slot));
        waiting
    }

    pub fn describe_line(&self, line: &Line) -> Wording {
        match line.subject {
            Subject::Event(event) => self.describe(event),
            Subject::NotDue(entity, state) => {
                let setter = state
                    .scheduled
                    .map(|(_, cause)| format!(", set by {}", self.cause_text(cause)))
                    .unwrap_or_default();
                Wording {
                    title: format!("{} is not due", self.entity_label(entity)),
                    detail: format!("nextthink {}{setter}", state.next_think.0),
                }
            }
        }
    }
}

fn line(at: Position, depth: usize, event: Event) -> Line {
    Line { span: at..at, depth, subject: Subject::Event(event), changed: true }
}

/// Whether an event that begins now shows that the think test of a slot is past.
fn comes_after(event: Event, tested: Slot, listed: &crate::Scene) -> bool {
    match event {
        Event::Entered(Scope::Damage { target: updated, .. } | Scope::Hit { attacker: updated, .. })
        | Event::Skipped { entity: updated, .. } => listed.entities.get(&updated).is_some_and(|state| {
            state.slot > tested || (state.slot == tested && matches!(event, Event::Entered(Scope::Hit { .. })))
        }),
        Event::Entered(Scope::Hook { phase: Phase::Movement, .. })
        | Event::SlotMoved { .. }
        | Event::Settled { .. } => true,
        Event::Entered(
            Scope::Hook { slot: Some(slot), phase: Phase::UpdateEntity, .. } | Scope::Think { slot, .. },
        ) => slot > tested,
        Event::Entered(Scope::Hook { slot: Some(slot), phase: Phase::Animation, .. }) => slot >= tested,
        _ => false,
    }
}
