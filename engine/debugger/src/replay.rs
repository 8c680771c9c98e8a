//! Plays any part of a recording again, and visits each stop in it.

use std::ops::Range;
use std::sync::Arc;

use borscope_sim::{Game, Probe, Stop, World};
use borscope_traces::event::{EntityId, Event, FrameNumber, Hook, Scope};
use borscope_traces::{Moment, Offset, Position, Trace};

use crate::checkpoints::Checkpoints;

/// A recording and the checkpoints in it. A copy is cheap, and any thread may replay it.
#[derive(Clone)]
pub struct Replay {
    pub trace: Trace,
    pub(crate) checkpoints: Checkpoints,
}

/// The smallest part that can be replayed: leg 0 is loading, and each later one is a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leg(pub(crate) u32);

/// One stop of a replay.
pub(crate) struct Visit<'a> {
    pub moment: Moment,
    pub stop: Stop,
    /// Rules and script functions nest on one scale. What a statement sets off is deeper than the statement.
    pub depth: usize,
    /// The scopes around it, outermost first. An event that enters or leaves one is outside it.
    pub open: &'a [Scope],
}

struct Follower<State, Visitor> {
    state: State,
    visitor: Visitor,
    start: Position,
    open: Vec<Scope>,
}

impl Leg {
    pub(crate) fn of(trace: &Trace, position: Position) -> Self {
        Self(trace.frame_at(position).map_or(0, |(frame, _)| frame.0 + 1))
    }

    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    fn frame(self) -> Option<FrameNumber> {
        self.0.checked_sub(1).map(FrameNumber)
    }

    /// The position before its first event.
    pub(crate) fn start(self, trace: &Trace) -> Position {
        self.frame().map_or(Position(0), |frame| trace.start_of(frame))
    }
}

impl Visit<'_> {
    /// Whom it is about.
    pub fn entity(&self) -> Option<EntityId> {
        let own = if let Stop::Event(event) = self.stop { event.entity() } else { None };
        own.or_else(|| Event::Entered(*self.open.last()?).entity())
    }

    /// The hook whose script is the innermost thing running.
    pub fn hook(&self) -> Option<Hook> {
        if let Scope::Hook { hook, .. } | Scope::Lifecycle { hook, .. } = *self.open.last()? {
            Some(hook)
        } else {
            None
        }
    }
}

impl<State, Visitor> Probe for Follower<State, Visitor>
where
    State: Send + Sync + 'static,
    Visitor: Fn(&mut State, &mut World, &Visit) + Send + Sync + 'static,
{
    fn visit(&mut self, world: &mut World, offset: Offset, stop: Stop) {
        self.open.pop_if(|_| matches!(stop, Stop::Event(Event::Left { .. })));
        let moment =
            Moment { position: Position(self.start.0 + u64::from(offset.events)), statements: offset.statements };
        let depth = 2 * (self.open.len() + world.call_depth()) + usize::from(stop != Stop::Statement);
        (self.visitor)(&mut self.state, world, &Visit { moment, stop, depth, open: &self.open });
        if let Stop::Event(Event::Entered(scope)) = stop {
            self.open.push(scope);
        }
    }
}

impl Replay {
    pub fn game(&self) -> &Arc<Game> {
        self.checkpoints.before(FrameNumber(0)).game()
    }

    /// The trace as it is saved: with what tells whether a game is the one that it was recorded from.
    pub fn trace_with_checksums(&self) -> Trace {
        let mut trace = self.trace.clone();
        trace.about.files = self.game().module().files().checksums();
        trace
    }

    /// The leg after the last one recorded.
    pub(crate) fn end(&self) -> Leg {
        Leg(self.trace.frame_count() + 1)
    }

    /// Cuts `legs` at the checkpoints, into parts that can be replayed side by side.
    pub(crate) fn parts(&self, legs: Range<Leg>) -> Vec<Range<Leg>> {
        let cuts = self.checkpoints.frames().map(|frame| Leg(frame.0 + 1)).filter(|cut| legs.contains(cut));
        let edges: Vec<_> = [legs.start].into_iter().chain(cuts).chain([legs.end]).collect();
        edges.windows(2).map(|pair| pair[0]..pair[1]).filter(|part| !part.is_empty()).collect()
    }

    /// `visited` is the world that the last call gave, which saves work if it is nearer than any checkpoint.
    pub(crate) fn world_before(&self, frame: FrameNumber, visited: &mut Option<World>) -> World {
        let nearest = self.checkpoints.before(frame);
        let nearer = visited.take().filter(|world| (nearest.next_frame()..=frame).contains(&world.next_frame()));
        let mut world = nearer.unwrap_or_else(|| World::clone(nearest));
        let missing = frame.0.saturating_sub(world.next_frame().0) as usize;
        for input in
            self.trace.about.input.from(world.next_frame()).take(missing.min(self.trace.frame_count() as usize))
        {
            world.advance(input, None);
        }
        *visited = Some(world.checkpoint());
        world
    }

    /// Shows each stop of `legs` to `visitor`, and gives back its state and the world after them.
    pub(crate) fn follow<State: Send + Sync + 'static>(
        &self,
        legs: Range<Leg>,
        visited: &mut Option<World>,
        state: State,
        visitor: impl Fn(&mut State, &mut World, &Visit) + Send + Sync + 'static,
    ) -> (State, World) {
        let follower = Follower { state, visitor, start: Position(0), open: Vec::new() };
        let (mut world, mut follower) = match legs.start.frame() {
            None => World::start_probed(Arc::clone(self.game()), &self.trace.about.setup, follower),
            Some(frame) => (self.world_before(frame, visited), follower),
        };
        for frame in (legs.start.0..legs.end.0).filter_map(|leg| Leg(leg).frame()) {
            follower.start = self.trace.start_of(frame);
            follower = world.advance_probed(self.trace.about.input.at(frame), follower);
        }
        (follower.state, world)
    }
}
