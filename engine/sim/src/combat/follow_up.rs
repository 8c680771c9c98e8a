//! Animations that a hit sets off: the attacker's follow-up and the target's counter.

use borscope_module::{AnimationId, Attack, CounterCondition, FollowCondition, Series};
use borscope_traces::event::DamageStep;

use crate::World;
use crate::entity::EntityRef;

/// Whether conditions, which come in pairs that ask for a fact to be false or true, all hold.
fn all_hold<Set: bitflags::Flags + Copy>(asked: Set, facts: &[(Set, Set, bool)]) -> bool {
    facts.iter().all(|&(if_false, if_true, fact)| !asked.contains(if fact { if_false } else { if_true }))
}

impl World {
    fn follow_up_of(&self, entity: EntityRef) -> Option<AnimationId> {
        self.numbering().numbered(Series::Follow, self.animation(entity).follow_up.number)
    }

    pub(super) fn try_follow_up(&mut self, attacker: EntityRef, target: EntityRef, blocked: bool) {
        use FollowCondition as If;
        let Some(next) = self.follow_up_of(attacker) else { return };
        let asked = self.animation(attacker).follow_up.condition;
        let facts = [
            (If::BLOCK_FALSE, If::BLOCK_TRUE, blocked),
            (If::GRAB_FALSE, If::GRAB_TRUE, self.can_grab(attacker, target)),
            (If::HOSTILE_ATTACKER_FALSE, If::HOSTILE_ATTACKER_TRUE, self.is_hostile(attacker, target)),
            (If::HOSTILE_TARGET_FALSE, If::HOSTILE_TARGET_TRUE, self.is_hostile(target, attacker)),
            (If::LETHAL_FALSE, If::LETHAL_TRUE, self[target].health <= 0),
        ];
        if asked.contains(If::ANY) || all_hold(asked, &facts) {
            self.replay(attacker, next);
        }
    }

    pub(super) fn try_counter(&mut self, target: EntityRef, attacker: EntityRef, attack: &Attack) -> bool {
        use CounterCondition as If;
        let counter = self.animation(target).counter;
        let is_open = !counter.condition.is_empty() && counter.frames.contains(self[target].frame as i32);
        let Some(next) = self.follow_up_of(target).filter(|_| is_open) else { return false };
        let defense = self.defense(target, attack.attack_type);
        let (_, force) = self.effective_force(target, attacker, attack, &defense);
        let facts = [
            (If::BACK_FALSE, If::BACK_TRUE, self[target].direction == self[attacker].direction),
            (If::BLOCK_FALSE, If::BLOCK_TRUE, attack.no_block <= defense.block_power),
            (If::LETHAL_FALSE, If::LETHAL_TRUE, self[target].health <= force),
            (If::FREEZE_FALSE, If::FREEZE_TRUE, attack.freeze),
            (If::HOSTILE_ATTACKER_FALSE, If::HOSTILE_ATTACKER_TRUE, self.is_hostile(attacker, target)),
            (If::HOSTILE_TARGET_FALSE, If::HOSTILE_TARGET_TRUE, self.is_hostile(target, attacker)),
        ];
        // Hostility counts only as the sole condition.
        if !all_hold(counter.condition, if counter.condition.bits().is_power_of_two() { &facts } else { &facts[..4] }) {
            return false;
        }
        if counter.damaged == 1 {
            self.set_health(target, self[target].health.wrapping_sub(force).max(1));
        }
        self.step(target, DamageStep::Countered);
        if let Some(answer) =
            self.models.playable(self[target].model, next).filter(|_| self.animation(target).attack_one)
        {
            self.models.animation_mut(answer).attack_one = true;
        }
        self.play(target, next);
        self.spawn_flash(target, attack, attack.flash.block, self[target].settings.flash.block);
        true
    }
}
