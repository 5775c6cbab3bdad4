pub(crate) mod parts;

use std::fmt;
use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

use crate::ground::point;
use crate::prelude::*;
use crate::walking::spread::{FAN_OUT, Spread, SpreadTree, Summary};
use crate::{Error, Hexagons, Link, LinkCost, Point, Rect, Role, Topology, Weight};

/// Walls and weights, and how the cells are joined.
#[derive(Clone)]
pub struct Grid {
    width: usize,
    height: usize,
    walls: FixedBitSet,
    /// Empty until some cell is given a weight.
    weights: Vec<Weight>,
    /// The cells, walls included, whose weight is not 1.
    weighted_cells: usize,
    /// Made when it is first read, so that filling a grid cell by cell does not pay for it.
    spreads: OnceLock<SpreadTree>,
    topology: Topology,
}

impl Grid {
    /// The most cells on a side.
    pub const MAX_SIDE: usize = point::MAX_SIDE;
    /// The most cells in all.
    pub const MAX_CELLS: usize = point::MAX_CELLS;

    /// A grid of plain floor.
    ///
    /// # Errors
    ///
    /// If the size is past the limits.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        Self::from_fn(width, height, |_, _| false)
    }

    /// A grid with a wall wherever `is_wall(x, y)` is true. It is called row by row.
    ///
    /// # Errors
    ///
    /// If the size is past the limits.
    ///
    /// ```
    /// let tiles = [[0, 1, 0], [0, 0, 0]];
    /// let grid = grid_core::Grid::from_fn(3, 2, |x, y| tiles[y][x] != 0)?;
    /// assert!(grid.is_wall((1, 0)));
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_wall: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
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
        Ok(Self::of_walls(width, height, walls))
    }

    fn of_walls(width: usize, height: usize, walls: FixedBitSet) -> Self {
        Self {
            width,
            height,
            walls,
            weights: Vec::new(),
            weighted_cells: 0,
            spreads: OnceLock::new(),
            topology: Topology::plain(width, height),
        }
    }

    /// A grid from rows of text, in which `#` is a wall and `.` floor.
    ///
    /// # Errors
    ///
    /// If the rows differ in length or hold another letter, or the size is past the limits.
    ///
    /// ```
    /// let grid = grid_core::Grid::from_rows(&[".#.", "..."])?;
    /// assert_eq!((grid.width(), grid.wall_count()), (3, 1));
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let row = |y: usize| rows[y].as_ref().as_bytes();
        let width = if rows.is_empty() { 0 } else { row(0).len() };
        for (y, letters) in rows.iter().enumerate() {
            Error::check_length(format_args!("row {y}"), row(y).len(), width)?;
            if let Some((x, letter)) = letters
                .as_ref()
                .char_indices()
                .find(|(_, letter)| !".#".contains(*letter))
            {
                return Err(Error::unknown("it", &letter.to_string(), &["`.`", "`#`"]).at((x, y)));
            }
        }
        Self::from_fn(width, rows.len(), |x, y| row(y)[x] == b'#')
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

    /// The weight of `cell`, which is 1 off the grid.
    #[inline]
    pub fn weight(&self, cell: Point) -> Weight {
        if self.weighted_cells == 0 || !self.contains(cell) {
            Weight::ONE
        } else {
            self.weights[self.index(cell)]
        }
    }

    #[inline]
    fn summary(&self) -> &Summary {
        if self.weighted_cells == 0 {
            return &Summary::UNIFORM;
        }
        let leaves =
            || (0..self.height).flat_map(|y| (0..self.width).step_by(FAN_OUT).map(move |x| (x, y)));
        &self
            .spreads
            .get_or_init(|| SpreadTree::new(leaves().map(|cell| self.spread_from(cell)).collect()))
            .summary
    }

    /// The spread of the leaf whose first cell is `cell`.
    fn spread_from(&self, cell: Point) -> Spread {
        Spread::of(
            &self.weights[self.index(cell)..][..FAN_OUT.min(self.width - cell.0)],
            self.floor_bits(cell),
        )
    }

    /// Makes `cell` a wall or floor. It keeps its weight.
    ///
    /// # Errors
    ///
    /// If the cell is off the map.
    pub fn set_wall(&mut self, cell: Point, wall: bool) -> Result<(), Error> {
        self.check_inside(Role::Cell, cell)?;
        self.write_walls(Rect::new(cell, 1, 1), std::iter::once((cell, wall)));
        Ok(())
    }

    /// Sets the weight of `cell`.
    ///
    /// # Errors
    ///
    /// If the cell is off the map, or the weight is not from 1e-15 to 1e15.
    #[inline]
    pub fn set_weight(&mut self, cell: Point, weight: impl Into<f64>) -> Result<(), Error> {
        let weight = Weight::new(weight.into())?;
        self.check_inside(Role::Cell, cell)?;
        self.write_weights(Rect::new(cell, 1, 1), std::iter::once((cell, weight)));
        Ok(())
    }

    /// Sets some cells of `rect`, which must be on the grid.
    #[inline]
    pub(crate) fn write_walls(&mut self, rect: Rect, walls: impl Iterator<Item = (Point, bool)>) {
        let before = self.floor_weight((rect.x, rect.y));
        for (cell, wall) in walls {
            self.walls.set(self.index(cell), wall);
        }
        self.refresh_spreads(rect, before);
    }

    /// Sets some weights of `rect`, which must be on the grid.
    #[inline]
    pub(crate) fn write_weights(
        &mut self,
        rect: Rect,
        weights: impl Iterator<Item = (Point, Weight)>,
    ) {
        let before = self.floor_weight((rect.x, rect.y));
        for (cell, weight) in weights {
            let (index, old) = (self.index(cell), self.weight(cell));
            if old == weight {
                continue;
            }
            if self.weights.is_empty() {
                self.weights = vec![Weight::ONE; self.area()];
            }
            self.weights[index] = weight;
            self.weighted_cells += usize::from(old == Weight::ONE);
            self.weighted_cells -= usize::from(weight == Weight::ONE);
        }
        self.refresh_spreads(rect, before);
    }

    #[inline]
    fn floor_weight(&self, cell: Point) -> Option<Weight> {
        (!self.is_wall(cell)).then(|| self.weight(cell))
    }

    /// `before` is the floor weight that the top-left cell of `rect` had.
    #[inline]
    fn refresh_spreads(&mut self, rect: Rect, before: Option<Weight>) {
        if self.spreads.get().is_none() {
            return;
        }
        // Most edits are of one cell whose old weight lives on beside it, so no leaf need be read.
        let (Rect { x, y, .. }, twin) = (rect, (rect.x ^ 1, rect.y));
        if rect.area() == 1 && (before.is_none() || before == self.floor_weight(twin)) {
            let (index, now) = (
                y * self.width.div_ceil(FAN_OUT) + x / FAN_OUT,
                self.floor_weight((x, y)),
            );
            if let Some(tree) = self.spreads.get_mut() {
                tree.set_leaf(index, tree.leaf(index).with(now));
            }
            return;
        }
        for y in rect.rows() {
            for leaf in rect.x / FAN_OUT..rect.columns().end.div_ceil(FAN_OUT) {
                let (index, spread) = (
                    y * self.width.div_ceil(FAN_OUT) + leaf,
                    self.spread_from((leaf * FAN_OUT, y)),
                );
                if let Some(tree) = self.spreads.get_mut() {
                    tree.set_leaf(index, spread);
                }
            }
        }
    }

    pub(crate) fn topology_mut(&mut self) -> &mut Topology {
        &mut self.topology
    }

    /// Its layout, if its cells are hexagons.
    pub fn hexagons(&self) -> Option<Hexagons> {
        self.topology.hexagons()
    }

    /// The steps that barriers forbid, row by row.
    pub fn barriers(&self) -> impl Iterator<Item = (Point, Point)> {
        self.topology.barriers()
    }

    /// Its links, in order of their ends.
    pub fn links(&self) -> impl Iterator<Item = Link> + Clone {
        self.topology.links().iter()
    }

    /// Makes the cells hexagons in this layout, or squares.
    ///
    /// ```
    /// # use grid_core::*;
    /// let mut grid = Grid::new(4, 4)?;
    /// grid.set_hexagons(Hexagons::OddR)?;
    /// assert_eq!(grid.hexagons(), Some(Hexagons::OddR));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_hexagons(&mut self, layout: impl Into<Option<Hexagons>>) -> Result<(), Error> {
        self.topology.set_hexagons(layout.into())
    }

    /// Forbids the step from one cell to another that shares a side with it, or allows it again.
    pub fn set_barrier(&mut self, from: Point, to: Point, is_barred: bool) -> Result<(), Error> {
        self.topology.check_barrier(from, to)?;
        self.topology.write_barrier(from, to, is_barred);
        Ok(())
    }

    /// Makes a [`Link`](crate::Link) from one cell to another at this cost. `None` removes it.
    pub fn set_link(&mut self, from: Point, to: Point, cost: Option<f64>) -> Result<(), Error> {
        self.topology.check_link(from, to)?;
        self.topology
            .write_link(from, to, cost.map(LinkCost::new).transpose()?);
        Ok(())
    }
}

impl From<&Grid> for Rect {
    #[inline]
    fn from(grid: &Grid) -> Self {
        grid.bounds()
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width
            && self.walls == other.walls
            && self.weights() == other.weights()
            && self.topology == other.topology
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height, walls) = (self.width, self.height, self.wall_count());
        write!(
            f,
            "Grid({width}x{height}, {walls} walls, weights {} to {})",
            self.lightest(),
            self.heaviest()
        )
    }
}

/// The bits in one block of a `FixedBitSet`.
const BLOCK: usize = usize::BITS as usize;
