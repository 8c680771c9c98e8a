//! Binding one entity to another.

use borscope_module::DirectionAdjust;
use borscope_script::Value;

use super::properties::{Table, accessors, both, fields, opaque};
use super::{Arguments, Functions, Outcome, play};
use crate::entity::EntityRef;
use crate::movement::BindFlags;
use crate::scripting::Handle;
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[
    &[
        play("bindentity", bind),
        play("update_bind:4", |world, given| {
            let entity = given.entity(0)?;
            Ok(world.follow_binding(entity).into())
        }),
    ],
    &accessors!(
        "get_bind_property:4 get_binding_property:3",
        "set_bind_property:4 set_binding_property:3",
        BINDING,
        Constant,
        |_, given| {
            given.read(0, "a binding", |value| {
                if let Handle::Binding(entity) = Handle::of(value)? { Some(entity) } else { None }
            })?
        }
    ),
];

/// Rows for the separate settings that 4.0 has merged into one set of flags. Each flag stands for the next bit.
macro_rules! merged {
    ($($spellings:literal => $($flag:ident)+;)*) => {
        &[$(both(
            $spellings,
            |world, entity: EntityRef, _| {
                let bits = [$(BindFlags::$flag),+].into_iter().zip(0..).map(|(flag, bit)| i32::from(world[entity].binding.flags.contains(flag)) << bit);
                Ok(bits.sum::<i32>().into())
            },
            |world, entity, given| {
                let number = given.get(0).int().unwrap_or(0);
                [$(BindFlags::$flag),+].into_iter().zip(0..).for_each(|(flag, bit)| world[entity].binding.flags.set(flag, number >> bit & 1 == 1));
                Ok(world.note_change())
            },
        )),*]
    };
}

static BINDING: Table<EntityRef> = Table::new(
    "binding property",
    "BIND_PROPERTY_",
    &[
        fields![|world, entity| world[entity].binding;
            "TARGET" => target; "CONFIG" => flags; "ANIMATION_ID" => animation; "ANIMATION_FRAME" => frame;
            "OFFSET_X" => offset.x; "OFFSET_Y" => offset.y; "OFFSET_Z" => offset.z;
            "DIRECTION_ADJUST DIRECTION" => direction; "SORT_ID" => sort_offset; "META_TAG TAG" => tag;
        ],
        merged![
            "MODE_X BIND_X" => X_FROM_TARGET X_IN_LEVEL;
            "MODE_Y BIND_Y" => Y_FROM_TARGET Y_IN_LEVEL;
            "MODE_Z BIND_Z" => Z_FROM_TARGET Z_IN_LEVEL;
            "ANIMATION_MATCH ANIMATION" => ANIMATION_OF_TARGET FRAME_OF_TARGET REMOVE_WITHOUT_ANIMATION REMOVE_WITHOUT_FRAME GIVEN_ANIMATION GIVEN_FRAME;
            "OVERRIDE" => OVERRIDE_FALL_LAND OVERRIDE_DROP_FRAME OVERRIDE_LAND_FRAME OVERRIDE_AI_SPECIAL OVERRIDE_PLAYER_SPECIAL;
        ],
        &[
            opaque("META_DATA"),
            super::properties::readable("OFFSET", |_, entity, _| Ok(Handle::BindOffset(entity).into())),
        ],
    ],
);

/// An empty offset leaves that axis free.
fn bind(world: &mut World, given: Arguments) -> Outcome {
    let Some(entity) = Handle::entity_in(given.at_least(2)?.get(0)) else { return Ok(Value::EMPTY) };
    let number = |index| (given.get(index) != Value::EMPTY).then(|| given.int(index)).transpose();
    let binding = &mut world[entity].binding;
    let before = *binding;
    (binding.target, binding.flags) = (Handle::entity_in(given.get(1)), BindFlags::empty());
    if binding.target.is_some() {
        let offset = &mut binding.offset;
        for (index, distance, flag) in [
            (2, &mut offset.x, BindFlags::X_FROM_TARGET),
            (3, &mut offset.z, BindFlags::Z_FROM_TARGET),
            (4, &mut offset.y, BindFlags::Y_FROM_TARGET),
        ] {
            if let Some(given) = number(index)? {
                (*distance, binding.flags) = (given, binding.flags | flag);
            }
        }
        binding.direction = number(5)?.map_or(binding.direction, DirectionAdjust);
        binding.flags = BindFlags::from_bits_retain(binding.flags.bits().wrapping_add_signed(number(6)?.unwrap_or(0)));
        binding.sort_offset = number(7)?.unwrap_or(-1);
        world.follow_binding(entity);
    }
    Ok((world[entity].binding != before).then(|| world.note_change()).into())
}
