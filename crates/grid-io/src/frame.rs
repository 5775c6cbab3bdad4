use grid_core::{Error, Grid, Point, Role};

/// The coordinates that a map's own tools use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// What the file calls the top-left cell. Only infinite Tiled maps have other than `(0, 0)`.
    pub origin: (i64, i64),
    /// Where a ROS map lies in the world.
    pub world: Option<World>,
}

impl Frame {
    /// The cell that the user calls `(x, y)`.
    pub fn cell(&self, grid: &Grid, role: Role, (x, y): (i64, i64)) -> Result<Point, Error> {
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
                Error::Invalid(format!(
                    "{role} {x},{y} is outside the map, whose width is {width} and height \
                 {height}{corner}"
                ))
            })
    }

    /// [`cell`](Self::cell) for numbers that must be whole.
    pub(crate) fn whole_cell(
        &self,
        grid: &Grid,
        role: Role,
        (x, y): (f64, f64),
    ) -> Result<Point, Error> {
        match [x, y].into_iter().find(|number| number.fract() != 0.0) {
            Some(number) => Err(Error::Invalid(format!(
                "{role} {x},{y} is not a cell: `{number}` is not a whole number"
            ))),
            None => self.cell(grid, role, (x as i64, y as i64)),
        }
    }

    /// The cell at a position as the user gives it.
    pub fn locate(&self, grid: &Grid, role: Role, position: (f64, f64)) -> Result<Point, Error> {
        self.whole_cell(grid, role, position)
    }

    /// What the user calls `cell`.
    pub fn position(&self, (x, y): Point) -> (i64, i64) {
        (x as i64 + self.origin.0, y as i64 + self.origin.1)
    }

    /// `error`, with its cell named as the user knows it.
    pub fn explain(&self, error: Error) -> Error {
        let (Error::Wall { cell, .. } | Error::NoRoom { cell, .. }) = error else {
            return error;
        };
        let (x, y) = self.position(cell);
        Error::Invalid(error.to_string().replacen(
            &format!("{},{}", cell.0, cell.1),
            &format!("{x},{y}"),
            1,
        ))
    }
}

/// The pose and scale of a ROS map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    /// Metres a cell.
    pub resolution: f64,
    /// The lower-left corner in metres, and the map's rotation about it in radians, anticlockwise.
    pub origin: [f64; 3],
}

impl World {
    /// The column and row of the cell that holds a point in metres. They may be off the grid.
    pub fn cell_at(&self, grid: &Grid, (x, y): (f64, f64)) -> (i64, i64) {
        let ((sin, cos), x, y) = (
            self.origin[2].sin_cos(),
            x - self.origin[0],
            y - self.origin[1],
        );
        // A point on an edge belongs to the cell after it, though division may round it just short.
        let cells = |metres: f64| (metres / self.resolution + 1e-9).floor() as i64;
        (
            cells(x * cos + y * sin),
            (grid.height() as i64 - 1).saturating_sub(cells(y * cos - x * sin)),
        )
    }

    /// The centre of `cell` in metres, to the nanometre.
    pub fn centre(&self, grid: &Grid, (x, y): Point) -> (f64, f64) {
        let (x, y) = (
            (x as f64 + 0.5) * self.resolution,
            ((grid.height() - y) as f64 - 0.5) * self.resolution,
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
