//! How an entity, or whatever a script draws next, is transformed.

use borscope_module::{DrawFlags, DrawMethod};
use borscope_script::Value;

use super::fields::store;
use super::properties::{Table, accessors, both, writable};
use super::{Arguments, Functions, Outcome, show};
use crate::scripting::{Handle, Object};
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[
    &accessors!("getdrawmethod", "changedrawmethod", METHOD, Word, |_, given| of_entity(given)?),
    &accessors!("get_drawmethod_property:4", "set_drawmethod_property:4", METHOD, Constant, |_, given| given.get(0)),
    &[
        show("allocate_drawmethod:4", |world, _| world.scripting.heap.allocate(Object::DrawMethod(Box::default()))),
        show("free_drawmethod:7533", |world, given| Ok(world.scripting.heap.free(given.get(0)).into())),
        show("copy_drawmethod:4", |world, given| {
            *method(world, given.get(0))? = *method(world, given.get(1))?;
            Ok(Value::EMPTY)
        }),
        show("setdrawmethod", |world, given| {
            let (method, number) = (method(world, of_entity(given.at_least(2)?)?)?, |index| given.int_or(index, 0));
            let switches = [
                (1, DrawFlags::ENABLED),
                (4, DrawFlags::FLIP_X),
                (5, DrawFlags::FLIP_Y),
                (11, DrawFlags::FLIP_ROTATE),
                (12, DrawFlags::BACKGROUND_TRANSPARENCY),
            ];
            for (index, flag) in switches {
                method.flags.set(flag, number(index)? != 0);
            }
            (method.scale.x, method.scale.y, method.shift_x, method.blend.0) =
                (number(2)?, number(3)?, number(6)?, number(7)?);
            (method.remap, method.fill_colour, method.rotate) =
                (number(8)?, number(9)?, number(10)?.rem_euclid(360) as f32);
            (method.center.x, method.center.y) = (number(14)?, number(15)?);
            Ok(Value::EMPTY)
        }),
    ],
];

/// How something is drawn is no change to the game, so unlike other rows these do not count as one.
macro_rules! looks {
    ($($spellings:literal => $($part:ident).+ $([$index:literal])?;)*) => {
        &[$(both(
            $spellings,
            |world, pointer, _| Ok(super::fields::Field::read(method(world, pointer)?.$($part).+ $([$index])?, world)),
            |world, pointer, given| Ok(_ = store(&mut method(world, pointer)?.$($part).+ $([$index])?, given.get(0))),
        )),*]
    };
}

macro_rules! switches {
    ($($spellings:literal => $flag:ident;)*) => {
        &[$(both(
            $spellings,
            |world, pointer, _| Ok(method(world, pointer)?.flags.contains(DrawFlags::$flag).into()),
            |world, pointer, given| Ok(method(world, pointer)?.flags.set(DrawFlags::$flag, given.int(0)? != 0)),
        )),*]
    };
}

static METHOD: Table<Value> = Table::new(
    "drawmethod property",
    "DRAWMETHOD_PROPERTY_",
    &[
        looks![
            "alpha ALPHA" => blend; "CONFIG" => flags; "TAG" => tag;
            "centerx CENTER_X" => center.x; "centery CENTER_Y" => center.y;
            "scalex SCALE_X" => scale.x; "scaley SCALE_Y" => scale.y;
            "shiftx SHIFT_X" => shift_x; "rotate ROTATE" => rotate;
            "channelr CHANNEL_RED" => channels[0]; "channelg CHANNEL_GREEN" => channels[1]; "channelb CHANNEL_BLUE" => channels[2];
            "clipx CLIP_POSITION_X" => clip_origin.x; "clipy CLIP_POSITION_Y" => clip_origin.y;
            "clipw CLIP_SIZE_X" => clip_size.x; "cliph CLIP_SIZE_Y" => clip_size.y;
            "remap COLORSET_INDEX" => remap; "fillcolor FILL_COLOR" => fill_colour;
            "tintcolor TINT_COLOR" => tint_colour; "tintmode TINT_MODE" => tint;
            "xrepeat REPEAT_X" => repeat.x; "yrepeat REPEAT_Y" => repeat.y;
            "xspan SPAN_X" => span.x; "yspan SPAN_Y" => span.y;
            "watermode WATER_MODE" => water.mode; "perspective WATER_PERSPECTIVE" => water.perspective;
            "beginsize WATER_SIZE_BEGIN" => water.begin_size; "endsize WATER_SIZE_END" => water.end_size;
            "amplitude WATER_WAVE_AMPLITUDE" => water.amplitude; "wavelength WATER_WAVE_LENGTH" => water.wavelength;
            "wavespeed WATER_WAVE_SPEED" => water.wave_speed; "wavetime WATER_WAVE_TIME" => water.wave_time;
        ],
        switches![
            "enabled flag ENABLE" => ENABLED; "flipx FLIP_X" => FLIP_X; "flipy FLIP_Y" => FLIP_Y;
            "fliprotate ROTATE_FLIP" => FLIP_ROTATE; "transbg BACKGROUND_TRANSPARENCY" => BACKGROUND_TRANSPARENCY;
        ],
        &[
            both("table COLORSET_TABLE", |_, _, _| Ok(Value::NULL), |_, _, _| Ok(())),
            writable("reset", |world, pointer, given| {
                Ok(if given.int(0)? != 0 {
                    *method(world, pointer)? = DrawMethod::default()
                })
            }),
            writable("clip", |world, pointer, given| {
                let method = method(world, pointer)?;
                (method.clip_origin.x, method.clip_origin.y) = (given.int(0)?, given.int(1)?);
                Ok((method.clip_size.x, method.clip_size.y) = (given.int(2)?, given.int(3)?))
            }),
        ],
    ],
);

/// The older functions take an entity, or nothing for the common drawmethod.
fn of_entity(given: Arguments) -> Outcome {
    Ok(given.entity_or_none(0)?.map_or(Handle::CommonDrawMethod(()), Handle::DrawMethod).into())
}

fn method(world: &mut World, pointer: Value) -> Outcome<&mut DrawMethod> {
    match (Handle::of(pointer), world.scripting.heap.get_mut(pointer)) {
        (Some(Handle::DrawMethod(entity)), _) => Ok(&mut world.entities[entity].draw_method),
        (Some(Handle::CommonDrawMethod(())), _) => Ok(&mut world.scripting.surroundings.draw_method),
        (Some(Handle::PlainDrawMethod(())), _) => Ok(&mut world.scripting.surroundings.plain_draw_method),
        (_, Some(Object::DrawMethod(method))) => Ok(method),
        _ => Err("expected a drawmethod".into()),
    }
}
