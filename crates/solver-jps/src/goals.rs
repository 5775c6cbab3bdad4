//! The goals of a search: one cell, or several that lie close together.

use grid_core::search::{Cell, Goal, Node};
use grid_core::{Map, Metric, Point, Rect};

/// The cells that a search may end at.
pub(crate) trait GoalCells: Copy {
    /// A consistent lower bound on the cost from `cell` to any of them.
    fn estimate(self, metric: Metric, cell: Cell) -> u64;

    fn contains(self, cell: Cell) -> bool;

    /// At least those that walks of these lengths from `cell` could draw level with.
    fn worth_a_look(self, cell: Cell, walked: &[u8; 9]) -> impl Iterator<Item = Cell>;
}

impl GoalCells for Cell {
    #[inline(always)]
    fn estimate(self, metric: Metric, cell: Cell) -> u64 {
        metric.between(cell, self)
    }

    #[inline(always)]
    fn contains(self, cell: Cell) -> bool {
        cell == self
    }

    #[inline(always)]
    fn worth_a_look(self, _: Cell, _: &[u8; 9]) -> impl Iterator<Item = Cell> {
        std::iter::once(self)
    }
}

/// Several goals, which count as the rectangle around them until the search comes near.
#[derive(Clone, Copy)]
pub(crate) struct Cluster<'a> {
    cells: &'a [Point],
    bounds: Rect,
    walks_diagonally: bool,
}

impl<'a> Cluster<'a> {
    pub(crate) fn new(map: &Map, cells: &'a [Point]) -> Self {
        let bounds = Rect::around(cells.iter().copied());
        Self {
            cells,
            bounds,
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
    fn estimate(self, metric: Metric, cell: Cell) -> u64 {
        let (columns, rows) = self.gap(cell);
        metric.span(columns as u64, rows as u64)
    }

    #[inline(always)]
    fn contains(self, cell: Cell) -> bool {
        self.bounds.contains(cell.point()) && self.cells.contains(&cell.point())
    }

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

/// The cheapest way to any of the goals.
pub(crate) struct Nearest<G> {
    goals: G,
    metric: Metric,
    best: Node,
}

impl<G: GoalCells> Nearest<G> {
    pub(crate) fn new(map: &Map, goals: G) -> Self {
        let best = Node {
            cost: u64::MAX,
            ..Node::start(Cell::default())
        };
        Self {
            goals,
            metric: map.search_metric(),
            best,
        }
    }

    pub(crate) fn found(&self) -> Option<Node> {
        (self.best.cost != u64::MAX).then_some(self.best)
    }
}

impl<G: GoalCells> Goal for Nearest<G> {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        self.goals.estimate(self.metric, cell)
    }

    #[inline(always)]
    fn bound(&self) -> u64 {
        self.best.cost
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node) -> bool {
        if self.goals.contains(node.cell) {
            if node.cost < self.best.cost {
                self.best = *node;
            }
            return false;
        }
        self.best.cost == u64::MAX || node.cost + self.estimate(node.cell) < self.best.cost
    }
}
