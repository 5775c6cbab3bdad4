//! The cost of every cell. Working a block at a time keeps the memory that is in use in the
//! processor's cache.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::search::Flow;
use grid_core::{Field, Map, Weight};

use crate::ground::PREFERENCE;
use crate::lanes::FAR;
use crate::layout::{Block, SIDE};
use crate::search::Quest;
use crate::sweep::Sweep;
use crate::units::{EXACT, Units};

/// Collects the costs, row by row. They are kept as the bits of `f64`s, so that they can become
/// ticks in place.
pub(crate) struct Everywhere {
    width: usize,
    costs: Vec<u64>,
}

impl Everywhere {
    pub(crate) fn new(map: &Map) -> Self {
        Self {
            width: map.grid().width(),
            costs: vec![FAR.to_bits(); map.grid().area()],
        }
    }

    /// The field in ticks, unless some cost is too large to be exact.
    #[inline(always)]
    pub(crate) fn finish(mut self, map: &Map, units: Units, flow: Flow) -> Option<Field> {
        let mut next_steps = vec![Direction::None; self.costs.len()];
        let mut choices = vec![0; self.width];
        let mut rows = [(); 3].map(|()| Row::new(self.width));
        rows[2].load(map, units, &self.costs, 0);
        let (ticks_per_unit, mut dearest) = (units.ticks(1.0, map), 0);
        for (y, next_steps) in next_steps.chunks_exact_mut(self.width).enumerate() {
            rows.rotate_left(1);
            rows[2].load(map, units, &self.costs, y + 1);
            choose_steps(&rows, units, flow, &mut choices, next_steps);
            for cost in &mut self.costs[y * self.width..][..self.width] {
                let whole = f64::from_bits(*cost) as i64 as u64;
                let is_reached = *cost != FAR.to_bits();
                dearest = dearest.max(if is_reached { whole } else { 0 });
                *cost = if is_reached {
                    whole.wrapping_mul(ticks_per_unit)
                } else {
                    Field::UNREACHED
                };
            }
        }
        let fits = dearest
            .checked_mul(ticks_per_unit)
            .is_some_and(|ticks| ticks <= grid_core::Cost::MAX_TICKS);
        (fits && (dearest as f64) < EXACT).then_some(Field {
            ticks: self.costs,
            next_steps,
            jumps: std::collections::BTreeMap::new(),
        })
    }
}

impl Quest for Everywhere {
    fn bound(&self) -> f64 {
        FAR
    }

    fn wants_cells_of(&self, _: Block) -> bool {
        true
    }

    #[inline]
    fn see(&mut self, block: Block, cells: &Sweep) {
        let (left, top) = block.corner();
        for (y, row) in self.costs[top * self.width..]
            .chunks_exact_mut(self.width)
            .take(SIDE)
            .enumerate()
        {
            for (bits, cost) in row[left..].iter_mut().zip(cells.row(y)) {
                *bits = cost.to_bits();
            }
        }
    }
}

/// One row of the map, with a wall at each end.
struct Row {
    costs: Vec<f64>,
    weights: Vec<f64>,
    steps: Vec<u8>,
}

impl Row {
    fn new(width: usize) -> Self {
        Self {
            costs: vec![FAR; width + 2],
            weights: vec![0.0; width + 2],
            steps: vec![0; width + 2],
        }
    }

    #[inline(always)]
    fn load(&mut self, map: &Map, units: Units, costs: &[u64], y: usize) {
        let (grid, width) = (map.grid(), map.grid().width());
        if y == grid.height() {
            return self.costs.fill(FAR);
        }
        for (cost, &bits) in self.costs[1..].iter_mut().zip(&costs[y * width..][..width]) {
            *cost = f64::from_bits(bits);
        }
        match grid.weights() {
            Some(all) => units.count_all(grid, &all[y * width..][..width], &mut self.weights[1..]),
            None => self.weights.fill(units.weight(Weight::ONE)),
        }
        map.steps_of_row(y * width, &mut self.steps[1..=width]);
    }
}

/// For each cell of the middle row, the preferred direction of a neighbour that explains its cost.
#[inline(always)]
#[allow(
    clippy::needless_bitwise_bool,
    reason = "a branch would lose the vector instructions"
)]
fn choose_steps(
    rows: &[Row; 3],
    units: Units,
    flow: Flow,
    choices: &mut [u64],
    next_steps: &mut [Direction],
) {
    let (width, own) = (next_steps.len(), &rows[1]);
    let costs = &own.costs[1..][..width];
    // In lanes as wide as the costs, choosing needs no shuffles.
    choices.fill(Direction::None as u64);
    let choices = &mut choices[..width];
    for direction in PREFERENCE.into_iter().rev() {
        let (column, row) = direction.step_from((1, 1));
        let neighbour = &rows[row];
        let ((from, from_column), step, (to, to_column)) = match flow {
            Flow::Outward => ((neighbour, column), direction.opposite(), (own, 1)),
            Flow::Inward => ((own, 1), direction, (neighbour, column)),
        };
        let (steps, before) = (
            &from.steps[from_column..][..width],
            &neighbour.costs[column..][..width],
        );
        let (left, entered) = (
            &from.weights[from_column..][..width],
            &to.weights[to_column..][..width],
        );
        for x in 0..width {
            let explains = (u64::from(steps[x]) & u64::from(step.bit()) != 0)
                & (before[x] + units.toll(step, left[x], entered[x]) <= costs[x]);
            let mask = u64::from(explains).wrapping_neg();
            choices[x] ^= (choices[x] ^ direction as u64) & mask;
        }
    }
    for (step, &choice) in next_steps.iter_mut().zip(&*choices) {
        *step = *Direction::ALL
            .get(choice as usize)
            .unwrap_or(&Direction::None);
    }
}
