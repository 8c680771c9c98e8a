//! Bookmarks and their notes.

use eframe::egui::{ScrollArea, Ui};

use crate::window::debugging::DebugRequest;
use crate::window::look::icon::Icon;
use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

pub fn show(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    if shown.debug.bookmarks.is_empty() {
        return widgets::empty(ui, "No bookmarks", "Press B to mark this moment. Bookmarks are saved with the trace.");
    }
    let mut line = |ui: &mut Ui, index: usize| {
        let (position, mut note) = (shown.debug.bookmarks[index].position, shown.debug.bookmarks[index].note.clone());
        if widgets::chip(ui, &format!("Tick {}", shown.trace.tick_at(position)), theme::good(), true).clicked() {
            requests.push(Request::Seek(position));
        }
        widgets::from_right(ui, |ui| {
            let is_removed = widgets::icon_button(ui, Icon::Close, "Remove the bookmark", false).clicked();
            if ui
                .add(widgets::field(&mut note, "Note").desired_width(ui.available_width()))
                .accessible_name("Note")
                .changed()
                || is_removed
            {
                requests.debug(DebugRequest::Note(index, (!is_removed).then_some(note)));
            }
        });
    };
    ScrollArea::vertical().id_salt("bookmarks").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        widgets::padded(ui, |ui| {
            (0..shown.debug.bookmarks.len()).for_each(|index| _ = ui.horizontal(|ui| line(ui, index)))
        });
    });
}
