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
    pub entity: Option<EntityId>,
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
    pub fn gather(trace: &Trace, filter: &Filter, scale: Scale, range: Range<Position>) -> Self {
        let width = scale.pixels.span().max(1.0) as usize;
        let edges: Vec<_> =
            (1..width).map(|column| trace.position_at(scale.tick(scale.pixels.min + column as f32))).collect();
        let column = |position: Position| edges.partition_point(|&edge| edge < position);
        let lives =
            trace.index().lives.iter().filter(|life| life.overlaps(&range) && filter.shows_entity(trace, life.id));
        let mut lanes: Vec<_> = [None]
            .into_iter()
            .chain(lives.map(|life| Some(life.id)))
            .map(|entity| Lane { entity, ..Lane::default() })
            .collect();
        let (is_exact, is_close) = (trace.has_exact_marks(&range), scale.pixels_per_tick() >= CLOSE_UP);
        trace.visit_marks(range.clone(), |mark| {
            let Some(lane) = find(&mut lanes, mark.doing.entity).filter(|_| filter.shows_activity(mark.doing)) else {
                return;
            };
            let (first, last) = (column(Position(mark.span.start.0 + 1)), column(mark.span.end));
            if mark.doing.activity == Activity::Think && is_exact && !is_close {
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
            let known = find(&mut lanes, Some(wound.target))
                .map(|lane| lane.wounds.entry(place).or_insert((wound.outcome, index)));
            known.into_iter().for_each(|known| *known = (wound.outcome, index).max(*known));
        }
        lanes.iter_mut().for_each(|lane| lane.marks.sort_by_key(|mark| mark.span.start));
        Self(lanes)
    }
}

fn find(lanes: &mut [Lane], entity: Option<EntityId>) -> Option<&mut Lane> {
    lanes.binary_search_by_key(&entity, |lane| lane.entity).ok().map(|index| &mut lanes[index])
}
