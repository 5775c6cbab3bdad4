//! A* on a binary heap, with hashed nodes.
//!
//! **The idea.** The loop is that of `naive`, and optimal for the same reason. The open list is the
//! `priority-queue` crate, which lowers a queued cell's key in place, and reached cells live in a hash map.
//!
//! **What it costs.** A logarithm and a few hash look-ups a step. Memory is allocated for each query, in
//! proportion to the cells reached and not to the map.
//!
//! **When to choose it.** As the yardstick: this is what a careful general-purpose A* achieves.

use std::cmp::Reverse;

use grid_core::textbook::{self, Cell, Heuristic, Lists, Node, PeakMemory};
use grid_core::{Map, Observer, Path, Point, Rect, Solver, Unsupported};
use priority_queue::PriorityQueue;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The `heap` solver, with its heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heap(pub Heuristic);

#[derive(Default)]
struct HashedHeap {
    open: PriorityQueue<Cell, Reverse<(u64, u64, Cell)>, FxBuildHasher>,
    /// The cost and parent of each reached cell. A closed cell's cost is 0.
    reached: FxHashMap<Cell, (u64, Cell)>,
}

impl Lists for HashedHeap {
    fn cost_so_far(&self, cell: Cell) -> Option<u64> {
        self.reached.get(&cell).map(|&(g, _)| g)
    }

    fn open(&mut self, node: Node) {
        self.reached.insert(node.cell, (node.g, node.parent));
        self.open.push(node.cell, Reverse(node.rank()));
    }

    fn close_best(&mut self) -> Option<Node> {
        let (cell, Reverse((f, ..))) = self.open.pop()?;
        let (g, parent) = self.reached.get_mut(&cell)?;
        Some(Node { cell, parent: *parent, g: std::mem::take(g), f })
    }

    fn parent(&self, cell: Cell) -> Cell {
        self.reached[&cell].1
    }

    /// Counts entries and not capacity, which differs between processors.
    fn memory_bytes(&self) -> usize {
        (self.reached.len() + 2 * self.open.len()) * size_of::<Node>()
    }
}

impl Solver for Heap {
    type Searcher = PeakMemory;

    fn prepare(_: &Map) -> Result<Self, Unsupported> {
        Ok(Self::default())
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        peak: &mut PeakMemory,
        ends: (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        textbook::search(map, self.0, (HashedHeap::default(), peak), ends, path, observer)
    }

    fn repair(&mut self, _: &Map, _: Rect) -> Result<(), Unsupported> {
        Ok(())
    }
}
