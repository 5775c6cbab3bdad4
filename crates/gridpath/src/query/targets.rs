use grid_core::search::{Cell, Goal, Node};
use grid_core::{Error, Map, Metric, Point, Rect, Role};

use super::Query;

/// The cells that a [`Query`] may end at, as the goal of a search from its start.
pub(super) struct Targets {
    pub(super) cells: Vec<Cell>,
    /// Whether they only stand in for goals that cannot be reached.
    pub(super) are_substitutes: bool,
    metric: Metric,
    /// The estimate, cost and cell of the most promising node so far. It is at a target once the estimate is 0.
    best: (u64, u64, Cell),
}

impl Targets {
    /// Finds the targets as far as the map's regions tell. There are none if there is no path.
    pub(super) fn new(map: &Map, query: &Query) -> Result<Self, Error> {
        let region = Some(map.region_of(Role::Start, query.start)?);
        let mut cells = Vec::with_capacity(query.goals.len());
        for &goal in &query.goals {
            match map.region_of(Role::Goal, goal) {
                Ok(other) => cells.extend((Some(other) == region).then(|| Cell::new(goal))),
                Err(Error::Wall { .. }) if query.allows_walled_goals => {}
                Err(error) => return Err(error),
            }
        }
        let are_substitutes = cells.is_empty() && query.closest;
        if are_substitutes {
            cells = closest_cells(map, query, |cell| map.regions().of(cell) == region);
        }
        Ok(Self { cells, are_substitutes, metric: map.search_metric(), best: (u64::MAX, 0, Cell::new(query.start)) })
    }

    /// The target reached, or else the cell nearest to one.
    pub(super) fn best(&self) -> Cell {
        self.best.2
    }

    pub(super) fn is_reached(&self) -> bool {
        self.best.0 == 0
    }
}

impl Goal for Targets {
    #[inline]
    fn estimate(&self, cell: Cell) -> u64 {
        self.cells.iter().map(|&target| self.metric.between(cell, target)).min().unwrap_or(0)
    }

    /// Substitutes of equal cost are ordered by place, so all of them must be seen.
    #[inline]
    fn bound(&self) -> u64 {
        if self.is_reached() { self.best.1 + u64::from(self.are_substitutes) } else { u64::MAX }
    }

    #[inline]
    fn visit(&mut self, node: &Node) -> bool {
        let estimate = self.estimate(node.cell);
        self.best = self.best.min((estimate, node.cost, node.cell));
        estimate > 0 && node.cost + estimate < self.bound()
    }
}

/// The reachable cells that are nearest to a goal, found in growing square rings around each.
fn closest_cells(map: &Map, query: &Query, is_reachable: impl Fn(Point) -> bool) -> Vec<Cell> {
    let (grid, metric) = (map.grid(), map.rules().metric());
    let mut least = query.goals.iter().map(|&goal| metric.distance(query.start, goal)).min().unwrap_or(0);
    let mut cells = Vec::new();
    for radius in 1.. {
        if radius as u64 * metric.straight > least {
            break;
        }
        for &goal in &query.goals {
            let square = Rect::new(goal, 1, 1).grown(radius, grid);
            let sides = |centre: usize| [centre.wrapping_sub(radius), centre + radius].into_iter();
            let rows = sides(goal.1).filter(|&y| y < grid.height()).flat_map(|y| square.columns().map(move |x| (x, y)));
            let columns = sides(goal.0).filter(|&x| x < grid.width()).flat_map(|x| square.rows().map(move |y| (x, y)));
            for cell in rows.chain(columns).filter(|&cell| is_reachable(cell)) {
                let distance = metric.distance(cell, goal);
                if distance < least {
                    least = distance;
                    cells.clear();
                }
                cells.extend((distance == least).then(|| Cell::new(cell)));
            }
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}
