//! One invocation of a hook.

use borscope_script::{Entry, InstanceId, Value};
use borscope_traces::event::{Event, Hook, Scope, SourceLine, Supplied};
use smallvec::SmallVec;

use super::pitfalls::Running;
use super::{Key, Script, StoreId};
use crate::entity::EntityRef;
use crate::hooks::Given;
use crate::journal::{Journal, Origin};
use crate::world::World;

/// A log line that never ends is cut here.
const LONGEST_LOG_LINE: usize = 1 << 16;

type Locals<'a> = &'a [(Supplied, Given)];

/// A script that is about to run, and for whom.
#[derive(Clone, Copy)]
struct Invocation {
    hook: Hook,
    entity: Option<EntityRef>,
    instance: InstanceId,
    store: StoreId,
    script: SourceLine,
}

impl Invocation {
    /// For no entity.
    fn of(script: &Script, hook: Hook, journal: &mut Journal) -> Self {
        Self {
            hook,
            entity: None,
            instance: script.instance,
            store: script.home,
            script: journal.line(&script.file, script.line),
        }
    }
}

impl World {
    /// Runs one of an entity's hooks with `self` and these locals, and says whether it has that hook.
    #[inline]
    pub(crate) fn run_entity_hook(&mut self, entity: EntityRef, hook: Hook, locals: Locals) -> bool {
        if matches!(hook, Hook::OnSpawn | Hook::DidHit) {
            self.run_hook_of_all_models(entity, hook, locals);
        }
        let has_hook = self.hooks_of(entity).contains(hook);
        if has_hook {
            self.run_own_hook(entity, hook, locals);
        }
        has_hook
    }

    fn run_own_hook(&mut self, entity: EntityRef, hook: Hook, locals: Locals) {
        if let Some(script) = self.entities[entity].scripts.get(hook) {
            let invocation = Invocation::of(script, hook, &mut self.journal);
            let invocation = self.for_entity(invocation, entity);
            self.supply_and_run(invocation, locals);
        }
    }

    /// The model named `global_model` hears of every spawn and every hit.
    fn run_hook_of_all_models(&mut self, entity: EntityRef, hook: Hook, locals: Locals) {
        if let Some(script) =
            self.loaded_named("global_model").and_then(|model| self.models.get(model)?.scripts.get(hook)).cloned()
        {
            let invocation = Invocation { entity: Some(entity), ..self.invocation(&script, hook, None) };
            self.supply_and_run(invocation, locals);
        }
    }

    /// Runs the thinkscript that a removed entity had, as the manual says that OpenBOR does.
    pub(crate) fn run_thinkscript_after_removal(&mut self, entity: EntityRef) {
        let models = [self[entity].model, self[entity].default_model];
        if let Some(script) =
            models.into_iter().find_map(|model| self.models.get(model)?.scripts.get(Hook::Think)).cloned()
        {
            let invocation = self.invocation(&script, Hook::Think, Some(entity));
            self.supply_and_run(invocation, &[]);
        }
    }

    /// The script of the entity's model runs, and then that of its default model, both on the same locals.
    pub(crate) fn run_animation_hook(&mut self, entity: EntityRef) {
        let this = &self[entity];
        let script_of = |model| self.models.get(model)?.scripts.get(Hook::Animation).cloned();
        let (own, default) = (script_of(this.model), script_of(this.default_model));
        if own.is_none() && default.is_none() {
            return;
        }
        let locals = [
            (Supplied::This, entity.into()),
            (Supplied::AnimNum, this.animation_id.0.into()),
            (Supplied::Frame, (this.frame as i32).into()),
            (Supplied::AnimHandle, this.animation.handle().into()),
        ];
        let store = self.locals_of(entity, Hook::Animation);
        self.supplying(store, &locals, |world| {
            let run = |world: &mut Self, script: Script| {
                world.swap_script(entity, Hook::Animation, &script);
                let invocation = world.invocation(&script, Hook::Animation, Some(entity));
                world.run_main(invocation, &locals);
            };
            own.into_iter().for_each(|script| run(world, script));
            default
                .filter(|_| world[entity].model != world[entity].default_model)
                .into_iter()
                .for_each(|script| run(world, script));
        });
    }

    /// Runs a global or level hook. `player` picks the file of a numbered one, such as key2.c.
    pub(crate) fn run_global_hook(&mut self, hook: Hook, player: usize, locals: Locals) {
        if let Some(script) = self.scripting.unowned.get(&(hook, player)) {
            let invocation = Invocation::of(script, hook, &mut self.journal);
            self.supply_and_run(invocation, locals);
        }
    }

    pub(crate) fn run_unowned(&mut self, script: &Script, hook: Hook, locals: Locals) {
        let invocation = self.invocation(script, hook, None);
        self.supply_and_run(invocation, locals);
    }

    pub(crate) fn run_spawn_hook(&mut self, entry: usize, entity: EntityRef, locals: Locals) {
        if let Some(script) = self.scripting.unowned.get(&(Hook::Spawn, entry)).cloned() {
            let invocation = Invocation { entity: Some(entity), ..self.invocation(&script, Hook::Spawn, None) };
            self.supply_and_run(invocation, locals);
        }
    }

    fn locals_of(&mut self, entity: EntityRef, hook: Hook) -> StoreId {
        self.scripting.record_store(entity, |stores| &mut stores.locals[hook as usize])
    }

    fn invocation(&mut self, script: &Script, hook: Hook, entity: Option<EntityRef>) -> Invocation {
        let invocation = Invocation::of(script, hook, &mut self.journal);
        entity.map_or(invocation, |entity| self.for_entity(invocation, entity))
    }

    fn for_entity(&mut self, invocation: Invocation, entity: EntityRef) -> Invocation {
        Invocation { entity: Some(entity), store: self.locals_of(entity, invocation.hook), ..invocation }
    }

    fn supply_and_run(&mut self, invocation: Invocation, locals: Locals) {
        let mut run =
            |locals: Locals| self.supplying(invocation.store, locals, |world| world.run_main(invocation, locals));
        match invocation.entity.map(|entity| (Supplied::This, entity.into())) {
            None => run(locals),
            Some(this) if locals.is_empty() => run(&[this]),
            Some(this) => run(&[this].iter().chain(locals).copied().collect::<SmallVec<[_; 12]>>()),
        }
    }

    fn supplied_key(&self, name: Supplied) -> Key {
        Key::Name(self.scripting.supplied_names[name as usize])
    }

    /// Supplied locals are ordinary ones that are set before and emptied after, even if an outer run still needs them.
    fn supplying(&mut self, store: StoreId, locals: Locals, work: impl FnOnce(&mut Self)) {
        for &(name, given) in locals {
            let (key, value) = (self.supplied_key(name), self.given_value(given));
            self.scripting[store].set(key, value);
        }
        work(self);
        for &(name, _) in locals {
            let key = self.supplied_key(name);
            self.scripting[store].set(key, Value::EMPTY);
        }
    }

    fn run_main(&mut self, invocation: Invocation, locals: Locals) {
        let Invocation { hook, entity, instance, store, script } = invocation;
        let (settings, is_nested) = (self.module().script_settings(), self.scripting.machine.is_running(instance));
        let (skips, resumes) = (is_nested && settings.no_nested_script, is_nested && settings.no_cmd_compatible);
        let phase = self.phase;
        let (entity, slot) = entity.map(|entity| (self[entity].id, self[entity].slot)).unzip();
        self.within(Scope::Hook { hook, entity, slot, phase, script }, |world| {
            for &(name, _) in locals {
                let datum = world.datum(world.scripting[store].get(world.supplied_key(name)));
                world.record(Event::Supplied(name, datum));
            }
            if !skips {
                let supplied = locals.iter().fold(0, |bits, &(name, _)| bits | 1 << name as u32);
                world.enter_script(Running { instance, store, hook: Some(hook), entity, supplied }, Entry::Main);
            }
        });
        // Otherwise the run that this one interrupted is abandoned (`cmd-changes-animation`).
        if resumes {
            self.scripting.machine.resume(instance);
        }
    }

    fn enter_script(&mut self, running: Running, entry: Entry) {
        self.nested(self.acting, |world| {
            world.scripting.running.push(running);
            let returned = world.because(Origin::Script, |world| borscope_script::run(world, running.instance, entry));
            if let (Some(_), Some(hook @ (Hook::Think | Hook::OnDeath))) = (returned, running.hook) {
                let place = world.scripting.machine.last_return();
                let line = place.map(|(file, line)| world.journal.line(file, line));
                world.observe(borscope_traces::event::Observation::ReturnValueIgnored(hook), running.entity, line);
            }
            world.scripting.running.pop();
            if world.scripting.running.is_empty() {
                world.scripting.collect_garbage();
            }
        });
    }

    pub(super) fn has_entry(&self, script: &Script, entry: Entry) -> bool {
        self.scripting.machine.program(script.instance).has(entry)
    }

    /// Runs `oncreate` or `ondestroy`, if the script has it.
    pub(super) fn run_lifecycle(
        &mut self,
        script: &Script,
        entry: Entry,
        (hook, entity): (Hook, Option<EntityRef>),
        is_copy: bool,
        clears: bool,
    ) {
        if !self.has_entry(script, entry) {
            return;
        }
        let (Invocation { instance, store, script, .. }, creates) =
            (self.invocation(script, hook, entity), entry == Entry::OnCreate);
        let locals = [(Supplied::LocalClear, i32::from(clears).into()), (Supplied::IsCopy, i32::from(is_copy).into())];
        self.within(
            Scope::Lifecycle { hook, entity: entity.map(|entity| self[entity].id), creates, script },
            |world| {
                world.supplying(store, &locals[..if creates { 2 } else { 1 }], |world| {
                    world.enter_script(Running { instance, store, hook: None, entity: None, supplied: 0 }, entry)
                });
            },
        );
    }

    /// Abandons the script that is running.
    pub(crate) fn exit_script(&mut self) {
        if let Some(&Running { instance, .. }) = self.scripting.running.last() {
            self.scripting.machine.abandon(instance);
        }
    }

    /// All scripts write to one log, which is reported a line at a time.
    pub(crate) fn log(&mut self, value: Value) {
        let scripting = &mut self.scripting;
        let known = scripting.unfinished_log.len();
        value.print(&scripting.machine.strings, &mut scripting.unfinished_log);
        let last_break = scripting.unfinished_log[known..].iter().rposition(|&byte| byte == b'\n');
        if last_break.is_some() || scripting.unfinished_log.len() > LONGEST_LOG_LINE {
            let rest = last_break.map(|at| scripting.unfinished_log.split_off(known + at + 1)).unwrap_or_default();
            self.flush_log();
            self.scripting.unfinished_log = rest;
        }
    }

    pub(crate) fn flush_log(&mut self) {
        for line in std::mem::take(&mut self.scripting.unfinished_log)
            .split(|&byte| byte == b'\n')
            .filter(|line| !line.is_empty())
        {
            let line = self.name(line);
            self.record(Event::Log(line));
        }
    }

    /// The line that the innermost running script is at.
    pub(crate) fn script_line(&mut self) -> Option<SourceLine> {
        let (file, line) = self.scripting.machine.line()?;
        Some(self.journal.line(file, line))
    }
}
