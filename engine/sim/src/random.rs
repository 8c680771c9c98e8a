//! The game's one random generator. Rules and scripts share it, so every draw shifts all later ones.

/// A generator that yields OpenBOR's sequence for the same seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Random {
    pub state: u64,
}

impl Random {
    pub fn draw(&mut self) -> u32 {
        let stepped = self.state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        let low = (!stepped >> 16 ^ 0xAC05) & 0xFFFF;
        let multiplier = ((low & 0x1234) << 16 | low) << 8;
        self.state = stepped.rotate_right(4).wrapping_mul(multiplier);
        (self.state >> 16) as u32
    }

    /// One of 10,000 steps from zero towards `limit`. A limit of zero draws nothing.
    pub fn up_to(&mut self, limit: f32) -> f32 {
        if limit == 0.0 { 0.0 } else { (self.draw() % 10_000) as f32 / (10_000.0 / limit) }
    }
}
