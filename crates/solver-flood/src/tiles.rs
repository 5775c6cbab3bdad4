use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Grid, Point, Rect};

/// The side of a tile in cells.
pub(crate) const SIDE: usize = 16;

/// A set of a tile's cells, in a vector register: a lane to a row, and a bit to a column.
pub(crate) type Cells<S> = u16x16<S>;

/// [`Cells`] in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Rows(pub(crate) [u16; SIDE]);

impl Rows {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> Cells<S> {
        Cells::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, cells: Cells<S>) {
        cells.store_array(&mut self.0);
    }

    /// Whether it holds `cell`, which lies in its tile.
    #[inline(always)]
    pub(crate) fn contains(&self, (x, y): Point) -> bool {
        self.0[y % SIDE] >> (x % SIDE) & 1 != 0
    }
}

#[inline(always)]
pub(crate) fn is_empty<S: Simd>(cells: Cells<S>) -> bool {
    cells.simd_eq(0).all_true()
}

/// The floor in tiles, inside a border of empty ones.
pub(crate) struct Tiles {
    pub(crate) floor: Vec<Rows>,
    /// The number of tiles in a row, border included.
    pub(crate) width: usize,
}

impl Tiles {
    pub(crate) fn new(grid: &Grid) -> Self {
        let (width, height) = (
            grid.width().div_ceil(SIDE) + 2,
            grid.height().div_ceil(SIDE) + 2,
        );
        let mut tiles = Self {
            floor: vec![Rows::default(); width * height],
            width,
        };
        tiles.refresh(grid, grid.bounds());
        tiles
    }

    /// The tile that holds a cell. Cells one step off the grid, wrapped, are allowed.
    #[inline(always)]
    pub(crate) fn locate((x, y): Point) -> Cell {
        Cell::new((x.wrapping_add(SIDE) / SIDE, y.wrapping_add(SIDE) / SIDE))
    }

    /// The cells of `tile` that `rows` holds.
    pub(crate) fn points(tile: Cell, rows: Rows) -> impl Iterator<Item = Point> {
        let (x, y) = tile.point();
        Rect::new(((x - 1) * SIDE, (y - 1) * SIDE), SIDE, SIDE)
            .cells()
            .filter(move |&cell| rows.contains(cell))
    }

    pub(crate) fn refresh(&mut self, grid: &Grid, rect: Rect) {
        for y in rect.rows() {
            for x in (rect.x / SIDE * SIDE..rect.columns().end).step_by(SIDE) {
                self.floor[Self::locate((x, y)).index(self.width)].0[y % SIDE] =
                    grid.floor_bits((x, y)) as u16;
            }
        }
    }
}
