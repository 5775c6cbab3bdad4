use grid_core::{Cost, Engine, Error, Grid, Path, Point, Rect, Rules, Trace, Weight, Workspace};

use crate::Builder;
use crate::agent::Ground;

/// A map, a solver prepared for it, and the scratch memory for one thread's queries.
pub struct Pathfinder {
    pub(crate) engine: Engine,
    pub(crate) workspace: Workspace,
    agent: Option<Ground>,
    /// The workspaces of earlier batches.
    #[cfg(feature = "rayon")]
    pub(crate) spare: std::sync::Mutex<Vec<Workspace>>,
}

impl Pathfinder {
    /// Chooses the fastest solver that follows edits, from the rules and the map's texture.
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, Error> {
        Self::builder(grid, rules).build()
    }

    /// Builds a `hub` index, which takes from milliseconds to seconds and answers in microseconds.
    ///
    /// If the map has weights or is too intricate for the index's budget, this is [`new`](Self::new). An edit
    /// drops the index for an editable solver.
    pub fn for_static_map(grid: Grid, rules: Rules) -> Result<Self, Error> {
        Self::builder(grid, rules).static_map(true).build()
    }

    /// Uses the named solver, such as `"jps"`.
    pub fn with_solver(grid: Grid, rules: Rules, solver: &str) -> Result<Self, Error> {
        Self::builder(grid, rules).solver(solver.parse()?).build()
    }

    /// All the options.
    pub fn builder<'a>(grid: Grid, rules: Rules) -> Builder<'a> {
        Builder::new(grid, rules)
    }

    pub(crate) fn from_parts(engine: Engine, agent: Option<Ground>) -> Self {
        Self {
            engine,
            workspace: Workspace::default(),
            agent,
            #[cfg(feature = "rayon")]
            spare: std::sync::Mutex::default(),
        }
    }

    /// The walls and weights, with every edit so far.
    pub fn grid(&self) -> &Grid {
        self.agent.as_ref().map_or(self.engine.map().grid(), |agent| &agent.grid)
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.engine.map().rules()
    }

    /// The name of the solver in use.
    pub fn solver(&self) -> &str {
        self.engine.name()
    }

    /// The bytes in the tables and scratch memory, without the grid.
    pub fn memory_bytes(&self) -> usize {
        self.engine.memory_bytes() + self.workspace.memory_bytes()
    }

    /// A shortest path, or `None` if there is none. An end that is a wall or off the map is an error.
    pub fn find(&mut self, start: Point, goal: Point) -> Result<Option<Path>, Error> {
        let mut path = Path::new();
        Ok(self.find_into(start, goal, &mut path)?.then_some(path))
    }

    /// [`find`](Self::find) into a path that you reuse. It allocates nothing once its scratch memory has grown to fit.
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
        self.find_traced((start, goal), path, None)
    }

    #[inline]
    pub(crate) fn find_traced(
        &mut self,
        ends: (Point, Point),
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Result<bool, Error> {
        let found = self.engine.find(&mut self.workspace, ends, path, trace).map_err(|error| self.explain(error))?;
        if !found {
            self.engine.note_no_path(ends);
        }
        Ok(found)
    }

    /// [`find_into`](Self::find_into) for threads that share one finder, each with a [`Workspace`] of its own.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::default())?;
    /// std::thread::scope(|scope| {
    ///     scope.spawn(|| {
    ///         let (mut workspace, mut path) = (Workspace::default(), Path::new());
    ///         assert_eq!(finder.find_shared(&mut workspace, (0, 0), (7, 7), &mut path), Ok(true));
    ///     });
    /// });
    /// # Ok::<(), Error>(())
    /// ```
    pub fn find_shared(
        &self,
        workspace: &mut Workspace,
        start: Point,
        goal: Point,
        path: &mut Path,
    ) -> Result<bool, Error> {
        self.engine.find(workspace, (start, goal), path, None).map_err(|error| self.explain(error))
    }

    /// The cost of a shortest path, which `hub` and `flood` find sooner than the path.
    pub fn cost(&mut self, start: Point, goal: Point) -> Result<Option<Cost>, Error> {
        let cost = self.engine.cost(&mut self.workspace, (start, goal)).map_err(|error| self.explain(error))?;
        if cost.is_none() {
            self.engine.note_no_path((start, goal));
        }
        Ok(cost)
    }

    /// Makes `cell` a wall, or floor. On an error nothing has changed.
    pub fn set_wall(&mut self, cell: Point, wall: bool) -> Result<(), Error> {
        self.set_wall_rect(Rect::new(cell, 1, 1), wall)
    }

    /// Makes every cell of `rect` a wall, or floor.
    pub fn set_wall_rect(&mut self, rect: Rect, wall: bool) -> Result<(), Error> {
        match &mut self.agent {
            Some(agent) => agent.set_walls(&mut self.engine, rect, wall),
            None => self.engine.set_walls(rect, |_, _| wall),
        }
    }

    /// Sets what `cell` costs to enter, from 0.001 to 65535 times plain floor. On an error nothing has changed.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(3, 1)?, Rules::FOUR)?;
    /// finder.set_weight((1, 0), 2.5)?;
    /// assert_eq!(finder.find((0, 0), (2, 0))?.map(|path| path.cost().to_f64()), Some(3.5));
    /// assert_eq!(finder.solver(), "array"); // the only fast solver for weights
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_weight(&mut self, cell: Point, weight: f64) -> Result<(), Error> {
        self.set_weight_rect(Rect::new(cell, 1, 1), weight)
    }

    /// Sets the weight of every cell of `rect`.
    pub fn set_weight_rect(&mut self, rect: Rect, weight: f64) -> Result<(), Error> {
        let weight = Weight::new(weight)?;
        self.engine.set_weights(rect, |_, _| weight)?;
        self.agent
            .iter_mut()
            .try_for_each(|agent| rect.cells().try_for_each(|cell| agent.grid.set_weight(cell, weight)))
    }

    pub(crate) fn explain(&self, error: Error) -> Error {
        match &self.agent {
            Some(ground) => ground.agent.explain(&ground.grid, error),
            None => error,
        }
    }
}

impl std::fmt::Debug for Pathfinder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Pathfinder({} on {}x{}, {})", self.solver(), self.grid().width(), self.grid().height(), self.rules())
    }
}
