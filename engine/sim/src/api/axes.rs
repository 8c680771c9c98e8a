//! Pointers to an x, y and z.

use borscope_module::Vec3;
use borscope_script::Value;

use super::properties::{Table, accessors, fields};
use super::{Functions, Outcome};
use crate::scripting::Handle;
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[
    &accessors!(
        "get_axis_{principal,plane_lateral}_float_property",
        "set_axis_{principal,plane_lateral}_float_property",
        DECIMAL,
        Word,
        |_, given| given.get(0)
    ),
    &accessors!(
        "get_axis_{principal,plane_lateral,plane_vertical}_int_property",
        "set_axis_{principal,plane_lateral,plane_vertical}_int_property",
        WHOLE,
        Word,
        |_, given| given.get(0)
    ),
];

static DECIMAL: Table<Value> =
    Table::new("axis", "", &[fields![|world, pointer| decimal(world, pointer)?; "x" => x; "y" => y; "z" => z;]]);
static WHOLE: Table<Value> =
    Table::new("axis", "", &[fields![|world, pointer| whole(world, pointer)?; "x" => x; "y" => y; "z" => z;]]);

fn decimal(world: &mut World, pointer: Value) -> Outcome<&mut Vec3> {
    match Handle::of(pointer) {
        Some(Handle::DropVelocity(place)) => {
            Ok(&mut super::combat::attack(world, Handle::Attack(place).into())?.drop_velocity)
        }
        Some(Handle::Position(entity)) => Ok(&mut world[entity].position),
        _ => Err("expected an entity's position or an attack's fall velocity".into()),
    }
}

fn whole(world: &mut World, pointer: Value) -> Outcome<&mut Vec3<i32>> {
    match Handle::of(pointer) {
        Some(Handle::BindOffset(entity)) => Ok(&mut world[entity].binding.offset),
        _ => Err("expected a binding's offset".into()),
    }
}
