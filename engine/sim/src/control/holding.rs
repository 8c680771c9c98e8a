//! What a player can do with someone in a grab.

use borscope_module::{AnimationId, Keys, Vec3};

use super::{key_towards, lean};
use crate::World;
use crate::entity::{Attacking, Direction, EntityRef};
use crate::moves::{GrabAttack, wanted};

/// The holder's walks, each with the animation of the one who is held.
const WALKS: [(AnimationId, AnimationId); 4] = [
    (AnimationId::GRABBACKWALK, AnimationId::GRABBEDBACKWALK),
    (AnimationId::GRABWALKUP, AnimationId::GRABBEDWALKUP),
    (AnimationId::GRABWALKDOWN, AnimationId::GRABBEDWALKDOWN),
    (AnimationId::GRABWALK, AnimationId::GRABBEDWALK),
];

impl World {
    pub(super) fn control_hold(&mut self, holder: EntityRef) {
        let Some(held) = self.secure_hold(holder) else { return };
        if self.try_special_key(holder) {
            return;
        }
        self.free_hands(holder);
        if self.is_playing(holder, AnimationId::GRABTURN) {
            if self[holder].is_animating() {
                return;
            }
            self.swing_round(holder, held);
        }
        (self[holder].attacking, self[holder].grab_walking) = (Attacking::No, false);
        let can_walk = self.has_animation(holder, AnimationId::GRABWALK);
        if !self.pulls_back(holder) {
            self[holder].release_at = self.now + self.second() / 2;
        } else if self[holder].settings.grab_turn {
            if self.play_first(holder, [AnimationId::GRABTURN]) {
                return self.start_being_swung(holder, held);
            }
            self.swing_round(holder, held);
        } else if !can_walk && self.now > self[holder].release_at {
            return self.let_go(holder);
        }
        let is_free = |world: &Self| {
            !world[holder].is_animating() || WALKS.iter().any(|&(walk, _)| world.is_playing(holder, walk))
        };
        if !self.try_grab_move(holder) && can_walk && is_free(self) {
            self.drag(holder, held);
        }
        if self[holder].attacking != Attacking::No {
            self[holder].release_at = self.now + self.second() / 2;
        }
    }

    fn pulls_back(&self, holder: EntityRef) -> bool {
        self.holds(holder, key_towards(self[holder].direction.opposite()))
    }

    fn start_being_swung(&mut self, holder: EntityRef, held: EntityRef) {
        let from_behind =
            Direction::between(self[held].position.x, self[holder].position.x) == Some(self[held].direction.opposite());
        self.play_first(
            held,
            wanted([
                (true, AnimationId::GRABBEDTURN),
                (true, AnimationId::GRABBED),
                (from_behind, AnimationId::BACKPAIN),
                (true, AnimationId::PAIN),
            ]),
        );
        self[holder].halt();
        self[held].halt();
        self[held].position.x = self[holder].position.x;
    }

    fn swing_round(&mut self, holder: EntityRef, held: EntityRef) {
        let before = self[holder].direction;
        (self[holder].direction, self[held].direction) = (before.opposite(), before);
        self[held].position.x = self[holder].position.x - before.ahead(self[holder].settings.grab_distance);
        self.resume_hold(holder, held);
    }

    fn try_grab_move(&mut self, holder: EntityRef) -> bool {
        let has = |world: &Self, kind: GrabAttack| world.has_animation(holder, kind.animations().0);
        let aimed = [
            (key_towards(self[holder].direction), GrabAttack::Forward),
            (Keys::UP, GrabAttack::Up),
            (Keys::DOWN, GrabAttack::Down),
        ];
        let kind = aimed
            .into_iter()
            .filter(|&(key, _)| self.holds(holder, key))
            .map(|(_, kind)| kind)
            .chain([GrabAttack::Plain])
            .find(|&kind| has(self, kind));
        if self.pulls_back(holder) && self.takes(holder, Keys::ATTACK) {
            match has(self, GrabAttack::Backward) {
                false if self.has_animation(holder, AnimationId::THROW) => self.start_throw(holder),
                backward => {
                    self.attack_from_grab(holder, Some(if backward { GrabAttack::Backward } else { GrabAttack::Plain }))
                }
            }
        } else if kind.is_some() && self.takes(holder, Keys::ATTACK) {
            self.attack_from_grab(holder, kind);
        } else if self.has_animation(holder, AnimationId::VAULT) && self.takes(holder, Keys::JUMP) {
            self.start_last_grab_move(holder);
            self.play(holder, AnimationId::VAULT);
        } else if !self.takes(holder, Keys::ATTACK | Keys::JUMP) {
            return false;
        } else if self.first_animation(holder, [AnimationId::GRABATTACK2, AnimationId::ATTACK3]).is_some() {
            self.attack_from_grab(holder, None);
        } else {
            self.start_last_grab_move(holder);
            let settings = &self[holder].settings;
            self.start_jump(holder, Vec3::new(settings.jump_speed, settings.jump_height, 0.0), AnimationId::JUMP);
        }
        true
    }

    fn drag(&mut self, holder: EntityRef, held: EntityRef) {
        let (keys, is_flat, this) = (self.controller(holder).held, self.level.is_flat(), &mut self[holder]);
        let speed =
            if this.settings.grab_walk_speed == 0.0 { this.settings.speed.x } else { this.settings.grab_walk_speed };
        this.velocity.x = lean(keys, Keys::LEFT, Keys::RIGHT) * speed;
        this.velocity.z = if is_flat { this.velocity.z } else { lean(keys, Keys::UP, Keys::DOWN) * speed / 2.0 };
        let (ahead, z) = (this.direction.ahead(this.velocity.x), this.velocity.z);
        let mut fitting = WALKS.into_iter().zip([ahead < 0.0, z < 0.0, z > 0.0, (ahead, z) != (0.0, 0.0)]);
        let walk = fitting.find(|&((walk, _), fits)| fits && self.has_animation(holder, walk)).map(|(pair, _)| pair);
        self.play(holder, walk.map_or(AnimationId::GRAB, |(walk, _)| walk));
        let dragged = walk.into_iter().flat_map(|(_, dragged)| [dragged, AnimationId::GRABBEDWALK]);
        self.play_first(held, dragged.chain([AnimationId::GRABBED, AnimationId::PAIN]));
        self[held].halt();
        self[holder].grab_walking = true;
    }
}
