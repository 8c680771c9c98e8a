//! The timeline's search box.

use borscope_debugger::Task;
use borscope_traces::{Match, Position, Search};
use eframe::egui::{Key, RichText, Ui};

use crate::window::look::{theme, widgets};
use crate::window::request::Requests;
use crate::window::session::Shown;

const MOST_MATCHES: usize = 100_000;
const HELP: &str = "Terms that must all hold: words, #7, model:grunt, hook:ondeathscript, kind:health, phase:action, \
    tick:100..200, file:boss. A comma means or, and a - before a term means not. Enter goes to the next match, and Shift+Enter back.";

#[derive(Default)]
pub struct SearchBox {
    text: String,
    /// The text and the end of the run that `matches` are for, or will be.
    asked: (String, Position),
    task: Option<Task<Vec<Match>>>,
    pub matches: Vec<Match>,
}

impl SearchBox {
    /// Whether it narrows the lanes, and a key that changes when its matches do.
    pub fn narrowing(&self) -> Option<(String, usize)> {
        (!self.matches.is_empty()).then(|| (self.asked.0.clone(), self.matches.len()))
    }

    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        let field = ui
            .add(widgets::field(&mut self.text, "Search events").desired_width(170.0))
            .accessible_name("Search events")
            .on_hover_text(HELP);
        if let Some(matches) = self.task.as_mut().and_then(Task::take) {
            (self.matches, self.task) = (matches, None);
        }
        let search = match self.text.parse::<Search>() {
            Ok(search) if !self.text.trim().is_empty() => search,
            Ok(_) => return *self = Self { text: std::mem::take(&mut self.text), ..Self::default() },
            Err(mistake) => {
                return drop(ui.label(RichText::new("not understood").color(theme::warning())).on_hover_text(mistake));
            }
        };
        let wanted = (self.text.clone(), shown.trace.end());
        if self.task.is_none() && self.asked != wanted {
            let trace = shown.trace.clone();
            (self.asked, self.task) =
                (wanted, Some(Task::start(move || trace.search(&search).take(MOST_MATCHES).collect())));
        }
        if self.task.is_some() {
            ui.spinner();
        } else {
            ui.weak(
                widgets::count(self.matches.len(), "match", "matches")
                    + if self.matches.len() == MOST_MATCHES { " or more" } else { "" },
            );
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let next = match ui.input(|input| input.modifiers.shift) {
                true => self.matches.iter().rfind(|found| found.at < shown.cursor).or(self.matches.last()),
                false => self.matches.iter().find(|found| found.at > shown.cursor).or(self.matches.first()),
            };
            next.into_iter().for_each(|found| requests.push(crate::window::request::Request::Reveal(found.at.into())));
            next.and_then(|found| found.entity)
                .into_iter()
                .for_each(|entity| requests.push(crate::window::request::Request::Select(Some(entity))));
            field.request_focus();
        }
    }
}
