//! An entity takes its scripts from its model. Each time that it takes or drops one, `oncreate` or `ondestroy` runs.

use borscope_script::Entry;
use borscope_traces::event::{Hook, HookSet};

use super::{Script, Scripts};
use crate::entity::EntityRef;
use crate::world::World;

impl World {
    pub(crate) fn hooks_of(&self, entity: EntityRef) -> HookSet {
        self[entity].scripts.hooks
    }

    fn model_scripts(&self, entity: EntityRef) -> Scripts {
        self.models.get(self[entity].model).map(|model| model.scripts.clone()).unwrap_or_default()
    }

    pub(crate) fn attach_scripts(&mut self, entity: EntityRef) {
        if let Some(store) = self.scripting.records.get(entity.index()).and_then(|stores| stores.variables) {
            self.scripting.clear(store);
        }
        let scripts = self.model_scripts(entity);
        self[entity].scripts = scripts.clone();
        self.run_each_lifecycle(entity, &scripts, Entry::OnCreate, true);
    }

    /// Lays the scripts of the entity's new model over those that it has, or with `drop_old` in their place.
    pub(crate) fn change_scripts(&mut self, entity: EntityRef, drop_old: bool) {
        if drop_old {
            let old = std::mem::take(&mut self[entity].scripts);
            self.run_each_lifecycle(entity, &old, Entry::OnDestroy, false);
        }
        let scripts = self.model_scripts(entity);
        for (hook, script) in scripts.hooks.iter().filter_map(|hook| Some((hook, scripts.get(hook)?))) {
            self.swap_script(entity, hook, script);
        }
    }

    /// The locals stay.
    pub(super) fn swap_script(&mut self, entity: EntityRef, hook: Hook, new: &Script) {
        let old = self[entity].scripts.get(hook);
        let is_same = old.is_some_and(|old| old.instance == new.instance);
        if let Some(old) = old.filter(|old| self.has_entry(old, Entry::OnDestroy)).cloned() {
            self.run_lifecycle(&old, Entry::OnDestroy, (hook, Some(entity)), true, false);
        }
        if !is_same {
            self[entity].scripts.insert(hook, new.clone());
        }
        self.run_lifecycle(new, Entry::OnCreate, (hook, Some(entity)), true, false);
    }

    pub(crate) fn detach_scripts(&mut self, entity: EntityRef) {
        let scripts = std::mem::take(&mut self[entity].scripts);
        self.run_each_lifecycle(entity, &scripts, Entry::OnDestroy, true);
        let stores = self.scripting.records.get(entity.index()).map(|stores| stores.locals).unwrap_or_default();
        stores.into_iter().flatten().for_each(|store| _ = self.scripting.clear(store));
    }

    fn run_each_lifecycle(&mut self, entity: EntityRef, scripts: &Scripts, entry: Entry, clears: bool) {
        for (hook, script) in scripts.hooks.iter().filter_map(|hook| Some((hook, scripts.get(hook)?))) {
            self.run_lifecycle(script, entry, (hook, Some(entity)), true, clears);
        }
    }
}
