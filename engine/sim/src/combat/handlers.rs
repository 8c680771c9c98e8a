//! The ways into the damage pipeline, one for each kind of target.

use borscope_module::{AnimationId, Attack, AttackType, DeathFlags, EntityType, MoveFlags, Subtype};
use borscope_traces::event::{DamageSource, DamageStep, Reaction, Rejection, RemovalTrigger, Routine, Rule};

use super::{Blow, PIT_DEPTH};
use crate::World;
use crate::entity::{Attacking, DamageHandler, EntityRef};

impl World {
    /// Says whether the blow counts as a hit.
    pub(crate) fn take_damage(&mut self, target: EntityRef, attacker: EntityRef, blow: Blow) -> bool {
        let Some(handler) = self[target].damage_handler else { return false };
        let mut counts = false;
        self.nested(target, |world| {
            counts = world.in_pipeline(target, attacker, &blow, |world| match handler {
                DamageHandler::Fighter => world.hurt_fighter(target, attacker, blow),
                DamageHandler::Player => world.hurt_player(target, attacker, blow),
                DamageHandler::Projectile => world.hurt_projectile(target, attacker, blow),
                DamageHandler::Bike => world.hurt_bike(target, attacker, blow),
                DamageHandler::Obstacle => world.hurt_obstacle(target, attacker, blow),
            });
        });
        counts
    }

    pub(super) fn in_pipeline<T>(
        &mut self,
        target: EntityRef,
        attacker: EntityRef,
        blow: &Blow,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let rule = if blow.source == DamageSource::OverTime { Rule::DamageOverTime } else { Rule::Damage };
        self.within(self.damage_scope(attacker, target, blow), |world| {
            world.because(rule, |world| world.acting_as(target, work))
        })
    }

    /// A blow as strong as the target's health.
    pub(crate) fn finishing_blow(&self, target: EntityRef, attack_type: AttackType, source: DamageSource) -> Blow {
        let attack = Attack {
            force: self[target].health,
            attack_type,
            drop_velocity: self.settings.drop_velocity,
            ..Attack::default()
        };
        Blow::new(attack, source)
    }

    /// A target with no damage handler is removed.
    pub(crate) fn damage_or_remove(
        &mut self,
        target: EntityRef,
        attacker: EntityRef,
        blow: Blow,
        trigger: RemovalTrigger,
    ) {
        if self[target].damage_handler.is_some() {
            self.take_damage(target, attacker, blow);
        } else {
            self.within(self.damage_scope(attacker, target, &blow), |world| {
                world.step(target, DamageStep::NoHandler { removed: true });
                world.remove(target, trigger);
            });
        }
    }

    /// A target with no damage handler just loses health, and is removed when none is left.
    pub(crate) fn damage_or_drain(
        &mut self,
        target: EntityRef,
        attacker: EntityRef,
        blow: Blow,
        trigger: RemovalTrigger,
    ) -> bool {
        if self[target].damage_handler.is_some() {
            return self.take_damage(target, attacker, blow);
        }
        self.within(self.damage_scope(attacker, target, &blow), |world| {
            world.set_health(target, world[target].health.wrapping_sub(blow.attack.force));
            let removed = world[target].health <= 0 || (blow.source == DamageSource::Script && world.follows_manual());
            world.step(target, DamageStep::NoHandler { removed });
            if removed {
                world.remove(target, trigger);
            }
        });
        true
    }

    fn hurt_player(&mut self, target: EntityRef, attacker: EntityRef, mut blow: Blow) -> bool {
        // A player works on a copy of the attack.
        blow.origin = None;
        let is_safe = self.level.settings.no_hurt && self[attacker].is(EntityType::ENEMY);
        if is_safe || (self.has_endless_health(target) && !blow.attack.attack_type.is_special()) {
            blow.attack.force = 0;
            self.step(target, DamageStep::NoHurt);
        }
        self.hurt_fighter(target, attacker, blow)
    }

    fn hurt_projectile(&mut self, target: EntityRef, attacker: EntityRef, blow: Blow) -> bool {
        self[target].obey_terrain(MoveFlags::SUBJECT_TO_BASEMAP | MoveFlags::SUBJECT_TO_GRAVITY);
        self.hurt_fighter(target, attacker, Blow { leaves_lying: false, ..blow }) && self[target].is_dead()
    }

    fn lost_in_pit(&mut self, target: EntityRef, trigger: RemovalTrigger) -> bool {
        self.step(target, DamageStep::Reacted(Reaction::Removed));
        self.remove(target, trigger);
        false
    }

    /// The rider is thrown off, and takes the blow as well (`ai-biker`).
    fn hurt_bike(&mut self, bike: EntityRef, attacker: EntityRef, mut blow: Blow) -> bool {
        if self[bike].is_dead() {
            self.step(bike, DamageStep::Refused(Rejection::TargetDead));
            return false;
        } else if self[bike].position.y < PIT_DEPTH {
            return self.lost_in_pit(bike, RemovalTrigger::BikeInPit);
        } else if attacker != bike {
            self.set_opponent(attacker, bike);
        }
        if blow.attack.no_pain {
            self.wound(bike, attacker, &mut blow);
            if self[bike].health > 0 {
                return true;
            }
        }
        self.note_side_of_hit(bike, attacker);
        self.start_pain(bike, Some(self[bike].last_damage_type), true);
        let this = &mut self[bike];
        (this.attacking, this.routine) = (Attacking::Active, Some(Routine::Crash));
        this.settings.offscreen_kill =
            if this.settings.offscreen_kill == 0 { 100 } else { this.settings.offscreen_kill };
        if let Some(rider) = self.drop_rider(bike) {
            (self[rider].knocked_down, self[rider].direction) = (true, self[bike].direction);
            if self[rider].damage_handler.is_some() {
                self.take_damage(
                    rider,
                    attacker,
                    Blow { source: DamageSource::Rider, defender: blow.defender.or(Some(bike)), ..blow },
                );
            } else {
                self.set_health(rider, self[rider].health.wrapping_sub(blow.attack.force));
            }
        }
        self.set_health(bike, 0);
        self.check_death(bike);
        true
    }

    fn hurt_obstacle(&mut self, obstacle: EntityRef, attacker: EntityRef, mut blow: Blow) -> bool {
        if self[obstacle].position.y <= PIT_DEPTH {
            return self.lost_in_pit(obstacle, RemovalTrigger::ObstacleInPit);
        }
        self.set_opponent(attacker, obstacle);
        self.wound(obstacle, attacker, &mut blow);
        self[obstacle].player_index = self[attacker].player_index;
        self.add_score(
            self[attacker].player_index,
            blow.attack.force.wrapping_mul(self[obstacle].settings.score_multiple),
        );
        if self[obstacle].health <= 0 {
            self.check_death(obstacle);
            self.break_obstacle(
                obstacle,
                if self[attacker].position.x < self[obstacle].position.x { 1.0 } else { -1.0 },
            );
        }
        self.set_next_think(obstacle, self.now + 1);
        true
    }

    fn break_obstacle(&mut self, obstacle: EntityRef, away: f32) {
        let this = &mut self[obstacle];
        let flies = this.has_subtype(Subtype::FLYDIE);
        this.attacking = Attacking::Active;
        (this.velocity.x, this.routine) =
            if flies { (away * 4.0, Some(Routine::FlyOff)) } else { (away, Some(Routine::Topple)) };
        if flies {
            return self.play(obstacle, AnimationId::FALL);
        }
        if !self.play_first(obstacle, [AnimationId::DIE]) {
            self.toss(obstacle, (f64::from(self[obstacle].settings.jump_height) / 1.333) as f32);
            self.play(obstacle, AnimationId::FALL);
        }
        self[obstacle].blink |= self[obstacle].settings.death.intersects(DeathFlags::BLINK);
    }
}
