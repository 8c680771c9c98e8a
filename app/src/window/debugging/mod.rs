//! The debugger's side of a session: breakpoints, watches, steps, searches and jumps.

pub mod branching;
mod history;
mod reloading;

use std::collections::VecDeque;
use std::time::Duration;

use borscope_debugger::{
    Breakpoint, Breakpoints, Counting, Direction, Hit, Order, Sampling, Stride, Survey, Task, Trigger, Who,
};
use borscope_sim::view::{Place, Reading};
use borscope_traces::{Bookmark, Moment};
use eframe::egui::Context;
use serde::{Deserialize, Serialize};

use super::command::Command;
use super::panels::{Drawer, Tab};
use super::playback::Motion;
use super::request::{Request, Requests};
use super::session::Session;
use branching::{Comparison, Fork};

/// How often the window looks in on work that goes on elsewhere.
const GLANCE: Duration = Duration::from_millis(30);

/// What a creator has set up for one game. It is remembered between runs of borscope.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Desk {
    pub breakpoints: Vec<Breakpoint>,
    pub watches: Vec<String>,
}

#[derive(Default)]
pub struct Debugging {
    pub hits: Survey<Breakpoints>,
    pub tally: Survey<Counting>,
    pub plot: Option<Survey<Sampling>>,
    pub console: Vec<(String, Result<Reading, String>)>,
    pub bookmarks: Vec<Bookmark>,
    pub comparison: Option<Comparison>,
    pub pursuit: Option<Pursuit>,
    pub history: history::History,
    /// Steps that were asked for. The engine is working on the first.
    steps: VecDeque<(Stride, Direction)>,
    /// Code that becomes a branch if it runs without a fault.
    on_trial: Option<String>,
    /// Once this moment is shown, its source or else its tick comes to the front.
    revealing: Option<Moment>,
    reloader: reloading::Reloader,
}

/// A search that ends in a jump.
pub enum Pursuit {
    Hit(Direction, Moment),
    Change(String, Task<Option<Moment>>),
    Seed(Task<Option<(u64, Moment)>>),
}

pub enum DebugRequest {
    ToggleBreakpoint(Breakpoint),
    ReplaceBreakpoint(usize, Option<Breakpoint>),
    ToggleWatch(String),
    Plot(Option<String>),
    Evaluate(String),
    WhatIf(String),
    Why(Place),
    Note(usize, Option<String>),
    CancelSearch(bool),
}

impl Debugging {
    pub fn stops(&self, hit: &Hit) -> bool {
        self.hits.job.0[hit.breakpoint].stops()
    }
}

impl Session {
    /// Gives back a command that is not the debugger's.
    pub(super) fn obey_debugger(&mut self, command: Command) -> Option<Command> {
        use Direction::{Backwards, Forwards};
        match command {
            Command::Continue | Command::ContinueBackwards => {
                self.pause();
                self.debug.hits.set_cancelled(false);
                self.debug.pursuit =
                    Some(Pursuit::Hit(if command == Command::Continue { Forwards } else { Backwards }, self.moment()));
            }
            Command::StepIn => self.ask_step(Stride::In, Forwards),
            Command::StepOver => self.ask_step(Stride::Over, Forwards),
            Command::StepOut => self.ask_step(Stride::Out, Forwards),
            Command::StepInBackwards => self.ask_step(Stride::In, Backwards),
            Command::StepOverBackwards => self.ask_step(Stride::Over, Backwards),
            Command::StepOutBackwards => self.ask_step(Stride::Out, Backwards),
            Command::ToggleBreakpoint => {
                let (file, line) = self.panels.source.chosen_line()?;
                self.debug(DebugRequest::ToggleBreakpoint(Breakpoint::new(
                    Trigger::Line(file.to_string(), line),
                    Who::All,
                )));
            }
            Command::Hunt => {
                self.debug.pursuit =
                    Some(Pursuit::Seed(self.replay.as_ref()?.hunt(Breakpoints(self.desk.breakpoints.clone()))));
            }
            Command::Bookmark => {
                let place = self.debug.bookmarks.partition_point(|bookmark| bookmark.position < self.cursor);
                self.debug.bookmarks.insert(place, Bookmark { position: self.cursor, note: String::new() });
                (self.panels.drawer, self.is_annotated) = (Some(Drawer::Bookmarks), true);
            }
            Command::JumpBack | Command::JumpForward => {
                let moment = self.debug.history.retrace(self.moment(), command == Command::JumpForward)?;
                self.go_to(moment);
            }
            _ => return Some(command),
        }
        None
    }

    pub(super) fn debug(&mut self, request: DebugRequest) {
        let Desk { breakpoints, watches } = &mut self.desk;
        match request {
            DebugRequest::ToggleBreakpoint(new) => {
                if breakpoints
                    .extract_if(.., |known| {
                        known.trigger == new.trigger
                            && (known.who == new.who || matches!(new.trigger, Trigger::Line(..)))
                    })
                    .count()
                    == 0
                {
                    breakpoints.push(new);
                }
                self.panels.drawer = Some(Drawer::Breakpoints);
            }
            DebugRequest::ReplaceBreakpoint(index, new) => _ = breakpoints.splice(index..=index, new),
            DebugRequest::ToggleWatch(code) => {
                self.debug.plot.take_if(|plot| plot.job.code == code);
                if watches.extract_if(.., |known| *known == code).count() == 0 {
                    watches.push(code);
                }
                self.panels.drawer = Some(Drawer::Watches);
            }
            DebugRequest::Plot(code) => {
                self.debug.plot = code.map(|code| Survey::new(Sampling { code, entity: self.selected }))
            }
            DebugRequest::Evaluate(code) => self.order(Order::Evaluate(self.moment(), self.selected, code)),
            DebugRequest::WhatIf(code) => {
                self.debug.on_trial = Some(code.clone());
                self.debug(DebugRequest::Evaluate(code));
            }
            DebugRequest::Why(place) => {
                let search = |replay: &borscope_debugger::Replay| {
                    Pursuit::Change(place.name().into(), replay.last_change(place, self.selected, self.moment()))
                };
                self.debug.pursuit = self.replay.as_ref().map(search);
            }
            DebugRequest::Note(index, note) => {
                let position = self.debug.bookmarks[index].position;
                self.debug.bookmarks.splice(index..=index, note.map(|note| Bookmark { position, note }));
                self.is_annotated = true;
            }
            DebugRequest::CancelSearch(is_cancelled) => {
                self.debug.hits.set_cancelled(is_cancelled);
                self.debug.pursuit = None;
            }
        }
    }

    fn ask_step(&mut self, stride: Stride, direction: Direction) {
        self.debug.steps.push_back((stride, direction));
        if self.debug.steps.len() == 1 {
            self.order_step();
        }
    }

    fn order_step(&self) {
        if let Some(&(stride, direction)) = self.debug.steps.front() {
            self.order(Order::Step(self.moment(), stride, direction, self.filter.clone()));
        }
    }

    pub(super) fn take_step(&mut self, moment: Option<Moment>) {
        let (_, direction) = self.debug.steps.pop_front().unwrap_or((Stride::In, Direction::Backwards));
        match moment {
            Some(moment) => self.reveal(moment),
            None if direction == Direction::Forwards && self.can_record() => self.record_frame(),
            None => {}
        }
        self.order_step();
    }

    pub(super) fn take_evaluation(&mut self, code: String, result: Result<Reading, String>, requests: &mut Requests) {
        match self.debug.on_trial.take_if(|tried| *tried == code) {
            Some(code) if result.is_ok() => requests.push(Request::Branch(Fork::Change(code).into())),
            _ => self.debug.console.push((code, result)),
        }
    }

    /// Goes to a moment, and shows the code that runs there.
    pub(super) fn reveal(&mut self, moment: Moment) {
        self.go_to(moment);
        self.debug.revealing = Some(moment);
        self.selected = self
            .trace
            .scene(moment.position)
            .open
            .iter()
            .rev()
            .find_map(|(_, scope)| borscope_traces::event::Event::Entered(*scope).entity())
            .or(self.selected);
    }

    pub(super) fn keep_debugging(&mut self, context: &Context, requests: &mut Requests) {
        if let Some(view) = &self.view
            && self.debug.revealing.take_if(|moment| *moment == view.moment).is_some()
        {
            let is_in_script = matches!(view.stack.first(), Some(borscope_debugger::Nesting::Call(_)));
            self.panels.tab = if is_in_script {
                Tab::Source
            } else if self.panels.tab == Tab::LethalHit {
                Tab::LethalHit
            } else {
                Tab::Tick
            };
        }
        let mut is_busy = self.compare(context);
        self.watch_files(context, requests);
        let Some(replay) = &self.replay else { return };
        let debug = &mut self.debug;
        if debug.hits.job.0 != self.desk.breakpoints {
            debug.hits = Survey::new(Breakpoints(self.desk.breakpoints.clone()));
        }
        debug.hits.keep_up(replay);
        is_busy |= debug.hits.progress(replay).is_some() && !debug.hits.is_cancelled();
        if matches!(self.panels.tab, Tab::Source | Tab::Cost) {
            debug.tally.keep_up(replay);
            is_busy |= debug.tally.progress(replay).is_some();
        }
        if let Some(plot) = &mut debug.plot {
            plot.keep_up(replay);
            is_busy |= plot.progress(replay).is_some();
        }
        self.debug.pursuit = self.debug.pursuit.take().and_then(|pursuit| self.pursue(pursuit, requests));
        if is_busy || self.debug.pursuit.is_some() {
            context.request_repaint_after(GLANCE);
        }
    }

    /// Gives the search back while it has not ended.
    fn pursue(&mut self, mut pursuit: Pursuit, requests: &mut Requests) -> Option<Pursuit> {
        let (moment, failure) = match &mut pursuit {
            &mut Pursuit::Hit(direction, from) => return self.pursue_hit(direction, from, requests).map(|()| pursuit),
            Pursuit::Change(name, task) => (
                std::iter::from_fn(|| task.take()).flatten().next(),
                task.is_over().then(|| format!("Nothing has changed `{name}` since it came to be.")),
            ),
            Pursuit::Seed(task) => {
                if let Some((seed, moment)) = std::iter::from_fn(|| task.take()).flatten().next() {
                    requests.push(Request::Branch(Fork::Seed(seed, moment).into()));
                    return None;
                }
                (
                    None,
                    task.is_over()
                        .then(|| format!("No breakpoint hits under any of {} seeds.", borscope_debugger::HUNTED_SEEDS)),
                )
            }
        };
        match (moment, failure) {
            (Some(moment), _) => {
                self.panels.tab = Tab::Tick;
                self.jump(moment);
            }
            (None, Some(failure)) => requests.push(Request::Notify(failure, false)),
            (None, None) => return Some(pursuit),
        }
        None
    }

    fn pursue_hit(&mut self, direction: Direction, from: Moment, requests: &mut Requests) -> Option<()> {
        let (hits, replay) = (&self.debug.hits, self.replay.as_ref()?);
        let is_through = hits.progress(replay).is_none();
        let hit = match direction {
            Direction::Forwards => hits.result[hits.result.partition_point(|hit| hit.moment <= from)..]
                .iter()
                .find(|hit| self.debug.stops(hit)),
            Direction::Backwards if !is_through && hits.reached(replay) <= from.position => return Some(()),
            Direction::Backwards => hits.result[..hits.result.partition_point(|hit| hit.moment < from)]
                .iter()
                .rfind(|hit| self.debug.stops(hit)),
        };
        match (hit.map(|hit| hit.moment), direction) {
            (Some(moment), _) => self.jump(moment),
            (None, Direction::Backwards) => {
                requests.push(Request::Notify("No breakpoint hits before here.".into(), false))
            }
            _ if !is_through || self.is_recording() => return Some(()),
            _ if self.can_record() => {
                self.go_to(self.trace.end().into());
                self.playback.set(Motion::Forwards);
                return Some(());
            }
            _ => requests.push(Request::Notify("No breakpoint hits after here.".into(), false)),
        }
        None
    }

    /// Reveals a moment, so that Jump back returns from it.
    pub(super) fn jump(&mut self, moment: Moment) {
        self.debug.history.leave(self.moment());
        self.reveal(moment);
    }
}
