//! A query, checked and worked out for one finder.

use std::borrow::Cow;

use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Error, Map, Passage, Point, Role};

use super::beside;
use super::request::{Goal, Query};
use crate::Pathfinder;

const BETWEEN_CELLS: Error = Error::Conflict {
    what: "a position between the cells",
    why: "needs moves at any angle",
};

pub(super) struct Task<'a> {
    pub(super) passage: Passage<'a>,
    pub(super) start: Point,
    /// They are on the map, and may be walls or blocked.
    pub(super) goals: Cow<'a, [Point]>,
    pub(super) closest: bool,
    /// Whether the goals are only there to get close to, since nowhere is beside the target.
    is_shut_in: bool,
}

impl<'a> Task<'a> {
    /// Refuses cells that are off the map, and ends that must be floor and are not.
    pub(super) fn new(finder: &'a Pathfinder, query: &'a Query) -> Result<Self, Error> {
        let grid = finder.map().grid();
        let check_floor = |role, cell| {
            grid.check_floor(role, cell)
                .map_err(|error| finder.explain(error))
        };
        if query.start_position.is_some() {
            return Err(BETWEEN_CELLS);
        }
        check_floor(Role::Start, query.start)?;
        let mut is_shut_in = false;
        let goals = match &query.goal {
            Goal::Cell(cell) if !query.closest => {
                check_floor(Role::Goal, *cell)?;
                std::slice::from_ref(cell).into()
            }
            Goal::Cell(cell) => std::slice::from_ref(cell).into(),
            Goal::Nearest(cells) => cells.into(),
            Goal::Position(_) | Goal::NearestPosition(_) => return Err(BETWEEN_CELLS),
            Goal::Beside(targets) => {
                let mut cells = Vec::new();
                for &target in targets {
                    grid.check_inside(Role::Goal, (target.x, target.y))?;
                    grid.check_rect(target)?;
                    if target.area() > 0 {
                        cells.extend(beside::positions(finder.map(), finder.agent(), target));
                    }
                }
                is_shut_in = cells.is_empty() && query.closest;
                if is_shut_in {
                    cells.extend(targets.iter().flat_map(|target| target.cells()));
                }
                Cow::<[Point]>::from(cells)
            }
        };
        goals
            .iter()
            .try_for_each(|&goal| grid.check_inside(Role::Goal, goal))?;
        let passage = finder.passage(query.blockers.as_ref(), Some(query.start))?;
        Ok(Self {
            passage,
            start: query.start,
            goals,
            closest: query.closest,
            is_shut_in,
        })
    }

    /// The goal, if there is only one and it is neither a wall nor blocked.
    pub(super) fn only_goal(&self) -> Option<Point> {
        match *self.goals {
            [goal] if !self.is_shut_in && !self.passage.is_wall(goal) => Some(goal),
            _ => None,
        }
    }

    pub(super) fn map(&self) -> &'a Map {
        self.passage.map
    }

    /// The goals that are not blocked and are within the start's reach, row by row and each once.
    /// Blockers may still cut them off.
    pub(super) fn open_goals(&self) -> Vec<Cell> {
        if self.is_shut_in {
            return Vec::new();
        }
        let mut reach = self.map().reach(self.start);
        let is_open = |&goal: &Point| reach.contains(goal) && !self.passage.is_wall(goal);
        let mut cells: Vec<Cell> = self
            .goals
            .iter()
            .copied()
            .filter(is_open)
            .map(Cell::new)
            .collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
