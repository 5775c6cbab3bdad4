use std::fmt;
use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use xxhash_rust::xxh3::Xxh3;

use crate::spread::{FAN_OUT, Spread, SpreadTree, Summary};
use crate::{
    Error, Hexagons, LinkCost, Point, Rect, Role, Topology, Unsupported, Weight, WeightUnit, point,
};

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

    /// A grid from a byte for each cell, row by row. Any but 0 is a wall. This is the quickest way
    /// to make one.
    ///
    /// ```
    /// let grid = grid_core::Grid::from_bytes(3, &[0, 7, 0, 0, 0, 0])?;
    /// assert_eq!(grid.to_rows(), [".#.", "..."]);
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    pub fn from_bytes(width: usize, cells: &[u8]) -> Result<Self, Error> {
        let height = cells.len() / width.max(1);
        Self::check_size(width, height)?;
        if width * height != cells.len() {
            return Err(Error::Invalid(format!(
                "{} cells do not make rows of {width}",
                cells.len()
            )));
        }
        let bits_of = |cells: &[u8]| {
            cells
                .iter()
                .rev()
                .fold(0, |bits, &cell| bits << 1 | usize::from(cell != 0))
        };
        let (whole, rest) = cells.as_chunks::<BLOCK>();
        let blocks = whole.iter().map(|cells| {
            // The multiplication gathers a bit from each of eight bytes.
            let flags = cells.map(|cell| u8::from(cell != 0));
            let gathered =
                flags.as_chunks().0.iter().map(|&eight| {
                    u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
                });
            gathered
                .rev()
                .fold(0, |bits, byte| bits << 8 | byte as usize)
        });
        let walls =
            FixedBitSet::with_capacity_and_blocks(cells.len(), blocks.chain([bits_of(rest)]));
        Ok(Self::of_walls(width, height, walls))
    }

    /// A grid from rows of text, in which `#` is a wall and `.` floor.
    ///
    /// ```
    /// let grid = grid_core::Grid::from_rows(&[".#.", "..."])?;
    /// assert_eq!((grid.width(), grid.wall_count()), (3, 1));
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let row = |y: usize| rows[y].as_ref().as_bytes();
        let width = if rows.is_empty() { 0 } else { row(0).len() };
        let is_bad =
            |&y: &usize| row(y).len() != width || row(y).iter().any(|cell| !b".#".contains(cell));
        match (0..rows.len()).find(is_bad) {
            Some(y) => Err(Error::Invalid(format!(
                "row {y} must be {width} cells long, and hold only `.` and `#`"
            ))),
            None => Self::from_fn(width, rows.len(), |x, y| row(y)[x] == b'#'),
        }
    }

    /// Its walls as [`from_rows`](Self::from_rows) takes them.
    pub fn to_rows(&self) -> Vec<String> {
        let row = |y| {
            (0..self.width)
                .map(|x| if self.is_wall((x, y)) { '#' } else { '.' })
                .collect()
        };
        (0..self.height).map(row).collect()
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
            Err(Error::Outside {
                role,
                cell,
                width: self.width,
                height: self.height,
            })
        }
    }

    /// Refuses a cell that is off the grid or a wall.
    pub fn check_floor(&self, role: Role, cell: Point) -> Result<(), Error> {
        self.check_inside(role, cell)?;
        if self.is_wall(cell) {
            Err(Error::Wall { role, cell })
        } else {
            Ok(())
        }
    }

    /// Refuses a rectangle that reaches off the grid.
    pub fn check_rect(&self, rect: Rect) -> Result<(), Error> {
        rect.check_within(self.width, self.height)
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
        let walls = blocks
            .iter()
            .rev()
            .fold(0u128, |bits, &block| bits << BLOCK | block as u128);
        !((walls >> (index % BLOCK)) as u64) & (u64::MAX >> (64 - count))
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

    /// All weights row by row, those under walls included, or `None` if they are all 1.
    #[inline]
    pub fn weights(&self) -> Option<&[Weight]> {
        (self.weighted_cells > 0).then_some(&self.weights)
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

    /// Whether all the floor weighs 1. Weights under walls do not count, here or in the methods
    /// below.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.lightest() == Weight::ONE && self.heaviest() == Weight::ONE
    }

    pub(crate) fn check_uniform(&self) -> Result<(), Unsupported> {
        if self.is_uniform() {
            Ok(())
        } else {
            Err("it needs a map without weights".into())
        }
    }

    /// The least weight on the floor.
    #[inline]
    pub fn lightest(&self) -> Weight {
        self.summary().lightest
    }

    /// The greatest weight on the floor.
    #[inline]
    pub fn heaviest(&self) -> Weight {
        self.summary().heaviest
    }

    /// Whether every weight on the floor [is whole thousandths](Weight::is_whole_thousandths).
    #[inline]
    pub fn has_whole_thousandths(&self) -> bool {
        self.summary().is_whole_thousandths
    }

    /// The unit in which every weight on the floor is a whole number.
    #[inline]
    pub fn weight_unit(&self) -> WeightUnit {
        self.summary().unit
    }

    /// The weight of a floor cell, as a count of the [`weight_unit`](Self::weight_unit).
    #[inline]
    pub fn weight_units(&self, cell: Point) -> u64 {
        let (summary, weight) = (self.summary(), self.weight(cell));
        if summary.is_whole_thousandths {
            weight.0.into()
        } else {
            summary.unit.count(weight)
        }
    }

    /// Refuses a floor whose weights are [too far apart](Error::WeightRange).
    #[inline]
    pub fn check_weights(&self) -> Result<(), Error> {
        self.summary().check()
    }

    /// The least weight that the floor could take without being refused, and without making its
    /// costs count in a finer unit, which would lower the most that they can be.
    pub(crate) fn least_fitting_weight(&self) -> f64 {
        self.summary().least_fitting()
    }

    /// Makes `cell` a wall or floor. It keeps its weight.
    pub fn set_wall(&mut self, cell: Point, wall: bool) -> Result<(), Error> {
        self.check_inside(Role::Cell, cell)?;
        self.write_walls(Rect::new(cell, 1, 1), std::iter::once((cell, wall)));
        Ok(())
    }

    /// Sets the weight of `cell`.
    #[inline]
    pub fn set_weight(&mut self, cell: Point, weight: Weight) -> Result<(), Error> {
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

    /// Replaces all weights, which are row by row. This is far quicker than setting them one at a
    /// time.
    ///
    /// ```
    /// # use grid_core::*;
    /// let mut grid = Grid::new(2, 1)?;
    /// grid.set_all_weights(vec![Weight::new(0.5)?, Weight::new(3.0)?])?;
    /// assert_eq!((grid.lightest().to_f64(), grid.heaviest().to_f64()), (0.5, 3.0));
    /// assert!(!grid.is_uniform());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_all_weights(&mut self, weights: Vec<Weight>) -> Result<(), Error> {
        if weights.len() != self.area() {
            return Err(Error::Invalid(format!(
                "a map of {} cells cannot take {} weights",
                self.area(),
                weights.len()
            )));
        }
        self.weighted_cells = weights
            .iter()
            .filter(|&&weight| weight != Weight::ONE)
            .count();
        (self.weights, self.spreads) = (weights, OnceLock::new());
        Ok(())
    }

    /// Its hexagons, barriers and links.
    #[inline]
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    pub(crate) fn topology_mut(&mut self) -> &mut Topology {
        &mut self.topology
    }

    /// Takes the topology of another grid of the same size.
    pub fn set_topology(&mut self, topology: Topology) -> Result<(), Error> {
        if topology.bounds() != self.bounds() {
            return Err(Error::Invalid(
                "the topology is that of a map of another size".to_owned(),
            ));
        }
        self.topology = topology;
        Ok(())
    }

    /// Makes the cells hexagons in this layout, or squares.
    ///
    /// ```
    /// # use grid_core::*;
    /// let mut grid = Grid::new(4, 4)?;
    /// grid.set_hexagons(Hexagons::OddR)?;
    /// assert_eq!(grid.topology().hexagons(), Some(Hexagons::OddR));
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

    /// A hash of the size, walls, weights and topology that is the same on every platform.
    ///
    /// Saved indexes and baselines hold it, so it must never change.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        let mut bytes = [self.width as u32, self.height as u32]
            .map(u32::to_le_bytes)
            .concat();
        for y in 0..self.height {
            for x in (0..self.width).step_by(64) {
                bytes.extend(self.floor_bits((x, y)).to_le_bytes());
            }
            if let Some(weights) = self.weights() {
                bytes.extend(
                    weights[y * self.width..][..self.width]
                        .iter()
                        .flat_map(|weight| weight.0.to_le_bytes()),
                );
            }
            hash.update(&bytes);
            bytes.clear();
        }
        hash.update(&self.topology.fingerprint_bytes());
        hash.digest()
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
