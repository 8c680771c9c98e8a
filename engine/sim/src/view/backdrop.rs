//! The level's layers.

use borscope_module::{DrawMethod, Layer, Point};

use super::{Colouring, Drawn, Figure};
use crate::world::World;

/// More copies of a layer than this cannot be told apart on any screen.
const MOST_COPIES: usize = 128;

impl World {
    pub(super) fn draw_backdrop(&self, list: &mut Vec<Drawn>) {
        let palette = (self.level.scenery.palette as usize)
            .checked_sub(1)
            .and_then(|index| self.level.palettes.get(index))
            .cloned();
        for (layer, order) in self.level.layers.iter().zip(0..).filter(|(layer, _)| layer.enabled) {
            let mut method = DrawMethod { repeat: Point { x: 1, y: 1 }, ..layer.draw_method };
            method.water.wave_time = (self.now.0 as f32 * method.water.wave_speed) as i32;
            let colouring = Colouring { palette: palette.clone(), remap: None };
            let figure =
                Figure::Image { path: layer.image.clone(), centre: Point::default(), colouring, is_sprite: false };
            list.extend(self.copies_in_sight(layer).map(|at| Drawn {
                at,
                z: layer.z,
                order,
                figure: figure.clone(),
                method,
            }));
        }
    }

    fn copies_in_sight(&self, layer: &Layer) -> impl Iterator<Item = Point> {
        let (travelled, repeat) = (self.level.scenery.travelled, layer.draw_method.repeat);
        let start = |offset: i32, camera: f32, slid: f32, ratio: f32| {
            (f64::from(offset) - f64::from(camera + slid * layer.speed_ratio) * f64::from(1.0 - ratio)) as i64
        };
        let sway = i64::from(layer.draw_method.water.amplitude).abs() * 2;
        let along = move |start: i64, size: i32, spacing: i32, count: i32, screen: i32| {
            let stride = (i64::from(size) + i64::from(spacing)).max(1);
            let places = ((-start - sway - i64::from(size)).max(0) / stride..count.into())
                .map(move |copy| start + copy * stride);
            places
                .take_while(move |&place| place < i64::from(screen) + sway)
                .take(MOST_COPIES)
                .map(|place| place as i32)
        };
        let columns = along(
            start(layer.offset.x, self.camera.x, travelled.0, layer.ratio_x),
            layer.size.x,
            layer.spacing.x,
            repeat.x,
            self.screen_width(),
        );
        let top = start(layer.offset.y, self.camera.y, travelled.1, layer.ratio_z)
            + if layer.quakes { self.shake().into() } else { 0 };
        along(top, layer.size.y, layer.spacing.y, repeat.y, self.screen_height())
            .flat_map(move |y| columns.clone().map(move |x| Point { x, y }))
    }
}
