//! `pathfindstep`: a route around what is in the way, on a grid centred on the walker.
//!
//! Routes of equal length are common, and which one wins decides where the fighter goes. So the order in which
//! cells are tried is part of the rule, which a library's heap would not keep.

use borscope_module::Vec3;
use rustc_hash::FxHashMap;

use crate::entity::EntityRef;
use crate::movement::Passage;
use crate::world::World;

type Cell = (i32, i32);

/// The walker's cell, half way along each side of the grid.
const START: Cell = (320, 180);

/// Clockwise from straight up the screen.
const NEIGHBOURS: [Cell; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

#[derive(Clone, Copy)]
struct Visit {
    cost: f32,
    previous: Option<Cell>,
    /// Its place in the frontier, until it has been expanded.
    waiting_at: Option<usize>,
}

impl World {
    /// The waypoints from the last to the first.
    pub(super) fn find_route(&self, entity: EntityRef, goal: Vec3, stride: f32) -> Option<Vec<(f32, f32)>> {
        let from = self[entity].position;
        let place = |(x, z): Cell| ((x - START.0) as f32 * stride + from.x, (z - START.1) as f32 * stride + from.z);
        let on_grid = |&(x, z): &Cell| (0..START.0 * 2).contains(&x) && (0..START.1 * 2).contains(&z);
        let goal = Some((
            (START.0 as f32 + (goal.x - from.x) / stride) as i32,
            (START.1 as f32 + (goal.z - from.z) / stride) as i32,
        ))
        .filter(on_grid)?;
        let mut visits = FxHashMap::from_iter([(START, Visit { cost: 0.0, previous: None, waiting_at: Some(0) })]);
        let mut frontier = vec![(START, 0.0f32)];
        loop {
            let best =
                (0..frontier.len()).min_by(|&first, &second| frontier[first].1.total_cmp(&frontier[second].1))?;
            let (cell, _) = frontier.swap_remove(best);
            if cell == goal {
                return Some(
                    std::iter::successors(Some(goal), |cell| visits[cell].previous).skip(1).map(place).collect(),
                );
            }
            if let Some((moved, _)) = frontier.get(best) {
                visits.get_mut(moved)?.waiting_at = Some(best);
            }
            visits.get_mut(&cell)?.waiting_at = None;
            for next in NEIGHBOURS.into_iter().map(|(x, z)| (cell.0 + x, cell.1 + z)).filter(on_grid) {
                let cost = visits[&cell].cost + if next.0 == cell.0 || next.1 == cell.1 { 1.0 } else { 1.4 };
                let known = visits.get(&next);
                if known.is_some_and(|known| known.waiting_at.is_none() || known.cost <= cost)
                    || self.test_move(entity, place(cell), place(next)) == Passage::Blocked
                {
                    continue;
                }
                let index = known.and_then(|known| known.waiting_at).unwrap_or(frontier.len());
                frontier.resize(frontier.len().max(index + 1), (next, 0.0));
                frontier[index].1 = cost + (next.0.abs_diff(goal.0) + next.1.abs_diff(goal.1)) as f32;
                visits.insert(next, Visit { cost, previous: Some(cell), waiting_at: Some(index) });
            }
        }
    }
}
