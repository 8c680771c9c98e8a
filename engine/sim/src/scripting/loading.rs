//! Loading gives a compiled script its slots, binds its constants and runs its `oncreate`.

use std::sync::Arc;

use borscope_module::{LoadStep, ModelId, Place, ScriptSource};
use borscope_script::Entry;
use borscope_traces::PLAYERS;
use borscope_traces::event::Hook;

use super::compiling::{Compiled, start_of};
use super::{ENTITY_HOOKS, Script};
use crate::problems::problem_from_compiler;
use crate::world::World;

/// Whose file is being loaded.
#[derive(Clone, Copy)]
pub(crate) enum ScriptOwner {
    Model(ModelId),
    Level,
}

/// In the order of loading, which is the order that their `oncreate`s run in.
const GLOBAL_HOOKS: [Hook; 8] =
    [Hook::Update, Hook::Updated, Hook::Start, Hook::End, Hook::InputAll, Hook::KeyAll, Hook::TimeTick, Hook::Loading];
const LEVEL_HOOKS: [Hook; 5] =
    [Hook::LevelUpdate, Hook::LevelUpdated, Hook::LevelKey, Hook::LevelStart, Hook::LevelEnd];
const PLAYER_HOOKS: [Hook; 5] = [Hook::Score, Hook::PlayerKey, Hook::Join, Hook::Respawn, Hook::Die];

/// The global scripts that a game has, each with its hook and its player.
pub(crate) fn global_scripts(module: &borscope_module::Module) -> Vec<(Hook, usize, ScriptSource)> {
    let shared = GLOBAL_HOOKS.map(|hook| (hook, 0, <&str>::from(hook).to_owned()));
    let numbered = |hook: Hook| {
        (0..PLAYERS).map(move |player| (hook, player, <&str>::from(hook).replace('.', &format!("{}.", player + 1))))
    };
    let found =
        shared.into_iter().chain(PLAYER_HOOKS.into_iter().flat_map(numbered)).filter_map(|(hook, player, name)| {
            let path = module.files().find(&format!("data/scripts/{name}")).ok()?.clone();
            Some((hook, player, ScriptSource::File { path, named_at: Place::default() }))
        });
    found.collect()
}

impl World {
    pub(super) fn load_program(
        &mut self,
        program: &Arc<borscope_script::Program>,
        model: Option<ModelId>,
    ) -> borscope_script::InstanceId {
        let mut machine = std::mem::take(&mut self.scripting.machine);
        let instance = machine.load(program, &|key| self.bound_constant(key, model));
        self.scripting.machine = machine;
        instance
    }

    pub(crate) fn load_global_scripts(&mut self) {
        self.load_engine_sounds();
        for (hook, player, source) in global_scripts(self.module()) {
            let script = self.load_script(hook, &[source]);
            Arc::make_mut(&mut self.scripting.unowned).extend(script.map(|script| ((hook, player), script)));
        }
    }

    pub(crate) fn load_script(&mut self, hook: Hook, pieces: &[ScriptSource]) -> Option<Script> {
        self.instantiate(self.game.scripts.script(self.module(), pieces), hook, start_of(pieces.first()?), None)
    }

    fn instantiate(
        &mut self,
        compiled: Compiled,
        hook: Hook,
        (file, line): (Arc<str>, u32),
        model: Option<ModelId>,
    ) -> Option<Script> {
        let program = compiled.map_err(|errors| self.fail(problem_from_compiler(self.module(), &errors[0]))).ok()?;
        program
            .warnings()
            .into_iter()
            .for_each(|warning| self.report_at(&warning.message, &warning.at.file, warning.at.line));
        let instance = self.load_program(&program, model);
        let script = Script { instance, home: self.scripting.new_store(), file, line };
        self.run_lifecycle(&script, Entry::OnCreate, (hook, None), false, true);
        Some(script)
    }

    pub(crate) fn load_script_step(&mut self, owner: ScriptOwner, step: &LoadStep) -> Option<()> {
        match (owner, step) {
            (ScriptOwner::Level, LoadStep::Script { hook, source }) => {
                let hook = format!("level.{hook}").parse().ok()?;
                let script = self.load_script(hook, std::slice::from_ref(source))?;
                Arc::make_mut(&mut self.scripting.unowned).insert((hook, 0), script);
            }
            (_, LoadStep::SpawnScript { entry, pieces }) => {
                let script = self.load_script(Hook::Spawn, pieces)?;
                Arc::make_mut(&mut self.scripting.unowned).insert((Hook::Spawn, *entry), script);
            }
            (ScriptOwner::Model(model), LoadStep::Script { hook, source }) => {
                let hook = hook.parse().ok().filter(|&hook: &Hook| (hook as usize) < ENTITY_HOOKS)?;
                let script = self.load_script(hook, std::slice::from_ref(source))?;
                self.models.get_mut(model)?.scripts.insert(hook, script);
            }
            (ScriptOwner::Model(model), LoadStep::AnimationScript(source)) => {
                let start = source
                    .pieces
                    .first()
                    .map(|piece| (piece.place.file.clone(), piece.place.line))
                    .or(source.base.as_ref().map(start_of))?;
                let script = self.instantiate(
                    self.game.scripts.animation_script(self.module(), source),
                    Hook::Animation,
                    start,
                    Some(model),
                )?;
                self.models.get_mut(model)?.scripts.insert(Hook::Animation, script);
            }
            (ScriptOwner::Model(model), &LoadStep::Inherit(parent)) => {
                let inherited = self.models.get(parent)?.scripts.clone();
                for (hook, script) in inherited.hooks.iter().filter_map(|hook| Some((hook, inherited.get(hook)?))) {
                    let script = Script { home: self.scripting.new_store(), ..script.clone() };
                    self.run_lifecycle(&script, Entry::OnCreate, (hook, None), true, true);
                    self.models.get_mut(model)?.scripts.insert(hook, script);
                }
            }
            _ => {}
        }
        Some(())
    }

    pub(crate) fn unload_level_scripts(&mut self) {
        let mut spawn_entries: Vec<_> =
            self.scripting.unowned.keys().filter(|(hook, _)| *hook == Hook::Spawn).copied().collect();
        spawn_entries.sort();
        for key in LEVEL_HOOKS.map(|hook| (hook, 0)).into_iter().chain(spawn_entries) {
            if let Some(script) = Arc::make_mut(&mut self.scripting.unowned).remove(&key) {
                self.run_lifecycle(&script, Entry::OnDestroy, (key.0, None), false, true);
            }
        }
    }

    pub(crate) fn unload_model_scripts(&mut self, model: ModelId) {
        let scripts = self.models.get(model).map(|loaded| loaded.scripts.clone()).unwrap_or_default();
        for (hook, script) in scripts.hooks.iter().filter_map(|hook| Some((hook, scripts.get(hook)?))) {
            self.run_lifecycle(script, Entry::OnDestroy, (hook, None), false, true);
        }
    }
}
