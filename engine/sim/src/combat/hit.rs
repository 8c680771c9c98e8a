//! The collision stage of an entity's update: its attack is offered to every entity in list order.

use borscope_module::{AnimationId, Attack, AttackType};
use borscope_traces::event::{DamageSource, DamageStep, Hook, Rejection, RemovalTrigger, Rule, Scope, Supplied, Tick};

use super::{Blow, attack_type_number};
use crate::World;
use crate::entity::{AutoKill, EntityRef, Fuse, NEVER, Pass};

/// What one tick of an attack has done so far. With several targets, the last one decides most of it.
struct Swing {
    attacker: EntityRef,
    owner: EntityRef,
    id: u32,
    landed: bool,
    blocked: bool,
    first_blocker: Option<EntityRef>,
    collected: bool,
}

impl World {
    pub(crate) fn resolve_attacks(&mut self, attacker: EntityRef) {
        let this = &self[attacker];
        let is_helpless = if this.falling { this.blast.is_empty() } else { this.knocked_down };
        if is_helpless || self.frame(attacker).attacks.is_empty() || self.is_frozen(attacker) {
            self[attacker].attack_id = 0;
        } else if !self.level.completed {
            self.because(Rule::Hit, |world| world.swing(attacker));
        }
    }

    fn swing(&mut self, attacker: EntityRef) {
        if self[attacker].attack_id == 0 {
            self.last_attack_id = self.last_attack_id.wrapping_add(1).max(1);
            self[attacker].attack_id = self.last_attack_id;
        }
        let (id, animation, owner) = (self[attacker].attack_id, self[attacker].animation, self.top_owner(attacker));
        let mut swing =
            Swing { attacker, owner, id, landed: false, blocked: false, first_blocker: None, collected: false };
        let (mut pass, mut last_touch) = (Pass::default(), None);
        while self[attacker].animation == animation
            && let Some(target) = pass.next(&self.entities)
        {
            let Some(touch) = self.touch(attacker, target) else { continue };
            self.last_hit = touch;
            let Some(&attack) = self.last_attack() else { continue };
            let blow = Blow { origin: self.last_hit.attack_box, ..Blow::new(attack, DamageSource::Attack) };
            last_touch = Some(Blow { defender: Some(target), ..blow });
            match self.objection(attacker, target, &attack, id) {
                Some(reason) => self.note_rejection(attacker, target, id, reason),
                None => self.within(self.hit_scope(attacker, target, &attack), |world| {
                    world.offer_hit(&mut swing, target, blow)
                }),
            }
            if swing.collected {
                return;
            }
        }
        if let Some(blow) = last_touch.filter(|_| swing.landed) {
            self.pay_for_hit(attacker, owner, self.models.animation(animation).cost);
            self.conclude(&swing, blow);
        }
    }

    pub(super) fn hit_scope(&self, attacker: EntityRef, target: EntityRef, attack: &Attack) -> Scope {
        let (attack_type, health) = (attack_type_number(attack.attack_type), self[target].health);
        Scope::Hit { attacker: self[attacker].id, target: self[target].id, attack_type, force: attack.force, health }
    }

    /// Runs the ondoattackscripts of both sides, the target's first.
    pub(super) fn announce_hit(&mut self, attacker: EntityRef, target: EntityRef, blow: &mut Blow, id: u32) {
        for (side, other, which) in [(target, attacker, 1), (attacker, target, 0)] {
            let more = [(Supplied::Which, which.into()), (Supplied::AttackId, id.cast_signed().into())];
            self.run_attack_hook(side, Hook::OnDoAttack, (Supplied::Other, other), &blow.attack, &more);
            self.refresh(blow);
        }
    }

    pub(super) fn run_didhit(&mut self, attacker: EntityRef, target: EntityRef, attack: &Attack, blocked: bool) {
        let more = [(Supplied::Blocked, i32::from(blocked).into())];
        self.run_attack_hook(attacker, Hook::DidHit, (Supplied::DamageTaker, target), attack, &more);
    }

    fn offer_hit(&mut self, swing: &mut Swing, target: EntityRef, mut blow: Blow) {
        let (attacker, outer) = (swing.attacker, std::mem::replace(&mut self.acting, target));
        self.announce_hit(attacker, target, &mut blow, swing.id);
        let from = &self[attacker];
        let refusal = match () {
            () if self.last_hit.confirmed == 0 => Some(Rejection::CancelledByScript),
            () if self.top_owner(target) == swing.owner => Some(Rejection::SameOwner),
            () if from.owner.is_some() && self[target].owner.is_some() => Some(Rejection::BothProjectiles),
            () if from.settings.ground && from.in_air() => Some(Rejection::AttackerAirborne),
            () => None,
        };
        if let Some(reason) = refusal {
            swing.landed &= reason == Rejection::CancelledByScript;
            self.step(target, DamageStep::Refused(reason));
        } else if blow.attack.attack_type == AttackType::ITEM {
            swing.collected = true;
            return self.collect_item(target, attacker);
        } else {
            swing.landed = self.connect(swing, target, blow);
            if !swing.landed {
                return;
            }
        }
        self.acting = outer;
    }

    /// Blocks, counters or deals the blow. It is false if the target's damage handler refuses it.
    fn connect(&mut self, swing: &mut Swing, target: EntityRef, mut blow: Blow) -> bool {
        let attacker = swing.attacker;
        if self[target].fuse.contains(Fuse::ARMED_TOUCH) && self.has_animation(target, AnimationId::ATTACK2) {
            self[target].fuse |= Fuse::LIT_BY_DAMAGE;
        }
        if self[attacker].fuse.contains(Fuse::ARMED_TOUCH) {
            self[attacker].fuse |= Fuse::LIT_BY_HIT;
        }
        if self[target].in_air() {
            self[target].juggle_points = self[target].juggle_points.wrapping_sub(blow.attack.juggle_cost);
        }
        swing.blocked = self.stops_hit(target, attacker, &blow.attack);
        if swing.blocked {
            self.because(Rule::Block, |world| world.absorb(target, attacker, &blow.attack));
            swing.first_blocker.get_or_insert(target);
        } else if self.because(Rule::Counter, |world| world.try_counter(target, attacker, &blow.attack)) {
            self[target].remember_hit(swing.id);
        } else if self.take_damage(target, attacker, blow) {
            self.refresh(&mut blow);
            self.run_didhit(attacker, target, &blow.attack, false);
            self.refresh(&mut blow);
            self.count_hit(attacker);
            self[attacker].last_target_hit = Some(target);
            self.spawn_flash(target, &blow.attack, blow.attack.flash.hit, self[target].settings.flash.hit);
            self[swing.owner].combo_until = self.now + self.settings.combo_delay;
            self.because(Rule::HitPause, |world| world.pause_both(attacker, target, blow.attack.pause));
        } else {
            return false;
        }
        self.because(Rule::FollowUp, |world| world.try_follow_up(attacker, target, swing.blocked));
        let recovery = if blow.attack.next_hit_time == 0 { self.second() / 5 } else { blow.attack.next_hit_time };
        let this = &mut self.entities[target];
        this.remember_hit(swing.id);
        if swing.first_blocker == Some(target) {
            this.blocking = swing.blocked;
        }
        (this.safe_until, this.next_attack) = (self.now + recovery, Tick(0));
        true
    }

    pub(super) fn count_hit(&mut self, attacker: EntityRef) {
        self.models.change_counters(self[attacker].animation, |counters| counters.hits = counters.hits.wrapping_add(1));
    }

    fn pause_both(&mut self, attacker: EntityRef, target: EntityRef, ticks: i32) {
        let stacks = self[attacker].in_air() && !self.module().level_order().equal_air_pause;
        if stacks || self[attacker].hit_pause_until < self.now {
            self[attacker].hit_pause_until = self.now + ticks;
            self.hold_still(attacker, ticks);
        }
        self.hold_still(target, ticks);
    }

    fn hold_still(&mut self, entity: EntityRef, ticks: i32) {
        if ticks != 0 {
            let this = &mut self[entity];
            this.next_fall += ticks;
            this.next_move += ticks;
            this.next_frame += if this.next_frame == NEVER { 0 } else { ticks };
            self.set_next_think(entity, self[entity].next_think + ticks);
        }
    }

    fn conclude(&mut self, swing: &Swing, blow: Blow) {
        if !swing.blocked {
            let until = self.now + self.second().wrapping_mul(self.module().level_order().rush_seconds);
            let rush = &mut self[swing.owner].rush;
            (rush.until, rush.count) = (until, rush.count.wrapping_add(1));
            rush.longest = if rush.count > 1 { rush.longest.max(rush.count) } else { rush.longest };
        } else if let Some(blocker) = swing.first_blocker.filter(|_| !self.level.settings.no_hurt) {
            self.because(Rule::Block, |world| world.chip(blocker, swing.attacker, blow));
        }
        if self[swing.attacker].auto_kill.contains(AutoKill::HIT) {
            self.remove(swing.attacker, RemovalTrigger::SpentOnHit);
        }
    }
}

impl crate::entity::Entity {
    fn remember_hit(&mut self, attack_id: u32) {
        self.hit_by.rotate_right(1);
        self.hit_by[0] = attack_id;
    }
}
