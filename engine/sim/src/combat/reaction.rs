//! A fighter takes a blow, and flinches, falls or dies.

use borscope_module::{AttackType, DeathFlags, DirectionAdjust, LandingDamage, MoveFlags, PainFlags, WeaponLoss};
use borscope_traces::event::{Action, DamageSource, DamageStep, Reaction, Rejection, RemovalTrigger, Tick};

use super::{Blow, PIT_DEPTH};
use crate::World;
use crate::entity::{Direction, EntityRef, Fuse, Pain};

impl World {
    pub(super) fn hurt_fighter(&mut self, target: EntityRef, attacker: EntityRef, mut blow: Blow) -> bool {
        if !self.accepts(target, attacker, &blow) {
            return false;
        }
        let is_known = blow.attack.attack_type.index() < self.numbering().attack_type_count();
        self[target].last_damage_type = if is_known { blow.attack.attack_type } else { AttackType::NORMAL };
        if !self[target].dies_on_landing {
            self.afflict(target, &blow, WeaponLoss::DAMAGE);
        }
        self.note_side_of_hit(target, attacker);
        self.turn_from_hit(target, attacker, &blow);
        if !self[target].dies_on_landing {
            self.reward(target, attacker, &blow.attack);
            self.wound(target, attacker, &mut blow);
            self.check_death(target);
        }
        if self[target].position.y <= PIT_DEPTH && self[target].is_dead() {
            self.step(target, DamageStep::Reacted(Reaction::Removed));
            self.lose_life_or_remove(target, RemovalTrigger::DiedInPit);
        } else {
            self.respond(target, attacker, &blow);
        }
        true
    }

    /// The tests before any harm is done. An attack that grabs takes hold here.
    fn accepts(&mut self, target: EntityRef, attacker: EntityRef, blow: &Blow) -> bool {
        let refusal = if self[target].is_dead() {
            Rejection::TargetDead
        } else if self[target].fuse.intersects(Fuse::LIT) {
            Rejection::Detonating
        } else if !self.seize_with_attack(attacker, target, &blow.attack) {
            Rejection::GrabFailed
        } else {
            if target != attacker {
                self.set_opponent(target, attacker);
            }
            return true;
        };
        self.step(target, DamageStep::Refused(refusal));
        false
    }

    pub(super) fn note_side_of_hit(&mut self, target: EntityRef, attacker: EntityRef) {
        let from = Direction::between(self[target].position.x, self[attacker].position.x);
        let this = &mut self[target];
        if this.settings.pain.contains(PainFlags::BACK_PAIN)
            && !(this.pain.contains(Pain::HIT) || this.falling || this.is_dead())
        {
            this.hit_from_behind = from == Some(this.direction.opposite());
        }
    }

    fn feels(&self, target: EntityRef, blow: &Blow) -> bool {
        let threshold = self.defense_against(target, blow).pain;
        !blow.attack.no_pain
            && !self[target].settings.pain.contains(PainFlags::PAIN_DISABLE)
            && (threshold == 0 || blow.attack.force >= threshold)
    }

    fn turn_from_hit(&mut self, target: EntityRef, attacker: EntityRef, blow: &Blow) {
        self[target].ordinary_direction = Direction::Right;
        let (this, from) = (&self[target], &self[attacker]);
        if attacker == target
            || this.frozen
            || this.obeys(MoveFlags::NO_FLIP)
            || !(this.knocked_down || self.feels(target, blow))
        {
            return;
        }
        if blow.attack.force_direction == DirectionAdjust::NONE && this.hit_from_behind {
            self[target].ordinary_direction =
                Direction::between(this.position.x, from.position.x).unwrap_or(Direction::Right);
            return;
        }
        // An attack's "toward" and "away" are the other way round from everywhere else.
        let adjust = match blow.attack.force_direction {
            DirectionAdjust::NONE | DirectionAdjust::AWAY => DirectionAdjust::TOWARD,
            DirectionAdjust::TOWARD => DirectionAdjust::AWAY,
            other => other,
        };
        self[target].direction = this.adjusted_direction(from, adjust);
    }

    fn respond(&mut self, target: EntityRef, attacker: EntityRef, blow: &Blow) {
        let is_let_go = self[target].opponent.is_some_and(|opponent| self[opponent].grabbing != Some(target));
        let this = &mut self[target];
        this.landing_damage = LandingDamage::default();
        if this.dies_on_landing && this.health <= 0 {
            this.settings.death |= DeathFlags::DEATH | DeathFlags::FALL_LAND;
        }
        if this.settings.escape_hits != 0 {
            this.escape_count = if this.knocked_down { 0 } else { this.escape_count + 1 };
        }
        let goes_down = this.knocked_down || this.health <= 0;
        if is_let_go || this.is_dead() || this.frozen || this.knocked_down {
            self.unlink(target);
        }
        let is_seized = blow.attack.grab != 0 && !blow.attack.no_pain;
        if goes_down {
            return self.go_down(target, attacker, blow);
        } else if !is_seized && (self[target].frozen || !self.feels(target, blow)) {
            return self.step(target, DamageStep::Reacted(Reaction::None));
        }
        self.step(target, DamageStep::Reacted(if is_seized { Reaction::Grabbed } else { Reaction::Pain }));
        self[target].action = Some(Action::Pain);
        if is_seized {
            (self[attacker].action, self[attacker].stall_until) = (Some(Action::GrabAttack), self.grab_stall());
            self[target].release_at = self.now + self.second() / 2;
        }
        self.start_pain(target, Some(self[target].last_damage_type), !is_seized);
    }

    fn go_down(&mut self, target: EntityRef, attacker: EntityRef, blow: &Blow) {
        self[target].action = Some(Action::Fall);
        self.lose_weapon_on(
            target,
            if self[target].health <= 0 { WeaponLoss::DEATH | WeaponLoss::FALL } else { WeaponLoss::FALL },
        );
        if self[target].health <= 0 && self.advance_death(target, self.defense_against(target, blow).death, false) {
            return self.step(target, DamageStep::Reacted(Reaction::DeathAnimation));
        } else if blow.leaves_lying {
            return self.step(target, DamageStep::Reacted(Reaction::None));
        }
        let (thrown, this) = (blow.attack.drop_velocity, &mut self[target]);
        this.velocity.x = this.direction.ahead(if this.hit_from_behind { thrown.x } else { -thrown.x });
        (this.velocity.z, this.landing_damage) = (thrown.z, blow.attack.landing);
        (this.knockdown_left, this.knockdown_resets_at) = (this.settings.knockdown_count, Tick(0));
        self.toss(target, thrown.y);
        let falls = self.start_fall(target, attacker, &blow.attack, true);
        self.step(target, DamageStep::Reacted(if falls { Reaction::Fall } else { Reaction::Removed }));
        if !falls {
            self.lose_life_or_remove(target, RemovalTrigger::NoFallAnimation);
        }
    }

    /// The damage that a throw or a knock-down has saved up for the landing.
    pub(crate) fn take_landing_damage(&mut self, entity: EntityRef) {
        let this = &self[entity];
        if this.health <= 0 || this.is_dead() || (this.landing_damage.force <= 0 && !this.dies_on_landing) {
            return;
        }
        let stands =
            |&opponent: &EntityRef| self[opponent].exists && !self[opponent].is_dead() && self[opponent].health > 0;
        let attacker = this.opponent.filter(stands).unwrap_or(entity);
        // The type that the attack gave is passed over.
        let attack = borscope_module::Attack {
            force: this.landing_damage.force,
            attack_type: AttackType::LAND,
            ..Default::default()
        };
        let blow = Blow::new(attack, DamageSource::Landing);
        if attack.force > 0
            && !self.within(self.hit_scope(attacker, entity, &attack), |world| world.crash_down(entity, attacker, blow))
        {
            return;
        }
        let this = &self[entity];
        if this.dies_on_landing && !this.is_dead() && this.velocity == Default::default() {
            let attack = borscope_module::Attack { force: this.landing_damage.force, ..attack };
            let blow = Blow { attack, defender: Some(attacker), leaves_lying: true, ..blow };
            self.damage_or_remove(entity, attacker, blow, RemovalTrigger::LandingDamage);
            (self[entity].landing_damage, self[entity].dies_on_landing) = (LandingDamage::default(), false);
        }
    }

    /// Runs as a hit does, scripts included, but with no reaction (`landing-damage-lethal`).
    fn crash_down(&mut self, entity: EntityRef, attacker: EntityRef, mut blow: Blow) -> bool {
        let hit = &mut self.last_hit;
        (hit.confirmed, hit.loose_attack, hit.position) = (1, Some(blow.attack), self.entities[entity].position);
        self.announce_hit(attacker, entity, &mut blow, self[attacker].attack_id);
        blow.attack = self.last_hit.loose_attack.unwrap_or(blow.attack);
        let confirmed = self.last_hit.confirmed != 0;
        if !self.accepts(entity, attacker, &blow) {
            return false;
        }
        if confirmed {
            self.in_pipeline(entity, attacker, &blow.clone(), |world| {
                world.afflict(entity, &blow, WeaponLoss::LAND_DAMAGE);
                world.reward(entity, attacker, &blow.attack);
                world.wound(entity, attacker, &mut blow);
                world.check_death(entity);
            });
            self.run_didhit(attacker, entity, &blow.attack, false);
        } else {
            self.step(entity, DamageStep::Refused(Rejection::CancelledByScript));
        }
        let this = &mut self[entity];
        this.dies_on_landing |= this.health <= 0;
        this.landing_damage.force = 0;
        true
    }
}
