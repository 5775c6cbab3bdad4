//! A* as tutorials write it.
//!
//! **The idea.** Keep an *open list* of cells that have been reached. Take the one with the least
//! `f = g + h`, where `g` is its cost from the start and `h` an estimate of the rest, close it, and
//! open its neighbours.
//!
//! **Why it is optimal.** If `h` never overestimates, some open cell on a shortest path has an `f`
//! no larger than that path's cost, so the goal cannot be taken at a higher one.
//!
//! **What it costs.** The open list is a vector that is searched from end to end for every
//! neighbour and sorted again after every expansion, and the closed set, as large as the map, is
//! allocated for every query.
//!
//! **When to choose it.** To learn, and to see what better data structures buy.

use std::cmp::Reverse;

use grid_core::{Grid, SolverInfo, bytes_of};
use grid_textbook::{Cell, Lists, Node};

/// The `naive` solver.
pub const NAIVE: SolverInfo = SolverInfo {
    slow: true,
    ..grid_textbook::solver::<SortedList>("naive")
};

struct SortedList {
    open: Vec<Node>,
    /// The parent of each closed cell.
    closed: Vec<Option<Cell>>,
    width: usize,
}

impl SortedList {
    fn index(&self, (x, y): Cell) -> usize {
        usize::from(y) * self.width + usize::from(x)
    }
}

impl Lists for SortedList {
    fn new(grid: &Grid) -> Self {
        Self {
            open: Vec::new(),
            closed: vec![None; grid.area()],
            width: grid.width(),
        }
    }

    fn cost_so_far(&self, cell: Cell) -> Option<u64> {
        if self.closed[self.index(cell)].is_some() {
            return Some(0);
        }
        self.open
            .iter()
            .find(|node| node.cell == cell)
            .map(|node| node.g)
    }

    fn open(&mut self, node: Node) {
        match self.open.iter_mut().find(|other| other.cell == node.cell) {
            Some(other) => *other = node,
            None => self.open.push(node),
        }
    }

    fn close_best(&mut self) -> Option<Node> {
        self.open.sort_by_key(|node| Reverse(node.rank()));
        let node = self.open.pop()?;
        let index = self.index(node.cell);
        self.closed[index] = Some(node.parent);
        Some(node)
    }

    fn parent(&self, cell: Cell) -> Cell {
        self.closed[self.index(cell)].expect("parents are closed")
    }

    fn memory_bytes(&self) -> usize {
        bytes_of(&self.open) + bytes_of(&self.closed)
    }
}
