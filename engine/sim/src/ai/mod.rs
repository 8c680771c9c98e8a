//! Native thinking: what an enemy, an NPC or a missile does with one think event.

mod attacking;
mod detours;
mod following;
mod pathfinding;
mod striking;
mod styles;
mod targets;
mod walking;

use borscope_module::{AiMove, AnimationId};
use borscope_traces::event::{Action, AttackReason, Decision, Event};

use crate::animation::animation_number;
use crate::entity::{Attacking, Direction, Ducking, EntityRef};
use crate::moves::GrabAttack;
use crate::numbers::apart;
use crate::world::World;

impl World {
    /// The first concern that applies takes the whole think event.
    pub(crate) fn fight(&mut self, entity: EntityRef) {
        let is_occupied = self[entity].is_dead()
            || self.start_recall(entity)
            || self.strike_from_ground(entity)
            || self.struggle(entity)
            || self.work_hold(entity)
            || self.escape_combo(entity)
            || self[entity].link.is_some()
            || !self[entity].is_idle()
            || self.look_for_attack(entity)
            || self.mirror_ducking(entity);
        if is_occupied {
            return;
        }
        match self[entity].settings.ai_move {
            style if style.contains(AiMove::BIKER) => self.ride_bike(entity),
            style if style.contains(AiMove::ARROW) => self.fly_straight(entity),
            style if style.contains(AiMove::STAR) => self.fly_as_star(entity),
            style if style.contains(AiMove::BOMB) => self.fly_as_bomb(entity),
            style if style.contains(AiMove::NOMOVE) || self[entity].in_air() => {}
            _ => self.roam(entity),
        }
    }

    fn decide(&mut self, entity: EntityRef, decision: Decision) {
        self.record(Event::Decided(self[entity].id, decision));
    }

    /// Records why the animation that has just started was picked, and among how many.
    fn explain_attack(&mut self, entity: EntityRef, target: Option<EntityRef>, reason: AttackReason, choices: usize) {
        let (animation, target) = (animation_number(self[entity].animation_id), target.map(|target| self[target].id));
        self.decide(entity, Decision::Attack { animation, target, reason, choices: choices.min(255) as u8 });
    }

    /// A rise attack grows likelier as the time to get up draws near.
    fn strike_from_ground(&mut self, entity: EntityRef) -> bool {
        let this = &self[entity];
        if !(this.knocked_down && this.is_at_rest() && self.has_animation(entity, AnimationId::RISEATTACK)) {
            return false;
        }
        let odds = (this.stall_until - self.now).wrapping_add(1).cast_unsigned();
        let is_lucky = self.random.draw().checked_rem(odds).is_some_and(|roll| roll < 3);
        if !is_lucky || self[entity].health <= 0 || self.now <= self[entity].rise_attack_at {
            return false;
        }
        let facing = self[entity].direction;
        let target = [facing, facing.opposite()].into_iter().find_map(|side| {
            self[entity].direction = side;
            self.find_target_for(entity, AnimationId::RISEATTACK)
        });
        self[entity].direction = target.map_or(facing, |target| self.side_of(entity, target));
        if target.is_some() && self.start_rise_attack(entity) {
            self.explain_attack(entity, target, AttackReason::Rising, 1);
        }
        true
    }

    /// Breaks out of a hold that has gone on too long.
    fn struggle(&mut self, entity: EntityRef) -> bool {
        let (this, holder) = (&self[entity], self[entity].link);
        let is_held = holder.is_some() && this.grabbing.is_none() && this.action != Some(Action::PrepareThrow);
        let is_able = this.pain.is_empty() && !this.in_air() && self.now >= this.stall_until;
        let tries = is_held && is_able && self.has_animation(entity, AnimationId::SPECIAL);
        if tries && self.try_special(entity) {
            self.explain_attack(entity, holder, AttackReason::Escape, 1);
        }
        tries
    }

    fn escape_combo(&mut self, entity: EntityRef) -> bool {
        let this = &self[entity];
        let tries = this.escape_count > this.settings.escape_hits
            && !this.in_air()
            && self.has_animation(entity, AnimationId::SPECIAL2);
        if tries && self.try_second_special(entity) {
            self.explain_attack(entity, self[entity].opponent, AttackReason::Escape, 1);
        }
        tries
    }

    fn work_hold(&mut self, holder: EntityRef) -> bool {
        let is_holding = self[holder].grabbing.is_some() && self[holder].attacking == Attacking::No;
        if is_holding && let Some(held) = self.secure_hold(holder) {
            self.free_hands(holder);
            if self.pick_grab_move(holder) {
                self.explain_attack(holder, Some(held), AttackReason::Holding, 1);
            }
        }
        is_holding
    }

    /// One roll decides between letting go, a throw, a finisher, a blow and waiting.
    fn pick_grab_move(&mut self, holder: EntityRef) -> bool {
        let roll = self.random.draw() as usize & 31;
        if self.now > self[holder].release_at {
            if roll < 12 {
                self.let_go(holder);
                return false;
            }
            self[holder].release_at = self.now + self.second() / 2;
        }
        let blow = GrabAttack::ALL[roll % GrabAttack::ALL.len()];
        match roll {
            ..7 if self.has_animation(holder, AnimationId::THROW) => self.start_throw(holder),
            ..6 if self.has_animation(holder, AnimationId::VAULT) => {
                self.start_last_grab_move(holder);
                self.play(holder, AnimationId::VAULT);
            }
            ..4 => self.attack_from_grab(holder, None),
            13.. if self.has_animation(holder, blow.animations().0) => self.attack_from_grab(holder, Some(blow)),
            _ => return false,
        }
        true
    }

    /// Ducks while a nearby target ducks, and gets up when it does.
    fn mirror_ducking(&mut self, entity: EntityRef) -> bool {
        let this = &self[entity];
        if this.ducking.intersects(Ducking::PREPARED | Ducking::RISING) {
            return true;
        } else if this.in_air()
            || ![AnimationId::DUCK, AnimationId::DUCKATTACK].iter().all(|&id| self.has_animation(entity, id))
        {
            return false;
        }
        let target = self.chosen_target(entity);
        // OpenBOR leaves the choice between the two kinds of damage unset here, and optimised builds take this one.
        if target.is_some_and(|target| !self.can_damage_indirectly(entity, target)) {
            return false;
        }
        let ducker = target.filter(|&target| self[target].ducking.contains(Ducking::ACTIVE));
        let closeness = |other: EntityRef| {
            let (own, its, in_range) =
                (this.position, self[other].position, self.in_range(entity, other, AnimationId::DUCK));
            [in_range || apart(own.x, its.x) <= 60.0, in_range || apart(own.z, its.z) <= 30.0]
        };
        if this.ducking.contains(Ducking::ACTIVE) {
            let stays = ducker.is_some_and(|ducker| !self[ducker].in_air() && closeness(ducker).contains(&true));
            if !stays && this.animation_id == AnimationId::DUCK {
                self[entity].halt();
                self.stand_up(entity);
                return true;
            }
            return ducker.is_some();
        }
        let ducks = ducker.is_some_and(|ducker| closeness(ducker) == [true; 2]);
        if ducks {
            self.duck(entity);
        }
        ducks
    }

    /// A bike that has left the screen comes back along another line.
    fn ride_bike(&mut self, bike: EntityRef) {
        let is_leaving = self[bike].faces_right() == (self[bike].position.x > self.camera.x);
        if !(is_leaving && self.is_off_screen(bike, 200)) {
            return;
        }
        let depth = self.level.depth;
        let z = depth.min as f32 + self.random.up_to(depth.max.wrapping_sub(depth.min) as f32);
        let speed = match self[bike].settings.speed.x {
            0.0 => 1.7 + self.random.up_to(0.6),
            speed => speed,
        };
        let this = &mut self[bike];
        (this.direction, this.attack_id, this.position.z) = (this.direction.opposite(), 0, z);
        this.velocity.x = this.direction.ahead(speed);
    }

    fn side_of(&self, entity: EntityRef, other: EntityRef) -> Direction {
        Direction::right_if(self[entity].position.x < self[other].position.x)
    }
}
