//! The moves of a search by single steps, wherever it keeps its costs.

use super::around::Around;
use super::best_first::{Frontier, Successors};
use super::goal::Goal;
use super::node::Node;
use crate::ground::cell::Cell;
use crate::prelude::*;
use crate::solving::prefetch::prefetch;
use crate::walking::direction::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::walking::moves::SuccessorTable;
use crate::walking::passage::{Edge, Flow};
use crate::walking::tariff::{TOO_DEAR, Tariff};
use crate::{Map, Observer, Passage, Weight};

/// How many cells of a straight run are expanded ahead of their turn.
const LOOK_AHEAD: u64 = 15;

/// Where a search keeps each cell's cost.
pub(super) trait Slots {
    /// The slot of a cell that has been queued.
    fn of(&self, cell: Cell) -> usize;

    /// The slot of any cell.
    #[inline(always)]
    fn claim(&mut self, cell: Cell, _: &mut Frontier<impl Goal, impl Observer>) -> usize {
        self.of(cell)
    }

    /// The slot of `next`, which is one step from the cell in `slot`.
    #[inline(always)]
    fn after(
        &mut self,
        _slot: usize,
        next: &Node,
        frontier: &mut Frontier<impl Goal, impl Observer>,
    ) -> usize {
        self.claim(next.cell, frontier)
    }

    /// The neighbour mask of `cell`, which has `slot`.
    fn neighbours(&self, slot: usize, cell: Cell) -> u8;
}

/// A slot for each cell of the map, row by row.
pub(super) struct Rows<'a> {
    neighbours: &'a [u8],
    width: usize,
    offsets: [usize; 8],
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub(super) fn new(map: &'a Map) -> Self {
        let width = map.grid().width();
        Self {
            neighbours: map.neighbours(),
            width,
            offsets: Direction::ALL.map(|step| step.offset(width)),
        }
    }

    #[inline(always)]
    fn beside(&self, slot: usize, step: Direction) -> usize {
        slot.wrapping_add(self.offsets[step as usize & 7])
    }
}

impl Slots for Rows<'_> {
    #[inline(always)]
    fn of(&self, cell: Cell) -> usize {
        cell.index(self.width)
    }

    #[inline(always)]
    fn after(
        &mut self,
        slot: usize,
        next: &Node,
        _: &mut Frontier<impl Goal, impl Observer>,
    ) -> usize {
        self.beside(slot, next.arrival)
    }

    #[inline(always)]
    fn neighbours(&self, slot: usize, _: Cell) -> u8 {
        self.neighbours[slot]
    }
}

/// The canonical steps of a [pruned](Map::is_pruned) map, where a step costs its length.
pub(super) struct Canonical<'a, S> {
    slots: S,
    table: &'a SuccessorTable,
    lengths: [u64; 8],
}

impl<'a, S> Canonical<'a, S> {
    #[inline(always)]
    pub(super) fn new(map: &'a Map, slots: S) -> Self {
        Self {
            slots,
            table: &map.movement().canonical,
            lengths: Direction::ALL.map(|step| map.search_metric().step(step)),
        }
    }

    #[inline(always)]
    fn after(&self, node: &Node, step: Direction) -> Node {
        Node::new(
            node.cost + self.lengths[step as usize & 7],
            node.cell.moved(step, 1),
            step,
        )
    }
}

impl<S: Slots> Successors for Canonical<'_, S> {
    #[inline(always)]
    fn slot(&self, node: &Node) -> usize {
        self.slots.of(node.cell)
    }

    #[inline(always)]
    fn expand(&mut self, mut node: Node, frontier: &mut Frontier<impl Goal, impl Observer>) {
        let (mut slot, heading) = (self.slot(&node), node.arrival);
        let mut successors = self
            .table
            .get(heading, self.slots.neighbours(slot, node.cell));
        // A cell with no choice but to go straight on costs far less to expand than to queue.
        for _ in 0..LOOK_AHEAD.min(frontier.remaining()) {
            if successors != heading.bit() || successors == 0 {
                break;
            }
            frontier.observer.scan(1);
            node = self.after(&node, heading);
            slot = self.slots.after(slot, &node, frontier);
            if !frontier.take_early(slot, &node) {
                return;
            }
            successors = self
                .table
                .get(heading, self.slots.neighbours(slot, node.cell));
        }
        for step in Direction::each(successors) {
            frontier.observer.scan(1);
            let next = self.after(&node, step);
            let next_slot = self.slots.after(slot, &next, frontier);
            frontier.offer(next_slot, next);
        }
    }
}

/// Every step and link of any map, around any blockers.
pub(super) struct AnyEdges<'a, S> {
    pub(super) slots: S,
    pub(super) passage: Passage<'a>,
    pub(super) flow: Flow,
}

impl<S: Slots> Successors for AnyEdges<'_, S> {
    #[inline(always)]
    fn slot(&self, node: &Node) -> usize {
        self.slots.of(node.cell)
    }

    #[inline(always)]
    fn expand(&mut self, node: Node, frontier: &mut Frontier<impl Goal, impl Observer>) {
        let after = |edge: Edge| {
            Node::new(
                (node.cost + edge.ticks).min(TOO_DEAR),
                Cell::new(edge.other),
                edge.direction,
            )
        };
        let mut offer = |next: Node| {
            frontier.observer.scan(1);
            let slot = self.slots.claim(next.cell, frontier);
            frontier.offer(slot, next);
        };
        for step in self.passage.steps(node.cell.point(), self.flow) {
            offer(after(step));
        }
        for link in self.passage.links(node.cell.point(), self.flow) {
            offer(after(link).by_link_from(node.cell));
        }
    }
}

/// The same steps as [`AnyEdges`] on a plain map with weights, but faster.
pub(super) struct Weighted<'a, const INWARD: bool, const THOUSANDTHS: bool> {
    rows: Rows<'a>,
    table: &'a SuccessorTable,
    weights: &'a [Weight],
    tariff: Tariff,
}

impl<'a, const INWARD: bool, const THOUSANDTHS: bool> Weighted<'a, INWARD, THOUSANDTHS> {
    #[inline(always)]
    pub(super) fn new(map: &'a Map, weights: &'a [Weight]) -> Self {
        Self {
            rows: Rows::new(map),
            table: &map.movement().canonical,
            weights,
            tariff: map.tariff(),
        }
    }
}

impl<const INWARD: bool, const THOUSANDTHS: bool> Successors for Weighted<'_, INWARD, THOUSANDTHS> {
    #[inline(always)]
    fn slot(&self, node: &Node) -> usize {
        self.rows.of(node.cell)
    }

    #[inline(always)]
    fn prefetch_upcoming(&self, frontier: &mut Frontier<impl Goal, impl Observer>) {
        frontier.queue.announce(|node| {
            let (index, width) = (self.slot(node), self.rows.width);
            prefetch(self.rows.neighbours, index);
            for row in [index.wrapping_sub(width), index, index + width] {
                frontier.costs.prefetch(row);
                prefetch(self.weights, if INWARD { index } else { row });
            }
        });
    }

    #[inline(always)]
    fn expand(&mut self, node: Node, frontier: &mut Frontier<impl Goal, impl Observer>) {
        let (index, width) = (self.slot(&node), self.rows.width);
        let mut steps = self.table.get(Direction::None, self.rows.neighbours[index]);
        frontier.observer.scan(steps.count_ones().into());
        let (own, tariff) = (self.weights[index], self.tariff);
        let cost = |step: Direction, other: Weight| {
            let (left, entered) = if INWARD { (other, own) } else { (own, other) };
            let cost = node.cost + tariff.toll::<THOUSANDTHS>(step, left, entered);
            if THOUSANDTHS {
                cost
            } else {
                cost.min(TOO_DEAR)
            }
        };
        // Which steps improve is hard to predict, so all eight are tried without a branch.
        if let Some(weights) = Around::new(self.weights, index, width)
            && let Some(known) = frontier.costs.around(index, width)
        {
            // A macro, because the compiler does not reliably unroll the loop.
            macro_rules! improving {
                ($($step:ident)*) => {
                    0 $(| u8::from(cost($step, weights.get($step)) < known($step)) << $step as u8)*
                };
            }
            steps &= improving!(South North East West SouthEast NorthWest SouthWest NorthEast);
        }
        for step in Direction::each(steps) {
            let next = self.rows.beside(index, step);
            frontier.offer(
                next,
                Node::new(
                    cost(step, self.weights[next]),
                    node.cell.moved(step, 1),
                    step,
                ),
            );
        }
    }
}
