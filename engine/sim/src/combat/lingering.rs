//! Damage over time, which model files call recursive.

use borscope_module::{Attack, AttackType, RecursiveDamage, RecursiveMode};
use borscope_traces::event::{DamageSource, DamageStep, RemovalTrigger, Tick};

use super::Blow;
use crate::World;
use crate::entity::EntityRef;

#[derive(Clone, Copy, Debug, Default)]
pub struct LingeringDamage {
    pub effect: RecursiveDamage,
    pub owner: Option<EntityRef>,
    pub until: Tick,
    pub next_dose: Tick,
}

impl World {
    pub(super) fn start_lingering_damage(
        &mut self,
        target: EntityRef,
        owner: Option<EntityRef>,
        mut effect: RecursiveDamage,
        caused_by: AttackType,
    ) {
        if effect.attack_type == AttackType::NONE {
            effect.attack_type = caused_by;
        }
        let after = |hundredths: i32| self.now + hundredths.wrapping_mul(self.second() / 100);
        let started = LingeringDamage { effect, owner, until: after(effect.duration), next_dose: after(effect.rate) };
        let list = &mut self[target].lingering;
        list.retain(|other| other.effect.slot != effect.slot);
        list.insert(list.partition_point(|other| other.effect.slot < effect.slot), started);
    }

    pub(crate) fn apply_lingering_damage(&mut self, target: EntityRef) {
        let (now, second) = (self.now, self.second());
        self[target].lingering.retain(|lingering| now <= lingering.until);
        for index in 0..self[target].lingering.len() {
            let this = &mut self[target];
            let Some(lingering) =
                this.lingering.get_mut(index).filter(|lingering| now >= lingering.next_dose && this.health > 0)
            else {
                continue;
            };
            let (effect, owner) = (lingering.effect, lingering.owner.unwrap_or(target));
            lingering.next_dose = now + effect.rate.wrapping_mul(second) / 100;
            if effect.mode.contains(RecursiveMode::MP) {
                this.mp = this.mp.wrapping_sub(effect.force).max(0);
            }
            if effect.mode.contains(RecursiveMode::HP) {
                self.dose(target, owner, effect);
            }
        }
    }

    /// Only a lethal dose goes through the damage handler (`recursive-quiet-ticks`).
    fn dose(&mut self, target: EntityRef, owner: EntityRef, effect: RecursiveDamage) {
        let RecursiveDamage { force, attack_type, tag, .. } = effect;
        let attack =
            Attack { force, attack_type, tag, drop_velocity: self.settings.drop_velocity, ..Attack::default() };
        let blow = Blow::new(attack, DamageSource::OverTime);
        let would_kill =
            self.effective_force(target, owner, &attack, &self.defense(target, attack_type)).1 >= self[target].health;
        if would_kill && !effect.mode.contains(RecursiveMode::NON_LETHAL) {
            return self.damage_or_remove(target, owner, blow, RemovalTrigger::DamageOverTime);
        }
        self.in_pipeline(target, owner, &blow, |world| {
            let amount = world.compute_force(target, owner, &blow);
            world.set_health(target, if would_kill { 1 } else { world[target].health.wrapping_sub(amount) });
            world.step(target, if would_kill { DamageStep::NoKillFloor } else { DamageStep::Applied { amount } });
            world.run_takedamage(target, owner, &Attack { force: amount, ..attack });
        });
    }
}
