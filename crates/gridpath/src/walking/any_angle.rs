//! Whether a path at any angle can still be taken.

use grid_core::any_angle::{Position, Spot, is_clear, ticks_of};
use grid_core::prelude::*;
use grid_core::{Blockers, Cost, Error, Point, Role};

use crate::{Path, Pathfinder};

impl Pathfinder {
    /// Which cells are walls or blocked to an agent at `start`. None that it is on is blocked.
    pub(crate) fn walls_from<'a>(
        &'a self,
        start: Position,
        blockers: Option<&'a Blockers>,
    ) -> Result<impl Fn(Point) -> bool + 'a, Error> {
        let own = self.spot(Role::Start, start).ok().map(|spot| spot.cell);
        let (passage, (x, y)) = (self.passage(blockers, own)?, start.to_f64());
        // A square is on the cells that it overlaps, and a point on a wall's edge on those that it touches.
        let (is_square, is_on_an_edge) = (self.agent.size() > 0, own != Some(start.cell()));
        let covers = move |cell: usize, at: f64| {
            let past = at - cell as f64;
            if is_square {
                past.abs() < 1.0
            } else {
                is_on_an_edge && (0.0..=1.0).contains(&past)
            }
        };
        let is_under = move |cell: Point| covers(cell.0, x) && covers(cell.1, y);
        Ok(move |cell| {
            passage.is_wall(cell) && (passage.map.grid().is_wall(cell) || !is_under(cell))
        })
    }

    /// Whether the agent can be at each of `positions`, and slide from each to the next.
    pub(crate) fn are_open(&self, positions: &[Position], is_wall: &dyn Fn(Point) -> bool) -> bool {
        let moves = self.map().rules().moves;
        let spots: Result<Vec<Spot>, _> = positions
            .iter()
            .map(|&position| Spot::at(position, moves, is_wall))
            .collect();
        spots.is_ok_and(|spots| {
            spots
                .windows(2)
                .all(|leg| is_clear(moves, leg[0], leg[1], is_wall))
        })
    }

    /// The length of the lines through `positions`, of which there is at least one, unless something is in the way.
    pub(super) fn length_through(
        &self,
        positions: &[Position],
        blockers: Option<&Blockers>,
    ) -> Result<Option<Cost>, Error> {
        let length = positions
            .windows(2)
            .map(|leg| leg[0].distance(leg[1]))
            .sum();
        let is_open = self.are_open(positions, &self.walls_from(positions[0], blockers)?);
        is_open
            .then(|| self.map().tick().times(ticks_of(length)))
            .transpose()
    }

    /// The path along the lines through `positions`. It is an error if something is in the way.
    pub(super) fn path_through(
        &self,
        positions: &[Position],
        blockers: Option<&Blockers>,
    ) -> Result<Path, Error> {
        let mut path = Path::new();
        let Some((&start, &goal)) = positions.first().zip(positions.last()) else {
            return Ok(path);
        };
        let cost = self
            .length_through(positions, blockers)?
            .ok_or(Error::NoWay {
                from: start.cell(),
                to: goal.cell(),
            })?;
        let lines = path.lines_mut();
        lines.extend_turns(positions.iter().map(|position| position.cell()));
        lines.set_cost(cost);
        path.finish_lines(
            self.map(),
            [self.spot(Role::Start, start)?, self.spot(Role::Goal, goal)?],
        );
        Ok(path)
    }
}
