use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use xxhash_rust::xxh3::Xxh3;

use super::{BLOCK, Grid};
use crate::prelude::*;
use crate::{Error, Point, Rect, Role, Topology, Weight, WeightUnit};

/// What solvers and front ends need of a [`Grid`], and users do not.
#[easy_ext::ext(GridParts)]
pub impl Grid
where
    Self: Sized,
{
    /// Refuses a size that is empty or past the limits.
    fn check_size(width: usize, height: usize) -> Result<(), Error> {
        let side = 1..=Self::MAX_SIDE;
        if side.contains(&width) && side.contains(&height) && width * height <= Self::MAX_CELLS {
            Ok(())
        } else {
            Err(Error::Size { width, height })
        }
    }

    /// A grid from a byte for each cell, row by row. Any but 0 is a wall. This is the quickest way
    /// to make one.
    ///
    /// ```
    /// # use grid_core::prelude::*;
    /// let grid = grid_core::Grid::from_bytes(3, &[0, 7, 0, 0, 0, 0])?;
    /// assert_eq!(grid.to_rows(), [".#.", "..."]);
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    fn from_bytes(width: usize, cells: &[u8]) -> Result<Self, Error> {
        let height = cells.len() / width.max(1);
        Self::check_size(width, height)?;
        Error::check_length("the last row", (cells.len() - 1) % width + 1, width)?;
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

    /// Its walls as [`from_rows`](Grid::from_rows) takes them.
    fn to_rows(&self) -> Vec<String> {
        let row = |y| {
            (0..self.width)
                .map(|x| if self.is_wall((x, y)) { '#' } else { '.' })
                .collect()
        };
        (0..self.height).map(row).collect()
    }

    /// Refuses a cell that is off the grid.
    #[inline]
    fn check_inside(&self, role: Role, cell: Point) -> Result<(), Error> {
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
    fn check_floor(&self, role: Role, cell: Point) -> Result<(), Error> {
        self.check_inside(role, cell)?;
        if self.is_wall(cell) {
            Err(Error::Wall { role, cell })
        } else {
            Ok(())
        }
    }

    /// Refuses a rectangle that reaches off the grid.
    fn check_rect(&self, rect: Rect) -> Result<(), Error> {
        rect.check_within(self.width, self.height)
    }

    /// Bit `i` says whether `(x + i, y)` is floor.
    #[inline]
    fn floor_bits(&self, (x, y): Point) -> u64 {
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

    /// All weights row by row, those under walls included, or `None` if they are all 1.
    #[inline]
    fn weights(&self) -> Option<&[Weight]> {
        (self.weighted_cells > 0).then_some(&self.weights)
    }

    /// Whether all the floor weighs 1. Weights under walls do not count, here or in the methods
    /// below.
    #[inline]
    fn is_uniform(&self) -> bool {
        self.lightest() == Weight::ONE && self.heaviest() == Weight::ONE
    }

    /// The least weight on the floor.
    #[inline]
    fn lightest(&self) -> Weight {
        self.summary().lightest
    }

    /// The greatest weight on the floor.
    #[inline]
    fn heaviest(&self) -> Weight {
        self.summary().heaviest
    }

    /// Whether every weight on the floor [is whole thousandths](Weight::is_whole_thousandths).
    #[inline]
    fn has_whole_thousandths(&self) -> bool {
        self.summary().is_whole_thousandths
    }

    /// The unit in which every weight on the floor is a whole number.
    #[inline]
    fn weight_unit(&self) -> WeightUnit {
        self.summary().unit
    }

    /// The weight of a floor cell, as a count of the [`weight_unit`](Self::weight_unit).
    #[inline]
    fn weight_units(&self, cell: Point) -> u64 {
        let (summary, weight) = (self.summary(), self.weight(cell));
        if summary.is_whole_thousandths {
            weight.0.into()
        } else {
            summary.unit.count(weight)
        }
    }

    /// Refuses a floor whose weights are [too far apart](Error::WeightRange).
    #[inline]
    fn check_weights(&self) -> Result<(), Error> {
        self.summary().check()
    }

    /// `error`, but a weight of 0 comes with the least that the floor could take without being
    /// refused, and without making its costs count in a finer unit.
    fn explain_weight(&self, error: Error) -> Error {
        match error {
            Error::Weight(0.0) => Error::Weightless {
                least: self.summary().least_fitting(),
            },
            other => other,
        }
    }

    /// Replaces all weights, which are row by row. This is far quicker than setting them one at a
    /// time.
    ///
    /// ```
    /// # use grid_core::{prelude::*, *};
    /// let mut grid = Grid::new(2, 1)?;
    /// grid.set_all_weights(vec![Weight::new(0.5)?, Weight::new(3.0)?])?;
    /// assert_eq!((grid.lightest().to_f64(), grid.heaviest().to_f64()), (0.5, 3.0));
    /// assert!(!grid.is_uniform());
    /// # Ok::<(), Error>(())
    /// ```
    fn set_all_weights(&mut self, weights: Vec<Weight>) -> Result<(), Error> {
        Error::check_length("the list of weights", weights.len(), self.area())?;
        self.weighted_cells = weights
            .iter()
            .filter(|&&weight| weight != Weight::ONE)
            .count();
        (self.weights, self.spreads) = (weights, OnceLock::new());
        Ok(())
    }

    /// Its hexagons, barriers and links.
    #[inline]
    fn topology(&self) -> &Topology {
        &self.topology
    }

    /// Takes the topology of another grid of the same size.
    fn copy_topology(&mut self, other: &Self) {
        debug_assert_eq!(self.bounds(), other.bounds());
        self.topology = other.topology.clone();
    }

    /// A hash of the size, walls, weights and topology that is the same on every platform.
    ///
    /// Saved indexes and baselines hold it, so it must never change.
    fn fingerprint(&self) -> u64 {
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
