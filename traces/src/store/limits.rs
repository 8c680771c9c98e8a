//! How much a trace may hold.

use super::Trace;

impl Trace {
    /// Each thing that is limited: how much there is, where recording stops, and its name.
    fn amounts(&self) -> [(u64, u64, &'static str); 8] {
        let index = &self.index;
        [
            (self.end().0, 1_000_000_000, "events"),
            (index.step_ends.len() as u64, 16_000_000, "ticks"),
            (index.frame_starts.len() as u64, 16_000_000, "frames"),
            (index.lives.len() as u64, 2_000_000, "spawns"),
            (index.wounds.len() as u64, 4_000_000, "hits"),
            (index.messages.len() as u64, 16_000_000, "log lines"),
            (self.names.len() as u64, 2_000_000, "different texts"),
            (self.name_bytes, 100_000_000, "bytes of different texts"),
        ]
    }

    /// Why no more should be recorded, if so.
    pub fn excess(&self) -> Option<String> {
        let (_, limit, what) = self.amounts().into_iter().find(|&(amount, limit, _)| amount >= limit)?;
        Some(format!("the run has reached {limit} {what}, which is the most that a trace holds"))
    }

    /// Whether it holds far more of something than any run can, which only a file made to exhaust memory would.
    pub(crate) fn is_implausible(&self) -> bool {
        let counted = &self.amounts()[..6];
        self.end.open.len() > 1 << 12
            || self.end.entities.len() > 1 << 16
            || counted.iter().any(|&(amount, limit, _)| amount > limit * 21 / 10)
    }
}
