//! The legal steps of every cell of a map whose [`Topology`](crate::Topology) is not plain.

use fixedbitset::FixedBitSet;

use crate::prelude::*;
use crate::{Grid, Point, Rect, Rules, bytes_of};

/// It is empty on a plain map, where the neighbour masks say all.
#[derive(Clone, Default)]
pub(crate) struct StepTable {
    /// For each cell, the set of directions in which a step is legal. A wall has none.
    pub(crate) steps: Vec<u8>,
    /// The cells at which a link begins or ends.
    link_ends: FixedBitSet,
}

impl StepTable {
    pub(crate) fn new(grid: &Grid, rules: Rules, neighbours: &[u8]) -> Self {
        if grid.topology().is_plain() {
            return Self::default();
        }
        let mut table = Self {
            steps: vec![0; grid.area()],
            link_ends: FixedBitSet::with_capacity(grid.area()),
        };
        table.refresh(grid, rules, neighbours, grid.bounds());
        for link in grid.topology().links().iter() {
            table
                .link_ends
                .extend([grid.index(link.from), grid.index(link.to)]);
        }
        table
    }

    pub(crate) fn refresh(&mut self, grid: &Grid, rules: Rules, neighbours: &[u8], rect: Rect) {
        for cell in rect.cells() {
            let index = grid.index(cell);
            self.steps[index] = if grid.is_wall(cell) {
                0
            } else {
                grid.topology().legal_steps(rules, cell, neighbours[index])
            };
        }
    }

    pub(crate) fn refresh_link_end(&mut self, grid: &Grid, cell: Point) {
        let links = grid.topology().links();
        let is_end = links
            .leaving(cell)
            .chain(links.arriving(cell))
            .next()
            .is_some();
        self.link_ends.set(grid.index(cell), is_end);
    }

    #[inline(always)]
    pub(crate) fn is_link_end(&self, index: usize) -> bool {
        self.link_ends.contains(index)
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.steps) + self.link_ends.len().div_ceil(8)
    }
}
