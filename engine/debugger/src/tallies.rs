//! What ran how often, and what an expression was over time.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use borscope_sim::Stop;
use borscope_traces::event::{EntityId, Event, FrameNumber, Hook, Scope};
use borscope_traces::{Filter, Trace};
use rustc_hash::FxHashMap;

use crate::Line;

use crate::replay::{Leg, Replay};
use crate::source::file_key;
use crate::survey::Job;

/// Counts every statement and invocation.
#[derive(Default)]
pub struct Counting;

#[derive(Default)]
pub struct Tally {
    /// By file and line, and then by entity.
    lines: BTreeMap<(String, u32), FxHashMap<Option<EntityId>, u64>>,
    pub hooks: FxHashMap<(Hook, Option<EntityId>), Cost>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    pub calls: u64,
    pub statements: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Ranking {
    #[default]
    Statements,
    Calls,
    Lines,
}

pub struct CostRow {
    pub title: String,
    pub model: String,
    pub line: Option<Line>,
    pub cost: Cost,
}

/// The value of an expression after each frame, by step.
pub struct Sampling {
    pub code: String,
    pub entity: Option<EntityId>,
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, more: Self) {
        *self = Self { calls: self.calls + more.calls, statements: self.statements + more.statements };
    }
}

impl Tally {
    /// How many statements of a line have run, for one entity or for all.
    pub fn count(&self, file: &str, line: u32, entity: Option<EntityId>) -> u64 {
        let counts = self.lines.get(&(file_key(file), line)).into_iter().flatten();
        counts.filter(|&(&owner, _)| entity.is_none() || owner == entity).map(|(_, count)| count).sum()
    }

    /// The files in which something has run.
    pub fn files(&self) -> std::collections::BTreeSet<&str> {
        self.lines.keys().map(|(file, _)| file.as_str()).collect()
    }

    /// What `filter` shows, summed for each model, dearest first.
    pub fn ranked(&self, trace: &Trace, filter: &Filter, ranking: Ranking) -> Vec<CostRow> {
        let mut sums = BTreeMap::<_, Cost>::new();
        let mut add = |title: String, line: Option<Line>, entity: Option<EntityId>, cost| {
            if entity.is_none_or(|entity| filter.shows_entity(trace, entity)) {
                *sums
                    .entry((title, line, entity.and_then(|entity| Some(trace.index().life(entity)?.model))))
                    .or_default() += cost;
            }
        };
        for ((file, line), counts) in self.lines.iter().filter(|_| ranking == Ranking::Lines) {
            let title = crate::Trigger::Line(file.clone(), *line).to_string();
            counts.iter().for_each(|(&entity, &statements)| {
                add(title.clone(), Some((file.as_str().into(), *line)), entity, Cost { calls: 0, statements })
            });
        }
        let hooks = self.hooks.iter().filter(|((hook, _), _)| ranking != Ranking::Lines && filter.shows_hook(*hook));
        hooks.for_each(|(&(hook, entity), &cost)| add(<&str>::from(hook).into(), None, entity, cost));
        let row = |((title, line, model), cost): ((_, _, Option<_>), _)| CostRow {
            title,
            line,
            model: model.map(|model| trace.name(model).into()).unwrap_or_default(),
            cost,
        };
        let mut rows: Vec<_> = sums.into_iter().map(row).collect();
        rows.sort_by_key(|row| {
            std::cmp::Reverse(if ranking == Ranking::Calls { row.cost.calls } else { row.cost.statements })
        });
        rows
    }
}

impl Job for Counting {
    type Result = Tally;

    fn run(self: &Arc<Self>, replay: &Replay, legs: Range<Leg>) -> Tally {
        // A file is told by its name's address here, which is far quicker to hash than the name.
        let state = (Tally::default(), FxHashMap::<_, (Arc<str>, u64)>::default());
        let ((mut tally, lines), _) =
            replay.follow(legs, &mut None, state, |(tally, lines), world, visit| match (visit.stop, visit.hook()) {
                (Stop::Event(Event::Entered(Scope::Hook { hook, entity, .. })), _) => {
                    tally.hooks.entry((hook, entity)).or_default().calls += 1
                }
                (Stop::Statement, Some(hook)) => {
                    let Some((file, line)) = world.statement() else { return };
                    tally.hooks.entry((hook, visit.entity())).or_default().statements += 1;
                    lines.entry((file.as_ptr().addr(), line, visit.entity())).or_insert_with(|| (file.clone(), 0)).1 +=
                        1;
                }
                _ => {}
            });
        for ((_, line, entity), (file, count)) in lines {
            *tally.lines.entry((file_key(&file), line)).or_default().entry(entity).or_default() += count;
        }
        tally
    }

    fn merge(tally: &mut Tally, later: Tally) {
        later.hooks.into_iter().for_each(|(key, cost)| *tally.hooks.entry(key).or_default() += cost);
        for (line, counts) in later.lines {
            let known = tally.lines.entry(line).or_default();
            counts.into_iter().for_each(|(entity, count)| *known.entry(entity).or_default() += count);
        }
    }
}

impl Job for Sampling {
    type Result = Vec<[f64; 2]>;

    fn run(self: &Arc<Self>, replay: &Replay, legs: Range<Leg>) -> Self::Result {
        let (trace, frames) = (&replay.trace, legs.start.0.max(1) - 1..legs.end.0 - 1);
        let mut world = replay.world_before(FrameNumber(frames.start), &mut None);
        let sample = |frame| {
            world.advance(trace.about.input.at(FrameNumber(frame)), None);
            Some([
                trace.time(trace.start_of(FrameNumber(frame + 1))),
                world.evaluate(&self.code, self.entity).ok()?.number?,
            ])
        };
        frames.filter_map(sample).collect()
    }

    /// Only the ends of a level stretch are kept.
    fn merge(points: &mut Self::Result, later: Self::Result) {
        for point in later {
            if matches!(points[..], [.., first, last] if first[1] == point[1] && last[1] == point[1]) {
                points.pop();
            }
            points.push(point);
        }
    }
}
