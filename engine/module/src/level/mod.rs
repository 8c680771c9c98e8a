//! A level file, parsed.

pub(crate) mod parse;
mod scenery;
mod spawn;

use std::sync::Arc;

pub use scenery::*;
pub use spawn::*;

use crate::{Facing, LoadStep, Point, Report, Scroll, Terrain, Vec3};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub settings: LevelSettings,
    /// One for each `at` line, in the order of the file.
    pub entries: Vec<SpawnEntry>,
    /// The wall of `blocked` is the last.
    pub walls: Vec<Terrain>,
    /// The hole of `endhole` is the last.
    pub holes: Vec<Terrain>,
    pub basemaps: Vec<Basemap>,
    /// The background, then the other layers in the order of the file, then the panels from left to right.
    pub layers: Vec<Layer>,
    /// The files that `setpalette` chooses from; palette 1 comes first.
    pub palettes: Vec<Arc<str>>,
    pub steps: Vec<LoadStep>,
    pub report: Report,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelSettings {
    pub path: Arc<str>,
    /// All panels side by side, and at least the screen's width.
    pub width: i32,
    /// The size of the last panel declared.
    pub panel_size: Point,
    pub panel_count: i32,
    pub scroll: Scroll,
    pub scroll_speed: f32,
    pub camera_type: i32,
    pub camera_offset_x: i32,
    pub camera_offset_z: i32,
    pub facing: Facing,
    pub gravity: f32,
    pub max_fall_speed: f32,
    pub max_toss_speed: f32,
    /// Where each player appears, from the screen's left edge and the least depth. `x` and `z` of 0 mean anywhere.
    pub player_starts: [Vec3; 4],
    /// The timer's start, in counts of two seconds; 0 for no limit.
    pub time: i32,
    pub hide_time: bool,
    /// From 1 the timer does not start again when a player respawns or joins; from 2, nor after a `wait`.
    pub no_time_reset: i32,
    /// 1 is a bonus level, which ends when its obstacles and items are gone; 2 has no status bar and no joining.
    pub kind: i32,
    pub no_special: i32,
    /// Whether players are safe from enemies.
    pub no_hurt: bool,
    /// Whether players are safe from each other.
    pub no_hit: bool,
    /// Whether the last boss's defeat slows the game.
    pub boss_slow: bool,
    pub boss_count: i32,
    /// The weapon that players start with; 0 for the one they have.
    pub weapon: i32,
    pub stage_number: Option<i32>,
    pub no_pause: bool,
    pub no_fade_out: bool,
    pub no_save: bool,
    pub no_screenshot: bool,
    pub rocking: i32,
    pub mirror: bool,
    pub background_speed_x: f32,
    pub background_speed_y: f32,
    pub music: Option<Music>,
    pub boss_music: Option<Music>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Music {
    pub path: Arc<str>,
    /// Where it starts again when it loops.
    pub offset: i32,
}
