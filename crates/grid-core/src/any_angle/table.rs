//! The corners of a map, by number.

use rustc_hash::FxHashMap;

use super::corners::{Sides, Walls};
use super::scan::{Reached, Seer};
use super::space::Space;
use super::spot::Position;
use crate::prelude::*;
use crate::search::Cell;
use crate::{Grid, Map, Point, Rect, bytes_of};

/// A lattice point that is a corner, or once was.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// Where it is.
    pub cell: Cell,
    /// Its walls.
    pub walls: Walls,
}

/// A map's free space, and a number for each corner that stays the same through edits.
#[derive(Clone)]
pub struct CornerTable {
    space: Space,
    all: Vec<Corner>,
    numbers: FxHashMap<u32, u32>,
}

/// A corner that a scan has found.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    /// Its number.
    pub corner: u32,
    /// The way from the scan's origin to it, in 256ths of a cell.
    pub offset: [i64; 2],
    /// The sides on which that line grazes its wall.
    pub sides: Sides,
}

impl CornerTable {
    /// They are numbered row by row.
    pub fn new(map: &Map) -> Self {
        let (grid, mut all) = (map.grid(), Vec::new());
        let space = Space::new(grid, map.rules().moves);
        space.for_each_corner(grid, grid.bounds(), |at, walls| {
            all.push(Corner {
                cell: Cell::new(at),
                walls,
            });
        });
        all.shrink_to_fit();
        let numbers = all
            .iter()
            .map(|corner| corner.cell.bits())
            .zip(0..)
            .collect();
        Self {
            space,
            all,
            numbers,
        }
    }

    /// The corners in order of their numbers.
    #[inline]
    pub fn all(&self) -> &[Corner] {
        &self.all
    }

    /// Follows a change to the walls in `changed`. New corners come last.
    pub fn refresh(&mut self, grid: &Grid, changed: Rect) {
        self.space.refresh(grid, changed);
        self.space
            .for_each_corner(grid, changed.grown(1, grid), |at, walls| {
                let corner = Corner {
                    cell: Cell::new(at),
                    walls,
                };
                let number = *self
                    .numbers
                    .entry(corner.cell.bits())
                    .or_insert(self.all.len() as u32);
                match self.all.get_mut(number as usize) {
                    Some(known) => *known = corner,
                    None => self.all.push(corner),
                }
            });
    }

    /// Calls `see` with each corner that a line from `origin` reaches before it touches another.
    #[inline]
    pub fn scan_from(&self, origin: Position, see: impl FnMut(Sighting)) -> Reached {
        self.scan(origin, None, see)
    }

    /// Likewise along the lines that are tangent at a corner.
    #[inline]
    pub fn scan_around(&self, corner: Corner, see: impl FnMut(Sighting)) -> Reached {
        self.scan(corner.cell.point().into(), Some(corner.walls), see)
    }

    /// Calls `see` with the lattice points from which a scan would find `corner` along a tangent, and
    /// perhaps with some that are walls or not [plain](Self::is_plain). Each rectangle
    /// is one row or one column, and lies in one quadrant or on one axis.
    pub(super) fn scan_points(&self, corner: Corner, see: &mut dyn FnMut(Rect)) {
        self.space.scan(
            corner.cell.point().into(),
            Some(corner.walls),
            Seer::Points(see),
        );
    }

    /// Whether a position is whole, and can be left in every direction that is open.
    #[inline]
    pub fn is_plain(&self, position: Position) -> bool {
        position.is_whole() && !self.space.is_pinch(position)
    }

    fn scan(
        &self,
        origin: Position,
        walls: Option<Walls>,
        mut see: impl FnMut(Sighting),
    ) -> Reached {
        let [x, y] = origin.fine();
        // One copy of the scan serves all callers, and a call for each corner costs little beside it.
        let see: &mut dyn FnMut(Point) = &mut |at| {
            let (corner, [to_x, to_y]) = (
                self.numbers[&Cell::new(at).bits()],
                Position::from(at).fine(),
            );
            let offset = [to_x - x, to_y - y];
            see(Sighting {
                corner,
                offset,
                sides: self.all[corner as usize].walls.sides(offset),
            });
        };
        self.space.scan(origin, walls, Seer::Corners(see))
    }

    /// The bytes that it holds.
    pub fn memory_bytes(&self) -> usize {
        self.space.memory_bytes() + bytes_of(&self.all) + 12 * self.numbers.len()
    }
}

impl Sighting {
    /// The length of the line, in cells.
    #[inline(always)]
    pub fn length(self) -> f64 {
        let [x, y] = self.offset.map(|fine| fine as f64);
        (x * x + y * y).sqrt() / super::spot::FINE as f64
    }
}
