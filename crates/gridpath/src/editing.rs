use grid_core::{Edit, Error, Fill, Point, Rect, Weight};

use crate::Pathfinder;

impl Pathfinder {
    /// Makes any edit. The next query sees it. On an error nothing has changed.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(3, 2)?, Rules::FOUR)?;
    /// finder.apply(&Edit::Walls(Rect::new((1, 0), 1, 2), Fill::Each(vec![true, false])))?;
    /// assert_eq!(finder.cost((0, 0), (2, 0))?.map(Cost::to_f64), Some(4.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        let Some(ground) = &mut self.ground else {
            return self.engine.apply(edit);
        };
        let Some(undo) = edit.undoing(ground)? else {
            return Ok(());
        };
        edit.apply(ground)?;
        let followed = ground.check_weights().and_then(|()| {
            self.engine
                .apply(&self.options.agent.view_of_edit(ground, edit))
        });
        if followed.is_err() {
            undo.apply(ground)?;
        }
        followed
    }

    /// Makes `cell` a wall, or floor. On an error nothing has changed.
    pub fn set_wall(&mut self, cell: Point, wall: bool) -> Result<(), Error> {
        self.set_wall_rect(Rect::new(cell, 1, 1), wall)
    }

    /// Makes every cell of `rect` a wall, or floor.
    pub fn set_wall_rect(&mut self, rect: Rect, wall: bool) -> Result<(), Error> {
        self.apply(&Edit::Walls(rect, Fill::All(wall)))
    }

    /// Sets what `cell` costs to enter, as a multiple of plain floor. On an error nothing has
    /// changed.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(3, 1)?, Rules::FOUR)?;
    /// finder.set_weight((1, 0), 2.5)?;
    /// assert_eq!(finder.find((0, 0), (2, 0))?.map(|path| path.cost().to_f64()), Some(3.5));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_weight(&mut self, cell: Point, weight: f64) -> Result<(), Error> {
        self.set_weight_rect(Rect::new(cell, 1, 1), weight)
    }

    /// Sets the weight of every cell of `rect`.
    pub fn set_weight_rect(&mut self, rect: Rect, weight: f64) -> Result<(), Error> {
        self.apply(&Edit::Weights(rect, Fill::All(Weight::new(weight)?)))
    }
}
