//! The dialog that chooses where and how a run starts.

mod form;

use borscope_traces::{InputLog, PlayerSetup};
use eframe::egui::{Context, RichText, ScrollArea, Ui, vec2};

use super::look::row::Row;
use super::look::{theme, widgets};
use super::palette::contains_words;
use super::prompt::{self, Answer};
use super::session::Setting;

pub struct Picker {
    setting: Setting,
    query: String,
}

impl Picker {
    pub fn new(mut setting: Setting) -> Self {
        setting.setup.players.resize_with(setting.setup.players.len().max(1), PlayerSetup::default);
        Self { setting, query: String::new() }
    }

    pub fn show(&mut self, context: &Context) -> Answer<Setting> {
        let height = (context.content_rect().height() - 190.0).clamp(200.0, 480.0);
        prompt::dialog(context, &format!("Start {}", self.setting.open.name), 860.0, |ui| {
            let mut starts = false;
            ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                ui.columns_const(|[left, right]| {
                    starts = self.show_levels(left);
                    let Setting { setup, catalogue, .. } = &mut self.setting;
                    ScrollArea::vertical().id_salt("form").auto_shrink(false).show(right, |ui| {
                        widgets::padded(ui, |ui| form::show(ui, setup, &catalogue.players, &catalogue.models));
                    });
                });
            });
            ui.horizontal(|ui| {
                ui.weak("Logos and menus are skipped.");
                prompt::buttons(ui, |ui| starts |= widgets::primary_button(ui, "Start").clicked());
            });
            // Keys that were made for another start would make no sense.
            starts.then(|| Setting { keys: InputLog::default(), sample: None, ..self.setting.clone() })
        })
    }

    /// Says whether a level was double-clicked.
    fn show_levels(&mut self, ui: &mut Ui) -> bool {
        let Setting { setup, catalogue, .. } = &mut self.setting;
        ui.label(RichText::new("Level").font(theme::TITLE).color(theme::STRONG));
        ui.add(widgets::field(&mut self.query, "Search, or type the path of a file that no set lists").desired_width(f32::INFINITY)).accessible_name("Level");
        let levels: Vec<_> = catalogue.levels.iter().filter(|level| contains_words(&format!("{} {}", level.set_name, level.path), &self.query)).collect();
        if levels.is_empty() && !self.query.trim().is_empty() {
            (setup.level, setup.set, setup.entry) = (Some(self.query.trim().into()), None, None);
            widgets::note(ui, "No set lists this. It will be opened as a level file.");
        }
        let is_chosen = |level: &&borscope_sim::LevelChoice| match &setup.level {
            Some(path) => level.path.to_ascii_lowercase().ends_with(&path.to_ascii_lowercase()),
            None => setup.set.is_none_or(|set| set == level.set) && setup.entry.is_none_or(|entry| entry == level.entry),
        };
        let current = catalogue.levels.iter().find(is_chosen).and_then(|chosen| levels.iter().position(|&level| level == chosen));
        let mut starts = false;
        widgets::list(ui, "levels", levels.len(), current, |ui, visible| {
            for (index, level) in levels.iter().enumerate().take(visible.end).skip(visible.start) {
                let mut row = Row::new(ui, Some(index) == current);
                let response = row.trailing(&*level.set_name, theme::SMALL, theme::WEAK).text(&*level.path, theme::BODY, theme::TEXT).finish();
                if response.clicked() {
                    (setup.level, setup.set, setup.entry) = (None, Some(level.set), Some(level.entry));
                }
                starts |= response.double_clicked();
            }
        });
        starts
    }
}
