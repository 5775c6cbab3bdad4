use super::node::Node;
use crate::ground::cell::Cell;
use crate::prelude::*;
use crate::{Map, Metric, Point};

/// What a search is looking for, and when it may stop.
pub trait Goal {
    /// A consistent lower bound on the cost from `cell`, in the units of `Map::search_metric`.
    fn estimate(&self, cell: Cell) -> u64;

    /// The search ends when no key is below this.
    fn bound(&self) -> u64;

    /// Sees a node with the best cost yet for its cell, and says whether to expand it.
    fn visit(&mut self, node: &Node) -> bool;
}

/// Some cells that a search may end at.
pub trait GoalCells {
    /// A consistent lower bound on the cost from `cell` to any of them.
    fn estimate(&self, cell: Cell) -> u64;

    /// If `cell` is one of them, its rank among those that cost the same. The lowest comes first.
    fn rank(&self, cell: Cell) -> Option<u32>;
}

/// The goal of every search for a path: the cheapest of some cells.
#[derive(Clone, Debug)]
pub struct Cheapest<G> {
    /// The cells.
    pub cells: G,
    best: Node,
    rank: u32,
    bound: u64,
    sees_ties: bool,
}

impl<G: GoalCells> Cheapest<G> {
    /// It ends as soon as none can cost less, at the first by rank of those that it has met.
    #[inline]
    pub fn new(cells: G) -> Self {
        let best = Node {
            cost: u64::MAX,
            ..Node::start(Cell::default())
        };
        Self {
            cells,
            best,
            rank: 0,
            bound: u64::MAX,
            sees_ties: false,
        }
    }

    /// It goes on through all that cost the least, and ends at the first by rank.
    pub fn by_rank(cells: G) -> Self {
        Self {
            sees_ties: true,
            ..Self::new(cells)
        }
    }

    /// The best way to one of the cells so far.
    #[inline]
    pub fn found(&self) -> Option<Node> {
        (self.best.cost != u64::MAX).then_some(self.best)
    }

    /// [`Goal::visit`] for a caller that has a quicker way to the node's rank and estimate.
    #[inline(always)]
    pub fn visit_with(
        &mut self,
        node: &Node,
        rank: Option<u32>,
        estimate: impl FnOnce(&G) -> u64,
    ) -> bool {
        let Some(rank) = rank else {
            return self.bound == u64::MAX || node.cost + estimate(&self.cells) < self.bound;
        };
        let wins_a_tie = node.cost == self.best.cost && rank < self.rank;
        if node.cost < self.best.cost || wins_a_tie {
            (self.best, self.rank) = (*node, rank);
            self.bound = node.cost + u64::from(self.sees_ties);
        }
        // A link of cost 0 can lead on to a cell that ties.
        self.sees_ties && node.cost < self.bound
    }
}

impl<G: GoalCells> Goal for Cheapest<G> {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        self.cells.estimate(cell)
    }

    #[inline(always)]
    fn bound(&self) -> u64 {
        self.bound
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node) -> bool {
        self.visit_with(node, self.cells.rank(node.cell), |cells| {
            cells.estimate(node.cell)
        })
    }
}

/// A single goal cell.
#[derive(Clone, Copy, Debug)]
pub struct OneCell {
    /// The cell.
    pub cell: Cell,
    metric: Metric,
    most: u64,
}

impl OneCell {
    /// On a map with links, the search must run outward.
    #[inline]
    pub fn new(map: &Map, cell: Cell) -> Self {
        let metric = map.search_metric();
        Self {
            cell,
            metric,
            most: map.least_by_links(|end| metric.distance(end, cell.point())),
        }
    }
}

impl GoalCells for OneCell {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        self.metric.between(cell, self.cell).min(self.most)
    }

    #[inline(always)]
    fn rank(&self, cell: Cell) -> Option<u32> {
        (cell == self.cell).then_some(0)
    }
}

/// Any number of cells, with no estimate. They rank in the order that they were given in.
#[derive(Clone, Debug)]
pub struct Listed {
    /// Each with its rank, in order of the cells.
    ranks: Vec<(Cell, u32)>,
    /// A bit for each cell's hash, which rules out most others without a search.
    filter: [u64; 64],
}

impl Listed {
    /// The cells must be on the map.
    pub fn new(cells: &[Point]) -> Self {
        Self::ranked(cells, 0..)
    }

    /// The same, but all rank alike.
    pub fn unranked(cells: &[Point]) -> Self {
        Self::ranked(cells, std::iter::repeat(0))
    }

    fn ranked(cells: &[Point], ranks: impl Iterator<Item = u32>) -> Self {
        let mut ranks: Vec<(Cell, u32)> = cells.iter().copied().map(Cell::new).zip(ranks).collect();
        ranks.sort_unstable();
        let mut filter = [0; 64];
        for (word, bit) in ranks.iter().map(|&(cell, _)| Self::place(cell)) {
            filter[word] |= bit;
        }
        Self { ranks, filter }
    }

    #[inline(always)]
    fn place(cell: Cell) -> (usize, u64) {
        // Fibonacci hashing, down to the filter's 4096 bits.
        let hash = cell.bits().wrapping_mul(0x9E37_79B1) >> 20;
        (hash as usize / 64, 1 << (hash % 64))
    }
}

impl GoalCells for Listed {
    #[inline(always)]
    fn estimate(&self, _: Cell) -> u64 {
        0
    }

    #[inline(always)]
    fn rank(&self, cell: Cell) -> Option<u32> {
        let (word, bit) = Self::place(cell);
        if self.filter[word] & bit == 0 {
            return None;
        }
        let &(first, rank) = self
            .ranks
            .get(self.ranks.partition_point(|&(other, _)| other < cell))?;
        (first == cell).then_some(rank)
    }
}
