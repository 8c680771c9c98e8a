//! Recorded events: their store, queries, file format and exports.
//!
//! This crate knows no engine, so a trace opens without its game.

pub mod event;
mod recorder;

pub use recorder::Recorder;
