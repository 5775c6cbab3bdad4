//! Hub labels: shortest paths in about a microsecond on a map that does not change.
//!
//! **The idea.** Shortest paths turn only at *corners*, the cells where a wall can force a turn.
//! Corners that see each other form a graph with the same distances as the grid. Each corner gets a
//! *label*: its distances to a few *hubs*, chosen so that every two corners share a hub on a
//! shortest path between them. A query joins each end to some corners and merges their labels.
//! There is no search.
//!
//! **Joining the ends.** A *port* is a corner together with an arrival that is forced to turn
//! there. An end is joined only to the ports that its canonical runs meet first (see
//! [`grid_core::moves`]): about a dozen, where it may see hundreds of corners. The answer is the
//! best of
//!
//! 1. the *direct* way from the start `s` to the goal `t`: one primary run, then one secondary run;
//! 2. `s` to one of its ports `a`, then the direct way from `t` to `a`, backward;
//! 3. `s` to one of its ports `a`, through a hub to a port `b` of `t`, and on to `t`.
//!
//! **Why that is complete.** Of all shortest paths from `s` to `t`, take the one whose primary
//! steps come earliest. It is canonical, or reordering two steps would bring a primary one forward.
//! If it meets no port it is case 1. Otherwise its first port `a` is joined to `s`. Now choose in
//! the same way a shortest path *from `t` to `a`*. If it meets no port it is case 2. Otherwise its
//! first port `b` is joined to `t`, and the labels give the distance between `a` and `b`: case 3.
//! Leaving out case 2 is what makes joining by jump points alone inexact.
//!
//! The same choice shows that *every* shortest path from `a` onward begins with a canonical
//! successor of the port's arrival, and likewise from `b`. So a port keeps only the hubs that lie
//! that way. This needs a diagonal to be strictly longer than a straight step. Where they are
//! equal, the index counts a diagonal as 2^-20 longer, which is too little to reorder any paths
//! that it admits.
//!
//! **At any angle** the corners and the joins are others, and the labels are the same.
//!
//! **What it costs.** Milliseconds to seconds to build, and megabytes. Dense random maps have so
//! many corners that the build gives up within its [`Budget`](grid_core::Budget). Any edit makes
//! the index useless, so it refuses them.
//!
//! **When to choose it.** For many queries on a fixed map without weights.
//!
//! It builds on subgoal graphs (Uras, Koenig and Hernández, 2013), pruned landmark labelling
//! (Akiba, Iwata and Yoshida, 2013) and ordering by sampled trees (Delling, Goldberg, Pajor and
//! Werneck, 2014).

mod any_angle;
mod budget;
mod build;
mod file;
mod graph;
mod lines;
mod linked;
mod order;
mod parallel;
mod query;
mod trails;
mod trees;

use grid_core::prelude::*;
use grid_core::{
    Abilities, Backend, Goals, Map, Metric, Path, Request, SolverInfo, Trace, Unsupported, Weights,
    Workspace, bytes_of, observed,
};

use crate::any_angle::Corners;
use crate::budget::Budget;
use crate::lines::Lines;
use crate::linked::Linked;
use crate::query::HubSearcher;

/// A label entry is one word: the distance above this many bits, and the hub's rank in them.
const HUB_BITS: u32 = 22;
const HUB_MASK: u64 = (1 << HUB_BITS) - 1;
/// Label distances stay below this, so that sums of them fit beside a rank.
const MAX_DISTANCE: u64 = 1 << 38;
/// The length of a straight step when diagonals are lengthened to break their tie.
const TIE_BREAK_SCALE: u64 = 1 << 20;

/// The index.
struct Hub {
    /// The fingerprint of the grid that it was built for.
    fingerprint: u64,
    lines: Lines,
    /// At any angle, what takes the place of the lines.
    corners: Option<Corners>,
    /// Each port's cell, linked to its first label entry. One more is linked to the end of the
    /// entries.
    ports: Vec<Linked>,
    entries: Vec<u64>,
    /// For each entry, where its way to the hub begins in `trails`.
    entry_trails: Vec<u32>,
    /// Waypoints, each linked to the next on the way to its hub.
    trails: Vec<Linked>,
    hubs: usize,
}

/// The step lengths that the index counts in, and how many of them make a unit of
/// `Map::search_metric`.
#[inline]
fn index_metric(map: &Map) -> (Metric, u64) {
    let metric = map.search_metric();
    if metric.straight == metric.diagonal {
        (
            Metric {
                straight: TIE_BREAK_SCALE,
                diagonal: TIE_BREAK_SCALE + 1,
            },
            TIE_BREAK_SCALE,
        )
    } else {
        (metric, 1)
    }
}

/// Refuses the maps for which the proof above does not hold.
fn check_support(map: &Map) -> Result<(), Unsupported> {
    Unsupported::unless_uniform(map)?;
    if map.rules().is_any_angle() {
        return any_angle::check_size(map);
    }
    let movement = map.movement();
    if movement.is_diagonal_first() || movement.is_straight_only() {
        Ok(())
    } else {
        Err(
            "it cannot combine corners `always` with a diagonal that costs two straight steps"
                .into(),
        )
    }
}

/// The `hub` solver.
pub const HUB: SolverInfo = SolverInfo {
    goals: Goals::OneQuickly,
    editable: false,
    load: |map, _, bytes| Ok(Box::new(Hub::from_bytes(bytes, map)?)),
    ..SolverInfo::new(
        "hub",
        Abilities::new(Weights::Uniform).with_any_angle(),
        |map, setup, progress| {
            let budget = Budget(setup.budget.unwrap_or(grid_core::Budget::FOR_LABELS));
            Ok(Box::new(Hub::build(map, budget, progress)?))
        },
    )
};

impl Backend for Hub {
    fn search(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        let (searcher, ends) = (workspace.searcher::<HubSearcher>(), request.ends());
        if let Some(corners) = &self.corners {
            return observed!(trace, observer => {
                searcher.at_any_angle((self, corners), map, request.spots(), path, observer)
            });
        }
        let route = observed!(trace, observer => searcher.route(self, map, ends, observer))?;
        if request.needs_path {
            searcher.unpack(self, map, ends, route, path);
        }
        Some(route.ticks(map))
    }

    fn save(&self, map: &Map) -> Option<Vec<u8>> {
        Some(self.to_bytes(map.rules()))
    }

    fn memory_bytes(&self) -> usize {
        self.lines.memory_bytes()
            + self.corners.as_ref().map_or(0, Corners::memory_bytes)
            + bytes_of(&self.ports)
            + bytes_of(&self.entries)
            + bytes_of(&self.entry_trails)
            + bytes_of(&self.trails)
    }
}

#[cfg(test)]
mod tests {
    use grid_check::{Oracle, validate};
    use grid_core::{Choice, Grid, Rules, Workspace};

    use super::*;

    /// The index keeps its runs in words of 64 cells, along rows, columns and diagonals.
    #[test]
    fn a_corner_is_found_at_every_offset_around_a_words_edge() {
        let equal_steps = Rules {
            costs: "1/1".parse().unwrap(),
            ..Rules::default()
        };
        for (at, rules) in (61..68)
            .flat_map(|at| [Rules::default(), Rules::FOUR, equal_steps].map(|rules| (at, rules)))
        {
            let grid = Grid::from_fn(130, 70, |x, y| {
                (x == at && y != at) || (y == 1 && x > 0 && x < at)
            })
            .unwrap();
            let map = Map::new(grid.clone(), rules);
            let built = Choice::from(HUB).prepare(map.clone()).unwrap();
            let loaded = Hub::from_bytes(&built.saved_form().unwrap(), &map).unwrap();
            let engine = built.choice().holding(map, Box::new(loaded));
            let cells = [
                (0, 0),
                (at - 1, 0),
                (0, at),
                (at + 1, 0),
                (129, at),
                (129, 69),
                (at, at),
            ];
            for ends in cells
                .into_iter()
                .flat_map(|start| cells.map(|goal| (start, goal)))
            {
                let mut path = Path::new();
                assert_eq!(
                    engine.find(&mut Workspace::new(), ends, &mut path, None),
                    Ok(true)
                );
                assert_eq!(
                    validate(&grid, rules, ends, path.waypoints()).ok(),
                    Oracle::default().cost(&grid, rules, ends)
                );
            }
        }
    }

    #[test]
    fn distances_that_a_label_cannot_hold_are_declined() {
        let rules = Rules {
            costs: "1000000/1000001".parse().unwrap(),
            ..Rules::default()
        };
        let snake = |rows: usize| {
            let is_wall = |x, y: usize| y % 2 == 1 && x != if y % 4 == 1 { 29_999 } else { 0 };
            Choice::from(HUB).prepare(Map::new(
                Grid::from_fn(30_000, 2 * rows - 1, is_wall).unwrap(),
                rules,
            ))
        };
        // The limit is between 8 and 10 times 30,000 steps, and the hub in the middle halves the
        // way.
        assert!(snake(8).is_ok());
        assert!(snake(40).is_err_and(|error| error.to_string().contains("too long")));
    }
}
