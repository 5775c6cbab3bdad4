//! The nearest of many goals, without working out an estimate for each of them at every cell.

use grid_core::prelude::*;
use grid_core::search::{Cell, Cheapest, Flow, Listed, Node, OneCell, Search};
use grid_core::{Map, Observer, Point};

/// Ground counts as heavy when it weighs this many times the lightest.
const HEAVY: f64 = 1.5;

/// Searches for the cheapest of `goals`, which are all within reach. It gives the way
/// that it ran, and the node to trace from, unless the cost is too large.
///
/// Searching back from all goals at once needs only the estimate to the start, and leaves far goals
/// untouched. But where most ground is much heavier than the lightest, or there are links,
/// estimates say little and every goal would flood its surroundings. One flood from the start is
/// then cheaper.
pub(super) fn search(
    map: &Map,
    searcher: &mut Search,
    start: Cell,
    goals: &[Point],
    observer: &mut impl Observer,
) -> (Flow, Option<Node>) {
    let grid = map.grid();
    let is_heavy = |&&goal: &&Point| grid.weight(goal).to_f64() > HEAVY * grid.lightest().to_f64();
    let is_mostly_heavy =
        goals.len() > 2 && 2 * goals.iter().filter(is_heavy).count() > goals.len();
    if is_mostly_heavy || !grid.topology().links().is_empty() {
        let mut goal = Cheapest::new(Listed::unranked(goals));
        searcher.begin(map, &[start], &goal);
        searcher.run_steps(map, Flow::Outward, &mut goal, observer);
        (Flow::Outward, goal.found())
    } else {
        let mut goal = Cheapest::new(OneCell::new(map, start));
        let goals: Vec<Cell> = goals.iter().copied().map(Cell::new).collect();
        searcher.begin(map, &goals, &goal);
        searcher.run_steps(map, Flow::Inward, &mut goal, observer);
        (Flow::Inward, goal.found())
    }
}
