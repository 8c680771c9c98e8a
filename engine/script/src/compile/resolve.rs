//! Finds what an expression's names mean, before any code is made for it.

use smallvec::SmallVec;

use super::Resolved;
use super::emit::Emitter;
use crate::source::suggestion;
use crate::syntax::{Callee, Expression, Form, Name};
use crate::{Literal, Value};

impl<'a> Emitter<'a> {
    /// Afterwards every variable exists and no call is by name: what is unknown has been reported, and reads as empty.
    pub fn resolve(&mut self, expression: &mut Expression<'a>) {
        for part in expression.parts() {
            self.resolve(part);
        }
        let replacement = match &mut expression.form {
            Form::Variable(name) if self.variable(name).is_none() => {
                self.remark(self.library.remark(&String::from_utf8_lossy(name), None), expression.at);
                Some(self.library.constant(&String::from_utf8_lossy(name)).ok_or((*name, false)))
            }
            Form::Assign(name, _) | Form::StepAfter(name, _) if self.variable(name).is_none() => {
                Some(Err((*name, false)))
            }
            Form::Call(callee, arguments) => self.resolve_call(callee, arguments, expression.at),
            _ => None,
        };
        if let Some(replacement) = replacement {
            expression.form = Form::Literal(replacement.unwrap_or_else(|(name, is_function)| {
                self.report_unknown(name, is_function, expression.at);
                Literal::Number(Value::EMPTY)
            }));
        }
        expression.has_effects = matches!(expression.form, Form::Assign(..) | Form::StepAfter(..) | Form::Call(..))
            || expression.parts().iter().any(|part| part.has_effects);
    }

    /// Gives the literal that takes the call's place, if any, or the name that is unknown.
    fn resolve_call(
        &mut self,
        callee: &mut Callee<'a>,
        arguments: &mut [Expression<'a>],
        at: crate::source::Position,
    ) -> Option<Result<Literal, (Name<'a>, bool)>> {
        let Callee::Named(name) = *callee else { return None };
        if let Some(&function) = self.functions.get(name) {
            *callee = Callee::Script(function);
            return None;
        }
        let mut literals: SmallVec<[_; 8]> = arguments
            .iter_mut()
            .map(|argument| if let Form::Literal(literal) = &mut argument.form { Some(literal) } else { None })
            .collect();
        self.remark(self.library.remark(&String::from_utf8_lossy(name), Some(&literals)), at);
        match self.library.function(&String::from_utf8_lossy(name), &mut literals) {
            Ok(Some(Resolved::Native(native))) => {
                *callee = Callee::Native(native);
                None
            }
            Ok(Some(Resolved::Constant(literal))) => Some(Ok(literal)),
            Ok(None) => Some(Err((name, true))),
            Err(message) => {
                self.report(at, || message);
                Some(Ok(Literal::Number(Value::EMPTY)))
            }
        }
    }

    /// Each remark is made once in a script, where it first applies.
    fn remark(&mut self, message: Option<String>, at: crate::source::Position) {
        if let Some(message) =
            message.filter(|message| self.program.warnings.iter().all(|made| made.message != *message))
        {
            self.program.warnings.push(self.program.files.explain(crate::source::Mistake(at, message)));
        }
    }

    fn report_unknown(&mut self, name: Name, is_function: bool, at: crate::source::Position) {
        let (name, library) = (String::from_utf8_lossy(name), self.library);
        let known: Vec<&[u8]> = match is_function {
            true => {
                self.functions.keys().copied().chain(library.function_names().into_iter().map(str::as_bytes)).collect()
            }
            false => self.scopes.iter().flat_map(|scope| scope.keys().copied()).collect(),
        };
        self.report(at, || {
            let hint = suggestion(&name, known.into_iter().map(String::from_utf8_lossy));
            if is_function {
                format!("there is no function `{name}`{hint}")
            } else {
                format!("`{name}` is not declared{hint}")
            }
        });
    }
}
