//! Where the cells lie in a drawing, in widths of a cell.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Hexagons, Point};

/// The distance between two lines of hexagons that are 1 apart within a line.
const LINE_SPACING: f64 = 0.866_025_403_784_438_6;
/// The distance from a hexagon's centre to its corners.
const RADIUS: f64 = 0.5 / LINE_SPACING;

type Spot = (f64, f64);

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) hexagons: Option<Hexagons>,
}

/// Swaps the axes if columns are shifted, so that the rest can reckon in rows.
fn along_rows<T>(layout: Hexagons, (x, y): (T, T)) -> (T, T) {
    if layout.shifts_rows() { (x, y) } else { (y, x) }
}

impl Tiling {
    /// The width and height of the whole.
    pub(super) fn size(self) -> Spot {
        let size = (self.width as f64, self.height as f64);
        self.hexagons.map_or(size, |layout| {
            let (length, lines) = along_rows(layout, size);
            along_rows(
                layout,
                (length + 0.5, (lines - 1.0) * LINE_SPACING + 2.0 * RADIUS),
            )
        })
    }

    pub(super) fn centre(self, cell: Point) -> Spot {
        let Some(layout) = self.hexagons else {
            return (cell.0 as f64 + 0.5, cell.1 as f64 + 0.5);
        };
        let (along, line) = along_rows(layout, cell);
        let shift = if layout.is_shifted(cell) { 1.0 } else { 0.5 };
        along_rows(
            layout,
            (along as f64 + shift, line as f64 * LINE_SPACING + RADIUS),
        )
    }

    /// The cell that covers a spot, if one does.
    pub(super) fn cell_at(self, spot: Spot) -> Option<Point> {
        let cell = match self.hexagons {
            None => (spot.0 as usize, spot.1 as usize),
            Some(layout) => {
                // Two cells more on the top and left keep the rim's neighbours countable.
                let (along, across) = along_rows(layout, spot);
                let moved = along_rows(layout, (along + 2.0, across + 2.0 * LINE_SPACING));
                let near = along_rows(
                    layout,
                    (along as usize + 2, (across / LINE_SPACING) as usize + 2),
                );
                let gap = |&cell: &Point| {
                    let centre = self.centre(cell);
                    ((centre.0 - moved.0).powi(2) + (centre.1 - moved.1).powi(2)).to_bits()
                };
                let around = Direction::ALL.into_iter().map(|step| step.step_from(near));
                let (x, y) = around.chain([near]).min_by_key(gap)?;
                (x.checked_sub(2)?, y.checked_sub(2)?)
            }
        };
        (cell.0 < self.width && cell.1 < self.height).then_some(cell)
    }

    /// The corners of a cell, in order.
    pub(super) fn outline(self, cell: Point) -> Vec<Spot> {
        let (x, y) = self.centre(cell);
        let corners = match self.hexagons {
            None => vec![(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
            Some(layout) => [
                (0.0, -1.0),
                (0.5, -0.5),
                (0.5, 0.5),
                (0.0, 1.0),
                (-0.5, 0.5),
                (-0.5, -0.5),
            ]
            .map(|(along, across)| along_rows(layout, (along, across * RADIUS)))
            .to_vec(),
        };
        corners
            .into_iter()
            .map(|(dx, dy)| (x + dx, y + dy))
            .collect()
    }

    /// The ends of the side that two cells share.
    pub(super) fn side(self, one: Point, other: Point) -> [Spot; 2] {
        let ((x, y), (other_x, other_y)) = (self.centre(one), self.centre(other));
        let half = if self.hexagons.is_some() {
            RADIUS / 2.0
        } else {
            0.5
        };
        [-half, half].map(|reach| {
            (
                x.midpoint(other_x) + (other_y - y) * reach,
                y.midpoint(other_y) - (other_x - x) * reach,
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_one_cell_apart_and_each_covers_its_own_corners() {
        for layout in Hexagons::ALL {
            let tiling = Tiling {
                width: 4,
                height: 4,
                hexagons: Some(layout),
            };
            for cell in grid_core::Rect::new((0, 0), 4, 4).cells() {
                let (x, y) = tiling.centre(cell);
                let (to_x, to_y) = tiling.centre((1, 2));
                let is_one_apart = ((x - to_x).hypot(y - to_y) - 1.0).abs() < 1e-9;
                assert_eq!(is_one_apart, layout.distance(cell, (1, 2)) == 1);
                for corner in tiling.outline(cell) {
                    let inside = (x + (corner.0 - x) * 0.95, y + (corner.1 - y) * 0.95);
                    assert_eq!(tiling.cell_at(inside), Some(cell));
                }
            }
        }
    }
}
