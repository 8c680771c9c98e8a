//! Raising a guard, and what it stops.

use borscope_module::{AnimationId, Attack, BlockFlags, BlockType, DamageScale, Keys};
use borscope_traces::event::{Action, BlockFailure, DamageSource, DamageStep, Hook, Supplied};

use super::Blow;
use super::damage::scale;
use crate::World;
use crate::entity::{Attacking, EntityRef, Idling, Pain, Rising};

impl World {
    pub(crate) fn raise_guard(&mut self, entity: EntityRef) {
        self[entity].guard();
        self[entity].combo_steps[0] = 0;
        self.play_first(entity, [AnimationId::BLOCKSTART, AnimationId::BLOCK]);
    }

    /// `blockodds` is rolled to raise the guard, and again at the impact (`ai-block-odds`).
    pub(crate) fn decides_to_block(&mut self, entity: EntityRef) -> bool {
        let this = &self.entities[entity];
        (this.blocking && this.settings.block.contains(BlockFlags::ACTIVE))
            || self.random.draw() & this.settings.block_odds.cast_unsigned() == 0
    }

    pub(crate) fn could_block(&self, entity: EntityRef) -> bool {
        let this = &self[entity];
        let is_busy =
            this.attacking == Attacking::Active || this.link.is_some() || this.in_air() || this.frozen || this.falling;
        this.blocking || (self.has_animation(entity, AnimationId::BLOCK) && this.is_idle() && !is_busy)
    }

    pub(super) fn stops_hit(&mut self, target: EntityRef, attacker: EntityRef, attack: &Attack) -> bool {
        let failure = if self[target].settings.block.contains(BlockFlags::DISABLED) {
            Some(BlockFailure::Disabled)
        } else if !self[target].is_player() && self.could_block(target) && !self.decides_to_block(target) {
            Some(BlockFailure::Odds)
        } else {
            self.block_failure(target, attacker, attack)
        };
        // A guard that is down stops nothing, even though the odds were rolled (`ai-block-needs-warning`).
        if self[target].blocking {
            self.step(target, failure.map_or(DamageStep::Blocked, DamageStep::BlockFailed));
        }
        self[target].blocking && failure.is_none()
    }

    pub(crate) fn block_failure(
        &self,
        target: EntityRef,
        attacker: EntityRef,
        attack: &Attack,
    ) -> Option<BlockFailure> {
        let (this, defense) = (&self[target], self.defense(target, attack.attack_type));
        let threshold = this.settings.block_threshold.wrapping_add(defense.block_threshold);
        Some(match () {
            () if this.settings.guard_points != 0 && this.guard_points <= 0 => BlockFailure::GuardBroken,
            () if this.direction == self[attacker].direction && !this.settings.block.contains(BlockFlags::BACK) => {
                BlockFailure::FromBehind
            }
            () if (attack.no_block, defense.block_power) != (0, 0) && attack.no_block >= defense.block_power => {
                BlockFailure::Unblockable
            }
            () if threshold != 0 && threshold > attack.force => BlockFailure::Threshold,
            () => return None,
        })
    }

    pub(super) fn absorb(&mut self, target: EntityRef, attacker: EntityRef, attack: &Attack) {
        if attack.force >= self[target].settings.block_pain {
            self.start_block_pain(target, attack.attack_type);
        } else {
            self.play(target, AnimationId::BLOCK);
        }
        self.spawn_flash(target, attack, attack.flash.block, self[target].settings.flash.block);
        self.run_didhit(attacker, target, attack, true);
        let this = &mut self[target];
        this.guard();
        if this.settings.guard_points > 0 {
            this.guard_points = this.guard_points.wrapping_sub(attack.guard_cost);
        }
        self.count_hit(attacker);
        self.run_attack_hook(target, Hook::DidBlock, (Supplied::Attacker, attacker), attack, &[]);
    }

    /// What gets through a block. If that would be lethal, the whole attack is dealt (`block-chip-lethal`).
    pub(super) fn chip(&mut self, blocker: EntityRef, attacker: EntityRef, mut blow: Blow) {
        let defense = self.defense_against(blocker, &blow);
        let factor = defense.block_ratio.unwrap_or(if self.settings.block_ratio { 0.25 } else { 0.0 });
        let force = scale(
            blow.attack.force,
            DamageScale { factor, adjust: defense.block_adjust, min: defense.block_min, max: defense.block_max },
        );
        let paid_by = match defense.block_type {
            BlockType::GLOBAL if self.settings.block_type != BlockType::GLOBAL => BlockType::MP_FIRST,
            chosen => chosen,
        };
        let mp_left = self[blocker].mp.wrapping_sub(force);
        if matches!(paid_by, BlockType::MP_ONLY | BlockType::MP_FIRST | BlockType::BOTH) {
            self[blocker].mp = mp_left.max(0);
        }
        let amount = match paid_by {
            BlockType::MP_ONLY => 0,
            BlockType::MP_FIRST => mp_left.min(0).wrapping_neg(),
            _ => force,
        };
        let health = self[blocker].health;
        if amount >= health && !self.settings.no_chip_death {
            self.refresh(&mut blow);
            self.take_damage(blocker, attacker, Blow { source: DamageSource::BlockChip, ..blow });
        } else if amount != 0 || health <= 0 {
            self.within(
                self.damage_scope(attacker, blocker, &Blow { source: DamageSource::BlockChip, ..blow }),
                |world| {
                    world.set_health(blocker, if amount < health { health.wrapping_sub(amount) } else { 1 });
                    world.step(
                        blocker,
                        if amount < health { DamageStep::Chip { amount } } else { DamageStep::ChipFloor },
                    );
                },
            );
        }
    }

    /// The action of blocking.
    pub(crate) fn keep_guard(&mut self, entity: EntityRef) {
        let this = &self[entity];
        let holds_for_good = this.settings.block.contains(BlockFlags::HOLD_INFINITE);
        let can_hold = this.is_player()
            && (holds_for_good || (this.settings.block.contains(BlockFlags::HOLD_IMPACT) && this.pain.is_empty()));
        let holds = can_hold && self.players[this.player()].held.contains(Keys::SPECIAL);
        if this.animation_id == AnimationId::BLOCKSTART && !this.is_animating() {
            self.play(entity, AnimationId::BLOCK);
        }
        let this = &self[entity];
        let is_over = !this.is_animating();
        if is_over
            && holds_for_good
            && this.pain.contains(Pain::BLOCK)
            && self.has_animation(entity, AnimationId::BLOCK)
        {
            let this = &mut self[entity];
            (this.pain, this.rising, this.hit_from_behind) = (Pain::empty(), Rising::empty(), false);
            self.play(entity, AnimationId::BLOCK);
        } else if !holds && (is_over || (can_hold && !(this.pain - Pain::BLOCK).is_empty())) {
            let has_released = this.animation_id == AnimationId::BLOCKRELEASE && is_over;
            if has_released || !self.play_first(entity, [AnimationId::BLOCKRELEASE]) {
                self.finish_action(entity);
            }
        }
    }
}

impl crate::entity::Entity {
    fn guard(&mut self) {
        (self.action, self.blocking, self.idling) = (Some(Action::Block), true, Idling::empty());
        self.halt();
    }
}
