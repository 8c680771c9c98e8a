//! What scripts draw. It is kept as a list, and turned into pixels only when somebody looks.

use std::sync::Arc;

use borscope_module::{Blend, DrawFlags, DrawMethod, Point};
use borscope_script::Value;

use super::{Arguments, Functions, Outcome, show};
use crate::scripting::{Handle, Object};
use crate::view::{Colouring, Drawn, Figure};
use crate::world::World;

/// When a list reaches this, its older half goes: by then it has been drawn over.
const MOST_DRAWINGS: usize = 8192;

#[derive(Clone, Default)]
pub(super) struct Canvas {
    this_frame: Vec<Drawn>,
    /// What is shown, as scripts draw at any point of a frame.
    last_frame: Vec<Drawn>,
}

pub(super) static FUNCTIONS: Functions = &[&[
    show("drawstring", |world, given| {
        let text = Figure::Text { font: given.int(2)?, text: world.printed(given.at_least(4)?.get(3)).into() };
        queue(world, drawn(point(given, 0)?, given.int_or(4, 0)?, text, DrawMethod::default()))
    }),
    show("drawstringtoscreen", |world, given| {
        let text = Figure::Text { font: given.int(3)?, text: world.printed(given.at_least(5)?.get(4)).into() };
        onto(world, given.get(0), drawn(point(given, 1)?, 0, text, DrawMethod::default()))
    }),
    show("drawbox", |world, given| {
        queue(world, shape(point(given, 0)?, given.int(4)?, filled(point(given, 2)?), given.from(5))?)
    }),
    show("drawboxtoscreen", |world, given| {
        onto(world, given.get(0), shape(point(given, 1)?, 0, filled(point(given, 3)?), given.from(5))?)
    }),
    show("drawdot", |world, given| {
        queue(world, shape(point(given, 0)?, given.int(2)?, filled(Point { x: 1, y: 1 }), given.from(3))?)
    }),
    show("drawdottoscreen", |world, given| {
        onto(world, given.get(0), shape(point(given, 1)?, 0, filled(Point { x: 1, y: 1 }), given.from(3))?)
    }),
    show("drawline", |world, given| {
        queue(world, shape(point(given, 0)?, given.int(4)?, stroke(point(given, 2)?), given.from(5))?)
    }),
    show("drawlinetoscreen", |world, given| {
        onto(world, given.get(0), shape(point(given, 1)?, 0, stroke(point(given, 3)?), given.from(5))?)
    }),
    show("drawsprite", |world, given| {
        let sprite = drawn(point(given, 1)?, given.int(3)?, sprite(world, given.get(0))?, common_method(world));
        queue(world, Drawn { order: given.int_or(4, 0)?, ..sprite })
    }),
    show("drawspritetoscreen", |world, given| {
        let sprite = drawn(point(given, 2)?, 0, sprite(world, given.get(0))?, common_method(world));
        onto(world, given.get(1), sprite)
    }),
    show("drawscreen", |world, given| {
        let (at, z) = (point(given, 1)?, given.int(3)?);
        let Some(Object::Screen(size, contents)) = world.scripting.heap.get(given.get(0)) else {
            return Ok(Value::EMPTY);
        };
        let blended = |blend| DrawMethod {
            blend: Blend(blend),
            flags: DrawFlags::ENABLED | DrawFlags::BACKGROUND_TRANSPARENCY,
            ..DrawMethod::default()
        };
        let method = given.get(4).int().map_or_else(|| common_method(world), blended);
        queue(world, drawn(at, z, Figure::Screen { size: *size, contents: contents.clone() }, method))
    }),
    show("drawspriteq", |world, given| {
        let slice = Figure::Slice { furthest: given.int_or(2, i32::MIN)?, nearest: given.int_or(3, i32::MAX)? };
        onto(
            world,
            given.get(0),
            drawn(Point { x: given.int_or(4, 0)?, y: given.int_or(5, 0)? }, 0, slice, DrawMethod::default()),
        )
    }),
    show("clearspriteq", |world, _| Ok(world.scripting.surroundings.canvas.this_frame.clear().into())),
    show("allocscreen", |world, given| world.scripting.heap.allocate(Object::Screen(point(given, 0)?, Arc::default()))),
    show("clearscreen", |world, given| {
        Ok(contents(world, given.get(0)).map(|contents| *contents = Arc::default()).into())
    }),
]];

fn point(given: Arguments, first: usize) -> Outcome<Point> {
    Ok(Point { x: given.int(first)?, y: given.int(first + 1)? })
}

pub(super) fn drawn(at: Point, z: i32, figure: Figure, method: DrawMethod) -> Drawn {
    Drawn { at, z, order: 0, figure, method }
}

fn filled(size: Point) -> impl FnOnce(i32) -> Figure {
    move |colour| Figure::Box { size, colour }
}

fn stroke(to: Point) -> impl FnOnce(i32) -> Figure {
    move |colour| Figure::Line { to, colour }
}

/// `paint` is a colour and, if wanted, a blend mode.
fn shape(at: Point, z: i32, figure: impl FnOnce(i32) -> Figure, paint: Arguments) -> Outcome<Drawn> {
    Ok(drawn(at, z, figure(paint.int(0)?), DrawMethod { blend: Blend(paint.int_or(1, 0)?), ..DrawMethod::default() }))
}

fn common_method(world: &World) -> DrawMethod {
    Some(&world.scripting.surroundings.draw_method)
        .filter(|method| method.flags.contains(DrawFlags::ENABLED))
        .cloned()
        .unwrap_or_default()
}

/// A sprite's file and its centre. The file is None for a frame that shows nothing.
pub(super) fn sprite_file(world: &World, pointer: Value) -> Outcome<(Option<Arc<str>>, Point)> {
    Ok(match (Handle::of(pointer), world.scripting.heap.get(pointer)) {
        (_, Some(Object::Sprite(path))) => (Some(path.clone()), Point::default()),
        (Some(Handle::Icon((model, _))), _) => {
            (world.models.get(model).and_then(|model| model.settings.icons.normal.clone()), Point::default())
        }
        (Some(Handle::Sprite(place)), _) => {
            let frame = world.models.animation(place.animation).frames.get(usize::from(place.frame));
            frame.map(|frame| (frame.sprite.clone(), frame.offset)).unwrap_or_default()
        }
        _ => return Err(format!("expected a sprite, but got {}", world.describe(pointer))),
    })
}

fn sprite(world: &World, pointer: Value) -> Outcome<Figure> {
    let (path, centre) = sprite_file(world, pointer)?;
    let nothing = Figure::Box { size: Point::default(), colour: 0 };
    Ok(path.map_or(nothing, |path| Figure::Image { path, centre, colouring: Colouring::default(), is_sprite: true }))
}

fn add(list: &mut Vec<Drawn>, drawn: Drawn) -> Value {
    if list.len() == MOST_DRAWINGS {
        list.drain(..MOST_DRAWINGS / 2);
    }
    list.push(drawn).into()
}

fn queue(world: &mut World, drawn: Drawn) -> Outcome {
    Ok(add(&mut world.scripting.surroundings.canvas.this_frame, drawn))
}

fn contents(world: &mut World, screen: Value) -> Option<&mut Arc<Vec<Drawn>>> {
    if let Object::Screen(_, contents) = world.scripting.heap.get_mut(screen)? { Some(contents) } else { None }
}

/// What goes straight to the game's own screen is covered by the frame's picture.
fn onto(world: &mut World, screen: Value, drawn: Drawn) -> Outcome {
    Ok(contents(world, screen).map(|contents| add(Arc::make_mut(contents), drawn)).into())
}

impl World {
    pub(crate) fn present_drawings(&mut self) {
        let canvas = &mut self.scripting.surroundings.canvas;
        std::mem::swap(&mut canvas.this_frame, &mut canvas.last_frame);
        canvas.this_frame.clear();
    }

    pub(crate) fn scripted_drawings(&self) -> impl Iterator<Item = Drawn> {
        let surroundings = &self.scripting.surroundings;
        surroundings
            .canvas
            .last_frame
            .iter()
            .cloned()
            .chain(surroundings.text_objects.values().map(super::drawing::TextObject::drawn))
    }
}
