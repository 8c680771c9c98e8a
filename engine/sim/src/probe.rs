//! Looking into a world in the middle of a frame, and changing it there.

use std::any::Any;
use std::sync::Arc;

use borscope_traces::event::{Event, FrameNumber};
use borscope_traces::{Input, Offset, Setup};

use crate::{Game, World};

/// A place where a replay can be stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// Just after an event. Its names mean nothing, as no recorder listens.
    Event(Event),
    /// Just before a statement of a script.
    Statement,
}

/// Visits each stop of a replay. It must leave the world as it found it.
pub trait Probe: Any + Send + Sync {
    fn visit(&mut self, world: &mut World, offset: Offset, stop: Stop);
}

/// What goes on at each stop. A frame with no probe and no edit has none of this.
#[derive(Default)]
pub(crate) struct Watch {
    probe: Option<Box<dyn Probe>>,
    /// The frame, or none while the game loads.
    frame: Option<FrameNumber>,
    statements: u32,
    /// An edit's own statements are no stops.
    pub is_editing: bool,
}

impl World {
    /// Starts a run as [`Self::start`] does, under a probe.
    pub fn start_probed<P: Probe>(game: Arc<Game>, setup: &Setup, probe: P) -> (Self, P) {
        let mut world = Self::empty(game, setup);
        let probe = world.probed(probe, |world| world.load(None));
        (world, probe)
    }

    /// Runs a frame as [`Self::advance`] does, under a probe.
    pub fn advance_probed<P: Probe>(&mut self, input: Input, probe: P) -> P {
        self.probed(probe, |world| world.advance(input, None))
    }

    fn probed<P: Probe>(&mut self, probe: P, work: impl FnOnce(&mut Self)) -> P {
        self.journal.watch = Some(Watch { probe: Some(Box::new(probe)), ..Watch::default() });
        work(self);
        let probe: Box<dyn Any> = self.journal.watch.take().and_then(|watch| watch.probe).expect("a probe is put back");
        *probe.downcast().expect("it is the same probe")
    }

    /// Runs the `work` of one frame, applying the setup's edits for that frame.
    pub(crate) fn with_edits(&mut self, frame: Option<FrameNumber>, work: impl FnOnce(&mut Self)) {
        if self.journal.watch.is_some() || self.setup.edits.iter().any(|edit| edit.frame == frame) {
            self.journal.watch.get_or_insert_default().frame = frame;
        }
        work(self);
        self.journal.watch.take_if(|watch| watch.probe.is_none());
    }

    #[cold]
    pub(crate) fn stop_at(&mut self, stop: Stop) {
        let events = self.journal.events();
        let Some(watch) = &mut self.journal.watch else { return };
        watch.statements = if stop == Stop::Statement { watch.statements + 1 } else { 0 };
        let (frame, offset, mut probe) =
            (watch.frame, Offset { events, statements: watch.statements }, watch.probe.take());
        probe.iter_mut().for_each(|probe| probe.visit(self, offset, stop));
        self.journal.watch.get_or_insert_default().probe = probe;
        for index in 0..self.setup.edits.len() {
            if (self.setup.edits[index].frame, self.setup.edits[index].offset) == (frame, offset) {
                let edit = self.setup.edits[index].clone();
                self.journal.watch.get_or_insert_default().is_editing = true;
                _ = self
                    .run_code(&edit.code, edit.entity)
                    .map_err(|fault| self.warn(&format!("the change `{}` failed: {fault}", edit.code)));
                self.journal.watch.get_or_insert_default().is_editing = false;
            }
        }
    }
}
