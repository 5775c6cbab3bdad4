//! The same labels for paths at any angle.
//!
//! The corners and edges are those of [`grid_core::any_angle`]. A path keeps a corner's wall on one
//! side as it comes and goes, so each corner has a port for each side. An end is joined to the corners
//! that it sees, which are listed for whole positions and scanned for from others.

use grid_core::any_angle::{
    CornerTable, Position, Sides, Spot, Viewers, is_clear, ticks_of, write_path,
};
use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Expansion, Map, Observer, Path, Unsupported};

use crate::budget::Budget;
use crate::build::{assemble, label};
use crate::graph::{Edge, Graph, check_corners};
use crate::lines::Lines;
use crate::query::HubSearcher;
use crate::trails::{END, PortEntry, Share};
use crate::trees::Tree;

use crate::{HUB_BITS, Hub, MAX_DISTANCE, parallel};

/// With more than this, ends are scanned.
const MOST_VIEWER_ENTRIES: usize = 4 << 20;
/// The units in a length of one cell. Rounding then moves no length by more than 10⁻⁸ of itself.
const SCALE: f64 = (1 << 25) as f64;

#[inline(always)]
fn units(length: f64) -> u64 {
    (length * SCALE + 0.5) as i64 as u64
}

/// What joins the ends to the ports. It follows from the map alone, and is not saved.
pub(crate) struct Corners {
    pub(crate) table: CornerTable,
    viewers: Option<Viewers>,
}

impl Corners {
    pub(crate) fn new(map: &Map) -> Self {
        let table = CornerTable::new(map);
        Self {
            viewers: Viewers::new(map.grid(), &table, MOST_VIEWER_ENTRIES),
            table,
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.table.memory_bytes() + self.viewers.as_ref().map_or(0, Viewers::memory_bytes)
    }
}

/// An end's way to a corner must be no longer than a label's distances.
pub(crate) fn check_size(map: &Map) -> Result<(), Unsupported> {
    let diagonal =
        Position::from((0, 0)).distance((map.grid().width(), map.grid().height()).into());
    if diagonal * SCALE < MAX_DISTANCE as f64 {
        Ok(())
    } else {
        Err("at any angle it needs a map of under 8192 cells from corner to corner".into())
    }
}

pub(crate) fn build(
    map: &Map,
    budget: Budget,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Hub, Unsupported> {
    let corners = Corners::new(map);
    let table = &corners.table;
    check_corners(table.all().len(), budget)?;
    let (mut edges, mut bytes) = (Vec::new(), 0);
    for corners in table.all().chunks(4096) {
        let scanned = parallel::map(corners, |&corner| {
            let mut edges = Vec::new();
            table.scan_around(corner, |seen| {
                if seen.sides != Sides::NONE {
                    edges.push(Edge {
                        length: units(seen.length()),
                        to: seen.corner,
                        back: 0,
                    });
                }
            });
            edges
        });
        bytes += 4 * scanned.iter().map(|edges| edges.len() as u64).sum::<u64>();
        budget.check_memory(bytes)?;
        edges.extend(scanned);
    }
    let graph = Graph {
        cells: table.all().iter().map(|corner| corner.cell).collect(),
        edges,
    };
    let shares = label(
        &graph,
        budget,
        corners.memory_bytes() as u64,
        &|tree, rank| share(table, tree, rank),
        progress,
    )?;
    let ports: Vec<Cell> = graph.cells.iter().flat_map(|&cell| [cell; 2]).collect();
    Ok(Hub {
        corners: Some(corners),
        ..assemble(map, Lines::empty(map), &ports, shares)
    })
}

/// A corner's entry goes to the side on which its way to the hub has its wall.
fn share(table: &CornerTable, tree: &Tree, rank: u32) -> Share {
    let corner_at = |index: u32| table.all()[tree.branches[index as usize].corner as usize];
    let mut share = Share {
        entries: Vec::new(),
        waypoints: Vec::with_capacity(tree.branches.len()),
    };
    for (branch, trail) in tree.branches.iter().zip(0..) {
        let (x, y) = corner_at(trail)
            .cell
            .offset_to(corner_at(branch.parent).cell);
        let sides = corner_at(trail).walls.sides([x.into(), y.into()]);
        for side in (0..2).filter(|&side| trail == 0 || sides.has(side as usize)) {
            share.entries.push(PortEntry {
                entry: branch.distance << HUB_BITS | u64::from(rank),
                port: 2 * branch.corner + side,
                trail,
            });
        }
        share.waypoints.push((
            corner_at(trail).cell,
            if trail == 0 { END } else { branch.parent },
        ));
    }
    share
}

impl HubSearcher {
    pub(crate) fn at_any_angle<O: Observer>(
        &mut self,
        (hub, Corners { table, viewers }): (&Hub, &Corners),
        map: &Map,
        ends: [Spot; 2],
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let [start, goal] = ends;
        if is_clear(map.rules().moves, start, goal, |cell| {
            map.grid().is_wall(cell)
        }) {
            return Some(write_path(ends, [], path));
        }
        for (end, joins) in ends.into_iter().zip(&mut self.joins) {
            joins.clear();
            if let Some(viewers) = viewers
                && table.is_plain(end.position)
            {
                let length_to =
                    |port: usize| end.position.distance(hub.ports[port].cell().point().into());
                joins.extend(
                    viewers
                        .ports_of(end.position.cell())
                        .map(|port| hub.join(port, units(length_to(port)))),
                );
                continue;
            }
            let reached = table.scan_from(end.position, |seen| {
                for side in (0..2).filter(|&side| seen.sides.has(side)) {
                    joins.push(hub.join(2 * seen.corner as usize + side, units(seen.length())));
                }
            });
            observer.scan(reached.rows);
        }
        for join in self.joins.iter().flatten().filter(|_| O::ACTIVE) {
            let at = Position::from(join.cell.point());
            observer.expand(Expansion {
                cell: join.cell.point(),
                g: ticks_of(start.position.distance(at)),
                h: ticks_of(at.distance(goal.position)),
            });
            observer.scan(join.label().len() as u64);
        }
        let [first_half, second_half] = self.by_the_best_hub(hub)?;
        self.waypoints.clear();
        self.waypoints.extend(hub.trail(second_half));
        let corners = hub
            .trail(first_half)
            .chain(self.waypoints.iter().rev().copied());
        Some(write_path(ends, corners.map(Cell::point), path))
    }
}
