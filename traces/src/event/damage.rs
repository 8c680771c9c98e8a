//! The steps from an attack's touch to a death, and the reasons for stopping short.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::EntityId;

/// The way into the damage pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum DamageSource {
    /// An attack box.
    Attack,
    /// A blocked attack whose chip damage is lethal.
    BlockChip,
    Landing,
    OverTime,
    Pit,
    Lifespan,
    TimeOver,
    /// The last boss died, and takes the other enemies along.
    BossDeath,
    ParentRemoved,
    Unsummon,
    SmartBomb,
    /// The hit that knocked a rider off its bike.
    Rider,
    /// `damageentity()`.
    Script,
}

/// The test that turned a hit away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum Rejection {
    TargetDead,
    Intangible,
    /// `attackone` ties the animation to the first target that it hit.
    AttackOne,
    /// The attacker's `candamage` or factions leave the target out.
    Faction,
    /// The target is safe for a while after each hit.
    Recovering,
    /// The target's type takes no damage.
    NoDamageHandler,
    /// This attack has hit this target before.
    AlreadyHit,
    /// The attack has no `otg`.
    LyingDown,
    /// The attack only hits targets that lie.
    NotLyingDown,
    JuggleCost,
    /// An ondoattackscript cleared `lasthitc`.
    CancelledByScript,
    SameOwner,
    BothProjectiles,
    /// The attacker's model has `ground`.
    AttackerAirborne,
    Detonating,
    /// The attack grabs, and there is no room for that.
    GrabFailed,
}

/// Why a raised guard did not stop a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum BlockFailure {
    Disabled,
    Odds,
    GuardBroken,
    FromBehind,
    Unblockable,
    Threshold,
}

/// How the target takes the damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum Reaction {
    None,
    Pain,
    Grabbed,
    Fall,
    DeathAnimation,
    Removed,
}

/// One step of the damage pipeline, in the order in which they can come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DamageStep {
    /// The damage went no further.
    Refused(Rejection),
    BlockFailed(BlockFailure),
    Blocked,
    /// What a blocked attack took straight from health, with no script.
    Chip {
        amount: i32,
    },
    /// `nochipdeath` left 1 health.
    ChipFloor,
    /// The target's animation countered the hit.
    Countered,
    /// The level's `nohurt` took the force away.
    NoHurt,
    /// A broken guard takes no damage.
    GuardBroken,
    /// The force after the attacker's offense, and then after the target's defense.
    Computed {
        after_offense: i32,
        after_defense: i32,
    },
    /// `INVINCIBLE_HP_NULLIFY` took the force away.
    Nullified,
    Applied {
        amount: i32,
    },
    /// The attack may not kill, so health became 1.
    NoKillFloor,
    /// The takedamagescript had its turn, if there is one.
    TakeDamage {
        ran: bool,
    },
    /// Health decided whether the lethal branch is entered.
    LethalTest {
        lethal: bool,
    },
    /// `INVINCIBLE_HP_MINIMUM` set health to 1.
    InvincibleMinimum,
    /// `INVINCIBLE_HP_RESET` filled health.
    InvincibleReset,
    /// The ondeathscript had its turn, if there is one.
    OnDeath {
        ran: bool,
    },
    DeathCheck {
        died: bool,
    },
    /// The player who gets the defeat's score, counted from 0.
    DefeatCredit {
        player: u8,
        score: i32,
    },
    ItemDropped(EntityId),
    BossDefeated {
        remaining: i32,
    },
    /// A target with no damage handler has no pipeline: it can only be removed.
    NoHandler {
        removed: bool,
    },
    Reacted(Reaction),
    /// The attacker is a projectile or a summon of this entity.
    OwnedBy(EntityId),
}
