//! Branches: other runs that share a beginning with this one.

use borscope_debugger::Task;
use borscope_traces::{Difference, Moment, Step, Trace};
use eframe::egui::Context;

use crate::window::Window;
use crate::window::panels::Drawer;
use crate::window::session::{Arrival, Session, Setting};

pub enum Fork {
    /// Run this script at the cursor.
    Change(String),
    /// Play on from the cursor with the keyboard.
    TakeOver,
    Seed(u64, Moment),
    /// The game after a file was saved.
    Reload(Box<Setting>, String),
}

/// This run against another.
pub struct Comparison {
    pub label: String,
    pub other: Trace,
    /// None until it is known.
    pub difference: Option<Option<Difference>>,
    /// The last tick that has been compared, or is being.
    compared: Option<Step>,
    task: Option<Task<Option<Difference>>>,
}

impl Comparison {
    pub fn with(label: String, other: Trace) -> Self {
        Self { label, other, difference: None, compared: None, task: None }
    }
}

impl Session {
    /// Keeps the comparison current, and says whether it is at work.
    pub(super) fn compare(&mut self, context: &Context) -> bool {
        let Some(comparison) = self.debug.comparison.as_mut().filter(|_| !self.is_loading) else { return false };
        if let Some(difference) = comparison.task.as_mut().and_then(Task::take) {
            (comparison.difference, comparison.task) = (Some(difference), None);
        }
        let shared = Some(self.trace.last_step().min(comparison.other.last_step()));
        if comparison.task.is_none()
            && !self.playback.is_playing()
            && std::mem::replace(&mut comparison.compared, shared) != shared
        {
            let (ours, theirs, context) = (self.trace.clone(), comparison.other.clone(), context.clone());
            comparison.task = Some(Task::start(move || (ours.difference(&theirs), context.request_repaint()).0));
        }
        comparison.task.is_some()
    }

    /// What it takes to record this run again.
    pub fn as_branch(&self) -> Option<borscope_traces::Branch> {
        let (setting, label) = (self.game.as_ref()?, self.label.clone());
        let (input, frames) = match self.is_loading {
            true => (setting.keys.clone(), self.kept_frames),
            false => (self.trace.about.input.clone(), self.trace.frame_count()),
        };
        Some(borscope_traces::Branch { label, setup: setting.setup.clone(), input, frames })
    }

    fn fork(&self, context: &Context, fork: Fork) -> Option<Self> {
        let (trace, step, mut frames) = (&self.trace, self.step(), self.trace.frame_count());
        let mut setting = Setting { sample: None, ..self.game.clone()? };
        let here = trace.edit_at(self.moment(), self.selected, String::new());
        let (tick, edits) = (trace.clock(step).0, &mut setting.setup.edits);
        let (label, arrival) = match fork {
            Fork::Change(code) => {
                edits.retain(|edit| (edit.frame, edit.offset) <= (here.frame, here.offset));
                edits.push(borscope_traces::Edit { code: code.clone(), ..here });
                frames = frames.max(here.frame.map_or(0, |frame| frame.0) + 2);
                (
                    format!("Tick {tick}: {code}"),
                    Arrival::Step(trace.step_at(borscope_traces::Position(self.cursor.0 + 1))),
                )
            }
            Fork::TakeOver => {
                edits.retain(|edit| edit.frame <= here.frame);
                frames = here.frame.map_or(0, |frame| frame.0 + 1);
                (format!("Played on from tick {tick}"), Arrival::Playing)
            }
            Fork::Seed(seed, moment) => {
                setting.setup.seed = seed;
                (format!("Seed {seed}"), Arrival::Moment(moment))
            }
            Fork::Reload(reloaded, file) => {
                setting = *reloaded;
                (format!("After saving {file}"), Arrival::Step(step))
            }
        };
        // A run that failed to load has played none of its keys.
        if trace.frame_count() > 0 {
            setting.keys = trace.about.input.clone();
        } else {
            frames = frames.max(setting.frames());
        }
        let mut branch = Self::start_for(context, setting, frames, arrival);
        (branch.label, branch.selected, branch.desk) = (label, self.selected, self.desk.clone());
        (branch.panels.tab, branch.panels.drawer) = (self.panels.tab, Some(Drawer::Branches));
        branch.debug.comparison = Some(Comparison::with(self.label.clone(), trace.clone()));
        Some(branch)
    }
}

impl Window {
    pub(in crate::window) fn branch(&mut self, context: &Context, fork: Fork) {
        let is_reload = matches!(fork, Fork::Reload(..));
        let Some(mut branch) = self.session.as_ref().and_then(|session| session.fork(context, fork)) else { return };
        branch.is_reload = is_reload;
        branch.is_annotated =
            !is_reload || self.session.as_ref().is_some_and(|session| session.is_reload && session.has_unsaved());
        // Each save of a file takes the place of the save before, whose input it replays in full.
        let left = self
            .session
            .replace(branch)
            .filter(|left| !(is_reload && left.is_reload && left.debug.bookmarks.is_empty()));
        self.branches.extend(left.map(Session::set_aside));
        self.notice = None;
    }

    pub(in crate::window) fn switch_branch(&mut self, index: usize) {
        let Some(left) = self.session.take() else { return };
        let mut entered = self.branches.remove(index);
        entered.debug.comparison = Some(Comparison::with(left.label.clone(), left.trace.clone()));
        (entered.desk, entered.panels.tab, entered.panels.drawer) =
            (left.desk.clone(), left.panels.tab, left.panels.drawer);
        entered.debug.reloader = Default::default();
        entered.go_to(entered.trace.span_of(left.step()).end.into());
        self.branches.insert(index, left.set_aside());
        self.session = Some(entered);
    }
}
