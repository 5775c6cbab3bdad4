use std::fmt;

use grid_core::prelude::*;
use grid_core::{Agent, Budget, Choice, Engine, Error, Grid, LoadError, Map, Purpose, Rules};

use crate::auto::AUTO;
use crate::options::Options;
use crate::{Pathfinder, SolverChoice};

/// The options of a [`Pathfinder`].
///
/// ```
/// use gridpath::{Grid, Pathfinder, Rules};
///
/// let grid = Grid::from_fn(5, 5, |x, y| x == 2 && y != 2)?; // a wall with a gap of one cell
/// let mut finder = Pathfinder::builder(grid, Rules::default()).agent_size(2).build()?;
/// assert!(finder.find((0, 0), (3, 0))?.is_none());
/// # Ok::<(), gridpath::Error>(())
/// ```
#[must_use]
pub struct Builder<'a> {
    grid: Grid,
    rules: Rules,
    pub(crate) options: Options,
    progress: Box<dyn FnMut(usize, usize) + 'a>,
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Builder").field(&self.options).finish()
    }
}

impl<'a> Builder<'a> {
    /// Uses this solver and no other. A map or an edit that it cannot serve is then an error.
    pub fn solver(mut self, solver: SolverChoice) -> Self {
        self.options.solver = solver;
        self
    }

    /// Says which queries to expect, and so how much to prepare.
    ///
    /// ```
    /// # use gridpath::*;
    /// let grid = Grid::from_fn(8, 8, |x, y| x == 4 && y > 0)?;
    /// let finder = Pathfinder::builder(grid, Rules::default())
    ///     .purpose(Purpose::StaticMap)
    ///     .index_budget(IndexBudget { memory_bytes: 1 << 20, ..IndexBudget::default() })
    ///     .index_progress(|done, all| println!("{done} of {all}"))
    ///     .build()?;
    /// assert_eq!(finder.solver(), "hub");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn purpose(mut self, purpose: Purpose) -> Self {
        self.options.purpose = purpose;
        self
    }

    /// Finds paths for a square of `size` x `size` cells. Its position is its top-left cell, and it
    /// pays the heaviest weight under it. With [`Rules::ANY`], a size of 0 is a point.
    pub fn agent_size(mut self, size: usize) -> Self {
        self.options.agent = Agent::square(size);
        self
    }

    /// Finds paths for any agent, such as a round robot.
    ///
    /// ```
    /// # use gridpath::*;
    /// let grid = Grid::from_fn(30, 15, |x, y| x == 15 && y < 7)?;
    /// let robot = Agent::new(1, 2.0, Some(Inflation::new(5.0)))?;
    /// let mut finder = Pathfinder::builder(grid, Rules::default()).agent(robot).build()?;
    /// let path = finder.find((4, 4), (25, 4))?.expect("the gap is wide enough");
    /// assert!(path.cells().all(|(x, y)| x != 15 || y >= 9));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn agent(mut self, agent: Agent) -> Self {
        self.options.agent = Ok(agent);
        self
    }

    /// Limits the memory and work of an index, and the memory of `block`'s tables.
    pub fn index_budget(mut self, budget: Budget) -> Self {
        self.options.budget = Some(budget);
        self
    }

    /// Calls `progress(done, total)` while `hub`'s index or `block`'s tables are built.
    pub fn index_progress(mut self, progress: impl FnMut(usize, usize) + 'a) -> Self {
        self.progress = Box::new(progress);
        self
    }

    /// Prepares the solver.
    ///
    /// # Errors
    ///
    /// If the agent, the rules and the map do not go together, or a named solver cannot serve them.
    pub fn build(self) -> Result<Pathfinder, Error> {
        self.finish(|choice, map, progress| choice.prepare_with(map, progress))
    }

    /// Uses an index from [`Pathfinder::index_bytes`], which must be for this grid, these rules and
    /// this agent size.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if the index is damaged or is for something else, and those of
    /// [`build`](Self::build).
    ///
    /// ```
    /// use gridpath::{Grid, Pathfinder, Rules};
    ///
    /// let grid = Grid::from_fn(9, 9, |x, y| x == 4 && y > 0)?;
    /// let built = Pathfinder::for_static_map(grid.clone(), Rules::FOUR)?;
    /// let bytes = built.index_bytes().expect("hub was built");
    /// let mut finder = Pathfinder::builder(grid, Rules::FOUR).load_index(&bytes)?;
    /// assert_eq!(finder.cost((0, 8), (8, 8))?.map(|cost| cost.to_f64()), Some(24.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load_index(self, bytes: &[u8]) -> Result<Pathfinder, Error> {
        self.finish(
            |choice, map, _| match (choice.info.load)(&map, choice.setup, bytes) {
                Ok(solver) => Ok(choice.holding(map, solver)),
                Err(LoadError::NotAnIndex) => {
                    let as_any = (AUTO.load)(&map, choice.setup, bytes);
                    Err(Error::Index(as_any.err().unwrap_or(LoadError::OtherSolver)))
                }
                Err(error) => Err(Error::Index(error)),
            },
        )
    }

    /// Gives `prepare` the map that the solver sees.
    fn finish(
        mut self,
        prepare: impl FnOnce(Choice, Map, grid_core::Progress) -> Result<Engine, Error>,
    ) -> Result<Pathfinder, Error> {
        let (choice, agent, grid) = (self.options.choice(), self.options.agent?, self.grid);
        self.rules.check_grid(&grid)?;
        let rules = agent.rules_for(self.rules)?;
        let (view, ground) = if agent.needs_no_view() {
            (grid, None)
        } else {
            (agent.view(&grid, grid.bounds())?, Some(grid))
        };
        let engine = prepare(choice, Map::new(view, rules), &mut self.progress)?;
        Ok(Pathfinder::from_parts(engine, agent, ground))
    }
}

impl Pathfinder {
    /// Chooses the fastest solver that follows edits, from the rules and the map's texture.
    ///
    /// # Errors
    ///
    /// Those of [`Builder::build`].
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, Error> {
        Self::builder(grid, rules).build()
    }

    /// Builds a `hub` index, which takes from milliseconds to seconds and answers in microseconds.
    ///
    /// If the map has weights or many scattered walls, or is too intricate for an index, this is
    /// [`new`](Self::new). An edit drops the index for an editable solver.
    ///
    /// # Errors
    ///
    /// Those of [`Builder::build`].
    pub fn for_static_map(grid: Grid, rules: Rules) -> Result<Self, Error> {
        Self::builder(grid, rules)
            .purpose(Purpose::StaticMap)
            .build()
    }

    /// Uses the named solver, such as `"jps"`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownName`], and those of [`Builder::build`].
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::with_solver(Grid::new(8, 8)?, Rules::FOUR, "flood")?;
    /// assert_eq!((finder.solver().to_string(), finder.rules()), ("flood".into(), Rules::FOUR));
    /// println!("{} bytes", finder.memory_bytes());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_solver(grid: Grid, rules: Rules, solver: &str) -> Result<Self, Error> {
        Self::builder(grid, rules).solver(solver.parse()?).build()
    }

    /// All the options.
    pub fn builder<'a>(grid: Grid, rules: Rules) -> Builder<'a> {
        Builder {
            grid,
            rules,
            options: Options::default(),
            progress: Box::new(|_, _| ()),
        }
    }

    /// The index as bytes, if the solver has a saved form, as `hub` does. [`Builder::load_index`]
    /// reads them.
    pub fn index_bytes(&self) -> Option<Vec<u8>> {
        self.engine.saved_form()
    }

    /// Writes [`index_bytes`](Self::index_bytes) to a file. If that fails, the previous file stays
    /// as it was.
    ///
    /// # Errors
    ///
    /// If there is no index, or the file cannot be written.
    ///
    /// ```no_run
    /// # use gridpath::*;
    /// let finder = Pathfinder::for_static_map(Grid::new(8, 8)?, Rules::default())?;
    /// finder.save_index("level.hub")?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn save_index(&self, file: impl AsRef<std::path::Path>) -> std::io::Result<()> {
        let bytes = self.index_bytes().ok_or_else(|| {
            std::io::Error::other(format!("{} has no index to save", self.solver()))
        })?;
        grid_io::write_whole(file.as_ref(), &bytes)
    }
}
