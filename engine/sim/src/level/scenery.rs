//! What a level looks like at this moment. No rule depends on it, but scripts can read it.

use borscope_module::{Blend, Point};
use borscope_traces::event::Tick;

use crate::world::World;

#[derive(Clone)]
pub(crate) struct Scenery {
    pub quake: i32,
    pub quake_fades_at: Tick,
    /// How far the backgrounds have slid by themselves.
    pub travelled: (f32, f32),
    pub palette: i32,
    pub light: Point,
    pub shadow_colour: i32,
    pub shadow_blend: Blend,
    pub shadow_opacity: i32,
}

impl Default for Scenery {
    fn default() -> Self {
        Self {
            quake: 0,
            quake_fades_at: Tick(0),
            travelled: (0.0, 0.0),
            palette: 0,
            light: Point { x: 128, y: 64 },
            shadow_colour: 0x40_40_40,
            shadow_blend: Blend::MULTIPLY,
            shadow_opacity: 255,
        }
    }
}

impl World {
    pub(super) fn update_scenery(&mut self) {
        let (slides, second) = (!self.all_frozen() && self.now != Tick(0), self.second());
        let (scenery, settings) = (&mut self.level.scenery, &self.level.settings);
        if slides {
            let rocking =
                if settings.rocking == 0 { 0.0 } else { (30.0 / second as f32).copysign(settings.background_speed_x) };
            scenery.travelled.0 += settings.background_speed_x / 30.0 * 4.0 + rocking;
            scenery.travelled.1 += settings.background_speed_y / 30.0 * 4.0;
        }
        if self.now >= scenery.quake_fades_at {
            (scenery.quake, scenery.quake_fades_at) = (scenery.quake / 2, self.now + second / 25);
        }
    }
}
