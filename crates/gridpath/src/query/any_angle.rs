//! Queries for paths at any angle. The solver is asked about one goal at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::any_angle::{Position, Spot, ticks_of};
use grid_core::prelude::*;
use grid_core::{Choice, Cost, Error, Grid, Map, Point, Purpose, Request, Role, Trace, Workspace};

use super::closest::ClosestScan;
use super::request::{Goal, Outcome, Query};
use super::task::Task;
use crate::auto::AUTO;
use crate::{Path, Pathfinder};

impl Pathfinder {
    /// Refuses `what`, which is made of single steps, if paths are at any angle.
    pub(crate) fn check_steps(&self, what: &'static str) -> Result<(), Error> {
        if self.is_any_angle() {
            return Err(Error::Conflict {
                what,
                why: "needs 4 or 8 moves, and not any angle",
            });
        }
        Ok(())
    }

    pub(crate) fn spot(&self, role: Role, position: Position) -> Result<Spot, Error> {
        Spot::on(self.map(), role, position).map_err(|error| self.explain(error))
    }

    pub(crate) fn spots(&self, start: Point, goal: Point) -> Result<[Spot; 2], Error> {
        Ok([
            self.spot(Role::Start, start.into())?,
            self.spot(Role::Goal, goal.into())?,
        ])
    }

    pub(crate) fn find_lines(
        &self,
        workspace: &mut Workspace,
        ends: [Spot; 2],
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Result<bool, Error> {
        let is_found = self.engine.find_for(
            workspace,
            &Request::between(ends[0], &ends[1]),
            path.lines_mut(),
            trace,
        )?;
        if is_found {
            path.finish_lines(self.map(), ends);
        }
        Ok(is_found)
    }

    pub(crate) fn length_between(
        &self,
        workspace: &mut Workspace,
        [start, goal]: [Spot; 2],
    ) -> Result<Option<Cost>, Error> {
        self.engine
            .cost_for(workspace, Request::between(start, &goal))
    }

    pub(super) fn search_at_any_angle(
        &self,
        workspace: &mut Workspace,
        query: &Query,
        mut trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        if query.budget.is_some() {
            self.check_steps("a budget")?;
        }
        let start = self.spot(
            Role::Start,
            query.start_position.unwrap_or(query.start.into()),
        )?;
        let goals = positions_of(&query.goal);
        for &goal in &goals {
            match self.spot(Role::Goal, goal) {
                Err(error @ Error::Outside { .. }) if !self.map().grid().contains(goal.cell()) => {
                    return Err(error);
                }
                Err(error)
                    if matches!(query.goal, Goal::Cell(_) | Goal::Position(_))
                        && !query.closest =>
                {
                    return Err(error);
                }
                _ => {}
            }
        }
        let is_wall = self.walls_from(start.position, query.blockers.as_ref())?;
        let outcome = self.to_any_goal(workspace, start, query, &goals, trace.as_deref_mut())?;
        // Blockers only make ways longer, so a shortest path that meets none is still the shortest.
        let is_settled = match &outcome {
            Outcome::Found(path) | Outcome::Partial(path) => {
                query.blockers.is_none()
                    || self.are_open(&path.exact_positions().collect::<Vec<_>>(), &is_wall)
            }
            _ => true,
        };
        if is_settled {
            return Ok(outcome);
        }
        self.with_walls(is_wall)?
            .to_any_goal(workspace, start, query, &goals, trace)
    }

    /// A finder for one query, on a copy of the solver's map that has other walls.
    fn with_walls(&self, is_wall: impl Fn(Point) -> bool) -> Result<Self, Error> {
        let (map, own) = (self.map(), self.engine.choice());
        let grid = Grid::from_fn(map.grid().width(), map.grid().height(), |x, y| {
            is_wall((x, y))
        })?;
        let mut choice = if own.info.editable {
            own.clone()
        } else {
            Choice::from(AUTO)
        };
        choice.setup.purpose = Purpose::OneQuery;
        Ok(Self::from_parts(
            choice.prepare(Map::new(grid, map.rules()))?,
            self.agent,
            None,
        ))
    }

    /// The answer to `query` without its blockers.
    fn to_any_goal(
        &self,
        workspace: &mut Workspace,
        start: Spot,
        query: &Query,
        goals: &[Position],
        mut trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        let grid = self.map().grid();
        let cell_of = |goal: &Position| {
            (
                goal.cell().0.min(grid.width() - 1),
                goal.cell().1.min(grid.height() - 1),
            )
        };
        let is_beside = matches!(query.goal, Goal::Beside(_));
        let mut by_cells = Query::to(
            start.cell,
            if is_beside {
                query.goal.clone()
            } else {
                Goal::Nearest(goals.iter().map(cell_of).collect())
            },
        );
        by_cells.closest = query.closest;
        let task = Task::new(self, &by_cells)?;
        let spots_of = |cells: Vec<grid_core::search::Cell>| -> Vec<Spot> {
            cells.into_iter().map(|cell| cell.point().into()).collect()
        };
        let open = if is_beside {
            spots_of(task.open_goals())
        } else {
            goals
                .iter()
                .filter_map(|&goal| self.spot(Role::Goal, goal).ok())
                .collect()
        };
        if let Some(path) = self.to_cheapest(workspace, start, &open, trace.as_deref_mut())? {
            return Ok(Outcome::Found(path));
        }
        if !query.closest || task.goals.is_empty() {
            return Ok(Outcome::NoPath);
        }
        let closest = ClosestScan::new(&task)
            .advance(&task, &mut { u64::MAX })
            .unwrap_or_default();
        Ok(self
            .to_cheapest(workspace, start, &spots_of(closest), trace)?
            .map_or(Outcome::NoPath, Outcome::Partial))
    }

    /// The path to the first of the cheapest `goals`. Those that are too far to be it are not asked about.
    fn to_cheapest(
        &self,
        workspace: &mut Workspace,
        start: Spot,
        goals: &[Spot],
        mut trace: Option<&mut Trace>,
    ) -> Result<Option<Path>, Error> {
        let mut bounds: BinaryHeap<_> = goals
            .iter()
            .enumerate()
            .map(|(place, goal)| Reverse((ticks_of(start.position.distance(goal.position)), place)))
            .collect();
        let (mut best, mut path) = ((u64::MAX, 0), Path::new());
        let mut shortest = None;
        while let Some(Reverse(bound @ (_, place))) = bounds.pop()
            && bound < best
        {
            if self.find_lines(
                workspace,
                [start, goals[place]],
                &mut path,
                trace.as_deref_mut(),
            )? && (path.cost().ticks(), place) < best
            {
                best = (path.cost().ticks(), place);
                shortest = Some(std::mem::take(&mut path));
            }
        }
        Ok(shortest)
    }
}

fn positions_of(goal: &Goal) -> Vec<Position> {
    match goal {
        &Goal::Cell(cell) => vec![cell.into()],
        &Goal::Position(position) => vec![position],
        Goal::Nearest(cells) => cells.iter().copied().map(Position::from).collect(),
        Goal::NearestPosition(positions) => positions.clone(),
        Goal::Beside(_) => Vec::new(),
    }
}
