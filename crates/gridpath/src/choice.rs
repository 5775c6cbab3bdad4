use std::fmt;
use std::str::FromStr;

use grid_core::prelude::*;
use grid_core::{Choice, Error, Rules, Solver, SolverInfo};

use crate::auto::AUTO;
use crate::solvers::{self, SOLVERS};

/// A solver as a user names it: `auto`, `jps` or `heap:euclidean`. It may also be [your
/// own](Self::own).
///
/// ```
/// let choice: gridpath::SolverChoice = "jps".parse()?;
/// assert!(choice.is_exact(gridpath::Rules::default()));
/// # Ok::<(), gridpath::Error>(())
/// ```
#[derive(Clone)]
pub struct SolverChoice(Choice);

impl SolverChoice {
    /// A [`Solver`] of your own, for [`Builder::solver`](crate::Builder::solver).
    ///
    /// ```
    /// # use gridpath::*;
    /// # struct Mine;
    /// # impl solver::Solver for Mine {
    /// #     type Searcher = ();
    /// #     fn prepare(_: &solver::Map) -> Result<Self, Unsupported> { Ok(Self) }
    /// #     fn search<O>(&self, _: &solver::Map, _: &mut (), _: (Point, Point), _: &mut solver::Path,
    /// #         _: &mut O) -> Option<u64> { None }
    /// # }
    /// let builder = Pathfinder::builder(Grid::new(8, 8)?, Rules::FOUR);
    /// assert_eq!(builder.solver(SolverChoice::own::<Mine>("mine")).build()?.solver(), "mine");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn own<S: Solver>(name: &str) -> Self {
        Self(Choice {
            name: name.to_owned(),
            ..SolverInfo::of::<S>("own").into()
        })
    }

    /// Each solver that this build has, without `auto`.
    pub fn listed() -> impl Iterator<Item = Self> + Clone {
        SOLVERS.iter().map(|&info| Self(info.into()))
    }

    /// Whether its paths are the shortest. Only a heuristic that overestimates under `rules` makes
    /// this false.
    pub fn is_exact(&self, rules: Rules) -> bool {
        self.0.is_exact(rules)
    }
}

/// For the harness, which prepares solvers without a finder.
#[doc(hidden)]
impl AsRef<Choice> for SolverChoice {
    fn as_ref(&self) -> &Choice {
        &self.0
    }
}

impl Default for SolverChoice {
    fn default() -> Self {
        Self(AUTO.into())
    }
}

impl FromStr for SolverChoice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let (solver, wanted) = name
            .split_once(':')
            .map_or((name, None), |(solver, rest)| (solver, Some(rest)));
        let info = solvers::named(solver)
            .or((solver == AUTO.name).then_some(&AUTO))
            .ok_or_else(|| {
                let names: Vec<_> = [&AUTO]
                    .into_iter()
                    .chain(SOLVERS)
                    .map(|info| info.name)
                    .collect();
                Error::unknown("the solver", solver, &names)
            })?;
        let mut choice = Choice {
            name: name.to_owned(),
            ..Choice::from(*info)
        };
        if let Some(wanted) = wanted {
            let variant = info.variants.iter().find(|&&variant| variant == wanted);
            choice.setup.variant =
                Some(variant.ok_or_else(|| {
                    Error::unknown("this solver's variant", wanted, info.variants)
                })?);
        }
        Ok(Self(choice))
    }
}

impl fmt::Display for SolverChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.name)
    }
}

impl fmt::Debug for SolverChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SolverChoice({})", self.0.name)
    }
}
