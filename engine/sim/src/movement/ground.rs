//! Finding an entity's base: the height at which it would come to rest.

use borscope_module::MoveFlags;
use borscope_traces::event::{Hook, Supplied};

use super::NO_GROUND;
use crate::World;
use crate::entity::{Edge, EntityRef, Fuse, STEP_HEIGHT};

impl World {
    /// Gives the platform that is under the entity.
    pub(super) fn update_base(&mut self, entity: EntityRef) -> Option<EntityRef> {
        let platform = self.update_footing(entity);
        let this = &self[entity];
        if this.obeys(MoveFlags::NO_ADJUST_BASE) {
            return platform;
        }
        let (x, z) = (this.position.x, this.position.z);
        let raised = Some(self.frame(entity).base as f32).filter(|&base| base > 0.0);
        let wall = if this.obeys(MoveFlags::SUBJECT_TO_WALL) { self.highest_wall(x, z) } else { None };
        let slope = this.obeys(MoveFlags::SUBJECT_TO_BASEMAP).then(|| self.basemap_at(x, z).1);
        if this.obeys(MoveFlags::SUBJECT_TO_HOLE) && slope.is_none_or(|height| height == NO_GROUND) {
            self.open_or_close_hole(entity, wall.is_none() && platform.is_none(), raised.is_none());
        }
        let this = &self[entity];
        let extra = (raised.unwrap_or(-1.0) + this.lift).max(0.0);
        let stays_outside = this.fuse.intersects(Fuse::ARMED_GROUND | Fuse::LIT_BY_HIT)
            || this.obeys(MoveFlags::PROJECTILE_WALL_BOUNCE);
        let base = match (platform, wall.map(|wall| self.level.walls[wall].height)) {
            (_, None) if this.base == NO_GROUND => NO_GROUND,
            (Some(platform), _) => extra + self.platform_top(platform),
            (_, Some(height)) if stays_outside && height > this.position.y => 0.0,
            (_, Some(height)) => extra + height,
            _ if raised.is_some() => extra,
            _ if self.frame(entity).step.y == 0 => 0.0,
            _ => this.base,
        };
        let (this, slope) = (&mut self[entity], slope.unwrap_or(0.0));
        this.base = base;
        if base != NO_GROUND && slope > base {
            this.base = slope;
            if this.velocity.y <= 0.0 && this.position.y - slope <= STEP_HEIGHT {
                this.position.y = slope;
            }
        }
        platform
    }

    /// Steps on or off platforms. A platform falls before what stands on it.
    fn update_footing(&mut self, entity: EntityRef) -> Option<EntityRef> {
        let under =
            if self[entity].obeys(MoveFlags::SUBJECT_TO_PLATFORM) { self.platform_under_feet(entity) } else { None };
        let Some(under) = under else {
            self[entity].standing_on = None;
            return None;
        };
        self.nested(entity, |world| world.apply_gravity(under));
        let this = &self[entity];
        let still_on = |&platform: &EntityRef| {
            this.velocity.y <= 0.0 && self.platform_covers(platform, this.position.x, this.position.z)
        };
        let standing_on =
            this.standing_on.filter(still_on).or((this.position.y <= self.platform_top(under)).then_some(under));
        self[entity].standing_on = standing_on;
        if let Some(platform) = standing_on {
            self.nested(entity, |world| world.apply_gravity(platform));
            let top = self.platform_top(platform);
            (self[entity].position.y, self[entity].base) = (top, top);
        }
        Some(under)
    }

    fn open_or_close_hole(&mut self, entity: EntityRef, uncovered: bool, can_sink: bool) {
        let at = self[entity].position;
        if let Some(index) = self.hole_under(at.x, at.z, at.y).filter(|_| uncovered) {
            let hole = self.level.holes[index];
            let locals = [
                (Supplied::Height, hole.height.into()),
                (Supplied::Depth, hole.depth.into()),
                (Supplied::Type, hole.kind.into()),
                (Supplied::Index, (index as i32).into()),
            ];
            self.run_entity_hook(entity, Hook::InHole, &locals);
            if can_sink {
                self[entity].base = NO_GROUND;
                self.unlink(entity);
            }
        } else if self[entity].base == NO_GROUND {
            // One that has sunk is stopped by the side of the pit.
            if at.y >= 0.0 { self[entity].base = 0.0 } else { self[entity].halt() }
        }
    }

    pub(super) fn edge_beside(&self, entity: EntityRef) -> Edge {
        let this = &self[entity];
        let (at, across, deep) =
            (this.position, this.settings.edge_range_x.max(8.0), this.settings.edge_range_z.max(4.0));
        let level = &self.level;
        if at.y <= 0.0 || (at.y <= 1.0 && level.holes.is_empty()) {
            return Edge::empty();
        }
        let drops = |x: f32, z: f32| {
            self.ground_at(x, z, at.y + 1.0, Some(entity)) < at.y - 1.0
                && self.platform_between(x, z, at.y + 1.0, at.y + self.height(entity) as f32, Some(entity)).is_none()
        };
        if drops(at.x - across, at.z) {
            Edge::LEFT
        } else if drops(at.x + across, at.z) {
            Edge::RIGHT
        } else if drops(at.x, at.z - deep) || drops(at.x, at.z + deep) {
            Edge::all()
        } else {
            Edge::empty()
        }
    }
}
