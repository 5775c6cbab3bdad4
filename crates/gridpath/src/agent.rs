use grid_core::{Engine, Error, Grid, Rect};

/// An agent larger than a cell. Solvers see a grid whose walls are the cells where its top-left cell cannot be.
pub(crate) struct Agent {
    size: usize,
    /// The walls as the user gave them.
    pub(crate) grid: Grid,
}

impl Agent {
    /// The agent, and the grid that solvers should see.
    pub(crate) fn new(grid: Grid, size: usize) -> Result<(Self, Grid), Error> {
        let blocked = blocked(&grid, size, grid.bounds(), |x, y| grid.is_wall((x, y)));
        let mut seen = grid.clone();
        for (cell, _) in grid.bounds().cells().zip(blocked).filter(|&(_, blocked)| blocked) {
            seen.set_wall(cell, true)?;
        }
        Ok((Self { size, grid }, seen))
    }

    pub(crate) fn set_walls(&mut self, engine: &mut Engine, rect: Rect, wall: bool) -> Result<(), Error> {
        self.grid.check_rect(rect)?;
        let corner = (rect.x.saturating_sub(self.size - 1), rect.y.saturating_sub(self.size - 1));
        let anchors = Rect::new(corner, rect.columns().end - corner.0, rect.rows().end - corner.1);
        let edited = |x, y| {
            if rect.columns().contains(&x) && rect.rows().contains(&y) { wall } else { self.grid.is_wall((x, y)) }
        };
        let blocked = blocked(&self.grid, self.size, anchors, edited);
        engine.set_walls(anchors, |x, y| blocked[anchors.index((x, y))])?;
        rect.cells().try_for_each(|cell| self.grid.set_wall(cell, wall))
    }

    /// Says "no room" in place of "wall" where the cell itself is floor.
    pub(crate) fn explain(&self, error: Error) -> Error {
        match error {
            Error::Wall { role, cell } if !self.grid.is_wall(cell) => Error::NoRoom { role, cell, size: self.size },
            other => other,
        }
    }
}

/// For each cell of `anchors`, row by row: whether the square anchored there meets a wall or the edge.
fn blocked(grid: &Grid, size: usize, anchors: Rect, is_wall: impl Fn(usize, usize) -> bool) -> Vec<bool> {
    let covered = anchors.grown(size - 1, grid);
    let mut blocked = vec![true; anchors.width * anchors.height];
    // For each column, how many rows from here down are wide enough.
    let mut rows_clear = vec![0; covered.columns().end - anchors.x];
    for y in (anchors.y..covered.rows().end).rev() {
        let mut columns_clear = 0;
        for (column, rows) in rows_clear.iter_mut().enumerate().rev() {
            columns_clear = if is_wall(anchors.x + column, y) { 0 } else { columns_clear + 1 };
            *rows = if columns_clear >= size { *rows + 1 } else { 0 };
            if column < anchors.width && anchors.rows().contains(&y) {
                blocked[anchors.index((anchors.x + column, y))] = *rows < size;
            }
        }
    }
    blocked
}
