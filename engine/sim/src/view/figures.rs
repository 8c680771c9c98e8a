//! The things that a picture is made of.

use std::sync::Arc;

use borscope_module::{DrawMethod, Point};

#[derive(Clone)]
pub struct Drawn {
    pub at: Point,
    pub z: i32,
    /// Decides between those of one depth.
    pub order: i32,
    pub figure: Figure,
    pub method: DrawMethod,
}

#[derive(Clone)]
pub enum Figure {
    /// Colour 0 of a sprite is clear. That of a background is only if its drawmethod says so.
    Image {
        path: Arc<str>,
        centre: Point,
        colouring: Colouring,
        is_sprite: bool,
    },
    Box {
        size: Point,
        colour: i32,
    },
    Line {
        to: Point,
        colour: i32,
    },
    Text {
        font: i32,
        text: Arc<str>,
    },
    /// A script's own screen, by what has been drawn on it.
    Screen {
        size: Point,
        contents: Arc<Vec<Drawn>>,
    },
    /// All of the main picture that lies between two depths.
    Slice {
        nearest: i32,
        furthest: i32,
    },
}

/// Where an indexed image takes its colours from.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Colouring {
    /// None for the image's own palette.
    pub palette: Option<Arc<str>>,
    /// Two images that differ as the colours are to be exchanged.
    pub remap: Option<(Arc<str>, Arc<str>)>,
}
