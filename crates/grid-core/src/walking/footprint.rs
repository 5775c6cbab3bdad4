use std::ops::Range;

/// The cells that an agent covers, counted from its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Footprint {
    /// A square with this side, whose top-left cell is the position.
    Square(usize),
    /// The cells that come nearer to the centre of the position than some radius. This is the
    /// square of that radius in half cells, which is at least 1.
    Disc(u64),
}

impl Footprint {
    /// The disc of a radius in cells.
    pub fn disc(radius: f64) -> Self {
        // A radius that came from metres may be a rounding error above an exact fit.
        Self::Disc(((4.0 * radius * radius - 1e-6).ceil() as u64).max(1))
    }

    /// The rows that it covers.
    #[inline]
    pub fn rows(self) -> Range<isize> {
        self.columns(0)
    }

    /// The columns that it covers in one of its [`rows`](Self::rows).
    #[inline]
    pub fn columns(self, row: isize) -> Range<isize> {
        match self {
            Self::Square(side) => 0..side as isize,
            Self::Disc(limit) => {
                // The nearest edge of a cell `n` away is `2n - 1` half cells from the centre.
                let gap = (2 * row.unsigned_abs() as u64).saturating_sub(1);
                let reach = (limit - 1).saturating_sub(gap * gap).isqrt().div_ceil(2) as isize;
                -reach..reach + 1
            }
        }
    }
}
