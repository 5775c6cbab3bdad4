use super::buckets::Buckets;
use super::costs::{self, Costs};
use super::goal::Goal;
use super::node::Node;
use crate::ground::cell::Cell;
use crate::prelude::*;
use crate::{Expansion, Map, Observer, Searcher};

/// The queue is refined once the work that it has repeated passes this much, plus a share of all
/// the work.
const FREE_REPEATS: u64 = 64;
const EXPANSIONS_PER_REPEAT: u64 = 8;

/// The moves of a search.
pub trait Successors {
    /// Where the cost of `node`'s cell is kept.
    fn slot(&self, node: &Node) -> usize;

    /// Starts fetching what the next few nodes will read, where waiting for memory takes most of
    /// the time.
    #[inline(always)]
    fn prefetch_upcoming(&self, _: &mut Frontier<impl Goal, impl Observer>) {}

    /// Offers each node that follows `node`.
    fn expand(&mut self, node: Node, frontier: &mut Frontier<impl Goal, impl Observer>);
}

/// What [`Successors`] offer their nodes to.
pub struct Frontier<'a, G, O> {
    pub(super) costs: costs::View<'a>,
    pub(super) queue: &'a mut Buckets,
    goal: &'a mut G,
    /// The observer, for counting what was scanned.
    pub observer: &'a mut O,
    /// Improvements that the queue's inexact order may have caused.
    redone: u64,
    expanded: u64,
    budget: u64,
    ticks_per_unit: u64,
}

impl<G: Goal, O: Observer> Frontier<'_, G, O> {
    /// How many more nodes the budget allows to be expanded.
    #[inline(always)]
    pub(super) fn remaining(&self) -> u64 {
        self.budget - self.expanded
    }

    /// Counts `node` as expanded.
    #[inline(always)]
    fn count(&mut self, node: &Node) {
        self.expanded += 1;
        if O::ACTIVE {
            let (g, h) = (
                node.cost * self.ticks_per_unit,
                self.goal.estimate(node.cell) * self.ticks_per_unit,
            );
            self.observer.expand(Expansion {
                cell: node.cell.point(),
                g,
                h,
            });
        }
    }

    /// Takes `node` out of turn, without queueing it, and says whether the caller should expand it.
    #[inline(always)]
    pub(super) fn take_early(&mut self, index: usize, node: &Node) -> bool {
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
            let unordered = self
                .queue
                .push(node.cost + self.goal.estimate(node.cell), node);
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
    /// Costs passed `Cost::MAX_TICKS`.
    Overflowed,
}

/// The state of a search, which is reused from one query to the next.
#[derive(Clone, Default)]
pub struct Search {
    /// The best cost known for each cell.
    pub costs: Costs,
    queue: Buckets,
    /// The cells that it began at, sorted, if a link of cost 0 could give others their cost.
    sources: Vec<Cell>,
}

impl Searcher for Search {
    fn memory_bytes(&self) -> usize {
        self.costs.memory_bytes() + self.queue.memory_bytes()
    }
}

impl Search {
    /// Whether the search began at `cell`, whose cost is `cost`.
    #[inline]
    pub(super) fn began_at(&self, cell: Cell, cost: u64) -> bool {
        cost == 0 && (self.sources.is_empty() || self.sources.binary_search(&cell).is_ok())
    }

    /// Begins at all of `starts`, with a slot for each cell of the map, row by row.
    #[inline]
    pub fn begin(&mut self, map: &Map, starts: &[Cell], goal: &impl Goal) {
        let starts = starts
            .iter()
            .map(|&cell| (cell.index(map.grid().width()), cell));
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
        self.sources.clear();
        if !map.is_plain() {
            self.sources.extend(starts.clone().map(|(_, cell)| cell));
            self.sources.sort_unstable();
        }
        self.queue.reset(
            starts
                .clone()
                .map(|(_, cell)| goal.estimate(cell))
                .min()
                .unwrap_or(0),
            width,
        );
        let mut costs = self.costs.view();
        for (slot, cell) in starts {
            if costs.get(slot) != 0 {
                costs.set(slot, 0);
                self.queue.push(goal.estimate(cell), Node::start(cell));
            }
        }
    }

    /// Searches until the goal is settled.
    #[inline(always)]
    pub fn run(
        &mut self,
        map: &Map,
        successors: &mut impl Successors,
        goal: &mut impl Goal,
        observer: &mut impl Observer,
    ) -> Status {
        self.run_within(map, successors, goal, observer, &mut { u64::MAX })
    }

    /// [`run`](Self::run), for at most the `remaining` expansions. It takes what it uses from those.
    #[inline(always)]
    pub(super) fn run_within<O: Observer>(
        &mut self,
        map: &Map,
        successors: &mut impl Successors,
        goal: &mut impl Goal,
        observer: &mut O,
        remaining: &mut u64,
    ) -> Status {
        let budget = *remaining;
        let (costs, queue, ticks_per_unit) = (
            self.costs.view(),
            &mut self.queue,
            map.ticks_per_search_unit(),
        );
        let mut frontier = Frontier {
            costs,
            queue,
            goal,
            observer,
            redone: 0,
            expanded: 0,
            budget,
            ticks_per_unit,
        };
        let mut status = Status::Finished;
        while let Some(node) = frontier.queue.pop(frontier.goal.bound()) {
            successors.prefetch_upcoming(&mut frontier);
            if node.cost != frontier.costs.get(successors.slot(&node))
                || !frontier.goal.visit(&node)
            {
                continue;
            }
            // Costs that are too large are all held as one, which would fall below such a floor.
            if node.cost.max(frontier.queue.floor()) > crate::Cost::MAX_TICKS {
                status = Status::Overflowed;
                continue;
            }
            if frontier.expanded == budget {
                frontier
                    .queue
                    .push(node.cost + frontier.goal.estimate(node.cell), node);
                status = Status::Paused;
                break;
            }
            frontier.count(&node);
            successors.expand(node, &mut frontier);
            // Many nearly equal keys in one bucket could make the repeated work exponential.
            if frontier.redone > FREE_REPEATS + frontier.expanded / EXPANSIONS_PER_REPEAT {
                frontier.redone = 0;
                frontier
                    .queue
                    .refine(|node| node.cost + frontier.goal.estimate(node.cell));
            }
        }
        *remaining = frontier.remaining();
        status
    }
}
