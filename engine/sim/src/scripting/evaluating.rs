//! Code that a creator types: watches, conditions and what-if changes.

use borscope_script::{Entry, Value};
use borscope_traces::event::EntityId;

use crate::journal::Origin;
use crate::view::Reading;
use crate::world::World;

impl World {
    /// Runs an expression or statements on a copy of the world. It sees the variables of the running function,
    /// and unless one of them is `self`, that is `subject`.
    pub fn evaluate(&mut self, code: &str, subject: Option<EntityId>) -> Result<Reading, String> {
        let mut copy = self.checkpoint();
        (copy.ending, copy.failure) = (None, None);
        copy.scripting.machine.renew_allowance();
        let value = copy.run_code(code, subject)?;
        copy.failure.as_ref().map_or_else(|| Ok(copy.reading(value)), |failure| Err(failure.message.clone()))
    }

    pub(crate) fn run_code(&mut self, code: &str, subject: Option<EntityId>) -> Result<Value, String> {
        let machine = &self.scripting.machine;
        let variables = machine.stack().next().map(|call| call.variables).unwrap_or_default();
        let (mut names, mut values): (Vec<_>, Vec<_>) =
            variables.iter().map(|(name, variable)| (format!("void {name}"), machine.get(*variable))).unzip();
        if variables.iter().all(|(name, _)| name != "self") {
            names.push("void self".into());
            values.push(
                subject
                    .and_then(|id| self.entities.find(id))
                    .map_or(Value::EMPTY, |entity| self.given_value(entity.into())),
            );
        }
        let (parameters, code) = (names.join(", "), code.trim().trim_end_matches(';'));
        let compile =
            |body: String| self.game.scripts.typed(self.module(), format!("void main({parameters}) {{ {body} }}"));
        let is_whole = |program: &std::sync::Arc<borscope_script::Program>| program.warnings().is_empty();
        let program = match compile(format!("return ({code});")).ok().filter(is_whole) {
            Some(expression) => expression,
            None => compile(format!("{code}{}", if code.ends_with('}') { "" } else { ";" }))
                .map_err(|errors| errors[0].message.clone())?,
        };
        if let Some(slip) = program.warnings().first() {
            return Err(slip.message.split(';').next().unwrap_or_default().into());
        }
        let instance = self.load_program(&program, None);
        let parameters: Vec<_> = self.scripting.machine.parameters(instance).collect();
        parameters.iter().zip(values).for_each(|(&parameter, value)| self.scripting.machine.set(parameter, value));
        let result = self.because(Origin::Script, |world| borscope_script::run(world, instance, Entry::Main));
        let machine = &mut self.scripting.machine;
        variables
            .iter()
            .zip(parameters)
            .for_each(|((_, variable), parameter)| machine.set(*variable, machine.get(parameter)));
        Ok(result.unwrap_or_default())
    }
}
