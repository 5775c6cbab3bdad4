//! Which neighbours are joined both ways, where both are floor.
//!
//! Only *basic* steps count: those that no sequence of others could replace. A diagonal that the
//! corner rule restricts can always be replaced by two straight steps. So whether a basic step is
//! legal depends on no cell but its own two, and on barriers.

use crate::prelude::*;
use crate::walking::direction::Direction;
use crate::{Corners, Grid, Point};

#[derive(Clone, Copy)]
pub(super) struct Joins<'a> {
    pub(super) grid: &'a Grid,
    /// Whether cells that touch only at a corner can be neighbours.
    pub(super) through_corners: bool,
}

impl Joins<'_> {
    /// Whether all floor cells that touch are joined.
    #[inline]
    pub(super) fn are_by_walls(self) -> bool {
        let topology = self.grid.topology();
        topology.hexagons().is_none() && topology.barrier_count() == 0
    }

    /// The set of basic steps from `cell`.
    #[inline]
    pub(super) fn steps(self, cell: Point) -> u8 {
        match self.grid.topology().hexagons() {
            Some(layout) => layout.directions(cell),
            None if self.through_corners => u8::MAX,
            None => Direction::STRAIGHT,
        }
    }

    /// Whether no barrier forbids a basic step.
    #[inline]
    pub(super) fn leads(self, cell: Point, step: Direction) -> bool {
        !self
            .grid
            .topology()
            .bars(Corners::Always, cell, step, |_| true)
    }

    /// Whether `cell` is joined to the one a `step` away.
    #[inline]
    pub(super) fn is_joined(self, cell: Point, step: Direction) -> bool {
        let is_open =
            || self.leads(cell, step) && self.leads(step.step_from(cell), step.opposite());
        self.steps(cell) & step.bit() != 0
            && (self.grid.topology().barrier_count() == 0 || is_open())
    }

    /// The cells of the grid that `cell` is joined to.
    #[inline]
    pub(super) fn neighbours(self, cell: Point) -> impl Iterator<Item = Point> {
        let joined =
            Direction::each(self.steps(cell)).filter(move |&step| self.is_joined(cell, step));
        joined
            .map(move |step| step.step_from(cell))
            .filter(move |&other| self.grid.contains(other))
    }
}
