//! The timeline: a lane for each entity, from a whole run down to the phases of one tick.

mod arrangement;
mod columns;
mod filters;
mod lanes;
mod painting;
mod pins;
mod search;
mod span;

use std::ops::Range;

use borscope_traces::event::EntityId;
use borscope_traces::{Filter, Position, Step, Trace};
use eframe::egui::{
    Align2, PointerButton, Rect, Response, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};

pub use columns::Columns;
use lanes::Lanes;
use span::Scale;
pub use span::Span;

use super::command::Command;
use super::look::icon::Icon;
use super::look::{theme, widgets};
use super::memo::Memo;
use super::menus::command_button;
use super::request::{Request, Requests};
use super::session::Shown;

const NAMES_WIDTH: f32 = 170.0;
const LABEL_WIDTH: f32 = 45.0;
const RULER_HEIGHT: f32 = 22.0;
const LANE_HEIGHT: f32 = 28.0;

#[derive(Default)]
pub struct Timeline {
    pub span: Span,
    /// The stretch of time that was dragged out.
    pub range: Option<Range<f64>>,
    arrangement: arrangement::Arrangement,
    search: search::SearchBox,
    rows: Memo<Listing, Vec<Vec<EntityId>>>,
    columns: Memo<(Scale, Range<Position>), Columns>,
    /// Only those in sight.
    lanes: Memo<(Scale, Listing, Range<usize>), Lanes>,
    scrolled_to: Option<EntityId>,
}

/// All that decides which lanes there are.
type Listing = (Range<Position>, Filter, arrangement::Arrangement, Option<(String, usize)>);

fn length(trace: &Trace) -> u32 {
    trace.last_step().0 + 1
}

impl Timeline {
    pub fn follow(&mut self, time: f64) {
        self.span.reveal(time);
    }

    pub fn zoom(&mut self, factor: f64, anchor: f64, trace: &Trace) {
        self.span.zoom(factor, anchor, length(trace));
    }

    pub fn fit(&mut self, trace: &Trace) {
        self.span = self.range.take().map_or(Span::whole(length(trace)), Span::fitting);
    }

    pub fn fit_all(&mut self, trace: &Trace) {
        self.span = Span::whole(length(trace));
    }

    pub fn fit_step(&mut self, step: Step) {
        self.span = Span::fitting(f64::from(step.0)..f64::from(step.0 + 1));
    }

    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        widgets::title_bar(ui, |ui| {
            widgets::title(ui, "Timeline");
            widgets::from_right(ui, |ui| {
                command_button(ui, Icon::Fit, Command::Fit, false, requests);
                filters::show(ui, shown, requests);
                widgets::switch(ui, &mut self.arrangement.by_model, "By model", theme::accent());
                self.search.show(ui, shown, requests);
                widgets::from_left(ui, filters::legend);
            });
        });
        let whole = ui.available_rect_before_wrap();
        let area = whole.with_min_x(whole.left() + NAMES_WIDTH);
        let scale = self.span.on(area.x_range());
        ui.painter().rect_filled(area, 0, theme::canvas());
        self.show_ruler(ui, area.with_max_y(area.top() + RULER_HEIGHT), scale, shown, requests);
        ui.add_space(RULER_HEIGHT);
        let positions = self.span.positions(shown.trace);
        let listing = (positions.clone(), shown.filter.clone(), self.arrangement.clone(), self.search.narrowing());
        let rows = self.rows.get(listing.clone(), || {
            self.arrangement.lanes(shown.trace, shown.filter, &positions, &self.search.entities)
        });
        let columns = self.columns.get((scale, positions.clone()), || Columns::new(shown.trace, scale));
        let mut scroll =
            ScrollArea::vertical().id_salt("lanes").auto_shrink(false).min_scrolled_height(0.0).scroll_source(
                eframe::egui::scroll_area::ScrollSource::MOUSE_WHEEL
                    | eframe::egui::scroll_area::ScrollSource::SCROLL_BAR,
            );
        let selected = shown.selected.and_then(|selected| rows.iter().position(|members| members.contains(&selected)));
        let offset = ui.data(|data| data.get_temp::<f32>(ui.scope_id())).unwrap_or(0.0);
        if let Some(top) = selected
            .map(|index| index as f32 * LANE_HEIGHT)
            .filter(|_| std::mem::replace(&mut self.scrolled_to, shown.selected) != shown.selected)
        {
            scroll = scroll.vertical_scroll_offset(offset.min(top).max(top + LANE_HEIGHT - ui.available_height()));
        }
        let mut drags = Vec::new();
        let offset = scroll
            .show_rows(ui, LANE_HEIGHT, rows.len(), |ui, visible| {
                let gather = || Lanes::gather(shown.trace, shown.filter, columns, positions, &rows[visible.clone()]);
                let lanes = self.lanes.get((scale, listing, visible.clone()), gather);
                drags.extend(
                    lanes.0.iter().map(|lane| lane.show(ui, shown, columns, &mut self.arrangement.pinned, requests)),
                )
            })
            .state
            .clamped_offset()
            .y;
        ui.data_mut(|data| data.insert_temp(ui.scope_id(), offset));
        drags.iter().for_each(|response| self.take_drag(ui, response, scale, shown.trace));
        self.take_wheel(ui, area, scale, shown.trace);
        let painter = ui.painter_at(area);
        pins::paint(&painter, area.with_max_y(area.top() + RULER_HEIGHT), scale, shown, &self.search.matches);
        if let Some(range) = &self.range {
            painter.rect_filled(
                Rect::from_x_y_ranges(scale.x(range.start)..=scale.x(range.end), area.y_range()),
                0,
                theme::wash(theme::accent()),
            );
        }
        let x = painter.round_to_pixel_center(scale.x(shown.trace.time(shown.cursor)));
        painter.vline(x, area.y_range(), Stroke::new(1.0, theme::strong()));
        painter.add(eframe::egui::Shape::convex_polygon(
            vec![pos2(x - 5.0, area.top()), pos2(x + 5.0, area.top()), pos2(x, area.top() + 7.0)],
            theme::strong(),
            Stroke::NONE,
        ));
    }

    fn show_ruler(&self, ui: &mut Ui, rect: Rect, scale: Scale, shown: &Shown, requests: &mut Requests) {
        let (trace, response) =
            (shown.trace, ui.interact(rect, ui.scope_id().with("ruler"), Sense::CLICK | Sense::DRAG));
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Ruler"));
        let painter = ui.painter_at(rect.with_max_y(ui.max_rect().bottom()));
        painter.rect_filled(rect, 0, theme::surface());
        let every = scale.round_step(80.0);
        let even = (self.span.start as u32 / every * every..self.span.end() as u32 + every).step_by(every as usize);
        // The clock starts again in each level, and it is its numbers that should be round.
        let round = even.filter_map(|step| step.checked_sub(trace.clock(Step(step)).0 % every));
        for step in round.filter(|&step| trace.clock(Step(step)).0.is_multiple_of(every)) {
            let x = painter.round_to_pixel_center(scale.x(step));
            painter.vline(x, painter.clip_rect().y_range(), Stroke::new(1.0, theme::grid()));
            if x + LABEL_WIDTH > rect.right() || pins::is_under_level_name(x, rect, scale, trace) {
                continue;
            }
            painter.text(
                pos2(x + 5.0, rect.center().y),
                Align2::LEFT_CENTER,
                trace.clock(Step(step)).0,
                theme::SMALL_CODE,
                theme::weak(),
            );
        }
        ui.painter().text(
            rect.left_center() - vec2(theme::PADDING, 0.0),
            Align2::RIGHT_CENTER,
            "tick",
            theme::SMALL,
            theme::faint(),
        );
        if let Some(pointer) = response.interact_pointer_pos() {
            requests.push(Request::Seek(self.span.step_end(trace, scale.tick(rect.x_range().clamp(pointer.x)))));
        }
    }

    fn take_drag(&mut self, ui: &Ui, response: &Response, scale: Scale, trace: &Trace) {
        if response.dragged_by(PointerButton::Primary)
            && let Some((from, to)) =
                ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos())
        {
            self.range = Some(scale.tick(from.x.min(to.x))..scale.tick(from.x.max(to.x)));
        } else if response.dragged() {
            self.span.pan(-f64::from(response.drag_delta().x) / scale.pixels_per_tick(), length(trace));
        }
    }

    fn take_wheel(&mut self, ui: &Ui, area: Rect, scale: Scale, trace: &Trace) {
        let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area)) else { return };
        let (zoom, sideways) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta().x));
        if zoom != 1.0 {
            self.zoom(f64::from(zoom).powi(2), scale.tick(pointer.x), trace);
        } else if sideways != 0.0 {
            self.span.pan(-f64::from(sideways) / scale.pixels_per_tick(), length(trace));
        }
    }
}
