use grid_core::{Budget, Error, Grid, Map, Rules, Setup};

use crate::agent::Agent;
use crate::choice::{IndexError, SolverChoice};
use crate::finder::{Options, Pathfinder};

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
#[derive(Debug)]
#[must_use]
pub struct Builder<'a> {
    grid: Grid,
    rules: Rules,
    solver: SolverChoice,
    is_static: bool,
    agent: Result<Agent, Error>,
    setup: Setup<'a>,
}

impl<'a> Builder<'a> {
    /// Uses this solver and no other. A map or an edit that it cannot serve is then an error.
    pub fn solver(self, solver: SolverChoice) -> Self {
        Self { solver, ..self }
    }

    /// Lets the automatic choice build an index. See [`Pathfinder::for_static_map`].
    ///
    /// ```
    /// # use gridpath::*;
    /// let grid = Grid::from_fn(8, 8, |x, y| x == 4 && y > 0)?;
    /// let finder = Pathfinder::builder(grid, Rules::default())
    ///     .static_map(true)
    ///     .index_budget(IndexBudget { memory_bytes: 1 << 20, ..IndexBudget::default() })
    ///     .index_progress(|done, all| println!("{done} of {all}"))
    ///     .build()?;
    /// assert_eq!(finder.solver().to_string(), "hub");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn static_map(self, is_static: bool) -> Self {
        Self { is_static, ..self }
    }

    /// Finds paths for a square of `size` x `size` cells. Its position is its top-left cell, and it
    /// pays the heaviest weight under it.
    pub fn agent_size(self, size: usize) -> Self {
        Self {
            agent: Agent::square(size),
            ..self
        }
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
    pub fn agent(self, agent: Agent) -> Self {
        Self {
            agent: Ok(agent),
            ..self
        }
    }

    /// Has `block` build no tables, since one query would not pay for them, and has the automatic
    /// choice allow for that. Further queries work, but more slowly.
    ///
    /// ```
    /// # use gridpath::*;
    /// let builder = Pathfinder::builder(Grid::new(8, 8)?, Rules::FOUR).single_query(true);
    /// assert!(builder.build()?.find((0, 0), (7, 7))?.is_some());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn single_query(mut self, is_single: bool) -> Self {
        self.setup.is_for_one_query = is_single;
        self
    }

    /// Limits the memory and work of an index, and the memory of `block`'s tables.
    pub fn index_budget(mut self, budget: Budget) -> Self {
        self.setup.budget = Some(budget);
        self
    }

    /// Calls `progress(done, total)` while `hub`'s index or `block`'s tables are built.
    pub fn index_progress(mut self, progress: impl FnMut(usize, usize) + 'a) -> Self {
        self.setup.progress = Some(Box::new(progress));
        self
    }

    /// Prepares the solver.
    pub fn build(mut self) -> Result<Pathfinder, Error> {
        let agent = self.agent?;
        let (map, ground) = map_for(self.grid, self.rules, agent)?;
        let engine = self
            .solver
            .prepare_with(map, &mut self.setup, self.is_static)?;
        Ok(Pathfinder::from_parts(
            engine,
            Options {
                solver: self.solver,
                agent,
                budget: self.setup.budget,
            },
            ground,
        ))
    }

    /// Uses an index from [`Pathfinder::index_bytes`], which must be for this grid, these rules and
    /// this agent size.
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
    pub fn load_index(self, bytes: &[u8]) -> Result<Pathfinder, IndexError> {
        let agent = self.agent.map_err(IndexError::Options)?;
        let (map, ground) = map_for(self.grid, self.rules, agent).map_err(IndexError::Options)?;
        let engine = self.solver.load(map, &self.setup, bytes)?;
        Ok(Pathfinder::from_parts(
            engine,
            Options {
                solver: self.solver,
                agent,
                budget: self.setup.budget,
            },
            ground,
        ))
    }
}

/// The map that the solver sees, and the user's grid if that differs.
fn map_for(grid: Grid, rules: Rules, agent: Agent) -> Result<(Map, Option<Grid>), Error> {
    grid.check_weights()?;
    grid.topology().check_rules(rules)?;
    agent.check_rules(rules)?;
    if agent == Agent::default() {
        return Ok((Map::new(grid, rules), None));
    }
    Ok((
        Map::new(agent.view(&grid, grid.bounds())?, rules),
        Some(grid),
    ))
}

impl Pathfinder {
    /// Chooses the fastest solver that follows edits, from the rules and the map's texture.
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, Error> {
        Self::builder(grid, rules).build()
    }

    /// Builds a `hub` index, which takes from milliseconds to seconds and answers in microseconds.
    ///
    /// If the map has weights or many scattered walls, or is too intricate for an index, this is
    /// [`new`](Self::new). An edit drops the index for an editable solver.
    pub fn for_static_map(grid: Grid, rules: Rules) -> Result<Self, Error> {
        Self::builder(grid, rules).static_map(true).build()
    }

    /// Uses the named solver, such as `"jps"`.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::with_solver(Grid::new(8, 8)?, Rules::FOUR, "flood")?;
    /// assert_eq!((finder.solver().to_string(), finder.rules()), ("flood".into(), Rules::FOUR));
    /// println!("{} bytes, with costs in steps of {:?}", finder.memory_bytes(), finder.tick());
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
            solver: SolverChoice::default(),
            is_static: false,
            agent: Ok(Agent::default()),
            setup: Setup::default(),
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
