//! The cells that a straight line passes through, between the centres of two cells.

use grid_core::moves::Direction;
use grid_core::{Corners, Moves, Point, Rules, Topology};

/// Calls `enter` with each cell after `from`, up to and with `to`, while it returns true. It is
/// false if that stops it, or if the line crosses a barrier or passes a corner that `rules` do not
/// allow.
#[inline]
pub(crate) fn walk(
    rules: Rules,
    topology: &Topology,
    from: Point,
    to: Point,
    is_wall: impl Fn(Point) -> bool,
    mut enter: impl FnMut(Point) -> bool,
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
        columns_crossed += u64::from(order.is_le());
        rows_crossed += u64::from(order.is_ge());
        if !enter(cell) {
            return false;
        }
    }
    true
}

/// Whether the line keeps between the centres of floor cells: wherever it is, the centres on both
/// sides of it are floor. Half a cell from such a centre, a round agent may have no room.
pub(crate) fn keeps_between_centres(
    from: Point,
    to: Point,
    is_wall: impl Fn(Point) -> bool,
) -> bool {
    let is_steep = from.1.abs_diff(to.1) > from.0.abs_diff(to.0);
    let turned = |(x, y): Point| if is_steep { (y, x) } else { (x, y) };
    let ((first, start), (last, end)) =
        (turned(from).min(turned(to)), turned(from).max(turned(to)));
    let length = (last - first).max(1);
    // Where the line is across the other axis, times its length.
    let across = |along: usize| start * (last - along) + end * (along - first);
    (first..last).all(|along| {
        let (one, other) = (across(along), across(along + 1));
        (one.min(other) / length..=one.max(other).div_ceil(length)).all(|across| {
            !is_wall(turned((along, across))) && !is_wall(turned((along + 1, across)))
        })
    })
}
