use crate::Point;
use crate::ground::cell::Cell;
use crate::walking::direction::Direction;

/// The integer lengths of a straight and a diagonal step. With 4 moves a diagonal is two straight
/// steps.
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
        if direction.is_diagonal() {
            self.diagonal
        } else {
            self.straight
        }
    }

    /// The distance between two packed cells on an empty map.
    #[inline(always)]
    pub fn between(self, a: Cell, b: Cell) -> u64 {
        let (dx, dy) = a.offset_to(b);
        self.span(dx.unsigned_abs().into(), dy.unsigned_abs().into())
    }

    /// The length of the shortest way across `dx` columns and `dy` rows of an empty map.
    #[inline(always)]
    pub fn span(self, dx: u64, dy: u64) -> u64 {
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
        let squared = (dx * dx + dy * dy).saturating_mul(u128::from(self.straight).pow(2));
        squared.isqrt() as u64
    }

    /// Both lengths times `factor`. They saturate.
    #[must_use]
    pub fn scaled(self, factor: u64) -> Self {
        Self {
            straight: self.straight.saturating_mul(factor),
            diagonal: self.diagonal.saturating_mul(factor),
        }
    }

    /// The same proportion in lowest terms, and the factor that was taken out.
    pub fn reduced(self) -> (Self, u64) {
        let (mut a, mut b) = (self.straight, self.diagonal);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        (
            Self {
                straight: self.straight / a,
                diagonal: self.diagonal / a,
            },
            a,
        )
    }
}
