//! Runs programs.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::compile::DISCARD;
use crate::machine::Call;
use crate::operators::Arithmetic;
use crate::program::{Address, FunctionRef, Instruction, Slot};
use crate::{Entry, InstanceId, Machine, NativeId, Program, Strings, Trap, Value};

/// The most loop turns and calls that one hook may make, with the hooks that it sets off.
pub(crate) const MAX_STEPS: u64 = 50_000_000;
const MAX_CALL_DEPTH: usize = 10_000;

/// What the engine offers to scripts while they run.
pub trait Host {
    fn machine(&mut self) -> &mut Machine;

    /// Calls a native function, which may run scripts in turn. `None` stops the script.
    fn call(&mut self, native: NativeId, arguments: &[Value]) -> Option<Value>;

    /// Hears of a fault while the machine still has its call stack.
    fn fault(&mut self, fault: Fault);

    /// Whether it wants to hear of statements. A script that nobody watches pays nothing for this.
    fn is_watching(&self) -> bool;

    /// Hears that a statement is about to run.
    fn statement(&mut self);

    /// Hears of a trap, the first time that each place springs it.
    fn trap(&mut self, trap: Trap);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoMain,
    Endless,
    TooDeep,
    OutOfText,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NoMain => write!(out, "this script has no `main` function"),
            Self::Endless => write!(out, "this script is still running after {MAX_STEPS} loop turns and calls"),
            Self::TooDeep => write!(out, "functions call each other more than {MAX_CALL_DEPTH} deep"),
            Self::OutOfText => write!(out, "scripts hold more than {} MiB of strings", Strings::MAX_BYTES >> 20),
        }
    }
}

/// Why the inner loop let go of the slots.
enum Exit {
    Native(NativeId, Slot),
    Call(FunctionRef),
    Return(Option<Value>),
    Fault(Fault),
    Statement,
    EmptyArithmetic,
}

type Arguments = SmallVec<[Value; 12]>;

/// Runs one entry of a loaded script, and gives what it returned.
///
/// If a native call runs the same script again, the outer run is abandoned when that call returns
/// (`cmd-changes-animation`), unless the host has called [`Machine::resume`].
pub fn run(host: &mut impl Host, script: InstanceId, entry: Entry) -> Option<Value> {
    let machine = host.machine();
    let instance = &mut machine.instances[script.0 as usize];
    let loaded = Arc::clone(&instance.loaded);
    let Some(address) = loaded.program.entries[entry as usize] else {
        if entry == Entry::Main {
            host.fault(Fault::NoMain);
        }
        return None;
    };
    instance.running = true;
    let depth = machine.calls.len();
    if depth == 0 {
        machine.deadline = machine.steps + MAX_STEPS;
    }
    machine.calls.push(Call { instance: script, address, is_entry: true });
    let returned = match host.is_watching() {
        true => run_calls::<true>(host, script, &loaded.program, address),
        false => run_calls::<false>(host, script, &loaded.program, address),
    };
    let machine = host.machine();
    machine.returned_from = machine.calls.last().copied();
    machine.calls.truncate(depth);
    machine.instances[script.0 as usize].running = false;
    returned
}

fn run_calls<const WATCHED: bool>(
    host: &mut impl Host,
    script: InstanceId,
    mut program: &Program,
    mut address: Address,
) -> Option<Value> {
    let mut instance = script;
    let mut callers: SmallVec<[&Program; 16]> = SmallVec::new();
    let mut arguments = Arguments::new();
    let mut is_announced = false;
    loop {
        let machine = host.machine();
        let exit = run_straight::<WATCHED>(machine, instance, program, &mut address, &mut arguments, is_announced);
        machine.calls.last_mut()?.address = address;
        is_announced = WATCHED && matches!(exit, Exit::Statement);
        if is_announced {
            host.statement();
            continue;
        }
        machine.steps += 1;
        match exit {
            Exit::Native(native, to) => {
                let result = host.call(native, &arguments)?;
                let machine = host.machine();
                machine.instances[instance.0 as usize].slots[to as usize] = result;
                if !machine.is_running(script) {
                    return None;
                }
                address += 1;
            }
            Exit::Call(function) if machine.calls.len() < MAX_CALL_DEPTH && machine.steps < machine.deadline => {
                callers.push(program);
                if let Some(import) = usize::from(function.unit).checked_sub(1) {
                    instance = machine.instances[instance.0 as usize].loaded.imports[import];
                    program = &program.imports[import].1;
                }
                let function = &program.functions[usize::from(function.index)];
                if machine.spoils_variables(instance, program, function) {
                    host.trap(Trap::Recursion);
                }
                let machine = host.machine();
                let slots = &mut machine.instances[instance.0 as usize].slots;
                for (index, slot) in function.parameters.clone().enumerate() {
                    slots[slot as usize] = arguments.get(index).copied().unwrap_or_default();
                }
                address = function.start;
                machine.calls.push(Call { instance, address, is_entry: false });
            }
            Exit::Return(value) if !machine.strings.is_full() => {
                let Some(caller) = callers.pop() else { return value };
                machine.calls.pop();
                (program, Call { instance, address, .. }) = (caller, *machine.calls.last()?);
                match (value, program.code[address as usize]) {
                    (Some(value), Instruction::Call { to, .. }) => {
                        machine.instances[instance.0 as usize].slots[to as usize] = value
                    }
                    (None, Instruction::Call { to, .. }) if to != DISCARD && machine.is_first_trap() => {
                        host.trap(Trap::MissingReturn)
                    }
                    _ => {}
                }
                address += 1;
            }
            Exit::EmptyArithmetic => {
                if machine.is_first_trap() {
                    host.trap(Trap::EmptyArithmetic);
                }
                address += 1;
            }
            _ => {
                let fault = match exit {
                    _ if machine.strings.is_full() => Fault::OutOfText,
                    Exit::Fault(fault) => fault,
                    _ if machine.steps < machine.deadline => Fault::TooDeep,
                    _ => Fault::Endless,
                };
                host.fault(fault);
                return None;
            }
        }
    }
}

/// Runs up to the next call or return, at which it leaves `address`.
#[inline(always)]
fn run_straight<const WATCHED: bool>(
    machine: &mut Machine,
    instance: InstanceId,
    program: &Program,
    address: &mut Address,
    passed: &mut Arguments,
    mut is_announced: bool,
) -> Exit {
    let Machine { instances, strings, steps, deadline, .. } = machine;
    let slots = instances[instance.0 as usize].slots.as_mut_slice();
    let mut next = *address as usize;
    macro_rules! slot {
        ($index:expr) => {
            slots[$index as usize]
        };
    }
    macro_rules! calculate {
        ($to:expr, $operator:expr, $left:expr, $right:expr) => {{
            let result = $operator.apply(slot!($left), slot!($right), strings);
            slot!($to) = result;
            if matches!(result, Value::Empty) {
                break Exit::EmptyArithmetic;
            }
        }};
    }
    let mut pass = |slots: &[Value], first: u32, count: u8| {
        passed.clear();
        for &slot in &program.arguments[first as usize..][..count.into()] {
            passed.push(slots[slot as usize]);
        }
    };
    let exit = loop {
        let instruction = &program.code[next];
        next += 1;
        if WATCHED && !std::mem::take(&mut is_announced) && program.statement_lines[next - 1] != 0 {
            break Exit::Statement;
        }
        match *instruction {
            Instruction::Copy { to, from } => slot!(to) = slot!(from),
            Instruction::Unary { operator, to, from } => slot!(to) = operator.apply(slot!(from)),
            Instruction::Add { to, left, right } => calculate!(to, Arithmetic::Add, left, right),
            Instruction::Subtract { to, left, right } => calculate!(to, Arithmetic::Subtract, left, right),
            Instruction::Multiply { to, left, right } => calculate!(to, Arithmetic::Multiply, left, right),
            Instruction::Binary { operator, to, left, right } => calculate!(to, operator, left, right),
            // Every loop goes back through this instruction.
            Instruction::Jump { target } => {
                *steps += 1;
                if *steps >= *deadline || strings.is_full() {
                    break Exit::Fault(Fault::Endless);
                }
                next = target as usize;
            }
            Instruction::JumpIf { truth, value, target } => {
                if slot!(value).is_true() == truth {
                    next = target as usize;
                }
            }
            Instruction::JumpIfCompared { truth, comparison, left, right, target } => {
                if comparison.holds(slot!(left), slot!(right), strings) == truth {
                    next = target as usize;
                }
            }
            Instruction::Native { native, count, arguments, to } => {
                pass(slots, arguments, count);
                break Exit::Native(native, to);
            }
            Instruction::Call { function, count, arguments, .. } => {
                pass(slots, arguments, count);
                break Exit::Call(function);
            }
            Instruction::Return { value } => break Exit::Return(value.map(|value| slot!(value))),
        }
    };
    *address = next as Address - 1;
    exit
}
