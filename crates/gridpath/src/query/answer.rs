//! Choosing how to answer a query: by the prepared solver where it can, and otherwise by single
//! steps.

use grid_core::search::Cell;
use grid_core::{Error, Point, Trace, Workspace};

use super::closest::ClosestScan;
use super::nearest;
use super::request::{Outcome, Query};
use super::stepwise::Stage;
use crate::{Path, Pathfinder};

/// Up to this many closest cells are each put to the prepared solver, which beats one search by
/// single steps.
const FEW_SUBSTITUTES: usize = 8;

impl Pathfinder {
    /// Answers `query`.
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
        self.search_with(query, None, None)
    }

    /// [`search`](Self::search) with a [`budget`](Query::budget) in place of the query's own, and
    /// watched by `trace`.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(99, 1)?, Rules::FOUR)?;
    /// let mut trace = Trace::default();
    /// let outcome = finder.search_with(&Query::new((0, 0), (98, 0)), Some(10), Some(&mut trace))?;
    /// assert!(matches!(outcome, Outcome::OverBudget(path) if path.waypoints()[1] == (10, 0)));
    /// assert_eq!(trace.counters.expanded, 10);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn search_with(
        &mut self,
        query: &Query,
        budget: Option<u64>,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        self.in_own_workspace(|finder, workspace| {
            finder.answer(workspace, query, budget.or(query.budget), trace)
        })
    }

    /// [`search`](Self::search) on a shared finder.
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
        self.answer(workspace, query, query.budget, None)
    }

    /// [`search_in`](Self::search_in), watched by `trace`.
    pub fn trace_in(
        &self,
        workspace: &mut Workspace,
        query: &Query,
        trace: &mut Trace,
    ) -> Result<Outcome, Error> {
        self.answer(workspace, query, query.budget, Some(trace))
    }

    fn answer(
        &self,
        workspace: &mut Workspace,
        query: &Query,
        budget: Option<u64>,
        mut trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        let map = self.map();
        query.check(map).map_err(|error| self.explain(error))?;
        if let Some(budget) = budget {
            return self.by_steps(workspace, query, Stage::Unbegun, budget, trace);
        }
        let goals = match *query.goals() {
            [] => return Ok(Outcome::NoPath),
            [goal] if map.grid().is_wall(goal) => Vec::new(),
            // The solver finds out for itself whether one goal can be reached.
            [goal] => vec![Cell::new(goal)],
            _ => query.reachable_goals(map),
        };
        match self.path_to_nearest(workspace, query.start, &goals, trace.as_deref_mut())? {
            Some(path) => Ok(Outcome::Found(path)),
            None if query.closest => self.to_closest_cell(workspace, query, trace),
            None => Ok(Outcome::NoPath),
        }
    }

    fn by_steps(
        &self,
        workspace: &mut Workspace,
        query: &Query,
        mut stage: Stage,
        budget: u64,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        match trace {
            Some(trace) => stage.advance(self.map(), workspace.searcher(), query, budget, trace),
            None => stage.advance(self.map(), workspace.searcher(), query, budget, &mut ()),
        }
    }

    /// `goals` are floor. If there are several, `start` can reach them all.
    fn path_to_nearest(
        &self,
        workspace: &mut Workspace,
        start: Point,
        goals: &[Cell],
        trace: Option<&mut Trace>,
    ) -> Result<Option<Path>, Error> {
        if goals.is_empty() {
            return Ok(None);
        }
        if goals.len() == 1 || self.engine.abilities().many_goals {
            let (points, mut path) = (
                goals.iter().map(|goal| goal.point()).collect::<Vec<_>>(),
                Path::new(),
            );
            return Ok(self
                .engine
                .find_nearest(workspace, start, &points, &mut path.0, trace)?
                .then_some(path));
        }
        let (map, searcher, start) = (self.map(), workspace.searcher(), Cell::new(start));
        match trace {
            Some(trace) => nearest::search(map, searcher, start, goals, trace).map(Some),
            None => nearest::search(map, searcher, start, goals, &mut ()).map(Some),
        }
    }

    fn to_closest_cell(
        &self,
        workspace: &mut Workspace,
        query: &Query,
        trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        let (map, mut no_limit) = (self.map(), u64::MAX);
        let mut cells = ClosestScan::new(map, query)
            .advance(map, query, &mut no_limit)
            .unwrap_or_default();
        if cells.len() > 1 && !self.engine.abilities().many_goals {
            if cells.len() > FEW_SUBSTITUTES {
                let stage = Stage::toward(map, workspace.searcher(), query, cells, true);
                return self.by_steps(workspace, query, stage, u64::MAX, trace);
            }
            let priced = cells
                .iter()
                .map(|&cell| Ok((self.cost_in(workspace, query.start, cell.point())?, cell)));
            cells = priced
                .collect::<Result<Vec<_>, Error>>()?
                .into_iter()
                .min()
                .map(|(_, cell)| cell)
                .into_iter()
                .collect();
        }
        Ok(self
            .path_to_nearest(workspace, query.start, &cells, trace)?
            .map_or(Outcome::NoPath, Outcome::Partial))
    }
}
