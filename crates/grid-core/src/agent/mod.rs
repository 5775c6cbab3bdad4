mod clearance;
mod round;
mod square;

use crate::prelude::*;
use crate::{Corners, Edit, Error, Fill, Footprint, Grid, Moves, Rect, Rules, Weight};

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
/// Solvers know nothing of agents. They see a view of the grid, with a wall at each
/// position where the agent has no room, and at each of the others what it pays.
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
    /// An agent of `size` x `size` cells. One of size 0 is a point, which needs [`Moves::Any`].
    ///
    /// # Errors
    ///
    /// If a size or a length is out of range, or they do not go together.
    pub fn square(size: usize) -> Result<Self, Error> {
        Self::new(size, 0.0, None)
    }

    /// A disc with this radius in cells.
    ///
    /// # Errors
    ///
    /// If a size or a length is out of range, or they do not go together.
    pub fn round(radius: f64) -> Result<Self, Error> {
        Self::new(1, radius, None)
    }

    /// Any agent. One with a radius or an inflation must have the size 1.
    ///
    /// # Errors
    ///
    /// If a size or a length is out of range, or they do not go together.
    pub fn new(size: usize, radius: f64, inflation: Option<Inflation>) -> Result<Self, Error> {
        let agent = Self {
            size,
            radius,
            inflation,
        };
        let lengths = inflation
            .into_iter()
            .flat_map(|inflation| [inflation.radius, inflation.scaling]);
        if let Some(given) = lengths
            .chain([radius])
            .find(|length| !(0.0..f64::INFINITY).contains(length))
        {
            Err(Error::OutOfRange {
                what: "a radius and an inflation",
                given,
                allowed: "finite numbers of 0 or more",
            })
        } else if size != 1 && agent.is_round() {
            Err(Error::Conflict {
                what: "an agent",
                why: "is square or round: give it a size, or a radius and an inflation",
            })
        } else {
            Ok(agent)
        }
    }

    /// The same agent in cells, if its radius and inflation are in a unit of which a cell has
    /// `cell_length`.
    ///
    /// # Errors
    ///
    /// If a size or a length is out of range, or they do not go together.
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

    /// How many cells away a wall can matter to a round agent.
    fn reach(self) -> usize {
        let farthest = self
            .radius
            .max(self.inflation.map_or(0.0, |inflation| inflation.radius));
        farthest.min(MOST_CELLS) as usize + 2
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
            return Err(Error::Conflict {
                what: "a radius and an inflation",
                why: "are measured to walls, so the map cannot have barriers",
            });
        }
        round::ground(
            grid,
            positions,
            self.radius.min(MOST_CELLS),
            self.inflation,
            self.reach(),
        )
    }
}

/// What solvers and front ends need of an [`Agent`], and users do not.
#[easy_ext::ext(AgentParts)]
pub impl Agent {
    /// The cells that it covers.
    fn footprint(self) -> Footprint {
        if self.radius > 0.5 {
            Footprint::disc(self.radius.min(MOST_CELLS))
        } else {
            Footprint::Square(self.size.max(1))
        }
    }

    /// Whether solvers see the grid as it is.
    fn needs_no_view(self) -> bool {
        self.size <= 1 && !self.is_round()
    }

    /// `rules` as solvers see them, unless they do not suit it.
    fn rules_for(self, rules: Rules) -> Result<Rules, Error> {
        if self.size == 0 {
            let refusal = Error::Conflict {
                what: "an agent of size 0",
                why: "is a point, which moves only at any angle",
            };
            return rules
                .is_any_angle()
                .then_some(Rules {
                    moves: Moves::AnyForPoint,
                    ..rules
                })
                .ok_or(refusal);
        }
        if rules.is_any_angle() && self.inflation.is_some() {
            return Err(Error::Conflict {
                what: "a path at any angle",
                why: "cannot pay an inflation: with one, smooth a path of 8 moves",
            });
        }
        // A disc is held to its radius at the centres of cells. That covers the steps between them,
        // unless those cut corners.
        if self.radius > 0.0 && rules.moves == Moves::Eight && rules.corners != Corners::Never {
            return Err(Error::Conflict {
                what: "an agent with a radius",
                why: "cannot cut corners: leave the corner rule at never",
            });
        }
        Ok(rules)
    }

    /// The positions at which a change to `rect` of `grid` can matter to it.
    fn positions_near(self, grid: &Grid, rect: Rect) -> Rect {
        if self.is_round() {
            rect.grown(self.reach(), grid)
        } else {
            square::anchors_over(self.size.max(1), rect)
        }
    }

    /// The rectangle around the positions at which it covers some cell of `rect`.
    fn bounds_over(self, grid: &Grid, rect: Rect) -> Rect {
        match self.footprint() {
            Footprint::Square(size) => square::anchors_over(size, rect),
            disc @ Footprint::Disc(_) => rect.grown(disc.rows().end as usize - 1, grid),
        }
    }

    /// The part `positions` of `grid`, as solvers see it for this agent. Only a view of the whole
    /// has a topology.
    fn view(self, grid: &Grid, positions: Rect) -> Result<Grid, Error> {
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
    fn view_of_edit(self, grid: &Grid, edit: &Edit) -> Result<Vec<Edit>, Error> {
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
    fn explain(self, grid: &Grid, error: Error) -> Error {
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
