//! Why, in a phrase.

use crate::event::{
    AttackReason, BlockFailure, DamageSource, EndReason, Freezer, Rejection, RemovalTrigger, Rule, SkipReason,
};

/// A variant's name in lower case: `prepare attack`.
pub fn plain(name: impl Into<&'static str>) -> String {
    name.into().to_lowercase()
}

pub(super) fn rule(rule: Rule) -> &'static str {
    match rule {
        Rule::Setup => "the setup",
        Rule::Spawn => "spawning",
        Rule::LevelEntry => "a level entry",
        Rule::PlayerEntry => "the player's entry",
        Rule::SelectScreen => "the select screen",
        Rule::DefaultCadence => "the default cadence",
        Rule::Freeze => "being frozen",
        Rule::IdleFallback => "the return to idle",
        Rule::FrameCommand => "its animation",
        Rule::Hit => "a hit",
        Rule::HitPause => "hit pause",
        Rule::Block => "a block",
        Rule::Counter => "a counter",
        Rule::FollowUp => "a follow-up",
        Rule::Damage => "damage",
        Rule::DamageOverTime => "damage over time",
        Rule::EnergyCost => "an energy cost",
        Rule::Item => "an item",
        Rule::Weapon => "a weapon change",
        Rule::Gravity => "gravity",
        Rule::Movement => "movement",
        Rule::Binding => "its binding",
        Rule::OutOfPlay => "leaving play",
        Rule::Respawn => "a player's return",
        Rule::Removal => "a removal",
        Rule::LevelEnd => "the level's end",
    }
}

pub(crate) fn skip(reason: SkipReason) -> &'static str {
    match reason {
        SkipReason::NotDue => "nextthink is still ahead",
        SkipReason::Frozen => "it is frozen",
        SkipReason::SpawnTick => "it spawned in this tick",
        SkipReason::EndGame => "the level is ending",
        SkipReason::AiDisabled => "AI is disabled",
        SkipReason::Removed => "a native handler has just removed it",
    }
}

pub(crate) fn freezer(freezer: Freezer) -> &'static str {
    match freezer {
        Freezer::OwnFreeze => "by an attack or a script",
        Freezer::Text => "a text entity stops all others",
        Freezer::SmartBomb => "a smart bomb stops all others",
    }
}

pub(super) fn ending(reason: EndReason) -> &'static str {
    match reason {
        EndReason::Limit => "after its last frame",
        EndReason::Level => "the level is over",
        EndReason::Error => "at an error",
    }
}

pub(super) fn attack(reason: AttackReason) -> &'static str {
    match reason {
        AttackReason::InRange => "the target is in its range",
        AttackReason::FreeSpecial => "a free special that reaches and can be paid for",
        AttackReason::Chain => "the next link of its attack chain",
        AttackReason::JumpingTarget => "the target is jumping",
        AttackReason::DuckingTarget => "the target is ducking",
        AttackReason::JumpAttack => "the target is in jump range, and the roll came up",
        AttackReason::Running => "it is running, and the target is in range",
        AttackReason::HeldWeapon => "it holds something to throw",
        AttackReason::Rising => "the target is in range as it gets up",
        AttackReason::Escape => "to break free",
        AttackReason::Holding => "it is holding the target",
    }
}

pub(super) fn rejection(reason: Rejection) -> &'static str {
    match reason {
        Rejection::TargetDead => "the target is already dead",
        Rejection::Intangible => "the target is invincible",
        Rejection::AttackOne => "attackone ties this attack to another target",
        Rejection::Faction => "the attacker cannot damage this type or faction",
        Rejection::Recovering => "the target is still safe after its last hit",
        Rejection::NoDamageHandler => "the target's type takes no damage",
        Rejection::AlreadyHit => "this attack has already hit it",
        Rejection::LyingDown => "the target is lying down, and the attack has no otg",
        Rejection::NotLyingDown => "the attack only hits those lying down",
        Rejection::JuggleCost => "the target has too few juggle points left",
        Rejection::CancelledByScript => "an ondoattackscript set lasthitc to 0",
        Rejection::SameOwner => "both belong to the same owner",
        Rejection::BothProjectiles => "projectiles do not hit each other",
        Rejection::AttackerAirborne => "the attacker only hits from the ground",
        Rejection::Detonating => "the target is about to explode",
        Rejection::GrabFailed => "there is no room for the attack's grab",
    }
}

pub(super) fn block_failure(failure: BlockFailure) -> &'static str {
    match failure {
        BlockFailure::Disabled => "blocking is disabled for it",
        BlockFailure::Odds => "the blockodds roll at the impact failed",
        BlockFailure::GuardBroken => "it has no guard points left",
        BlockFailure::FromBehind => "the hit came from behind",
        BlockFailure::Unblockable => "the attack penetrates its block",
        BlockFailure::Threshold => "the force is on the wrong side of its block threshold",
    }
}

pub(crate) fn source(source: DamageSource) -> &'static str {
    match source {
        DamageSource::Attack => "an attack",
        DamageSource::BlockChip => "block chip",
        DamageSource::Landing => "landing damage",
        DamageSource::OverTime => "damage over time",
        DamageSource::Pit => "a pit",
        DamageSource::Lifespan => "the end of its lifespan",
        DamageSource::TimeOver => "time over",
        DamageSource::BossDeath => "the last boss's death",
        DamageSource::ParentRemoved => "its parent's removal",
        DamageSource::Unsummon => "being unsummoned",
        DamageSource::SmartBomb => "a smart bomb",
        DamageSource::Rider => "the hit on its bike",
        DamageSource::Script => "damageentity()",
    }
}

pub fn removal_reason(trigger: RemovalTrigger) -> &'static str {
    use RemovalTrigger::*;
    match trigger {
        LevelUnloaded => "the screen was left",
        MountRanOff | WalkedOff | ObstacleFlewOff => "it went off the screen",
        SpentOnHit => "it is spent once it hits",
        LoopEnded | AnimationEnded | SteamFaded | TextEnded => "its animation ended",
        Exploded => "it exploded",
        NoExplosionAnimation => "it has no animation to explode with",
        BindAnimationMissing | BindFrameMissing => "it cannot match the animation that it is bound to",
        LandingDamage => "landing damage",
        DroppedInWithoutHealth => "it landed with no health",
        GameOver => "game over",
        Lifespan => "its lifespan ran out",
        ObstacleBroke => "it broke",
        OutOfBounds => "it is too far off the screen (offscreenkill)",
        DamageOverTime => "damage over time",
        ParentRemoved | SummonerRemoved => "its parent was removed (summonkill)",
        Pit | BikeInPit | DiedInPit | ObstacleInPit => "it fell into a pit",
        PlayerDied => "the player lost a life",
        DamageEntity => "damageentity() took its last health",
        SmartBomb => "a smart bomb",
        SpawnOverride => "its slot was needed (spawnoverride)",
        StarSpent => "it landed or left the screen",
        DeathSequenceEnded => "its death, or its use as an item, was over",
        NoFallAnimation => "it was knocked down and has no fall animation",
        Unsummoned => "it was unsummoned",
        Unknown | KillEntity | User0 | User1 | User2 | User3 | User4 | User5 | User6 | User7 | User8 | User9 => {
            "killentity()"
        }
    }
}
