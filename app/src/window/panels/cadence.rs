//! One entity's nextthink over time, and who set each value.

use std::ops::Range;

use borscope_traces::event::{EntityId, Phase};
use borscope_traces::{Cadence, Position, Scheduling, Setter, Step};
use eframe::egui::{Color32, Label, RichText, Ui};
use egui_plot::{Line, MarkerShape, Plot, PlotPoint, Points, VLine};
use strum::IntoEnumIterator;

use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::memo::Memo;
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;
use crate::window::timeline::Span;

/// The most ticks that are plotted, around the cursor. They are fetched in blocks, so scrubbing seldom asks again.
const BLOCK: u32 = 500;
const BLOCKS_EACH_WAY: u32 = 3;

#[derive(Default)]
pub struct CadencePanel {
    cadence: Memo<Stretch, Cadence>,
    verdict: Memo<(EntityId, Range<Position>), String>,
    shows_histogram: bool,
    shows_kin: bool,
    /// The others of its model.
    kin: Memo<Stretch, Vec<(EntityId, Cadence)>>,
}

/// An entity, some steps, and how much of them is recorded.
type Stretch = (EntityId, Range<Step>, Position);

/// More schedules than this cannot be told apart.
const MOST_KIN: usize = 6;

pub fn look(setter: Setter) -> (Color32, MarkerShape) {
    match setter {
        Setter::DefaultCadence => (theme::phase(Phase::NativeThink), MarkerShape::Circle),
        Setter::NativeRule => (theme::phase(Phase::Action), MarkerShape::Square),
        Setter::Script => (theme::phase(Phase::Thinkscript), MarkerShape::Diamond),
        Setter::HitPause => (theme::phase(Phase::Collision), MarkerShape::Up),
        Setter::Freeze => (theme::frozen(), MarkerShape::Asterisk),
    }
}

impl CadencePanel {
    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, span: Span, requests: &mut Requests) {
        let (trace, Some(entity)) = (shown.trace, shown.selected) else {
            return widgets::empty(
                ui,
                "Whose schedule?",
                "Select an entity to see when it thinks, and who decides that.",
            );
        };
        let block = shown.step.0 / BLOCK;
        let steps = Step(block.saturating_sub(BLOCKS_EACH_WAY) * BLOCK)..Step((block + BLOCKS_EACH_WAY + 1) * BLOCK);
        let cadence = self
            .cadence
            .get((entity, steps.clone(), trace.span_of(steps.end).start), || trace.cadence(entity, steps.clone()));
        let verdict = self.verdict.get((entity, trace.span_of(shown.step)), || trace.think_verdict(entity, shown.step));
        widgets::padded(ui, |ui| {
            ui.allocate_ui(eframe::egui::vec2(ui.available_width(), 36.0), |ui| {
                ui.set_min_height(36.0);
                ui.add(Label::new(RichText::new(verdict).color(theme::strong())).wrap());
            });
            ui.horizontal(|ui| {
                widgets::switch(ui, &mut self.shows_histogram, "Histogram", theme::accent());
                if !self.shows_histogram {
                    widgets::switch(ui, &mut self.shows_kin, "Others of this model", theme::accent());
                }
            });
            if self.shows_histogram {
                return;
            }
            let others = || {
                let (model, range) = (
                    trace.index().life(entity).map(|life| life.model),
                    trace.span_of(steps.start).start..trace.span_of(steps.end).end,
                );
                let kin = trace
                    .index()
                    .lives
                    .iter()
                    .filter(|life| Some(life.model) == model && life.id != entity && life.overlaps(&range));
                kin.take(MOST_KIN).map(|life| (life.id, trace.cadence(life.id, steps.clone()))).collect()
            };
            let kin = if self.shows_kin {
                &self.kin.get((entity, steps.clone(), trace.span_of(steps.end).start), others)[..]
            } else {
                &[]
            };
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.label(RichText::new("Ticks ahead, as set by").font(theme::SMALL).color(theme::weak()));
                for setter in
                    Setter::iter().filter(|&setter| cadence.writes.iter().any(|write| write.setter() == setter))
                {
                    widgets::chip(ui, &borscope_traces::plain(setter), look(setter).0, true);
                }
                kin.iter().for_each(|(other, _)| {
                    _ = widgets::chip(ui, &trace.entity_label(*other), theme::series(other.0.get()), true)
                });
            });
            let (first, last) = (f64::from(steps.start.0), f64::from(steps.end.0));
            let (start, end) = (span.start.max(first), span.end().min(last));
            plot(ui, shown, cadence, kin, if start < end { start..end } else { first..last })
                .into_iter()
                .for_each(|at| requests.push(Request::Seek(at)));
        });
        if self.shows_histogram {
            return super::histogram::show(ui, trace, cadence);
        }
        let current = cadence.writes.partition_point(|write| write.at <= shown.cursor).checked_sub(1);
        widgets::list(ui, "writes", cadence.writes.len(), current, |ui, visible| {
            for index in visible {
                let (write, mut row) = (cadence.writes[index], Row::new(ui, Some(index) == current));
                row.trailing(format!("{:+}", write.interval()), theme::CODE, theme::ink())
                    .number(44.0, write.clock.0)
                    .icon(Icon::Dot, look(write.setter()).0);
                row.text(format!("nextthink = {}", write.next_think.0), theme::BODY, theme::ink());
                if row
                    .text(format!("by {}", trace.cause_text(write.cause)), theme::SMALL, theme::weak())
                    .finish()
                    .clicked()
                {
                    requests.push(Request::Seek(write.at));
                }
            }
        });
    }
}

/// The line is the wait that came about, and the points are all the writes. Gives the one that was clicked.
fn plot(
    ui: &mut Ui,
    shown: &Shown,
    cadence: &Cadence,
    kin: &[(EntityId, Cadence)],
    times: Range<f64>,
) -> Option<Position> {
    let trace = shown.trace;
    let spot = |write: &Scheduling| [f64::from(trace.step_at(write.at).0), f64::from(write.interval())];
    let writes: Vec<_> =
        cadence.writes.iter().map(|write| (write, spot(write))).filter(|(_, [x, _])| times.contains(x)).collect();
    let waits_of = |cadence: &Cadence| {
        let thinks: Vec<_> = cadence.thinks.iter().map(|&(at, _)| f64::from(trace.step_at(at).0)).collect();
        thinks.windows(2).flat_map(|pair| [pair[0], pair[1]].map(|x| [x, pair[1] - pair[0]])).collect::<Vec<_>>()
    };
    let (waits, others): (_, Vec<_>) =
        (waits_of(cadence), kin.iter().map(|(other, cadence)| (*other, waits_of(cadence))).collect());
    let heights = writes.iter().map(|(_, [_, y])| *y).chain(
        waits
            .iter()
            .chain(others.iter().flat_map(|other| &other.1))
            .filter(|[x, _]| times.contains(x))
            .map(|[_, y]| *y),
    );
    let (low, high) = heights.fold((0.0f64, 4.0f64), |(low, high), y| (low.min(y), high.max(y)));
    let plot = Plot::new("cadence")
        .height((ui.available_height() * 0.55).max(90.0))
        .show_background(false)
        .show_x(false)
        .show_y(false);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .y_axis_min_width(26.0)
        .grid_color(theme::rule());
    let label = |mark: egui_plot::GridMark, _: &_| {
        if mark.value < 0.0 { String::new() } else { trace.clock(Step(mark.value as u32)).0.to_string() }
    };
    let response = plot
        .custom_x_axes(vec![egui_plot::AxisHints::new_x().formatter(label).label_spacing(30.0..=40.0)])
        .show(ui, |plot| {
            plot.set_plot_bounds_x(times.start..=times.end);
            plot.set_plot_bounds_y(low - (high - low) * 0.06..=high * 1.08);
            for (other, waits) in others {
                plot.line(
                    Line::new(trace.entity_label(other), waits)
                        .color(theme::series(other.0.get()))
                        .allow_band(false)
                        .allow_hover(false),
                );
            }
            plot.line(Line::new("wait", waits).color(theme::faint()).allow_band(false).allow_hover(false));
            for setter in Setter::iter() {
                let ((color, shape), spots) =
                    (look(setter), writes.iter().filter(|(write, _)| write.setter() == setter).map(|&(_, spot)| spot));
                let radius = if setter == Setter::DefaultCadence { 1.5 } else { 3.5 };
                plot.points(
                    Points::new(<&str>::from(setter), spots.collect::<Vec<_>>())
                        .color(color)
                        .shape(shape)
                        .radius(radius)
                        .allow_hover(false),
                );
            }
            plot.vline(
                VLine::new("cursor", f64::from(shown.step.0)).color(theme::strong()).width(1.0).allow_hover(false),
            );
        });
    let pointer = response.response.hover_pos()?;
    let distance = |&[x, y]: &[f64; 2]| response.transform.position_from_point(&PlotPoint::new(x, y)).distance(pointer);
    let (write, _) = writes.iter().min_by(|first, second| distance(&first.1).total_cmp(&distance(&second.1)))?;
    let milliseconds = i64::from(write.interval()) * 1000 / i64::from(trace.about.constants.game_speed.max(1));
    let hint = format!(
        "Tick {}: {} ticks ahead ({milliseconds} ms), by {}",
        write.clock.0,
        write.interval(),
        trace.cause_text(write.cause)
    );
    response.response.on_hover_text_at_pointer(hint).clicked().then_some(write.at)
}
