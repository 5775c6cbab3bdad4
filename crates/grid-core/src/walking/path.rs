use crate::{Cost, Point};

/// A path with both ends, stored as waypoints joined by straight or diagonal runs, or by links.
///
/// This is the form that solvers write. Users get `gridpath::Path`, which cannot be changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    waypoints: Vec<Point>,
    /// In order, the places among the waypoints of those that are left by a link.
    jumps: Vec<usize>,
    cost: Cost,
}

/// The way from one cell of a path to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    /// The cell that it leaves.
    pub from: Point,
    /// The cell that it enters.
    pub to: Point,
    /// Whether it is a link, and not a step.
    pub is_jump: bool,
}

impl Path {
    /// An empty path, to be filled by queries and reused between them.
    pub fn new() -> Self {
        Self::default()
    }

    /// The start, each cell where the path turns or a link begins or ends, and the end.
    #[inline]
    pub fn waypoints(&self) -> &[Point] {
        &self.waypoints
    }

    /// For solvers: extends the path to `cell`, which lies straight or diagonally from its end.
    ///
    /// A repeated cell is ignored, and a run that keeps its direction is lengthened.
    #[inline]
    pub fn push(&mut self, cell: Point) {
        let heading = |from: Point, to: Point| (from.0.cmp(&to.0), from.1.cmp(&to.1));
        let has_just_jumped = self
            .jumps
            .last()
            .is_some_and(|jump| jump + 2 == self.waypoints.len());
        match self.waypoints.as_mut_slice() {
            [.., last] if *last == cell => {}
            [.., before, last]
                if heading(*before, *last) == heading(*last, cell) && !has_just_jumped =>
            {
                *last = cell;
            }
            _ => self.waypoints.push(cell),
        }
    }

    /// For solvers: extends the path to `cell` by a link if `is_jump`, and otherwise as
    /// [`push`](Self::push) does.
    #[inline]
    pub fn go_to(&mut self, cell: Point, is_jump: bool) {
        if is_jump && let Some(last) = self.waypoints.len().checked_sub(1) {
            self.jumps.push(last);
            self.waypoints.push(cell);
        } else {
            self.push(cell);
        }
    }

    /// For solvers: turns around a path that was pushed from the goal to the start.
    pub fn reverse(&mut self) {
        self.waypoints.reverse();
        self.jumps.reverse();
        self.jumps
            .iter_mut()
            .for_each(|jump| *jump = self.waypoints.len() - 2 - *jump);
    }
}

/// What solvers and front ends need of a [`Path`], and users do not.
#[easy_ext::ext(PathParts)]
pub impl Path {
    /// What the path costs.
    fn cost(&self) -> Cost {
        self.cost
    }

    /// Where it takes a link: each `i` for which a link leads from waypoint `i` to the next.
    #[inline]
    fn jumps(&self) -> &[usize] {
        &self.jumps
    }

    /// Every cell from the start to the end.
    fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        let start = self.waypoints.first().copied();
        start
            .into_iter()
            .chain(self.strides().map(|stride| stride.to))
    }

    /// Every step and link from the start to the end.
    fn strides(&self) -> impl Iterator<Item = Stride> + Clone {
        let closer =
            |from: usize, to: usize| from + usize::from(from < to) - usize::from(from > to);
        let mut at = self.waypoints.first().copied().unwrap_or_default();
        let (mut run, mut jumps) = (0, &self.jumps[..]);
        std::iter::from_fn(move || {
            let (from, &target) = (at, self.waypoints.get(run + 1)?);
            let is_jump = jumps.first() == Some(&run);
            if is_jump {
                (at, jumps) = (target, &jumps[1..]);
            } else {
                at = (closer(from.0, target.0), closer(from.1, target.1));
            }
            run += usize::from(at == target);
            Some(Stride {
                from,
                to: at,
                is_jump,
            })
        })
    }

    /// Empties the path and keeps its memory.
    #[inline]
    fn clear(&mut self) {
        self.waypoints.clear();
        self.jumps.clear();
        self.cost = Cost::ZERO;
    }

    /// Appends a waypoint at any angle from its end, and reached by a link if `is_jump`. Such a path
    /// has no [`strides`](Self::strides) to speak of.
    fn add_waypoint(&mut self, cell: Point, is_jump: bool) {
        if is_jump {
            self.go_to(cell, true);
        } else {
            self.waypoints.push(cell);
        }
    }

    /// The way from each waypoint to the next.
    fn legs(&self) -> impl Iterator<Item = Stride> {
        self.waypoints
            .windows(2)
            .enumerate()
            .map(|(place, ends)| Stride {
                from: ends[0],
                to: ends[1],
                is_jump: self.jumps.binary_search(&place).is_ok(),
            })
    }

    /// For solvers: appends waypoints that are known to be turns, without looking at them.
    #[inline]
    fn extend_turns(&mut self, turns: impl Iterator<Item = Point>) {
        self.waypoints.extend(turns);
    }

    /// Replaces the first and the last waypoint of a path that has some.
    fn set_ends(&mut self, start: Point, goal: Point) {
        let last = self.waypoints.len() - 1;
        (self.waypoints[0], self.waypoints[last]) = (start, goal);
    }

    /// For solvers: records what the path costs.
    #[inline]
    fn set_cost(&mut self, cost: Cost) {
        self.cost = cost;
    }
}
