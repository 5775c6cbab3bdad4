//! Hub labels: shortest paths in about a microsecond on a map that does not change.
//!
//! **The idea.** Shortest paths turn only at *corners*, the cells where a wall can force a turn. Corners that see
//! each other form a graph with the same distances as the grid. Each corner gets a *label*: its distances to a
//! few *hubs*, chosen so that every two corners share a hub on a shortest path between them. A query joins each end
//! to some corners and merges their labels. There is no search.
//!
//! **Joining the ends.** A *port* is a corner together with an arrival that is forced to turn there. An end is
//! joined only to the ports that its canonical runs meet first (see [`grid_core::moves`]): about a dozen, where it
//! may see hundreds of corners. The answer is the best of
//!
//! 1. the *direct* way from the start `s` to the goal `t`: one primary run, then one secondary run;
//! 2. `s` to one of its ports `a`, then the direct way from `t` to `a`, backward;
//! 3. `s` to one of its ports `a`, through a hub to a port `b` of `t`, and on to `t`.
//!
//! **Why that is complete.** Of all shortest paths from `s` to `t`, take the one whose primary steps come
//! earliest. It is canonical, or reordering two steps would bring a primary one forward. If it meets no port it
//! is case 1. Otherwise its first port `a` is joined to `s`. Now choose in the same way a shortest path *from `t` to
//! `a`*. If it meets no port it is case 2. Otherwise its first port `b` is joined to `t`, and the labels give the
//! distance between `a` and `b`: case 3. Leaving out case 2 is what makes joining by jump points alone inexact.
//!
//! The same choice shows that *every* shortest path from `a` onward begins with a canonical successor of the
//! port's arrival, and likewise from `b`. So a port keeps only the hubs that lie that way. This needs a diagonal to
//! be strictly longer than a straight step. Where they are equal, the index counts a diagonal as 2^-20 longer,
//! which is too little to reorder any paths that it admits.
//!
//! **What it costs.** Milliseconds to seconds to build, and megabytes. Dense random maps have so many corners that
//! the build gives up within its [`Budget`]. Any edit makes the index useless, so it refuses them.
//!
//! **When to choose it.** For many queries on a fixed map without weights.
//!
//! It builds on subgoal graphs (Uras, Koenig and Hernández, 2013), pruned landmark labelling (Akiba, Iwata and
//! Yoshida, 2013) and ordering by sampled trees (Delling, Goldberg, Pajor and Werneck, 2014).

mod budget;
mod build;
mod file;
mod graph;
mod lines;
mod order;
mod parallel;
mod query;
mod trails;
mod trees;

use grid_core::{Map, Metric, Observer, Path, Point, Rect, Solver, Unsupported, bytes_of};

pub use crate::budget::Budget;
pub use crate::file::LoadError;
use crate::lines::Lines;
pub use crate::query::HubSearcher;

/// A label entry is one word: the distance above this many bits, and the hub's rank in them.
const HUB_BITS: u32 = 22;
const HUB_MASK: u64 = (1 << HUB_BITS) - 1;
/// Label distances stay below this, so that sums of them fit beside a rank.
const MAX_DISTANCE: u64 = 1 << 38;
/// The length of a straight step when diagonals are lengthened to break their tie.
const TIE_BREAK_SCALE: u64 = 1 << 20;

/// The `hub` solver.
pub struct Hub {
    /// The fingerprint of the grid that it was built for.
    fingerprint: u64,
    lines: Lines,
    /// Each port's first label entry above its cell, and a last word for the end of the entries.
    ports: Vec<u64>,
    entries: Vec<u64>,
    /// For each entry, where its way to the hub begins in `trails`.
    entry_trails: Vec<u32>,
    /// Waypoints: the index of the next above the cell.
    trails: Vec<u64>,
    hubs: usize,
}

/// The step lengths that the index counts in, and how many of them make a unit of [`Map::search_metric`].
#[inline]
fn index_metric(map: &Map) -> (Metric, u64) {
    let metric = map.search_metric();
    if metric.straight == metric.diagonal {
        (Metric { straight: TIE_BREAK_SCALE, diagonal: TIE_BREAK_SCALE + 1 }, TIE_BREAK_SCALE)
    } else {
        (metric, 1)
    }
}

/// Refuses the maps for which the proof above does not hold.
fn check_support(map: &Map) -> Result<(), Unsupported> {
    Unsupported::unless_uniform(map)?;
    let movement = map.movement();
    if movement.is_diagonal_first() || movement.is_straight_only() {
        Ok(())
    } else {
        Err("it cannot combine corners `always` with a diagonal that costs two straight steps".into())
    }
}

impl Solver for Hub {
    type Searcher = HubSearcher;

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        Self::build(map, Budget::default(), &mut |_, _| ())
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut HubSearcher,
        ends: (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let route = searcher.route(self, map, ends, observer)?;
        searcher.unpack(self, map, ends, route, path);
        Some(route.ticks(map))
    }

    fn measure(&self, map: &Map, searcher: &mut HubSearcher, ends: (Point, Point), _: &mut Path) -> Option<u64> {
        searcher.route(self, map, ends, &mut ()).map(|route| route.ticks(map))
    }

    fn repair(&mut self, _: &Map, _: Rect) -> Result<(), Unsupported> {
        Err("its index cannot follow an edit".into())
    }

    fn memory_bytes(&self) -> usize {
        self.lines.memory_bytes()
            + bytes_of(&self.ports)
            + bytes_of(&self.entries)
            + bytes_of(&self.entry_trails)
            + bytes_of(&self.trails)
    }
}
