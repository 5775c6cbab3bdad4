use std::fmt;

use grid_core::prelude::*;
use grid_core::{
    Agent, Blockers, Cost, Engine, Error, Grid, Map, Passage, Point, Rules, Workspace,
};

use crate::path::Path;

/// A map and a solver prepared for it.
///
/// A query that needs scratch memory has two forms. The one on `&mut self` uses the finder's own.
/// The one on `&self`, whose name ends in `_in`, takes a thread's [`Workspace`].
///
/// An answer depends only on the map as it stands, the rules, the solver and the query.
#[derive(Clone)]
pub struct Pathfinder {
    pub(crate) engine: Engine,
    pub(crate) agent: Agent,
    /// The grid as the user gave it, if the agent is large enough for the solver's to differ.
    pub(crate) ground: Option<Grid>,
    workspace: Workspace,
    #[cfg(feature = "rayon")]
    pub(crate) pool: crate::pool::Pool,
}

impl Pathfinder {
    pub(crate) fn from_parts(engine: Engine, agent: Agent, ground: Option<Grid>) -> Self {
        Self {
            engine,
            agent,
            ground,
            workspace: Workspace::new(),
            #[cfg(feature = "rayon")]
            pool: crate::pool::Pool::default(),
        }
    }

    /// The walls and weights, with every edit so far.
    pub fn grid(&self) -> &Grid {
        self.ground.as_ref().unwrap_or(self.map().grid())
    }

    /// The map as the solver sees it.
    #[inline]
    pub(crate) fn map(&self) -> &Map {
        self.engine.map()
    }

    /// The map with `blockers` as walls, for an agent that may stand at `start`.
    #[inline]
    pub(crate) fn passage<'a>(
        &'a self,
        blockers: Option<&'a Blockers>,
        start: Option<Point>,
    ) -> Result<Passage<'a>, Error> {
        let (map, footprint) = (self.map(), self.agent.footprint());
        let blocked = blockers.map(|blockers| blockers.for_agent(map.grid(), footprint, start));
        Ok(Passage {
            map,
            blocked: blocked.transpose()?,
        })
    }

    /// What it finds paths for.
    pub fn agent(&self) -> Agent {
        self.agent
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        if self.is_any_angle() {
            Rules::ANY
        } else {
            self.map().rules()
        }
    }

    #[inline]
    pub(crate) fn is_any_angle(&self) -> bool {
        self.map().rules().is_any_angle()
    }

    /// The name of the solver in use.
    pub fn solver(&self) -> &str {
        self.engine.name()
    }

    /// The bytes in the tables and scratch memory, without the grid.
    pub fn memory_bytes(&self) -> usize {
        self.engine.memory_bytes() + self.workspace.memory_bytes()
    }

    /// Runs the `&self` form of a query with the finder's own workspace.
    pub(crate) fn in_own_workspace<T>(
        &mut self,
        query: impl FnOnce(&Self, &mut Workspace) -> T,
    ) -> T {
        let mut workspace = std::mem::take(&mut self.workspace);
        let answer = query(self, &mut workspace);
        self.workspace = workspace;
        answer
    }

    /// A shortest path, or `None` if there is none.
    ///
    /// # Errors
    ///
    /// If an end is a wall or off the map, or the cost is too large to hold.
    pub fn find(&mut self, start: Point, goal: Point) -> Result<Option<Path>, Error> {
        let mut path = Path::new();
        Ok(self.find_into(start, goal, &mut path)?.then_some(path))
    }

    /// [`find`](Self::find) into a path that you reuse. With 4 or 8 moves it allocates nothing
    /// once its scratch memory has grown to fit.
    ///
    /// # Errors
    ///
    /// If an end is a wall or off the map, or the cost is too large to hold.
    ///
    /// ```
    /// # use gridpath::*;
    /// # let mut finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let mut path = Path::new();
    /// for x in 0..8 {
    ///     assert!(finder.find_into((0, 0), (x, 7), &mut path)?);
    ///     assert_eq!(path.cells().count(), x + 8);
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn find_into(&mut self, start: Point, goal: Point, path: &mut Path) -> Result<bool, Error> {
        if self.is_any_angle() {
            return self.in_own_workspace(|finder, workspace| {
                finder.find_shared(workspace, start, goal, path)
            });
        }
        self.engine
            .find(&mut self.workspace, (start, goal), path.walk_mut(), None)
            .map_err(|error| self.explain(error))
    }

    /// [`find_into`](Self::find_into) for threads that share one finder, each with a [`Workspace`]
    /// of its own.
    ///
    /// # Errors
    ///
    /// If an end is a wall or off the map, or the cost is too large to hold.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::default())?;
    /// std::thread::scope(|scope| {
    ///     scope.spawn(|| {
    ///         let (mut workspace, mut path) = (Workspace::new(), Path::new());
    ///         assert_eq!(finder.find_shared(&mut workspace, (0, 0), (7, 7), &mut path), Ok(true));
    ///     });
    /// });
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn find_shared(
        &self,
        workspace: &mut Workspace,
        start: Point,
        goal: Point,
        path: &mut Path,
    ) -> Result<bool, Error> {
        if self.is_any_angle() {
            return self.find_lines(workspace, self.spots(start, goal)?, path, None);
        }
        self.engine
            .find(workspace, (start, goal), path.walk_mut(), None)
            .map_err(|error| self.explain(error))
    }

    /// The cost of a shortest path, which some solvers find sooner than the path.
    ///
    /// # Errors
    ///
    /// If an end is a wall or off the map, or the cost is too large to hold.
    pub fn cost(&mut self, start: Point, goal: Point) -> Result<Option<Cost>, Error> {
        self.in_own_workspace(|finder, workspace| finder.cost_in(workspace, start, goal))
    }

    /// [`cost`](Self::cost) on a shared finder.
    ///
    /// # Errors
    ///
    /// If an end is a wall or off the map, or the cost is too large to hold.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let cost = finder.cost_in(&mut Workspace::new(), (0, 0), (3, 4))?;
    /// assert_eq!(cost.map(Cost::to_f64), Some(7.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cost_in(
        &self,
        workspace: &mut Workspace,
        start: Point,
        goal: Point,
    ) -> Result<Option<Cost>, Error> {
        if self.is_any_angle() {
            return self.length_between(workspace, self.spots(start, goal)?);
        }
        self.engine
            .cost(workspace, (start, goal))
            .map_err(|error| self.explain(error))
    }

    pub(crate) fn explain(&self, error: Error) -> Error {
        self.agent.explain(self.grid(), error)
    }
}

impl fmt::Debug for Pathfinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pathfinder({:?})", self.engine)
    }
}
