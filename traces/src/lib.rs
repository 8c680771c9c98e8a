//! Recorded events: their store, queries, file format and exports.
//!
//! This crate knows no engine, so a trace opens without its game.

mod constants;
pub mod event;
mod keys;
mod problem;
mod recorder;
mod setup;
mod text;

pub use constants::Constants;
pub use keys::{Input, Keys, PLAYERS};
pub use problem::{Problem, Severity, StackFrame};
pub use recorder::Recorder;
pub use setup::{ArenaEntity, PlayerSetup, Rules, Setup, SetupValue};
pub use text::Printable;
