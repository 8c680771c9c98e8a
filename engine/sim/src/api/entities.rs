//! What scripts can make an entity do.

use borscope_module::AnimationId;
use borscope_script::Value;
use borscope_traces::event::{Action, RemovalTrigger};
use strum::IntoEnumIterator;

use super::properties::{Table, accessors, both, fields};
use super::{Arguments, Functions, Outcome, play};
use crate::animation::Restart;
use crate::entity::{Attacking, Ducking, Edge, EntityRef, Idling, Pain, Rising};
use crate::scripting::Handle;
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[
    &[
        play("getentity", |world, given| {
            let record = world.entities.record_at(given.int(0)? as usize);
            Ok(record.map(|record| world.handle(Some(record))).into())
        }),
        play("killentity", |world, given| {
            let trigger = given
                .get(1)
                .int()
                .map_or(Some(RemovalTrigger::KillEntity), |number| RemovalTrigger::iter().nth(number as usize));
            Ok(Handle::entity_in(given.at_least(1)?.get(0))
                .map(|entity| world.remove(entity, trigger.unwrap_or(RemovalTrigger::Unknown)))
                .is_some()
                .into())
        }),
        play("tossentity", |world, given| {
            let (entity, [lift, x, z]) = (given.entity(0)?, [1, 2, 3].map(|index| given.float(index).unwrap_or(0.0)));
            (world[entity].velocity.x, world[entity].velocity.z) = (x, z);
            world.toss(entity, lift);
            world.changing(|_| true)
        }),
        play("updateframe", |world, given| {
            let (entity, frame) = (given.entity(0)?, given.int(1)?);
            world.changing(|world| world.enter_frame(entity, frame as usize))
        }),
        play("performattack", |world, given| take_up(world, given, Some(Action::Attack))),
        play("executeanimation", |world, given| take_up(world, given, Some(Action::PlayAnimation))),
        play("setidle", |world, given| {
            let (entity, stall) = (given.entity(0)?, given.int_or(3, 0)?);
            let this = &mut world[entity];
            (this.no_grab, this.destination_x, this.destination_z) =
                (this.no_grab_default, this.position.x, this.position.z);
            take_up(world, given, None)?;
            Ok((stall > 0).then(|| world[entity].stall_until = world.now + stall).into())
        }),
        play("findtarget", |world, given| {
            let reach = Some(given.int_or(1, -1)?).filter(|&id| id >= 0).map(AnimationId);
            let target = Handle::entity_in(given.at_least(1)?.get(0))
                .and_then(|entity| world.find_target(entity, reach, given.get(2).int().unwrap_or(0)));
            Ok(target.map(|target| world.handle(Some(target))).into())
        }),
        play("checkrange", |world, given| {
            let entity = given.entity(0)?;
            Ok(world
                .in_range(entity, given.entity(1)?, AnimationId(given.int_or(2, world[entity].animation_id.0)?))
                .into())
        }),
        play("finditem", |world, given| {
            Ok(world.handle(world.find_item(given.entity_or_none(0)?.unwrap_or(world.acting))))
        }),
        play("pickup", |world, given| {
            let (taker, item) = (given.entity(0)?, given.entity(1)?);
            world.changing(|world| world.acting_as(taker, |world| world.pick_up(taker, item)))
        }),
        play("adjustwalkanimation", |world, given| {
            let (entity, goal) = (given.entity_or_none(0)?.unwrap_or(world.acting), given.entity_or_none(1)?);
            Ok(world.acting_as(entity, |world| world.walk_towards(entity, goal)).into())
        }),
        // However many points it is given, OpenBOR takes the first that many times.
        play("waypoints", |world, given| {
            let (entity, count) = (given.entity(0)?, given.from(1).len() / 2);
            let route =
                if count == 0 { None } else { Some(vec![(given.decimal(1)? as f32, given.decimal(2)? as f32); count]) };
            world.changing(|world| world[entity].waypoints = route)
        }),
        play("dograb", |world, given| {
            let (holder, target) = (given.entity(0)?, given.entity(1)?);
            // Only a 0 has the two moved into place, which can fail.
            let holds = given.get(2).int() != Some(0)
                || world.pull_into_grab(holder, target, world[holder].settings.grab_distance, false);
            world.changing(|world| holds.then(|| world.take_hold(holder, target)).is_some())
        }),
    ],
    &accessors!("get_faction_property:4", "set_faction_property:4", FACTION, Constant, |_, given| given.get(0)),
    &accessors!("get_energy_status_property:3", "set_energy_status_property:3", ENERGY, Word, |_, given| {
        given.read(0, "an entity's energy status", |value| {
            if let Handle::Energy(entity) = Handle::of(value)? { Some(entity) } else { None }
        })?
    }),
];

static ENERGY: Table<EntityRef> = Table::new(
    "energy status property",
    "",
    &[
        fields![|world, entity| world[entity]; "health_old" => shown_health; "mp_current" => mp; "mp_old" => shown_mp;],
        &[both(
            "health_current",
            |world, entity, _| Ok(world[entity].health.into()),
            |world, entity, given| Ok(world.set_health(entity, given.int(0)?)),
        )],
    ],
);

static FACTION: Table<Value> = Table::new(
    "faction property",
    "FACTION_PROPERTY_",
    &[fields![|world, pointer| faction(world, pointer)?;
        "GROUP_MEMBER" => member; "GROUP_HOSTILE" => hostile; "GROUP_DAMAGE_DIRECT" => damages; "GROUP_DAMAGE_INDIRECT" => damages_indirectly;
        "TYPE_HOSTILE" => hostile_types; "TYPE_DAMAGE_DIRECT" => damages_types; "TYPE_DAMAGE_INDIRECT" => damages_types_indirectly;
    ]],
);

/// Drops whatever the entity was doing for this action, or for standing idle, and starts an animation if one is given.
fn take_up(world: &mut World, given: Arguments, action: Option<Action>) -> Outcome {
    let (entity, attacks) = (given.entity(0)?, action == Some(Action::Attack));
    let this = &mut world[entity];
    (this.action, this.attacking) = (action, if attacks { Attacking::Active } else { Attacking::No });
    this.idling = if action.is_none() { Idling::PREPARED } else { Idling::empty() };
    this.ducking = if attacks { this.ducking } else { Ducking::empty() };
    (this.pain, this.rising, this.edge) = (Pain::empty(), Rising::empty(), Edge::empty());
    [this.knocked_down, this.falling, this.hit_from_behind, this.blocking] = [false; 4];
    if given.len() > 1 {
        world.set_animation(entity, given.animation(1)?, Restart::from_number(given.int_or(2, 0)?));
    }
    world.changing(|_| ())
}

fn faction(world: &mut World, pointer: Value) -> Outcome<&mut borscope_module::Faction> {
    match Handle::of(pointer) {
        Some(Handle::Faction(entity)) => Ok(&mut world[entity].faction),
        _ => Ok(&mut super::models::settings(world, pointer).map_err(|_| "expected a faction")?.faction),
    }
}
