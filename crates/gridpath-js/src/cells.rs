//! Cells as they cross the boundary.

use gridpath::{Grid, Point};

pub(crate) fn points(flat: &[u32]) -> impl Iterator<Item = Point> {
    flat.chunks_exact(2)
        .map(|pair| (pair[0] as usize, pair[1] as usize))
}

pub(crate) fn flat((x, y): Point) -> [u16; 2] {
    [x as u16, y as u16]
}

/// Each cell's weight, row by row, with 0 for a wall.
pub(crate) fn weights(grid: &Grid) -> impl Iterator<Item = f64> {
    let weight = |cell| {
        if grid.is_wall(cell) {
            0.0
        } else {
            grid.weight(cell).to_f64()
        }
    };
    grid.bounds().cells().map(weight)
}
