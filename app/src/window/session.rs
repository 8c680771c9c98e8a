//! One open run or trace: what has been recorded, and the one cursor and selection that every panel follows.

use std::sync::Arc;

use borscope_debugger::{Keys, Order, Report, View, Worker};
use borscope_sim::LevelChoice;
use borscope_traces::event::EntityId;
use borscope_traces::{Filter, InputLog, Position, Problem, Scene, Setup, Step, Trace};
use eframe::egui::{Context, Key};

use super::controls::Controls;
use super::panels::{Panels, Tab};
use super::playback::{Motion, Playback};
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
}

#[derive(Default)]
pub struct Session {
    pub game: Option<Setting>,
    pub trace: Trace,
    pub cursor: Position,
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
    view: Option<View>,
    asked_to_see: Option<(Option<Position>, Option<EntityId>)>,
    /// The frames that the worker has been asked to record.
    frames_ordered: u32,
}

impl Session {
    pub fn start(context: &Context, setting: Setting) -> Self {
        let context = context.clone();
        let worker =
            Worker::start(setting.open.game.clone(), setting.open.name.clone(), setting.setup.clone(), move || {
                context.request_repaint()
            });
        let frames = setting.keys.last_change().map_or(1, |frame| frame.0.saturating_add(1));
        worker.send(Order::RecordTo(frames, Keys::Scripted(setting.keys.clone())));
        Self {
            game: Some(setting),
            worker: Some(worker),
            frames_ordered: frames,
            kept_frames: frames,
            is_loading: true,
            follows_end: true,
            ..Self::default()
        }
    }

    pub fn of_trace(trace: Trace) -> Self {
        let mut session = Self { kept_frames: trace.frame_count(), cursor: trace.end(), trace, ..Self::default() };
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
        self.trace.frame_count() > self.kept_frames
    }

    pub fn step(&self) -> Step {
        self.trace.step_at(self.cursor)
    }

    pub fn parts(&mut self) -> (Shown<'_>, &mut Panels, &mut Timeline) {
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
            },
            panels,
            timeline,
        )
    }

    /// Takes in the worker's reports, lets time pass, and asks for what is needed next.
    pub fn keep_up(&mut self, context: &Context) {
        self.take_reports();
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
        let wanted = ((!self.follows_end).then_some(self.cursor), self.selected);
        if let Some(worker) = self.worker.as_ref().filter(|_| self.asked_to_see.replace(wanted) != Some(wanted)) {
            worker.send(Order::Look(wanted.0, wanted.1));
        }
    }

    fn take_reports(&mut self) {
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
                Report::Recorded(trace) => self.trace = *trace,
                Report::Shown(view) => self.view = Some(view),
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
                self.worker
                    .iter()
                    .for_each(|worker| worker.send(Order::RecordTo(self.frames_ordered, Keys::Held(keys))));
            }
            return;
        }
        let (ticks, is_forwards) = (
            self.playback.take(self.trace.about.constants.game_speed) as i32,
            self.playback.motion == Motion::Forwards,
        );
        if ticks > 0 {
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
    }

    /// Gives up on recording a file of keys to its end.
    pub fn stop_loading(&mut self) {
        if self.is_loading && self.trace.frame_count() > 0 {
            self.worker.iter().for_each(|worker| worker.send(Order::Stop));
            self.frames_ordered = self.trace.frame_count();
        }
    }

    /// Records one more frame with no key held.
    pub fn record_frame(&mut self) {
        self.frames_ordered = self.frames_ordered.max(self.trace.frame_count()) + 1;
        self.worker
            .iter()
            .for_each(|worker| worker.send(Order::RecordTo(self.frames_ordered, Keys::Held(Default::default()))));
    }
}
