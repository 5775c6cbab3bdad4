//! Paths that were found earlier, on the map as it now stands.

use grid_core::prelude::*;
use grid_core::{Blockers, Cost, Error, Point, Role, Stride};

use super::legs::Legs;
use crate::{Path, Pathfinder, Position};

impl Pathfinder {
    /// What the rest of `path` costs now, for a unit that has taken `steps` of it. It is `None` if
    /// a wall or one of `blockers` is in the way. Each line of a path that is smoothed or at any angle is
    /// one step.
    ///
    /// # Errors
    ///
    /// If the path has fewer steps.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(5, 1)?, Rules::FOUR)?;
    /// let path = finder.find((0, 0), (4, 0))?.expect("the map is empty");
    /// finder.set_wall((1, 0), true)?;
    /// assert_eq!(finder.remaining_cost(&path, 0, None)?, None);
    /// assert_eq!(finder.remaining_cost(&path, 2, None)?.map(Cost::to_f64), Some(2.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn remaining_cost(
        &self,
        path: &Path,
        steps: usize,
        blockers: Option<&Blockers>,
    ) -> Result<Option<Cost>, Error> {
        let (start, rest): (_, Vec<Stride>) = if path.is_smoothed() {
            (
                path.waypoints().get(steps).copied(),
                path.followed().legs().skip(steps).collect(),
            )
        } else {
            (
                path.cells().nth(steps),
                path.strides().skip(steps).collect(),
            )
        };
        let start = start.ok_or(Error::OutOfRange {
            what: "the number of steps taken",
            given: steps as f64,
            allowed: "no more than the path has",
        })?;
        if self.is_any_angle() && path.is_smoothed() {
            return self.length_through(
                &path.exact_positions().skip(steps).collect::<Vec<_>>(),
                blockers,
            );
        }
        let legs = self.legs(blockers, Some(start))?;
        self.total(legs, start, rest.into_iter().map(|leg| legs.ticks(leg)))
    }

    /// What it costs to go straight from each of `waypoints` to the next, or by a link where that
    /// is cheaper. It is `None` if a wall or one of `blockers` is in the way.
    ///
    /// A run along the moves costs its steps. A line at any other angle is judged and priced as
    /// [`smooth`](Self::smooth) does it.
    ///
    /// # Errors
    ///
    /// If there is no waypoint, if one is off the map, or if a line lies across hexagons.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(5, 5)?, Rules::FOUR)?;
    /// let cost = finder.cost_along(&[(0, 0), (4, 0), (0, 3)], None)?;
    /// assert_eq!(cost.map(Cost::to_f64), Some(9.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cost_along(
        &self,
        waypoints: &[Point],
        blockers: Option<&Blockers>,
    ) -> Result<Option<Cost>, Error> {
        let &start = waypoints.first().ok_or(Error::OutOfRange {
            what: "the number of a path's cells",
            given: 0.0,
            allowed: "1 or more",
        })?;
        if self.is_any_angle() {
            let positions: Vec<Position> = waypoints.iter().copied().map(Position::from).collect();
            let outside = positions
                .iter()
                .filter_map(|&position| self.spot(Role::Cell, position).err())
                .find(|error| matches!(error, Error::Outside { .. }));
            return outside.map_or_else(|| self.length_through(&positions, blockers), Err);
        }
        let (grid, legs) = (self.map().grid(), self.legs(blockers, Some(start))?);
        waypoints
            .iter()
            .try_for_each(|&cell| grid.check_inside(Role::Cell, cell))?;
        let pairs = || waypoints.windows(2).map(|ends| (ends[0], ends[1]));
        let is_line = |(from, to)| {
            !legs.is_along_moves(from, to) && grid.topology().links().cost(from, to).is_none()
        };
        if pairs().any(is_line) {
            grid.topology().check_square("a line at an angle")?;
        }
        let cheaper = |(from, to)| {
            let ways = [false, true].map(|is_jump| legs.ticks(Stride { from, to, is_jump }));
            ways.into_iter().flatten().min()
        };
        self.total(legs, start, pairs().map(cheaper))
    }

    /// The same way from the end to the start, at what it costs now. With weights that differs.
    ///
    /// # Errors
    ///
    /// [`Error::NoWay`] if a wall, a barrier or a one-way link leaves no such way back.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(2, 1)?, Rules::FOUR)?;
    /// finder.set_weight((1, 0), 5.0)?;
    /// let there = finder.find((0, 0), (1, 0))?.expect("the cells touch");
    /// assert_eq!((there.cost().to_f64(), finder.reversed(&there)?.cost().to_f64()), (5.0, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reversed(&self, path: &Path) -> Result<Path, Error> {
        if self.is_any_angle() {
            return self.path_through(&path.exact_positions().rev().collect::<Vec<_>>(), None);
        }
        let legs = self.legs(None, None)?;
        let turned = |way: &grid_core::Path| {
            let mut back = way.clone();
            back.reverse();
            self.repriced(legs, back)
        };
        let back = Path::of_walk(turned(path.walk())?);
        Ok(if path.is_smoothed() {
            back.with_lines(turned(path.followed())?)
        } else {
            back
        })
    }

    /// The ways that are open to an agent that may stand at `start`.
    pub(super) fn legs<'a>(
        &'a self,
        blockers: Option<&'a Blockers>,
        start: Option<Point>,
    ) -> Result<Legs<'a>, Error> {
        Ok(Legs {
            passage: self.passage(blockers, start)?,
            agent: self.agent(),
        })
    }

    /// `path` at what it costs now. It is an error if something is in its way.
    pub(super) fn repriced(
        &self,
        legs: Legs,
        mut path: grid_core::Path,
    ) -> Result<grid_core::Path, Error> {
        if let [only] = *path.waypoints()
            && legs.passage.is_wall(only)
        {
            return Err(Error::NoWay {
                from: only,
                to: only,
            });
        }
        let mut ticks = 0u64;
        for leg @ Stride { from, to, .. } in path.legs() {
            ticks = ticks.saturating_add(legs.ticks(leg).ok_or(Error::NoWay { from, to })?);
        }
        path.set_cost(self.map().tick().times(ticks)?);
        Ok(path)
    }

    /// The sum of the `ticks` of some legs from `start`, unless that or one of them is blocked.
    fn total(
        &self,
        legs: Legs,
        start: Point,
        mut ticks: impl Iterator<Item = Option<u64>>,
    ) -> Result<Option<Cost>, Error> {
        let sum = ticks.try_fold(0u64, |sum, leg| Some(sum.saturating_add(leg?)));
        sum.filter(|_| !legs.passage.is_wall(start))
            .map(|sum| self.map().tick().times(sum))
            .transpose()
    }
}
