//! A world as something to look at. Nothing here changes it.

mod backdrop;
mod figures;
mod inspect;
mod outlines;
mod sprites;
mod values;

pub use figures::{Colouring, Drawn, Figure};
pub use inspect::{Call, Section};
pub use outlines::{Area, Outlines, Standing};
pub use values::{Place, Reading, Variable};

use crate::world::World;

impl World {
    /// All that is on the screen, from the back to the front.
    pub fn display_list(&self) -> Vec<Drawn> {
        let mut list = Vec::new();
        self.draw_backdrop(&mut list);
        self.entities.existing().for_each(|(entity, _)| self.draw_entity(entity, &mut list));
        list.extend(self.scripted_drawings());
        list.sort_by_key(|drawn| (drawn.z, drawn.order));
        list
    }

    /// The point of the level at the screen's top left corner.
    fn view_origin(&self, shakes: bool) -> (f32, f32) {
        if !self.level.active {
            return (0.0, 0.0);
        }
        let top = if self.level.is_lift() { 0.0 } else { self.camera.y };
        (self.camera.x, top - if shakes { self.shake() as f32 } else { 0.0 })
    }

    /// How far down the picture is pushed. At rest it sits 4 pixels up, which leaves room to shake in.
    fn shake(&self) -> i32 {
        let quake = self.level.scenery.quake;
        let turn = self.now.0 as f32 / (self.second() * 4) as f32 * std::f32::consts::TAU;
        let swell = match self.level.settings.rocking {
            0 => 0,
            1 => (4.5 + 4.5 * (turn - 0.6).sin()) as i32,
            _ => 2 + (self.now.0 / 50 % 2) as i32,
        };
        quake.wrapping_add(if quake < 0 { 4 } else { -4 }).wrapping_sub(swell)
    }
}
