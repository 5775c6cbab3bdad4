//! What can be reached where steps may lead only one way.

use fixedbitset::FixedBitSet;

use super::sets::Sets;
use crate::direction::Direction::{North, NorthEast, NorthWest, West};
use crate::{Grid, Point, bytes_of};

const WALL: u32 = u32::MAX;

/// The floor, divided into *zones* whose cells are joined by steps that lead both ways, and the
/// one-way steps and links between zones. Most maps have few, so following those is quick.
#[derive(Clone, Debug)]
pub(crate) struct Zones {
    width: usize,
    of_cell: Vec<u32>,
    count: usize,
    /// From a zone to another, sorted.
    exits: Vec<(u32, u32)>,
}

impl Zones {
    /// `steps` has each cell's set of legal steps.
    pub(crate) fn new(grid: &Grid, steps: &[u8]) -> Self {
        let (mut sets, mut exits) = (Sets::default(), Vec::new());
        let mut of_cell = vec![WALL; grid.area()];
        let mut last_joined = (WALL, WALL);
        for (index, cell) in grid.bounds().cells().enumerate() {
            if grid.is_wall(cell) {
                continue;
            }
            let mut own = WALL;
            for back in [West, North, NorthWest, NorthEast] {
                if !grid.contains(back.step_from(cell)) {
                    continue;
                }
                let other = index.wrapping_add(back.offset(grid.width()));
                match (
                    steps[index] & back.bit() != 0,
                    steps[other] & back.opposite().bit() != 0,
                ) {
                    (true, true) if own == WALL => own = of_cell[other],
                    (true, true)
                        if own != of_cell[other] && last_joined != (own, of_cell[other]) =>
                    {
                        last_joined = (own, of_cell[other]);
                        sets.join(own, of_cell[other]);
                    }
                    (true, false) => exits.push((index as u32, other as u32)),
                    (false, true) => exits.push((other as u32, index as u32)),
                    _ => {}
                }
            }
            of_cell[index] = if own == WALL { sets.add(1) } else { own };
        }

        let (mut numbers, mut count) = (vec![WALL; sets.len() as usize], 0);
        for set in 0..sets.len() {
            let root = sets.root(set) as usize;
            if numbers[root] == WALL {
                numbers[root] = count;
                count += 1;
            }
            numbers[set as usize] = numbers[root];
        }
        for zone in of_cell.iter_mut().filter(|zone| **zone != WALL) {
            *zone = numbers[*zone as usize];
        }

        let links = grid.topology().links().iter();
        exits.extend(links.map(|link| (grid.index(link.from) as u32, grid.index(link.to) as u32)));
        for exit in &mut exits {
            *exit = (of_cell[exit.0 as usize], of_cell[exit.1 as usize]);
        }
        exits.retain(|&(from, to)| from != to && from != WALL && to != WALL);
        exits.sort_unstable();
        exits.dedup();
        Self {
            width: grid.width(),
            of_cell,
            count: count as usize,
            exits,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn of(&self, (x, y): Point) -> Option<u32> {
        Some(self.of_cell[y * self.width + x]).filter(|&zone| zone != WALL)
    }

    /// The zones that can be reached from `start`.
    pub(crate) fn reached_from(&self, start: Point) -> FixedBitSet {
        let mut reached = FixedBitSet::with_capacity(self.count);
        let mut waiting = Vec::from_iter(self.of(start));
        while let Some(zone) = waiting.pop() {
            if !reached.put(zone as usize) {
                let exits = &self.exits[self.exits.partition_point(|exit| exit.0 < zone)..];
                waiting.extend(
                    exits
                        .iter()
                        .take_while(|exit| exit.0 == zone)
                        .map(|exit| exit.1),
                );
            }
        }
        reached
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.of_cell) + bytes_of(&self.exits)
    }
}
