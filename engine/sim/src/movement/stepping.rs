//! A step along the ground. Each kind of barrier in turn may cut it short along either axis.

use borscope_module::{AiMove, AnimationId, MoveFlags};
use borscope_traces::event::{Hook, Supplied};

use super::Passage;
use crate::World;
use crate::entity::EntityRef;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moved {
    Not,
    Partly,
    Whole,
}

/// Each has the value of its `PLANE_` constant.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    X = 0,
    Z = 2,
}

#[derive(Clone, Copy, PartialEq)]
struct Step {
    x: f32,
    z: f32,
}

impl Step {
    const NONE: Self = Self { x: 0.0, z: 0.0 };

    fn along(&mut self, axis: Axis) -> &mut f32 {
        if axis == Axis::X { &mut self.x } else { &mut self.z }
    }
}

impl World {
    pub(super) fn try_move(&mut self, entity: EntityRef, x: f32, z: f32) -> Moved {
        let wanted = Step { x, z };
        if wanted == Step::NONE || (self[entity].is_player() && self.walk_into_grab(entity)) {
            return Moved::Not;
        }
        let (mut step, shuns_holes) = (wanted, self.shuns_holes(entity));
        let barriers = [
            Self::stop_at_bounds,
            Self::stop_at_holes,
            Self::stop_at_obstacles,
            Self::stop_at_platforms,
            Self::stop_at_walls,
        ];
        for barrier in barriers {
            barrier(self, entity, &mut step);
            if step == Step::NONE {
                return Moved::Not;
            }
        }
        let at = self[entity].position;
        match self.test_move(entity, (at.x, at.z), (at.x + step.x, at.z + step.z)) {
            Passage::Open => {}
            Passage::Hole if !shuns_holes => {}
            _ => return Moved::Not,
        }
        self[entity].shift(step.x, step.z);
        for (distance, hook) in [(step.x, Hook::OnMoveX), (step.z, Hook::OnMoveZ)] {
            if distance != 0.0 {
                self.run_entity_hook(entity, hook, &[]);
            }
        }
        if step == wanted { Moved::Whole } else { Moved::Partly }
    }

    /// Every step of a player draws a number, whether or not anyone is there to grab (`player-walk`).
    fn walk_into_grab(&mut self, player: EntityRef) -> bool {
        let prey = self
            .rolls_for_grab(player)
            .then(|| self.entities_beside(player, self[player].faction.hostile_types).next());
        prey.flatten().is_some_and(|prey| self.try_grab(player, prey))
    }

    /// Where the step leads along one axis alone.
    fn reached(&self, entity: EntityRef, step: Step, axis: Axis) -> (f32, f32) {
        let at = self[entity].position;
        if axis == Axis::X { (at.x + step.x, at.z) } else { (at.x, at.z + step.z) }
    }

    fn stop_at_bounds(&mut self, entity: EntityRef, step: &mut Step) {
        let (at, depth) = (self[entity].position, self.level.depth);
        let (x, z) = (at.x + step.x, at.z + step.z);
        let (near, far) = (depth.max as f32, depth.min as f32);
        for (flag, limit, is_past) in
            [(MoveFlags::SUBJECT_TO_MIN_Z, far, z < far), (MoveFlags::SUBJECT_TO_MAX_Z, near, z > near)]
        {
            if is_past && self[entity].obeys(flag) {
                step.z = limit - self[entity].position.z;
                self.run_entity_hook(entity, Hook::OnBlockDepth, &[]);
            }
        }
        let (left, right) = (self.camera.x + 10.0, self.camera.x + (self.screen_width() - 10) as f32);
        if (x < left || x > right) && self[entity].obeys(MoveFlags::SUBJECT_TO_SCREEN) {
            step.x = if x < left { left } else { right } - self[entity].position.x;
            self.run_entity_hook(entity, Hook::OnBlockScreen, &[]);
        }
    }

    fn shuns_holes(&self, entity: EntityRef) -> bool {
        let this = &self[entity];
        !self.level.holes.is_empty()
            && this.obeys(MoveFlags::SUBJECT_TO_HOLE)
            && this.is_idle()
            && !(this.in_air() || this.is_player() || this.settings.ai_move.contains(AiMove::IGNOREHOLES))
            && self.frame(entity).base <= 0
    }

    fn stop_at_holes(&mut self, entity: EntityRef, step: &mut Step) {
        for axis in [Axis::X, Axis::Z] {
            let (x, z) = self.reached(entity, *step, axis);
            if self.shuns_holes(entity) && self.is_open_pit(entity, x, z) {
                *step.along(axis) = 0.0;
            }
        }
    }

    fn stop_at_obstacles(&mut self, entity: EntityRef, step: &mut Step) {
        if !self[entity].obeys(MoveFlags::SUBJECT_TO_OBSTACLE) {
            return;
        }
        let mut met = None;
        for axis in [Axis::X, Axis::Z] {
            let (x, z) = self.reached(entity, *step, axis);
            let Some(obstacle) = self.obstacle_at(entity, x, z) else { continue };
            let (own, its) = (self[entity].position, self[obstacle].position);
            let offset = if axis == Axis::X { its.x - own.x } else { its.z - own.z };
            if if *step.along(axis) > 0.0 { offset >= 0.0 } else { offset <= 0.0 } {
                *step.along(axis) = 0.0;
                if met.replace(obstacle) != Some(obstacle) {
                    let locals = [(Supplied::Plane, (axis as i32).into()), (Supplied::Obstacle, obstacle.into())];
                    self.run_entity_hook(entity, Hook::OnBlockObstacle, &locals);
                }
            }
        }
        self.crash_if(met.is_some(), entity, AnimationId::HITOBSTACLE);
    }

    fn stop_at_platforms(&mut self, entity: EntityRef, step: &mut Step) {
        if self.entities.platforms().is_empty() || !self[entity].obeys(MoveFlags::SUBJECT_TO_PLATFORM) {
            return;
        }
        let mut met = false;
        for axis in [Axis::X, Axis::Z] {
            let (x, z) = self.reached(entity, *step, axis);
            if *step.along(axis) != 0.0
                && let Some(platform) = self.platform_in_way(entity, x, z)
            {
                (*step.along(axis), met) = (0.0, true);
                let locals = [(Supplied::Plane, (axis as i32).into()), (Supplied::Platform, platform.into())];
                self.run_entity_hook(entity, Hook::OnBlockPlatform, &locals);
            }
        }
        self.crash_if(met, entity, AnimationId::HITPLATFORM);
    }

    fn stop_at_walls(&mut self, entity: EntityRef, step: &mut Step) {
        let mut met = false;
        for axis in [Axis::X, Axis::Z] {
            let (x, z) = self.reached(entity, *step, axis);
            if *step.along(axis) != 0.0
                && let Some(index) = self.wall_in_way(entity, x, z)
            {
                let (wall, wanted_kind) = (self.level.walls[index], self[entity].settings.hit_wall_type);
                *step.along(axis) = 0.0;
                met |= wanted_kind < 0 || wanted_kind == wall.kind;
                // The script gets `index` and `plane` the wrong way round (`level-wall`).
                let locals = [
                    (Supplied::Height, wall.height.into()),
                    (Supplied::Depth, wall.depth.into()),
                    (Supplied::Type, wall.kind.into()),
                    (Supplied::Index, (axis as i32).into()),
                    (Supplied::Plane, (index as i32).into()),
                ];
                self.run_entity_hook(entity, Hook::OnBlockWall, &locals);
            }
        }
        self.crash_if(met, entity, AnimationId::HITWALL);
    }

    /// A falling entity shows that it has met a barrier, once for each fall.
    fn crash_if(&mut self, met: bool, entity: EntityRef, animation: AnimationId) {
        if met && self[entity].falling && !self[entity].hit_wall {
            self.play(entity, animation);
            self[entity].hit_wall = true;
        }
    }
}
