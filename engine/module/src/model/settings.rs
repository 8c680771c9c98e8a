//! The settings in a model's header, of which each entity gets its own copy.

use std::sync::Arc;

use crate::{
    AiAttack, AiMove, AirControl, AnimationId, Attack, Blend, BlockFlags, CopyFlags, DeathFlags, Defense,
    DirectionAdjust, EntityType, Facing, FactionGroups, Flash, Keys, KnockOutMap, ModelId, MoveFlags, Offense,
    PainFlags, Point, QuakeFlags, Reach, RunFlags, ShadowFlags, Sound, Span, StayDown, Subtype, Vec3, WeaponFlags,
    WeaponLoss,
};

/// Everything about a model but its animations, colours and scripts. Cloning it allocates nothing.
///
/// Times are in ticks and speeds in pixels for each hundredth of a second, unless a field says otherwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelSettings {
    /// As its `name` line spells it.
    pub name: Arc<str>,
    pub path: Arc<str>,
    pub kind: EntityType,
    pub subtype: Subtype,
    pub faction: Faction,
    /// The level branch that an `endlevel` entity leads to.
    pub branch: Option<Arc<str>>,
    /// Whether it can be chosen only once `clear_count` games are completed.
    pub secret: bool,
    pub clear_count: i32,
    pub copy: CopyFlags,

    pub health: i32,
    pub mp: i32,
    pub mp_rate: i32,
    pub mp_drop_rate: i32,
    /// How MP drifts towards `mp_stable_value`.
    pub mp_stable: i32,
    pub mp_stable_value: i32,
    pub charge_rate: i32,
    pub guard_points: i32,
    pub guard_rate: i32,
    pub juggle_points: i32,
    pub score: i32,
    /// Points for each point of damage that it takes.
    pub score_multiple: i32,
    /// Whether picking it up gives a credit.
    pub credit: i32,
    /// [`Self::ENDLESS`] unless the model has a `lifespan`.
    pub lifespan: i32,
    /// How far off the screen it may go before it is removed; 0 for the default.
    pub offscreen_kill: i32,
    /// What its removal does to what it summoned: 0 nothing, 1 kills the last, 2 kills all.
    pub summon_kill: i32,
    /// Whether, as a projectile, it is removed when it hits.
    pub remove_on_hit: bool,
    pub instant_item_death: bool,
    /// Invincibility after spawning. Negative: that long, without blinking.
    pub spawn_invincibility: i32,
    /// Invincibility after rising. Negative: that long, without blinking.
    pub rise_invincibility: i32,

    pub movement: MoveFlags,
    /// `x` is the walking speed; projectiles use all three.
    pub speed: Vec3,
    pub height: i32,
    pub antigravity: f32,
    pub bounce: bool,
    /// How much it moves with the camera.
    pub scroll: f32,
    pub facing: Facing,
    pub turn_delay: i32,
    pub jump_height: f32,
    pub jump_speed: f32,
    pub jump_special: i32,
    pub air_control: AirControl,
    pub run: RunFlags,
    pub run_speed: f32,
    pub run_jump_height: f32,
    pub run_jump_distance: f32,
    pub edge_range_x: f32,
    pub edge_range_z: f32,
    pub pushes: bool,
    pub pushing_factor: f32,
    pub has_platforms: bool,
    /// The wall kind that makes it play `hitwall`; negative for any.
    pub hit_wall_type: i32,
    pub delay: DelayAdjust,
    /// Ticks of standing still before the `sleep` animation.
    pub sleep_wait: i32,

    pub ai_move: AiMove,
    pub ai_attack: AiAttack,
    pub aggression: i32,
    pub attack_throttle: f32,
    pub attack_throttle_time: f32,
    pub offscreen_no_attack_factor: f32,
    pub path_step: f32,
    /// Where it notices targets. `base` is not used.
    pub sight: Reach,
    /// It is seen only by entities whose `detect` is at least this.
    pub stealth: i32,
    pub detect: i32,
    /// When the level is full, an entity whose priority is below 0 makes room for a new one.
    pub priority: i32,
    pub follow: Option<Arc<Following>>,

    /// The N of each `attackN` in the chain; only the first `chain_length` count.
    pub attack_chain: [i32; Self::MAX_CHAIN],
    pub chain_length: i32,
    pub combo_style: i32,
    /// Command sequences and cancels, in the order of the file.
    pub sequences: Arc<[Sequence]>,
    pub smart_bomb: Option<Arc<Attack>>,
    /// Whether its smart bomb stops everyone else.
    pub smart_bomb_freezes: bool,
    /// Whether its attacks miss while it is in the air.
    pub ground: bool,
    /// Indexed by attack type.
    pub offense: Arc<[Offense]>,
    /// Indexed by attack type.
    pub defense: Arc<[Defense]>,

    pub block: BlockFlags,
    pub block_odds: i32,
    pub block_pain: i32,
    /// Hits of this force and more cannot be blocked; 0 for no limit.
    pub block_threshold: i32,
    pub pain: PainFlags,
    pub death: DeathFlags,
    pub knockdown_count: f32,
    /// Hits in a row after which it breaks out with `special2`.
    pub escape_hits: i32,
    /// Both times are taken off the time that it lies. `rise` is -1 for types that never rise.
    pub rise_time: StayDown,
    pub rise_attack_type: i32,

    pub grab_distance: f32,
    pub grab_force: i32,
    pub grab_resistance: i32,
    pub grab_back: bool,
    pub grab_finish: bool,
    /// Bit 0 turns the grabber to its target; bit 1 turns the target.
    pub grab_flip: i32,
    pub grab_turn: bool,
    pub grab_walk_speed: f32,
    /// Whether it can be grabbed only while in pain.
    pub pain_grab: bool,
    pub throw_damage: i32,
    pub throw_distance: f32,
    pub throw_height: f32,
    /// The frame of `throw` on which the target is let go.
    pub throw_frame_wait: Option<usize>,

    pub weapon: Weapon,
    /// The model that falls off a biker.
    pub rider: Option<ModelId>,
    /// What its holder throws when this is a weapon item.
    pub project: Option<ModelId>,
    pub knife: Option<ModelId>,
    /// A shot that stays on the floor (`playshotno`).
    pub floor_shot: Option<ModelId>,
    pub star: Option<ModelId>,
    pub bomb: Option<ModelId>,
    pub flash: Flash,
    /// Whether its own flash is used in place of the attacker's.
    pub no_attack_flash: bool,
    /// Whether, as a flash, it faces away from the attacker.
    pub to_flip: bool,
    pub dust: Dust,
    pub quake: QuakeFlags,

    pub blend: Blend,
    /// The depth at which it is drawn; 0 for its own.
    pub layer: i32,
    /// Which of the shadow images it uses; 0 for none.
    pub shadow: i32,
    pub shadow_flags: ShadowFlags,
    pub maps: SpecialMaps,
    pub global_map: bool,
    pub no_life_bar: bool,
    pub icons: Arc<Icons>,
    pub die_sound: Sound,
}

impl ModelSettings {
    pub const ENDLESS: i32 = i32::MAX;
    pub const MAX_CHAIN: usize = 12;
}

/// Whom an entity hunts and hurts, by group and by type. "Indirectly" means by being thrown or blasted into them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Faction {
    pub member: FactionGroups,
    pub hostile: FactionGroups,
    pub damages: FactionGroups,
    pub damages_indirectly: FactionGroups,
    pub hostile_types: EntityType,
    pub damages_types: EntityType,
    pub damages_types_indirectly: EntityType,
}

/// A frame delay within `range` is multiplied by `factor`, gets `modifier` added, and is kept within `cap`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DelayAdjust {
    pub factor: f32,
    pub modifier: i32,
    pub range: Span,
    pub cap: Span,
}

impl Default for DelayAdjust {
    fn default() -> Self {
        Self { factor: 1.0, modifier: 0, range: Span::new(0, i32::MAX), cap: Span::new(0, i32::MAX) }
    }
}

/// A `com` or `cancel` line: keys to press in turn, and the animation that they start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sequence {
    /// The keys of each step, oldest first.
    pub steps: Vec<Keys>,
    /// How many keys the line names. The sequences that the engine adds by default have 0.
    pub key_count: i32,
    pub animation: AnimationId,
    /// For a cancel, the animation that it breaks off; otherwise `NONE`.
    pub cancels: AnimationId,
    /// The frames on which the cancel works.
    pub frames: Span,
    /// The hits that the animation must have made before the cancel works.
    pub hits: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weapon {
    pub flags: WeaponFlags,
    /// The models that it becomes with each weapon; `None` until a `weapons` line gives them.
    pub list: Option<Arc<[Option<ModelId>]>>,
    /// As an item, its place in its holder's list, from 1.
    pub number: i32,
    pub loss: WeaponLoss,
    /// The weapon that its holder has after losing this one; -1 for none.
    pub loss_index: i32,
    /// How often it can be dropped before it is gone.
    pub loss_count: i32,
    pub uses: i32,
    /// The uses that it adds when picked up as ammunition.
    pub reload: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dust {
    pub fall_land: Option<ModelId>,
    pub jump_land: Option<ModelId>,
    pub jump_start: Option<ModelId>,
}

/// The numbers of the colour maps that have a meaning; -1 where there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpecialMaps {
    pub burn: i32,
    pub shock: i32,
    pub frozen: i32,
    pub knock_out: i32,
    pub knock_out_when: KnockOutMap,
    /// The maps that players cannot choose.
    pub hidden: Span,
}

impl Default for SpecialMaps {
    fn default() -> Self {
        let knock_out_when = KnockOutMap::INSTANT;
        Self { burn: -1, shock: -1, frozen: -1, knock_out: -1, knock_out_when, hidden: Span::new(-1, -1) }
    }
}

/// The paths of a model's portraits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Icons {
    pub normal: Option<Arc<str>>,
    pub pain: Option<Arc<str>>,
    pub die: Option<Arc<str>>,
    pub get: Option<Arc<str>>,
    pub weapon: Option<Arc<str>>,
    pub mp_none: Option<Arc<str>>,
    pub mp_low: Option<Arc<str>>,
    pub mp_half: Option<Arc<str>>,
    pub mp_high: Option<Arc<str>>,
    pub mp_max: Option<Arc<str>>,
    pub uses_map: bool,
    pub position: Point,
}

/// How an entity keeps up with its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Following {
    pub direction: DirectionAdjust,
    pub direction_range: Reach,
    pub offset: Vec3<i32>,
    pub range: Reach,
    pub run_range: Reach,
    pub recall_animation: AnimationId,
    pub recall_range: Reach,
    pub recall_offset: Vec3<i32>,
}

impl Default for Following {
    fn default() -> Self {
        Self {
            direction: DirectionAdjust::TOWARD,
            direction_range: Reach::ALL,
            offset: Vec3::default(),
            range: Reach::ALL,
            run_range: Reach::ALL,
            recall_animation: AnimationId::RESPAWN,
            recall_range: Reach::ALL,
            recall_offset: Vec3::default(),
        }
    }
}
