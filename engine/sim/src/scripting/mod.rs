//! Scripts as a part of the world: what is loaded, what they keep, and how a hook runs.

mod attaching;
mod compiling;
mod evaluating;
mod failure;
mod handles;
mod heap;
mod loading;
mod pitfalls;
mod running;
mod variables;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use borscope_script::{InstanceId, Machine, Shared, TextId, Value};
use borscope_traces::event::{Hook, HookSet, Supplied};
use rustc_hash::FxHashMap;
use strum::{EnumCount, IntoEnumIterator};

pub(crate) use compiling::ScriptCache;
pub(crate) use handles::Handle;
pub(crate) use heap::{Array, Heap, Object};
pub(crate) use loading::{ScriptOwner, global_scripts};
pub(crate) use variables::{Key, StoreId, Variables};

use crate::api::Surroundings;

/// The hooks that a model can have come first among all hooks.
const ENTITY_HOOKS: usize = Hook::Spawn as usize;

/// All that scripts keep between invocations.
#[derive(Clone, Default)]
pub(crate) struct Scripting {
    pub machine: Machine,
    pub heap: Heap,
    pub natives: crate::api::Natives,
    pub surroundings: Surroundings,
    stores: Vec<Shared<Variables>>,
    /// By entity record: like a handle, variables belong to the record and not to the entity in it.
    records: Vec<RecordStores>,
    /// Global and level scripts, by hook and by player or spawn entry.
    unowned: Arc<FxHashMap<(Hook, usize), Script>>,
    /// The scripts that are running, outermost first, each with the locals that it runs on.
    running: Vec<pitfalls::Running>,
    pub lookout: pitfalls::Lookout,
    supplied_names: Arc<[TextId]>,
    unfinished_log: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct RecordStores {
    variables: Option<StoreId>,
    locals: [Option<StoreId>; ENTITY_HOOKS],
}

/// A loaded script. All entities of a model share its slots.
#[derive(Clone)]
pub(crate) struct Script {
    instance: InstanceId,
    /// Its locals when it runs for no entity.
    home: StoreId,
    file: Arc<str>,
    line: u32,
}

/// A model's scripts, or those that an entity has from its models.
#[derive(Clone, Default)]
pub(crate) struct Scripts {
    hooks: HookSet,
    by_hook: Option<Arc<[Option<Script>; ENTITY_HOOKS]>>,
}

impl Scripts {
    pub fn get(&self, hook: Hook) -> Option<&Script> {
        self.by_hook.as_ref()?.get(hook as usize)?.as_ref()
    }

    fn insert(&mut self, hook: Hook, script: Script) {
        self.hooks.insert(hook);
        Arc::make_mut(self.by_hook.get_or_insert_default())[hook as usize] = Some(script);
    }
}

impl Scripting {
    pub fn new() -> Self {
        let mut scripting = Self { stores: vec![Shared::default()], ..Self::default() };
        let names: [_; Supplied::COUNT] =
            std::array::from_fn(|index| Supplied::iter().nth(index).map_or("", <&str>::from));
        scripting.supplied_names = names.map(|name| scripting.machine.strings.literal(name.as_bytes())).into();
        scripting
    }

    /// Makes the next clone cheap: it shares every store until one side writes to it.
    pub fn share(&mut self) {
        self.machine.share();
        self.heap.share();
        self.stores.iter_mut().for_each(Shared::share);
    }

    pub fn weight(&self) -> usize {
        let stores =
            self.stores.iter().map(|store| store.weight(|variables| 2 * variables.len() * size_of::<(Key, Value)>()));
        self.machine.weight() + self.heap.weight() + size_of_val(&self.records[..]) + stores.sum::<usize>()
    }

    pub fn fingerprint(&self, hasher: &mut impl Hasher) {
        (self.machine.steps(), self.stores.len(), self.heap.len()).hash(hasher);
        for (key, value) in self[StoreId::GLOBALS].sorted() {
            (key, value.decimal().map(f64::to_bits), value.text()).hash(hasher);
        }
    }

    /// Frees the strings that nothing holds any more. Between hooks, every live value is in a store or a slot.
    fn collect_garbage(&mut self) {
        if let Some(mut marks) = self.machine.strings.marks_if_due() {
            self.stores.iter().for_each(|store| store.mark(&mut marks));
            self.heap.mark(&mut marks);
            self.machine.collect(marks);
        }
    }
}
