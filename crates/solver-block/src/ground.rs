//! One block's weights and steps, copied out of the map.

use fearless_simd::dispatch;
use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Map, Passage, Point, Weight};
use xxhash_rust::xxh3::xxh3_128;

use crate::layout::{Block, PITCH, SIDE};
use crate::source::Source;
use crate::units::Units;

/// The lanes of a row that are worked on: its cells, rounded up to whole vectors.
pub(crate) const LANES: usize = 20;
/// The length of a padded row. Its cells begin at 1, so that a vector can be read one to the left
/// or right.
pub(crate) const ROW: usize = 24;

/// A value for each cell of a block, inside a rim of unused ones.
pub(crate) type Padded<T> = [[T; ROW]; SIDE + 2];

/// The order in which steps are tried when tracing a path back. Straight ones come first, so that a
/// path across open ground turns only once.
pub(crate) const PREFERENCE: [Direction; 8] = Direction::ALL;

#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Ground {
    /// 0 for a wall.
    pub(crate) weights: Padded<f64>,
    /// The directions in which a step from each cell is legal and stays in the block.
    pub(crate) steps: Padded<u8>,
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            weights: [[0.0; ROW]; SIDE + 2],
            steps: [[0; ROW]; SIDE + 2],
        }
    }
}

/// The directions that do not leave a block from each of its cells.
const INWARD: [[u8; SIDE]; SIDE] = {
    let (mut inward, mut index) = ([[0; SIDE]; SIDE], 0);
    while index < SIDE * SIDE * 8 {
        let (x, y, direction) = (
            index / 8 % SIDE,
            index / 8 / SIDE,
            Direction::ALL[index % 8],
        );
        let (to_x, to_y) = direction.step_from((x, y));
        if to_x <= PITCH && to_y <= PITCH {
            inward[y][x] |= direction.bit();
        }
        index += 1;
    }
    inward
};

impl Ground {
    pub(crate) fn of(source: Source, block: Block) -> Self {
        let mut ground = Self::default();
        ground.load(source, block);
        ground
    }

    pub(crate) fn load(&mut self, source: Source, block: Block) {
        dispatch!(source.level, _ => self.copy_from(source.map, source.units, block));
        if let Some(passage) = source.blocked_in(block) {
            self.avoid(passage, block);
        }
    }

    /// Takes away the steps that blockers forbid.
    fn avoid(&mut self, passage: Passage, block: Block) {
        let Some(blocked) = passage.blocked else {
            return;
        };
        for y in 0..SIDE {
            for x in crate::layout::ports_in(
                u64::from(blocked.along(block.cell_at((0, y)))) % (1 << SIDE),
            ) {
                for direction in Direction::ALL.into_iter().chain([Direction::None]) {
                    let (x, y) = direction.step_from((x, y));
                    if x < SIDE && y < SIDE {
                        self.steps[y + 1][x + 1] &= passage.steps_from(block.cell_at((x, y)));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn copy_from(&mut self, map: &Map, units: Units, block: Block) {
        let (grid, (left, top)) = (map.grid(), block.corner());
        let width = SIDE.min(grid.width() - left);
        let plain = units.weight(Weight::ONE);
        for (y, inward) in INWARD.iter().enumerate() {
            let (weights, steps) = (
                &mut self.weights[y + 1][1..=SIDE],
                &mut self.steps[y + 1][1..=SIDE],
            );
            let floor = grid.floor_bits((left, top + y));
            if floor % (1 << SIDE) == 0 {
                weights.fill(0.0);
                steps.fill(0);
                continue;
            }
            let first = grid.index((left, top + y));
            match grid.weights() {
                // A length that is known when compiling is much quicker.
                Some(all) if width == SIDE => units.count_all(grid, &all[first..][..SIDE], weights),
                Some(all) => units.count_all(grid, &all[first..][..width], weights),
                None => weights.fill(plain),
            }
            map.steps_of_row(first, &mut steps[..width]);
            for (steps, inward) in steps.iter_mut().zip(inward) {
                *steps &= inward;
            }
            for x in crate::layout::ports_in(!floor % (1 << SIDE)) {
                (weights[x], steps[x]) = (0.0, 0);
            }
        }
    }

    /// The cost of the step from `place` in `direction`, if that is legal and stays in the block.
    #[inline(always)]
    pub(crate) fn toll(&self, units: Units, place: Point, direction: Direction) -> Option<f64> {
        let (x, y) = (place.0.wrapping_add(1), place.1.wrapping_add(1));
        let (to_x, to_y) = direction.step_from((x, y));
        (self.steps[y][x] & direction.bit() != 0)
            .then(|| units.toll(direction, self.weights[y][x], self.weights[to_y][to_x]))
    }

    /// Equal blocks have the same, and at 128 bits no others do.
    pub(crate) fn fingerprint(&self) -> u128 {
        let mut bytes = [[[0u8; 9]; SIDE]; SIDE];
        for (y, row) in bytes.iter_mut().enumerate() {
            for (x, [steps, weight @ ..]) in row.iter_mut().enumerate() {
                (*steps, *weight) = (
                    self.steps[y + 1][x + 1],
                    self.weights[y + 1][x + 1].to_le_bytes(),
                );
            }
        }
        xxh3_128(bytes.as_flattened().as_flattened())
    }
}
