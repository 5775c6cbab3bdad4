use grid_core::search::Cell;
use grid_core::{Grid, Point, Rect};

/// The floor in tiles of 8x8 cells, a byte to a row, inside a border of empty tiles.
pub(crate) struct Tiles {
    pub(crate) floor: Vec<u64>,
    /// The number of tiles in a row, border included.
    pub(crate) width: usize,
}

impl Tiles {
    pub(crate) fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width().div_ceil(8) + 2, grid.height().div_ceil(8) + 2);
        let mut tiles = Self { floor: vec![0; width * height], width };
        tiles.refresh(grid, grid.bounds());
        tiles
    }

    /// The tile that holds a cell, and the cell's bit in it. Cells one step off the grid, wrapped, are allowed.
    #[inline(always)]
    pub(crate) fn locate((x, y): Point) -> (Cell, u64) {
        (Cell::new((x.wrapping_add(8) / 8, y.wrapping_add(8) / 8)), 1 << (y % 8 * 8 + x % 8))
    }

    /// The cell of bit number `bit` in `tile`.
    pub(crate) fn point(tile: Cell, bit: u32) -> Point {
        let (x, y) = tile.point();
        (x * 8 - 8 + bit as usize % 8, y * 8 - 8 + bit as usize / 8)
    }

    pub(crate) fn refresh(&mut self, grid: &Grid, rect: Rect) {
        for y in rect.rows() {
            for x in (rect.x / 8 * 8..rect.columns().end).step_by(8) {
                let tile = &mut self.floor[Self::locate((x, y)).0.index(self.width)];
                let shift = y % 8 * 8;
                *tile = *tile & !(0xFF << shift) | (grid.floor_bits((x, y)) & 0xFF) << shift;
            }
        }
    }
}
