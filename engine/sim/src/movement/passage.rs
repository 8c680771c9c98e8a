//! Whether an entity could go somewhere.

use borscope_module::{AnimationId, EntityType, MoveFlags};

use crate::World;
use crate::entity::{EntityRef, STEP_HEIGHT};
use crate::numbers::apart;

/// Each has the number that `testmove()` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Open = 1,
    Blocked = 0,
    /// A wall that is low enough for its jump.
    Jumpable = -1,
    Hole = -2,
}

impl World {
    /// Places are x and z.
    pub(crate) fn test_move(&self, entity: EntityRef, from: (f32, f32), (x, z): (f32, f32)) -> Passage {
        let this = &self[entity];
        if from == (x, z) {
            return Passage::Open;
        }
        let (y, depth, left) = (this.position.y, self.level.depth, self.camera.x);
        let too_deep = (this.obeys(MoveFlags::SUBJECT_TO_MIN_Z) && z < depth.min as f32)
            || (this.obeys(MoveFlags::SUBJECT_TO_MAX_Z) && z > depth.max as f32);
        let off_screen = x < left + 5.0 || x > left + (self.screen_width() - 5) as f32;
        if (too_deep && z != from.1) || (off_screen && this.obeys(MoveFlags::SUBJECT_TO_SCREEN)) {
            return Passage::Blocked;
        }
        if this.obeys(MoveFlags::SUBJECT_TO_HOLE) && self.is_open_pit(entity, x, z) {
            return Passage::Hole;
        }
        if this.obeys(MoveFlags::SUBJECT_TO_OBSTACLE) && self.obstacle_at(entity, x, z).is_some() {
            return Passage::Blocked;
        }
        if this.obeys(MoveFlags::SUBJECT_TO_PLATFORM)
            && let Some(in_way) = self.platform_in_way(entity, x, z)
        {
            let is_step = |below| below == in_way || apart(y, self.platform_top(below)) <= STEP_HEIGHT;
            if !self.platform_below(x, z, y + STEP_HEIGHT, Some(entity)).is_some_and(is_step) {
                return Passage::Blocked;
            }
        }
        let Some(wall) = self.wall_in_way(entity, x, z).map(|wall| &self.level.walls[wall]) else {
            return Passage::Open;
        };
        let beside = from.1 < wall.z && from.1 > wall.z - wall.depth;
        let clears =
            self.animation_of(entity, AnimationId::JUMP).is_some_and(|jump| wall.height < y + jump.range.x.max as f32);
        if beside && clears { Passage::Jumpable } else { Passage::Blocked }
    }

    /// Only the first obstacle there counts, and one with a platform is left to the rules for platforms.
    pub(super) fn obstacle_at(&self, entity: EntityRef, x: f32, z: f32) -> Option<EntityRef> {
        self.entities_near(entity, x, z, EntityType::OBSTACLE | EntityType::TRAP)
            .next()
            .filter(|&obstacle| !self.is_platform(obstacle))
    }

    pub(super) fn wall_in_way(&self, entity: EntityRef, x: f32, z: f32) -> Option<usize> {
        let this = &self[entity];
        self.highest_wall(x, z)
            .filter(|&wall| this.obeys(MoveFlags::SUBJECT_TO_WALL) && self.level.walls[wall].height > this.position.y)
    }
}
