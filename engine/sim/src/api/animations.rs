//! The properties of an animation, which all entities of its model share.

use borscope_module::{Animation, MoveFlags, SubEntityFrame};
use borscope_script::Value;

use super::fields::Field;
use super::properties::{Table, accessors, assign, both, fields, opaque, readable};
use super::{Arguments, Functions, Outcome};
use crate::models::AnimationRef;
use crate::scripting::Handle;
use crate::world::World;

/// What `cancel` in a model sets the property to.
const CANCELS: i32 = 3;

pub(super) static FUNCTIONS: Functions = &[
    &accessors!("get_animation_property", "set_animation_property", ANIMATION, Constant, |_, given| animation_in(
        given
    )?),
    &accessors!("get_sub_entity_property:4", "set_sub_entity_property:4", SUB_ENTITY, Word, |_, given| given.get(0)),
];

/// Reading goes past the copy that writing makes of a shared animation.
macro_rules! parts {
    ($($spellings:literal => $($part:ident).+;)*) => {
        &[$(both(
            $spellings,
            |world, animation, _| Ok(world.models.animation(animation).$($part).+.read(world)),
            |world, animation, given| assign!(world, given => world.models.animation_mut(animation).$($part).+),
        )),*]
    };
}

macro_rules! counters {
    ($($spellings:literal => $counter:ident;)*) => {
        &[$(both(
            $spellings,
            |world, animation, _| Ok(world.models.counters(animation).$counter.into()),
            |world, animation, given| {
                let count = given.int(0)?;
                Ok(world.models.change_counters(animation, |counters| counters.$counter = count))
            },
        )),*]
    };
}

static ANIMATION: Table<AnimationRef> = Table::new(
    "animation property",
    "ANI_PROP_",
    &[
        parts![
            "ATTACK_ONE COLLISIONONE" => attack_one; "BOUNCE_FACTOR BOUNCE" => bounce_factor;
            "CHARGE_TIME CHARGETIME" => charge_time; "FLIP_FRAME" => flip_frame; "MOVE_CONSTRAINT" => movement;
            "ENERGY_COST_AMOUNT" => cost.cost; "ENERGY_COST_DISABLE" => cost.disabled_for; "ENERGY_COST_TYPE" => cost.paid_with;
            "FOLLOW_UP_ANIMATION_SELECT" => follow_up.number; "FOLLOW_UP_CONDITION" => follow_up.condition;
            "COUNTER_ACTION_CONDITION" => counter.condition; "COUNTER_ACTION_TAKE_DAMAGE" => counter.damaged;
            "COUNTER_ACTION_FRAME_MIN" => counter.frames.min; "COUNTER_ACTION_FRAME_MAX" => counter.frames.max;
            "DROP_FRAME" => drop.frame; "DROP_MODEL_INDEX" => drop.dust;
            "LAND_FRAME" => land.frame; "LAND_MODEL_INDEX" => land.dust;
            "JUMP_FRAME" => jump.frame; "JUMP_MODEL_INDEX" => jump.dust; "JUMP_VELOCITY_X" => jump.velocity.x;
            "JUMP_VELOCITY_Y" => jump.velocity.y; "JUMP_VELOCITY_Z" => jump.velocity.z;
            "QUAKE_FRAME_START" => quake.start; "QUAKE_MOVE_Y" => quake.strength; "QUAKE_REPEAT_MAX" => quake.repeat;
            "SIZE_X" => width; "SIZE_Y" => height;
            "SUB_ENTITY_MODEL_INDEX" => sub_entity; "SUB_ENTITY_UNSUMMON" => unsummon_frame;
            "LOOP_STATE" => looping.enabled; "LOOP_FRAME_START" => looping.start; "LOOP_FRAME_END" => looping.end;
            "RANGE_X_MIN" => range.x.min; "RANGE_X_MAX" => range.x.max; "RANGE_Y_MIN" => range.y.min;
            "RANGE_Y_MAX" => range.y.max; "RANGE_Z_MIN" => range.z.min; "RANGE_Z_MAX" => range.z.max;
            "RANGE_BASE_MIN" => range.base.min; "RANGE_BASE_MAX" => range.base.max;
        ],
        counters!["HIT_COUNT ANIMHITS" => hits; "QUAKE_REPEAT_COUNT" => quake_step;],
        &[
            both(
                "CANCEL",
                |world, animation, _| Ok((i32::from(world.models.animation(animation).cancels) * CANCELS).into()),
                |world, animation, given| assign!(world, given => world.models.animation_mut(animation).cancels),
            ),
            both(
                "ANTIGRAV",
                |world, animation, _| {
                    Ok((!world.models.animation(animation).movement.contains(MoveFlags::SUBJECT_TO_GRAVITY)).into())
                },
                |world, animation, given| {
                    Ok(world
                        .models
                        .animation_mut(animation)
                        .movement
                        .set(MoveFlags::SUBJECT_TO_GRAVITY, !given.get(0).is_true()))
                },
            ),
            readable("FRAME_COUNT NUMFRAMES", |world, animation, _| {
                Ok(world.models.animation(animation).frames.len().read(world))
            }),
            readable("INDEX", |_, animation, _| Ok(animation.handle().into())),
            readable("MODEL_INDEX", |world, animation, _| Ok(world.models.animation(animation).model.read(world))),
            readable("WEAPON_FRAME", |world, animation, _| {
                Ok(world.models.animation(animation).weapon.map(|change| change.frame).read(world))
            }),
            readable("SUB_ENTITY_SPAWN", |world, animation, _| {
                Ok(world
                    .models
                    .animation(animation)
                    .spawn
                    .map_or(Value::NULL, |_| Handle::SpawnFrame(animation).into()))
            }),
            readable("SUB_ENTITY_SUMMON", |world, animation, _| {
                Ok(world
                    .models
                    .animation(animation)
                    .summon
                    .map_or(Value::NULL, |_| Handle::SummonFrame(animation).into()))
            }),
            // The functions that pick a frame's boxes out of these take the animation itself.
            readable("ATTACK", |world, animation, _| Ok(if_it(world, animation, |it| it.declares_attacks))),
            readable("BODY_COLLISION", |world, animation, _| Ok(if_it(world, animation, |it| it.declares_bodies))),
            readable("ENTITY_COLLISION", |world, animation, _| Ok(if_it(world, animation, |it| it.has_entity_boxes))),
            opaque("PROJECTILE COUNTERRANGE"),
        ],
    ],
);

static SUB_ENTITY: Table<Value> = Table::new(
    "sub entity property",
    "",
    &[fields![|world, pointer| sub_entity(world, pointer)?;
        "frame" => frame; "placement" => placement;
        "position_x" => position.x; "position_y" => position.y; "position_z" => position.z;
    ]],
);

pub(super) fn animation_in(given: Arguments) -> Outcome<AnimationRef> {
    given.read(0, "an animation's handle", |value| {
        if let Handle::Animation(animation) = Handle::of(value)? { Some(animation) } else { None }
    })
}

fn if_it(world: &World, animation: AnimationRef, holds: fn(&Animation) -> bool) -> Value {
    holds(world.models.animation(animation)).then_some(Handle::Animation(animation)).into()
}

fn sub_entity(world: &mut World, pointer: Value) -> Outcome<&mut SubEntityFrame> {
    let found = match Handle::of(pointer) {
        Some(Handle::SpawnFrame(animation)) => world.models.animation_mut(animation).spawn.as_mut(),
        Some(Handle::SummonFrame(animation)) => world.models.animation_mut(animation).summon.as_mut(),
        _ => None,
    };
    found.ok_or_else(|| "expected an animation's spawnframe or summonframe".into())
}
