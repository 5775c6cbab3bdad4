//! The map cut into lines, so that canonical runs are followed by look-up and not cell by cell.

use grid_core::moves::{Direction, Movement};
use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Map, Unsupported, bytes_of};

use crate::{Budget, parallel};

/// `first` has one offset for this many positions.
const GROUP: usize = 8;

/// A cell together with a way of arriving there at which runs stop.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) cell: Cell,
    pub(crate) arrival: Direction,
    /// What a run that stops here reports.
    pub(crate) id: u32,
}

/// Numbers the cells so that a step in one direction adds 1.
#[derive(Clone, Copy)]
struct Numbering {
    width: usize,
    /// Set if the direction runs against row-by-row order: the last index, to count back from.
    last: Option<u32>,
    stride: u32,
    /// The positions in each line, a multiple of 64.
    length: u32,
}

impl Numbering {
    fn new(map: &Map, direction: Direction) -> Self {
        let (width, area) = (map.grid().width(), map.grid().area());
        let offset = direction.offset(width) as isize;
        let stride = offset.unsigned_abs().max(1);
        let length = area.div_ceil(stride).next_multiple_of(64) as u32;
        Self {
            width,
            last: (offset < 0).then_some(area as u32 - 1),
            stride: stride as u32,
            length,
        }
    }

    fn positions(self) -> usize {
        self.stride as usize * self.length as usize
    }

    #[inline(always)]
    fn position(self, cell: Cell) -> usize {
        let index = cell.index(self.width) as u32;
        let index = self.last.map_or(index, |last| last - index);
        (index % self.stride * self.length + index / self.stride) as usize
    }
}

/// A stop that is seen from a position, as the one word that the saved form has: its key above its
/// id.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hit(pub(crate) u64);

impl Hit {
    /// `side` is 0 for a stop in the cell itself, 1 for one to its left and 2 for one to its right.
    fn new(position: usize, side: usize, id: u32) -> Self {
        Self(((position * 4 + side) as u64) << 32 | u64::from(id))
    }

    /// Four times its position, plus its side.
    #[inline(always)]
    fn key(self) -> u64 {
        self.0 >> 32
    }

    #[inline(always)]
    fn id(self) -> u32 {
        self.0 as u32
    }
}

/// The tables of one direction.
pub(crate) struct Line {
    numbering: Numbering,
    /// A bit for each position: whether the step from it is legal.
    pub(crate) steps: Vec<u64>,
    /// For a primary direction, the stops seen from each position, in order.
    pub(crate) hits: Vec<Hit>,
    /// The first hit of each [`GROUP`] of positions.
    pub(crate) first: Vec<u32>,
}

impl Line {
    /// The number of legal steps in a row from `position`, or anything from `enough` up.
    #[inline(always)]
    fn clearance(&self, position: usize, enough: usize) -> usize {
        let mut blocked = !self.steps[position / 64] >> (position % 64);
        let mut from = position;
        while blocked == 0 {
            from = (from | 63) + 1;
            if from - position >= enough {
                return enough;
            }
            blocked = self.steps.get(from / 64).map_or(1, |steps| !steps);
        }
        from - position + blocked.trailing_zeros() as usize
    }

    fn fill_steps(&mut self, map: &Map, direction: Direction) {
        let Numbering {
            last,
            stride,
            length,
            ..
        } = self.numbering;
        let (stride, words, neighbours) = (stride as usize, length as usize / 64, map.neighbours());
        let movement = map.movement();
        let legal: [bool; 256] =
            std::array::from_fn(|mask| movement.legal(mask as u8) & direction.bit() != 0);
        self.steps = vec![0; stride * words];
        // Neighbouring lines read the same 64 rows, which are then in cache.
        for (word, line) in (0..words).flat_map(|word| (0..stride).map(move |line| (word, line))) {
            let indices = (word * 64 * stride + line..neighbours.len())
                .step_by(stride)
                .take(64);
            self.steps[line * words + word] = indices.enumerate().fold(0, |bits, (bit, index)| {
                let mask = neighbours[last.map_or(index, |last| last as usize - index)];
                bits | u64::from(legal[usize::from(mask)]) << bit
            });
        }
    }

    /// Lists what each cell sees, by walking back from each stop. Returns false past `limit` hits.
    fn fill_hits(
        &mut self,
        map: &Map,
        primary: Direction,
        stops: &[Stop],
        stop_masks: &[u8; 256],
        limit: u64,
    ) -> bool {
        let (movement, width, neighbours) = (map.movement(), map.grid().width(), map.neighbours());
        let [left, right] = movement.branches(primary);
        let mut hits = Vec::new();
        for stop in stops {
            let hit = |cell, side: usize| Hit::new(self.numbering.position(cell), side, stop.id);
            if stop.arrival == primary {
                hits.push(hit(stop.cell, 0));
            } else if stop.arrival == left || stop.arrival == right {
                let (mut cell, back) = (stop.cell, stop.arrival.opposite());
                while neighbours[cell.index(width)] & back.bit() != 0 {
                    cell = cell.moved(back, 1);
                    hits.push(hit(cell, 1 + usize::from(stop.arrival == right)));
                    if stop_masks[usize::from(neighbours[cell.index(width)])] & stop.arrival.bit()
                        != 0
                    {
                        break;
                    }
                }
            }
            if hits.len() as u64 > limit {
                return false;
            }
        }
        let group = |hit: Hit| hit.key() as usize / 4 / GROUP;
        self.first = vec![0; self.numbering.positions() / GROUP];
        for &hit in &hits {
            self.first[group(hit)] += 1;
        }
        let mut end = 0;
        for first in &mut self.first {
            end += *first;
            *first = end;
        }
        self.hits = vec![Hit::default(); hits.len()];
        for &hit in &hits {
            self.first[group(hit)] -= 1;
            self.hits[self.first[group(hit)] as usize] = hit;
        }
        self.hits
            .chunk_by_mut(|&a, &b| group(a) == group(b))
            .for_each(<[Hit]>::sort_unstable);
        true
    }
}

/// A [`Line`] for each direction. Those that the rules do not use are empty.
pub(crate) struct Lines(pub(crate) Vec<Line>);

/// How far each primary direction is clear from some cell.
pub(crate) type Clearances = [u32; 9];

impl Lines {
    /// Lines with no tables yet.
    pub(crate) fn empty(map: &Map) -> Self {
        let line = |direction| Line {
            numbering: Numbering::new(map, direction),
            steps: vec![],
            hits: vec![],
            first: vec![],
        };
        Self(Direction::ALL.map(line).into())
    }

    /// Lines that know the legal steps, but no stops yet.
    pub(crate) fn new(map: &Map) -> Self {
        Self(parallel::map(&Direction::ALL, |&direction| {
            let mut line = Self::empty(map).0.swap_remove(direction as usize);
            if map.movement().legal(u8::MAX) & direction.bit() != 0 {
                line.fill_steps(map, direction);
            }
            line
        }))
    }

    /// Makes runs end at `stops`. `stop_masks` gives the same stops as arrivals by neighbour mask.
    pub(crate) fn set_stops(
        &mut self,
        map: &Map,
        stops: &[Stop],
        stop_masks: &[u8; 256],
        budget: Budget,
    ) -> Result<(), Unsupported> {
        let primaries: Vec<Direction> = Direction::each(map.movement().primary).collect();
        let limit = budget.0.memory_bytes / 8 / primaries.len() as u64;
        let filled = parallel::map(&primaries, |&primary| {
            let mut line = Self::empty(map).0.swap_remove(primary as usize);
            line.fill_hits(map, primary, stops, stop_masks, limit)
                .then_some(line)
        });
        for (primary, filled) in primaries.into_iter().zip(filled) {
            let Some(Line { hits, first, .. }) = filled else {
                return budget.check_memory(u64::MAX);
            };
            let line = &mut self.0[primary as usize];
            (line.hits, line.first) = (hits, first);
        }
        Ok(())
    }

    /// Whether the tables have the sizes that `map` needs, and name only stops below `stops`.
    pub(crate) fn is_well_formed(&self, map: &Map, stops: usize) -> bool {
        let movement = map.movement();
        self.0.iter().zip(Direction::ALL).all(|(line, direction)| {
            let positions = |set: u8| {
                if set & direction.bit() == 0 {
                    0
                } else {
                    line.numbering.positions()
                }
            };
            line.steps.len() * 64 == positions(movement.legal(u8::MAX))
                && line.first.len() * GROUP == positions(movement.primary)
                && line.first.iter().copied().max().unwrap_or(0) as usize <= line.hits.len()
                && line
                    .hits
                    .iter()
                    .map(|&hit| hit.id())
                    .max()
                    .is_none_or(|id| (id as usize) < stops)
        })
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.0
            .iter()
            .map(|line| bytes_of(&line.steps) + bytes_of(&line.hits) + bytes_of(&line.first))
            .sum()
    }

    /// Reports each stop that the canonical runs from `cell` meet first, with the run's primary
    /// direction and side.
    #[inline(always)]
    pub(crate) fn for_each_stop(
        &self,
        movement: &Movement,
        cell: Cell,
        mut found: impl FnMut(u32, Direction, usize),
    ) -> Clearances {
        let mut clearances = [0; 9];
        // Finding all four starts first lets their cache misses overlap.
        let mut starts = [(0, 0); 8];
        for primary in Direction::each(movement.primary) {
            let line = &self.0[primary as usize];
            let position = line.numbering.position(cell);
            starts[primary as usize & 7] = (position as u64, line.first[position / GROUP] as usize);
            clearances[primary as usize] = line.clearance(position, usize::MAX) as u32;
        }
        for primary in Direction::each(movement.primary) {
            let (position, first) = starts[primary as usize & 7];
            // What lies to the left of the cell itself lies to the right in another direction, and
            // is reported there.
            let (from, to) = (
                position * 4 + 2,
                (position + u64::from(clearances[primary as usize])) * 4 + 2,
            );
            let hits = self.0[primary as usize].hits[first..].iter();
            for &hit in hits
                .skip_while(|&hit| hit.key() < from)
                .take_while(|&hit| hit.key() <= to)
            {
                let side = hit.key() as usize % 4;
                found(hit.id(), primary, side);
                if side == 0 {
                    break;
                }
            }
        }
        clearances
    }

    /// Whether the canonical way from `from` to `to` is clear. `known` saves a look-up for the
    /// primary run.
    #[inline(always)]
    pub(crate) fn is_direct(
        &self,
        movement: &Movement,
        from: Cell,
        known: Option<&Clearances>,
        to: Cell,
    ) -> bool {
        let is_clear = |cell, (direction, steps): (Direction, u32)| {
            steps == 0 || {
                let line = &self.0[direction as usize];
                line.clearance(line.numbering.position(cell), steps as usize) >= steps as usize
            }
        };
        let (dx, dy) = from.offset_to(to);
        let [first, second] = movement.runs(dx, dy);
        known.map_or_else(
            || is_clear(from, first),
            |clearances| first.1 <= clearances[first.0 as usize],
        ) && is_clear(from.moved(first.0, first.1), second)
    }
}
