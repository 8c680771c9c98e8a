//! An entity's properties, for `getentityproperty` and `get_entity_property` alike.

mod animation;
mod behaviour;
mod looks;
mod settings;
mod state;

use borscope_script::Value;

use super::properties::{Table, accessors, opaque};
use super::{Functions, Naming, play};
use crate::entity::EntityRef;

pub(super) static FUNCTIONS: Functions = &[
    &[
        play("getentityproperty", |world, given| {
            given
                .at_least(2)?
                .entity_or_none(0)?
                .map_or(Ok(Value::EMPTY), |entity| ENTITY.get(world, entity, given.from(1), Naming::Word))
        })
        .keyed(1, &ENTITY, Naming::Word),
        // The manual spells it with `set`, which no build has.
        play("changeentityproperty setentityproperty:none", |world, given| {
            given
                .at_least(3)?
                .entity_or_none(0)?
                .map_or(Ok(Value::EMPTY), |entity| ENTITY.set(world, entity, given.from(1), Naming::Word))
        })
        .keyed(1, &ENTITY, Naming::Word),
    ],
    &accessors!("get_entity_property", "set_entity_property", ENTITY, Constant, |_, given| given.entity(0)?),
];

pub(super) static ENTITY: Table<EntityRef> = Table::new(
    "entity property",
    "ENTITY_PROPERTY_",
    &[
        state::FIELDS,
        state::COMPUTED,
        settings::FIELDS,
        settings::FLAGS,
        settings::COMPUTED,
        settings::LEGACY,
        animation::ROWS,
        behaviour::HANDLERS,
        behaviour::MOVE_TEST,
        super::lingering::ROWS,
        looks::FIELDS,
        looks::COMPUTED,
        &[
            opaque("COMBO_STEP DAMAGE_ON_LANDING DEFENSE ENTVAR_COLLECTION ITEM_DATA OFFENSE RUSH SCRIPT WAYPOINT"),
            opaque("bbox ANIMATION_COLLECTION"),
        ],
    ],
);

impl crate::world::World {
    pub(crate) fn property(&mut self, entity: EntityRef, name: &str) -> Option<Value> {
        ENTITY.read(self, entity, name)
    }

    /// Every property that `getentityproperty` can read with no more arguments, by name.
    pub(crate) fn list_properties(&mut self, entity: EntityRef) -> Vec<crate::view::Variable> {
        use crate::view::{Place, Variable};
        let mut rows = ENTITY.read_all(self, entity);
        rows.sort_by_key(|&(name, _)| name);
        let shown = rows.into_iter().filter(|&(_, value)| value == Value::EMPTY || !self.describe(value).eq("pointer"));
        shown
            .map(|(name, value)| Variable {
                name: name.into(),
                reading: self.reading(value),
                place: Some(Place::Property(name.into())),
            })
            .collect()
    }
}
