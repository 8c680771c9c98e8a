//! A level's images and slopes.

use std::sync::Arc;

use crate::{DrawMethod, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LayerKind {
    #[default]
    BackLayer,
    FrontLayer,
    Panel,
    FrontPanel,
    Water,
    Background,
    Generic,
}

/// An image of the scenery.
///
/// Its left edge is drawn at `offset.x - camera_x * (1 - ratio_x)`, and likewise from top to bottom. An endless layer
/// starts 20,000 images before that and repeats 40,000 times.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    pub kind: LayerKind,
    pub image: Arc<str>,
    pub alpha_mask: Option<Arc<str>>,
    pub size: Point,
    /// The depth at which it is drawn.
    pub z: i32,
    pub ratio_x: f32,
    pub ratio_z: f32,
    pub offset: Point,
    /// The gap between repeats.
    pub spacing: Point,
    pub draw_method: DrawMethod,
    /// How much it moves with the level's background speed.
    pub speed_ratio: f32,
    pub enabled: bool,
    pub quakes: bool,
    pub neon: bool,
}

/// A rectangle of ground with a height for each pixel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Basemap {
    pub x: i32,
    pub z: i32,
    pub width: i32,
    pub depth: i32,
    /// Rows of `width` heights, from the far edge.
    pub heights: Arc<[f32]>,
}

/// The arguments of `basemap`: a slope along x.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ramp {
    pub x: f32,
    /// The near edge.
    pub z: f32,
    pub width: f32,
    pub depth: f32,
    pub left_height: f32,
    pub right_height: f32,
    /// The x past which, going uphill, it stays at its top; 0 for none.
    pub level_from: i32,
}

impl Basemap {
    /// The most pixels that one base map may cover.
    pub const MAX_AREA: usize = 1 << 24;

    /// The heights of a slope, or `None` if it is larger than [`Self::MAX_AREA`].
    pub fn ramp(ramp: Ramp) -> Option<Self> {
        let (width, depth) = (ramp.width as i32, ramp.depth as i32);
        let (columns, rows) = (width.max(0) as usize, depth.max(0) as usize);
        let area = columns.checked_mul(rows).filter(|&area| area <= Self::MAX_AREA)?;
        let heights = (0..area).map(|cell| ramp.height((cell % columns) as f32)).collect();
        Some(Self { x: ramp.x as i32, z: (ramp.z - ramp.depth) as i32, width, depth, heights })
    }
}

impl Ramp {
    fn height(&self, column: f32) -> f32 {
        let rises = self.left_height <= self.right_height;
        let (low, high) = (self.left_height.min(self.right_height), self.left_height.max(self.right_height));
        let climb = column * ((high - low) / (self.width - 1.0));
        let (x, level_from) = (column + self.x, self.level_from as f32);
        let on_top = self.level_from != 0 && if rises { x >= level_from } else { x <= level_from };
        if on_top || (rises && column == self.width - 1.0) {
            high
        } else if rises {
            climb + low
        } else {
            high - climb
        }
    }
}
