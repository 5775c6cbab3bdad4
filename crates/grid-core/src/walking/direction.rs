use crate::Point;

/// One of the eight directions, or [`Direction::None`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(missing_docs, reason = "compass points, with north up")]
pub enum Direction {
    // Primary directions come after secondary ones: they are queued last, so that ties try them
    // first.
    South,
    North,
    East,
    West,
    SouthEast,
    NorthWest,
    SouthWest,
    NorthEast,
    /// The arrival at a search's first cell.
    None,
}

impl Direction {
    /// The eight directions, in the order of their bits.
    pub const ALL: [Self; 8] = {
        use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        [
            South, North, East, West, SouthEast, NorthWest, SouthWest, NorthEast,
        ]
    };

    /// The set of the four straight directions.
    pub const STRAIGHT: u8 = 0x0F;

    /// The direction of a bit. This compiles to nothing, where indexing `ALL` would be a load.
    #[inline(always)]
    const fn numbered(bit: u32) -> Self {
        match bit & 7 {
            0 => Self::South,
            1 => Self::North,
            2 => Self::East,
            3 => Self::West,
            4 => Self::SouthEast,
            5 => Self::NorthWest,
            6 => Self::SouthWest,
            _ => Self::NorthEast,
        }
    }

    /// The change in `x` and `y`.
    #[inline(always)]
    pub const fn delta(self) -> (i32, i32) {
        [
            (0, 1),
            (0, -1),
            (1, 0),
            (-1, 0),
            (1, 1),
            (-1, -1),
            (-1, 1),
            (1, -1),
            (0, 0),
        ][self as usize]
    }

    /// The cell one step from `(x, y)`. Past the top or left edge it wraps round to a cell that is
    /// on no grid.
    #[inline(always)]
    pub const fn step_from(self, (x, y): Point) -> Point {
        let (dx, dy) = self.delta();
        (
            x.wrapping_add_signed(dx as isize),
            y.wrapping_add_signed(dy as isize),
        )
    }

    /// The direction with the signs of `dx` and `dy`.
    #[inline(always)]
    pub const fn toward(dx: i32, dy: i32) -> Self {
        use Direction::{
            East, None, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
        };
        [
            NorthWest, North, NorthEast, West, None, East, SouthWest, South, SouthEast,
        ][(dy.signum() * 3 + dx.signum() + 4) as usize]
    }

    /// The direction of the step from one cell to another, or `None` if they are not neighbours.
    #[inline(always)]
    pub const fn between(from: Point, to: Point) -> Self {
        if from.0.abs_diff(to.0) > 1 || from.1.abs_diff(to.1) > 1 {
            return Self::None;
        }
        Self::toward(
            to.0.wrapping_sub(from.0) as i32,
            to.1.wrapping_sub(from.1) as i32,
        )
    }

    /// The way back.
    #[inline(always)]
    #[must_use]
    pub const fn opposite(self) -> Self {
        if matches!(self, Self::None) {
            self
        } else {
            Self::numbered(self as u32 ^ 1)
        }
    }

    /// Whether both coordinates change.
    #[inline(always)]
    pub const fn is_diagonal(self) -> bool {
        self as u8 & 4 != 0
    }

    /// What a step adds to an index in a row-by-row array, as a wrapping offset.
    #[inline(always)]
    pub fn offset(self, width: usize) -> usize {
        let (dx, dy) = self.delta();
        (dy as isize * width as isize + dx as isize) as usize
    }

    /// Its bit in a set of directions.
    #[inline(always)]
    pub const fn bit(self) -> u8 {
        (1u32 << self as u8) as u8
    }

    /// The members of a set of directions.
    #[inline(always)]
    pub fn each(mut set: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = (set != 0).then(|| Self::numbered(set.trailing_zeros()));
            set &= set.wrapping_sub(1);
            first
        })
    }
}
