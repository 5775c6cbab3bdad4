//! The solvers in a race, ours or not, behind one interface.

mod audit;
mod external;
mod native;
mod peer;
mod protocol;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use grid_core::{Counters, Engine, Grid, Map, Patch, Point, Rules, Solver};
use gridpath::{SOLVERS, SolverChoice};

pub(crate) use self::audit::Audit;
pub use self::external::end_external_programs;
pub use self::protocol::serve;
use crate::Error;

/// Why a contestant gave no answers on a map.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Stop {
    /// It declined, which is no fault.
    #[error("{0}")]
    Unsupported(String),
    /// It crashed, hung or talked nonsense.
    #[error("{0}")]
    Failed(String),
}

impl From<grid_core::Error> for Stop {
    fn from(error: grid_core::Error) -> Self {
        match error {
            grid_core::Error::Unsupported { reason, .. } => Self::Unsupported(reason.0),
            other => Self::Failed(other.to_string()),
        }
    }
}

pub(crate) struct Answer {
    pub(crate) nanos: u64,
    pub(crate) waypoints: Option<Vec<Point>>,
    /// The cost that the solver claims, if it does.
    pub(crate) ticks: Option<u64>,
    pub(crate) counters: Option<Counters>,
}

/// How to run queries.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    /// With nothing watching.
    Timed,
    /// Counting the work, and abandoning the run at a query that takes longer than this.
    Counted(Option<Duration>),
}

/// A contestant prepared for one map.
pub(crate) trait Session: Send + Sync {
    /// Adds an answer for each query, until one is abandoned or the solver stops. Those before a stop are kept.
    fn solve(&mut self, queries: &[(Point, Point)], mode: Mode, answers: &mut Vec<Answer>) -> Result<(), Stop>;

    /// Applies a patch, and returns the nanoseconds that it took.
    fn edit(&mut self, patch: &Patch) -> Result<u64, Stop>;

    fn build_nanos(&self) -> u64;

    fn memory_bytes(&self) -> Option<u64>;

    /// Which of its times so far cannot be true.
    fn audit(&mut self) -> Audit {
        Audit::default()
    }

    /// The prepared solver, if it runs in this process.
    fn engine(&self) -> Option<&Engine> {
        None
    }

    /// A session for another thread, on the same prepared solver.
    fn share(&self) -> Option<Box<dyn Session>> {
        None
    }
}

type Prepare = dyn Fn(Map) -> Result<Engine, grid_core::Error> + Send + Sync;

#[derive(Clone)]
enum Kind {
    Listed(SolverChoice),
    Custom(Arc<Prepare>),
    External { command: Vec<String>, timeout: Duration },
}

/// A solver in the race.
#[derive(Clone)]
pub struct Contestant {
    name: String,
    kind: Kind,
}

impl Contestant {
    /// A solver by its name on the command line. `pathfinding` is the A* of that crate.
    pub fn named(name: &str) -> Result<Self, Error> {
        if name == peer::NAME {
            return Ok(Self::of::<peer::PathfindingCrate>(name));
        }
        Ok(Self { name: name.to_owned(), kind: Kind::Listed(name.parse()?) })
    }

    /// Every solver in [`SOLVERS`].
    pub fn listed() -> Vec<Self> {
        SOLVERS.iter().map(|info| Self { name: info.name.to_owned(), kind: Kind::Listed(info.into()) }).collect()
    }

    /// Your own solver.
    pub fn of<S: Solver>(name: &str) -> Self {
        let solver = name.to_owned();
        let prepare = move |map: Map| match S::prepare(&map) {
            Ok(prepared) => Ok(Engine::new(map, &solver, Box::new(prepared))),
            Err(reason) => Err(grid_core::Error::Unsupported { solver: solver.clone(), reason }),
        };
        Self { name: name.to_owned(), kind: Kind::Custom(Arc::new(prepare)) }
    }

    /// A program that speaks the line protocol. It is ended if it is silent for `timeout`.
    ///
    /// `command` is split into words as a shell would, but no shell runs.
    pub fn external(name: &str, command: &str, timeout: Duration) -> Result<Self, Error> {
        let words = shlex::split(command).filter(|words| !words.is_empty() && !name.is_empty());
        let command = words.ok_or_else(|| {
            Error::Usage(format!("`{name}={command}` is not a name and a command with matching quotes"))
        })?;
        Ok(Self { name: name.to_owned(), kind: Kind::External { command, timeout } })
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn choice(&self) -> Option<&SolverChoice> {
        if let Kind::Listed(choice) = &self.kind { Some(choice) } else { None }
    }

    pub(crate) fn info(&self) -> Option<&'static gridpath::SolverInfo> {
        self.choice()?.info()
    }

    pub(crate) fn is_exact(&self, rules: Rules) -> bool {
        self.choice().is_none_or(|choice| choice.is_exact(rules))
    }

    /// Whether a query can take it minutes.
    pub fn is_slow(&self) -> bool {
        self.info().is_some_and(|info| info.slow)
    }

    /// Whether it may be one that asks its observer when to give up. Only counting its work can then stop a query.
    pub(crate) fn can_give_up(&self) -> bool {
        match &self.kind {
            Kind::Listed(_) => self.info().is_some_and(|info| info.reference),
            Kind::Custom(_) => self.name != peer::NAME,
            Kind::External { .. } => false,
        }
    }

    /// Whether it is another program.
    pub fn is_external(&self) -> bool {
        matches!(self.kind, Kind::External { .. })
    }

    /// The words of its command that name files, such as its script.
    pub fn files(&self) -> Vec<PathBuf> {
        let Kind::External { command, .. } = &self.kind else { return Vec::new() };
        command.iter().map(PathBuf::from).filter(|file| file.is_file()).collect()
    }

    /// The option of `check` that enters it.
    pub(crate) fn argument(&self) -> String {
        match &self.kind {
            Kind::External { command, .. } => {
                let command: Vec<_> = command.iter().map(|word| grid_io::quote(word)).collect();
                format!("--external {}", grid_io::quote(&format!("{}={}", self.name, command.join(" "))))
            }
            _ => format!("--solvers {}", grid_io::quote(&self.name)),
        }
    }

    pub(crate) fn prepare(&self, grid: &Grid, rules: Rules) -> Result<Box<dyn Session>, Stop> {
        match &self.kind {
            Kind::Listed(choice) => native::prepare(&|map| choice.prepare(map), grid, rules),
            Kind::Custom(prepare) => native::prepare(&**prepare, grid, rules),
            Kind::External { command, timeout } => external::prepare(command, *timeout, grid, rules),
        }
    }
}

/// Refuses a race with nobody in it, or with a name twice.
pub(crate) fn check_names(contestants: &[Contestant]) -> Result<(), Error> {
    let repeated = contestants
        .iter()
        .enumerate()
        .find(|(index, one)| contestants[..*index].iter().any(|other| other.name == one.name));
    match repeated {
        Some((_, one)) => Err(Error::Usage(format!("two solvers are named `{}`", one.name))),
        None if contestants.is_empty() => Err(Error::Usage("no solver was named".to_owned())),
        None => Ok(()),
    }
}
