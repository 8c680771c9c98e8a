//! What scripts logged, and what went wrong.

use borscope_sim::Target;
use borscope_traces::event::Event;
use borscope_traces::{Position, Problem, Severity};
use eframe::egui::{ScrollArea, Ui};

use super::problem;
use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

/// The trace's messages, sorted into the two lists as they come.
#[derive(Default)]
pub struct Messages {
    log: Vec<(Position, Event)>,
    problems: Vec<(Position, Event)>,
    /// Shown in place of the run's own problems.
    check: Option<Check>,
}

struct Check {
    target: Option<Target>,
    problems: Vec<Problem>,
    chosen: usize,
}

impl Check {
    fn show(&mut self, ui: &mut Ui) {
        let Some(chosen) = self.problems.get(self.chosen) else {
            return widgets::empty(ui, "No problems", "Every model, level and script of the game loads.");
        };
        ui.allocate_ui(eframe::egui::vec2(ui.available_width(), 130.0), |ui| {
            ScrollArea::vertical().id_salt("chosen").auto_shrink(false).show(ui, |ui| problem::show(ui, chosen))
        });
        ui.separator();
        widgets::list(ui, "checked", self.problems.len(), Some(self.chosen), |ui, visible| {
            for index in visible {
                let (problem, mut row) = (&self.problems[index], Row::new(ui, index == self.chosen));
                let place = problem.place().unwrap_or_default();
                row.icon(Icon::Severity(problem.severity), theme::severity(problem.severity)).trailing(
                    place.rsplit('/').next().unwrap_or_default(),
                    theme::SMALL_CODE,
                    theme::weak(),
                );
                if row.text(&problem.message, theme::BODY, theme::ink()).finish().clicked() {
                    self.chosen = index;
                }
            }
        });
    }
}

impl Messages {
    fn catch_up(&mut self, shown: &Shown) {
        let messages = &shown.trace.index().messages;
        for &message in &messages.skip((self.log.len() + self.problems.len()).min(messages.len())) {
            if matches!(message.1, Event::Log(_)) { &mut self.log } else { &mut self.problems }.push(message);
        }
    }

    pub fn show_check(&mut self, target: Option<Target>, problems: Vec<Problem>) {
        self.check = Some(Check { target, problems, chosen: 0 });
    }

    fn choose_scope(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let current = self.check.as_ref().map(|check| check.target);

        if widgets::chip(ui, "This run", theme::accent(), current.is_none()).clicked() {
            self.check = None;
        }
        for (label, target) in
            [("Whole game", None), ("For OpenBOR 3.0", Some(Target::Three)), ("For OpenBOR 4.0", Some(Target::Four))]
        {
            if widgets::chip(ui, label, theme::accent(), current == Some(target)).clicked() {
                requests.push(Request::Check(target));
            }
        }
    }

    pub fn show_log(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        self.catch_up(shown);
        if self.log.is_empty() {
            return widgets::empty(
                ui,
                "Nothing was logged",
                "What scripts pass to log() appears here, a line at a time.",
            );
        }
        show_list(ui, "log", &self.log, shown, requests);
    }

    pub fn show_problems(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        self.catch_up(shown);
        if shown.view.is_some() {
            widgets::padded(ui, |ui| ui.horizontal(|ui| self.choose_scope(ui, requests)));
        }
        if let Some(check) = &mut self.check {
            return check.show(ui);
        }
        if let Some(failure) = &shown.trace.about.failure {
            let share = if self.problems.is_empty() { 1.0 } else { 0.7 };
            ScrollArea::vertical()
                .id_salt("failure")
                .max_height(ui.available_height() * share)
                .auto_shrink([false, true])
                .show(ui, |ui| problem::show(ui, failure));
            ui.separator();
        } else if self.problems.is_empty() {
            return widgets::empty(
                ui,
                "No problems",
                "Errors, warnings and anything that is not simulated appear here.",
            );
        }
        show_list(ui, "problems", &self.problems, shown, requests);
    }
}

fn show_list(ui: &mut Ui, name: &str, messages: &[(Position, Event)], shown: &Shown, requests: &mut Requests) {
    let (trace, current) = (shown.trace, messages.partition_point(|&(at, _)| at <= shown.cursor).checked_sub(1));
    widgets::list(ui, name, messages.len(), current, |ui, visible| {
        for index in visible {
            let ((at, event), mut row) = (messages[index], Row::new(ui, Some(index) == current));
            let wording = trace.describe(event);
            row.dim(at > shown.cursor)
                .number(44.0, trace.frame_at(at).map_or("load".into(), |_| trace.tick_at(at).to_string()));
            match event {
                Event::Log(_) => row.text(wording.title, theme::CODE, theme::ink()),
                _ => row
                    .icon(Icon::Severity(Severity::Warning), theme::warning())
                    .trailing(wording.detail, theme::SMALL_CODE, theme::weak())
                    .text(wording.title, theme::BODY, theme::ink()),
            };
            if row.finish().clicked() {
                requests.push(Request::Seek(at));
            }
        }
    });
}
