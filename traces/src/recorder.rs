//! Where the engine puts events as they happen.

use std::sync::Arc;

use crossbeam_channel::Sender;
use rustc_hash::FxHashMap;

use crate::event::{Event, NameId};

/// Enough events to be worth waking a thread for, and few enough to stay in the cache.
const BATCH: usize = 4096;

/// Collects a run's events, and gives each distinct text an id.
#[derive(Debug, Default)]
pub struct Recorder {
    events: Vec<Event>,
    /// While this is set, each batch goes there as soon as it is full.
    pub(crate) outlet: Option<Sender<Vec<Event>>>,
    names: Vec<Arc<[u8]>>,
    ids: FxHashMap<Arc<[u8]>, NameId>,
    /// By address. Each text is held, so that its address goes to no other.
    shared_ids: FxHashMap<usize, (Arc<str>, NameId)>,
}

impl Recorder {
    #[inline(always)]
    pub fn push(&mut self, event: Event) {
        if self.events.len() == self.events.capacity() {
            self.pass_on();
        }
        self.events.push(event);
    }

    #[cold]
    fn pass_on(&mut self) {
        if let Some(outlet) = &self.outlet {
            // If the other thread has failed, joining it says so.
            _ = outlet.send(std::mem::replace(&mut self.events, Vec::with_capacity(BATCH)));
        }
    }

    /// The id of a text. Games' texts are bytes, and need not be UTF-8.
    pub fn name(&mut self, text: &[u8]) -> NameId {
        if let Some(&id) = self.ids.get(text) {
            return id;
        }
        let id = NameId(self.names.len() as u32);
        let text = Arc::<[u8]>::from(text);
        self.names.push(Arc::clone(&text));
        self.ids.insert(text, id);
        id
    }

    /// As [`Self::name`], without reading a text that it has met before.
    #[inline]
    pub fn name_shared(&mut self, text: &Arc<str>) -> NameId {
        let address = text.as_ptr().addr();
        self.shared_ids.get(&address).map(|known| known.1).unwrap_or_else(|| {
            let id = self.name(text.as_bytes());
            self.shared_ids.insert(address, (Arc::clone(text), id));
            id
        })
    }

    /// Every text so far, in the order of their ids.
    pub fn names(&self) -> &[Arc<[u8]>] {
        &self.names
    }

    /// Hands over the events pushed since the last call.
    pub(crate) fn drain(&mut self) -> std::vec::Drain<'_, Event> {
        self.events.drain(..)
    }
}
