//! The hits of a run, and one hit's way through the damage pipeline.

use borscope_traces::{Filter, Outcome, Pipeline, Position, Stage, StageReport, Wound};
use eframe::egui::{Color32, Label, RichText, ScrollArea, Stroke, Ui, pos2, vec2};

use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::memo::Memo;
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

const LISTED_ROWS: usize = 4;

#[derive(Default)]
pub struct LethalHit {
    lists_every_hit: bool,
    /// A wound that stays in view for as long as the cursor stays here.
    pinned: Option<(usize, Position)>,
    listed: Memo<(usize, bool, Filter), Vec<usize>>,
    pipeline: Memo<(usize, Position), Pipeline>,
}

/// A wound looks like this wherever it is shown.
pub fn mark(outcome: Outcome) -> (Icon, Color32, &'static str) {
    match outcome {
        Outcome::Killed => (Icon::Death, theme::danger(), "killed"),
        Outcome::Survived => (Icon::Death, theme::good(), "survived"),
        Outcome::Hurt => (Icon::Hit, theme::warning(), "hurt"),
        Outcome::Blocked => (Icon::Hit, theme::accent(), "blocked"),
        Outcome::Refused => (Icon::Skip, theme::weak(), "refused"),
    }
}

impl LethalHit {
    pub fn pin(&mut self, wound: usize, cursor: Position) {
        self.pinned = Some((wound, cursor));
    }

    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        let (trace, wounds) = (shown.trace, &shown.trace.index().wounds);
        let every_hit = self.lists_every_hit;
        let listed = self.listed.get((wounds.len(), every_hit, shown.filter.clone()), || {
            let is_listed = |wound: &Wound| {
                (every_hit || wound.outcome.is_lethal()) && shown.filter.shows_entity(trace, wound.target)
            };
            wounds.iter().enumerate().filter(|(_, wound)| is_listed(wound)).map(|(index, _)| index).collect()
        });
        widgets::padded(ui, |ui| {
            ui.horizontal(|ui| {
                ui.weak(if every_hit {
                    widgets::count(listed.len(), "hit", "hits")
                } else {
                    widgets::count(listed.len(), "lethal hit", "lethal hits")
                });
                widgets::from_right(ui, |ui| {
                    widgets::switch(ui, &mut self.lists_every_hit, "Every hit", theme::accent())
                });
            })
        });
        let latest = listed
            .get(listed.partition_point(|&index| wounds[index].span.start < shown.cursor).saturating_sub(1))
            .copied();
        let Some(current) = self.pinned.filter(|&(_, at)| at == shown.cursor).map(|(index, _)| index).or(latest) else {
            return widgets::empty(
                ui,
                "No lethal hit yet",
                "Play until somebody's health runs out. Every hit lists the others too.",
            );
        };
        ui.allocate_ui(vec2(ui.available_width(), listed.len().min(LISTED_ROWS) as f32 * theme::ROW_HEIGHT), |ui| {
            widgets::list(ui, "wounds", listed.len(), listed.binary_search(&current).ok(), |ui, visible| {
                listed[visible].iter().for_each(|&index| show_wound(ui, shown, index, index == current, requests));
            });
        });
        let pipeline = self.pipeline.get((current, trace.end()), || trace.pipeline(&wounds[current]));
        let (icon, color, _) = mark(wounds[current].outcome);
        widgets::padded(ui, |ui| {
            theme::card().fill(theme::wash(color)).show(ui, |ui| {
                ui.take_available_width();
                ui.horizontal_top(|ui| {
                    (
                        widgets::icon(ui, icon, color),
                        ui.add(Label::new(RichText::new(&pipeline.verdict).color(theme::strong())).wrap()),
                    )
                });
            })
        });
        ScrollArea::vertical().id_salt("pipeline").auto_shrink(false).show(ui, |ui| {
            pipeline
                .stages
                .iter()
                .filter_map(|report| show_stage(ui, shown, report))
                .for_each(|at| requests.push(Request::ShowWound(current, at)));
        });
    }
}

fn show_wound(ui: &mut Ui, shown: &Shown, index: usize, is_current: bool, requests: &mut Requests) {
    let (trace, wound) = (shown.trace, &shown.trace.index().wounds[index]);
    let ((icon, color, outcome), mut row) = (mark(wound.outcome), Row::new(ui, is_current));
    row.trailing(format!("{} → {}", wound.health.0, wound.health.1), theme::CODE, theme::weak());
    row.number(44.0, trace.tick_at(wound.span.end)).icon(icon, color);
    row.text(trace.entity_label(wound.target), theme::BODY, theme::ink()).text(outcome, theme::BODY, color);
    let by = if wound.attacker == wound.target {
        borscope_traces::plain(wound.source)
    } else {
        trace.entity_label(wound.attacker)
    };
    if row.text(by, theme::SMALL, theme::weak()).finish().clicked() {
        requests.push(Request::ShowWound(index, wound.span.end));
    }
}

/// A stage is a stop on a line, lit if the hit went through it. Gives the moment that was clicked.
fn show_stage(ui: &mut Ui, shown: &Shown, report: &StageReport) -> Option<Position> {
    let (mut clicked, is_taken) = (None, !report.notes.is_empty());
    for index in 0..report.notes.len().max(1) {
        let note = report.notes.get(index);
        let mut row = Row::new(ui, note.is_some_and(|&(at, _)| at == shown.cursor));
        let health = report.health.filter(|_| index + 1 == report.notes.len());
        row.trailing(
            health.map(|health| health.to_string()).unwrap_or_default(),
            theme::CODE,
            if health.is_some_and(|health| health <= 0) { theme::danger() } else { theme::good() },
        );
        let name = if index == 0 { report.stage.into() } else { "" };
        row.cell(Icon::SIZE, "", theme::BODY, theme::ink()).cell(
            128.0,
            name,
            theme::BODY,
            if is_taken { theme::strong() } else { theme::faint() },
        );
        if let Some((_, wording)) = note {
            row.text(&wording.title, theme::BODY, theme::ink()).text(&wording.detail, theme::SMALL, theme::weak());
        }
        let response = row.finish();
        let (rect, stop) =
            (response.rect, pos2(response.rect.left() + theme::PADDING + Icon::SIZE / 2.0, response.rect.center().y));
        let (top, bottom) = (
            if report.stage == Stage::Source { stop.y } else { rect.top() },
            if report.stage == Stage::Removal { stop.y } else { rect.bottom() },
        );
        ui.painter().vline(stop.x, top..=bottom, Stroke::new(1.5, theme::control_hovered()));
        if index == 0 {
            let (fill, edge) =
                if is_taken { (theme::accent(), theme::accent()) } else { (theme::surface(), theme::faint()) };
            ui.painter().circle(stop, 3.5, fill, Stroke::new(1.0, edge));
        }
        clicked = note.filter(|_| response.clicked()).map(|&(at, _)| at).or(clicked);
    }
    clicked
}
