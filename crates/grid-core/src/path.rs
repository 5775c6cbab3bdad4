use crate::{Cost, Point};

/// A path with both ends, stored as waypoints joined by straight or diagonal runs.
///
/// This is the form that solvers write. Users get `gridpath::Path`, which cannot be changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    waypoints: Vec<Point>,
    cost: Cost,
}

impl Path {
    /// An empty path, to be filled by queries and reused between them.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the path costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The start, each cell where the path turns, and the end.
    #[inline]
    pub fn waypoints(&self) -> &[Point] {
        &self.waypoints
    }

    /// Every cell from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        let closer =
            |from: usize, to: usize| from + usize::from(from < to) - usize::from(from > to);
        let mut ahead = self.waypoints.get(1..).unwrap_or_default();
        std::iter::successors(self.waypoints.first().copied(), move |&(x, y)| {
            let (&target, rest) = ahead.split_first()?;
            let next = (closer(x, target.0), closer(y, target.1));
            if next == target {
                ahead = rest;
            }
            Some(next)
        })
    }

    /// What is left after `steps`, with no cost, unless it has fewer.
    pub fn after(&self, steps: usize) -> Option<Self> {
        let mut rest = Self::new();
        self.cells().skip(steps).for_each(|cell| rest.push(cell));
        (!rest.waypoints.is_empty()).then_some(rest)
    }

    /// Empties the path and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.waypoints.clear();
        self.cost = Cost::ZERO;
    }

    /// For solvers: extends the path to `cell`, which lies straight or diagonally from its end.
    ///
    /// A repeated cell is ignored, and a run that keeps its direction is lengthened.
    #[inline]
    pub fn push(&mut self, cell: Point) {
        let heading = |from: Point, to: Point| (from.0.cmp(&to.0), from.1.cmp(&to.1));
        match self.waypoints.as_mut_slice() {
            [.., last] if *last == cell => {}
            [.., before, last] if heading(*before, *last) == heading(*last, cell) => *last = cell,
            _ => self.waypoints.push(cell),
        }
    }

    /// For solvers: appends waypoints that are known to be turns, without looking at them.
    #[inline]
    pub fn extend_turns(&mut self, turns: impl Iterator<Item = Point>) {
        self.waypoints.extend(turns);
    }

    /// For solvers: turns around a path that was pushed from the goal to the start.
    pub fn reverse(&mut self) {
        self.waypoints.reverse();
    }

    /// For solvers: records what the path costs.
    #[inline]
    pub fn set_cost(&mut self, cost: Cost) {
        self.cost = cost;
    }
}
