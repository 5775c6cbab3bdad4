//! Choosing how to answer a query: by the prepared solver where it can, and otherwise by single
//! steps.

use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Error, Point, Trace, Workspace, observed};

use super::closest::ClosestScan;
use super::prepared::{self, Attempt, Ties};
use super::request::{Outcome, Query};
use super::stepwise::Stage;
use super::targets::Aim;
use super::task::Task;
use crate::Pathfinder;

impl Pathfinder {
    /// Answers `query`.
    ///
    /// # Errors
    ///
    /// If a cell is off the map, if the start or a single goal is a wall, or if the cost is too large
    /// to hold.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::from_fn(9, 1, |x, _| x == 6)?, Rules::FOUR)?;
    /// let nearest = finder.search(&Query::nearest((4, 0), [(0, 0), (2, 0), (7, 0)]))?;
    /// assert_eq!(nearest.path().map(Path::waypoints), Some(&[(4, 0), (2, 0)][..]));
    ///
    /// let closest = finder.search(&Query::new((4, 0), (8, 0)).or_closest())?;
    /// assert!(matches!(closest, Outcome::Partial(path) if path.waypoints() == [(4, 0), (5, 0)]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn search(&mut self, query: &Query) -> Result<Outcome, Error> {
        self.in_own_workspace(|finder, workspace| finder.search_in(workspace, query))
    }

    /// [`search`](Self::search) on a shared finder.
    ///
    /// # Errors
    ///
    /// Those of [`search`](Self::search).
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(99, 1)?, Rules::FOUR)?;
    /// let query = Query::new((0, 0), (98, 0)).budget(10);
    /// let outcome = finder.search_in(&mut Workspace::new(), &query)?;
    /// assert_eq!(outcome.name(), "over-budget");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn search_in(&self, workspace: &mut Workspace, query: &Query) -> Result<Outcome, Error> {
        self.watched(workspace, query, None)
    }

    pub(super) fn watched(
        &self,
        workspace: &mut Workspace,
        query: &Query,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        if self.is_any_angle() {
            return self.search_at_any_angle(workspace, query, trace);
        }
        let outcome = self.answer(workspace, &Task::new(self, query)?, query.budget, trace)?;
        self.finished(query, outcome)
    }

    /// `outcome` with its path as `query` wants it.
    pub(super) fn finished(&self, query: &Query, mut outcome: Outcome) -> Result<Outcome, Error> {
        if query.smooth
            && let Some(path) = outcome.path_mut()
        {
            *path = self.smooth(path, query.blockers.as_ref())?;
        }
        Ok(outcome)
    }

    pub(super) fn answer(
        &self,
        workspace: &mut Workspace,
        task: &Task,
        budget: Option<u64>,
        mut trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        if let Some(budget) = budget {
            return by_steps(workspace, task, Stage::Unbegun, budget, trace);
        }
        let open;
        let goals = match *task.goals {
            [] => return Ok(Outcome::NoPath),
            // The solver finds out for itself whether one goal can be reached.
            _ if task.only_goal().is_some() => &*task.goals,
            _ => {
                open = points(&task.open_goals());
                &open
            }
        };
        match prepared::attempt(
            &self.engine,
            workspace,
            task,
            goals,
            Ties::Any,
            trace.as_deref_mut(),
        )? {
            Attempt::Settled(Some(path)) => Ok(Outcome::Found(path)),
            Attempt::Settled(None) if task.closest => self.to_closest_cell(workspace, task, trace),
            Attempt::Settled(None) => Ok(Outcome::NoPath),
            Attempt::Unsettled => by_steps(workspace, task, Stage::Unbegun, u64::MAX, trace),
        }
    }

    fn to_closest_cell(
        &self,
        workspace: &mut Workspace,
        task: &Task,
        mut trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        let mut no_limit = u64::MAX;
        let cells = ClosestScan::new(task)
            .advance(task, &mut no_limit)
            .unwrap_or_default();
        let attempt = prepared::attempt(
            &self.engine,
            workspace,
            task,
            &points(&cells),
            Ties::First,
            trace.as_deref_mut(),
        )?;
        let stage = match attempt {
            Attempt::Settled(Some(path)) => return Ok(Outcome::Partial(path)),
            Attempt::Settled(None) => Stage::cut_off(task, workspace.searcher()),
            Attempt::Unsettled => {
                Stage::toward(task, workspace.searcher(), cells, Aim::Substitutes)
            }
        };
        by_steps(workspace, task, stage, u64::MAX, trace)
    }
}

fn points(cells: &[Cell]) -> Vec<Point> {
    cells.iter().map(|cell| cell.point()).collect()
}

fn by_steps(
    workspace: &mut Workspace,
    task: &Task,
    mut stage: Stage,
    budget: u64,
    trace: Option<&mut Trace>,
) -> Result<Outcome, Error> {
    observed!(trace, observer => stage.advance(task, workspace.searcher(), budget, observer))
}
