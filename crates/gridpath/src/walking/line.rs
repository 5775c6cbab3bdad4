//! The cells that a straight line passes through, between the centres of two cells.

use grid_core::moves::Direction;
use grid_core::{Corners, Moves, Point, Rules, Topology};

/// The parts that a line is measured in, so that it crosses each cell's edge after a whole number.
pub(crate) fn parts(from: Point, to: Point) -> u64 {
    2 * from.0.abs_diff(to.0).max(1) as u64 * from.1.abs_diff(to.1).max(1) as u64
}

/// Calls `enter` with each cell after `from`, up to and with `to`, and with the [`parts`] of the line
/// before it, while that returns true. It is false if that stops it, or if the line crosses a barrier
/// or passes a corner that `rules` do not allow.
#[inline]
pub(crate) fn walk(
    rules: Rules,
    topology: &Topology,
    from: Point,
    to: Point,
    is_wall: impl Fn(Point) -> bool,
    mut enter: impl FnMut(Point, u64) -> bool,
) -> bool {
    let (columns, rows) = (from.0.abs_diff(to.0) as u64, from.1.abs_diff(to.1) as u64);
    let closer = |at: usize, to: usize| if at < to { at + 1 } else { at.wrapping_sub(1) };
    let (mut cell, mut columns_crossed, mut rows_crossed) = (from, 0, 0);
    let corners = if rules.moves == Moves::Four {
        Corners::Never
    } else {
        rules.corners
    };
    while cell != to {
        // Which comes first along the line, the next column's edge or the next row's?
        let order = ((2 * columns_crossed + 1) * rows).cmp(&((2 * rows_crossed + 1) * columns));
        let (x, y) = (closer(cell.0, to.0), closer(cell.1, to.1));
        let next = (
            if order.is_le() { x } else { cell.0 },
            if order.is_ge() { y } else { cell.1 },
        );
        let is_open = if order.is_eq() {
            let is_floor = |side: Direction| !is_wall(side.step_from(cell));
            topology.allows_diagonal(corners, cell, Direction::between(cell, next), is_floor)
        } else {
            !topology.has_barrier(cell, next)
        };
        if !is_open {
            return false;
        }
        cell = next;
        let before = if order.is_le() {
            (2 * columns_crossed + 1) * rows.max(1)
        } else {
            (2 * rows_crossed + 1) * columns.max(1)
        };
        columns_crossed += u64::from(order.is_le());
        rows_crossed += u64::from(order.is_ge());
        if !enter(cell, before) {
            return false;
        }
    }
    true
}
