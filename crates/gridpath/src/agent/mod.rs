mod clearance;
mod round;
mod square;

use grid_core::{Corners, Edit, Error, Fill, Footprint, Grid, Moves, Rect, Rules, Weight};

pub use self::round::Inflation;

/// No map is wider than this many cells.
const MOST_CELLS: f64 = 1e6;

/// What moves: one cell, a square of cells, or a disc.
///
/// A square's position is its top-left cell. A barrier stops it if it stops any of its cells, and
/// it has no room across a thin wall. A disc's position is the cell that it is centred on, and
/// along a path it never comes nearer than its radius to a wall or to the map's edge. Either pays
/// the heaviest weight under it, and takes a link when its position is the link's start.
///
/// Solvers know nothing of agents. They see a [`view`](Self::view) of the grid, with a wall at each
/// position where the agent has no room, and at each of the others what it pays.
///
/// ```
/// use gridpath::{Agent, Grid};
///
/// let grid = Grid::from_fn(9, 5, |x, y| (x, y) == (2, 0))?;
/// let view = Agent::square(2)?.view(&grid, grid.bounds())?;
/// assert!(!view.is_wall((0, 0)) && view.is_wall((1, 0)));
/// let view = Agent::round(1.6)?.view(&grid, grid.bounds())?;
/// assert!(view.is_wall((2, 2)) && !view.is_wall((4, 2)));
/// # Ok::<(), gridpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    size: usize,
    radius: f64,
    inflation: Option<Inflation>,
}

impl Default for Agent {
    fn default() -> Self {
        Self {
            size: 1,
            radius: 0.0,
            inflation: None,
        }
    }
}

impl Agent {
    /// An agent of `size` x `size` cells.
    pub fn square(size: usize) -> Result<Self, Error> {
        Self::new(size, 0.0, None)
    }

    /// A disc with this radius in cells.
    pub fn round(radius: f64) -> Result<Self, Error> {
        Self::new(1, radius, None)
    }

    /// Any agent. One with a radius or an inflation must have the size 1.
    pub fn new(size: usize, radius: f64, inflation: Option<Inflation>) -> Result<Self, Error> {
        let agent = Self {
            size,
            radius,
            inflation,
        };
        let mut lengths = [radius].into_iter().chain(
            inflation
                .into_iter()
                .flat_map(|inflation| [inflation.radius, inflation.scaling]),
        );
        let cause = if size == 0 {
            "an agent's size must be at least 1"
        } else if !lengths.all(|length| length >= 0.0 && length.is_finite()) {
            "a radius and an inflation must be finite numbers of 0 or more"
        } else if size > 1 && agent.is_round() {
            "an agent is square or round: give it a size, or a radius and an inflation"
        } else {
            return Ok(agent);
        };
        Err(Error::Invalid(cause.to_owned()))
    }

    /// The same agent in cells, if its radius and inflation are in a unit of which a cell has
    /// `cell_length`.
    ///
    /// ```
    /// # use gridpath::*;
    /// let inflation = Inflation::new(0.5).with_scaling(10.0);
    /// let robot = Agent::new(1, 0.25, Some(inflation))?.in_cells(0.125)?; // from metres
    /// assert_eq!((robot.size(), robot.radius()), (1, 2.0));
    /// assert_eq!(robot.inflation().map(|inflation| inflation.radius), Some(4.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn in_cells(self, cell_length: f64) -> Result<Self, Error> {
        let inflation = self
            .inflation
            .map(|Inflation { radius, scaling }| Inflation {
                radius: radius / cell_length,
                scaling: scaling * cell_length,
            });
        Self::new(self.size, self.radius / cell_length, inflation)
    }

    /// The cells on its side, which is 1 if it is round.
    pub fn size(self) -> usize {
        self.size
    }

    /// Its radius, which is 0 if it is square.
    pub fn radius(self) -> f64 {
        self.radius
    }

    /// The cost that it pays near walls.
    pub fn inflation(self) -> Option<Inflation> {
        self.inflation
    }

    pub(crate) fn is_round(self) -> bool {
        self.radius > 0.0 || self.inflation.is_some()
    }

    pub(crate) fn footprint(self) -> Footprint {
        if self.radius > 0.5 {
            Footprint::disc(self.radius.min(MOST_CELLS))
        } else {
            Footprint::Square(self.size)
        }
    }

    /// A disc is held to its radius at the centres of cells. That covers the steps between them,
    /// unless those cut corners.
    ///
    /// ```
    /// # use gridpath::*;
    /// let cutting = Rules { corners: Corners::Always, ..Rules::default() };
    /// assert!(Agent::round(2.0)?.check_rules(cutting).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn check_rules(self, rules: Rules) -> Result<(), Error> {
        if self.radius > 0.0 && rules.moves == Moves::Eight && rules.corners != Corners::Never {
            return Err(Error::Invalid(
                "an agent with a radius cannot cut corners: leave the corner rule at never"
                    .to_owned(),
            ));
        }
        Ok(())
    }

    /// How many cells away a wall can matter to a round agent.
    fn reach(self) -> usize {
        let farthest = self
            .radius
            .max(self.inflation.map_or(0.0, |inflation| inflation.radius));
        farthest.min(MOST_CELLS) as usize + 2
    }

    /// The positions at which a change to `rect` of `grid` can matter to it.
    ///
    /// ```
    /// # use gridpath::*;
    /// let (grid, cell) = (Grid::new(8, 8)?, Rect::new((4, 4), 1, 1));
    /// assert_eq!(Agent::square(2)?.positions_near(&grid, cell), Rect::new((3, 3), 2, 2));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn positions_near(self, grid: &Grid, rect: Rect) -> Rect {
        if self.is_round() {
            rect.grown(self.reach(), grid)
        } else {
            square::anchors_over(self.size, rect)
        }
    }

    /// The rectangle around the positions at which it covers some cell of `rect`.
    pub(crate) fn bounds_over(self, grid: &Grid, rect: Rect) -> Rect {
        match self.footprint() {
            Footprint::Square(size) => square::anchors_over(size, rect),
            disc @ Footprint::Disc(_) => rect.grown(disc.rows().end as usize - 1, grid),
        }
    }

    /// For each of `positions`, row by row: whether it has no room there, and what it pays, unless
    /// that is 1 everywhere.
    fn ground(
        self,
        grid: &Grid,
        positions: Rect,
    ) -> Result<(Vec<bool>, Option<Vec<Weight>>), Error> {
        if !self.is_round() {
            if self.size > 1 {
                grid.topology().check_square("a square agent")?;
            }
            let weights = grid
                .weights()
                .map(|_| square::heaviest(grid, self.size, positions));
            return Ok((square::blocked(grid, self.size, positions), weights));
        }
        grid.topology().check_square("a radius or an inflation")?;
        if grid.topology().barrier_count() > 0 {
            return Err(Error::Invalid(
                "a radius and an inflation are measured to walls, so the map cannot have barriers"
                    .to_owned(),
            ));
        }
        round::ground(
            grid,
            positions,
            self.radius.min(MOST_CELLS),
            self.inflation,
            self.reach(),
        )
    }

    /// The part `positions` of `grid`, as solvers see it for this agent. Only a view of the whole
    /// has a topology.
    pub fn view(self, grid: &Grid, positions: Rect) -> Result<Grid, Error> {
        grid.check_rect(positions)?;
        let (blocked, weights) = self.ground(grid, positions)?;
        let mut view = Grid::from_fn(positions.width, positions.height, |x, y| {
            blocked[y * positions.width + x]
        })?;
        if let Some(weights) = weights {
            view.set_all_weights(weights)?;
        }
        if positions == grid.bounds() {
            view.set_hexagons(grid.topology().hexagons())?;
            for link in grid.topology().links().iter() {
                view.set_link(link.from, link.to, Some(link.cost.to_f64()))?;
            }
            for barrier in grid.topology().barriers() {
                square::steps_across(grid, self.size, barrier)
                    .try_for_each(|(from, to)| view.set_barrier(from, to, true))?;
            }
        }
        Ok(view)
    }

    /// What an `edit` that `grid` already has does to the view.
    pub(crate) fn view_of_edit(self, grid: &Grid, edit: &Edit) -> Result<Vec<Edit>, Error> {
        let positions = self.positions_near(grid, edit.rect());
        let (blocked, weights) = self.ground(grid, positions)?;
        let walls = Edit::Walls(positions, Fill::Each(blocked));
        let weights = Edit::Weights(
            positions,
            weights.map_or(Fill::All(Weight::ONE), Fill::Each),
        );
        Ok(match *edit {
            Edit::Walls(..) if self.inflation.is_some() => vec![weights, walls],
            Edit::Walls(..) => vec![walls],
            Edit::Weights(..) => vec![weights],
            Edit::Barrier(from, to, _) => {
                let barrier = |step: (_, _)| {
                    Edit::Barrier(step.0, step.1, square::is_barred(grid, self.size, step))
                };
                square::steps_across(grid, self.size, (from, to))
                    .map(barrier)
                    .chain([walls])
                    .collect()
            }
            _ => vec![edit.clone()],
        })
    }

    /// An error about the view, with "no room" in place of "wall" where the cell of `grid` itself
    /// is floor.
    ///
    /// ```
    /// # use gridpath::*;
    /// let (grid, agent) = (Grid::new(8, 8)?, Agent::square(2)?);
    /// let error = agent.view(&grid, grid.bounds())?.check_floor(Role::Start, (7, 7)).unwrap_err();
    /// assert!(agent.explain(&grid, error).to_string().contains("room"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn explain(self, grid: &Grid, error: Error) -> Error {
        match error {
            Error::Wall { role, cell } if !grid.is_wall(cell) && self.is_round() => {
                Error::TooNear { role, cell }
            }
            Error::Wall { role, cell } if !grid.is_wall(cell) => Error::NoRoom {
                role,
                cell,
                size: self.size,
            },
            other => other,
        }
    }
}
