//! The commands that shape collision boxes.

use super::Parser;
use crate::commands::{Row, inert, play, show};
use crate::text::Line;
use crate::*;

/// The most boxes of one kind, or children, on one frame.
pub(super) const MAX_PER_FRAME: usize = 64;

/// The boxes of the next frame. Until then `left` and `top` are measured in the image, and `right` and `bottom` hold
/// the width and height.
#[derive(Default)]
pub(super) struct Boxes {
    /// Which attack box and which body box the commands apply to.
    pub index: i32,
    attacks: Vec<AttackBox>,
    bodies: Vec<BodyBox>,
    entity: Hitbox,
}

pub(super) const ROWS: &[Row<Parser>] = &[
    play("collision.index:4", |file, line| file.next_frame.boxes.index = line.int(1)),
    play("bbox", |file, line| {
        let area = &mut file.body(line).area;
        if set_rectangle(area, line) {
            (area.behind, area.in_front) = (line.int(5), line.int(if line.is_numeric(6) { 6 } else { 5 }));
        }
    }),
    play("bboxz", |file, line| set_depth(&mut file.body(line).area, line)),
    play("bbox.position.{x,y} bbox.size.{x,y}", |file, line| set_part(&mut file.body(line).area, line)),
    play("bbox.size.z.1 bbox.size.z.background:4", |file, line| file.body(line).area.behind = line.int(1)),
    play("bbox.size.z.2 bbox.size.z.foreground:4", |file, line| file.body(line).area.in_front = line.int(1)),
    play("bbox.effect.hit.flash.z.source:4", |file, line| file.body(line).flash.z_source = line.int(1)),
    show("bbox.effect.hit.flash.layer.adjust:4", |file, line| file.body(line).flash.layer_adjust = line.int(1)),
    show("bbox.effect.hit.flash.layer.source:4", |file, line| file.body(line).flash.layer_source = line.int(1)),
    play("attackz hitz", |file, line| set_depth(&mut file.attack_box(line).area, line)),
    play("attack.position.{x,y} attack.size.{x,y}", |file, line| set_part(&mut file.attack_box(line).area, line)),
    play("attack.size.z.1 attack.size.z.background:4", |file, line| file.attack_box(line).area.behind = line.int(1)),
    play("attack.size.z.2 attack.size.z.foreground:4", |file, line| file.attack_box(line).area.in_front = line.int(1)),
    play("ebox", |file, line| {
        let [left, top, right, bottom, behind, in_front] = line.ints();
        file.next_frame.boxes.entity = Hitbox { left, top, right, bottom, behind, in_front };
    }),
    play("eboxz", |file, line| set_depth(&mut file.next_frame.boxes.entity, line)),
    play("ebox.position.{x,y} ebox.size.{x,y}", |file, line| set_part(&mut file.next_frame.boxes.entity, line)),
    play("ebox.size.z.1", |file, line| file.next_frame.boxes.entity.behind = line.int(1)),
    play("ebox.size.z.2", |file, line| file.next_frame.boxes.entity.in_front = line.int(1)),
    inert("bbox.index ebox.index"),
];

impl Parser {
    pub(super) fn attack_box(&mut self, line: &Line) -> &mut AttackBox {
        let Boxes { index, ref mut attacks, .. } = self.next_frame.boxes;
        let fresh = AttackBox { index, area: Hitbox::default(), attack: Attack::standard(line.module().settings()) };
        numbered(attacks, line, |attack| attack.index == index, fresh)
    }

    fn body(&mut self, line: &Line) -> &mut BodyBox {
        let Boxes { index, ref mut bodies, .. } = self.next_frame.boxes;
        numbered(bodies, line, |body| body.index == index, BodyBox { index, ..BodyBox::default() })
    }
}

/// The item with the current index, which is added if it is new.
pub(super) fn numbered<'a, Item>(
    items: &'a mut Vec<Item>,
    line: &Line,
    is_current: impl Fn(&Item) -> bool,
    fresh: Item,
) -> &'a mut Item {
    let place = items.iter().position(is_current).unwrap_or_else(|| {
        if items.len() == MAX_PER_FRAME {
            line.error(0, format!("a frame can have at most {MAX_PER_FRAME} of these"));
            items.pop();
        }
        items.push(fresh);
        items.len() - 1
    });
    &mut items[place]
}

impl Boxes {
    pub fn declares_attacks(&self) -> bool {
        !self.attacks.is_empty()
    }

    pub fn declares_bodies(&self) -> bool {
        !self.bodies.is_empty()
    }

    /// An attack box with no depth reaches a third of the grab distance each way.
    pub fn attacks_from(&self, offset: Point, grab_distance: f32) -> Vec<AttackBox> {
        let place = |declared: &AttackBox| {
            let mut area = measured_from(declared.area, offset)?;
            if (area.behind, area.in_front) == (0, 0) {
                area.behind = truncate(grab_distance / 3.0 + 1.0);
                area.in_front = area.behind;
            }
            Some(AttackBox { area, ..*declared })
        };
        self.attacks.iter().filter_map(place).collect()
    }

    pub fn bodies_from(&self, offset: Point) -> Vec<BodyBox> {
        self.bodies
            .iter()
            .filter_map(|body| Some(BodyBox { area: measured_from(body.area, offset)?, ..*body }))
            .collect()
    }

    pub fn entity_box_from(&self, offset: Point) -> Option<Hitbox> {
        measured_from(self.entity, offset).filter(|_| self.entity.right != 0 && self.entity.bottom != 0)
    }
}

/// A box counts unless its place and its size are all 0.
fn measured_from(area: Hitbox, offset: Point) -> Option<Hitbox> {
    let Point { x: left, y: top } = Point { x: area.left, y: area.top }.relative_to(offset);
    let placed =
        Hitbox { left, top, right: left.wrapping_add(area.right), bottom: top.wrapping_add(area.bottom), ..area };
    ([area.left, area.top, area.right, area.bottom] != [0; 4]).then_some(placed)
}

/// Takes the first four arguments. False for `none`, which clears them and leaves all else as it is.
pub(super) fn set_rectangle(area: &mut Hitbox, line: &Line) -> bool {
    let given = !line.is(1, "none");
    [area.left, area.top, area.right, area.bottom] = if given { line.ints() } else { [0; 4] };
    given
}

fn set_depth(area: &mut Hitbox, line: &Line) {
    [area.behind, area.in_front] = line.ints();
}

fn set_part(area: &mut Hitbox, line: &Line) {
    *match line.command().split_once('.').unwrap_or_default().1 {
        "position.x" => &mut area.left,
        "position.y" => &mut area.top,
        "size.x" => &mut area.right,
        _ => &mut area.bottom,
    } = line.int(1);
}
