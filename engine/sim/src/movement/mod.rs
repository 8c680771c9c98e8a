//! The second pass of a tick: gravity, pushing, movement and binding.

mod binding;
mod gravity;
mod ground;
mod passage;
mod pushing;
mod stepping;
mod terrain;

pub use binding::{BindFlags, Binding};
pub use gravity::{LANDS_BY_ITSELF, LANDS_BY_KEYS};
pub use passage::Passage;
pub use terrain::{ANY_HEIGHT, NO_GROUND, sides_at};

use crate::World;
use crate::entity::{EntityRef, Visited};
use stepping::Moved;

impl World {
    pub(crate) fn move_entity(&mut self, entity: EntityRef) {
        self.apply_gravity(entity);
        self.push_against_others(entity);
        self.apply_movement(entity);
        if self[entity].binding.target.is_some() {
            self.follow_binding(entity);
        }
    }

    /// Afterwards `move_x` and `move_z` hold how far it really went, for whoever stands on it.
    fn apply_movement(&mut self, entity: EntityRef) {
        if self[entity].visited.contains(Visited::MOVE) {
            return;
        }
        self[entity].visited |= Visited::MOVE;
        self.acting_as(entity, |world| {
            let from = world[entity].position;
            if let Some(platform) = world[entity].standing_on {
                world.nested(entity, |world| world.apply_movement(platform));
                world.ride(entity, world[platform].move_x, world[platform].move_z);
            }
            if !world.is_frozen(entity) && world[entity].next_move <= world.now {
                world.take_own_step(entity);
                world[entity].next_move = world[entity].next_move.max(world.now + 1);
            }
            let this = &mut world[entity];
            (this.move_x, this.move_z) = (this.position.x - from.x, this.position.z - from.z);
        });
    }

    fn ride(&mut self, entity: EntityRef, x: f32, z: f32) {
        let this = &mut self[entity];
        match this.grabbing {
            _ if x == 0.0 && z == 0.0 => {}
            _ if !this.tests_moves => this.shift(x, z),
            Some(held) => self.move_together(entity, held, x, z),
            None if this.link.is_none() => _ = self.try_move(entity, x, z),
            None => {}
        }
    }

    fn take_own_step(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        let (x, z) = (this.move_x, this.move_z);
        match this.grabbing {
            _ if x == 0.0 && z == 0.0 => {}
            _ if !this.tests_moves => this.shift(x, z),
            Some(held) if this.grab_walking => self.move_together(entity, held, x, z),
            _ => {
                let hindered = self.try_move(entity, x, z) != Moved::Whole && self[entity].is_idle();
                self[entity].path_blocked = if hindered { self[entity].path_blocked + self.now.0 % 2 } else { 0 };
            }
        }
    }

    /// Both sides of a grab go as far as the one that is stopped first.
    fn move_together(&mut self, holder: EntityRef, held: EntityRef, mut x: f32, mut z: f32) {
        let (from, held_from) = (self[holder].position, self[held].position);
        if self.acting_as(held, |world| world.try_move(held, x, z)) != Moved::Whole {
            (x, z) = (self[held].position.x - held_from.x, self[held].position.z - held_from.z);
        }
        if self.try_move(holder, x, z) != Moved::Whole {
            self[held].position.x = self[holder].position.x - from.x + held_from.x;
            self[held].position.z = self[holder].position.z - from.z + held_from.z;
        }
    }
}

impl crate::entity::Entity {
    fn shift(&mut self, x: f32, z: f32) {
        self.position.x += x;
        self.position.z += z;
    }
}
