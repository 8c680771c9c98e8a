//! The dialog that makes a bug report.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

use borscope_debugger::{Counting, Replay, Task};
use borscope_traces::event::{EntityId, Tick};
use borscope_traces::{Format, Step, Trace, write_atomically};
use eframe::egui::{ColorImage, Context, DragValue, TextEdit, Ui, vec2};

use super::look::{theme, widgets};
use super::prompt::{self, Answer};

#[derive(Clone, PartialEq)]
struct Choice {
    steps: RangeInclusive<Step>,
    /// None for all.
    entities: BTreeSet<EntityId>,
    has_scripts: bool,
}

pub struct Report {
    whole: Trace,
    replay: Option<Replay>,
    choice: Choice,
    description: String,
    /// The window as it was before the dialog opened.
    pub picture: std::sync::Arc<std::sync::OnceLock<std::sync::Arc<ColorImage>>>,
    has_picture: bool,
    /// The choice that is being made into a trace, or has been.
    asked: Option<Choice>,
    making: Option<Task<(Trace, usize)>>,
    made: Option<(Trace, usize)>,
}

/// What is saved.
pub struct Bundle {
    trace: Trace,
    picture: Option<std::sync::Arc<ColorImage>>,
}

fn make(whole: &Trace, replay: Option<&Replay>, choice: &Choice) -> (Trace, usize) {
    let is_all = choice.entities.is_empty() && choice.steps == (Step(0)..=whole.last_step());
    let mut trace = if is_all { whole.clone() } else { whole.excerpt(choice.steps.clone(), &choice.entities) };
    trace.about.sources = match replay {
        _ if !choice.has_scripts => Vec::new(),
        None => whole.about.sources.clone(),
        Some(replay) => {
            let text =
                |file: &str| Some((file.into(), String::from_utf8_lossy(&replay.game().module().read(file)?).into()));
            replay.survey(Counting).files().into_iter().filter_map(text).collect()
        }
    };
    let mut bytes = Vec::new();
    _ = trace.write(&mut bytes);
    (trace, bytes.len())
}

impl Bundle {
    /// The trace goes to `path`, and the summary and the picture beside it.
    pub fn save(&self, path: &Path) -> std::io::Result<()> {
        self.trace.save(path)?;
        let beside = |extension| path.with_added_extension(extension);
        write_atomically(&beside("md"), |out| self.trace.export(Format::Markdown, out))?;
        let Some(picture) = &self.picture else { return Ok(()) };
        write_atomically(&beside("png"), |out| {
            let mut encoder = png::Encoder::new(out, picture.width() as u32, picture.height() as u32);
            encoder.set_color(png::ColorType::Rgba);
            Ok(encoder.write_header()?.write_image_data(picture.as_raw())?)
        })
    }
}

impl Report {
    pub fn new(whole: Trace, replay: Option<Replay>, range: Option<std::ops::Range<f64>>) -> Self {
        let step = |time: f64| Step(time as u32).min(whole.last_step());
        let steps = range.map_or(Step(0)..=whole.last_step(), |range| step(range.start)..=step(range.end));
        let (choice, description) =
            (Choice { steps, entities: BTreeSet::new(), has_scripts: false }, whole.about.description.clone());
        Self {
            whole,
            replay,
            choice,
            description,
            picture: Default::default(),
            has_picture: false,
            asked: None,
            making: None,
            made: None,
        }
    }

    pub fn show(&mut self, context: &Context) -> Answer<Bundle> {
        if let Some(made) = self.making.as_mut().and_then(Task::take) {
            (self.made, self.making) = (Some(made), None);
        }
        if self.making.is_none() && self.asked.replace(self.choice.clone()).as_ref() != Some(&self.choice) {
            let (whole, replay, choice) = (self.whole.clone(), self.replay.clone(), self.choice.clone());
            self.making = Some(Task::start(move || make(&whole, replay.as_ref(), &choice)));
        }
        self.making.iter().for_each(|_| context.request_repaint_after_secs(0.05));
        prompt::dialog(context, "Export a bug report", 560.0, |ui| {
            let field =
                TextEdit::multiline(&mut self.description).hint_text("What happens, and what should?").desired_rows(3);
            ui.add(field.desired_width(f32::INFINITY)).accessible_name("Description");
            self.show_choices(ui);
            let made =
                self.made.as_ref().filter(|_| self.making.is_none() && self.asked.as_ref() == Some(&self.choice));
            theme::card().fill(theme::surface()).show(ui, |ui| {
                ui.set_min_size(vec2(ui.available_width(), 70.0));
                widgets::note(ui, made.map_or("Working out the size…".into(), |(trace, size)| contents(trace, *size)));
            });
            let mut is_accepted = false;
            prompt::buttons(ui, |ui| {
                is_accepted =
                    ui.add_enabled_ui(made.is_some(), |ui| widgets::primary_button(ui, "Save…")).inner.clicked()
            });
            let mut trace = made.filter(|_| is_accepted)?.0.clone();
            trace.about.description.clone_from(&self.description);
            Some(Bundle { trace, picture: self.picture.get().cloned().filter(|_| self.has_picture) })
        })
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        let (trace, choice) = (&self.whole, &mut self.choice);
        ui.horizontal(|ui| {
            let [first, last] =
                [("From tick", *choice.steps.start()), ("to tick", *choice.steps.end())].map(|(label, step)| {
                    let mut tick = trace.clock(step).0;
                    ui.label(label);
                    if ui.add(DragValue::new(&mut tick)).accessible_name(label).changed() {
                        trace.step_of(Tick(tick), step)
                    } else {
                        step
                    }
                });
            choice.steps = first.min(last)..=last;
        });
        ui.label(if choice.entities.is_empty() {
            "All entities. Tick some to keep only those:"
        } else {
            "Only these entities:"
        });
        let range = trace.span_of(*choice.steps.start()).start..trace.span_of(*choice.steps.end()).end;
        let lives: Vec<_> =
            trace.index().lives.iter().filter(|life| life.overlaps(&range)).map(|life| life.id).collect();
        ui.allocate_ui(vec2(ui.available_width(), 5.0 * theme::ROW_HEIGHT), |ui| {
            widgets::list(ui, "entities", lives.len(), None, |ui, visible| {
                for &entity in lives[visible].iter() {
                    if ui.checkbox(&mut choice.entities.contains(&entity), trace.entity_label(entity)).changed()
                        && !choice.entities.remove(&entity)
                    {
                        choice.entities.insert(entity);
                    }
                }
            });
        });
        ui.checkbox(&mut choice.has_scripts, "Include the text of the scripts that ran");
        ui.add_enabled_ui(self.picture.get().is_some(), |ui| {
            ui.checkbox(&mut self.has_picture, "Save a picture of the window beside it")
        });
    }
}

fn contents(trace: &Trace, size: usize) -> String {
    let about = &trace.about;
    let scripts = if about.sources.is_empty() {
        "no script text".into()
    } else {
        format!("the text of {}", widgets::count(about.sources.len(), "script or model file", "script or model files"))
    };
    format!(
        "{} kB. It holds {} events of {}, with their locals and log lines; the setup and the keys from the start; {} and {}; \
         the names and checksums of {} files; and {scripts}. It holds no picture or sound of the game, and no path outside it. \
         A Markdown summary is saved beside it.",
        size.div_ceil(1000),
        trace.end().0,
        widgets::count(trace.index().lives.len(), "entity", "entities"),
        widgets::count(about.bookmarks.len(), "bookmark", "bookmarks"),
        widgets::count(about.branches.len(), "other branch", "other branches"),
        about.files.len(),
    )
}
