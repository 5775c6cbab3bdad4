//! Between the pixels that Tiled shows and the cells of the map.

use grid_core::Hexagons;
use grid_core::prelude::*;

use super::document::{Document, Spot};

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub(super) tile: Spot,
    pub(super) is_isometric: bool,
    /// In Tiled's coordinates.
    pub(super) hexagons: Option<Hexagons>,
    side: f64,
    /// How far right each pixel down moves a place on the screen, and how far down each to the right.
    shear: Spot,
}

impl Projection {
    pub(super) fn of(document: &Document) -> Self {
        // Tiled takes a map that does not say as staggered in its odd rows.
        let layout = match (document.stagger.0 == "x", document.stagger.1 == "even") {
            (false, false) => Hexagons::OddR,
            (false, true) => Hexagons::EvenR,
            (true, false) => Hexagons::OddQ,
            (true, true) => Hexagons::EvenQ,
        };
        let tile = (document.tile_size.0.max(1.0), document.tile_size.1.max(1.0));
        let shear = (document.skew.0 / tile.1, document.skew.1 / tile.0);
        // Tiled does not undo a shear that flattens the map to a line.
        let is_sheared = document.orientation == "oblique" && (1.0 - shear.0 * shear.1).is_normal();
        Self {
            tile,
            shear: if is_sheared { shear } else { (0.0, 0.0) },
            is_isometric: document.orientation == "isometric",
            hexagons: (document.orientation == "hexagonal").then_some(layout),
            side: document.hexagon_side.max(0.0),
        }
    }

    /// The pixels from one column to the next, and from one row to the next.
    fn pitch(self) -> Spot {
        let (width, height) = self.tile;
        match self.hexagons.map(Hexagons::shifts_rows) {
            Some(true) => (width, height.midpoint(self.side)),
            Some(false) => (width.midpoint(self.side), height),
            None if self.is_isometric => (height, height),
            None => self.tile,
        }
    }

    /// One pixel in columns and in rows, but at most a quarter of a cell.
    pub(super) fn margin(self) -> Spot {
        (
            self.pitch().0.recip().min(0.25),
            self.pitch().1.recip().min(0.25),
        )
    }

    /// Where the position of an object is on the screen, from the map's first corner. On an
    /// isometric map, both of its axes count a tile's height for each cell.
    pub(super) fn on_screen(self, (x, y): Spot) -> Spot {
        if self.is_isometric {
            ((x - y) * self.tile.0 / (2.0 * self.tile.1), x.midpoint(y))
        } else {
            (x + self.shear.0 * y, y + self.shear.1 * x)
        }
    }

    /// A distance on the screen, in columns and rows.
    pub(super) fn in_cells(self, (x, y): Spot) -> Spot {
        let (width, height) = self.tile;
        if self.is_isometric {
            (y / height + x / width, y / height - x / width)
        } else {
            let (right, down) = self.shear;
            let area = 1.0 - right * down;
            (
                (x - right * y) / area / self.pitch().0,
                (y - down * x) / area / self.pitch().1,
            )
        }
    }

    /// A place on the screen, in columns and rows. A hexagon counts as the rectangle that has its
    /// centre and its area, in a line that is not shifted.
    pub(super) fn place(self, (x, y): Spot) -> Spot {
        let overlap = if self.hexagons.is_some() {
            (self.tile.0 - self.pitch().0, self.tile.1 - self.pitch().1)
        } else {
            (0.0, 0.0)
        };
        self.in_cells((x - overlap.0 / 2.0, y - overlap.1 / 2.0))
    }

    /// How far the line of a cell is shifted, in columns and rows.
    pub(super) fn shift(self, (x, y): (i64, i64)) -> Spot {
        match self.hexagons {
            Some(layout) if layout.is_shifted((x as usize, y as usize)) => {
                if layout.shifts_rows() {
                    (0.5, 0.0)
                } else {
                    (0.0, 0.5)
                }
            }
            _ => (0.0, 0.0),
        }
    }

    /// The cell that is nearest to where a layer's `offset`, in columns and rows, moves `cell`.
    pub(super) fn moved(self, cell: (i64, i64), offset: Spot) -> (i64, i64) {
        let own = self.shift(cell);
        let (x, y) = (
            cell.0 as f64 + own.0 + offset.0,
            cell.1 as f64 + own.1 + offset.1,
        );
        let nearest = |at: f64| (at.clamp(-1e15, 1e15) + 0.5).floor() as i64;
        let new = self.shift((nearest(x), nearest(y)));
        (nearest(x - new.0), nearest(y - new.1))
    }
}
