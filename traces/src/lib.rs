//! Recorded runs: their events, the questions that can be asked of them, and their files.
//!
//! Nothing here knows the engine, which is why a trace opens without its game.

mod constants;
pub mod event;
mod export;
mod file;
mod findings;
mod input;
mod keys;
mod marks;
mod moment;
mod problem;
mod queries;
mod readable;
mod recorder;
mod setup;
mod store;
mod text;
mod transcript;
mod wording;

pub use constants::Constants;
pub use export::{Excerpt, Format};
pub use file::{FORMAT_VERSION, OpenError, Opened, write_atomically};
pub use findings::Finding;
pub use input::InputLog;
pub use keys::{Input, Keys, PLAYERS};
pub use marks::{Activity, Doing, Mark};
pub use moment::{Bookmark, Moment, Offset};
pub use problem::{Problem, Severity, StackFrame};
pub use queries::*;
pub use recorder::Recorder;
pub use setup::{ArenaEntity, Branch, Edit, PlayerSetup, Rules, Setup, SetupValue};
pub use store::{About, EntityState, Index, Life, Locals, Outcome, Position, Scene, Step, Trace, Wound};
pub use text::Printable;
pub use wording::{Wording, plain, removal_reason};
