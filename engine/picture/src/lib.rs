//! Turns a world's display list into pixels.
//!
//! This is done in software because games rely on palettes and on blend modes that a window's painter lacks.

mod blending;
mod images;
mod placing;
mod text;

use borscope_module::{DrawFlags, Module, Point};
use borscope_sim::view::{Drawn, Figure};

use blending::Brush;
use images::Images;
use placing::Source;

/// Red, green, blue, and 0 for clear or 255 for solid.
pub type Pixel = [u8; 4];

/// No screen that a script allocates is painted larger than this.
const LONGEST_SIDE: i32 = 4096;

#[derive(Clone, Default, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
}

/// Paints one game's pictures, and keeps the images that it has decoded for them.
#[derive(Default)]
pub struct Painter {
    images: Images,
}

impl Picture {
    fn filled(size: Point, pixel: Pixel) -> Self {
        let [width, height] = [size.x, size.y].map(|side| side.clamp(0, LONGEST_SIDE) as usize);
        Self { width, height, pixels: vec![pixel; width * height] }
    }
}

impl Painter {
    pub fn paint(&mut self, module: &Module, list: &[Drawn]) -> Picture {
        let mut picture = Picture::filled(Point { x: module.video().width, y: module.video().height }, [0, 0, 0, 255]);
        list.iter().for_each(|drawn| self.draw(module, &mut picture, drawn, list));
        picture
    }

    /// `whole` is the main picture's list, for the screens that hold a copy of it.
    fn draw(&mut self, module: &Module, picture: &mut Picture, drawn: &Drawn, whole: &[Drawn]) {
        let Drawn { at, ref method, .. } = *drawn;
        let has_holes = method.flags.contains(DrawFlags::BACKGROUND_TRANSPARENCY);
        match drawn.figure {
            Figure::Image { ref path, centre, ref colouring, is_sprite } => {
                self.images.with(module, path, colouring, is_sprite || has_holes, |source| {
                    picture.place(source, at, centre, method)
                });
            }
            Figure::Box { size, colour } => picture.fill(at, size, colour, Brush::of(method)),
            Figure::Line { to, colour } => {
                let (across, down) = (i64::from(to.x) - i64::from(at.x), i64::from(to.y) - i64::from(at.y));
                let steps = across.abs().max(down.abs()).clamp(1, LONGEST_SIDE.into());
                for step in 0..=steps {
                    let dot = Point {
                        x: (i64::from(at.x) + across * step / steps) as i32,
                        y: (i64::from(at.y) + down * step / steps) as i32,
                    };
                    picture.fill(dot, Point { x: 1, y: 1 }, colour, Brush::of(method));
                }
            }
            Figure::Text { font, ref text } => self.write(module, picture, at, font, text),
            Figure::Screen { size, ref contents } => {
                let mut screen = Picture::filled(size, [0, 0, 0, if has_holes { 0 } else { 255 }]);
                contents.iter().for_each(|inner| self.draw(module, &mut screen, inner, whole));
                picture.place(Source::of(&screen), at, Point::default(), method);
            }
            Figure::Slice { nearest, furthest } => {
                for part in whole.iter().filter(|part| {
                    (furthest..=nearest).contains(&part.z) && !matches!(part.figure, Figure::Screen { .. })
                }) {
                    let at = Point { x: part.at.x.wrapping_add(at.x), y: part.at.y.wrapping_add(at.y) };
                    self.draw(module, picture, &Drawn { at, ..part.clone() }, &[]);
                }
            }
        }
    }
}
