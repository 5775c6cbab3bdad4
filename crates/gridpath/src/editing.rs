use grid_core::prelude::*;
use grid_core::{Edit, Error, Fill, Grid, LinkCost, Point, Rect, Weight};

use crate::Pathfinder;

impl Pathfinder {
    /// Makes any edit. The next query sees it.
    ///
    /// # Errors
    ///
    /// If it leaves the map, if a weight or a cost is out of range, or if a named solver cannot
    /// serve the result. Nothing has then changed.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(3, 2)?, Rules::FOUR)?;
    /// finder.apply(&Edit::Walls(Rect::new((1, 0), 1, 2), Fill::Each(vec![true, false])))?;
    /// assert_eq!(finder.cost((0, 0), (2, 0))?.map(Cost::to_f64), Some(4.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        let rules = self.rules();
        let Some(ground) = &mut self.ground else {
            return self.engine.apply(edit);
        };
        let Some(undo) = edit.undoing(ground)? else {
            return Ok(());
        };
        edit.apply(ground)?;
        let mut follow = |ground: &Grid, edit: &Edit| {
            rules.check_grid(ground)?;
            let edits = self.agent.view_of_edit(ground, edit)?;
            edits.iter().try_for_each(|edit| self.engine.apply(edit))
        };
        let followed = follow(ground, edit);
        if followed.is_err() {
            // The view may have taken the first of several edits.
            undo.apply(ground)?;
            follow(ground, &undo)?;
        }
        followed
    }

    /// Makes all of `edits` in order, or on an error none of them.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let wall = |cell| Edit::Walls(Rect::new(cell, 1, 1), Fill::All(true));
    /// assert!(finder.apply_all(&[wall((1, 1)), wall((9, 9))]).is_err()); // 9,9 is off the map
    /// assert_eq!(finder.grid().wall_count(), 0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn apply_all<'a>(
        &mut self,
        edits: impl IntoIterator<Item = &'a Edit>,
    ) -> Result<(), Error> {
        let mut undos = Vec::new();
        let made = edits.into_iter().try_for_each(|edit| {
            let undo = edit.undoing(self.grid())?;
            self.apply(edit).map(|()| undos.extend(undo))
        });
        if made.is_err() {
            undos.iter().rev().try_for_each(|undo| self.apply(undo))?;
        }
        made
    }

    /// Makes `cell` a wall, or floor.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    pub fn set_wall(&mut self, cell: Point, wall: bool) -> Result<(), Error> {
        self.set_wall_rect(Rect::new(cell, 1, 1), wall)
    }

    /// Makes every cell of `rect` a wall, or floor.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// finder.set_wall_rect(Rect::new((4, 0), 1, 8), true)?;
    /// assert_eq!(finder.find((0, 0), (7, 0))?, None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_wall_rect(&mut self, rect: Rect, wall: bool) -> Result<(), Error> {
        self.apply(&Edit::Walls(rect, Fill::All(wall)))
    }

    /// Forbids the step from one cell to another that shares a side with it, or allows it again. A
    /// ledge is one barrier, and a thin wall one each way.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(1, 2)?, Rules::FOUR)?;
    /// finder.set_barrier((0, 1), (0, 0), true)?;
    /// assert!(finder.find((0, 0), (0, 1))?.is_some() && finder.find((0, 1), (0, 0))?.is_none());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_barrier(&mut self, from: Point, to: Point, is_barred: bool) -> Result<(), Error> {
        self.apply(&Edit::Barrier(from, to, is_barred))
    }

    /// Makes a one-way link from one cell to any other, at a cost from 0 up. `None` removes it.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(99, 1)?, Rules::FOUR)?;
    /// finder.set_link((98, 0), (0, 0), Some(1.0))?; // the map wraps round
    /// assert_eq!(finder.cost((97, 0), (1, 0))?.map(Cost::to_f64), Some(3.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_link(&mut self, from: Point, to: Point, cost: Option<f64>) -> Result<(), Error> {
        self.apply(&Edit::Link(from, to, cost.map(LinkCost::new).transpose()?))
    }

    /// Sets what `cell` costs to enter, as a multiple of plain floor.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(3, 1)?, Rules::FOUR)?;
    /// finder.set_weight((1, 0), 2.5)?;
    /// assert_eq!(finder.find((0, 0), (2, 0))?.map(|path| path.cost().to_f64()), Some(3.5));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_weight(&mut self, cell: Point, weight: impl Into<f64>) -> Result<(), Error> {
        self.set_weight_rect(Rect::new(cell, 1, 1), weight)
    }

    /// Sets the weight of every cell of `rect`.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// finder.set_weight_rect(Rect::new((4, 0), 1, 8), 5.0)?; // a river
    /// assert_eq!(finder.cost((0, 0), (7, 0))?.map(Cost::to_f64), Some(11.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_weight_rect(&mut self, rect: Rect, weight: impl Into<f64>) -> Result<(), Error> {
        self.apply(&Edit::Weights(rect, Fill::All(Weight::new(weight.into())?)))
    }
}
