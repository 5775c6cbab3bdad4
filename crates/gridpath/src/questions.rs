//! What can be answered without a search.

use grid_core::prelude::*;
use grid_core::{Blockers, Error, Footprint, Point, Role};

use crate::Pathfinder;
use crate::walking::line;

impl Pathfinder {
    /// Whether the line between two cells' centres crosses no wall, no barrier in its direction and
    /// none of `blockers`, and passes corners only as the corner rule allows.
    ///
    /// The two cells themselves may be walls. The agent's size plays no part.
    ///
    /// # Errors
    ///
    /// If a cell or a blocker is off the map, and on hexagons.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::from_fn(5, 2, |x, y| (x, y) == (2, 0))?, Rules::FOUR)?;
    /// assert!(finder.line_of_sight((0, 0), (2, 0), None)?);
    /// assert!(!finder.line_of_sight((0, 0), (4, 0), None)?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn line_of_sight(
        &self,
        from: Point,
        to: Point,
        blockers: Option<&Blockers>,
    ) -> Result<bool, Error> {
        let grid = self.grid();
        grid.topology().check_square("a line of sight")?;
        grid.check_inside(Role::Start, from)?;
        grid.check_inside(Role::Goal, to)?;
        let blocked = blockers
            .map(|blockers| blockers.for_agent(grid, Footprint::Square(1), None))
            .transpose()?;
        let is_wall =
            |cell| grid.is_wall(cell) || blocked.is_some_and(|blocked| blocked.contains(cell));
        Ok(line::walk(
            self.rules(),
            grid.topology(),
            from,
            to,
            is_wall,
            |cell, _| cell == to || !is_wall(cell),
        ))
    }

    /// Whether a path leads from one cell to the other. It is false if either is a wall.
    ///
    /// # Errors
    ///
    /// If a cell is off the map.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(5, 1)?, Rules::FOUR)?;
    /// finder.set_wall((2, 0), true)?;
    /// assert!(finder.are_connected((0, 0), (1, 0))? && !finder.are_connected((0, 0), (4, 0))?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn are_connected(&self, from: Point, to: Point) -> Result<bool, Error> {
        let grid = self.map().grid();
        // A point may stand on the edge of a wall, and is then in the floor beside it.
        let (from, to) = self
            .is_any_angle()
            .then(|| self.spots(from, to).ok())
            .flatten()
            .map_or((from, to), |[start, goal]| (start.cell, goal.cell));
        grid.check_inside(Role::Start, from)?;
        grid.check_inside(Role::Goal, to)?;
        Ok(!grid.is_wall(from) && self.map().reach(from).contains(to))
    }
}
