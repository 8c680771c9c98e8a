//! What each action handler and each native think routine does in a think event.

use borscope_module::{AnimationId, MoveFlags, Vec3};
use borscope_traces::event::{Action, RemovalTrigger, Routine};

use crate::World;
use crate::entity::{Attacking, Direction, Ducking, EntityRef, Idling, Pain, Rising, Running, SpawnKind};

impl World {
    pub(crate) fn perform(&mut self, entity: EntityRef, action: Action) {
        let this = &mut self[entity];
        let (in_air, linked) = (this.in_air(), this.link.is_some());
        match action {
            Action::Spawn => this.idling = Idling::empty(),
            Action::Land => this.halt(),
            Action::BlinkOut => this.blink = true,
            Action::PrepareThrow => this.running = Running::empty(),
            _ => {}
        }
        match action {
            Action::Jump => self.keep_jumping(entity),
            Action::PrepareAttack => self.prepare_attack(entity),
            Action::PrepareUpper => self.prepare_upper(entity),
            Action::Block => self.keep_guard(entity),
            Action::Grab => self.keep_holding(entity),
            Action::AwaitThrow => self.await_throw(entity),
            Action::Fall => self.keep_falling(entity),
            Action::Lie => self.keep_lying(entity),
            Action::Recall => self.recall(entity),
            Action::Vanish => self.vanish(entity),
            Action::BlinkOut if self.now < self[entity].stall_until => {}
            Action::BlinkOut | Action::LoseLife => self.lose_life(entity),
            Action::Grabbed | Action::PrepareThrow if linked => {}
            Action::Grabbed => {
                self[entity].stall_until = Default::default();
                self.finish_action(entity);
            }
            Action::PrepareThrow => self.finish_action(entity),
            Action::DropIn | Action::WalkOff | Action::Pain if in_air => {}
            Action::DropIn => {
                self[entity].stand_by();
                if self[entity].health <= 0 {
                    self.remove(entity, RemovalTrigger::DroppedInWithoutHealth);
                }
            }
            _ if self[entity].is_animating() => {}
            _ => self.conclude_animation(entity, action),
        }
    }

    /// The actions that last as long as their animation.
    fn conclude_animation(&mut self, entity: EntityRef, action: Action) {
        let this = &mut self[entity];
        match action {
            Action::Attack => return self.finish_attack(entity),
            Action::GrabAttack => return self.finish_grab_attack(entity),
            Action::PrepareJump => return self.take_off(entity),
            Action::Crouch => return self.stay_down(entity),
            Action::Rise => return self.finish_rising(entity),
            Action::Pain => return self.recover(entity),
            Action::Explode => return self.remove(entity, RemovalTrigger::Exploded),
            Action::StandUp => {
                this.attacking = Attacking::No;
                this.stand_by();
                return self.play_idle(entity);
            }
            Action::Turn => {
                this.halt();
                this.direction = this.direction.opposite();
            }
            Action::Dodge => this.halt(),
            Action::PickUp => this.getting = false,
            Action::Charge => this.charging = false,
            _ => {}
        }
        self.finish_action(entity);
    }

    fn recover(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        (this.pain, this.rising, this.ducking, this.hit_from_behind) =
            (Pain::HIT, Rising::empty(), Ducking::empty(), false);
        if this.link.is_some() {
            this.action = Some(Action::Grabbed);
        } else if this.blocking {
            (this.pain, this.action) = (Pain::BLOCK, Some(Action::Block));
            self.replay(entity, AnimationId::BLOCK);
        } else {
            self.finish_action(entity);
        }
    }

    pub(crate) fn think(&mut self, entity: EntityRef, routine: Routine) {
        let is_over = !self[entity].is_animating();
        match routine {
            Routine::Player => self.follow_keys(entity),
            Routine::Fighter => self.fight(entity),
            Routine::Trap => self[entity].attacking = Attacking::Active,
            Routine::Steamer => self.puff(entity),
            Routine::Steam if is_over => self.remove(entity, RemovalTrigger::SteamFaded),
            Routine::Steam => {
                self[entity].base += 1.0;
                self[entity].position.y = self[entity].base;
            }
            Routine::Text if is_over => self.remove(entity, RemovalTrigger::TextEnded),
            Routine::Stroll if self.is_off_screen(entity, 80) => self.remove(entity, RemovalTrigger::WalkedOff),
            Routine::FlyOff if self.is_off_screen(entity, 200) => self.remove(entity, RemovalTrigger::ObstacleFlewOff),
            Routine::RunAway => {
                self.play_walk(entity);
                if self.is_off_screen(entity, 80) {
                    return self.remove(entity, RemovalTrigger::MountRanOff);
                }
                self[entity].position.x += self[entity].direction.ahead(self[entity].settings.speed.x);
            }
            Routine::Crash => self[entity].velocity.x = self[entity].direction.ahead(2.0),
            Routine::Topple if !self[entity].in_air() => {
                self[entity].halt();
                if is_over || !self.has_animation(entity, AnimationId::DIE) {
                    self.remove(entity, RemovalTrigger::ObstacleBroke);
                }
            }
            Routine::Text | Routine::Stroll | Routine::FlyOff | Routine::Topple => {}
        }
    }

    pub(crate) fn is_off_screen(&self, entity: EntityRef, margin: i32) -> bool {
        let x = self[entity].position.x;
        x < self.camera.x - margin as f32 || x > self.camera.x + (self.screen_width() + margin) as f32
    }

    fn puff(&mut self, steamer: EntityRef) {
        let at: Vec3 = self[steamer].position;
        if let Some(steam) = self.spawn_named("steam", at, Direction::Left) {
            let this = &mut self[steam];
            (this.spawn_kind, this.base, this.routine) = (SpawnKind::Steam, at.y, Some(Routine::Steam));
            this.settings.movement |= MoveFlags::NO_ADJUST_BASE;
            self.run_onspawn(steam);
        }
        let delay = self.second() / 10 + (self.random.draw() & 31) as i32;
        self.set_next_think(steamer, self.now + delay);
    }
}

impl crate::entity::Entity {
    /// Ends its action, and leaves the animation to whatever it does next.
    pub fn stand_by(&mut self) {
        (self.action, self.idling) = (None, Idling::PREPARED);
    }
}
