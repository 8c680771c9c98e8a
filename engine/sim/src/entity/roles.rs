//! What a new entity's type gives it: a think routine, a way to take damage, and a first animation and action.

use borscope_module::{AnimationId, EntityType, MoveFlags, Subtype};
use borscope_traces::event::{Action, Routine, Tick};

use super::{Attacking, DamageHandler, Death, EntityRef};
use crate::World;
use crate::combat::adopt_faction;
use crate::models::AnimationRef;

impl World {
    pub(super) fn take_up_role(&mut self, entity: EntityRef) {
        self.play_entrance(entity, AnimationId::RESPAWN);
        if self.level.active {
            let this = &mut self[entity];
            this.guard_points = this.settings.guard_points;
            this.juggle_points = this.settings.juggle_points;
            self.assign_role(entity);
            let this = &mut self[entity];
            adopt_faction(&mut this.faction, &this.settings.faction);
        }
        if self[entity].animation == AnimationRef::BLANK {
            self.become_idle(entity);
        }
        if self.level.active {
            let multiple = &mut self[entity].settings.score_multiple;
            *multiple = (*multiple).max(0);
            self.find_footing(entity);
        }
    }

    /// Plays the animation with which an entity appears, and says whether it has one.
    pub(super) fn play_entrance(&mut self, entity: EntityRef, in_place_of_spawn: AnimationId) -> bool {
        let selecting = self.select_screen.is_some();
        let choices = if !self[entity].is_player() || (!selecting && self.now == Tick(0)) {
            [AnimationId::SPAWN, in_place_of_spawn]
        } else if !selecting {
            [AnimationId::RESPAWN, AnimationId::SPAWN]
        } else if self.has_animation(entity, AnimationId::SELECT) {
            [AnimationId::SELECTIN, AnimationId::SELECT]
        } else {
            return false;
        };
        self.first_animation(entity, choices).map(|id| self.play(entity, id)).is_some()
    }

    fn assign_role(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        let grabbable = match this.settings.kind {
            EntityType::PLAYER => {
                self.become_player(entity);
                true
            }
            EntityType::ENEMY | EntityType::NPC => self.become_fighter(entity),
            EntityType::TRAP => {
                this.routine = Some(Routine::Trap);
                this.damage_handler = Some(DamageHandler::Fighter);
                this.speed_multiplier = 2.0;
                true
            }
            EntityType::OBSTACLE => {
                this.damage_handler = Some(DamageHandler::Obstacle);
                this.death.set(Death::DEAD, this.health <= 0);
                false
            }
            EntityType::STEAMER => {
                this.routine = Some(Routine::Steamer);
                this.base = this.position.y;
                false
            }
            EntityType::TEXT_BOX => {
                this.routine = Some(Routine::Text);
                false
            }
            EntityType::PROJECTILE => {
                this.tests_moves = true;
                self.become_missile(entity);
                false
            }
            EntityType::SHOT => {
                self.default_speed(entity, 2.0);
                self.become_missile(entity);
                false
            }
            EntityType::NONE => {
                self.become_scenery(entity);
                false
            }
            EntityType::ITEM | EntityType::END_LEVEL | EntityType::PANEL => false,
            _ => true,
        };
        if !grabbable {
            self[entity].no_grab = true;
            self[entity].no_grab_default = true;
        }
    }

    fn has_entrance(&self, entity: EntityRef) -> bool {
        self.first_animation(entity, [AnimationId::SPAWN, AnimationId::RESPAWN]).is_some()
    }

    fn become_player(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        this.routine = Some(Routine::Player);
        this.damage_handler = Some(DamageHandler::Player);
        this.tests_moves = true;
        let (index, mid_level) = (this.player(), self.now != Tick(0));
        let height = self.level.settings.player_starts[index].y;
        if self.has_entrance(entity) {
            self[entity].action = Some(Action::Spawn);
        } else if mid_level && index < self.max_players() && height > self[entity].position.y {
            self[entity].position.y = height;
            self.drop_in(entity);
        }
        let invincibility = self[entity].settings.spawn_invincibility;
        if mid_level && invincibility != 0 {
            self.make_invincible(entity, invincibility);
            self[entity].shows_arrow = true;
        }
    }

    /// Says whether the fighter can be grabbed.
    fn become_fighter(&mut self, entity: EntityRef) -> bool {
        let this = &mut self[entity];
        this.routine = Some(Routine::Fighter);
        match this.settings.subtype {
            Subtype::BIKER => {
                self.become_biker(entity);
                return false;
            }
            Subtype::ARROW => {
                self.default_speed(entity, 2.0);
                self.become_missile(entity);
                return false;
            }
            _ => {}
        }
        this.tests_moves = true;
        this.damage_handler = Some(DamageHandler::Fighter);
        if this.settings.score_multiple == 0 && this.settings.kind == EntityType::ENEMY {
            this.settings.score_multiple = 5;
        }
        self.default_speed(entity, 1.0);

        if self.has_entrance(entity) {
            self[entity].action = Some(Action::Spawn);
        } else {
            let (position, left) = (self[entity].position, self.camera.x);
            let in_view = position.x > left - 30.0 && position.x < left + self.screen_width() as f32 + 30.0;
            if !self.settings.no_drop_spawn && (self.level.is_lift() || (in_view && position.y == 0.0)) {
                self[entity].position.y += self.screen_height() as f32 + self.random.up_to(40.0);
            }
            if self[entity].in_air() {
                self.drop_in(entity);
            }
        }
        !self[entity].has_subtype(Subtype::NOTGRAB)
    }

    fn drop_in(&mut self, entity: EntityRef) {
        self[entity].action = Some(Action::DropIn);
        self.play(entity, AnimationId::JUMP);
    }

    fn become_biker(&mut self, entity: EntityRef) {
        let speed = match self[entity].settings.speed.x {
            0.0 => (1.7 + f64::from(self.random.up_to(0.6))) as f32,
            speed => speed,
        };
        let this = &mut self[entity];
        this.velocity.x = this.direction.ahead(speed);
        this.attacking = Attacking::Active;
        this.damage_handler = Some(DamageHandler::Bike);
        this.speed_multiplier = 2.0;
    }

    fn become_missile(&mut self, entity: EntityRef) {
        self.set_health(entity, 1);
        let this = &mut self[entity];
        this.routine = Some(Routine::Fighter);
        this.damage_handler = Some(DamageHandler::Projectile);
        this.attacking = Attacking::Active;
        this.base = this.position.y;
        this.speed_multiplier = 2.0;
    }

    fn become_scenery(&mut self, entity: EntityRef) {
        if self.has_animation(entity, AnimationId::WALK) {
            let this = &mut self[entity];
            this.velocity.x = this.direction.ahead(this.settings.speed.x);
            this.routine = Some(Routine::Stroll);
            self.play_walk(entity);
        } else {
            self[entity].speed_multiplier = 2.0;
        }
        self[entity].tests_moves = true;
    }

    fn default_speed(&mut self, entity: EntityRef, speed: f32) {
        let this = &mut self[entity];
        if this.obeys(MoveFlags::NO_MOVE) {
            this.settings.speed.x = 0.0;
        } else if this.settings.speed.x == 0.0 {
            this.settings.speed.x = speed;
        }
    }

    /// Stands the entity on the platform or wall that it appears over, or moves it out of a wall that is too high.
    fn find_footing(&mut self, entity: EntityRef) {
        let this = &self[entity];
        let (x, y, z) = (this.position.x, this.position.y, this.position.z);
        if this.obeys(MoveFlags::SUBJECT_TO_PLATFORM)
            && let Some(platform) = self.platform_below(x, z, y, Some(entity))
        {
            self[entity].base = self.platform_top(platform);
        } else if this.obeys(MoveFlags::SUBJECT_TO_WALL)
            && let Some(wall) = self.highest_wall(x, z)
        {
            let wall = self.level.walls[wall];
            if wall.height > self.max_wall_height as f32 {
                let (left, right) = crate::movement::sides_at(&wall, z);
                self[entity].position.x = if (left - x).abs() > (right - x).abs() { right } else { left };
            } else {
                self[entity].base = wall.height;
            }
        }
    }
}
