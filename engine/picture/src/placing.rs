//! Where an image's pixels land once it is flipped, scaled, slanted, turned or rippled.

use borscope_module::{DrawFlags, DrawMethod, Point, WaterMode};

use crate::blending::{Brush, unpack};
use crate::{Picture, Pixel};

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub width: usize,
    pub height: usize,
    pub pixels: Pixels<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Pixels<'a> {
    Indexed(&'a [u8], &'a [Pixel; 256]),
    Direct(&'a [Pixel]),
}

impl<'a> Source<'a> {
    pub fn of(picture: &'a Picture) -> Self {
        Self { width: picture.width, height: picture.height, pixels: Pixels::Direct(&picture.pixels) }
    }

    #[inline]
    pub fn at(self, x: usize, y: usize) -> Pixel {
        match self.pixels {
            _ if x >= self.width || y >= self.height => [0; 4],
            Pixels::Indexed(indices, palette) => palette[usize::from(indices[y * self.width + x])],
            Pixels::Direct(pixels) => pixels[y * self.width + x],
        }
    }
}

impl Picture {
    pub(crate) fn fill(&mut self, at: Point, size: Point, colour: i32, brush: Brush) {
        let within = |start: i32, length: i32, limit: usize| {
            let clamp = |edge: i32| edge.clamp(0, limit as i32) as usize;
            clamp(start)..clamp(start.saturating_add(length.max(0)))
        };
        for y in within(at.y, size.y, self.height) {
            self.pixels[y * self.width..][within(at.x, size.x, self.width)]
                .iter_mut()
                .for_each(|under| brush.apply(unpack(colour), under));
        }
    }

    /// Puts the source's `centre` at `at`. Each pixel of the picture asks which of the source's falls on it.
    pub(crate) fn place(&mut self, source: Source, at: Point, centre: Point, method: &DrawMethod) {
        let sign = |flag| if method.flags.contains(flag) { -1.0 } else { 1.0 };
        let (wide, tall) = (
            method.scale.x as f32 / 256.0 * sign(DrawFlags::FLIP_X),
            method.scale.y as f32 / 256.0 * sign(DrawFlags::FLIP_Y),
        );
        let (slant, (sine, cosine)) = (method.shift_x as f32 / 256.0, method.rotate.to_radians().sin_cos());
        let [[xx, xy], [yx, yy]] =
            [[wide * cosine, slant * tall * cosine - tall * sine], [wide * sine, slant * tall * sine + tall * cosine]];
        let determinant = xx * yy - xy * yx;
        if !determinant.is_normal() {
            return;
        }
        let centre = (centre.x as f32 + method.center.x as f32, centre.y as f32 + method.center.y as f32);
        let corners = [(0, 0), (source.width, 0), (0, source.height), (source.width, source.height)]
            .map(|(x, y)| (x as f32 - centre.0, y as f32 - centre.1));
        let extent = |origin: i32, (per_x, per_y): (f32, f32), slack: f32, limit: usize| {
            let [first, rest @ ..] = corners.map(|(x, y)| origin as f32 + x * per_x + y * per_y);
            let (low, high) =
                rest.into_iter().fold((first, first), |(low, high), next| (low.min(next), high.max(next)));
            ((low - slack).floor() as usize).min(limit)..((high + slack).ceil() as usize).min(limit)
        };
        let (brush, sway) = (
            Brush::of(method),
            if method.water.mode == WaterMode::SHEAR { 0.0 } else { method.water.amplitude as f32 },
        );
        let (columns, is_plain) = (extent(at.x, (xx, xy), sway.abs(), self.width), brush.is_plain());
        for y in extent(at.y, (yx, yy), 0.0, self.height) {
            let down = y as f32 + 0.5 - at.y as f32;
            let wave = (down * 360.0 / method.water.wavelength.max(1.0) + method.water.wave_time as f32).to_radians();
            let across =
                columns.start as f32 + 0.5 - at.x as f32 - if sway == 0.0 { 0.0 } else { (sway * wave.sin()).round() };
            let start = (
                centre.0 + (yy * across - xy * down) / determinant,
                centre.1 + (xx * down - yx * across) / determinant,
            );
            let stride = (yy / determinant, -yx / determinant);
            let row = self.pixels[y * self.width..].get_mut(columns.clone()).unwrap_or_default();
            match is_plain {
                true => source.lay(row, start, stride, |over, under| *under = over),
                false => source.lay(row, start, stride, |over, under| brush.apply(over, under)),
            }
        }
    }
}

impl Source<'_> {
    /// Gives `put` each solid pixel along a line through the source, with the pixel of `row` that it falls on.
    #[inline(always)]
    fn lay(self, row: &mut [Pixel], start: (f32, f32), stride: (f32, f32), put: impl Fn(Pixel, &mut Pixel)) {
        let put = |(over, under): (Pixel, &mut Pixel)| {
            if over[3] != 0 {
                put(over, under)
            }
        };
        if stride != (1.0, 0.0) {
            // In 65,536ths of a pixel.
            let [u, v, right, down] =
                [start.0, start.1, stride.0, stride.1].map(|number| (number.clamp(-1e9, 1e9) * 65536.0) as i64);
            let along = |step: i64| self.at(((u + step * right) >> 16) as usize, ((v + step * down) >> 16) as usize);
            return (0..).map(along).zip(row).for_each(put);
        }
        // Backgrounds, which are most of all pixels, lie row for row.
        let (x, y) = (start.0.floor() as isize, start.1.floor() as isize as usize);
        let (Some(row), true) = (row.get_mut(x.min(0).unsigned_abs()..), y < self.height) else { return };
        let span = y * self.width + self.width.min(x.max(0) as usize)..(y + 1) * self.width;
        match self.pixels {
            Pixels::Indexed(indices, palette) => {
                indices[span].iter().map(|&index| palette[usize::from(index)]).zip(row).for_each(put)
            }
            Pixels::Direct(pixels) => pixels[span].iter().copied().zip(row).for_each(put),
        }
    }
}
