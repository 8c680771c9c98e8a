//! Breakpoints. None ever stops the engine: their hits are found by replay, so past ones are found too.

use std::ops::Range;
use std::sync::Arc;

use borscope_sim::view::Place;
use borscope_sim::{Stop, World};
use borscope_traces::event::{DamageStep, EntityId, Event, Hook, Phase, Scope};
use borscope_traces::{Moment, Trace, plain};
use serde::{Deserialize, Serialize};

use crate::replay::{Leg, Replay, Visit};
use crate::source::is_same_file;
use crate::survey::Job;

/// A search keeps no more hits than this.
pub const MOST_HITS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakpoint {
    pub trigger: Trigger,
    pub who: Who,
    /// An expression that must be true. It may be empty.
    pub condition: String,
    /// An expression to print at each hit. With one it is a log point, at which nothing stops.
    pub message: String,
    pub is_enabled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trigger {
    Line(String, u32),
    Hook(Hook),
    Phase(Phase),
    /// Health is still 0 or less after takedamagescript.
    LethalHit,
    Survival,
    Death,
    Spawn,
    Removal,
    Change(Place),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Who {
    All,
    Model(String),
    Entity(EntityId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub moment: Moment,
    /// Its index among those searched for.
    pub breakpoint: usize,
    pub entity: Option<EntityId>,
    /// What a log point printed, or why a condition could not be tested.
    pub text: Option<Result<String, String>>,
}

/// The search for the hits of some breakpoints.
#[derive(Clone, Default, PartialEq)]
pub struct Breakpoints(pub Vec<Breakpoint>);

type Held = Vec<(Option<EntityId>, borscope_sim::Value)>;

struct Search {
    trace: Trace,
    hits: Vec<Hit>,
    /// Hooks that were entered. They stop at their first statement, once their locals are there.
    entered: Vec<usize>,
    /// For each breakpoint on a change, the values at the stop before.
    values: Vec<Option<Held>>,
    last_statement: Option<Moment>,
}

impl Breakpoint {
    pub fn new(trigger: Trigger, who: Who) -> Self {
        Self { trigger, who, condition: String::new(), message: String::new(), is_enabled: true }
    }

    pub fn stops(&self) -> bool {
        self.message.trim().is_empty()
    }
}

impl std::fmt::Display for Trigger {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Line(file, line) => write!(out, "{}:{line}", file.rsplit(['/', '\\']).next().unwrap_or(file)),
            Self::Hook(hook) => out.write_str(hook.into()),
            Self::Phase(phase) => write!(out, "{} phase", plain(*phase)),
            Self::LethalHit => out.write_str("lethal hit"),
            Self::Survival => out.write_str("lethal hit survived"),
            Self::Death => out.write_str("death"),
            Self::Spawn => out.write_str("spawn"),
            Self::Removal => out.write_str("removal"),
            Self::Change(place) => write!(out, "change of {}", place.name()),
        }
    }
}

impl Trigger {
    fn is_met(&self, world: &World, stop: Stop) -> bool {
        let Stop::Event(event) = stop else {
            return matches!((self, world.statement()), (Self::Line(file, line), Some(at)) if at.1 == *line && is_same_file(at.0, file));
        };
        match (self, event) {
            (Self::Hook(wanted), Event::Entered(Scope::Hook { hook, .. })) => hook == *wanted,
            (Self::Phase(wanted), Event::Entered(Scope::Hook { phase, .. })) => {
                phase == *wanted && !matches!(phase, Phase::Action | Phase::NativeThink)
            }
            (Self::Phase(Phase::Action), Event::Entered(Scope::Action(..)))
            | (Self::Phase(Phase::NativeThink), Event::Entered(Scope::NativeThink(..)))
            | (Self::Phase(Phase::Collision), Event::Entered(Scope::Hit { .. }))
            | (Self::LethalHit, Event::Damage { step: DamageStep::LethalTest { lethal: true }, .. })
            | (Self::Death, Event::Damage { step: DamageStep::DeathCheck { died: true }, .. })
            | (Self::Survival, Event::Damage { step: DamageStep::DeathCheck { died: false }, .. })
            | (Self::Spawn, Event::Spawned { .. })
            | (Self::Removal, Event::Removed { .. }) => true,
            _ => false,
        }
    }
}

impl Who {
    fn covers(&self, trace: &Trace, entity: Option<EntityId>) -> bool {
        match self {
            Self::All => true,
            Self::Entity(wanted) => entity == Some(*wanted),
            Self::Model(name) => entity
                .and_then(|entity| trace.index().life(entity))
                .is_some_and(|life| trace.name(life.model).eq_ignore_ascii_case(name)),
        }
    }
}

impl Search {
    fn visit(&mut self, breakpoints: &[Breakpoint], world: &mut World, visit: &Visit) {
        if !matches!(visit.stop, Stop::Event(Event::Supplied(..))) {
            for index in std::mem::take(&mut self.entered) {
                self.consider(index, &breakpoints[index], world, visit.moment, visit.entity());
            }
        }
        for (index, breakpoint) in breakpoints.iter().enumerate().filter(|(_, breakpoint)| breakpoint.is_enabled) {
            if let Trigger::Change(place) = &breakpoint.trigger {
                let now = world.peek(place, |entity| breakpoint.who.covers(&self.trace, Some(entity)));
                let before = self.values[index].replace(now.clone()).filter(|before| *before != now);
                // A change is seen at the stop after it, so a statement just before was what made it.
                let moment = self.last_statement.unwrap_or(visit.moment);
                let is_new = |held: &&(_, _)| {
                    before
                        .as_ref()
                        .is_some_and(|before| !before.contains(held) && before.iter().any(|old| old.0 == held.0))
                };
                for &(entity, _) in now.iter().filter(is_new) {
                    self.consider(index, breakpoint, world, moment, entity.or(visit.entity()));
                }
            } else if breakpoint.trigger.is_met(world, visit.stop) && breakpoint.who.covers(&self.trace, visit.entity())
            {
                match visit.stop {
                    Stop::Event(Event::Entered(Scope::Hook { .. })) => self.entered.push(index),
                    _ => self.consider(index, breakpoint, world, visit.moment, visit.entity()),
                }
            }
        }
        self.last_statement = (visit.stop == Stop::Statement).then_some(visit.moment);
    }

    fn consider(
        &mut self,
        index: usize,
        breakpoint: &Breakpoint,
        world: &mut World,
        moment: Moment,
        entity: Option<EntityId>,
    ) {
        if self.hits.len() >= MOST_HITS {
            return;
        }
        let mut evaluate = |code: &str| (!code.trim().is_empty()).then(|| world.evaluate(code, entity));
        let text = match evaluate(&breakpoint.condition) {
            Some(Ok(reading)) if !reading.is_true => return,
            Some(Err(fault)) => Some(Err(fault)),
            _ => evaluate(&breakpoint.message).map(|result| result.map(|reading| reading.text)),
        };
        self.hits.push(Hit { moment, breakpoint: index, entity, text });
    }
}

impl Job for Breakpoints {
    type Result = Vec<Hit>;

    fn run(self: &Arc<Self>, replay: &Replay, legs: Range<Leg>) -> Vec<Hit> {
        if !self.0.iter().any(|breakpoint| breakpoint.is_enabled) {
            return Vec::new();
        }
        let search = Search {
            trace: replay.trace.clone(),
            hits: Vec::new(),
            entered: Vec::new(),
            values: vec![None; self.0.len()],
            last_statement: None,
        };
        let wanted = Arc::clone(self);
        let mut hits = replay
            .follow(legs, &mut None, search, move |search, world, visit| search.visit(&wanted.0, world, visit))
            .0
            .hits;
        hits.sort_by_key(|hit| hit.moment);
        hits
    }

    fn merge(hits: &mut Vec<Hit>, later: Vec<Hit>) {
        hits.extend(later.into_iter().take(MOST_HITS - hits.len()));
    }
}
