//! A run's events, and what is kept beside them so that any question about it is quick.

mod chunk;
mod digest;
mod guide;
mod index;
mod limits;
mod scene;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use imbl::Vector;
use serde::{Deserialize, Serialize};

pub(crate) use chunk::{CHUNK_LENGTH, Chunk, Contents, RecentChunks};
pub(crate) use digest::{Class, Digest};
pub use index::{Index, Life, Outcome, Wound};
pub use scene::{EntityState, Locals, Scene};

use crate::event::{Event, FrameNumber, NameId, Tick};
use crate::{Constants, InputLog, Problem, Recorder, Setup};

/// How far the engine may get ahead of the thread that files its events.
const BATCHES_WAITING: usize = 16;

/// A place in a run: how many events have happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Position(pub u64);

/// A tick by its place in the run, with what came between it and the tick before.
///
/// The game's clock cannot serve for this, because levels and scripts reset it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Step(pub u32);

/// All about a run that is not one of its events.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub bookmarks: Vec<crate::Bookmark>,
    /// Where whoever saved it was looking.
    pub cursor: Option<Position>,
    pub selected: Option<crate::event::EntityId>,
    pub branches: Vec<crate::Branch>,
    pub description: String,
    pub excerpt: Option<crate::Excerpt>,
    /// The scripts that ran, by path, if whoever saved it chose to include them.
    pub sources: Vec<(String, String)>,
    /// The CRC-32 of each of the game's text files that the run read.
    pub files: Vec<(String, u32)>,
    /// The name of the game's folder or archive, without its path.
    pub game: String,
    pub borscope_version: String,
    pub setup: Setup,
    pub input: InputLog,
    pub failure: Option<Problem>,
    pub constants: Arc<Constants>,
    /// Hashes of the world before some frames, by which a replay notices that it has gone another way.
    pub fingerprints: Vector<(FrameNumber, u64)>,
}

/// A recorded run. A clone is cheap, and does not see what is recorded after it.
#[derive(Clone, Default)]
pub struct Trace {
    pub about: About,
    pub(crate) names: Vector<Arc<[u8]>>,
    name_bytes: u64,
    pub(crate) chunks: Vector<Arc<Chunk>>,
    /// The events after the last full chunk.
    pub(crate) tail: Arc<Contents>,
    index: Index,
    end: Scene,
    recent: Arc<RecentChunks>,
}

impl Trace {
    pub fn new(about: About) -> Self {
        Self { about, ..Self::default() }
    }

    /// Takes what the recorder has gathered since the last call.
    pub fn append(&mut self, recorder: &mut Recorder) {
        let new = &recorder.names()[self.names.len()..];
        self.name_bytes += new.iter().map(|name| name.len() as u64).sum::<u64>();
        self.names.extend(new.iter().cloned());
        self.extend(recorder.drain().as_slice());
    }

    /// Takes all that `work` records. Another thread files the events meanwhile, so that the engine need not.
    pub fn record(&mut self, recorder: &mut Recorder, work: impl FnOnce(&mut Recorder, &mut About)) {
        let (mut about, (outlet, batches)) =
            (std::mem::take(&mut self.about), crossbeam_channel::bounded(BATCHES_WAITING));
        std::thread::scope(|scope| {
            // Owned here, so that a panic closes the outlet and the other thread ends.
            let mut own = std::mem::take(recorder);
            own.outlet = Some(outlet);
            scope.spawn(|| batches.into_iter().for_each(|batch| self.extend(&batch)));
            work(&mut own, &mut about);
            own.outlet = None;
            *recorder = own;
        });
        self.about = about;
        self.append(recorder);
    }

    pub(crate) fn extend(&mut self, mut events: &[Event]) {
        while !events.is_empty() {
            let tail = Arc::make_mut(&mut self.tail).events_mut();
            let (fitting, rest) = events.split_at(events.len().min(CHUNK_LENGTH - tail.len()));
            for event in fitting {
                self.index.note(&self.end, event);
                self.end.apply(event);
            }
            tail.extend_from_slice(fitting);
            events = rest;
            if tail.len() == CHUNK_LENGTH {
                self.chunks.push_back(Arc::new(Chunk::of(&self.tail)));
                let tail = Arc::make_mut(&mut self.tail);
                tail.opening = self.end.clone();
                tail.events_mut().clear();
            }
        }
    }

    pub fn end(&self) -> Position {
        self.end.position
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    pub fn name_bytes(&self, name: NameId) -> &[u8] {
        self.names.get(name.0 as usize).map_or(b"?", |name| name)
    }

    pub fn name(&self, name: NameId) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.name_bytes(name))
    }

    pub(crate) fn contents(&self, chunk: usize) -> Arc<Contents> {
        self.chunks
            .get(chunk)
            .map_or_else(|| Arc::clone(&self.tail), |full| self.recent.open(full, Self::start_of_chunk(chunk)))
    }

    pub(crate) fn start_of_chunk(chunk: usize) -> Position {
        Position((chunk * CHUNK_LENGTH) as u64)
    }

    pub(crate) fn chunks_of(&self, range: &Range<Position>) -> Range<usize> {
        (range.start.0 as usize / CHUNK_LENGTH)..(range.end.min(self.end()).0 as usize).div_ceil(CHUNK_LENGTH)
    }

    /// The events that happen between two positions, each with the position just after it.
    pub fn events(&self, range: Range<Position>) -> impl DoubleEndedIterator<Item = (Position, Event)> {
        self.chunks_of(&range).flat_map(move |chunk| {
            let (contents, first) = (self.contents(chunk), (chunk * CHUNK_LENGTH) as u64);
            let wanted = range.start.0.max(first)..range.end.0.min(first + contents.events.len() as u64);
            wanted.map(move |at| (Position(at + 1), contents.events[(at - first) as usize]))
        })
    }

    pub fn all_events(&self) -> impl DoubleEndedIterator<Item = (Position, Event)> {
        self.events(Position(0)..self.end())
    }

    /// How things stood at a position.
    pub fn scene(&self, position: Position) -> Scene {
        if position >= self.end() {
            return self.end.clone();
        }
        let contents = self.contents(position.0 as usize / CHUNK_LENGTH);
        let mut scene = contents.opening.clone();
        contents.events.iter().take(position.0 as usize % CHUNK_LENGTH).for_each(|event| scene.apply(event));
        scene
    }

    /// The step that the last event before a position belongs to.
    pub fn step_at(&self, position: Position) -> Step {
        Step(self.index.step_ends.binary_search(&position).unwrap_or_else(|after| after) as u32)
    }

    pub fn last_step(&self) -> Step {
        self.step_at(self.end())
    }

    pub fn span_of(&self, step: Step) -> Range<Position> {
        let end_of = |step: u32| self.index.step_ends.get(step as usize).copied().unwrap_or(self.end());
        step.0.checked_sub(1).map_or(Position(0), end_of)..end_of(step.0)
    }

    /// What the game's clock read in a step.
    pub fn clock(&self, step: Step) -> Tick {
        let (at, tick) =
            self.resets_by(step).checked_sub(1).map_or_else(Default::default, |last| self.index.clock_resets[last]);
        tick + (step.0 - at.0).cast_signed()
    }

    /// The first and the last tick of a range. None if the clock was set within it.
    pub(crate) fn clock_over(&self, range: Range<Position>) -> Option<RangeInclusive<u32>> {
        let (first, last) = (self.step_at(range.start), self.step_at(range.end));
        (self.resets_by(first) == self.resets_by(last))
            .then(|| self.clock(first).0..=self.clock(last).0)
            .filter(|ticks| !ticks.is_empty())
    }

    fn resets_by(&self, step: Step) -> usize {
        let resets = &self.index.clock_resets;
        resets.binary_search_by(|&(at, _)| at.cmp(&step).then(std::cmp::Ordering::Less)).unwrap_or_else(|after| after)
    }

    /// The step nearest to `near` in which the clock read `tick`, or would have.
    pub fn step_of(&self, tick: Tick, near: Step) -> Step {
        Step(near.0.saturating_add_signed(tick - self.clock(near)))
    }

    /// The frame that a position is in, and how many of that frame's events have happened. None while loading.
    pub fn frame_at(&self, position: Position) -> Option<(FrameNumber, u32)> {
        let frame = self.index.frame_starts.binary_search(&position).unwrap_or_else(|after| after).checked_sub(1)?;
        Some((FrameNumber(frame as u32), (position.0 - self.index.frame_starts[frame].0) as u32))
    }

    /// The position just before a frame.
    pub fn start_of(&self, frame: FrameNumber) -> Position {
        self.index.frame_starts.get(frame.0 as usize).copied().unwrap_or(self.end())
    }

    pub fn tick_at(&self, position: Position) -> u32 {
        self.clock(self.step_at(position)).0
    }

    pub fn tick_count(&self) -> u32 {
        self.index.step_ends.len() as u32
    }

    pub fn frame_count(&self) -> u32 {
        self.index.frame_starts.len() as u32
    }

    /// A position on an axis where each step is 1 long, and is shared evenly between its events.
    pub fn time(&self, position: Position) -> f64 {
        let step = self.step_at(position);
        let span = self.span_of(step);
        f64::from(step.0) + (position.0 - span.start.0) as f64 / (span.end.0 - span.start.0).max(1) as f64
    }

    pub fn position_at(&self, time: f64) -> Position {
        let span = self.span_of(Step(time as u32));
        Position(span.start.0 + ((span.end.0 - span.start.0) as f64 * time.max(0.0).fract()).round() as u64)
    }
}

impl About {
    /// As it is written out: the line that an error quotes is script text too.
    pub(crate) fn stored(&self) -> Self {
        let mut stored = self.clone();
        stored.failure.iter_mut().filter(|_| self.sources.is_empty()).for_each(|failure| failure.source_line = None);
        stored
    }
}
