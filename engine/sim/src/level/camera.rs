//! The camera follows the players, and how far it has come is how far the level has.

use borscope_module::{Cheats, Scroll};
use borscope_traces::event::Tick;

use crate::numbers::within;
use crate::world::World;

#[derive(Clone, Copy, Default)]
pub(crate) struct Camera {
    pub x: f32,
    pub y: f32,
    /// How far it went in this tick.
    pub moved_x: f32,
    pub moved_y: f32,
    /// A clock that is set back holds the level until it gets here again.
    pub updated_at: Tick,
    pub limits_x: Limits,
    pub limits_y: Limits,
    /// The point that it may not go back past.
    pub blockade: f32,
    /// A lift rises a pixel on every second tick.
    pub(super) lift_is_due: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Limits {
    pub min: f32,
    pub max: f32,
}

impl From<borscope_module::Span> for Limits {
    fn from(span: borscope_module::Span) -> Self {
        Self { min: span.min as f32, max: span.max as f32 }
    }
}

/// One axis of the camera's travel.
#[derive(Clone, Copy)]
struct Rail {
    at: f32,
    /// Where it would have to be to have the players in the middle.
    ideal: f32,
    limits: Limits,
    length: f32,
    speed: f32,
}

impl Rail {
    fn towards(self, goal: f32) -> f32 {
        within(goal, self.at - self.speed, self.at + self.speed)
    }

    /// Along the axis that the level does not run on, it simply follows.
    fn follow(self) -> f32 {
        let goal = if self.ideal > self.limits.max { self.limits.max } else { self.ideal.max(self.limits.min) };
        self.towards(goal).min(self.length).max(0.0)
    }

    /// Along the level it only goes onwards, unless there is a point that it may return to.
    fn advance(self, is_reversed: bool, blockade: Option<f32>) -> f32 {
        let goal = within(self.ideal, self.limits.min, self.limits.max);
        self.towards(match blockade {
            Some(blockade) if is_reversed => goal.min(self.length - blockade),
            Some(blockade) => goal.max(blockade),
            None if is_reversed => goal.min(self.at),
            None => goal.max(self.at),
        })
    }
}

impl World {
    pub(super) fn move_camera(&mut self) {
        let (from, settings) = (self.camera, &self.level.settings);
        let is_sideways = self.level.scrolls(Scroll::LEFT | Scroll::RIGHT);
        let ideal = |place: &dyn Fn(borscope_module::Vec3) -> f32, at: f32, size: i32, offset: i32| {
            let places = self.player_entities().map(|player| place(self[player].position));
            let (low, high) =
                places.map(|place| (place, place)).reduce(|all, next| (all.0.min(next.0), all.1.max(next.1)))?;
            Some(if high - low > size as f32 { at } else { (low + high) / 2.0 - (size / 2) as f32 + offset as f32 })
        };
        let follows_jumps = is_sideways && settings.camera_type == 1;
        let (width, height, speed) = (self.screen_width(), self.screen_height(), settings.scroll_speed);
        let Some(x) = ideal(&|at| at.x, from.x, width, settings.camera_offset_x) else { return };
        let Some(y) =
            ideal(&|at| if follows_jumps { at.z - at.y } else { at.z }, from.y, height, settings.camera_offset_z)
        else {
            return;
        };
        let hem = if !is_sideways {
            0
        } else if settings.rocking == 0 {
            12
        } else {
            16
        };
        let across = Rail {
            at: from.x,
            ideal: x,
            limits: from.limits_x,
            length: settings.width.wrapping_sub(width) as f32,
            speed,
        };
        let down = Rail {
            at: from.y,
            ideal: y,
            limits: from.limits_y,
            length: (settings.panel_size.y - hem - height) as f32,
            speed,
        };
        let is_free = !self.level.waiting || self.settings.cheats.contains(Cheats::IMPLACABLE_ACTIVE);
        if is_sideways {
            self.camera.x = if is_free { self.travel(across, !self.level.scrolls(Scroll::RIGHT)) } else { from.x };
            self.camera.y = down.follow();
        } else if self.level.scrolls(Scroll::INWARD | Scroll::OUTWARD) {
            self.camera.y = if is_free { self.travel(down, !self.level.scrolls(Scroll::OUTWARD)) } else { from.y };
            self.camera.x = across.follow();
        } else if is_free && self.level.is_lift() {
            self.camera.y += f32::from(u8::from(from.lift_is_due));
            (self.camera.lift_is_due, self.level.progress) = (!from.lift_is_due, self.camera.y as i32);
        }
        (self.camera.moved_x, self.camera.moved_y) = (self.camera.x - from.x, self.camera.y - from.y);
    }

    /// At the end of the rail progress goes on by the tick, so that entries beyond it still come.
    fn travel(&mut self, rail: Rail, is_reversed: bool) -> f32 {
        let wanted = rail.advance(is_reversed, self.level.scrolls(Scroll::BACK).then_some(self.camera.blockade));
        let at = wanted.min(rail.length).max(0.0);
        let is_at_end = match is_reversed {
            true => at <= 0.0,
            false if self.level.scrolls(Scroll::OUTWARD) => wanted > rail.length,
            false => at >= rail.length,
        };
        let covered = if is_reversed { rail.length - at } else { at };
        self.level.progress = if is_at_end { self.level.progress.wrapping_add(1) } else { covered as i32 };
        at
    }
}
