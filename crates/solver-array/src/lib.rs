//! A* on flat arrays and a bucket queue.
//!
//! **The idea.** Make each step of A* cheap. Costs live in one array indexed by cell, which needs
//! no clearing. The moves come from a table, and on a uniform map only the canonical ones (see
//! [`grid_core::moves`]). The queue is a ring of buckets a fraction of a step wide. A straight run
//! that offers no choice is followed for a few cells ahead of its turn, which saves queueing them.
//!
//! **Why it is optimal.** Order within a bucket is inexact, so a cell may be improved and expanded
//! again, and the search ends only when no bucket could hold a better way to the goal. See
//! [`grid_core::search`].
//!
//! **What it costs.** No preparation, 8 bytes a cell for each searcher, and time in proportion to
//! the cells that A* must expand.
//!
//! **When to choose it.** Where memory or preparation is short, and on small maps with weights.

use grid_core::prelude::*;
use grid_core::search::{Cell, Cheapest, Flow, OneCell, Search, Status};
use grid_core::{Abilities, Map, Observer, Path, Point, Solver, SolverInfo, Unsupported, Weights};

/// The `array` solver.
pub const ARRAY: SolverInfo = SolverInfo::of::<Array>("array");

struct Array;

impl Solver for Array {
    type Searcher = Search;

    const ABILITIES: Abilities = Abilities::new(Weights::Any).with_topology();

    fn prepare(_: &Map) -> Result<Self, Unsupported> {
        Ok(Self)
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        search: &mut Search,
        (start, goal): (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let mut goal = Cheapest::new(OneCell::new(map, Cell::new(goal)));
        search.begin(map, &[Cell::new(start)], &goal);
        let status = search.run_steps(map, Flow::Outward, &mut goal, observer);
        let Some(found) = goal.found() else {
            return (status == Status::Overflowed).then_some(u64::MAX);
        };
        search.trace_steps(map, Flow::Outward, found.cell, path);
        Some(found.cost * map.ticks_per_search_unit())
    }
}
