//! Positions between the cells.

use crate::prelude::*;
use crate::walking::rules::OCTILE_STRAIGHT;
use crate::{Error, Moves, Path, Point, Role, Weight};

/// The parts of a cell that a position counts in.
pub(super) const FINE: i64 = 256;

/// A place on a map that may lie between the cells. It is held to 1/256 of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position([u32; 2]);

impl Position {
    /// The position of an agent whose top-left corner is at `(x, y)`.
    ///
    /// # Errors
    ///
    /// If a coordinate is below 0, or beyond any map.
    pub fn new(x: f64, y: f64) -> Result<Self, Error> {
        let fine = |given: f64| {
            let fine = (given * FINE as f64).round();
            let refusal = Error::OutOfRange {
                what: "a coordinate",
                given,
                allowed: "a number from 0 to the map's side",
            };
            (0.0..=f64::from(u32::MAX))
                .contains(&fine)
                .then_some(fine as u32)
                .ok_or(refusal)
        };
        Ok(Self([fine(x)?, fine(y)?]))
    }

    /// Its coordinates.
    pub fn to_f64(self) -> (f64, f64) {
        self.0.map(|fine| f64::from(fine) / FINE as f64).into()
    }
}

/// What solvers and front ends need of a [`Position`], and users do not.
#[easy_ext::ext(PositionParts)]
#[allow(clippy::wrong_self_convention, reason = "the type is `Copy`")]
pub impl Position {
    /// Its coordinates, rounded down.
    #[inline]
    fn cell(self) -> Point {
        self.fine().map(|fine| (fine / FINE) as usize).into()
    }

    /// Whether both coordinates are whole.
    #[inline]
    fn is_whole(self) -> bool {
        self.fine().map(|fine| fine % FINE) == [0, 0]
    }

    /// Its coordinates in 256ths of a cell.
    #[inline]
    fn fine(self) -> [i64; 2] {
        self.0.map(i64::from)
    }

    /// The length of the line to `other`, in cells.
    #[inline]
    fn distance(self, other: Position) -> f64 {
        let ([x, y], [to_x, to_y]) = (self.fine(), other.fine());
        let (across, down) = ((to_x - x) as f64, (to_y - y) as f64);
        (across * across + down * down).sqrt() / FINE as f64
    }
}

/// A cell beyond any map becomes a position beyond any map.
impl From<Point> for Position {
    #[inline]
    fn from((x, y): Point) -> Self {
        Self([x, y].map(|whole| (whole.min((u32::MAX >> 8) as usize) as u32) << 8))
    }
}

/// A position where the agent may be, with the floor cell that it counts as being in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Where it is.
    pub position: Position,
    /// That of the position, unless a point is on a wall's top or left edge.
    pub cell: Point,
}

impl From<Point> for Spot {
    #[inline]
    fn from(cell: Point) -> Self {
        Self {
            position: cell.into(),
            cell,
        }
    }
}

impl Spot {
    /// The spot at `position`, or the cell that leaves no room there. `is_wall` is true off the map.
    pub fn at(
        position: Position,
        moves: Moves,
        is_wall: impl Fn(Point) -> bool,
    ) -> Result<Self, Point> {
        let (cell @ (x, y), [on_column, on_row]) = (
            position.cell(),
            position.fine().map(|fine| usize::from(fine % FINE == 0)),
        );
        if moves != Moves::AnyForPoint {
            let covered = [
                cell,
                (x + 1 - on_column, y),
                (x, y + 1 - on_row),
                (x + 1 - on_column, y + 1 - on_row),
            ];
            return covered
                .into_iter()
                .find(|&cell| is_wall(cell))
                .map_or(Ok(Self { position, cell }), Err);
        }
        let (left, top) = (x.wrapping_sub(on_column), y.wrapping_sub(on_row));
        let touched = [cell, (left, y), (x, top), (left, top)];
        let is_pinch_without_floor = touched.map(&is_wall) == [true, false, false, true];
        let floor = touched
            .into_iter()
            .find(|&cell| !is_wall(cell) && !is_pinch_without_floor);
        floor.map(|cell| Self { position, cell }).ok_or(cell)
    }

    /// [`at`](Self::at) for an end of a query on `map`.
    pub fn on(map: &crate::Map, role: Role, position: Position) -> Result<Self, Error> {
        Self::at(position, map.rules().moves, |cell| map.grid().is_wall(cell)).or_else(|cell| {
            map.grid().check_inside(role, cell)?;
            Err(Error::Wall {
                role,
                cell: position.cell(),
            })
        })
    }
}

/// The ticks in a length of so many cells.
#[inline]
pub fn ticks_of(length: f64) -> u64 {
    (length * f64::from(OCTILE_STRAIGHT) * Weight::ONE.thousandths() as f64 + 0.5) as u64
}

/// Writes the path between two ends by way of `corners`, and returns its ticks. The ends are written
/// as their cells, and a corner where the path does not turn is left out.
pub fn write_path(
    [start, goal]: [Spot; 2],
    corners: impl IntoIterator<Item = Point>,
    path: &mut Path,
) -> u64 {
    let mut corners = corners.into_iter().peekable();
    let (mut last, mut length) = (start.position, 0.0);
    path.add_waypoint(start.cell, false);
    while let Some(corner) = corners.next() {
        let next = corners.peek().map_or(goal.position, |&next| next.into());
        let [[x0, y0], [x1, y1], [x2, y2]] = [last, corner.into(), next].map(Position::fine);
        if (x1 - x0) * (y2 - y1) != (y1 - y0) * (x2 - x1) {
            length += last.distance(corner.into());
            last = corner.into();
            path.add_waypoint(corner, false);
        }
    }
    path.add_waypoint(goal.cell, false);
    ticks_of(length + last.distance(goal.position))
}
