//! The hook that is running at the cursor, and the selected entity's properties and variables.

use std::collections::HashMap;

use borscope_debugger::{Breakpoint, Nesting, Trigger, View, Who};
use borscope_sim::view::{Reading, Section, Variable};
use borscope_traces::event::{Datum, EntityId, Event};
use borscope_traces::{Invocation, Position, plain};
use eframe::egui::{Response, ScrollArea, Ui};

use crate::window::debugging::DebugRequest;
use crate::window::look::row::Row;

use crate::window::look::{theme, widgets};
use crate::window::memo::Memo;
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

/// A game may set thousands of variables, of which a list shows the first.
const MOST_ROWS: usize = 400;

#[derive(Default)]
pub struct Inspector {
    invocation: Memo<Position, Option<Invocation>>,
    /// What each section showed at the moment before, so that changes can be marked.
    before: HashMap<(Option<EntityId>, String), Vec<Variable>>,
    /// The function whose variables are shown, counted from the innermost.
    call: usize,
}

impl Inspector {
    pub fn leave(&mut self, view: &View) {
        let calls = view.calls().map(|call| (variables_title(call), &call.variables));
        let sections = view.sections.iter().map(|section| (section.title.clone(), &section.rows)).chain(calls);
        (self.before, self.call) = (sections.map(|(title, rows)| ((view.inspected, title), rows.clone())).collect(), 0);
    }

    fn show_stack(&mut self, ui: &mut Ui, shown: &Shown, view: &View, requests: &mut Requests) {
        if let Some(call) = view.calls().nth(self.call) {
            self.show_section(ui, shown, &variables_title(call), &call.variables, requests);
        }
        if view.stack.is_empty() || !widgets::section(ui, "Call stack", "", true) {
            return;
        }
        let mut calls = 0..;
        for nesting in &view.stack {
            match nesting {
                Nesting::Call(call) => {
                    let (index, place) =
                        (calls.next().unwrap_or_default(), Trigger::Line(call.file.to_string(), call.line));
                    let mut row = Row::new(ui, index == self.call);
                    row.indent(1).text(format!("{}()", call.function), theme::CODE, theme::ink());
                    if row.text(place.to_string(), theme::SMALL_CODE, theme::weak()).finish().clicked() {
                        self.call = index;
                        requests.push(Request::ShowSource((call.file.clone(), call.line)));
                    }
                }
                &Nesting::Scope(at, scope) => {
                    let (wording, mut row) = (shown.trace.describe(Event::Entered(scope)), Row::new(ui, false));
                    if row
                        .indent(1)
                        .text(wording.title, theme::BODY, theme::ink())
                        .text(wording.detail, theme::SMALL, theme::weak())
                        .finish()
                        .clicked()
                    {
                        requests.push(Request::Reveal(Position(at.0 + 1).into()));
                    }
                }
            }
        }
    }

    fn show_section(&self, ui: &mut Ui, shown: &Shown, title: &str, rows: &[Variable], requests: &mut Requests) {
        if !widgets::section(
            ui,
            title,
            &rows.len().to_string(),
            title != "Other properties" && title != "Global variables",
        ) {
            return;
        }
        let before = self.before.get(&(shown.selected, title.into()));
        for row in rows.iter().take(MOST_ROWS) {
            let has_changed = before.is_some_and(|before| {
                !before.iter().take(MOST_ROWS).any(|old| old.name == row.name && old.reading == row.reading)
            });
            let response = show_reading(ui, &row.name, Ok(&row.reading), has_changed, requests);
            let Some(place) = &row.place else { continue };
            response.context_menu(|ui| {
                if ui.button("Why this value?").clicked() {
                    requests.debug(DebugRequest::Why(place.clone()));
                }
                if !matches!(place, borscope_sim::view::Place::Function(..))
                    && ui.button("Break when it changes").clicked()
                {
                    let who = shown.selected.filter(|_| place.is_an_entity_s()).map_or(Who::All, Who::Entity);
                    requests
                        .debug(DebugRequest::ToggleBreakpoint(Breakpoint::new(Trigger::Change(place.clone()), who)));
                }
                if ui.button("Change it in a branch…").clicked() {
                    requests.push(Request::Propose(place.assignment(&row.reading.text)));
                }
            });
        }
        if rows.len() > MOST_ROWS {
            widgets::value_row(ui, 1, &format!("and {} more", rows.len() - MOST_ROWS), "", theme::weak());
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        widgets::title_bar(ui, |ui| {
            widgets::title(ui, shown.selected.map_or("Inspector".into(), |entity| shown.trace.entity_label(entity)))
        });
        let invocation = self.invocation.get(shown.cursor, || shown.trace.invocation_at(shown.cursor)).clone();
        let recorded = shown
            .selected
            .filter(|_| shown.view.is_none())
            .map(|entity| recorded_sections(shown, entity))
            .unwrap_or_default();
        let sections = shown.view.map_or(&recorded, |view| &view.sections);
        if invocation.is_none() && sections.is_empty() && shown.selected.is_none() {
            return widgets::empty(
                ui,
                "Nothing selected",
                "Click an entity on the stage, in the list or on the timeline.",
            );
        }
        ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| {
            shown.view.into_iter().for_each(|view| self.show_stack(ui, shown, view, requests));
            if let Some(invocation) = &invocation {
                show_invocation(ui, shown, invocation, requests);
            }
            if let Some(entity) = shown.selected.filter(|entity| !shown.scene.entities.contains_key(entity)) {
                widgets::padded(ui, |ui| widgets::note(ui, shown.trace.think_verdict(entity, shown.step)));
            }
            sections.iter().for_each(|section| self.show_section(ui, shown, &section.title, &section.rows, requests));
        });
    }
}

fn variables_title(call: &borscope_sim::view::Call) -> String {
    format!("Variables of {}()", call.function)
}

/// A named value. An entity is a link, and an array opens.
pub fn show_reading(
    ui: &mut Ui,
    name: &str,
    reading: Result<&Reading, &String>,
    has_changed: bool,
    requests: &mut Requests,
) -> Response {
    show_nested(ui, 1, name, reading, has_changed, requests)
}

fn show_nested(
    ui: &mut Ui,
    depth: usize,
    name: &str,
    reading: Result<&Reading, &String>,
    has_changed: bool,
    requests: &mut Requests,
) -> Response {
    let reading = match reading {
        Ok(reading) => reading,
        Err(fault) => return widgets::value_row(ui, depth, name, fault, theme::danger()),
    };
    let is_link = reading.entity.is_some() || !reading.items.is_empty();
    let color = if has_changed {
        theme::warning()
    } else if is_link {
        theme::accent()
    } else {
        theme::ink()
    };
    let response = widgets::value_row(ui, depth, name, &reading.text, color);
    if response.clicked() && reading.entity.is_some() {
        requests.push(Request::Select(reading.entity));
    }
    let id = ui.make_persistent_id((depth, name));
    let toggle = |is_open: &mut bool| {
        *is_open ^= response.clicked();
        *is_open
    };
    if !reading.items.is_empty() && ui.data_mut(|data| toggle(data.get_temp_mut_or_default(id))) {
        reading
            .items
            .iter()
            .for_each(|item| _ = show_nested(ui, depth + 1, &item.name, Ok(&item.reading), false, requests));
    }
    response
}

fn show_invocation(ui: &mut Ui, shown: &Shown, invocation: &Invocation, requests: &mut Requests) {
    let trace = shown.trace;
    if !widgets::section(ui, &format!("In {}", <&str>::from(invocation.hook)), "", true) {
        return;
    }
    widgets::value_row(ui, 1, "script", &trace.short_place(invocation.script), theme::ink());
    widgets::value_row(ui, 1, "phase", &plain(invocation.phase), theme::phase(invocation.phase));
    for &(name, datum) in &invocation.supplied {
        let color = if matches!(datum, Datum::Entity(_)) { theme::accent() } else { theme::ink() };
        if widgets::value_row(ui, 1, name.into(), &trace.supplied_text(name, datum), color).clicked()
            && let Datum::Entity(entity) = datum
        {
            requests.push(Request::Select(Some(entity)));
        }
    }
    for &(name, before, after) in invocation.own.iter().take(MOST_ROWS) {
        let (text, color) = match before == after {
            true => (trace.datum_text(before), theme::ink()),
            false => (format!("{} → {}", trace.datum_text(before), trace.datum_text(after)), theme::warning()),
        };
        widgets::value_row(ui, 1, &trace.name(name), &text, color)
            .on_hover_text("Its own local, as this run found it and left it");
    }
}

/// What a trace knows without its game.
fn recorded_sections(shown: &Shown, entity: EntityId) -> Vec<Section> {
    let (trace, Some(state)) = (shown.trace, shown.scene.entities.get(&entity)) else { return Vec::new() };
    let rows = [
        ("animation", trace.animation_name(state.animation)),
        ("health", state.health.to_string()),
        ("mp", state.mp.to_string()),
        ("nextthink", state.next_think.0.to_string()),
        ("animpos", state.frame.to_string()),
        ("x", state.x.to_string()),
        ("z", state.z.to_string()),
        ("y", state.y.to_string()),
        ("direction", u8::from(state.faces_right).to_string()),
    ];
    let locals = shown.scene.all_locals(entity).map(|(hook, locals)| Section {
        title: format!("Locals of {}", <&str>::from(hook)),
        rows: locals
            .iter()
            .map(|(&name, &datum)| Variable::told(trace.name(name), trace.datum_text(datum), None))
            .collect(),
    });
    [Section { title: "State".into(), rows: rows.map(|(name, value)| Variable::told(name, value, None)).into() }]
        .into_iter()
        .chain(locals)
        .collect()
}
