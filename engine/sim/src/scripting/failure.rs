//! A script error stops the run, with all that a creator needs to see why.

use borscope_script::{Fault, Host, Machine, NativeId, Value};
use borscope_traces::{Problem, StackFrame};

use crate::problems::problem_at;
use crate::view::Place;
use crate::world::World;

/// More calls than this are a runaway recursion, of which the innermost say enough.
const STACK_SHOWN: usize = 32;

impl Host for World {
    #[inline(always)]
    fn machine(&mut self) -> &mut Machine {
        &mut self.scripting.machine
    }

    #[inline(always)]
    fn call(&mut self, native: NativeId, arguments: &[Value]) -> Option<Value> {
        let answer = self.call_builtin(native, arguments).map_err(|message| self.fail_in_native(native, message));
        answer.ok().filter(|_| self.ending.is_none())
    }

    fn fault(&mut self, fault: Fault) {
        self.fail_in_script(fault.to_string());
    }

    fn is_watching(&self) -> bool {
        self.journal.watch.as_ref().is_some_and(|watch| !watch.is_editing)
    }

    fn trap(&mut self, trap: borscope_script::Trap) {
        use borscope_script::Trap;
        use borscope_traces::event::Observation;
        self.observe_script(match trap {
            Trap::Recursion => Observation::RecursionSharesVariables,
            Trap::MissingReturn => Observation::MissingReturn,
            Trap::EmptyArithmetic => Observation::EmptyArithmetic,
        });
    }

    fn statement(&mut self) {
        self.stop_at(crate::Stop::Statement);
    }
}

impl World {
    #[cold]
    fn fail_in_native(&mut self, native: NativeId, problem: String) {
        self.fail_in_script(format!("{}(): {problem}", crate::api::name_of(native)));
    }

    #[cold]
    fn fail_in_script(&mut self, message: String) {
        let machine = &self.scripting.machine;
        let start = self.scripting.running.last().and_then(|running| machine.program(running.instance).start());
        let place = machine.stack().next().map(|call| call.at).or(start);
        let problem = place.map_or_else(|| Problem::error(&message), |at| problem_at(self.module(), &message, &at));
        let stack = machine.stack().take(STACK_SHOWN).map(|call| StackFrame {
            function: call.function,
            file: call.at.file.to_string(),
            line: call.at.line,
            variables: call
                .variables
                .into_iter()
                .map(|(name, variable)| (name, self.describe(machine.get(variable))))
                .collect(),
        });
        let locals = self
            .variables_in(self.scripting.local_store(), Place::Global)
            .into_iter()
            .map(|local| (local.name, local.reading.text));
        self.fail(Problem { stack: stack.collect(), locals: locals.collect(), ..problem });
    }
}
