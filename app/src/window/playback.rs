//! Turns the passing of real time into ticks to show and frames to record.

const SPEEDS: [f64; 9] = [0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
/// After a hitch the game goes on from where it was, and does not rush to catch up.
const LONGEST_STEP_SECONDS: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    #[default]
    Paused,
    Forwards,
    Backwards,
}

pub struct Playback {
    pub motion: Motion,
    pub speed: f64,
    /// Game time that has passed and has not been used.
    owed_seconds: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self { motion: Motion::Paused, speed: 1.0, owed_seconds: 0.0 }
    }
}

impl Playback {
    pub fn speeds() -> impl Iterator<Item = f64> {
        SPEEDS.into_iter()
    }

    pub fn is_playing(&self) -> bool {
        self.motion != Motion::Paused
    }

    pub fn set(&mut self, motion: Motion) {
        self.motion = motion;
        self.owed_seconds = 0.0;
    }

    pub fn slower(&mut self) {
        self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed);
    }

    pub fn faster(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed);
    }

    pub fn pass(&mut self, real_seconds: f32) {
        let most = (LONGEST_STEP_SECONDS * self.speed).max(0.25);
        self.owed_seconds =
            (self.owed_seconds + f64::from(real_seconds).min(LONGEST_STEP_SECONDS) * self.speed).min(most);
    }

    /// Uses up the time that has passed, in whole steps of which `per_second` make a second.
    pub fn take(&mut self, per_second: u32) -> u32 {
        let per_second = f64::from(per_second.max(1));
        let steps = (self.owed_seconds * per_second).floor();
        self.owed_seconds -= steps / per_second;
        steps as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_time_is_lost_between_window_frames() {
        for (speed, expected) in [(1.0, 200), (0.05, 10), (4.0, 800)] {
            let mut playback = Playback { speed, ..Playback::default() };
            let step = |_| {
                playback.pass(1.0 / 144.0);
                playback.take(200)
            };
            assert!((0..144).map(step).sum::<u32>().abs_diff(expected) <= 1);
        }
    }
}
