//! What the rules see and a player does not: boxes, ranges, terrain and targets, in screen pixels.

use borscope_module::{EntityType, Hitbox, Series, Terrain};
use borscope_traces::event::EntityId;

use crate::entity::EntityRef;
use crate::world::World;

/// Left, top, right and bottom.
pub type Area = [f32; 4];

#[derive(Clone, Default)]
pub struct Outlines {
    /// From the back to the front.
    pub entities: Vec<Standing>,
    /// Each patch's corners on the ground, and its height.
    pub walls: Vec<([[f32; 2]; 4], f32)>,
    pub holes: Vec<[[f32; 2]; 4]>,
}

#[derive(Clone)]
pub struct Standing {
    pub id: EntityId,
    pub foot: [f32; 2],
    pub sprite: Option<Area>,
    pub bodies: Vec<Area>,
    pub attacks: Vec<Area>,
    /// The ground from which its plain attacks can be started.
    pub ranges: Vec<Area>,
    pub target: Option<EntityId>,
    /// Now and at most, for those that fight.
    pub health: Option<(i32, i32)>,
}

impl World {
    pub fn outlines(&self) -> Outlines {
        let mut entities: Vec<_> = self.entities.existing().map(|(entity, _)| entity).collect();
        entities.sort_by_key(|&entity| self[entity].position.z as i32);
        let (left, top) = self.view_origin(true);
        let corners = |patch: &Terrain| {
            let (near, far) = (patch.z - top, patch.z - patch.depth - top);
            [(patch.upper_left, far), (patch.upper_right, far), (patch.lower_right, near), (patch.lower_left, near)]
                .map(|(x, y)| [patch.x + x - left, y])
        };
        Outlines {
            entities: entities.into_iter().map(|entity| self.standing(entity)).collect(),
            walls: self.level.walls.iter().map(|wall| (corners(wall), wall.height)).collect(),
            holes: self.level.holes.iter().map(corners).collect(),
        }
    }

    fn standing(&self, entity: EntityRef) -> Standing {
        let (this, frame) = (&self[entity], self.frame(entity));
        let (foot, ground) =
            (self.screen_place(entity, this.position.y), self.screen_place(entity, this.base.max(0.0)).y as f32);
        let area = |near: i32, far: i32, top: f32, bottom: f32| {
            let (left, right) = this.direction.span_from(foot.x, near, far);
            [left as f32, top, right as f32, bottom]
        };
        let boxed = |hitbox: Hitbox| {
            area(hitbox.left, hitbox.right, foot.y as f32 + hitbox.top as f32, foot.y as f32 + hitbox.bottom as f32)
        };
        let sprite =
            frame.sprite.as_ref().map(|path| self.module().visible_area(path)).filter(|(_, size)| size.x > 0).map(
                |(corner, size)| {
                    let corner = corner.relative_to(frame.offset);
                    boxed(Hitbox {
                        left: corner.x,
                        top: corner.y,
                        right: corner.x.wrapping_add(size.x),
                        bottom: corner.y.wrapping_add(size.y),
                        ..Hitbox::default()
                    })
                },
            );
        let is_thinker = this.is(EntityType::ENEMY | EntityType::NPC);
        let attacks = self
            .numbering()
            .series(Series::Attack)
            .iter()
            .filter(|_| is_thinker)
            .filter_map(|&id| self.animation_of(entity, id));
        Standing {
            id: this.id,
            foot: [foot.x as f32, foot.y as f32],
            sprite,
            bodies: frame.bodies.iter().filter(|_| frame.vulnerable).map(|body| boxed(body.area)).collect(),
            attacks: frame.attacks.iter().map(|attack| boxed(attack.area)).collect(),
            ranges: attacks
                .map(|attack| attack.range)
                .map(|range| area(range.x.min, range.x.max, ground + range.z.min as f32, ground + range.z.max as f32))
                .collect(),
            target: this.noted.target.filter(|&target| self[target].exists).map(|target| self[target].id),
            health: (this.settings.health > 0 && this.is(EntityType::PLAYER | EntityType::ENEMY | EntityType::NPC))
                .then_some((this.health, this.settings.health)),
        }
    }
}
