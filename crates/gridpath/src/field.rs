use grid_core::moves::Direction;
use grid_core::search::{Cell, Flow, Goal, Node, Status, StepSearcher};
use grid_core::{Cost, Error, Map, Point, Rect, Role, Rules};

use crate::Pathfinder;

/// The cost and the next step between each cell and the nearest of some source cells.
#[derive(Clone, Debug)]
pub struct DistanceField {
    /// The cells that could be in range. Nothing is stored for the rest of the map.
    window: Rect,
    rules: Rules,
    ticks_per_unit: u64,
    /// In search units.
    costs: Vec<u64>,
    /// 0 for a cell out of range, and otherwise 1 more than the direction that the search arrived by.
    arrivals: Vec<u8>,
}

impl DistanceField {
    fn reached(&self, cell: Point) -> Option<usize> {
        let inside = self.window.columns().contains(&cell.0) && self.window.rows().contains(&cell.1);
        inside.then(|| self.window.index(cell)).filter(|&index| self.arrivals[index] != 0)
    }

    /// The cost at `cell`, or `None` if it is a wall, cut off or out of range.
    pub fn cost(&self, cell: Point) -> Option<Cost> {
        Cost::from_ticks(self.costs[self.reached(cell)?] * self.ticks_per_unit, self.rules).ok()
    }

    /// The neighbour of `cell` that is one step nearer a source, or `None` at a source and where there is no cost.
    pub fn next_step(&self, cell: Point) -> Option<Point> {
        let arrival = Direction::ALL.get(usize::from(self.arrivals[self.reached(cell)?]) - 1)?;
        Some(Cell::new(cell).moved(arrival.opposite(), 1).point())
    }

    /// The cells that have a cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Cost)> {
        self.window.cells().filter_map(|cell| Some((cell, self.cost(cell)?)))
    }

    fn new(
        map: &Map,
        searcher: &mut StepSearcher,
        sources: &[Cell],
        flow: Flow,
        limit: Option<f64>,
    ) -> Result<Self, Error> {
        let (rules, ticks_per_unit) = (map.rules(), map.ticks_per_search_unit());
        let most = match limit {
            None => u64::MAX - 1,
            Some(limit) if limit >= 0.0 => {
                ((limit * rules.ticks_per_unit() as f64).round() as u64 / ticks_per_unit).min(u64::MAX - 1)
            }
            Some(limit) => return Err(Error::Invalid(format!("a cost limit must be 0 or more, not {limit}"))),
        };
        let span = |axis: fn(Point) -> usize| {
            let values = sources.iter().map(|cell| axis(cell.point()));
            (values.clone().min().unwrap_or(0), values.max().unwrap_or(0))
        };
        let ((left, right), (top, bottom)) = (span(|cell| cell.0), span(|cell| cell.1));
        let radius = usize::try_from(most / map.search_metric().straight).unwrap_or(usize::MAX);
        let window = Rect::new((left, top), right - left + 1, bottom - top + 1).grown(radius, map.grid());
        let mut goal = Everywhere { window, bound: most + 1, arrivals: vec![0; window.width * window.height] };
        searcher.begin(map, sources, &goal);
        if searcher.run_steps(map, flow, &mut goal, &mut (), u64::MAX) == Status::Overflowed {
            return Err(Error::Overflow);
        }
        // Copying the costs in order afterwards is quicker than scattering them during the search.
        let mut costs = Vec::with_capacity(goal.arrivals.len());
        for first in window.rows().map(|y| map.grid().index((window.x, y))) {
            costs.extend((first..first + window.width).map(|index| searcher.costs.get(index).unwrap_or(0)));
        }
        Ok(Self { window, rules, ticks_per_unit, costs, arrivals: goal.arrivals })
    }
}

/// The goal that writes down how it arrives at every cell in range.
struct Everywhere {
    window: Rect,
    bound: u64,
    arrivals: Vec<u8>,
}

impl Goal for Everywhere {
    #[inline(always)]
    fn estimate(&self, _: Cell) -> u64 {
        0
    }

    #[inline(always)]
    fn bound(&self) -> u64 {
        self.bound
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node) -> bool {
        let in_range = node.cost < self.bound;
        if in_range {
            self.arrivals[self.window.index(node.cell.point())] = node.arrival as u8 + 1;
        }
        in_range
    }
}

impl Pathfinder {
    /// The cost *to* the nearest of `goals` from every cell, up to `limit`: a flow field for a crowd.
    ///
    /// Goals that are walls are passed over. With a limit, the work is in proportion to the area in range.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(5, 1)?, Rules::FOUR)?;
    /// let field = finder.distance_field(&[(0, 0)], None)?;
    /// assert_eq!(field.next_step((3, 0)), Some((2, 0)));
    /// assert_eq!(field.cost((3, 0)).map(Cost::to_f64), Some(3.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn distance_field(&mut self, goals: &[Point], limit: Option<f64>) -> Result<DistanceField, Error> {
        let map = self.engine.map();
        goals.iter().try_for_each(|&goal| map.grid().check_inside(Role::Goal, goal))?;
        let sources: Vec<Cell> =
            goals.iter().filter(|&&goal| !map.grid().is_wall(goal)).map(|&goal| Cell::new(goal)).collect();
        DistanceField::new(map, self.workspace.searcher(), &sources, Flow::Inward, limit)
    }

    /// The cost *from* `start` to every cell within `limit`: where a unit can move this turn.
    ///
    /// Its [`next_step`](DistanceField::next_step)s lead back to `start`.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(9, 9)?, Rules::FOUR)?;
    /// assert_eq!(finder.movement_range((4, 4), 2.0)?.cells().count(), 13);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn movement_range(&mut self, start: Point, limit: f64) -> Result<DistanceField, Error> {
        let map = self.engine.map();
        map.region_of(Role::Start, start).map_err(|error| self.explain(error))?;
        DistanceField::new(map, self.workspace.searcher(), &[Cell::new(start)], Flow::Outward, Some(limit))
    }
}
