//! A player's think routine: what the keys do, in the order in which they are looked at.

mod air;
mod holding;
mod sequences;
mod standing;
mod walking;

use borscope_module::{AnimationId, EntityType, Keys, SpecialKey, Subtype};
use borscope_traces::event::{Action, Tick};

use crate::World;
use crate::entity::{Attacking, Blast, Direction, Ducking, EntityRef, Pain, Rising};
use crate::movement::LANDS_BY_KEYS;
use crate::numbers::apart;
use crate::players::Player;

const SIDEWAYS: Keys = Keys::LEFT.union(Keys::RIGHT);

fn key_towards(direction: Direction) -> Keys {
    if direction == Direction::Right { Keys::RIGHT } else { Keys::LEFT }
}

/// -1 or 1 for whichever of two keys is held, the first winning; 0 for neither.
fn lean(held: Keys, negative: Keys, positive: Keys) -> f32 {
    if held.contains(negative) { -1.0 } else { f32::from(u8::from(held.contains(positive))) }
}

impl World {
    fn controller(&mut self, entity: EntityRef) -> &mut Player {
        &mut self.players[self.entities[entity].player()]
    }

    fn holds(&self, entity: EntityRef, keys: Keys) -> bool {
        self.players[self[entity].player()].held.intersects(keys)
    }

    /// Whether any of the keys has been pressed and not yet acted on.
    fn asks(&self, entity: EntityRef, keys: Keys) -> bool {
        self.players[self[entity].player()].unused.intersects(keys)
    }

    /// The same, and uses the press up.
    fn takes(&mut self, entity: EntityRef, keys: Keys) -> bool {
        let asks = self.asks(entity, keys);
        self.controller(entity).unused -= keys;
        asks
    }

    /// The way that the held keys point; left if both are held.
    fn steering(&self, entity: EntityRef) -> Option<Direction> {
        self.holds(entity, SIDEWAYS).then(|| Direction::right_if(!self.holds(entity, Keys::LEFT)))
    }

    fn face_steering(&mut self, entity: EntityRef) {
        self[entity].direction = self.steering(entity).unwrap_or(self[entity].direction);
    }

    pub(crate) fn follow_keys(&mut self, entity: EntityRef) {
        if self.controller(entity).entity != Some(entity) || self[entity].is_dead() || self.reach_exit(entity) {
            return;
        }
        if self.now > self[entity].rush.until {
            (self[entity].rush.count, self[entity].rush.until) = (0, Tick(0));
        }
        if self.try_sequence(entity) {
            return;
        }
        let this = &self[entity];
        let held = self.players[this.player()].held;
        if this.charging {
            if !held.contains(Keys::JUMP | Keys::SPECIAL) {
                self[entity].charging = false;
                self.finish_action(entity);
            }
        } else if !this.pain.is_empty() || (this.link.is_some() && this.grabbing.is_none()) {
            if self.try_special_key(entity) {
                let this = &mut self[entity];
                (this.pain, this.rising, this.ducking, this.hit_from_behind) =
                    (Pain::empty(), Rising::empty(), Ducking::empty(), false);
            }
        } else if this.blast.contains(Blast::THROWN) {
            if self.settings.auto_land != 2 && held.contains(Keys::UP | Keys::JUMP) {
                self[entity].landing_damage.force = LANDS_BY_KEYS;
            }
        } else if this.grabbing.is_some() && this.attacking == Attacking::No && this.action != Some(Action::AwaitThrow)
        {
            self.control_hold(entity);
        } else if this.jumping {
            self.control_jump(entity);
        } else if this.animation_id == AnimationId::WALKOFF {
            self.control_drop(entity);
        } else if this.knocked_down && this.is_at_rest() {
            self.control_rise(entity);
        } else if this.is_idle() || self.frame(entity).idle {
            let is_grounded = apart(this.position.y, this.base) < if this.standing_on.is_some() { 5.0 } else { 2.0 };
            if !is_grounded && self.controller(entity).released.contains(Keys::ATTACK) {
                // The charge is lost (`charge-released-in-the-air`).
                self[entity].stall_until = borscope_traces::event::Tick(0);
            }
            if !(is_grounded && self.try_standing_moves(entity)) {
                self.control_walk(entity, is_grounded);
            }
        }
    }

    /// Says whether touching an `endlevel` entity has completed the level.
    fn reach_exit(&mut self, entity: EntityRef) -> bool {
        let is_level = |&exit: &EntityRef| apart(self[entity].position.y, self[exit].position.y) < 0.1;
        let Some(exit) = self.entities_beside(entity, EntityType::END_LEVEL).next().filter(is_level) else {
            return false;
        };
        if !self.players.iter().any(|player| player.reached_exit) {
            self.add_score(self[entity].player_index, self[exit].settings.score);
        }
        self.controller(entity).reached_exit = true;
        let all_there = self.players.iter().filter(|player| player.reached_exit).count() as i32
            >= self.entities.count_of(EntityType::PLAYER);
        let completes = self[exit].settings.subtype.is_empty() || (self[exit].has_subtype(Subtype::BOTH) && all_there);
        if completes {
            self.level.completed = true;
            self.campaign.branch = self[exit].settings.branch.clone().or(self.campaign.branch.take());
        }
        completes
    }

    /// Whichever key starts the special, it is the special key's press that is used up.
    fn try_special_key(&mut self, entity: EntityRef) -> bool {
        let asked = match self.settings.special_key {
            SpecialKey::SPECIAL => self.asks(entity, Keys::SPECIAL),
            SpecialKey::DOUBLE => {
                (self.asks(entity, Keys::SPECIAL) && !self.has_animation(entity, AnimationId::BLOCK))
                    || (self.asks(entity, Keys::JUMP) && self.asks(entity, Keys::ATTACK))
            }
            SpecialKey::ATTACK2 => self.asks(entity, Keys::ATTACK2),
            SpecialKey::ATTACK3 => self.asks(entity, Keys::ATTACK3),
            SpecialKey::ATTACK4 => self.asks(entity, Keys::ATTACK4),
            _ => false,
        };
        let starts = asked && self.try_special(entity);
        if starts {
            self[entity].stall_until = Tick(0);
            self.takes(entity, Keys::SPECIAL);
        }
        starts
    }

    fn control_rise(&mut self, entity: EntityRef) {
        let is_able = self[entity].health > 0
            && self.now > self[entity].rise_attack_at
            && self.has_animation(entity, AnimationId::RISEATTACK);
        if is_able && self.holds(entity, Keys::UP) && self.takes(entity, Keys::ATTACK) {
            if self.holds(entity, SIDEWAYS) {
                self[entity].direction = Direction::right_if(self.holds(entity, Keys::RIGHT));
            }
            self[entity].stall_until = Tick(0);
            self.start_rise_attack(entity);
        }
    }
}
