//! What strikes many entities at once.

use borscope_module::{AnimationId, Attack, AttackType, EntityType, LandingDamage, MoveFlags, PainFlags, WeaponLoss};
use borscope_traces::event::{Action, DamageSource, RemovalTrigger, Rule, Tick};

use super::{Blow, LastHit};
use crate::World;
use crate::entity::{Attacking, Blast, EntityRef, Pass};
use crate::numbers::shifted;

impl World {
    fn each_living(&mut self, mut visit: impl FnMut(&mut Self, EntityRef)) {
        let mut pass = Pass::default();
        while let Some(entity) = pass.next(&self.entities) {
            if self[entity].health > 0 {
                self.acting_as(entity, |world| visit(world, entity));
            }
        }
    }

    /// The last boss takes the others along. They meet the blow with their defense against normal attacks.
    pub(super) fn defeat_all_enemies(&mut self) {
        self.each_living(|world, enemy| {
            if world[enemy].is(EntityType::ENEMY) {
                let blow = world.finishing_blow(enemy, AttackType::BOSS_DEATH, DamageSource::BossDeath);
                world.take_damage(enemy, enemy, Blow { defended_as: AttackType::NORMAL, ..blow });
            }
        });
    }

    /// Makes room for a player who comes back or joins.
    pub(crate) fn knock_enemies_down(&mut self) {
        if self.settings.no_drop_enemies {
            return;
        }
        self.each_living(|world, enemy| {
            let this = &world[enemy];
            let is_fixed = this.owner.is_some()
                || this.frozen
                || this.obeys(MoveFlags::NO_MOVE)
                || this.settings.pain.contains(PainFlags::FALL_DISABLE);
            if this.is(EntityType::ENEMY) && !is_fixed && world.has_animation(enemy, AnimationId::FALL) {
                world.because(Rule::Respawn, |world| world.knock_down(enemy));
            }
        });
    }

    fn knock_down(&mut self, enemy: EntityRef) {
        self[enemy].give_way();
        self[enemy].velocity.x = self[enemy].direction.ahead(-1.2);
        self.unlink(enemy);
        self.lose_weapon_on(enemy, WeaponLoss::STAGE);
        let lift = shifted(self.random.up_to(1.0), 2.5);
        self.toss(enemy, lift);
        (self[enemy].knockdown_left, self[enemy].knockdown_resets_at) = (self[enemy].settings.knockdown_count, Tick(0));
        self.start_fall(enemy, enemy, &Attack::default(), true);
    }

    pub(crate) fn set_off_smart_bomb(&mut self, bomber: EntityRef, attack: Attack) {
        let mut has_hit = false;
        self.each_living(|world, target| {
            if target != bomber && world.is_hostile(bomber, target) {
                has_hit = true;
                let (position, attacker) = (world[target].position, Some(bomber));
                world.last_hit = LastHit {
                    position,
                    attacker,
                    target: Some(target),
                    loose_attack: Some(attack),
                    confirmed: 1,
                    ..LastHit::default()
                };
                world.damage_or_drain(
                    target,
                    bomber,
                    Blow::new(attack, DamageSource::SmartBomb),
                    RemovalTrigger::SmartBomb,
                );
                world.spawn_flash(target, &attack, attack.flash.hit, world[target].settings.flash.block);
            }
        });
        if let Some(payer) = self.smart_bomber.filter(|_| has_hit && self.settings.no_cost) {
            self.pay(payer, AnimationId::SPECIAL);
        }
    }
}

impl crate::entity::Entity {
    /// Prepares a fall that no attack caused, and that harms nobody.
    pub fn give_way(&mut self) {
        (self.action, self.attacking) = (Some(Action::Fall), Attacking::No);
        (self.blast, self.landing_damage) = (Blast::empty(), LandingDamage::default());
    }
}
