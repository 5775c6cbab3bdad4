//! Which straight lines are legal, and what they cost.

use grid_core::prelude::*;
use grid_core::{Grid, Moves, Point, Rules};

use crate::Fault;

pub(super) fn is_wall(grid: &Grid, x: i64, y: i64) -> bool {
    x < 0 || y < 0 || grid.is_wall((x as usize, y as usize))
}

pub(super) fn length(from: Point, to: Point) -> f64 {
    ((from.0.abs_diff(to.0).pow(2) + from.1.abs_diff(to.1).pow(2)) as f64).sqrt()
}

pub(super) fn ticks(rules: Rules, length: f64) -> u64 {
    (length * rules.ticks_per_unit() as f64).round() as u64
}

/// The ticks by which a right answer may differ from `shortest`: a millionth of a cell, or 10⁻⁸ of it.
pub(crate) fn slack(rules: Rules, shortest: u64) -> u64 {
    if rules.is_any_angle() {
        (rules.ticks_per_unit() / 1_000_000).max(shortest / 100_000_000)
    } else {
        0
    }
}

/// The ticks of the lines through `waypoints`.
pub(crate) fn validate(grid: &Grid, rules: Rules, waypoints: &[Point]) -> Result<u64, Fault> {
    let mut total = 0.0;
    for ends in waypoints.windows(2) {
        if !is_open_line(grid, rules, ends[0], ends[1]) {
            return Err(Fault::Line(ends[0], ends[1]));
        }
        total += length(ends[0], ends[1]);
    }
    Ok(ticks(rules, total))
}

/// Whether the agent can slide straight from one whole position to another.
pub fn is_open_line(grid: &Grid, rules: Rules, from: Point, to: Point) -> bool {
    if [from, to]
        .iter()
        .any(|&(x, y)| x > grid.width() || y > grid.height())
    {
        return false;
    }
    let [from, to] = [from, to].map(|(x, y)| (x as i64, y as i64));
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (columns, rows) = (
        from.0.min(to.0)..=from.0.max(to.0),
        from.1.min(to.1)..=from.1.max(to.1),
    );
    let cross = |x: i64, y: i64| dx * (y - from.1) - dy * (x - from.0);
    // Only the cells within two of the line can be in its way.
    let steps = dx.abs().max(dy.abs());
    let mut near = (0..=steps)
        .flat_map(|step| {
            let (x, y) = (
                from.0 + dx * step / steps.max(1),
                from.1 + dy * step / steps.max(1),
            );
            (-2..=2).map(move |off| {
                if dx.abs() > dy.abs() {
                    (x, y + off)
                } else {
                    (x + off, y)
                }
            })
        })
        .filter(|(x, y)| columns.contains(x) && rows.contains(y));
    if rules.moves != Moves::AnyForPoint {
        return !near.any(|(x, y)| {
            is_wall(grid, x, y) && (cross(x, y).abs() < dx.abs() + dy.abs() || steps == 0)
        });
    }
    near.all(|(x, y)| {
        let wall = |right: i64, down: i64| is_wall(grid, x + right, y + down);
        let (has_width, has_height) = (x < *columns.end(), y < *rows.end());
        let enters_wall = has_width
            && has_height
            && wall(0, 0)
            && (2 * cross(x, y) + dx - dy).abs() < dx.abs() + dy.abs();
        let runs_between_walls = wall(0, 0)
            && ((dy == 0 && has_width && wall(0, -1)) || (dx == 0 && has_height && wall(-1, 0)));
        let is_pinch =
            wall(0, 0) == wall(-1, -1) && wall(0, -1) == wall(-1, 0) && wall(0, 0) != wall(0, -1);
        // An end at a pinch is in its own cell, and the line must lie on that side.
        let keeps_to_own_cell = !wall(0, 0) && (x, y) == (*columns.start(), *rows.start());
        !(enters_wall || runs_between_walls || (is_pinch && cross(x, y) == 0 && !keeps_to_own_cell))
    })
}
