//! The corners that each lattice point sees, so that a whole end needs no scan.

use super::table::CornerTable;
use crate::{Grid, Point, Rect, bytes_of};

/// The lattice points on the side of a tile, each of which has a bit of a mask.
const SIDE: usize = 8;

/// For each tile, the *ports* that any of its points sees along a tangent, each with a mask of those
/// that do. A port is twice a corner's number, plus the side on which the line has its wall.
pub struct Viewers {
    columns: usize,
    /// Where each tile's entries begin, and where the last one's end.
    first: Vec<u32>,
    masks: Vec<u64>,
    ports: Vec<u32>,
}

impl Viewers {
    /// It is `None` if it would have more than `most_entries`, of 12 bytes each.
    pub fn new(grid: &Grid, table: &CornerTable, most_entries: usize) -> Option<Self> {
        let columns = grid.width() / SIDE + 1;
        let tiles = columns * (grid.height() / SIDE + 1);
        let (mut entries, mut masks, mut touched) =
            (Vec::new(), vec![[0u64; 2]; tiles], Vec::new());
        for (&corner, number) in table.all().iter().zip(0u32..) {
            table.scan_points(corner, &mut |points| {
                let (x, y) = corner.cell.point();
                let sides = corner
                    .walls
                    .sides([x as i64 - points.x as i64, y as i64 - points.y as i64]);
                each_tile(points, columns, |tile, mask| {
                    if masks[tile] == [0, 0] {
                        touched.push(tile);
                    }
                    (0..2)
                        .filter(|&side| sides.has(side))
                        .for_each(|side| masks[tile][side] |= mask);
                });
            });
            for tile in touched.drain(..) {
                let by_port = std::mem::take(&mut masks[tile])
                    .into_iter()
                    .zip(2 * number..);
                entries.extend(
                    by_port
                        .filter(|&(mask, _)| mask != 0)
                        .map(|(mask, port)| (tile as u32, port, mask)),
                );
            }
            if entries.len() > most_entries {
                return None;
            }
        }
        let mut viewers = Self {
            columns,
            first: vec![0; tiles + 1],
            masks: vec![0; entries.len()],
            ports: vec![0; entries.len()],
        };
        entries
            .iter()
            .for_each(|&(tile, ..)| viewers.first[tile as usize] += 1);
        for tile in 0..tiles {
            viewers.first[tile + 1] += viewers.first[tile];
        }
        for (tile, port, mask) in entries.into_iter().rev() {
            viewers.first[tile as usize] -= 1;
            let at = viewers.first[tile as usize] as usize;
            (viewers.masks[at], viewers.ports[at]) = (mask, port);
        }
        Some(viewers)
    }

    /// The ports that a [plain](CornerTable::is_plain) position sees.
    #[inline]
    pub fn ports_of(&self, (x, y): Point) -> impl Iterator<Item = usize> {
        let (tile, bit) = (
            y / SIDE * self.columns + x / SIDE,
            1 << (y % SIDE * SIDE + x % SIDE),
        );
        let entries = self.first[tile] as usize..self.first[tile + 1] as usize;
        self.masks[entries.clone()]
            .iter()
            .zip(&self.ports[entries])
            .filter(move |&(mask, _)| mask & bit != 0)
            .map(|(_, &port)| port as usize)
    }

    /// The bytes that it holds.
    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.first) + bytes_of(&self.masks) + bytes_of(&self.ports)
    }
}

/// Calls `visit` with each row of `points` in each tile, as the tile and a mask.
fn each_tile(points: Rect, columns: usize, mut visit: impl FnMut(usize, u64)) {
    for y in points.rows() {
        for column in points.x / SIDE..points.columns().end.div_ceil(SIDE) {
            let [first, end] =
                [points.x, points.columns().end].map(|x| x.saturating_sub(column * SIDE).min(SIDE));
            visit(
                y / SIDE * columns + column,
                ((1 << end) - (1 << first)) << (y % SIDE * SIDE),
            );
        }
    }
}
