//! A game's files, parsed into models, levels and images.
//!
//! Everything here is plain data: this crate runs nothing and knows no script engine. What loading a file causes in a
//! running game is listed in it as [`LoadStep`]s.

mod choices;
mod commands;
mod draw;
mod files;
mod flags;
mod game;
mod geometry;
mod ids;
mod images;
mod legacy;
mod level;
mod loading;
mod model;
mod module;
mod numbering;
mod report;
mod text;

pub use choices::*;
pub use commands::{Command, FileKind, Spelling, Support};
pub use draw::*;
pub use files::*;
pub use flags::*;
pub use game::*;
pub use geometry::*;
pub use ids::*;
pub use images::*;
pub use level::*;
pub use loading::*;
pub use model::*;
pub use module::Module;
pub use numbering::*;
pub use report::*;
pub use text::*;
