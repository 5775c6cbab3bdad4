//! What the solver counts in.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Grid, Map, Weight, WeightUnit, weight_of_step};

/// Whole numbers below this are exact as `f64`, and so are sums that stay below it. A larger sum
/// never rounds below it.
pub(crate) const EXACT: f64 = (1u64 << 53) as f64;

/// Costs are whole numbers held as `f64`, whose vector instructions every processor has. The
/// smaller they are, the more tables fit in 32 bits, so lengths and weights are both in lowest
/// terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Units {
    weight_unit: WeightUnit,
    /// A number of those that divides every weight on the floor.
    divisor: u64,
    pub(crate) straight: f64,
    pub(crate) diagonal: f64,
    /// What the lengths were divided by.
    length_factor: u64,
}

impl Units {
    /// Units that serve any weights that `map` has now, found without reading them.
    pub(crate) fn of_any_weights(map: &Map) -> Self {
        let metric = map.metric();
        let length_factor = link_ticks(map).fold(metric.reduced().1, greatest_common_divisor);
        let [straight, diagonal] =
            [metric.straight, metric.diagonal].map(|length| (length / length_factor) as f64);
        Self {
            weight_unit: map.grid().weight_unit(),
            divisor: 1,
            straight,
            diagonal,
            length_factor,
        }
    }

    /// The largest units that serve `map`.
    pub(crate) fn lowest_terms(map: &Map) -> Self {
        let (grid, units) = (map.grid(), Self::of_any_weights(map));
        let mut divisor = units.weight_unit.count(grid.lightest());
        let mut last = grid.lightest();
        for (cell, &weight) in grid
            .bounds()
            .cells()
            .zip(grid.weights().unwrap_or_default())
        {
            if weight != last && !grid.is_wall(cell) {
                (last, divisor) = (
                    weight,
                    greatest_common_divisor(units.weight_unit.count(weight), divisor),
                );
                if divisor == 1 {
                    break;
                }
            }
        }
        let links = link_ticks(map).map(|ticks| ticks / units.length_factor);
        Self {
            divisor: links.fold(divisor, greatest_common_divisor),
            ..units
        }
    }

    /// Whether the cost of every link of `map` is a whole number of these units.
    pub(crate) fn can_count_links(self, map: &Map) -> bool {
        let is_whole = |ticks: u64| u128::from(ticks).is_multiple_of(self.ticks_in_one());
        link_ticks(map).all(|ticks| self.weight_unit == map.grid().weight_unit() && is_whole(ticks))
    }

    /// The cost of a link that it [can count](Self::can_count_links).
    pub(crate) fn of_ticks(self, ticks: u64) -> f64 {
        (u128::from(ticks) / self.ticks_in_one()) as f64
    }

    fn ticks_in_one(self) -> u128 {
        u128::from(self.divisor) * u128::from(self.length_factor)
    }

    /// Whether `weight` is a whole number of these units.
    pub(crate) fn can_count(self, weight: Weight) -> bool {
        weight.unit().exponent() >= self.weight_unit.exponent()
            && self.weight_unit.count(weight).is_multiple_of(self.divisor)
    }

    /// A weight that it [can count](Self::can_count).
    #[inline(always)]
    pub(crate) fn weight(self, weight: Weight) -> f64 {
        self.weight_unit.count(weight) as f64 / self.divisor as f64
    }

    /// What a step costs between cells of these [`weight`](Self::weight)s.
    #[inline(always)]
    pub(crate) fn toll(self, step: Direction, left: f64, entered: f64) -> f64 {
        let length = if step.is_diagonal() {
            self.diagonal
        } else {
            self.straight
        };
        length * weight_of_step(left, entered)
    }

    /// [`weight`](Self::weight) of many, in vector instructions where the weights allow. Others may
    /// be under walls.
    #[inline(always)]
    pub(crate) fn count_all(self, grid: &Grid, weights: &[Weight], counts: &mut [f64]) {
        if self.weight_unit == WeightUnit::THOUSANDTH && grid.has_whole_thousandths() {
            for (count, weight) in counts.iter_mut().zip(weights) {
                *count = f64::from(weight.whole_thousandths() as i32);
            }
            if self.divisor > 1 {
                counts
                    .iter_mut()
                    .for_each(|count| *count /= self.divisor as f64);
            }
        } else {
            for (count, &weight) in counts.iter_mut().zip(weights) {
                *count = self.weight(weight);
            }
        }
    }

    /// The ticks of `map` in an exact `cost`. They saturate.
    pub(crate) fn ticks(self, cost: f64, map: &Map) -> u64 {
        debug_assert!(cost < EXACT);
        let ticks = (cost as u128).saturating_mul(self.ticks_in_one());
        // Edits may have changed the map's unit since these were chosen.
        let finer_by = self.weight_unit.exponent() - map.grid().weight_unit().exponent();
        let power = 10u128.pow(finer_by.unsigned_abs());
        u64::try_from(if finer_by < 0 {
            ticks / power
        } else {
            ticks.saturating_mul(power)
        })
        .unwrap_or(u64::MAX)
    }
}

fn link_ticks(map: &Map) -> impl Iterator<Item = u64> {
    map.grid()
        .topology()
        .links()
        .iter()
        .map(|link| map.link_ticks(link.cost))
}

fn greatest_common_divisor(mut one: u64, mut other: u64) -> u64 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}
