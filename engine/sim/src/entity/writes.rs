//! Small changes to an entity that many rules make. Health and think time change only here, so each write is traced.

use borscope_traces::event::{Event, Freezer, Tick, Write};

use super::{Colours, EntityRef, EntityType, Invincible};
use crate::World;

impl World {
    pub(crate) fn set_health(&mut self, entity: EntityRef, health: i32) {
        let old = std::mem::replace(&mut self[entity].health, health);
        self.record_write(entity, Write::Health { old, new: health });
    }

    /// Adds health, up to the entity's maximum.
    pub(crate) fn heal(&mut self, entity: EntityRef, amount: i32) {
        let this = &self[entity];
        self.set_health(entity, this.health.wrapping_add(amount).min(this.settings.health));
    }

    pub(crate) fn set_next_think(&mut self, entity: EntityRef, tick: Tick) {
        let old = std::mem::replace(&mut self[entity].next_think, tick);
        self.record_write(entity, Write::NextThink { old, new: tick });
    }

    #[inline]
    pub(crate) fn record_write(&mut self, entity: EntityRef, write: Write) {
        self.note_change();
        let cause = self.cause();
        self.record(Event::Wrote { entity: self[entity].id, write, cause });
    }

    /// Throws the entity upwards. It is off the ground at once, and gravity takes over on the next tick.
    pub(crate) fn toss(&mut self, entity: EntityRef, lift: f32) {
        if lift != 0.0 {
            let this = &mut self.entities[entity];
            this.next_fall = self.now + 1;
            this.velocity.y = lift;
            this.position.y += 0.5;
        }
    }

    /// Whether a text entity or a smart bomb holds the game still.
    pub(crate) fn all_frozen(&self) -> bool {
        self.text_box.is_some() || self.smart_bomber.is_some()
    }

    #[inline]
    pub(crate) fn freezer(&self, entity: EntityRef) -> Option<Freezer> {
        let this = &self[entity];
        if self.all_frozen() && this.settings.kind != EntityType::TEXT_BOX {
            if self.text_box.is_some() {
                return Some(Freezer::Text);
            }
            if self.smart_bomber != Some(entity) {
                return Some(Freezer::SmartBomb);
            }
        }
        (this.frozen && this.frozen_until > self.now).then_some(Freezer::OwnFreeze)
    }

    #[inline]
    pub(crate) fn is_frozen(&self, entity: EntityRef) -> bool {
        self.freezer(entity).is_some()
    }

    pub(crate) fn thaw(&mut self, entity: EntityRef) {
        self.set_map(entity, self[entity].map);
        self[entity].frozen = false;
        self[entity].frozen_until = Tick(0);
    }

    /// Gives the entity one of its model's colour maps for good.
    pub(crate) fn set_map(&mut self, entity: EntityRef, map: i32) {
        self.show_map(entity, map);
        self[entity].map = self[entity].colours.map;
    }

    /// Shows a colour map without making it the entity's own. One that the model lacks shows its palette.
    pub(crate) fn show_map(&mut self, entity: EntityRef, map: i32) {
        let map = if (0..=self.map_count(self[entity].model)).contains(&map) { map } else { 0 };
        self[entity].colours = Colours { model: self[entity].model, map };
    }

    pub(crate) fn map_count(&self, model: borscope_module::ModelId) -> i32 {
        self.models.get(model).map_or(0, |loaded| loaded.parsed.maps.len() as i32)
    }

    /// Makes the entity untouchable for a number of ticks. It blinks unless the number is negative.
    pub(crate) fn make_invincible(&mut self, entity: EntityRef, ticks: i32) {
        let this = &mut self.entities[entity];
        this.invincible |= Invincible::INTANGIBLE;
        this.invincible_until = self.now + ticks.wrapping_abs();
        this.blink = ticks > 0;
    }

    pub(crate) fn link_grab(&mut self, holder: EntityRef, held: EntityRef) {
        self.unlink(holder);
        self.unlink(held);
        self[holder].grabbing = Some(held);
        self[holder].link = Some(held);
        self[held].link = Some(holder);
    }

    /// Ends the grab that the entity is in, on both sides.
    pub(crate) fn unlink(&mut self, entity: EntityRef) {
        for side in [self[entity].link, Some(entity)].into_iter().flatten() {
            self[side].link = None;
            self[side].grabbing = None;
        }
    }

    /// Whoever is at the start of the entity's chain of owners. Scripts can make that chain a ring.
    pub(crate) fn top_owner(&self, entity: EntityRef) -> EntityRef {
        let chain = std::iter::successors(Some(entity), |&owned| self[owned].owner);
        chain.take(self.entities.length() + 1).last().unwrap_or(entity)
    }

    /// Sets two entities, and their owners, against each other.
    pub(crate) fn set_opponent(&mut self, entity: EntityRef, other: EntityRef) {
        let (owner, other_owner) = (self.top_owner(entity), self.top_owner(other));
        self[entity].opponent = Some(other_owner);
        self[owner].opponent = Some(other_owner);
        self[other].opponent = Some(owner);
        self[other_owner].opponent = Some(owner);
    }
}
