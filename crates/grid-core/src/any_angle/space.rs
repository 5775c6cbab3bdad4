//! Where the agent may be, as rows of bits.

use super::corners::{QUADRANTS, Walls};
use crate::prelude::*;
use crate::{Grid, Moves, Point, Rect, bytes_of};

/// The numbers of rows that a scan tries to cross at once. Each is four times the one before.
pub(super) const LEAPS: [usize; 3] = [1, 4, 16];

/// A bit for each lattice point, from `(0, 0)` to the map's width and height.
#[derive(Clone)]
pub(super) struct Bits {
    words: Vec<u64>,
    stride: usize,
}

impl Bits {
    #[inline(always)]
    pub(super) fn get(&self, (x, y): Point) -> bool {
        self.words[y * self.stride + x / 64] >> (x % 64) & 1 != 0
    }

    /// The first `x` of row `y`, from `from` on, whose bit is `wanted`, or else `end`.
    #[inline(always)]
    pub(super) fn next(&self, y: usize, wanted: bool, from: usize, end: usize) -> usize {
        let (flip, mut word) = (u64::from(wanted).wrapping_sub(1), from / 64);
        let mut bits = (self.words[y * self.stride + word] ^ flip) & u64::MAX << (from % 64);
        while bits == 0 {
            word += 1;
            if word * 64 >= end {
                return end;
            }
            bits = self.words[y * self.stride + word] ^ flip;
        }
        end.min(word * 64 + bits.trailing_zeros() as usize)
    }

    /// Where the run of set bits begins that ends just before `end` in row `y`, or else `least`.
    #[inline(always)]
    pub(super) fn run_start(&self, y: usize, least: usize, end: usize) -> usize {
        let mut word = end / 64;
        let mut clear = !self.words[y * self.stride + word] & !(u64::MAX << (end % 64));
        while clear == 0 {
            if word * 64 <= least {
                return least;
            }
            word -= 1;
            clear = !self.words[y * self.stride + word];
        }
        least.max(word * 64 + 64 - clear.leading_zeros() as usize)
    }
}

/// The free space of a map. The two kinds of agent differ only in how its bits are set.
#[derive(Clone)]
pub(super) struct Space {
    pub(super) is_for_point: bool,
    pub(super) width: usize,
    /// For each of the [`LEAPS`], whether that many unit squares are free, from the one to the right
    /// of and below a lattice point downward.
    pub(super) squares: [Bits; 3],
    pub(super) corners: Bits,
    /// Whether a line along the `x` axis, and along the `y` axis, passes without meeting a corner.
    pub(super) passes: [Bits; 2],
}

/// The floor of the cells round 64 lattice points.
struct Around([[u64; 3]; 3]);

impl Around {
    #[inline]
    fn new(grid: &Grid, (x, y): Point) -> Self {
        Self([y.wrapping_sub(1), y, y + 1].map(|y| {
            let own = grid.floor_bits((x, y));
            let is_floor = |x| u64::from(!grid.is_wall((x, y)));
            [
                own << 1 | is_floor(x.wrapping_sub(1)),
                own,
                own >> 1 | is_floor(x + 64) << 63,
            ]
        }))
    }

    #[inline(always)]
    fn floor(&self, x: i64, y: i64) -> u64 {
        self.0[(y + 1) as usize][(x + 1) as usize]
    }

    /// For each quadrant, the points that are corners of a wall in it.
    #[inline(always)]
    fn walls(&self, is_for_point: bool) -> [u64; 4] {
        let at = |x: i64, y: i64| self.floor(x.min(0), y.min(0));
        QUADRANTS.map(|[x, y]| {
            if is_for_point {
                !at(x, y) & at(-x, y) & at(x, -y) & at(-x, -y)
            } else {
                !self.floor(x, y) & self.floor(x, 0) & self.floor(0, y) & self.floor(0, 0)
            }
        })
    }
}

impl Space {
    /// The space of the agent that `moves` are for.
    pub(super) fn new(grid: &Grid, moves: Moves) -> Self {
        let stride = (grid.width() + 1) / 64 + 1;
        let empty = Bits {
            words: vec![0; stride * (grid.height() + 1)],
            stride,
        };
        let mut space = Self {
            is_for_point: moves == Moves::AnyForPoint,
            width: grid.width(),
            squares: LEAPS.map(|_| empty.clone()),
            corners: empty.clone(),
            passes: [empty.clone(), empty],
        };
        space.refresh(grid, grid.bounds());
        space
    }

    /// Follows a change to the walls in `changed`.
    pub(super) fn refresh(&mut self, grid: &Grid, changed: Rect) {
        let (words, stride) = (
            changed.x.saturating_sub(1) / 64..=changed.columns().end / 64,
            self.corners.stride,
        );
        for y in changed.y.saturating_sub(1)..=changed.rows().end {
            for word in words.clone() {
                let around = Around::new(grid, (word * 64, y));
                let corners = around
                    .walls(self.is_for_point)
                    .into_iter()
                    .fold(0, |all, bits| all | bits);
                let floor = |x, y| around.floor(x, y);
                let (square, across, down) = if self.is_for_point {
                    (
                        floor(0, 0),
                        floor(-1, -1) & floor(0, -1) | floor(-1, 0) & floor(0, 0),
                        floor(-1, -1) & floor(-1, 0) | floor(0, -1) & floor(0, 0),
                    )
                } else {
                    (
                        floor(0, 0) & floor(1, 0) & floor(0, 1) & floor(1, 1),
                        floor(-1, 0) & floor(0, 0) & floor(1, 0),
                        floor(0, -1) & floor(0, 0) & floor(0, 1),
                    )
                };
                let at = y * stride + word;
                (self.squares[0].words[at], self.corners.words[at]) = (square, corners);
                (self.passes[0].words[at], self.passes[1].words[at]) =
                    (across & !corners, down & !corners);
            }
        }
        for level in 1..LEAPS.len() {
            for y in changed.y.saturating_sub(LEAPS[level])..changed.rows().end {
                for at in words.clone().map(|word| y * stride + word) {
                    let part = |part: usize| {
                        self.squares[level - 1]
                            .words
                            .get(at + part * LEAPS[level - 1] * stride)
                            .map_or(0, |&bits| bits)
                    };
                    self.squares[level].words[at] = part(0) & part(1) & part(2) & part(3);
                }
            }
        }
    }

    /// Calls `visit` with each corner among the lattice points of `rect`, row by row.
    pub(super) fn for_each_corner(
        &self,
        grid: &Grid,
        rect: Rect,
        mut visit: impl FnMut(Point, Walls),
    ) {
        for y in rect.rows() {
            for word in rect.x / 64..rect.columns().end.div_ceil(64) {
                let mut corners = self.corners.words[y * self.corners.stride + word];
                if corners == 0 {
                    continue;
                }
                let walls = Around::new(grid, (word * 64, y)).walls(self.is_for_point);
                while corners != 0 {
                    let bit = corners.trailing_zeros() as usize;
                    corners &= corners - 1;
                    let quadrants = walls
                        .iter()
                        .rev()
                        .fold(0, |set, bits| set << 1 | (bits >> bit & 1) as u8);
                    if rect.columns().contains(&(word * 64 + bit)) {
                        visit((word * 64 + bit, y), Walls(quadrants));
                    }
                }
            }
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.corners.words.len() / self.corners.stride
    }

    /// The bytes in its rows.
    pub(super) fn memory_bytes(&self) -> usize {
        6 * bytes_of(&self.corners.words)
    }
}
