//! A search by single steps that holds memory only for what it has reached, and that takes
//! blockers. Where neither matters, [`StepSearcher`](super::StepSearcher) is quicker.

use super::best_first::{Frontier, Search, Status, Successors};
use super::buckets::Buckets;
use super::edges::each_successor;
use super::goal::Goal;
use super::node::Node;
use super::queue::Queue;
use super::steps::LOOK_AHEAD;
use super::trace::cost_after;
use crate::cell::Cell;
use crate::direction::Direction;
use crate::passage::Flow;
use crate::{Map, Metric, Observer, Passage, Path, Rect, Searcher, bytes_of};

/// The cells on the side of a page.
const SIDE: usize = 16;
const PAGE: usize = SIDE * SIDE;

/// Gives each square of the map its slots when a search first reaches it.
#[derive(Clone, Default)]
struct Pages {
    columns: usize,
    /// For each square, the number of its page, counted from 1, or 0 if it has none.
    numbers: Vec<u32>,
    /// The squares that have pages, in order.
    squares: Vec<u32>,
}

impl Pages {
    fn reset(&mut self, map: &Map) {
        for square in self.squares.drain(..) {
            self.numbers[square as usize] = 0;
        }
        self.columns = map.grid().width().div_ceil(SIDE);
        let squares = self.columns * map.grid().height().div_ceil(SIDE);
        if self.numbers.len() < squares {
            self.numbers = vec![0; squares];
        }
    }

    #[inline(always)]
    fn square_and_offset(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = cell.point();
        (
            y / SIDE * self.columns + x / SIDE,
            y % SIDE * SIDE + x % SIDE,
        )
    }

    #[inline(always)]
    fn slot(&self, cell: Cell) -> Option<usize> {
        let (square, offset) = self.square_and_offset(cell);
        Some(self.numbers[square].checked_sub(1)? as usize * PAGE + offset)
    }

    /// Gives the square of `cell` a page, and returns the cell's slot.
    #[cold]
    fn add(&mut self, cell: Cell) -> usize {
        let (square, offset) = self.square_and_offset(cell);
        self.squares.push(square as u32);
        self.numbers[square] = self.squares.len() as u32;
        self.slots() - PAGE + offset
    }

    fn slots(&self) -> usize {
        self.squares.len() * PAGE
    }
}

struct PagedSteps<'a> {
    passage: Passage<'a>,
    flow: Flow,
    /// The lengths of the steps, if the map has no weights.
    uniform: Option<Metric>,
    pages: &'a mut Pages,
}

impl PagedSteps<'_> {
    #[inline(always)]
    fn slot_for(
        &mut self,
        cell: Cell,
        frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>,
    ) -> usize {
        self.pages.slot(cell).unwrap_or_else(|| {
            let slot = self.pages.add(cell);
            frontier.grow(self.pages.slots());
            slot
        })
    }

    #[inline(always)]
    fn after(&self, node: &Node, step: Direction) -> Node {
        let cell = node.cell.moved(step, 1);
        if let Some(metric) = self.uniform {
            return Node::new(node.cost + metric.step(step), cell, step);
        }
        let paid = if self.flow == Flow::Inward {
            node.cell
        } else {
            cell
        };
        Node::new(cost_after(self.passage, node.cost, step, paid), cell, step)
    }

    /// Canonical pruning only holds where there are no weights.
    #[inline(always)]
    fn successors(&self, node: &Node) -> u8 {
        let map = self.passage.map;
        let arrival = if self.uniform.is_some() {
            node.arrival
        } else {
            Direction::None
        };
        map.movement()
            .canonical
            .get(arrival, self.passage.neighbours(node.cell.point()))
    }
}

impl Successors for PagedSteps<'_> {
    #[inline(always)]
    fn slot(&self, node: &Node) -> usize {
        self.pages
            .slot(node.cell)
            .expect("a queued cell has a page")
    }

    #[inline(always)]
    fn expand(
        &mut self,
        mut node: Node,
        frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>,
    ) {
        if !self.passage.map.is_plain() {
            return each_successor(self.passage, self.flow, &node, |next| {
                frontier.observer.scan(1);
                let slot = self.slot_for(next.cell, frontier);
                frontier.offer(slot, next);
            });
        }
        let mut successors = self.successors(&node);
        for _ in 0..LOOK_AHEAD.min(frontier.remaining()) {
            if successors != node.arrival.bit() || successors == 0 || self.uniform.is_none() {
                break;
            }
            frontier.observer.scan(1);
            node = self.after(&node, node.arrival);
            let slot = self.slot_for(node.cell, frontier);
            if !frontier.take_early(slot, &node) {
                return;
            }
            successors = self.successors(&node);
        }
        for step in Direction::each(successors) {
            frontier.observer.scan(1);
            let next = self.after(&node, step);
            let slot = self.slot_for(next.cell, frontier);
            frontier.offer(slot, next);
        }
    }
}

/// The state of such a search.
#[derive(Clone, Default)]
pub struct PagedSearcher {
    search: Search<Buckets>,
    pages: Pages,
}

impl Searcher for PagedSearcher {
    fn memory_bytes(&self) -> usize {
        self.search.memory_bytes() + bytes_of(&self.pages.numbers) + bytes_of(&self.pages.squares)
    }
}

impl PagedSearcher {
    /// Begins at all of `starts`.
    pub fn begin(&mut self, map: &Map, starts: &[Cell], goal: &impl Goal) {
        self.pages.reset(map);
        for &start in starts {
            if self.pages.slot(start).is_none() {
                self.pages.add(start);
            }
        }
        let slots = starts
            .iter()
            .filter_map(|&start| Some((self.pages.slot(start)?, start)));
        self.search
            .begin_in_slots(map, self.pages.slots(), slots, goal);
    }

    /// Searches until the goal is settled, or until it has used up `budget` expansions.
    pub fn run(
        &mut self,
        passage: Passage,
        flow: Flow,
        goal: &mut impl Goal,
        observer: &mut impl Observer,
        budget: &mut u64,
    ) -> Status {
        let uniform = passage.map.is_pruned().then(|| passage.map.search_metric());
        let mut steps = PagedSteps {
            passage,
            flow,
            uniform,
            pages: &mut self.pages,
        };
        self.search
            .run_within(passage.map, &mut steps, goal, observer, budget)
    }

    /// The best cost known for a cell of the map, in the units of [`Map::search_metric`].
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u64> {
        self.search.costs.get(self.pages.slot(cell)?)
    }

    /// Whether some cell of `rect`, which must be on the map, has a cost.
    pub fn has_reached(&self, rect: Rect) -> bool {
        rect.cells()
            .any(|cell| self.cost(Cell::new(cell)).is_some())
    }

    /// Writes the way between a reached cell and the search's beginning into `path`, in the order
    /// of `flow`.
    pub fn trace(&self, passage: Passage, flow: Flow, cell: Cell, path: &mut Path) {
        self.search
            .trace_with(passage, flow, |cell| self.cost(cell), cell, path);
    }
}
