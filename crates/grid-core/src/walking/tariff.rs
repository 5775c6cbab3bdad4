//! The price of a step. Every solver, field and check asks here.

use crate::prelude::*;
use crate::walking::direction::Direction;
use crate::{Cost, Metric, Weight, WeightUnit};

/// Every cost that is too large to hold is kept as this.
pub const TOO_DEAR: u64 = Cost::MAX_TICKS + 1;

/// The weight that a step pays, of those of the cell that it leaves and the cell that it enters.
/// They may be in any form, so that vector code can ask too.
#[inline(always)]
pub fn weight_of_step<W>(_left: W, entered: W) -> W {
    entered
}

/// What one map's steps cost: their length times [their weight](weight_of_step), in ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tariff {
    pub(crate) lengths: Metric,
    pub(crate) unit: WeightUnit,
}

impl Tariff {
    /// It is at most [`TOO_DEAR`]. `THOUSANDTHS` promises that the weights are whole thousandths,
    /// which need no unit and cannot come near that.
    #[inline(always)]
    pub(crate) fn toll<const THOUSANDTHS: bool>(
        self,
        step: Direction,
        left: Weight,
        entered: Weight,
    ) -> u64 {
        let (length, weight) = (self.lengths.step(step), weight_of_step(left, entered));
        if THOUSANDTHS {
            length * u64::from(weight.0)
        } else {
            length.saturating_mul(self.unit.count(weight)).min(TOO_DEAR)
        }
    }
}
