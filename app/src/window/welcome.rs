//! The page that shows while nothing is open: the samples, ways to open a game, and recent files.

use std::path::PathBuf;

use borscope_traces::event::Phase;
use eframe::egui::{
    Align2, CursorIcon, Painter, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder,
    WidgetInfo, vec2,
};

use super::command::Command;
use super::look::icon::Icon;
use super::look::row::Row;
use super::look::{theme, widgets};
use super::panels::Tab;
use super::request::{Request, Requests, Source};
use crate::samples::{SAMPLES, Sample};

const WIDTH: f32 = 900.0;
const CARD_HEIGHT: f32 = 186.0;
const ART_HEIGHT: f32 = 84.0;
const GAP: f32 = 14.0;

pub fn show(ui: &mut Ui, recent: &[PathBuf], requests: &mut Requests) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let room = ui.available_rect_before_wrap();
        let margin = vec2(((room.width() - WIDTH) / 2.0).max(24.0), ((room.height() - 600.0) / 2.5).max(24.0));
        ui.scope_builder(UiBuilder::new().max_rect(room.shrink2(margin)), |ui| {
            banner(ui, requests);
            heading(ui, "Samples");
            samples(ui, requests);
            if !recent.is_empty() {
                heading(ui, "Recent");
                recent_files(ui, recent, requests);
            }
        });
    });
}

fn banner(ui: &mut Ui, requests: &mut Requests) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 46.0));
    Icon::Logo.paint_scaled(ui.painter(), rect.left_center() + vec2(17.0, 2.0), 2.4, theme::accent());
    ui.painter().text(
        rect.left_center() + vec2(46.0, 0.0),
        Align2::LEFT_CENTER,
        "borscope",
        theme::BANNER,
        theme::strong(),
    );
    let pitch = "Run an OpenBOR game, go back to any tick, and see what ran and why.";
    ui.label(RichText::new(pitch).font(theme::HEADING).color(theme::weak()));
    ui.add_space(GAP);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 7.0);
        if widgets::primary_button(ui, Command::OpenGame.label()).clicked() {
            requests.command(Command::OpenGame);
        }
        for command in [Command::OpenFile, Command::OpenPath] {
            if ui.button(command.label()).clicked() {
                requests.command(command);
            }
        }
        ui.label(RichText::new("or drop one on this window").color(theme::faint()));
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(2.0 * GAP);
    ui.label(RichText::new(text).font(theme::TITLE).color(theme::strong()));
    ui.add_space(2.0);
}

fn samples(ui: &mut Ui, requests: &mut Requests) {
    let columns = ((ui.available_width() / 270.0) as usize).max(1);
    let width = (ui.available_width() - GAP * (columns - 1) as f32) / columns as f32;
    for line in SAMPLES.chunks(columns) {
        let (_, strip) = ui.allocate_space(vec2(ui.available_width(), CARD_HEIGHT));
        for (column, sample) in line.iter().enumerate() {
            let corner = strip.min + vec2((width + GAP) * column as f32, 0.0);
            if card(ui, Rect::from_min_size(corner, vec2(width, CARD_HEIGHT)), sample) {
                requests.push(Request::Open(Source::Sample(sample)));
            }
        }
    }
}

fn card(ui: &mut Ui, rect: Rect, sample: &Sample) -> bool {
    let response =
        ui.interact(rect, ui.scope_id().with(sample.name), Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, sample.title));
    let edge = if response.hovered() || response.has_focus() { theme::accent() } else { theme::rule() };
    let painter = ui.painter_at(rect);
    painter.rect(rect, 8, theme::raised(), Stroke::new(1.0, edge), StrokeKind::Inside);
    let (art, words) = rect.shrink(8.0).split_top_bottom_at_y(rect.top() + 8.0 + ART_HEIGHT);
    painter.rect_filled(art, theme::RADIUS, theme::canvas());
    sketch(&painter, art.shrink(16.0), Tab::first_for(sample));
    let words = words.shrink2(vec2(6.0, 10.0));
    painter.text(words.min, Align2::LEFT_TOP, sample.title, theme::TITLE, theme::strong());
    let about = painter.layout(sample.about.to_owned(), theme::BODY, theme::weak(), words.width());
    painter.galley(words.min + vec2(0.0, 22.0), about, theme::weak());
    response.clicked()
}

/// An emblem of the view that a sample is about.
fn sketch(painter: &Painter, rect: Rect, tab: Tab) {
    let at = |x: f32, y: f32| rect.lerp_inside(vec2(x, y));
    match tab {
        Tab::LethalHit => {
            let health = [
                (0.0, 0.0),
                (0.2, 0.0),
                (0.2, 0.4),
                (0.4, 0.4),
                (0.4, 1.0),
                (0.5, 1.0),
                (0.5, 0.3),
                (0.85, 0.3),
                (0.85, 1.0),
                (1.0, 1.0),
            ];
            painter.line(health.map(|(x, y)| at(x, y)).to_vec(), Stroke::new(1.5, theme::weak()));
            Icon::Hit.paint(painter, at(0.2, 0.0), theme::warning());
            Icon::Death.paint(painter, at(0.4, 1.0), theme::good());
            Icon::Death.paint(painter, at(0.85, 1.0), theme::danger());
        }
        Tab::Order => {
            let paths: [&[(f32, f32)]; 4] = [
                &[(0.0, 0.0), (1.0, 0.0)],
                &[(0.0, 0.33), (0.35, 0.33)],
                &[(0.0, 0.67), (0.65, 0.67)],
                &[(0.1, 1.0), (0.38, 1.0), (0.46, 0.33), (1.0, 0.33)],
            ];
            for (number, path) in (1..).zip(paths) {
                painter.line(path.iter().map(|&(x, y)| at(x, y)).collect(), Stroke::new(3.0, theme::series(number)));
            }
        }
        _ => {
            for (y, phase, events) in
                [(0.0, Phase::NativeThink, 20), (0.5, Phase::Thinkscript, 5), (1.0, Phase::Action, 10)]
            {
                painter.hline(rect.x_range(), at(0.0, y).y, theme::hairline());
                for event in 0..=events {
                    Icon::Phase(phase).paint(painter, at(event as f32 / events as f32, y), theme::phase(phase));
                }
            }
        }
    }
}

fn recent_files(ui: &mut Ui, recent: &[PathBuf], requests: &mut Requests) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for path in recent {
        let source = Source::Path(path.clone());
        let mut row = Row::new(ui, false);
        row.icon(if source.is_trace() { Icon::Trace } else { Icon::Folder }, theme::weak());
        row.cell(240.0, source.name(), theme::BODY, theme::ink()).text(
            path.display().to_string(),
            theme::SMALL,
            theme::faint(),
        );
        if row.finish().clicked() {
            requests.push(Request::Open(source));
        }
    }
}
