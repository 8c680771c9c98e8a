//! Runs programs.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::compile::DISCARD;
use crate::machine::Call;
use crate::operators::{Arithmetic, Unary};
use crate::program::{Address, Instruction, Slot};
use crate::traps::outer_call;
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

/// Every call copies this many arguments, which is quicker than counting them. [`Program`] has spare ones for it.
pub(crate) const FEW_ARGUMENTS: usize = 3;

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

/// The outer loop turns whenever the host or another script needs the slots that the inner one holds.
fn run_calls<const WATCHED: bool>(
    host: &mut impl Host,
    script: InstanceId,
    mut program: &Program,
    start: Address,
) -> Option<Value> {
    let (mut instance, mut next) = (script, start as usize);
    let mut callers: SmallVec<[(&Program, Slot); 8]> = SmallVec::new();
    let (mut few, mut many) = ([Value::EMPTY; FEW_ARGUMENTS], SmallVec::<[Value; 8]>::new());
    let (mut is_announced, mut answer) = (false, None::<(Slot, Value)>);
    'borrow: loop {
        let Machine { instances, strings, steps, deadline, calls, .. } = host.machine();
        let is_abandoned = !instances[script.0 as usize].running;
        let (slots, code) = (instances[instance.0 as usize].slots.as_mut_slice(), program.code.as_slice());
        if let Some((to, result)) = answer.take() {
            slots[to as usize] = result;
            if is_abandoned {
                return None;
            }
        }
        macro_rules! slot {
            ($index:expr) => {
                slots[$index as usize]
            };
        }
        // Before the host hears of anything, the machine has to know which instruction it is at.
        macro_rules! publish {
            () => {{
                calls.last_mut()?.address = next as Address - 1;
                *steps += 1;
            }};
        }
        macro_rules! calculate {
            ($to:expr, $operator:expr, $left:expr, $right:expr) => {{
                let result = $operator.apply(slot!($left), slot!($right), strings);
                slot!($to) = result;
                if result.is_empty() {
                    publish!();
                    spring(host, Trap::EmptyArithmetic);
                    continue 'borrow;
                }
            }};
        }
        macro_rules! gather {
            ($first:expr, $count:expr) => {{
                let places = &program.arguments[$first as usize..];
                if usize::from($count) <= FEW_ARGUMENTS {
                    let &[first, second, third] = places.first_chunk()?;
                    (few[0], few[1], few[2]) = (slot!(first), slot!(second), slot!(third));
                    &few[..usize::from($count)]
                } else {
                    many.clear();
                    many.extend(places[..usize::from($count)].iter().map(|&place| slot!(place)));
                    &many[..]
                }
            }};
        }
        loop {
            if WATCHED && !std::mem::take(&mut is_announced) && program.statement_lines[next] != 0 {
                calls.last_mut()?.address = next as Address;
                is_announced = true;
                host.statement();
                continue 'borrow;
            }
            let instruction = &code[next];
            next += 1;
            match *instruction {
                Instruction::Copy { to, from } => slot!(to) = slot!(from),
                Instruction::Unary { operator: Unary::Increment, to, from } => {
                    slot!(to) = Unary::Increment.apply(slot!(from))
                }
                Instruction::Unary { operator, to, from } => slot!(to) = operator.apply(slot!(from)),
                Instruction::Add { to, left, right } => calculate!(to, Arithmetic::Add, left, right),
                Instruction::Subtract { to, left, right } => calculate!(to, Arithmetic::Subtract, left, right),
                Instruction::Multiply { to, left, right } => calculate!(to, Arithmetic::Multiply, left, right),
                Instruction::Remainder { to, left, right } => calculate!(to, Arithmetic::Remainder, left, right),
                Instruction::Binary { operator, to, left, right } => calculate!(to, operator, left, right),
                // Every loop goes back through this instruction.
                Instruction::Jump { target } => {
                    *steps += 1;
                    if *steps >= *deadline || strings.is_full() {
                        publish!();
                        return give_up(host);
                    }
                    next = target as usize;
                }
                Instruction::JumpIf { truth, value, target } => {
                    if slot!(value).is_true() == truth {
                        next = jump(target);
                    }
                }
                Instruction::JumpIfCompared { truth, comparison, left, right, target } => {
                    if comparison.holds(slot!(left), slot!(right), strings) == truth {
                        next = jump(target);
                    }
                }
                Instruction::Native { native, count, arguments, to } => {
                    publish!();
                    let passed = gather!(arguments, count);
                    answer = Some((to, host.call(native, passed)?));
                    continue 'borrow;
                }
                Instruction::Call { function, count, arguments, to } => {
                    publish!();
                    if calls.len() >= MAX_CALL_DEPTH || *steps >= *deadline {
                        return give_up(host);
                    }
                    let passed = gather!(arguments, count);
                    callers.push((program, to));
                    let import = usize::from(function.unit).checked_sub(1);
                    program = import.map_or(program, |import| &program.imports[import].1);
                    let function = &program.functions[usize::from(function.index)];
                    next = function.start as usize;
                    if import.is_none() && outer_call(calls, instance, function).is_none() {
                        function.receive(passed, slots);
                        calls.push(Call { instance, address: function.start, is_entry: false });
                        continue;
                    }
                    let machine = host.machine();
                    instance =
                        import.map_or(instance, |import| machine.instances[instance.0 as usize].loaded.imports[import]);
                    if machine.spoils_variables(instance, program, function) {
                        host.trap(Trap::Recursion);
                    }
                    let machine = host.machine();
                    function.receive(passed, &mut machine.instances[instance.0 as usize].slots);
                    machine.calls.push(Call { instance, address: function.start, is_entry: false });
                    continue 'borrow;
                }
                Instruction::Return { value } => {
                    publish!();
                    if strings.is_full() {
                        return give_up(host);
                    }
                    let Some((caller, to)) = callers.pop() else { return value.map(|value| slot!(value)) };
                    calls.pop();
                    let &Call { instance: outer, address, .. } = calls.last()?;
                    (program, next) = (caller, address as usize + 1);
                    match value.map(|value| slot!(value)) {
                        Some(value) if outer == instance => {
                            slot!(to) = value;
                            continue;
                        }
                        Some(value) => instances[outer.0 as usize].slots[to as usize] = value,
                        None if to != DISCARD => spring(host, Trap::MissingReturn),
                        None => {}
                    }
                    instance = outer;
                    continue 'borrow;
                }
            }
        }
    }
}

/// Keeps a jump a real branch, which the processor can guess, where the compiler would make it wait for the test.
#[inline(always)]
fn jump(target: Address) -> usize {
    std::hint::black_box(());
    target as usize
}

#[cold]
fn spring(host: &mut impl Host, trap: Trap) {
    if host.machine().is_first_trap() {
        host.trap(trap);
    }
}

#[cold]
fn give_up(host: &mut impl Host) -> Option<Value> {
    let machine = host.machine();
    let fault = match machine.steps < machine.deadline {
        _ if machine.strings.is_full() => Fault::OutOfText,
        true => Fault::TooDeep,
        false => Fault::Endless,
    };
    host.fault(fault);
    None
}
