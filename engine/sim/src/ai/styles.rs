//! Where each `aimove` style wants to stand. A style picks a destination; `walking` gets there.

use borscope_module::{AiMove, AnimationId, EntityType, Reach, RunFlags, Subtype};
use smallvec::SmallVec;

use crate::entity::{Attacking, Entity, EntityRef, Running};
use crate::numbers::{apart, shifted};
use crate::world::World;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Wander,
    Chase,
    Avoid,
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Across,
    Depth,
}

const BOTH: &[Axis] = &[Axis::Across, Axis::Depth];

/// The screen along one axis.
struct Stretch {
    start: f32,
    size: i32,
}

impl Axis {
    fn pick<T>(self, across: T, depth: T) -> T {
        if self == Self::Across { across } else { depth }
    }

    fn of(self, entity: &Entity) -> f32 {
        self.pick(entity.position.x, entity.position.z)
    }

    fn aim(self, entity: &mut Entity, at: f32) {
        *self.pick(&mut entity.destination_x, &mut entity.destination_z) = at;
    }
}

impl Stretch {
    /// A point one `parts`th of the screen inside the edge that `at` is more than `margin` beyond.
    fn way_back(&self, at: f32, margin: i32, parts: f64) -> Option<f32> {
        let size = f64::from(self.size);
        match at {
            _ if at < self.start - margin as f32 => Some(shifted(self.start, size / parts)),
            _ if at > self.start + self.size as f32 + margin as f32 => {
                Some(shifted(self.start, size * (parts - 1.0) / parts))
            }
            _ => None,
        }
    }
}

impl World {
    fn stretch(&self, axis: Axis) -> Stretch {
        let top = if self.level.is_lift() { 0.0 } else { self.camera.y };
        Stretch { start: axis.pick(self.camera.x, top), size: axis.pick(self.screen_width(), self.screen_height()) }
    }

    /// The styles of the model, and chasing for those that are made to.
    pub(super) fn styles_against_target(&self, entity: EntityRef) -> AiMove {
        let this = &self[entity];
        let is_hound = this.has_subtype(Subtype::CHASE) || (this.is(EntityType::NPC) && this.parent.is_some());
        (this.settings.ai_move & AiMove::STYLES) | if is_hound { AiMove::CHASE } else { AiMove::empty() }
    }

    /// Draws a style for each axis from those that the model has, and lets them pick the destination.
    pub(super) fn plan_against(&mut self, entity: EntityRef, target: EntityRef, styles: AiMove) {
        if styles.is_empty() {
            return self.circle(entity, target, BOTH);
        }
        let [across, depth] =
            [(AiMove::CHASEX, AiMove::AVOIDX), (AiMove::CHASEZ, AiMove::AVOIDZ)].map(|(chase, avoid)| {
                let offered = [
                    (AiMove::WANDER, Style::Wander),
                    (AiMove::WANDER, Style::Wander),
                    (AiMove::CHASE | chase, Style::Chase),
                    (AiMove::AVOID | avoid, Style::Avoid),
                ];
                let held: SmallVec<[Style; 4]> = offered
                    .into_iter()
                    .filter_map(|(flags, style)| styles.intersects(flags).then_some(style))
                    .collect();
                held.get((self.random.draw() as usize & 0xFF) % held.len().max(1)).copied().unwrap_or(Style::Wander)
            });
        let only_wanders = self[entity].settings.ai_move & AiMove::STYLES == AiMove::WANDER;
        let follow = |world: &mut Self, style, axes| match style {
            Style::Wander => world.circle(entity, target, axes),
            Style::Chase => world.chase(entity, target, axes),
            Style::Avoid => world.avoid(entity, target, axes),
        };
        match (across, depth) {
            (Style::Wander, Style::Wander) if only_wanders => self.drift(entity),
            (Style::Chase, Style::Chase) | (Style::Avoid, Style::Avoid) => follow(self, across, BOTH),
            _ => {
                follow(self, across, &[Axis::Across]);
                follow(self, depth, &[Axis::Depth]);
            }
        }
    }

    fn imagine_reach(&mut self, entity: EntityRef) -> Option<Reach> {
        let id = self.imagine_attack(entity, None)?;
        self.animation_of(entity, id).map(|animation| animation.range)
    }

    /// Goes to the middle of an attack's range, at a run if that is far.
    fn chase(&mut self, entity: EntityRef, target: EntityRef, axes: &[Axis]) {
        let middle = self
            .imagine_reach(entity)
            .map(|reach| reach.x.min.wrapping_add(reach.x.max) / 2)
            .filter(|&middle| middle >= 0);
        let gap =
            middle.map_or(self[entity].settings.grab_distance, |middle| middle.min(self.screen_width() / 4) as f32);
        let (goal, can_run, this) =
            (self[target].position, self.has_animation(entity, AnimationId::RUN), &mut self[entity]);
        this.running = Running::empty();
        if axes.contains(&Axis::Across) {
            this.destination_x = if this.position.x > goal.x { goal.x + gap - 1.0 } else { goal.x - gap + 1.0 };
            this.running.set(Running::X, can_run && apart(this.position.x, this.destination_x) > 150.0);
        }
        if axes.contains(&Axis::Depth) {
            this.destination_z = goal.z;
            if can_run
                && apart(this.position.z, goal.z) > 100.0
                && this.settings.run.contains(run_in_depth(goal.z < this.position.z))
            {
                this.running = Running::Z;
            }
        }
    }

    /// Keeps within a band of distances, which is either wide or at the tip of an attack's range.
    fn avoid(&mut self, entity: EntityRef, target: EntityRef, axes: &[Axis]) {
        let reach = self.imagine_reach(entity);
        let keeps_in_reach = self.random.draw() & 15 < 8;
        for &axis in axes {
            let (screen, own, its) = (self.stretch(axis), axis.of(&self[entity]), axis.of(&self[target]));
            let (near, far) = match reach.filter(|_| keeps_in_reach) {
                Some(reach) => {
                    let tip = (axis.pick(reach.x, reach.z).max as f32 - self[entity].settings.speed.x)
                        .max((screen.size / 5) as f32);
                    (tip - 10.0, tip)
                }
                None => ((screen.size / 3) as f32, (screen.size / 2) as f32),
            };
            let at_distance = |distance: f32| if own < its { its - distance } else { its + distance };
            let in_band = match apart(own, its) {
                gap if gap < near => at_distance(far),
                gap if gap > far => at_distance(near),
                _ => own,
            };
            axis.aim(&mut self[entity], screen.way_back(own, 0, 12.0).unwrap_or(in_band));
        }
    }

    /// Strolls a fifth of the screen at random, minding nobody.
    pub(super) fn drift(&mut self, entity: EntityRef) {
        for &axis in BOTH {
            let (screen, own) = (self.stretch(axis), axis.of(&self[entity]));
            let way = match (screen.way_back(own, 10, 2.0), self.random.draw() & 15) {
                (Some(middle), _) => (middle - own).signum(),
                (_, ..4) => -1.0,
                (_, 12..) => 1.0,
                _ => 0.0,
            };
            let speed = self[entity].settings.speed.x;
            let stride = if speed == 0.0 { 0.0 } else { way * speed.signum() * (screen.size / 5) as f32 };
            axis.aim(&mut self[entity], own + stride);
        }
    }

    /// Moves between four posts around the target, and closes in more readily from behind it.
    fn circle(&mut self, entity: EntityRef, target: EntityRef, axes: &[Axis]) {
        let mood = self.random.draw() & 15;
        let reach = self.imagine_reach(entity);
        let post = self.pick_post(entity);
        let (this, its) = (&self[entity], &self[target]);
        let (arm, health) = (this.settings.grab_distance as i32, this.health / 3);
        let (is_behind, is_busy) =
            ((this.position.x < its.position.x) == its.faces_right(), its.attacking != Attacking::No);
        let is_close = apart(this.position.x, its.position.x) < arm as f32 * 4.0
            && apart(this.position.z, its.position.z) < arm as f32;
        let boldness = match (axes == BOTH, is_behind) {
            (false, _) => 0,
            (true, false) => 2,
            (true, true) => 7 + 6 * u32::from(is_close) + 5 * u32::from(is_busy),
        };
        let striking_gap = match reach {
            Some(Reach { x, .. }) => x.max.wrapping_sub(x.max.wrapping_sub(x.min) / 4).wrapping_sub(1) as f32,
            None => (f64::from(arm) * if is_busy && !is_behind { 3.0 } else { 1.2 }) as f32,
        };
        let floor_depth = self.level.depth.max.wrapping_sub(self.level.depth.min).min(self.screen_height());
        for &axis in axes {
            let (screen, own, its) = (self.stretch(axis), axis.of(&self[entity]), axis.of(&self[target]));
            let leash = if mood < boldness {
                (screen.size / axis.pick(4, 8)) as f32
            } else {
                (f64::from(screen.size) * axis.pick(0.6, 0.4)) as f32
            };
            let gap = axis.pick(striking_gap, (arm / 4) as f32);
            let (inner, outer) = axis.pick(
                (arm, (f64::from(screen.size) * 0.4, health % 20)),
                (arm / 2, (f64::from(floor_depth) * 0.25, health % 5)),
            );
            let wide = |side: f64| (f64::from(its) + side * outer.0 + side * f64::from(outer.1)) as f32;
            let around = match (post + axis.pick(0, 3)) % 4 {
                _ if apart(own, its) > leash => {
                    if own > its {
                        its + gap
                    } else {
                        its - gap
                    }
                }
                0 => its + inner as f32,
                1 => wide(1.0),
                2 => its - inner as f32,
                _ => wide(-1.0),
            };
            let margin = if mood > 7 { screen.size / 8 } else { 0 };
            axis.aim(&mut self[entity], screen.way_back(own, margin, axis.pick(8.0, 12.0)).unwrap_or(around));
        }
    }

    /// The post changes in the time it takes to cross the screen, and differs between fighters by their health.
    fn pick_post(&mut self, entity: EntityRef) -> u32 {
        let this = &self[entity];
        let crossings = (self.now.0 as f32 / (self.screen_width() as f32 / this.settings.speed.x)) as i32;
        let post = this
            .path_blocked
            .wrapping_add_signed(crossings.wrapping_add(this.health / 3 + this.settings.aggression / 10))
            % 4;
        if self.random.draw() % 2 == 1 { 3 - post } else { post }
    }
}

/// What a model needs to break into a run up or down the screen.
pub(super) fn run_in_depth(upwards: bool) -> RunFlags {
    if upwards {
        RunFlags::Z_UP_ENABLED | RunFlags::Z_UP_INITIAL
    } else {
        RunFlags::Z_DOWN_ENABLED | RunFlags::Z_DOWN_INITIAL
    }
}
