//! Where and how a run starts.

use std::io;
use std::path::Path;

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use crate::Offset;
use crate::event::{EntityId, FrameNumber, Screen};
use crate::file::write_atomically;
use crate::problem::Problem;

/// With the module's files and the input, a setup decides a run completely.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub screen: Screen,
    /// The set of levels.txt, counted from 0.
    pub set: Option<usize>,
    /// The level entry within the set, counted from 0.
    pub entry: Option<usize>,
    /// A level file, which no set needs to list.
    pub level: Option<String>,
    /// With none, player 1 joins as the game's default.
    pub players: Vec<PlayerSetup>,
    /// How far the level has scrolled at the start, in pixels.
    pub scroll: Option<f32>,
    /// Global variables, as `setglobalvar` would set them.
    pub globals: Vec<(String, SetupValue)>,
    /// The health that entities of a model start with, by the model's name.
    pub health: Vec<(String, i32)>,
    /// Entities that take the place of the level's own spawn entries.
    pub arena: Option<Vec<ArenaEntity>>,
    /// Whether the run goes on after its level, through the rest of the set.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub whole_set: bool,
    pub seed: u64,
    /// Display frames a second, which decides how many ticks a frame holds.
    pub fps: u32,
    pub rules: Rules,
    /// What-if changes, in the order of their moments.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
}

/// Another run of the same game, as what it takes to record it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    pub label: String,
    pub setup: Setup,
    pub input: crate::InputLog,
    pub frames: u32,
}

/// Script that is run at one moment of a run, and in each replay of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    /// None while the game loads.
    pub frame: Option<FrameNumber>,
    pub offset: Offset,
    /// Who `self` is.
    pub entity: Option<EntityId>,
    pub code: String,
}

impl Setup {
    pub fn open(path: &Path) -> Result<Self, Box<Problem>> {
        let file = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|error| Problem::error(format!("cannot read {file}: {error}")))?;
        let setup = notation().from_str(&crate::text::decode(&bytes));
        setup.map_err(|error| Problem::error(error.code.to_string()).at(file, error.span.start.line as u32).into())
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        let text = notation().to_string_pretty(self, Default::default()).map_err(io::Error::other)?;
        write_atomically(path, |out| writeln!(out, "{text}"))
    }
}

/// People write setups by hand too, and `set: 1` is easier than `set: Some(1)`.
fn notation() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            screen: Screen::Level,
            set: None,
            entry: None,
            level: None,
            players: Vec::new(),
            scroll: None,
            globals: Vec::new(),
            health: Vec::new(),
            arena: None,
            whole_set: false,
            seed: 1_234_567_890,
            fps: 60,
            rules: Rules::Engine,
            edits: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerSetup {
    pub model: Option<String>,
    /// A number in the model's `weapons` list, counted from 1.
    pub weapon: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SetupValue {
    Integer(i64),
    Decimal(f64),
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ArenaEntity {
    pub model: String,
    pub x: Option<f32>,
    pub z: Option<f32>,
}

/// Which to follow where OpenBOR and its manual disagree.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Rules {
    #[default]
    Engine,
    Manual,
}
