//! One lane on the screen.

use borscope_traces::event::Event;
use borscope_traces::{Activity, Mark, Position, Trace};
use eframe::egui::epaint::QuadraticBezierShape;
use eframe::egui::{Align2, Color32, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::columns::Columns;
use super::lanes::{Lane, TRACKS, phase_of};
use super::span::Scale;
use super::{LANE_HEIGHT, NAMES_WIDTH};
use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::theme;
use crate::window::panels::{entities, wound_mark};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

const TRACK_HEIGHT: f32 = 4.0;
/// How near the pointer must be to mean a mark.
const REACH: f32 = 5.0;
/// Think events closer than this are not linked, as the links would only blur.
const SHORTEST_LINK: u32 = 7;

/// A shared lane draws no more lives than it has room to tell apart.
const MOST_LIVES: usize = 600;

impl Lane {
    /// Gives the response of the part that can be dragged.
    pub fn show(
        &self,
        ui: &mut Ui,
        shown: &Shown,
        columns: &Columns,
        pinned: &mut std::collections::BTreeSet<borscope_traces::event::EntityId>,
        requests: &mut Requests,
    ) -> Response {
        let scale = columns.scale;
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), LANE_HEIGHT));
        let (name, rect) = whole.split_left_right_at_x(whole.left() + NAMES_WIDTH);
        let (id, is_selected) =
            (ui.scope_id().with(self.entity), shown.selected.is_some_and(|selected| self.members.contains(&selected)));
        let mut row = Row::over(ui, ui.interact(name, id.with("name"), Sense::CLICK), is_selected);
        match self.entity {
            Some(entity) if self.members.len() > 1 => {
                let model =
                    shown.trace.index().life(entity).map(|life| shown.trace.name(life.model)).unwrap_or_default();
                row.icon(Icon::Dot, theme::faint()).trailing(
                    format!("×{}", self.members.len()),
                    theme::SMALL,
                    theme::weak(),
                );
                row.text(model, theme::BODY, theme::weak()).finish();
            }
            Some(entity) => {
                let has_pin = pinned.contains(&entity) || ui.rect_contains_pointer(name);
                let pin = name.with_min_x(name.right() - 30.0);
                row.trailing(
                    if has_pin { "pin" } else { "" },
                    theme::SMALL,
                    if pinned.contains(&entity) { theme::accent() } else { theme::weak() },
                );
                if has_pin
                    && ui.interact(pin, id.with("pin"), Sense::CLICK).accessible_name("Pin the lane").clicked()
                    && !pinned.remove(&entity)
                {
                    pinned.insert(entity);
                }
                row.icon(Icon::Dot, theme::series(entity.0.get())).text(
                    shown.trace.entity_label(entity),
                    theme::BODY,
                    theme::ink(),
                );
                entities::respond(&row.finish(), shown, entity, requests);
            }
            None => _ = row.icon(Icon::Dot, theme::faint()).text("Global scripts", theme::BODY, theme::weak()).finish(),
        }
        let painter = ui.painter_at(rect);
        let lives = self
            .members
            .iter()
            .step_by(self.members.len() / MOST_LIVES + 1)
            .filter_map(|&member| shown.trace.index().life(member));
        lives.for_each(|life| {
            Self::paint_life(&painter, rect, columns, shown.trace, life, Some(life.id) == shown.selected)
        });
        self.paint_tracks(&painter, rect);
        self.paint_links(&painter, rect, is_selected);
        self.marks.iter().for_each(|mark| paint_mark(&painter, rect, scale, shown.trace, mark));
        self.paint_other_run(&painter, rect, scale, shown);
        for &(outcome, index) in self.wounds.values() {
            let (centre, (icon, color, _)) = (
                pos2(columns.x(shown.trace, shown.trace.index().wounds[index].span.end), rect.center().y),
                wound_mark(outcome),
            );
            painter.circle_filled(centre, 8.0, theme::canvas());
            icon.paint(&painter, centre, color);
        }
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        self.respond(response, shown, scale, requests)
    }

    /// The entity's life and death in the run that this one is compared with, along the foot of the lane.
    fn paint_other_run(&self, painter: &Painter, rect: Rect, scale: Scale, shown: &Shown) {
        let other = shown.debug.comparison.as_ref().map(|comparison| &comparison.other);
        let Some((other, life)) = other.and_then(|other| Some((other, other.index().life(self.entity?)?))) else {
            return;
        };
        let (x, end) = (|position| scale.x(other.time(position)), life.removed.map_or(other.end(), |(at, _)| at));
        painter.hline(
            x(life.spawned)..=x(life.died.unwrap_or(end)),
            rect.bottom() - 1.0,
            Stroke::new(1.0, theme::weak()),
        );
        if let Some(died) = life.died {
            painter.hline(x(died)..=x(end), rect.bottom() - 1.0, Stroke::new(1.0, theme::danger()));
            painter.circle(pos2(x(died), rect.bottom() - 5.0), 4.0, theme::canvas(), Stroke::new(1.2, theme::danger()));
        }
    }

    fn paint_life(
        painter: &Painter,
        rect: Rect,
        columns: &Columns,
        trace: &Trace,
        life: &borscope_traces::Life,
        is_selected: bool,
    ) {
        let end = life.removed.map_or(trace.end(), |(at, _)| at);
        let band = |from: Position, to: Position, color: Color32| {
            let left = columns.x(trace, from);
            painter.rect_filled(
                Rect::from_x_y_ranges(left..=columns.x(trace, to).max(left + 2.0), rect.y_range().shrink(1.5)),
                3,
                color,
            )
        };
        band(life.spawned, end, if is_selected { theme::selected() } else { theme::grid() });
        life.died.map(|died| band(died, end, theme::wash(theme::danger())));
        life.frozen
            .iter()
            .for_each(|&(from, to)| _ = band(from, to.unwrap_or(end), theme::frozen().gamma_multiply(0.3)));
    }

    fn paint_tracks(&self, painter: &Painter, rect: Rect) {
        let top = rect.bottom() - 2.0 - TRACKS as f32 * TRACK_HEIGHT;
        for (track, y) in self.tracks.iter().zip((0..).map(|index| top + index as f32 * TRACK_HEIGHT)) {
            let mut x = rect.left();
            for run in track.chunk_by(PartialEq::eq) {
                if let Some(phase) = run[0] {
                    painter.rect_filled(
                        Rect::from_min_size(pos2(x, y), vec2((run.len() as f32).max(1.5), TRACK_HEIGHT - 1.0)),
                        0,
                        theme::phase(phase),
                    );
                }
                x += run.len() as f32;
            }
        }
    }

    /// An arc from each think event to the one that it scheduled.
    fn paint_links(&self, painter: &Painter, rect: Rect, is_selected: bool) {
        let stroke = Stroke::new(1.0, if is_selected { theme::weak() } else { theme::faint().gamma_multiply(0.7) });
        for pair in self.thinks.windows(2).filter(|pair| pair[1] >= pair[0] + SHORTEST_LINK) {
            let (from, to, y) = (rect.left() + pair[0] as f32, rect.left() + pair[1] as f32, rect.top() + 11.0);
            let crest = pos2((from + to) / 2.0, y - ((to - from) * 0.7).min(17.0));
            painter.add(QuadraticBezierShape::from_points_stroke(
                [pos2(from, y), crest, pos2(to, y)],
                false,
                Color32::TRANSPARENT,
                stroke,
            ));
        }
    }

    fn respond(&self, response: Response, shown: &Shown, scale: Scale, requests: &mut Requests) -> Response {
        let (trace, Some(pointer)) = (shown.trace, response.hover_pos().filter(|_| !response.dragged())) else {
            return response;
        };
        let wounds = &trace.index().wounds;
        let wound = self
            .wounds
            .values()
            .map(|&(_, index)| index)
            .find(|&index| (scale.x(trace.time(wounds[index].span.end)) - pointer.x).abs() < 8.0);
        let near = trace.position_at(scale.tick(pointer.x - REACH))..trace.position_at(scale.tick(pointer.x + REACH));
        let (under, mut best) = (trace.position_at(scale.tick(pointer.x)), None::<(u64, Position)>);
        if trace.has_exact_marks(&near) {
            trace.visit_marks(
                near,
                |_| true,
                |mark| {
                    if mark
                        .doing
                        .entity
                        .map_or(self.members.is_empty(), |entity| self.members.binary_search(&entity).is_ok())
                        && mark.doing.activity != Activity::Think
                        && shown.filter.shows_activity(mark.doing)
                    {
                        let distance =
                            mark.span.start.0.saturating_sub(under.0).max(under.0.saturating_sub(mark.span.end.0));
                        best = best.into_iter().chain([(distance, mark.span.start)]).min();
                    }
                },
            );
        }
        let event = best.and_then(|(_, start)| first_event(trace, start));
        if response.clicked() {
            match wound {
                Some(index) => requests.push(Request::ShowWound(index, wounds[index].span.end)),
                None => requests.go(
                    event.map_or_else(|| scale.span.step_end(trace, scale.tick(pointer.x)), |(at, _)| at),
                    event.and_then(|(_, event)| event.entity()).or(self.entity),
                ),
            }
        }
        response.on_hover_ui_at_pointer(|ui| {
            let at = wound.map(|index| wounds[index].span.end).or(event.map(|(at, _)| at)).unwrap_or(under);
            ui.weak(format!("Tick {}", trace.tick_at(at)));
            let explanation = wound
                .map(|index| trace.pipeline(&wounds[index]).verdict)
                .or(event.map(|(_, event)| trace.describe(event).to_string()));
            explanation
                .or(self.entity.map(|entity| trace.think_verdict(entity, trace.step_at(at))))
                .map(|text| ui.label(text));
        })
    }
}

fn first_event(trace: &Trace, start: Position) -> Option<(Position, Event)> {
    trace.events(start..Position(start.0 + 1)).next()
}

fn paint_mark(painter: &Painter, lane: Rect, scale: Scale, trace: &Trace, mark: &Mark) {
    let rect = Rect::from_x_y_ranges(
        scale.x(trace.time(mark.span.start))..=scale.x(trace.time(mark.span.end)),
        lane.y_range(),
    );
    let Some(phase) = phase_of(mark.doing.activity) else {
        return match mark.doing.activity {
            Activity::Think => {
                _ = painter.rect_stroke(
                    rect.shrink2(vec2(0.0, 2.0)),
                    3,
                    Stroke::new(1.0, theme::weak()),
                    StrokeKind::Inside,
                )
            }
            _ => Icon::Skip.paint(painter, rect.center(), theme::weak()),
        };
    };
    let (rect, color) = (rect.shrink2(vec2(0.5, 5.0)), theme::phase(phase));
    painter.rect(
        rect,
        2,
        theme::canvas().lerp_to_gamma(color, if mark.doing.changed { 0.4 } else { 0.18 }),
        Stroke::new(1.0, color),
        StrokeKind::Inside,
    );
    if let Some((_, event)) = first_event(trace, mark.span.start).filter(|_| rect.width() > 30.0) {
        let at = pos2(rect.left().max(lane.left()) + 4.0, rect.center().y);
        painter.with_clip_rect(rect.shrink(1.0)).text(
            at,
            Align2::LEFT_CENTER,
            trace.describe(event).title,
            theme::SMALL,
            theme::strong(),
        );
    }
}
