//! Watches and the console: script that is evaluated at the cursor.

use borscope_traces::Step;
use eframe::egui::{Key, ScrollArea, Ui};
use egui_plot::{Line, Plot, VLine};

use super::inspector::show_reading;
use crate::window::debugging::DebugRequest;
use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

#[derive(Default)]
pub struct Watches {
    code: String,
    must_focus: bool,
}

impl Watches {
    pub fn propose(&mut self, code: String) {
        *self = Self { code, must_focus: true };
    }

    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        let Some(view) = shown.view else {
            return widgets::empty(ui, "No game", "Watches need the game. Attach it from the File menu.");
        };
        widgets::padded(ui, |ui| ui.horizontal(|ui| widgets::from_right(ui, |ui| self.show_prompt(ui, requests))));
        ScrollArea::vertical().id_salt("watches").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for (code, result) in shown.desk.watches.iter().zip(&view.watches) {
                let is_plotted = shown.debug.plot.as_ref().is_some_and(|plot| plot.job.code == *code);
                let response = show_reading(ui, code, result.as_ref(), false, requests)
                    .on_hover_text("Click to plot it. Right-click to remove it.");
                if response.clicked() && (is_plotted || result.as_ref().is_ok_and(|reading| reading.number.is_some())) {
                    requests.debug(DebugRequest::Plot((!is_plotted).then(|| code.clone())));
                }
                response.context_menu(|ui| {
                    if ui.button("Remove").clicked() {
                        requests.debug(DebugRequest::ToggleWatch(code.clone()));
                    }
                });
                if is_plotted {
                    show_plot(ui, shown, requests);
                }
            }
            if !shown.debug.console.is_empty() && widgets::section(ui, "Console", "newest first", true) {
                shown
                    .debug
                    .console
                    .iter()
                    .rev()
                    .take(100)
                    .for_each(|(code, result)| _ = show_reading(ui, code, result.as_ref(), false, requests));
            }
        });
    }

    fn show_prompt(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let mut button = |label, hint| widgets::chip(ui, label, theme::accent(), true).on_hover_text(hint).clicked();
        let branches = button("What if", "Run it here in a new branch. This run stays as it is.");
        let watches = button("Watch", "Show its value wherever the cursor goes.");
        let hint = "Script, such as getentityproperty(self, \"health\")";
        let field = ui
            .add(widgets::field(&mut self.code, hint).font(theme::CODE).desired_width(ui.available_width()))
            .accessible_name("Script");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.must_focus) || is_entered {
            field.request_focus();
        }
        match self.code.trim().to_owned() {
            code if code.is_empty() => {}
            code if branches => requests.debug(DebugRequest::WhatIf(code)),
            code if watches => requests.debug(DebugRequest::ToggleWatch(code)),
            code if is_entered => requests.debug(DebugRequest::Evaluate(code)),
            _ => {}
        }
    }
}

fn show_plot(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    let points = shown.debug.plot.as_ref().map_or(&[][..], |plot| &plot.result);
    // Of each run of points that share a pixel, the lowest and the highest are enough.
    let extremes = points.chunks(points.len() / 1000 + 1).flat_map(|run| {
        let by_value = |first: &&[f64; 2], second: &&[f64; 2]| first[1].total_cmp(&second[1]);
        let mut ends: Vec<_> =
            run.iter().min_by(by_value).into_iter().chain(run.iter().max_by(by_value)).copied().collect();
        ends.sort_by(|first, second| first[0].total_cmp(&second[0]));
        ends.dedup();
        ends
    });
    let plot = Plot::new("watch")
        .height(110.0)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_zoom(false)
        .show_background(false)
        .grid_color(theme::rule());
    let plotted = plot.show(ui, |plot| {
        plot.line(Line::new("", extremes.collect::<Vec<_>>()).color(theme::accent()).allow_band(false));
        plot.vline(VLine::new("", shown.trace.time(shown.cursor)).color(theme::strong()));
        plot.pointer_coordinate()
    });
    if let Some(point) = plotted.inner.filter(|_| plotted.response.clicked()) {
        requests.push(Request::Seek(shown.trace.span_of(Step(point.x as u32)).end));
    }
}
