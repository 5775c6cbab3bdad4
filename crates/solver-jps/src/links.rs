//! What a searcher has learnt of the map: the jump points that each jump point leads to.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Map, Rect, bytes_of};
use rustc_hash::FxHashMap;

use crate::table::{Entry, JumpTable};

/// A walk stops at a made-up jump point after this many steps, so that a short query never crosses
/// a large open map.
pub(crate) const LONGEST_WALK: u8 = 48;
/// The ports, and slots, of a query's ends.
pub(crate) const START: u32 = 0;
pub(crate) const GOAL: u32 = 1;
const NO_PORT: u32 = 0;

/// A jump point together with a way of arriving there.
#[derive(Clone, Copy)]
pub(crate) struct Port {
    /// The cell's first port. All its ports share that one's slot for their cost.
    pub(crate) slot: u32,
    /// The cell's next port.
    sibling: u32,
    /// The count of edits at which its links were last known to hold. 0 until it has some.
    known_at: u32,
    first_link: u32,
    link_count: u16,
    arrival: Direction,
    /// The steps of its walk in each direction, and 0 for [`Direction::None`].
    pub(crate) walked: [u8; 9],
    cell: Cell,
}

impl Port {
    fn new(cell: Cell, arrival: Direction, slot: u32, sibling: u32) -> Self {
        Self {
            slot,
            sibling,
            known_at: 0,

            first_link: 0,
            link_count: 0,
            arrival,
            walked: [0; 9],
            cell,
        }
    }

    /// A rectangle that holds every entry that its links were read from.
    #[inline(always)]
    fn reach(&self) -> Rect {
        use Direction::{East, NorthEast, NorthWest, SouthEast, SouthWest, West};
        let steps = |direction: Direction| usize::from(self.walked[direction as usize]);
        let left = steps(West).max(steps(NorthWest)).max(steps(SouthWest));
        let right = steps(East).max(steps(NorthEast)).max(steps(SouthEast));
        let up = steps(NorthWest).max(steps(NorthEast));
        let down = steps(SouthWest).max(steps(SouthEast));
        let (x, y) = self.cell.point();
        Rect::new((x - left, y - up), left + 1 + right, up + 1 + down)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) cell: Cell,
    pub(crate) port: u32,
    pub(crate) slot: u32,
}

#[derive(Default)]
pub(crate) struct Links {
    /// Each jump point's first port. An array over all cells would cost the first queries a page
    /// fault for nearly every jump point that they meet.
    first_ports: FxHashMap<u32, u32>,
    ports: Vec<Port>,
    /// For each port, the [`digest`](crate::changes::Changes::digest) of its reach when its links were
    /// made. Those past the end are 0, so a map that is never edited has none.
    digests: Vec<u128>,
    /// The start's, which every query writes anew, and then the others'.
    arena: Vec<Link>,
    /// How many links edits have left unused.
    garbage: usize,
}

/// Each step of four walks finds at most two jump points, and each straight run one.
const MOST_LINKS: usize = 4 * 2 * LONGEST_WALK as usize + 4;

impl Links {
    /// Gets ready for a query, forgetting all if edits have left too much unused.
    #[inline]
    pub(crate) fn begin(&mut self, start: Cell) {
        if self.ports.is_empty() || self.garbage > MOST_LINKS + self.arena.len() / 2 {
            self.forget();
        }
        self.ports[START as usize] = Port::new(start, Direction::None, START, NO_PORT);
    }

    fn forget(&mut self) {
        self.first_ports.clear();
        self.garbage = 0;
        self.ports.clear();
        self.digests.clear();
        self.ports.extend(
            [START, GOAL].map(|slot| Port::new(Cell::default(), Direction::None, slot, NO_PORT)),
        );
        self.arena.clear();
        self.arena.resize(
            MOST_LINKS,
            Link {
                cell: Cell::default(),
                port: GOAL,
                slot: GOAL,
            },
        );
    }

    pub(crate) fn slots(&self) -> usize {
        self.ports.len()
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.first_ports.capacity() * size_of::<[u32; 2]>()
            + bytes_of(&self.ports)
            + bytes_of(&self.digests)
            + bytes_of(&self.arena)
    }

    #[inline(always)]
    pub(crate) fn port(&self, port: u32) -> &Port {
        &self.ports[port as usize]
    }

    #[inline(always)]
    pub(crate) fn is_current(&self, port: u32, table: &JumpTable) -> bool {
        self.port(port).known_at == table.changes.now
    }

    #[inline(always)]
    pub(crate) fn of(&self, port: &Port) -> &[Link] {
        &self.arena[port.first_link as usize..][..usize::from(port.link_count)]
    }

    /// Brings the links of a port up to date, and returns how many table entries that read.
    #[inline(never)]
    pub(crate) fn update(&mut self, map: &Map, table: &JumpTable, id: u32) -> u64 {
        let mut port = *self.port(id);
        let has_links = std::mem::replace(&mut port.known_at, table.changes.now) > 0;
        let digest = self.digests.get(id as usize).copied().unwrap_or(0);
        if has_links && digest == table.changes.digest(port.reach()) {
            self.ports[id as usize].known_at = port.known_at;
            return 0;
        }

        let (movement, first) = (map.movement(), self.arena.len());
        let entry = table.entry(port.cell.index(table.stride));
        let (successors, secondary) = (
            movement.canonical.get(port.arrival, entry.neighbours()),
            movement.secondary(),
        );
        for direction in Direction::each(successors & secondary) {
            self.jump(port.cell, entry, direction);
        }
        port.walked = [0; 9];
        for direction in Direction::each(successors & !secondary) {
            port.walked[direction as usize] = self.walk(map, table, port.cell, direction);
        }

        let (count, room) = (
            self.arena.len() - first,
            if id == START {
                MOST_LINKS
            } else {
                port.link_count.into()
            },
        );
        if count <= room {
            self.arena.copy_within(first.., port.first_link as usize);
            self.arena.truncate(first);
            self.garbage += usize::from(port.link_count).saturating_sub(count);
        } else {
            self.garbage += room;
            port.first_link = first as u32;
        }
        if table.changes.is_edited() {
            self.digests.resize(self.ports.len(), 0);
            self.digests[id as usize] = table.changes.digest(port.reach());
        }
        self.ports[id as usize] = Port {
            link_count: count as u16,
            sibling: self.port(id).sibling,
            ..port
        };
        1 + port
            .walked
            .iter()
            .map(|&steps| u64::from(steps))
            .sum::<u64>()
    }

    #[inline(always)]
    fn link(&mut self, cell: Cell, arrival: Direction) {
        let (first, new) = (
            self.first_ports.entry(cell.bits()).or_insert(NO_PORT),
            self.ports.len() as u32,
        );
        let mut port = *first;
        while port != NO_PORT && self.ports[port as usize].arrival != arrival {
            port = self.ports[port as usize].sibling;
        }
        if port == NO_PORT {
            port = new;
            let sibling = if *first == NO_PORT {
                *first = new;
                NO_PORT
            } else {
                std::mem::replace(&mut self.ports[*first as usize].sibling, new)
            };
            self.ports.push(Port::new(cell, arrival, *first, sibling));
        }
        self.arena.push(Link {
            cell,
            port,
            slot: *first,
        });
    }

    /// Links the jump point, if any, that the secondary `direction` leads to.
    #[inline(always)]
    fn jump(&mut self, from: Cell, entry: Entry, direction: Direction) {
        let run = entry.run(direction);
        if run.ends_at_jump_point() {
            self.link(from.moved(direction, run.steps()), direction);
        }
    }

    /// Walks a primary direction until it is blocked or forced to turn, and returns the number of
    /// steps.
    #[inline(always)]
    fn walk(&mut self, map: &Map, table: &JumpTable, from: Cell, direction: Direction) -> u8 {
        let (walk, canonical) = (
            &table.walks[direction as usize & 7],
            &map.movement().canonical,
        );
        let (mut index, mut steps) = (from.index(table.stride), 0);
        // Where diagonals are no use in the open, one is a single squeeze between two walls.
        let longest = if walk.natural == 0 { 1 } else { LONGEST_WALK };
        loop {
            (index, steps) = (index.wrapping_add(walk.offset), steps + 1);
            let entry = table.entry(index);
            if !walk.is_eventful(entry) && steps < longest {
                continue;
            }
            let (here, successors) = (
                from.moved(direction, steps.into()),
                canonical.get(direction, entry.neighbours()),
            );
            if successors & !walk.natural != 0 || steps == longest {
                self.link(here, direction);
                return steps;
            }
            walk.branches
                .into_iter()
                .for_each(|branch| self.jump(here, entry, branch));
            if successors & direction.bit() == 0 {
                return steps;
            }
        }
    }
}
