//! A run that is being recorded.

use std::sync::Arc;

use borscope_sim::{Game, Stop, World};
use borscope_traces::event::{Event, FrameNumber, Scope};
use borscope_traces::{About, Input, InputLog, Moment, Recorder, Setup, Trace};

use crate::replay::{Leg, Replay};

/// Events and script steps between checkpoints: a few milliseconds of replay.
const CHECKPOINT_WORK: u64 = 40_000;
/// With more than this, every second one is dropped.
const MOST_CHECKPOINTS: usize = 2048;
const FINGERPRINT_EVERY: u32 = 600;

pub struct Run {
    live: World,
    recorder: Recorder,
    pub(crate) replay: Replay,
    spacing: u64,
    /// Scrubbing forwards goes on from here, and not from a checkpoint.
    pub(crate) last_visited: Option<World>,
}

/// A source line: the file and its number.
pub type Line = (Arc<str>, u32);

/// The game stopped at a moment. It is for looking at, and cannot go on.
pub struct Stopped {
    pub world: World,
    /// The lines that the innermost script has run so far in this invocation.
    pub lines_run: Vec<Line>,
}

impl Run {
    pub fn start(game: Arc<Game>, name: &str, setup: &Setup) -> Self {
        let mut recorder = Recorder::default();
        let mut live = World::start(game, setup, Some(&mut recorder));
        let (constants, borscope_version) = (Arc::new(live.constants()), env!("CARGO_PKG_VERSION").into());
        let trace = Trace::new(About {
            game: name.into(),
            borscope_version,
            setup: setup.clone(),
            constants,
            ..About::default()
        });
        let replay = Replay { trace, checkpoints: [Arc::new(live.checkpoint())].into() };
        let mut run = Self { replay, live, recorder, spacing: CHECKPOINT_WORK, last_visited: None };
        run.collect();
        run
    }

    pub fn trace(&self) -> &Trace {
        &self.replay.trace
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn live(&self) -> &World {
        &self.live
    }

    pub fn has_ended(&self) -> bool {
        self.live.ending().is_some()
    }

    /// Records one frame.
    pub fn advance(&mut self, input: Input) {
        if self.has_ended() {
            return;
        }
        let frame = self.live.next_frame();
        if frame.0.is_multiple_of(FINGERPRINT_EVERY) {
            self.replay.trace.about.fingerprints.push_back((frame, self.live.fingerprint()));
        }
        if self.replay.checkpoints.last().is_none_or(|last| self.live.work() - last.work() >= self.spacing) {
            self.add_checkpoint();
        }
        self.replay.trace.about.input.hold(frame, input);
        self.live.advance(input, Some(&mut self.recorder));
        self.collect();
    }

    /// Records until there are `frames` frames, or the run ends.
    pub fn play(&mut self, keys: &InputLog, frames: u32) {
        while self.trace().frame_count() < frames && !self.has_ended() {
            self.advance(keys.at(FrameNumber(self.trace().frame_count())));
        }
    }

    pub fn finish(&mut self) {
        self.live.finish(Some(&mut self.recorder));
        self.collect();
    }

    fn collect(&mut self) {
        self.replay.trace.append(&mut self.recorder);
        self.replay.trace.about.failure = self.live.failure().cloned();
    }

    fn add_checkpoint(&mut self) {
        let checkpoints = &mut self.replay.checkpoints;
        if checkpoints.len() == MOST_CHECKPOINTS {
            *checkpoints = checkpoints.iter().step_by(2).cloned().collect();
            self.spacing *= 2;
        }
        checkpoints.push_back(Arc::new(self.live.checkpoint()));
    }

    pub fn world_before(&mut self, frame: FrameNumber) -> World {
        self.replay.world_before(frame, &mut self.last_visited)
    }

    pub fn stop_at(&mut self, moment: Moment) -> Stopped {
        if moment.position >= self.trace().end() && self.live.failure().is_none() {
            return Stopped { world: self.live.checkpoint(), lines_run: Vec::new() };
        }
        let leg = Leg::of(self.trace(), moment.position);
        let state = (None, Vec::<std::collections::BTreeSet<Line>>::new());
        let ((stopped, _), world) = self.replay.follow(
            leg..leg.next(),
            &mut self.last_visited,
            state,
            move |(stopped, lines), world, visit| {
                match (visit.stop, lines.last_mut()) {
                    _ if stopped.is_some() => return,
                    (Stop::Event(Event::Entered(Scope::Hook { .. } | Scope::Lifecycle { .. })), _) => {
                        lines.push(Default::default())
                    }
                    (Stop::Event(Event::Left { .. }), _) => {
                        lines.truncate(
                            visit
                                .open
                                .iter()
                                .filter(|scope| matches!(scope, Scope::Hook { .. } | Scope::Lifecycle { .. }))
                                .count(),
                        );
                    }
                    (Stop::Statement, Some(lines)) if visit.moment < moment => {
                        lines.extend(world.statement().map(|(file, line)| (file.clone(), line)))
                    }
                    _ => {}
                }
                if visit.moment >= moment {
                    *stopped = Some(Stopped {
                        world: world.checkpoint(),
                        lines_run: lines.pop().into_iter().flatten().collect(),
                    });
                }
            },
        );
        stopped.unwrap_or(Stopped { world, lines_run: Vec::new() })
    }
}
