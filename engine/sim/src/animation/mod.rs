//! Playing animations.

mod commands;
mod offspring;

use borscope_module::{Animation, AnimationId, EntityType, Facing, Frame, Keys, Scroll, Subtype};
use borscope_traces::event::{AnimationNumber, RemovalTrigger, Write};

use crate::World;
use crate::entity::{AutoKill, Direction, EntityRef, NEVER, Playback};
use crate::models::AnimationRef;

/// The keys that page through a text entity.
const PAGE_KEYS: Keys =
    Keys::ATTACK.union(Keys::ATTACK2).union(Keys::ATTACK3).union(Keys::ATTACK4).union(Keys::JUMP).union(Keys::SPECIAL);

/// What setting an animation does to the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    /// Starts it, unless it is the one that is playing.
    IfDifferent,
    Always,
    /// Swaps it in at the current frame, and runs nothing.
    KeepFrame,
}

impl Restart {
    pub fn when(restart: bool) -> Self {
        if restart { Self::Always } else { Self::IfDifferent }
    }

    /// As scripts choose it.
    pub fn from_number(number: i32) -> Self {
        if number & 2 == 0 { Self::when(number != 0) } else { Self::KeepFrame }
    }
}

impl World {
    #[inline]
    pub(crate) fn has_animation(&self, entity: EntityRef, id: AnimationId) -> bool {
        self.models.playable(self[entity].model, id).is_some()
    }

    /// The first of these animations that the entity has.
    pub(crate) fn first_animation(
        &self,
        entity: EntityRef,
        ids: impl IntoIterator<Item = AnimationId>,
    ) -> Option<AnimationId> {
        ids.into_iter().find(|&id| self.has_animation(entity, id))
    }

    #[inline]
    pub(crate) fn animation_of(&self, entity: EntityRef, id: AnimationId) -> Option<&Animation> {
        Some(self.models.animation(self.models.playable(self[entity].model, id)?))
    }

    /// The animation that the entity is playing.
    #[inline]
    pub(crate) fn animation(&self, entity: EntityRef) -> &Animation {
        self.models.animation(self[entity].animation)
    }

    /// The frame that the entity shows. A script can set one past the end, which then shows the last.
    #[inline]
    pub(crate) fn frame(&self, entity: EntityRef) -> &Frame {
        let frames = &self.animation(entity).frames;
        &frames[self[entity].frame.min(frames.len() - 1)]
    }

    /// Whether the animation that is playing is the one that the entity's model has under this id.
    #[inline]
    pub(crate) fn is_playing(&self, entity: EntityRef, id: AnimationId) -> bool {
        self.models.playable(self[entity].model, id) == Some(self[entity].animation)
    }

    /// The hits that the entity's animation has made since anyone last started it.
    pub(crate) fn hit_count(&self, entity: EntityRef) -> i32 {
        self.models.counters(self[entity].animation).hits
    }

    pub(crate) fn height(&self, entity: EntityRef) -> i32 {
        match self.animation(entity).height {
            0 => self[entity].settings.height,
            height => height,
        }
    }

    pub(crate) fn play(&mut self, entity: EntityRef, id: AnimationId) {
        self.set_animation(entity, id, Restart::IfDifferent);
    }

    /// Plays the first of these animations that the entity has, and says whether it has any.
    pub(crate) fn play_first(&mut self, entity: EntityRef, ids: impl IntoIterator<Item = AnimationId>) -> bool {
        self.first_animation(entity, ids).map(|id| self.play(entity, id)).is_some()
    }

    pub(crate) fn replay(&mut self, entity: EntityRef, id: AnimationId) {
        self.set_animation(entity, id, Restart::Always);
    }

    /// Sets an animation, if the entity has it.
    pub(crate) fn set_animation(&mut self, entity: EntityRef, id: AnimationId, restart: Restart) {
        let old = self[entity].animation;
        let Some(new) = self.models.playable(self[entity].model, id) else { return };
        if restart == Restart::IfDifferent && new == old {
            return;
        }
        let animation = self.models.animation(new);
        let in_sync = animation.sync.is_some() && animation.sync == self.models.animation(old).sync;
        let length = animation.frames.len();

        self.show_animation(entity, new);
        let this = &mut self[entity];
        this.previous_animation_id = std::mem::replace(&mut this.animation_id, id);
        this.walking = false;
        let write = Write::Animation { old: animation_number(this.previous_animation_id), new: animation_number(id) };
        if old != AnimationRef::BLANK && (restart == Restart::KeepFrame || in_sync) {
            if this.frame >= length {
                this.frame = 0;
            }
            self.record_write(entity, write);
        } else {
            (this.playback, this.frame, this.lift) = (Playback::Forward, 0, 0.0);
            this.last_target_hit = this.grabbing;
            self.models.change_counters(new, |counters| counters.hits = 0);
            self.record_write(entity, write);
            self.enter_frame(entity, 0);
        }
    }

    /// The one place where an entity's animation is replaced, so that the list of platforms stays current.
    pub(crate) fn show_animation(&mut self, entity: EntityRef, animation: AnimationRef) {
        self[entity].animation = animation;
        let is_platform = self.animation(entity).frames.iter().any(|frame| frame.platform.is_some());
        self.entities.mark_platform(entity, is_platform);
    }

    pub(crate) fn start_frame_timer(&mut self, entity: EntityRef) {
        if self[entity].next_frame != NEVER {
            let (adjust, mut delay) = (self[entity].settings.delay, self.frame(entity).delay);
            if adjust.range.contains(delay) {
                delay = ((delay as f32 * adjust.factor) as i32).wrapping_add(adjust.modifier);
                delay = delay.max(adjust.cap.min).min(adjust.cap.max);
            }
            self[entity].next_frame = self.now + delay;
        }
    }

    /// The animation stage of an entity's update.
    pub(crate) fn update_animation(&mut self, entity: EntityRef) {
        if self.level.active {
            self.follow_level(entity);
        }
        self.expire_states(entity);
        let this = &self[entity];
        let paged = this.is(EntityType::TEXT_BOX)
            && !this.has_subtype(Subtype::NOSKIP)
            && self.campaign.any_pressed.intersects(PAGE_KEYS);
        // A frame whose tick was missed never ends.
        if this.next_frame == self.now || paged {
            self.advance_frame(entity);
        }
    }

    fn advance_frame(&mut self, entity: EntityRef) {
        let animation = self.animation(entity);
        let (looping, length) = (animation.looping, animation.frames.len() as i32);
        let mut next = (self[entity].frame as i32).wrapping_add(self[entity].playback as i32);
        let loops_early = looping.enabled && looping.end != 0;
        let past_end = !(0..length).contains(&next);
        if looping.enabled && if loops_early { next == looping.end } else { past_end } {
            next = if looping.start == 0 && next < 0 { length - 1 } else { looping.start };
        } else if past_end {
            self[entity].playback = Playback::Stopped;
            if self[entity].auto_kill.contains(AutoKill::ANIMATION_END) {
                self.remove(
                    entity,
                    if loops_early { RemovalTrigger::LoopEnded } else { RemovalTrigger::AnimationEnded },
                );
            }
            return;
        }
        if self[entity].is_animating() {
            self[entity].visited |= crate::entity::Visited::ANIMATION;
            self.enter_frame(entity, next as usize);
            self.campaign.any_pressed = Keys::empty();
        }
    }

    /// Turns an entity whose facing is fixed, and carries along one that moves with the camera.
    fn follow_level(&mut self, entity: EntityRef) {
        let (level, this) = (&self.level, &mut self.entities[entity]);
        let faces = |facing| this.settings.facing == facing || level.settings.facing == facing;
        if faces(Facing::RIGHT) {
            this.direction = Direction::Right;
        } else if faces(Facing::LEFT) {
            this.direction = Direction::Left;
        } else if faces(Facing::LEVEL) && level.scrolls(Scroll::RIGHT | Scroll::LEFT) {
            this.direction = Direction::right_if(level.scrolls(Scroll::RIGHT));
        }
        let share = if this.is(EntityType::PANEL) { this.settings.speed.x } else { 0.0 } + this.settings.scroll;
        if share != 0.0 {
            this.position.x += self.camera.moved_x * share;
            this.position.y -= self.camera.moved_y * if level.settings.scroll == Scroll::UP { -share } else { share };
            this.base = -99_999.0;
        }
    }
}

pub(crate) fn animation_number(id: AnimationId) -> AnimationNumber {
    AnimationNumber(id.0 as u16)
}
