//! The moves of a player who stands free on the ground.

use borscope_module::{
    AirControl, AnimationId, BlockFlags, EntityType, Facing, Keys, RunFlags, SpecialKey, Subtype, Vec3,
};
use borscope_traces::event::{Action, Tick};

use super::{SIDEWAYS, key_towards, lean};
use crate::World;
use crate::entity::{Ducking, EntityRef, Idling, Running};
use crate::moves::wanted;
use crate::numbers::{apart, scaled};

impl World {
    /// Says whether a move has started, which leaves no room for walking.
    pub(super) fn try_standing_moves(&mut self, entity: EntityRef) -> bool {
        self.double_tap_in_depth(entity, Keys::UP)
            || self.double_tap_in_depth(entity, Keys::DOWN)
            || self.double_tap_sideways(entity)
            || self.try_chords(entity)
            || self.try_special_key(entity)
            || self.release_charge(entity)
            || (self.takes(entity, Keys::ATTACK) && self.press_attack(entity))
            || (self.takes(entity, Keys::JUMP) && self.press_jump(entity))
    }

    /// Starts an attack that is outside the chain, if the entity has it.
    fn try_single_attack(&mut self, entity: EntityRef, id: AnimationId) -> bool {
        let has_it = self.has_animation(entity, id);
        if has_it {
            self[entity].combo_steps[0] = 0;
            self.start_attack(entity, id);
        }
        has_it
    }

    fn can_start_run(&self, entity: EntityRef, flags: RunFlags) -> bool {
        self[entity].settings.run.contains(flags) && self.has_animation(entity, AnimationId::RUN)
    }

    /// The second tap is forgotten, so that a third does not count as another double tap.
    fn use_double_tap(&mut self, entity: EntityRef, keys: Keys) {
        self.takes(entity, keys);
        self.controller(entity).forget_last_press();
    }

    fn double_tap_in_depth(&mut self, entity: EntityRef, key: Keys) -> bool {
        if !self.asks(entity, key) || !self.has_pressed(entity, &[key, key]) {
            return false;
        }
        let (runs, axis, attack, dodge) = match key {
            Keys::UP => (RunFlags::Z_UP_ENABLED | RunFlags::Z_UP_INITIAL, Running::X, AnimationId::ATTACKUP, -1.75),
            _ => (RunFlags::Z_DOWN_ENABLED | RunFlags::Z_DOWN_INITIAL, Running::Z, AnimationId::ATTACKDOWN, 1.75),
        };
        if self.can_start_run(entity, runs) {
            self.use_double_tap(entity, key);
            self[entity].running |= axis;
            return false;
        }
        let Some(id) = self.first_animation(entity, [attack, AnimationId::DODGE]) else { return false };
        self.use_double_tap(entity, key);
        if id == attack {
            return self.try_single_attack(entity, attack);
        }
        let this = &mut self[entity];
        (this.action, this.idling, this.combo_steps[0]) = (Some(Action::Dodge), Idling::empty(), 0);
        (this.velocity.x, this.velocity.z) = (0.0, scaled(this.settings.speed.x, dodge));
        self.play(entity, id);
        true
    }

    fn double_tap_sideways(&mut self, entity: EntityRef) -> bool {
        if !self.asks(entity, SIDEWAYS) {
            return false;
        }
        let this = &self[entity];
        let tapped = |direction| self.has_pressed(entity, &[key_towards(direction); 2]);
        let runs = if this.faces_right() {
            RunFlags::X_RIGHT_ENABLED | RunFlags::X_RIGHT_INITIAL
        } else {
            RunFlags::X_LEFT_ENABLED | RunFlags::X_LEFT_INITIAL
        };
        let runs_back = this.settings.facing != Facing::FREE
            && tapped(this.direction.opposite())
            && self.has_animation(entity, AnimationId::BACKRUN);
        if runs_back || (tapped(this.direction) && self.can_start_run(entity, runs)) {
            self.use_double_tap(entity, SIDEWAYS);
            self[entity].running |= Running::X;
        } else if tapped(this.direction) && self.has_animation(entity, AnimationId::ATTACKFORWARD) {
            self.use_double_tap(entity, SIDEWAYS);
            return self.try_single_attack(entity, AnimationId::ATTACKFORWARD);
        }
        false
    }

    /// A press while another key is held, and the block.
    fn try_chords(&mut self, entity: EntityRef) -> bool {
        let is_ready = |world: &Self, held, id| world.holds(entity, held) && world.has_animation(entity, id);
        if self.settings.special_key != SpecialKey::DOUBLE
            && is_ready(self, Keys::ATTACK, AnimationId::ATTACKBOTH)
            && self.takes(entity, Keys::JUMP)
        {
            self[entity].stall_until = Tick(0);
            return self.try_single_attack(entity, AnimationId::ATTACKBOTH);
        } else if is_ready(self, Keys::SPECIAL, AnimationId::CHARGE) && self.takes(entity, Keys::JUMP) {
            let this = &mut self[entity];
            (this.charging, this.stall_until, this.combo_steps[0]) = (true, Tick(0), 0);
            self.start_still(entity, Action::Charge, Ducking::empty(), AnimationId::CHARGE);
            return true;
        } else if !self.asks(entity, Keys::SPECIAL) {
            return false;
        } else if self.holds(entity, key_towards(self[entity].direction)) && self.try_second_special(entity) {
            self.takes(entity, Keys::SPECIAL);
            return true;
        }
        let blocks = self.has_animation(entity, AnimationId::BLOCK)
            && !self[entity].settings.block.contains(BlockFlags::DISABLED);
        if blocks {
            self.takes(entity, Keys::SPECIAL);
            self.raise_guard(entity);
        }
        blocks
    }

    /// A player's stall time is when attack was last pressed.
    fn release_charge(&mut self, entity: EntityRef) -> bool {
        if !self.controller(entity).released.contains(Keys::ATTACK) {
            return false;
        }
        let since = std::mem::take(&mut self[entity].stall_until);
        let last_link = self.chain_link(entity, self[entity].settings.chain_length);
        let Some(id) = self.first_animation(entity, [AnimationId::CHARGEATTACK].into_iter().chain(last_link)) else {
            return false;
        };
        let ticks =
            self.animation_of(entity, id).map_or(0, |animation| animation.charge_time).wrapping_mul(self.second());
        since != Tick(0) && since + ticks < self.now && self.try_single_attack(entity, id)
    }

    fn press_attack(&mut self, entity: EntityRef) -> bool {
        self[entity].stall_until = Tick(0);
        let ducks = self[entity].ducking.contains(Ducking::ACTIVE) && self.level.is_flat();
        if (ducks && self.try_single_attack(entity, AnimationId::DUCKATTACK))
            || self.try_running_attack(entity, AnimationId::RUNATTACK)
            || self.try_back_attack(entity)
        {
            return true;
        }
        let is_loose = |&item: &EntityRef| {
            !self[item].has_subtype(Subtype::TOUCH) && apart(self[entity].base, self[item].position.y) < 0.1
        };
        let loose = self.items_at_feet(entity).find(is_loose);
        if let Some(item) = loose {
            self.stoop(entity);
            self.collect_item(entity, item);
            return true;
        }
        self[entity].stall_until = self.now;
        self[entity].halt();
        if self.can_throw_weapon(entity) {
            self.start_attack(entity, AnimationId::THROWATTACK);
            return true;
        }
        self.continue_chain(entity).is_some()
    }

    pub(super) fn items_at_feet(&self, entity: EntityRef) -> impl Iterator<Item = EntityRef> {
        let is_usable = move |&item: &EntityRef| {
            !(self[item].has_subtype(Subtype::WEAPON) && self[entity].is_mounted()) && self.can_take(entity, item)
        };
        self.entities_beside(entity, EntityType::ITEM).filter(is_usable)
    }

    fn try_running_attack(&mut self, entity: EntityRef, id: AnimationId) -> bool {
        self.has_animation(entity, id)
            && !std::mem::take(&mut self[entity].running).is_empty()
            && self.try_single_attack(entity, id)
    }

    /// Back and then attack, within a tenth of a second. It undoes the turn that the first key began.
    fn try_back_attack(&mut self, entity: EntityRef) -> bool {
        let player = &self.players[self[entity].player()];
        let (back, attack) = (player.press(1), player.press(0));
        let is_asked =
            self.has_pressed(entity, &[Keys::BACKWARD, Keys::ATTACK]) && attack.at - back.at < self.second() / 10;
        if is_asked
            && self.has_animation(entity, AnimationId::ATTACKBACKWARD)
            && back.keys.contains(key_towards(self[entity].direction))
        {
            self[entity].direction = self[entity].direction.opposite();
        }
        is_asked && self.try_single_attack(entity, AnimationId::ATTACKBACKWARD)
    }

    /// It counts as a move even if the entity cannot jump.
    fn press_jump(&mut self, entity: EntityRef) -> bool {
        let runs = !self[entity].running.is_empty();
        let slides = self.holds(entity, Keys::DOWN)
            && if runs {
                self.try_running_attack(entity, AnimationId::RUNSLIDE)
            } else {
                self.try_single_attack(entity, AnimationId::SLIDE)
            };
        if slides || self[entity].settings.air_control.contains(AirControl::JUMP_DISABLE) {
            return true;
        }
        if !runs {
            self.face_steering(entity);
        }
        let goes_ahead = runs || self.holds(entity, SIDEWAYS) || !self.has_animation(entity, AnimationId::JUMP);
        let (held, settings) = (self.players[self[entity].player()].held, &self[entity].settings);
        let z = if settings.air_control.contains(AirControl::JUMP_Z_INITIAL) {
            lean(held, Keys::UP, Keys::DOWN) * settings.jump_speed / 2.0
        } else {
            0.0
        };
        let velocity = match runs {
            true => Vec3::new(settings.jump_speed * settings.run_jump_distance, settings.run_jump_height, z),
            false => Vec3::new(if goes_ahead { settings.jump_speed } else { 0.0 }, settings.jump_height, z),
        };
        if let Some(id) = self.first_animation(
            entity,
            wanted([(runs, AnimationId::RUNJUMP), (goes_ahead, AnimationId::FORWARDJUMP), (true, AnimationId::JUMP)]),
        ) {
            self.start_jump(entity, velocity, id);
        }
        true
    }
}
