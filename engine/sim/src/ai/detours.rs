//! What a fighter does when the ground or something on it is in its way.

use borscope_module::{AiMove, AirControl, AnimationId, MoveFlags, Subtype, Vec3};

use crate::entity::{EntityRef, Running};
use crate::moves::wanted;
use crate::world::World;

impl World {
    /// Jumps onto a wall or over a hole that is within the range of a jump animation.
    pub(super) fn leap_over_terrain(&mut self, entity: EntityRef) -> bool {
        let (this, control) = (&self[entity], self[entity].settings.air_control);
        if control.contains(AirControl::JUMP_DISABLE) || (self.level.walls.is_empty() && self.level.holes.is_empty()) {
            return false;
        }
        let drift = if control.contains(AirControl::JUMP_Z_INITIAL) { this.velocity.z } else { 0.0 };
        let (y, z, ahead) =
            (this.position.y, this.position.z + drift, |by: i32| this.position.x + this.direction.ahead(by as f32));
        let clears = |&id: &AnimationId| {
            self.animation_of(entity, id).map(|jump| jump.range.x).is_some_and(|range| {
                let wall = self.highest_wall(ahead(range.min), z).map(|wall| self.level.walls[wall].height);
                let is_covered =
                    || self.wall_at(ahead(2), z).is_some() || self.platform_at(ahead(2), z, Some(entity)).is_some();
                wall.is_some_and(|top| top > y && top <= y + range.max as f32)
                    || (self.hole_at(ahead(2), z).is_some()
                        && !is_covered()
                        && self.hole_at(ahead(range.max), z).is_none())
            })
        };
        let Some(enough) = [AnimationId::JUMP, AnimationId::RUNJUMP].into_iter().find(clears) else { return false };
        let needs_run = enough == AnimationId::RUNJUMP || !this.running.is_empty();
        let id =
            self.first_animation(entity, wanted([(needs_run, AnimationId::RUNJUMP), (true, AnimationId::FORWARDJUMP)]));
        let velocity =
            Vec3::new(this.settings.jump_speed * this.settings.run_jump_distance, this.settings.run_jump_height, drift);
        self.start_jump(entity, velocity, id.unwrap_or(AnimationId::JUMP));
        self[entity].waypoints.iter_mut().for_each(Vec::clear);
        true
    }

    /// Turns back from the edge of the floor, and gives up on a walk that has been blocked for a while.
    pub(super) fn find_way_round(&mut self, entity: EntityRef) -> bool {
        let (this, depth) = (&self[entity], self.level.depth);
        if this.stall_until < self.now {
            return false;
        }
        let (speed, next) = (this.velocity.z, this.position.z + this.velocity.z);
        let meets_edge = (speed > 0.0 && next > depth.max as f32 && this.obeys(MoveFlags::SUBJECT_TO_MAX_Z))
            || (speed < 0.0 && next < depth.min as f32 && this.obeys(MoveFlags::SUBJECT_TO_MIN_Z));
        let chases = this.has_subtype(Subtype::CHASE)
            || this.settings.ai_move.intersects(AiMove::CHASE | AiMove::CHASEX | AiMove::CHASEZ);
        if meets_edge && this.velocity.x == 0.0 {
            let inset = self.screen_height() / 10;
            self[entity].destination_z =
                if speed < 0.0 { depth.min.wrapping_add(inset) } else { depth.max.wrapping_sub(inset) } as f32;
            self[entity].velocity.z = -speed;
            self.walk_towards(entity, None);
        } else if this.path_blocked <= if chases { 20 } else { 40 } {
            return false;
        } else if self.take_route(entity).is_none() {
            self.sidestep(entity);
        }
        self[entity].path_blocked = 0;
        true
    }

    fn take_route(&mut self, entity: EntityRef) -> Option<()> {
        let stride = Some(self[entity].settings.path_step).filter(|&stride| stride > 0.0)?;
        let mut route = self.find_route(entity, self[self.find_target(entity, None, 0)?].position, stride)?;
        let this = &mut self[entity];
        (this.destination_x, this.destination_z) = route.pop()?;
        this.waypoints = Some(route);
        Some(())
    }

    /// Turns a quarter to one side, or now and then any way at all, for half a second.
    fn sidestep(&mut self, entity: EntityRef) {
        let sign = |speed: f32| if speed == 0.0 { 0.0 } else { speed.signum() };
        let (speed, velocity) = (self[entity].settings.speed.x, self[entity].velocity);
        let (x, z) = (sign(velocity.x) * speed, sign(velocity.z) * speed / 2.0);
        let (z, x) = match self.random.up_to(1.0) {
            roll if roll > 0.6 => (x, -z),
            roll if roll > 0.2 => (-x, z),
            _ => ((1.0 - self.random.up_to(2.0)) * speed / 2.0, (1.0 - self.random.up_to(2.0)) * speed),
        };
        let until = self.now + self.second() / 2;
        let this = &mut self[entity];
        (this.velocity.x, this.velocity.z, this.running, this.stall_until) = (x, z, Running::empty(), until);
        self.walk_towards(entity, None);
        let this = &mut self[entity];
        this.destination_x = this.position.x + sign(this.velocity.x) * 40.0;
        this.destination_z = this.position.z + sign(this.velocity.z) * 40.0;
    }
}
