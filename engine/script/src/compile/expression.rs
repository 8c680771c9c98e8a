//! Code for expressions.
//!
//! OpenBOR keeps every intermediate result in a slot of its own, which a recursive call overwrites
//! (`recursion-shares-variables`). That shows only in results that wait while something with effects is evaluated,
//! so only those get such a slot here.

use smallvec::SmallVec;

use super::emit::{DISCARD, Emitter};
use crate::operators::{Arithmetic, Binary, Unary};
use crate::program::{Address, Instruction, Slot};
use crate::syntax::{Callee, Expression, Form};

impl<'a> Emitter<'a> {
    /// Evaluates an expression for its effects.
    pub fn perform(&mut self, mut expression: Expression<'a>) {
        self.begin_statement(expression.at, matches!(expression.form, Form::Call(..)));
        self.resolve(&mut expression);
        self.evaluate_into(expression, DISCARD);
    }

    /// The slot that holds an expression's value until the next expression is evaluated.
    pub fn value(&mut self, mut expression: Expression<'a>) -> Slot {
        self.resolve(&mut expression);
        self.releasing_scratch(|emitter| emitter.operand(expression, false))
    }

    /// Emits a jump, still to be aimed, that is taken if the condition has this truth.
    pub fn jump_if(&mut self, mut condition: Expression<'a>, truth: bool) -> Address {
        self.begin_statement(condition.at, false);
        self.resolve(&mut condition);
        self.branch(condition, truth)
    }

    fn releasing_scratch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let in_use = self.scratch_in_use;
        let result = work(self);
        self.scratch_in_use = in_use;
        result
    }

    fn branch(&mut self, condition: Expression<'a>, truth: bool) -> Address {
        let at = condition.at;
        self.releasing_scratch(|emitter| match condition.form {
            Form::Unary(Unary::Not, inner) => emitter.branch(*inner, !truth),
            Form::Binary(Binary::Compare(comparison), sides) => {
                let (left, right) = emitter.operands(*sides);
                emitter.emit(Instruction::JumpIfCompared { truth, comparison, left, right, target: 0 }, at)
            }
            _ => {
                let value = emitter.operand(condition, false);
                emitter.emit(Instruction::JumpIf { truth, value, target: 0 }, at)
            }
        })
    }

    fn operands(&mut self, [left, right]: [Expression<'a>; 2]) -> (Slot, Slot) {
        (self.operand(left, right.has_effects), self.operand(right, false))
    }

    /// `waits` says that something with effects is evaluated before the value is used.
    fn operand(&mut self, expression: Expression<'a>, waits: bool) -> Slot {
        let slot = match expression.form {
            Form::Literal(literal) => return self.constant(literal),
            Form::Variable(name) if !waits => return self.variable(name).unwrap_or(DISCARD),
            Form::Call(Callee::Script(_), _) => {
                let slot = self.new_slot();
                self.call(expression, slot);
                return slot;
            }
            _ if waits => self.new_slot(),
            _ => self.scratch_slot(),
        };
        self.evaluate_into(expression, slot);
        slot
    }

    /// `to` is written last, so the expression may read it.
    fn evaluate_into(&mut self, expression: Expression<'a>, to: Slot) {
        let (at, in_use) = (expression.at, self.scratch_in_use);
        let copy = |from| (to != DISCARD).then_some(Instruction::Copy { to, from });
        let last = match expression.form {
            Form::Call(callee, _) if to == DISCARD || matches!(callee, Callee::Native(_)) => {
                return self.call(expression, to);
            }
            Form::Literal(_) | Form::Variable(_) | Form::Call(..) => copy(self.operand(expression, false)),
            Form::ComplementInPlace(number) => {
                let slot = self.slot_holding(crate::Literal::Number(number));
                self.emit(Instruction::Unary { operator: Unary::Complement, to: slot, from: slot }, at);
                copy(slot)
            }
            Form::Unary(operator, inner) => {
                Some(Instruction::Unary { operator, to, from: self.operand(*inner, false) })
            }
            Form::Binary(operator, sides) => {
                let (left, right) = self.operands(*sides);
                Some(match operator {
                    Binary::Arithmetic(Arithmetic::Add) => Instruction::Add { to, left, right },
                    Binary::Arithmetic(Arithmetic::Subtract) => Instruction::Subtract { to, left, right },
                    Binary::Arithmetic(Arithmetic::Multiply) => Instruction::Multiply { to, left, right },
                    Binary::Arithmetic(Arithmetic::Remainder) => Instruction::Remainder { to, left, right },
                    _ => Instruction::Binary { operator, to, left, right },
                })
            }
            Form::Choice(parts) => {
                let [condition, first, second] = *parts;
                let to_second = self.branch(condition, false);
                self.evaluate_into(first, to);
                let to_end = self.emit(Instruction::Jump { target: 0 }, at);
                self.land([to_second]);
                self.evaluate_into(second, to);
                self.land([to_end]);
                None
            }
            Form::Assign(name, value) => {
                let variable = self.variable(name).unwrap_or(DISCARD);
                self.evaluate_into(*value, variable);
                copy(variable)
            }
            Form::StepAfter(name, operator) => {
                let variable = self.variable(name).unwrap_or(DISCARD);
                let before = self.scratch_slot();
                if to != DISCARD {
                    self.emit(Instruction::Copy { to: before, from: variable }, at);
                }
                self.emit(Instruction::Unary { operator, to: variable, from: variable }, at);
                copy(before)
            }
            Form::Sequence(parts) => {
                let [first, second] = *parts;
                self.evaluate_into(first, DISCARD);
                self.evaluate_into(second, to);
                None
            }
        };
        if let Some(instruction) = last {
            self.emit(instruction, at);
        }
        self.scratch_in_use = in_use;
    }

    /// Arguments are evaluated from the last to the first (`function-arguments`).
    fn call(&mut self, expression: Expression<'a>, to: Slot) {
        let Form::Call(callee, arguments) = expression.form else { return };
        let first_effect = arguments.iter().position(|argument| argument.has_effects).unwrap_or(usize::MAX);
        let slots: SmallVec<[Slot; 8]> = self.releasing_scratch(|emitter| {
            let backwards = arguments.into_iter().enumerate().rev();
            backwards.map(|(index, argument)| emitter.operand(argument, first_effect < index)).collect()
        });
        let (count, arguments) = (slots.len() as u8, self.program.arguments.len() as u32);
        self.program.arguments.extend(slots.into_iter().rev());
        match callee {
            Callee::Native(native) => self.emit(Instruction::Native { native, count, arguments, to }, expression.at),
            Callee::Script(function) => self.emit(Instruction::Call { function, count, arguments, to }, expression.at),
            Callee::Named(_) => return,
        };
    }
}
