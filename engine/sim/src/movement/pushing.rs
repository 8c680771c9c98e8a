//! Entity boxes, with which entities push each other aside.

use borscope_module::Hitbox;
use borscope_traces::event::{Hook, Supplied};

use crate::World;
use crate::entity::{Entity, EntityRef};
use crate::hooks::Given;

/// Where an entity's box will be after its pending move, in screen terms.
struct Footprint {
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
    z: i32,
    /// The middle of the box in depth, and how far it reaches to either side of that.
    middle: i32,
    radius: i32,
}

impl Footprint {
    fn new(entity: &Entity, area: Hitbox) -> Self {
        let moved = |from: f32, by: f32| (from.trunc() + by) as i32;
        let (x, z) = (moved(entity.position.x, entity.move_x), moved(entity.position.z, entity.move_z));
        let y = (z as f32 - entity.position.y) as i32;
        let (left, right) = entity.direction.span_from(x, area.left, area.right);
        let is_span = area.in_front > area.behind;
        let radius = if is_span { area.in_front.wrapping_sub(area.behind) / 2 } else { area.behind };
        let middle = ((entity.position.z + entity.move_z) as i32).wrapping_add(if is_span {
            area.behind.wrapping_add(radius)
        } else {
            0
        });
        Self { left, right, top: y.wrapping_add(area.top), bottom: y.wrapping_add(area.bottom), z, middle, radius }
    }

    fn overlaps(&self, other: &Self) -> bool {
        i64::from(self.middle.abs_diff(other.middle)) <= i64::from(self.radius) + i64::from(other.radius)
            && self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }
}

impl World {
    fn footprint(&self, entity: EntityRef) -> Option<Footprint> {
        (self.animation(entity).has_entity_boxes && self[entity].link.is_none())
            .then(|| Footprint::new(&self[entity], self.frame(entity).entity_box.unwrap_or_default()))
    }

    pub(super) fn push_against_others(&mut self, entity: EntityRef) {
        let contact = self.footprint(entity).and_then(|own| {
            let others = self.entities.existing().filter(|&(other, _)| other != entity);
            let (other, its) = others
                .filter_map(|(other, _)| Some((other, self.footprint(other)?)))
                .find(|(_, its)| own.overlaps(its))?;
            Some((own, other, its))
        });
        let Some((own, other, its)) = contact else {
            self[entity].pushing_against = None;
            return;
        };
        let (other_x, other_z) = (self[other].move_x, self[other].move_z);
        let this = &mut self[entity];
        let strength = if this.settings.pushing_factor == 0.0 { 1.0 } else { this.settings.pushing_factor };
        let (pushes, again) = (this.settings.pushes, this.pushing_against == Some(other));
        // `toward` is the sign of the way to the other entity.
        let resist = |pending: &mut f32, others: f32, toward: f32| {
            if *pending * toward > 0.0 && (!pushes || again) {
                *pending = 0.0;
            }
            if pushes && (*pending != -others || others == 0.0) {
                *pending -= toward * strength;
            }
        };
        resist(&mut this.move_x, other_x, if own.left <= its.left { 1.0 } else { -1.0 });
        if (its.z..=its.z.wrapping_add(its.radius)).contains(&own.z.wrapping_sub(own.radius)) {
            resist(&mut this.move_z, other_z, -1.0);
        } else if (its.z.wrapping_sub(its.radius)..=its.z).contains(&own.z.wrapping_add(own.radius)) {
            resist(&mut this.move_z, other_z, 1.0);
        }
        let locals = [
            (Supplied::Target, other.into()),
            (Supplied::OwnBox, Given::EntityBox(entity)),
            (Supplied::TargetBox, Given::EntityBox(other)),
        ];
        self.run_entity_hook(entity, Hook::OnEntityCollision, &locals);
        (self[entity].pushing_against, self[other].pushing_against) = (Some(other), Some(entity));
    }
}
