//! Edits and queries in sequence, as scenarios hold them and generators make them.

use std::sync::Arc;

use crate::prelude::*;
use crate::{Edit, Error, Fill, Grid, Point, Rect};

/// A small grid that is laid over a part of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Where the top-left cell of `cells` goes.
    pub corner: Point,
    /// The new walls and floor. Scenarios use one shape many times.
    pub cells: Arc<Grid>,
    /// Whether the map takes the weights of `cells` as well. If not, it keeps its own.
    pub sets_weights: bool,
}

impl Patch {
    /// A patch that leaves the weights alone.
    pub fn of_walls(corner: Point, cells: Arc<Grid>) -> Self {
        Self {
            corner,
            cells,
            sets_weights: false,
        }
    }

    /// The cells that it covers.
    pub fn rect(&self) -> Rect {
        Rect::new(self.corner, self.cells.width(), self.cells.height())
    }

    /// The edits that make it, in order.
    pub fn edits(&self) -> impl Iterator<Item = Edit> + use<> {
        let (rect, own) = (self.rect(), self.cells.bounds());
        let walls = Edit::Walls(rect, Fill::from_fn(own, |cell| self.cells.is_wall(cell)));
        let weights = self
            .sets_weights
            .then(|| Edit::Weights(rect, Fill::from_fn(own, |cell| self.cells.weight(cell))));
        std::iter::once(walls).chain(weights)
    }

    /// Writes it into `grid`, if it fits.
    pub fn apply(&self, grid: &mut Grid) -> Result<(), Error> {
        self.edits().try_for_each(|edit| edit.apply(grid))
    }
}

/// One step of a scenario in which the map changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// An edit, which stays in force.
    Edit(Patch),
    /// A start and a goal, on the map as it is by then.
    Query((Point, Point)),
}
