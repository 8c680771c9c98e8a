//! Where a game comes from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use borscope_module::{Module, OpenError};
use borscope_sim::Game;

/// A game that has been opened, with what to call it.
#[derive(Clone)]
pub struct OpenGame {
    pub game: Arc<Game>,
    pub name: String,
    pub path: Option<PathBuf>,
}

impl OpenGame {
    /// What tells it from other games.
    pub fn key(&self) -> PathBuf {
        self.path.clone().unwrap_or_else(|| self.name.as_str().into())
    }

    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let game = Arc::new(Game::new(Module::open(path)?));
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let name = path
            .iter()
            .rev()
            .find(|part| !part.eq_ignore_ascii_case("data"))
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Ok(Self { game, name, path: Some(path) })
    }
}
