use grid_core::Map;
use grid_core::search::{Cell, Goal, Node};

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
    cells: GoalSet,
    /// The least that a way by some link can cost.
    by_links: u64,
    pub(super) aim: Aim,
    best: Best,
}

/// The most promising node so far. It is at a target once its distance is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Best {
    distance: u64,
    cost: u64,
    cell: Cell,
}

impl Targets {
    pub(super) fn new(map: &Map, start: Cell, cells: Vec<Cell>, aim: Aim) -> Self {
        debug_assert!(!cells.is_empty());
        let best = Best {
            distance: u64::MAX,
            cost: 0,
            cell: start,
        };
        let cells = GoalSet::new(cells, map.search_metric(), map.grid().topology().hexagons());
        Self {
            by_links: map.least_by_links(|end| cells.distance_from(Cell::new(end))),
            cells,
            aim,
            best,
        }
    }

    /// The target reached, or else the cell nearest to one.
    pub(super) fn best(&self) -> Cell {
        self.best.cell
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.cells.distance_from(cell) == 0
    }

    pub(super) fn is_reached(&self) -> bool {
        self.best.distance == 0
    }
}

impl Goal for Targets {
    #[inline]
    fn estimate(&self, cell: Cell) -> u64 {
        self.cells.distance_from(cell).min(self.by_links)
    }

    /// Substitutes of equal cost are ordered by place, so all of them must be seen.
    #[inline]
    fn bound(&self) -> u64 {
        if self.is_reached() {
            self.best.cost + u64::from(self.aim == Aim::Substitutes)
        } else {
            u64::MAX
        }
    }

    #[inline]
    fn visit(&mut self, node: &Node) -> bool {
        let distance = self.cells.distance_from(node.cell);
        self.best = self.best.min(Best {
            distance,
            cost: node.cost,
            cell: node.cell,
        });
        // A link of cost 0 can lead on from one target to another.
        (distance > 0 || self.by_links == 0)
            && node.cost + distance.min(self.by_links) < self.bound()
    }
}
