//! Where the panels go.

use eframe::egui::{CentralPanel, Panel, Ui};

use super::look::theme;
use super::panels::{entities, stage};
use super::request::Requests;
use super::session::Session;

pub fn show(ui: &mut Ui, session: &mut Session, branches: &[String], requests: &mut Requests) {
    let mode = match () {
        () if session.has_keyboard => stage::Mode::Playing,
        () if session.is_loading && session.trace.end().0 == 0 => stage::Mode::Loading,
        () if session.can_record() => stage::Mode::Playable,
        () => stage::Mode::Watching,
    };
    let ((shown, panels, timeline), size) = (session.parts(branches), ui.available_size());
    // Each game keeps its own sizes.
    let id = |name| eframe::egui::Id::unique((name, &shown.trace.about.game));
    let side = |panel: Panel, share: f32, of: f32| {
        panel.frame(theme::panel()).resizable(true).default_size(of * share).size_range(120.0..=of * 0.7)
    };
    side(Panel::bottom(id("timeline")), 0.31, size.y).show(ui, |ui| timeline.show(ui, &shown, requests));
    side(Panel::left(id("list")), 0.2, size.x).show(ui, |ui| {
        side(Panel::top(id("entities")), 0.26, size.y).show(ui, |ui| entities::show(ui, &shown, requests));
        panels.inspector.show(ui, &shown, requests);
    });
    side(Panel::right(id("tabs")), 0.39, size.x).show(ui, |ui| panels.show_tabs(ui, &shown, timeline.span, requests));
    match panels.drawer {
        Some(_) => side(Panel::bottom(id("drawer")), 0.26, size.y),
        None => Panel::bottom("shut drawer").frame(theme::panel()).resizable(false).exact_size(theme::BAR_HEIGHT),
    }
    .show(ui, |ui| panels.show_drawer(ui, &shown, requests));
    CentralPanel::default().frame(theme::panel()).show(ui, |ui| panels.stage.show(ui, &shown, mode, requests));
}
