use std::ops::Range;

use crate::{Error, Point, Role};

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The leftmost column.
    pub x: usize,
    /// The top row.
    pub y: usize,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl From<Point> for Rect {
    fn from(cell: Point) -> Self {
        Self::new(cell, 1, 1)
    }
}

impl Rect {
    /// The rectangle whose top-left cell is `(x, y)`.
    pub fn new((x, y): Point, width: usize, height: usize) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// Whether it holds a cell.
    #[inline]
    pub fn contains(self, (x, y): Point) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        self.rows()
            .flat_map(move |y| self.columns().map(move |x| (x, y)))
    }

    /// Its columns.
    pub fn columns(self) -> Range<usize> {
        self.x..self.x + self.width
    }

    /// Its rows.
    pub fn rows(self) -> Range<usize> {
        self.y..self.y + self.height
    }
}

/// What solvers and front ends need of a [`Rect`], and users do not.
#[easy_ext::ext(RectParts)]
#[allow(clippy::return_self_not_must_use)]
pub impl Rect
where
    Self: Sized,
{
    /// The smallest rectangle that holds all of `cells`. It is empty if there are none.
    fn around(cells: impl IntoIterator<Item = Point>) -> Self {
        let mut cells = cells.into_iter();
        let Some(first) = cells.next() else {
            return Self::new((0, 0), 0, 0);
        };
        let ((left, top), (right, bottom)) =
            cells.fold((first, first), |((left, top), (right, bottom)), (x, y)| {
                ((left.min(x), top.min(y)), (right.max(x), bottom.max(y)))
            });
        Self::new((left, top), right - left + 1, bottom - top + 1)
    }

    /// The number of its cells.
    fn area(self) -> usize {
        self.width * self.height
    }

    /// The place of one of its cells in [`cells`](Rect::cells).
    #[inline]
    fn index(self, (x, y): Point) -> usize {
        debug_assert!(self.contains((x, y)));
        (y - self.y) * self.width + x - self.x
    }

    /// Refuses it if it reaches off a map of this size.
    #[inline]
    fn check_within(self, width: usize, height: usize) -> Result<(), Error> {
        let last = |first: usize, count: usize| first.saturating_add(count.saturating_sub(1));
        let cell = (last(self.x, self.width), last(self.y, self.height));
        if cell.0 < width && cell.1 < height {
            Ok(())
        } else {
            Err(Error::Outside {
                role: Role::Cell,
                cell,
                width,
                height,
            })
        }
    }

    /// The rectangle with `margin` more cells on every side, clipped to a map.
    fn grown(self, margin: usize, map: impl Into<Self>) -> Self {
        let map = map.into();
        let (x, y) = (self.x.saturating_sub(margin), self.y.saturating_sub(margin));
        let right = self.columns().end.saturating_add(margin).min(map.width);
        let bottom = self.rows().end.saturating_add(margin).min(map.height);
        Self {
            x,
            y,
            width: right - x,
            height: bottom - y,
        }
    }
}
