//! models.txt.

use std::sync::LazyLock;

use rayon::prelude::*;
use strum::EnumCount;

use crate::commands::{Row, Table, play, show, unshown};
use crate::text::{Line, Reader};
use crate::*;

/// The most models that models.txt may list.
pub const MAX_MODELS: usize = 50_000;
/// The highest value of a `max...` command.
pub const MAX_NUMBERED: usize = 2_000;

const STANDARD_PATH: &str = "data/models.txt";

#[derive(Default)]
pub(crate) struct Parser {
    settings: GameSettings,
    combo_delay: Option<i32>,
    series_limits: [usize; Series::COUNT],
    attack_types: usize,
    entries: Vec<ModelEntry>,
}

pub(crate) static TABLE: LazyLock<Table<Parser>> = LazyLock::new(|| Table::new(&[ROWS]));

const ROWS: &[Row<Parser>] = &[
    play("load", |list, line| list.add(line, true)),
    play("know", |list, line| list.add(line, false)),
    play("maxdowns", |list, line| list.series_limits[Series::Down as usize] = limit(line)),
    play("maxups", |list, line| list.series_limits[Series::Up as usize] = limit(line)),
    play("maxbackwalks", |list, line| list.series_limits[Series::BackWalk as usize] = limit(line)),
    play("maxwalks", |list, line| list.series_limits[Series::Walk as usize] = limit(line)),
    play("maxidles", |list, line| list.series_limits[Series::Idle as usize] = limit(line)),
    play("maxfreespecials", |list, line| list.series_limits[Series::FreeSpecial as usize] = limit(line)),
    play("maxattacks", |list, line| list.series_limits[Series::Attack as usize] = limit(line)),
    play("maxfollows", |list, line| list.series_limits[Series::Follow as usize] = limit(line)),
    play("maxattacktypes", |list, line| list.attack_types = limit(line)),
    // It only makes copies of the one entity box.
    play("collisions.max", |_, _| ()),
    play("global_config_game_speed:none", |list, line| match line.int(1) {
        speed @ 1..=10_000 => list.settings.game_speed = speed,
        _ => line.error(1, "expected from 1 to 10000 ticks a second"),
    }),
    play("combodelay", |list, line| list.combo_delay = Some(line.int(1))),
    play("ajspecial", |list, line| list.settings.special_key = SpecialKey(line.choice::<SpecialKey>(1))),
    play("autoland", |list, line| list.settings.auto_land = line.int(1)),
    play("nolost", |list, line| list.settings.no_lost = line.on(1)),
    play("nocost", |list, line| list.settings.no_cost = line.on(1)),
    play("noaircancel", |list, line| list.settings.no_air_cancel = line.int(1)),
    play("nochipdeath", |list, line| list.settings.no_chip_death = line.on(1)),
    play("nodropen", |list, _| list.settings.no_drop_enemies = true),
    play("nodropspawn", |list, _| list.settings.no_drop_spawn = true),
    play("nomaxrushreset", |list, line| list.settings.no_max_rush_reset = line.int(1)),
    play("mpblock", |list, line| list.settings.block_type = BlockType(line.int(1))),
    play("blockratio", |list, line| list.settings.block_ratio = line.on(1)),
    play("versusdamage", |list, line| list.settings.versus_damage = [false, true].get(line.int(1) as usize).copied()),
    play("lifescore", |list, line| list.settings.life_score = line.int(1)),
    play("credscore", |list, line| list.settings.credit_score = line.int(1)),
    play("nocheats", |list, line| {
        if line.on(1) {
            list.settings.cheats -= Cheats::MASTER_MENU;
        }
    }),
    play("global_config_cheats:4", |list, line| list.settings.cheats = line.switches(1)),
    play("dropv", |list, line| list.settings.drop_velocity = Vec3::new(line.float(2), line.float(1), line.float(3))),
    play("jumpheight", |list, line| list.settings.jump_height = line.float(1)),
    play("jumpspeed", |list, line| list.settings.jump_speed = line.float(1)),
    play("grabdistance", |list, line| list.settings.grab_distance = line.float(1)),
    play("move_noatk_factor", |list, line| list.settings.restraint.move_factor = line.float(1)),
    play("group_noatk_factor", |list, line| list.settings.restraint.group_factor = line.float(1)),
    play("agg_noatk_factor", |list, line| list.settings.restraint.aggression_factor = line.float(1)),
    play("offscreen_noatk_factor", |list, line| list.settings.restraint.offscreen_factor = line.float(1)),
    play("min_noatk_chance", |list, line| list.settings.restraint.min_chance = line.float(1)),
    play("max_noatk_chance", |list, line| list.settings.restraint.max_chance = line.float(1)),
    play("noatk_duration", |list, line| list.settings.restraint.duration = line.float(1)),
    play("global_config_flash_z_source:4", |list, line| list.settings.flash.z_source = line.int(1)),
    show("global_config_flash_layer_adjust:4", |list, line| list.settings.flash.layer_adjust = line.int(1)),
    show("global_config_flash_layer_source:4", |list, line| list.settings.flash.layer_source = line.int(1)),
    show("colourselect", |list, line| list.settings.colour_select = line.on(1)),
    show("spdirection", |list, line| list.settings.select_directions = line.ints()),
    unshown("music nodebug"),
];

pub(crate) fn parse(module: &Module, report: &mut Report) -> (GameSettings, Numbering, Vec<ModelEntry>) {
    let read = |path| {
        let (reader, mut list) = (Reader::new(module, path), Parser::default());
        reader.read(&TABLE, &mut list);
        (list, reader.finish())
    };
    let numbering = |list: &Parser| Numbering::new(list.series_limits, list.attack_types);
    let path = &*module.video().models_file;
    let (mut list, problems) = read(path);
    report.append(problems);
    // OpenBOR takes the limits from models.txt even when video.txt names another list.
    let numbering = if path == STANDARD_PATH { numbering(&list) } else { numbering(&read(STANDARD_PATH).0) };

    list.entries.par_iter_mut().for_each(|entry| {
        if let Some(name) = Reader::new(module, &entry.path).first_argument("name") {
            entry.name = name;
        }
    });
    list.settings.combo_delay = list.combo_delay.unwrap_or(list.settings.game_speed / 2);
    (list.settings, numbering, list.entries)
}

impl Parser {
    fn add(&mut self, line: &Line, preload: bool) {
        if self.entries.len() == MAX_MODELS {
            return line.error(0, format!("more than {MAX_MODELS} models are listed"));
        }
        let path = line.file(2, if preload { Severity::Error } else { Severity::Warning });
        let path = path.unwrap_or_else(|| line.name(2));
        self.entries.push(ModelEntry { name: line.name(1), path, preload, place: line.place() });
    }
}

fn limit(line: &Line) -> usize {
    let limit = line.int(1).max(0) as usize;
    if limit > MAX_NUMBERED {
        line.error(1, format!("borscope allows at most {MAX_NUMBERED}"));
    }
    limit.min(MAX_NUMBERED)
}
