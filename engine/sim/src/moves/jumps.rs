//! Taking off and landing.

use borscope_module::{AnimationId, RunFlags, Vec3};
use borscope_traces::event::Action;

use crate::World;
use crate::entity::{Attacking, Ducking, EntityRef, Idling, Running, SpawnKind};

impl World {
    /// The velocity's x is measured the way that the entity faces when it leaves the ground.
    pub(crate) fn start_jump(&mut self, entity: EntityRef, velocity: Vec3, id: AnimationId) {
        (self[entity].jump_velocity, self[entity].jump_animation) = (velocity, id);
        if self.has_animation(entity, AnimationId::JUMPDELAY) {
            self.start_still(entity, Action::PrepareJump, Ducking::empty(), AnimationId::JUMPDELAY);
        } else {
            self.take_off(entity);
        }
    }

    pub(crate) fn take_off(&mut self, entity: EntityRef) {
        let (velocity, id) = (self[entity].jump_velocity, self[entity].jump_animation);
        self[entity].action = Some(Action::Jump);
        self.spawn_effect(self[entity].settings.dust.jump_start, entity, SpawnKind::JumpDust);
        self.toss(entity, velocity.y);
        let this = &mut self[entity];
        (this.jumping, this.idling, this.ducking) = (true, Idling::empty(), Ducking::empty());
        (this.velocity.x, this.velocity.z) = (this.direction.ahead(velocity.x), velocity.z);
        self.play(entity, id);
    }

    pub(crate) fn keep_jumping(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        if this.in_air() || this.velocity.y > 0.0 {
            return;
        }
        (this.velocity, this.position.y) = (Vec3::default(), this.base);
        (this.jumping, this.ducking, this.attacking) = (false, Ducking::empty(), Attacking::No);
        if !this.settings.run.contains(RunFlags::LAND) {
            this.running = Running::empty();
        }
        // An animation with a `landframe` shows the landing itself.
        if self.animation(entity).land.frame.is_some() {
            if !self[entity].is_animating() {
                self.finish_action(entity);
            }
            return;
        }
        let has_landing = self.has_animation(entity, AnimationId::JUMPLAND);
        if has_landing {
            self[entity].action = Some(Action::JumpLand);
            self.play(entity, AnimationId::JUMPLAND);
        }
        self.spawn_effect(self[entity].settings.dust.jump_land, entity, SpawnKind::LandDust);
        if !has_landing {
            self.finish_action(entity);
        }
    }
}
