//! Events are kept in compressed chunks of one length, so that a position says which chunk it is in.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Scene;
use crate::event::Event;
use crate::marks::{self, Mark, Summary};

pub(crate) const CHUNK_LENGTH: usize = 1 << 15;

/// No event takes this many bytes, so a chunk that unpacks to more is not one of ours.
const LARGEST_EVENT: usize = 64;

/// Enough for every panel to look at a different part of the run.
const KEPT_OPEN: usize = 24;

/// A chunk's events, ready to read.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub opening: Scene,
    pub events: Vec<Event>,
    marks: OnceLock<Vec<Mark>>,
}

pub(crate) struct Chunk {
    opening: Scene,
    /// Held only until it has been packed.
    fresh: Mutex<Option<Arc<Contents>>>,
    packed: OnceLock<(Box<[u8]>, Summary)>,
}

#[derive(Default)]
pub(crate) struct RecentChunks(Mutex<VecDeque<(Arc<Chunk>, Arc<Contents>)>>);

impl Contents {
    pub fn new(opening: Scene, events: Vec<Event>) -> Self {
        Self { opening, events, marks: OnceLock::new() }
    }

    pub fn events_mut(&mut self) -> &mut Vec<Event> {
        self.marks.take();
        &mut self.events
    }

    pub fn marks(&self) -> &[Mark] {
        self.marks.get_or_init(|| marks::find(self))
    }

    pub fn pack(&self) -> Box<[u8]> {
        let plain = postcard::to_extend(&self.events, Vec::with_capacity(self.events.len() * 8))
            .expect("events always serialise");
        zstd::bulk::compress(&plain, 3).expect("compressing in memory cannot fail").into()
    }

    pub fn unpack(bytes: &[u8]) -> Option<Vec<Event>> {
        let plain = zstd::bulk::decompress(bytes, CHUNK_LENGTH * LARGEST_EVENT).ok()?;
        postcard::from_bytes(&plain).ok().filter(|events: &Vec<Event>| events.len() <= CHUNK_LENGTH)
    }
}

impl Chunk {
    /// Packs on another thread, so that the engine does not wait for it.
    pub fn seal(contents: Arc<Contents>) -> Arc<Self> {
        let chunk = Arc::new(Self {
            opening: contents.opening.clone(),
            fresh: Mutex::new(Some(contents)),
            packed: OnceLock::new(),
        });
        let shared = Arc::downgrade(&chunk);
        rayon::spawn(move || _ = shared.upgrade().map(|chunk| chunk.packed().0.len()));
        chunk
    }

    pub fn packed(&self) -> &(Box<[u8]>, Summary) {
        self.packed.get_or_init(|| {
            let contents = self.fresh.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            (contents.pack(), Summary::of(&contents))
        })
    }

    fn open(&self) -> Arc<Contents> {
        let fresh = self.fresh.lock().unwrap_or_else(PoisonError::into_inner).clone();
        fresh.unwrap_or_else(|| {
            Arc::new(Contents::new(self.opening.clone(), Contents::unpack(&self.packed().0).unwrap_or_default()))
        })
    }
}

impl RecentChunks {
    pub fn open(&self, chunk: &Arc<Chunk>) -> Arc<Contents> {
        let recent = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = {
            let mut recent = recent();
            recent.iter().position(|(known, _)| Arc::ptr_eq(known, chunk)).and_then(|index| recent.remove(index))
        };
        let entry = known.unwrap_or_else(|| (Arc::clone(chunk), chunk.open()));
        let mut recent = recent();
        recent.truncate(KEPT_OPEN - 1);
        recent.push_front(entry.clone());
        entry.1
    }
}
