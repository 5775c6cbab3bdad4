//! The query that needs no search: a clear way over the lightest ground.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Moves, Passage, Path, Point, weight_of_step};

/// Writes the path that tracing would give on an empty map, and returns its cost, if that path is
/// legal here and has only the lightest weight. No other can then be cheaper, or be preferred.
pub(crate) fn answer(passage: Passage, start: Point, goal: Point, path: &mut Path) -> Option<u64> {
    let map = passage.map;
    let (grid, metric) = (map.grid(), map.metric());
    // Where a zigzag is as short as a straight run, tracing may prefer it.
    if metric.diagonal == metric.straight || !grid.topology().links().is_empty() {
        return None;
    }
    let (dx, dy) = (
        goal.0 as i32 - start.0 as i32,
        goal.1 as i32 - start.1 as i32,
    );
    let uses_diagonals = map.rules().moves == Moves::Eight && metric.diagonal < 2 * metric.straight;
    let runs = if uses_diagonals {
        let diagonal = dx.abs().min(dy.abs());
        let (across, down) = (diagonal * dx.signum(), diagonal * dy.signum());
        [(across, down), (dx - across, dy - down)]
    } else {
        [(dx, 0), (0, dy)]
    };
    let (mut cell, mut ends) = (start, [start; 2]);
    for ((across, down), end) in runs.into_iter().zip(&mut ends) {
        let direction = Direction::toward(across, down);
        for _ in 0..across.abs().max(down.abs()) {
            let is_legal = passage.steps_from(cell) & direction.bit() != 0;
            let left = cell;
            cell = direction.step_from(left);
            if !is_legal || weight_of_step(grid.weight(left), grid.weight(cell)) != grid.lightest()
            {
                return None;
            }
        }
        *end = cell;
    }
    [start, ends[0], ends[1]]
        .into_iter()
        .for_each(|cell| path.push(cell));
    Some(
        metric
            .distance(start, goal)
            .saturating_mul(grid.weight_unit().count(grid.lightest())),
    )
}
