use grid_core::{Cost, Map, Path, Point};

use crate::Pathfinder;

/// Waypoints joined by straight lines at any angle, between the centres of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmoothPath {
    waypoints: Vec<Point>,
    cost: Cost,
}

impl SmoothPath {
    /// Both ends, and the turns between.
    pub fn waypoints(&self) -> &[Point] {
        &self.waypoints
    }

    /// Its cost, which is at most that of the path it came from.
    ///
    /// A shortcut costs its length times the heaviest weight that it enters.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}

impl Pathfinder {
    /// Drops the waypoints of `path` that a straight line can skip.
    ///
    /// The lines cross no wall, pass corners only as the corner rule allows (never, with 4 moves), and cost no
    /// more than what they replace. The result is **not** the shortest any-angle path: it only turns where `path` did.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(9, 9)?, Rules::FOUR)?;
    /// let path = finder.find((0, 0), (4, 3))?.expect("the map is empty");
    /// let smooth = finder.smooth(&path);
    /// assert_eq!((smooth.waypoints(), smooth.cost().to_f64()), (&[(0, 0), (4, 3)][..], 5.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn smooth(&self, path: &Path) -> SmoothPath {
        let (map, turns) = (self.engine.map(), path.waypoints());
        let mut run = Path::new();
        let mut price = |from: Point, to: Point| {
            run.clear();
            run.extend_turns([from, to].into_iter());
            map.price(&run)
        };
        let (mut waypoints, mut total) = (Vec::from_iter(turns.first().copied()), 0u64);
        let mut anchor = 0;
        while anchor + 1 < turns.len() {
            let (mut reach, mut ticks) = (anchor + 1, price(turns[anchor], turns[anchor + 1]));
            while let Some(&next) = turns.get(reach + 1)
                && let Some(shortcut) = line_cost(map, turns[anchor], next)
                && shortcut <= ticks.saturating_add(price(turns[reach], next))
            {
                (reach, ticks) = (reach + 1, shortcut);
            }
            waypoints.push(turns[reach]);
            (anchor, total) = (reach, total.saturating_add(ticks));
        }
        SmoothPath { waypoints, cost: Cost::from_ticks(total, map.rules()).unwrap_or(path.cost()) }
    }
}

/// The cost in ticks of the line between two cells' centres, or `None` if it is blocked.
fn line_cost(map: &Map, from: Point, to: Point) -> Option<u64> {
    let (grid, rules) = (map.grid(), map.rules());
    let (columns, rows) = (from.0.abs_diff(to.0) as u64, from.1.abs_diff(to.1) as u64);
    let closer = |at: usize, to: usize| if at < to { at + 1 } else { at.wrapping_sub(1) };
    let (mut cell, mut crossed, mut heaviest) = (from, (0, 0), 0);
    while cell != to {
        // Which comes first along the line, the next column's edge or the next row's?
        let order = ((2 * crossed.0 + 1) * rows).cmp(&((2 * crossed.1 + 1) * columns));
        let (x, y) = (closer(cell.0, to.0), closer(cell.1, to.1));
        let beside = || usize::from(grid.is_wall((x, cell.1))) + usize::from(grid.is_wall((cell.0, y)));
        if order.is_eq() && !rules.allows_diagonal_past(beside()) {
            return None;
        }
        cell = (if order.is_le() { x } else { cell.0 }, if order.is_ge() { y } else { cell.1 });
        crossed = (crossed.0 + u64::from(order.is_le()), crossed.1 + u64::from(order.is_ge()));
        if grid.is_wall(cell) {
            return None;
        }
        heaviest = heaviest.max(grid.weight(cell).thousandths());
    }
    let metric = rules.metric().scaled(heaviest);
    // Where a diagonal is cheaper than its true length, so is a line.
    Some(metric.euclidean(from, to).min(metric.distance(from, to)))
}
