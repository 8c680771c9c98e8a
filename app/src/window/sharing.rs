//! What the window does with traces that come from elsewhere or go there.

use borscope_traces::Step;
use eframe::egui::Context;

use super::debugging::branching::Comparison;
use super::panels::Drawer;
use super::report::Report;
use super::session::{Arrival, Session, Setting};
use super::{Dialog, Window};

/// How many of the files that differ are named.
const MOST_NAMED: usize = 6;

impl Window {
    /// Records the open trace again in a game. If that is not the game it came from, the trace stays as a branch.
    pub(super) fn attach(&mut self, context: &Context, setting: Setting, differing: &[String]) {
        let Some(trace_only) = self.session.take() else { return };
        let (trace, about) = (&trace_only.trace, &trace_only.trace.about);
        let with = |setup, keys| Setting { setup, keys, ..setting.clone() };
        let first_step = about.excerpt.as_ref().map_or(0, |excerpt| *excerpt.steps.start());
        let is_exact = differing.is_empty() && about.excerpt.is_none();
        let arrival = if is_exact {
            Arrival::Moment(trace_only.moment())
        } else {
            Arrival::Step(Step(first_step + trace_only.step().0))
        };
        let mut session =
            Session::start_for(context, with(about.setup.clone(), about.input.clone()), trace.frames_played(), arrival);
        (session.selected, session.is_annotated, session.label) =
            (trace_only.selected, trace_only.is_annotated, "the replay".into());
        let mut branches = Vec::new();
        for saved in &about.branches {
            let mut branch =
                Session::start_for(context, with(saved.setup.clone(), saved.input.clone()), saved.frames, Arrival::End);
            branch.label.clone_from(&saved.label);
            branches.push(branch);
        }
        if is_exact {
            session.debug.bookmarks.clone_from(&trace_only.debug.bookmarks);
        }
        if about.excerpt.is_none() {
            session.debug.comparison = Some(Comparison::with("the trace".into(), trace.clone()));
        }
        session.panels.drawer = (!differing.is_empty() || !branches.is_empty()).then_some(Drawer::Branches);
        self.begin(Some(session));
        self.branches = branches;
        self.branches.extend((!is_exact).then_some(trace_only));
    }

    pub(super) fn offer_replay(&mut self, context: &Context, setting: Box<Setting>) {
        let files = self.session.as_ref().map_or(&[][..], |session| &session.trace.about.files);
        let differing: Vec<String> =
            setting.open.game.module().files().differing(files).into_iter().map(Into::into).collect();
        match differing.is_empty() {
            true => self.attach(context, *setting, &[]),
            false => self.dialog = Some(Dialog::Changed(setting, differing)),
        }
    }

    pub(super) fn open_report(&mut self, context: &Context) {
        let Some((trace, session)) = self.trace_to_save().zip(self.session.as_ref()) else { return };
        let report = Report::new(trace, session.replay.clone(), session.timeline.range.clone());
        let picture = std::sync::Arc::clone(&report.picture);
        context.request_screenshot(move |image| _ = picture.set(image));
        self.open_dialog(Dialog::Report(report.into(), FRAMES_FOR_PICTURE));
    }

    pub(super) fn keep_a_copy(&mut self, context: &Context) {
        if !self.session.iter().chain(&self.branches).any(Session::has_unsaved) {
            return self.recovery.forget();
        }
        context.request_repaint_after_secs(0.5);
        if self.recovery.is_due()
            && let Some(Err(error)) = self.trace_to_save().map(|trace| self.recovery.keep(trace))
        {
            self.notice = Some((format!("No copy could be kept against a crash: {error}"), true));
        }
    }
}

/// The dialog waits this many frames, so that it is not in its own picture.
const FRAMES_FOR_PICTURE: u8 = 3;

pub fn changed_files(context: &Context, files: &[String]) -> super::prompt::Answer<()> {
    super::prompt::dialog(context, "This game differs from the one that was recorded", 480.0, |ui| {
        files.iter().take(MOST_NAMED).for_each(|file| _ = ui.monospace(file));
        (files.len() > MOST_NAMED).then(|| ui.weak(format!("and {} more", files.len() - MOST_NAMED)));
        let mut is_accepted = false;
        super::prompt::buttons(ui, |ui| {
            is_accepted = super::look::widgets::primary_button(ui, "Replay the input there").clicked()
        });
        is_accepted.then_some(())
    })
}
