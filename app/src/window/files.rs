//! Opening and saving, off the window's thread.

use std::path::{Path, PathBuf};

use borscope_sim::Target;
use borscope_traces::{Format, Problem, Setup, Trace, write_atomically};
use crossbeam_channel::{Receiver, bounded};
use eframe::egui::Context;

use super::Start;
use super::request::{Request, Source};
use super::session::Setting;
use crate::source::OpenGame;

#[derive(Clone, Copy, PartialEq)]
pub enum Export {
    Trace,
    Ron,
    Transcript,
    Input,
    Perfetto,
}

pub struct Job {
    pub label: String,
    /// What to do once it has gone well.
    pub then: Option<Request>,
    outcome: Receiver<Result<Done, String>>,
    is_saving: bool,
    pub purpose: Purpose,
}

/// Why a file is opened.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Show,
    /// It is the game of the trace that is open.
    Attach,
    Compare,
}

pub enum Done {
    /// With whether it is settled how the run starts.
    Game(Box<Setting>, bool),
    Trace(Box<borscope_traces::Opened>, PathBuf),
    /// With the frames that were saved, if it was the trace itself.
    Saved(PathBuf, Option<u32>),
    Checked(Option<Target>, Vec<Problem>),
}

impl Export {
    pub fn heading_and_extension(self) -> (&'static str, &'static str) {
        match self {
            Self::Trace => ("Save the trace", "bortrace"),
            Self::Ron => ("Export as RON", "ron"),
            Self::Transcript => ("Export the transcript", "txt"),
            Self::Input => ("Export the input", "txt"),
            Self::Perfetto => ("Export for Perfetto", "json"),
        }
    }

    fn write(self, trace: &Trace, path: &Path) -> std::io::Result<()> {
        let format = match self {
            Self::Trace => Format::Trace,
            Self::Ron => Format::Ron,
            Self::Transcript => Format::Transcript,
            Self::Input => Format::Input,
            Self::Perfetto => Format::Perfetto,
        };
        write_atomically(path, |out| trace.export(format, out))
    }
}

impl Job {
    fn start(context: &Context, label: String, work: impl FnOnce() -> Result<Done, String> + Send + 'static) -> Self {
        let ((sender, outcome), context) = (bounded(1), context.clone());
        std::thread::spawn(move || sender.send(work()).map(|()| context.request_repaint()).is_ok());
        Self { label, then: None, outcome, is_saving: false, purpose: Purpose::Show }
    }

    pub fn followed_by(self, then: Option<Request>) -> Self {
        Self { then, ..self }
    }

    pub fn is_saving(&self) -> bool {
        self.is_saving
    }

    pub fn open(context: &Context, source: Source, start: Option<Start>) -> Self {
        Self::start(context, format!("Opening {}…", source.name()), move || match (source.is_trace(), source) {
            (_, Source::Sample(sample)) => {
                let setting =
                    Setting { sample: Some(sample), ..Setting::new(sample.open(), (Setup::default(), sample.keys())) };
                Ok(Done::Game(Box::new(setting), true))
            }
            (true, Source::Path(path)) => match Trace::open(&path) {
                Ok(opened) => Ok(Done::Trace(Box::new(opened), path)),
                Err(error) => Err(format!("Cannot open {}: {error}", path.display())),
            },
            (false, Source::Path(path)) => {
                let (game, is_settled) = (OpenGame::open(&path).map_err(|error| error.to_string())?, start.is_some());
                Ok(Done::Game(Box::new(Setting::new(game, start.unwrap_or_default())), is_settled))
            }
        })
    }

    pub fn save(context: &Context, trace: Trace, export: Export, path: PathBuf) -> Self {
        let job =
            Self::start(context, format!("Saving {}…", path.display()), move || match export.write(&trace, &path) {
                Ok(()) => Ok(Done::Saved(path, (export == Export::Trace).then(|| trace.frame_count()))),
                Err(error) => Err(format!("Cannot save {}: {error}", path.display())),
            });
        Self { is_saving: true, ..job }
    }

    pub fn save_report(context: &Context, bundle: super::report::Bundle, path: PathBuf) -> Self {
        let job = Self::start(context, format!("Saving {}…", path.display()), move || match bundle.save(&path) {
            Ok(()) => Ok(Done::Saved(path, None)),
            Err(error) => Err(format!("Cannot save {}: {error}", path.display())),
        });
        Self { is_saving: true, ..job }
    }

    pub fn for_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    pub fn check(context: &Context, open: OpenGame, target: Option<Target>) -> Self {
        Self::start(context, format!("Checking {}…", open.name), move || {
            Ok(Done::Checked(target, borscope_sim::check(open.game.module(), target)))
        })
    }

    pub fn outcome(&self) -> Option<Result<Done, String>> {
        match self.outcome.try_recv() {
            Err(error) => error.is_disconnected().then(|| Err("This failed through a fault in borscope.".into())),
            Ok(outcome) => Some(outcome),
        }
    }
}
