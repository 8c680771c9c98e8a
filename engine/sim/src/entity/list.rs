//! The entity list: an order of slots over a pool of reusable records.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use borscope_module::EntityType;
use borscope_traces::event::{EntityId, Slot};

use super::{Death, Entity};

/// The pool that scripts can see grows by this many records at a time.
const POOL_STEP: usize = 150;

/// A record of the pool, which is what a script's handle names. After a removal it comes to name another entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EntityRef(pub u16);

impl EntityRef {
    /// A record outside the list, for the copy that onmodelcopyscript gets as `old`.
    pub const COPY: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn from_index(index: u16) -> Self {
        Self(index)
    }
}

#[derive(Clone)]
pub struct Entities {
    /// Made on first use, so that copying a world costs no more than its entities.
    records: Vec<Entity>,
    slots: Vec<EntityRef>,
    /// The slots in use, holes included.
    length: usize,
    count: usize,
    pool_size: usize,
    spawned: u32,
    /// The entities whose animation has a platform, in list order.
    platforms: Vec<EntityRef>,
}

/// A walk along the list during which entities may come and go.
#[derive(Default)]
pub struct Pass(usize);

impl Pass {
    #[inline]
    pub fn next(&mut self, entities: &Entities) -> Option<EntityRef> {
        while self.0 < entities.length {
            let entity = entities.slots[self.0];
            self.0 += 1;
            if entities[entity].exists {
                return Some(entity);
            }
        }
        None
    }
}

impl Default for Entities {
    fn default() -> Self {
        let (records, slots) = (vec![Entity::default()], Vec::new());
        Self { records, slots, length: 0, count: 0, pool_size: POOL_STEP, spawned: 0, platforms: Vec::new() }
    }
}

impl Entities {
    /// The most entities that can exist at once.
    pub const LIMIT: usize = 5000;

    /// Every entity, in list order.
    #[inline]
    pub fn existing(&self) -> impl Iterator<Item = (EntityRef, &Entity)> + Clone {
        self.slots[..self.length].iter().map(|&entity| (entity, &self[entity])).filter(|(_, entity)| entity.exists)
    }

    pub fn weight(&self) -> usize {
        self.records.iter().map(|record| size_of::<Entity>() + record.settings.weight(|_| 0)).sum()
    }

    /// Makes the next copy of them light.
    pub fn share(&mut self) {
        self.records.iter_mut().for_each(|record| record.settings.share());
    }

    /// How many entities exist.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The slots in use, which still counts this tick's holes. Scripts know it as `ent_max`.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn find(&self, id: EntityId) -> Option<EntityRef> {
        self.existing().find(|(_, entity)| entity.id == id).map(|(entity, _)| entity)
    }

    /// The first entity of one of these types, leaving out corpses.
    pub fn first_of(&self, kinds: EntityType) -> Option<EntityRef> {
        let counts = |entity: &Entity| entity.is(kinds) && !entity.death.contains(Death::DEAD | Death::CORPSE);
        self.existing().find(|(_, entity)| counts(entity)).map(|(entity, _)| entity)
    }

    /// How many entities are of one of these types, leaving out corpses.
    pub fn count_of(&self, kinds: EntityType) -> i32 {
        self.existing().filter(|(_, entity)| entity.is(kinds) && !entity.death.contains(Death::CORPSE)).count() as i32
    }

    /// The record in a slot of the pool, whether or not an entity is in it.
    #[inline]
    pub fn record_at(&mut self, slot: usize) -> Option<EntityRef> {
        if slot >= self.pool_size {
            return None;
        }
        for index in self.slots.len()..=slot {
            let number = index as u16;
            self.records.push(Entity { slot: Slot(number), sort_id: i32::from(number) * 100, ..Entity::default() });
            self.slots.push(EntityRef(number + 1));
        }
        Some(self.slots[slot])
    }

    /// The first record that is free or that `may_evict` gives up. A full pool grows, if it is under `max_pool`.
    pub(super) fn vacancy(&mut self, max_pool: i32, may_evict: impl Fn(&Entity) -> bool) -> Option<EntityRef> {
        if self.count >= self.pool_size {
            if self.pool_size as i64 >= i64::from(max_pool) {
                return None;
            }
            self.pool_size += POOL_STEP;
        }
        let usable = |&entity: &EntityRef| !self[entity].exists || may_evict(&self[entity]);
        let slot = self.slots.iter().position(usable).unwrap_or(self.slots.len());
        self.record_at(slot)
    }

    /// Puts a new entity into a free record, which keeps its slot and its drawing order.
    pub(super) fn occupy(&mut self, record: EntityRef, newcomer: Entity) {
        self.spawned += 1;
        let id = NonZeroU32::new(self.spawned).map(EntityId).unwrap_or_default();
        let Entity { slot, sort_id, .. } = self[record];
        self[record] = Entity { id, slot, sort_id, exists: true, ..newcomer };
        self.count += 1;
        self.length = self.length.max(usize::from(slot.0) + 1);
    }

    pub(super) fn vacate(&mut self, record: EntityRef) {
        if std::mem::take(&mut self[record].exists) {
            self.count -= 1;
            self.mark_platform(record, false);
        }
    }

    pub(super) fn keep_copy(&mut self, copy: Entity) -> EntityRef {
        self[EntityRef::COPY] = copy;
        EntityRef::COPY
    }

    pub fn in_slot(&self, slot: usize) -> EntityRef {
        self.slots[slot]
    }

    pub fn swap_slots(&mut self, first: usize, second: usize) {
        self.slots.swap(first, second);
        for slot in [first, second] {
            let record = self.slots[slot];
            self[record].slot = Slot(slot as u16);
        }
    }

    /// Forgets the free slots at the end of the list.
    pub fn trim(&mut self) {
        self.length = self.count;
    }

    pub fn platforms(&self) -> &[EntityRef] {
        &self.platforms
    }

    pub fn mark_platform(&mut self, entity: EntityRef, is_platform: bool) {
        self.platforms.retain(|&other| other != entity);
        if is_platform && self[entity].exists {
            let place = self.platforms.partition_point(|&other| self[other].slot < self[entity].slot);
            self.platforms.insert(place, entity);
        }
    }
}

impl Index<EntityRef> for Entities {
    type Output = Entity;

    #[inline]
    fn index(&self, entity: EntityRef) -> &Entity {
        &self.records[usize::from(entity.0)]
    }
}

impl IndexMut<EntityRef> for Entities {
    #[inline]
    fn index_mut(&mut self, entity: EntityRef) -> &mut Entity {
        &mut self.records[usize::from(entity.0)]
    }
}
