use std::fmt;

use grid_core::{Engine, Error, Grid, Map, Rules};
use solver_hub::{Budget, Hub, LoadError};

use crate::agent::{Agent, Ground};
use crate::solvers::prepare_automatic;
use crate::{Pathfinder, SolverChoice};

const HUB: &str = "hub";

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
    solver: SolverChoice,
    is_static: bool,
    agent_size: usize,
    budget: Budget,
    progress: Box<dyn FnMut(usize, usize) + 'a>,
}

/// Why a saved index could not be used.
#[derive(Clone, Debug, PartialEq)]
pub enum IndexError {
    /// The index is at fault.
    Load(LoadError),
    /// The options are.
    Options(Error),
}

impl fmt::Display for IndexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load(error) => error.fmt(f),
            Self::Options(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for IndexError {}

impl<'a> Builder<'a> {
    pub(crate) fn new(grid: Grid, rules: Rules) -> Self {
        let (solver, budget) = (SolverChoice::default(), Budget::default());
        Self { grid, rules, solver, is_static: false, agent_size: 1, budget, progress: Box::new(|_, _| ()) }
    }

    /// Uses this solver and no other. A map or an edit that it cannot serve is then an error.
    pub fn solver(self, solver: SolverChoice) -> Self {
        Self { solver, ..self }
    }

    /// Lets the automatic choice build an index. See [`Pathfinder::for_static_map`].
    pub fn static_map(self, is_static: bool) -> Self {
        Self { is_static, ..self }
    }

    /// Finds paths for a square of `size` x `size` cells. Positions and weights are those of its top-left cell.
    pub fn agent_size(self, size: usize) -> Self {
        Self { agent_size: size, ..self }
    }

    /// Limits the memory and work of an index.
    pub fn index_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Calls `progress(done, total)` while an index is built.
    pub fn index_progress(self, progress: impl FnMut(usize, usize) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Prepares the solver.
    pub fn build(mut self) -> Result<Pathfinder, Error> {
        let (map, agent) = map_for(self.grid, self.rules, self.agent_size)?;
        let named = self.solver.info().map(|info| info.name);
        if named == Some(HUB) || (named.is_none() && self.is_static) {
            match Hub::build(&map, self.budget, &mut *self.progress) {
                Ok(hub) => return Ok(Pathfinder::from_parts(indexed(map, hub, &self.solver), agent)),
                Err(reason) if named.is_some() => return Err(Error::Unsupported { solver: HUB.to_owned(), reason }),
                Err(_) => {}
            }
        }
        Ok(Pathfinder::from_parts(self.solver.prepare(map)?, agent))
    }

    /// Uses an index from [`Pathfinder::index_bytes`], which must be for this grid, these rules and this agent size.
    ///
    /// ```
    /// use gridpath::{Grid, Pathfinder, Rules};
    ///
    /// let grid = Grid::from_fn(9, 9, |x, y| x == 4 && y > 0)?;
    /// let bytes = Pathfinder::for_static_map(grid.clone(), Rules::FOUR)?.index_bytes().expect("hub was built");
    /// let mut finder = Pathfinder::builder(grid, Rules::FOUR).load_index(&bytes)?;
    /// assert_eq!(finder.cost((0, 8), (8, 8))?.map(|cost| cost.to_f64()), Some(24.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load_index(self, bytes: &[u8]) -> Result<Pathfinder, IndexError> {
        if self.solver.info().is_some_and(|info| info.name != HUB) {
            return Err(IndexError::Options(Error::Invalid(format!("an index is for hub, not for {}", self.solver))));
        }
        let (map, agent) = map_for(self.grid, self.rules, self.agent_size).map_err(IndexError::Options)?;
        let hub = Hub::from_bytes(bytes, &map).map_err(IndexError::Load)?;
        Ok(Pathfinder::from_parts(indexed(map, hub, &self.solver), agent))
    }
}

fn indexed(map: Map, hub: Hub, choice: &SolverChoice) -> Engine {
    let engine = Engine::new(map, HUB, Box::new(hub));
    if choice.info().is_none() { engine.with_fallback(prepare_automatic) } else { engine }
}

fn map_for(grid: Grid, rules: Rules, agent_size: usize) -> Result<(Map, Option<Ground>), Error> {
    let agent = Agent::square(agent_size)?;
    if agent_size == 1 {
        return Ok((Map::new(grid, rules), None));
    }
    Ok((Map::new(agent.view(&grid, grid.bounds())?, rules), Some(Ground { agent, grid })))
}

impl Pathfinder {
    /// The index as bytes, if the solver is `hub`. [`Builder::load_index`] reads them.
    pub fn index_bytes(&self) -> Option<Vec<u8>> {
        self.engine.solver::<Hub>().map(|hub| hub.to_bytes(self.rules()))
    }

    /// Writes [`index_bytes`](Self::index_bytes) to a file. If that fails, the previous file stays as it was.
    #[cfg(feature = "io")]
    pub fn save_index(&self, file: impl AsRef<std::path::Path>) -> std::io::Result<()> {
        let bytes = self.index_bytes().ok_or_else(|| std::io::Error::other("only the hub solver has an index"))?;
        grid_io::write_whole(file.as_ref(), &bytes)
    }
}
