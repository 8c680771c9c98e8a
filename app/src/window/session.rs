//! One open run or trace: what has been recorded, and the one cursor and selection that every panel follows.

use std::sync::Arc;

use borscope_debugger::{Keys, Order, Question, Replay, Report, View, Worker};
use borscope_sim::LevelChoice;
use borscope_traces::event::EntityId;
use borscope_traces::{Filter, InputLog, Moment, Position, Problem, Scene, Setup, Step, Trace};
use eframe::egui::{Context, Key};

use super::controls::Controls;
use super::debugging::{Debugging, Desk, Pursuit};
use super::panels::{Panels, Tab};
use super::playback::{Motion, Playback};
use super::request::Requests;
use super::timeline::Timeline;
use crate::samples::Sample;
use crate::source::OpenGame;

/// A game, and how a run of it starts.
#[derive(Clone)]
pub struct Setting {
    pub open: OpenGame,
    pub catalogue: Arc<Catalogue>,
    pub setup: Setup,
    /// Keys that are recorded at once, before the creator takes over.
    pub keys: InputLog,
    pub sample: Option<&'static Sample>,
}

/// What there is to choose from in a game.
pub struct Catalogue {
    pub levels: Vec<LevelChoice>,
    pub players: Vec<String>,
    pub models: Vec<String>,
}

impl Setting {
    pub fn new(open: OpenGame, (setup, keys): super::Start) -> Self {
        let players = open.game.players().iter().map(ToString::to_string).collect();
        let models = open.game.module().models().iter().map(|entry| entry.name.to_string()).collect();
        Self {
            catalogue: Arc::new(Catalogue { levels: open.game.levels().collect(), players, models }),
            open,
            setup,
            keys,
            sample: None,
        }
    }

    /// How many frames its keys take.
    pub fn frames(&self) -> u32 {
        self.keys.last_change().map_or(1, |frame| frame.0.saturating_add(1))
    }
}

/// Where the cursor goes once the first frames are recorded.
#[derive(Clone, Copy, Default)]
pub enum Arrival {
    #[default]
    End,
    Step(Step),
    Moment(Moment),
    Playing,
}

/// What panels read.
pub struct Shown<'a> {
    pub trace: &'a Trace,
    pub scene: &'a Scene,
    pub cursor: Position,
    pub step: Step,
    pub selected: Option<EntityId>,
    pub filter: &'a Filter,
    /// None without the game. It can be a moment behind the cursor.
    pub view: Option<&'a View>,
    pub replay: Option<&'a Replay>,
    pub moment: Moment,
    pub findings: &'a [borscope_traces::Finding],
    pub desk: &'a Desk,
    pub debug: &'a Debugging,
    /// The names of this branch and of the others.
    pub label: &'a str,
    pub branches: &'a [String],
}

#[derive(Default)]
pub struct Session {
    pub game: Option<Setting>,
    pub trace: Trace,
    pub cursor: Position,
    /// With the cursor, it makes the moment.
    pub statements: u32,
    pub replay: Option<Replay>,
    pub desk: Desk,
    pub debug: Debugging,
    /// The name of this branch.
    pub label: String,
    pub is_reload: bool,
    pub findings: super::panels::findings::Findings,
    /// Whether it has a change or a bookmark that is not saved.
    pub is_annotated: bool,
    arrival: Arrival,
    /// Whether the cursor goes along as more is recorded.
    pub follows_end: bool,
    pub selected: Option<EntityId>,
    pub filter: Filter,
    pub playback: Playback,
    pub has_keyboard: bool,
    /// The frames that are saved, or that a file of keys would record again.
    pub kept_frames: u32,
    pub is_loading: bool,
    pub panels: Panels,
    pub timeline: Timeline,
    worker: Option<Worker>,
    controls: Option<Controls>,
    scene: Scene,
    pub view: Option<View>,
    asked_to_see: Option<Question>,
    /// The frames that the worker has been asked to record.
    frames_ordered: u32,
}

impl Session {
    pub fn start(context: &Context, setting: Setting) -> Self {
        let frames = setting.frames();
        Self::start_for(context, setting, frames, Arrival::End)
    }

    pub fn start_for(context: &Context, setting: Setting, frames: u32, arrival: Arrival) -> Self {
        let context = context.clone();
        let worker =
            Worker::start(setting.open.game.clone(), setting.open.name.clone(), setting.setup.clone(), move || {
                context.request_repaint()
            });

        worker.send(Order::RecordTo(frames, Keys::Scripted(setting.keys.clone())));
        Self {
            game: Some(setting),
            worker: Some(worker),
            frames_ordered: frames,
            kept_frames: frames,
            is_loading: true,
            follows_end: true,
            label: "the original".into(),
            arrival,
            ..Self::default()
        }
    }

    pub fn of_trace(trace: Trace) -> Self {
        let mut session = Self { kept_frames: trace.frame_count(), cursor: trace.end(), trace, ..Self::default() };
        (session.debug.bookmarks, session.label) = (session.trace.about.bookmarks.clone(), "the trace".into());
        (session.cursor, session.selected) =
            (session.trace.about.cursor.unwrap_or(session.cursor).min(session.cursor), session.trace.about.selected);
        session.arrive();
        session
    }

    pub fn can_record(&self) -> bool {
        self.worker.is_some() && self.trace.index().ending.is_none()
    }

    pub fn is_recording(&self) -> bool {
        self.can_record() && (self.is_loading || (self.follows_end && self.playback.motion == Motion::Forwards))
    }

    pub fn has_unsaved(&self) -> bool {
        self.trace.frame_count() > self.kept_frames || self.is_annotated
    }

    pub fn moment(&self) -> Moment {
        Moment { position: self.cursor, statements: self.statements }
    }

    pub fn order(&self, order: Order) {
        self.worker.iter().zip([order]).for_each(|(worker, order)| worker.send(order));
    }

    /// Makes it a branch that is not shown.
    pub fn set_aside(mut self) -> Self {
        self.pause();
        self.debug.comparison = None;
        self
    }

    pub fn step(&self) -> Step {
        self.trace.step_at(self.cursor)
    }

    pub fn parts<'a>(&'a mut self, branches: &'a [String]) -> (Shown<'a>, &'a mut Panels, &'a mut Timeline) {
        let moment = self.moment();
        let Self { trace, scene, cursor, selected, filter, view, panels, timeline, .. } = self;
        (
            Shown {
                trace,
                scene,
                cursor: *cursor,
                step: trace.step_at(*cursor),
                selected: *selected,
                filter,
                view: view.as_ref(),
                replay: self.replay.as_ref(),
                moment,
                findings: &self.findings.list,
                desk: &self.desk,
                debug: &self.debug,
                label: &self.label,
                branches,
            },
            panels,
            timeline,
        )
    }

    /// Takes in the worker's reports, lets time pass, and asks for what is needed next.
    pub fn keep_up(&mut self, context: &Context, requests: &mut Requests) {
        self.take_reports(requests);
        self.keep_debugging(context, requests);
        self.findings.keep_up(context, &self.trace);
        if self.has_keyboard {
            self.controls.get_or_insert_default().listen(context);
            if context.input_mut(|input| input.consume_key(Default::default(), Key::Escape)) {
                self.pause();
            }
        }
        if self.playback.is_playing() {
            self.playback.pass(context.input(|input| input.stable_dt));
            self.play_on();
            context.request_repaint();
        }
        if self.scene.position != self.cursor {
            self.scene = self.trace.scene(self.cursor);
            self.timeline.follow(self.trace.time(self.cursor));
        }
        let wanted = Question {
            moment: (!self.follows_end).then(|| self.moment()),
            entity: self.selected,
            watches: self.desk.watches.clone(),
        };
        if self.asked_to_see.replace(wanted.clone()).as_ref() != Some(&wanted) {
            self.order(Order::Look(wanted));
        }
    }

    fn take_reports(&mut self, requests: &mut Requests) {
        let Some(worker) = &self.worker else { return };
        let had_ended = self.trace.index().ending.is_some();
        let Some(reports) = worker.reports() else {
            self.trace.about.failure = Some(Problem::error(
                "The engine stopped through a fault in borscope. What was recorded can still be saved.",
            ));
            self.worker = None;
            return self.arrive();
        };
        for report in reports {
            match report {
                Report::Recorded(replay) => (self.trace, self.replay) = (replay.trace.clone(), Some(*replay)),
                Report::Shown(view) => {
                    if let Some(left) = self
                        .view
                        .replace(*view)
                        .filter(|left| self.view.as_ref().is_some_and(|view| view.moment != left.moment))
                    {
                        self.panels.inspector.leave(&left);
                    }
                }
                Report::Stepped(moment) => self.take_step(moment),
                Report::Evaluated(code, result) => self.take_evaluation(code, result, requests),
            }
        }
        if self.follows_end {
            self.cursor = self.trace.end();
        }
        let has_just_ended = !had_ended && self.trace.index().ending.is_some();
        if self.is_loading && (has_just_ended || self.trace.frame_count() >= self.frames_ordered) {
            self.arrive();
        } else if has_just_ended {
            self.pause();
            self.show_failure();
        }
    }

    /// Once what was there to record has been, shows all of it and the best place to begin.
    fn arrive(&mut self) {
        self.is_loading = false;
        self.timeline.fit_all(&self.trace);
        if let Some(sample) = self.game.as_ref().and_then(|game| game.sample) {
            self.introduce(sample);
        }
        match self.arrival {
            Arrival::End => {}
            Arrival::Step(step) => self.seek(self.trace.span_of(step).end),
            Arrival::Moment(moment) => self.reveal(moment),
            Arrival::Playing => self.obey(super::command::Command::TakeControls),
        }
        self.show_failure();
    }

    fn show_failure(&mut self) {
        if self.trace.about.failure.is_some() {
            self.panels.tab = Tab::Problems;
        }
    }

    fn play_on(&mut self) {
        if self.is_recording() {
            // No more is ordered until the last has come, so a slow game lags and never piles up.
            if self.trace.frame_count() >= self.frames_ordered
                && let frames @ 1.. = self.playback.take(self.trace.about.setup.fps)
            {
                self.frames_ordered = self.trace.frame_count() + frames;
                let keys = self.controls.as_mut().filter(|_| self.has_keyboard).map(Controls::take).unwrap_or_default();
                self.order(Order::RecordTo(self.frames_ordered, Keys::Held(keys)));
            }
            return;
        }
        let (ticks, is_forwards) = (
            self.playback.take(self.trace.about.constants.game_speed) as i32,
            self.playback.motion == Motion::Forwards,
        );
        if ticks > 0 {
            self.statements = 0;
            self.cursor = self
                .trace
                .span_of(Step(self.step().0.saturating_add_signed(if is_forwards { ticks } else { -ticks })))
                .end;
            self.follows_end = self.cursor == self.trace.end();
        }
        if if is_forwards { self.follows_end && !self.can_record() } else { self.step() == Step(0) } {
            self.pause();
        }
    }

    pub fn pause(&mut self) {
        self.playback.set(Motion::Paused);
        self.has_keyboard = false;
        self.debug.pursuit.take_if(|pursuit| matches!(pursuit, Pursuit::Hit(..)));
    }

    /// Gives up on recording a file of keys to its end.
    pub fn stop_loading(&mut self) {
        if self.is_loading && self.trace.frame_count() > 0 {
            self.order(Order::Stop);
            self.frames_ordered = self.trace.frame_count();
        }
    }

    /// Records one more frame with no key held.
    pub fn record_frame(&mut self) {
        self.frames_ordered = self.frames_ordered.max(self.trace.frame_count()) + 1;
        self.order(Order::RecordTo(self.frames_ordered, Keys::Held(Default::default())));
    }
}
