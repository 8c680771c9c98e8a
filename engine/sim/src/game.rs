//! A game: its files, and the compiled scripts that all runs of it share.

use std::sync::Arc;

use borscope_module::{AnimationId, AttackType, LevelSet, ModelId, Module, SetEntryKind};
use borscope_traces::Constants;
use rayon::prelude::*;

use crate::animation::animation_number;
use crate::combat::attack_type_number;
use crate::scripting::ScriptCache;

pub struct Game {
    module: Module,
    pub(crate) scripts: ScriptCache,
    /// Stands in where a level is in no set.
    loose_set: LevelSet,
    constants: Arc<Constants>,
}

/// A level as one of the game's sets lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelChoice {
    pub set: usize,
    pub entry: usize,
    pub set_name: Arc<str>,
    pub path: Arc<str>,
}

impl Game {
    pub fn new(module: Module) -> Self {
        Self {
            constants: Arc::new(constants_of(&module)),
            module,
            scripts: ScriptCache::default(),
            loose_set: LevelSet { max_players: 4, ..LevelSet::default() },
        }
    }

    pub fn module(&self) -> &Module {
        &self.module
    }

    pub(crate) fn level_set(&self, set: usize) -> &LevelSet {
        self.module.level_order().sets.get(set).unwrap_or(&self.loose_set)
    }

    pub fn levels(&self) -> impl Iterator<Item = LevelChoice> {
        self.module.level_order().sets.iter().enumerate().flat_map(|(set, listed)| {
            listed.entries.iter().enumerate().filter_map(move |(entry, item)| match &item.kind {
                SetEntryKind::Level { path, .. } => {
                    Some(LevelChoice { set, entry, set_name: listed.name.clone(), path: path.clone() })
                }
                _ => None,
            })
        })
    }

    /// The names of the models that the game offers as players, anywhere.
    pub fn players(&self) -> Vec<Arc<str>> {
        let mut models: Vec<ModelId> = self.module.preloaded_models().collect();
        for entry in self.module.level_order().sets.iter().flat_map(|set| &set.entries) {
            match &entry.kind {
                SetEntryKind::Select(path) => models.extend(self.module.select_file(path).loads),
                SetEntryKind::SkipSelect(names) => {
                    models.extend(names.iter().filter_map(|name| self.module.find_model(name)))
                }
                _ => {}
            }
        }
        models.sort();
        models.dedup();
        let parsed = models.into_par_iter().map(|model| self.module.model(model));
        parsed
            .filter(|model| crate::players::is_selectable(&model.settings, true))
            .map(|model| model.settings.name.clone())
            .collect()
    }

    /// Parses and compiles these models and all that they load, on every core, ahead of loading them in order.
    pub(crate) fn prepare(&self, models: impl IntoIterator<Item = ModelId>) {
        let mut wave: Vec<ModelId> = models.into_iter().collect();
        let mut seen = rustc_hash::FxHashSet::default();
        while !wave.is_empty() {
            wave.retain(|&model| seen.insert(model));
            let next = wave.par_iter().flat_map_iter(|&model| {
                let parsed = self.module.model(model);
                self.scripts.prepare(&self.module, &parsed);
                parsed.steps.iter().filter_map(borscope_module::LoadStep::model).collect::<Vec<_>>()
            });
            wave = next.collect();
        }
    }

    pub fn constants(&self) -> &Arc<Constants> {
        &self.constants
    }
}

fn constants_of(module: &Module) -> Constants {
    let (numbering, video) = (module.numbering(), module.video());
    let animations = (0..numbering.animation_count() as i32).map(AnimationId);
    let attack_types = (0..numbering.attack_type_count() as i32).map(AttackType);
    Constants {
        animations: animations.map(animation_number).zip(numbering.animation_names()).collect(),
        attack_types: attack_types.map(|kind| (attack_type_number(kind), numbering.attack_type_name(kind))).collect(),
        game_speed: module.settings().game_speed.cast_unsigned(),
        screen_size: (video.width.cast_unsigned(), video.height.cast_unsigned()),
    }
}
