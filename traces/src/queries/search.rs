//! The filter language of the search box and of `borscope query`.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use strum::IntoEnumIterator;

use crate::event::{EntityId, Event, Hook, Phase, Scope, Write};
use crate::{Position, Step, Trace};

/// Terms that must all hold. A term holds if one of its values does, or with `-` before it, if none does.
#[derive(Clone, Debug, PartialEq)]
pub struct Search(Vec<(bool, Vec<Test>)>);

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Kind(Kind),
    Entity(u32),
    Hook(Hook),
    Phase(Phase),
    Ticks(RangeInclusive<u32>),
    Model(String),
    File(String),
    Words(String),
}

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Hook,
    Think,
    Action,
    Skip,
    NextThink,
    Health,
    Animation,
    Local,
    Decision,
    Hit,
    Rejected,
    Damage,
    Spawn,
    Remove,
    Slot,
    Hold,
    Log,
    Finding,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub at: Position,
    pub event: Event,
    /// Whom it is about, or in whose script it happened.
    pub entity: Option<EntityId>,
}

impl Kind {
    pub fn of(event: Event) -> Self {
        match event {
            Event::Entered(Scope::Hook { .. } | Scope::Lifecycle { .. }) => Self::Hook,
            Event::Entered(Scope::Think { .. } | Scope::NativeThink(..)) => Self::Think,
            Event::Entered(Scope::Action(..)) => Self::Action,
            Event::Entered(Scope::Hit { .. }) => Self::Hit,
            Event::Entered(Scope::Damage { .. }) | Event::Damage { .. } => Self::Damage,
            Event::Skipped { .. } | Event::Frozen(..) => Self::Skip,
            Event::Wrote { write: Write::NextThink { .. }, .. } => Self::NextThink,
            Event::Wrote { write: Write::Health { .. }, .. } => Self::Health,
            Event::Wrote { write: Write::Animation { .. }, .. } => Self::Animation,
            Event::LocalSet(..) | Event::LocalsCleared => Self::Local,
            Event::Decided(..) => Self::Decision,
            Event::HitRejected { .. } => Self::Rejected,
            Event::Spawned { .. } => Self::Spawn,
            Event::Removed { .. } => Self::Remove,
            Event::SlotMoved { .. } => Self::Slot,
            Event::LevelHeld(_) => Self::Hold,
            Event::Log(_) => Self::Log,
            Event::Observed { .. } => Self::Finding,
            _ => Self::Other,
        }
    }
}

fn one_of<T: IntoEnumIterator + Copy + Into<&'static str>>(key: &str, value: &str) -> Result<T, String> {
    let spelling = |choice: T| choice.into().to_lowercase().replace(' ', "-");
    T::iter().find(|&choice| spelling(choice) == value).ok_or_else(|| {
        format!(
            "there is no {key} `{value}`; expected one of {}",
            T::iter().map(spelling).collect::<Vec<_>>().join(", ")
        )
    })
}

impl std::str::FromStr for Search {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let term = |term: &str| {
            let (is_wanted, term) = term.strip_prefix('-').map_or((true, term), |rest| (false, rest));
            let (key, values) =
                term.strip_prefix('#').map(|rest| ("entity", rest)).or(term.split_once(':')).unwrap_or(("text", term));
            Ok((is_wanted, values.split(',').map(|value| Test::parse(key, value)).collect::<Result<Vec<_>, String>>()?))
        };
        let mut terms = text.to_lowercase().split_whitespace().map(term).collect::<Result<Vec<_>, String>>()?;
        // Words need the event to be worded, which is by far the slowest test.
        terms.sort_by_key(|(_, tests)| matches!(tests[0], Test::Words(_)));
        Ok(Self(terms))
    }
}

impl Test {
    fn parse(key: &str, value: &str) -> Result<Self, String> {
        let number = |digits: &str| {
            digits
                .trim_start_matches('#')
                .parse()
                .map_err(|_| format!("expected a number after `{key}:`, but found `{digits}`"))
        };
        let bound = |digits: &str, open| if digits.is_empty() { Ok(open) } else { number(digits) };
        Ok(match key {
            "kind" => Self::Kind(one_of(key, value)?),
            "hook" => Self::Hook(one_of(key, value)?),
            "phase" => Self::Phase(one_of(key, value)?),
            "entity" => Self::Entity(number(value)?),
            "tick" => {
                let (first, last) = value.split_once("..").unwrap_or((value, value));
                Self::Ticks(bound(first, 0)?..=bound(last, u32::MAX)?)
            }
            "model" => Self::Model(value.into()),
            "file" => Self::File(value.into()),
            "text" => Self::Words(value.into()),
            _ => {
                return Err(format!(
                    "there is no key `{key}:`; expected kind, hook, phase, entity, model, tick, file or text"
                ));
            }
        })
    }

    fn holds(&self, trace: &Trace, found: &Match, step: Step) -> bool {
        match (self, found.event) {
            (Self::Kind(kind), event) => Kind::of(event) == *kind,
            (Self::Entity(number), _) => found.entity.is_some_and(|entity| entity.0.get() == *number),
            (Self::Hook(wanted), Event::Entered(Scope::Hook { hook, .. })) => hook == *wanted,
            (Self::Phase(wanted), Event::Entered(Scope::Hook { phase, .. })) => phase == *wanted,
            (Self::Phase(Phase::Action), Event::Entered(Scope::Action(..)))
            | (Self::Phase(Phase::NativeThink), Event::Entered(Scope::NativeThink(..))) => true,
            (Self::Hook(_) | Self::Phase(_), _) => false,
            (Self::Ticks(ticks), _) => ticks.contains(&trace.clock(step).0),
            (Self::Model(name), _) => found
                .entity
                .and_then(|entity| trace.index().life(entity))
                .is_some_and(|life| trace.name_bytes(life.model).eq_ignore_ascii_case(name.as_bytes())),
            (Self::File(part), event) => {
                event.source_line().is_some_and(|line| trace.name(line.file).to_lowercase().contains(part))
            }
            (Self::Words(words), event) => trace.describe(event).to_string().to_lowercase().contains(words),
        }
    }
}

impl Trace {
    /// The matching events in order, a batch at a time, so that a caller can stop early.
    pub fn search<'a>(&'a self, search: &'a Search) -> impl Iterator<Item = Match> + 'a {
        let (chunks, batch) = (self.chunks_of(&(Position(0)..self.end())), 8 * rayon::current_num_threads());
        chunks.clone().step_by(batch).flat_map(move |first| {
            (first..chunks.end.min(first + batch))
                .into_par_iter()
                .flat_map_iter(|chunk| self.search_chunk(search, chunk))
                .collect::<Vec<_>>()
        })
    }

    fn search_chunk(&self, Search(terms): &Search, chunk: usize) -> Vec<Match> {
        let contents = self.contents(chunk);
        let mut owners: Vec<_> =
            contents.opening.open.iter().map(|&(_, scope)| Event::Entered(scope).entity()).collect();
        let (mut step, mut matches) = (self.step_at(Position(contents.opening.position.0 + 1)), Vec::new());
        for (&event, at) in contents.events.iter().zip(contents.opening.position.0 + 1..) {
            match event {
                Event::Entered(_) => owners.push(event.entity()),
                Event::Left { .. } => _ = owners.pop(),
                Event::TickEnded => step.0 += 1,
                _ => {}
            }
            if event.is_listed() {
                let found =
                    Match { at: Position(at), event, entity: event.entity().or(owners.last().copied().flatten()) };
                matches.extend(
                    terms
                        .iter()
                        .all(|(is_wanted, tests)| tests.iter().any(|test| test.holds(self, &found, step)) == *is_wanted)
                        .then_some(found),
                );
            }
        }
        matches
    }
}
