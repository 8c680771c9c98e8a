//! Rising, falling, bouncing and landing.

use borscope_module::{AnimationId, Cheats, EffectFrame, MoveFlags, QuakeFlags};
use borscope_traces::event::{Action, Hook, Rule, Supplied};

use super::BindFlags;
use crate::World;
use crate::entity::{Ducking, Edge, EntityRef, Idling, STEP_HEIGHT, SpawnKind, Visited};
use crate::numbers::{apart, scaled, shifted, within};

/// Landing damage that stands for a safe landing under `autoland 1`.
pub const LANDS_BY_ITSELF: i32 = -1;
/// Landing damage that stands for a safe landing that the player asked for.
pub const LANDS_BY_KEYS: i32 = -2;

impl World {
    pub(super) fn apply_gravity(&mut self, entity: EntityRef) {
        if self[entity].visited.contains(Visited::GRAVITY) {
            return;
        }
        self[entity].visited |= Visited::GRAVITY;
        self.acting_as(entity, |world| {
            let platform = world.update_base(entity);
            let this = &world[entity];
            world[entity].edge = if this.position.y <= this.base { world.edge_beside(entity) } else { Edge::empty() };
            let this = &world[entity];
            if this.next_fall <= world.now && !world.is_frozen(entity) {
                if this.falling || this.velocity.y != 0.0 || this.position.y != this.base {
                    world.because(Rule::Gravity, |world| world.fly(entity, platform));
                }
                world[entity].next_fall = world[entity].next_fall.max(world.now + 1);
            }
        });
    }

    fn fly(&mut self, entity: EntityRef, mut platform: Option<EntityRef>) {
        self.bump_head(entity);
        let per_tick = |rate: f32| f64::from(rate) * 100.0 / f64::from(self.settings.game_speed);
        let is_pulled = self.animation(entity).movement.contains(MoveFlags::SUBJECT_TO_GRAVITY);
        let (level, this) = (&self.level.settings, &mut self.entities[entity]);
        this.position.y = shifted(this.position.y, per_tick(this.velocity.y));
        if is_pulled && this.obeys(MoveFlags::SUBJECT_TO_GRAVITY) {
            let gravity = scaled(level.gravity, 1.0 - f64::from(this.settings.antigravity));
            this.velocity.y = shifted(this.velocity.y, per_tick(gravity));
        }
        this.velocity.y = within(this.velocity.y, level.max_fall_speed, level.max_toss_speed);
        if this.velocity.y <= 0.0
            && let Some((frame, dust)) =
                self.frame_ahead(entity, self.animation(entity).drop, BindFlags::OVERRIDE_DROP_FRAME)
        {
            self.enter_frame(entity, frame);
            self.spawn_effect(dust, entity, SpawnKind::DropDust);
        }
        if self[entity].velocity.y != 0.0 {
            self.run_entity_hook(entity, Hook::OnMoveAltitude, &[]);
        }
        if self.has_walked_off(entity) {
            let this = &mut self[entity];
            (this.idling, this.ducking, this.action) = (Idling::empty(), Ducking::empty(), Some(Action::WalkOff));
            self.play(entity, AnimationId::WALKOFF);
            (self[entity].standing_on, platform) = (None, None);
        }
        let this = &self[entity];
        if (this.position.y <= this.base || !this.in_air())
            && this.velocity.y <= 0.0
            && !this.binding.overrides(BindFlags::OVERRIDE_FALL_LAND)
        {
            self.touch_down(entity, platform);
        }
    }

    fn bump_head(&mut self, entity: EntityRef) {
        let (this, height) = (&self[entity], self.height(entity));
        let rises = height != 0 && this.obeys(MoveFlags::SUBJECT_TO_PLATFORM) && this.velocity.y > 0.0;
        let ceiling = rises.then(|| self.platform_over_head(entity)).flatten().filter(|&ceiling| {
            self[ceiling].position.y <= this.position.y + height as f32 && !self[ceiling].obeys(MoveFlags::NO_HIT_HEAD)
        });
        match ceiling {
            None => self[entity].hit_head = None,
            Some(ceiling) if this.hit_head.is_none() => {
                (self[entity].velocity.y, self[entity].hit_head) = (0.0, Some(ceiling));
                self.run_entity_hook(entity, Hook::OnBlockAbove, &[(Supplied::Obstacle, ceiling.into())]);
            }
            Some(_) => {}
        }
    }

    /// A `dropframe` or `landframe`, if the animation has yet to reach it.
    fn frame_ahead(
        &self,
        entity: EntityRef,
        command: EffectFrame,
        overridden_by: BindFlags,
    ) -> Option<(usize, Option<borscope_module::ModelId>)> {
        let (this, frame) = (&self[entity], command.frame?);
        let is_ahead = this.frame < frame && frame <= self.animation(entity).frames.len();
        (is_ahead && !this.binding.overrides(overridden_by)).then_some((frame, command.dust))
    }

    fn has_walked_off(&self, entity: EntityRef) -> bool {
        let (this, at) = (&self[entity], self[entity].position);
        let is_a_drop = |platform| apart(self.platform_top(platform), at.y) > STEP_HEIGHT;
        this.is_idle()
            && this.well_in_air()
            && self.has_animation(entity, AnimationId::WALKOFF)
            && self.platform_below(at.x, at.z - 1.0, at.y, Some(entity)).is_none_or(is_a_drop)
    }

    fn touch_down(&mut self, entity: EntityRef, platform: Option<EntityRef>) {
        let this = &mut self[entity];
        (this.position.y, this.falling, this.hit_wall) = (this.base, false, false);
        if this.velocity.y < -1.0 && this.knocked_down {
            self.spawn_effect(self[entity].settings.dust.fall_land, entity, SpawnKind::FallDust);
        }
        if self.would_bounce(entity) {
            let factor = self.animation(entity).bounce_factor;
            let velocity = &mut self[entity].velocity;
            (velocity.x, velocity.z) = (velocity.x / factor, velocity.z / factor);
            self.toss(entity, -self[entity].velocity.y / factor);
            if !self[entity].settings.quake.contains(QuakeFlags::DISABLE_SCREEN) {
                self.level.scenery.quake = 4;
            }
        } else {
            if self.frame(entity).base <= 0 && self.frame(entity).step.y <= 0 {
                self[entity].halt();
            }
            self[entity].velocity.y = 0.0;
        }
        if self[entity].standing_on.is_none() {
            self[entity].standing_on =
                platform.filter(|&platform| self[entity].position.y <= self.platform_top(platform));
        }
        if let Some((frame, dust)) =
            self.frame_ahead(entity, self.animation(entity).land, BindFlags::OVERRIDE_LAND_FRAME)
        {
            self.spawn_effect(dust, entity, SpawnKind::LandDust);
            self.enter_frame(entity, frame);
        }
        if !(self[entity].is_player() && self.settings.cheats.contains(Cheats::HEALTH_ACTIVE)) {
            self.take_landing_damage(entity);
        }
        self[entity].hit_head = None;
    }

    pub(crate) fn would_bounce(&self, entity: EntityRef) -> bool {
        let this = &self[entity];
        this.settings.bounce
            && self.animation(entity).bounce_factor != 0.0
            && this.velocity.y.abs() > 1.5
            && !self.lands_safely(entity)
    }

    pub(crate) fn lands_safely(&self, entity: EntityRef) -> bool {
        let force = self[entity].landing_damage.force;
        force == LANDS_BY_KEYS || (force == LANDS_BY_ITSELF && self.settings.auto_land == 1)
    }
}
