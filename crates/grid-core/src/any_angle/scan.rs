//! The corners that can be seen from a position.
//!
//! The scan goes up and down one row at a time, and keeps open intervals of slopes. A run of free
//! squares narrows an interval to the rays that stay in the run across the whole row. The ray at an
//! interval's end has touched a corner or a pinch, and is not followed: a path can go straight on
//! from a corner. Coordinates have 23 bits, so slopes compare exactly as `f64`s.

use super::corners::{QUADRANTS, Sides, Walls};
use super::space::{LEAPS, Space};
use super::spot::{FINE, Position};
use crate::prelude::*;
use crate::{Point, Rect};

/// The rays whose `x` changes by between `low` and `high` for each row. They have come to `row`.
#[derive(Clone, Copy)]
struct Beam {
    low: f64,
    high: f64,
    row: usize,
}

/// What a scan has read.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    /// The least and the greatest of each coordinate.
    least: Point,
    most: Point,
    /// How often a beam crossed a row, or leapt several.
    pub rows: u64,
}

impl Reached {
    #[inline(always)]
    fn include(&mut self, least: Point, most: Point) {
        self.least = (self.least.0.min(least.0), self.least.1.min(least.1));
        self.most = (self.most.0.max(most.0), self.most.1.max(most.1));
    }

    /// The cells whose walls can matter to the scan.
    pub fn cells(self) -> Rect {
        Rect::around([
            (
                self.least.0.saturating_sub(2),
                self.least.1.saturating_sub(2),
            ),
            (self.most.0 + 2, self.most.1 + 2),
        ])
    }
}

struct Scan<'a, 'b> {
    space: &'a Space,
    origin: (f64, f64),
    /// The middle of the last column of squares.
    last_column: f64,
    reached: Reached,
    waiting: Vec<Beam>,
    seer: Seer<'b>,
}

/// What a scan reports, and to whom.
pub(super) enum Seer<'a> {
    Corners(&'a mut dyn FnMut(Point)),
    /// All lattice points, as rectangles of one row or one column.
    Points(&'a mut dyn FnMut(Rect)),
}

impl Space {
    /// Whether a point at `position` is where two walls meet, with its own cell on one side.
    #[inline]
    pub(super) fn is_pinch(&self, position: Position) -> bool {
        let ((x, y), squares) = (position.cell(), &self.squares[0]);
        self.is_for_point
            && position.is_whole()
            && x > 0
            && y > 0
            && [(x, y - 1), (x - 1, y), (x - 1, y - 1), (x, y)].map(|square| squares.get(square))
                == [false, false, true, true]
    }

    /// Reports what a line from `origin` reaches before it touches a corner, each once.
    /// With the `walls` of a corner at `origin`, it looks only along the lines that are tangent there.
    pub(super) fn scan(&self, origin: Position, walls: Option<Walls>, seer: Seer) -> Reached {
        let (cell @ (x, y), on_line) = (origin.cell(), origin.fine().map(|fine| fine % FINE == 0));
        let is_free = |[right, down]: [i64; 2]| {
            let square = (
                x.checked_sub(usize::from(on_line[0] && right < 0))?,
                y.checked_sub(usize::from(on_line[1] && down < 0))?,
            );
            self.squares[0].get(square).then_some(square)
        };
        // A point at a pinch is in its own cell.
        let is_pinched = self.is_pinch(origin);
        let is_wanted = |direction: [i64; 2]| {
            walls.is_none_or(|walls| walls.sides(direction) != Sides::NONE)
                && !(is_pinched && direction[0] + direction[1] < 0)
        };
        let mut scan = Scan {
            space: self,
            origin: origin.to_f64(),
            last_column: self.width as f64 - 0.5,
            reached: Reached {
                least: cell,
                most: cell,
                rows: 0,
            },
            waiting: Vec::with_capacity(16),
            seer,
        };
        for axis in [0, 1].into_iter().filter(|axis| on_line[1 - axis]) {
            for sign in [-1, 1] {
                let direction = if axis == 0 { [sign, 0] } else { [0, sign] };
                let mut first = [x, y];
                if sign > 0 || on_line[axis] {
                    first[axis] = first[axis].wrapping_add_signed(sign as isize);
                }
                if is_wanted(direction) {
                    scan.along_axis(first.into(), axis, sign > 0);
                }
            }
        }
        for quadrant @ [right, down] in QUADRANTS {
            // Off a lattice column, the ray straight up or down is like any other.
            let (low, high) = match (on_line[0], right > 0) {
                (true, true) => (0.0, f64::MAX),
                (true, false) => (f64::MIN, 0.0),
                (false, true) => (f64::MIN, f64::MAX),
                (false, false) => continue,
            };
            if let Some(square) = is_free(quadrant).filter(|_| is_wanted(quadrant)) {
                if down > 0 {
                    scan.fan_out::<true>(square, low, high);
                } else {
                    scan.fan_out::<false>(square, low, high);
                }
            }
        }
        scan.reached
    }
}

impl Scan<'_, '_> {
    #[inline]
    fn along_axis(&mut self, (mut x, mut y): Point, axis: usize, is_forward: bool) {
        let (space, passes) = (self.space, &self.space.passes[axis]);
        if x > space.width || y >= space.rows() {
            return;
        }
        let first = (x, y);
        match (axis, is_forward) {
            (0, true) => x = passes.next(y, false, x, space.width),
            (0, false) => x = passes.run_start(y, 1, x + 1) - 1,
            _ => {
                while passes.get((x, y)) {
                    y = if is_forward { y + 1 } else { y - 1 };
                }
            }
        }
        self.reached.include((x, y), (x, y));
        match &mut self.seer {
            Seer::Corners(see) if space.corners.get((x, y)) => see((x, y)),
            Seer::Corners(_) => {}
            Seer::Points(see) => see(Rect::around([first, (x, y)])),
        }
    }

    /// Follows the rays that leave through a free `square` which holds the origin.
    #[inline]
    fn fan_out<const DOWN: bool>(&mut self, (x, y): Point, low: f64, high: f64) {
        let squares = &self.space.squares[0];
        let run = (
            squares.run_start(y, 0, x),
            squares.next(y, false, x, self.space.width),
        );
        let mut beam = self.cross::<DOWN>(
            Beam {
                low,
                high,
                row: y + usize::from(!DOWN),
            },
            run,
        );
        while let Some(next) = beam.or_else(|| self.waiting.pop()) {
            beam = self.advance::<DOWN>(next);
        }
    }

    #[inline(always)]
    fn distance_to(&self, row: usize) -> f64 {
        (f64::from(row as i32) - self.origin.1).abs()
    }

    #[inline(always)]
    fn slope_to(&self, x: usize, distance: f64) -> f64 {
        (f64::from(x as i32) - self.origin.0) / distance
    }

    /// The lattice column at or before a ray, or perhaps the one before if the ray is exactly on it.
    #[inline(always)]
    fn column_of(&self, slope: f64, distance: f64) -> usize {
        let x = lesser(
            greater(self.origin.0 + slope * distance, 0.0),
            self.last_column,
        );
        // A cast would check the range. After this addition the low bits are the nearest integer.
        (x - 0.5 + (3u64 << 51) as f64).to_bits() as u32 as usize
    }

    /// The squares that a beam passes over in its next `rows`, as the first column and the end.
    #[inline(always)]
    fn span(&self, beam: Beam, rows: usize) -> (usize, usize) {
        let near = self.distance_to(beam.row);
        let far = near + rows as f64;
        let (left, right) = (
            if beam.low < 0.0 { far } else { near },
            if beam.high > 0.0 { far } else { near },
        );
        (
            self.column_of(beam.low, left),
            self.column_of(beam.high, right) + 1,
        )
    }

    /// Takes a beam across as many rows as one of the [`LEAPS`], if nothing is in its way.
    #[inline(always)]
    fn leap<const DOWN: bool>(&mut self, beam: &mut Beam, level: usize) -> bool {
        let (rows, (least, end)) = (LEAPS[level], self.span(*beam, LEAPS[level]));
        let Some(top) = (if DOWN {
            Some(beam.row)
        } else {
            beam.row.checked_sub(rows)
        }) else {
            return false;
        };
        if least == 0
            || end == self.space.width
            || self.space.squares[level].next(top, false, least, end) < end
        {
            return false;
        }
        beam.row = if DOWN { top + rows } else { top };
        self.reached.rows += 1;
        self.reached.include((least, beam.row), (end, beam.row));
        self.report(*beam, beam.row, self.distance_to(beam.row), (least, end));
        true
    }

    /// Takes a beam over open ground, and across the next row of squares. It gives one of the parts that
    /// get through, and the others wait.
    #[inline(always)]
    fn advance<const DOWN: bool>(&mut self, mut beam: Beam) -> Option<Beam> {
        if self.leap::<DOWN>(&mut beam, 0) {
            if matches!(self.seer, Seer::Corners(_)) && self.leap::<DOWN>(&mut beam, 1) {
                while self.leap::<DOWN>(&mut beam, 2) {}
                while self.leap::<DOWN>(&mut beam, 1) {}
            }
            return Some(beam);
        }
        let (squares, y) = (
            &self.space.squares[0],
            if DOWN {
                beam.row
            } else {
                beam.row.checked_sub(1)?
            },
        );
        let (near, (least, end)) = (self.distance_to(beam.row), self.span(beam, 1));
        let (first, last) = (
            self.column_of(beam.low, near),
            self.column_of(beam.high, near),
        );
        self.reached.rows += 1;
        self.reached.include((first, y), (last, y));
        let (mut from, mut passed) = (first, None);
        while from <= last {
            let x = squares.next(y, true, from, last + 1);
            if x > last {
                break;
            }
            let run = (
                squares.run_start(y, least, x),
                squares.next(y, false, x, end),
            );
            let (low, high) = (
                greater(beam.low, self.slope_to(run.0, near)),
                lesser(beam.high, self.slope_to(run.1, near)),
            );
            if low < high
                && let Some(part) = self.cross::<DOWN>(Beam { low, high, ..beam }, run)
            {
                self.waiting.extend(passed.replace(part));
            }
            from = run.1 + 1;
        }
        passed
    }

    /// Takes a beam that enters a `run` of free squares to the far side of their row.
    #[inline(always)]
    fn cross<const DOWN: bool>(&mut self, beam: Beam, run: (usize, usize)) -> Option<Beam> {
        let row = if DOWN { beam.row + 1 } else { beam.row - 1 };
        let far = self.distance_to(row);
        let columns = (
            run.0.max(self.column_of(beam.low, far)),
            run.1.min(self.column_of(beam.high, far) + 1),
        );
        self.reached
            .include((columns.0.min(run.1), row), (columns.1.max(run.0), row));
        if columns.0 <= columns.1 {
            self.report(beam, row, far, columns);
        }
        let (low, high) = (
            greater(beam.low, self.slope_to(run.0, far)),
            lesser(beam.high, self.slope_to(run.1, far)),
        );
        (low < high).then_some(Beam { low, high, row })
    }

    /// Reports what is inside `beam` in `row`, from one column to another.
    #[inline(always)]
    fn report(&mut self, beam: Beam, row: usize, distance: f64, (first, last): (usize, usize)) {
        let origin = self.origin.0;
        let is_inside = |&x: &usize| {
            let slope = (f64::from(x as i32) - origin) / distance;
            beam.low < slope && slope < beam.high
        };
        match &mut self.seer {
            Seer::Corners(see) => {
                let mut x = self.space.corners.next(row, true, first, last + 1);
                while x <= last {
                    if is_inside(&x) {
                        see((x, row));
                    }
                    x = self.space.corners.next(row, true, x + 1, last + 1);
                }
            }
            Seer::Points(see) => {
                if let Some((first, last)) = (first..=last)
                    .find(is_inside)
                    .zip((first..=last).rfind(is_inside))
                {
                    see(Rect::new((first, row), last + 1 - first, 1));
                }
            }
        }
    }
}

/// `f64::max` also handles not-a-number, which makes it three instructions and not one.
#[inline(always)]
fn greater(one: f64, other: f64) -> f64 {
    if other > one { other } else { one }
}

#[inline(always)]
fn lesser(one: f64, other: f64) -> f64 {
    if other < one { other } else { one }
}
