//! `com` and `cancel`: moves that a sequence of keys starts.

use borscope_module::{AnimationId, Keys, Sequence};

use crate::World;
use crate::entity::EntityRef;
use crate::numbers::apart;

impl World {
    pub(super) fn has_pressed(&self, entity: EntityRef, steps: &[Keys]) -> bool {
        let player = &self.players[self[entity].player()];
        steps.iter().rev().enumerate().all(|(age, &keys)| player.press(age).keys.contains(keys))
    }

    /// A later sequence wins only if it is at least as long and names more keys.
    pub(super) fn try_sequence(&mut self, entity: EntityRef) -> bool {
        if !self.asks(entity, Keys::all()) {
            return false;
        }
        let matching = self[entity].settings.sequences.iter().filter(|sequence| {
            self.is_open(entity, sequence)
                && self.has_pressed(entity, &sequence.steps)
                && self.can_afford(entity, sequence.animation)
        });
        let best = matching.reduce(|best, next| {
            if next.steps.len() >= best.steps.len() && next.key_count > best.key_count { next } else { best }
        });
        let starts =
            best.map(|best| best.animation).is_some_and(|id| self.try_free_special(entity, id, self[entity].jumping));
        if starts {
            self.controller(entity).unused &= Keys::START | Keys::SCREENSHOT | Keys::ESCAPE;
        }
        starts
    }

    fn is_open(&self, entity: EntityRef, sequence: &Sequence) -> bool {
        let this = &self[entity];
        if self.animation(entity).cancels {
            sequence.cancels == this.animation_id
                && sequence.frames.contains(this.frame as i32)
                && self.hit_count(entity) >= sequence.hits
        } else {
            sequence.cancels == AnimationId::NONE && this.is_idle() && apart(this.position.y, this.base) <= 1.0
        }
    }
}
