//! What a timeline shows: who was doing what, exactly when close up and roughly from afar.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::event::{EntityId, Event, Hook, Phase, Scope, SkipReason};
use crate::store::{CHUNK_LENGTH, Contents, Position, Trace};

/// A range of more chunks than this is shown from their summaries.
const EXACT_CHUNKS: usize = 4;

/// In a range of more chunks than this, each is a pixel or two wide, and its gaps would not show.
const SPECK_CHUNKS: usize = 600;

const BUCKET_LENGTH: u64 = CHUNK_LENGTH as u64 / 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub span: Range<Position>,
    pub doing: Doing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Doing {
    /// None for global and level scripts.
    pub entity: Option<EntityId>,
    pub activity: Activity,
    /// Whether anything in the world was different afterwards.
    pub changed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Activity {
    /// A whole think event, of which the next three are the parts.
    Think,
    Action,
    NativeThink,
    Hook(Hook, Phase),
    Skipped(SkipReason),
}

/// For each thing done in a chunk, the sixty-fourths of it in which it was done.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Summary(Box<[(Doing, u64)]>);

impl Doing {
    pub fn of(scope: Scope, changed: bool) -> Option<Self> {
        let (entity, activity) = match scope {
            Scope::Think { entity, .. } => (Some(entity), Activity::Think),
            Scope::Action(entity, _) => (Some(entity), Activity::Action),
            Scope::NativeThink(entity, _) => (Some(entity), Activity::NativeThink),
            Scope::Hook { hook, entity, phase, .. } => (entity, Activity::Hook(hook, phase)),
            Scope::Lifecycle { .. } | Scope::Hit { .. } | Scope::Damage { .. } => return None,
        };
        Some(Self { entity, activity, changed })
    }
}

/// Shows `visit` the marks that end in a chunk.
#[inline]
pub(crate) fn find(contents: &Contents, mut visit: impl FnMut(Mark)) {
    let begin = |(start, scope): (Position, Scope)| (start, Doing::of(scope, true));
    let mut open: Vec<_> = contents.opening.open.iter().copied().map(begin).collect();
    for (event, at) in contents.events.iter().zip(contents.opening.position.0..) {
        let (before, after) = (Position(at), Position(at + 1));
        let mut end = |(start, doing): (Position, Option<Doing>), changed| {
            doing.into_iter().for_each(|doing| visit(Mark { span: start..after, doing: Doing { changed, ..doing } }))
        };
        match *event {
            Event::Entered(scope) => open.push(begin((before, scope))),
            Event::Left { changed } => open.pop().into_iter().for_each(|begun| end(begun, changed)),
            Event::Skipped { entity, reason, .. } => {
                let doing = Doing { entity: Some(entity), activity: Activity::Skipped(reason), changed: false };
                end((before, Some(doing)), false)
            }
            // What an error cut short.
            Event::Ended(_) => open.drain(..).rev().for_each(|begun| end(begun, true)),
            _ => {}
        }
    }
}

impl Summary {
    pub fn of(contents: &Contents) -> Self {
        let mut buckets = FxHashMap::<Doing, u64>::default();
        find(contents, |mark| {
            *buckets.entry(mark.doing).or_default() |= 1 << ((mark.span.end.0 - 1) / BUCKET_LENGTH % 64)
        });
        Self(buckets.into_iter().collect())
    }

    fn visit(&self, chunk: usize, is_speck: bool, is_wanted: impl Fn(Doing) -> bool, visit: &mut impl FnMut(&Mark)) {
        let at = |bucket: u32| Position((chunk * CHUNK_LENGTH) as u64 + u64::from(bucket) * BUCKET_LENGTH);
        for &(doing, mut buckets) in self.0.iter().filter(|&&(doing, _)| is_wanted(doing)) {
            while buckets != 0 {
                let first = buckets.trailing_zeros();
                let end =
                    if is_speck { 64 - buckets.leading_zeros() } else { first + (buckets >> first).trailing_ones() };
                visit(&Mark { span: at(first)..at(end), doing });
                buckets &= u64::MAX.checked_shl(end).unwrap_or(0);
            }
        }
    }
}

impl Trace {
    /// Whether `visit_marks` gives single invocations for this range, and not runs of them.
    pub fn has_exact_marks(&self, range: &Range<Position>) -> bool {
        self.chunks_of(range).len() <= EXACT_CHUNKS
    }

    pub fn visit_marks(&self, range: Range<Position>, is_wanted: impl Fn(Doing) -> bool, mut visit: impl FnMut(&Mark)) {
        let (is_exact, chunks) = (self.has_exact_marks(&range), self.chunks_of(&range));
        for chunk in chunks.clone() {
            match self.chunks.get(chunk).filter(|_| !is_exact) {
                Some(full) => full.notes.summary.visit(chunk, chunks.len() > SPECK_CHUNKS, &is_wanted, &mut visit),
                None => self
                    .contents(chunk)
                    .marks()
                    .iter()
                    .filter(|mark| mark.span.end > range.start && mark.span.start < range.end && is_wanted(mark.doing))
                    .for_each(&mut visit),
            }
        }
    }
}
