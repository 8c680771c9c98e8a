//! Moments finer than events.

use serde::{Deserialize, Serialize};

use crate::event::{EntityId, FrameNumber};
use crate::{Edit, Position, Trace};

/// Just after an event or, if `statements` is not 0, just before that statement of those that follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub position: Position,
    pub statements: u32,
}

/// A moment, counted from the start of its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Offset {
    pub events: u32,
    pub statements: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub position: Position,
    pub note: String,
}

impl From<Position> for Moment {
    fn from(position: Position) -> Self {
        Self { position, statements: 0 }
    }
}

impl Trace {
    /// The change that runs `code` at a moment.
    pub fn edit_at(&self, moment: Moment, entity: Option<EntityId>, code: String) -> Edit {
        let (frame, events): (Option<FrameNumber>, _) = self.frame_at(moment.position).unzip();
        let offset = Offset { events: events.unwrap_or(moment.position.0 as u32), statements: moment.statements };
        Edit { frame, offset, entity, code }
    }
}
