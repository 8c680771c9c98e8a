//! Where the engine puts events as they happen.

use rustc_hash::FxHashMap;

use crate::event::{Event, NameId};

/// Collects a run's events, and gives each distinct text an id.
#[derive(Debug, Default)]
pub struct Recorder {
    events: Vec<Event>,
    names: Vec<Box<[u8]>>,
    ids: FxHashMap<Box<[u8]>, NameId>,
}

impl Recorder {
    #[inline]
    pub fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    /// The id of a text. Games' texts are bytes, and need not be UTF-8.
    pub fn name(&mut self, text: &[u8]) -> NameId {
        if let Some(&id) = self.ids.get(text) {
            return id;
        }
        let id = NameId(self.names.len() as u32);
        self.names.push(text.into());
        self.ids.insert(text.into(), id);
        id
    }

    /// Every text so far, in the order of their ids.
    pub fn names(&self) -> &[Box<[u8]>] {
        &self.names
    }

    /// Hands over the events pushed since the last call.
    pub fn drain(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }
}
