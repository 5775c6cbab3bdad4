//! Recovering a path from the costs that a search by single steps left on a plain map.

use crate::cell::Cell;
use crate::direction::Direction;
use crate::passage::Flow;
use crate::{Cost, Passage, Path};

/// The cost in ticks after a step on a map with weights. `paid` is the cell that a path enters.
#[inline(always)]
pub(super) fn cost_after(passage: Passage, before: u64, step: Direction, paid: Cell) -> u64 {
    let (map, grid) = (passage.map, passage.map.grid());
    let toll = map
        .rules()
        .metric()
        .step(step)
        .saturating_mul(grid.weight_units(paid.point()));
    before.saturating_add(toll).min(Cost::MAX_TICKS + 1)
}

/// Writes the way between a reached cell and the search's beginning into `path`, in the order of
/// `flow`.
///
/// No parents are stored: it steps to any neighbour whose cost explains this one's, going straight
/// on if it can.
#[inline(always)]
pub(super) fn trace(
    passage: Passage,
    flow: Flow,
    cost_of: impl Fn(Cell) -> Option<u64>,
    mut cell: Cell,
    path: &mut Path,
) {
    let (movement, mut heading) = (passage.map.movement(), Direction::None);
    let uniform = passage
        .map
        .grid()
        .is_uniform()
        .then(|| passage.map.search_metric());
    while let Some(cost @ 1..) = cost_of(cell) {
        let explains = |step: &Direction| {
            let next = cell.moved(*step, 1);
            let paid = if flow == Flow::Inward { next } else { cell };
            let after = |before| match uniform {
                Some(metric) => before + metric.step(*step),
                None => cost_after(passage, before, *step, paid),
            };
            cost_of(next).is_some_and(|before| before < cost && after(before) <= cost)
        };
        let legal = movement.legal(passage.neighbours(cell.point()));
        if legal & heading.bit() == 0 || !explains(&heading) {
            heading = Direction::each(legal)
                .find(explains)
                .expect("a reached cell has a predecessor");
            path.push(cell.point());
        }
        cell = cell.moved(heading, 1);
    }
    path.push(cell.point());
    if flow == Flow::Outward {
        path.reverse();
    }
}
