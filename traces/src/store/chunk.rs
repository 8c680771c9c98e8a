//! Events are kept in compressed chunks of one length, so that a position says which chunk it is in.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Digest, Position, Scene};
use crate::event::Event;
use crate::marks::{self, Mark, Summary};

pub(crate) const CHUNK_LENGTH: usize = 1 << 15;

/// No event takes 64 bytes, so a chunk that unpacks to more than this is not one of ours.
const LARGEST_CHUNK: usize = CHUNK_LENGTH * 64;
/// Enough for a scene in which scripts keep all the locals that they may.
const LARGEST_NOTE: usize = 128 << 20;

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
    pub events: Box<[u8]>,
    pub notes: Notes,
}

/// What is worked out once about a full chunk, so that most questions need not unpack it or those before it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Notes {
    opening: Packed<Scene>,
    pub digest: Packed<Option<Digest>>,
    pub summary: Summary,
}

/// A value as compressed postcard.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Packed<T>(#[serde(with = "serde_bytes")] Box<[u8]>, PhantomData<T>);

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
        self.marks.get_or_init(|| {
            let mut found = Vec::new();
            marks::find(self, |mark| found.push(mark));
            found
        })
    }

    pub fn pack(&self) -> Box<[u8]> {
        pack(&self.events)
    }

    pub fn unpack(bytes: &[u8]) -> Option<Vec<Event>> {
        unpack(bytes, LARGEST_CHUNK).filter(|events: &Vec<Event>| events.len() <= CHUNK_LENGTH)
    }
}

pub(crate) fn pack(value: &impl Serialize) -> Box<[u8]> {
    let plain = postcard::to_stdvec(value).expect("what a trace holds always serialises");
    zstd::bulk::compress(&plain, 1).expect("compressing in memory cannot fail").into()
}

/// None if it is damaged, or comes to more than `largest` bytes.
pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8], largest: usize) -> Option<T> {
    let size = zstd::zstd_safe::get_frame_content_size(bytes).ok()?.map_or(largest, |size| largest.min(size as usize));
    postcard::from_bytes(&zstd::bulk::decompress(bytes, size).ok()?).ok()
}

impl<T: Serialize + DeserializeOwned> Packed<T> {
    fn of(value: &T) -> Self {
        Self(pack(value), PhantomData)
    }

    pub fn unpack(&self) -> Option<T> {
        unpack(&self.0, LARGEST_NOTE)
    }
}

impl Chunk {
    pub fn of(contents: &Contents) -> Self {
        let (opening, digest) = (Packed::of(&contents.opening), Packed::of(&Digest::of(contents)));
        Self { events: contents.pack(), notes: Notes { opening, digest, summary: Summary::of(contents) } }
    }

    /// `start` is where it begins.
    pub fn open(&self, start: Position) -> Arc<Contents> {
        let opening =
            self.notes.opening.unpack().filter(|scene| scene.fits(start)).unwrap_or_else(|| Scene::empty(start));
        Arc::new(Contents::new(opening, Contents::unpack(&self.events).unwrap_or_default()))
    }
}

impl RecentChunks {
    pub fn open(&self, chunk: &Arc<Chunk>, start: Position) -> Arc<Contents> {
        let recent = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = {
            let mut recent = recent();
            recent.iter().position(|(known, _)| Arc::ptr_eq(known, chunk)).and_then(|index| recent.remove(index))
        };
        let entry = known.unwrap_or_else(|| (Arc::clone(chunk), chunk.open(start)));
        let mut recent = recent();
        recent.truncate(KEPT_OPEN - 1);
        recent.push_front(entry.clone());
        entry.1
    }
}
