//! The command palette: every command with its key, narrowed by typing.

use eframe::egui::{Align2, Context, Id, Key, Modal, Modifiers, TextEdit, vec2};
use strum::IntoEnumIterator;

use super::command::Command;
use super::look::row::Row;
use super::look::{theme, widgets};
use super::prompt::Answer;

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    pub fn show(&mut self, context: &Context, enabled: impl Fn(Command) -> bool) -> Answer<Command> {
        let id = Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 80.0));
        let modal = Modal::new(id).area(area).frame(theme::dialog().inner_margin(8)).show(context, |ui| {
            ui.set_width(460.0);
            let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
                .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
            let field = TextEdit::singleline(&mut self.query).hint_text("Type a command").margin(vec2(10.0, 7.0));
            let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Command");
            field.request_focus();
            if field.changed() {
                self.chosen = 0;
            }

            let mut matches: Vec<_> =
                Command::iter().filter(|command| contains_words(command.label(), &self.query)).collect();
            matches.sort_by_key(|&command| !enabled(command));
            self.chosen = (self.chosen + usize::from(down)).saturating_sub(usize::from(up));
            self.chosen = self.chosen.min(matches.len().saturating_sub(1));
            let mut picked = matches.get(self.chosen).copied().filter(|_| enter);
            ui.allocate_ui(vec2(ui.available_width(), 16.0 * theme::ROW_HEIGHT), |ui| {
                if matches.is_empty() {
                    return widgets::empty(ui, "No such command", "Try fewer words.");
                }
                widgets::list(ui, "commands", matches.len(), Some(self.chosen), |ui, visible| {
                    for index in visible {
                        let command = matches[index];
                        let mut row = Row::new(ui, index == self.chosen);
                        row.dim(!enabled(command)).trailing(command.keys(context), theme::SMALL, theme::weak());
                        if row.text(command.label(), theme::BODY, theme::ink()).finish().clicked() {
                            picked = Some(command);
                        }
                    }
                });
            });
            picked.filter(|&command| enabled(command))
        });
        Answer::of(modal)
    }
}

/// Whether every word of `query` is somewhere in `text`, in any letter case.
pub fn contains_words(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}
