//! The options that say where and how a run starts.

use std::path::{Path, PathBuf};

use anyhow::Context;
use borscope_traces::{InputLog, Rules, Setup};

#[derive(clap::Args, Clone, Default, PartialEq)]
pub struct StartOptions {
    /// The level's file, by its path in the game or the end of it [default: the first level]
    #[arg(long, value_name = "FILE")]
    pub level: Option<String>,
    /// The model to play as [default: the game's own first choice]
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Frames a second [default: 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub fps: Option<u32>,
    /// The keys to play: lines of `FRAME key key...`
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// The random generator's first state
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A setup file, which the other options override
    #[arg(long, value_name = "FILE")]
    pub setup: Option<PathBuf>,
    /// Whom to follow where OpenBOR and its manual disagree [default: engine]
    #[arg(long, value_name = "engine|manual")]
    pub rules: Option<Rules>,
    /// Go on after the level, through the rest of its set
    #[arg(long)]
    whole_set: bool,
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

impl StartOptions {
    pub fn setup(&self) -> anyhow::Result<Setup> {
        let mut setup = self.setup.as_deref().map(Setup::open).transpose()?.unwrap_or_default();
        if self.level.is_some() {
            (setup.level, setup.entry) = (self.level.clone(), None);
        }
        if self.player.is_some() {
            setup.players.resize_with(setup.players.len().max(1), Default::default);
            setup.players[0].model.clone_from(&self.player);
        }
        (setup.fps, setup.seed, setup.rules) =
            (self.fps.unwrap_or(setup.fps), self.seed.unwrap_or(setup.seed), self.rules.unwrap_or(setup.rules));
        setup.whole_set |= self.whole_set;
        Ok(setup)
    }

    pub fn keys(&self) -> anyhow::Result<InputLog> {
        let Some(path) = &self.input else { return Ok(InputLog::default()) };
        Ok(InputLog::parse(&path.display().to_string(), &read(path)?)?)
    }
}
