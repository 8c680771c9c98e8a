//! How one pixel goes onto another.

use borscope_module::{Blend, DrawMethod};

use crate::Pixel;

#[derive(Clone, Copy)]
pub(crate) struct Brush {
    blend: Blend,
    /// How much of each channel comes through in the averaging mode.
    weights: [u8; 3],
    fill: Option<Pixel>,
    tint: Option<(Blend, Pixel)>,
}

pub(crate) fn unpack(colour: i32) -> Pixel {
    let [red, green, blue, _] = colour.to_le_bytes();
    [red, green, blue, 255]
}

impl Brush {
    pub fn of(method: &DrawMethod) -> Self {
        Self {
            blend: method.blend,
            weights: if method.channels == [255; 3] { [128; 3] } else { method.channels },
            fill: (method.fill_colour != 0).then(|| unpack(method.fill_colour)),
            tint: (method.tint.0 > 0).then(|| (method.tint, unpack(method.tint_colour))),
        }
    }

    pub fn is_plain(self) -> bool {
        self.blend.0 <= 0 && self.fill.is_none() && self.tint.is_none()
    }

    #[inline]
    pub fn apply(self, over: Pixel, under: &mut Pixel) {
        if over[3] != 0 {
            let over = self.fill.unwrap_or(over);
            let over = self.tint.map_or(over, |(mode, tint)| mix(mode, tint, over, [128; 3]));
            *under = mix(self.blend, over, *under, self.weights);
        }
    }
}

#[inline]
fn mix(mode: Blend, over: Pixel, under: Pixel, weights: [u8; 3]) -> Pixel {
    let screen = |first: u32, second: u32| 255 - (255 - first) * (255 - second) / 255;
    let contrast =
        |leader: u32, other: u32| if leader < 128 { leader * other * 2 / 255 } else { screen(leader * 2 - 255, other) };
    let channel = |index: usize| {
        let [over, under, weight] = [over[index], under[index], weights[index]].map(u32::from);
        (match mode {
            Blend::SCREEN => screen(over, under),
            Blend::MULTIPLY => over * under / 255,
            Blend::OVERLAY => contrast(under, over),
            Blend::HARD_LIGHT => contrast(over, under),
            Blend::DODGE => (under * 256 / (256 - over)).min(255),
            Blend::AVERAGE => (over * weight + under * (255 - weight)) / 255,
            _ => over,
        }) as u8
    };
    [channel(0), channel(1), channel(2), 255]
}
