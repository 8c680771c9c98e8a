//! The slots of the entity list over time.

use borscope_traces::event::Event;
use borscope_traces::{Life, Position};
use eframe::egui::{Align2, Pos2, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use rustc_hash::FxHashSet;

use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;
use crate::window::timeline::{Columns, Span};

/// Arrows closer than this are left out.
const ARROW_GAP: f32 = 24.0;
/// Of the lives and rings that fall on one spot this wide, only the first is drawn.
const SPECK: f32 = 6.0;
const GUTTER: f32 = 34.0;
/// How far a line runs on as it changes slot.
const SLOPE: f32 = 7.0;

pub fn show(ui: &mut Ui, shown: &Shown, span: Span, requests: &mut Requests) {
    let trace = shown.trace;
    widgets::padded(ui, |ui| {
        widgets::note(
            ui,
            "Slot 0 is updated first. A gap is a hole in the list, a ring is a move lost as the list closed up, and an arrow is a variable passed on within one tick.",
        )
    });
    let range = span.positions(trace);
    let lives: Vec<&Life> = trace
        .index()
        .lives
        .iter()
        .filter(|life| life.overlaps(&range) && shown.filter.shows_entity(trace, life.id))
        .collect();
    let slots =
        lives.iter().flat_map(|life| &life.slots).map(|&(_, slot, _)| usize::from(slot.0) + 1).max().unwrap_or(1);
    let pitch = (ui.available_height() / slots as f32).clamp(20.0, 44.0);
    ScrollArea::vertical().id_salt("order").auto_shrink(false).show(ui, |ui| {
        let (response, painter) = ui.allocate_painter(
            vec2(ui.available_width(), (slots as f32 * pitch).max(ui.available_height())),
            Sense::CLICK,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Slots over time"));
        let (rect, visible) = (response.rect, painter.clip_rect());
        let scale = span.on((rect.left() + GUTTER..=rect.right()).into());
        let y = |slot: u16| rect.top() + (f32::from(slot) + 0.7) * pitch;
        painter.rect_filled(rect, 0, theme::canvas());
        for slot in (0..slots as u16).filter(|&slot| visible.y_range().expand(pitch).contains(y(slot))) {
            painter.hline(scale.pixels, y(slot), Stroke::new(1.0, theme::grid()));
            painter.text(
                pos2(rect.left() + GUTTER - 8.0, y(slot)),
                Align2::RIGHT_CENTER,
                slot,
                theme::CODE,
                theme::faint(),
            );
        }
        let painter = painter.with_clip_rect(rect.with_min_x(scale.pixels.min));
        let slot_at = |entity, at| {
            trace.index().life(entity)?.slots.iter().take_while(|slot| slot.0 <= at).last().map(|slot| y(slot.1.0))
        };
        let after = |&(at, ..): &(Position, _, _)| {
            trace.next_crossing(
                trace.position_at(scale.tick(scale.x(trace.time(at)) + ARROW_GAP)).max(Position(at.0 + 1)),
            )
        };
        for (at, writer, reader) in std::iter::successors(trace.next_crossing(range.start), after)
            .take_while(|crossing| crossing.0 <= range.end)
        {
            let Some((from, to)) = slot_at(writer, at).zip(slot_at(reader, at)) else { continue };
            let (x, stroke, back) =
                (scale.x(trace.time(at)), Stroke::new(1.0, theme::weak()), 6.0f32.copysign(from - to));
            painter.vline(x, from.min(to)..=from.max(to), stroke);
            painter.line(vec![pos2(x - 3.0, to + back), pos2(x, to), pos2(x + 3.0, to + back)], stroke);
        }
        let (mut hovered, columns, mut specks) = (None, Columns::new(trace, scale), FxHashSet::default());
        let mut rings = FxHashSet::default();
        for life in lives {
            let (is_selected, end) = (Some(life.id) == shown.selected, life.removed.map_or(trace.end(), |(at, _)| at));
            let (first, last) = (columns.x(trace, life.spawned), columns.x(trace, end));
            let place = ((first / SPECK) as i32, life.slots.front().map(|slot| slot.1));
            if last - first < SPECK && !is_selected && !specks.insert(place) {
                continue;
            }
            let color = theme::series(life.id.0.get()).gamma_multiply(if is_selected || shown.selected.is_none() {
                1.0
            } else {
                0.65
            });
            let ends = life.slots.iter().skip(1).map(|&(at, ..)| at).chain([end]);
            let (mut points, mut is_named) = (Vec::<Pos2>::new(), false);
            for (&(from, slot, lost_move), to) in life.slots.iter().zip(ends) {
                let (left, right, y) = (columns.x(trace, from), columns.x(trace, to), y(slot.0));
                let start = pos2(if points.is_empty() { left } else { (left + SLOPE).min(right) }, y);
                points.extend([start, pos2(right.max(start.x + 1.5), y)]);
                if lost_move && rings.insert(((start.x / SPECK) as i32, slot)) {
                    painter.circle_stroke(start, 6.0, Stroke::new(1.5, theme::warning()));
                }
                let label_at = start.x.max(scale.pixels.min) + 9.0;
                if !is_named && right - label_at > 52.0 {
                    let room = painter.with_clip_rect(rect.with_max_x(right));
                    let name = room.layout_no_wrap(trace.entity_label(life.id), theme::SMALL, color);
                    let place = Align2::LEFT_BOTTOM.anchor_size(pos2(label_at, y - 3.0), name.size());
                    room.rect_filled(place, 0, theme::canvas());
                    room.galley(place.min, name, color);
                    is_named = true;
                }
                if let Some(pointer) = response.hover_pos().filter(|pointer| {
                    (pointer.y - y).abs() < pitch / 2.0 && (left - 3.0..right + 3.0).contains(&pointer.x)
                }) {
                    hovered = Some((life.id, (pointer.x - start.x < 10.0).then_some(from)));
                }
            }
            points.dedup();
            painter.line(points, Stroke::new(if is_selected { 3.5 } else { 2.0 }, color));
        }
        painter.vline(scale.x(trace.time(shown.cursor)), rect.y_range(), Stroke::new(1.0, theme::strong()));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            requests.push(Request::Seek(
                hovered.and_then(|(_, change)| change).unwrap_or_else(|| span.step_end(trace, scale.tick(pointer.x))),
            ));
            hovered.into_iter().for_each(|(entity, _)| requests.push(Request::Select(Some(entity))));
        }
        if let Some((entity, change)) = hovered {
            let event: Option<(Position, Event)> = change.and_then(|at| trace.events(Position(at.0 - 1)..at).next());
            response.on_hover_text_at_pointer(
                event.map_or_else(|| trace.entity_label(entity), |(_, event)| trace.describe(event).to_string()),
            );
        }
    });
}
