//! Queries by single steps, which can stop when a budget runs out and go on later.

use std::fmt;

use grid_core::search::{Cell, Flow, Status, StepSearcher};
use grid_core::{Error, Map, Observer};

use super::closest::ClosestScan;
use super::request::{Outcome, Query};
use super::targets::Targets;
use crate::{Path, Pathfinder};

/// How far such a query has come.
#[derive(Clone, Debug, Default)]
pub(super) enum Stage {
    #[default]
    Unbegun,
    /// No goal can be reached, and the closest cells are not known yet.
    Scanning(ClosestScan),
    Searching(Targets),
}

impl Stage {
    pub(super) fn toward(
        map: &Map,
        searcher: &mut StepSearcher,
        query: &Query,
        cells: Vec<Cell>,
        substitutes: bool,
    ) -> Self {
        let start = Cell::new(query.start);
        let targets = Targets::new(map, start, cells, substitutes);
        searcher.begin(map, &[start], &targets);
        Self::Searching(targets)
    }

    /// Goes on for at most `budget` expansions. The query must have been checked.
    pub(super) fn advance(
        &mut self,
        map: &Map,
        searcher: &mut StepSearcher,
        query: &Query,
        mut budget: u64,
        observer: &mut impl Observer,
    ) -> Result<Outcome, Error> {
        loop {
            *self = match self {
                Self::Unbegun => match query.reachable_goals(map) {
                    goals if !goals.is_empty() => Self::toward(map, searcher, query, goals, false),
                    _ if query.closest && !query.goals().is_empty() => {
                        Self::Scanning(ClosestScan::new(map, query))
                    }
                    _ => return Ok(Outcome::NoPath),
                },
                Self::Scanning(scan) => {
                    let Some(cells) = scan.advance(map, query, &mut budget) else {
                        let mut path = Path::new();
                        path.0.push(query.start);
                        return Ok(Outcome::OverBudget(path));
                    };
                    Self::toward(map, searcher, query, cells, true)
                }
                Self::Searching(targets) => {
                    let status = searcher.run_steps(map, Flow::Outward, targets, observer, budget);
                    let path = traced(map, searcher, Flow::Outward, targets.best());
                    return match status {
                        Status::Paused => path.map(Outcome::OverBudget),
                        // The targets are within reach, so only a cost too large to hold can have
                        // kept it from them.
                        _ if !targets.is_reached() => Err(Error::Overflow),
                        _ if targets.are_substitutes => path.map(Outcome::Partial),
                        _ => path.map(Outcome::Found),
                    };
                }
            };
        }
    }
}

/// The path between the beginning of a search and a cell that it reached.
pub(super) fn traced(
    map: &Map,
    searcher: &StepSearcher,
    flow: Flow,
    cell: Cell,
) -> Result<Path, Error> {
    let mut path = grid_core::Path::new();
    searcher.trace_steps(map, flow, cell, &mut path);
    path.set_cost(map.tick().times(map.price(&path))?);
    Ok(Path(path))
}

/// A search that can be spread over frames with [`Pathfinder::resume`]. It holds up to 8 bytes a
/// cell.
#[derive(Clone)]
pub struct Search {
    query: Query,
    searcher: StepSearcher,
    stage: Stage,
    /// The revision of the map that `stage` belongs to.
    revision: Option<usize>,
}

impl Search {
    /// A search that has not begun.
    pub fn new(query: Query) -> Self {
        Self {
            query,
            searcher: StepSearcher::default(),
            stage: Stage::Unbegun,
            revision: None,
        }
    }

    /// Reuses its memory for another query.
    pub fn restart(&mut self, query: Query) {
        (self.query, self.revision) = (query, None);
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("query", &self.query)
            .finish_non_exhaustive()
    }
}

impl Pathfinder {
    /// Goes on with `search` for at most `budget` expansions. If the map has been edited since, it
    /// starts again.
    ///
    /// The search holds its own memory, so threads need no workspace for this.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(99, 99)?, Rules::default())?;
    /// let mut search = Search::new(Query::new((0, 0), (98, 50)));
    /// let path = loop {
    ///     match finder.resume(&mut search, 20)? {
    ///         Outcome::OverBudget(_best_so_far) => {} // draw a frame
    ///         done => break done,
    ///     }
    /// };
    /// assert_eq!(path.name(), "found");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn resume(&self, search: &mut Search, budget: u64) -> Result<Outcome, Error> {
        let map = self.map();
        if search.revision != Some(map.revision()) {
            search
                .query
                .check(map)
                .map_err(|error| self.explain(error))?;
            (search.stage, search.revision) = (Stage::Unbegun, Some(map.revision()));
        }
        search
            .stage
            .advance(map, &mut search.searcher, &search.query, budget, &mut ())
    }
}
