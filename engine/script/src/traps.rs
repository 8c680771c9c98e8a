//! Mistakes that OpenBOR Script lets pass in silence.

use crate::machine::Call;
use crate::program::{Address, Function, Instruction, Slot};
use crate::{InstanceId, Machine, NativeId, Program, Value};

/// How far up the stack a function is looked for when it is called.
const RECURSION_DEPTH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    /// A function reads its variables after calling itself, which overwrote them.
    Recursion,
    /// The result of a call that returned nothing is used.
    MissingReturn,
    EmptyArithmetic,
}

/// The call of `function` that is still running, if it is near the top of the stack.
#[inline(always)]
pub(crate) fn outer_call(calls: &[Call], instance: InstanceId, function: &Function) -> Option<Call> {
    let is_inside = |call: &&Call| (function.start..function.end).contains(&call.address) && call.instance == instance;
    calls.iter().rev().take(RECURSION_DEPTH).find(is_inside).copied()
}

impl Machine {
    /// Whether the running instruction has sprung no trap before.
    pub(crate) fn is_first_trap(&mut self) -> bool {
        self.calls.last().map(|call| (call.instance, call.address)).is_some_and(|site| {
            !self.trapped.contains(&site) && std::sync::Arc::make_mut(&mut self.trapped).insert(site)
        })
    }

    /// Whether calling `function` now spoils the variables of a call of it that is still running.
    #[inline]
    pub(crate) fn spoils_variables(&mut self, instance: InstanceId, program: &Program, function: &Function) -> bool {
        let Some(outer) = outer_call(&self.calls, instance, function) else { return false };
        self.is_first_trap() && program.reads_variable_after(function, outer.address)
    }

    /// The line of the `return` that ended the last script to give a value.
    pub fn last_return(&self) -> Option<(&std::sync::Arc<str>, u32)> {
        let (program, address) = self.returned_from.map(|call| (self.program(call.instance), call.address))?;
        Some((program.files.path(program.positions[address as usize]), program.statement_line(address)))
    }

    /// Whether a script, or one that it imports, might call `native` with `value` as its first argument.
    pub fn may_call_with(&self, instance: InstanceId, native: NativeId, value: Value, counts_computed: bool) -> bool {
        let (mut scripts, mut next) = (vec![instance], 0);
        while let Some(script) = scripts.get(next).map(|script| &self.instances[script.0 as usize]) {
            let program = &script.loaded.program;
            let is_computed = |slot: Slot| {
                counts_computed && program.constants.binary_search_by_key(&slot, |constant| constant.0).is_err()
            };
            let matches = |instruction: &Instruction| match *instruction {
                Instruction::Native { native: called, count: 1.., arguments, .. } if called == native => {
                    let slot = program.arguments[arguments as usize];
                    script.slots[slot as usize] == value || is_computed(slot)
                }
                _ => false,
            };
            if program.code.iter().any(matches) {
                return true;
            }
            script
                .loaded
                .imports
                .iter()
                .for_each(|import| scripts.extend(Some(*import).filter(|import| !scripts.contains(import))));
            next += 1;
        }
        false
    }
}

impl Program {
    /// Follows the code from a call to the next `return`, and says whether it reads a variable before setting it.
    fn reads_variable_after(&self, function: &Function, call: Address) -> bool {
        let mut stale: Vec<Slot> = function.variables.iter().map(|variable| variable.1).collect();
        for instruction in &self.code[call as usize + 1..function.end as usize] {
            use Instruction::*;
            let (read, written) = match *instruction {
                Copy { to, from } | Unary { to, from, .. } => (vec![from], Some(to)),
                Add { to, left, right }
                | Subtract { to, left, right }
                | Multiply { to, left, right }
                | Remainder { to, left, right }
                | Binary { to, left, right, .. } => (vec![left, right], Some(to)),
                Native { count, arguments, to, .. } | Call { count, arguments, to, .. } => {
                    (self.arguments[arguments as usize..][..count.into()].to_vec(), Some(to))
                }
                JumpIfCompared { left, right, .. } => (vec![left, right], None),
                JumpIf { value, .. } => (vec![value], None),
                Return { value } => return value.is_some_and(|value| stale.contains(&value)),
                Jump { .. } => continue,
            };
            if read.iter().any(|slot| stale.contains(slot)) {
                return true;
            }
            stale.retain(|&slot| Some(slot) != written);
        }
        false
    }
}
