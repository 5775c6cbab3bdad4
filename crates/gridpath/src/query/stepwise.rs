//! Queries by single steps, which can stop when a budget runs out and go on later.

use grid_core::search::{Cell, Flow, PagedSearcher, Status};
use grid_core::{Error, Observer};

use super::closest::ClosestScan;
use super::request::Outcome;
use super::targets::{Aim, Targets};
use super::task::Task;
use crate::Path;

/// How far such a query has come.
#[derive(Clone, Debug, Default)]
pub(super) enum Stage {
    #[default]
    Unbegun,
    /// No goal can be reached, and the closest cells are not known yet.
    Scanning(ClosestScan),
    Searching(Targets),
}

impl Stage {
    pub(super) fn toward(
        task: &Task,
        searcher: &mut PagedSearcher,
        cells: Vec<Cell>,
        aim: Aim,
    ) -> Self {
        let start = Cell::new(task.start);
        let targets = Targets::new(task.map(), start, cells, aim);
        searcher.begin(task.map(), &[start], &targets);
        Self::Searching(targets)
    }

    /// For when blockers cut off every cell that looked open. Only a search of all that can be
    /// reached then finds the closest.
    pub(super) fn cut_off(task: &Task, searcher: &mut PagedSearcher) -> Self {
        let goals = task.goals.iter().copied().map(Cell::new).collect();
        Self::toward(task, searcher, goals, Aim::AsCloseAsItGets)
    }

    /// Goes on for at most `budget` expansions.
    pub(super) fn advance(
        &mut self,
        task: &Task,
        searcher: &mut PagedSearcher,
        mut budget: u64,
        observer: &mut impl Observer,
    ) -> Result<Outcome, Error> {
        loop {
            *self = match self {
                Self::Unbegun => match task.open_goals() {
                    goals if !goals.is_empty() => Self::toward(task, searcher, goals, Aim::Goals),
                    _ if task.closest && !task.goals.is_empty() => {
                        Self::Scanning(ClosestScan::new(task))
                    }
                    _ => return Ok(Outcome::NoPath),
                },
                Self::Scanning(scan) => {
                    let Some(cells) = scan.advance(task, &mut budget) else {
                        let mut path = Path::new();
                        path.walk_mut().push(task.start);
                        return Ok(Outcome::OverBudget(path));
                    };
                    Self::toward(task, searcher, cells, Aim::Substitutes)
                }
                Self::Searching(targets) => {
                    let status =
                        searcher.run(task.passage, Flow::Outward, targets, observer, &mut budget);
                    let path = || {
                        Path::priced(task.map(), |path| {
                            searcher
                                .trail(task.passage, Flow::Outward)
                                .write(targets.best(), path);
                        })
                    };
                    match (status, targets.aim) {
                        (Status::Paused, _) => return path().map(Outcome::OverBudget),
                        (_, Aim::Goals) if targets.is_reached() => {
                            return path().map(Outcome::Found);
                        }
                        (_, Aim::Substitutes) if targets.is_reached() => {
                            return path().map(Outcome::Partial);
                        }
                        (Status::Overflowed, _) => return Err(Error::Overflow),
                        (Status::Finished, Aim::AsCloseAsItGets) => {
                            return path().map(Outcome::Partial);
                        }
                        (Status::Finished, _) if task.closest => Self::cut_off(task, searcher),
                        (Status::Finished, _) => return Ok(Outcome::NoPath),
                    }
                }
            };
        }
    }
}
