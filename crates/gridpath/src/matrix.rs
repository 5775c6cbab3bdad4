//! The costs among many cells.

use grid_core::{Cost, Error, Point, Workspace};

use crate::Pathfinder;

impl Pathfinder {
    /// The cost from each of `cells` to each, as `costs[from][to]`, with `None` where there is no
    /// path.
    ///
    /// # Errors
    ///
    /// If an end is a wall or off the map, or the cost is too large to hold.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(3, 1)?, Rules::FOUR)?;
    /// finder.set_weight((2, 0), 5.0)?;
    /// let costs = finder.cost_matrix(&[(0, 0), (2, 0)])?;
    /// assert_eq!(costs[0][1].map(Cost::to_f64), Some(6.0));
    /// assert_eq!(costs[1][0].map(Cost::to_f64), Some(2.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cost_matrix(&mut self, cells: &[Point]) -> Result<Vec<Vec<Option<Cost>>>, Error> {
        self.in_own_workspace(|finder, workspace| {
            cells
                .iter()
                .map(|&start| finder.costs_in(workspace, start, cells))
                .collect()
        })
    }

    /// One row of a [`cost_matrix`](Self::cost_matrix), on a shared finder: the cost from `start`
    /// to each of `goals`.
    ///
    /// # Errors
    ///
    /// If an end is a wall or off the map, or the cost is too large to hold.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::from_fn(4, 1, |x, _| x == 2)?, Rules::FOUR)?;
    /// let costs = finder.costs_in(&mut Workspace::new(), (0, 0), &[(1, 0), (3, 0)])?;
    /// assert!(matches!(costs[..], [Some(_), None]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn costs_in(
        &self,
        workspace: &mut Workspace,
        start: Point,
        goals: &[Point],
    ) -> Result<Vec<Option<Cost>>, Error> {
        if self.is_any_angle() {
            return goals
                .iter()
                .map(|&goal| self.cost_in(workspace, start, goal))
                .collect();
        }
        self.engine
            .costs(workspace, start, goals)
            .map_err(|error| self.explain(error))
    }
}
