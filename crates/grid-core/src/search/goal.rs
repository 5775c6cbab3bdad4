use super::node::Node;
use crate::cell::Cell;
use crate::{Map, Metric};

/// What a search is looking for, and when it may stop.
pub trait Goal {
    /// A consistent lower bound on the cost from `cell`, in the units of [`Map::search_metric`].
    fn estimate(&self, cell: Cell) -> u64;

    /// The search ends when no key is below this.
    fn bound(&self) -> u64;

    /// Sees a node with the best cost yet for its cell, and says whether to expand it.
    fn visit(&mut self, node: &Node) -> bool;
}

/// A single goal cell.
#[derive(Clone, Copy, Debug)]
pub struct OneCell {
    cell: Cell,
    metric: Metric,
    most: u64,
    best: Node,
}

impl OneCell {
    /// Looks for `cell`. On a map with links, the search must run outward.
    #[inline]
    pub fn new(map: &Map, cell: Cell) -> Self {
        let metric = map.search_metric();
        Self {
            cell,
            metric,
            most: map.least_by_links(|end| metric.distance(end, cell.point())),
            best: Node {
                cost: u64::MAX,
                ..Node::start(cell)
            },
        }
    }

    /// The best way to the goal so far.
    #[inline]
    pub fn found(&self) -> Option<Node> {
        (self.best.cost != u64::MAX).then_some(self.best)
    }
}

impl Goal for OneCell {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        self.metric.between(cell, self.cell).min(self.most)
    }

    #[inline(always)]
    fn bound(&self) -> u64 {
        self.best.cost
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node) -> bool {
        if node.cell == self.cell {
            self.best = if node.cost < self.best.cost {
                *node
            } else {
                self.best
            };
            return false;
        }
        self.best.cost == u64::MAX || node.cost + self.estimate(node.cell) < self.best.cost
    }
}
