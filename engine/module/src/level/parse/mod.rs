//! Reads a level file.

mod entries;
mod scenery;

use std::sync::LazyLock;

use crate::commands::{Row, Table, play, show, unshown};
use crate::game::select::allowed_models;
use crate::text::{Line, Reader};
use crate::*;

#[derive(Default)]
pub(crate) struct Parser {
    level: Level,
    depth: DepthLimits,
    entry: entries::Draft,
    scenery: scenery::Draft,
    blocked: bool,
    end_hole: bool,
    basemap_area: usize,
}

pub(crate) static TABLE: LazyLock<Table<Parser>> =
    LazyLock::new(|| Table::new(&[ROWS, entries::ROWS, scenery::ROWS]).with_includes());

const ROWS: &[Row<Parser>] = &[
    play("load", |file, line| file.level.steps.extend(LoadStep::load(line))),
    play("allowselect", |file, line| file.level.steps.push(LoadStep::AllowSelect(allowed_models(line)))),
    play("updatescript", |file, line| file.script("updatescript", line)),
    play("updatedscript", |file, line| file.script("updatedscript", line)),
    play("keyscript", |file, line| file.script("keyscript", line)),
    play("levelscript", |file, line| file.script("levelscript", line)),
    play("endlevelscript", |file, line| file.script("endlevelscript", line)),
    play("direction", |file, line| {
        let scroll = line.one_of(1, Severity::Warning, "direction", DIRECTIONS);
        file.settings().scroll = scroll.unwrap_or(file.settings().scroll);
    }),
    play("scrollspeed", |file, line| file.settings().scroll_speed = line.float(1)),
    play("cameratype", |file, line| file.settings().camera_type = line.int(1)),
    play("cameraoffset", |file, line| {
        [file.level.settings.camera_offset_x, file.level.settings.camera_offset_z] = line.ints();
    }),
    play("facing", |file, line| file.settings().facing = Facing(line.int(1))),
    play("gravity", |file, line| file.settings().gravity = line.float(1) / 100.0),
    play("maxfallspeed", |file, line| file.settings().max_fall_speed = line.float(1) / 10.0),
    play("maxtossspeed", |file, line| file.settings().max_toss_speed = line.float(1) / 10.0),
    play("spawn{1..4}", |file, line| {
        let [x, z, y] = line.ints();
        let y = if y < 0 { drop_height(line.module()) } else { y as f32 };
        file.settings().player_starts[line.player()] = Vec3::new(x as f32, y, z as f32);
    }),
    play("settime", |file, line| file.settings().time = if line.int(1) < 0 { 100 } else { line.int(1).min(100) }),
    play("noreset", |file, line| file.settings().no_time_reset = line.int(1)),
    play("type", |file, line| {
        let settings = file.settings();
        [settings.kind, settings.no_special] = line.ints();
        settings.no_hurt |= line.on(3);
    }),
    play("nohit", |file, line| file.settings().no_hit |= line.on(1)),
    play("noslow", |file, line| file.settings().boss_slow &= !line.on(1)),
    play("setweap", |file, line| file.settings().weapon = line.int(1)),
    play("stagenumber", |file, line| file.settings().stage_number = Some(line.int(1))),
    play("nopause", |file, line| file.settings().no_pause = line.on(1)),
    play("wall", |file, line| file.level.walls.push(terrain(line))),
    play("hole", |file, line| file.level.holes.push(terrain(line))),
    play("basemap", Parser::add_basemap),
    play("blocked", |file, line| file.blocked = line.on(1)),
    play("endhole", |file, line| file.end_hole = line.on(1)),
    play("bgspeed", |file, line| file.settings().background_speed_x = directed_speed(line)),
    show("vbgspeed", |file, line| file.settings().background_speed_y = directed_speed(line)),
    show("rock", |file, line| file.settings().rocking = line.int(1)),
    show("mirror", |file, line| file.settings().mirror = line.on(1)),
    show("palette", |file, line| file.level.palettes.push(line.image(1))),
    show("notime", |file, line| file.settings().hide_time = line.on(1)),
    show("nofadeout", |file, line| file.settings().no_fade_out = line.on(1)),
    show("nosave", |file, line| file.settings().no_save = line.on(1)),
    show("noscreenshot", |file, line| file.settings().no_screenshot = line.on(1)),
    show("bossmusic", |file, line| file.settings().boss_music = Some(music(line))),
    unshown("loadingbg"),
];

const DIRECTIONS: [(&str, Scroll); 11] = [
    ("right", Scroll::RIGHT),
    ("left", Scroll::LEFT),
    ("up", Scroll::UP),
    ("down", Scroll::DOWN),
    ("in", Scroll::INWARD),
    ("out", Scroll::OUTWARD),
    ("both", Scroll::RIGHT.union(Scroll::BACK)),
    ("rightleft", Scroll::RIGHT.union(Scroll::BACK)),
    ("leftright", Scroll::LEFT.union(Scroll::BACK)),
    ("inout", Scroll::INWARD.union(Scroll::BACK)),
    ("outin", Scroll::OUTWARD.union(Scroll::BACK)),
];

pub(crate) fn parse(module: &Module, path: &str, depth: DepthLimits) -> Level {
    let mut file = Parser { depth, ..Parser::default() };
    file.level.settings = LevelSettings::standard(module, path);
    let reader = Reader::new(module, path);
    if reader.read(&TABLE, &mut file) && file.settings().panel_count == 0 {
        reader.whole_file(Severity::Error, "the level has no `order` of panels");
    }
    file.arrange_scenery(&reader);
    let settings = file.settings();
    settings.width = settings.panel_count.saturating_mul(settings.panel_size.x).max(module.video().width);
    file.close_exit(module);
    Level { report: reader.finish(), ..file.level }
}

impl LevelSettings {
    /// The settings of a level whose file says nothing.
    pub fn standard(module: &Module, path: &str) -> Self {
        let LevelOrder { gravity, max_fall_speed, max_toss_speed, .. } = *module.level_order();
        Self {
            path: path.into(),
            scroll: Scroll::RIGHT,
            scroll_speed: 1.0,
            gravity,
            max_fall_speed,
            max_toss_speed,
            player_starts: [Vec3::new(0.0, drop_height(module), 0.0); 4],
            time: 100,
            boss_slow: true,
            ..Self::default()
        }
    }
}

impl Parser {
    fn settings(&mut self) -> &mut LevelSettings {
        &mut self.level.settings
    }

    fn script(&mut self, hook: &'static str, line: &Line) {
        self.level.steps.extend(line.script(Severity::Error).map(|source| LoadStep::Script { hook, source }));
    }

    fn add_basemap(&mut self, line: &Line) {
        let [x, z, width, depth, left_height, right_height] = std::array::from_fn(|place| line.float(place + 1));
        let ramp = Ramp { x, z, width, depth, left_height, right_height, level_from: line.truncated(7) };
        match (self.basemap_area <= Basemap::MAX_AREA).then(|| Basemap::ramp(ramp)).flatten() {
            Some(basemap) => {
                self.basemap_area += basemap.heights.len();
                self.level.basemaps.push(basemap);
            }
            None => line.error(0, format!("the base maps cover more than {} pixels", Basemap::MAX_AREA)),
        }
    }

    /// Adds the wall of `blocked` and the hole of `endhole`, which both slant back to the left.
    fn close_exit(&mut self, module: &Module) {
        let LevelSettings { width, panel_size, .. } = self.level.settings;
        let slant = panel_size.y as f32;
        let exit = |x: i32, height: i32| Terrain {
            x: x as f32,
            z: self.depth.max as f32,
            upper_left: -slant,
            upper_right: 1000.0,
            lower_right: 1000.0,
            depth: slant,
            height: height as f32,
            ..Terrain::default()
        };
        self.level
            .walls
            .extend(self.blocked.then(|| exit(width - 30, module.level_order().max_wall_height.wrapping_add(1))));
        self.level.holes.extend(self.end_hole.then(|| exit(width, 0)));
    }
}

fn drop_height(module: &Module) -> f32 {
    (module.video().height + 60) as f32
}

fn terrain(line: &Line) -> Terrain {
    let numbers = std::array::from_fn(|place| line.float(place + 1));
    Terrain { kind: line.truncated(9), ..Terrain::from_numbers(numbers) }
}

fn directed_speed(line: &Line) -> f32 {
    if line.on(2) { -line.float(1) } else { line.float(1) }
}

fn music(line: &Line) -> Music {
    Music { path: line.name(1), offset: leading_int(line.bytes(2)) }
}
