//! Watching a search, to draw it or to count its work.

use grid_core::prelude::*;
use grid_core::{Error, Point, Workspace};

use super::request::{Outcome, Query};
use crate::Pathfinder;

/// How a search went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// What [`Pathfinder::search`] would give.
    pub outcome: Outcome,
    /// Each cell that it looked on from, in order, with its cost from the start and its estimate of
    /// the rest.
    pub expansions: Vec<(Point, f64, f64)>,
    /// The cells, table entries or label entries that it read.
    pub scanned: u64,
}

impl Pathfinder {
    /// [`search`](Self::search), with the cells that it explored.
    ///
    /// # Errors
    ///
    /// Those of [`search`](Self::search).
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(99, 1)?, Rules::FOUR)?;
    /// let trace = finder.trace(&Query::new((0, 0), (98, 0)).budget(10))?;
    /// assert_eq!((trace.expansions.len(), trace.expansions[3]), (10, ((3, 0), 3.0, 95.0)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn trace(&mut self, query: &Query) -> Result<Trace, Error> {
        self.in_own_workspace(|finder, workspace| finder.trace_in(workspace, query))
    }

    /// [`trace`](Self::trace) on a shared finder.
    ///
    /// # Errors
    ///
    /// Those of [`search`](Self::search).
    pub fn trace_in(&self, workspace: &mut Workspace, query: &Query) -> Result<Trace, Error> {
        let (mut watcher, to_f64) = (grid_core::Trace::recording(), self.map().tick().converter());
        let outcome = self.watched(workspace, query, Some(&mut watcher))?;
        let expansions = watcher
            .expansions
            .into_iter()
            .flatten()
            .map(|seen| (seen.cell, to_f64(seen.g), to_f64(seen.h)))
            .collect();
        Ok(Trace {
            outcome,
            expansions,
            scanned: watcher.counters.scanned,
        })
    }
}
