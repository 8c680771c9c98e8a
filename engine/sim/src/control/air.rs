//! What a player can do off the ground.

use borscope_module::{AirControl, AnimationId, Keys, Vec3};

use super::{SIDEWAYS, lean};
use crate::World;
use crate::entity::{Attacking, EntityRef};
use crate::moves::wanted;
use crate::numbers::scaled;

/// What is left of a speed after each think in which its key is not held.
const BRAKING: f64 = 0.95;

/// How the keys act on the speed along one axis.
struct Steering {
    brakes: bool,
    reverses: bool,
    starts: bool,
}

impl Steering {
    fn apply(&self, speed: &mut f32, held: Keys, (negative, positive): (Keys, Keys), from_rest: f32) {
        if self.brakes && !held.intersects(negative | positive) {
            *speed = scaled(*speed, BRAKING);
        }
        if self.reverses && held.contains(if *speed > 0.0 { negative } else { positive }) {
            *speed = -*speed;
        }
        if self.starts && *speed == 0.0 {
            *speed = lean(held, negative, positive) * from_rest;
        }
    }
}

impl World {
    pub(super) fn control_jump(&mut self, entity: EntityRef) {
        let (rule, this) = (self.settings.no_air_cancel, &self[entity]);
        if rule == 0
            || (rule & 1 != 0 && !this.is_animating())
            || (rule & 3 != 0 && this.animation_id == this.jump_animation)
        {
            if self.specials_allowed() && self.asks(entity, Keys::SPECIAL) {
                self.special_in_air(entity);
            } else if self.takes(entity, Keys::ATTACK) {
                self.attack_in_air(entity);
            }
        }
        let control = self[entity].settings.air_control;
        let has = |flags| control.intersects(flags);
        if has(AirControl::JUMP_Y_STOP) && !self.holds(entity, Keys::JUMP) && self[entity].velocity.y > 0.0 {
            self[entity].velocity.y = scaled(self[entity].velocity.y, BRAKING);
        }
        let x = Steering {
            brakes: has(AirControl::JUMP_X_STOP),
            reverses: has(AirControl::JUMP_X_ADJUST | AirControl::JUMP_X_MOVE),
            starts: has(AirControl::JUMP_X_MOVE),
        };
        let z = Steering {
            brakes: has(AirControl::JUMP_Z_STOP),
            reverses: has(AirControl::JUMP_Z_ADJUST | AirControl::JUMP_Z_MOVE),
            starts: has(AirControl::JUMP_Z_MOVE),
        };
        self.steer_in_air(entity, has(AirControl::JUMP_TURN | AirControl::JUMP_Z_MOVE), &x, &z);
    }

    /// After walking off an edge.
    pub(super) fn control_drop(&mut self, entity: EntityRef) {
        let control = self[entity].settings.air_control;
        let has = |flags| control.intersects(flags);
        let x = Steering {
            brakes: has(AirControl::WALKOFF_X_STOP),
            reverses: has(AirControl::WALKOFF_X_ADJUST | AirControl::WALKOFF_X_MOVE),
            starts: has(AirControl::WALKOFF_X_MOVE),
        };
        let z = Steering {
            brakes: has(AirControl::WALKOFF_Z_STOP),
            reverses: has(AirControl::WALKOFF_Z_ADJUST),
            starts: has(AirControl::WALKOFF_Z_MOVE),
        };
        self.steer_in_air(entity, has(AirControl::WALKOFF_TURN), &x, &z);
    }

    fn steer_in_air(&mut self, entity: EntityRef, turns: bool, x: &Steering, z: &Steering) {
        if turns && self.holds(entity, SIDEWAYS) {
            self.face_steering(entity);
        }
        let (held, this) = (self.controller(entity).held, &mut self[entity]);
        x.apply(&mut this.velocity.x, held, (Keys::LEFT, Keys::RIGHT), this.settings.speed.x);
        z.apply(&mut this.velocity.z, held, (Keys::UP, Keys::DOWN), this.settings.speed.x / 2.0);
    }

    /// A jump special that costs nothing can never be used.
    fn special_in_air(&mut self, entity: EntityRef) {
        let id = AnimationId::JUMPSPECIAL;
        if !self.has_animation(entity, id) || self[entity].animation_id == id {
            return;
        }
        if self.cost_of(entity, id) != 0 && self.can_afford(entity, id) {
            self.pay(entity, id);
            self.takes(entity, Keys::SPECIAL);
            let this = &mut self[entity];
            this.attacking = Attacking::Active;
            this.velocity = if this.settings.jump_special & 1 == 0 { Vec3::default() } else { this.velocity };
            self.play(entity, id);
        } else if self.play_first(entity, [AnimationId::JUMPCANT]) {
            self[entity].velocity.y = 0.0;
        }
    }

    fn attack_in_air(&mut self, entity: EntityRef) {
        self[entity].attacking = Attacking::Active;
        let choices = [
            (self.holds(entity, Keys::DOWN), AnimationId::JUMPATTACK2),
            (self.holds(entity, Keys::UP), AnimationId::JUMPATTACK3),
            (!self[entity].running.is_empty(), AnimationId::RUNJUMPATTACK),
            (self[entity].velocity.x != 0.0, AnimationId::JUMPFORWARD),
            (true, AnimationId::JUMPATTACK),
        ];
        self.play_first(entity, wanted(choices));
    }
}
