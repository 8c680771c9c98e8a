//! Taking an entity out of the game, which is not the same as its death.

use borscope_module::{AttackType, EntityType, ModelSettings};
use borscope_traces::event::{DamageSource, Event, Hook, RemovalTrigger, Rule, Supplied};

use super::{EntityRef, HIDDEN_Z, Pass};
use crate::World;
use crate::combat::PIT_DEPTH;

/// How far off the screen an entity may go, unless its model says otherwise.
const OFFSCREEN_LIMIT: i32 = 3000;

impl World {
    pub(crate) fn remove(&mut self, entity: EntityRef, trigger: RemovalTrigger) {
        if self[entity].exists {
            self.nested(entity, |world| {
                world.announce_removal(entity, trigger);
                world.unlink(entity);
                world[entity].weapon = None;
                world[entity].health = 0;
                world.take_off_list(entity, trigger);
                world.because(Rule::Removal, |world| world.cut_ties(entity));
            });
        }
    }

    /// Empties the list, as when a screen ends. No entity takes another along.
    pub(crate) fn remove_all(&mut self) {
        let mut pass = Pass::default();
        while let Some(entity) = pass.next(&self.entities) {
            self.announce_removal(entity, RemovalTrigger::LevelUnloaded);
            self.take_off_list(entity, RemovalTrigger::LevelUnloaded);
        }
        if self.entities.count() == 0 {
            self.entities.trim();
        }
        (self.text_box, self.smart_bomber) = (None, None);
        for player in &mut self.players {
            player.entity = None;
        }
    }

    fn announce_removal(&mut self, entity: EntityRef, trigger: RemovalTrigger) {
        self.run_entity_hook(entity, Hook::OnKill, &[(Supplied::Trigger, (trigger as i32).into())]);
    }

    fn take_off_list(&mut self, entity: EntityRef, trigger: RemovalTrigger) {
        self[entity].noted.removed_at = self.now;
        self[entity].noted.hooks_at_removal = self.hooks_of(entity);
        self.entities.vacate(entity);
        self.note_change();
        let cause = self.cause();
        self.record(Event::Removed { entity: self[entity].id, trigger, cause });
        self.detach_scripts(entity);
    }

    /// Clears what points at a removed entity, and takes its summons along if its model says so.
    fn cut_ties(&mut self, gone: EntityRef) {
        let was = Some(gone);
        if let Some(parent) = self[gone].parent.take() {
            self[parent].summon.take_if(|summon| *summon == gone);
        }
        let summon_kill = self[gone].settings.summon_kill;
        if let Some(summon) = self[gone].summon.filter(|_| summon_kill == 1) {
            self[summon].parent = None;
            self.orphan(summon, RemovalTrigger::SummonerRemoved);
        }
        self[gone].summon = None;
        let players = self.players.iter_mut().map(|player| &mut player.entity);
        for holder in players.chain([&mut self.smart_bomber, &mut self.text_box]) {
            holder.take_if(|held| *held == gone);
        }

        let mut pass = Pass::default();
        while let Some(other) = pass.next(&self.entities) {
            if self[other].parent.take_if(|parent| *parent == gone).is_some() && summon_kill == 2 {
                self.orphan(other, RemovalTrigger::ParentRemoved);
            }
            if self[other].owner == was {
                self[other].owner = self[gone].owner;
            }
            let this = &mut self.entities[other];
            let (binding, standing_on) = (&mut this.binding.target, &mut this.standing_on);
            for tie in [&mut this.opponent, binding, standing_on, &mut this.hit_head, &mut this.last_target_hit] {
                tie.take_if(|tied| *tied == gone);
            }
            if self.text_box.is_none() && this.is(EntityType::TEXT_BOX) {
                self.text_box = Some(other);
            }
        }
    }

    fn orphan(&mut self, child: EntityRef, trigger: RemovalTrigger) {
        if self.level.completed {
            return self.remove(child, trigger);
        }
        // The damage is measured against the defense of whoever's turn it is.
        let mut blow = self.finishing_blow(child, AttackType::SUB_ENTITY_PARENT_KILL, DamageSource::ParentRemoved);
        blow.defender = Some(self.acting);
        self.damage_or_remove(child, child, blow, trigger);
    }

    /// Ends an entity that is far off the screen, down a pit or past its lifespan. Otherwise, counts down that span.
    pub(crate) fn check_out_of_play(&mut self, entity: EntityRef) {
        let this = &self[entity];
        let (attack_type, source, trigger) = if self.is_out_of_bounds(entity) {
            return self
                .because(Rule::OutOfPlay, |world| world.lose_life_or_remove(entity, RemovalTrigger::OutOfBounds));
        } else if this.position.y < PIT_DEPTH {
            (AttackType::PIT, DamageSource::Pit, RemovalTrigger::Pit)
        } else if this.lifespan_left < 0 {
            (AttackType::LIFESPAN, DamageSource::Lifespan, RemovalTrigger::Lifespan)
        } else {
            if this.lifespan_left != ModelSettings::ENDLESS && !self.is_frozen(entity) {
                self[entity].lifespan_left -= 1;
            }
            return;
        };
        let blow = self.finishing_blow(entity, attack_type, source);
        self.because(Rule::OutOfPlay, |world| world.damage_or_remove(entity, entity, blow, trigger));
    }

    fn is_out_of_bounds(&self, entity: EntityRef) -> bool {
        let this = &self[entity];
        let (at, camera) = (this.position, self.camera);
        let limit =
            if this.settings.offscreen_kill == 0 { OFFSCREEN_LIMIT } else { this.settings.offscreen_kill } as f32;
        let top = if self.level.is_lift() { 0.0 } else { camera.y };
        let beyond = camera.x - at.x > limit
            || at.x - camera.x - self.screen_width() as f32 > limit
            || top - at.z + at.y > limit
            || at.z - at.y - top - self.screen_height() as f32 > limit;
        (beyond && at.z != HIDDEN_Z) || at.y < 2.0 * PIT_DEPTH
    }

    pub(crate) fn lose_life_or_remove(&mut self, entity: EntityRef, trigger: RemovalTrigger) {
        if self[entity].is_player() { self.lose_life(entity) } else { self.remove(entity, trigger) }
    }
}
