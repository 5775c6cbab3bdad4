//! Whether the agent can slide along a line, and the cells that it passes.

use super::spot::{FINE, Position, Spot};
use crate::prelude::*;
use crate::{Moves, Point};

/// Whether the straight way between two spots is open.
#[inline]
pub fn is_clear(moves: Moves, from: Spot, to: Spot, is_wall: impl Fn(Point) -> bool) -> bool {
    if moves != Moves::AnyForPoint {
        return keeps_between_centres(from.position, to.position, is_wall);
    }
    let mut walker = Walker {
        cell: from.cell,
        is_wall,
        visit: |_| (),
    };
    walker.follow(from.position.fine(), to.position.fine()) && walker.step_to(to.cell)
}

/// Gives `visit` the floor cells that open lines through `positions` cross or touch, as a legal walk
/// of 8 moves between the cells of `ends`. A square is followed by the centre of its top-left cell.
pub fn walk_along(
    moves: Moves,
    (start, goal): (Point, Point),
    positions: &[Position],
    is_wall: impl Fn(Point) -> bool,
    mut visit: impl FnMut(Point),
) {
    let shift = if moves == Moves::AnyForPoint {
        0
    } else {
        FINE / 2
    };
    visit(start);
    let mut walker = Walker {
        cell: start,
        is_wall,
        visit,
    };
    let is_open = positions.windows(2).all(|leg| {
        let [from, to] = [leg[0], leg[1]].map(|end| end.fine().map(|fine| fine + shift));
        walker.follow(from, to)
    }) && walker.step_to(goal);
    debug_assert!(is_open);
}

/// Whether all the lattice points round each part of a line are floor, which is when a square of one
/// cell can slide along it.
#[inline]
pub fn keeps_between_centres(
    from: Position,
    to: Position,
    is_wall: impl Fn(Point) -> bool,
) -> bool {
    let (from, to) = (from.fine(), to.fine());
    let is_steep = (to[1] - from[1]).abs() > (to[0] - from[0]).abs();
    let turned = |[x, y]: [i64; 2]| if is_steep { [y, x] } else { [x, y] };
    let is_floor =
        |along: i64, across: i64| !is_wall(turned([along, across]).map(|at| at as usize).into());
    let ([first, start], [last, end]) =
        (turned(from).min(turned(to)), turned(from).max(turned(to)));
    let cell = (last - first).max(1) * FINE;
    // The whole coordinates below and above where the line is, across the other axis.
    let between = |along: i64| {
        let across = start * (last - along) + end * (along - first);
        (across / cell, across / cell + i64::from(across % cell != 0))
    };
    let mut before = between(first);
    first == last
        || (first / FINE..=(last - 1) / FINE).all(|along| {
            let after = between(last.min((along + 1) * FINE));
            let mut rows = before.0.min(after.0)..=before.1.max(after.1);
            before = after;
            rows.all(|across| is_floor(along, across) && is_floor(along + 1, across))
        })
}

/// Follows a point from one floor cell to the next.
struct Walker<W, V> {
    cell: Point,
    is_wall: W,
    visit: V,
}

impl<W: Fn(Point) -> bool, V: FnMut(Point)> Walker<W, V> {
    /// Goes on to a cell that touches its own, round any wall. It is false at a wall or a pinch.
    #[inline(always)]
    fn step_to(&mut self, next: Point) -> bool {
        if (self.is_wall)(next) {
            return false;
        }
        if next.0 != self.cell.0 && next.1 != self.cell.1 {
            let sides = [(next.0, self.cell.1), (self.cell.0, next.1)];
            match sides.map(&self.is_wall) {
                [true, true] => return false,
                [false, true] => (self.visit)(sides[0]),
                [true, false] => (self.visit)(sides[1]),
                [false, false] => {}
            }
        }
        self.cell = next;
        (self.visit)(next);
        true
    }

    /// Where the line runs between two cells, it keeps to the side that it is on for as long as it can.
    #[inline(always)]
    fn follow(&mut self, from: [i64; 2], to: [i64; 2]) -> bool {
        let delta = [to[0] - from[0], to[1] - from[1]];
        let mut at = [0, 1].map(|axis| (from[axis] - i64::from(delta[axis] < 0)).div_euclid(FINE));
        let last = [0, 1].map(|axis| (to[axis] - i64::from(delta[axis] > 0)).div_euclid(FINE));
        let on_edge = [0, 1].map(|axis| usize::from(delta[axis] == 0 && from[axis] % FINE == 0));
        // How far off the next column and the next row are, each times the other's share of the line.
        let mut ahead = [0, 1].map(|axis| match delta[axis] {
            0 => i64::MAX,
            step => {
                ((at[axis] + i64::from(step > 0)) * FINE - from[axis]).abs() * delta[1 - axis].abs()
            }
        });
        if from == to {
            return true;
        }
        loop {
            let mut next = (at[0] as usize, at[1] as usize);
            if on_edge != [0, 0] {
                let other = (
                    next.0.wrapping_sub(on_edge[0]),
                    next.1.wrapping_sub(on_edge[1]),
                );
                let is_on_that_side = if on_edge[0] == 1 {
                    self.cell.0 == other.0
                } else {
                    self.cell.1 == other.1
                };
                if (self.is_wall)(next) || (is_on_that_side && !(self.is_wall)(other)) {
                    next = other;
                }
            }
            if !self.step_to(next) {
                return false;
            }
            if at == last {
                return true;
            }
            let nearest = ahead[0].min(ahead[1]);
            for axis in [0, 1] {
                if ahead[axis] == nearest {
                    at[axis] += delta[axis].signum();
                    ahead[axis] += FINE * delta[1 - axis].abs();
                }
            }
        }
    }
}
