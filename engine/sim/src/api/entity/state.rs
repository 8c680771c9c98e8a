//! Where an entity is and what it is doing.

use borscope_module::EntityType;
use borscope_script::Value;
use borscope_traces::event::{Action, Hook, Observation, Routine, Tick};

use crate::api::fields::Field;
use crate::api::properties::{Property, Table, assign, both, fields, flags, parts, readable, writable};
use crate::api::{Arguments, Outcome};
use crate::entity::{Death, EntityRef};
use crate::scripting::Handle;
use crate::world::World;

pub(super) static FIELDS: &[Property<EntityRef>] = fields![|world, entity| world[entity];
    "x POSITION_X" => position.x; "y a POSITION_Y" => position.y; "z POSITION_Z" => position.z;
    "xdir VELOCITY_X" => velocity.x; "tossv VELOCITY_Y" => velocity.y; "zdir VELOCITY_Z" => velocity.z;
    "base POSITION_BASE POSITION_BASE_DEFAULT" => base; "POSITION_BASE_ALTERNATE" => lift; "direction POSITION_DIRECTION" => direction;
    "movex MOVE_X" => move_x; "MOVE_Z" => move_z; "SPEED_MULTIPLIER" => speed_multiplier;
    "destx DESTINATION_X" => destination_x; "destz DESTINATION_Z" => destination_z; "PATH_OBSTRUCTED_WAIT" => path_blocked;
    "JUMP_VELOCITY_X" => jump_velocity.x; "JUMP_VELOCITY_Y" => jump_velocity.y; "JUMP_VELOCITY_Z" => jump_velocity.z;
    "JUMP_ANIMATION_ID" => jump_animation; "edge" => edge; "hitwall OBSTRUCTED" => hit_wall;

     "playerindex PLAYER_INDEX" => player_index; "boss BOSS" => boss;
    "spawntype SPAWN_TYPE" => spawn_kind; "TIMESTAMP" => spawned_at; "UPDATE_MARK" => visited;
    "autokill AUTOKILL" => auto_kill; "lifespancountdown LIFESPAN" => lifespan_left;
    "MP" => mp; "HP_OLD" => shown_health; "MP_OLD" => shown_mp; "TO_COST" => owes_energy;
    "guardpoints GUARD_POINTS" => guard_points; "jugglepoints" => juggle_points; "escapecount ESCAPE_COUNT" => escape_count;
    "rush_count" => rush.count; "rush_tally" => rush.longest; "rush_time" => rush.until;

    "attacking ATTACK_STATE ATTACKING" => attacking; "BLOCK_STATE BLOCKING" => blocking; "CHARGE_STATE CHARGING" => charging; "DEATH_STATE" => death;
    "DROP" => knocked_down; "DUCK_STATE" => ducking; "EXPLODE" => fuse; "FALL_STATE" => falling; "GET_STATE" => getting;
    "GRAB_WALK_STATE" => grab_walking; "IDLE_STATE" => idling; "IN_PAIN" => pain; "IN_PAIN_BACK" => hit_from_behind;
    "JUMP_STATE" => jumping; "RISE_STATE" => rising; "RUN_STATE" => running; "TURN_STATE" => turning; "WALK_STATE" => walking;
    "WEAPON_STATE" => weapon_flags; "projectile BLAST_STATE" => blast; "PROJECTILE_PRIME" => launch;
    "frozen FREEZE_STATE" => frozen; "invincible INVINCIBLE_STATE" => invincible; "seal SEAL_ENERGY" => seal;
    "nograb NOGRAB" => no_grab; "NOGRAB_DEFAULT" => no_grab_default; "ALTERNATE_IDLE" => idle_mode; "ALTERNATE_WALK" => walk_mode;
    "attackid ATTACK_ID_OUTGOING" => attack_id; "hitbyid ATTACK_ID_INCOMING" => hit_by[0]; "LAST_DAMAGE_TYPE" => last_damage_type;
    "BACK_HIT_DIRECTION" => ordinary_direction; "KNOCKDOWN_COUNT" => knockdown_left;
    "damage_on_landing" => landing_damage.force; "die_on_landing DIE_ON_LANDING" => dies_on_landing;
    "RISE_DELAY" => stay_down.rise; "staydownatk RISE_ATTACK_DELAY" => stay_down.rise_attack;

    "nextanim ANIMATION_TIME" => next_frame; "nextmove MOVE_TIME" => next_move; "tosstime TOSS_TIME" => next_fall;
    "stalltime STALL_TIME" => stall_until; "releasetime RELEASE_TIME" => release_at; "combotime COMBO_TIME" => combo_until;
    "freezetime FREEZE_TIME" => frozen_until; "invinctime INVINCIBLE_TIME" => invincible_until; "sealtime SEAL_TIME" => sealed_until;
    "pain_time NEXT_HIT_TIME" => safe_until; "COMMAND_TIME" => keys_expire_at; "GUARD_TIME" => next_guard;
    "KNOCKDOWN_TIME" => knockdown_resets_at; "MP_CHARGE_TIME" => next_charge; "MP_TIME" => next_mp; "NEXT_ATTACK_TIME" => next_attack;
    "PAUSE_TIME" => hit_pause_until; "RISE_ATTACK_TIME" => rise_attack_at; "SLEEP_TIME" => sleep_at; "TURN_TIME" => turn_at;

    "opponent OPPONENT" => opponent, optional; "custom_target AI_TARGET_ENTITY" => custom_target, optional;
    "owner OWNER" => owner, optional; "parent PARENT" => parent, optional;
    "grabbing GRAB_TARGET" => grabbing, optional; "link LINK" => link, optional;
    "CHILD" => summon; "LAST_HIT" => last_target_hit; "weapent WEAPON_ITEM" => weapon; "bound" => binding.target;
    "hitheadplatform OBSTRUCTION_OVERHEAD" => hit_head; "landedplatform PLATFORM_LAND" => standing_on;
    "collidedentity SPACE_OTHER" => pushing_against;
];

pub(super) static COMPUTED: &[Property<EntityRef>] = &[
    // The list's own bookkeeping rests on this, so a script cannot be let write it.
    readable("exists EXISTS", |world, entity, _| Ok(world[entity].exists.into())),
    both(
        "nextthink THINK_TIME",
        |world, entity, _| Ok(world[entity].next_think.read(world)),
        |world, entity, given| {
            let Some(tick) = Tick::written(given.get(0)) else { return Ok(()) };
            world.set_next_think(entity, tick);
            if tick < world.now {
                world.observe_script(Observation::NextThinkInThePast(tick));
            }
            Ok(())
        },
    ),
    both(
        "noaicontrol AI_DISABLE",
        |world, entity, _| Ok(world[entity].ai_disabled.read(world)),
        |world, entity, given| {
            let has_thought =
                world.running_hook() == Some(Hook::Think) && world.acting == entity && world[entity].routine.is_some();
            if has_thought && !world[entity].ai_disabled && given.get(0).is_true() {
                world.observe_script(Observation::AiDisableTooLate);
            }
            assign!(world, given => world[entity].ai_disabled)
        },
    ),
    both(
        "health",
        |world, entity, _| Ok(world[entity].health.into()),
        |world, entity, given| {
            Ok(up_to(given, world[entity].settings.health)
                .into_iter()
                .for_each(|health| world.set_health(entity, health)))
        },
    ),
    both(
        "HP",
        |world, entity, _| Ok(world[entity].health.into()),
        |world, entity, given| Ok(given.get(0).int().into_iter().for_each(|health| world.set_health(entity, health))),
    ),
    both(
        "mp",
        |world, entity, _| Ok(world[entity].mp.into()),
        |world, entity, given| {
            let clamped = [up_to(given, world[entity].settings.mp).into()];
            assign!(world, Arguments(&clamped) => world[entity].mp)
        },
    ),
    both(
        "dead DEAD",
        |world, entity, _| Ok((world[entity].death & Death::DEAD).read(world)),
        |world, entity, given| {
            Ok(_ = world.changing(|world| given.get(0).int().map(|on| world[entity].death.set(Death::DEAD, on != 0))))
        },
    ),
    both(
        "name NAME",
        |world, entity, _| Ok(world.scripting.machine.strings.make_shared(&world.entities[entity].name).into()),
        |world, entity, given| Ok(world[entity].name = given.string(0, world)?.into()),
    ),
    writable(
        "position",
        |world, entity, given| assign!(world, given => world[entity].position.x, world[entity].position.z, world[entity].position.y),
    ),
    writable(
        "velocity",
        |world, entity, given| assign!(world, given => world[entity].velocity.x, world[entity].velocity.z, world[entity].velocity.y),
    ),
    both(
        "subentity",
        |world, entity, _| Ok(world.handle(world[entity].summon)),
        |world, entity, given| {
            let summon = Handle::entity_in(given.get(0));
            std::mem::replace(&mut world[entity].summon, summon).into_iter().for_each(|old| world[old].parent = None);
            Ok(_ = world.changing(|world| summon.map(|new| world[new].parent = Some(entity))))
        },
    )
    .optional(),
    // OpenBOR reads the index from the wrong argument, which is why games pass it twice or not at all.
    both(
        "combostep",
        |world, entity, given| {
            Ok(world[entity].combo_steps.get(given.get(1).int().unwrap_or(0) as usize).copied().into())
        },
        |world, entity, given| {
            let Some(index) =
                given.get(0).int().map(|index| index as usize).filter(|&index| index < world[entity].combo_steps.len())
            else {
                return Ok(());
            };
            assign!(world, given.from(1) => world[entity].combo_steps[index])
        },
    ),
    writable("takeaction", |world, entity, given| {
        let action = if given.get(0) == Value::EMPTY { None } else { Some(named(world, given, ACTIONS)?) };
        Ok(_ = world.changing(|world| world[entity].action = action))
    }),
    writable("think", |world, entity, given| {
        let routine =
            if given.get(0) == Value::EMPTY { world[entity].routine } else { Some(named(world, given, ROUTINES)?) };
        Ok(_ = world.changing(|world| world[entity].routine = routine))
    }),
    writable("trymove", |world, entity, given| {
        Ok(_ = world.changing(|world| given.get(0).int().map(|kind| world[entity].tests_moves = matches!(kind, 1 | 2))))
    }),
    both(
        "hostile",
        |world, entity, _| Ok(world[entity].faction.hostile_types.read(world)),
        |world, entity, given| Ok(world[entity].faction.hostile_types = types(world, entity, given)?),
    ),
    both(
        "candamage",
        |world, entity, _| Ok(world[entity].faction.damages_types.read(world)),
        |world, entity, given| Ok(world[entity].faction.damages_types = types(world, entity, given)?),
    ),
    both(
        "projectilehit",
        |world, entity, _| Ok(world[entity].faction.damages_types_indirectly.read(world)),
        |world, entity, given| Ok(world[entity].faction.damages_types_indirectly = types(world, entity, given)?),
    ),
    both(
        "knockdowncount",
        |world, entity, given| match given.len() {
            0 => Ok(world[entity].knockdown_left.into()),
            _ => KNOCKDOWN.get(world, entity, given, crate::api::Naming::Word),
        },
        |world, entity, given| KNOCKDOWN.set(world, entity, given, crate::api::Naming::Word).map(drop),
    ),
    readable("WAYPOINT_COUNT", |world, entity, _| Ok(world[entity].waypoints.as_ref().map_or(0, Vec::len).read(world))),
    // OpenBOR reads the other axis.
    both(
        "movez",
        |world, entity, _| Ok(world[entity].move_x.into()),
        |world, entity, given| assign!(world, given => world[entity].move_z),
    ),
    both(
        "DEDUCT_AMMO",
        |world, entity, _| Ok(world[entity].weapon_flags.contains(borscope_module::WeaponFlags::DEDUCT_USE).into()),
        |world, entity, given| {
            Ok(world[entity].weapon_flags.set(borscope_module::WeaponFlags::DEDUCT_USE, given.get(0).is_true()))
        },
    ),
    readable("bind binding BIND BINDING", |_, entity, _| Ok(Handle::Binding(entity).into())),
    readable("ENERGY_STATUS", |_, entity, _| Ok(Handle::Energy(entity).into())),
    readable("POSITION_COORDINATES", |_, entity, _| Ok(Handle::Position(entity).into())),
    readable("FACTION", |_, entity, _| Ok(Handle::Faction(entity).into())),
    parts("aiflag", &AI_FLAGS).needing(1),
    parts("staydown", &STAY_DOWN),
];

static AI_FLAGS: Table<EntityRef> = Table::new(
    "aiflag",
    "",
    &[
        flags![|world, entity| world[entity]; "dead" => death, Death::DEAD;],
        fields![|world, entity| world[entity];
            "animating" => playback; "attacking" => attacking; "autokill" => auto_kill; "blink" => blink; "blocking" => blocking;
            "charging" => charging; "drop" => knocked_down; "ducking" => ducking; "falling" => falling; "frozen" => frozen;
            "getting" => getting; "idlemode" => idle_mode; "idling" => idling; "inbackpain" => hit_from_behind; "inpain" => pain;
            "invincible" => invincible; "jumpid" => jump_animation; "jumping" => jumping; "projectile" => blast; "rising" => rising;
            "running" => running; "toexplode" => fuse; "turning" => turning; "walking" => walking; "walkmode" => walk_mode;
        ],
    ],
);

static STAY_DOWN: Table<EntityRef> = Table::new(
    "part of staydown",
    "",
    &[fields![|world, entity| world[entity];
        "rise" => stay_down.rise; "riseattack" => stay_down.rise_attack; "riseattack_stall" => rise_attack_at;
    ]],
);

static KNOCKDOWN: Table<EntityRef> = Table::new(
    "part of knockdowncount",
    "",
    &[fields![|world, entity| world[entity];
        "current" => knockdown_left; "max" => settings.knockdown_count; "time" => knockdown_resets_at;
    ]],
);

const ACTIONS: &[(&str, Action)] = &[
    ("bomb_explode", Action::Explode),
    ("common_animation_normal", Action::PlayAnimation),
    ("common_attack_proc", Action::Attack),
    ("common_block", Action::Block),
    ("common_drop", Action::DropIn),
    ("common_fall", Action::Fall),
    ("common_get", Action::PickUp),
    ("common_grab", Action::Grab),
    ("common_grabattack", Action::GrabAttack),
    ("common_grabbed", Action::Grabbed),
    ("common_jump", Action::Jump),
    ("common_land", Action::Land),
    ("common_lie", Action::Lie),
    ("common_pain", Action::Pain),
    ("common_prejump", Action::PrepareJump),
    ("common_rise", Action::Rise),
    ("common_spawn", Action::Spawn),
    ("common_turn", Action::Turn),
    ("normal_prepare", Action::PrepareAttack),
    ("npc_recall", Action::Recall),
    ("player_blink", Action::BlinkOut),
    ("suicide", Action::Vanish),
];

const ROUTINES: &[(&str, Routine)] = &[
    ("common_think", Routine::Fighter),
    ("player_think", Routine::Player),
    ("steam_think", Routine::Steam),
    ("steamer_think", Routine::Steamer),
    ("text_think", Routine::Text),
    ("trap_think", Routine::Trap),
];

const TYPES: &[(&str, EntityType)] = &[
    ("ground", EntityType::empty()),
    ("type_enemy", EntityType::ENEMY),
    ("type_npc", EntityType::NPC),
    ("type_obstacle", EntityType::OBSTACLE),
    ("type_player", EntityType::PLAYER),
    ("type_shot", EntityType::SHOT),
];

/// One of a list, by its name or by its place in it.
fn named<T: Copy>(world: &World, given: Arguments, choices: &[(&str, T)]) -> Outcome<T> {
    let found = match given.get(0).text() {
        Some(name) => choices.iter().find(|(known, _)| known.as_bytes().eq_ignore_ascii_case(world.bytes(name))),
        None => given.get(0).int().and_then(|index| choices.get(index as usize)),
    };
    let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
    found
        .map(|&(_, choice)| choice)
        .ok_or_else(|| format!("expected one of {}, but got {}", names(), world.describe(given.get(0))))
}

fn types(world: &mut World, entity: EntityRef, given: Arguments) -> Outcome<EntityType> {
    world.note_change();
    (0..given.len()).try_fold(EntityType::empty(), |all, index| {
        let kind = EntityType::written(given.get(index)).map_or_else(|| named(world, given.from(index), TYPES), Ok)?;
        world[entity].settings.ground |= kind.is_empty() && given.get(index).text().is_some();
        Ok(all | kind)
    })
}

fn up_to(given: Arguments, most: i32) -> Option<i32> {
    given.get(0).int().map(|amount| if amount > most { most } else { amount.max(0) })
}
