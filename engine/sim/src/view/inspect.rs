//! An entity's properties and variables, as text.

use borscope_traces::event::EntityId;
use borscope_traces::plain;

use crate::entity::EntityRef;
use crate::scripting::StoreId;
use crate::world::World;

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: String,
    /// Names and values.
    pub rows: Vec<(String, String)>,
}

/// What most questions turn on, by the names that scripts use. The rest follow in a section of their own.
const LEADING: &str = "health maxhealth mp nextthink noaicontrol animpos x z y base xdir zdir tossv direction frozen invincible opponent owner parent";

impl World {
    /// The entity's sections if it exists now, and then the global variables.
    pub fn inspect(&mut self, entity: Option<EntityId>) -> Vec<Section> {
        let mut sections =
            entity.and_then(|id| self.entities.find(id)).map(|entity| self.inspect_entity(entity)).unwrap_or_default();
        sections.push(Section { title: "Global variables".into(), rows: self.list_variables(StoreId::GLOBALS) });
        sections.retain(|section| !section.rows.is_empty());
        sections
    }

    fn inspect_entity(&mut self, entity: EntityRef) -> Vec<Section> {
        let this = &self[entity];
        let mut leading = vec![
            ("animation".into(), self.numbering().animation_name(this.animation_id)),
            ("action".into(), this.action.map_or("none".into(), plain)),
            ("think routine".into(), this.routine.map_or("none".into(), plain)),
        ];
        let mut others = self.list_properties(entity);
        leading.extend(
            LEADING
                .split(' ')
                .filter_map(|name| Some(others.remove(others.iter().position(|(known, _)| known == name)?))),
        );
        let locals = self
            .hook_locals(entity)
            .into_iter()
            .map(|(hook, rows)| (format!("Locals of {}", <&str>::from(hook)), rows));
        let variables = ("Entity variables".into(), self.entity_variables(entity));
        let sections = [("State".into(), leading), variables]
            .into_iter()
            .chain(locals)
            .chain([("Other properties".into(), others)]);
        sections.map(|(title, rows)| Section { title, rows }).collect()
    }
}
