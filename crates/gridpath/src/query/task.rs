//! A query, checked and worked out for one finder.

use std::borrow::Cow;

use grid_core::moves::Direction;
use grid_core::search::Cell;
use grid_core::{Error, Footprint, Map, Moves, Passage, Point, Rect, Role};

use super::request::{Goal, Query};
use crate::Pathfinder;

pub(super) struct Task<'a> {
    pub(super) passage: Passage<'a>,
    pub(super) start: Point,
    /// They are on the map, and may be walls or blocked.
    pub(super) goals: Cow<'a, [Point]>,
    pub(super) closest: bool,
}

impl<'a> Task<'a> {
    /// Refuses cells that are off the map, and ends that must be floor and are not.
    pub(super) fn new(finder: &'a Pathfinder, query: &'a Query) -> Result<Self, Error> {
        let grid = finder.map().grid();
        let check_floor = |role, cell| {
            grid.check_floor(role, cell)
                .map_err(|error| finder.explain(error))
        };
        check_floor(Role::Start, query.start)?;
        let goals = match &query.goal {
            Goal::Cell(cell) if !query.closest => {
                check_floor(Role::Goal, *cell)?;
                std::slice::from_ref(cell).into()
            }
            Goal::Cell(cell) => std::slice::from_ref(cell).into(),
            Goal::Nearest(cells) => cells.into(),
            Goal::Beside(targets) => {
                let mut cells = Vec::new();
                for &target in targets {
                    grid.check_inside(Role::Goal, (target.x, target.y))?;
                    grid.check_rect(target)?;
                    if target.area() > 0 {
                        cells.extend(beside(finder, target));
                    }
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
        })
    }

    pub(super) fn map(&self) -> &'a Map {
        self.passage.map
    }

    /// The goals that are not blocked and are within the start's reach, row by row and each once.
    /// Blockers may still cut them off.
    pub(super) fn open_goals(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.map().with_reach(self.start, |region| {
            let is_open = |&goal: &Point| region.contains(goal) && !self.passage.is_wall(goal);
            self.goals
                .iter()
                .copied()
                .filter(is_open)
                .map(Cell::new)
                .collect()
        });
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

/// The positions from which one step would bring the agent onto `target`.
fn beside(finder: &Pathfinder, target: Rect) -> Vec<Point> {
    let (map, agent) = (finder.map(), finder.agent());
    let (over, disc) = (agent.bounds_over(map.grid(), target), agent.footprint());
    if matches!(disc, Footprint::Square(_)) {
        return ring(map, over).collect();
    }
    let covers = |(x, y): Point| {
        let away = |at: usize, cells: std::ops::Range<usize>| {
            at.abs_diff(at.clamp(cells.start, cells.end - 1)) as isize
        };
        let row = away(y, target.rows());
        disc.rows().contains(&row) && disc.columns(row).contains(&away(x, target.columns()))
    };
    let moves = &Direction::ALL[..if map.rules().moves == Moves::Eight {
        8
    } else {
        4
    }];
    let steps_onto = |cell: Point| {
        moves
            .iter()
            .map(|step| step.step_from(cell))
            .any(|next| over.contains(next) && covers(next))
    };
    over.grown(1, map.grid())
        .cells()
        .filter(|&cell| !covers(cell) && steps_onto(cell))
        .collect()
}

/// The cells of the map that neighbour `rect` under its moves.
fn ring(map: &Map, rect: Rect) -> impl Iterator<Item = Point> {
    let (outer, has_corners) = (rect.grown(1, map.grid()), map.rules().moves == Moves::Eight);
    let columns = if has_corners {
        outer.columns()
    } else {
        rect.columns()
    };
    let rows_beside = [rect.y.wrapping_sub(1), rect.rows().end];
    let columns_beside = [rect.x.wrapping_sub(1), rect.columns().end];
    let above_and_below = columns.flat_map(move |x| rows_beside.map(|y| (x, y)));
    let left_and_right = rect
        .rows()
        .flat_map(move |y| columns_beside.map(|x| (x, y)));
    let hexagons = map.grid().topology().hexagons();
    let is_neighbour = move |cell: Point| {
        hexagons.is_none_or(|layout| {
            Direction::each(layout.directions(cell)).any(|step| rect.contains(step.step_from(cell)))
        })
    };
    above_and_below
        .chain(left_and_right)
        .filter(move |&cell| outer.contains(cell) && is_neighbour(cell))
}
