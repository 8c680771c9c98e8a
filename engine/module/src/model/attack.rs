//! Attacks, the boxes that deal and take them, and what scales their damage.

use crate::{
    AttackType, BlockType, DeathFlags, DirectionAdjust, ForcedMap, GroundHit, Hitbox, ModelId, RecursiveMode, Vec3,
};

/// What a hit does. The default is a harmless hit of the normal type that throws nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attack {
    pub force: i32,
    pub attack_type: AttackType,
    /// The power to knock down.
    pub drop: i32,
    /// The velocity of a target that is knocked down.
    pub drop_velocity: Vec3,
    /// The power to get through a block.
    pub no_block: i32,
    pub no_flash: bool,
    pub no_kill: bool,
    pub no_pain: bool,
    /// Ticks for which attacker and target stand still.
    pub pause: i32,
    /// Non-zero makes the falling target hurt what it meets.
    pub blast: i32,
    /// Whether the attacker gains the health that the target loses.
    pub steal: bool,
    pub freeze: bool,
    pub freeze_time: i32,
    /// Whether the box also strikes other attack boxes.
    pub counter: i32,
    pub ground: GroundHit,
    pub guard_cost: i32,
    pub juggle_cost: i32,
    /// Whether it can hit the same target again within one swing.
    pub ignore_attack_id: bool,
    /// Ticks until the target can be hit again; 0 for the usual time.
    pub next_hit_time: i32,
    pub force_direction: DirectionAdjust,
    pub force_map: ForcedMap,
    pub map_time: i32,
    /// How the target is pulled to `grab_distance`; 0 for not at all.
    pub grab: i32,
    pub grab_distance: i32,
    /// For `seal_time` ticks the target cannot use moves that cost this much.
    pub seal: i32,
    pub seal_time: i32,
    pub landing: LandingDamage,
    pub stay_down: StayDown,
    pub recursive: Option<RecursiveDamage>,
    pub flash: Flash,
    pub hit_sound: Sound,
    pub block_sound: Sound,
    pub tag: i32,
}

/// The damage that a knocked-down target takes when it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LandingDamage {
    pub force: i32,
    pub attack_type: AttackType,
}

impl Default for LandingDamage {
    fn default() -> Self {
        Self { force: 0, attack_type: AttackType::NONE }
    }
}

/// Ticks added to the time before a fallen entity may rise, or rise with an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StayDown {
    pub rise: i32,
    pub rise_attack: i32,
}

/// Damage over time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecursiveDamage {
    pub force: i32,
    /// Which of the target's slots it takes, below [`Self::SLOTS`].
    pub slot: usize,
    pub mode: RecursiveMode,
    /// Hundredths of a second between two doses.
    pub rate: i32,
    /// Hundredths of a second until it ends.
    pub duration: i32,
    pub attack_type: AttackType,
    pub tag: i32,
}

impl RecursiveDamage {
    pub const SLOTS: usize = 16;
}

impl Default for RecursiveDamage {
    fn default() -> Self {
        Self {
            force: 0,
            slot: 0,
            mode: RecursiveMode::empty(),
            rate: 0,
            duration: 0,
            attack_type: AttackType::NONE,
            tag: 0,
        }
    }
}

/// The effect that a hit spawns. Of attack, body and module, the highest `..._source` decides its layer and depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flash {
    pub hit: Option<ModelId>,
    pub block: Option<ModelId>,
    pub layer_adjust: i32,
    pub layer_source: i32,
    pub z_source: i32,
}

/// A sound effect. Sample ids depend on the order of loading, so a parsed file cannot hold them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sound {
    #[default]
    Silent,
    /// The engine's own sound for a hit.
    Beat,
    /// An entry of a model's [`crate::Model::sounds`].
    Listed { model: ModelId, index: u32 },
    /// A sample id that a script gave.
    Sample(i32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AttackBox {
    /// The `collision.index` that it was declared under.
    pub index: i32,
    pub area: Hitbox,
    pub attack: Attack,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BodyBox {
    /// The `collision.index` that it was declared under.
    pub index: i32,
    pub area: Hitbox,
    pub flash: Flash,
    pub tag: i32,
}

/// How an entity takes one type of attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Defense {
    pub damage: DamageScale,
    /// Hits below this force cause no pain.
    pub pain: i32,
    /// Multiplies an attack's power to knock down.
    pub knockdown: f32,
    pub block_power: i32,
    pub block_threshold: i32,
    /// The share of a blocked hit that gets through; `None` leaves it to the module's `blockratio`.
    pub block_ratio: Option<f32>,
    pub block_adjust: i32,
    pub block_min: i32,
    pub block_max: i32,
    pub block_type: BlockType,
    pub death: DeathFlags,
}

impl Default for Defense {
    fn default() -> Self {
        Self {
            damage: DamageScale::default(),
            pain: 0,
            knockdown: 1.0,
            block_power: 0,
            block_threshold: 0,
            block_ratio: None,
            block_adjust: 0,
            block_min: i32::MIN,
            block_max: i32::MAX,
            block_type: BlockType::GLOBAL,
            death: DeathFlags::DEFAULT,
        }
    }
}

/// Force is multiplied by `factor`, then `adjust` is added, then it is kept between `min` and `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamageScale {
    pub factor: f32,
    pub adjust: i32,
    pub min: i32,
    pub max: i32,
}

/// How an entity deals one type of attack.
pub type Offense = DamageScale;

impl Default for DamageScale {
    fn default() -> Self {
        Self { factor: 1.0, adjust: 0, min: i32::MIN, max: i32::MAX }
    }
}
