//! The timeline's key, and the switches that hide things in every panel.

use std::collections::BTreeMap;

use borscope_traces::event::{Hook, Phase};
use eframe::egui::{Popup, PopupCloseBehavior, RichText, ScrollArea, Ui};
use strum::IntoEnumIterator;

use crate::window::command::Command;
use crate::window::look::icon::Icon;
use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

pub fn legend(ui: &mut Ui) {
    ui.shrink_clip_rect(ui.max_rect());
    ui.spacing_mut().item_spacing.x = 2.0;
    for phase in Phase::iter() {
        ui.add_space(8.0);
        widgets::icon(ui, Icon::Phase(phase), theme::phase(phase));
        ui.label(RichText::new(borscope_traces::plain(phase)).font(theme::SMALL).color(theme::weak()));
    }
}

/// Laid out from the right.
pub fn show(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    let (trace, filter) = (shown.trace, shown.filter);
    if widgets::chip(ui, "Only changes", theme::accent(), filter.only_changes)
        .on_hover_text("Hide the invocations that changed nothing   C")
        .clicked()
    {
        requests.command(Command::OnlyChanges);
    }
    menu(ui, "Hooks", filter.hidden_hooks.iter().count(), |ui| {
        Hook::iter()
            .filter(|&hook| ui.checkbox(&mut filter.shows_hook(hook), <&str>::from(hook)).changed())
            .for_each(|hook| requests.push(Request::ToggleHook(hook)));
    });
    menu(ui, "Models", filter.hidden_models.len(), |ui| {
        let mut counts = BTreeMap::new();
        trace.index().lives.iter().for_each(|life| *counts.entry(life.model).or_insert(0) += 1);
        let mut models: Vec<_> = counts.into_iter().collect();
        models.sort_by_cached_key(|&(model, _)| trace.name(model).to_lowercase());
        for (model, count) in models {
            if ui
                .checkbox(&mut !filter.hidden_models.contains(&model), format!("{}  ×{count}", trace.name(model)))
                .changed()
            {
                requests.push(Request::ToggleModel(model));
            }
        }
    });
}

fn menu(ui: &mut Ui, name: &str, hidden: usize, content: impl FnOnce(&mut Ui)) {
    let chip = widgets::chip(
        ui,
        &if hidden == 0 { name.into() } else { format!("{name}: {hidden} hidden") },
        theme::accent(),
        hidden > 0,
    );
    Popup::menu(&chip)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| ScrollArea::vertical().max_height(420.0).min_scrolled_height(200.0).show(ui, content));
}
