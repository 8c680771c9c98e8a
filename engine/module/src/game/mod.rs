//! The files that describe a game as a whole: models.txt, levels.txt, script.txt, video.txt and select screens.

pub(crate) mod level_order;
pub(crate) mod model_list;
pub(crate) mod script_settings;
pub(crate) mod select;
mod settings;
pub(crate) mod video;

pub use model_list::{MAX_MODELS, MAX_NUMBERED};
pub use select::SelectFile;
pub use settings::*;
