//! The costs of all cells of one block, without a table and without a queue.
//!
//! Rows are swept downward and upward in turn. A row takes the three steps from the row before it
//! in vector instructions, and then passes its costs along itself. Only rows beside one that
//! changed are looked at again.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};
use grid_core::Point;
use grid_core::moves::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use grid_core::search::Flow;

use crate::ground::{Ground, LANES, PREFERENCE, Padded, ROW};
use crate::lanes::{FAR, each, lesser};
use crate::layout::{Block, Lanes, PLACES, SIDE};
use crate::source::Source;
use crate::units::Units;

/// One block's ground, and the costs on it.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Sweep {
    ground: Ground,
    costs: Padded<f64>,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            ground: Ground::default(),
            costs: [[FAR; ROW]; SIDE + 2],
        }
    }
}

impl Sweep {
    /// Begins on `block` with these costs on its border, and none inside.
    pub(crate) fn load(&mut self, source: Source, block: Block, ports: &Lanes<f64>) {
        self.ground.load(source, block);
        self.costs = [[FAR; ROW]; SIDE + 2];
        for (&(x, y), &cost) in PLACES.iter().zip(ports) {
            self.costs[y + 1][x + 1] = cost;
        }
    }

    /// Lets paths begin at a place too, at `cost`.
    pub(crate) fn seed(&mut self, (x, y): Point, cost: f64) {
        self.costs[y + 1][x + 1] = lesser(self.costs[y + 1][x + 1], cost);
    }

    #[inline(always)]
    pub(crate) fn cost(&self, (x, y): Point) -> f64 {
        self.costs[y.wrapping_add(1)][x.wrapping_add(1)]
    }

    #[inline(always)]
    pub(crate) fn row(&self, y: usize) -> &[f64] {
        &self.costs[y + 1][1..=SIDE]
    }

    #[inline(always)]
    pub(crate) fn ports(&self) -> Lanes<f64> {
        each(
            #[inline(always)]
            |port| self.cost(PLACES[port]),
        )
    }

    /// After an outward sweep: the first step back from `place` on a cheapest path, as a place in
    /// [`PREFERENCE`].
    pub(crate) fn way_back(&self, units: Units, place: Point) -> Option<usize> {
        PREFERENCE.into_iter().position(|back| {
            let before = back.step_from(place);
            let toll = self.ground.toll(units, before, back.opposite());
            toll.is_some_and(|toll| self.cost(before) + toll <= self.cost(place))
        })
    }

    /// Lowers the costs until no step inside the block improves any.
    pub(crate) fn settle(&mut self, source: Source, flow: Flow) {
        dispatch!(source.level, simd => self.settle_with(simd, source.units, flow));
    }

    #[inline(always)]
    #[allow(
        clippy::large_stack_arrays,
        reason = "the tolls take 22 kB, and do not outlive it"
    )]
    fn settle_with<S: Simd>(&mut self, simd: S, units: Units, flow: Flow) {
        let mut tolls = Tolls([[[0.0; LANES]; 8]; SIDE]);
        tolls.fill(&self.ground, units, flow);
        // A bit for each row whose costs have yet to be passed along it, down from it and up from
        // it.
        let mut along = 0u32;
        for y in 0..SIDE {
            let mut least = f64x4::splat(simd, FAR);
            for four in self.costs[y + 1][1..=LANES].as_chunks().0 {
                least = least.min(f64x4::load_array_ref(simd, four));
            }
            along |= u32::from(least.simd_lt(FAR).any_true()) << y;
        }
        let (mut down, mut up) = (0u32, 0u32);
        while along | down | up != 0 {
            for y in 0..SIDE {
                let is_due = down << 1 & 1 << y != 0;
                let changed =
                    is_due && self.take_from(simd, &tolls.0[y], y, [NorthWest, North, NorthEast]);
                if changed || along & 1 << y != 0 {
                    self.pass_along(&tolls.0[y], y);
                    (down, up) = (down | 1 << y, up | 1 << y);
                }
            }
            (along, down) = (0, 0);
            for y in (0..SIDE).rev() {
                if up >> 1 & 1 << y != 0
                    && self.take_from(simd, &tolls.0[y], y, [SouthWest, South, SouthEast])
                {
                    self.pass_along(&tolls.0[y], y);
                    (down, up) = (down | 1 << y, up | 1 << y);
                }
            }
            up = 0;
        }
    }

    /// Lowers row `y` from the three neighbours in one other row, and says whether it changed.
    #[inline(always)]
    fn take_from<S: Simd>(
        &mut self,
        simd: S,
        tolls: &RowTolls,
        y: usize,
        neighbours: [Direction; 3],
    ) -> bool {
        let other_row = (y + 1).wrapping_add_signed(neighbours[0].delta().1 as isize);
        let mut changed = fearless_simd::mask64x4::splat(simd, false);
        for lane in (0..LANES).step_by(4) {
            let known = f64x4::from_slice(simd, &self.costs[y + 1][lane + 1..][..4]);
            let mut best = known;
            for (shift, neighbour) in neighbours.into_iter().enumerate() {
                let before = f64x4::from_slice(simd, &self.costs[other_row][lane + shift..][..4]);
                best = best
                    .min(before + f64x4::from_slice(simd, &tolls[neighbour as usize][lane..][..4]));
            }
            changed |= best.simd_lt(known);
            best.store_slice(&mut self.costs[y + 1][lane + 1..][..4]);
        }
        changed.any_true()
    }

    /// Passes the costs of row `y` to the east and to the west. The two chains do not wait for each
    /// other.
    #[inline(always)]
    fn pass_along(&mut self, tolls: &RowTolls, y: usize) {
        let row = &mut self.costs[y + 1][1..=SIDE];
        let (mut from_west, mut from_east) = (row[0], row[SIDE - 1]);
        for x in 1..SIDE {
            let mirrored = SIDE - 1 - x;
            from_west = lesser(row[x], from_west + tolls[West as usize][x]);
            row[x] = from_west;
            from_east = lesser(row[mirrored], from_east + tolls[East as usize][mirrored]);
            row[mirrored] = from_east;
        }
    }
}

/// For each direction and each cell of a row: what it costs to take over the cost of the neighbour
/// that way.
type RowTolls = [[f64; LANES]; 8];

#[repr(align(64))]
struct Tolls([RowTolls; SIDE]);

impl Tolls {
    #[inline(always)]
    fn fill(&mut self, ground: &Ground, units: Units, flow: Flow) {
        for (y, row) in self.0.iter_mut().enumerate() {
            for (tolls, direction) in row.iter_mut().zip(Direction::ALL) {
                let (own, neighbour) = ((1, y + 1), direction.step_from((1, y + 1)));
                // Paths come from the neighbour when the search runs outward, and go to it when it
                // runs inward.
                let (from, step, to) = match flow {
                    Flow::Outward => (neighbour, direction.opposite(), own),
                    Flow::Inward => (own, direction, neighbour),
                };
                let steps = &ground.steps[from.1][from.0..][..LANES];
                let (left, entered) = (
                    &ground.weights[from.1][from.0..][..LANES],
                    &ground.weights[to.1][to.0..][..LANES],
                );
                for lane in 0..LANES {
                    let toll = units.toll(step, left[lane], entered[lane]);
                    tolls[lane] = if u64::from(steps[lane]) & u64::from(step.bit()) == 0 {
                        FAR
                    } else {
                        toll
                    };
                }
            }
        }
    }
}
