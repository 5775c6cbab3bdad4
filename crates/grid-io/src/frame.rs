use std::fmt;

use grid_core::{Error, Grid, Point, Role};

/// The coordinates that a map's own tools use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// What the file calls the top-left cell. Only infinite Tiled maps have other than `(0, 0)`.
    pub origin: (i64, i64),
    /// Where a ROS map or an ESRI grid lies in the world.
    pub world: Option<World>,
    /// How the user gives positions.
    pub positions: Positions,
}

/// What the two numbers of a position are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Positions {
    /// A column and a row. A square agent is placed by its top-left cell.
    #[default]
    Cells,
    /// Metres in the map's own frame, to the centre of the agent.
    Metres {
        /// The cells on the agent's side, which is 1 unless it is a larger square.
        agent_size: usize,
    },
}

/// Why a position means no cell.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum FrameError {
    #[error("{role} {x},{y} is outside the map, {extent}")]
    Outside {
        role: Role,
        x: f64,
        y: f64,
        extent: String,
    },
    #[error("{role} {x},{y} is not a cell: `{number}` is not a whole number")]
    NotWhole {
        role: Role,
        x: f64,
        y: f64,
        number: f64,
    },
    #[error("metres need a map with a scale: a ROS map or an ESRI grid")]
    NoScale,
    #[error(
        "the map's .prj gives its coordinates in {0}, and not in metres: work in cells, or project \
         it to a system in metres"
    )]
    NotMetres(Unit),
}

impl Frame {
    /// The cell that the user calls `(x, y)`.
    pub fn cell(&self, grid: &Grid, role: Role, (x, y): (i64, i64)) -> Result<Point, FrameError> {
        let offset = |value: i64, origin| usize::try_from(value.checked_sub(origin)?).ok();
        offset(x, self.origin.0)
            .zip(offset(y, self.origin.1))
            .filter(|&cell| grid.contains(cell))
            .ok_or_else(|| {
                let (width, height, (left, top)) = (grid.width(), grid.height(), self.origin);
                let corner = if self.origin == (0, 0) {
                    String::new()
                } else {
                    format!(", from {left},{top}")
                };
                let extent = format!("whose width is {width} and height {height}{corner}");
                FrameError::Outside {
                    role,
                    x: x as f64,
                    y: y as f64,
                    extent,
                }
            })
    }

    /// [`cell`](Self::cell) for numbers that must be whole.
    pub(crate) fn whole_cell(
        &self,
        grid: &Grid,
        role: Role,
        (x, y): (f64, f64),
    ) -> Result<Point, FrameError> {
        match [x, y].into_iter().find(|number| number.fract() != 0.0) {
            Some(number) => Err(FrameError::NotWhole { role, x, y, number }),
            None => self.cell(grid, role, (x as i64, y as i64)),
        }
    }

    /// The cell at a position as the user gives it.
    pub fn locate(
        &self,
        grid: &Grid,
        role: Role,
        position: (f64, f64),
    ) -> Result<Point, FrameError> {
        let Some((world, reach)) = self.metres() else {
            return self.whole_cell(grid, role, position);
        };
        let (x, y) = world.cell_within(grid, position, reach);
        let cell = usize::try_from(x).ok().zip(usize::try_from(y).ok());
        cell.filter(|&cell| grid.contains(cell)).ok_or_else(|| {
            let ((x, y), corner) = (position, world.origin);
            let [width, height] =
                [grid.width(), grid.height()].map(|cells| (cells as f64 * world.resolution) as f32);
            let extent = format!(
                "which is {width} m by {height} m from {},{}",
                corner[0], corner[1]
            );
            FrameError::Outside { role, x, y, extent }
        })
    }

    /// Where the map lies, unless it has no scale or one in another unit.
    pub fn world_in_metres(&self) -> Result<World, FrameError> {
        match self.world {
            Some(world) if world.unit == Unit::Metres => Ok(world),
            Some(World { unit, .. }) => Err(FrameError::NotMetres(unit)),
            None => Err(FrameError::NoScale),
        }
    }

    /// The same frame with other positions. Metres need a map that has a scale.
    pub fn with_positions(self, positions: Positions) -> Result<Self, FrameError> {
        if positions != Positions::Cells {
            self.world_in_metres()?;
        }
        Ok(Self { positions, ..self })
    }

    /// If positions are in metres: the world, and the cells from the centre of the agent's top-left
    /// cell to its own.
    fn metres(&self) -> Option<(World, f64)> {
        let Positions::Metres { agent_size } = self.positions else {
            return None;
        };
        Some((self.world?, agent_size.saturating_sub(1) as f64 / 2.0))
    }

    /// The user's lengths in one cell: its metres, or 1.
    pub fn scale(&self) -> f64 {
        self.metres().map_or(1.0, |(world, _)| world.resolution)
    }

    /// The inverse of [`locate`](Self::locate). In metres it is the centre of an agent at `cell`.
    pub fn place(&self, grid: &Grid, cell: Point) -> (f64, f64) {
        match self.metres() {
            Some((world, reach)) => {
                world.point(grid, (cell.0 as f64 + reach, cell.1 as f64 + reach))
            }
            None => (self.position(cell).0 as f64, self.position(cell).1 as f64),
        }
    }

    /// As [`locate`](Self::locate), but not rounded to a cell, and perhaps off the map.
    pub fn in_cells(&self, grid: &Grid, (x, y): (f64, f64)) -> (f64, f64) {
        let (Some(world), Positions::Metres { agent_size }) = (self.world, self.positions) else {
            return (x - self.origin.0 as f64, y - self.origin.1 as f64);
        };
        let ((right, up), half) = (world.cells_from_origin((x, y)), agent_size as f64 / 2.0);
        (right - half, grid.height() as f64 - up - half)
    }

    /// The inverse of [`in_cells`](Self::in_cells).
    pub fn of_cells(&self, grid: &Grid, (x, y): (f64, f64)) -> (f64, f64) {
        let (Some(world), Positions::Metres { agent_size }) = (self.world, self.positions) else {
            return (x + self.origin.0 as f64, y + self.origin.1 as f64);
        };
        let reach = (agent_size as f64 - 1.0) / 2.0;
        world.point(grid, (x + reach, y + reach))
    }

    /// What the user calls `cell`.
    pub fn position(&self, (x, y): Point) -> (i64, i64) {
        (x as i64 + self.origin.0, y as i64 + self.origin.1)
    }

    /// The message of `error`, with its cell named as the user knows it.
    pub fn explain(&self, grid: &Grid, error: &Error) -> String {
        error.worded(&|cell| {
            let (x, y) = self.place(grid, cell);
            format!("{x},{y}")
        })
    }
}

/// What a map's coordinates count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Unit {
    Metres,
    Degrees,
    Feet,
    Other,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Metres => "m",
            Self::Degrees => "degrees",
            Self::Feet => "feet",
            Self::Other => "unknown units",
        })
    }
}

/// The pose and scale of a ROS map or an ESRI grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    /// The side of a cell.
    pub resolution: f64,
    /// The lower-left corner, and the map's rotation about it in radians, anticlockwise.
    pub origin: [f64; 3],
    /// What those lengths count.
    pub unit: Unit,
}

impl World {
    /// The column and row of the cell that holds a point in metres. They may be off the grid.
    pub fn cell_at(&self, grid: &Grid, point: (f64, f64)) -> (i64, i64) {
        self.cell_within(grid, point, 0.0)
    }

    /// The cell that lies `reach` cells to the left of and above a point.
    fn cell_within(&self, grid: &Grid, position: (f64, f64), reach: f64) -> (i64, i64) {
        let (right, up) = self.cells_from_origin(position);
        // A point on an edge belongs to the cell after it, though division may round it just short.
        let whole = |cells: f64| (cells + 1e-9).floor() as i64;
        (
            whole(right - reach),
            (grid.height() as i64 - 1).saturating_sub(whole(up + reach)),
        )
    }

    /// The cells to the right of the lower-left corner, and up from it.
    fn cells_from_origin(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let ((sin, cos), x, y) = (
            self.origin[2].sin_cos(),
            x - self.origin[0],
            y - self.origin[1],
        );
        (
            (x * cos + y * sin) / self.resolution,
            (y * cos - x * sin) / self.resolution,
        )
    }

    /// The centre of `cell` in metres, to the nanometre.
    pub fn centre(&self, grid: &Grid, (x, y): Point) -> (f64, f64) {
        self.point(grid, (x as f64, y as f64))
    }

    fn point(&self, grid: &Grid, (x, y): (f64, f64)) -> (f64, f64) {
        let (x, y) = (
            (x + 0.5) * self.resolution,
            (grid.height() as f64 - y - 0.5) * self.resolution,
        );
        let ((sin, cos), round) = (self.origin[2].sin_cos(), |metres: f64| {
            (metres * 1e9).round() / 1e9
        });
        (
            round(self.origin[0] + x * cos - y * sin),
            round(self.origin[1] + x * sin + y * cos),
        )
    }
}
