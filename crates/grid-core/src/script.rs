use std::sync::Arc;

use crate::{Error, Grid, Point, Rect};

/// An edit that overwrites the walls of a rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// Where the top-left cell of `walls` goes.
    pub corner: Point,
    /// The new walls and floor.
    pub walls: Arc<Grid>,
}

impl Patch {
    /// The cells that it overwrites.
    pub fn rect(&self) -> Rect {
        Rect::new(self.corner, self.walls.width(), self.walls.height())
    }

    /// Whether it puts a wall at a cell of its [`rect`](Self::rect).
    #[inline]
    pub fn is_wall(&self, x: usize, y: usize) -> bool {
        self.walls.is_wall((x - self.corner.0, y - self.corner.1))
    }

    /// Writes it into `grid`, if it fits.
    pub fn apply(&self, grid: &mut Grid) -> Result<(), Error> {
        grid.check_rect(self.rect())?;
        self.rect().cells().try_for_each(|(x, y)| grid.set_wall((x, y), self.is_wall(x, y)))
    }
}

/// One step of a scenario in which the map changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// An edit, which stays in force.
    Edit(Patch),
    /// A start and a goal, on the map as it is by then.
    Query((Point, Point)),
}
