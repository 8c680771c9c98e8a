//! Text in a game's own fonts, which are sheets of 16 by 16 letters.

use borscope_module::{Module, Point};
use borscope_sim::view::Colouring;

use crate::blending::Brush;
use crate::{Painter, Picture};

impl Painter {
    pub(crate) fn write(&mut self, module: &Module, picture: &mut Picture, at: Point, font: i32, text: &str) {
        let name =
            if font == 0 { "data/sprites/font".into() } else { format!("data/sprites/font{}", i64::from(font) + 1) };
        let Ok(path) = module.files().find_image(&name) else { return };
        let brush = Brush::of(&Default::default());
        self.images.with(module, path, &Colouring::default(), true, |sheet| {
            let (width, height) = (sheet.width / 16, sheet.height / 16);
            for (line, y) in text.lines().zip((i64::from(at.y)..picture.height as i64).step_by(height.max(1))) {
                let mut x = i64::from(at.x);
                for letter in line.bytes().map(usize::from) {
                    let cell = (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
                    let ink = cell
                        .map(|(column, row)| {
                            (column, row, sheet.at(letter % 16 * width + column, letter / 16 * height + row))
                        })
                        .filter(|dot| dot.2[3] != 0);
                    let columns = ink.clone().map(|(column, ..)| column);
                    let (first, last) = columns.clone().min().zip(columns.max()).unwrap_or((0, width / 3));
                    for (column, row, pixel) in ink {
                        let (x, y) = ((x + (column - first) as i64) as usize, (y + row as i64) as usize);
                        if x < picture.width && y < picture.height {
                            brush.apply(pixel, &mut picture.pixels[y * picture.width + x]);
                        }
                    }
                    x += (last - first + width.div_ceil(10)) as i64;
                    if x >= picture.width as i64 {
                        break;
                    }
                }
            }
        });
    }
}
