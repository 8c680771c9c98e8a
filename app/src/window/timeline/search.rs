//! The timeline's search box.

use borscope_debugger::Task;
use borscope_traces::event::EntityId;
use borscope_traces::{Match, Position, Search};
use eframe::egui::{Key, RichText, Ui};
use rustc_hash::FxHashSet;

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
    /// Whom the matches are about.
    pub entities: FxHashSet<EntityId>,
}

impl SearchBox {
    /// Whether it narrows the lanes, and a key that changes when its matches do.
    pub fn narrowing(&self) -> Option<(String, usize)> {
        (!self.matches.is_empty()).then(|| (self.asked.0.clone(), self.entities.len()))
    }

    fn take_matches(&mut self) {
        while self.matches.len() < MOST_MATCHES
            && let Some(mut found) = self.task.as_mut().and_then(Task::take)
        {
            found.truncate(MOST_MATCHES - self.matches.len());
            self.entities.extend(found.iter().filter_map(|found| found.entity));
            self.matches.extend(found);
        }
        self.task.take_if(|task| task.is_over() || self.matches.len() == MOST_MATCHES);
    }

    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        let field = ui
            .add(widgets::field(&mut self.text, "Search events").desired_width(170.0))
            .accessible_name("Search events")
            .on_hover_text(HELP);
        if self.asked.0 != self.text {
            *self = Self {
                asked: (self.text.clone(), Position(0)),
                text: std::mem::take(&mut self.text),
                ..Self::default()
            };
        }
        self.take_matches();
        let search = match self.text.parse::<Search>() {
            Ok(search) if !self.text.trim().is_empty() => search,
            Ok(_) => return,
            Err(mistake) => {
                return drop(ui.label(RichText::new("not understood").color(theme::warning())).on_hover_text(mistake));
            }
        };
        if self.task.is_none() && self.asked.1 < shown.trace.end() && self.matches.len() < MOST_MATCHES {
            let (trace, from) = (shown.trace.clone(), std::mem::replace(&mut self.asked.1, shown.trace.end()));
            self.task = Some(Task::over(trace.parts_from(from), move |part| trace.search_part(&search, part)));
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
