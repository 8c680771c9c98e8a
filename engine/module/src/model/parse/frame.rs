//! `frame`, and the commands before it that say how the frame is shown and moved.

use std::sync::Arc;

use super::Parser;
use super::boxes::Boxes;
use crate::commands::{Row, play, show};
use crate::text::Line;
use crate::*;

/// The next frame. Its sound, mask and children are its own; the rest lasts until the next `anim`.
#[derive(Default)]
pub(super) struct Draft {
    pub boxes: Boxes,
    pub children: Vec<ChildSpawn>,
    pub child_index: i32,
    offset: Point,
    step: Vec3<i32>,
    base: Option<i32>,
    idle: bool,
    platform: Option<Platform>,
    sound: Sound,
    alpha_mask: Option<Arc<str>>,
    shadow: Option<i32>,
    shadow_position: Option<Point>,
    /// Frames share it until a command changes it.
    draw_method: Arc<DrawMethod>,
}

/// Both forms are measured in the image.
#[derive(Clone, Copy)]
enum Platform {
    /// With a place of its own.
    Placed(Terrain),
    /// Under the entity, with its corners given.
    Underfoot(Terrain),
}

pub(super) const ROWS: &[Row<Parser>] = &[
    play("frame", Parser::add_frame),
    play("delay", |file, line| file.delay = if line.is(1, "infinite") { i32::MIN } else { line.int(1) }),
    play("offset", |file, line| file.next_frame.offset = line.point(1)),
    play("move", |file, line| file.next_frame.step.x = line.int(1)),
    play("movea", |file, line| file.next_frame.step.y = line.int(1)),
    play("movez", |file, line| file.next_frame.step.z = line.int(1)),
    play("seta", |file, line| file.next_frame.base = Some(line.int(1))),
    play("idle", |file, line| file.next_frame.idle = line.on(1)),
    play("platform", |file, line| {
        let numbers = |skipped: usize| {
            Terrain::from_numbers(std::array::from_fn(|place| {
                place.checked_sub(skipped).map_or(0.0, |at| line.float(at + 1))
            }))
        };
        file.next_frame.platform =
            Some(if line.has(7) { Platform::Placed(numbers(0)) } else { Platform::Underfoot(numbers(2)) });
        file.settings().has_platforms = true;
    }),
    show("sound", |file, line| file.next_frame.sound = file.sound(line)),
    show("fshadow", |file, line| file.next_frame.shadow = (!line.is(1, "none")).then(|| line.int(1))),
    show("shadowcoords", |file, line| file.next_frame.shadow_position = Some(line.point(1))),
    show("alphamask", |file, line| {
        file.animation(line);
        if file.next_frame.alpha_mask.replace(line.image(1)).is_some() {
            line.error(0, "this frame already has a mask");
        }
    }),
    show("drawmethod", |file, line| set_draw_method(Arc::make_mut(&mut file.next_frame.draw_method), line)),
    show("nodrawmethod", |file, _| Arc::make_mut(&mut file.next_frame.draw_method).flags -= DrawFlags::ENABLED),
];

impl Parser {
    fn add_frame(&mut self, line: &Line) {
        let sprite = (!line.is(1, "none")).then(|| line.image(1));
        if !self.own_palettes && self.model.palette.is_none() {
            self.model.palette = sprite.clone();
        }
        let draft = &mut self.next_frame;
        let offset = draft.offset;
        let frame = Frame {
            alpha_mask: sprite.as_ref().and_then(|_| draft.alpha_mask.take()),
            sprite,
            offset,
            // `delay infinite` overflows to no delay at all.
            delay: (i64::from(self.delay) * i64::from(line.module().settings().game_speed) / 100) as i32,
            step: draft.step,
            base: draft.base.unwrap_or(-1),
            idle: draft.idle,
            vulnerable: draft.boxes.declares_bodies(),
            attacks: draft.boxes.attacks_from(offset, self.model.settings.grab_distance),
            bodies: draft.boxes.bodies_from(offset),
            entity_box: draft.boxes.entity_box_from(offset),
            entity_box_tag: 0,
            platform: draft.platform.map(|platform| platform.from(offset)).filter(|platform| platform.height != 0.0),
            children: std::mem::take(&mut draft.children),
            sound: std::mem::take(&mut draft.sound),
            shadow: Some(draft.shadow.unwrap_or(-1)),
            shadow_offset: draft.shadow_position.map_or_else(Point::default, |position| position.relative_to(offset)),
            draw_method: draft.draw_method_from(offset),
            line: line.number(),
        };
        (draft.boxes.index, draft.child_index) = (0, 0);
        let declares_attacks = draft.boxes.declares_attacks();
        let animation = self.animation(line);
        animation.declares_attacks |= declares_attacks;
        animation.declares_bodies |= frame.vulnerable;
        animation.has_entity_boxes |= frame.entity_box.is_some();
        animation.frames.push(frame);
    }
}

impl Draft {
    fn draw_method_from(&self, offset: Point) -> Option<Arc<DrawMethod>> {
        let method = &self.draw_method;
        method.flags.contains(DrawFlags::ENABLED).then(|| match method.clip_size.x {
            0 => method.clone(),
            _ => Arc::new(DrawMethod { clip_origin: method.clip_origin.relative_to(offset), ..**method }),
        })
    }
}

impl Platform {
    fn from(self, offset: Point) -> Terrain {
        let (x, y) = (offset.x as f32, offset.y as f32);
        match self {
            Self::Placed(area) => Terrain { x: area.x - x, z: area.z - y, ..area },
            Self::Underfoot(area) => Terrain {
                z: 3.0,
                upper_left: area.upper_left - x,
                lower_left: area.lower_left - x,
                upper_right: area.upper_right - x,
                lower_right: area.lower_right - x,
                depth: area.depth + 3.0,
                ..area
            },
        }
    }
}

fn set_draw_method(method: &mut DrawMethod, line: &Line) {
    let or_first = |index| if line.has(index) { index } else { 2 };
    let scale = |index| truncate(line.float(or_first(index)) * 256.0);
    let channel = |index| truncate(line.float(or_first(index)) * 255.0) as u8;
    match line.lower(1).as_str() {
        _ if line.is_numeric(1) => {
            (method.scale, method.shift_x) = (line.point(1), line.int(5));
            (method.blend, method.remap) = (Blend(line.int(6)), line.int(7));
            (method.fill_colour, method.rotate) = (line.colour(8), line.int(9) as f32);
            for (flag, index) in [(DrawFlags::FLIP_X, 3), (DrawFlags::FLIP_Y, 4), (DrawFlags::FLIP_ROTATE, 10)] {
                method.flags.set(flag, line.on(index));
            }
        }
        "scale" => method.scale = Point { x: scale(2), y: scale(3) },
        "scalex" => method.scale.x = scale(2),
        "scaley" => method.scale.y = scale(2),
        "shiftx" => method.shift_x = scale(2),
        "xrepeat" => method.repeat.x = line.int(2),
        "yrepeat" => method.repeat.y = line.int(2),
        "xspan" => method.span.x = line.int(2),
        "yspan" => method.span.y = line.int(2),
        "flipx" => method.flags.set(DrawFlags::FLIP_X, line.on(2)),
        "flipy" => method.flags.set(DrawFlags::FLIP_Y, line.on(2)),
        "fliprotate" => method.flags.set(DrawFlags::FLIP_ROTATE, line.on(2)),
        "rotate" => method.rotate = line.int(2) as f32,
        "fillcolor" => method.fill_colour = line.colour(2),
        "remap" => method.remap = line.int(2),
        "channel" => method.channels = [2, 3, 4].map(channel),
        "channelr" => method.channels[0] = channel(2),
        "channelg" => method.channels[1] = channel(2),
        "channelb" => method.channels[2] = channel(2),
        "tintmode" => method.tint = Blend(line.int(2)),
        "tintcolor" => method.tint_colour = line.colour(2),
        "alpha" => method.blend = Blend(line.int(2)),
        "clip" => (method.clip_origin, method.clip_size) = (line.point(2), line.point(4)),
        _ => line.unknown(Severity::Warning, 1, "part of a draw method", []),
    }
    for (scale, flip) in [(&mut method.scale.x, DrawFlags::FLIP_X), (&mut method.scale.y, DrawFlags::FLIP_Y)] {
        if *scale < 0 {
            *scale = scale.wrapping_neg();
            method.flags.toggle(flip);
        }
    }
    method.rotate = method.rotate.rem_euclid(360.0);
    method.flags |= DrawFlags::ENABLED;
}
