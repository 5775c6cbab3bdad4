use crate::prelude::*;
use crate::{Error, Grid, LinkCost, Point, Rect, Weight};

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

    fn check(&self, rect: Rect) -> Result<(), Error> {
        match self {
            Self::Each(values) => Error::check_length("the edit", values.len(), rect.area()),
            Self::All(_) => Ok(()),
        }
    }
}

/// A change to a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// True makes a cell a wall, and false floor. It keeps its weight either way.
    Walls(Rect, Fill<bool>),
    /// Sets the weights, under walls too.
    Weights(Rect, Fill<Weight>),
    /// True forbids the step from the first cell to the second, and false allows it again.
    Barrier(Point, Point, bool),
    /// Makes the link from the first cell to the second, at this cost. `None` removes it.
    Link(Point, Point, Option<LinkCost>),
}

impl Edit {
    /// Makes an edit that has passed its [`check`](Self::check).
    pub(crate) fn write(&self, grid: &mut Grid) {
        match *self {
            Self::Walls(rect, ref walls) => grid.write_walls(rect, walls.over(rect)),
            Self::Weights(rect, ref weights) => grid.write_weights(rect, weights.over(rect)),
            Self::Barrier(from, to, is_barred) => {
                grid.topology_mut().write_barrier(from, to, is_barred);
            }
            Self::Link(from, to, cost) => grid.topology_mut().write_link(from, to, cost),
        }
    }
}

/// What solvers and front ends need of a [`Fill`], and users do not.
#[easy_ext::ext(FillParts)]
pub impl<T: Copy + PartialEq> Fill<T> {
    /// Each cell of `rect` with its value.
    fn over(&self, rect: Rect) -> impl Iterator<Item = (Point, T)> {
        rect.cells().enumerate().map(|(index, cell)| match self {
            Self::All(value) => (cell, *value),
            Self::Each(values) => (cell, values[index]),
        })
    }
}

/// What solvers and front ends need of an [`Edit`], and users do not.
#[easy_ext::ext(EditParts)]
pub impl Edit
where
    Self: Sized,
{
    /// The cells that it sets. For a barrier they are its two sides, and for a link its start.
    #[inline]
    fn rect(&self) -> Rect {
        match self {
            Self::Walls(rect, _) | Self::Weights(rect, _) => *rect,
            Self::Barrier(from, to, _) => Rect::around([*from, *to]),
            Self::Link(from, ..) => (*from).into(),
        }
    }

    /// Refuses an edit that does not fit `grid`.
    fn check(&self, grid: &Grid) -> Result<(), Error> {
        match *self {
            Self::Walls(rect, ref walls) => grid.check_rect(rect).and_then(|()| walls.check(rect)),
            Self::Weights(rect, ref weights) => {
                grid.check_rect(rect).and_then(|()| weights.check(rect))
            }
            Self::Barrier(from, to, _) => grid.topology().check_barrier(from, to),
            Self::Link(from, to, _) => grid.topology().check_link(from, to),
        }
    }

    /// The edit that would take this one back, or `None` if this one would change nothing in
    /// `grid`.
    fn undoing(&self, grid: &Grid) -> Result<Option<Self>, Error> {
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
            Self::Barrier(from, to, is_barred) => {
                let was_barred = grid.topology().has_barrier(from, to);
                (was_barred != is_barred).then_some(Self::Barrier(from, to, was_barred))
            }
            Self::Link(from, to, cost) => {
                let old = grid.topology().links().cost(from, to);
                (old != cost).then_some(Self::Link(from, to, old))
            }
        })
    }

    /// Makes it in `grid`. On an error nothing has changed.
    fn apply(&self, grid: &mut Grid) -> Result<(), Error> {
        self.check(grid)?;
        self.write(grid);
        Ok(())
    }
}
