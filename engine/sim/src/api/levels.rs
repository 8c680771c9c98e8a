//! The level, its set, and the ways out of it.

use std::sync::Arc;

use borscope_module::{LayerKind, LevelSet, Terrain};
use borscope_script::Value;

use super::fields::Field;
use super::properties::{Table, accessors, assign, both, fields, kept, opaque, readable};
use super::{Arguments, Functions, Naming, Outcome, play, unshown};
use crate::scripting::Handle;
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[
    &[
        play("getlevelproperty", |world, given| LEVEL.get(world, (), given, Naming::Word)).keyed(
            0,
            &LEVEL,
            Naming::Word,
        ),
        play("changelevelproperty", |world, given| LEVEL.set(world, (), given.at_least(2)?, Naming::Word)).keyed(
            0,
            &LEVEL,
            Naming::Word,
        ),
        play("get_set_handle", |world, given| {
            let set = given.int(0)?.cast_unsigned();
            Ok(((set as usize) < world.module().level_order().sets.len()).then_some(Handle::Set(set)).into())
        }),
        play("jumptobranch", |world, given| {
            (world.campaign.branch, world.level.over) =
                (Some(given.string(0, world)?.into()), given.int_or(1, world.level.over.into())? != 0);
            world.changing(|_| ())
        }),
        play("finishlevel", |world, _| world.changing(|world| world.level.force_finish = true)),
        play("gameover", |world, _| world.changing(|world| world.level.force_game_over = true)),
        // A run is one game, so it ends here.
        play("gotomainmenu", |world, _| world.changing(|world| world.level.ends_game = true)),
        play("playgame", |world, _| world.changing(|world| (world.level.ends_game, world.level.over) = (true, true))),
        play("shutdown", |world, given| {
            Err(format!("the script ends the game: {}", given.string(1, world).unwrap_or_default().trim()))
        }),
        // A run is always a first playthrough, with nothing saved and nothing being recorded.
        play("getsaveinfo", |world, given| {
            Ok(if given.string(1, world)?.to_ascii_lowercase().ends_with("name") { world.text("") } else { 0.into() })
        }),
        play("getrecordingstatus", |_, _| Ok(0.into())),
        unshown("loadgamefile hallfame options"),
        // Recording changes nothing, and a run starts with no saved recording to play back.
        unshown("recordinputs"),
    ],
    &accessors!("get_level_property", "set_level_property", LEVEL, Constant, |_, _given| ()),
    &accessors!("get_set_property", "set_set_property", SET, Constant, |world, given| match Handle::of(given.get(0)) {
        Some(Handle::Set(set)) => set as usize,
        _ => world.campaign.set,
    }),
];

static LEVEL: Table<()> = Table::new(
    "level property",
    "LEVEL_PROPERTY_",
    &[
        fields![|world, ()| world.level;
            "bgspeed AUTO_SCROLL_X" => settings.background_speed_x; "vbgspeed AUTO_SCROLL_Y" => settings.background_speed_y;
            "cameraxoffset CAMERA_OFFSET_X" => settings.camera_offset_x; "camerazoffset CAMERA_OFFSET_Z" => settings.camera_offset_z;
            "gravity GRAVITY" => settings.gravity; "maxfallspeed MAX_FALL_VELOCITY" => settings.max_fall_speed;
            "maxtossspeed MAX_TOSS_VELOCITY" => settings.max_toss_speed; "scrollspeed SCROLL_VELOCITY" => settings.scroll_speed;
            "type TYPE" => settings.kind; "quake QUAKE" => scenery.quake; "rock ROCKING" => settings.rocking; "MIRROR" => settings.mirror;
            "BOSS_COUNT" => bosses_left; "BOSS_SLOW" => settings.boss_slow; "COMPLETE_FORCE" => force_finish; "FACING" => settings.facing;
            "DAMAGE_FROM_ENEMY" => settings.no_hurt; "DAMAGE_FROM_PLAYER" => settings.no_hit; "SPECIAL_DISABLE" => settings.no_special;
            "POSITION_X" => progress; "SCROLL_DIRECTION" => settings.scroll; "SIZE_X" => settings.width; "WAITING" => waiting;
            "TIME_DISPLAY" => settings.hide_time; "TIME_RESET" => settings.no_time_reset; "TIME_SET" => settings.time; "WEAPON" => settings.weapon;
        ],
        &[
            both(
                "wall",
                |world, (), given| read_patch(world, false, given),
                |world, (), given| write_patch(world, false, given),
            ),
            both(
                "hole",
                |world, (), given| read_patch(world, true, given),
                |world, (), given| write_patch(world, true, given),
            ),
            readable("NAME", |world, (), _| Ok(world.text(&*world.level.settings.path.clone()))),
            readable("WALL_COUNT", |world, (), _| Ok(world.level.walls.len().read(world))),
            readable("HOLE_COUNT", |world, (), _| Ok(world.level.holes.len().read(world))),
            readable("BASEMAP_COUNT", |world, (), _| Ok(world.level.basemaps.len().read(world))),
            readable("PALETTE_COUNT", |world, (), _| Ok(world.level.palettes.len().read(world))),
            readable("SPAWN_COUNT", |world, (), _| Ok(world.level.entries.len().read(world))),
            both("basemap", super::basemaps::read, super::basemaps::write),
            both(
                "QUAKE_TIME",
                |world, (), _| Ok(world.level.scenery.quake_fades_at.read(world)),
                |world, (), given| assign!(world, given => world.level.scenery.quake_fades_at),
            ),
            both(
                "TIME_ADVANCE",
                |world, (), _| Ok(world.camera.updated_at.read(world)),
                |world, (), given| assign!(world, given => world.camera.updated_at),
            ),
            readable("TEXT_OBJECT_COUNT", |world, (), _| {
                Ok(world
                    .scripting
                    .surroundings
                    .text_objects
                    .keys()
                    .next_back()
                    .map_or(0, |&last| i32::from(last) + 1)
                    .into())
            }),
            kept("AUTO_SCROLL_DIRECTION BOSS_MUSIC_{NAME,OFFSET}", 0),
            opaque("SCRIPT_{LEVEL_END,LEVEL_START,KEY,UPDATE,UPDATED}"),
            opaque(
                "{BASEMAP,HOLE,WALL,PALETTE,PALETTE_BLENDING,SPAWN,SPAWN_PLAYER,TEXT_OBJECT}_COLLECTION LAYER_BACKGROUND_DEFAULT_HANDLE",
            ),
            opaque("LAYER_{,BACKGROUND_,FOREGROUND_,FRONTPANEL_,GENERIC_,PANEL_,REF_,WATER_}COLLECTION"),
            readable("LAYER_COUNT LAYER_REF_COUNT", |world, (), _| Ok(world.level.layers.len().read(world))),
            readable("LAYER_BACKGROUND_COUNT", |world, (), _| count_layers(world, LayerKind::BackLayer)),
            readable("LAYER_FOREGROUND_COUNT", |world, (), _| count_layers(world, LayerKind::FrontLayer)),
            readable("LAYER_FRONTPANEL_COUNT", |world, (), _| count_layers(world, LayerKind::FrontPanel)),
            readable("LAYER_GENERIC_COUNT", |world, (), _| count_layers(world, LayerKind::Generic)),
            readable("LAYER_WATER_COUNT", |world, (), _| count_layers(world, LayerKind::Water)),
            readable("LAYER_PANEL_COUNT", |world, (), _| Ok(world.level.settings.panel_count.into())),
        ],
    ],
);

/// Whether it is a hole, and its index.
type Patch = (bool, usize);

static PATCH: Table<Patch> = Table::new(
    "wall or hole property",
    "",
    &[fields![|world, chosen| patch(world, chosen);
        "x" => x; "z" => z; "depth" => depth; "height" => height; "type" => kind;
        "upperleft" => upper_left; "lowerleft" => lower_left; "upperright" => upper_right; "lowerright" => lower_right;
    ]],
);

macro_rules! set_fields {
    ($($spellings:literal => $field:ident;)*) => {
        &[$(readable($spellings, |world, index, _| Ok(set(world, index).$field.read(world)))),*]
    };
}

static SET: Table<usize> = Table::new(
    "set property",
    "SET_PROPERTY_",
    &[
        set_fields![
            "LIVES" => lives; "CREDITS" => credits; "PLAYER_MAX" => max_players; "MP_RECOVER_TYPE" => mp_type; "SAVE_TYPE" => save;
            "COMPLETE_FLAG" => if_complete; "COMPLETE_SKIP" => no_show_complete; "CONTINUE_SCORE_TYPE" => continue_score;
            "GAME_OVER_SKIP" => no_game_over; "HOF_DISABLE" => no_hall_of_fame; "SELECT_NO_SAME" => no_same;
            "MUSIC_FADE_TIME" => music_fade; "MUSIC_OVERLAP" => music_overlap;
        ],
        &[
            readable("NAME", |world, index, _| Ok(world.text(&*set(world, index).name.clone()))),
            readable("LEVELSET_COUNT", |world, index, _| Ok(set(world, index).entries.len().read(world))),
            opaque("LEVELSET_COLLECTION"),
            kept("SELECT_DISABLE", 0),
        ],
    ],
);

fn set(world: &World, index: usize) -> &LevelSet {
    world.game.level_set(index)
}

fn count_layers(world: &World, kind: LayerKind) -> Outcome {
    Ok(world.level.layers.iter().filter(|layer| layer.kind == kind).count().read(world))
}

fn patches(world: &mut World, is_hole: bool) -> &mut Arc<Vec<Terrain>> {
    if is_hole { &mut world.level.holes } else { &mut world.level.walls }
}

/// Naming one past the end makes it.
fn patch(world: &mut World, (is_hole, index): Patch) -> &mut Terrain {
    let patches = Arc::make_mut(patches(world, is_hole));
    patches.resize(patches.len().max(index + 1), Terrain::default());
    &mut patches[index]
}

fn read_patch(world: &mut World, is_hole: bool, given: Arguments) -> Outcome {
    let count = patches(world, is_hole).len();
    let index = given.read(0, &format!("an index below {count}"), |index| {
        Some(index.int()? as usize).filter(|&index| index < count)
    })?;
    PATCH.get(world, (is_hole, index), given.from(1), Naming::Word)
}

fn write_patch(world: &mut World, is_hole: bool, given: Arguments) -> Outcome<()> {
    let index = given.read(0, "an index from 0 to 65535", |index: Value| u16::try_from(index.int()?).ok())?;
    PATCH.set(world, (is_hole, index.into()), given.from(1), Naming::Word).map(drop)
}
