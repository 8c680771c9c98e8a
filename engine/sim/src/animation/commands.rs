//! What entering a frame does: its script, and then the commands that name it.

use std::sync::Arc;

use borscope_module::{Animation, Projectile, QuakeFrame, WeaponFlags};
use borscope_traces::event::{Rule, Tick};

use crate::World;
use crate::entity::{EntityRef, SpawnKind, WeaponDrop};
use crate::models::AnimationRef;

impl World {
    /// Moves the entity to a frame of its animation, if there is such a frame.
    pub(crate) fn enter_frame(&mut self, entity: EntityRef, frame: usize) {
        let playing = self[entity].animation;
        if frame >= self.animation(entity).frames.len() {
            return;
        }
        self.nested(entity, |world| {
            world.acting_as(entity, |world| {
                world[entity].frame = frame;
                if world[entity].is_animating() {
                    world.start_frame_timer(entity);
                    world[entity].hit_pause_until = Tick(0);
                    world.run_animation_hook(entity);
                }
                // A script that moves on to another frame leaves the rest of this one undone.
                if world[entity].animation == playing && world[entity].frame == frame {
                    world.because(Rule::FrameCommand, |world| world.run_frame_commands(entity, playing, frame));
                }
            });
        });
    }

    fn run_frame_commands(&mut self, entity: EntityRef, playing: AnimationRef, frame: usize) {
        let animation = Arc::clone(self.models.animation(playing));
        let here = Some(frame);
        self.take_step(entity, &animation, frame);
        if animation.flip_frame == here {
            self[entity].direction = self[entity].direction.opposite();
        }
        if let Some(change) = animation.weapon.filter(|change| change.frame == frame) {
            self.drop_weapon(entity, WeaponDrop::ByFrame);
            self.set_weapon(entity, change.weapon);
            if !change.keep_animation {
                self.become_idle(entity);
            }
        }
        self.shake_screen(playing, animation.quake, frame);
        self.spawn_offspring(entity, &animation, frame);
        // A change of weapon may just have swapped the animation, and the jump is the new one's.
        let jump = self.animation(entity).jump;
        if jump.frame == here {
            self.toss(entity, jump.velocity.y);
            let this = &mut self[entity];
            (this.velocity.x, this.velocity.z) = (this.direction.ahead(jump.velocity.x), jump.velocity.z);
            self.spawn_effect(jump.dust, entity, SpawnKind::JumpDust);
        }
        if let Some(mut projectile) = animation.projectile {
            self.launch_on_frame(entity, &mut projectile, here);
            // Launching leaves its mark on the animation's settings, for every later launch.
            if Some(projectile) != animation.projectile {
                self.models.animation_mut(playing).projectile = Some(projectile);
            }
        }
    }

    /// Applies `move`, `movez`, `movea` and `seta`.
    fn take_step(&mut self, entity: EntityRef, animation: &Animation, frame: usize) {
        let (step, first_base) = (animation.frames[frame].step, animation.frames[0].base);
        let this = &mut self.entities[entity];
        if self.level.active {
            this.move_x += this.direction.ahead(step.x as f32);
            this.move_z += step.z as f32;
        }
        if first_base <= 0 {
            this.base += step.y as f32;
            this.lift = if step.y == 0 { 0.0 } else { this.lift + step.y as f32 };
        } else if this.base <= 0.0 {
            this.base = first_base as f32;
        }
    }

    fn shake_screen(&mut self, playing: AnimationRef, quake: QuakeFrame, frame: usize) {
        let step = self.models.counters(playing).quake_step;
        if quake.start.wrapping_add(step) == frame as i32 {
            self.level.scenery.quake = if step % 2 == 1 { quake.strength } else { quake.strength.wrapping_abs() };
            let next = if quake.repeat > step + 1 { step + 1 } else { 0 };
            self.models.change_counters(playing, |counters| counters.quake_step = next);
        }
    }

    fn launch_on_frame(&mut self, entity: EntityRef, projectile: &mut Projectile, here: Option<usize>) {
        if projectile.throw_frame == here {
            let names_knife = projectile.knife.is_some() || projectile.flash.is_some();
            let named = names_knife || projectile.star.is_some();
            let stars_first = if named { !names_knife } else { self[entity].jumping };
            for stars in [stars_first, !stars_first] {
                let thrown = match stars {
                    true => self.throw_stars(entity, projectile),
                    false => self.throw_knife(entity, projectile).is_some(),
                };
                if thrown || named {
                    break;
                }
            }
        }
        if projectile.shoot_frame == here {
            self.throw_knife(entity, projectile);
        }
        if projectile.toss_frame == here {
            self.throw_bomb(entity, projectile);
        }
        if [projectile.throw_frame, projectile.shoot_frame, projectile.toss_frame].contains(&here) {
            self[entity].weapon_flags |= WeaponFlags::DEDUCT_USE;
        }
    }
}
