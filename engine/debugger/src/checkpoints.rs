//! The copies of the world from which any moment is replayed.

use std::sync::Arc;

use borscope_sim::World;
use borscope_traces::event::FrameNumber;

/// Events and script steps between checkpoints: a few milliseconds of replay.
const SPACING: u64 = 360_000;
/// When they weigh more bytes than this, every second one is dropped.
const BUDGET: usize = 250 << 20;

#[derive(Clone)]
pub(crate) struct Checkpoints {
    /// Each with its weight. The first is the world after loading.
    worlds: imbl::Vector<(Arc<World>, usize)>,
    spacing: u64,
    /// The work of the last one.
    latest: u64,
    weight: usize,
}

impl Checkpoints {
    pub fn starting_with(world: &mut World) -> Self {
        let worlds = [(Arc::new(world.checkpoint()), 0)].into();
        Self { worlds, spacing: SPACING, latest: world.work(), weight: 0 }
    }

    /// Adds one if it is due.
    #[inline]
    pub fn keep_up(&mut self, live: &mut World) {
        if live.work() - self.latest >= self.spacing {
            self.add(live);
        }
    }

    fn add(&mut self, live: &mut World) {
        if self.weight > BUDGET {
            self.worlds = self.worlds.iter().step_by(2).cloned().collect();
            (self.spacing, self.weight) = (self.spacing * 2, self.worlds.iter().map(|(_, weight)| weight).sum());
        }
        let weight = live.checkpoint_weight();
        self.worlds.push_back((Arc::new(live.checkpoint()), weight));
        (self.latest, self.weight) = (live.work(), self.weight + weight);
    }

    pub fn frames(&self) -> impl Iterator<Item = FrameNumber> {
        self.worlds.iter().map(|(world, _)| world.next_frame())
    }

    /// The last one that has not yet run a frame.
    pub fn before(&self, frame: FrameNumber) -> &World {
        let found = self.worlds.binary_search_by_key(&frame, |(world, _)| world.next_frame());
        &self.worlds[found.unwrap_or_else(|after| after.saturating_sub(1))].0
    }
}
