//! Where an agent stands beside a target.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Footprint, Map, Moves, Point, Rect};

use crate::Agent;

/// The positions from which one step that no barrier forbids would bring the agent onto `target`.
/// They may be walls.
pub(super) fn positions(map: &Map, agent: Agent, target: Rect) -> Vec<Point> {
    let (grid, rules, footprint) = (map.grid(), map.rules(), agent.footprint());
    let over = agent.bounds_over(grid, target);
    let is_square = matches!(footprint, Footprint::Square(_));
    let is_on_target =
        |cell: Point| over.contains(cell) && (is_square || disc_covers(footprint, cell, target));
    let steps_onto = |cell: Point| {
        let moves = match (grid.topology().hexagons(), rules.moves) {
            (Some(layout), _) => layout.directions(cell),
            (None, Moves::Four) => Direction::STRAIGHT,
            (None, _) => u8::MAX,
        };
        let is_floor = |side: Direction| !grid.is_wall(side.step_from(cell));
        Direction::each(moves).any(|step| {
            is_on_target(step.step_from(cell))
                && !grid.topology().bars(rules.corners, cell, step, is_floor)
        })
    };
    let around = over.grown(1, grid);
    let mut cells = if is_square {
        border(around)
    } else {
        around.cells().collect()
    };
    cells.retain(|&cell| !is_on_target(cell) && steps_onto(cell));
    cells
}

fn disc_covers(disc: Footprint, (x, y): Point, target: Rect) -> bool {
    let away = |at: usize, cells: std::ops::Range<usize>| {
        at.abs_diff(at.clamp(cells.start, cells.end - 1)) as isize
    };
    let row = away(y, target.rows());
    disc.rows().contains(&row) && disc.columns(row).contains(&away(x, target.columns()))
}

/// The outermost cells of `rect`, some of them twice.
fn border(rect: Rect) -> Vec<Point> {
    let (right, bottom) = (rect.columns().end - 1, rect.rows().end - 1);
    let along = rect.columns().flat_map(|x| [(x, rect.y), (x, bottom)]);
    along
        .chain((rect.y + 1..bottom).flat_map(|y| [(rect.x, y), (right, y)]))
        .collect()
}
