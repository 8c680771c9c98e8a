//! The animation that an entity plays, and the others that it has.

use borscope_module::{Animation, AnimationId};
use borscope_script::Value;

use crate::animation::Restart;
use crate::api::fields::{Field, store};
use crate::api::properties::{Property, Table, assign, both, parts, readable, writable};
use crate::api::{Arguments, Outcome};
use crate::combat::BoxRef;
use crate::entity::EntityRef;
use crate::models::AnimationRef;
use crate::scripting::Handle;
use crate::world::World;

pub(super) static ROWS: &[Property<EntityRef>] = &[
    writable("animation", |world, entity, given| {
        let Some((id, mode)) = given.get(0).int().zip(given.int_or(1, 1).ok()) else { return Ok(()) };
        Ok(world.set_animation(entity, AnimationId(id), Restart::from_number(mode)))
    }),
    readable("ANIMATION ANIMATION_ANIMATION", |world, entity, _| Ok(Handle::Animation(world[entity].animation).into())),
    readable("animation.handle animation_handle", |world, entity, given| {
        let id = given.get(0).int().map_or(world[entity].animation_id, AnimationId);
        Ok(world.models.playable(world[entity].model, id).map(Handle::Animation).into())
    }),
    both(
        "animationid animnum ANIMATION_ID",
        |world, entity, _| Ok(world[entity].animation_id.0.into()),
        |world, entity, given| assign!(world, given => world[entity].animation_id),
    ),
    both(
        "prevanimationid ANIMATION_ID_PREVIOUS",
        |world, entity, _| Ok(world[entity].previous_animation_id.0.into()),
        |world, entity, given| assign!(world, given => world[entity].previous_animation_id),
    ),
    both(
        "animpos ANIMATION_FRAME",
        |world, entity, _| Ok(world[entity].frame.read(world)),
        |world, entity, given| assign!(world, given => world[entity].frame),
    ),
    both(
        "animating ANIMATION_STATE ANIMATION_ANIMATING",
        |world, entity, _| Ok(world[entity].playback.read(world)),
        |world, entity, given| assign!(world, given => world[entity].playback),
    ),
    readable("animvalid", |world, entity, given| {
        Ok(world.has_animation(entity, AnimationId(given.get(0).int().unwrap_or(0))).into())
    }),
    // OpenBOR reads the wrong side of the size.
    readable("animheight", |world, entity, _| Ok(world.animation(entity).width.into())),
    both(
        "animhits",
        |world, entity, _| Ok(world.hit_count(entity).into()),
        |world, entity, given| {
            Ok(world
                .models
                .change_counters(world[entity].animation, |counters| _ = store(&mut counters.hits, given.get(0))))
        },
    ),
    readable("vulnerable", |world, entity, given| match given.len() {
        0 => Ok(world.frame(entity).vulnerable.into()),
        _ => Ok(frame(world, entity, given)?.is_some_and(|(_, frame)| frame.vulnerable).into()),
    }),
    readable("dropframe", |world, entity, given| read(world, entity, given, |animation| animation.drop.frame)),
    readable("sprite", |world, entity, _| {
        Ok(Handle::Sprite(BoxRef { animation: world[entity].animation, frame: world[entity].frame as u16, index: 0 })
            .into())
    }),
    parts("range", &RANGE).needing(2),
    parts("energycost energy_cost", &COST).needing(2),
    parts("landframe", &LANDING).needing(2),
    parts("spritea", &SPRITE),
];

/// Rows for fields of the animation that the next argument names. Every entity of the model shares it.
macro_rules! animation_fields {
    ($($spellings:literal => $($part:ident).+;)*) => {
        &[$(both(
            $spellings,
            |world, entity, given| read(world, entity, given, |animation| animation.$($part).+),
            |world, entity, given| {
                let animation = named(world, entity, given)?.ok_or("the entity does not have this animation")?;
                assign!(world, given.from(1) => world.models.animation_mut(animation).$($part).+)
            },
        )),*]
    };
}

static RANGE: Table<EntityRef> = Table::new(
    "part of range",
    "",
    &[animation_fields![
        "xmin" => range.x.min; "xmax" => range.x.max; "zmin" => range.z.min; "zmax" => range.z.max;
        "amin" => range.y.min; "amax" => range.y.max; "bmin" => range.base.min; "bmax" => range.base.max;
    ]],
);

static COST: Table<EntityRef> = Table::new(
    "part of energycost",
    "",
    &[animation_fields!["cost" => cost.cost; "mponly" => cost.paid_with; "disable" => cost.disabled_for;]],
);

static LANDING: Table<EntityRef> = Table::new(
    "part of landframe",
    "",
    &[&[
        readable("frame", |world, entity, given| read(world, entity, given, |animation| animation.land.frame)),
        readable("ent", |world, entity, given| read(world, entity, given, |animation| animation.land.dust)),
    ]],
);

static SPRITE: Table<EntityRef> = Table::new(
    "part of spritea",
    "",
    &[&[
        both(
            "centerx",
            |world, entity, given| Ok(frame(world, entity, given)?.map(|(_, frame)| frame.offset.x).into()),
            |_, _, _| Ok(()),
        ),
        both(
            "centery",
            |world, entity, given| Ok(frame(world, entity, given)?.map(|(_, frame)| frame.offset.y).into()),
            |_, _, _| Ok(()),
        ),
        readable("offsetx offsety", |world, entity, given| Ok(frame(world, entity, given)?.map(|_| 0).into())),
        both(
            "sprite",
            |world, entity, given| Ok(frame(world, entity, given)?.map(|(place, _)| Handle::Sprite(place)).into()),
            |_, _, _| Ok(()),
        ),
        both(
            "file",
            |world, entity, given| {
                Ok(frame(world, entity, given)?
                    .and_then(|(_, frame)| frame.sprite.clone())
                    .map_or(Value::EMPTY, |path| world.text(&*path)))
            },
            |_, _, _| Ok(()),
        ),
    ]],
);

fn named(world: &World, entity: EntityRef, given: Arguments) -> Outcome<Option<AnimationRef>> {
    Ok(world.models.playable(world[entity].model, given.animation(0)?))
}

/// Empty if the entity does not have the animation.
fn read<T: Field>(world: &World, entity: EntityRef, given: Arguments, part: fn(&Animation) -> T) -> Outcome {
    Ok(named(world, entity, given)?.map(|animation| part(world.models.animation(animation)).read(world)).into())
}

fn frame<'a>(
    world: &'a World,
    entity: EntityRef,
    given: Arguments,
) -> Outcome<Option<(BoxRef, &'a borscope_module::Frame)>> {
    let (animation, index) = (named(world, entity, given)?, given.int(1)?);
    Ok(animation.and_then(|animation| {
        Some((
            BoxRef { animation, frame: index as u16, index: 0 },
            world.models.animation(animation).frames.get(index as usize)?,
        ))
    }))
}
