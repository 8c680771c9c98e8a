//! Code for statements.

use super::emit::{Breakable, Emitter};
use crate::operators::Comparison;
use crate::program::{Address, Instruction};
use crate::syntax::{Expression, Statement};

impl<'a> Emitter<'a> {
    pub fn block(&mut self, statements: Vec<Statement<'a>>) {
        self.scopes.push(Default::default());
        statements.into_iter().for_each(|statement| self.statement(statement));
        self.scopes.pop();
    }

    fn statement(&mut self, statement: Statement<'a>) {
        match statement {
            Statement::Declare(declaration) => self.declaration(declaration),
            Statement::Evaluate(expression) => self.perform(expression),
            Statement::Block(statements) => self.block(statements),
            Statement::If { arms, otherwise } => self.conditional(arms, otherwise),
            Statement::Loop { start, condition, step, body } => {
                start.into_iter().for_each(|start| self.perform(*start));
                let (top, at) = (self.here(), condition.at);
                let exit = self.jump_if(condition, false);
                let (breaks, continues) = self.loop_body(*body);
                self.land(continues);
                step.into_iter().for_each(|step| self.perform(*step));
                self.emit(Instruction::Jump { target: top }, at);
                self.land(breaks.into_iter().chain([exit]));
            }
            Statement::DoWhile(body, condition) => {
                let (top, at) = (self.here(), condition.at);
                let (breaks, continues) = self.loop_body(*body);
                let exit = self.jump_if(condition, false);
                // `continue` skips the test (`continue-in-do-skips-test`).
                self.land(continues);
                self.emit(Instruction::Jump { target: top }, at);
                self.land(breaks.into_iter().chain([exit]));
            }
            Statement::Switch(value, body) => self.switch(value, body),
            Statement::Label(_) => {}
            Statement::Break(at) => {
                self.begin_statement(at, false);
                let jump = self.emit(Instruction::Jump { target: 0 }, at);
                match self.breakables.last_mut() {
                    Some(breakable) => breakable.breaks.push(jump),
                    None => self.report(at, || "`break` stands outside any loop or switch".into()),
                }
            }
            Statement::Continue(at) => {
                self.begin_statement(at, false);
                let jump = self.emit(Instruction::Jump { target: 0 }, at);
                match self.breakables.iter_mut().rev().find_map(|breakable| breakable.continues.as_mut()) {
                    Some(continues) => continues.push(jump),
                    None => self.report(at, || "`continue` stands outside any loop".into()),
                }
            }
            Statement::Return(at, value) => {
                self.begin_statement(at, false);
                let value = value.map(|value| self.value(value));
                self.emit(Instruction::Return { value }, at);
            }
        }
    }

    fn conditional(&mut self, arms: Vec<(Expression<'a>, Statement<'a>)>, otherwise: Option<Box<Statement<'a>>>) {
        let mut exits = Vec::new();
        let mut arms = arms.into_iter().peekable();
        while let Some((condition, body)) = arms.next() {
            let at = condition.at;
            let skip = self.jump_if(condition, false);
            self.statement(body);
            if arms.peek().is_some() || otherwise.is_some() {
                exits.push(self.emit(Instruction::Jump { target: 0 }, at));
            }
            self.land([skip]);
        }
        otherwise.into_iter().for_each(|body| self.statement(*body));
        self.land(exits);
    }

    /// Gives the body's `break` and `continue` jumps.
    fn loop_body(&mut self, body: Statement<'a>) -> (Vec<Address>, Vec<Address>) {
        self.breakables.push(Breakable { breaks: Vec::new(), continues: Some(Vec::new()) });
        self.statement(body);
        let jumps = self.breakables.pop().unwrap_or_default();
        (jumps.breaks, jumps.continues.unwrap_or_default())
    }

    fn switch(&mut self, value: Expression<'a>, body: Vec<Statement<'a>>) {
        let at = value.at;
        self.begin_statement(at, false);
        let left = self.value(value);
        let mut tests = Vec::new();
        for statement in &body {
            if let Statement::Label(Some(literal)) = statement {
                let right = self.constant(literal.clone());
                let test =
                    Instruction::JumpIfCompared { truth: true, comparison: Comparison::Equal, left, right, target: 0 };
                tests.push(self.emit(test, at));
            }
        }
        let (mut tests, mut unmatched) = (tests.into_iter(), Some(self.emit(Instruction::Jump { target: 0 }, at)));
        self.breakables.push(Breakable::default());
        self.scopes.push(Default::default());
        for statement in body {
            match statement {
                Statement::Label(Some(_)) => self.land(tests.next()),
                Statement::Label(None) if unmatched.is_none() => {
                    self.report(at, || "this switch has two `default` labels".into())
                }
                Statement::Label(None) => self.land(unmatched.take()),
                _ => self.statement(statement),
            }
        }
        self.scopes.pop();
        let breaks = self.breakables.pop().unwrap_or_default().breaks;
        self.land(breaks.into_iter().chain(unmatched));
    }
}
