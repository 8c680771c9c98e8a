//! Which column of pixels each position of a run falls in.

use borscope_traces::{Position, Trace};

use super::span::Scale;

/// What is out of sight is put this far outside, so that its rounded end does not show.
const OUTSIDE: f32 = 10.0;

pub struct Columns {
    pub scale: Scale,
    /// Where each column begins, and where the last one ends.
    edges: Vec<Position>,
}

impl Columns {
    pub fn new(trace: &Trace, scale: Scale) -> Self {
        let edge = |column: usize| trace.position_at(scale.tick(scale.pixels.min + column as f32));
        Self { scale, edges: (0..=scale.pixels.span().max(1.0) as usize).map(edge).collect() }
    }

    pub fn count(&self) -> usize {
        self.edges.len() - 1
    }

    /// The nearest column.
    pub fn of(&self, position: Position) -> usize {
        self.edges[1..self.count()].partition_point(|&edge| edge < position)
    }

    /// From afar it is only right to a pixel, which spares a search through every tick of the run.
    pub fn x(&self, trace: &Trace, position: Position) -> f32 {
        match position {
            _ if self.scale.pixels_per_tick() >= 1.0 => self.scale.x(trace.time(position)),
            _ if position < self.edges[0] => self.scale.pixels.min - OUTSIDE,
            _ if position > self.edges[self.count()] => self.scale.pixels.max + OUTSIDE,
            _ => self.scale.pixels.min + self.of(position) as f32 + 0.5,
        }
    }
}
