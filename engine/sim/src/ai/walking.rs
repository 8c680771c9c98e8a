//! A fighter on foot: whom it faces, and how it gets to its destination.

use borscope_module::{AiMove, AnimationId, MoveFlags, RunFlags, Vec3};
use borscope_traces::event::Action;

use crate::entity::{Direction, Entity, EntityRef, Idling, Running};
use crate::numbers::{apart, scaled};
use crate::world::World;

impl World {
    pub(super) fn roam(&mut self, entity: EntityRef) {
        let (target, item) = (self.chosen_target(entity), self.find_item(entity));
        self.note_target(entity, target);
        if self[entity].velocity.x == 0.0 {
            self[entity].running = Running::empty();
        }
        if self.turn_to_interest(entity, item.or(target)) {
            return;
        }
        let at = self[entity].position;
        let is_underfoot = |&item: &EntityRef| {
            self.is_at_hand(item, at.x, at.z) && apart(self[entity].base, self[item].position.y) < 0.1
        };
        if let Some(item) = item.filter(is_underfoot) {
            self.pick_up(entity, item);
        } else if self[entity].obeys(MoveFlags::NO_MOVE) {
            self[entity].idling = Idling::PREPARED;
        } else if !self.leap_over_terrain(entity) && !self.find_way_round(entity) {
            self.walk_on(entity, target, item);
        }
    }

    /// Says whether turning takes an animation, and with it this think event.
    fn turn_to_interest(&mut self, entity: EntityRef, interest: Option<EntityRef>) -> bool {
        let this = &self[entity];
        let wanted = if this.settings.ai_move & AiMove::STYLES == AiMove::WANDER {
            Direction::between(0.0, this.velocity.x)
        } else if this.obeys(MoveFlags::NO_FLIP) || !this.running.is_empty() {
            None
        } else {
            interest.map(|other| self.side_of(entity, other)).or_else(|| self.direction_beside_leader(entity))
        };
        let Some(wanted) = wanted.filter(|&wanted| wanted != this.direction) else { return false };
        let is_animated = this.ducking.is_empty() && self.has_animation(entity, AnimationId::TURN);
        if is_animated {
            // It stays idle meanwhile, so it may still attack in mid-turn.
            self[entity].action = Some(Action::Turn);
            self[entity].halt();
            self.play(entity, AnimationId::TURN);
        } else {
            self[entity].direction = wanted;
        }
        is_animated
    }

    fn walk_on(&mut self, entity: EntityRef, target: Option<EntityRef>, item: Option<EntityRef>) {
        let mut styles = self[entity].settings.ai_move & AiMove::STYLES;
        let mut focus = item.or(target).or(self[entity].parent);
        if self[entity].stall_until < self.now && self[entity].waypoints.is_none() {
            (focus, styles) = self.plan(entity, target, item);
        }
        let depth = self.level.depth;
        let this = &mut self[entity];
        this.waypoints.take_if(|route| route.is_empty());
        if this.obeys(MoveFlags::SUBJECT_TO_MIN_Z) {
            this.destination_z = this.destination_z.max(depth.min as f32);
        }
        if this.obeys(MoveFlags::SUBJECT_TO_MAX_Z) {
            this.destination_z = this.destination_z.min(depth.max as f32);
        }
        this.set_pace();
        let has_arrived = this.check_arrival();
        if (this.velocity.x, this.velocity.z) == (0.0, 0.0) && this.waypoints.is_none() {
            self.become_idle(entity);
            if has_arrived {
                let rest = self.second().wrapping_sub(self[entity].settings.aggression) / 2;
                self[entity].stall_until = self.now + rest.max(self.second() / 5);
            }
        } else {
            self.walk_towards(entity, focus);
            self.commit_to_walk(entity);
        }
        // Even standing counts as moving, if the idle animation dives (`idle-that-dives`).
        self.stay_alert(entity, focus.filter(|_| styles != AiMove::WANDER));
    }

    /// Picks a new destination. Gives whom the walk is about, and the styles that it was picked by.
    fn plan(
        &mut self,
        entity: EntityRef,
        target: Option<EntityRef>,
        item: Option<EntityRef>,
    ) -> (Option<EntityRef>, AiMove) {
        let (own, leader) = (self[entity].settings.ai_move, self[entity].parent);
        if let Some(item) = item {
            let (goal, this) = (self[item].position, &mut self[entity]);
            this.head_for(goal, scaled(this.settings.speed.x, 1.5));
            (this.destination_x, this.destination_z, this.running) = (goal.x, goal.z, Running::empty());
            self.walk_towards(entity, Some(item));
            return (Some(item), own & AiMove::STYLES);
        }
        let styles = if target.is_some() { self.styles_against_target(entity) } else { own & AiMove::STYLES };
        let spares_idlers = own.contains(AiMove::NOTARGETIDLE);
        let is_fair =
            |&target: &EntityRef| styles.is_empty() || !spares_idlers || self[target].animation_id != AnimationId::IDLE;
        if let Some(target) = target.filter(is_fair) {
            self.plan_against(entity, target, styles);
            (Some(target), own & AiMove::STYLES)
        } else if self.follow_leader(entity).is_some() || spares_idlers {
            (leader, styles)
        } else {
            self.drift(entity);
            (None, styles)
        }
    }

    /// Puts off the next plan until it should be there.
    fn commit_to_walk(&mut self, entity: EntityRef) {
        let (now, second, this) = (self.now, self.second(), &mut self[entity]);
        if now > this.stall_until {
            let (x, z) = (this.velocity.x.abs(), this.velocity.z.abs());
            let ticks = match z {
                _ if x > z => (apart(this.destination_x, this.position.x) / x * 2.0) as i32,
                0.0 => second / 2,
                _ => (apart(this.destination_z, this.position.z) / z * 2.0) as i32,
            };
            this.stall_until = now + ticks.max(0);
        }
    }

    /// While both it and its quarry move, it plans again in a moment.
    fn stay_alert(&mut self, entity: EntityRef, quarry: Option<EntityRef>) {
        let moves = |entity: EntityRef| (self[entity].velocity.x, self[entity].velocity.z) != (0.0, 0.0);
        let (now, second, is_pursuit) = (self.now, self.second(), moves(entity) && quarry.is_some_and(moves));
        let this = &mut self[entity];
        if is_pursuit && this.waypoints.is_none() {
            this.stall_until = this.stall_until.min(now + second / if this.running.is_empty() { 5 } else { 2 });
        }
    }
}

impl Entity {
    /// Shares `speed` between the two axes, in proportion to the way left along each.
    pub(crate) fn head_for(&mut self, goal: Vec3, speed: f32) {
        let (x, z) = (goal.x - self.position.x, goal.z - self.position.z);
        let total = x.abs() + z.abs();
        (self.velocity.x, self.velocity.z) =
            if total == 0.0 { (0.0, 0.0) } else { (speed * x / total, speed * z / total) };
    }

    /// Full speed along the longer way, depth counting double, and a run only where the model can run.
    fn set_pace(&mut self) {
        if self.waypoints.is_some() || self.faces_right() == (self.destination_x < self.position.x) {
            self.running = Running::empty();
        }
        let speed = if self.running.is_empty() { self.settings.speed.x } else { self.settings.run_speed };
        let (x, z) = (self.destination_x - self.position.x, (self.destination_z - self.position.z) * 2.0);
        let longer = x.abs().max(z.abs());
        let pace = |way: f32| {
            if longer == 0.0 {
                0.0
            } else if way.abs() == longer {
                speed * way.signum()
            } else {
                speed / longer * way
            }
        };
        let (x, z) = (pace(x), pace(z) / 2.0);
        (self.velocity.x, self.velocity.z) = (x, z);
        let asked = |speed: f32, back, forth| {
            if speed < 0.0 {
                back
            } else if speed > 0.0 {
                forth
            } else {
                RunFlags::empty()
            }
        };
        let is_barred = |sideways, dash| !self.settings.run.contains(sideways) || self.settings.run.intersects(dash);
        if self.running.contains(Running::X) {
            if is_barred(
                asked(z, RunFlags::Z_UP_ENABLED, RunFlags::Z_DOWN_ENABLED),
                asked(x, RunFlags::X_LEFT_DASH_FIXED, RunFlags::X_RIGHT_DASH_FIXED),
            ) {
                (self.velocity.z, self.destination_z) = (0.0, self.position.z);
            }
        } else if self.running.contains(Running::Z)
            && is_barred(
                asked(x, RunFlags::X_LEFT_ENABLED, RunFlags::X_RIGHT_ENABLED),
                asked(z, RunFlags::Z_UP_DASH_FIXED, RunFlags::Z_DOWN_DASH_FIXED),
            )
        {
            // OpenBOR mixes up the axes here.
            (self.velocity.x, self.destination_z) = (0.0, self.position.x);
        }
    }

    /// Stops along each axis that is done, or moves on to the next waypoint. Says whether the walk has just ended.
    fn check_arrival(&mut self) -> bool {
        let is_there = |at, goal, speed: f32| apart(at, goal) < speed.abs().max(1.0);
        let across = is_there(self.position.x, self.destination_x, self.velocity.x);
        let in_depth = is_there(self.position.z, self.destination_z, self.velocity.z);
        let mut has_arrived = false;
        if across && in_depth {
            match self.waypoints.as_mut().and_then(Vec::pop) {
                Some(next) => (self.destination_x, self.destination_z) = next,
                None => has_arrived = (self.velocity.x, self.velocity.z) != (0.0, 0.0),
            }
        }
        if self.waypoints.as_ref().is_none_or(Vec::is_empty) {
            if across {
                (self.velocity.x, self.destination_x) = (0.0, self.position.x);
            }
            if in_depth {
                (self.velocity.z, self.destination_z) = (0.0, self.position.z);
            }
        }
        has_arrived
    }
}
