mod by_steps;
mod request;
mod window;

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::search::Flow;
use grid_core::{Cost, Error, Field, Point, Rect, Role, Tick, Workspace};

pub use self::request::FieldQuery;
use self::window::Window;
use crate::Pathfinder;

/// The cost and the next step between each cell and the nearest of some source cells.
#[derive(Clone, Debug)]
pub struct DistanceField {
    /// The cells that could be in range. Nothing is stored for the rest of the map.
    window: Window,
    map: Rect,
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

    /// The cell that is one step or link nearer a source than `cell`, or `None` at a source and
    /// where there is no cost.
    pub fn next_step(&self, cell: Point) -> Option<Point> {
        let index = self
            .window
            .index(cell)
            .filter(|&index| self.field.ticks[index] != Field::UNREACHED)?;
        self.after(cell, self.field.next_steps[index])
    }

    #[inline]
    fn after(&self, cell: Point, step: Direction) -> Option<Point> {
        if step == Direction::None {
            self.field.jumps.get(&cell).copied()
        } else {
            Some(step.step_from(cell))
        }
    }

    /// The cells that have a cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Cost)> {
        let cells = self.window.cells().zip(&self.field.ticks);
        cells.filter_map(|(cell, &ticks)| Some((cell, self.priced(ticks)?)))
    }

    /// The cost of every cell of the map, row by row, with infinity where there is none.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(3, 1)?, Rules::FOUR)?;
    /// assert_eq!(finder.movement_range((0, 0), 1.0)?.to_costs(), [0.0, 1.0, f64::INFINITY]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to_costs(&self) -> Vec<f64> {
        let (mut costs, mut ticks) = (Vec::with_capacity(self.map.area()), &self.field.ticks[..]);
        let to_f64 = self.tick.converter();
        for (y, columns) in self.window.spans() {
            let span;
            (span, ticks) = ticks.split_at(columns.len());
            costs.resize(self.map.index((columns.start, y)), f64::INFINITY);
            costs.extend(span.iter().map(|&ticks| {
                if ticks == Field::UNREACHED {
                    f64::INFINITY
                } else {
                    to_f64(ticks)
                }
            }));
        }
        costs.resize(self.map.area(), f64::INFINITY);
        costs
    }

    /// For every cell of the map, row by row: the first place in `sources` of the one that its
    /// steps lead to. Those must be the field's own.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(4, 1)?, Rules::FOUR)?;
    /// let goals = [(3, 0), (0, 0)];
    /// assert_eq!(finder.distance_field(&goals, None)?.to_nearest(&goals), [1, 1, 0, 0].map(Some));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to_nearest(&self, sources: &[Point]) -> Vec<Option<u32>> {
        let mut nearest = vec![None; self.map.area()];
        for (&source, place) in sources.iter().zip(0..) {
            if self.cost(source).is_some() {
                nearest[self.map.index(source)].get_or_insert(place);
            }
        }
        let mut trail = Vec::new();
        for (cell, _) in self.steps() {
            let mut at = cell;
            while nearest[self.map.index(at)].is_none()
                && let Some(next) = self.next_step(at)
            {
                trail.push(self.map.index(at));
                at = next;
            }
            let source = nearest[self.map.index(at)];
            trail.drain(..).for_each(|index| nearest[index] = source);
        }
        nearest
    }

    /// The cells that have a [`next_step`](Self::next_step), row by row, each with that.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(3, 1)?, Rules::FOUR)?;
    /// let field = finder.distance_field(&[(0, 0)], None)?;
    /// assert!(field.steps().eq([((1, 0), (0, 0)), ((2, 0), (1, 0))]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn steps(&self) -> impl Iterator<Item = (Point, Point)> {
        let steps = self.field.next_steps.iter().zip(&self.field.ticks);
        let steps = self.window.cells().zip(steps);
        steps
            .filter(|&(_, (_, &ticks))| ticks != Field::UNREACHED)
            .filter_map(|(cell, (&step, _))| Some((cell, self.after(cell, step)?)))
    }
}

impl Pathfinder {
    /// Any field or range.
    ///
    /// # Errors
    ///
    /// If a cell is off the map, if a range begins on a wall, or if the limit is below 0.
    pub fn field(&mut self, query: &FieldQuery) -> Result<DistanceField, Error> {
        self.in_own_workspace(|finder, workspace| finder.field_in(workspace, query))
    }

    /// [`field`](Self::field) on a shared finder.
    ///
    /// # Errors
    ///
    /// Those of [`field`](Self::field).
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(9, 1)?, Rules::FOUR)?;
    /// let units = Blockers::from_iter([(4, 0), (5, 0)]);
    /// let query = FieldQuery::range((4, 0)).limit(2.0).avoiding(&units);
    /// assert_eq!(finder.field_in(&mut Workspace::new(), &query)?.cells().count(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn field_in(
        &self,
        workspace: &mut Workspace,
        query: &FieldQuery,
    ) -> Result<DistanceField, Error> {
        self.check_steps("a field or a range")?;
        let (map, flow, tick) = (self.map(), query.flow, self.map().tick());
        let start = query
            .sources
            .first()
            .copied()
            .filter(|_| flow == Flow::Outward);
        if let Some(start) = start {
            map.grid()
                .check_floor(Role::Start, start)
                .map_err(|error| self.explain(error))?;
        }
        query
            .sources
            .iter()
            .try_for_each(|&goal| map.grid().check_inside(Role::Goal, goal))?;
        let passage = self.passage(query.blockers.as_ref(), start)?;
        let sources: Vec<Point> = query
            .sources
            .iter()
            .copied()
            .filter(|&cell| !passage.is_wall(cell))
            .collect();
        let limit = query.limit.unwrap_or(f64::INFINITY);
        if limit.is_nan() || limit < 0.0 {
            return Err(Error::OutOfRange {
                what: "a cost limit",
                given: limit,
                allowed: "0 or more",
            });
        }

        let is_whole = limit.is_infinite() && passage.blocked.is_none() && !sources.is_empty();
        let (window, field) = if is_whole
            && let Some(field) = self.engine.field(workspace, &sources, flow)
        {
            (Window::around(&sources, usize::MAX, map.grid()), field)
        } else {
            let most = (tick.count_within(limit) / map.ticks_per_search_unit()).min(u64::MAX - 1);
            by_steps::field(passage, workspace, &sources, flow, most)?
        };
        Ok(DistanceField {
            window,
            map: map.grid().bounds(),
            tick,
            field,
        })
    }
    /// The cost *to* the nearest of `goals` from every cell, up to `limit`: a flow field for a
    /// crowd.
    ///
    /// Goals that are walls are passed over. With a limit, the work is in proportion to the area in
    /// range.
    ///
    /// # Errors
    ///
    /// Those of [`field`](Self::field).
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
    ///
    /// # Errors
    ///
    /// Those of [`field`](Self::field).
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let field = finder.distance_field_in(&mut Workspace::new(), &[(0, 0)], None)?;
    /// assert_eq!(field.cost((3, 4)).map(Cost::to_f64), Some(7.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn distance_field_in(
        &self,
        workspace: &mut Workspace,
        goals: &[Point],
        limit: Option<f64>,
    ) -> Result<DistanceField, Error> {
        self.field_in(
            workspace,
            &FieldQuery::to(goals.iter().copied()).limit(limit),
        )
    }

    /// The cost *from* `start` to every cell within `limit`: where a unit can move this turn.
    ///
    /// Its [`next_step`](DistanceField::next_step)s lead back to `start`.
    ///
    /// # Errors
    ///
    /// Those of [`field`](Self::field).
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
    ///
    /// # Errors
    ///
    /// Those of [`field`](Self::field).
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let range = finder.movement_range_in(&mut Workspace::new(), (4, 4), 1.0)?;
    /// assert_eq!(range.cells().count(), 5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn movement_range_in(
        &self,
        workspace: &mut Workspace,
        start: Point,
        limit: f64,
    ) -> Result<DistanceField, Error> {
        self.field_in(workspace, &FieldQuery::range(start).limit(limit))
    }
}
