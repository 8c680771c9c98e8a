//! An entity's native handlers as pointers, which scripts save, compare and put back.

use borscope_script::Value;
use borscope_traces::event::{Action, Routine};

use crate::api::properties::{Property, both};
use crate::entity::{DamageHandler, EntityRef};
use crate::scripting::Handle;

/// Anything but a pointer of the same kind switches the handler off.
macro_rules! handlers {
    ($($spelling:literal => $field:ident, $kind:ident;)*) => {
        &[$(both(
            $spelling,
            |world, entity, _| Ok(world[entity].$field.map_or(Value::NULL, |handler| Handle::$kind(handler as u32).into())),
            |world, entity, given| {
                let number = if let Some(Handle::$kind(number)) = Handle::of(given.get(0)) { Some(number) } else { None };
                world[entity].$field = number.and_then(|number| $kind::from_repr(number as usize));
                Ok(world.note_change())
            },
        )),*]
    };
}

pub(super) static HANDLERS: &[Property<EntityRef>] = handlers![
    "FUNCTION_TAKE_ACTION" => action, Action;
    "FUNCTION_THINK" => routine, Routine;
    "FUNCTION_TAKE_DAMAGE" => damage_handler, DamageHandler;
];

pub(super) static MOVE_TEST: &[Property<EntityRef>] = &[both(
    "FUNCTION_TRY_MOVE",
    |world, entity, _| Ok(if world[entity].tests_moves { Handle::MoveTest(()).into() } else { Value::NULL }),
    |world, entity, given| {
        world[entity].tests_moves = given.get(0).is_true();
        Ok(world.note_change())
    },
)];
