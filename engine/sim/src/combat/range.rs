//! Whether a target is within an animation's range. Positions count in whole pixels.

use borscope_module::{AnimationId, Reach, Span};

use crate::World;
use crate::entity::{Entity, EntityRef};

impl World {
    /// False if the entity lacks the animation.
    pub(crate) fn in_range(&self, entity: EntityRef, target: EntityRef, id: AnimationId) -> bool {
        self.animation_of(entity, id).is_some_and(|animation| self[entity].reaches(&self[target], &animation.range))
    }
}

impl Entity {
    pub fn reaches(&self, target: &Self, reach: &Reach) -> bool {
        self.reaches_in_x(target, reach.x)
            && self.reaches_in_z(target, reach.z)
            && self.reaches_in_y(target, reach.y)
            && reach.base.contains(gap(self.base, target.base))
    }

    pub fn reaches_in_x(&self, target: &Self, span: Span) -> bool {
        let (left, right) = self.direction.span_from(self.position.x as i32, span.min, span.max);
        (left..=right).contains(&(target.position.x as i32))
    }

    pub fn reaches_in_y(&self, target: &Self, span: Span) -> bool {
        span.contains(gap(self.position.y, target.position.y))
    }

    pub fn reaches_in_z(&self, target: &Self, span: Span) -> bool {
        span.contains(gap(self.position.z, target.position.z))
    }

    /// The distance along x plus that along z.
    pub fn distance_to(&self, target: &Self) -> f32 {
        (self.position.x - target.position.x).abs() + (self.position.z - target.position.z).abs()
    }
}

fn gap(from: f32, to: f32) -> i32 {
    (to as i32).wrapping_sub(from as i32)
}
