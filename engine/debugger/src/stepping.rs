//! Stepping in, over and out, forwards and backwards, through statements and native rules alike.

use borscope_sim::Stop;
use borscope_traces::event::{Event, Scope};
use borscope_traces::{Filter, Moment, Trace};

use crate::Run;
use crate::replay::{Leg, Visit};

/// A step gives up after this many frames in which everything is hidden.
const FURTHEST: u32 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    In,
    Over,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

/// Inside a script its statements are the steps, and what they set off.
fn is_step(visit: &Visit, trace: &Trace, filter: &Filter) -> bool {
    let (is_step, hook) = match visit.stop {
        Stop::Statement => (true, visit.hook()),
        Stop::Event(Event::Entered(Scope::Hook { hook, .. })) => (true, Some(hook)),
        Stop::Event(event) => {
            (event.is_listed() && (visit.hook().is_none() || matches!(event, Event::Entered(_))), None)
        }
    };
    is_step
        && hook.is_none_or(|hook| filter.shows_hook(hook))
        && visit.entity().is_none_or(|entity| filter.shows_entity(trace, entity))
}

impl Run {
    /// The moment one step from `from`, if the recording has one. What `filter` hides is passed over.
    pub fn step(&mut self, from: Moment, stride: Stride, direction: Direction, filter: &Filter) -> Option<Moment> {
        let first = Leg::of(self.trace(), from.position);
        let (depth, _) = self.replay.follow(first..first.next(), &mut self.last_visited, 0, move |depth, _, visit| {
            if visit.moment <= from {
                *depth = visit.depth;
            }
        });
        let deepest = match stride {
            Stride::In => usize::MAX,
            Stride::Over => depth.max(1),
            Stride::Out => depth.saturating_sub(1).max(1),
        };
        let leg_at = |distance| match direction {
            Direction::Forwards => Some(Leg(first.0 + distance)).filter(|&leg| leg < self.replay.end()),
            Direction::Backwards => first.0.checked_sub(distance).map(Leg),
        };
        (0..FURTHEST).map_while(leg_at).find_map(|leg| {
            let (trace, filter) = (self.replay.trace.clone(), filter.clone());
            let visitor = move |found: &mut Option<Moment>, _: &mut _, visit: &Visit| {
                let is_nearer = if direction == Direction::Forwards {
                    found.is_none() && visit.moment > from
                } else {
                    visit.moment < from
                };
                if is_nearer && visit.depth <= deepest && is_step(visit, &trace, &filter) {
                    *found = Some(visit.moment);
                }
            };
            self.replay.follow(leg..leg.next(), &mut self.last_visited, None, visitor).0
        })
    }
}
