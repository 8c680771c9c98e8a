//! What is at a place: holes, walls, base maps and platforms. Walls and holes are named by their index in the level.

use borscope_module::{EntityType, Terrain};

use crate::World;
use crate::entity::{EntityRef, STEP_HEIGHT};
use crate::numbers::apart;

pub const ANY_HEIGHT: f32 = 9_999_999.0;
/// The base over a hole, and the height of a place that no base map covers.
pub const NO_GROUND: f32 = -1000.0;

/// The x of a patch's left and right edge at a depth.
pub fn sides_at(patch: &Terrain, z: f32) -> (f32, f32) {
    let side = |near: f32, far: f32| patch.x + near + (patch.z - z) * ((far - near) / patch.depth);
    (side(patch.lower_left, patch.upper_left), side(patch.lower_right, patch.upper_right))
}

fn covers(patch: &Terrain, x: f32, z: f32) -> bool {
    z <= patch.z && z >= patch.z - patch.depth && {
        let (left, right) = sides_at(patch, z);
        x >= left && x <= right
    }
}

/// The index and height of each patch over a place.
fn covering(patches: &[Terrain], x: f32, z: f32) -> impl Iterator<Item = (usize, f32)> {
    patches.iter().enumerate().filter(move |(_, patch)| covers(patch, x, z)).map(|(index, patch)| (index, patch.height))
}

/// The first of the highest candidates, of those above `floor`.
fn highest<T>(candidates: impl Iterator<Item = (T, f32)>, floor: f32) -> Option<T> {
    candidates.fold((None, floor), |best, (next, height)| if height > best.1 { (Some(next), height) } else { best }).0
}

impl World {
    pub(crate) fn hole_at(&self, x: f32, z: f32) -> Option<usize> {
        covering(&self.level.holes, x, z).next().map(|(index, _)| index)
    }

    /// The hole that something at height `y` is low enough to fall into.
    pub(crate) fn hole_under(&self, x: f32, z: f32, y: f32) -> Option<usize> {
        highest(covering(&self.level.holes, x, z).filter(|&(_, height)| height + STEP_HEIGHT >= y), -1.0)
    }

    /// Whether there is a hole with no wall and no platform over it.
    pub(crate) fn is_open_pit(&self, entity: EntityRef, x: f32, z: f32) -> bool {
        self.hole_at(x, z).is_some()
            && self.wall_at(x, z).is_none()
            && self.platform_below(x, z, self[entity].position.y, Some(entity)).is_none()
    }

    pub(crate) fn wall_at(&self, x: f32, z: f32) -> Option<usize> {
        covering(&self.level.walls, x, z).next().map(|(index, _)| index)
    }

    pub(crate) fn wall_below(&self, x: f32, z: f32, y: f32) -> Option<usize> {
        highest(covering(&self.level.walls, x, z).filter(|&(_, height)| height <= y), 0.0)
    }

    pub(crate) fn highest_wall(&self, x: f32, z: f32) -> Option<usize> {
        self.wall_below(x, z, ANY_HEIGHT)
    }

    /// The highest base map at a place, if any there is above the floor, and the height that counts.
    pub(crate) fn basemap_at(&self, x: f32, z: f32) -> (Option<usize>, f32) {
        let (mut best, mut last) = ((None, 0.0), if self.level.active { NO_GROUND } else { 0.0 });
        for (index, map) in self.level.basemaps.iter().enumerate() {
            let (column, row) = ((x as i32).wrapping_sub(map.x), (z as i32).wrapping_sub(map.z));
            if (0..map.width).contains(&column) && (0..map.depth).contains(&row) {
                last =
                    map.heights.get(row as usize * map.width as usize + column as usize).copied().unwrap_or_default();
                best = if last > best.1 { (Some(index), last) } else { best };
            }
        }
        if last == NO_GROUND { (None, NO_GROUND) } else { best }
    }

    pub(crate) fn is_platform(&self, entity: EntityRef) -> bool {
        self.frame(entity).platform.is_some()
    }

    pub(crate) fn platform_top(&self, platform: EntityRef) -> f32 {
        self[platform].position.y + self.frame(platform).platform.map_or(0.0, |patch| patch.height)
    }

    pub(super) fn platform_covers(&self, platform: EntityRef, x: f32, z: f32) -> bool {
        let at = self[platform].position;
        self.frame(platform)
            .platform
            .is_some_and(|patch| covers(&Terrain { x: at.x + patch.x, z: at.z + patch.z, ..patch }, x, z))
    }

    /// Each platform over a place, with the heights of its bottom and its top.
    fn platforms_at(&self, x: f32, z: f32, except: Option<EntityRef>) -> impl Iterator<Item = (EntityRef, f32, f32)> {
        let listed = if self.level.active { self.entities.platforms() } else { &[] };
        let covering =
            listed.iter().filter(move |&&platform| Some(platform) != except && self.platform_covers(platform, x, z));
        covering.map(|&platform| (platform, self[platform].position.y, self.platform_top(platform)))
    }

    pub(crate) fn platform_at(&self, x: f32, z: f32, except: Option<EntityRef>) -> Option<EntityRef> {
        self.platforms_at(x, z, except).next().map(|(platform, ..)| platform)
    }

    pub(crate) fn platform_between(
        &self,
        x: f32,
        z: f32,
        low: f32,
        high: f32,
        except: Option<EntityRef>,
    ) -> Option<EntityRef> {
        self.platforms_at(x, z, except)
            .find(|&(_, bottom, top)| bottom <= high && top > low)
            .map(|(platform, ..)| platform)
    }

    /// The platform that the entity would stand inside of, at a place.
    pub(crate) fn platform_in_way(&self, entity: EntityRef, x: f32, z: f32) -> Option<EntityRef> {
        let y = self[entity].position.y;
        self.platform_between(x, z, y, y + self.height(entity) as f32, Some(entity))
    }

    pub(crate) fn platform_above(&self, x: f32, z: f32, y: f32, except: Option<EntityRef>) -> Option<EntityRef> {
        let above = self.platforms_at(x, z, except).filter(|&(_, bottom, _)| bottom >= y);
        highest(above.map(|(platform, bottom, _)| (platform, -bottom)), -ANY_HEIGHT)
    }

    pub(crate) fn platform_below(&self, x: f32, z: f32, y: f32, except: Option<EntityRef>) -> Option<EntityRef> {
        let below = self.platforms_at(x, z, except).filter(|&(.., top)| top <= y);
        highest(below.map(|(platform, _, top)| (platform, top)), f32::MIN)
    }

    pub(super) fn platform_over_head(&self, entity: EntityRef) -> Option<EntityRef> {
        let at = self[entity].position;
        let over =
            self.platforms_at(at.x, at.z, Some(entity)).filter(|&(.., top)| top > at.y + self.height(entity) as f32);
        highest(over.map(|(platform, bottom, _)| (platform, -bottom)), -ANY_HEIGHT)
    }

    pub(crate) fn platform_under_feet(&self, entity: EntityRef) -> Option<EntityRef> {
        let at = self[entity].position;
        let under = self
            .platforms_at(at.x, at.z, Some(entity))
            .filter(|&(_, bottom, top)| top < at.y + STEP_HEIGHT && bottom < at.y);
        highest(under.map(|(platform, _, top)| (platform, top)), f32::MIN)
    }

    /// The height of the ground under a point; -1 over a hole. Holes and base maps are looked up under the acting
    /// entity, not under the point.
    pub(crate) fn ground_at(&self, x: f32, z: f32, y: f32, except: Option<EntityRef>) -> f32 {
        let own = self[self.acting].position;
        let floor: f32 = if self.hole_at(own.x, own.z).is_some() { -1.0 } else { 0.0 };
        let wall = self.highest_wall(x, z).map_or(floor, |wall| self.level.walls[wall].height);
        let platform = self.platform_below(x, z, y, except).map_or(floor, |platform| self.platform_top(platform));
        floor.max(self.basemap_at(own.x, own.z).1).max(wall).max(platform)
    }

    /// The vulnerable entities of some types that are within the acting entity's grab distance of a place.
    pub(crate) fn entities_near(
        &self,
        except: EntityRef,
        x: f32,
        z: f32,
        kinds: EntityType,
    ) -> impl Iterator<Item = EntityRef> {
        self.entities.existing().filter_map(move |(entity, other)| {
            (other.is(kinds) && entity != except && self.is_at_hand(entity, x, z)).then_some(entity)
        })
    }

    pub(crate) fn is_at_hand(&self, entity: EntityRef, x: f32, z: f32) -> bool {
        let (at, reach) = (self[entity].position, self[self.acting].settings.grab_distance);
        f64::from(apart(at.x, x)) < f64::from(reach) * 0.83333
            && apart(at.z, z) < reach / 3.0
            && self.frame(entity).vulnerable
    }

    /// The same for the place where the entity stands.
    pub(crate) fn entities_beside(&self, entity: EntityRef, kinds: EntityType) -> impl Iterator<Item = EntityRef> {
        self.entities_near(entity, self[entity].position.x, self[entity].position.z, kinds)
    }
}
