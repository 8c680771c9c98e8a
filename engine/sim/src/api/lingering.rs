//! Damage over time, as scripts see it on the entity that suffers it.

use borscope_module::RecursiveDamage;
use borscope_script::Value;

use super::properties::{Property, Table, accessors, assign, both, fields, readable};
use super::{Arguments, Functions, Outcome};
use crate::combat::LingeringDamage;
use crate::entity::EntityRef;
use crate::scripting::Handle;
use crate::world::World;

/// An entity, and one of its slots.
type Place = (EntityRef, u8);

pub(super) static FUNCTIONS: Functions = &[&accessors!(
    "get_recursive_effect_property:2026 get_recursive_damage_property:7533",
    "set_recursive_effect_property:2026 set_recursive_damage_property:7533",
    EFFECT,
    Word,
    |_, given| place(given)?
)];

/// The earlier builds keep a list of the effects under way. The later ones keep every slot, and point to the first.
pub(super) static ROWS: &[Property<EntityRef>] = &[
    readable("RECURSIVE_DAMAGE", |world, entity, _| Ok(first_from(world, entity, 0))),
    readable("RECURSIVE_EFFECT", |_, entity, _| Ok(Handle::Lingering((entity, 0)).into())),
];

static EFFECT: Table<Place> = Table::new(
    "lingering damage property",
    "",
    &[
        fields![|world, place| effect(world, place);
            "force" => effect.force; "mode" => effect.mode; "rate" => effect.rate; "tag" => effect.tag;
            "type" => effect.attack_type; "owner" => owner, optional; "tick" => next_dose; "time" => until;
        ],
        &[
            both(
                "index",
                |_, (_, slot), _| Ok(i32::from(slot).into()),
                |world, place, given| {
                    let slot = [given.int(0)?.clamp(0, RecursiveDamage::SLOTS as i32 - 1).into()];
                    assign!(world, Arguments(&slot) => effect(world, place).effect.slot)
                },
            ),
            readable("next", |world, (entity, slot), _| Ok(first_from(world, entity, usize::from(slot) + 1))),
        ],
    ],
);

fn place(given: Arguments) -> Outcome<Place> {
    given.read(0, "an entity's lingering damage", |value| {
        if let Handle::Lingering(place) = Handle::of(value)? { Some(place) } else { None }
    })
}

fn first_from(world: &World, entity: EntityRef, slot: usize) -> Value {
    let found =
        world[entity].lingering.iter().map(|lingering| lingering.effect.slot).filter(|&used| used >= slot).min();
    found.map(|slot| Handle::Lingering((entity, slot as u8))).into()
}

/// An idle slot reads as zeros, and what is written to it starts nothing.
fn effect(world: &mut World, (entity, slot): Place) -> &mut LingeringDamage {
    let active =
        world.entities[entity].lingering.iter_mut().find(|lingering| lingering.effect.slot == usize::from(slot));
    active.unwrap_or_else(|| world.scripting.surroundings.idle_lingering.insert(LingeringDamage::default()))
}
