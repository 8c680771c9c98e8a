//! The vocabulary of a trace: everything that the engine reports, as small typed values.
//!
//! A run is one flat sequence of [`Event`]s. [`Event::Entered`] and [`Event::Left`] give it its nesting, and
//! the clock events give each event its tick.

mod behaviour;
mod damage;
mod hook;
mod ids;
mod names;
mod observation;

pub use observation::Observation;

use serde::{Deserialize, Serialize};

pub use behaviour::{Action, AttackReason, Cause, Decision, Freezer, Phase, RemovalTrigger, Routine, Rule, SkipReason};
pub use damage::{BlockFailure, DamageSource, DamageStep, Reaction, Rejection};
pub use hook::{Hook, HookSet, Supplied};
pub use ids::{AnimationNumber, AttackTypeNumber, EntityId, FrameNumber, NameId, Slot, SourceLine, Tick};

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Loading is over and the clock reads 0. Earlier events have no tick.
    Started(Screen),
    /// A display frame begins. It holds any number of ticks, none included.
    FrameStarted(FrameNumber),
    TickStarted,
    /// The tick is over, and the clock moves on by one.
    TickEnded,
    /// A script set the clock.
    ClockSet(Tick),
    Paused,
    Resumed,
    Ended(EndReason),

    /// Opens a scope, which holds every event up to its [`Event::Left`]. An error leaves scopes open.
    Entered(Scope),
    /// Closes the innermost scope. `changed` says whether anything in it wrote to the game or the log.
    Left {
        changed: bool,
    },
    /// A local that the engine gives the hook just entered.
    Supplied(Supplied, Datum),
    /// The innermost hook changed one of its own `setlocalvar` locals. Empty means that it was deleted.
    LocalSet(NameId, Datum),
    /// The innermost hook lost all of its own locals.
    LocalsCleared,
    /// Something that would have run did not. An entity that is merely not due has no event.
    Skipped {
        entity: EntityId,
        what: Skippable,
        reason: SkipReason,
    },
    /// The entity sits out every tick until it is [`Event::Thawed`].
    Frozen(EntityId, Freezer),
    Thawed(EntityId),

    Wrote {
        entity: EntityId,
        write: Write,
        cause: Cause,
    },
    Decided(EntityId, Decision),
    /// What keeps the level from going on, whenever that changes.
    LevelHeld(Hold),

    /// An attack box touched a body box, and the hit went no further. Repeats are left out.
    HitRejected {
        attacker: EntityId,
        target: EntityId,
        reason: Rejection,
    },
    /// A step of the innermost [`Scope::Damage`] or [`Scope::Hit`], with the target's health after it.
    Damage {
        step: DamageStep,
        health: i32,
    },

    Spawned {
        entity: EntityId,
        slot: Slot,
        model: NameId,
        cause: Cause,
    },
    /// The entity's type and scripts, after a spawn or a change of model.
    Equipped {
        entity: EntityId,
        kind: NameId,
        hooks: HookSet,
    },
    Removed {
        entity: EntityId,
        trigger: RemovalTrigger,
        cause: Cause,
    },
    /// The list closed up. That costs the entity this tick's movement; `lost_move` says whether it had any.
    SlotMoved {
        entity: EntityId,
        from: Slot,
        to: Slot,
        lost_move: bool,
    },

    /// The tick's entity update is over, and the list has this many slots. The tick's state changes follow.
    Settled {
        slots: u32,
    },
    /// A field that differs from the last tick's, in list order. A new entity reports them all.
    State(EntityId, Field),
    Camera {
        x: f32,
        y: f32,
    },
    /// The random generator's state, when it differs from the last tick's.
    Random(u64),

    /// One line of a script's `log()` output.
    Log(NameId),
    /// The run reached a name that is not simulated, and is inexact from here on.
    Unsupported {
        name: NameId,
        line: Option<SourceLine>,
    },
    /// Something that the creator should know, such as a file that is missing.
    Warning {
        message: NameId,
        line: Option<SourceLine>,
    },
    Observed {
        what: Observation,
        entity: Option<EntityId>,
        line: Option<SourceLine>,
    },
    /// Its death sequence has ended, and it stays in the list.
    BecameCorpse(EntityId),
    /// Names the file of the level that has just started, in a run of a whole set.
    LevelBegan(NameId),
}

/// Where a run takes place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Screen {
    Level,
    Select,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EndReason {
    /// The run had all the frames that it was asked for.
    Limit,
    Level,
    Error,
}

/// A stretch of work that other events happen inside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    /// A think event: the entity's `nextthink` was due. It holds the action, the native routine and the thinkscript.
    Think {
        entity: EntityId,
        slot: Slot,
    },
    Action(EntityId, Action),
    NativeThink(EntityId, Routine),
    /// A script runs. A hook with an entity keeps its locals for that entity; any other keeps them for its file.
    Hook {
        hook: Hook,
        entity: Option<EntityId>,
        slot: Option<Slot>,
        phase: Phase,
        script: SourceLine,
    },
    /// The `oncreate` or `ondestroy` of a hook's script.
    Lifecycle {
        hook: Hook,
        entity: Option<EntityId>,
        creates: bool,
        script: SourceLine,
    },
    /// An attack box reached a target that may be hit. It holds ondoattack, the block or the damage, and didhit.
    Hit {
        attacker: EntityId,
        target: EntityId,
        attack_type: AttackTypeNumber,
        force: i32,
        health: i32,
    },
    /// The damage pipeline. `force` is the attack's raw force, and `health` the target's beforehand.
    Damage {
        attacker: EntityId,
        target: EntityId,
        source: DamageSource,
        attack_type: AttackTypeNumber,
        force: i32,
        health: i32,
    },
}

/// A script's value, as a trace keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Datum {
    Empty,
    Integer(i64),
    Decimal(f64),
    Text(NameId),
    Entity(EntityId),
    Null,
    /// A pointer to anything but an entity.
    Pointer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skippable {
    /// The entity's whole update, updateentityscript included.
    Update,
    ThinkEvent,
    NativeThink,
    Hook(Hook),
}

/// A write to one of the fields whose every write is recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Write {
    NextThink { old: Tick, new: Tick },
    Health { old: i32, new: i32 },
    Animation { old: AnimationNumber, new: AnimationNumber },
}

/// One field of an entity at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    Model(NameId),
    Animation(AnimationNumber),
    Frame(u32),
    X(f32),
    Z(f32),
    Y(f32),
    FacesRight(bool),
    Health(i32),
    Mp(i32),
    Dead(bool),
    NextThink(Tick),
}

/// What the level is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hold {
    Nothing,
    /// A `wait` stops the camera for as long as this enemy exists, dead or alive.
    Wait(EntityId),
    /// No spawn entry is left, and this entity keeps the level from ending.
    End(EntityId),
}

impl Event {
    /// Whether it is worth a line of its own. The others mark time or keep the state up to date.
    pub fn is_listed(self) -> bool {
        use Event::*;
        !matches!(
            self,
            TickStarted
                | TickEnded
                | FrameStarted(_)
                | Left { .. }
                | Supplied(..)
                | Equipped { .. }
                | Settled { .. }
                | State(..)
                | Camera { .. }
                | Random(_)
        )
    }

    /// The entity that it is mainly about.
    pub fn entity(self) -> Option<EntityId> {
        use Event::*;
        match self {
            Entered(Scope::Think { entity, .. } | Scope::Action(entity, _) | Scope::NativeThink(entity, _)) => {
                Some(entity)
            }
            Entered(Scope::Hook { entity, .. } | Scope::Lifecycle { entity, .. }) | Observed { entity, .. } => entity,
            Entered(Scope::Hit { target, .. } | Scope::Damage { target, .. }) | HitRejected { target, .. } => {
                Some(target)
            }
            Skipped { entity, .. } | Wrote { entity, .. } | Spawned { entity, .. } | Equipped { entity, .. } => {
                Some(entity)
            }
            Removed { entity, .. } | SlotMoved { entity, .. } | LevelHeld(Hold::Wait(entity) | Hold::End(entity)) => {
                Some(entity)
            }
            Frozen(entity, _) | Thawed(entity) | BecameCorpse(entity) | Decided(entity, _) | State(entity, _) => {
                Some(entity)
            }
            _ => None,
        }
    }

    pub fn concerns(self, entity: EntityId) -> bool {
        self.entity() == Some(entity)
            || matches!(self, Self::Entered(Scope::Hit { attacker, .. }) | Self::HitRejected { attacker, .. } if attacker == entity)
    }
}
