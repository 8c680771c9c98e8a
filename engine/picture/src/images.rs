//! Images and palettes, each decoded when it is first drawn.

use std::sync::Arc;

use borscope_module::{Image, Module, Palette, Pixels as Decoded, Point};
use borscope_sim::view::Colouring;
use rustc_hash::FxHashMap;

use crate::Picture;
use crate::placing::{Pixels, Source};

/// Past this many pixels, all are dropped and decoded again as they come up.
const MOST_PIXELS: usize = 40 << 20;

const PLACEHOLDER_SIDE: i32 = 32;

#[derive(Default)]
pub(crate) struct Images {
    decoded: FxHashMap<Arc<str>, Option<Image>>,
    pixels: usize,
    palettes: FxHashMap<Colouring, Option<Palette>>,
}

impl Images {
    /// Lends the image in these colours, or a chequered square if it cannot be read.
    pub fn with(
        &mut self,
        module: &Module,
        path: &Arc<str>,
        colouring: &Colouring,
        has_holes: bool,
        draw: impl FnOnce(Source),
    ) {
        if self.pixels > MOST_PIXELS {
            *self = Self::default();
        }
        let decode = || module.image(path).ok().inspect(|image| self.pixels += image.width * image.height);
        let Some(Image { width, height, pixels }) = self.decoded.entry(path.clone()).or_insert_with(decode) else {
            return draw(Source::of(&placeholder()));
        };
        match pixels {
            Decoded::TrueColour(pixels) => {
                draw(Source { width: *width, height: *height, pixels: Pixels::Direct(pixels) })
            }
            Decoded::Indexed { indices, palette: own } => {
                let chosen = self.palettes.entry(colouring.clone()).or_insert_with(|| palette(module, colouring));
                let mut colours = chosen.as_ref().unwrap_or(own).map(|[red, green, blue]| [red, green, blue, 255]);
                colours[0][3] = if has_holes { 0 } else { 255 };
                draw(Source { width: *width, height: *height, pixels: Pixels::Indexed(indices, &colours) });
            }
        }
    }
}

fn palette(module: &Module, colouring: &Colouring) -> Option<Palette> {
    let base = module.files().palette(colouring.palette.as_ref()?).ok()?;
    let indices = |path: &str| {
        if let Decoded::Indexed { indices, .. } = module.image(path).ok()?.pixels { Some(indices) } else { None }
    };
    let mut palette = base;
    if let Some((from, to)) = colouring.remap.as_ref().and_then(|(from, to)| indices(from).zip(indices(to))) {
        from.into_iter()
            .zip(to)
            .filter(|&(old, _)| old != 0)
            .for_each(|(old, new)| palette[usize::from(old)] = base[usize::from(new)]);
    }
    Some(palette)
}

fn placeholder() -> Picture {
    let mut picture = Picture::filled(Point { x: PLACEHOLDER_SIDE, y: PLACEHOLDER_SIDE }, [40, 0, 40, 255]);
    for (index, pixel) in picture.pixels.iter_mut().enumerate() {
        if (index % picture.width / 8 + index / picture.width / 8).is_multiple_of(2) {
            *pixel = [230, 60, 230, 255];
        }
    }
    picture
}
