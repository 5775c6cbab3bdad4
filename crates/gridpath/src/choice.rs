use std::fmt;
use std::str::FromStr;

use grid_core::{AnySolver, Engine, Error, LoadError, Map, Rules, Setup, Solver};

use crate::auto::Auto;
use crate::solvers::{SOLVERS, SolverInfo};

/// A solver as a user names it: `auto`, `jps` or `heap:euclidean`. It may also be [your
/// own](Self::own).
///
/// ```
/// let choice: gridpath::SolverChoice = "jps".parse()?;
/// assert!(choice.is_exact(gridpath::Rules::default()));
/// # Ok::<(), gridpath::Error>(())
/// ```
#[derive(Clone)]
pub struct SolverChoice {
    name: String,
    /// `None` for `auto`.
    info: Option<SolverInfo>,
    variant: Option<&'static str>,
}

impl SolverChoice {
    /// A [`Solver`] of your own, for [`Builder::solver`](crate::Builder::solver).
    ///
    /// ```
    /// # use gridpath::*;
    /// # type Mine = solver_array::Array;
    /// let builder = Pathfinder::builder(Grid::new(8, 8)?, Rules::FOUR);
    /// assert_eq!(builder.solver(SolverChoice::own::<Mine>("mine")).build()?.solver(), "mine");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn own<S: Solver>(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            info: Some(SolverInfo::of::<S>("own")),
            variant: None,
        }
    }

    /// What the solver declares, or `None` for `auto`.
    pub fn info(&self) -> Option<&SolverInfo> {
        self.info.as_ref()
    }

    /// Whether its paths are the shortest. Only a heuristic that overestimates under `rules` makes
    /// this false.
    pub fn is_exact(&self, rules: Rules) -> bool {
        self.info
            .is_none_or(|info| (info.is_exact)(self.variant, rules))
    }

    /// Prepares it for `map`.
    ///
    /// ```
    /// # use gridpath::*;
    /// let choice: SolverChoice = "jps".parse()?;
    /// println!("{:?}", choice.info().map(|info| info.name));
    /// let engine = choice.prepare(grid_core::Map::new(Grid::new(8, 8)?, Rules::FOUR))?;
    /// assert_eq!(engine.map().grid().height(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare(&self, map: Map) -> Result<Engine, Error> {
        self.prepare_with(map, &mut Setup::default(), false)
    }

    /// `is_static` lets the automatic choice build an index.
    pub(crate) fn prepare_with(
        &self,
        map: Map,
        setup: &mut Setup,
        is_static: bool,
    ) -> Result<Engine, Error> {
        map.grid().check_weights()?;
        map.grid().topology().check_rules(map.rules())?;
        setup.variant = self.variant;
        let solver = match self.info {
            None => Box::new(Auto::new(&map, setup, is_static)),
            Some(info) => (info.prepare)(&map, setup).map_err(|reason| Error::Unsupported {
                solver: self.name.clone(),
                reason,
            })?,
        };
        Ok(Engine::new(map, &self.name, solver))
    }

    /// Reads a saved form. The automatic choice takes that of any listed solver.
    pub(crate) fn load(&self, map: Map, setup: &Setup, bytes: &[u8]) -> Result<Engine, IndexError> {
        let solver = match self.info.map(|info| (info.load)(bytes, &map)) {
            Some(Err(LoadError::NotAnIndex)) => {
                let owner = load_listed(&map, bytes)?.0.name;
                return Err(IndexError::Options(Error::Invalid(format!(
                    "this index is for {owner}, not for {self}"
                ))));
            }
            Some(loaded) => loaded.map_err(IndexError::Load)?,
            None => {
                let (info, solver) = load_listed(&map, bytes)?;
                Box::new(Auto::holding(info, solver, setup))
            }
        };
        Ok(Engine::new(map, &self.name, solver))
    }
}

/// Why a saved index could not be used.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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

/// The listed solver whose saved form `bytes` are.
fn load_listed(
    map: &Map,
    bytes: &[u8],
) -> Result<(&'static SolverInfo, Box<dyn AnySolver>), IndexError> {
    let mut attempts = SOLVERS
        .iter()
        .map(|info| (info.load)(bytes, map).map(|solver| (info, solver)));
    let recognised = attempts.find(|attempt| !matches!(attempt, Err(LoadError::NotAnIndex)));
    recognised
        .unwrap_or(Err(LoadError::NotAnIndex))
        .map_err(IndexError::Load)
}

impl Default for SolverChoice {
    fn default() -> Self {
        Self {
            name: "auto".to_owned(),
            info: None,
            variant: None,
        }
    }
}

impl From<&SolverInfo> for SolverChoice {
    fn from(info: &SolverInfo) -> Self {
        Self {
            name: info.name.to_owned(),
            info: Some(*info),
            variant: None,
        }
    }
}

impl FromStr for SolverChoice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if name == "auto" {
            return Ok(Self::default());
        }
        let (solver, wanted) = name
            .split_once(':')
            .map_or((name, None), |(solver, rest)| (solver, Some(rest)));
        let Some(&info) = SolverInfo::named(solver) else {
            let names: Vec<_> = SOLVERS.iter().map(|info| info.name).collect();
            return Err(Error::Invalid(format!(
                "no solver is named `{name}`: use auto, {}",
                names.join(", ")
            )));
        };
        let variant = info
            .variants
            .iter()
            .copied()
            .find(|&variant| Some(variant) == wanted);
        match (wanted, variant) {
            (Some(_), None) if info.variants.is_empty() => Err(Error::Invalid(format!(
                "{solver} takes no heuristic or other variant"
            ))),
            (Some(wanted), None) => Err(Error::Invalid(format!(
                "{solver} has no variant `{wanted}`: use {}",
                info.variants.join(", ")
            ))),
            _ => Ok(Self {
                name: name.to_owned(),
                info: Some(info),
                variant,
            }),
        }
    }
}

impl fmt::Display for SolverChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for SolverChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SolverChoice({})", self.name)
    }
}
