//! The entity list, in the order that OpenBOR goes through it.

use borscope_traces::event::EntityId;
use eframe::egui::{Response, Ui};

use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

pub fn show(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    let mut list = shown.scene.in_list_order();
    list.retain(|&(entity, _)| shown.filter.shows_entity(shown.trace, entity));
    widgets::title_bar(ui, |ui| {
        widgets::title(ui, "Entities");
        let hidden = shown.scene.entities.len() - list.len();
        widgets::from_right(ui, |ui| {
            ui.weak(if hidden == 0 { "in list order".into() } else { format!("{hidden} hidden") })
        });
    });
    if list.is_empty() {
        return widgets::empty(ui, "No entity", "None exists at this moment.");
    }
    let current = list.iter().position(|&(entity, _)| Some(entity) == shown.selected);
    widgets::list(ui, "entities", list.len(), current, |ui, visible| {
        for &(entity, state) in &list[visible] {
            let mut row = Row::new(ui, Some(entity) == shown.selected);
            let standing =
                shown.view.and_then(|view| view.outlines.entities.iter().find(|standing| standing.id == entity));
            match standing.and_then(|standing| standing.health) {
                Some((_, most)) => row.meter(state.health, state.health as f32 / most as f32),
                None => row.trailing(
                    if state.health == 0 { String::new() } else { state.health.to_string() },
                    theme::CODE,
                    theme::weak(),
                ),
            };
            let (icon, color) = match state.freezer {
                _ if state.is_dead => (Icon::Death, theme::danger()),
                Some(_) => (Icon::Frozen, theme::frozen()),
                None => (Icon::Dot, theme::series(entity.0.get())),
            };
            row.number(16.0, state.slot.0).icon(icon, color).text(
                shown.trace.entity_label(entity),
                theme::BODY,
                theme::ink(),
            );
            respond(&row.finish(), shown, entity, requests);
        }
    });
}

/// What any row or lane of an entity does when it is clicked.
pub fn respond(response: &Response, shown: &Shown, entity: EntityId, requests: &mut Requests) {
    if response.clicked() {
        requests.push(Request::Select(Some(entity)));
    }
    let Some(life) = shown.trace.index().life(entity) else { return };
    response.context_menu(|ui| {
        for (label, moment) in [
            ("Go to its spawn", Some(life.spawned)),
            ("Go to its death", life.died),
            ("Go to its removal", life.removed.map(|(at, _)| at)),
        ] {
            moment
                .filter(|_| ui.button(label).clicked())
                .into_iter()
                .for_each(|moment| requests.go(moment, Some(entity)));
        }
        if ui.button(format!("Hide every {}", shown.trace.name(life.model))).clicked() {
            requests.push(Request::ToggleModel(life.model));
        }
    });
}
