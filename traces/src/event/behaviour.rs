//! What entities do and why, by name.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, FromRepr, IntoStaticStr};

use super::{AnimationNumber, EntityId, SourceLine};

/// The part of a frame that a hook runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, EnumIter)]
#[strum(serialize_all = "title_case")]
pub enum Phase {
    /// Outside any entity's update: input, the level, global scripts and drawing.
    Global,
    UpdateEntity,
    Action,
    NativeThink,
    Thinkscript,
    Animation,
    Collision,
    Movement,
}

/// An action handler: what an entity is in the middle of. It runs first in each think event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "title_case")]
pub enum Action {
    Spawn,
    /// Falls into the level from above the screen.
    DropIn,
    WalkOff,
    Turn,
    /// Goes down into a duck.
    Crouch,
    /// Comes up from a duck.
    StandUp,
    PrepareJump,
    Jump,
    JumpLand,
    /// The pause in which a native fighter makes up its mind.
    PrepareAttack,
    PrepareUpper,
    Attack,
    Block,
    Dodge,
    Charge,
    PickUp,
    Grab,
    Grabbed,
    GrabAttack,
    PrepareThrow,
    /// Held by a thrower that has yet to let go.
    AwaitThrow,
    Throw,
    Pain,
    Fall,
    /// Lands on its feet after a throw.
    Land,
    Lie,
    Rise,
    /// Plays its animation out, then idles.
    PlayAnimation,
    /// A follower returns to its parent.
    Recall,
    Explode,
    /// Waits out its stall time, then is removed.
    Vanish,
    /// A dead player blinks before losing a life.
    BlinkOut,
    LoseLife,
}

/// A native think routine. It runs after the action handler, unless AI is disabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "title_case")]
pub enum Routine {
    Player,
    /// Enemies, NPCs and projectiles.
    Fighter,
    Trap,
    Steamer,
    Steam,
    Text,
    /// An entity of type none that walks across the screen.
    Stroll,
    /// A mount that has lost its last rider.
    RunAway,
    /// A bike that has lost its rider.
    Crash,
    /// A broken obstacle.
    Topple,
    /// A broken obstacle of subtype flydie.
    FlyOff,
}

/// Who made a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cause {
    Action(Action),
    Routine(Routine),
    Rule(Rule),
    Script(SourceLine),
}

/// A native rule that acts outside action handlers and think routines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum Rule {
    /// The run's own start.
    Setup,
    /// A new entity's first values.
    Spawn,
    /// A spawn entry of the level.
    LevelEntry,
    /// A player enters or comes back.
    PlayerEntry,
    SelectScreen,
    /// An entity with a native routine that is still due thinks again in two ticks.
    DefaultCadence,
    /// A frozen entity's timers move along with the clock.
    Freeze,
    /// A finished spawn animation gives way to idle.
    IdleFallback,
    /// A command on an animation frame, such as `spawnframe`.
    FrameCommand,
    /// The outcome of an attack that connected.
    Hit,
    HitPause,
    Block,
    Counter,
    FollowUp,
    Damage,
    DamageOverTime,
    EnergyCost,
    Item,
    Weapon,
    Gravity,
    Movement,
    Binding,
    /// The entity is far off screen, in a pit or past its lifespan.
    OutOfPlay,
    /// A returning player knocks the enemies down.
    Respawn,
    Removal,
    LevelEnd,
}

/// Why something did not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum SkipReason {
    NotDue,
    Frozen,
    SpawnTick,
    EndGame,
    #[strum(serialize = "AI Disabled")]
    AiDisabled,
    Removed,
}

/// What froze an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum Freezer {
    /// Its own freeze flag and time, from an attack or a script.
    OwnFreeze,
    /// A text entity freezes all others.
    Text,
    SmartBomb,
}

/// A choice that native AI made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    /// Whom it is after, whenever that changes.
    Target(Option<EntityId>),
    /// The attack that it began, out of how many different ones were possible.
    Attack {
        animation: AnimationNumber,
        target: Option<EntityId>,
        reason: AttackReason,
        choices: u8,
    },
    /// It raised its guard against this attacker.
    Guard(EntityId),
    Grab(EntityId),
}

/// Why native AI chose an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum AttackReason {
    /// A weighted draw among the attacks whose range holds the target.
    InRange,
    /// A draw among the affordable freespecials in range.
    FreeSpecial,
    /// The next step of its `atchain`.
    Chain,
    JumpingTarget,
    DuckingTarget,
    JumpAttack,
    Running,
    HeldWeapon,
    Rising,
    /// It was grabbed, or took `escapehits` hits in a row.
    Escape,
    /// It has the target in a grab.
    Holding,
}

/// Why an entity was removed. The number is the one that onkillscript gets as `trigger`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, FromRepr, strum::EnumIter)]
#[strum(serialize_all = "title_case")]
pub enum RemovalTrigger {
    Unknown,
    LevelUnloaded,
    MountRanOff,
    SpentOnHit,
    LoopEnded,
    AnimationEnded,
    Exploded,
    NoExplosionAnimation,
    BindAnimationMissing,
    BindFrameMissing,
    LandingDamage,
    DroppedInWithoutHealth,
    GameOver,
    Lifespan,
    ObstacleBroke,
    ObstacleFlewOff,
    OutOfBounds,
    DamageOverTime,
    ParentRemoved,
    SummonerRemoved,
    Pit,
    PlayerDied,
    DamageEntity,
    KillEntity,
    User0,
    User1,
    User2,
    User3,
    User4,
    User5,
    User6,
    User7,
    User8,
    User9,
    SmartBomb,
    SpawnOverride,
    StarSpent,
    SteamFaded,
    DeathSequenceEnded,
    BikeInPit,
    NoFallAnimation,
    DiedInPit,
    TextEnded,
    ObstacleInPit,
    Unsummoned,
    WalkedOff,
}
