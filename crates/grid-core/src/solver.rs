use std::any::Any;
use std::fmt;

use crate::{Map, Observer, Path, Point, Rect, Trace, Workspace};

/// Why a solver cannot serve a map exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported(pub String);

impl Unsupported {
    /// Refuses a map that has weights.
    pub fn unless_uniform(map: &Map) -> Result<(), Self> {
        if map.grid().is_uniform() { Ok(()) } else { Err("it needs a map without weights".into()) }
    }
}

impl From<&str> for Unsupported {
    fn from(reason: &str) -> Self {
        Self(reason.to_owned())
    }
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unsupported {}

/// The memory that a vector holds, for `memory_bytes` methods.
pub fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

/// One thread's scratch memory. It sizes itself on first use, and may be passed from one map to another.
pub trait Searcher: Default + Send + Sync + 'static {
    /// The bytes that it holds.
    fn memory_bytes(&self) -> usize;
}

impl Searcher for () {
    fn memory_bytes(&self) -> usize {
        0
    }
}

/// A shortest-path algorithm, prepared for one map.
pub trait Solver: Sized + Send + Sync + 'static {
    /// Its scratch memory, or `()`.
    type Searcher: Searcher;

    /// Builds whatever queries need, or says why they could not be exact.
    fn prepare(map: &Map) -> Result<Self, Unsupported>;

    /// Writes a shortest path into the empty `path` and returns its cost in ticks (see [`Map::price`]).
    ///
    /// `start` and `goal` are different floor cells, which may not be connected.
    fn search<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut Self::Searcher,
        ends: (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64>;

    /// The cost alone, for a solver that can find it more cheaply. `path` is scratch.
    fn measure(&self, map: &Map, searcher: &mut Self::Searcher, ends: (Point, Point), path: &mut Path) -> Option<u64> {
        self.search(map, searcher, ends, path, &mut ())
    }

    /// Follows an edit of the cells in `changed`. By default it prepares again.
    ///
    /// On an error the solver must be as it was, so that the edit can be undone.
    fn repair(&mut self, map: &Map, changed: Rect) -> Result<(), Unsupported> {
        let _ = changed;
        *self = Self::prepare(map)?;
        Ok(())
    }

    /// The bytes in its tables.
    fn memory_bytes(&self) -> usize {
        0
    }
}

/// A [`Solver`] of any type. Every solver implements it.
pub trait AnySolver: Any + Send + Sync {
    /// [`Solver::search`].
    fn search_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        ends: (Point, Point),
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64>;

    /// [`Solver::measure`].
    fn measure_in(&self, map: &Map, workspace: &mut Workspace, ends: (Point, Point), path: &mut Path) -> Option<u64>;

    /// [`Solver::repair`].
    fn follow_edit(&mut self, map: &Map, changed: Rect) -> Result<(), Unsupported>;

    /// [`Solver::memory_bytes`].
    fn table_bytes(&self) -> usize;
}

impl<S: Solver> AnySolver for S {
    fn search_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        ends: (Point, Point),
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        match trace {
            None => self.search(map, workspace.searcher(), ends, path, &mut ()),
            Some(trace) => self.search(map, workspace.searcher(), ends, path, trace),
        }
    }

    fn measure_in(&self, map: &Map, workspace: &mut Workspace, ends: (Point, Point), path: &mut Path) -> Option<u64> {
        self.measure(map, workspace.searcher(), ends, path)
    }

    fn follow_edit(&mut self, map: &Map, changed: Rect) -> Result<(), Unsupported> {
        self.repair(map, changed)
    }

    fn table_bytes(&self) -> usize {
        self.memory_bytes()
    }
}
