//! What can be answered without a search.

use grid_core::{Blockers, Cost, Error, Footprint, Passage, Point, Role};

use crate::{Path, Pathfinder, line};

impl Pathfinder {
    /// Whether the line between two cells' centres crosses no wall, no barrier in its direction and
    /// none of `blockers`, and passes corners only as the corner rule allows.
    ///
    /// The two cells themselves may be walls. The agent's size plays no part. On hexagons it is an
    /// error.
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
            |cell| cell == to || !is_wall(cell),
        ))
    }

    /// Whether a path leads from one cell to the other. It is false if either is a wall.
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
        grid.check_inside(Role::Start, from)?;
        grid.check_inside(Role::Goal, to)?;
        Ok(!grid.is_wall(from) && self.map().with_reach(from, |region| region.contains(to)))
    }

    /// What the rest of `path` costs now, for a unit that has taken `steps` of it. It is `None` if
    /// a wall or one of `blockers` is in the way.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(5, 1)?, Rules::FOUR)?;
    /// let path = finder.find((0, 0), (4, 0))?.expect("the map is empty");
    /// finder.set_wall((1, 0), true)?;
    /// assert_eq!(finder.remaining_cost(&path, 0, None)?, None);
    /// assert_eq!(finder.remaining_cost(&path, 2, None)?.map(Cost::to_f64), Some(2.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn remaining_cost(
        &self,
        path: &Path,
        steps: usize,
        blockers: Option<&Blockers>,
    ) -> Result<Option<Cost>, Error> {
        let rest = path.0.after(steps).ok_or_else(|| {
            Error::Invalid(format!(
                "a path of {} cells has no step {steps}",
                path.cells().count()
            ))
        })?;
        self.cost_if_legal(
            &rest,
            self.passage(blockers, rest.waypoints().first().copied())?,
        )
    }

    /// What it costs to walk through `cells`, each of which lies straight or diagonally from the
    /// one before, or at the end of a link from it. It is `None` if a wall or one of `blockers` is
    /// in the way.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(5, 5)?, Rules::FOUR)?;
    /// let cost = finder.cost_along(&[(0, 0), (4, 0), (4, 1)], None)?;
    /// assert_eq!(cost.map(Cost::to_f64), Some(5.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cost_along(
        &self,
        cells: &[Point],
        blockers: Option<&Blockers>,
    ) -> Result<Option<Cost>, Error> {
        let (map, mut path) = (self.map(), grid_core::Path::new());
        let passage = self.passage(blockers, cells.first().copied())?;
        for &(x, y) in cells {
            map.grid().check_inside(Role::Cell, (x, y))?;
            let &(last_x, last_y) = path.waypoints().last().unwrap_or(&(x, y));
            let is_jump = map
                .grid()
                .topology()
                .links()
                .cost((last_x, last_y), (x, y))
                .is_some()
                && (passage.is_wall((last_x, last_y))
                    || passage.is_wall((x, y))
                    || passage.is_jump((last_x, last_y), (x, y)));
            if !is_jump && x != last_x && y != last_y && x.abs_diff(last_x) != y.abs_diff(last_y) {
                return Err(Error::Invalid(format!(
                    "{x},{y} does not lie straight or diagonally from {last_x},{last_y}"
                )));
            }
            path.go_to((x, y), is_jump);
        }
        self.cost_if_legal(&path, passage)
    }

    fn cost_if_legal(
        &self,
        path: &grid_core::Path,
        passage: Passage,
    ) -> Result<Option<Cost>, Error> {
        let &start = path
            .waypoints()
            .first()
            .ok_or_else(|| Error::Invalid("a path needs at least one cell".to_owned()))?;
        let is_legal = !passage.is_wall(start) && passage.illegal_strides(path).next().is_none();
        is_legal
            .then(|| self.tick().times(self.map().price(path)))
            .transpose()
    }
}
