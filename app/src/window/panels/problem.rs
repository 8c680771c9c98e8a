//! One problem in full: its place, source line, include chain, call stack and locals.

use borscope_traces::Problem;
use eframe::egui::text::LayoutJob;
use eframe::egui::{Frame, Label, RichText, Stroke, TextFormat, Ui};

use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};

pub fn show(ui: &mut Ui, problem: &Problem) {
    widgets::padded(ui, |ui| {
        ui.horizontal_top(|ui| {
            widgets::icon(ui, Icon::Severity(problem.severity), theme::severity(problem.severity));
            ui.add(Label::new(RichText::new(&problem.message).color(theme::strong())).wrap().selectable(true));
        });
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                if widgets::chip(ui, "Copy", theme::accent(), false).clicked() {
                    ui.copy_text(problem.to_string());
                }
                widgets::from_left(ui, |ui| {
                    let place = RichText::new(problem.place().unwrap_or_default()).font(theme::CODE);
                    ui.add(Label::new(place.color(theme::accent())).truncate());
                });
            });
        });
        if let Some(source) = &problem.source_line {
            Frame::new().fill(theme::canvas()).inner_margin(8).corner_radius(theme::RADIUS).show(ui, |ui| {
                ui.take_available_width();
                ui.add(Label::new(marked(source, problem)).wrap().selectable(true));
            });
        }
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    for (file, line) in &problem.included_from {
        let mut row = Row::new(ui, false);
        row.text("included from", theme::BODY, theme::weak()).text(format!("{file}:{line}"), theme::CODE, theme::ink());
        row.finish();
    }
    if !problem.stack.is_empty() && widgets::section(ui, "Call stack", "innermost first", true) {
        for frame in &problem.stack {
            let mut row = Row::new(ui, false);
            row.indent(1).text(format!("{}()", frame.function), theme::CODE, theme::strong());
            row.text(format!("{}:{}", frame.file, frame.line), theme::CODE, theme::weak()).finish();
            for (name, value) in &frame.variables {
                widgets::value_row(ui, 2, name, value, theme::ink());
            }
        }
    }
    if !problem.locals.is_empty() && widgets::section(ui, "Locals", "", true) {
        for (name, value) in &problem.locals {
            widgets::value_row(ui, 1, name, value, theme::ink());
        }
    }
}

/// The source line, with the word at the problem's column underlined.
fn marked(source: &str, problem: &Problem) -> LayoutJob {
    let column = problem.column.and_then(|column| source.char_indices().nth(column.saturating_sub(1) as usize));
    let (before, rest) = source.split_at(column.map_or(source.len(), |(offset, _)| offset));
    let ends_word = |&(_, letter): &(usize, char)| !letter.is_alphanumeric() && letter != '_';
    let (word, after) = rest.split_at(rest.char_indices().skip(1).find(ends_word).map_or(rest.len(), |end| end.0));
    let plain = TextFormat::simple(theme::CODE, theme::ink());
    let color = theme::severity(problem.severity);
    let mut job = LayoutJob::default();
    job.append(before.trim_start(), 0.0, plain.clone());
    job.append(word, 0.0, TextFormat { color, underline: Stroke::new(1.0, color), ..plain.clone() });
    job.append(after.trim_end(), 0.0, plain);
    job
}
