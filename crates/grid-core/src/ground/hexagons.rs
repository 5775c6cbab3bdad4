use std::fmt;
use std::str::FromStr;

use crate::walking::direction::Direction::{
    East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::{Error, Point};

/// How the hexagons of a map lie in its rows and columns.
///
/// Cells keep their `(x, y)`, which are known as offset coordinates. The six neighbours of a cell
/// are then six of the eight cells around it.
///
/// ```
/// let layout: grid_core::Hexagons = "odd-r".parse()?;
/// assert_eq!((layout.distance((0, 1), (1, 0)), layout.distance((0, 0), (1, 1))), (1, 2));
/// # Ok::<(), grid_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hexagons {
    /// Odd rows are shifted right.
    OddR,
    /// Even rows are shifted right.
    EvenR,
    /// Odd columns are shifted down.
    OddQ,
    /// Even columns are shifted down.
    EvenQ,
}

impl Hexagons {
    /// The four layouts.
    pub const ALL: [Self; 4] = [Self::OddR, Self::EvenR, Self::OddQ, Self::EvenQ];

    /// The steps between two cells of an empty map.
    #[inline]
    pub fn distance(self, one: Point, other: Point) -> u64 {
        // A cell's line, and its place along that line in half cells.
        let place = |cell: Point| {
            let (along, line) = if self.shifts_rows() {
                cell
            } else {
                (cell.1, cell.0)
            };
            (line, 2 * along + usize::from(self.is_shifted(cell)))
        };
        let ((line, halves), (other_line, other_halves)) = (place(one), place(other));
        let lines = line.abs_diff(other_line);
        // Each step to another line also moves half a cell along.
        (lines + halves.abs_diff(other_halves).saturating_sub(lines) / 2) as u64
    }
}

impl fmt::Display for Hexagons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OddR => "odd-r",
            Self::EvenR => "even-r",
            Self::OddQ => "odd-q",
            Self::EvenQ => "even-q",
        })
    }
}

impl FromStr for Hexagons {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::find_named("hexagons", text, &Self::ALL)
    }
}

/// What solvers and front ends need of a [`Hexagons`], and users do not.
#[easy_ext::ext(HexagonsParts)]
#[allow(clippy::wrong_self_convention, reason = "the type is `Copy`")]
pub impl Hexagons {
    /// Whether rows are shifted, and not columns.
    #[inline]
    fn shifts_rows(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    /// Whether the row or column of a cell is one of those that are shifted by half a cell.
    #[inline]
    fn is_shifted(self, (x, y): Point) -> bool {
        let line = if self.shifts_rows() { y } else { x };
        (line % 2 == 1) == matches!(self, Self::OddR | Self::OddQ)
    }

    /// The set of directions in which the neighbours of `cell` lie.
    #[inline]
    fn directions(self, cell: Point) -> u8 {
        let straight = North.bit() | South.bit() | East.bit() | West.bit();
        straight
            | match (self.shifts_rows(), self.is_shifted(cell)) {
                (true, true) => NorthEast.bit() | SouthEast.bit(),
                (true, false) => NorthWest.bit() | SouthWest.bit(),
                (false, true) => SouthWest.bit() | SouthEast.bit(),
                (false, false) => NorthWest.bit() | NorthEast.bit(),
            }
    }
}
