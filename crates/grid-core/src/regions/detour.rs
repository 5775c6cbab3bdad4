//! A quick proof that a new wall has not split its region: there is a way round it nearby.

use crate::{Grid, Point, Rect};

/// The distances within which a way round is looked for. Most walls have one at the first, and the
/// last fills a word.
const RADII: [usize; 3] = [1, 6, 31];

/// Whether the floor cells beside `wall` are still connected within a short distance of it.
pub(super) fn exists(grid: &Grid, wall: Point, through_corners: bool) -> bool {
    RADII.into_iter().any(|radius| {
        exists_within(
            grid,
            wall,
            through_corners,
            Rect::new(wall, 1, 1).grown(radius, grid),
        )
    })
}

fn exists_within(grid: &Grid, wall: Point, through_corners: bool, window: Rect) -> bool {
    let widened = |cells: u64| cells | cells << 1 | cells >> 1;
    let touched = |cells: u64| {
        if through_corners {
            widened(cells)
        } else {
            cells
        }
    };
    // A word for each row of the window, between two empty ones.
    let (mut floor, mut reached) = ([0u64; 65], [0u64; 65]);
    for (row, y) in (1..).zip(window.rows()) {
        floor[row] = grid.floor_bits((window.x, y)) & ((1 << window.width) - 1);
    }
    let (wall_row, wall_bit) = (wall.1 - window.y + 1, 1 << (wall.0 - window.x));
    let sides = [
        (wall_row - 1, touched(wall_bit)),
        (wall_row, widened(wall_bit)),
        (wall_row + 1, touched(wall_bit)),
    ]
    .map(|(row, cells)| (row, cells & floor[row]));
    let Some(&(first_row, first_cells)) = sides.iter().find(|(_, cells)| *cells != 0) else {
        return true;
    };
    reached[first_row] = 1 << first_cells.trailing_zeros();
    loop {
        let before = reached;
        for row in (1..=window.height).chain((1..=window.height).rev()) {
            let mut cells =
                reached[row] | touched(reached[row - 1] | reached[row + 1]) & floor[row];
            while widened(cells) & floor[row] != cells {
                cells = widened(cells) & floor[row];
            }
            reached[row] = cells;
        }
        if sides
            .iter()
            .all(|&(row, cells)| reached[row] & cells == cells)
        {
            return true;
        }
        if reached == before {
            return false;
        }
    }
}
