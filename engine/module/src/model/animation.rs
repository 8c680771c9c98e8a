//! Animations, their frames, and what they spawn.

use std::sync::Arc;

use crate::{
    AiMove, AnimationId, AttackBox, BodyBox, ChildFlags, CostType, CounterCondition, DirectionAdjust, DrawMethod,
    EntityType, FollowCondition, Hitbox, MapAdjust, ModelId, MoveFlags, Place, Placement, Point, Reach, Sound, Span,
    Terrain, Vec3,
};

/// One `anim` block. A model counts as having the animation only if it has frames.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    pub frames: Vec<Frame>,
    /// The model whose file holds it, which after `subclass` may be another than the one that uses it.
    pub model: Option<ModelId>,
    /// How many `anim` lines come before it in that file.
    pub ordinal: u32,
    pub place: Place,

    /// Whether any frame came after an attack command, even one that leaves no box.
    pub declares_attacks: bool,
    /// Whether any frame came after a body command, even one that leaves no box.
    pub declares_bodies: bool,
    /// Whether any frame has an entity box.
    pub has_entity_boxes: bool,

    pub looping: Looping,
    /// Changing between two animations with the same value keeps the frame.
    pub sync: Option<AnimationId>,
    /// Where a target must be for the computer to choose this animation.
    pub range: Reach,
    /// Replaces the model's height unless it is 0.
    pub height: i32,
    /// Only scripts read and write it.
    pub width: i32,
    /// Holds `SUBJECT_TO_GRAVITY`, except in a dive.
    pub movement: MoveFlags,
    /// A landing's speed is divided by this for the bounce; 0 for no bounce.
    pub bounce_factor: f32,
    pub cost: EnergyCost,
    /// Seconds for which attack must be held for a charge attack.
    pub charge_time: i32,
    /// Whether it hits only one target.
    pub attack_one: bool,
    /// Whether a `cancel` sequence can break it off.
    pub cancels: bool,
    pub follow_up: FollowUp,
    pub counter: Counter,

    pub jump: JumpFrame,
    /// The frame to show on landing.
    pub land: EffectFrame,
    /// The frame to show once the entity starts to descend.
    pub drop: EffectFrame,
    pub flip_frame: Option<usize>,
    pub quake: QuakeFrame,
    pub weapon: Option<WeaponFrame>,
    pub projectile: Option<Projectile>,
    /// The model that `spawn` and `summon` create.
    pub sub_entity: Option<ModelId>,
    pub spawn: Option<SubEntityFrame>,
    pub summon: Option<SubEntityFrame>,
    pub unsummon_frame: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The image's path; `None` for `frame none`.
    pub sprite: Option<Arc<str>>,
    pub alpha_mask: Option<Arc<str>>,
    /// The pixel of the image that stands at the entity's position.
    pub offset: Point,
    /// Ticks.
    pub delay: i32,
    /// `move`, `movea` and `movez`.
    pub step: Vec3<i32>,
    /// `seta`; -1 when not set.
    pub base: i32,
    /// Whether the entity counts as idle here.
    pub idle: bool,
    /// Whether a body command came before it in the animation. `bbox 0 0 0 0` leaves this set, with no box.
    pub vulnerable: bool,
    pub attacks: Vec<AttackBox>,
    pub bodies: Vec<BodyBox>,
    /// The box with which entities push each other.
    pub entity_box: Option<Hitbox>,
    /// Only scripts read and write it.
    pub entity_box_tag: i32,
    /// Measured from the entity. Its height is never 0.
    pub platform: Option<Terrain>,
    pub children: Vec<ChildSpawn>,
    pub sound: Sound,
    /// `fshadow`. `None` if no frame of the animation sets one, and then the model's applies.
    pub shadow: Option<i32>,
    pub shadow_offset: Point,
    pub draw_method: Option<Arc<DrawMethod>>,
    /// The line of its `frame` command.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Looping {
    pub enabled: bool,
    /// The frame to go back to.
    pub start: i32,
    /// The frame that is never reached; 0 for the end of the animation.
    pub end: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EnergyCost {
    pub cost: i32,
    pub paid_with: CostType,
    /// Who cannot use the move: exactly one type of entity, or a group of types by a number from -1 to -4.
    pub disabled_for: EntityType,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FollowUp {
    /// The N of `followN`; 0 for none.
    pub number: i32,
    pub condition: FollowCondition,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counter {
    pub frames: Span,
    pub condition: CounterCondition,
    /// 1 takes the damage of the hit that is countered.
    pub damaged: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JumpFrame {
    pub frame: Option<usize>,
    pub velocity: Vec3,
    pub dust: Option<ModelId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EffectFrame {
    pub frame: Option<usize>,
    pub dust: Option<ModelId>,
}

/// A screen shake over `repeat` frames. The default shakes by 0 on frame 0, which ends any other shake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuakeFrame {
    pub start: i32,
    pub repeat: i32,
    pub strength: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeaponFrame {
    pub frame: usize,
    /// The place in the model's `weapons`, from 1; 0 for no weapon.
    pub weapon: i32,
    /// Whether the animation goes on; otherwise the entity turns idle.
    pub keep_animation: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SubEntityFrame {
    pub frame: usize,
    pub position: Vec3,
    pub placement: Placement,
}

/// What an animation throws, shoots or tosses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    pub throw_frame: Option<usize>,
    pub shoot_frame: Option<usize>,
    pub toss_frame: Option<usize>,
    pub knife: Option<ModelId>,
    /// A shot that stays on the floor (`custpshotno`).
    pub flash: Option<ModelId>,
    pub bomb: Option<ModelId>,
    pub star: Option<ModelId>,
    /// `x` is [`Self::DEFAULT_X`] until it is set.
    pub position: Vec3,
    /// `y` is [`Self::MODEL_LIFT`] after `tossframe`.
    pub velocity: Vec3,
    pub star_velocity: [f32; 3],
    pub direction: DirectionAdjust,
    pub map: MapAdjust,
    /// Whether it takes its thrower's offense.
    pub parent_offense: bool,
}

impl Projectile {
    /// Stands for the distance that each kind of projectile has by default.
    pub const DEFAULT_X: f32 = i32::MIN as f32;
    /// Stands for the jump height of the projectile's own model.
    pub const MODEL_LIFT: f32 = 9_999_999.0;
}

impl Default for Projectile {
    fn default() -> Self {
        Self {
            throw_frame: None,
            shoot_frame: None,
            toss_frame: None,
            knife: None,
            flash: None,
            bomb: None,
            star: None,
            position: Vec3::new(Self::DEFAULT_X, 70.0, 0.0),
            velocity: Vec3::new(1.0, 0.0, 0.0),
            star_velocity: [0.0, 1.0, 2.0],
            direction: DirectionAdjust::SAME,
            map: MapAdjust::NONE,
            parent_offense: false,
        }
    }
}

/// An entity that one frame creates, from the `child_spawn_...` commands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ChildSpawn {
    pub index: i32,
    pub model: Option<ModelId>,
    pub flags: ChildFlags,
    pub offset: Vec3<i32>,
    pub velocity: Vec3,
    pub direction: DirectionAdjust,
    pub map: MapAdjust,
    /// With `DEFAULT` in it, the child keeps its own.
    pub ai_move: AiMove,
    pub movement: MoveFlags,
    pub hostile: EntityType,
    pub damages: EntityType,
    pub damages_indirectly: EntityType,
    /// Used with `TAKEDAMAGE_PARAMETER`; `None` then takes no damage at all.
    pub takes_damage: Option<DamageStyle>,
}

/// The ways of taking damage that `child_spawn_takedamage` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageStyle {
    Arrow,
    Biker,
    Common,
    Obstacle,
    Player,
}
