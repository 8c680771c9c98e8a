//! Damage by script, and the attacks that boxes carry.

use borscope_module::{Attack, AttackType, Vec3};
use borscope_script::Value;
use borscope_traces::event::{DamageSource, RemovalTrigger};

use super::fields::Field;
use super::properties::{Table, accessors, assign, both, fields, kept, opaque, readable};
use super::{Arguments, Functions, Outcome, play};
use crate::combat::{Blow, BoxRef};
use crate::scripting::Handle;
use crate::world::World;

/// How far `damageentity` knocks down. It does not use the game's `dropv`.
const DROP_VELOCITY: Vec3 = Vec3::new(1.2, 3.0, 0.0);

pub(super) static FUNCTIONS: Functions = &[
    &[
        play("damageentity", |world, given| {
            let (target, blow) = (given.entity(0)?, Blow::new(described_attack(given)?, DamageSource::Script));
            let attacker = Handle::entity_in(given.get(1)).unwrap_or(target);
            world.changing(|world| world.damage_or_drain(target, attacker, blow, RemovalTrigger::DamageEntity))
        }),
        play("getcomputeddamage", |world, given| {
            let (target, attack) = (given.entity(0)?, described_attack(given.at_least(3)?)?);
            let attacker = Handle::entity_in(given.get(1)).unwrap_or(target);
            Ok(world.effective_force(target, attacker, &attack, &world.defense(target, attack.attack_type)).1.into())
        }),
        play("get_attack_collection", |world, given| {
            collection(world, given, |frame| !frame.attacks.is_empty(), Handle::Attacks)
        }),
        play("get_attack_instance", |world, given| {
            let boxes = given.read(0, "an attack collection", |value| {
                if let Handle::Attacks(place) = Handle::of(value)? { Some(place) } else { None }
            })?;
            let place = BoxRef { index: given.int(1)? as u8, ..boxes };
            Ok(world.attack_in(place).map(|_| Handle::Attack(place)).into())
        }),
        play("get_body_collision_collection", |world, given| {
            collection(world, given, |frame| !frame.bodies.is_empty(), Handle::Bodies)
        }),
        play("get_body_collision_instance", |world, given| {
            let boxes = given.read(0, "a body collection", |value| {
                if let Handle::Bodies(place) = Handle::of(value)? { Some(place) } else { None }
            })?;
            let pointer = Handle::Body(BoxRef { index: given.int(1)? as u8, ..boxes }).into();
            Ok(body(world, pointer).ok().map(|_| pointer).into())
        }),
        play("get_entity_collision_collection", |world, given| {
            collection(world, given, |frame| frame.entity_box.is_some(), Handle::EntityBox)
        }),
        // A frame has only one.
        play("get_entity_collision_instance", |_, given| Ok((given.int(1)? == 0).then_some(given.get(0)).into())),
    ],
    &accessors!("get_attack_property", "set_attack_property", ATTACK, Constant, |_, given| given.get(0)),
    &accessors!("get_body_collision_property", "set_body_collision_property", BODY, Constant, |_, given| given.get(0)),
    &accessors!("get_entity_collision_property", "set_entity_collision_property", ENTITY_BOX, Constant, |_, given| {
        given.get(0)
    }),
    &accessors!("get_flash_property:2026", "set_flash_property:2026", FLASH, Constant, |_, _given| ()),
];

/// Only writing gives an attack lingering damage.
macro_rules! lingering {
    ($($spelling:literal => $field:ident;)*) => {
        &[$(both(
            $spelling,
            |world, pointer, _| Ok(attack(world, pointer)?.recursive.unwrap_or_default().$field.read(world)),
            |world, pointer, given| assign!(world, given => attack(world, pointer)?.recursive.get_or_insert_default().$field),
        )),*]
    };
}

static ATTACK: Table<Value> = Table::new(
    "attack property",
    "ATTACK_PROPERTY_",
    &[
        fields![|world, pointer| attack(world, pointer)?;
            "DAMAGE_FORCE" => force; "DAMAGE_TYPE" => attack_type; "DAMAGE_STEAL" => steal; "DAMAGE_LETHAL_DISABLE" => no_kill;
            "DAMAGE_LAND_FORCE" => landing.force; "DAMAGE_LAND_MODE" => blast;
            "BLOCK_COST" => guard_cost; "BLOCK_PENETRATE" => no_block; "COUNTER" => counter; "GROUND" => ground; "TAG" => tag;
            "EFFECT_BLOCK_FLASH" => flash.block; "EFFECT_HIT_FLASH" => flash.hit; "EFFECT_HIT_FLASH_DISABLE" => no_flash;
            "MAP_INDEX" => force_map; "MAP_TIME" => map_time; "SEAL_COST" => seal; "SEAL_TIME" => seal_time;
            "REACTION_FALL_FORCE" => drop; "REACTION_FREEZE_MODE" => freeze; "REACTION_FREEZE_TIME" => freeze_time;
            "REACTION_INVINCIBLE_TIME" => next_hit_time; "REACTION_PAIN_SKIP" => no_pain; "REACTION_PAUSE_TIME" => pause;
            "REACTION_REPOSITION_DIRECTION" => force_direction; "REACTION_REPOSITION_DISTANCE" => grab_distance; "REACTION_REPOSITION_MODE" => grab;
            "STAYDOWN_RISE" => stay_down.rise; "STAYDOWN_RISEATTACK" => stay_down.rise_attack;
        ],
        &[
            readable("REACTION_FALL_VELOCITY", |_, pointer, _| {
                Ok(if let Some(Handle::Attack(place)) = Handle::of(pointer) {
                    Handle::DropVelocity(place)
                } else {
                    Handle::Opaque(())
                }
                .into())
            }),
            kept("EFFECT_{BLOCK,HIT}_SOUND", -1),
        ],
        lingering![
            "DAMAGE_RECURSIVE_FORCE" => force; "DAMAGE_RECURSIVE_INDEX" => slot; "DAMAGE_RECURSIVE_MODE" => mode;
            "DAMAGE_RECURSIVE_TIME_EXPIRE" => duration; "DAMAGE_RECURSIVE_TIME_RATE" => rate;
        ],
    ],
);

static BODY: Table<Value> = Table::new(
    "body property",
    "BODY_COLLISION_PROP_",
    &[fields![|world, pointer| body(world, pointer)?; "TAG" => tag;], &[opaque("COORDINATES DEFENSE")]],
);

static ENTITY_BOX: Table<Value> = Table::new(
    "entity box property",
    "ENTITY_COLLISION_PROP_",
    &[
        fields![|world, pointer| frame_with_entity_box(world, pointer)?; "TAG" => entity_box_tag;],
        &[opaque("COORDINATES")],
    ],
);

/// Only the game's own settings have a flash that scripts can point to.
static FLASH: Table<()> = Table::new(
    "flash property",
    "FLASH_PROPERTY_",
    &[fields![|world, ()| world.settings.flash;
        "LAYER_ADJUST" => layer_adjust; "LAYER_SOURCE" => layer_source; "Z_SOURCE" => z_source;
        "MODEL_BLOCK" => block; "MODEL_HIT" => hit;
    ]],
);

fn frame_with_entity_box(world: &mut World, pointer: Value) -> Outcome<&mut borscope_module::Frame> {
    let Some(Handle::EntityBox(place)) = Handle::of(pointer) else { return Err("expected an entity box".into()) };
    world
        .models
        .animation_mut(place.animation)
        .frames
        .get_mut(usize::from(place.frame))
        .ok_or_else(|| "the animation has no such frame".into())
}

fn body(world: &mut World, pointer: Value) -> Outcome<&mut borscope_module::BodyBox> {
    let Some(Handle::Body(place)) = Handle::of(pointer) else { return Err("expected a body box".into()) };
    let frame = world.models.animation_mut(place.animation).frames.get_mut(usize::from(place.frame));
    frame
        .and_then(|frame| frame.bodies.get_mut(usize::from(place.index)))
        .ok_or_else(|| "the frame has no such body box".into())
}

/// From the arguments after the two entities: force, drop and type.
fn described_attack(given: Arguments) -> Outcome<Attack> {
    let (force, drop, attack_type) = (given.int_or(2, 0)?, given.int_or(3, 0)?, AttackType(given.int_or(4, 0)?));
    Ok(Attack {
        force,
        drop,
        attack_type,
        drop_velocity: if drop == 0 { Vec3::default() } else { DROP_VELOCITY },
        ..Attack::default()
    })
}

pub(super) fn last_attack(world: &World) -> Value {
    let loose = world.last_hit.loose_attack.map(|_| Handle::LooseAttack(()));
    loose.or(world.last_hit.attack_box.map(Handle::Attack)).map_or(Value::NULL, Value::from)
}

/// A change to a box's attack lasts, for every entity of that model (`pattern-surrender`).
pub(super) fn attack(world: &mut World, pointer: Value) -> Outcome<&mut Attack> {
    let found = match Handle::of(pointer) {
        Some(Handle::LooseAttack(())) => world.last_hit.loose_attack.as_mut(),
        Some(Handle::Attack(place)) => {
            let frame = world.models.animation_mut(place.animation).frames.get_mut(usize::from(place.frame));
            frame.and_then(|frame| frame.attacks.get_mut(usize::from(place.index))).map(|found| &mut found.attack)
        }
        _ => None,
    };
    found.ok_or_else(|| "expected an attack".into())
}

/// A handle to one kind of box on the frame that the arguments name, if it has any.
fn collection(
    world: &World,
    given: Arguments,
    has_any: fn(&borscope_module::Frame) -> bool,
    handle: fn(BoxRef) -> Handle,
) -> Outcome {
    let (animation, frame) = (super::animations::animation_in(given)?, given.int(1)?);
    let found = world.models.animation(animation).frames.get(frame as usize).is_some_and(has_any);
    Ok(found.then(|| handle(BoxRef { animation, frame: frame as u16, index: 0 })).into())
}
