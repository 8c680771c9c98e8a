//! The window. Panels show the session and make requests; `acting` alone carries them out.

mod acting;
mod command;
mod controls;
mod debugging;
mod files;
mod guide;
mod layout;
mod look;
mod memo;
mod menus;
mod navigation;
mod palette;
mod panels;
mod playback;
mod prompt;
mod recovery;
mod report;
mod request;
mod session;
mod setup;
mod sharing;
mod timeline;
mod welcome;

use std::path::PathBuf;

use borscope_traces::{InputLog, Setup};
use eframe::egui::{CentralPanel, Context, Panel, Ui, ViewportBuilder, ViewportCommand};

use command::{Command, Needs};
use files::{Export, Job};
use look::theme;
use request::{Request, Requests, Source};
use session::Session;

const RECENT_KEY: &str = "recent";
const DESKS_KEY: &str = "desks";

/// How a run is to start, when the command line has said so.
pub type Start = (Setup, InputLog);

pub fn open(path: Option<PathBuf>, start: Option<Start>) -> eframe::Result {
    let viewport = ViewportBuilder::default()
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([960.0, 600.0])
        .with_app_id("borscope");
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "borscope",
        options,
        Box::new(|creation| {
            let window = Window::new(creation, path, start);
            Ok(Box::new(match eframe::storage_dir("borscope") {
                Some(folder) => window.recovering_in(&folder.join("unsaved")),
                None => window,
            }))
        }),
    )
}

#[derive(Default)]
pub struct Window {
    session: Option<Session>,
    /// The branches that are not shown.
    branches: Vec<Session>,
    /// By the path of each game, or the name of a sample.
    desks: std::collections::BTreeMap<PathBuf, debugging::Desk>,
    dialog: Option<Dialog>,
    /// Reading or writing that is under way on another thread.
    job: Option<Job>,
    /// The outcome of the last job, and whether it is a failure.
    notice: Option<(String, bool)>,
    recent: Vec<PathBuf>,
    may_close: bool,
    recovery: recovery::Recovery,
}

enum Dialog {
    Open(prompt::PathPrompt, files::Purpose),
    /// With the frames that are still to pass before it shows.
    Report(Box<report::Report>, u8),
    SaveReport(prompt::PathPrompt, Option<Box<report::Bundle>>),
    /// A game, and its files that are not as the open trace recorded them.
    Changed(Box<session::Setting>, Vec<String>),
    /// With what to do once it is saved.
    Save(prompt::PathPrompt, Export, Option<Request>),
    Unsaved(Request),
    Setup(Box<setup::Picker>),
    Palette(palette::Palette),
    Guide,
}

impl Window {
    pub fn new(creation: &eframe::CreationContext, path: Option<PathBuf>, start: Option<Start>) -> Self {
        theme::install(&creation.egui_ctx);
        let recent = creation.storage.and_then(|storage| eframe::get_value(storage, RECENT_KEY)).unwrap_or_default();
        let job = path.map(|path| Job::open(&creation.egui_ctx, Source::Path(path), start));
        let desks = creation.storage.and_then(|storage| eframe::get_value(storage, DESKS_KEY)).unwrap_or_default();
        Self { recent, desks, job, ..Self::default() }
    }

    /// Keeps a copy of what is unsaved in `folder`, and offers back what an earlier crash left there.
    #[must_use]
    pub fn recovering_in(mut self, folder: &std::path::Path) -> Self {
        self.recovery = recovery::Recovery::in_folder(folder);
        self
    }

    fn allows(&self, command: Command) -> bool {
        match (command.needs(), &self.session) {
            (Needs::Nothing, _) | (Needs::Anything | Needs::Trace, Some(_)) => true,
            (Needs::TraceOnly, Some(session)) => session.game.is_none(),
            (Needs::Game, Some(session)) => session.game.is_some(),
            (Needs::LiveRun, Some(session)) => session.can_record(),
            (_, None) => false,
        }
    }

    fn listen(&mut self, context: &Context, requests: &mut Requests) {
        let is_playing = self.session.as_ref().is_some_and(|session| session.has_keyboard);
        if self.dialog.is_none() {
            let plain_keys =
                !is_playing && !context.egui_wants_keyboard_input() && !eframe::egui::Popup::is_any_open(context);
            Command::pressed(context, plain_keys).into_iter().for_each(|command| requests.command(command));
        }
        if let Some(path) = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            requests.push(Request::Open(Source::Path(path)));
        }
        if context.input(|input| input.viewport().close_requested()) && !self.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            requests.command(Command::Quit);
        }
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let (context, mut requests) = (ui.ctx().clone(), Requests::default());
        self.listen(&context, &mut requests);
        theme::follow(&context);
        self.finish_job(&context);
        self.keep_a_copy(&context);
        if let Some(session) = &mut self.session {
            session.keep_up(&context, &mut requests);
        }
        Panel::top("menus")
            .frame(theme::panel().inner_margin([8, 5]))
            .show(ui, |ui| self.show_top_bar(ui, &mut requests));
        self.show_status(ui);
        self.offer_what_was_left(ui, &mut requests);
        let branches: Vec<_> = self.branches.iter().map(|branch| branch.label.clone()).collect();
        CentralPanel::default().frame(theme::panel()).show(ui, |ui| match &mut self.session {
            Some(session) => layout::show(ui, session, &branches, &mut requests),
            None => welcome::show(ui, &self.recent, &mut requests),
        });
        self.show_dialog(&context, &mut requests);
        for request in requests {
            self.ask_or_act(&context, request);
            context.request_repaint();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, RECENT_KEY, &self.recent);
        self.keep_desk();
        eframe::set_value(storage, DESKS_KEY, &self.desks);
    }
}
