use crate::{Error, Grid, Point, Rect, Weight};

/// What the cells of a rectangle become.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fill<T> {
    /// All the same.
    All(T),
    /// One value for each cell, row by row.
    Each(Vec<T>),
}

impl<T: Copy + PartialEq> Fill<T> {
    /// `value` of each cell of `rect`.
    pub fn from_fn(rect: Rect, mut value: impl FnMut(Point) -> T) -> Self {
        // Most edits are of one cell, and should not allocate.
        if rect.area() == 1 {
            Self::All(value((rect.x, rect.y)))
        } else {
            Self::Each(rect.cells().map(value).collect())
        }
    }

    /// Each cell of `rect` with its value.
    pub fn over(&self, rect: Rect) -> impl Iterator<Item = (Point, T)> {
        rect.cells().enumerate().map(|(index, cell)| match self {
            Self::All(value) => (cell, *value),
            Self::Each(values) => (cell, values[index]),
        })
    }

    fn check(&self, rect: Rect) -> Result<(), Error> {
        match self {
            Self::Each(values) if values.len() != rect.area() => Err(Error::Invalid(format!(
                "an edit of {} cells cannot take {} values",
                rect.area(),
                values.len()
            ))),
            _ => Ok(()),
        }
    }
}

/// A change to a rectangle of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// True makes a cell a wall, and false floor. It keeps its weight either way.
    Walls(Rect, Fill<bool>),
    /// Sets the weights, under walls too.
    Weights(Rect, Fill<Weight>),
}

impl Edit {
    /// The cells that it sets.
    #[inline]
    pub fn rect(&self) -> Rect {
        match self {
            Self::Walls(rect, _) | Self::Weights(rect, _) => *rect,
        }
    }

    /// Refuses an edit that does not fit `grid`.
    pub fn check(&self, grid: &Grid) -> Result<(), Error> {
        grid.check_rect(self.rect())?;
        match self {
            Self::Walls(rect, walls) => walls.check(*rect),
            Self::Weights(rect, weights) => weights.check(*rect),
        }
    }

    /// The edit that would take this one back, or `None` if this one would change nothing in
    /// `grid`.
    pub fn undoing(&self, grid: &Grid) -> Result<Option<Self>, Error> {
        self.check(grid)?;
        Ok(match *self {
            Self::Walls(rect, ref walls) => {
                let changes = walls
                    .over(rect)
                    .any(|(cell, wall)| wall != grid.is_wall(cell));
                changes.then(|| Self::Walls(rect, Fill::from_fn(rect, |cell| grid.is_wall(cell))))
            }
            Self::Weights(rect, ref weights) => {
                let changes = weights
                    .over(rect)
                    .any(|(cell, weight)| weight != grid.weight(cell));
                changes.then(|| Self::Weights(rect, Fill::from_fn(rect, |cell| grid.weight(cell))))
            }
        })
    }

    /// Makes it in `grid`. On an error nothing has changed.
    pub fn apply(&self, grid: &mut Grid) -> Result<(), Error> {
        self.check(grid)?;
        match *self {
            Self::Walls(rect, ref walls) => grid.write_walls(rect, walls.over(rect)),
            Self::Weights(rect, ref weights) => grid.write_weights(rect, weights.over(rect)),
        }
        Ok(())
    }
}
