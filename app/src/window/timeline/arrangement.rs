//! Which lane each entity is shown in.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use borscope_traces::event::EntityId;
use borscope_traces::{Filter, Life, Match, Position, Trace};

#[derive(Clone, Default, PartialEq)]
pub struct Arrangement {
    pub by_model: bool,
    pub pinned: BTreeSet<EntityId>,
}

impl Arrangement {
    /// The entities of each lane: pinned ones first, then those that give or take damage, then the rest.
    /// Effects, which last under a second, share one lane for each model. With `matches`, only their entities show.
    pub fn lanes(
        &self,
        trace: &Trace,
        filter: &Filter,
        range: &Range<Position>,
        matches: &[Match],
    ) -> Vec<Vec<EntityId>> {
        let fighters: BTreeSet<_> = trace
            .index()
            .wounds
            .iter()
            .filter(|wound| wound.attacker != wound.target)
            .flat_map(|wound| [wound.attacker, wound.target])
            .collect();
        let matching: BTreeSet<_> = matches.iter().filter_map(|found| found.entity).collect();
        let is_brief = |life: &Life| {
            life.removed.is_some_and(|(at, _)| {
                trace.step_at(at).0 - trace.step_at(life.spawned).0 < trace.about.constants.game_speed
            })
        };
        let mut lanes = BTreeMap::<_, Vec<_>>::new();
        for life in
            trace.index().lives.iter().filter(|life| life.overlaps(range) && filter.shows_entity(trace, life.id))
        {
            let fights = fighters.contains(&life.id)
                || life.kind.is_some_and(|kind| matches!(&*trace.name(kind), "player" | "enemy" | "npc"));
            let key = match () {
                () if self.pinned.contains(&life.id) => (0, Ok(life.id)),
                () if !matches.is_empty() && !matching.contains(&life.id) => continue,
                () if is_brief(life) && life.died.is_none() => (3, Err(life.model)),
                () => (2 - u8::from(fights), if self.by_model { Err(life.model) } else { Ok(life.id) }),
            };
            lanes.entry(key).or_default().push(life.id);
        }
        let mut lanes: Vec<_> = lanes.into_iter().collect();
        lanes.sort_by_key(|((rank, _), members)| (*rank, members[0]));
        lanes.into_iter().map(|(_, members)| members).collect()
    }
}
