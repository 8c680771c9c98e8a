//! The steps of the damage pipeline.

use super::{Wording, reasons, words};
use crate::Trace;
use crate::event::{DamageStep, Reaction};

impl Trace {
    pub(super) fn describe_damage(&self, step: DamageStep, health: i32) -> Wording {
        let hook = |name: &str, ran| {
            if ran {
                words(format!("{name} has run"), format!("health is {health}"))
            } else {
                words(format!("it has no {name}"), "")
            }
        };
        match step {
            DamageStep::Refused(reason) => words("refused", reasons::rejection(reason)),
            DamageStep::BlockFailed(failure) => words("the block fails", reasons::block_failure(failure)),
            DamageStep::Blocked => words("blocked", ""),
            DamageStep::Chip { amount } => {
                words(format!("chip takes {amount}"), "chip that does not kill runs no takedamagescript")
            }
            DamageStep::ChipFloor => words("chip stops at health 1", "nochipdeath"),
            DamageStep::Countered => words("countered", "counterrange"),
            DamageStep::NoHurt => words("the force is set to 0", "players cannot be hurt here"),
            DamageStep::GuardBroken => words("its guard breaks", "which takes no health"),
            DamageStep::Computed { after_offense, after_defense } => {
                words(format!("{after_offense} after offense, {after_defense} after defense"), "")
            }
            DamageStep::Nullified => words("the damage is nullified", "INVINCIBLE_HP_NULLIFY"),
            DamageStep::Applied { amount } => words(format!("health {} → {health}", health.wrapping_add(amount)), ""),
            DamageStep::NoKillFloor => words("health is raised to 1", "the attack may not kill"),
            DamageStep::TakeDamage { ran } => hook("takedamagescript", ran),
            DamageStep::LethalTest { lethal: true } => words("lethal", format!("health {health} is not above 0")),
            DamageStep::LethalTest { lethal: false } => words("not lethal", format!("health {health} is above 0")),
            DamageStep::InvincibleMinimum => words("health is raised to 1", "INVINCIBLE_HP_MINIMUM"),
            DamageStep::InvincibleReset => words("health is refilled", "INVINCIBLE_HP_RESET"),
            DamageStep::OnDeath { ran } => hook("ondeathscript", ran),
            DamageStep::DeathCheck { died: true } => words("dead", format!("health {health} is not above 0")),
            DamageStep::DeathCheck { died: false } => words("it lives", format!("health {health} is above 0")),
            DamageStep::DefeatCredit { player, score } => {
                words(format!("player {} scores {score}", u32::from(player) + 1), "")
            }
            DamageStep::ItemDropped(item) => words(format!("it drops {}", self.entity_label(item)), ""),
            DamageStep::BossDefeated { remaining: 0 } => words("the last boss is beaten", "other enemies die with it"),
            DamageStep::BossDefeated { remaining } => words("a boss is beaten", format!("{remaining} to go")),
            DamageStep::NoHandler { removed } => words(
                if removed { "removed at once" } else { "health is lowered directly" },
                "its type has no damage handler, so no hook runs",
            ),
            DamageStep::OwnedBy(owner) => {
                words(format!("owned by {}", self.entity_label(owner)), "scripts get the attacker, not its owner")
            }
            DamageStep::Reacted(reaction) => words(
                match reaction {
                    Reaction::None => "it does not flinch",
                    Reaction::Pain => "it flinches",
                    Reaction::Grabbed => "it is seized",
                    Reaction::Fall => "it falls",
                    Reaction::DeathAnimation => "it plays its death animation",
                    Reaction::Removed => "it is removed at once",
                },
                "",
            ),
        }
    }
}
