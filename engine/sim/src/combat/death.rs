//! Falling, lying, rising, and the stages between a death and a removal.

use borscope_module::{DeathFlags, KnockOutMap, StayDown, Vec3};
use borscope_traces::event::{Action, RemovalTrigger, Tick};

use crate::World;
use crate::entity::{Blast, Death, EntityRef};

impl World {
    /// Takes the next step of a death sequence, and says whether that has a death animation.
    pub(super) fn advance_death(&mut self, entity: EntityRef, sequence: DeathFlags, has_landed: bool) -> bool {
        let this = &mut self[entity];
        let sequence = if sequence.contains(DeathFlags::SOURCE_MODEL) { this.settings.death } else { sequence };
        let in_air = this.death.contains(Death::IN_AIR);
        // Each stage has a bit for a death in the air, and the next bit for one on the ground.
        let has = |in_the_air: DeathFlags| sequence.bits() & (in_the_air.bits() << u32::from(!in_air)) != 0;
        if (has(DeathFlags::FALL_LAND_AIR) && !has_landed) || (has(DeathFlags::FALL_LIE_AIR) && this.is_animating()) {
            this.blink |= in_air && has(DeathFlags::BLINK_FALL_AIR);
            return false;
        }
        if has(DeathFlags::DEATH_AIR) {
            this.blink |= has(DeathFlags::BLINK_DEATH_AIR);
            this.velocity = Vec3::default();
            self.start_death(entity, self[entity].last_damage_type);
            if self[entity].is_animating() {
                return true;
            }
        }
        let (blinks, blink_end) = (has(DeathFlags::BLINK_REMOVE_AIR), self.now + self.second() * 2);
        let this = &mut self[entity];
        if has(DeathFlags::REMOVE_VANISH_AIR) {
            this.action = Some(if this.is_player() { Action::BlinkOut } else { Action::Vanish });
            this.blink |= blinks;
            this.stall_until = if blinks { blink_end } else { this.stall_until };
        } else if has(DeathFlags::REMOVE_CORPSE_AIR) {
            this.blink |= blinks;
            if this.is_player() {
                this.action = Some(Action::LoseLife);
            } else {
                let (id, is_new) = (this.id, !this.death.contains(Death::CORPSE));
                (this.death, this.ai_disabled) = (this.death | Death::CORPSE, true);
                if is_new {
                    self.record(borscope_traces::event::Event::BecameCorpse(id));
                }
            }
        }
        has(DeathFlags::DEATH_AIR)
    }

    pub(crate) fn keep_falling(&mut self, entity: EntityRef) {
        let this = &self[entity];
        if this.falling || this.in_air() || this.velocity.y != 0.0 {
            return;
        } else if this.blast.contains(Blast::THROWN) && self.lands_safely(entity) {
            return self.land_on_feet(entity);
        }
        self.level.boss_landed |= self[entity].boss && self.level.completed;
        let (now, second) = (self.now, self.second());
        let this = &mut self[entity];
        let (longer, shorter): (StayDown, StayDown) = (std::mem::take(&mut this.stay_down), this.settings.rise_time);
        this.action = Some(Action::Lie);
        this.stall_until = now + longer.rise.wrapping_add(second).wrapping_sub(shorter.rise).max(0);
        this.rise_attack_at = now + longer.rise_attack.wrapping_sub(shorter.rise_attack).max(0);
    }

    pub(crate) fn keep_lying(&mut self, entity: EntityRef) {
        let this = &self[entity];
        if this.health <= 0 {
            self.advance_death(entity, self.defense(entity, this.last_damage_type).death, true);
            let maps = self[entity].settings.maps;
            if maps.knock_out != -1 && (maps.knock_out_when == KnockOutMap::INSTANT || !self[entity].is_animating()) {
                self.show_map(entity, maps.knock_out);
            }
        } else if self.now >= this.stall_until && this.is_at_rest() {
            self.start_rise(entity);
        }
    }

    pub(crate) fn finish_rising(&mut self, entity: EntityRef) {
        self[entity].rise_attack_at = Tick(0);
        let ticks = self[entity].settings.rise_invincibility;
        if ticks != 0 {
            self.make_invincible(entity, ticks);
        }
        self.finish_action(entity);
    }

    pub(crate) fn vanish(&mut self, entity: EntityRef) {
        if self.now >= self[entity].stall_until {
            self.level.completed |= self[entity].boss;
            self.level.completed_by_boss |= self[entity].boss;
            self.remove(entity, RemovalTrigger::DeathSequenceEnded);
        }
    }
}
