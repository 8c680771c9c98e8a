//! Throwing whoever is held.

use borscope_module::{AnimationId, Attack, Vec3};
use borscope_traces::event::Action;

use crate::World;
use crate::entity::{Blast, EntityRef};
use crate::movement::LANDS_BY_ITSELF;
use crate::tick::THINK_INTERVAL;

impl World {
    pub(crate) fn start_throw(&mut self, holder: EntityRef) {
        let Some(held) = self[holder].link.filter(|_| self[holder].settings.throw_frame_wait.is_some()) else {
            return self.let_fly(holder);
        };
        for (side, action) in [(held, Action::PrepareThrow), (holder, Action::AwaitThrow)] {
            (self[side].action, self[side].velocity) = (Some(action), Vec3::default());
        }
        self.play(holder, AnimationId::THROW);
    }

    pub(crate) fn await_throw(&mut self, holder: EntityRef) {
        if self[holder].link.is_none() {
            return self.finish_action(holder);
        }
        self[holder].release_at += THINK_INTERVAL;
        if self[holder].settings.throw_frame_wait == Some(self[holder].frame) {
            self.let_fly(holder);
        }
    }

    /// How high and how far is up to the one who is thrown.
    pub(super) fn let_fly(&mut self, holder: EntityRef) {
        self[holder].halt();
        let Some(held) = self[holder].link else { return self.finish_action(holder) };
        let settings = &self[held].settings;
        self.toss(held, if settings.throw_height == 0.0 { settings.jump_height } else { settings.throw_height });
        let lands = self.settings.auto_land == 1 && self.has_animation(held, AnimationId::LAND);
        let (direction, damage) = (self[holder].direction, self[holder].settings.throw_damage);
        let this = &mut self[held];
        (this.direction, this.velocity.x) = (direction, direction.ahead(-this.settings.throw_distance));
        this.blast |= Blast::THROWN | Blast::ATTACK;
        this.landing_damage.force = if lands { LANDS_BY_ITSELF } else { damage };
        self.unlink(held);
        (self[held].action, self[holder].action) = (Some(Action::Fall), Some(Action::Throw));
        self.start_fall(held, holder, &Attack::default(), false);
        self.play(holder, AnimationId::THROW);
    }
}
