//! The scripts that the engine runs, and the locals that it gives them.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

/// A kind of script. A model's hooks come first. Its name is the one that transcripts print.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    EnumString,
    EnumIter,
    EnumCount,
    PartialOrd,
    Ord,
)]
pub enum Hook {
    #[strum(serialize = "animationscript")]
    Animation,
    #[strum(serialize = "updateentityscript")]
    UpdateEntity,
    #[strum(serialize = "thinkscript")]
    Think,
    #[strum(serialize = "takedamagescript")]
    TakeDamage,
    #[strum(serialize = "ondeathscript")]
    OnDeath,
    #[strum(serialize = "onkillscript")]
    OnKill,
    #[strum(serialize = "onpainscript")]
    OnPain,
    #[strum(serialize = "onfallscript")]
    OnFall,
    #[strum(serialize = "ondoattackscript")]
    OnDoAttack,
    #[strum(serialize = "didhitscript")]
    DidHit,
    #[strum(serialize = "didblockscript")]
    DidBlock,
    #[strum(serialize = "onspawnscript")]
    OnSpawn,
    #[strum(serialize = "onmodelcopyscript")]
    OnModelCopy,
    #[strum(serialize = "ondrawscript")]
    OnDraw,
    #[strum(serialize = "keyscript")]
    Key,
    #[strum(serialize = "inholescript")]
    InHole,
    #[strum(serialize = "onblocksscript")]
    OnBlockScreen,
    #[strum(serialize = "onblockwscript")]
    OnBlockWall,
    #[strum(serialize = "onblockpscript")]
    OnBlockPlatform,
    #[strum(serialize = "onblockoscript")]
    OnBlockObstacle,
    #[strum(serialize = "onblockzscript")]
    OnBlockDepth,
    #[strum(serialize = "onblockascript")]
    OnBlockAbove,
    #[strum(serialize = "onmovexscript")]
    OnMoveX,
    #[strum(serialize = "onmovezscript")]
    OnMoveZ,
    #[strum(serialize = "onmoveascript")]
    OnMoveAltitude,
    #[strum(serialize = "onentitycollisionscript")]
    OnEntityCollision,
    #[strum(serialize = "on_bind_update_other_to_self_script")]
    OnBindOtherToSelf,
    #[strum(serialize = "on_bind_update_self_to_other_script")]
    OnBindSelfToOther,

    #[strum(serialize = "spawnscript")]
    Spawn,
    #[strum(serialize = "level.updatescript")]
    LevelUpdate,
    #[strum(serialize = "level.updatedscript")]
    LevelUpdated,
    #[strum(serialize = "level.keyscript")]
    LevelKey,
    #[strum(serialize = "level.levelscript")]
    LevelStart,
    #[strum(serialize = "level.endlevelscript")]
    LevelEnd,

    #[strum(serialize = "update.c")]
    Update,
    #[strum(serialize = "updated.c")]
    Updated,
    #[strum(serialize = "level.c")]
    Start,
    #[strum(serialize = "endlevel.c")]
    End,
    #[strum(serialize = "loading.c")]
    Loading,
    #[strum(serialize = "inputall.c")]
    InputAll,
    #[strum(serialize = "keyall.c")]
    KeyAll,
    #[strum(serialize = "timetick.c")]
    TimeTick,
    #[strum(serialize = "score.c")]
    Score,
    #[strum(serialize = "key.c")]
    PlayerKey,
    #[strum(serialize = "join.c")]
    Join,
    #[strum(serialize = "respawn.c")]
    Respawn,
    #[strum(serialize = "die.c")]
    Die,
    /// A script that another has loaded, and runs with `executescript`.
    #[strum(serialize = "executescript")]
    Executed,
}

/// A set of hooks, such as those that an entity has a script for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HookSet(u64);

impl HookSet {
    pub fn contains(self, hook: Hook) -> bool {
        self.0 & (1 << hook as u32) != 0
    }

    pub fn insert(&mut self, hook: Hook) {
        self.0 |= 1 << hook as u32;
    }

    pub fn remove(&mut self, hook: Hook) {
        self.0 &= !(1 << hook as u32);
    }

    pub fn iter(self) -> impl Iterator<Item = Hook> {
        Hook::iter().filter(move |&hook| self.contains(hook))
    }
}

/// A local that the engine supplies, named as `getlocalvar` takes it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, EnumString, EnumIter, EnumCount,
)]
#[strum(serialize_all = "lowercase")]
pub enum Supplied {
    #[strum(serialize = "self")]
    This,
    Attacker,
    DamageTaker,
    Other,
    Damage,
    Drop,
    AttackType,
    NoBlock,
    GuardCost,
    JuggleCost,
    PauseAdd,
    Tag,
    Which,
    #[strum(serialize = "attack_id")]
    AttackId,
    Blocked,
    AnimNum,
    Frame,
    AnimHandle,
    Trigger,
    Player,
    Old,
    Index,
    Plane,
    Height,
    Depth,
    Type,
    Reset,
    Platform,
    Obstacle,
    Target,
    #[strum(serialize = "self_ebox_handler")]
    OwnBox,
    #[strum(serialize = "target_ebox_handler")]
    TargetBox,
    Bind,
    SpawnX,
    SpawnZ,
    SpawnA,
    SpawnAt,
    Time,
    GoTime,
    Score,
    Value,
    Max,
    IsCopy,
    LocalClear,
}
