//! Carries out the requests that open, save and close, and the dialogs that go with them.

use std::path::{Path, PathBuf};

use borscope_traces::Trace;
use eframe::egui::{Context, Theme, ViewportCommand};

use super::command::Command;
use super::debugging::branching::{Comparison, Fork};
use super::files::{Done, Export, Job, Purpose};
use super::prompt::{self, Answer, PathPrompt, Unsaved, Wanted};
use super::request::{Request, Requests, Source};
use super::session::Session;
use super::{Dialog, Window, guide, setup};

const MOST_RECENT: usize = 8;

impl Window {
    /// Whatever would end a recording that is not saved is asked about first.
    pub(super) fn ask_or_act(&mut self, context: &Context, request: Request) {
        let ends_session = matches!(
            request,
            Request::Open(_) | Request::Start(_) | Request::Command(Command::Close | Command::Quit | Command::Restart)
        );
        match request {
            Request::Command(command) if !self.allows(command) => {}
            _ if ends_session && self.job.as_ref().is_some_and(Job::is_saving) => {
                self.job.iter_mut().zip([request]).for_each(|(job, next)| job.then = Some(next))
            }
            _ if ends_session && self.session.iter().chain(&self.branches).any(Session::has_unsaved) => {
                self.open_dialog(Dialog::Unsaved(request))
            }
            _ => self.act(context, request),
        }
    }

    fn act(&mut self, context: &Context, request: Request) {
        let setting = self.session.as_ref().and_then(|session| session.game.as_ref());
        match request {
            Request::Open(source) => {
                (self.job, self.dialog, self.notice) = (Some(Job::open(context, source, None)), None, None)
            }
            Request::Start(setting) => self.begin(Some(Session::start(context, *setting))),
            Request::Branch(fork) => self.branch(context, *fork),
            Request::Command(Command::PlayFromHere) => self.branch(context, Fork::TakeOver),
            Request::SwitchBranch(index) => self.switch_branch(index),
            Request::Notify(text, is_failure) => self.notice = Some((text, is_failure)),
            Request::Check(_) if self.job.is_some() => {}
            Request::Check(target) => {
                self.job = setting.map(|setting| Job::check(context, setting.open.clone(), target))
            }
            Request::Command(Command::Restart) => {
                self.begin(setting.map(|setting| Session::start(context, setting.clone())))
            }
            Request::Command(Command::EditSetup) => setting
                .cloned()
                .into_iter()
                .for_each(|setting| self.open_dialog(Dialog::Setup(setup::Picker::new(setting).into()))),
            Request::Command(Command::OpenGame) => {
                self.browse(context, "Open a game folder", Wanted::Folder, Purpose::Show)
            }
            Request::Command(Command::AttachGame) => {
                self.browse(context, "Choose the game's folder", Wanted::Folder, Purpose::Attach)
            }
            Request::Command(Command::Compare) => {
                self.browse(context, "Compare with a trace", Wanted::Existing("bortrace"), Purpose::Compare)
            }
            Request::Command(Command::ExportReport) => self.open_report(context),
            Request::Command(Command::ExportPerfetto) => self.ask_where_to_save(Export::Perfetto, None),
            Request::Command(Command::SwitchTheme) => {
                context.set_theme(if context.theme() == Theme::Dark { Theme::Light } else { Theme::Dark })
            }
            Request::DiscardLeft(index) => self.recovery.left.remove(index).discard(),
            Request::Command(Command::OpenFile) => {
                self.browse(context, "Open a trace", Wanted::Existing("bortrace"), Purpose::Show)
            }
            Request::Command(Command::OpenPath) => self.open_dialog(Dialog::Open(
                PathPrompt::new("Open a game or a trace", Wanted::Folder, Path::new("")),
                Purpose::Show,
            )),
            Request::Command(Command::SaveTrace) => self.ask_where_to_save(Export::Trace, None),
            Request::Command(Command::ExportRon) => self.ask_where_to_save(Export::Ron, None),
            Request::Command(Command::ExportTranscript) => self.ask_where_to_save(Export::Transcript, None),
            Request::Command(Command::ExportInput) => self.ask_where_to_save(Export::Input, None),
            Request::Command(Command::Close) => self.begin(None),
            Request::Command(Command::Quit) => {
                self.may_close = true;
                self.begin(None);
                self.recovery.forget();
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Request::Command(Command::Palette) => self.open_dialog(Dialog::Palette(Default::default())),
            Request::Command(Command::Guide) => self.open_dialog(Dialog::Guide),
            _ => self.session.iter_mut().zip([request]).for_each(|(session, request)| session.act(request)),
        }
    }

    /// Puts away what was open, and takes up what the creator had set up for the new game.
    pub(super) fn begin(&mut self, session: Option<Session>) {
        self.keep_desk();
        (self.session, self.branches, self.notice) = (session, Vec::new(), None);
        if let Some(session) = &mut self.session {
            session.desk = session
                .game
                .as_ref()
                .and_then(|setting| self.desks.get(&setting.open.key()))
                .cloned()
                .unwrap_or_default();
        }
    }

    pub(super) fn keep_desk(&mut self) {
        self.desks.extend(
            self.session.iter().filter_map(|session| Some((session.game.as_ref()?.open.key(), session.desk.clone()))),
        );
        self.desks.retain(|_, desk| *desk != Default::default());
    }

    /// The run that is shown, with the other branches and where the creator is looking.
    pub(super) fn trace_to_save(&self) -> Option<Trace> {
        let session = self.session.as_ref()?;
        let mut trace =
            session.replay.as_ref().map_or_else(|| session.trace.clone(), |replay| replay.trace_with_checksums());
        let about = &mut trace.about;
        (about.bookmarks, about.cursor, about.selected) =
            (session.debug.bookmarks.clone(), Some(session.cursor), session.selected);
        about.branches.extend(self.branches.iter().filter_map(Session::as_branch));
        Some(trace)
    }

    pub(super) fn open_dialog(&mut self, dialog: Dialog) {
        self.session.iter_mut().for_each(Session::pause);
        self.dialog = Some(dialog);
    }

    /// The system's dialog needs a desktop that offers one, so a path can always be typed as well.
    fn browse(&mut self, context: &Context, heading: &'static str, wanted: Wanted, purpose: Purpose) {
        let mut prompt = PathPrompt::new(heading, wanted, Path::new(""));
        prompt.browse(context);
        self.open_dialog(Dialog::Open(prompt, purpose));
    }

    fn ask_where_to_save(&mut self, export: Export, then: Option<Request>) {
        let (heading, extension) = export.heading_and_extension();
        // The name may come from a stranger's trace, and must not choose the folder.
        let name = self
            .session
            .as_ref()
            .map_or("", |session| &session.trace.about.game)
            .replace(|letter: char| !letter.is_alphanumeric(), "-");
        let path = std::env::current_dir().unwrap_or_default().join(name).with_extension(extension);
        self.open_dialog(Dialog::Save(PathPrompt::new(heading, Wanted::New(extension), &path), export, then));
    }

    pub(super) fn show_dialog(&mut self, context: &Context, requests: &mut Requests) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let is_waiting = match &mut dialog {
            Dialog::Report(_, frames @ 1..) => {
                *frames -= 1;

                context.request_repaint();
                true
            }
            Dialog::Report(report, _) => match report.show(context) {
                Answer::Given(bundle) => {
                    let prompt = PathPrompt::new(
                        "Save the bug report",
                        Wanted::New("bortrace"),
                        &std::env::current_dir().unwrap_or_default().join("bug-report.bortrace"),
                    );
                    return self.dialog = Some(Dialog::SaveReport(prompt, Some(bundle.into())));
                }
                answer => answer.then(drop),
            },
            Dialog::SaveReport(prompt, bundle) => prompt
                .show(context)
                .then(|path| self.job = bundle.take().map(|bundle| Job::save_report(context, *bundle, path))),
            Dialog::Changed(setting, files) => super::sharing::changed_files(context, files)
                .then(|()| self.attach(context, (**setting).clone(), files)),
            Dialog::Open(prompt, purpose @ (Purpose::Attach | Purpose::Compare)) => prompt
                .show(context)
                .then(|path| self.job = Some(Job::open(context, Source::Path(path), None).for_purpose(*purpose))),
            Dialog::Open(prompt, _) => {
                prompt.show(context).then(|path| requests.push(Request::Open(Source::Path(path))))
            }
            Dialog::Setup(picker) => picker.show(context).then(|setting| requests.push(Request::Start(setting.into()))),
            Dialog::Palette(palette) => {
                palette.show(context, |command| self.allows(command)).then(|command| requests.command(command))
            }
            Dialog::Guide => guide::show(context).then(drop),
            Dialog::Save(prompt, export, then) => prompt.show(context).then(|path| {
                self.job =
                    self.trace_to_save().map(|trace| Job::save(context, trace, *export, path).followed_by(then.take()));
            }),
            Dialog::Unsaved(_) => match (
                prompt::unsaved(context, self.session.as_ref().map_or("", |session| &session.trace.about.game)),
                dialog,
            ) {
                (Answer::Given(Unsaved::Save), Dialog::Unsaved(request)) => {
                    return self.ask_where_to_save(Export::Trace, Some(request));
                }
                (Answer::Given(Unsaved::Discard), Dialog::Unsaved(request)) => return self.act(context, request),
                (answer, dialog) => return self.dialog = answer.then(drop).then_some(dialog),
            },
        };
        self.dialog = is_waiting.then_some(dialog);
    }

    pub(super) fn finish_job(&mut self, context: &Context) {
        let Some(outcome) = self.job.as_ref().and_then(Job::outcome) else { return };
        let (then, purpose) = self.job.take().map(|job| (job.then, job.purpose)).unwrap_or_default();
        match outcome {
            Err(message) => return self.notice = Some((message, true)),
            Ok(Done::Game(setting, _)) if purpose == Purpose::Attach => self.offer_replay(context, setting),
            Ok(Done::Trace(opened, path)) if purpose == Purpose::Compare => {
                let Some(session) = &mut self.session else { return };
                session.debug.comparison = Some(Comparison::with(Source::Path(path).name(), opened.trace));
                session.panels.drawer = Some(super::panels::Drawer::Branches);
            }
            Ok(Done::Game(..) | Done::Trace(..)) if purpose != Purpose::Show => {
                self.notice = Some((
                    if purpose == Purpose::Attach {
                        "That is a trace, not a game."
                    } else {
                        "That is a game, not a trace."
                    }
                    .into(),
                    true,
                ));
            }
            Ok(Done::Game(setting, is_settled)) => {
                setting.open.path.clone().into_iter().for_each(|path| self.remember(path));
                self.begin(is_settled.then(|| Session::start(context, (*setting).clone())));
                self.dialog = (!is_settled).then(|| Dialog::Setup(setup::Picker::new(*setting).into()));
            }
            Ok(Done::Trace(opened, path)) => {
                self.begin(Some(Session::of_trace(opened.trace)));
                self.notice = (!opened.is_whole)
                    .then(|| ("This trace is damaged. It is shown as far as it is whole.".into(), true));

                match self.session.as_mut().filter(|_| self.recovery.adopt(&path)) {
                    Some(recovered) => recovered.is_annotated = true,
                    None => self.remember(path),
                }
            }
            Ok(Done::Checked(target, problems)) => self
                .session
                .iter_mut()
                .zip([problems])
                .for_each(|(session, problems)| session.panels.messages.show_check(target, problems)),
            Ok(Done::Saved(path, frames)) => {
                self.notice = Some((format!("Saved {}", path.display()), false));
                if let Some((session, frames)) = self.session.as_mut().zip(frames) {
                    (session.kept_frames, session.is_annotated) = (frames, false);
                    self.branches.iter_mut().for_each(|branch| {
                        (branch.kept_frames, branch.is_annotated) =
                            (branch.trace.frame_count().max(branch.kept_frames), false)
                    });
                    self.remember(path);
                }
            }
        }
        then.into_iter().for_each(|request| self.ask_or_act(context, request));
    }

    fn remember(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}
