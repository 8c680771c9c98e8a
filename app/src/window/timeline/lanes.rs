//! What each lane shows, boiled down to pixels so that nothing vanishes however far out the view is.

use std::collections::BTreeMap;
use std::ops::Range;

use borscope_traces::event::{EntityId, Phase};
use borscope_traces::{Activity, Filter, Mark, Outcome, Position, Trace};

use super::span::Scale;

/// From this many pixels a tick, each invocation is a box of its own with its name in it.
const CLOSE_UP: f64 = 160.0;

/// A lane has a track for the update script, one for each part of a think event, and one for all other hooks.
pub const TRACKS: usize = 5;

pub struct Lanes(pub Vec<Lane>);

#[derive(Default)]
pub struct Lane {
    /// None for the lane of global and level scripts.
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
    pub fn gather(
        trace: &Trace,
        filter: &Filter,
        scale: Scale,
        range: Range<Position>,
        members: Vec<Vec<EntityId>>,
    ) -> Self {
        let width = scale.pixels.span().max(1.0) as usize;
        let edges: Vec<_> =
            (1..width).map(|column| trace.position_at(scale.tick(scale.pixels.min + column as f32))).collect();
        let column = |position: Position| edges.partition_point(|&edge| edge < position);
        let mut lanes: Vec<_> = [Vec::new()]
            .into_iter()
            .chain(members)
            .map(|members| Lane { entity: members.first().copied(), members, ..Lane::default() })
            .collect();
        let owned = lanes
            .iter()
            .enumerate()
            .flat_map(|(index, lane)| lane.members.iter().map(move |&member| (Some(member), index)));
        let places: BTreeMap<_, _> = owned.chain([(None, 0)]).collect();
        let (is_exact, is_close) = (trace.has_exact_marks(&range), scale.pixels_per_tick() >= CLOSE_UP);
        trace.visit_marks(range.clone(), |mark| {
            let Some(lane) = places
                .get(&mark.doing.entity)
                .map(|&index| &mut lanes[index])
                .filter(|_| filter.shows_activity(mark.doing))
            else {
                return;
            };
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
        for (index, wound) in
            trace.index().wounds.iter().enumerate().filter(|(_, wound)| range.contains(&wound.span.start))
        {
            // Marks closer than this would cover each other.
            let place = column(wound.span.end) as u32 / 8;
            let known = places
                .get(&Some(wound.target))
                .map(|&index| &mut lanes[index])
                .map(|lane| lane.wounds.entry(place).or_insert((wound.outcome, index)));
            known.into_iter().for_each(|known| *known = (wound.outcome, index).max(*known));
        }
        lanes.iter_mut().for_each(|lane| lane.marks.sort_by_key(|mark| mark.span.start));
        Self(lanes)
    }
}
