//! Back and forward through jumps of the cursor.

use std::time::{Duration, Instant};

use borscope_traces::Moment;

/// Moves closer together than this are one scrub.
const SCRUB_GAP: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct History {
    behind: Vec<Moment>,
    ahead: Vec<Moment>,
    last_move: Option<Instant>,
}

impl History {
    pub fn leave(&mut self, moment: Moment) {
        if self.behind.last() != Some(&moment) {
            self.behind.push(moment);
        }
        self.ahead.clear();
    }

    /// Remembers only where a drag began.
    pub fn scrub_from(&mut self, moment: Moment) {
        if self.last_move.replace(Instant::now()).is_none_or(|last| last.elapsed() > SCRUB_GAP) {
            self.leave(moment);
        }
    }

    pub fn retrace(&mut self, from: Moment, forwards: bool) -> Option<Moment> {
        let (source, other) =
            if forwards { (&mut self.ahead, &mut self.behind) } else { (&mut self.behind, &mut self.ahead) };
        source.pop().inspect(|_| other.push(from))
    }
}
