//! An entity's own copy of its model's settings.

use std::sync::Arc;

use borscope_module::{AirControl, BlockFlags, Defense, MoveFlags, PainFlags, RunFlags, WeaponFlags, WeaponLoss};
use borscope_script::Value;

use crate::api::fields::{Field, store};
use crate::api::properties::{Property, Table, assign, both, fields, flags, parts, readable, writable};
use crate::api::{Arguments, Naming, Outcome};
use crate::entity::EntityRef;
use crate::scripting::Handle;
use crate::world::World;

pub(super) static FIELDS: &[Property<EntityRef>] = fields![|world, entity| world[entity].settings;
    "type" => kind; "subtype" => subtype; "score" => score; "height" => height; "speed" => speed.x; "scroll" => scroll;
    "facing" => facing; "antigravity" => antigravity; "bounce" => bounce; "offscreenkill" => offscreen_kill;
    "jumpheight" => jump_height; "jumpspeed" => jump_speed; "jumpspecial" => jump_special; "hasplatforms" => has_platforms;
    "entitypushing" => pushes; "pushingfactor" => pushing_factor;
    "aggression" => aggression; "aiattack" => ai_attack; "aimove" => ai_move; "pathfindstep" => path_step;
    "attackthrottle" => attack_throttle; "attackthrottletime" => attack_throttle_time;
    "offscreen_noatk_factor" => offscreen_no_attack_factor; "stealth" => stealth; "detect" => detect;
    "blockodds" => block_odds; "blockpain" => block_pain; "thold" => block_threshold; "escapehits" => escape_hits;
    "maxguardpoints" => guard_points; "maxjugglepoints" => juggle_points; "combostyle" => combo_style;
    "chargerate" => charge_rate; "mprate" => mp_rate; "mpdroprate" => mp_drop_rate; "mpstable" => mp_stable; "mpstableval" => mp_stable_value;
    "antigrab" => grab_resistance; "grabforce" => grab_force; "grabflip" => grab_flip; "weapnum" => weapon.number;
    "throwdamage" => throw_damage; "throwdist" => throw_distance; "throwheight" => throw_height; "throwframewait" => throw_frame_wait;
];

pub(super) static FLAGS: &[Property<EntityRef>] = flags![|world, entity| world[entity].settings;
    "subject_to_basemap" => movement, MoveFlags::SUBJECT_TO_BASEMAP;
    "subject_to_gravity" => movement, MoveFlags::SUBJECT_TO_GRAVITY;
    "subject_to_hole" => movement, MoveFlags::SUBJECT_TO_HOLE;
    "subject_to_maxz" => movement, MoveFlags::SUBJECT_TO_MAX_Z;
    "subject_to_minz" => movement, MoveFlags::SUBJECT_TO_MIN_Z;
    "subject_to_obstacle" => movement, MoveFlags::SUBJECT_TO_OBSTACLE;
    "subject_to_platform" => movement, MoveFlags::SUBJECT_TO_PLATFORM;
    "subject_to_screen" => movement, MoveFlags::SUBJECT_TO_SCREEN;
    "subject_to_wall" => movement, MoveFlags::SUBJECT_TO_WALL;
    "no_adjust_base" => movement, MoveFlags::NO_ADJUST_BASE;
    "nohithead" => movement, MoveFlags::NO_HIT_HEAD;
    "nopain" => pain, PainFlags::PAIN_DISABLE;
    "blockback" => block, BlockFlags::BACK;
    "animal" => weapon.flags, WeaponFlags::ANIMAL;
];

/// Rows for the numbers that 3.0 kept, where 4.0 keeps flags.
macro_rules! legacy {
    ($($spellings:literal => $field:ident, $read:expr, $with:ident;)*) => {
        &[$(both(
            $spellings,
            |world, entity, _| Ok(Value::from(($read)(world[entity].settings.$field))),
            |world, entity, given| {
                let new = given.get(0).int().map(|number| world[entity].settings.$field.$with(number).read(world));
                assign!(world, Arguments(new.as_slice()) => world[entity].settings.$field)
            },
        )),*]
    };
}

pub(super) static LEGACY: &[Property<EntityRef>] = legacy![
    "falldie" => death, borscope_module::DeathFlags::falldie, with_falldie;
    "nodieblink" => death, borscope_module::DeathFlags::nodieblink, with_nodieblink;
    "nodrop" => pain, |pain: PainFlags| i32::from(pain.contains(PainFlags::FALL_DISABLE)) << i32::from(pain.contains(PainFlags::FALL_DISABLE_AIR)), with_nodrop;
    "jumpmovex" => air_control, |control| bits(control, [AirControl::JUMP_TURN, AirControl::JUMP_X_ADJUST, AirControl::JUMP_X_MOVE]), with_jumpmove_x;
    "jumpmovez" => air_control, |control| bits(control, [AirControl::JUMP_Z_INITIAL, AirControl::JUMP_Z_ADJUST, AirControl::JUMP_Z_MOVE]), with_jumpmove_z;
    "walkoffmovex" => air_control, |control| bits(control, [AirControl::WALKOFF_TURN, AirControl::WALKOFF_X_ADJUST, AirControl::WALKOFF_X_MOVE]), with_walkoffmove_x;
    "walkoffmovez" => air_control, |control| bits(control, [AirControl::empty(), AirControl::WALKOFF_Z_ADJUST, AirControl::WALKOFF_Z_MOVE]), with_walkoffmove_z;
];

pub(super) static COMPUTED: &[Property<EntityRef>] = &[
    both(
        "maxhealth",
        |world, entity, _| Ok(world[entity].settings.health.into()),
        |world, entity, given| {
            let most = [given.get(0).int().map(|most| most.max(0)).into()];
            assign!(world, Arguments(&most) => world[entity].settings.health)
        },
    ),
    both(
        "maxmp",
        |world, entity, _| Ok(world[entity].settings.mp.into()),
        |world, entity, given| {
            let most = [given.get(0).int().map(|most| most.max(0)).into()];
            assign!(world, Arguments(&most) => world[entity].settings.mp)
        },
    ),
    writable("mpset", |world, entity, given| {
        let settings = &mut world.entities[entity].settings;
        assign!(world, given => settings.mp, settings.mp_stable, settings.mp_stable_value, settings.mp_rate, settings.mp_drop_rate, settings.charge_rate)
    }),
    both(
        "grabdistance",
        |world, entity, _| Ok((world[entity].settings.grab_distance as i32).into()),
        |world, entity, given| {
            let whole = [given.get(0).int().into()];
            assign!(world, Arguments(&whole) => world[entity].settings.grab_distance)
        },
    ),
    readable("path", |world, entity, _| Ok(world.text(&*world[entity].settings.path.clone()))),
    both(
        "model",
        |world, entity, _| Ok(world.model_name(world[entity].model)),
        |world, entity, given| {
            // Without a fourth argument nothing happens (`model-change`).
            let (name, Some(keep_animation)) = (given.string(0, world)?, given.get(1).int()) else { return Ok(()) };
            world.change_model(entity, world.loaded_model(&name)?, keep_animation != 0);
            Ok(_ = world[entity].weapon.get_or_insert(entity))
        },
    ),
    both(
        "defaultname defaultmodel",
        |world, entity, _| Ok(world.model_name(world[entity].default_model)),
        |world, entity, given| Ok(world[entity].default_model = world.loaded_model(&given.string(0, world)?)?),
    ),
    readable("MODEL", |world, entity, _| Ok(Handle::Model(world[entity].model).into())),
    both(
        "MODEL_DEFAULT",
        |world, entity, _| Ok(Handle::Model(world[entity].default_model).into()),
        |world, entity, given| {
            let model = |value| if let Handle::Model(model) = Handle::of(value)? { Some(model) } else { None };
            Ok(world[entity].default_model = given.read(0, "a model", model)?)
        },
    ),
    readable("MODEL_DATA", |_, entity, _| Ok(Handle::Settings(entity).into())),
    writable("weapon", |world, entity, given| {
        Ok(given
            .get(0)
            .int()
            .zip(given.int_or(1, 0).ok())
            .into_iter()
            .for_each(|(number, restarts)| world.set_weapon_with(entity, number, restarts == 0)))
    }),
    readable("numweapons", |world, entity, _| {
        Ok(world[entity].settings.weapon.list.as_ref().map_or(0, |list| list.len()).read(world))
    }),
    both(
        "weaploss",
        |world, entity, given| {
            let weapon = &world[entity].settings.weapon;
            Ok(if given.int_or(0, 0)? == 0 {
                (0..4).find(|&number| WeaponLoss::from_weaploss(number) == weapon.loss).unwrap_or(0)
            } else {
                weapon.loss_index
            }
            .into())
        },
        |world, entity, given| {
            let weapon = &mut world.entities[entity].settings.weapon;
            weapon.loss = given.get(0).int().map_or(weapon.loss, WeaponLoss::from_weaploss);
            assign!(world, given.from(1) => weapon.loss_index)
        },
    ),
    both(
        "offense",
        |world, entity, given| {
            Ok(world[entity]
                .settings
                .offense
                .get(given.get(0).int().unwrap_or(0) as usize)
                .map_or(1.0, |scale| scale.factor)
                .into())
        },
        |world, entity, given| {
            let Some(scale) = for_attack_type(
                world.numbering().attack_type_count(),
                &mut world.entities[entity].settings.offense,
                given,
            ) else {
                return Ok(());
            };
            assign!(world, given.from(1) => scale.factor)
        },
    ),
    both(
        "defense",
        |world, entity, given| {
            let defense = world.defense(entity, borscope_module::AttackType(given.int_or(0, 0)?));
            if given.len() > 1 {
                DEFENSE.get(world, defense, given.from(1), Naming::Word)
            } else {
                Ok(defense.damage.factor.into())
            }
        },
        |world, entity, given| {
            let Some(defense) = for_attack_type(
                world.numbering().attack_type_count(),
                &mut world.entities[entity].settings.defense,
                given,
            ) else {
                return Ok(());
            };
            defense.block_ratio = given.float(6).or(defense.block_ratio);
            store(&mut defense.block_type, given.get(7));
            assign!(world, given.from(1) => defense.damage.factor, defense.pain, defense.knockdown, defense.block_power, defense.block_threshold)
        },
    ),
    both("running", |world, entity, given| RUNNING.get(world, entity, given, Naming::Word), set_running),
    both(
        "edelay",
        |world, entity, given| DELAY.get(world, entity, given, Naming::Word),
        |world, entity, given| {
            let delay = &mut world.entities[entity].settings.delay;
            _ = if given.get(0).int() == Some(1) {
                store(&mut delay.factor, given.get(1))
            } else {
                store(&mut delay.modifier, given.get(2))
            };
            assign!(world, given.from(2) => delay.cap.min, delay.cap.max, delay.range.min, delay.range.max)
        },
    ),
    parts("edgerange", &EDGE_RANGE).needing(1),
    parts("flash", &FLASH),
];

static DEFENSE: Table<Defense> = Table::new(
    "part of defense",
    "",
    &[&[
        readable("factor", |_, defense, _| Ok(defense.damage.factor.into())),
        readable("pain", |_, defense, _| Ok(f64::from(defense.pain).into())),
        readable("knockdown", |_, defense, _| Ok(defense.knockdown.into())),
        readable("blockpower", |_, defense, _| Ok(f64::from(defense.block_power).into())),
        readable("blockthreshold", |_, defense, _| Ok(f64::from(defense.block_threshold).into())),
        readable("blockratio", |_, defense, _| Ok(defense.block_ratio.unwrap_or(-1e8).into())),
        readable("blocktype", |_, defense, _| Ok(f64::from(defense.block_type.0).into())),
    ]],
);

static RUNNING: Table<EntityRef> = Table::new(
    "part of running",
    "",
    &[
        fields![|world, entity| world[entity].settings; "speed" => run_speed; "jumpy" => run_jump_height; "jumpx" => run_jump_distance;],
        flags![|world, entity| world[entity].settings; "land" => run, RunFlags::LAND; "movez" => run, RunFlags::Z_DOWN_ENABLED;],
    ],
);

static DELAY: Table<EntityRef> = Table::new(
    "part of edelay",
    "",
    &[
        fields![|world, entity| world[entity].settings.delay;
            "factor" => factor; "cap_min" => cap.min; "cap_max" => cap.max; "range_min" => range.min; "range_max" => range.max;
        ],
        &[readable("mode", |_, _, _| Ok(0.into()))],
    ],
);

static EDGE_RANGE: Table<EntityRef> = Table::new(
    "part of edgerange",
    "",
    &[fields![|world, entity| world[entity].settings; "x" => edge_range_x; "z" => edge_range_z;]],
);

static FLASH: Table<EntityRef> = Table::new(
    "part of flash",
    "",
    &[fields![|world, entity| world[entity].settings;
        "default" => flash.hit; "block" => flash.block; "noattack" => no_attack_flash;
    ]],
);

fn bits(control: AirControl, flags: [AirControl; 3]) -> i32 {
    flags.into_iter().zip(0..).map(|(flag, bit)| i32::from(control.intersects(flag)) << bit).sum()
}

/// The entry for the attack type that the first argument names. A table may be shorter than the list of types.
fn for_attack_type<'a, T: Clone + Default>(
    types: usize,
    table: &'a mut Arc<[T]>,
    given: Arguments,
) -> Option<&'a mut T> {
    if table.len() < types {
        *table = table.iter().cloned().chain(std::iter::repeat_with(T::default)).take(types).collect();
    }
    Arc::make_mut(table).get_mut(given.get(0).int()? as usize)
}

fn set_running(world: &mut World, entity: EntityRef, given: Arguments) -> Outcome<()> {
    let settings = &mut world.entities[entity].settings;
    if given.float(0).is_some_and(|speed| speed != 0.0) {
        settings.run |=
            RunFlags::X_LEFT_ENABLED | RunFlags::X_LEFT_INITIAL | RunFlags::X_RIGHT_ENABLED | RunFlags::X_RIGHT_INITIAL;
    }
    for (index, flags) in [(3, RunFlags::LAND), (4, RunFlags::Z_DOWN_ENABLED | RunFlags::Z_UP_ENABLED)] {
        given.get(index).int().into_iter().for_each(|on| settings.run.set(flags, on != 0));
    }
    assign!(world, given => settings.run_speed, settings.run_jump_height, settings.run_jump_distance)
}
