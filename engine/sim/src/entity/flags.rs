//! The small states of an entity. Scripts read their numbers, so those are OpenBOR's.

use bitflags::bitflags;
use borscope_module::DirectionAdjust;
use strum::FromRepr;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Idling: u32 {
        const PREPARED = 1;
        const ACTIVE = 2;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Ducking: u32 {
        const PREPARED = 1;
        const ACTIVE = 2;
        const RISING = 4;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Pain: u32 {
        const HIT = 1;
        const BACK = 2;
        const BLOCK = 4;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Rising: u32 {
        const RISE = 1;
        const ATTACK = 2;
    }

    /// The axes along which a run was started.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Running: u32 {
        const X = 1;
        const Z = 2;
    }

    /// The sides on which the ground ends. Both mean an edge in depth.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Edge: u32 {
        const LEFT = 1;
        const RIGHT = 2;
    }

    /// A falling body that hits others.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Blast: u32 {
        const ATTACK = 1;
        const THROWN = 2;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Death: u32 {
        const IN_AIR = 1;
        const FROM_BEHIND = 2;
        const CORPSE = 4;
        const DEAD = 8;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Invincible: u32 {
        const INTANGIBLE = 1;
        const HP_MINIMUM = 2;
        const HP_NULLIFY = 4;
        const HP_RESET = 8;
    }

    /// What removes the entity without any damage.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct AutoKill: u32 {
        const ANIMATION_END = 1;
        const HIT = 2;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Fuse: u32 {
        const ARMED_GROUND = 1;
        const ARMED_TOUCH = 2;
        const LIT_BY_DAMAGE = 4;
        const LIT_BY_HIT = 8;
        const ARMED = Self::ARMED_GROUND.bits() | Self::ARMED_TOUCH.bits();
        const LIT = Self::LIT_BY_DAMAGE.bits() | Self::LIT_BY_HIT.bits();
    }

    /// The stages that the entity has been through in this tick.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Visited: u32 {
        const THINK = 1;
        const GRAVITY = 2;
        const MOVE = 4;
        const ANIMATION = 8;
    }

    /// How a projectile was launched, and which setting named its model.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Launch: u32 {
        const BASE_ON_FLOOR = 1 << 0;
        const BASE_AT_HEIGHT = 1 << 1;
        const BY_SCRIPT = 1 << 2;
        const MOVING = 1 << 3;
        const STATIONARY = 1 << 4;
        const GLOBAL_KNIFE = 1 << 5;
        const GLOBAL_SHOT = 1 << 6;
        const GLOBAL_STAR = 1 << 7;
        const MODEL_BOMB = 1 << 8;
        const MODEL_KNIFE = 1 << 9;
        const MODEL_FLASH = 1 << 10;
        const MODEL_STAR = 1 << 11;
        const ANIMATION_BOMB = 1 << 12;
        const ANIMATION_FLASH = 1 << 13;
        const ANIMATION_KNIFE = 1 << 14;
        const ANIMATION_STAR = 1 << 15;
        const HELD_WEAPON = 1 << 16;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr)]
#[repr(i32)]
pub enum Attacking {
    #[default]
    No,
    Prepared,
    Active,
}

/// Which way the animation runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr)]
#[repr(i32)]
pub enum Playback {
    Backward = -1,
    #[default]
    Stopped,
    Forward,
}

/// What brought the entity into play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr, strum::EnumIter)]
#[repr(i32)]
pub enum SpawnKind {
    #[default]
    Unknown,
    Rider,
    Child,
    SpawnFrame,
    SummonFrame,
    DropDust,
    FallDust,
    JumpDust,
    LandDust,
    Flash,
    SmartBombFlash,
    Item,
    Level,
    Player,
    SelectScreen,
    Bomb,
    Knife,
    Star,
    Steam,
    Weapon,
}

/// The rules by which an entity takes damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
pub enum DamageHandler {
    Fighter,
    Player,
    Projectile,
    Bike,
    Obstacle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    Left,
    Right,
}

impl Direction {
    pub fn right_if(right: bool) -> Self {
        if right { Self::Right } else { Self::Left }
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        Self::right_if(self == Self::Left)
    }

    /// A distance ahead, as a change in x.
    pub fn ahead<T: std::ops::Neg<Output = T>>(self, distance: T) -> T {
        if self == Self::Right { distance } else { -distance }
    }

    /// The left and right end of what reaches from `near` to `far` ahead of `x`.
    pub fn span_from(self, x: i32, near: i32, far: i32) -> (i32, i32) {
        match self {
            Self::Right => (x.wrapping_add(near), x.wrapping_add(far)),
            Self::Left => (x.wrapping_sub(far), x.wrapping_sub(near)),
        }
    }

    /// The way from one x to another, unless they are the same.
    pub fn between(from: f32, to: f32) -> Option<Self> {
        (from != to).then(|| Self::right_if(from < to))
    }
}

impl super::Entity {
    /// The way that it faces once it is turned in relation to `other`.
    pub fn adjusted_direction(&self, other: &Self, adjust: DirectionAdjust) -> Direction {
        let toward = Direction::between(self.position.x, other.position.x);
        match adjust {
            DirectionAdjust::SAME => other.direction,
            DirectionAdjust::OPPOSITE => other.direction.opposite(),
            DirectionAdjust::RIGHT => Direction::Right,
            DirectionAdjust::LEFT => Direction::Left,
            DirectionAdjust::TOWARD => toward.unwrap_or(self.direction),
            DirectionAdjust::AWAY => toward.map_or(self.direction, Direction::opposite),
            _ => self.direction,
        }
    }
}
