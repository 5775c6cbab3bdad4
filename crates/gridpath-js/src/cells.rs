//! Cells as they cross the boundary.

use gridpath::{Grid, Point, Rect};

pub(crate) fn points(flat: &[u32]) -> impl Iterator<Item = Point> {
    flat.chunks_exact(2)
        .map(|pair| (pair[0] as usize, pair[1] as usize))
}

/// Each is `x, y, width, height`.
pub(crate) fn rects(flat: &[u32]) -> impl Iterator<Item = Rect> {
    flat.chunks_exact(4).map(|rect| {
        Rect::new(
            (rect[0] as usize, rect[1] as usize),
            rect[2] as usize,
            rect[3] as usize,
        )
    })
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
