use super::around::Around;
use super::best_first::{Frontier, Search, Status, Successors};
use super::buckets::Buckets;
use super::edges::{each_successor, trace_edges};
use super::goal::Goal;
use super::node::Node;
use super::queue::Queue;
use super::trace::trace;
use crate::cell::Cell;
use crate::direction::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::moves::SuccessorTable;
use crate::passage::Flow;
use crate::prefetch::prefetch;
use crate::{Cost, Map, Observer, Passage, Path, Weight, WeightUnit};

/// The state of a search by single steps, which serves every map.
pub type StepSearcher = Search<Buckets>;

/// How many cells of a straight run are expanded ahead of their turn.
pub(super) const LOOK_AHEAD: u64 = 15;

/// What single steps need, whatever they cost.
struct Steps<'a> {
    neighbours: &'a [u8],
    table: &'a SuccessorTable,
    width: usize,
    offsets: [usize; 8],
    lengths: [u64; 8],
}

impl<'a> Steps<'a> {
    #[inline(always)]
    fn new(map: &'a Map) -> Self {
        let (width, movement) = (map.grid().width(), map.movement());
        let table = &movement.canonical;
        let metric = if map.grid().is_uniform() {
            map.search_metric()
        } else {
            map.rules().metric()
        };
        let offsets = Direction::ALL.map(|step| step.offset(width));
        let lengths = Direction::ALL.map(|step| metric.step(step));
        Self {
            neighbours: map.neighbours(),
            table,
            width,
            offsets,
            lengths,
        }
    }

    /// The index that a step from `index` reaches, and its length.
    #[inline(always)]
    fn take(&self, index: usize, step: Direction) -> (usize, u64) {
        (
            index.wrapping_add(self.offsets[step as usize & 7]),
            self.lengths[step as usize & 7],
        )
    }
}

impl Successors for Steps<'_> {
    #[inline(always)]
    fn slot(&self, node: &Node) -> usize {
        node.cell.index(self.width)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        mut node: Node,
        frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>,
    ) {
        let mut index = node.cell.index(self.width);
        let mut successors = self.table.get(node.arrival, self.neighbours[index]);
        // A cell with no choice but to go straight on costs far less to expand than to queue.
        let (offset, length) = self.take(0, node.arrival);
        for _ in 0..LOOK_AHEAD.min(frontier.remaining()) {
            if successors != node.arrival.bit() || successors == 0 {
                break;
            }
            frontier.observer.scan(1);
            (index, node.cell, node.cost) = (
                index.wrapping_add(offset),
                node.cell.moved(node.arrival, 1),
                node.cost + length,
            );
            if !frontier.take_early(index, &node) {
                return;
            }
            successors = self.table.get(node.arrival, self.neighbours[index]);
        }
        for arrival in Direction::each(successors) {
            frontier.observer.scan(1);
            let (next, length) = self.take(index, arrival);
            frontier.offer(
                next,
                Node::new(node.cost + length, node.cell.moved(arrival, 1), arrival),
            );
        }
    }
}

/// How a weighted step is paid for.
trait Toll: Copy {
    /// Whether the search runs against its paths, so that a step pays for the cell that it leaves.
    fn is_inward(self) -> bool;

    /// `cost` plus a step of this length and weight.
    fn add(self, cost: u64, length: u64, weight: Weight) -> u64;
}

/// The toll on a map of whole thousandths, where no one step can overflow.
#[derive(Clone, Copy)]
struct Thousandths<const INWARD: bool>;

impl<const INWARD: bool> Toll for Thousandths<INWARD> {
    #[inline(always)]
    fn is_inward(self) -> bool {
        INWARD
    }

    #[inline(always)]
    fn add(self, cost: u64, length: u64, weight: Weight) -> u64 {
        cost + length * u64::from(weight.0)
    }
}

/// The toll on any map.
#[derive(Clone, Copy)]
struct AnyWeights {
    unit: WeightUnit,
    flow: Flow,
}

impl Toll for AnyWeights {
    #[inline(always)]
    fn is_inward(self) -> bool {
        self.flow == Flow::Inward
    }

    #[inline(always)]
    fn add(self, cost: u64, length: u64, weight: Weight) -> u64 {
        cost.saturating_add(length.saturating_mul(self.unit.count(weight)))
            .min(Cost::MAX_TICKS + 1)
    }
}

struct WeightedSteps<'a, T> {
    steps: Steps<'a>,
    weights: &'a [Weight],
    toll: T,
}

impl<T: Toll> Successors for WeightedSteps<'_, T> {
    #[inline(always)]
    fn slot(&self, node: &Node) -> usize {
        self.steps.slot(node)
    }

    #[inline(always)]
    fn prefetch_upcoming(&self, frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>) {
        frontier.queue.announce(|node| {
            let (index, width) = (self.slot(node), self.steps.width);
            prefetch(self.steps.neighbours, index);
            for row in [index.wrapping_sub(width), index, index + width] {
                frontier.costs.prefetch(row);
                prefetch(
                    self.weights,
                    if self.toll.is_inward() { index } else { row },
                );
            }
        });
    }

    #[inline(always)]
    fn expand(
        &mut self,
        node: Node,
        frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>,
    ) {
        let Steps {
            neighbours,
            table,
            width,
            ref lengths,
            ..
        } = self.steps;
        let index = node.cell.index(width);
        let mut steps = table.get(Direction::None, neighbours[index]);
        frontier.observer.scan(steps.count_ones().into());
        let (own, toll) = (self.weights[index], self.toll);
        let cost = |step: Direction, entered: Weight| {
            // Reading only the first straight and the first diagonal length keeps both in
            // registers.
            let length = lengths[if step.is_diagonal() { SouthEast } else { South } as usize];
            toll.add(
                node.cost,
                length,
                if toll.is_inward() { own } else { entered },
            )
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
        for arrival in Direction::each(steps) {
            let next = self.steps.take(index, arrival).0;
            let cost = cost(
                arrival,
                if toll.is_inward() {
                    own
                } else {
                    self.weights[next]
                },
            );
            frontier.offer(next, Node::new(cost, node.cell.moved(arrival, 1), arrival));
        }
    }
}

/// The steps and links of a map that is not plain.
struct AnyEdges<'a> {
    map: &'a Map,
    flow: Flow,
}

impl Successors for AnyEdges<'_> {
    #[inline(always)]
    fn slot(&self, node: &Node) -> usize {
        node.cell.index(self.map.grid().width())
    }

    #[inline(always)]
    fn expand(
        &mut self,
        node: Node,
        frontier: &mut Frontier<impl Queue, impl Goal, impl Observer>,
    ) {
        each_successor(self.map.into(), self.flow, &node, |next| {
            frontier.observer.scan(1);
            frontier.offer(self.slot(&next), next);
        });
    }
}

impl<Q: Queue> Search<Q> {
    /// It stays out of line, so that it does not weigh on the loops for plain maps.
    #[inline(never)]
    fn run_edges(
        &mut self,
        mut edges: AnyEdges,
        goal: &mut impl Goal,
        observer: &mut impl Observer,
        budget: u64,
    ) -> Status {
        self.run(edges.map, &mut edges, goal, observer, budget)
    }
    /// Runs a search by single steps: canonical ones on a uniform map.
    #[inline(always)]
    pub fn run_steps(
        &mut self,
        map: &Map,
        flow: Flow,
        goal: &mut impl Goal,
        observer: &mut impl Observer,
        budget: u64,
    ) -> Status {
        if !map.is_plain() {
            return self.run_edges(AnyEdges { map, flow }, goal, observer, budget);
        }
        let (grid, mut steps) = (map.grid(), Steps::new(map));
        let Some(weights) = grid.weights().filter(|_| !grid.is_uniform()) else {
            return self.run(map, &mut steps, goal, observer, budget);
        };
        match flow {
            _ if !grid.has_whole_thousandths() => {
                let toll = AnyWeights {
                    unit: grid.weight_unit(),
                    flow,
                };
                self.run(
                    map,
                    &mut WeightedSteps {
                        steps,
                        weights,
                        toll,
                    },
                    goal,
                    observer,
                    budget,
                )
            }
            Flow::Outward => self.run(
                map,
                &mut WeightedSteps {
                    steps,
                    weights,
                    toll: Thousandths::<false>,
                },
                goal,
                observer,
                budget,
            ),
            Flow::Inward => self.run(
                map,
                &mut WeightedSteps {
                    steps,
                    weights,
                    toll: Thousandths::<true>,
                },
                goal,
                observer,
                budget,
            ),
        }
    }

    /// Writes the way between a reached cell and the search's beginning into `path`, in the order
    /// of `flow`.
    pub fn trace_steps(&self, map: &Map, flow: Flow, cell: Cell, path: &mut Path) {
        let width = map.grid().width();
        self.trace_with(
            map.into(),
            flow,
            |cell| self.costs.get(cell.index(width)),
            cell,
            path,
        );
    }

    #[inline(always)]
    pub(super) fn trace_with(
        &self,
        passage: Passage,
        flow: Flow,
        cost_of: impl Fn(Cell) -> Option<u64>,
        cell: Cell,
        path: &mut Path,
    ) {
        if passage.map.is_plain() {
            return trace(passage, flow, cost_of, cell, path);
        }
        let ticks_at = |cell| cost_of(Cell::new(cell));
        let is_source = |cell| self.began_at(Cell::new(cell), ticks_at(cell));
        trace_edges(passage, flow, ticks_at, is_source, cell.point(), path);
    }
}
