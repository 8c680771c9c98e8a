//! The sample games, built into the program.

use std::sync::Arc;

use borscope_module::{Files, Module};
use borscope_sim::Game;
use borscope_traces::InputLog;
use include_dir::{Dir, include_dir};

use crate::source::OpenGame;

static PROJECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../sample-projects");

#[derive(Debug, PartialEq)]
pub struct Sample {
    /// Its folder in sample-projects.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub topic: Topic,
    /// The model to look at first.
    pub focus: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Cadence,
    LethalHits,
    Order,
    Findings,
}

pub static SAMPLES: &[Sample] = &[
    Sample {
        name: "ai-cadence",
        title: "AI cadence",
        about: "A sentry thinks faster as you come near. See who sets each nextthink.",
        topic: Topic::Cadence,
        focus: "sentry",
    },
    Sample {
        name: "lethal-hits",
        title: "Lethal hits",
        about: "Only fire finishes the troll. See why one hit kills and another does not.",
        topic: Topic::LethalHits,
        focus: "troll",
    },
    Sample {
        name: "entity-order",
        title: "Entity order",
        about: "Two drones run one script and get two answers. See the list close up.",
        topic: Topic::Order,
        focus: "leader",
    },
    Sample {
        name: "think-patterns",
        title: "Think patterns",
        about: "Eight uses of a thinkscript, from a patrol to a healer.",
        topic: Topic::Cadence,
        focus: "medic",
    },
    Sample {
        name: "death-patterns",
        title: "Death patterns",
        about: "Seven uses of an ondeathscript, from a second phase to a last blow.",
        topic: Topic::LethalHits,
        focus: "undying",
    },
    Sample {
        name: "common-mistakes",
        title: "Common mistakes",
        about: "Seven scripts do not do what they were meant to. Find out why.",
        topic: Topic::Findings,
        focus: "phoenix",
    },
];

impl Sample {
    pub fn open(&self) -> OpenGame {
        let (mut folders, mut files): (Vec<&Dir>, _) = (PROJECTS.get_dir(self.name).into_iter().collect(), Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(
                folder
                    .files()
                    .filter_map(|file| Some((file.path().strip_prefix(self.name).ok()?.to_str()?, file.contents()))),
            );
        }
        OpenGame {
            game: Arc::new(Game::new(Module::new(Files::from_memory(files)))),
            name: self.name.into(),
            path: None,
        }
    }

    /// The keys that play its scene.
    pub fn keys(&self) -> InputLog {
        let file = PROJECTS.get_file(format!("{}/input.txt", self.name)).expect("each sample has an input file");
        InputLog::parse("input.txt", file.contents()).expect("the samples' input files are valid")
    }
}
