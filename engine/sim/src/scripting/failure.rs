//! A script error stops the run, with all that a creator needs to see why.

use borscope_script::{Fault, Host, Machine, NativeId, Value};
use borscope_traces::event::Hook;
use borscope_traces::{Problem, StackFrame};
use strum::IntoEnumIterator;

use super::StoreId;
use crate::entity::EntityRef;
use crate::problems::problem_at;
use crate::world::World;

/// More calls than this are a runaway recursion, of which the innermost say enough.
const STACK_SHOWN: usize = 32;

impl Host for World {
    fn machine(&mut self) -> &mut Machine {
        &mut self.scripting.machine
    }

    #[inline]
    fn call(&mut self, native: NativeId, arguments: &[Value]) -> Option<Value> {
        let answer = self.call_builtin(native, arguments).map_err(|message| self.fail_in_script(message));
        answer.ok().filter(|_| self.ending.is_none())
    }

    fn fault(&mut self, fault: Fault) {
        self.fail_in_script(fault.to_string());
    }
}

impl World {
    #[cold]
    fn fail_in_script(&mut self, message: String) {
        let machine = &self.scripting.machine;
        let start = self.scripting.running.last().and_then(|&(instance, _)| machine.program(instance).start());
        let place = machine.stack().next().map(|call| call.at).or(start);
        let problem = place.map_or_else(|| Problem::error(&message), |at| problem_at(self.module(), &message, &at));
        let stack = machine.stack().take(STACK_SHOWN).map(|call| StackFrame {
            function: call.function,
            file: call.at.file.to_string(),
            line: call.at.line,
            variables: call.variables.into_iter().map(|(name, value)| (name, self.describe(value))).collect(),
        });
        self.fail(Problem {
            stack: stack.collect(),
            locals: self.list_variables(self.scripting.local_store()),
            ..problem
        });
    }

    /// Names and printed values, by name.
    pub(crate) fn list_variables(&self, store: StoreId) -> Vec<(String, String)> {
        let mut entries = self.scripting[store].sorted();
        entries.sort_by_cached_key(|(key, _)| key.value().text().map(|_| self.printed(key.value())));
        entries.into_iter().map(|(key, value)| (self.printed(key.value()), self.describe(value))).collect()
    }

    pub(crate) fn entity_variables(&self, entity: EntityRef) -> Vec<(String, String)> {
        self.scripting
            .records
            .get(entity.index())
            .and_then(|stores| stores.variables)
            .map(|store| self.list_variables(store))
            .unwrap_or_default()
    }

    /// The locals that each of an entity's hooks keeps.
    pub(crate) fn hook_locals(&self, entity: EntityRef) -> Vec<(Hook, Vec<(String, String)>)> {
        let stores = self.scripting.records.get(entity.index()).map(|stores| stores.locals).unwrap_or_default();
        Hook::iter()
            .zip(stores)
            .filter_map(|(hook, store)| Some((hook, self.list_variables(store?))))
            .filter(|(_, locals)| !locals.is_empty())
            .collect()
    }
}
