//! How a sprite or layer is drawn.

use crate::{Blend, DrawFlags, Point, WaterMode};

/// Scaling, flipping, colouring and blending, as the `drawmethod` command and scripts set them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawMethod {
    pub flags: DrawFlags,
    /// 256 is the natural size.
    pub scale: Point,
    /// The slant, in 256ths of a pixel for each row.
    pub shift_x: i32,
    /// Degrees.
    pub rotate: f32,
    pub center: Point,
    pub blend: Blend,
    /// The colour map, or -1 for the entity's own.
    pub remap: i32,
    /// A colour, as [`pack_colour`] gives it, that replaces every pixel; 0 for none.
    pub fill_colour: i32,
    pub repeat: Point,
    /// The distance between repeats; 0 for the image's size.
    pub span: Point,
    /// The opacity of red, green and blue under [`Blend::AVERAGE`].
    pub channels: [u8; 3],
    pub tint: Blend,
    pub tint_colour: i32,
    pub clip_origin: Point,
    /// A width of 0 clips nothing.
    pub clip_size: Point,
    pub water: Water,
    pub tag: i32,
}

/// Waves, which use the first four numbers, or a shear, which uses the last three.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Water {
    pub mode: WaterMode,
    pub amplitude: i32,
    pub wavelength: f32,
    pub wave_speed: f32,
    pub wave_time: i32,
    pub begin_size: f32,
    pub end_size: f32,
    pub perspective: i32,
}

impl Default for DrawMethod {
    fn default() -> Self {
        Self {
            flags: DrawFlags::ENABLED,
            scale: Point { x: 256, y: 256 },
            shift_x: 0,
            rotate: 0.0,
            center: Point::default(),
            blend: Blend::MODEL,
            remap: -1,
            fill_colour: 0,
            repeat: Point { x: 1, y: 1 },
            span: Point::default(),
            channels: [255; 3],
            tint: Blend::NONE,
            tint_colour: 0,
            clip_origin: Point::default(),
            clip_size: Point::default(),
            water: Water::default(),
            tag: 0,
        }
    }
}

/// A colour as the one number that scripts pass around: red is the lowest byte.
pub fn pack_colour(red: i32, green: i32, blue: i32) -> i32 {
    i32::from_le_bytes([red as u8, green as u8, blue as u8, 0])
}
