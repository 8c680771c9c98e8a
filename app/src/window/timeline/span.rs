//! The stretch of the run that the timeline shows, measured in ticks from the start.

use std::ops::Range;

use eframe::egui::Rangef;

/// One tick can be spread over the whole width, and no further.
const NARROWEST: f64 = 1.0;
/// A short run still gets this much room, so that the view does not change scale with every new tick.
const ROOMY: f64 = 600.0;
/// The share of the width that is kept free at each end.
const MARGIN: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: f64,
    pub width: f64,
}

impl Default for Span {
    fn default() -> Self {
        Self::whole(0)
    }
}

impl Span {
    pub fn whole(length: u32) -> Self {
        Self::fitting(0.0..f64::from(length).max(ROOMY))
    }

    pub fn fitting(range: Range<f64>) -> Self {
        let width = (range.end - range.start).max(NARROWEST);
        Self { start: range.start - width * MARGIN, width: width * (1.0 + 2.0 * MARGIN) }
    }

    pub fn end(self) -> f64 {
        self.start + self.width
    }

    /// Zooms in by `factor`, leaving `anchor` where it is on the screen.
    pub fn zoom(&mut self, factor: f64, anchor: f64, length: u32) {
        let width = (self.width / factor).clamp(NARROWEST, Self::whole(length).width);
        self.start = anchor - (anchor - self.start) * width / self.width;
        self.width = width;
        self.pan(0.0, length);
    }

    /// Moves by `ticks`, but never so far that the run is out of sight.
    pub fn pan(&mut self, ticks: f64, length: u32) {
        let first = -self.width * MARGIN;
        let last = (f64::from(length) - self.width / 2.0).max(first);
        self.start = (self.start + ticks).clamp(first, last);
    }

    /// Moves as little as it takes to bring `tick` into sight, with some room beyond it.
    pub fn reveal(&mut self, tick: f64) {
        let room = self.width * MARGIN;
        if tick < self.start - self.width || tick > self.end() + self.width {
            self.start = tick - self.width / 2.0;
        }
        self.start = self.start.clamp(tick + room - self.width, tick - room).max(-room);
    }

    /// The whole ticks that are at least partly in sight.
    pub fn ticks(self, length: u32) -> Range<u32> {
        (self.start as u32).min(length)..(self.end().ceil() as u32).min(length)
    }

    pub fn positions(self, trace: &borscope_traces::Trace) -> Range<borscope_traces::Position> {
        let steps = self.ticks(trace.last_step().0 + 1);
        trace.span_of(borscope_traces::Step(steps.start)).start..trace.span_of(borscope_traces::Step(steps.end)).start
    }

    /// Where pointing at a time leads: the end of its tick, or the very event when a few ticks fill the view.
    pub fn step_end(self, trace: &borscope_traces::Trace, time: f64) -> borscope_traces::Position {
        if self.width < 8.0 { trace.position_at(time) } else { trace.span_of(borscope_traces::Step(time as u32)).end }
    }

    pub fn on(self, pixels: Rangef) -> Scale {
        Scale { span: self, pixels }
    }
}

/// A span laid over a stretch of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub span: Span,
    pub pixels: Rangef,
}

impl Scale {
    pub fn pixels_per_tick(self) -> f64 {
        f64::from(self.pixels.span().max(1.0)) / self.span.width
    }

    pub fn x(self, tick: impl Into<f64>) -> f32 {
        // Shapes far off screen are pulled close, because huge coordinates lose their precision.
        let offset = ((tick.into() - self.span.start) * self.pixels_per_tick()).clamp(-1e5, 1e5);
        self.pixels.min + offset as f32
    }

    pub fn tick(self, x: f32) -> f64 {
        self.span.start + f64::from(x - self.pixels.min) / self.pixels_per_tick()
    }

    /// The smallest of 1, 2, 5, 10, 20… ticks that is at least `pixels` wide.
    pub fn round_step(self, pixels: f32) -> u32 {
        let least = f64::from(pixels) / self.pixels_per_tick();
        let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
        steps.find(|&step| f64::from(step) >= least).unwrap_or(1_000_000_000)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SCREEN: Rangef = Rangef { min: 200.0, max: 1200.0 };

    #[test]
    fn zooming_leaves_the_tick_under_the_pointer_there() {
        let mut span = Span::whole(720_000);
        let tick = span.on(SCREEN).tick(700.0);
        span.zoom(5000.0, tick, 720_000);
        assert!((span.on(SCREEN).x(tick) - 700.0).abs() < 0.01);
    }

    #[test]
    fn ruler_steps_are_round() {
        let step = |width| Span { start: 0.0, width }.on(SCREEN).round_step(80.0);
        assert_eq!([step(1.0), step(20.0), step(600.0), step(720_000.0)], [1, 2, 50, 100_000]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_run_stays_in_sight(length in 1..1_000_000_u32, moves in prop::collection::vec((0.01..100.0, -1e6..1e6), 1..20)) {
            let mut span = Span::whole(length);
            for (factor, ticks) in moves {
                span.zoom(factor, span.start + span.width / 3.0, length);
                span.pan(ticks, length);
                prop_assert!(!span.ticks(length).is_empty());
            }
        }

        #[test]
        fn a_revealed_tick_is_in_sight(start in 0.0..1e6, width in 1.0..1e6, tick in 0.0..1e6) {
            let mut span = Span { start, width };
            span.reveal(tick);
            prop_assert!(span.start <= tick && tick < span.end());
        }
    }
}
