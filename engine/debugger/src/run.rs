//! A run that is being recorded.

use std::sync::Arc;

use borscope_sim::{Game, Stop, World};
use borscope_traces::event::{Event, FrameNumber, Scope};
use borscope_traces::{About, Input, InputLog, Moment, Problem, Recorder, Setup, Trace};

use crate::checkpoints::Checkpoints;
use crate::replay::{Leg, Replay};

/// The work between two looks at whether the trace is full.
const STRETCH: u64 = 2_000_000;
const FINGERPRINT_EVERY: u32 = 600;

pub struct Run {
    live: World,
    recorder: Recorder,
    pub(crate) replay: Replay,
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
        let (constants, borscope_version) = (Arc::clone(live.game().constants()), env!("CARGO_PKG_VERSION").into());
        let trace = Trace::new(About {
            game: name.into(),
            borscope_version,
            setup: setup.clone(),
            constants,
            ..About::default()
        });
        let replay = Replay { trace, checkpoints: Checkpoints::starting_with(&mut live) };
        let mut run = Self { replay, live, recorder, last_visited: None };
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

    /// Records a frame for each input, unless the run ends.
    pub fn record(&mut self, inputs: impl IntoIterator<Item = Input>) {
        let mut inputs = inputs.into_iter().peekable();
        while !self.has_ended() && inputs.peek().is_some() {
            self.record_stretch(&mut inputs);
            if let Some(excess) = self.trace().excess() {
                self.live.refuse(Problem::error(excess), &mut self.recorder);
            }
            self.collect();
        }
    }

    fn record_stretch(&mut self, inputs: &mut impl Iterator<Item = Input>) {
        let Self { live, recorder, replay: Replay { trace, checkpoints }, .. } = self;
        trace.record(recorder, |recorder, about| {
            let (mut held, until) = (None, live.work() + STRETCH);
            while live.ending().is_none()
                && live.work() < until
                && let Some(input) = inputs.next()
            {
                let frame = live.next_frame();
                if frame.0.is_multiple_of(FINGERPRINT_EVERY) {
                    about.fingerprints.push_back((frame, live.fingerprint()));
                }
                checkpoints.keep_up(live);
                if held.replace(input) != Some(input) {
                    about.input.hold(frame, input);
                }
                live.advance(input, Some(recorder));
            }
        });
    }

    /// Records until there are `frames` frames, or the run ends.
    pub fn play(&mut self, keys: &InputLog, frames: u32) {
        let next = self.live.next_frame();
        self.record(keys.from(next).take(frames.saturating_sub(next.0) as usize));
    }

    pub fn finish(&mut self) {
        self.live.finish(Some(&mut self.recorder));
        self.collect();
    }

    fn collect(&mut self) {
        self.replay.trace.append(&mut self.recorder);
        self.replay.trace.about.failure = self.live.failure().cloned();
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
