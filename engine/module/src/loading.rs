//! What loading a model or a level causes in the world, in the order in which OpenBOR does it.

use std::sync::Arc;

use crate::text::Line;
use crate::{AnimationId, ModelId};

/// A line of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// The path as the module spells it, such as `data/chars/hero.txt`.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: u32,
}

/// One thing that the world must do while it loads a file.
#[derive(Clone, Debug, PartialEq)]
pub enum LoadStep {
    /// Load another model, unless it is loaded or being loaded.
    Model {
        model: ModelId,
        /// The argument of `load`, which also applies to a model that is already loaded: bit 0 unloads it when the
        /// level ends. `None` where a level only spawns the model.
        unload: Option<i32>,
    },
    /// Take over the scripts of a loaded model (`subclass`). Its settings and animations are already copied.
    Inherit(ModelId),
    /// Load a sound, which takes the next sample id unless its file has one or is missing.
    Sound(Arc<str>),
    /// An `anim` line, which takes the next of the numbers that scripts know as `animhandle`.
    Animation,
    /// Compile a script and attach it to the model or level.
    Script {
        /// The command in lower case, such as `thinkscript`. `script` is given as `updateentityscript`.
        hook: &'static str,
        source: ScriptSource,
    },
    /// Compile the model's animation script. It is the last step of a model that has one.
    AnimationScript(AnimationScript),
    /// Compile the pieces as one script, for the level's spawn entry with this index.
    SpawnScript { entry: usize, pieces: Vec<ScriptSource> },
    /// Make these the only models that players can choose.
    AllowSelect(Vec<ModelId>),
}

impl LoadStep {
    /// The model that this step loads.
    pub fn model(&self) -> Option<ModelId> {
        match self {
            Self::Model { model, .. } => Some(*model),
            _ => None,
        }
    }

    /// The step of a `load` line.
    pub(crate) fn load(line: &Line) -> Option<Self> {
        line.required_model(1).map(|model| Self::Model { model, unload: Some(line.int(2)) })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ScriptSource {
    /// A script file, and the line that names it.
    File { path: Arc<str>, named_at: Place },
    /// The bytes between `@script` and `@end_script`, which begin on the line of `@script`.
    Inline { text: Arc<[u8]>, start: Place },
}

/// The parts from which a model's one animation script is put together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnimationScript {
    /// The last `animationscript` command. The pieces go at the end of its `main`.
    pub base: Option<ScriptSource>,
    pub pieces: Vec<AnimationPiece>,
}

/// An `@script` block or an `@cmd` line.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationPiece {
    /// The animation that it stands in.
    pub animation: AnimationId,
    /// The [`crate::Animation::ordinal`] that it runs for. Pieces in a row with the same one share a block that ends
    /// in `return`. When two `anim` lines in a row name the same animation, OpenBOR leaves this at the first.
    pub ordinal: u32,
    pub code: PieceCode,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PieceCode {
    /// Statements that run on every frame of the animation.
    Block(Arc<[u8]>),
    /// A call that runs on one frame, as text: `name(first, second);`.
    Call { frame: usize, text: Arc<[u8]> },
}
