//! The level in play: its entries, camera, timer and end.

mod camera;
mod course;
mod entries;
mod scenery;
mod succession;
mod timer;

use std::sync::Arc;

use borscope_module::{Basemap, DepthLimits, Layer, LevelSettings, Module, Scroll, Span, SpawnEntry, Terrain};
use borscope_traces::event::{Hold, Tick};

pub(crate) use camera::Camera;
pub(crate) use scenery::Scenery;

#[derive(Clone)]
pub struct LevelState {
    /// False while the game loads and on the select screen, where only gravity and depth mean anything.
    pub active: bool,
    pub settings: LevelSettings,
    pub depth: DepthLimits,
    pub walls: Arc<Vec<Terrain>>,
    pub holes: Arc<Vec<Terrain>>,
    pub basemaps: Arc<Vec<Basemap>>,
    pub layers: Arc<Vec<Layer>>,
    pub palettes: Arc<[Arc<str>]>,
    pub scenery: Scenery,

    pub entries: Arc<Vec<SpawnEntry>>,
    pub next_entry: usize,
    /// How far the level has scrolled. Against its end, this keeps counting ticks.
    pub progress: i32,
    pub waiting: bool,
    pub group: Span,
    pub bosses_left: i32,
    pub no_joining: bool,
    /// The arrow that urges the players on shows until this.
    pub go_until: Tick,
    pub shows_go: bool,
    hold: Hold,

    /// Ticks.
    pub time_left: i32,
    /// The count that timetick.c last saw.
    last_count: i32,
    /// Whether time ran out with no life or credit left.
    pub out_of_time: bool,

    pub completed: bool,
    pub completed_by_boss: bool,
    /// Whether the last boss has come to rest, which ends the slow motion.
    pub boss_landed: bool,
    /// The end-game state: nothing thinks, and the level ends with this frame.
    pub over: bool,
    /// What scripts ask for, which takes effect when the frame ends.
    pub force_finish: bool,
    pub force_game_over: bool,
    /// A script has left the set, for the menu or for another game.
    pub ends_game: bool,
}

impl LevelState {
    pub fn outside(module: &Module) -> Self {
        let order = module.level_order();
        let (gravity, max_fall_speed, max_toss_speed) = (order.gravity, order.max_fall_speed, order.max_toss_speed);
        Self {
            active: false,
            settings: LevelSettings { gravity, max_fall_speed, max_toss_speed, ..LevelSettings::default() },
            depth: module.video().depth,
            walls: Arc::default(),
            holes: Arc::default(),
            basemaps: Arc::default(),
            layers: Arc::default(),
            palettes: Arc::default(),
            scenery: Scenery::default(),
            entries: Arc::default(),
            next_entry: 0,
            progress: 0,
            waiting: false,
            group: Span::new(100, 100),
            bosses_left: 0,
            no_joining: false,
            go_until: Tick(0),
            shows_go: false,
            hold: Hold::Nothing,
            time_left: 0,
            last_count: 0,
            out_of_time: false,
            completed: false,
            completed_by_boss: false,
            boss_landed: false,
            over: false,
            force_finish: false,
            force_game_over: false,
            ends_game: false,
        }
    }

    /// Whether it scrolls in any of these ways.
    pub fn scrolls(&self, ways: Scroll) -> bool {
        self.settings.scroll.intersects(ways)
    }

    /// Whether entities have no room to move in depth.
    pub fn is_flat(&self) -> bool {
        self.depth.min == self.depth.max
    }

    /// Whether the scenery moves up or down while the players stay where they are.
    pub fn is_lift(&self) -> bool {
        self.scrolls(Scroll::UP | Scroll::DOWN)
    }

    /// A `type 1` level, which ends when its time or its things to break run out.
    pub fn is_bonus(&self) -> bool {
        self.settings.kind == 1
    }

    /// A `type 2` level, which has no display and takes no new players.
    pub fn is_cutscene(&self) -> bool {
        self.settings.kind == 2
    }
}
