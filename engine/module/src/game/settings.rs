//! What the game-wide files hold, with OpenBOR's defaults.

use std::sync::Arc;

use crate::{BlockType, Cheats, Flash, Place, SpecialKey, Vec3};

/// A `load` or `know` line of models.txt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelEntry {
    /// From the `name` line of its file, which wins over the name in models.txt.
    pub name: Arc<str>,
    pub path: Arc<str>,
    /// Whether it is loaded at the start (`load`) or only when needed (`know`).
    pub preload: bool,
    pub place: Place,
}

/// The settings of models.txt.
#[derive(Clone, Debug, PartialEq)]
pub struct GameSettings {
    /// Ticks in a second.
    pub game_speed: i32,
    /// The most ticks between two keys of a command sequence.
    pub combo_delay: i32,
    pub special_key: SpecialKey,
    /// How a thrown player lands safely: 0 by keys, 1 always, 2 never.
    pub auto_land: i32,
    /// Whether a weapon is kept while grabbing.
    pub no_lost: bool,
    /// Whether a special costs energy only if it hits.
    pub no_cost: bool,
    pub no_air_cancel: i32,
    pub no_chip_death: bool,
    /// Whether enemies stay standing when a player joins or respawns.
    pub no_drop_enemies: bool,
    /// Whether entities appear on the ground in place of dropping in from above.
    pub no_drop_spawn: bool,
    pub no_max_rush_reset: i32,
    pub block_type: BlockType,
    /// Whether a blocked hit deals a quarter of its force.
    pub block_ratio: bool,
    /// Whether players can hurt each other; `None` leaves it to the options menu.
    pub versus_damage: Option<bool>,
    pub life_score: i32,
    pub credit_score: i32,
    pub colour_select: bool,
    /// For each player on the select screen, 1 faces right.
    pub select_directions: [i32; 4],
    pub cheats: Cheats,
    pub flash: Flash,
    pub drop_velocity: Vec3,
    pub jump_height: f32,
    /// Negative: each model's walking speed.
    pub jump_speed: f32,
    pub grab_distance: f32,
    pub restraint: Restraint,
}

impl Default for GameSettings {
    fn default() -> Self {
        Self {
            game_speed: 200,
            combo_delay: 100,
            special_key: SpecialKey::SPECIAL,
            auto_land: 0,
            no_lost: false,
            no_cost: false,
            no_air_cancel: 0,
            no_chip_death: false,
            no_drop_enemies: false,
            no_drop_spawn: false,
            no_max_rush_reset: 0,
            block_type: BlockType::GLOBAL,
            block_ratio: false,
            versus_damage: None,
            life_score: 50_000,
            credit_score: 0,
            colour_select: false,
            select_directions: [1, 0, 1, 0],
            cheats: Cheats::all().iter_names().filter(|(name, _)| name.ends_with("MENU")).map(|(_, bit)| bit).collect(),
            flash: Flash { layer_adjust: 1, layer_source: 255, ..Flash::default() },
            drop_velocity: Vec3::new(1.2, 3.0, 0.0),
            jump_height: 4.0,
            jump_speed: -1.0,
            grab_distance: 36.0,
            restraint: Restraint {
                move_factor: 3.0,
                group_factor: 0.01,
                aggression_factor: 0.0,
                offscreen_factor: 0.5,
                min_chance: 0.0,
                max_chance: 0.6,
                duration: 0.75,
            },
        }
    }
}

/// What makes up the chance that the computer holds back an attack: the `..._noatk_...` commands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Restraint {
    pub move_factor: f32,
    pub group_factor: f32,
    pub aggression_factor: f32,
    pub offscreen_factor: f32,
    pub min_chance: f32,
    pub max_chance: f32,
    /// Seconds.
    pub duration: f32,
}

/// The settings of script.txt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScriptSettings {
    pub script_variables: usize,
    pub entity_variables: usize,
    pub indexed_variables: usize,
    /// `keyscriptrate`: whether key scripts run on every tick that a key is held.
    pub key_script_rate: bool,
    /// Whether update.c and updated.c also run outside levels.
    pub always_update: bool,
    pub no_nested_script: bool,
    /// `nocmdcompatible`: whether the `@cmd` lines of a frame share one test of the frame, and then return.
    pub no_cmd_compatible: bool,
}

/// The settings of video.txt.
#[derive(Clone, Debug, PartialEq)]
pub struct Video {
    /// 0 to 6, or 255 for a size of the creator's own.
    pub mode: i32,
    pub width: i32,
    pub height: i32,
    /// How far menus are moved from where they are at 320 by 240.
    pub shift_x: i32,
    pub shift_y: i32,
    /// The limits of a level that levels.txt gives none.
    pub depth: DepthLimits,
    pub models_file: Arc<str>,
    pub levels_file: Arc<str>,
}

/// How far back and forward entities can stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DepthLimits {
    pub min: i32,
    pub max: i32,
    pub background_height: i32,
}

impl DepthLimits {
    pub fn panel_z(self) -> i32 {
        self.min.wrapping_sub(50)
    }

    pub fn screen_panel_z(self) -> i32 {
        self.min.wrapping_sub(49)
    }

    pub fn neon_panel_z(self) -> i32 {
        self.min.wrapping_sub(48)
    }

    pub fn front_panel_z(self) -> i32 {
        self.max.wrapping_add(50)
    }
}

/// What levels.txt holds.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelOrder {
    pub sets: Vec<LevelSet>,
    /// The set that starts without a menu.
    pub skip_to_set: Option<usize>,
    /// With this many entities, a new one replaces one of lower priority.
    pub spawn_override: i32,
    pub max_entities: i32,
    pub max_wall_height: i32,
    pub gravity: f32,
    pub max_fall_speed: f32,
    pub max_toss_speed: f32,
    /// Whether each player has credits of their own.
    pub no_share: bool,
    /// Whether a hit in the air pauses the attacker as one on the ground does.
    pub equal_air_pause: bool,
    /// Whether hits in a row are counted.
    pub rush: bool,
    /// The most seconds between two hits of a rush.
    pub rush_seconds: i32,
    /// Points at the end of a stage: for clearing it, for each life, for each hit of the longest rush, and whether
    /// the first is multiplied by the stage's number.
    pub bonuses: [i32; 4],
    pub show_rush_bonus: bool,
    /// Whether music starts as soon as its line is read, so that no `music` line is an entry of its level.
    pub loading_music: bool,
    /// Where each player stands on the select screen, and where "ready" is shown.
    pub select_positions: [[i32; 4]; 4],
}

impl Default for LevelOrder {
    fn default() -> Self {
        Self {
            sets: Vec::new(),
            skip_to_set: None,
            spawn_override: 999_999,
            max_entities: 999_999,
            max_wall_height: 1000,
            gravity: -0.1,
            max_fall_speed: -6.0,
            max_toss_speed: 100.0,
            no_share: false,
            equal_air_pause: false,
            rush: false,
            rush_seconds: 2,
            bonuses: [10_000, 1000, 100, 0],
            show_rush_bonus: false,
            loading_music: false,
            select_positions: [[0; 4]; 4],
        }
    }
}

/// One game mode.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelSet {
    pub name: Arc<str>,
    /// Scenes and select screens count too: an index here is what scripts see as `current_level`.
    pub entries: Vec<SetEntry>,
    pub max_players: i32,
    /// 0 for the default.
    pub lives: i32,
    /// 0 for the default.
    pub credits: i32,
    /// How MP returns: 0 with time, 1 by hitting, 2 not at all.
    pub mp_type: i32,
    pub continue_score: i32,
    /// Bit 0 keeps players from sharing a model, bit 1 from sharing its colours.
    pub no_same: i32,
    /// The games that must be completed before it can be chosen.
    pub if_complete: i32,
    pub save: i32,
    pub no_hall_of_fame: bool,
    pub no_game_over: bool,
    pub no_show_complete: bool,
    pub music_fade: i32,
    pub music_overlap: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetEntry {
    pub kind: SetEntryKind,
    /// The last `branch` before it in its set.
    pub branch: Option<Arc<str>>,
    pub then: AfterEntry,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetEntryKind {
    Level {
        path: Arc<str>,
        depth: DepthLimits,
    },
    Scene(Arc<str>),
    Select(Arc<str>),
    /// The name of each player's model. With no names, everyone keeps what they have.
    SkipSelect(Vec<Arc<str>>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AfterEntry {
    #[default]
    GoOn,
    /// `next`: the stage is complete.
    NextStage,
    /// `end`: the game is complete.
    End,
}
