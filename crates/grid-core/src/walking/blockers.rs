//! Cells that are walls for one query.

use std::fmt;
use std::sync::Arc;

use crate::prelude::*;
use crate::walking::direction::Direction;
use crate::{Error, Footprint, Grid, Point, Rect, Role};

/// A set of cells that a query treats as walls, such as those that other units stand on.
///
/// Build it once a frame and share it among that frame's queries. A clone costs nothing.
///
/// ```
/// let units: grid_core::Blockers = [(3, 4), (70, 2)].into_iter().collect();
/// assert!(units.contains((70, 2)) && !units.contains((3, 5)));
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Blockers(Arc<Bitmap>);

/// The cells on the side of a tile.
const TILE: usize = 8;

#[derive(Default, PartialEq, Eq, Hash)]
struct Bitmap {
    /// The rectangle around the cells. It is empty if there are none, or if no map could hold it.
    bounds: Rect,
    /// A bit for each cell of `bounds`. A row begins a word, and ends with a spare one.
    words: Vec<u64>,
    words_per_row: usize,
    /// For each tile of the map up to the last cell: whether an agent of at most half a tile there
    /// could have one of the cells beside it. In most tiles it could not.
    near: Vec<bool>,
    tiles_per_row: usize,
    /// The first cell with the greatest `x`, and the first with the greatest `y`.
    outermost: Option<[Point; 2]>,
}

impl FromIterator<Point> for Blockers {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        let cells: Vec<Point> = cells.into_iter().collect();
        let rightmost = cells.iter().copied().max();
        let lowest = cells.iter().copied().max_by_key(|&(x, y)| (y, x));
        let mut bitmap = Bitmap {
            outermost: rightmost.zip(lowest).map(Into::into),
            ..Bitmap::default()
        };
        if let Some([(right, _), (_, bottom)]) = bitmap.outermost
            && Grid::check_size(right.saturating_add(1), bottom.saturating_add(1)).is_ok()
        {
            let bounds = Rect::around(cells.iter().copied());
            let words_per_row = bounds.width.div_ceil(64) + 1;
            let mut words = vec![0; words_per_row * bounds.height];
            let tiles_per_row = (right + 1) / TILE + 1;
            let mut near = vec![false; tiles_per_row * ((bottom + 1) / TILE + 1)];
            for (x, y) in cells {
                let tiles = |at: usize| [at.saturating_sub(TILE / 2) / TILE, (at + 1) / TILE];
                for row in tiles(y) {
                    tiles(x)
                        .into_iter()
                        .for_each(|column| near[row * tiles_per_row + column] = true);
                }
                let (column, row) = (x - bounds.x, y - bounds.y);
                words[row * words_per_row + column / 64] |= 1 << (column % 64);
            }
            bitmap = Bitmap {
                bounds,
                words,
                words_per_row,
                near,
                tiles_per_row,
                ..bitmap
            };
        }
        Self(Arc::new(bitmap))
    }
}

impl Blockers {
    /// Whether `cell` is one of them.
    pub fn contains(&self, cell: Point) -> bool {
        self.0.bits(cell) & 1 != 0
    }
}

impl fmt::Debug for Blockers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count: u32 = self.0.words.iter().map(|word| word.count_ones()).sum();
        write!(f, "Blockers({count} cells)")
    }
}

impl Bitmap {
    #[inline(always)]
    fn is_near(&self, (x, y): Point) -> bool {
        x / TILE < self.tiles_per_row
            && self.near.get(y / TILE * self.tiles_per_row + x / TILE) == Some(&true)
    }
    /// Bit `i` says whether `(x + i, y)` is in the set.
    #[inline(always)]
    fn bits(&self, (x, y): Point) -> u64 {
        let row = y.wrapping_sub(self.bounds.y);
        if row >= self.bounds.height || x >= self.bounds.columns().end {
            return 0;
        }
        let (column, lead) = (
            x.saturating_sub(self.bounds.x),
            self.bounds.x.saturating_sub(x),
        );
        let words = &self.words[row * self.words_per_row + column / 64..][..2];
        let bits = ((u128::from(words[1]) << 64 | u128::from(words[0])) >> (column % 64)) as u64;
        bits.unbounded_shl(lead as u32)
    }
}

/// [`Blockers`] as one query sees them: the positions that its agent may not take.
#[derive(Clone, Copy)]
pub struct Blocked<'a> {
    bitmap: &'a Bitmap,
    footprint: Footprint,
    start: Option<Point>,
}

impl Blocked<'_> {
    /// Bit `i` says whether the position `(x + i, y)` is blocked.
    pub fn along(&self, (x, y): Point) -> u32 {
        let (x, y) = (x as isize, y as isize);
        if self.footprint == Footprint::Square(1) {
            return self.cells_along(x, y) as u32;
        }
        let mut positions = 0;
        for row in self.footprint.rows() {
            let columns = self.footprint.columns(row);
            // Half of a word's cells are the positions, and the other half lie under the agent.
            for column in columns.clone().step_by(32) {
                let cells = self.cells_along(x + column, y + row);
                if cells != 0 {
                    positions |= (0..32.min(columns.end - column))
                        .fold(0, |any, shift| any | cells >> shift);
                }
            }
        }
        positions as u32
    }

    /// Bit `i` says whether `(x + i, y)` is a blocker that counts.
    #[inline(always)]
    fn cells_along(&self, x: isize, y: isize) -> u64 {
        let cells = self
            .bitmap
            .bits((x.max(0) as usize, y as usize))
            .unbounded_shl((-x).max(0) as u32);
        let Some((start_x, start_y)) = self.start.filter(|_| cells != 0) else {
            return cells;
        };
        let row = y - start_y as isize;
        if !self.footprint.rows().contains(&row) {
            return cells;
        }
        let exempt = self.footprint.columns(row);
        let from =
            |column: isize| u64::MAX.unbounded_shl((start_x as isize + column - x).max(0) as u32);
        cells & !(from(exempt.start) & !from(exempt.end))
    }

    /// Whether the position `cell` is blocked.
    #[inline]
    pub fn contains(&self, cell: Point) -> bool {
        self.along(cell) & 1 != 0
    }

    /// The set of directions in which the neighbour of `(x, y)` is blocked.
    #[inline(always)]
    pub fn around(&self, cell: Point) -> u8 {
        if matches!(self.footprint, Footprint::Square(side) if side <= TILE / 2)
            && !self.bitmap.is_near(cell)
        {
            0
        } else {
            self.read_around(cell)
        }
    }

    #[inline(never)]
    fn read_around(&self, (x, y): Point) -> u8 {
        let row = |y: usize| self.along((x.saturating_sub(1), y)) << u32::from(x == 0) & 0b111;
        let rows = [if y == 0 { 0 } else { row(y - 1) }, row(y), row(y + 1)];
        if rows == [0; 3] {
            return 0;
        }
        Direction::ALL.into_iter().fold(0, |set, direction| {
            let (column, row) = direction.step_from((1, 1));
            set | if rows[row] >> column & 1 == 0 {
                0
            } else {
                direction.bit()
            }
        })
    }
}

impl fmt::Debug for Blocked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Blocked")
            .field("footprint", &self.footprint)
            .finish_non_exhaustive()
    }
}

/// What solvers and front ends need of a [`Blockers`], and users do not.
#[easy_ext::ext(BlockersParts)]
pub impl Blockers {
    /// What they mean on `grid` for an agent with this `footprint`. No cell under it at `start`
    /// counts. A cell that is off the grid is an error.
    fn for_agent(
        &self,
        grid: &Grid,
        footprint: Footprint,
        start: Option<Point>,
    ) -> Result<Blocked<'_>, Error> {
        for cell in self.0.outermost.into_iter().flatten() {
            grid.check_inside(Role::Blocker, cell)?;
        }
        Ok(Blocked {
            bitmap: &self.0,
            footprint,
            start,
        })
    }
}
