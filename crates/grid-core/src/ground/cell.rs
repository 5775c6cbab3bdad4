use crate::Point;
use crate::walking::direction::Direction;

/// A cell's coordinates in one word, so that a step is one addition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u32);

impl Cell {
    /// Packs a point that is on the grid. Cells order by `y`, then `x`.
    #[inline(always)]
    pub fn new((x, y): Point) -> Self {
        debug_assert!(x <= 0xFFFF && y <= 0xFFFF);
        Self((y << 16 | x) as u32)
    }

    /// The cell with these [`bits`](Self::bits).
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// `y` in the high half and `x` in the low half.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Unpacks it.
    #[inline(always)]
    pub fn point(self) -> Point {
        ((self.0 & 0xFFFF) as usize, (self.0 >> 16) as usize)
    }

    /// Its place in a row-by-row array.
    #[inline(always)]
    pub fn index(self, width: usize) -> usize {
        let (x, y) = self.point();
        y * width + x
    }

    /// The cell `steps` away, which must be on the grid.
    #[inline(always)]
    #[must_use]
    pub fn moved(self, direction: Direction, steps: u32) -> Self {
        const STRIDES: [u32; 9] = {
            let (mut strides, mut i) = ([0; 9], 0);
            while i < 8 {
                let (dx, dy) = Direction::ALL[i].delta();
                strides[i] = (dy * 0x1_0000 + dx) as u32;
                i += 1;
            }
            strides
        };
        Self(
            self.0
                .wrapping_add(STRIDES[direction as usize].wrapping_mul(steps)),
        )
    }

    /// The columns and rows from here to `other`.
    #[inline(always)]
    pub fn offset_to(self, other: Self) -> (i32, i32) {
        let ((x, y), (to_x, to_y)) = (self.point(), other.point());
        (to_x as i32 - x as i32, to_y as i32 - y as i32)
    }
}
