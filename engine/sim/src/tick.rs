//! One tick of every entity. First each is updated in list order; then, in a second pass, each is moved.

use borscope_module::AnimationId;
use borscope_traces::event::{Event, Hook, Observation, Phase, Rule, Scope, SkipReason, Skippable, Write};

use crate::World;
use crate::entity::{EntityRef, Pass, Visited};
use crate::journal::Origin;
use crate::numbers::shifted;

/// The ticks until an entity with a native routine thinks again, unless something says otherwise.
pub const THINK_INTERVAL: i32 = 2;

impl World {
    pub(crate) fn update_entities(&mut self) {
        let mut pass = Pass::default();
        while let Some(entity) = pass.next(&self.entities) {
            if self[entity].spawned_at == self.now {
                self.skip(entity, Skippable::Update, SkipReason::SpawnTick);
            } else {
                self.update_entity(entity);
            }
        }
        self.phase = Phase::Movement;
        self.because(Rule::Movement, Self::move_and_close_up);
        self.phase = Phase::Global;
        // Several rules look at every pair of entities.
        self.work += (self.entities.count() + self.entities.count().pow(2) / 16) as u64;
        self.scripting.lookout.end_tick();
        self.settle();
    }

    fn update_entity(&mut self, entity: EntityRef) {
        self.acting = entity;
        self[entity].visited = Visited::empty();
        self.phase = Phase::UpdateEntity;
        if self.level.active {
            self.check_out_of_play(entity);
        }
        if !self[entity].exists || self.sit_out_if_frozen(entity) {
            return;
        }
        self.run_entity_hook(entity, Hook::UpdateEntity, &[]);
        if self[entity].exists {
            self.think_if_due(entity);
        }
        if self[entity].exists {
            self.phase = Phase::Animation;
            self.because(Rule::FrameCommand, |world| world.update_animation(entity));
        }
        if self[entity].exists {
            self.phase = Phase::Collision;
            self.resolve_attacks(entity);
        }
        // A hit that its target refuses leaves that target acting, and the rest of the update falls to it.
        let entity = self.acting;
        if self[entity].exists {
            self.update_vitals(entity);
            let per_tick = 100.0 / f64::from(self.second());
            let this = &mut self[entity];
            this.move_x = shifted(this.move_x, f64::from(this.velocity.x * this.speed_multiplier) * per_tick);
            this.move_z = shifted(this.move_z, f64::from(this.velocity.z * this.speed_multiplier) * per_tick);
        }
    }

    fn sit_out_if_frozen(&mut self, entity: EntityRef) -> bool {
        let freezer = self.freezer(entity);
        if std::mem::replace(&mut self[entity].noted.freezer, freezer) != freezer {
            let id = self[entity].id;
            self.record(freezer.map_or(Event::Thawed(id), |freezer| Event::Frozen(id, freezer)));
        }
        if freezer.is_some() {
            let old = self[entity].next_think;
            self.postpone_timers(entity);
            let write = Write::NextThink { old, new: self[entity].next_think };
            self.because(Rule::Freeze, |world| world.record_write(entity, write));
        }
        freezer.is_some()
    }

    fn think_if_due(&mut self, entity: EntityRef) {
        if self[entity].next_think > self.now {
            return;
        }
        if self.level.over {
            return self.skip(entity, Skippable::ThinkEvent, SkipReason::EndGame);
        }
        self[entity].visited |= Visited::THINK;
        self.within(Scope::Think { entity: self[entity].id, slot: self[entity].slot }, |world| {
            world.run_action_handler(entity);
            world.run_native_think(entity);
            world.run_thinkscript(entity);
            let has_entered = |id| world.is_playing(entity, id);
            if !world[entity].is_animating() && [AnimationId::SPAWN, AnimationId::RESPAWN].into_iter().any(has_entered)
            {
                world.because(Rule::IdleFallback, |world| world.become_idle(entity));
            }
        });
    }

    fn run_action_handler(&mut self, entity: EntityRef) {
        if let Some(action) = self[entity].action {
            self.phase = Phase::Action;
            if self[entity].ai_disabled && !self[entity].is_dead() {
                self.observe(Observation::ActionDespiteAiDisable, Some(self[entity].id), None);
            }
            self.within(Scope::Action(self[entity].id, action), |world| {
                world.because(Origin::Action(action), |world| world.perform(entity, action));
            });
        }
    }

    /// It runs even if the action handler has removed the entity (`removed-by-action-handler`).
    fn run_native_think(&mut self, entity: EntityRef) {
        let Some(routine) = self[entity].routine else { return };
        if self[entity].next_think <= self.now {
            self.because(Rule::DefaultCadence, |world| world.set_next_think(entity, world.now + THINK_INTERVAL));
        }
        if self[entity].ai_disabled {
            return self.skip(entity, Skippable::NativeThink, SkipReason::AiDisabled);
        }
        self.phase = Phase::NativeThink;
        self.within(Scope::NativeThink(self[entity].id, routine), |world| {
            world.because(Origin::Routine(routine), |world| world.think(entity, routine));
        });
    }

    fn run_thinkscript(&mut self, entity: EntityRef) {
        self.phase = Phase::Thinkscript;
        if self[entity].exists {
            let due = self[entity].next_think;
            if self.run_entity_hook(entity, Hook::Think, &[])
                && due <= self.now
                && self[entity].next_think == due
                && self[entity].exists
            {
                let line = self.start_of_script(self[entity].scripts.get(Hook::Think).cloned());
                self.observe(Observation::ThinksEveryTick, Some(self[entity].id), line);
            }
        } else if self[entity].noted.hooks_at_removal.contains(Hook::Think) {
            self.observe(Observation::RemovedBeforeThinkscript, Some(self[entity].id), None);
            if self.follows_manual() {
                self.run_thinkscript_after_removal(entity);
            } else {
                self.skip(entity, Skippable::Hook(Hook::Think), SkipReason::Removed);
            }
        }
    }

    fn skip(&mut self, entity: EntityRef, what: Skippable, reason: SkipReason) {
        self.record(Event::Skipped { entity: self[entity].id, what, reason });
    }

    /// An entity that is shifted into a hole is not moved on this tick (`compaction-costs-a-move`).
    fn move_and_close_up(&mut self) {
        if self.entities.count() == 0 {
            return;
        }
        let closing = self.entities.count() != self.entities.length();
        let (mut slot, mut hole) = (0, None);
        while slot < self.entities.length() {
            let entity = self.entities.in_slot(slot);
            match (self[entity].exists, hole) {
                (false, None) if closing => hole = Some(slot),
                (true, Some(free)) => {
                    self.shift(slot, free);
                    hole = Some(free + 1);
                }
                _ => {}
            }
            let entity = self.entities.in_slot(slot);
            if self[entity].exists {
                self.move_entity(entity);
            }
            slot += 1;
        }
        if closing {
            self.entities.trim();
        }
        for slot in 0..self.entities.length() {
            let entity = self.entities.in_slot(slot);
            (self[entity].move_x, self[entity].move_z) = (0.0, 0.0);
        }
    }

    fn shift(&mut self, from: usize, to: usize) {
        let pair = [from, to].map(|slot| self.entities.in_slot(slot));
        let slots = pair.map(|entity| self[entity].slot);
        self.entities.swap_slots(from, to);
        for (entity, from) in pair.into_iter().zip(slots) {
            let this = &self[entity];
            if this.exists {
                let lost_move = this.move_x != 0.0 || this.move_z != 0.0 || this.velocity.y != 0.0;
                self.record(Event::SlotMoved { entity: this.id, from, to: this.slot, lost_move });
            }
        }
    }
}
