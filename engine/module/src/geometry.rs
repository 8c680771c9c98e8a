//! Points, spans and boxes. `x` runs along the level, `y` is height and `z` is depth.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vec3<T = f32> {
    pub x: T,
    pub y: T,
    pub z: T,
}

impl<T> Vec3<T> {
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }
}

/// A place or a size in an image or on the screen, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    #[must_use]
    pub fn relative_to(self, origin: Self) -> Self {
        Self { x: self.x.wrapping_sub(origin.x), y: self.y.wrapping_sub(origin.y) }
    }
}

/// The numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub min: i32,
    pub max: i32,
}

impl Span {
    pub const ALL: Self = Self::new(i32::MIN, i32::MAX);

    pub const fn new(min: i32, max: i32) -> Self {
        Self { min, max }
    }

    pub fn contains(self, value: i32) -> bool {
        self.min <= value && value <= self.max
    }
}

/// Where a target must be, measured from an entity that faces right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    pub x: Span,
    pub y: Span,
    pub z: Span,
    pub base: Span,
}

impl Reach {
    pub const ALL: Self = Self { x: Span::ALL, y: Span::ALL, z: Span::ALL, base: Span::ALL };
}

/// A collision box, measured from the feet of an entity that faces right.
///
/// As in an image, `top` and `bottom` grow downwards, so both are negative above the feet. Scripts know `right` and
/// `bottom` as width and height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hitbox {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
    /// The reach away from the viewer.
    pub behind: i32,
    /// The reach towards the viewer.
    pub in_front: i32,
}

/// A wall, hole or platform: a four-sided patch of ground with a height.
///
/// Its near edge lies at `z` and its far edge `depth` behind; the four corners are measured from `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terrain {
    pub x: f32,
    pub z: f32,
    pub upper_left: f32,
    pub lower_left: f32,
    pub upper_right: f32,
    pub lower_right: f32,
    pub depth: f32,
    pub height: f32,
    /// A number of the creator's own, for scripts.
    pub kind: i32,
}

impl Terrain {
    /// From the numbers of a `wall`, `hole` or `platform` line, in their order.
    pub fn from_numbers([x, z, upper_left, lower_left, upper_right, lower_right, depth, height]: [f32; 8]) -> Self {
        Self { x, z, upper_left, lower_left, upper_right, lower_right, depth, height, kind: 0 }
    }
}
