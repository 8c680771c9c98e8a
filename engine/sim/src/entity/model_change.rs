//! Changing an entity's model, as weapons and scripts do.

use std::sync::Arc;

use borscope_module::{AiMove, AnimationId, CopyFlags, EntityType, ModelId, WeaponFlags, WeaponLoss};
use borscope_traces::Problem;
use borscope_traces::event::{Action, Hook, Routine, Rule, Supplied};

use super::{Attacking, EntityRef, NEVER};
use crate::World;
use crate::combat::adopt_faction;
use crate::hooks::Given;
use crate::models::{Listed, LoadedModel};

/// Why a weapon is let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponDrop {
    /// For another, or because it is used up.
    Swap,
    /// It is knocked away, which brings it one step closer to being gone.
    Lost,
    /// By `weaponframe`, which goes on to choose the model itself.
    ByFrame,
}

impl World {
    /// Gives the entity another model. It keeps its type, and the new model keeps what it lacked and took over.
    pub(crate) fn change_model(&mut self, entity: EntityRef, model: ModelId, keep_animation: bool) {
        let (old_model, kind) = (self[entity].model, self[entity].settings.kind);
        if model == old_model {
            return;
        }
        let Some(new) = self.models.get(model) else {
            let wanted = self.module().models().get(model.index()).map_or("", |entry| &entry.name);
            let message = format!("`{}` cannot become `{wanted}`, which is not loaded", self[entity].name);
            return self
                .fail(Problem { file: Some(self[entity].settings.path.to_string()), ..Problem::error(message) });
        };
        let drops_scripts = new.settings.copy.contains(CopyFlags::NO_SCRIPT);
        if let Some(old) = self.models.get(old_model).cloned()
            && let Some(new) = self.models.get_mut(model)
        {
            inherit(new, &old);
        }
        let before = self[entity].clone();
        self.wear_model(entity, model, keep_animation);
        self[entity].settings.kind = kind;
        self.change_scripts(entity, drops_scripts);
        self.set_map(entity, self[entity].map);
        self.record_equipment(entity);
        if self.hooks_of(entity).contains(Hook::OnModelCopy) {
            let old = self.entities.keep_copy(before);
            self.run_entity_hook(entity, Hook::OnModelCopy, &[(Supplied::Old, Given::Entity(Some(old)))]);
        }
    }

    /// Swaps the model's settings and animations in, and leaves scripts alone.
    pub(crate) fn wear_model(&mut self, entity: EntityRef, model: ModelId, keep_animation: bool) {
        let Some(loaded) = self.models.get(model) else { return };
        let this = &mut self.entities[entity];
        let old = std::mem::replace(&mut *this.settings, loaded.settings.clone());
        let new = &mut *this.settings;
        new.movement = old.movement;
        take_over(&mut new.health, 0, old.health);
        take_over(&mut new.mp, 0, old.mp);
        take_over(&mut new.rise_time.rise, -1, old.rise_time.rise);
        take_over(&mut new.ai_move, AiMove::empty(), old.ai_move);
        if new.score_multiple < 0 {
            new.score_multiple = old.score_multiple;
        }
        adopt_faction(&mut new.faction, &old.faction);
        adopt_faction(&mut this.faction, &old.faction);
        this.mp = this.mp.min(new.mp);
        this.mp_draining = None;
        this.shadow_flags = new.shadow_flags;
        this.model = model;
        if this.health > this.settings.health {
            self.heal(entity, 0);
        }
        self.note_change();
        self.set_map(entity, self[entity].map);

        if let Some(animation) = self.models.playable(model, self[entity].animation_id).filter(|_| keep_animation) {
            self.show_animation(entity, animation);
            self[entity].frame = self[entity].frame.min(self.animation(entity).frames.len() - 1);
            self.start_frame_timer(entity);
        } else {
            self[entity].attacking = Attacking::No;
            if !self.play_entrance(entity, AnimationId::IDLE) {
                self.play(entity, AnimationId::IDLE);
            }
        }
    }

    /// Changes to the model at a place in the entity's `weapons`, counted from 1, or else back to its own.
    pub(crate) fn set_weapon(&mut self, entity: EntityRef, number: i32) {
        self.set_weapon_with(entity, number, true);
    }

    pub(crate) fn set_weapon_with(&mut self, entity: EntityRef, number: i32, keep_animation: bool) {
        let this = &self.entities[entity];
        if this.is_player() {
            let kept = this.settings.weapon.loss.contains(WeaponLoss::STAGE);
            self.players[this.player()].weapon = if kept { number } else { self.level.settings.weapon };
        }
        let place = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        // OpenBOR takes the first model of models.txt for no model.
        match place.and_then(|place| *this.settings.weapon.list.as_ref()?.get(place)?).filter(|model| model.0 != 0) {
            Some(model) => self.change_model(entity, model, keep_animation),
            None => self.change_model(entity, self[entity].default_model, true),
        }
    }

    pub(crate) fn drop_weapon(&mut self, entity: EntityRef, why: WeaponDrop) {
        if let Some(weapon) = self[entity].weapon {
            let properties = &self[weapon].settings.weapon;
            if properties.flags.contains(WeaponFlags::LIMITED_USE) || properties.uses != 0 {
                self.because(Rule::Weapon, |world| world.put_down(entity, weapon, why));
            }
            self[entity].weapon = None;
        }
        if why != WeaponDrop::ByFrame {
            let this = &self[entity];
            let number = match self.players[this.player()].weapon {
                _ if !this.is_player() => 0,
                0 => self.level.settings.weapon,
                kept => kept,
            };
            self.set_weapon(entity, number);
        }
        let next = self[entity].settings.weapon.loss_index;
        if next != -1 {
            self.set_weapon(entity, next);
        }
    }

    /// Drops the weapon if the model loses it in any of these ways.
    pub(crate) fn lose_weapon_on(&mut self, entity: EntityRef, ways: WeaponLoss) {
        if self[entity].settings.weapon.loss.intersects(ways) {
            self.drop_weapon(entity, WeaponDrop::Lost);
        }
    }

    fn put_down(&mut self, holder: EntityRef, weapon: EntityRef, why: WeaponDrop) {
        let (at, direction) = (self[holder].position, self[holder].direction);
        self[weapon].settings.weapon.loss_count -= i32::from(why == WeaponDrop::Lost);
        self[weapon].position = at;
        self[weapon].direction = direction;
        if let Some(platform) = self.platform_at(at.x, at.z, Some(holder)).filter(|&platform| platform != weapon) {
            self[weapon].base += self.platform_top(platform);
        } else if let Some(wall) = self.wall_at(at.x, at.z) {
            self[weapon].base += self.level.walls[wall].height;
        }
        if let Some(id) = self.first_animation(weapon, [AnimationId::RESPAWN, AnimationId::SPAWN, AnimationId::IDLE]) {
            self.replay(weapon, id);
        }
        if self[weapon].settings.weapon.loss_count == 0 {
            if self[holder].is_mounted() {
                self[weapon].settings.kind = EntityType::NONE;
                self[weapon].routine = Some(Routine::RunAway);
            } else {
                self[weapon].blink = true;
                self[weapon].action = Some(Action::Lie);
            }
        }
        self.set_next_think(weapon, self.now + 1);
    }

    /// Counts one use of the entity's weapon, and drops it after the last.
    pub(crate) fn use_ammunition(&mut self, entity: EntityRef) {
        let Some(weapon) = self[entity].weapon.filter(|&weapon| self[weapon].settings.weapon.uses != 0) else { return };
        let properties = &mut self[weapon].settings.weapon;
        properties.uses = properties.uses.wrapping_sub(1);
        if properties.uses == 0 {
            properties.loss_count = 0;
            self.drop_weapon(entity, WeaponDrop::Swap);
        }
    }

    /// Puts a weapon item to sleep for as long as it is held.
    pub(crate) fn hold_item(&mut self, item: EntityRef) {
        let far_off = self.now + self.second().wrapping_mul(999_999);
        if self[item].next_frame != NEVER {
            self[item].next_frame = far_off;
        }
        self.set_next_think(item, far_off);
    }
}

fn take_over<T: PartialEq>(field: &mut T, unset: T, value: T) {
    if *field == unset {
        *field = value;
    }
}

/// Fills in what a model lacks from the one that an entity is leaving. That lasts for every later entity (`model-change`).
fn inherit(model: &mut LoadedModel, from: &LoadedModel) {
    let (new, old) = (&mut model.settings, &from.settings);
    if !new.copy.contains(CopyFlags::NO_BASIC) {
        new.movement = old.movement;
        take_over(&mut new.speed.x, 0.0, old.speed.x);
        if new.run_speed == 0.0 {
            (new.run, new.run_speed) = (old.run, old.run_speed);
            (new.run_jump_height, new.run_jump_distance) = (old.run_jump_height, old.run_jump_distance);
        }
        if new.shadow < 0 {
            new.shadow = old.shadow;
        }
        for (field, value) in [
            (&mut new.knife, old.knife),
            (&mut new.floor_shot, old.floor_shot),
            (&mut new.bomb, old.bomb),
            (&mut new.star, old.star),
            (&mut new.flash.hit, old.flash.hit),
            (&mut new.flash.block, old.flash.block),
            (&mut new.dust.fall_land, old.dust.fall_land),
            (&mut new.dust.jump_land, old.dust.jump_land),
        ] {
            take_over(field, None, value);
        }
        take_over(&mut new.die_sound, Default::default(), old.die_sound);
        let (icons, old_icons) = (Arc::make_mut(&mut new.icons), &old.icons);
        take_over(&mut icons.normal, None, old_icons.normal.clone());
        take_over(&mut icons.pain, None, old_icons.pain.clone());
        take_over(&mut icons.get, None, old_icons.get.clone());
        take_over(&mut icons.die, None, old_icons.die.clone());
        for (listed, &old) in model.animations.iter_mut().zip(&from.animations) {
            if old != Listed::Empty {
                take_over(listed, Listed::Absent, old);
            }
        }
    }
    if !new.copy.contains(CopyFlags::NO_WEAPON) {
        new.weapon.number = old.weapon.number;
        take_over(&mut new.weapon.list, None, old.weapon.list.clone());
    }
}
