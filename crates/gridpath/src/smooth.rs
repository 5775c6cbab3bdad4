use grid_core::{Cost, Map, Point};

use crate::{Path, Pathfinder};

/// Waypoints joined by straight lines at any angle, between the centres of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    /// The lines cross no wall, pass corners only as the corner rule allows (never, with 4 moves),
    /// and cost no more than what they replace. The result is **not** the shortest any-angle path:
    /// it only turns where `path` did.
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
        let (map, turns) = (self.map(), path.waypoints());
        let ticks_to = running_ticks(map, turns);
        let (mut waypoints, mut total) = (Vec::from_iter(turns.first().copied()), 0u64);
        let mut anchor = 0;
        while anchor + 1 < turns.len() {
            let (mut reach, mut ticks) = (anchor + 1, ticks_to[anchor + 1] - ticks_to[anchor]);
            // Trying each further waypoint in turn would walk the line again every time. So the
            // stride doubles until a line fails, and halves from then on.
            let (mut stride, mut is_doubling) = (1, true);
            while stride > 0 {
                let replaced = |next: usize| ticks.saturating_add(ticks_to[next] - ticks_to[reach]);
                let line = turns
                    .get(reach + stride)
                    .and_then(|&next| line_cost(map, turns[anchor], next));
                match line.filter(|&line| line <= replaced(reach + stride)) {
                    Some(line) => (reach, ticks) = (reach + stride, line),
                    None => is_doubling = false,
                }
                stride = if is_doubling { 2 * stride } else { stride / 2 };
            }
            waypoints.push(turns[reach]);
            (anchor, total) = (reach, total.saturating_add(ticks));
        }
        SmoothPath {
            waypoints,
            cost: map.tick().times(total).unwrap_or(path.cost()),
        }
    }
}

/// What the path through `turns` costs up to each of them.
fn running_ticks(map: &Map, turns: &[Point]) -> Vec<u64> {
    let (mut run, mut ticks) = (grid_core::Path::new(), vec![0u64]);
    for (index, ends) in turns.windows(2).enumerate() {
        run.clear();
        run.extend_turns(ends.iter().copied());
        ticks.push(ticks[index].saturating_add(map.price(&run)));
    }
    ticks
}

/// The cost in ticks of the line between two cells' centres, or `None` if it is blocked.
fn line_cost(map: &Map, from: Point, to: Point) -> Option<u64> {
    let (grid, rules) = (map.grid(), map.rules());
    let (columns, rows) = (from.0.abs_diff(to.0) as u64, from.1.abs_diff(to.1) as u64);
    let closer = |at: usize, to: usize| if at < to { at + 1 } else { at.wrapping_sub(1) };
    let (mut cell, mut heaviest) = (from, 0);
    let (mut columns_crossed, mut rows_crossed) = (0, 0);
    while cell != to {
        // Which comes first along the line, the next column's edge or the next row's?
        let order = ((2 * columns_crossed + 1) * rows).cmp(&((2 * rows_crossed + 1) * columns));
        let (x, y) = (closer(cell.0, to.0), closer(cell.1, to.1));
        let beside =
            || usize::from(grid.is_wall((x, cell.1))) + usize::from(grid.is_wall((cell.0, y)));
        if order.is_eq() && !rules.allows_diagonal_past(beside()) {
            return None;
        }
        cell = (
            if order.is_le() { x } else { cell.0 },
            if order.is_ge() { y } else { cell.1 },
        );
        columns_crossed += u64::from(order.is_le());
        rows_crossed += u64::from(order.is_ge());
        if grid.is_wall(cell) {
            return None;
        }
        heaviest = heaviest.max(grid.weight_units(cell));
    }
    // A line whose cost would not fit is no shortcut.
    let ticks = rules.metric().distance(from, to).checked_mul(heaviest)?;
    // Where a diagonal is cheaper than its true length, so is a line.
    Some(
        rules
            .metric()
            .scaled(heaviest)
            .euclidean(from, to)
            .min(ticks),
    )
}
