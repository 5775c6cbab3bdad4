//! The one best-first loop, and the parts that it is generic over.
//!
//! [`Search::run`] takes nodes from a [`Queue`], asks the [`Goal`] about each, and offers its [`Successors`] to
//! the queue. One goal, many goals, a distance field and jump point search are all this loop.
//!
//! The queue need not be exactly ordered. A cell may be improved and expanded again, and the loop only ends when
//! nothing left in the queue could beat the goal's bound, so the result is optimal all the same.

mod around;
mod buckets;
mod costs;
mod goal;
mod steps;

pub use buckets::Buckets;
pub use costs::Costs;
pub use goal::{Goal, OneCell};
pub use steps::{Flow, StepSearcher};

use crate::moves::Direction;
use crate::{Expansion, Map, Observer, Point, Searcher};

/// A cell's coordinates in one word, so that a step is one addition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u32);

impl Cell {
    /// Packs a point that is on the grid. Cells order by `y`, then `x`.
    #[inline(always)]
    pub fn new((x, y): Point) -> Self {
        Self((y << 16 | x) as u32)
    }

    /// The cell with these [`bits`](Self::bits).
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// `y` in the high half and `x` in the low half.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Unpacks it.
    #[inline(always)]
    pub fn point(self) -> Point {
        ((self.0 & 0xFFFF) as usize, (self.0 >> 16) as usize)
    }

    /// Its place in a row-by-row array.
    #[inline(always)]
    pub fn index(self, width: usize) -> usize {
        let (x, y) = self.point();
        y * width + x
    }

    /// The cell `steps` away, which must be on the grid.
    #[inline(always)]
    #[must_use]
    pub fn moved(self, direction: Direction, steps: u32) -> Self {
        const STRIDES: [u32; 9] = {
            let (mut strides, mut i) = ([0; 9], 0);
            while i < 8 {
                let (dx, dy) = Direction::ALL[i].delta();
                strides[i] = (dy * 0x1_0000 + dx) as u32;
                i += 1;
            }
            strides
        };
        Self(self.0.wrapping_add(STRIDES[direction as usize].wrapping_mul(steps)))
    }

    /// The columns and rows from here to `other`.
    #[inline(always)]
    pub fn offset_to(self, other: Self) -> (i32, i32) {
        let ((x, y), (to_x, to_y)) = (self.point(), other.point());
        (to_x as i32 - x as i32, to_y as i32 - y as i32)
    }
}

/// One way of reaching a cell.
#[derive(Clone, Copy, Debug)]
// With `cell` beside `notes`, copies load both at once, which stalls on the two stores that wrote them.
// The alignment makes its size, and so the memory counters, the same on every platform.
#[repr(C, align(8))]
pub struct Node {
    /// The cost so far, in the units of [`Map::search_metric`].
    pub cost: u64,
    /// Where it is.
    pub cell: Cell,
    /// The direction of the last step.
    pub arrival: Direction,
    /// Whatever the [`Successors`] want to remember of the node and the way to it.
    pub notes: [u32; 2],
}

impl Node {
    /// The node that a search begins with.
    pub fn start(cell: Cell) -> Self {
        Self { cost: 0, cell, notes: [0; 2], arrival: Direction::None }
    }
}

/// A priority queue whose keys never fall below that of the node last taken.
pub trait Queue: Searcher {
    /// Empties it. No key will be below `least`, and keys within `width` of each other need no order.
    fn reset(&mut self, least: u64, width: u64);

    /// Adds `node`, and says whether it joined the nodes that are being taken in no exact order.
    fn push(&mut self, key: u64, node: Node) -> bool;

    /// Keys this far apart are always taken in order.
    fn resolution(&self) -> u64;

    /// Takes a node of about the least key, unless no key is below `bound`.
    fn pop(&mut self, bound: u64) -> Option<Node>;

    /// Shows `hint` some nodes that will probably be taken soon. It is called once for each node taken.
    fn announce(&mut self, hint: impl FnMut(&Node));

    /// Orders its nodes more finely from now on.
    fn refine(&mut self, key: impl Fn(&Node) -> u64);
}

/// The moves of a search.
pub trait Successors {
    /// Where the cost of `node`'s cell is kept.
    fn slot(&self, node: &Node) -> usize;

    /// Starts fetching what the next few nodes will read, where waiting for memory takes most of the time.
    #[inline(always)]
    fn prefetch_upcoming(&self, _: &mut Frontier<impl Queue, impl Goal, impl Observer>) {}

    /// Offers each node that follows `node`.
    fn expand(&mut self, node: Node, frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>);
}

/// What [`Successors`] offer their nodes to.
pub struct Frontier<'a, Q, G, O> {
    costs: costs::View<'a>,
    queue: &'a mut Q,
    goal: &'a mut G,
    /// The observer, for counting what was scanned.
    pub observer: &'a mut O,
    /// Improvements that the queue's inexact order may have caused.
    redone: u64,
    expanded: u64,
    budget: u64,
    ticks_per_unit: u64,
}

impl<Q: Queue, G: Goal, O: Observer> Frontier<'_, Q, G, O> {
    /// Counts `node` as expanded.
    #[inline(always)]
    fn count(&mut self, node: &Node) {
        self.expanded += 1;
        if O::ACTIVE {
            let (g, h) = (node.cost * self.ticks_per_unit, self.goal.estimate(node.cell) * self.ticks_per_unit);
            self.observer.expand(Expansion { cell: node.cell.point(), g, h });
        }
    }

    /// Takes `node` out of turn, without queueing it, and says whether the caller should expand it.
    #[inline(always)]
    fn take_early(&mut self, index: usize, node: &Node) -> bool {
        if node.cost >= self.costs.get(index) {
            return false;
        }
        self.costs.set(index, node.cost);
        let wanted = self.goal.visit(node);
        if wanted {
            self.count(node);
        }
        wanted
    }

    /// Makes room for the costs of `slots` cells.
    #[inline(always)]
    pub fn grow(&mut self, slots: usize) {
        self.costs.grow(slots);
    }

    /// Queues `node`, whose cell has the slot `index`, if it is an improvement.
    #[inline(always)]
    pub fn offer(&mut self, index: usize, node: Node) {
        let known = self.costs.get(index);
        if node.cost < known {
            self.costs.set(index, node.cost);
            self.observer.push();
            let unordered = self.queue.push(node.cost + self.goal.estimate(node.cell), node);
            // After a larger gain the old entry cannot have been taken yet, so no work is repeated.
            self.redone += u64::from(unordered & (known - node.cost < self.queue.resolution()));
        }
    }
}

/// Why [`Search::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Nothing in the queue can beat the goal's bound.
    Finished,
    /// The budget ran out. Running again goes on from there.
    Paused,
    /// Costs passed [`Cost::MAX_TICKS`](crate::Cost::MAX_TICKS).
    Overflowed,
}

/// The state of a search, which is reused from one query to the next.
#[derive(Default)]
pub struct Search<Q> {
    /// The best cost known for each cell.
    pub costs: Costs,
    queue: Q,
}

impl<Q: Queue> Searcher for Search<Q> {
    fn memory_bytes(&self) -> usize {
        self.costs.memory_bytes() + self.queue.memory_bytes()
    }
}

impl<Q: Queue> Search<Q> {
    /// Begins at all of `starts`, with a slot for each cell of the map, row by row.
    #[inline]
    pub fn begin(&mut self, map: &Map, starts: &[Cell], goal: &impl Goal) {
        let starts = starts.iter().map(|&cell| (cell.index(map.grid().width()), cell));
        self.begin_in_slots(map, map.grid().area(), starts, goal);
    }

    /// Begins at the cells of `starts`, each in the given one of `slots` slots.
    #[inline]
    pub fn begin_in_slots(
        &mut self,
        map: &Map,
        slots: usize,
        starts: impl Iterator<Item = (usize, Cell)> + Clone,
        goal: &impl Goal,
    ) {
        // Wider buckets repeat too much work, and narrower ones hold too few nodes.
        let width = map.search_metric().straight / 3;
        self.costs.reset(slots);
        self.queue.reset(starts.clone().map(|(_, cell)| goal.estimate(cell)).min().unwrap_or(0), width);
        let mut costs = self.costs.view();
        for (slot, cell) in starts {
            if costs.get(slot) != 0 {
                costs.set(slot, 0);
                self.queue.push(goal.estimate(cell), Node::start(cell));
            }
        }
    }

    /// Searches until the goal is settled, or for `budget` expansions.
    #[inline(always)]
    pub fn run<O: Observer>(
        &mut self,
        map: &Map,
        successors: &mut impl Successors,
        goal: &mut impl Goal,
        observer: &mut O,
        budget: u64,
    ) -> Status {
        let (costs, queue, ticks_per_unit) = (self.costs.view(), &mut self.queue, map.ticks_per_search_unit());
        let mut frontier = Frontier { costs, queue, goal, observer, redone: 0, expanded: 0, budget, ticks_per_unit };
        let mut status = Status::Finished;
        while let Some(node) = frontier.queue.pop(frontier.goal.bound()) {
            successors.prefetch_upcoming(&mut frontier);
            if node.cost != frontier.costs.get(successors.slot(&node)) || !frontier.goal.visit(&node) {
                continue;
            }
            if node.cost > crate::Cost::MAX_TICKS {
                status = Status::Overflowed;
                continue;
            }
            if frontier.expanded == budget {
                frontier.queue.push(node.cost + frontier.goal.estimate(node.cell), node);
                return Status::Paused;
            }
            frontier.count(&node);
            successors.expand(node, &mut frontier);
            // Many nearly equal keys in one bucket could make the repeated work exponential.
            if frontier.redone > 64 + frontier.expanded / 8 {
                frontier.redone = 0;
                frontier.queue.refine(|node| node.cost + frontier.goal.estimate(node.cell));
            }
        }
        status
    }
}
