//! Questions that the window asks: for a path, and before a recording is lost.

use std::path::{Path, PathBuf};

use crossbeam_channel::{Receiver, bounded};
use eframe::egui::{Context, Id, Key, Modal, ModalResponse, TextEdit, Ui, vec2};

use super::look::{theme, widgets};

pub enum Answer<T> {
    Waiting,
    Cancelled,
    Given(T),
}

impl<T> Answer<T> {
    /// Hands over what was given, and says whether the dialog is still waiting.
    pub fn then(self, take: impl FnOnce(T)) -> bool {
        let is_waiting = matches!(self, Self::Waiting);
        if let Self::Given(answer) = self {
            take(answer);
        }
        is_waiting
    }

    pub fn of(modal: ModalResponse<Option<T>>) -> Self {
        let cancelled = modal.should_close();
        modal.inner.map_or(if cancelled { Self::Cancelled } else { Self::Waiting }, Self::Given)
    }
}

/// A dialog with a heading. `content` returns the answer once there is one.
pub fn dialog<T>(
    context: &Context,
    heading: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> Option<T>,
) -> Answer<T> {
    Answer::of(Modal::new(Id::unique(heading)).frame(theme::dialog()).show(context, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.label(eframe::egui::RichText::new(heading).heading().color(theme::strong()));
        content(ui)
    }))
}

/// The line of buttons that ends a dialog, laid out from the right. Cancel is added after them.
pub fn buttons(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        widgets::from_right(ui, |ui| {
            content(ui);
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    });
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unsaved {
    Save,
    Discard,
}

pub fn unsaved(context: &Context, name: &str) -> Answer<Unsaved> {
    dialog(context, "Save this recording?", 400.0, |ui| {
        widgets::note(ui, format!("What you recorded in {name} is not saved, and would be lost."));
        let mut answer = None;
        buttons(ui, |ui| {
            if widgets::primary_button(ui, "Save…").clicked() {
                answer = Some(Unsaved::Save);
            }
            if ui.button("Discard").clicked() {
                answer = Some(Unsaved::Discard);
            }
        });
        answer
    })
}

/// What the system's dialog should look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Folder,
    /// A file with this extension.
    Existing(&'static str),
    New(&'static str),
}

/// Asks for a path, which is typed or picked in the system's dialog. Not every desktop has such a dialog.
pub struct PathPrompt {
    heading: &'static str,
    wanted: Wanted,
    text: String,
    /// Whether `text` names a file that saving would replace.
    replaces: bool,
    browsing: Option<Receiver<Option<PathBuf>>>,
}

impl PathPrompt {
    pub fn new(heading: &'static str, wanted: Wanted, suggestion: &Path) -> Self {
        let text = suggestion.display().to_string();
        let mut prompt = Self { heading, wanted, text, replaces: false, browsing: None };
        prompt.check_target();
        prompt
    }

    /// Opens the system's dialog, on a thread of its own so that the window goes on drawing.
    pub fn browse(&mut self, context: &Context) {
        let (sender, receiver) = bounded(1);
        let (context, heading, wanted, path) = (context.clone(), self.heading, self.wanted, self.path());
        self.browsing = Some(receiver);
        std::thread::spawn(move || {
            let dialog = rfd::FileDialog::new().set_title(heading);
            let picked = match wanted {
                Wanted::Folder => dialog.pick_folder(),
                Wanted::Existing(extension) => dialog.add_filter(extension, &[extension]).pick_file(),
                Wanted::New(extension) => dialog
                    .add_filter(extension, &[extension])
                    .set_directory(path.parent().unwrap_or(&path))
                    .set_file_name(path.file_name().unwrap_or_default().to_string_lossy())
                    .save_file(),
            };
            if sender.send(picked).is_ok() {
                context.request_repaint();
            }
        });
    }

    pub fn show(&mut self, context: &Context) -> Answer<PathBuf> {
        if let Some(picked) = self.browsing.as_ref().and_then(|receiver| receiver.try_recv().ok()) {
            self.browsing = None;
            if let Some(path) = picked {
                return Answer::Given(path);
            }
        }
        dialog(context, self.heading, 520.0, |ui| {
            let field = TextEdit::singleline(&mut self.text).hint_text("Type or paste a path").margin(vec2(8.0, 6.0));
            let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Path");
            let mut accepted = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            if field.changed() {
                self.check_target();
            }
            if self.replaces {
                ui.colored_label(theme::warning(), "A file of this name exists. Saving replaces it.");
            }
            buttons(ui, |ui| {
                accepted |= widgets::primary_button(ui, self.verb()).clicked();
                if ui.add_enabled(self.browsing.is_none(), eframe::egui::Button::new("Browse…")).clicked() {
                    self.browse(context);
                }
            });
            (accepted && !self.text.trim().is_empty()).then(|| self.path())
        })
    }

    fn verb(&self) -> &'static str {
        match self.wanted {
            Wanted::New(_) if self.replaces => "Replace",
            Wanted::New(_) => "Save",
            Wanted::Folder | Wanted::Existing(_) => "Open",
        }
    }

    fn check_target(&mut self) {
        self.replaces = matches!(self.wanted, Wanted::New(_)) && self.path().is_file();
    }

    fn path(&self) -> PathBuf {
        let path = typed_path(&self.text);
        match self.wanted {
            Wanted::New(extension) if path.extension().is_none() => path.with_extension(extension),
            _ => path,
        }
    }
}

/// File managers put quotes around a path that they copy.
pub fn typed_path(text: &str) -> PathBuf {
    text.trim().trim_matches('"').into()
}
