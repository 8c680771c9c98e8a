//! The dialog that chooses where and how a run starts.

mod form;

use std::path::{Path, PathBuf};

use borscope_traces::{InputLog, PlayerSetup, Setup};
use eframe::egui::{Context, Label, RichText, ScrollArea, Ui, vec2};

use super::look::row::Row;
use super::look::{theme, widgets};
use super::palette::contains_words;
use super::prompt::{self, Answer, PathPrompt, Wanted};
use super::session::Setting;

pub struct Picker {
    setting: Setting,
    query: String,
    /// The question of which file, and what to do with the answer.
    file_prompt: Option<(PathPrompt, FileAction)>,
    file: PathBuf,
    /// How the last load or save went.
    outcome: Option<Result<String, String>>,
}

#[derive(Clone, Copy)]
enum FileAction {
    Load,
    Save,
}

impl Picker {
    pub fn new(mut setting: Setting) -> Self {
        setting.setup.players.resize_with(setting.setup.players.len().max(1), PlayerSetup::default);
        let file = std::env::current_dir().unwrap_or_default().join("setup.ron");
        Self { setting, query: String::new(), file_prompt: None, file, outcome: None }
    }

    fn show_file_buttons(&mut self, ui: &mut Ui) {
        for (label, heading, wanted, action) in [
            ("Load…", "Load a setup", Wanted::Existing("ron"), FileAction::Load),
            ("Save…", "Save this setup", Wanted::New("ron"), FileAction::Save),
        ] {
            if ui.button(label).on_hover_text(heading).clicked() {
                self.file_prompt = Some((PathPrompt::new(heading, wanted, &self.file), action));
            }
        }
        let (color, text) = match &self.outcome {
            None => (theme::weak(), "Logos and menus are skipped."),
            Some(Ok(done)) => (theme::good(), done.as_str()),
            Some(Err(failure)) => (theme::danger(), failure.as_str()),
        };
        ui.allocate_ui(vec2(520.0, 20.0), |ui| ui.add(Label::new(RichText::new(text).color(color)).truncate()));
    }

    fn use_file(&mut self, path: &Path, action: FileAction) -> Result<String, String> {
        self.file = path.into();
        match action {
            FileAction::Load => {
                self.setting.setup = Setup::open(path).map_err(|problem| problem.to_string())?;
                self.query = self.setting.setup.level.clone().unwrap_or_default();
                Ok(format!("Loaded {}", path.display()))
            }
            FileAction::Save => match self.setting.setup.save(path) {
                Ok(()) => Ok(format!("Saved {}", path.display())),
                Err(error) => Err(format!("Cannot save {}: {error}", path.display())),
            },
        }
    }

    pub fn show(&mut self, context: &Context) -> Answer<Setting> {
        if let Some((mut prompt, action)) = self.file_prompt.take() {
            if prompt.show(context).then(|path| self.outcome = Some(self.use_file(&path, action))) {
                self.file_prompt = Some((prompt, action));
            }
            return Answer::Waiting;
        }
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
                self.show_file_buttons(ui);
                prompt::buttons(ui, |ui| starts |= widgets::primary_button(ui, "Start").clicked());
            });
            // Keys that were made for another start would make no sense.
            starts.then(|| Setting { keys: InputLog::default(), sample: None, ..self.setting.clone() })
        })
    }

    /// Says whether a level was double-clicked.
    fn show_levels(&mut self, ui: &mut Ui) -> bool {
        let Setting { setup, catalogue, .. } = &mut self.setting;
        ui.label(RichText::new("Level").font(theme::TITLE).color(theme::strong()));
        ui.add(
            widgets::field(&mut self.query, "Search, or type the path of a file that no set lists")
                .desired_width(f32::INFINITY),
        )
        .accessible_name("Level");
        let levels: Vec<_> = catalogue
            .levels
            .iter()
            .filter(|level| contains_words(&format!("{} {}", level.set_name, level.path), &self.query))
            .collect();
        if levels.is_empty() && !self.query.trim().is_empty() {
            (setup.level, setup.set, setup.entry) = (Some(self.query.trim().into()), None, None);
            widgets::note(ui, "No set lists this. It will be opened as a level file.");
        }
        let is_chosen = |level: &&borscope_sim::LevelChoice| match &setup.level {
            Some(path) => level.path.to_ascii_lowercase().ends_with(&path.to_ascii_lowercase()),
            None => {
                setup.set.is_none_or(|set| set == level.set) && setup.entry.is_none_or(|entry| entry == level.entry)
            }
        };
        let current =
            catalogue.levels.iter().find(is_chosen).and_then(|chosen| levels.iter().position(|&level| level == chosen));
        let mut starts = false;
        widgets::list(ui, "levels", levels.len(), current, |ui, visible| {
            for (index, level) in levels.iter().enumerate().take(visible.end).skip(visible.start) {
                let mut row = Row::new(ui, Some(index) == current);
                let response = row
                    .trailing(&*level.set_name, theme::SMALL, theme::weak())
                    .text(&*level.path, theme::BODY, theme::ink())
                    .finish();
                if response.clicked() {
                    (setup.level, setup.set, setup.entry) = (None, Some(level.set), Some(level.entry));
                }
                starts |= response.double_clicked();
            }
        });
        starts
    }
}
