//! The nearest of many goals, without working out an estimate for each of them at every cell.

use grid_core::search::{Cell, Flow, Goal, Node, OneCell, StepSearcher};
use grid_core::{Map, Observer};

/// Ground counts as heavy when it weighs this many times the lightest.
const HEAVY: f64 = 1.5;

/// Any of some cells, with no estimate.
struct AnyOf<'a> {
    sorted: &'a [Cell],
    /// A bit for each cell's hash, which rules out most others without a search.
    filter: [u64; 64],
    best: Option<Node>,
}

impl<'a> AnyOf<'a> {
    fn new(sorted: &'a [Cell]) -> Self {
        let mut filter = [0; 64];
        for (word, bit) in sorted.iter().copied().map(Self::place) {
            filter[word] |= bit;
        }
        Self {
            sorted,
            filter,
            best: None,
        }
    }

    #[inline(always)]
    fn place(cell: Cell) -> (usize, u64) {
        // Fibonacci hashing, down to the filter's 4096 bits.
        let hash = cell.bits().wrapping_mul(0x9E37_79B1) >> 20;
        (hash as usize / 64, 1 << (hash % 64))
    }
}

impl Goal for AnyOf<'_> {
    #[inline(always)]
    fn estimate(&self, _: Cell) -> u64 {
        0
    }

    #[inline(always)]
    fn bound(&self) -> u64 {
        self.best.map_or(u64::MAX, |best| best.cost)
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node) -> bool {
        let (word, bit) = Self::place(node.cell);
        if self.filter[word] & bit != 0
            && node.cost < self.bound()
            && self.sorted.binary_search(&node.cell).is_ok()
        {
            self.best = Some(*node);
        }
        node.cost < self.bound()
    }
}

/// Searches for the cheapest of `goals`, which are sorted and all within reach. It gives the way
/// that it ran, and the node to trace from, unless the cost is too large.
///
/// Searching back from all goals at once needs only the estimate to the start, and leaves far goals
/// untouched. But where most ground is much heavier than the lightest, or there are links,
/// estimates say little and every goal would flood its surroundings. One flood from the start is
/// then cheaper.
pub(super) fn search(
    map: &Map,
    searcher: &mut StepSearcher,
    start: Cell,
    goals: &[Cell],
    observer: &mut impl Observer,
) -> (Flow, Option<Node>) {
    debug_assert!(goals.is_sorted());
    let is_heavy =
        |goal: &&Cell| map.grid().weight(goal.point()).to_f64() > HEAVY * map.lightest().to_f64();
    let is_mostly_heavy =
        goals.len() > 2 && 2 * goals.iter().filter(is_heavy).count() > goals.len();
    if is_mostly_heavy || !map.grid().topology().links().is_empty() {
        let mut goal = AnyOf::new(goals);
        searcher.begin(map, &[start], &goal);
        searcher.run_steps(map, Flow::Outward, &mut goal, observer, u64::MAX);
        (Flow::Outward, goal.best)
    } else {
        let mut goal = OneCell::new(map, start);
        searcher.begin(map, goals, &goal);
        searcher.run_steps(map, Flow::Inward, &mut goal, observer, u64::MAX);
        (Flow::Inward, goal.found())
    }
}
