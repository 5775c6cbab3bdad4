use grid_core::Map;
use grid_core::prelude::*;
use grid_core::search::{Cell, Cheapest, Goal, GoalCells, Node};

use super::goal_set::GoalSet;

/// What the targets of a search are to its query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Goals,
    /// They stand in for goals that cannot be reached.
    Substitutes,
    /// They are goals that cannot be reached, and the search ends at the cell nearest to one.
    AsCloseAsItGets,
}

/// The cells that a query may end at, as the goal of a search from its start.
#[derive(Clone, Debug)]
pub(super) struct Targets {
    cheapest: Cheapest<Cells>,
    pub(super) aim: Aim,
    /// The distance to a target, the cost and the cell of the most promising node so far.
    nearest: (u64, u64, Cell),
}

#[derive(Clone, Debug)]
struct Cells {
    set: GoalSet,
    /// The least that a way by some link can cost.
    by_links: u64,
}

impl GoalCells for Cells {
    #[inline]
    fn estimate(&self, cell: Cell) -> u64 {
        self.set.distance_from(cell).min(self.by_links)
    }

    /// They rank row by row.
    fn rank(&self, cell: Cell) -> Option<u32> {
        (self.set.distance_from(cell) == 0).then(|| cell.bits())
    }
}

impl Targets {
    pub(super) fn new(map: &Map, start: Cell, cells: Vec<Cell>, aim: Aim) -> Self {
        debug_assert!(!cells.is_empty());
        let set = GoalSet::new(cells, map.search_metric(), map.grid().topology().hexagons());
        let cells = Cells {
            by_links: map.least_by_links(|end| set.distance_from(Cell::new(end))),
            set,
        };
        let cheapest = if aim == Aim::Substitutes {
            Cheapest::by_rank(cells)
        } else {
            Cheapest::new(cells)
        };
        Self {
            cheapest,
            aim,
            nearest: (u64::MAX, 0, start),
        }
    }

    /// The target reached, or else the cell nearest to one.
    pub(super) fn best(&self) -> Cell {
        self.cheapest
            .found()
            .map_or(self.nearest.2, |node| node.cell)
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.cheapest.cells.rank(cell).is_some()
    }

    pub(super) fn is_reached(&self) -> bool {
        self.cheapest.found().is_some()
    }
}

impl Goal for Targets {
    #[inline]
    fn estimate(&self, cell: Cell) -> u64 {
        self.cheapest.estimate(cell)
    }

    #[inline]
    fn bound(&self) -> u64 {
        self.cheapest.bound()
    }

    #[inline]
    fn visit(&mut self, node: &Node) -> bool {
        let distance = self.cheapest.cells.set.distance_from(node.cell);
        self.nearest = self.nearest.min((distance, node.cost, node.cell));
        let by_links = self.cheapest.cells.by_links;
        let rank = (distance == 0).then(|| node.cell.bits());
        // Only a link of cost 0 can lead on from one target to another that ties.
        self.cheapest
            .visit_with(node, rank, |_| distance.min(by_links))
            && (distance > 0 || by_links == 0)
    }
}
