//! A* over all the corners of walls that see each other, with none of the solvers' pruning.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use grid_core::prelude::*;
use grid_core::{Grid, Moves, Point, Rules};

use super::lines::{is_open_line, is_wall, length, ticks};
use super::shadows::each_lit;

/// It remembers what each corner sees, for as long as it is asked about the same map.
#[derive(Default)]
pub(crate) struct LineOracle {
    map: Option<(u64, Rules)>,
    sights: HashMap<Point, Vec<(u16, u16)>>,
}

/// Whether a shortest path can bend at a position.
fn is_corner(grid: &Grid, is_point: bool, (x, y): Point) -> bool {
    let wall = |right: i64, down: i64| is_wall(grid, x as i64 + right, y as i64 + down);
    if is_point {
        return [(0, 0), (-1, 0), (0, -1), (-1, -1)]
            .into_iter()
            .filter(|&(right, down)| wall(right, down))
            .count()
            == 1;
    }
    !wall(0, 0)
        && [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .any(|(right, down)| wall(right, down) && !wall(right, 0) && !wall(0, down))
}

fn corners_in_sight(grid: &Grid, rules: Rules, from: Point) -> Vec<(u16, u16)> {
    let (is_point, mut corners) = (rules.moves == Moves::AnyForPoint, Vec::new());
    each_lit(grid, is_point, from, |to| {
        if grid.contains(to) && is_corner(grid, is_point, to) && is_open_line(grid, rules, from, to)
        {
            corners.push((to.0 as u16, to.1 as u16));
        }
    });
    corners
}

impl LineOracle {
    pub(crate) fn cost(
        &mut self,
        grid: &Grid,
        rules: Rules,
        (start, goal): (Point, Point),
    ) -> Option<u64> {
        if is_open_line(grid, rules, start, goal) {
            return Some(ticks(rules, length(start, goal)));
        }
        let map = Some((grid.fingerprint(), rules));
        if self.map != map {
            *self = Self {
                map,
                ..Self::default()
            };
        }
        let last_corners = corners_in_sight(grid, rules, goal);
        let mut costs = vec![f64::INFINITY; grid.area()];
        costs[grid.index(start)] = 0.0;
        let mut queue = BinaryHeap::from([Reverse((0, 0.0f64.to_bits(), start))]);
        while let Some(Reverse((_, cost, at))) = queue.pop() {
            let cost = f64::from_bits(cost);
            if cost > costs[grid.index(at)] {
                continue;
            }
            if last_corners.contains(&(at.0 as u16, at.1 as u16)) {
                return Some(ticks(rules, cost + length(at, goal)));
            }
            for &(x, y) in &*self
                .sights
                .entry(at)
                .or_insert_with(|| corners_in_sight(grid, rules, at))
            {
                let next = (usize::from(x), usize::from(y));
                let (known, cost) = (&mut costs[grid.index(next)], cost + length(at, next));
                if cost < *known - 1e-11 {
                    *known = cost;
                    queue.push(Reverse((
                        (cost + length(next, goal)).to_bits(),
                        cost.to_bits(),
                        next,
                    )));
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::conformance::{ANY_ANGLE_RULES, random_grid};

    /// The lengths between all whole positions, by lines between any two.
    fn all_pairs(grid: &Grid, rules: Rules, positions: &[Point]) -> Vec<Vec<f64>> {
        let line = |from, to| {
            if is_open_line(grid, rules, from, to) {
                length(from, to)
            } else {
                f64::INFINITY
            }
        };
        let mut lengths: Vec<Vec<f64>> = positions
            .iter()
            .map(|&from| positions.iter().map(|&to| line(from, to)).collect())
            .collect();
        for via in 0..positions.len() {
            let onward = lengths[via].clone();
            for row in &mut lengths {
                let first = row[via];
                row.iter_mut()
                    .zip(&onward)
                    .for_each(|(known, rest)| *known = known.min(first + rest));
            }
        }
        lengths
    }

    #[test]
    fn it_agrees_with_a_search_over_all_pairs_of_positions() {
        let tiny = (0..1u32 << 12)
            .map(|walls| Grid::from_fn(4, 3, |x, y| walls >> (4 * y + x) & 1 != 0).unwrap());
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let larger = std::iter::repeat_with(|| random_grid(&mut random, false))
            .filter(|grid| (30..200).contains(&grid.area()))
            .take(40);
        for grid in tiny.chain(larger) {
            let positions: Vec<Point> =
                grid_core::Rect::new((0, 0), grid.width() + 1, grid.height() + 1)
                    .cells()
                    .collect();
            for rules in ANY_ANGLE_RULES {
                let (lengths, mut oracle) =
                    (all_pairs(&grid, rules, &positions), LineOracle::default());
                let floor = || {
                    positions
                        .iter()
                        .copied()
                        .enumerate()
                        .filter(|&(_, cell)| !grid.is_wall(cell))
                };
                for ((from, start), (to, goal)) in
                    floor().flat_map(|start| floor().map(move |goal| (start, goal)))
                {
                    let truth = Some(lengths[from][to])
                        .filter(|length| length.is_finite())
                        .map(|length| ticks(rules, length));
                    let found = oracle.cost(&grid, rules, (start, goal));
                    assert!(
                        found
                            .zip(truth)
                            .map_or(found == truth, |(one, other)| one.abs_diff(other) < 2),
                        "{start:?} {goal:?} {:?} {:?}",
                        rules.moves,
                        grid.to_rows()
                    );
                }
            }
        }
    }
}
