//! Arithmetic that must round as OpenBOR's does: it stores 32-bit floats, but most of its constants are doubles.

pub fn scaled(value: f32, factor: f64) -> f32 {
    (f64::from(value) * factor) as f32
}

pub fn shifted(value: f32, by: f64) -> f32 {
    (f64::from(value) + by) as f32
}

pub fn apart(first: f32, second: f32) -> f32 {
    (first - second).abs()
}

/// Like `clamp`, but limits that cross are allowed, and then the lower one is tried first.
pub fn within<T: PartialOrd>(value: T, low: T, high: T) -> T {
    if value < low {
        low
    } else if value > high {
        high
    } else {
        value
    }
}
