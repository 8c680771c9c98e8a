//! How projectiles steer, and how they end.

use borscope_module::{AiMove, AnimationId, Attack, DeathFlags, MoveFlags, Series, Span, Subtype, Vec3};
use borscope_traces::event::{Action, RemovalTrigger};

use crate::World;
use crate::entity::{AutoKill, Death, Direction, EntityRef, Fuse, Launch, Playback};
use crate::numbers::scaled;

impl World {
    pub(crate) fn fly_straight(&mut self, arrow: EntityRef) {
        let this = &mut self[arrow];
        if this.has_subtype(Subtype::CHASE) || this.settings.ai_move.contains(AiMove::CHASE) {
            self.home_in(arrow);
        } else {
            this.velocity.x = this.direction.ahead(this.settings.speed.x);
            if !this.launch.contains(Launch::BY_SCRIPT) {
                this.velocity = Vec3 { x: this.velocity.x, ..this.settings.speed };
            }
        }
        if self.level.active {
            self.try_ricochet(arrow);
            if self[arrow].obeys(MoveFlags::PROJECTILE_BASE_DIE) && self.has_come_down(arrow) {
                self.drop_spent(arrow);
            }
        }
        if self[arrow].launch.contains(Launch::STATIONARY) {
            self[arrow].auto_kill |= AutoKill::ANIMATION_END;
        }
    }

    fn has_come_down(&self, projectile: EntityRef) -> bool {
        let this = &self[projectile];
        this.standing_on.is_some() || this.position.y <= this.base
    }

    fn drop_spent(&mut self, projectile: EntityRef) {
        self[projectile].give_way();
        self.set_health(projectile, 0);
        self.start_fall(projectile, projectile, &Attack { drop: 10_000, ..Attack::default() }, false);
    }

    fn home_in(&mut self, arrow: EntityRef) {
        let this = &self[arrow];
        let range = self.animation_of(arrow, AnimationId::WALK).map_or(Span::new(0, 999), |walk| walk.range.x);
        let goal = self.nearest(arrow, |other, distance| {
            Some(other) != this.owner
                && self.is_hostile(arrow, other)
                && (range.min as f32..=range.max as f32).contains(&distance)
                && self.frame(other).vulnerable
        });
        let goal = goal.map(|goal| self[goal].position);
        let this = &mut self[arrow];
        if let Some(goal) = goal {
            if !this.obeys(MoveFlags::NO_FLIP) {
                this.direction = Direction::right_if(goal.x > this.position.x);
            }
            this.head_for(goal, scaled(this.settings.speed.x, 1.5));
            this.velocity.x = this.direction.ahead(this.velocity.x.abs());
        } else if (this.velocity.x, this.velocity.z) == (0.0, 0.0) {
            this.velocity.x = this.direction.ahead(this.settings.speed.x);
        }
        if this.obeys(MoveFlags::NO_MOVE) {
            return;
        }
        let depth = goal.map_or(0.0, |goal| goal.z - this.position.z);
        let walks = [
            (depth < 0.0, AnimationId::UP, Series::Up),
            (depth > 0.0, AnimationId::DOWN, Series::Down),
            (true, AnimationId::WALK, Series::Walk),
        ];
        match walks.into_iter().find(|&(applies, id, _)| applies && self.has_animation(arrow, id)) {
            Some((.., series)) => self.play_series(arrow, series),
            None => self.play(arrow, AnimationId::IDLE),
        }
    }

    fn is_inside_barrier(&self, projectile: EntityRef) -> bool {
        let (this, at) = (&self[projectile], self[projectile].position);
        let top = (self.height(projectile) as f32 + at.y).trunc();
        (this.obeys(MoveFlags::SUBJECT_TO_WALL)
            && self.wall_at(at.x, at.z).is_some_and(|wall| at.y < self.level.walls[wall].height))
            || (this.obeys(MoveFlags::SUBJECT_TO_PLATFORM)
                && self.platform_between(at.x, at.z, at.y, top, Some(projectile)).is_some())
    }

    fn try_ricochet(&mut self, projectile: EntityRef) -> bool {
        let bounces = self[projectile].obeys(MoveFlags::PROJECTILE_WALL_BOUNCE)
            && self.has_animation(projectile, AnimationId::FALL)
            && self.is_inside_barrier(projectile);
        if bounces {
            let lift = 2.5 + self.random.up_to(1.0);
            self.toss(projectile, lift);
            let this = &mut self[projectile];
            (this.velocity.x, this.velocity.z, this.base) = (-this.velocity.x * 0.25, 0.0, 0.0);
            this.obey_terrain(MoveFlags::SUBJECT_TO_BASEMAP | MoveFlags::SUBJECT_TO_GRAVITY);
            self.drop_spent(projectile);
        }
        bounces
    }

    pub(crate) fn fly_as_bomb(&mut self, bomb: EntityRef) {
        if self.try_ricochet(bomb) {
            return;
        }
        let this = &self[bomb];
        if !this.fuse.intersects(Fuse::LIT)
            && !(this.fuse.intersects(Fuse::ARMED) && (!this.in_air() || self.is_inside_barrier(bomb)))
        {
            self[bomb].velocity.x = this.direction.ahead(this.settings.speed.x);
        } else if this.action != Some(Action::Explode) {
            self.explode(bomb);
        }
    }

    fn explode(&mut self, bomb: EntityRef) {
        let at = self[bomb].position;
        self[bomb].action = Some(Action::Explode);
        if self.hole_at(at.x, at.z).is_none() {
            (self[bomb].base, self[bomb].velocity) = (at.y, Vec3::default());
        }
        let id = if self[bomb].fuse.intersects(Fuse::LIT) { AnimationId::ATTACK2 } else { AnimationId::ATTACK1 };
        if !self.play_first(bomb, [id])
            && self[bomb].settings.remove_on_hit
            && self[bomb].fuse.contains(Fuse::LIT_BY_HIT)
        {
            self.remove(bomb, RemovalTrigger::NoExplosionAnimation);
        }
    }

    pub(crate) fn fly_as_star(&mut self, star: EntityRef) {
        let this = &self[star];
        if self.is_off_screen(star, 80)
            || (this.position.y <= this.base && this.settings.death.intersects(DeathFlags::DEATH))
        {
            return self.remove(star, RemovalTrigger::StarSpent);
        }
        self.try_ricochet(star);
        if self.has_come_down(star) {
            self.set_health(star, 0);
            let this = &mut self[star];
            (this.action, this.death) = (Some(Action::Lie), this.death | Death::DEAD);
            if this.settings.death.contains(DeathFlags::FALL_LAND | DeathFlags::REMOVE_VANISH) {
                this.playback = Playback::Stopped;
            }
        }
    }
}
