//! Searches for one moment: the write that made a value, and a seed under which a breakpoint hits.

use std::sync::Arc;

use borscope_sim::view::Place;
use borscope_traces::event::EntityId;
use borscope_traces::{Moment, Setup};

use crate::replay::{Leg, Replay};
use crate::survey::Job;
use crate::{Breakpoint, Breakpoints, Run, Task, Trigger, Who};

/// How many seeds a hunt tries.
pub const HUNTED_SEEDS: u64 = 1000;

impl Replay {
    /// Goes backwards from a moment. The first result that is something is the last change before it.
    pub fn last_change(&self, place: Place, entity: Option<EntityId>, before: Moment) -> Task<Option<Moment>> {
        let who = entity.filter(|_| place.is_an_entity_s()).map_or(Who::All, Who::Entity);
        let job = Arc::new(Breakpoints(vec![Breakpoint::new(Trigger::Change(place), who)]));
        let (mut parts, replay) =
            (self.parts(Leg::default()..Leg::of(&self.trace, before.position).next()), self.clone());
        parts.reverse();
        // A statement at the cursor has not run yet, but an event at it has happened.
        let is_past = move |moment: &Moment| *moment < before || (*moment == before && before.statements == 0);
        Task::over(parts, move |legs| job.run(&replay, legs.clone()).into_iter().map(|hit| hit.moment).rfind(is_past))
    }

    /// Plays the same input under other seeds. Each result is a seed and its first hit, if it has one.
    pub fn hunt(&self, breakpoints: Breakpoints) -> Task<Option<(u64, Moment)>> {
        let (game, about, frames) = (Arc::clone(self.game()), self.trace.about.clone(), self.trace.frame_count());
        let seeds = (1..=HUNTED_SEEDS).map(|step| about.setup.seed.wrapping_add(step)).collect();
        Task::over(seeds, move |&seed| {
            let mut run = Run::start(Arc::clone(&game), "", &Setup { seed, ..about.setup.clone() });
            run.play(&about.input, frames);
            let hits = run.replay().survey(breakpoints.clone());
            hits.into_iter().find(|hit| hit.text.is_none()).map(|hit| (seed, hit.moment))
        })
    }
}
