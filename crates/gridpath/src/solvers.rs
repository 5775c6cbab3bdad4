use std::fmt;
use std::str::FromStr;

use grid_core::textbook::Heuristic;
use grid_core::{AnySolver, Engine, Error, Map, Rules, Solver, Unsupported};

use crate::auto;

type Prepared = Result<Box<dyn AnySolver>, Unsupported>;

/// One entry in the list of solvers.
#[derive(Debug)]
pub struct SolverInfo {
    /// Its name on the command line and in results.
    pub name: &'static str,
    /// Whether it follows edits.
    pub editable: bool,
    /// Whether it is a yardstick and not for shipping. These need the `reference` feature, and take a heuristic.
    pub reference: bool,
    /// Whether a query can take minutes, so that a harness should ration it.
    pub slow: bool,
    prepare: fn(&Map, Heuristic) -> Prepared,
}

const fn fast<S: Solver>(name: &'static str) -> SolverInfo {
    SolverInfo { name, editable: true, reference: false, slow: false, prepare: |map, _| Ok(Box::new(S::prepare(map)?)) }
}

#[cfg(feature = "reference")]
const fn reference(name: &'static str, prepare: fn(&Map, Heuristic) -> Prepared) -> SolverInfo {
    SolverInfo { name, editable: true, reference: true, slow: false, prepare }
}

/// Every solver. The command line, the conformance suite, the benchmarks and the reports all read this list.
pub const SOLVERS: &[SolverInfo] = &[
    #[cfg(feature = "reference")]
    SolverInfo { slow: true, ..reference("naive", |_, heuristic| Ok(Box::new(solver_naive::Naive(heuristic)))) },
    #[cfg(feature = "reference")]
    reference("heap", |_, heuristic| Ok(Box::new(solver_heap::Heap(heuristic)))),
    fast::<solver_array::Array>("array"),
    fast::<solver_jps::Jps>("jps"),
    fast::<solver_flood::Flood>("flood"),
    SolverInfo { editable: false, ..fast::<solver_hub::Hub>("hub") },
];

/// A solver as a user names it: `auto`, `jps`, or `heap:euclidean`.
///
/// ```
/// let choice: gridpath::SolverChoice = "jps".parse()?;
/// assert!(choice.is_exact(gridpath::Rules::default()));
/// # Ok::<(), gridpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SolverChoice {
    name: String,
    /// `None` for `auto`.
    info: Option<&'static SolverInfo>,
    heuristic: Heuristic,
}

impl SolverChoice {
    /// Its entry in [`SOLVERS`], or `None` for `auto`.
    pub fn info(&self) -> Option<&'static SolverInfo> {
        self.info
    }

    /// Whether its paths are the shortest. Only a heuristic that overestimates under `rules` makes this false.
    pub fn is_exact(&self, rules: Rules) -> bool {
        !self.heuristic.overestimates(rules)
    }

    /// Prepares it for `map`.
    pub fn prepare(&self, map: Map) -> Result<Engine, Error> {
        let Some(info) = self.info else {
            let (name, solver) = prepare_automatic(&map);
            return Ok(Engine::new(map, name, solver).with_fallback(prepare_automatic));
        };
        match (info.prepare)(&map, self.heuristic) {
            Ok(solver) => Ok(Engine::new(map, &self.name, solver)),
            Err(reason) => Err(Error::Unsupported { solver: self.name.clone(), reason }),
        }
    }
}

/// The best editable solver for `map`.
pub(crate) fn prepare_automatic(map: &Map) -> (String, Box<dyn AnySolver>) {
    let name = auto::choose(map);
    let prepared = SOLVERS.iter().find(|info| info.name == name).map(|info| (info.prepare)(map, Heuristic::default()));
    (name.to_owned(), prepared.and_then(Result::ok).expect("the automatic choice serves the map"))
}

impl Default for SolverChoice {
    fn default() -> Self {
        Self { name: "auto".to_owned(), info: None, heuristic: Heuristic::default() }
    }
}

impl From<&'static SolverInfo> for SolverChoice {
    fn from(info: &'static SolverInfo) -> Self {
        Self { name: info.name.to_owned(), info: Some(info), heuristic: Heuristic::default() }
    }
}

impl FromStr for SolverChoice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if name == "auto" {
            return Ok(Self::default());
        }
        let (solver, heuristic) = name.split_once(':').map_or((name, None), |(solver, rest)| (solver, Some(rest)));
        let Some(info) = SOLVERS.iter().find(|info| info.name == solver) else {
            let names: Vec<_> = SOLVERS.iter().map(|info| info.name).collect();
            return Err(Error::Invalid(format!("no solver is named `{name}`: use auto, {}", names.join(", "))));
        };
        if heuristic.is_some() && !info.reference {
            return Err(Error::Invalid(format!("{solver} takes no heuristic: only naive and heap do")));
        }
        let heuristic = heuristic.map(str::parse).transpose()?.unwrap_or_default();
        Ok(Self { name: name.to_owned(), info: Some(info), heuristic })
    }
}

impl fmt::Display for SolverChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
