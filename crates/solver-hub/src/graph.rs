//! The graph of corners, whose distances are those of the grid.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Map, Unsupported};

use crate::lines::{Lines, Stop};
use crate::{Budget, HUB_MASK, index_metric, parallel};

/// No index gets by with less memory for each corner, so a map with too many is refused before any
/// work.
const LEAST_BYTES_PER_CORNER: u64 = 64;

/// For each neighbour mask, the legal arrivals that are forced to turn.
pub(crate) fn forced_arrivals(map: &Map) -> [u8; 256] {
    let movement = map.movement();
    std::array::from_fn(|mask| {
        let arrivals = Direction::each(movement.legal(mask as u8)).map(Direction::opposite);
        arrivals
            .filter(|&arrival| movement.is_forced(arrival, mask as u8))
            .fold(0, |set, arrival| set | arrival.bit())
    })
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) length: u64,
    pub(crate) to: u32,
    /// The directions in which a shortest way back along this edge may begin.
    pub(crate) back: u8,
}

/// Both ways along each edge are clear: its primary run first, and its secondary run first.
pub(crate) struct Graph {
    pub(crate) cells: Vec<Cell>,
    pub(crate) edges: Vec<Vec<Edge>>,
}

impl Graph {
    /// Joins each corner to those that its canonical runs meet first, if theirs meet it too.
    ///
    /// That keeps every distance. Where one corner's canonical way to another is stopped by a
    /// third, or is blocked, some shortest path between them passes a third corner, and the two
    /// halves are shorter.
    pub(crate) fn new(
        map: &Map,
        forced: &[u8; 256],
        lines: &mut Lines,
        budget: Budget,
    ) -> Result<Self, Unsupported> {
        let (movement, metric) = (map.movement(), index_metric(map).0);
        let cells = corners(map, forced, budget)?;
        let moves = movement.legal(u8::MAX);
        let stops: Vec<Stop> = (0..)
            .zip(&cells)
            .flat_map(|(id, &cell)| {
                Direction::each(moves).map(move |arrival| Stop { cell, arrival, id })
            })
            .collect();
        lines.set_stops(
            map,
            &stops,
            &forced.map(|arrivals| if arrivals == 0 { 0 } else { moves }),
            budget,
        )?;

        let mut seen: Vec<Vec<u32>> = Vec::new();
        let mut bytes = 0;
        for chunk in cells.chunks(4096) {
            seen.extend(parallel::map(chunk, |&cell| {
                let (mut ids, mut previous) = (Vec::new(), [[None; 3]; 8]);
                lines.for_each_stop(movement, cell, |id, primary, side| {
                    let (other, previous) =
                        (cells[id as usize], &mut previous[primary as usize][side]);
                    let on_the_way = |via: Cell| {
                        metric.between(cell, via) + metric.between(via, other)
                            == metric.between(cell, other)
                            && lines.is_direct(movement, via, None, other)
                    };
                    if !previous.is_some_and(on_the_way) {
                        *previous = Some(other);
                        ids.push(id);
                    }
                });
                ids.sort_unstable();
                ids
            }));
            bytes += seen[seen.len() - chunk.len()..]
                .iter()
                .map(|ids| 4 * ids.len() as u64)
                .sum::<u64>();
            budget.check_memory(bytes)?;
        }

        let ids: Vec<u32> = (0..cells.len() as u32).collect();
        let edges = parallel::map(&ids, |&id| {
            let mutual = seen[id as usize]
                .iter()
                .filter(|&&to| seen[to as usize].binary_search(&id).is_ok());
            let edge = |&to: &u32| {
                let (here, there) = (cells[id as usize], cells[to as usize]);
                let (dx, dy) = there.offset_to(here);
                let [(first, _), (second, _)] = movement.runs(dx, dy);
                Edge {
                    length: metric.between(here, there),
                    to,
                    back: first.bit() | second.bit(),
                }
            };
            mutual.map(edge).collect()
        });
        Ok(Self { cells, edges })
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(crate) fn edges(&self, corner: u32) -> &[Edge] {
        &self.edges[corner as usize]
    }
}

fn corners(map: &Map, forced: &[u8; 256], budget: Budget) -> Result<Vec<Cell>, Unsupported> {
    let grid = map.grid();
    let mut cells = Vec::new();
    for (y, row) in map.neighbours().chunks_exact(grid.width()).enumerate() {
        let is_corner = |&x: &usize| forced[usize::from(row[x])] != 0 && !grid.is_wall((x, y));
        cells.extend((0..row.len()).filter(is_corner).map(|x| Cell::new((x, y))));
        check_corners(cells.len(), budget)?;
    }
    Ok(cells)
}

pub(crate) fn check_corners(count: usize, budget: Budget) -> Result<(), Unsupported> {
    budget.check_memory(count as u64 * LEAST_BYTES_PER_CORNER)?;
    if count as u64 > HUB_MASK {
        return Err(Unsupported(format!(
            "the map has more than {HUB_MASK} corners"
        )));
    }
    Ok(())
}
