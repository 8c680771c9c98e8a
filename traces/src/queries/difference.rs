//! Where two runs part, and what becomes of each entity.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::event::{EntityId, Event, NameId, SourceLine};
use crate::{Position, Step, Trace};

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// In each run, the position after the first event that differs.
    pub at: [Position; 2],
    /// The tick, and what happens there in each run.
    pub tick: u32,
    pub events: [String; 2],
    /// The innermost thing that was running.
    pub within: Option<String>,
    pub entities: Vec<EntityDifference>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EntityDifference {
    pub entity: EntityId,
    pub label: String,
    pub from: Step,
    pub fates: [String; 2],
}

/// A trace whose events can be compared with another's.
struct Side<'a> {
    trace: &'a Trace,
    shared_names: Vec<NameId>,
}

impl Side<'_> {
    /// What the game did. Source lines are left out, so that moving code is no difference.
    fn events(&self, step: Step) -> Vec<(Position, Event)> {
        let name = |name: NameId| self.shared_names.get(name.0 as usize).copied().unwrap_or_default();
        let events = self.trace.events(self.trace.span_of(step)).filter(|(_, event)| event.is_behaviour());
        events.map(|(at, event)| (at, event.renamed(&name, &|_| SourceLine::default()))).collect()
    }
}

impl Trace {
    /// Compares the ticks that both runs have. A run that ends early by itself differs there.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        let mut known = FxHashMap::default();
        let sides = [self, other].map(|trace| {
            let shared = |name| {
                let next = NameId(known.len() as u32);
                *known.entry(name).or_insert(next)
            };
            Side { trace, shared_names: trace.names.iter().map(shared).collect() }
        });
        let (mut first, mut entities, last) = (None, BTreeMap::new(), self.last_step().min(other.last_step()));
        for step in (0..=last.0).map(Step) {
            let mut events = sides.each_ref().map(|side| side.events(step));
            let is_cut = |side: usize| {
                sides[side].trace.last_step() == step
                    && sides[side].trace.index().ending.is_none_or(|ending| ending == crate::event::EndReason::Limit)
            };
            if is_cut(usize::from(events[1].len() < events[0].len())) {
                let shorter = events[0].len().min(events[1].len());
                events.iter_mut().for_each(|events| events.truncate(shorter));
            }
            let [ours, theirs] = &events;
            let Some(index) = (0..ours.len().max(theirs.len()))
                .find(|&index| ours.get(index).map(|at| at.1) != theirs.get(index).map(|at| at.1))
            else {
                continue;
            };
            first.get_or_insert_with(|| {
                (
                    step,
                    [0, 1].map(|side| events[side].get(index).map_or(sides[side].trace.span_of(step).end, |at| at.0)),
                )
            });
            let [ours, theirs] = events.map(|events| {
                let mut by_entity = BTreeMap::<_, Vec<_>>::new();
                let owned = events.into_iter().filter_map(|(_, event)| {
                    Some((event.entity().filter(|entity| !entities.contains_key(entity))?, event))
                });
                owned.for_each(|(entity, event)| by_entity.entry(entity).or_default().push(event));
                by_entity
            });
            entities.extend(
                ours.keys()
                    .chain(theirs.keys())
                    .filter(|entity| ours.get(entity) != theirs.get(entity))
                    .map(|&entity| (entity, step)),
            );
        }
        let (step, at) = first?;
        let told = |trace: &Self, at: Position| {
            trace
                .events(Position(at.0.saturating_sub(1))..at)
                .next()
                .map_or("nothing".into(), |(_, event)| trace.describe(event).to_string())
        };
        let scope = self.scene(Position(at[0].0.saturating_sub(1))).open.pop();
        let entity = |(entity, from)| EntityDifference {
            entity,
            label: if self.index().life(entity).is_some() { self } else { other }.entity_label(entity),
            from,
            fates: [self.fate(entity), other.fate(entity)],
        };
        Some(Difference {
            at,
            tick: self.clock(step).0,
            events: [told(self, at[0]), told(other, at[1])],
            within: scope.map(|(_, scope)| self.describe(Event::Entered(scope)).to_string()),
            entities: entities.into_iter().map(entity).collect(),
        })
    }

    fn fate(&self, entity: EntityId) -> String {
        let tick = |at| self.tick_at(at);
        match self.index().life(entity).map(|life| (life.died, life.removed)) {
            None => "never spawns".into(),
            Some((Some(at), _)) => format!("dies at tick {}", tick(at)),
            Some((None, Some((at, _)))) => format!("is removed at tick {}", tick(at)),
            Some((None, None)) => "lasts to the end".into(),
        }
    }
}
