//! Which lane each entity is shown in.

use std::collections::BTreeSet;
use std::ops::Range;

use borscope_traces::event::EntityId;
use borscope_traces::{Filter, Life, Position, Trace};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Default, PartialEq)]
pub struct Arrangement {
    pub by_model: bool,
    pub pinned: BTreeSet<EntityId>,
}

impl Arrangement {
    /// The entities of each lane: none for global scripts, pinned ones, those that give or take damage, then the rest.
    /// Effects, which last under a second, share one lane for each model. If any are `matching`, only they show.
    pub fn lanes(
        &self,
        trace: &Trace,
        filter: &Filter,
        range: &Range<Position>,
        matching: &FxHashSet<EntityId>,
    ) -> Vec<Vec<EntityId>> {
        let is_brief =
            |life: &Life| life.steps.1.is_some_and(|last| last.0 - life.steps.0.0 < trace.about.constants.game_speed);
        let (mut lanes, mut shared) = (<[Vec<Vec<EntityId>>; 4]>::default(), FxHashMap::default());
        for life in
            trace.index().lives.iter().filter(|life| life.overlaps(range) && filter.shows_entity(trace, life.id))
        {
            let fights = || {
                life.has_fought
                    || life.kind.is_some_and(|kind| matches!(trace.name_bytes(kind), b"player" | b"enemy" | b"npc"))
            };
            let (rank, is_shared) = match () {
                () if self.pinned.contains(&life.id) => (0, false),
                () if !matching.is_empty() && !matching.contains(&life.id) => continue,
                () if is_brief(life) && life.died.is_none() => (3, true),
                () => (2 - usize::from(fights()), self.by_model),
            };
            let (new, ranked) = (lanes[rank].len(), &mut lanes[rank]);
            let lane = if is_shared { *shared.entry((rank, life.model)).or_insert(new) } else { new };
            match ranked.get_mut(lane) {
                Some(members) => members.push(life.id),
                None => ranked.push(vec![life.id]),
            }
        }
        [Vec::new()].into_iter().chain(lanes.into_iter().flatten()).collect()
    }
}
