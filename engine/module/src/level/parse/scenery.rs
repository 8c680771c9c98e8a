//! The commands for a level's images.

use std::sync::Arc;

use super::Parser;
use crate::commands::{Row, play, show};
use crate::text::{Line, Reader};
use crate::*;

/// The most panels that `order` may line up.
const MAX_PANELS: usize = 10_000;
const ENDLESS: i32 = -1;

#[derive(Default)]
pub(super) struct Draft {
    background: Option<Layer>,
    /// Every layer that is neither the background nor a panel.
    layers: Vec<Layer>,
    /// Each panel's images: plain, neon and translucent.
    panels: Vec<Vec<Layer>>,
    order: Vec<usize>,
    front_panels: i32,
    /// The mask for the next image.
    alpha_mask: Option<Arc<str>>,
}

pub(super) const ROWS: &[Row<Parser>] = &[
    play("panel", |file, line| {
        let images = file.panel(line, LayerKind::Panel);
        file.level.settings.panel_size = images[images.len() - 1].size;
        file.scenery.panels.push(images);
    }),
    play("order", Parser::extend_order),
    show("frontpanel", |file, line| {
        let images = file.panel(line, LayerKind::FrontPanel);
        file.scenery.layers.extend(images);
        file.scenery.front_panels += 1;
    }),
    show("background", |file, line| {
        let alpha_mask = file.scenery.alpha_mask.take();
        let mut layer = file.layer(line, LayerKind::Background, None);
        file.scenery.alpha_mask = alpha_mask;
        if !line.has(16) {
            layer.speed_ratio = 1.0;
        }
        if file.scenery.background.replace(layer).is_some() {
            line.error(0, "the level already has a background");
        }
    }),
    show("bglayer", |file, line| file.add_layer(line, LayerKind::BackLayer, None)),
    show("layer", |file, line| file.add_layer(line, LayerKind::Generic, Some(line.truncated(2)))),
    show("fglayer", |file, line| {
        file.add_layer(line, LayerKind::FrontLayer, Some(line.truncated(2).wrapping_add(file.depth.front_panel_z())));
    }),
    show("water", |file, line| {
        let mut layer = Layer { z: i32::MIN + 1, ratio_x: 0.5, ratio_z: 0.5, ..file.image(line, 1, LayerKind::Water) };
        let amplitude = line.int(2).max(1);
        let water = Water { mode: WaterMode::SINE, amplitude, wavelength: 40.0, wave_speed: 1.0, ..Water::default() };
        layer.draw_method = DrawMethod { blend: Blend::NONE, water, ..DrawMethod::default() };
        repeat(&mut layer, Point { x: ENDLESS, y: 1 });
        file.scenery.layers.push(layer);
    }),
    show("alphamask", |file, line| file.scenery.alpha_mask = Some(line.image(1))),
];

impl Parser {
    /// Puts the layers in the order in which scripts count them, and places what depends on the whole file.
    pub(super) fn arrange_scenery(&mut self, reader: &Reader) {
        let Draft { background, mut layers, panels, order, front_panels, .. } = std::mem::take(&mut self.scenery);
        let settings = &self.level.settings;
        let horizon = background.iter().chain(&layers).next().map_or(0, |layer| layer.size.y);
        for water in layers.iter_mut().filter(|layer| layer.kind == LayerKind::Water) {
            water.offset.y = horizon;
            if settings.rocking != 0 {
                let end_size = 1.0 + water.size.y as f32 / 11.0;
                water.draw_method.water =
                    Water { mode: WaterMode::SHEAR, begin_size: 1.0, end_size, ..Water::default() };
                water.speed_ratio = 2.0;
            }
        }
        for (layer, place) in layers.iter_mut().filter(|layer| layer.kind == LayerKind::FrontPanel).zip(0..) {
            layer.offset.x = layer.size.x.wrapping_mul(place);
            layer.spacing.x = layer.size.x.wrapping_mul(front_panels - 1);
        }
        for (&letter, place) in order.iter().zip(0..) {
            let Some(images) = panels.get(letter) else {
                let letter = char::from(b'a' + letter as u8);
                reader.whole_file(Severity::Warning, format!("`order` names panel `{letter}`, which is not declared"));
                continue;
            };
            let offset = Point { x: settings.panel_size.x.wrapping_mul(place), y: 0 };
            let ratio_z = if settings.scroll.intersects(Scroll::UP | Scroll::DOWN) { 1.0 } else { 0.0 };
            layers.extend(images.iter().map(|image| Layer { offset, ratio_z, ..image.clone() }));
        }
        self.level.layers = background.into_iter().chain(layers).collect();
    }

    fn extend_order(&mut self, line: &Line) {
        let letters = line.bytes(1);
        if !letters.iter().all(u8::is_ascii_alphabetic) {
            return line.error(1, "panels are named by the letters a to z");
        }
        if self.scenery.order.len() + letters.len() > MAX_PANELS {
            return line.error(1, format!("the level is more than {MAX_PANELS} panels long"));
        }
        self.scenery.order.extend(letters.iter().map(|letter| usize::from(letter.to_ascii_lowercase() - b'a')));
        self.level.settings.panel_count = self.scenery.order.len() as i32;
    }

    /// A layer that shows the image that a word names. Without the image it is as large as the screen.
    fn image(&mut self, line: &Line, index: usize, kind: LayerKind) -> Layer {
        let (image, video) = (line.image(index), line.module().video());
        let size = line.module().files().image_size(&image).unwrap_or_else(|error| {
            line.warn(index, format!("the image `{}` {error}", line.word(index)));
            Point { x: video.width, y: video.height }
        });
        Layer { kind, image, size, alpha_mask: self.scenery.alpha_mask.take(), enabled: true, ..Layer::default() }
    }

    fn panel(&mut self, line: &Line, kind: LayerKind) -> Vec<Layer> {
        let in_front = kind == LayerKind::FrontPanel;
        let plain_z = if in_front { self.depth.front_panel_z() } else { self.depth.panel_z() };
        let depths = [plain_z, self.depth.neon_panel_z(), self.depth.screen_panel_z()];
        let given = (1..=3).filter(|&index| index == 1 || (line.has(index) && !line.is(index, "none")));
        let part = |index: usize| {
            let mut layer =
                Layer { z: depths[index - 1], quakes: true, neon: index == 2, ..self.image(line, index, kind) };
            layer.draw_method.flags |= DrawFlags::BACKGROUND_TRANSPARENCY;
            if index == 3 {
                layer.draw_method.blend = Blend::SCREEN;
            }
            if in_front {
                (layer.ratio_x, layer.ratio_z) = (-0.4, 1.0);
                repeat(&mut layer, Point { x: ENDLESS, y: 1 });
            }
            layer
        };
        given.map(part).collect()
    }

    fn add_layer(&mut self, line: &Line, kind: LayerKind, z: Option<i32>) {
        let layer = self.layer(line, kind, z);
        self.scenery.layers.push(layer);
    }

    /// A command that gives no depth has its other numbers one place earlier, and lies behind everything.
    fn layer(&mut self, line: &Line, kind: LayerKind, z: Option<i32>) -> Layer {
        let at = |place: usize| place + usize::from(z.is_some());
        let standard_ratio = if kind == LayerKind::FrontLayer { 1.5 } else { 0.5 };
        let ratio = |place| if line.has(at(place)) { line.float(at(place)) } else { standard_ratio };
        let count = |place| if line.has(at(place)) { line.int(at(place)) } else { ENDLESS };
        let mut layer = Layer {
            z: z.unwrap_or(i32::MIN),
            ratio_x: ratio(2),
            ratio_z: ratio(3),
            offset: line.point(at(4)),
            spacing: line.point(at(6)),
            speed_ratio: line.float(at(16)),
            quakes: line.on(at(17)),
            neon: line.on(at(18)),
            ..self.image(line, 1, kind)
        };
        repeat(&mut layer, Point { x: count(8), y: count(9) });
        let DrawMethod { flags, blend, water, .. } = &mut layer.draw_method;
        flags.set(DrawFlags::BACKGROUND_TRANSPARENCY, line.on(at(10)));
        *blend = Blend(line.int(at(11)));
        water.mode = WaterMode(line.int(at(12)));
        if water.mode == WaterMode::SHEAR {
            (water.begin_size, water.end_size, water.perspective) =
                (line.float(at(13)), line.float(at(14)), line.int(at(15)));
        } else {
            (water.amplitude, water.wavelength, water.wave_speed) =
                (line.int(at(13)), line.float(at(14)), line.float(at(15)));
        }
        layer
    }
}

/// A negative count repeats the image without end, in both directions.
fn repeat(layer: &mut Layer, count: Point) {
    let spread = |offset: &mut i32, size: i32, count: i32| {
        if count >= 0 {
            return count;
        }
        *offset = offset.wrapping_sub(size.wrapping_mul(20_000));
        40_000
    };
    let x = spread(&mut layer.offset.x, layer.size.x, count.x);
    layer.draw_method.repeat = Point { x, y: spread(&mut layer.offset.y, layer.size.y, count.y) };
}
