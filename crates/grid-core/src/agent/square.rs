//! What a square agent meets. Its position, its *anchor*, is its top-left cell.

use crate::prelude::*;
use crate::walking::moves::Direction;
use crate::{Grid, Point, Rect, Weight};

/// The anchors at which it covers some cell of `rect`.
pub(super) fn anchors_over(size: usize, rect: Rect) -> Rect {
    let corner = (
        rect.x.saturating_sub(size - 1),
        rect.y.saturating_sub(size - 1),
    );
    Rect::new(
        corner,
        rect.columns().end - corner.0,
        rect.rows().end - corner.1,
    )
}

/// The steps of its anchor in which one of its cells goes from one cell to a neighbour.
pub(super) fn steps_across(
    grid: &Grid,
    size: usize,
    (from, to): (Point, Point),
) -> impl Iterator<Item = (Point, Point)> {
    let direction = Direction::between(from, to);
    let steps = anchors_over(size, from.into())
        .cells()
        .map(move |anchor| (anchor, direction.step_from(anchor)));
    steps.filter(|&(_, next)| grid.contains(next))
}

/// Whether a barrier stops one of its cells when its anchor steps from one cell to a neighbour.
pub(super) fn is_barred(grid: &Grid, size: usize, (from, to): (Point, Point)) -> bool {
    let direction = Direction::between(from, to);
    let mut cells = Rect::new(from, size, size).grown(0, grid).cells();
    cells.any(|cell| grid.topology().has_barrier(cell, direction.step_from(cell)))
}

/// For each cell of `anchors`, row by row: the heaviest weight in the square anchored there. It is
/// 1 where that meets the edge.
pub(super) fn heaviest(grid: &Grid, size: usize, anchors: Rect) -> Vec<Weight> {
    let around = anchors.grown(size - 1, grid);
    let (right, bottom) = (around.columns().end, around.rows().end);
    let covered = Rect::new(
        (anchors.x, anchors.y),
        right - anchors.x,
        bottom - anchors.y,
    );
    let mut weights: Vec<Weight> = covered.cells().map(|cell| grid.weight(cell)).collect();
    if size <= covered.width.min(covered.height) {
        // Along the rows and then down the columns, each pass up to doubles the cells that count.
        for stride in [1, covered.width] {
            let mut span = 1;
            while span < size {
                let step = span.min(size - span);
                for index in 0..weights.len() - step * stride {
                    weights[index] = weights[index].max(weights[index + step * stride]);
                }
                span += step;
            }
        }
    }
    let fits = |(x, y): (usize, usize)| size <= (right - x).min(bottom - y);
    anchors
        .cells()
        .map(|cell| {
            if fits(cell) {
                weights[covered.index(cell)]
            } else {
                Weight::ONE
            }
        })
        .collect()
}

/// For each cell of `anchors`, row by row: whether the square anchored there meets a wall, a thin
/// wall or the edge.
pub(super) fn blocked(grid: &Grid, size: usize, anchors: Rect) -> Vec<bool> {
    let covered = anchors.grown(size - 1, grid);
    let mut blocked = vec![true; anchors.width * anchors.height];
    // For each column, how many rows from here down are wide enough.
    let mut rows_clear = vec![0; covered.columns().end - anchors.x];
    for y in (anchors.y..covered.rows().end).rev() {
        let mut columns_clear = 0;
        for (column, rows) in rows_clear.iter_mut().enumerate().rev() {
            columns_clear = if grid.is_wall((anchors.x + column, y)) {
                0
            } else {
                columns_clear + 1
            };
            *rows = if columns_clear >= size { *rows + 1 } else { 0 };
            if column < anchors.width && anchors.rows().contains(&y) {
                blocked[anchors.index((anchors.x + column, y))] = *rows < size;
            }
        }
    }
    for (from, to) in grid.topology().barriers_in(covered) {
        if grid.topology().has_barrier(to, from) {
            let over = |cell: Point| anchors_over(size, cell.into());
            let across = over(from)
                .cells()
                .filter(|&anchor| over(to).contains(anchor) && anchors.contains(anchor));
            across.for_each(|anchor| blocked[anchors.index(anchor)] = true);
        }
    }
    blocked
}
