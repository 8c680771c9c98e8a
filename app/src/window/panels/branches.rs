//! The other branches, and how this run differs from the one that it is compared with.

use eframe::egui::{ScrollArea, Ui};

use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

pub fn show(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    if shown.debug.comparison.is_none() && shown.branches.is_empty() {
        return widgets::empty(
            ui,
            "One run so far",
            "Right-click a value to change it, press Shift+K to play on from here, or save a script.",
        );
    }
    ScrollArea::vertical().id_salt("branches").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        Row::new(ui, true).icon(Icon::Dot, theme::accent()).text(shown.label, theme::BODY, theme::strong()).finish();
        for (index, label) in shown.branches.iter().enumerate() {
            if Row::new(ui, false)
                .icon(Icon::Dot, theme::faint())
                .text(label, theme::BODY, theme::ink())
                .finish()
                .clicked()
            {
                requests.push(Request::SwitchBranch(index));
            }
        }
        let Some(comparison) = &shown.debug.comparison else { return };
        if !widgets::section(ui, &format!("Compared with {}", comparison.label), "", true) {
            return;
        }
        let Some(Some(difference)) = &comparison.difference else {
            let verdict = if comparison.difference.is_some() {
                "The two are the same for as long as both run."
            } else {
                "Comparing…"
            };
            return widgets::padded(ui, |ui| widgets::note(ui, verdict));
        };
        let first = format!(
            "tick {}{}",
            difference.tick,
            difference.within.as_ref().map(|scope| format!(", in {scope}")).unwrap_or_default()
        );
        for (name, value) in
            [("First difference", &first), ("Here", &difference.events[0]), ("There", &difference.events[1])]
        {
            if widgets::value_row(ui, 1, name, value, theme::ink()).clicked() {
                requests.push(Request::Reveal(difference.at[0].into()));
            }
        }
        for entity in difference.entities.iter().take(200) {
            let ([here, there], from) = (&entity.fates, shown.trace.clock(entity.from).0);
            let (text, color) = if here == there {
                (format!("differs from tick {from}"), theme::weak())
            } else {
                (format!("{here}; there it {there}"), theme::warning())
            };
            if widgets::value_row(ui, 1, &entity.label, &text, color).clicked() {
                requests.go(shown.trace.span_of(entity.from).end, Some(entity.entity));
            }
        }
    });
}
