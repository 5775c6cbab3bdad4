//! A quick proof that a new wall or barrier has not split its region: there is a way round it nearby.

use super::joins::Joins;
use crate::prelude::*;
use crate::walking::direction::Direction::{East, South, SouthEast, SouthWest};
use crate::{Point, Rect};

/// The distances within which a way round is looked for. Most walls have one at the first, and the
/// last fills a word.
const RADII: [usize; 3] = [1, 6, 31];

/// Whether the floor cells among `sides`, which lie beside `obstacle`, are still connected within a
/// short distance of it. It is at most two cells wide and high.
pub(super) fn exists(joins: Joins, obstacle: Rect, sides: &[Point]) -> bool {
    RADII
        .into_iter()
        .any(|radius| exists_within(joins, obstacle.grown(radius, joins.grid), sides))
}

/// The cells of row `y` of `window` that are joined to the east, south, south-east and south-west.
fn ways(joins: Joins, window: Rect, y: usize) -> [u64; 4] {
    let floor_in = |y: usize| {
        let inside = if window.rows().contains(&y) {
            u64::MAX >> (64 - window.width)
        } else {
            0
        };
        joins.grid.floor_bits((window.x, y)) & inside
    };
    let (floor, below) = (floor_in(y), floor_in(y + 1));
    [
        (East, floor >> 1),
        (South, below),
        (SouthEast, below >> 1),
        (SouthWest, below << 1),
    ]
    .map(|(step, others)| {
        if joins.are_by_walls() {
            return if joins.is_joined((window.x, y), step) {
                floor & others
            } else {
                0
            };
        }
        let joined = (0..window.width).filter(|x| joins.is_joined((window.x + x, y), step));
        joined.fold(0, |cells, x| cells | 1 << x) & floor & others
    })
}

fn exists_within(joins: Joins, window: Rect, sides: &[Point]) -> bool {
    // A word for each row of the window, between two empty ones.
    let (mut ways_from, mut reached) = ([[0u64; 4]; 66], [0u64; 66]);
    for (row, y) in (1..).zip(window.rows()) {
        ways_from[row] = ways(joins, window, y);
    }
    let floor = sides.iter().filter(|&&side| !joins.grid.is_wall(side));
    let sides = floor.map(|&(x, y)| (y - window.y + 1, 1 << (x - window.x)));
    let Some((first_row, first_cell)) = sides.clone().next() else {
        return true;
    };
    reached[first_row] = first_cell;
    loop {
        let before = reached;
        for row in (1..=window.height).chain((1..=window.height).rev()) {
            let (above, [_, down, down_right, down_left]) = (reached[row - 1], ways_from[row - 1]);
            let (below, [east, south, south_east, south_west]) = (reached[row + 1], ways_from[row]);
            let from_above = above & down | (above & down_right) << 1 | (above & down_left) >> 1;
            let from_below = below & south | below >> 1 & south_east | below << 1 & south_west;
            let widened = |cells: u64| cells | (cells & east) << 1 | cells >> 1 & east;
            let mut cells = reached[row] | from_above | from_below;
            while widened(cells) != cells {
                cells = widened(cells);
            }
            reached[row] = cells;
        }
        if sides.clone().all(|(row, cell)| reached[row] & cell != 0) {
            return true;
        }
        if reached == before {
            return false;
        }
    }
}
