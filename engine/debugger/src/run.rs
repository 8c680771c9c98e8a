//! A run as it is recorded, and the way back to any moment of it.

use std::sync::Arc;

use borscope_sim::{Game, World};
use borscope_traces::event::FrameNumber;
use borscope_traces::{About, Input, Position, Recorder, Setup, Trace};

/// The work between two checkpoints, in `World::work`'s units: a few milliseconds of replay.
const CHECKPOINT_WORK: u64 = 40_000;
/// With more than this, every second one is dropped.
const MOST_CHECKPOINTS: usize = 2048;
const FINGERPRINT_EVERY: u32 = 600;

pub struct Run {
    live: World,
    recorder: Recorder,
    trace: Trace,
    /// Worlds from between two frames, in order. The first is from before frame 0.
    checkpoints: Vec<World>,
    spacing: u64,
    /// The start of the frame that was last asked for, since the next request is usually near it.
    last_visited: Option<World>,
}

impl Run {
    /// Loads the game and starts the level. `name` is what the trace calls the game.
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
        let mut run = Self {
            checkpoints: vec![live.checkpoint()],
            live,
            recorder,
            trace,
            spacing: CHECKPOINT_WORK,
            last_visited: None,
        };
        run.collect();
        run
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// The world at the end of what has been recorded.
    pub fn live(&self) -> &World {
        &self.live
    }

    pub fn has_ended(&self) -> bool {
        self.live.ending().is_some()
    }

    /// Runs and records one more frame, with these keys held.
    pub fn advance(&mut self, input: Input) {
        if self.has_ended() {
            return;
        }
        let frame = self.live.next_frame();
        if frame.0.is_multiple_of(FINGERPRINT_EVERY) {
            self.trace.about.fingerprints.push_back((frame, self.live.fingerprint()));
        }
        if self.checkpoints.last().is_none_or(|last| self.live.work() - last.work() >= self.spacing) {
            self.add_checkpoint();
        }
        self.trace.about.input.hold(frame, input);
        self.live.advance(input, Some(&mut self.recorder));
        self.collect();
    }

    /// Ends the run where it is.
    pub fn finish(&mut self) {
        self.live.finish(Some(&mut self.recorder));
        self.collect();
    }

    fn collect(&mut self) {
        self.trace.append(&mut self.recorder);
        self.trace.about.failure = self.live.failure().cloned();
    }

    fn add_checkpoint(&mut self) {
        if self.checkpoints.len() == MOST_CHECKPOINTS {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
        self.checkpoints.push(self.live.checkpoint());
    }

    /// The world as it was at a position, which may be in the middle of a script. It is for looking at only.
    pub fn world_at(&mut self, position: Position) -> World {
        match self.trace.frame_at(position) {
            // After an error the rules run out their frame, so the live world is past the moment of it.
            _ if position >= self.trace.end() && self.live.failure().is_none() => self.live.checkpoint(),
            None => self.checkpoints[0].clone(),
            Some((frame, events)) => {
                let input = self.trace.about.input.at(frame);
                self.world_before(frame).preview(input, events)
            }
        }
    }

    /// The world between two frames, from which a run could go on.
    pub fn world_before(&mut self, frame: FrameNumber) -> &World {
        let nearest =
            &self.checkpoints[self.checkpoints.partition_point(|world| world.next_frame() <= frame).max(1) - 1];
        let visited =
            self.last_visited.take().filter(|world| (nearest.next_frame()..=frame).contains(&world.next_frame()));
        let mut world = visited.unwrap_or_else(|| nearest.clone());
        while world.next_frame() < frame && world.ending().is_none() {
            world.advance(self.trace.about.input.at(world.next_frame()), None);
        }
        self.last_visited.insert(world.checkpoint())
    }
}
