//! The world of an OpenBOR game, its rules, and the functions that scripts call.
//!
//! A [`Game`] holds what is parsed and compiled, and never changes. A [`World`] is one moment of a run of it.
//! [`World::advance`] plays a frame, whose story is told in `frame.rs` and `tick.rs`.

mod actions;
mod ai;
mod animation;
mod api;
mod check;
mod combat;
mod compatibility;
mod control;
mod entity;
mod frame;
mod game;
mod hooks;
mod journal;
mod level;
mod models;
mod movement;
mod moves;
mod numbers;
mod players;
mod probe;
mod problems;
mod projectiles;
mod random;
mod scripting;
mod settle;
mod start;
mod tick;
pub mod view;
mod world;

pub use api::Target;
pub use borscope_script::Value;
pub use check::check;
pub use compatibility::compatibility_page;
pub use game::{Game, LevelChoice};
pub use probe::{Probe, Stop};
pub use world::World;
