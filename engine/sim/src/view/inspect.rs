//! What the inspector lists.

use std::sync::Arc;

use borscope_traces::event::{EntityId, Hook};
use borscope_traces::plain;
use strum::IntoEnumIterator;

use super::{Place, Variable};
use crate::entity::EntityRef;
use crate::scripting::StoreId;
use crate::world::World;

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: String,
    pub rows: Vec<Variable>,
}

/// A script function that is running.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub function: String,
    pub file: Arc<str>,
    pub line: u32,
    /// Whether the engine called it, and not another function.
    pub is_entry: bool,
    pub variables: Vec<Variable>,
}

/// The properties that creators ask about most.
const LEADING: &str = "health maxhealth mp nextthink noaicontrol animpos x z y base xdir zdir tossv direction frozen invincible opponent owner parent";

impl World {
    pub fn inspect(&mut self, entity: Option<EntityId>) -> Vec<Section> {
        let mut sections =
            entity.and_then(|id| self.entities.find(id)).map(|entity| self.inspect_entity(entity)).unwrap_or_default();
        sections.push(Section {
            title: "Global variables".into(),
            rows: self.variables_in(StoreId::GLOBALS, Place::Global),
        });
        sections.retain(|section| !section.rows.is_empty());
        sections
    }

    /// The running functions, innermost first.
    pub fn calls(&self) -> impl Iterator<Item = Call> {
        let machine = &self.scripting.machine;
        machine.stack().map(|call| {
            let variable = |(name, variable): (String, _)| Variable {
                reading: self.reading(machine.get(variable)),
                place: Some(Place::Function(name.clone(), variable)),
                name,
            };
            let variables = call.variables.into_iter().map(variable).collect();
            Call {
                function: call.function,
                file: call.at.file,
                line: call.statement_line,
                is_entry: call.is_entry,
                variables,
            }
        })
    }

    pub fn call_depth(&self) -> usize {
        self.scripting.machine.depth()
    }

    /// The file and the first line of the statement that is running.
    pub fn statement(&self) -> Option<(&Arc<str>, u32)> {
        self.scripting.machine.statement()
    }

    fn inspect_entity(&mut self, entity: EntityRef) -> Vec<Section> {
        let this = &self[entity];
        let mut leading = vec![
            Variable::told(
                "animation",
                self.game.constants().animation_name(crate::animation::animation_number(this.animation_id)),
                Some(Place::Property("animationid".into())),
            ),
            Variable::told("action", this.action.map_or("none".into(), plain), None),
            Variable::told("think routine", this.routine.map_or("none".into(), plain), None),
        ];
        let mut others = self.list_properties(entity);
        leading.extend(
            LEADING.split(' ').filter_map(|name| Some(others.remove(others.iter().position(|row| row.name == name)?))),
        );
        let locals = Hook::iter().filter_map(|hook| {
            let rows = self.variables_in(self.scripting.store_of(entity, Some(hook))?, |name| Place::Local(hook, name));
            Some((format!("Locals of {}", <&str>::from(hook)), rows))
        });
        let variables =
            self.scripting.store_of(entity, None).map(|store| self.variables_in(store, Place::EntityVariable));
        let sections = [("State".into(), leading), ("Entity variables".into(), variables.unwrap_or_default())];
        sections
            .into_iter()
            .chain(locals)
            .chain([("Other properties".into(), others)])
            .map(|(title, rows)| Section { title, rows })
            .collect()
    }
}
