//! The files that describe a game as a whole: models.txt, levels.txt, script.txt and video.txt.

mod settings;

pub use settings::*;
