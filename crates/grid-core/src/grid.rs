use std::ops::Range;

use fixedbitset::FixedBitSet;
use xxhash_rust::xxh3::Xxh3;

use crate::{Error, Role, Weight};

/// A cell as `(x, y)`, counted from the top-left cell `(0, 0)`.
pub type Point = (usize, usize);

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The leftmost column.
    pub x: usize,
    /// The top row.
    pub y: usize,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Rect {
    /// The rectangle whose top-left cell is `(x, y)`.
    pub fn new((x, y): Point, width: usize, height: usize) -> Self {
        Self { x, y, width, height }
    }

    /// Its columns.
    pub fn columns(self) -> Range<usize> {
        self.x..self.x + self.width
    }

    /// Its rows.
    pub fn rows(self) -> Range<usize> {
        self.y..self.y + self.height
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        self.rows().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }

    /// The place of one of its cells in [`cells`](Self::cells).
    #[inline]
    pub fn index(self, (x, y): Point) -> usize {
        (y - self.y) * self.width + x - self.x
    }

    /// The rectangle with `margin` more cells on every side, clipped to `grid`.
    #[must_use]
    pub fn grown(self, margin: usize, grid: &Grid) -> Self {
        let (x, y) = (self.x.saturating_sub(margin), self.y.saturating_sub(margin));
        let right = self.columns().end.saturating_add(margin).min(grid.width);
        let bottom = self.rows().end.saturating_add(margin).min(grid.height);
        Self { x, y, width: right - x, height: bottom - y }
    }
}

/// Walls and weights.
#[derive(Clone, Debug)]
pub struct Grid {
    width: usize,
    height: usize,
    walls: FixedBitSet,
    /// Empty until some cell is given a weight.
    weights: Vec<Weight>,
    weighted_cells: usize,
}

impl Grid {
    /// The most cells on a side.
    pub const MAX_SIDE: usize = 32_768;
    /// The most cells in all.
    pub const MAX_CELLS: usize = 1 << 28;

    /// Refuses a size that is empty or past the limits.
    pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
        let side = 1..=Self::MAX_SIDE;
        if side.contains(&width) && side.contains(&height) && width * height <= Self::MAX_CELLS {
            Ok(())
        } else {
            Err(Error::Size { width, height })
        }
    }

    /// A grid of plain floor.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        Self::from_fn(width, height, |_, _| false)
    }

    /// A grid with a wall wherever `is_wall(x, y)` is true. It is called row by row.
    ///
    /// ```
    /// let tiles = [[0, 1, 0], [0, 0, 0]];
    /// let grid = grid_core::Grid::from_fn(3, 2, |x, y| tiles[y][x] != 0)?;
    /// assert!(grid.is_wall((1, 0)));
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    pub fn from_fn(width: usize, height: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let mut walls = FixedBitSet::with_capacity(width * height);
        let blocks = walls.as_mut_slice();
        for y in 0..height {
            let mut x = 0;
            while x < width {
                let (block, first_bit) = ((y * width + x) / BLOCK, (y * width + x) % BLOCK);
                let count = (BLOCK - first_bit).min(width - x);
                let bits = (0..count).fold(0, |bits, i| bits | usize::from(is_wall(x + i, y)) << i);
                blocks[block] |= bits << first_bit;
                x += count;
            }
        }
        Ok(Self { width, height, walls, weights: Vec::new(), weighted_cells: 0 })
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of cells.
    #[inline]
    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// The rectangle of all cells.
    pub fn bounds(&self) -> Rect {
        Rect::new((0, 0), self.width, self.height)
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn contains(&self, (x, y): Point) -> bool {
        x < self.width && y < self.height
    }

    /// Refuses a cell that is off the grid.
    #[inline]
    pub fn check_inside(&self, role: Role, cell: Point) -> Result<(), Error> {
        if self.contains(cell) {
            Ok(())
        } else {
            Err(Error::Outside { role, cell, width: self.width, height: self.height })
        }
    }

    /// Refuses a cell that is off the grid or a wall.
    pub fn check_floor(&self, role: Role, cell: Point) -> Result<(), Error> {
        self.check_inside(role, cell)?;
        if self.is_wall(cell) { Err(Error::Wall { role, cell }) } else { Ok(()) }
    }

    /// Refuses a rectangle that reaches off the grid.
    pub fn check_rect(&self, rect: Rect) -> Result<(), Error> {
        let last = |first: usize, count: usize| first.saturating_add(count.saturating_sub(1));
        self.check_inside(Role::Cell, (last(rect.x, rect.width), last(rect.y, rect.height)))
    }

    /// The place of `cell` in a row-by-row array.
    #[inline]
    pub fn index(&self, (x, y): Point) -> usize {
        y * self.width + x
    }

    /// Whether `cell` is a wall. Everything off the grid is.
    #[inline]
    pub fn is_wall(&self, cell: Point) -> bool {
        !self.contains(cell) || self.walls.contains(self.index(cell))
    }

    /// The number of walls.
    pub fn wall_count(&self) -> usize {
        self.walls.count_ones(..)
    }

    /// Bit `i` says whether `(x + i, y)` is floor.
    #[inline]
    pub fn floor_bits(&self, (x, y): Point) -> u64 {
        if !self.contains((x, y)) {
            return 0;
        }
        let (index, count) = (self.index((x, y)), (self.width - x).min(64));
        let blocks = &self.walls.as_slice()[index / BLOCK..=(index + count - 1) / BLOCK];
        let walls = blocks.iter().rev().fold(0u128, |bits, &block| bits << BLOCK | block as u128);
        !((walls >> (index % BLOCK)) as u64) & (u64::MAX >> (64 - count))
    }

    /// The weight of `cell`, which is 1 off the grid.
    #[inline]
    pub fn weight(&self, cell: Point) -> Weight {
        if self.is_uniform() || !self.contains(cell) { Weight::ONE } else { self.weights[self.index(cell)] }
    }

    /// All weights row by row, or `None` if they are all 1.
    #[inline]
    pub fn weights(&self) -> Option<&[Weight]> {
        (!self.is_uniform()).then_some(&self.weights)
    }

    /// Whether every weight is 1.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.weighted_cells == 0
    }

    /// Makes `cell` a wall or floor. It keeps its weight.
    pub fn set_wall(&mut self, cell: Point, wall: bool) -> Result<(), Error> {
        self.check_inside(Role::Cell, cell)?;
        self.walls.set(self.index(cell), wall);
        Ok(())
    }

    /// Sets the weight of `cell`.
    #[inline]
    pub fn set_weight(&mut self, cell: Point, weight: Weight) -> Result<(), Error> {
        self.check_inside(Role::Cell, cell)?;
        let old = self.weight(cell);
        if old != weight {
            let index = self.index(cell);
            if self.weights.is_empty() {
                self.weights = vec![Weight::ONE; self.area()];
            }
            self.weights[index] = weight;
            self.weighted_cells += usize::from(old == Weight::ONE);
            self.weighted_cells -= usize::from(weight == Weight::ONE);
        }
        Ok(())
    }

    /// Replaces all weights, which are row by row. This is far quicker than setting them one at a time.
    pub fn set_all_weights(&mut self, weights: Vec<Weight>) -> Result<(), Error> {
        if weights.len() != self.area() {
            return Err(Error::Invalid(format!(
                "a map of {} cells cannot take {} weights",
                self.area(),
                weights.len()
            )));
        }
        self.weighted_cells = weights.iter().filter(|&&weight| weight != Weight::ONE).count();
        self.weights = weights;
        Ok(())
    }

    /// A hash of the size, walls and weights that is the same on every platform.
    ///
    /// Saved indexes and baselines hold it, so it must never change.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        let mut bytes = [self.width as u32, self.height as u32].map(u32::to_le_bytes).concat();
        for y in 0..self.height {
            for x in (0..self.width).step_by(64) {
                bytes.extend(self.floor_bits((x, y)).to_le_bytes());
            }
            if let Some(weights) = self.weights() {
                bytes.extend(weights[y * self.width..][..self.width].iter().flat_map(|weight| weight.0.to_le_bytes()));
            }
            hash.update(&bytes);
            bytes.clear();
        }
        hash.digest()
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.walls == other.walls && self.weights() == other.weights()
    }
}

/// The bits in one block of a `FixedBitSet`.
const BLOCK: usize = usize::BITS as usize;
