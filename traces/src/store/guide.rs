//! All that reading a trace's events would work out. A long trace is saved with it, so that it opens at once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::chunk::{self, Notes};
use super::{Chunk, Contents, Index, Position, Scene, Trace};

/// A shorter trace is read through in no time, and is smaller without a guide.
const FEWEST_CHUNKS: usize = 64;
const LARGEST: usize = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Guide {
    index: Index,
    notes: Vec<Notes>,
    tail_opening: Scene,
    end: Scene,
}

impl Trace {
    pub(crate) fn guide(&self) -> Option<Box<[u8]>> {
        (self.chunks.len() >= FEWEST_CHUNKS).then(|| {
            let notes = self.chunks.iter().map(|chunk| chunk.notes.clone()).collect();
            chunk::pack(&Guide {
                index: self.index.clone(),
                notes,
                tail_opening: self.tail.opening.clone(),
                end: self.end.clone(),
            })
        })
    }

    /// Takes packed chunks without reading them. None, with nothing taken, if the guide is not theirs.
    pub(crate) fn follow_guide(&mut self, guide: &[u8], packed: &mut Vec<Vec<u8>>) -> Option<()> {
        let Guide { index, notes, tail_opening, end } = chunk::unpack(guide, LARGEST)?;
        let (tail, tail_start) = (Contents::unpack(packed.last()?)?, Self::start_of_chunk(notes.len()));
        let last = Position(tail_start.0 + tail.len() as u64);
        let is_sound =
            tail.len() < chunk::CHUNK_LENGTH && tail_opening.fits(tail_start) && end.fits(last) && index.fits(last);
        (is_sound && notes.len() + 1 == packed.len()).then(|| {
            self.chunks = packed
                .drain(..)
                .zip(notes)
                .map(|(events, notes)| Arc::new(Chunk { events: events.into(), notes }))
                .collect();
            (self.tail, self.index, self.end) = (Arc::new(Contents::new(tail_opening, tail)), index, end);
        })
    }
}
