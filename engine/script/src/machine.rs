//! The state of every loaded script.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::program::Address;
use crate::{Literal, Location, Marks, Program, Shared, Strings, Value};

/// A loaded program with its own slots. All entities of a model share one (`file-variables-shared-by-model`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstanceId(pub u32);

#[derive(Clone, Debug, Default)]
pub struct Machine {
    pub strings: Strings,
    pub(crate) instances: Vec<Instance>,
    /// An imported file is loaded once for all who import it (`import-state-is-shared`).
    imported: Arc<FxHashMap<Arc<str>, InstanceId>>,
    /// The functions that are running, the innermost last.
    pub(crate) calls: Vec<Call>,
    /// Loop turns and calls so far, as a measure of the time spent.
    pub(crate) steps: u64,
    /// The count of steps at which the outermost script is taken to be stuck.
    pub(crate) deadline: u64,
    /// The instructions that have sprung a trap.
    pub(crate) trapped: Arc<rustc_hash::FxHashSet<(InstanceId, Address)>>,
    pub(crate) returned_from: Option<Call>,
}

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub loaded: Arc<Loaded>,
    pub slots: Shared<Vec<Value>>,
    /// A run that finds this cleared after a native call gives up: see [`crate::run`].
    pub running: bool,
}

#[derive(Debug)]
pub(crate) struct Loaded {
    pub program: Arc<Program>,
    pub imports: Box<[InstanceId]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub instance: InstanceId,
    /// The instruction that it is at.
    pub address: Address,
    /// Whether the host made this call.
    pub is_entry: bool,
}

/// A function that is running.
#[derive(Clone, Debug)]
pub struct Activation {
    pub function: String,
    pub at: Location,
    /// Where the statement that it is in begins.
    pub statement_line: u32,
    pub is_entry: bool,
    /// Those that are declared by now.
    pub variables: Vec<(String, VariableRef)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VariableRef(InstanceId, crate::program::Slot);

impl Machine {
    /// Gives a program its slots. `bind` supplies each [`Literal::Bound`].
    pub fn load(&mut self, program: &Arc<Program>, bind: &impl Fn(u32) -> Value) -> InstanceId {
        let import = |(path, import): &(Arc<str>, Arc<Program>)| {
            self.imported.get(path).copied().unwrap_or_else(|| {
                let instance = self.load(import, bind);
                Arc::make_mut(&mut self.imported).insert(Arc::clone(path), instance);
                instance
            })
        };
        let imports = program.imports.iter().map(import).collect();
        let mut slots = vec![Value::EMPTY; program.slot_count as usize];
        for (slot, literal) in &program.constants {
            slots[*slot as usize] = match literal {
                Literal::Number(number) => *number,
                Literal::Text(text) => self.strings.literal(text).into(),
                Literal::Bound(key) => bind(*key),
            };
        }
        let loaded = Arc::new(Loaded { program: Arc::clone(program), imports });
        self.instances.push(Instance { loaded, slots: Shared::new(slots), running: false });
        InstanceId(self.instances.len() as u32 - 1)
    }

    #[inline]
    pub fn program(&self, instance: InstanceId) -> &Program {
        &self.instances[instance.0 as usize].loaded.program
    }

    #[inline]
    pub fn is_running(&self, instance: InstanceId) -> bool {
        self.instances[instance.0 as usize].running
    }

    /// Lets a run go on although the same script has run within it.
    pub fn resume(&mut self, instance: InstanceId) {
        self.instances[instance.0 as usize].running = true;
    }

    /// Ends a script's run as soon as the native call that it is in returns.
    pub fn abandon(&mut self, instance: InstanceId) {
        self.instances[instance.0 as usize].running = false;
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The file and line that the innermost function is at.
    pub fn line(&self) -> Option<(&Arc<str>, u32)> {
        let call = self.calls.last()?;
        let program = self.program(call.instance);
        let at = program.positions[call.address as usize];
        Some((program.files.path(at), at.line))
    }

    /// The functions that are running, the innermost first.
    pub fn stack(&self) -> impl Iterator<Item = Activation> {
        self.calls.iter().rev().map(|call| {
            let loaded = &self.instances[call.instance.0 as usize].loaded;
            let function = loaded.program.function_at(call.address);
            let mut variables: Vec<(String, VariableRef)> = Vec::new();
            for (name, slot, _) in
                function.iter().flat_map(|function| &function.variables).filter(|variable| variable.2 <= call.address)
            {
                variables.retain(|(known, _)| **known != **name);
                variables.push((name.to_string(), VariableRef(call.instance, *slot)));
            }
            Activation {
                function: function.map_or("main", |function| &function.name).into(),
                at: loaded.program.files.locate(loaded.program.positions[call.address as usize]),
                statement_line: loaded.program.statement_line(call.address),
                is_entry: call.is_entry,
                variables,
            }
        })
    }

    pub fn depth(&self) -> usize {
        self.calls.len()
    }

    /// The file and the first line of the statement that is running.
    pub fn statement(&self) -> Option<(&Arc<str>, u32)> {
        let call = self.calls.last()?;
        Some((self.line()?.0, self.program(call.instance).statement_line(call.address)))
    }

    /// Empty until its script is loaded.
    pub fn get(&self, VariableRef(instance, slot): VariableRef) -> Value {
        self.instances
            .get(instance.0 as usize)
            .and_then(|instance| instance.slots.get(slot as usize).copied())
            .unwrap_or_default()
    }

    pub fn set(&mut self, VariableRef(instance, slot): VariableRef, value: Value) {
        self.instances[instance.0 as usize].slots[slot as usize] = value;
    }

    /// Those of a script's first function.
    pub fn parameters(&self, instance: InstanceId) -> impl Iterator<Item = VariableRef> {
        self.program(instance)
            .functions
            .iter()
            .take(1)
            .flat_map(|function| function.parameters.clone())
            .map(move |slot| VariableRef(instance, slot))
    }

    /// Gives what runs next a fresh allowance of steps, even inside a script that has used up its own.
    pub fn renew_allowance(&mut self) {
        self.deadline = self.steps + crate::interpreter::MAX_STEPS;
    }

    /// Every value in a slot.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.instances.iter().flat_map(|instance| instance.slots.iter().copied())
    }

    /// Frees the texts that neither a slot nor the host has marked.
    pub fn collect(&mut self, mut marks: Marks) {
        self.values().for_each(|value| marks.keep(value));
        self.strings.sweep(marks);
    }

    /// About how many bytes a copy would add to those that earlier copies hold.
    pub fn weight(&self) -> usize {
        let weigh =
            |instance: &Instance| size_of::<Arc<Loaded>>() * 2 + instance.slots.weight(|slots| size_of_val(&slots[..]));
        self.strings.weight() + self.instances.iter().map(weigh).sum::<usize>()
    }

    /// Makes the next copies of the machine cheap.
    pub fn share(&mut self) {
        self.strings.share();
        self.instances.iter_mut().for_each(|instance| instance.slots.share());
    }
}
