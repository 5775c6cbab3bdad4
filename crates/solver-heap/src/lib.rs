//! A* on a binary heap, with hashed nodes.
//!
//! **The idea.** The loop is that of `naive`, and optimal for the same reason. The open list is the
//! `priority-queue` crate, which lowers a queued cell's key in place, and reached cells live in a
//! hash map.
//!
//! **What it costs.** A logarithm and a few hash look-ups a step. Memory is allocated for each
//! query, in proportion to the cells reached and not to the map.
//!
//! **When to choose it.** As the yardstick: this is what a careful general-purpose A* achieves.

use std::cmp::Reverse;

use grid_core::{Grid, SolverInfo};
use grid_textbook::{Cell, Lists, Node, Rank};
use priority_queue::PriorityQueue;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The `heap` solver.
pub const HEAP: SolverInfo = grid_textbook::solver::<HashedHeap>("heap");

#[derive(Default)]
struct HashedHeap {
    open: PriorityQueue<Cell, Reverse<Rank>, FxBuildHasher>,
    reached: FxHashMap<Cell, Reached>,
}

#[derive(Clone, Copy, Debug)]
struct Reached {
    /// It becomes 0 when the cell is closed.
    cost: u64,
    parent: Cell,
}

impl Lists for HashedHeap {
    fn new(_: &Grid) -> Self {
        Self::default()
    }

    fn cost_so_far(&self, cell: Cell) -> Option<u64> {
        self.reached.get(&cell).map(|reached| reached.cost)
    }

    fn open(&mut self, node: Node) {
        self.reached.insert(
            node.cell,
            Reached {
                cost: node.g,
                parent: node.parent,
            },
        );
        self.open.push(node.cell, Reverse(node.rank()));
    }

    fn close_best(&mut self) -> Option<Node> {
        let (cell, Reverse(rank)) = self.open.pop()?;
        let reached = self.reached.get_mut(&cell)?;
        Some(Node {
            cell,
            parent: reached.parent,
            g: std::mem::take(&mut reached.cost),
            f: rank.f,
        })
    }

    fn parent(&self, cell: Cell) -> Cell {
        self.reached[&cell].parent
    }

    /// Counts entries and not capacity, which differs between processors.
    fn memory_bytes(&self) -> usize {
        (self.reached.len() + 2 * self.open.len()) * size_of::<Node>()
    }
}
