//! `openborvariant`: the state of the engine as a whole.

use borscope_module::EntityType;
use borscope_script::Value;
use borscope_traces::event::{Event, Tick};

use super::combat::{attack, last_attack};
use super::fields::Field;
use super::properties::{Table, accessors, assign, both, decoration, fields, kept, opaque, readable, writable};
use super::{Functions, Naming, constants, play};
use crate::scripting::Handle;
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[
    &[
        play("openborvariant", |world, given| VARIANT.get(world, (), given, Naming::Word)).keyed(
            0,
            &VARIANT,
            Naming::Word,
        ),
        play("changeopenborvariant setopenborvariant", |world, given| {
            VARIANT.set(world, (), given.at_least(2)?, Naming::Word)
        })
        .keyed(0, &VARIANT, Naming::Word),
    ],
    &accessors!(
        "get_global_config_property:4",
        "set_global_config_property:4",
        CONFIGURATION,
        Constant,
        |_, _given| ()
    ),
];

/// Rows that are worked out from the world and cannot be changed.
macro_rules! derived {
    (|$world:ident| $($spellings:literal => $value:expr;)*) => {
        &[$(readable($spellings, |$world, (), _| Ok($value.read($world)))),*]
    };
}

/// Which sample the engine plays for something. Scripts can put in another.
macro_rules! sounds {
    ($($spelling:literal => $file:literal;)*) => {
        &[$(both(
            $spelling,
            |world, (), _| Ok(world.scripting.surroundings.kept.get($spelling).copied().unwrap_or_else(|| world.engine_sound($file).into())),
            |world, (), given| Ok(_ = world.scripting.surroundings.kept.insert($spelling, given.int(0)?.into())),
        )),*]
    };
}

static VARIANT: Table<()> = Table::new(
    "variant",
    "",
    &[
        fields![|world, ()| world;
            "max_wall_height" => max_wall_height;
            "xpos" => camera.x; "ypos" => camera.y; "blockade" => camera.blockade;
            "scrollminx" => camera.limits_x.min; "scrollmaxx" => camera.limits_x.max;
            "scrollminz" => camera.limits_y.min; "scrollmaxz" => camera.limits_y.max;
            "background_height" => level.depth.background_height; "waiting" => level.waiting; "game_time" => level.time_left;
            "bossescount" => level.bosses_left; "numbosses" => level.settings.boss_count; "nojoin" => level.no_joining;
            "nopause" => level.settings.no_pause; "nofadeout" => level.settings.no_fade_out;
            "nosave" => level.settings.no_save; "noscreenshot" => level.settings.no_screenshot;
            "current_level" => campaign.entry; "current_set" => campaign.set; "current_stage" => campaign.stage;
            "slowmotion" => slow_motion.switch; "slowmotion_duration" => slow_motion.duration; "noaircancel" => settings.no_air_cancel;
            "lasthitx" => last_hit.position.x; "lasthity lasthita" => last_hit.position.y; "lasthitz" => last_hit.position.z;
             "lasthit_attacker" => last_hit.attacker; "lasthit_target" => last_hit.target;
            "textbox" => text_box; "smartbomber" => smart_bomber;
            "lightx" => level.scenery.light.x; "lightz" => level.scenery.light.y; "current_palette" => level.scenery.palette;
            "shadowalpha" => level.scenery.shadow_blend; "shadowcolor" => level.scenery.shadow_colour; "shadowopacity" => level.scenery.shadow_opacity;
        ],
        derived![|world|
        "count_enemies" => world.entities.count_of(EntityType::ENEMY);
        "count_players" => world.entities.count_of(EntityType::PLAYER);
        "count_npcs" => world.entities.count_of(EntityType::NPC);
        "count_entities" => world.entities.count();
        "ent_max" => world.entities.length();
        "self" => Some(world.acting).filter(|&entity| entity != crate::entity::EntityRef::COPY);
        "in_level" => world.level.active;
        "in_selectscreen" => screen_status(world);

        "pause game_paused" => i32::from(world.pause.is_some()) * 2;
        "showgo" => world.level.shows_go;
        "game_speed" => world.second();
        "fps" => world.setup.fps;
        "ticks" => (u64::from(world.frame_number.0) * 1000 / u64::from(world.setup.fps.max(1))) as u32;
        "hresolution" => world.screen_width();
        "vresolution" => world.screen_height();
        "levelwidth" => world.level.settings.width;
        "levelheight" => world.level.settings.panel_size.y;
        "player_min_z" => world.level.depth.min;
        "player_max_z" => world.level.depth.max;
        "panel_z" => world.level.depth.panel_z();
        "front_panel_z" => world.level.depth.front_panel_z();
        "neon_panel_z" => world.level.depth.neon_panel_z();
        "screen_panel_z" => world.level.depth.screen_panel_z();
        "shadow_z" => world.level.depth.panel_z() + 3;
        "hole_z" => world.level.depth.panel_z() + 4;
        "mirror_z" => world.level.depth.panel_z() + 45;
        "hud_z" => world.level.depth.front_panel_z() + 10_000;

        "numwalls" => world.level.walls.len();
        "numholes" => world.level.holes.len();
        "numbasemaps" => world.level.basemaps.len();
        "numlayers" => world.level.layers.len();
        "numpalettes" => world.level.palettes.len();
        "maxplayers max_players" => world.max_players();
        "sets_count" => world.module().level_order().sets.len();
        "models_cached" => world.module().models().len();
        "models_loaded" => world.models.all().count();
        "maxanimations" => world.numbering().animation_count();
        "maxattacktypes" => world.numbering().attack_type_count();
        "maxentityvars" => world.module().script_settings().entity_variables;
        "maxindexedvars" => world.module().script_settings().indexed_variables;
        "maxscriptvars" => world.module().script_settings().script_variables;
        "sample_play_id" => world.scripting.surroundings.sounds.plays;
        ],
        sounds![
            "global_sample_beat" => "beat1"; "global_sample_beep" => "beep"; "global_sample_beep_2" => "beep2";
            "global_sample_bike" => "bike"; "global_sample_block" => "block"; "global_sample_fall" => "fall";
            "global_sample_get" => "get"; "global_sample_get_2" => "money"; "global_sample_go" => "go";
            "global_sample_indirect" => "indirect"; "global_sample_jump" => "jump"; "global_sample_one_up" => "1up";
            "global_sample_pause" => "pause"; "global_sample_punch" => "punch"; "global_sample_time_over" => "timeover";
        ],
        &[
            both(
                "elapsed_time",
                |world, (), _| Ok(world.now.read(world)),
                |world, (), given| {
                    world.now = Tick::written(given.get(0)).unwrap_or(world.now);
                    Ok(_ = world.changing(|world| world.record(Event::ClockSet(world.now))))
                },
            ),
            // OpenBOR stops with an error when this is read.
            writable("levelpos", |world, (), given| assign!(world, given => world.level.progress)),
            both(
                "lasthit_attack",
                |world, (), _| Ok(last_attack(world)),
                |world, (), given| {
                    if let Some(Handle::Attack(place)) = Handle::of(given.get(0)) {
                        (world.last_hit.attack_box, world.last_hit.loose_attack) = (Some(place), None);
                    }
                    Ok(())
                },
            ),
            both("screen_status", |world, (), _| Ok(screen_status(world).into()), |_, (), _| Ok(())),
            both(
                "lasthitt",
                |world, (), _| Ok(world.last_attack().map_or(0, |attack| attack.attack_type.0).into()),
                |world, (), given| assign!(world, given => attack(world, last_attack(world))?.attack_type),
            ),
            readable("branchname", |world, (), _| Ok(world.text(&*world.campaign.branch.clone().unwrap_or_default()))),
            readable("current_branch", |world, (), _| {
                let branch = world.level_set().entries.get(world.campaign.entry).and_then(|entry| entry.branch.clone());
                Ok(branch.filter(|_| world.level.active).map(|branch| world.text(&*branch)).into())
            }),
            readable("current_scene", |_, (), _| Ok(Value::EMPTY)),
            readable("pakname", |world, (), _| Ok(world.text("game"))),
            readable("drawmethod_common", |_, (), _| Ok(Handle::CommonDrawMethod(()).into())),
            readable("drawmethod_default", |_, (), _| Ok(Handle::PlainDrawMethod(()).into())),
            readable("global_config", |_, (), _| Ok(Handle::Configuration(()).into())),
            both(
                "lasthitc",
                |world, (), _| Ok(world.last_hit.confirmed.read(world)),
                |world, (), given| {
                    use borscope_traces::event::{Hook, Observation};
                    if let Some(hook @ (Hook::TakeDamage | Hook::OnDeath)) = world.running_hook() {
                        world.observe_script(Observation::LastHitTooLate(hook));
                    }
                    super::properties::assign!(world, given => world.last_hit.confirmed)
                },
            ),
            both("vscreen background", |_, (), _| Ok(Handle::Screen(()).into()), |_, (), _| Ok(())),
            // No menu is ever open, and the options are OpenBOR's defaults.
            kept(
                "in_{cheat_options,control_options,enginecreditsscreen,gameoverscreen,halloffamescreen,load_game,menuscreen}",
                0,
            ),
            kept(
                "in_{new_game,options,showcomplete,sound_options,start_game,system_options,titlescreen,video_options}",
                0,
            ),
            kept(
                "cheats gfx_x_offset gfx_y_offset_adj viewport{x,y,w,h} nogameover nohof noshowcomplete freeram totalram usedram",
                0,
            ),
            kept("gfx_y_offset", -4),
            kept("skiptoset", -1),
            kept("effectvol musicvol soundvol", 100),
            kept("in_button_config maxglobalvars", 0),
            kept("maxsoundchannels", 256),
            kept("pixelformat", 1),
            kept("porting", 2),
            opaque("player player{1..4}"),
            decoration("music_channel hud_common_{main,mp,opponent} hud_load hud_loading"),
        ],
    ],
);

static CONFIGURATION: Table<()> = Table::new(
    "global configuration property",
    "GLOBAL_CONFIG_PROPERTY_",
    &[
        fields![|world, ()| world;
            "AJSPECIAL" => settings.special_key; "BLOCK_RATIO" => settings.block_ratio; "BLOCK_TYPE" => settings.block_type;
            "CHEATS" => settings.cheats; "SHOW_GO" => level.shows_go;
        ],
        &[readable("FLASH", |_, (), _| Ok(Handle::Configuration(()).into()))],
    ],
);

fn screen_status(world: &World) -> i32 {
    world.select_screen.and(constants::fixed("IN_SCREEN_SELECT")).unwrap_or(0)
}
