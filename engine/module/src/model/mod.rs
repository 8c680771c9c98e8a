//! A model file, parsed.

mod animation;
mod attack;
pub(crate) mod parse;
mod settings;

use std::sync::Arc;

pub use animation::*;
pub use attack::*;
pub use settings::*;

use crate::{AnimationId, LoadStep, ModelId, Report};

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub id: ModelId,
    pub settings: ModelSettings,
    /// Indexed by [`AnimationId`], and as long as [`crate::Numbering::animation_count`].
    pub animations: Vec<Option<Arc<Animation>>>,
    /// The file whose palette colours every frame. `None` leaves each frame its own.
    pub palette: Option<Arc<str>>,
    /// The other colourings; map 1 comes first.
    pub maps: Vec<ColourMap>,
    /// The paths that [`Sound::Listed`] refers to.
    pub sounds: Vec<Arc<str>>,
    /// Whether the file sets the MP rate. If not, it is 1 in place of 2 when loaded during a set with `typemp 1`.
    pub sets_mp_rate: bool,
    pub steps: Vec<LoadStep>,
    pub report: Report,
}

impl Model {
    /// The animation, if the model has it with at least one frame.
    pub fn animation(&self, id: AnimationId) -> Option<&Arc<Animation>> {
        self.animations.get(id.index())?.as_ref().filter(|animation| !animation.frames.is_empty())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColourMap {
    /// The palette of an image or an .act file.
    Palette(Arc<str>),
    /// Two images of one pose: each colour of the first is replaced by what the second has in its place.
    Remap { from: Arc<str>, to: Arc<str> },
}
