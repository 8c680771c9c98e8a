//! A player walks, runs, turns and ducks.

use borscope_module::{AnimationId, Facing, Keys, RunFlags, Scroll, Series, Subtype};
use borscope_traces::event::Tick;

use super::lean;
use crate::World;
use crate::entity::{Direction, Ducking, EntityRef, Running};
use crate::numbers::apart;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gait {
    Walk,
    InDepth(Series),
    Run,
}

impl World {
    pub(super) fn control_walk(&mut self, entity: EntityRef, is_grounded: bool) {
        self.check_run_goes_on(entity);
        let is_upright = self[entity].ducking.is_empty();
        let mut gait = None;
        if is_upright && !self.level.is_flat() {
            gait = self.steer_in_depth(entity);
        } else if is_upright
            && is_grounded
            && self.holds(entity, Keys::DOWN)
            && self.has_animation(entity, AnimationId::DUCK)
        {
            return self.duck(entity);
        }
        match self.steering(entity) {
            None => (self[entity].velocity.x, self[entity].turn_at) = (0.0, Tick(0)),
            Some(_) if !is_upright => {}
            Some(direction) if self.turn_towards(entity, direction) => return,
            Some(direction) => {
                let this = &mut self[entity];
                let runs = !this.running.is_empty();
                this.velocity.x = direction.ahead(if runs { this.settings.run_speed } else { this.settings.speed.x });
                gait = if runs { Some(Gait::Run) } else { gait.or(Some(Gait::Walk)) };
            }
        }
        let is_touched = |&item: &EntityRef| {
            self[item].has_subtype(Subtype::TOUCH) && apart(self[entity].base, self[item].position.y) <= 1.0
        };
        if let Some(item) = { self.items_at_feet(entity).find(is_touched) } {
            self.collect_item(entity, item);
        }
        if self[entity].ducking.is_empty() {
            self.show_gait(entity, gait);
        } else if self[entity].ducking.contains(Ducking::ACTIVE) {
            if self.holds(entity, Keys::DOWN) { self.face_steering(entity) } else { self.stand_up(entity) }
        }
    }

    /// A run ends with its animation, or when the keys no longer point the way that it goes.
    fn check_run_goes_on(&mut self, entity: EntityRef) {
        let (held, this) = (self.controller(entity).held, &mut self[entity]);
        let sign = |speed: f32| if speed == 0.0 { 0.0 } else { speed.signum() };
        let (x, z) = (sign(this.velocity.x), sign(this.velocity.z));
        let (key_x, key_z) = (lean(held, Keys::LEFT, Keys::RIGHT), lean(held, Keys::UP, Keys::DOWN));
        let strays = (key_x != x && (key_z == 0.0 || this.running.contains(Running::X)))
            || (key_z != z && (key_x == 0.0 || this.running.contains(Running::Z)));
        let ways = [
            (x < 0.0, RunFlags::X_LEFT_ENABLED),
            (x > 0.0, RunFlags::X_RIGHT_ENABLED),
            (z < 0.0, RunFlags::Z_UP_ENABLED),
            (z > 0.0, RunFlags::Z_DOWN_ENABLED),
        ];
        if ways
            .into_iter()
            .any(|(goes, allowed)| goes && (strays || !this.is_animating() || !this.settings.run.contains(allowed)))
        {
            this.running = Running::empty();
        }
    }

    fn steer_in_depth(&mut self, entity: EntityRef) -> Option<Gait> {
        let way = lean(self.controller(entity).held, Keys::UP, Keys::DOWN);
        let (id, series, allowed) = if way < 0.0 {
            (AnimationId::UP, Series::Up, RunFlags::Z_UP_ENABLED)
        } else {
            (AnimationId::DOWN, Series::Down, RunFlags::Z_DOWN_ENABLED)
        };
        let has_own_walk = self.has_animation(entity, id);
        let this = &mut self[entity];
        let is_dash = this.settings.run.contains(RunFlags::X_RIGHT_DASH_FIXED) && !this.settings.run.contains(allowed);
        let (gait, speed) = match this.running.contains(Running::X) {
            true => (Gait::Run, if is_dash { 0.0 } else { this.settings.run_speed }),
            false if has_own_walk && this.running.is_empty() => (Gait::InDepth(series), this.settings.speed.x),
            false => (Gait::Walk, this.settings.speed.x),
        };
        this.velocity.z = way * speed / 2.0;
        (way != 0.0).then_some(gait)
    }

    /// Says whether a turning animation has started. Under `turndelay`, the entity first walks backwards.
    fn turn_towards(&mut self, entity: EntityRef, direction: Direction) -> bool {
        let (now, this) = (self.now, &mut self[entity]);
        let (delay, is_waiting) = (this.settings.turn_delay, this.turn_at != Tick(0));
        if this.direction == direction {
            this.turn_at = Tick(0);
            return false;
        } else if delay != 0 && (!is_waiting || now < this.turn_at) {
            this.turn_at = if is_waiting { this.turn_at } else { now + delay };
            return false;
        }
        this.turn_at = Tick(0);
        let turns = self.start_turn(entity);
        if !turns {
            self[entity].direction = direction;
        }
        turns
    }

    fn show_gait(&mut self, entity: EntityRef, gait: Option<Gait>) {
        if gait.is_some() {
            self[entity].stand_by();
        }
        match gait {
            None if self[entity].is_idle() => self.play_idle(entity),
            None => {}
            Some(Gait::Run) => self.play_run(entity),
            Some(Gait::InDepth(series)) => self.play_series(entity, series),
            Some(Gait::Walk) if self.has_animation(entity, AnimationId::BACKWALK) && self.walks_backwards(entity) => {
                self.play_series(entity, Series::BackWalk)
            }
            Some(Gait::Walk) => self.play_walk(entity),
        }
    }

    fn walks_backwards(&self, entity: EntityRef) -> bool {
        let this = &self[entity];
        if self.has_facing(entity, Facing::RIGHT) {
            !this.faces_right()
        } else if this.settings.facing == Facing::LEFT {
            this.faces_right()
        } else {
            let scrolls_ahead = self.level.scrolls(if this.faces_right() { Scroll::RIGHT } else { Scroll::LEFT });
            (self.has_facing(entity, Facing::LEVEL) && scrolls_ahead)
                || (this.turn_at != Tick(0) && this.settings.turn_delay != 0)
        }
    }
}
