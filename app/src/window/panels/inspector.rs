//! The hook that is running at the cursor, and the selected entity's properties and variables.

use borscope_sim::view::Section;
use borscope_traces::event::{Datum, EntityId};
use borscope_traces::{Invocation, Position, plain};
use eframe::egui::{ScrollArea, Ui};

use crate::window::look::{theme, widgets};
use crate::window::memo::Memo;
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

/// A game may set thousands of variables, of which a list shows the first.
const MOST_ROWS: usize = 400;

#[derive(Default)]
pub struct Inspector {
    invocation: Memo<Position, Option<Invocation>>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        widgets::title_bar(ui, |ui| {
            widgets::title(ui, shown.selected.map_or("Inspector".into(), |entity| shown.trace.entity_label(entity)))
        });
        let invocation = self.invocation.get(shown.cursor, || shown.trace.invocation_at(shown.cursor));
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
            if let Some(invocation) = invocation {
                show_invocation(ui, shown, invocation, requests);
            }
            if let Some(entity) = shown.selected.filter(|entity| !shown.scene.entities.contains_key(entity)) {
                widgets::padded(ui, |ui| widgets::note(ui, shown.trace.think_verdict(entity, shown.step)));
            }
            for Section { title, rows } in sections {
                if widgets::section(
                    ui,
                    title,
                    &rows.len().to_string(),
                    title != "Other properties" && title != "Global variables",
                ) {
                    rows.iter()
                        .take(MOST_ROWS)
                        .for_each(|(name, value)| _ = widgets::value_row(ui, 1, name, value, theme::TEXT));
                    if rows.len() > MOST_ROWS {
                        widgets::value_row(ui, 1, &format!("and {} more", rows.len() - MOST_ROWS), "", theme::WEAK);
                    }
                }
            }
        });
    }
}

fn show_invocation(ui: &mut Ui, shown: &Shown, invocation: &Invocation, requests: &mut Requests) {
    let trace = shown.trace;
    if !widgets::section(ui, &format!("In {}", <&str>::from(invocation.hook)), "", true) {
        return;
    }
    widgets::value_row(ui, 1, "script", &trace.short_place(invocation.script), theme::TEXT);
    widgets::value_row(ui, 1, "phase", &plain(invocation.phase), theme::phase(invocation.phase));
    for &(name, datum) in &invocation.supplied {
        let color = if matches!(datum, Datum::Entity(_)) { theme::ACCENT } else { theme::TEXT };
        if widgets::value_row(ui, 1, name.into(), &trace.supplied_text(name, datum), color).clicked()
            && let Datum::Entity(entity) = datum
        {
            requests.push(Request::Select(Some(entity)));
        }
    }
    for &(name, before, after) in invocation.own.iter().take(MOST_ROWS) {
        let (text, color) = match before == after {
            true => (trace.datum_text(before), theme::TEXT),
            false => (format!("{} → {}", trace.datum_text(before), trace.datum_text(after)), theme::WARNING),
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
        rows: locals.iter().map(|(&name, &datum)| (trace.name(name).into(), trace.datum_text(datum))).collect(),
    });
    [Section { title: "State".into(), rows: rows.map(|(name, value)| (name.into(), value)).into() }]
        .into_iter()
        .chain(locals)
        .collect()
}
