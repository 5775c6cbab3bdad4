use grid_core::moves::{Direction, Movement};
use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Map, Rect, bytes_of};

use crate::changes::Changes;

/// An [`Entry`] has 8 bits of neighbours, and shares the rest among four runs.
const RUN_BITS: u32 = 14;
const RUN_MASK: u64 = (1 << RUN_BITS) - 1;

/// The most steps that a [`Run`] holds.
pub(crate) const LONGEST_RUN: usize = (RUN_MASK >> 1) as usize;

/// How far a straight move goes: twice the steps, plus 1 if it ends at a jump point and not at a
/// wall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Run(u64);

impl Run {
    #[inline(always)]
    pub(crate) fn steps(self) -> u32 {
        (self.0 >> 1) as u32
    }

    #[inline(always)]
    pub(crate) fn ends_at_jump_point(self) -> bool {
        self.0 & 1 != 0
    }

    /// One step longer. A run too long to store stops early at a made-up jump point, which does no
    /// harm.
    #[inline(always)]
    fn lengthened(self) -> Self {
        Self((self.0 + 2).min(2 * LONGEST_RUN as u64 + 1))
    }
}

/// A cell's neighbour mask and its four straight runs, so that a step of a walk reads one word.
#[derive(Clone, Copy)]
pub(crate) struct Entry(u64);

impl Entry {
    #[inline(always)]
    pub(crate) fn neighbours(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(crate) fn run(self, direction: Direction) -> Run {
        Run(self.0 >> shift(direction) & RUN_MASK)
    }
}

#[inline(always)]
fn shift(direction: Direction) -> u32 {
    8 + RUN_BITS * (direction as u32 & 3)
}

/// How to walk in one direction. It depends on the rules alone.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) natural: u8,
    pub(crate) branches: [Direction; 2],
    pub(crate) offset: usize,
    /// The neighbours that decide whether the walk goes on, and the flags of its two branches.
    watched: u64,
    /// What those bits are in open ground.
    quiet: u64,
}

impl Walk {
    fn new(map: &Map, direction: Direction, stride: usize) -> Self {
        let movement = map.movement();
        let (natural, branches) = (movement.natural(direction), movement.branches(direction));
        let flags = branches
            .iter()
            .fold(0, |flags, &branch| flags | 1 << shift(branch));
        // Walls behind only force a turn where diagonals cut corners. Otherwise arriving proves
        // them absent.
        let ahead = if movement.is_diagonal_first() {
            natural
        } else {
            direction.bit()
        };
        let needed = u64::from(if map.rules().allows_diagonal_past(1) {
            u8::MAX
        } else {
            ahead
        });
        Self {
            natural,
            branches,
            offset: direction.offset(stride),
            watched: needed | flags,
            quiet: needed,
        }
    }

    /// Whether the walk may end or branch at a cell. It is false for most cells, in one test.
    #[inline(always)]
    pub(crate) fn is_eventful(&self, entry: Entry) -> bool {
        entry.0 & self.watched != self.quiet
    }
}

pub(crate) struct JumpTable {
    entries: Vec<u64>,
    /// The entries in a row. At a power of two a column would crowd into a few cache sets, so it is
    /// padded.
    pub(crate) stride: usize,
    pub(crate) walks: [Walk; 8],
    pub(crate) changes: Changes,
}

impl JumpTable {
    pub(crate) fn new(map: &Map) -> Self {
        let grid = map.grid();
        let stride = grid.width()
            + if grid.width().is_multiple_of(128) {
                8
            } else {
                0
            };
        let walks = Direction::ALL.map(|direction| Walk::new(map, direction, stride));
        let mut table = Self {
            entries: vec![0; stride * grid.height()],
            stride,
            walks,
            changes: Changes::new(map),
        };
        table.rewrite(map, grid.bounds());
        table
    }

    #[inline(always)]
    pub(crate) fn entry(&self, index: usize) -> Entry {
        Entry(self.entries[index])
    }

    /// Whether the canonical way from `from` to `to` is clear.
    #[inline]
    pub(crate) fn is_direct(&self, map: &Map, from: Cell, to: Cell) -> bool {
        let ((dx, dy), movement, width) = (from.offset_to(to), map.movement(), self.stride);
        let [(primary, walked), (secondary, jumped)] = movement.runs(dx, dy);
        let after = |steps| self.entry(from.moved(primary, steps).index(width));
        jumped <= after(walked).run(secondary).steps()
            && (0..walked)
                .all(|steps| movement.legal(after(steps).neighbours()) & primary.bit() != 0)
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.entries) + self.changes.memory_bytes()
    }

    /// Recomputes the cells of `rect`, whose neighbour masks may have changed, and the runs that
    /// lead into it.
    pub(crate) fn refresh(&mut self, map: &Map, rect: Rect) {
        self.changes.begin_edit(map);
        let mut old = std::mem::take(&mut self.changes.scratch);

        rect.rows()
            .for_each(|y| old.extend_from_slice(&self.entries[y * self.stride..][rect.columns()]));
        self.rewrite(map, rect);
        for (cell, &old) in rect.cells().map(Cell::new).zip(&old) {
            self.changes
                .note(cell, old, self.entries[cell.index(self.stride)]);
        }
        old.clear();
        // Small edits then allocate nothing.
        old.shrink_to(64);
        self.changes.scratch = old;
    }

    /// [`refresh`](Self::refresh), but it notes only the changes outside `rect`.
    fn rewrite(&mut self, map: &Map, rect: Rect) {
        // The table is kept up while the map has weights too, so that it is ready when they go.
        let (grid, movement, stride) = (map.grid(), Movement::of(map.rules(), true), self.stride);
        for y in rect.rows() {
            let masks = &map.neighbours()[grid.index((rect.x, y))..][..rect.width];
            for (entry, &neighbours) in self.entries[y * stride + rect.x..].iter_mut().zip(masks) {
                *entry = neighbours.into();
            }
        }
        for direction in Direction::each(movement.secondary()) {
            let (dx, dy) = direction.delta();
            let walk = self.walks[direction as usize];
            let mut sweep = Sweep {
                entries: &mut self.entries,
                movement,
                direction,
                walk,
            };
            // A run extends the one ahead of it, so cells are visited against the direction.
            let against = |range: std::ops::Range<usize>, sign: i32| {
                (0..range.len()).map(move |i| {
                    if sign > 0 {
                        range.end - 1 - i
                    } else {
                        range.start + i
                    }
                })
            };
            for y in against(rect.rows(), dy) {
                for x in against(rect.columns(), dx) {
                    sweep.update(y * stride + x);
                }
            }
            let rear = match direction {
                Direction::East => Rect { width: 1, ..rect },
                Direction::West => Rect {
                    x: rect.columns().end - 1,
                    width: 1,
                    ..rect
                },
                Direction::South => Rect { height: 1, ..rect },
                _ => Rect {
                    y: rect.rows().end - 1,
                    height: 1,
                    ..rect
                },
            };
            for cell in rear.cells() {
                sweep.propagate(Cell::new(cell), stride, &mut self.changes);
            }
        }
    }
}

struct Sweep<'a> {
    entries: &'a mut [u64],
    movement: &'static Movement,
    direction: Direction,
    walk: Walk,
}

impl Sweep<'_> {
    /// Derives a cell's run from that of the cell ahead, and says whether it changed.
    #[inline(always)]
    fn update(&mut self, index: usize) -> bool {
        let (entry, direction) = (Entry(self.entries[index]), self.direction);
        let run = if entry.neighbours() & direction.bit() == 0 {
            Run(0)
        } else {
            let ahead = Entry(self.entries[index.wrapping_add(self.walk.offset)]);
            let forced = self.movement.canonical.get(direction, ahead.neighbours())
                & !self.walk.natural
                != 0;
            if forced { Run(1) } else { ahead.run(direction) }.lengthened()
        };
        self.entries[index] = entry.0 & !(RUN_MASK << shift(direction)) | run.0 << shift(direction);
        run != entry.run(direction)
    }

    /// Updates the cells behind `cell` whose runs lead through it.
    fn propagate(&mut self, mut cell: Cell, stride: usize, changes: &mut Changes) {
        let (back, offset, shift) = (
            self.direction.opposite(),
            self.walk.offset,
            shift(self.direction),
        );
        let mut index = cell.index(stride);
        if Entry(self.entries[index]).neighbours() & back.bit() == 0 {
            return;
        }
        (cell, index) = (cell.moved(back, 1), index.wrapping_sub(offset));
        let before = self.entries[index];
        if !self.update(index) {
            return;
        }
        changes.note(cell, before, self.entries[index]);
        // From here on no neighbours changed, so a run of one step to a jump point still ends
        // there. The loop is kept short because down a column each cell is a cache miss, and more
        // of them then overlap.
        let mut entry = Entry(self.entries[index]);
        let mut run = entry.run(self.direction);
        while entry.neighbours() & back.bit() != 0 {
            (cell, index) = (cell.moved(back, 1), index.wrapping_sub(offset));
            (entry, run) = (Entry(self.entries[index]), run.lengthened());
            let old = entry.run(self.direction);
            if old == Run(1).lengthened() || old == run {
                break;
            }
            self.entries[index] ^= (old.0 ^ run.0) << shift;
            changes.note(cell, entry.0, self.entries[index]);
        }
    }
}
