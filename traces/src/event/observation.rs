//! Pitfalls that the engine notices as they happen.

use serde::{Deserialize, Serialize};

use super::{EntityId, Hook, NameId, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Observation {
    #[strum(serialize = "nextthink-in-the-past")]
    NextThinkInThePast(Tick),
    ThinksEveryTick,
    AiDisableTooLate,
    ActionDespiteAiDisable,
    ReturnValueIgnored(Hook),
    RemovedBeforeThinkscript,
    OrderDependent {
        writer: EntityId,
    },
    /// `now` is who has the record, if anyone took it over.
    StaleHandle {
        was: EntityId,
        now: Option<EntityId>,
    },
    LocalAssignmentIgnored(NameId),
    LocalNotSupplied(Hook, NameId),
    #[strum(serialize = "lasthitc-too-late")]
    LastHitTooLate(Hook),
    #[strum(serialize = "global-model-ondeath")]
    GlobalModelOnDeath,
    RecursionSharesVariables,
    MissingReturn,
    EmptyArithmetic,
}
