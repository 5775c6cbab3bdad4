use std::any::Any;

use crate::{
    AnySolver, Cost, Error, Grid, Map, Observer, Path, Point, Rect, Role, Searcher, Trace, Unsupported, Weight,
};

/// One thread's scratch memory, for whichever solver it is used with.
#[derive(Default)]
pub struct Workspace {
    searchers: Vec<Box<dyn AnySearcher>>,
    /// For solvers that can only find a cost by finding a path.
    scratch: Path,
}

trait AnySearcher: Any + Send + Sync {
    fn bytes(&self) -> usize;
}

impl<S: Searcher> AnySearcher for S {
    fn bytes(&self) -> usize {
        self.memory_bytes()
    }
}

impl Workspace {
    /// The searcher of type `S`, made on first use.
    #[inline]
    #[allow(clippy::missing_panics_doc, reason = "the type was just checked")]
    pub fn searcher<S: Searcher>(&mut self) -> &mut S {
        let found = self.searchers.iter().position(|searcher| (&**searcher as &dyn Any).is::<S>());
        let index = found.unwrap_or_else(|| {
            self.searchers.push(Box::<S>::default());
            self.searchers.len() - 1
        });
        (&mut *self.searchers[index] as &mut dyn Any).downcast_mut().expect("the type was just checked")
    }

    /// The bytes that it holds.
    pub fn memory_bytes(&self) -> usize {
        self.searchers.iter().map(|searcher| searcher.bytes()).sum()
    }
}

/// Picks another solver for a map that the present one can no longer serve.
type Fallback = fn(&Map) -> (String, Box<dyn AnySolver>);

/// A map and the solver prepared for it, behind the checks that all solvers share.
///
/// The map can only be edited through the engine, so the solver's tables are never stale.
pub struct Engine {
    map: Map,
    name: String,
    solver: Box<dyn AnySolver>,
    fallback: Option<Fallback>,
}

impl Engine {
    /// Takes a `solver` that was prepared for `map`.
    pub fn new(map: Map, name: impl Into<String>, solver: Box<dyn AnySolver>) -> Self {
        Self { map, name: name.into(), solver, fallback: None }
    }

    /// Lets an edit that the solver cannot follow replace the solver. Without this such an edit is refused.
    #[must_use]
    pub fn with_fallback(self, fallback: Fallback) -> Self {
        Self { fallback: Some(fallback), ..self }
    }

    /// The map.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The solver's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The solver, if it has type `S`.
    pub fn solver<S: AnySolver>(&self) -> Option<&S> {
        (&*self.solver as &dyn Any).downcast_ref()
    }

    /// The bytes in the map's and the solver's tables, without the grid.
    pub fn memory_bytes(&self) -> usize {
        self.map.memory_bytes() + self.solver.table_bytes()
    }

    /// Writes a shortest path into `path` and returns true, or empties `path` and returns false.
    #[inline]
    pub fn find(
        &self,
        workspace: &mut Workspace,
        ends: (Point, Point),
        path: &mut Path,
        mut trace: Option<&mut Trace>,
    ) -> Result<bool, Error> {
        let cost = self
            .answer(ends, path, |path| self.solver.search_in(&self.map, workspace, ends, path, trace.as_deref_mut()))?;
        if cost.is_none() && trace.is_some_and(Observer::gives_up) {
            return Err(Error::Abandoned);
        }
        Ok(cost.is_some())
    }

    /// The cost of a shortest path.
    pub fn cost(&self, workspace: &mut Workspace, ends: (Point, Point)) -> Result<Option<Cost>, Error> {
        let mut scratch = std::mem::take(&mut workspace.scratch);
        let cost = self.answer(ends, &mut scratch, |path| self.solver.measure_in(&self.map, workspace, ends, path));
        workspace.scratch = scratch;
        cost
    }

    #[inline(always)]
    fn answer(
        &self,
        (start, goal): (Point, Point),
        path: &mut Path,
        search: impl FnOnce(&mut Path) -> Option<u64>,
    ) -> Result<Option<Cost>, Error> {
        path.clear();
        if self.map.region_of(Role::Start, start)? != self.map.region_of(Role::Goal, goal)? {
            return Ok(None);
        }
        let ticks = if start == goal {
            path.push(start);
            Some(0)
        } else {
            search(path)
        };
        let cost = ticks.map(|ticks| Cost::from_ticks(ticks, self.map.rules())).transpose();
        match cost {
            Ok(Some(cost)) => path.set_cost(cost),
            _ => path.clear(),
        }
        cost
    }

    /// Learns from a search that found no path between two floor cells, so that the next is answered at once.
    pub fn note_no_path(&mut self, (start, goal): (Point, Point)) {
        let region = |cell| self.map.region_of(Role::Cell, cell).ok();
        if region(start).is_some() && region(start) == region(goal) {
            self.map.isolate_region(start);
        }
    }

    /// Sets each cell of `rect` to `is_wall(x, y)`. On an error nothing has changed.
    pub fn set_walls(&mut self, rect: Rect, is_wall: impl FnMut(usize, usize) -> bool) -> Result<(), Error> {
        let before = self.snapshot(rect, Grid::is_wall)?;
        if self.map.set_walls(rect, is_wall)?
            && let Err(reason) = self.follow(rect)
        {
            self.map.set_walls(rect, before)?;
            return Err(self.refusal(reason));
        }
        Ok(())
    }

    /// Sets each cell of `rect` to `weight(x, y)`. On an error nothing has changed.
    pub fn set_weights(&mut self, rect: Rect, weight: impl FnMut(usize, usize) -> Weight) -> Result<(), Error> {
        let before = self.snapshot(rect, Grid::weight)?;
        if self.map.set_weights(rect, weight)?
            && let Err(reason) = self.follow(rect)
        {
            self.map.set_weights(rect, before)?;
            return Err(self.refusal(reason));
        }
        Ok(())
    }

    /// What `rect` holds now, in the form that an edit takes.
    fn snapshot<T: Copy>(
        &self,
        rect: Rect,
        read: fn(&Grid, Point) -> T,
    ) -> Result<impl Fn(usize, usize) -> T + use<T>, Error> {
        self.map.grid().check_rect(rect)?;
        let cells: Vec<T> = rect.cells().map(|cell| read(self.map.grid(), cell)).collect();
        Ok(move |x, y| cells[rect.index((x, y))])
    }

    fn follow(&mut self, rect: Rect) -> Result<(), Unsupported> {
        if let Err(reason) = self.solver.follow_edit(&self.map, rect) {
            (self.name, self.solver) = self.fallback.ok_or(reason)?(&self.map);
        }
        Ok(())
    }

    fn refusal(&self, reason: Unsupported) -> Error {
        Error::Unsupported { solver: self.name.clone(), reason }
    }
}
