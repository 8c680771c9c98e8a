//! Followers keep near their parent, and are called back when left behind.

use borscope_module::{AnimationId, Following, Reach, RunFlags, Span, Subtype, Vec3};
use borscope_traces::event::Action;

use super::styles::run_in_depth;
use crate::entity::{Direction, EntityRef, Running};
use crate::numbers::apart;
use crate::world::World;

/// The span with each open end closed at `distance`, if there is one.
fn closed_at(span: Span, distance: Option<i32>) -> Span {
    let end = |given: i32, open: i32, side: i32| {
        distance.filter(|_| given == open).map_or(given, |distance| distance.wrapping_mul(side))
    };
    Span::new(end(span.min, i32::MIN, -1), end(span.max, i32::MAX, 1))
}

impl World {
    fn leader_of(&self, entity: EntityRef) -> Option<(EntityRef, Following)> {
        Some((self[entity].parent?, Following::clone(self[entity].settings.follow.as_ref()?)))
    }

    /// The idle animation's range stands in for the distances that a model does not give.
    fn idle_range(&self, entity: EntityRef) -> Option<Span> {
        self.animation_of(entity, AnimationId::IDLE).map(|idle| idle.range.x)
    }

    pub(super) fn direction_beside_leader(&self, entity: EntityRef) -> Option<Direction> {
        let (leader, following) = self.leader_of(entity)?;
        let is_near = self[entity].reaches(&self[leader], &Reach { base: Span::ALL, ..following.direction_range });
        is_near.then(|| self[entity].adjusted_direction(&self[leader], following.direction))
    }

    pub(super) fn follow_leader(&mut self, entity: EntityRef) -> Option<()> {
        let (leader, following) = self.leader_of(entity)?;
        let (this, its, slack) = (&self[entity], &self[leader], self.idle_range(entity).map(|range| range.min));
        let (x, z) = (
            its.position.x + its.direction.ahead(following.offset.x as f32),
            its.position.z + following.offset.z as f32,
        );
        let strays_across = |span: Span| span.min <= span.max && !this.reaches_in_x(its, span);
        let strays_in_depth = |span: Span| span.min <= span.max && !this.reaches_in_z(its, span);
        let across = strays_across(closed_at(following.range.x, slack));
        let in_depth = strays_in_depth(closed_at(following.range.z, slack.map(|slack| slack / 2)));
        let far = Some(slack.unwrap_or(100).wrapping_add(100));
        let may_run = self.has_animation(entity, AnimationId::RUN)
            && Direction::between(this.position.x, x) == Some(this.direction);
        let is_mostly_across = apart(this.position.x, x) > apart(this.position.z, z);
        let (axis, is_far, needs) = if is_mostly_across {
            let needs = if this.faces_right() {
                RunFlags::X_RIGHT_ENABLED | RunFlags::X_RIGHT_INITIAL
            } else {
                RunFlags::X_LEFT_ENABLED | RunFlags::X_LEFT_INITIAL
            };
            (Running::X, across && strays_across(closed_at(following.run_range.x, far)), needs)
        } else {
            (
                Running::Z,
                in_depth && strays_in_depth(closed_at(following.run_range.z, far)),
                run_in_depth(z < this.position.z),
            )
        };
        let this = &mut self[entity];
        if across || in_depth {
            this.running = if may_run && is_far && this.settings.run.contains(needs) { axis } else { Running::empty() };
        }
        // While depth is the longer way, OpenBOR closes only that.
        if across && is_mostly_across {
            this.destination_x = x;
        }
        if in_depth || (across && !is_mostly_across) {
            this.destination_z = z;
        }
        Some(())
    }

    pub(super) fn start_recall(&mut self, entity: EntityRef) -> bool {
        let is_follower = self[entity].has_subtype(Subtype::FOLLOW) && self[entity].link.is_none();
        let is_lost = is_follower
            && self.leader_of(entity).is_some_and(|(leader, following)| {
                let (range, limit) = (following.recall_range, self.idle_range(entity).map(|range| range.max));
                !self[entity].reaches(
                    &self[leader],
                    &Reach { x: closed_at(range.x, limit), z: closed_at(range.z, limit), ..range },
                )
            });
        if is_lost {
            self[entity].action = Some(Action::Recall);
        }
        is_lost
    }

    pub(crate) fn recall(&mut self, entity: EntityRef) {
        let Some((leader, following)) = self.leader_of(entity) else { return };
        let (its, offset) = (&self[leader], following.recall_offset);
        let x = its.position.x + its.direction.ahead(following.offset.x as f32);
        let place = (
            its.base,
            Vec3::new(x, its.position.y + offset.y as f32, its.position.z + offset.z as f32),
            Vec3::default(),
        );
        (self[entity].base, self[entity].position, self[entity].velocity) = place;
        let entrance = self.first_animation(entity, [following.recall_animation, AnimationId::SPAWN]);
        if let Some(id) = entrance.filter(|_| following.recall_animation != AnimationId::NONE) {
            self[entity].action = Some(Action::Spawn);
            self.play(entity, id);
        }
    }
}
