//! The goals of a search: one cell, or several that lie close together.

use grid_core::prelude::*;
use grid_core::search::{Cell, GoalCells, OneCell};
use grid_core::{Map, Metric, Point, Rect};

/// Goals that a walk can be told to look out for.
pub(crate) trait JumpGoals: GoalCells + Copy {
    /// At least those that walks of these lengths from `cell` could draw level with.
    fn worth_a_look(self, cell: Cell, walked: &[u8; 9]) -> impl Iterator<Item = Cell>;
}

impl JumpGoals for OneCell {
    #[inline(always)]
    fn worth_a_look(self, _: Cell, _: &[u8; 9]) -> impl Iterator<Item = Cell> {
        std::iter::once(self.cell)
    }
}

/// Several goals, which count as the rectangle around them until the search comes near.
#[derive(Clone, Copy)]
pub(crate) struct Cluster<'a> {
    cells: &'a [Point],
    bounds: Rect,
    metric: Metric,
    walks_diagonally: bool,
}

impl<'a> Cluster<'a> {
    pub(crate) fn new(map: &Map, cells: &'a [Point]) -> Self {
        let bounds = Rect::around(cells.iter().copied());
        Self {
            cells,
            bounds,
            metric: map.search_metric(),
            walks_diagonally: map.movement().is_diagonal_first(),
        }
    }

    /// The columns and the rows between `cell` and the rectangle.
    #[inline(always)]
    fn gap(self, cell: Cell) -> (usize, usize) {
        let apart = |at: usize, range: std::ops::Range<usize>| {
            range.start.saturating_sub(at) + (at + 1).saturating_sub(range.end)
        };
        let (x, y) = cell.point();
        (
            apart(x, self.bounds.columns()),
            apart(y, self.bounds.rows()),
        )
    }
}

impl GoalCells for Cluster<'_> {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        let (columns, rows) = self.gap(cell);
        self.metric.span(columns as u64, rows as u64)
    }

    #[inline(always)]
    fn rank(&self, cell: Cell) -> Option<u32> {
        (self.bounds.contains(cell.point()) && self.cells.contains(&cell.point())).then_some(0)
    }
}

impl JumpGoals for Cluster<'_> {
    #[inline(always)]
    fn worth_a_look(self, cell: Cell, walked: &[u8; 9]) -> impl Iterator<Item = Cell> {
        let (columns, rows) = self.gap(cell);
        let least_steps = if self.walks_diagonally {
            columns.min(rows)
        } else {
            columns
        };
        let is_near = least_steps <= usize::from(walked.iter().copied().fold(0, u8::max));
        let cells = if is_near { self.cells } else { &[] };
        cells.iter().copied().map(Cell::new)
    }
}
