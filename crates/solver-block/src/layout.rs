//! How a map is cut into blocks, and how the cells on a block's border are numbered.

use grid_core::{Grid, Point, Rect};

/// The steps across a block. Blocks share their borders, so that every step lies inside one.
pub(crate) const PITCH: usize = 16;
/// The cells on a block's side.
pub(crate) const SIDE: usize = PITCH + 1;
/// The cells on a block's border: its *ports*. Each has a lane of a vector and a bit of a mask.
pub(crate) const PORTS: usize = 4 * PITCH;

/// The first lane of each side, which holds a corner. The other 15 hold the cells between that
/// side's corners.
pub(crate) const TOP: usize = 0;
pub(crate) const BOTTOM: usize = PITCH;
pub(crate) const LEFT: usize = 2 * PITCH;
pub(crate) const RIGHT: usize = 3 * PITCH;
pub(crate) const NORTH_WEST: usize = TOP;
pub(crate) const SOUTH_WEST: usize = BOTTOM;
pub(crate) const NORTH_EAST: usize = LEFT;
pub(crate) const SOUTH_EAST: usize = RIGHT;

/// A value for each port.
pub(crate) type Lanes<T> = [T; PORTS];

/// Where each port lies in its block.
pub(crate) const PLACES: Lanes<Point> = {
    let (mut places, mut along) = ([(0, 0); PORTS], 0);
    while along < PITCH {
        places[TOP + along] = (along, 0);
        places[BOTTOM + along] = (along, PITCH);
        places[LEFT + along] = (0, along);
        places[RIGHT + along] = (PITCH, along);
        along += 1;
    }
    places[NORTH_EAST] = (PITCH, 0);
    places[SOUTH_EAST] = (PITCH, PITCH);
    places
};

/// The port at a place in a block, if that is on the border.
#[inline]
pub(crate) fn port_at(place: Point) -> Option<usize> {
    match place {
        (PITCH, 0) => Some(NORTH_EAST),
        (PITCH, PITCH) => Some(SOUTH_EAST),
        (x, 0) => Some(TOP + x),
        (x, PITCH) => Some(BOTTOM + x),
        (0, y) => Some(LEFT + y),
        (PITCH, y) => Some(RIGHT + y),
        _ => None,
    }
}

/// The ports in a mask.
#[inline(always)]
pub(crate) fn ports_in(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let port = (mask != 0).then(|| mask.trailing_zeros() as usize % PORTS);
        mask &= mask.wrapping_sub(1);
        port
    })
}

/// A block, by its column and row among the blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Block {
    pub(crate) row: u16,
    pub(crate) column: u16,
}

impl Block {
    /// Its top-left cell.
    #[inline(always)]
    pub(crate) fn corner(self) -> Point {
        (
            usize::from(self.column) * PITCH,
            usize::from(self.row) * PITCH,
        )
    }

    /// Where one of its cells lies in it.
    #[inline(always)]
    pub(crate) fn place_of(self, (x, y): Point) -> Point {
        let (left, top) = self.corner();
        debug_assert!(Rect::new((left, top), SIDE, SIDE).contains((x, y)));
        (x - left, y - top)
    }

    pub(crate) fn cell_at(self, (x, y): Point) -> Point {
        let (left, top) = self.corner();
        (left + x, top + y)
    }
}

/// The blocks of one map. Those on the right and at the bottom may reach past its edge, where all
/// is wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    columns: usize,
    rows: usize,
}

impl Layout {
    pub(crate) fn new(grid: &Grid) -> Self {
        let blocks = |cells: usize| (cells - 1).div_ceil(PITCH).max(1);
        Self {
            columns: blocks(grid.width()),
            rows: blocks(grid.height()),
        }
    }

    /// The slots in a row of a list of blocks. The last holds only the border of the block before
    /// it.
    #[inline(always)]
    pub(crate) fn stride(self) -> usize {
        self.columns + 1
    }

    /// The length of a list of blocks, with a spare column and row for the last borders.
    pub(crate) fn slots(self) -> usize {
        self.stride() * (self.rows + 1)
    }

    #[inline(always)]
    pub(crate) fn slot(self, block: Block) -> usize {
        usize::from(block.row) * self.stride() + usize::from(block.column)
    }

    pub(crate) fn count(self) -> usize {
        self.columns * self.rows
    }

    /// The one block that a cell is counted to, of the up to four that hold it.
    #[inline]
    pub(crate) fn home_of(self, (x, y): Point) -> Block {
        let (column, row) = (
            (x / PITCH).min(self.columns - 1),
            (y / PITCH).min(self.rows - 1),
        );
        Block {
            column: column as u16,
            row: row as u16,
        }
    }

    /// The blocks that hold some cell of `rect`, which must not be empty.
    #[inline]
    pub(crate) fn holding(self, rect: Rect) -> impl Iterator<Item = Block> + Clone {
        let first = self.home_of((rect.x.saturating_sub(1), rect.y.saturating_sub(1)));
        let last = self.home_of((rect.columns().end - 1, rect.rows().end - 1));
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Block { row, column })
        })
    }

    /// The block this many columns and rows from `block`, if there is one.
    #[inline(always)]
    pub(crate) fn beside(self, block: Block, columns: i16, rows: i16) -> Option<Block> {
        let (column, row) = (
            block.column.wrapping_add_signed(columns),
            block.row.wrapping_add_signed(rows),
        );
        (usize::from(column) < self.columns && usize::from(row) < self.rows)
            .then_some(Block { row, column })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ports_and_places_are_inverses() {
        assert!((0..PORTS).all(|port| port_at(PLACES[port]) == Some(port)));
        assert_eq!(
            Rect::new((0, 0), SIDE, SIDE)
                .cells()
                .filter_map(port_at)
                .count(),
            PORTS
        );
    }

    #[test]
    fn a_cell_is_held_by_exactly_the_blocks_that_cover_it() {
        for side in [1, 2, 16, 17, 18, 33, 34] {
            let grid = Grid::new(side, side).unwrap();
            let layout = Layout::new(&grid);
            for cell in grid.bounds().cells() {
                let covers = |block: &Block| Rect::new(block.corner(), SIDE, SIDE).contains(cell);
                let covering: Vec<_> = layout.holding(grid.bounds()).filter(covers).collect();
                assert_eq!(
                    layout.holding(Rect::new(cell, 1, 1)).collect::<Vec<_>>(),
                    covering
                );
                assert!(covering.contains(&layout.home_of(cell)));
            }
        }
    }
}
