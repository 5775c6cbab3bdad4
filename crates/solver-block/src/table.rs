//! A block's table: the costs between its ports by ways inside it, and those ways.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u32x8};
use grid_core::Point;
use grid_core::moves::Direction;
use grid_core::search::Flow;

use crate::ground::{Ground, PREFERENCE, ROW};
use crate::lanes::{FAR, each, least, less, lesser};
use crate::layout::{Lanes, PITCH, PLACES, PORTS, SIDE, ports_in};
use crate::units::Units;

/// A direction takes three bits, so a word holds those of ten cells.
const CELLS_PER_WORD: usize = 10;
const WORDS: usize = (SIDE * SIDE).div_ceil(CELLS_PER_WORD);

/// A cost in a table.
pub(crate) trait Entry: Copy + Default + PartialOrd + std::ops::Add<Output = Self> {
    /// There is no way. Adding it to itself does not overflow.
    const NONE: Self;
    /// Real costs stay below this, and so do the differences between the costs that are added to
    /// them at one time.
    const LIMIT: f64;

    fn from_cost(cost: f64) -> Self;

    /// [`FAR`] for anything from [`NONE`](Self::NONE) up.
    fn to_cost(self) -> f64;

    /// The least of the sums at each port.
    fn least_sum<S: Simd>(simd: S, one: &Lanes<Self>, other: &Lanes<Self>) -> Self;
}

impl Entry for u32 {
    const NONE: Self = (1 << 31) - 1;
    const LIMIT: f64 = (1 << 30) as f64;

    #[inline(always)]
    fn from_cost(cost: f64) -> Self {
        // A cast would check the range. After this addition the low bits are the integer.
        (cost + (1u64 << 52) as f64).to_bits() as Self
    }

    #[inline(always)]
    fn to_cost(self) -> f64 {
        let cost = f64::from(self.min(Self::NONE) as i32);
        if cost < f64::from(Self::NONE) {
            cost
        } else {
            FAR
        }
    }

    #[inline(always)]
    fn least_sum<S: Simd>(simd: S, one: &Lanes<Self>, other: &Lanes<Self>) -> Self {
        let mut least = u32x8::splat(simd, Self::NONE);
        for (one, other) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
            least =
                least.min(u32x8::load_array_ref(simd, one) + u32x8::load_array_ref(simd, other));
        }
        least.reduce_min()
    }
}

impl Entry for f64 {
    const NONE: Self = FAR;
    const LIMIT: f64 = FAR;

    #[inline(always)]
    fn from_cost(cost: f64) -> Self {
        cost
    }

    #[inline(always)]
    fn to_cost(self) -> f64 {
        self
    }

    #[inline(always)]
    fn least_sum<S: Simd>(simd: S, one: &Lanes<Self>, other: &Lanes<Self>) -> Self {
        let mut least = f64x4::splat(simd, FAR);
        for (one, other) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
            least =
                least.min(f64x4::load_array_ref(simd, one) + f64x4::load_array_ref(simd, other));
        }
        least.reduce_min()
    }
}

#[repr(C, align(64))]
pub(crate) struct Dense<T> {
    /// From each port to every port.
    costs: Lanes<Lanes<T>>,
    /// For each port, the preferred way back to it from every cell, as a place in [`PREFERENCE`].
    ways_back: Lanes<[u32; WORDS]>,
}

/// Most blocks' costs fit in 32 bits, which halves the memory and the work.
#[derive(Clone)]
pub(crate) enum Table {
    Narrow(Arc<Dense<u32>>),
    Wide(Arc<Dense<f64>>),
}

/// Runs `$body` on the [`Dense`] of either width.
macro_rules! of_either_width {
    ($table:expr, $dense:ident => $body:expr) => {
        match $table {
            Table::Narrow($dense) => $body,
            Table::Wide($dense) => $body,
        }
    };
}

impl Table {
    pub(crate) const MOST_BYTES: usize = size_of::<Dense<f64>>();

    #[inline(always)]
    pub(crate) fn build(ground: &Ground, units: Units, scratch: &mut Scratch) -> Self {
        let heaviest = ground
            .weights
            .as_flattened()
            .iter()
            .fold(0.0, |most: f64, &weight| -lesser(-most, -weight));
        let dearest_step = heaviest * units.diagonal;
        // Unless a run across the block fits, trying would be a waste.
        if dearest_step * (PITCH as f64) < u32::LIMIT {
            let costs = cell_costs::<u32>(ground, units, &mut scratch.narrow);
            // A way too dear to hold would have passed through a cost within one step of the limit.
            // Adding 1 makes `NONE` negative.
            let dearest = costs
                .as_flattened()
                .iter()
                .fold(0, |most, &cost| most.max((cost + 1) as i32));
            if f64::from(dearest) + dearest_step < u32::LIMIT {
                return Self::Narrow(Dense::new(ground, units, costs));
            }
        }
        Self::Wide(Dense::new(
            ground,
            units,
            cell_costs(ground, units, &mut scratch.wide),
        ))
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        of_either_width!(self, dense => size_of_val(&**dense))
    }

    /// The least cost at each port by a way through the block: from the ports in `mask`, or to them
    /// if `flow` is inward.
    #[inline(always)]
    pub(crate) fn cross<S: Simd>(
        &self,
        simd: S,
        costs: &Lanes<f64>,
        mask: u64,
        flow: Flow,
    ) -> Lanes<f64> {
        of_either_width!(self, dense => dense.cross(simd, costs, mask, flow))
    }

    /// False if no way is cheaper than in `other`.
    pub(crate) fn may_be_cheaper_than(&self, other: &Self) -> bool {
        #[allow(
            clippy::needless_bitwise_bool,
            reason = "a branch would lose the vector instructions"
        )]
        fn has_cheaper<T: Entry>(one: &Dense<T>, other: &Dense<T>) -> bool {
            let pairs = one
                .costs
                .as_flattened()
                .iter()
                .zip(other.costs.as_flattened());
            pairs.fold(false, |any, (one, other)| any | (one < other))
        }
        match (self, other) {
            (Self::Narrow(one), Self::Narrow(other)) => has_cheaper(one, other),
            (Self::Wide(one), Self::Wide(other)) => has_cheaper(one, other),
            _ => true,
        }
    }

    #[inline(always)]
    pub(crate) fn cost(&self, from: usize, to: usize) -> f64 {
        of_either_width!(self, dense => dense.costs[from][to].to_cost())
    }

    /// The preferred first step back from `place` to `port`, as a place in [`PREFERENCE`].
    #[inline(always)]
    pub(crate) fn way_back(&self, port: usize, (x, y): Point) -> usize {
        let cell = y * SIDE + x;
        let word = of_either_width!(self, dense => dense.ways_back[port][cell / CELLS_PER_WORD]);
        (word >> (3 * (cell % CELLS_PER_WORD))) as usize % 8
    }
}

/// The memory that building a table takes.
#[derive(Default)]
pub(crate) struct Scratch {
    narrow: Vec<Lanes<u32>>,
    wide: Vec<Lanes<f64>>,
}

/// The cost from each port, one to a lane, to every cell. Cells are swept from the four corners in
/// turn.
#[inline(always)]
fn cell_costs<'a, T: Entry>(
    ground: &Ground,
    units: Units,
    costs: &'a mut Vec<Lanes<T>>,
) -> &'a [Lanes<T>] {
    costs.clear();
    costs.resize(SIDE * SIDE, [T::NONE; PORTS]);
    // For each cell, the directions of the steps into it whose starts have changed.
    let mut stale = [0u8; SIDE * SIDE];
    let offsets = Direction::ALL.map(|direction| direction.offset(SIDE));
    let announce = |stale: &mut [u8; SIDE * SIDE], (x, y): Point| {
        for step in Direction::each(ground.steps[y + 1][x + 1]) {
            stale[(y * SIDE + x).wrapping_add(offsets[step as usize])] |= step.bit();
        }
    };
    for (port, &(x, y)) in PLACES.iter().enumerate() {
        costs[y * SIDE + x][port] = T::default();
        announce(&mut stale, (x, y));
    }
    for (is_leftward, is_upward) in [(false, false), (true, true), (true, false), (false, true)]
        .into_iter()
        .cycle()
    {
        if stale.iter().fold(0, |any, &steps| any | steps) == 0 {
            break;
        }
        for y in (0..SIDE).map(|y| if is_upward { PITCH - y } else { y }) {
            for x in (0..SIDE).map(|x| if is_leftward { PITCH - x } else { x }) {
                let cell = y * SIDE + x;
                let steps = std::mem::take(&mut stale[cell]);
                if steps == 0 {
                    continue;
                }
                let (mut best, weight) = (costs[cell], ground.weights[y + 1][x + 1]);
                for step in Direction::each(steps) {
                    let before = &costs[cell.wrapping_sub(offsets[step as usize])];
                    let (from_x, from_y) = step.opposite().step_from((x + 1, y + 1));
                    // With no bounds to check, a weight that the price does not use is never read.
                    let left = ground.weights[from_y % (SIDE + 2)][from_x % ROW];
                    let toll = T::from_cost(units.toll(step, left, weight));
                    for port in 0..PORTS {
                        best[port] = lesser(best[port], before[port] + toll);
                    }
                }
                let mut changed = false;
                for port in 0..PORTS {
                    changed |= best[port] != costs[cell][port];
                }
                if changed {
                    costs[cell] = best;
                    announce(&mut stale, (x, y));
                }
            }
        }
    }
    costs
}

impl<T: Entry> Dense<T> {
    #[inline(always)]
    fn new(ground: &Ground, units: Units, cells: &[Lanes<T>]) -> Arc<Self> {
        let mut words = [[0u32; PORTS]; WORDS];
        for (cell, costs) in cells.iter().enumerate() {
            let (place, mut ways) = ((cell % SIDE, cell / SIDE), [0u32; PORTS]);
            for (way, back) in PREFERENCE.into_iter().enumerate().rev() {
                let Some(toll) = ground.toll(units, back.step_from(place), back.opposite()) else {
                    continue;
                };
                let (before, toll) = (
                    &cells[cell.wrapping_add(back.offset(SIDE))],
                    T::from_cost(toll),
                );
                for port in 0..PORTS {
                    ways[port] = if before[port] + toll == costs[port] {
                        way as u32
                    } else {
                        ways[port]
                    };
                }
            }
            for (word, way) in words[cell / CELLS_PER_WORD].iter_mut().zip(ways) {
                *word |= way << (3 * (cell % CELLS_PER_WORD));
            }
        }
        let mut table = Self {
            costs: [[T::NONE; PORTS]; PORTS],
            ways_back: [[0; WORDS]; PORTS],
        };
        for from in 0..PORTS {
            for (to, &(x, y)) in PLACES.iter().enumerate() {
                table.costs[from][to] = cells[y * SIDE + x][from];
            }
            for (word, lanes) in table.ways_back[from].iter_mut().zip(&words) {
                *word = lanes[from];
            }
        }
        Arc::new(table)
    }

    #[inline(always)]
    fn cross<S: Simd>(&self, simd: S, costs: &Lanes<f64>, mut mask: u64, flow: Flow) -> Lanes<f64> {
        let mut crossed = [FAR; PORTS];
        // Costs are taken relative to the least. Those too far above it for an entry wait for
        // another round.
        while mask != 0 {
            let base = least(simd, costs, mask);
            debug_assert!(base < FAR);
            let relative = each(
                #[inline(always)]
                |port| costs[port] - base,
            );
            let taken = mask & less(simd, &relative, &[T::LIMIT; PORTS]);
            let entries = each(
                #[inline(always)]
                |port| T::from_cost(relative[port]),
            );
            let best = match flow {
                Flow::Outward => self.along_rows(&entries, taken),
                Flow::Inward => self.along_columns(simd, entries, taken),
            };
            crossed = each(
                #[inline(always)]
                |port| lesser(crossed[port], base + best[port].to_cost()),
            );
            mask &= !taken;
        }
        crossed
    }

    #[inline(always)]
    fn along_rows(&self, costs: &Lanes<T>, mask: u64) -> Lanes<T> {
        let mut best = [T::NONE; PORTS];
        for from in ports_in(mask) {
            let (cost, row) = (costs[from], &self.costs[from]);
            for to in 0..PORTS {
                best[to] = lesser(best[to], cost + row[to]);
            }
        }
        best
    }

    #[inline(always)]
    fn along_columns<S: Simd>(&self, simd: S, mut costs: Lanes<T>, mask: u64) -> Lanes<T> {
        for port in ports_in(!mask) {
            costs[port] = T::NONE;
        }
        each(
            #[inline(always)]
            |from| T::least_sum(simd, &self.costs[from], &costs),
        )
    }
}
