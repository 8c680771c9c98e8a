//! Settings that pick one of several behaviours by number.
//!
//! Files and scripts may store any number in these, and the rules treat an unknown one in their own way, so each is a
//! newtype with constants and not an enum.

macro_rules! choices {
    ($($(#[$doc:meta])* $type:ident { $($(#[$note:meta])* $name:ident = $value:expr),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $type(pub i32);

        impl $type {
            $($(#[$note])* pub const $name: Self = Self($value);)*
        }

        impl Choice for $type {
            const WORDS: &[(&str, i32)] = &[$((stringify!($name), $value)),*];
        }
    )*};
}

/// A numbered setting whose values also have names.
pub(crate) trait Choice {
    const WORDS: &[(&str, i32)];
}

choices! {
    /// How one entity is turned in relation to another.
    DirectionAdjust { LEFT = -2, OPPOSITE = -1, NONE = 0, SAME = 1, RIGHT = 2, TOWARD = 3, AWAY = 4 }
    /// The way an entity, or every entity of a level, is made to face.
    Facing { FREE = 0, RIGHT = 1, LEFT = 2, LEVEL = 3 }
    /// What pays for a blocked hit.
    BlockType { HP = -1, GLOBAL = 0, MP_FIRST = 1, MP_ONLY = 2, BOTH = 3 }
    /// What pays for a move.
    CostType { MP_THEN_HP = 0, MP_ONLY = 1, HP_ONLY = 2 }
    /// Whether an attack reaches an entity that lies on the ground.
    GroundHit { NONE = 0, BOTH = 1, GROUND_ONLY = 2 }
    /// The colour map that a hit forces on its target. A positive value is the map's number.
    ForcedMap { KO = -4, SHOCK = -3, BURN = -2, FREEZE = -1, NONE = 0 }
    /// The colour map that a projectile or child gets. A value from 0 up is the map's number.
    MapAdjust { PARENT_TABLE = -3, PARENT_INDEX = -2, NONE = -1 }
    /// When a defeated entity takes its knock-out colours.
    KnockOutMap { INSTANT = 0, FINISH = 1 }
    /// What the position of a spawned or summoned entity is measured from.
    Placement { PARENT = 0, SCREEN = 1, ABSOLUTE = 2 }
    /// How an image is mixed with what lies behind it.
    Blend {
        /// As the entity's model says.
        MODEL = -1,
        NONE = 0, SCREEN = 1, MULTIPLY = 2, OVERLAY = 3, HARD_LIGHT = 4, DODGE = 5, AVERAGE = 6,
    }
    /// The distortion of a layer or sprite.
    WaterMode { NONE = 0, SINE = 1, SHEAR = 3 }
    /// The button for the break-out special. `DOUBLE` is attack and jump together.
    SpecialKey { SPECIAL = 0, DOUBLE = 1, ATTACK2 = 2, ATTACK3 = 3, ATTACK4 = 4 }
}
