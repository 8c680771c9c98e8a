//! Runs the game's scripts.

use std::hash::Hasher;

use borscope_module::{LoadStep, ModelId};
use borscope_traces::SetupValue;
use borscope_traces::event::{Hook, HookSet, SourceLine, Supplied};

use crate::entity::EntityRef;
use crate::hooks::Given;
use crate::{Game, World};

/// Compiled scripts, which every run of a game shares.
#[derive(Default)]
pub struct ScriptCache;

/// All that scripts keep between invocations.
#[derive(Clone)]
pub struct Scripting;

impl Scripting {
    pub fn new(_game: &Game) -> Self {
        Self
    }

    pub fn fingerprint(&self, _hasher: &mut impl Hasher) {}
}

/// An entity's scripts, their locals, and its entity variables.
#[derive(Clone, Default)]
pub struct EntityScripts;

#[derive(Clone, Default)]
pub struct ModelScripts;

/// Whose file is being loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptOwner {
    Model(ModelId),
    Level,
}

impl World {
    /// Loads the engine's own sounds, and then update.c and the other global scripts.
    pub(crate) fn load_global_scripts(&mut self) {}

    /// Takes a `Script`, `AnimationScript`, `SpawnScript` or `Inherit` step.
    pub(crate) fn load_script_step(&mut self, _owner: ScriptOwner, _step: &LoadStep) {}

    pub(crate) fn unload_model_scripts(&mut self, _model: ModelId) {}

    pub(crate) fn unload_level_scripts(&mut self) {}

    pub(crate) fn load_sound(&mut self, _path: &str) -> i32 {
        -1
    }

    /// Gives a new entity its model's scripts.
    pub(crate) fn attach_scripts(&mut self, _entity: EntityRef) {}

    /// Lays the scripts of the entity's new model over those that it has, or with `drop_old` in their place.
    pub(crate) fn change_scripts(&mut self, _entity: EntityRef, _drop_old: bool) {}

    pub(crate) fn detach_scripts(&mut self, _entity: EntityRef) {}

    pub(crate) fn hooks_of(&self, _entity: EntityRef) -> HookSet {
        HookSet::default()
    }

    /// Runs one of an entity's hooks with `self` and these locals, and says whether it has that hook.
    /// Onspawn and didhit run `global_model`'s script first.
    pub(crate) fn run_entity_hook(&mut self, _entity: EntityRef, _hook: Hook, _locals: &[(Supplied, Given)]) -> bool {
        false
    }

    /// Runs the thinkscript that a removed entity had, as the manual says that OpenBOR does.
    pub(crate) fn run_thinkscript_after_removal(&mut self, _entity: EntityRef) {}

    pub(crate) fn run_animation_hook(&mut self, _entity: EntityRef) {}

    /// Runs a global or level hook. `player` picks the file of a numbered one, such as key2.c.
    pub(crate) fn run_global_hook(&mut self, _hook: Hook, _player: usize, _locals: &[(Supplied, Given)]) {}

    /// Runs the spawnscript of the level's entry with this index, with `self` and these locals.
    pub(crate) fn run_spawn_hook(&mut self, _entry: usize, _entity: EntityRef, _locals: &[(Supplied, Given)]) {}

    /// Forgets what scripts drew in the last frame.
    pub(crate) fn begin_frame_scripting(&mut self) {}

    pub(crate) fn end_frame_scripting(&mut self) {}

    pub(crate) fn expire_text_objects(&mut self) {}

    pub(crate) fn flush_log(&mut self) {}

    pub(crate) fn set_global(&mut self, _name: &str, _value: &SetupValue) {}

    /// The line that the innermost running script is at.
    pub(crate) fn script_line(&mut self) -> Option<SourceLine> {
        None
    }

    /// An entity's variables, as names and printed values.
    pub(crate) fn entity_variables(&self, _entity: EntityRef) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The locals that each of an entity's hooks keeps, as names and printed values.
    pub(crate) fn hook_locals(&self, _entity: EntityRef) -> Vec<(Hook, Vec<(String, String)>)> {
        Vec::new()
    }
}
