mod window;

use grid_core::moves::Direction;
use grid_core::search::{Cell, Flow, Goal, Node, Status, StepSearcher};
use grid_core::{
    Cost, Engine, Error, Field, Map, Point, Role, Searcher, Tick, Workspace, bytes_of,
};

use self::window::Window;
use crate::Pathfinder;

/// The cost and the next step between each cell and the nearest of some source cells.
#[derive(Clone, Debug)]
pub struct DistanceField {
    /// The cells that could be in range. Nothing is stored for the rest of the map.
    window: Window,
    tick: Tick,
    /// For the cells of the window.
    field: Field,
}

impl DistanceField {
    /// The cost at `cell`, or `None` if it is a wall, cut off or out of range.
    pub fn cost(&self, cell: Point) -> Option<Cost> {
        self.priced(self.field.ticks[self.window.index(cell)?])
    }

    fn priced(&self, ticks: u64) -> Option<Cost> {
        self.tick.times(ticks).ok()
    }

    /// The neighbour of `cell` that is one step nearer a source, or `None` at a source and where
    /// there is no cost.
    pub fn next_step(&self, cell: Point) -> Option<Point> {
        let index = self
            .window
            .index(cell)
            .filter(|&index| self.field.ticks[index] != Field::UNREACHED)?;
        let step = self.field.next_steps[index];
        (step != Direction::None).then(|| step.step_from(cell))
    }

    /// The cells that have a cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Cost)> {
        let cells = self
            .window
            .spans()
            .flat_map(|(y, columns)| columns.map(move |x| (x, y)));
        cells
            .zip(&self.field.ticks)
            .filter_map(|(cell, &ticks)| Some((cell, self.priced(ticks)?)))
    }

    fn new(
        engine: &Engine,
        workspace: &mut Workspace,
        sources: &[Point],
        flow: Flow,
        limit: Option<f64>,
    ) -> Result<Self, Error> {
        let map = engine.map();
        if limit.is_none()
            && !sources.is_empty()
            && let Some(field) = engine.field(workspace, sources, flow)
        {
            let window = Window::around(sources, usize::MAX, map.grid());
            return Ok(Self {
                window,
                tick: map.tick(),
                field,
            });
        }
        Self::by_steps(map, workspace, sources, flow, limit)
    }

    fn by_steps(
        map: &Map,
        workspace: &mut Workspace,
        sources: &[Point],
        flow: Flow,
        limit: Option<f64>,
    ) -> Result<Self, Error> {
        let (grid, tick, ticks_per_unit) = (map.grid(), map.tick(), map.ticks_per_search_unit());
        let most = match limit {
            None => u64::MAX - 1,
            Some(limit) if limit >= 0.0 => (tick.count(limit) / ticks_per_unit).min(u64::MAX - 1),
            Some(limit) => {
                return Err(Error::Invalid(format!(
                    "a cost limit must be 0 or more, not {limit}"
                )));
            }
        };
        let mut goal = std::mem::take(workspace.searcher::<Everywhere>()).below(most + 1, map);
        let searcher: &mut StepSearcher = workspace.searcher();
        searcher.begin(
            map,
            &sources.iter().copied().map(Cell::new).collect::<Vec<_>>(),
            &goal,
        );
        if searcher.run_steps(map, flow, &mut goal, &mut (), u64::MAX) == Status::Overflowed {
            return Err(Error::Overflow);
        }

        // Copying in order afterwards is quicker than scattering during the search.
        let radius = usize::try_from(most / map.search_metric().straight).unwrap_or(usize::MAX);
        let window = Window::around(sources, radius, grid);
        let (mut ticks, mut next_steps) = (
            Vec::with_capacity(window.len()),
            Vec::with_capacity(window.len()),
        );
        for (y, columns) in window.spans() {
            let indices = grid.index((columns.start, y))..grid.index((columns.end, y));
            next_steps.extend_from_slice(&goal.next_steps[indices.clone()]);
            let costs = indices.map(|index| searcher.costs.get(index).filter(|&cost| cost <= most));
            ticks.extend(
                costs.map(|cost| cost.map_or(Field::UNREACHED, |cost| cost * ticks_per_unit)),
            );
        }
        *workspace.searcher() = goal;
        Ok(Self {
            window,
            tick,
            field: Field { ticks, next_steps },
        })
    }
}

/// The goal that writes down the way back from every cell in range. Other cells keep what earlier
/// searches wrote.
#[derive(Default)]
struct Everywhere {
    bound: u64,
    width: usize,
    next_steps: Vec<Direction>,
}

impl Everywhere {
    fn below(self, bound: u64, map: &Map) -> Self {
        let grid = map.grid();
        let next_steps = if self.next_steps.len() < grid.area() {
            vec![Direction::None; grid.area()]
        } else {
            self.next_steps
        };
        Self {
            bound,
            width: grid.width(),
            next_steps,
        }
    }
}

impl Searcher for Everywhere {
    fn memory_bytes(&self) -> usize {
        bytes_of(&self.next_steps)
    }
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
        self.next_steps[node.cell.index(self.width)] = node.arrival.opposite();
        node.cost < self.bound
    }
}

impl Pathfinder {
    /// The cost *to* the nearest of `goals` from every cell, up to `limit`: a flow field for a
    /// crowd.
    ///
    /// Goals that are walls are passed over. With a limit, the work is in proportion to the area in
    /// range.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(5, 1)?, Rules::FOUR)?;
    /// let field = finder.distance_field(&[(0, 0)], None)?;
    /// assert_eq!(field.next_step((3, 0)), Some((2, 0)));
    /// assert_eq!(field.cost((3, 0)).map(Cost::to_f64), Some(3.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn distance_field(
        &mut self,
        goals: &[Point],
        limit: Option<f64>,
    ) -> Result<DistanceField, Error> {
        self.in_own_workspace(|finder, workspace| finder.distance_field_in(workspace, goals, limit))
    }

    /// [`distance_field`](Self::distance_field) on a shared finder.
    pub fn distance_field_in(
        &self,
        workspace: &mut Workspace,
        goals: &[Point],
        limit: Option<f64>,
    ) -> Result<DistanceField, Error> {
        let map = self.map();
        goals
            .iter()
            .try_for_each(|&goal| map.grid().check_inside(Role::Goal, goal))?;
        let sources: Vec<Point> = goals
            .iter()
            .copied()
            .filter(|&goal| !map.grid().is_wall(goal))
            .collect();
        DistanceField::new(&self.engine, workspace, &sources, Flow::Inward, limit)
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
        self.in_own_workspace(|finder, workspace| finder.movement_range_in(workspace, start, limit))
    }

    /// [`movement_range`](Self::movement_range) on a shared finder.
    pub fn movement_range_in(
        &self,
        workspace: &mut Workspace,
        start: Point,
        limit: f64,
    ) -> Result<DistanceField, Error> {
        let map = self.map();
        map.region_of(Role::Start, start)
            .map_err(|error| self.explain(error))?;
        DistanceField::new(
            &self.engine,
            workspace,
            &[start],
            Flow::Outward,
            Some(limit),
        )
    }
}
