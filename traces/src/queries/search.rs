//! The filter language of the search box and of `borscope query`.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use crate::event::{EntityId, Event, Hook, Phase, Scope, Write};
use crate::store::{CHUNK_LENGTH, Class};
use crate::{Position, Trace};

/// The chunks that one thread searches at a time.
const PART: usize = 4;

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

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, strum::EnumIter, strum::IntoStaticStr,
)]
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

    /// None if events of one class can differ in this.
    fn holds_for_all(&self, trace: &Trace, class: Class, clock: Option<&RangeInclusive<u32>>) -> Option<bool> {
        Some(match self {
            Self::Kind(kind) => class.kind == *kind,
            Self::Entity(number) => class.entity.is_some_and(|entity| entity.0.get() == *number),
            Self::Hook(hook) => class.hook == Some(*hook),
            Self::Phase(phase) => class.phase == Some(*phase),
            Self::Model(name) => class
                .entity
                .and_then(|entity| trace.index().life(entity))
                .is_some_and(|life| trace.name_bytes(life.model).eq_ignore_ascii_case(name.as_bytes())),
            Self::File(part) => class.file.is_some_and(|file| trace.name(file).to_lowercase().contains(part)),
            Self::Ticks(ticks) => match clock?.clone().into_inner() {
                (first, last) if last < *ticks.start() || first > *ticks.end() => false,
                (first, last) => (ticks.contains(&first) && ticks.contains(&last)).then_some(true)?,
            },
            Self::Words(_) => return None,
        })
    }
}

/// The wordings of a class's latest events. Most events are the same on every tick, and wording them is slow.
#[derive(Default)]
struct Worded(Vec<(Event, String)>);

impl Worded {
    const KEPT: usize = 8;

    fn contains(&mut self, trace: &Trace, mut event: Event, words: &str) -> bool {
        if let Event::Wrote { write: Write::NextThink { old, new }, .. } = &mut event
            && !words.bytes().any(|byte| byte.is_ascii_digit())
        {
            (*old, *new) = Default::default();
        }
        let place = self.0.iter().position(|known| known.0 == event).unwrap_or_else(|| {
            self.0.truncate(Self::KEPT - 1);
            self.0.insert(0, (event, trace.describe(event).to_string().to_lowercase()));
            0
        });
        self.0[place].1.contains(words)
    }
}

impl Search {
    /// `judge` gives None for a test that it cannot decide, and so does this if that leaves the whole open.
    fn verdict(&self, mut judge: impl FnMut(&Test) -> Option<bool>) -> Option<bool> {
        let mut is_sure = true;
        for (is_wanted, tests) in &self.0 {
            let mut is_open = false;
            let holds = tests
                .iter()
                .map(&mut judge)
                .inspect(|holds| is_open |= holds.is_none())
                .any(|holds| holds == Some(true));
            match (holds, is_open) {
                (false, true) => is_sure = false,
                _ if holds != *is_wanted => return Some(false),
                _ => {}
            }
        }
        is_sure.then_some(true)
    }
}

impl Trace {
    /// The matching events in order, a batch at a time, so that a caller can stop early.
    pub fn search<'a>(&'a self, search: &'a Search) -> impl Iterator<Item = Match> + 'a {
        let (parts, batch) = (self.parts_from(Position(0)), 4 * rayon::current_num_threads());
        (0..parts.len()).step_by(batch).flat_map(move |first| {
            let parts = parts[first..].par_iter().take(batch);
            parts.flat_map_iter(|part| self.search_part(search, part)).collect::<Vec<_>>()
        })
    }

    /// Cuts what follows a position into parts that can be searched side by side.
    pub fn parts_from(&self, start: Position) -> Vec<Range<Position>> {
        let cuts = self.chunks_of(&(start..self.end())).step_by(PART).skip(1).map(Self::start_of_chunk);
        let edges: Vec<_> = [start].into_iter().chain(cuts).chain([self.end()]).collect();
        edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    pub fn search_part(&self, search: &Search, part: &Range<Position>) -> Vec<Match> {
        let matches = self.chunks_of(part).flat_map(|chunk| self.search_chunk(search, chunk));
        matches.filter(|found| part.start < found.at && found.at <= part.end).collect()
    }

    fn search_chunk(&self, search: &Search, chunk: usize) -> Vec<Match> {
        let start = Self::start_of_chunk(chunk);
        let (clock, mut verdicts) =
            (self.clock_over(start..Position(start.0 + CHUNK_LENGTH as u64)), FxHashMap::default());
        let verdict = |class| search.verdict(|test| test.holds_for_all(self, class, clock.as_ref()));
        let matching = |(class, place, event): (Class, u16, Event)| {
            let found = Match { at: Position(start.0 + u64::from(place) + 1), event, entity: class.entity };
            let (known, worded) = verdicts.entry(class).or_insert_with(|| (verdict(class), Worded::default()));
            let mut holds = |test: &Test| match test {
                Test::Words(words) => worded.contains(self, event, words),
                Test::Ticks(ticks) => ticks.contains(&self.tick_at(found.at)),
                _ => test.holds_for_all(self, class, None) == Some(true),
            };
            known.or_else(|| search.verdict(|test| Some(holds(test))))?.then_some(found)
        };
        let full = self.chunks.get(chunk);
        let few = full.and_then(|full| full.notes.digest.unpack()?).and_then(|digest| {
            let possible = digest.0.into_iter().filter(|&(class, _)| verdict(class) != Some(false));
            possible
                .map(|(class, few)| Some(few?.into_iter().map(move |(place, event)| (class, place, event))))
                .collect::<Option<Vec<_>>>()
        });
        // What a search unpacks is not kept, as it would push out the chunks that the panels show.
        let mut matches: Vec<_> = match few {
            Some(few) => few.into_iter().flatten().filter_map(matching).collect(),
            None => full
                .map_or_else(|| self.contents(chunk), |full| full.open(start))
                .classify()
                .filter_map(matching)
                .collect(),
        };
        matches.sort_by_key(|found| found.at);
        matches
    }
}
