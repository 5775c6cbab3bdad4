//! The short way to write a solver.

use crate::prelude::*;
use crate::solving::backend::{Backend, Request, SolverInfo};
use crate::{
    Abilities, Edit, Map, Observer, Path, Point, Searcher, Trace, Unsupported, Weights, Workspace,
};

/// A shortest-path algorithm, prepared for one map.
///
/// Only [`prepare`](Self::prepare) and [`search`](Self::search) must be written. A path must depend
/// on nothing but the map as it stands and the query: not on earlier edits or queries, nor on the
/// searcher.
pub trait Solver: Sized + Send + Sync + 'static {
    /// Its scratch memory, or `()`.
    type Searcher: Searcher;

    /// What it serves.
    const ABILITIES: Abilities = Abilities::new(Weights::Thousandths);

    /// Builds whatever queries need.
    ///
    /// # Errors
    ///
    /// Why they could not be exact.
    fn prepare(map: &Map) -> Result<Self, Unsupported>;

    /// Writes a shortest path into the empty `path` and returns its cost in ticks (see
    /// [`Map::price`]).
    ///
    /// The `ends`, a start and a goal, are different floor cells which may not be connected.
    fn search<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut Self::Searcher,
        ends: (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64>;

    /// Follows an `edit` that `map` already has. By default it prepares again.
    ///
    /// # Errors
    ///
    /// Why it cannot. It must then be as it was, so that the edit can be undone.
    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        let _ = edit;
        Self::prepare(map).map(|prepared| *self = prepared)
    }

    /// The bytes in its tables.
    fn memory_bytes(&self) -> usize {
        0
    }
}

impl SolverInfo {
    /// The description of a [`Solver`].
    pub const fn of<S: Solver>(name: &'static str) -> Self {
        Self::new(name, S::ABILITIES, |map, _, _| {
            Ok(Box::new(AsBackend(S::prepare(map)?)))
        })
    }
}

struct AsBackend<S>(S);

impl<S: Solver> Backend for AsBackend<S> {
    fn search(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        crate::observed!(trace, observer => {
            self.0.search(map, workspace.searcher(), request.ends(), path, observer)
        })
    }

    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        self.0.follow(map, edit)
    }

    fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}
