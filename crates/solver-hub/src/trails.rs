//! Turns a hub's tree into what a query reads: label entries for ports, and waypoints toward the
//! hub.

use grid_core::Map;
use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::search::Cell;

use crate::HUB_BITS;
use crate::lines::Stop;
use crate::trees::Tree;

/// The `next` of a hub's own waypoint.
pub(crate) const END: u32 = u32::MAX;

/// The ports, grouped by corner.
pub(crate) struct Ports {
    pub(crate) stops: Vec<Stop>,
    /// For each port, the directions that a shortest path never leaves it by.
    pruned: Vec<u8>,
    /// Each corner's first port, and the end of the last corner's.
    first: Vec<u32>,
}

impl Ports {
    pub(crate) fn new(map: &Map, forced: &[u8; 256], corners: &[Cell]) -> Self {
        let mut ports = Self {
            stops: Vec::new(),
            pruned: Vec::new(),
            first: vec![0],
        };
        for &cell in corners {
            let neighbours = map.neighbours()[cell.index(map.grid().width())];
            for arrival in Direction::each(forced[usize::from(neighbours)]) {
                ports.stops.push(Stop {
                    cell,
                    arrival,
                    id: ports.stops.len() as u32,
                });
                ports
                    .pruned
                    .push(!map.movement().canonical.get(arrival, neighbours));
            }
            ports.first.push(ports.stops.len() as u32);
        }
        ports
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PortEntry {
    pub(crate) entry: u64,
    pub(crate) port: u32,
    /// An index into this hub's waypoints.
    pub(crate) trail: u32,
}

/// One hub's share of the index.
pub(crate) struct Share {
    pub(crate) entries: Vec<PortEntry>,
    /// Each waypoint's cell and the index of the next toward the hub, which is lower.
    pub(crate) waypoints: Vec<(Cell, u32)>,
}

#[derive(Clone, Copy, Default)]
struct Layout {
    /// The waypoints of this branch and all below it. 0 if no port's way leads through here.
    size: u32,
    /// The child with the most waypoints. It is laid out next to its parent, so that most of a way
    /// is contiguous.
    heaviest: u32,
    /// The index of the branch's own cell.
    at: u32,
    /// Where the next lighter child goes.
    free: u32,
}

impl Share {
    pub(crate) fn new(map: &Map, corners: &[Cell], ports: &Ports, tree: &Tree, rank: u32) -> Self {
        let (branches, movement) = (&tree.branches, map.movement());
        let cell = |index: usize| corners[branches[index].corner as usize];
        let runs = |index: usize| {
            let (dx, dy) = cell(index).offset_to(cell(branches[index].parent as usize));
            movement.runs(dx, dy)
        };
        let mut entries = Vec::new();
        let mut layouts = vec![Layout::default(); branches.len()];
        for (index, branch) in branches.iter().enumerate().rev() {
            let before = entries.len();
            for port in ports.first[branch.corner as usize]..ports.first[branch.corner as usize + 1]
            {
                if branch.first_steps & ports.pruned[port as usize] == 0 {
                    entries.push(PortEntry {
                        entry: branch.distance << HUB_BITS | u64::from(rank),
                        port,
                        trail: index as u32,
                    });
                }
            }
            if index > 0 && (entries.len() > before || layouts[index].size > 0) {
                layouts[index].size += runs(index).iter().filter(|run| run.1 > 0).count() as u32;
                let (size, parent) = (layouts[index].size, branch.parent as usize);
                layouts[parent].size += size;
                if layouts[parent].heaviest == 0
                    || size > layouts[layouts[parent].heaviest as usize].size
                {
                    layouts[parent].heaviest = index as u32;
                }
            }
        }

        let mut waypoints = vec![(cell(0), END); layouts[0].size as usize + 1];
        let heaviest_size = |layouts: &[Layout], index: usize| match layouts[index].heaviest {
            0 => 0,
            child => layouts[child as usize].size,
        };
        layouts[0].free = 1 + heaviest_size(&layouts, 0);
        for index in 1..branches.len() {
            let size = layouts[index].size;
            if size == 0 {
                continue;
            }
            let parent = &mut layouts[branches[index].parent as usize];
            let mut at = parent.at + 1;
            if parent.heaviest != index as u32 {
                at = parent.free;
                parent.free += size;
            }
            // Either order of the runs is clear. Ending with the one that the parent goes on with
            // saves a turn.
            let (parent_cell, beyond) = waypoints[parent.at as usize];
            let onward = waypoints
                .get(beyond as usize)
                .map_or(Direction::None, |&(next, _)| {
                    let (dx, dy) = parent_cell.offset_to(next);
                    Direction::toward(dx, dy)
                });
            let [mut first, mut last] = runs(index);
            if last.1 == 0 || (first.1 > 0 && first.0 == onward) {
                std::mem::swap(&mut first, &mut last);
            }
            let mut next = if last.0 == onward { beyond } else { parent.at };
            if first.1 > 0 {
                waypoints[at as usize] = (cell(index).moved(first.0, first.1), next);
                (next, at) = (at, at + 1);
            }
            waypoints[at as usize] = (cell(index), next);
            layouts[index].at = at;
            layouts[index].free = at + 1 + heaviest_size(&layouts, index);
        }
        for entry in &mut entries {
            entry.trail = layouts[entry.trail as usize].at;
        }
        Self { entries, waypoints }
    }
}
