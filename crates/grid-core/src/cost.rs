use std::fmt;

use crate::moves::Direction;
use crate::search::Cell;
use crate::{Error, Point, Rules};

/// How much dearer than plain floor a cell is to enter: 0.001 to 65535, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weight(pub(crate) u32);

impl Weight {
    /// The weight of plain floor.
    pub const ONE: Self = Self(1000);

    /// Rounds `weight` to the nearest thousandth.
    pub fn new(weight: f64) -> Result<Self, Error> {
        if (0.001..=65535.0).contains(&weight) {
            Ok(Self((weight * 1000.0).round() as u32))
        } else {
            Err(Error::Weight(weight))
        }
    }

    /// The weight times 1000.
    #[inline]
    pub fn thousandths(self) -> u64 {
        u64::from(self.0)
    }

    /// The weight as a number.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

/// The exact cost of a path.
///
/// It counts *ticks*: each step adds its integer length times the thousandths of the weight that it enters.
/// Costs under the same rules compare exactly, and print in the user's units (`1.414214`, or `14`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost {
    ticks: u64,
    ticks_per_unit: u64,
}

impl Cost {
    /// The largest cost that an answer may have. It leaves room below 2^63 for one more step.
    pub const MAX_TICKS: u64 = 9_000_000_000_000_000_000;

    pub(crate) const ZERO: Self = Self { ticks: 0, ticks_per_unit: 1 };

    /// The cost of `ticks` under `rules`, or [`Error::Overflow`].
    #[inline]
    pub fn from_ticks(ticks: u64, rules: Rules) -> Result<Self, Error> {
        if ticks > Self::MAX_TICKS {
            return Err(Error::Overflow);
        }
        Ok(Self { ticks, ticks_per_unit: rules.ticks_per_unit() })
    }

    /// The exact integer.
    pub fn ticks(self) -> u64 {
        self.ticks
    }

    /// The cost in the user's units.
    pub fn to_f64(self) -> f64 {
        // Whole and fraction apart, so that whole costs come out whole however many ticks they have.
        let (whole, fraction) = (self.ticks / self.ticks_per_unit, self.ticks % self.ticks_per_unit);
        whole as f64 + fraction as f64 / self.ticks_per_unit as f64
    }

    /// Up to six decimals. Formatting a float takes several times as long, and a field has millions of costs.
    fn write_decimals(self, out: &mut impl fmt::Write) -> fmt::Result {
        let (unit, whole) = (self.ticks_per_unit, self.ticks / self.ticks_per_unit);
        let millionths = (self.ticks % unit * 1_000_000 + unit / 2) / unit;
        let (whole, mut fraction, mut digits) = (whole + millionths / 1_000_000, millionths % 1_000_000, 6);
        if fraction == 0 {
            return write!(out, "{whole}");
        }
        while fraction % 10 == 0 {
            (fraction, digits) = (fraction / 10, digits - 1);
        }
        write!(out, "{whole}.{fraction:0digits$}")
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (f.precision(), f.width()) {
            (Some(_), _) => self.to_f64().fmt(f),
            (None, None) => self.write_decimals(f),
            (None, Some(_)) => {
                let mut text = String::new();
                self.write_decimals(&mut text).and_then(|()| f.pad(&text))
            }
        }
    }
}

/// The integer lengths of a straight and a diagonal step. With 4 moves a diagonal is two straight steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metric {
    /// The length of a straight step.
    pub straight: u64,
    /// The length of a diagonal step.
    pub diagonal: u64,
}

impl Metric {
    /// The length of one step.
    #[inline(always)]
    pub fn step(self, direction: Direction) -> u64 {
        if direction.is_diagonal() { self.diagonal } else { self.straight }
    }

    /// The distance between two packed cells on an empty map.
    #[inline(always)]
    pub fn between(self, a: Cell, b: Cell) -> u64 {
        let (dx, dy) = a.offset_to(b);
        self.span(dx.unsigned_abs().into(), dy.unsigned_abs().into())
    }

    /// The length of the shortest way across `dx` columns and `dy` rows of an empty map.
    #[inline(always)]
    pub(crate) fn span(self, dx: u64, dy: u64) -> u64 {
        self.straight * dx.max(dy) + (self.diagonal - self.straight) * dx.min(dy)
    }

    /// The distance between two cells on an empty map.
    #[inline]
    pub fn distance(self, a: Point, b: Point) -> u64 {
        self.span(a.0.abs_diff(b.0) as u64, a.1.abs_diff(b.1) as u64)
    }

    /// The length of the straight line between two cells, rounded down.
    pub fn euclidean(self, a: Point, b: Point) -> u64 {
        let (dx, dy) = (a.0.abs_diff(b.0) as u128, a.1.abs_diff(b.1) as u128);
        ((dx * dx + dy * dy) * u128::from(self.straight).pow(2)).isqrt() as u64
    }

    /// Both lengths times `factor`.
    #[must_use]
    pub fn scaled(self, factor: u64) -> Self {
        Self { straight: self.straight * factor, diagonal: self.diagonal * factor }
    }

    /// The same proportion in lowest terms, and the factor that was taken out.
    pub(crate) fn reduced(self) -> (Self, u64) {
        let (mut a, mut b) = (self.straight, self.diagonal);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        (Self { straight: self.straight / a, diagonal: self.diagonal / a }, a)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_print_to_six_decimals() {
        let cost = |ticks| Cost::from_ticks(ticks, Rules::default()).unwrap();
        let ticks = [0, 665_857_000, 4_708_320_000, 470_832, 470_831_999];
        assert_eq!(ticks.map(|ticks| cost(ticks).to_string()), ["0", "1.414214", "10", "0.001", "1"]);
        assert_eq!(format!("{0:>6}|{0:.1}", cost(706_248_000)), "   1.5|1.5");
    }
}
