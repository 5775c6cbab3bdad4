//! The solvers in a race, ours or not, behind one interface.

mod audit;
mod external;
mod native;
mod peer;
pub(crate) mod protocol;
mod session;

use std::path::PathBuf;
use std::time::Duration;

use grid_core::{Grid, Rules, Solver};
use gridpath::SolverChoice;

pub(crate) use self::audit::Audit;
pub use self::external::end_external_programs;
pub(crate) use self::session::{Answer, Mode, Session, Stop};
use crate::{Error, command_line};

#[derive(Clone, Debug)]
enum Kind {
    Listed(SolverChoice),
    Custom(SolverChoice),
    External {
        command: Vec<String>,
        timeout: Duration,
    },
}

/// A solver in the race.
#[derive(Clone, Debug)]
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
        Ok(Self {
            name: name.to_owned(),
            kind: Kind::Listed(name.parse()?),
        })
    }

    /// Every solver that the library lists.
    pub fn listed() -> Vec<Self> {
        SolverChoice::listed()
            .map(|choice| Self {
                name: choice.to_string(),
                kind: Kind::Listed(choice),
            })
            .collect()
    }

    /// Your own solver.
    pub fn of<S: Solver>(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            kind: Kind::Custom(SolverChoice::own::<S>(name)),
        }
    }

    /// A program that speaks the line protocol. It is ended if it is silent for `timeout`.
    ///
    /// `command` is split into words as a shell would, but no shell runs.
    pub fn external(name: &str, command: &str, timeout: Duration) -> Result<Self, Error> {
        let words = shlex::split(command).filter(|words| !words.is_empty() && !name.is_empty());
        let command = words.ok_or_else(|| {
            Error::Usage(format!(
                "`{name}={command}` is not a name and a command with matching quotes"
            ))
        })?;
        Ok(Self {
            name: name.to_owned(),
            kind: Kind::External { command, timeout },
        })
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn choice(&self) -> Option<&SolverChoice> {
        if let Kind::Listed(choice) = &self.kind {
            Some(choice)
        } else {
            None
        }
    }

    /// What it declares, if it is a solver in Rust.
    pub fn info(&self) -> Option<&grid_core::SolverInfo> {
        if let Kind::Listed(choice) | Kind::Custom(choice) = &self.kind {
            Some(&choice.as_ref().info)
        } else {
            None
        }
    }

    pub(crate) fn is_exact(&self, rules: Rules) -> bool {
        self.choice().is_none_or(|choice| choice.is_exact(rules))
    }

    /// Whether a query can take it minutes.
    pub fn is_slow(&self) -> bool {
        self.info().is_some_and(|info| info.slow)
    }

    /// Whether it may be one that asks its observer when to give up. Only counting its work can
    /// then stop a query.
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
        let Kind::External { command, .. } = &self.kind else {
            return Vec::new();
        };
        command
            .iter()
            .map(PathBuf::from)
            .filter(|file| file.is_file())
            .collect()
    }

    /// The option of `check` that enters it.
    pub(crate) fn argument(&self) -> String {
        match &self.kind {
            Kind::External { command, .. } => {
                let command: Vec<_> = command
                    .iter()
                    .map(|word| command_line::quote(word))
                    .collect();
                format!(
                    "--external {}",
                    command_line::quote(&format!("{}={}", self.name, command.join(" ")))
                )
            }
            _ => format!("--solvers {}", command_line::quote(&self.name)),
        }
    }

    pub(crate) fn prepare(
        &self,
        grid: &Grid,
        rules: Rules,
        has_weight_edits: bool,
    ) -> Result<Box<dyn Session>, Stop> {
        match &self.kind {
            Kind::Listed(choice) | Kind::Custom(choice) => native::prepare(choice, grid, rules),
            Kind::External { command, timeout } => external::prepare(
                command,
                *timeout,
                protocol::MapRequest::new(grid, rules, has_weight_edits),
            ),
        }
    }
}

/// Refuses a race with nobody in it, or with a name twice.
pub(crate) fn check_names(contestants: &[Contestant]) -> Result<(), Error> {
    let repeated = contestants.iter().enumerate().find(|(index, one)| {
        contestants[..*index]
            .iter()
            .any(|other| other.name == one.name)
    });
    match repeated {
        Some((_, one)) => Err(Error::Usage(format!(
            "two solvers are named `{}`",
            one.name
        ))),
        None if contestants.is_empty() => Err(Error::Usage("no solver was named".to_owned())),
        None => Ok(()),
    }
}
