//! The numbers of OpenBOR 3.0 that 4.0 turns into switches. Model files and scripts both still use them.

use crate::{AirControl, CopyFlags, DeathFlags, PainFlags, RecursiveMode, ShadowFlags, WeaponLoss};

impl DeathFlags {
    #[must_use]
    pub fn with_falldie(self, number: i32) -> Self {
        (self - Self::DEATH - Self::FALL)
            | match number {
                0 => Self::DEFAULT,
                1 => Self::DEATH | Self::SOURCE_MODEL,
                2 => Self::DEATH | Self::FALL_LAND | Self::SOURCE_MODEL,
                _ => Self::empty(),
            }
    }

    pub fn falldie(self) -> i32 {
        if self.contains(Self::DEATH) { 1 + i32::from(self.contains(Self::FALL_LAND)) } else { 0 }
    }

    /// Every number brings a fall back, even after `falldie 1` (case `play/anim-death-forms`).
    #[must_use]
    pub fn with_nodieblink(self, number: i32) -> Self {
        (self - Self::BLINK - Self::FALL - Self::REMOVE)
            | match number {
                0 => Self::FALL_LAND | Self::REMOVE_VANISH | Self::BLINK_REMOVE,
                1 => Self::FALL_LIE | Self::REMOVE_VANISH | Self::BLINK_REMOVE,
                2 => Self::FALL_LIE | Self::REMOVE_VANISH,
                3 => Self::FALL_LIE | Self::REMOVE_CORPSE,
                _ => Self::empty(),
            }
    }

    /// OpenBOR reads `nodieblink 1` back as 2.
    pub fn nodieblink(self) -> i32 {
        let lies_and = |removal| self.contains(Self::FALL_LIE | removal);
        if lies_and(Self::REMOVE_VANISH) { 2 } else { 3 * i32::from(lies_and(Self::REMOVE_CORPSE)) }
    }
}

impl PainFlags {
    #[must_use]
    pub fn with_nodrop(mut self, number: i32) -> Self {
        self.set(Self::FALL_DISABLE, matches!(number, 1 | 2));
        self.set(Self::FALL_DISABLE_AIR, number == 2);
        self
    }
}

impl AirControl {
    #[must_use]
    pub fn with_jumpmove_x(self, number: i32) -> Self {
        match number {
            ..0 => self,
            0 => self - Self::JUMP_TURN - Self::JUMP_X_ADJUST - Self::JUMP_X_MOVE,
            1 => self | Self::JUMP_TURN,
            2 => self | Self::JUMP_X_ADJUST,
            3 => self | Self::JUMP_X_ADJUST | Self::JUMP_TURN,
            4 | 6 => self | Self::JUMP_X_MOVE,
            _ => self | Self::JUMP_X_MOVE | Self::JUMP_TURN,
        }
    }

    /// 0 also takes away the turn that the number for x gave.
    #[must_use]
    pub fn with_jumpmove_z(self, number: i32) -> Self {
        match number {
            ..0 => self,
            0 => self - Self::JUMP_TURN - Self::JUMP_Z_ADJUST - Self::JUMP_Z_INITIAL,
            1 => self | Self::JUMP_Z_INITIAL,
            2 | 3 => self | Self::JUMP_Z_INITIAL | Self::JUMP_Z_ADJUST,
            _ => self | Self::JUMP_Z_MOVE | Self::JUMP_TURN,
        }
    }

    #[must_use]
    pub fn with_walkoffmove_x(self, number: i32) -> Self {
        match number {
            ..0 => self,
            0 => self - Self::WALKOFF_TURN - Self::WALKOFF_X_ADJUST,
            1 => self | Self::WALKOFF_TURN,
            2 | 4 | 6 => self | Self::WALKOFF_X_ADJUST,
            _ => self | Self::WALKOFF_X_ADJUST | Self::WALKOFF_TURN,
        }
    }

    /// From 4 up, OpenBOR sets switches of the jump.
    #[must_use]
    pub fn with_walkoffmove_z(self, number: i32) -> Self {
        match number {
            ..0 => self,
            0 => self - Self::WALKOFF_Z_ADJUST,
            1..=3 => self | Self::WALKOFF_Z_ADJUST,
            4 => self | Self::WALKOFF_Z_ADJUST | Self::JUMP_TURN,
            _ => self | Self::JUMP_Z_MOVE | Self::JUMP_TURN,
        }
    }
}

impl ShadowFlags {
    #[must_use]
    pub fn with_aironly(self, on: bool) -> Self {
        if on {
            self.moved(Self::REPLICA_GROUND, Self::REPLICA_AIR).moved(Self::STATIC_GROUND, Self::STATIC_AIR)
        } else {
            self
        }
    }

    #[must_use]
    pub fn with_gfxshadow(self, on: bool) -> Self {
        let (old, new) = if on { (Self::STATIC, Self::REPLICA) } else { (Self::REPLICA, Self::STATIC) };
        if !self.intersects(old | new) {
            return self | new;
        }
        old.iter().zip(new.iter()).fold(self, |flags, (old, new)| flags.moved(old, new))
    }

    #[must_use]
    pub fn with_shadowbase(mut self, number: i32) -> Self {
        self.set(Self::BASE_STATIC, matches!(number, 1 | 3));
        self.set(Self::BASE_PLATFORM, matches!(number, 2 | 3));
        self
    }

    fn moved(self, from: Self, to: Self) -> Self {
        if self.contains(from) { (self - from) | to } else { self }
    }
}

impl CopyFlags {
    /// Even 0 keeps the basic settings from being copied.
    pub fn from_modelflag(number: i32) -> Self {
        match number {
            3 => Self::NO_BASIC | Self::NO_WEAPON,
            4 => Self::all(),
            _ => Self::NO_BASIC,
        }
    }
}

impl WeaponLoss {
    /// 2 meant death in 3.0, and means pain in 4.0.
    pub fn from_weaploss(number: i32) -> Self {
        match number {
            1 => Self::FALL,
            2 => Self::PAIN,
            3 => Self::STAGE,
            _ => Self::DEFAULT,
        }
    }
}

impl RecursiveMode {
    pub fn from_number(number: i32) -> Self {
        match number {
            1 => Self::HP | Self::NON_LETHAL,
            2 => Self::MP,
            3 => Self::all(),
            4 => Self::HP,
            5 => Self::HP | Self::MP,
            _ => Self::empty(),
        }
    }
}
