//! What each lane shows, boiled down to pixels so that nothing vanishes however far out the view is.

use std::collections::BTreeMap;
use std::iter::repeat;
use std::ops::Range;

use borscope_traces::event::{EntityId, Phase};
use borscope_traces::{Activity, Doing, Filter, Mark, Outcome, Position, Trace};
use rustc_hash::FxHashMap;

use super::columns::Columns;

/// From this many pixels a tick, each invocation is a box of its own with its name in it.
const CLOSE_UP: f64 = 160.0;

/// A lane has a track for the update script, one for each part of a think event, and one for all other hooks.
pub const TRACKS: usize = 5;

pub struct Lanes(pub Vec<Lane>);

#[derive(Default)]
pub struct Lane {
    /// The first of its members, or none for global scripts.
    pub entity: Option<EntityId>,
    pub members: Vec<EntityId>,
    /// For each track, the phase that shows in each column of pixels. Empty until it has any.
    pub tracks: [Vec<Option<Phase>>; TRACKS],
    /// The columns in which its think events begin.
    pub thinks: Vec<u32>,
    /// Only when close up.
    pub marks: Vec<Mark>,
    /// By column, the gravest wound there and its index.
    pub wounds: BTreeMap<u32, (Outcome, usize)>,
}

pub fn phase_of(activity: Activity) -> Option<Phase> {
    match activity {
        Activity::Action => Some(Phase::Action),
        Activity::NativeThink => Some(Phase::NativeThink),
        Activity::Hook(_, phase) => Some(phase),
        Activity::Think | Activity::Skipped(_) => None,
    }
}

fn track_of(activity: Activity) -> usize {
    use borscope_traces::event::Hook;
    match activity {
        Activity::Hook(Hook::UpdateEntity | Hook::Update | Hook::LevelUpdate, _) => 0,
        Activity::Action => 1,
        Activity::NativeThink => 2,
        Activity::Hook(Hook::Think, _) => 3,
        _ => 4,
    }
}

impl Lanes {
    /// `rows` are the members of each lane that is in sight.
    pub fn gather(
        trace: &Trace,
        filter: &Filter,
        columns: &Columns,
        range: Range<Position>,
        rows: &[Vec<EntityId>],
    ) -> Self {
        let (width, column) = (columns.count(), |position| columns.of(position));
        let new_lane = |members: &Vec<EntityId>| Lane {
            entity: members.first().copied(),
            members: members.clone(),
            ..Lane::default()
        };
        let mut lanes: Vec<_> = rows.iter().map(new_lane).collect();
        let owners = |members: &Vec<EntityId>| {
            members.iter().copied().map(Some).chain(members.is_empty().then_some(None)).collect::<Vec<_>>()
        };
        let places: FxHashMap<_, _> = rows
            .iter()
            .enumerate()
            .flat_map(|(index, members)| owners(members).into_iter().zip(repeat(index)))
            .collect();
        let (is_exact, is_close) = (trace.has_exact_marks(&range), columns.scale.pixels_per_tick() >= CLOSE_UP);
        let is_wanted = |doing: Doing| {
            (is_exact || phase_of(doing.activity).is_some())
                && places.contains_key(&doing.entity)
                && filter.shows_activity(doing)
        };
        trace.visit_marks(range.clone(), is_wanted, |mark| {
            let lane = &mut lanes[places[&mark.doing.entity]];
            let (first, last) = (column(Position(mark.span.start.0 + 1)), column(mark.span.end));
            if mark.doing.activity == Activity::Think && is_exact && !is_close && lane.members.len() == 1 {
                lane.thinks.push(first as u32);
            }
            if is_close && is_exact {
                lane.marks.push(mark.clone());
            } else if let Some(phase) = phase_of(mark.doing.activity) {
                let track = &mut lane.tracks[track_of(mark.doing.activity)];
                track.resize(width, None);
                // A gap of one pixel is an accident of rounding, and would only shimmer.
                let start = if first >= 2 && track[first - 2].is_some() { first - 1 } else { first };
                track[start..=last.max(first)].fill(Some(phase));
            }
        });
        for (index, wound) in trace.index().wounds_in(&range) {
            if let Some(&lane) = places.get(&Some(wound.target)) {
                // Marks closer than this would cover each other.
                let known =
                    lanes[lane].wounds.entry(column(wound.span.end) as u32 / 8).or_insert((wound.outcome, index));
                *known = (wound.outcome, index).max(*known);
            }
        }
        lanes.iter_mut().for_each(|lane| lane.marks.sort_by_key(|mark| mark.span.start));
        Self(lanes)
    }
}
