use grid_core::moves::Direction;
use grid_core::{Edit, Error, Fill, Grid, Point, Rect, Weight};

/// A square of cells that moves as one. Its position, its *anchor*, is its top-left cell.
///
/// Solvers know nothing of agents. They see a [`view`](Self::view) of the grid, with a wall at each
/// anchor where the agent has no room, and at each of the others the heaviest weight under it. A
/// barrier stops it if it stops any of its cells, and it has no room across a thin wall. It takes a
/// link when its anchor is on the link's start.
///
/// ```
/// use gridpath::{Agent, Grid};
///
/// let grid = Grid::from_fn(3, 2, |x, y| (x, y) == (2, 0))?;
/// let view = Agent::square(2)?.view(&grid, grid.bounds())?;
/// assert!(!view.is_wall((0, 0)) && view.is_wall((1, 0)));
/// # Ok::<(), gridpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Agent {
    size: usize,
}

impl Default for Agent {
    fn default() -> Self {
        Self { size: 1 }
    }
}

impl Agent {
    /// An agent of `size` x `size` cells.
    pub fn square(size: usize) -> Result<Self, Error> {
        if size == 0 {
            return Err(Error::Invalid(
                "an agent's size must be at least 1".to_owned(),
            ));
        }
        Ok(Self { size })
    }

    /// The cells on its side.
    pub fn size(self) -> usize {
        self.size
    }

    /// The anchors at which it covers some cell of `rect`.
    pub fn anchors_over(self, rect: Rect) -> Rect {
        let corner = (
            rect.x.saturating_sub(self.size - 1),
            rect.y.saturating_sub(self.size - 1),
        );
        Rect::new(
            corner,
            rect.columns().end - corner.0,
            rect.rows().end - corner.1,
        )
    }

    /// The part `anchors` of `grid`, as solvers see it for this agent.
    pub fn view(self, grid: &Grid, anchors: Rect) -> Result<Grid, Error> {
        grid.check_rect(anchors)?;
        if self.size > 1 {
            grid.topology().check_square("a square agent")?;
        }
        let blocked = blocked(grid, self.size, anchors);
        let mut view = Grid::from_fn(anchors.width, anchors.height, |x, y| {
            blocked[y * anchors.width + x]
        })?;
        if grid.weights().is_some() {
            view.set_all_weights(heaviest(grid, self.size, anchors))?;
        }
        if anchors == grid.bounds() {
            view.set_hexagons(grid.topology().hexagons())?;
            for link in grid.topology().links().iter() {
                view.set_link(link.from, link.to, Some(link.cost.to_f64()))?;
            }
            for (from, to) in grid.topology().barriers() {
                self.steps_across(grid, from, to)
                    .try_for_each(|(from, to)| view.set_barrier(from, to, true))?;
            }
        }
        Ok(view)
    }

    /// The steps of its anchor in which one of its cells goes from one cell to a neighbour.
    fn steps_across(
        self,
        grid: &Grid,
        from: Point,
        to: Point,
    ) -> impl Iterator<Item = (Point, Point)> {
        let direction = Direction::between(from, to);
        let steps = self
            .anchors_over(from.into())
            .cells()
            .map(move |anchor| (anchor, direction.step_from(anchor)));
        steps.filter(|&(_, next)| grid.contains(next))
    }

    /// Whether a barrier stops one of its cells when its anchor steps from one cell to a neighbour.
    fn is_barred(self, grid: &Grid, from: Point, to: Point) -> bool {
        let direction = Direction::between(from, to);
        let mut cells = Rect::new(from, self.size, self.size).grown(0, grid).cells();
        cells.any(|cell| grid.topology().has_barrier(cell, direction.step_from(cell)))
    }

    /// What an `edit` that `grid` already has does to the view. If a solver refuses any of them, it
    /// refuses the first that changes something.
    pub(crate) fn view_of_edit(self, grid: &Grid, edit: &Edit) -> Vec<Edit> {
        let anchors = self.anchors_over(edit.rect());
        let walls = || Edit::Walls(anchors, Fill::Each(blocked(grid, self.size, anchors)));
        match *edit {
            Edit::Walls(..) => vec![walls()],
            Edit::Weights(..) => vec![Edit::Weights(
                anchors,
                Fill::Each(heaviest(grid, self.size, anchors)),
            )],
            Edit::Barrier(from, to, _) => {
                let barrier = |(from, to)| Edit::Barrier(from, to, self.is_barred(grid, from, to));
                self.steps_across(grid, from, to)
                    .map(barrier)
                    .chain([walls()])
                    .collect()
            }
            _ => vec![edit.clone()],
        }
    }

    /// An error about the view, with "no room" in place of "wall" where the cell of `grid` itself
    /// is floor.
    pub fn explain(self, grid: &Grid, error: Error) -> Error {
        match error {
            Error::Wall { role, cell } if !grid.is_wall(cell) => Error::NoRoom {
                role,
                cell,
                size: self.size,
            },
            other => other,
        }
    }
}

/// For each cell of `anchors`, row by row: the heaviest weight in the square anchored there. It is
/// 1 where that meets the edge.
fn heaviest(grid: &Grid, size: usize, anchors: Rect) -> Vec<Weight> {
    let around = anchors.grown(size - 1, grid);
    let (right, bottom) = (around.columns().end, around.rows().end);
    let covered = Rect::new(
        (anchors.x, anchors.y),
        right - anchors.x,
        bottom - anchors.y,
    );
    let mut weights: Vec<Weight> = covered.cells().map(|cell| grid.weight(cell)).collect();
    if size <= covered.width.min(covered.height) {
        // Along the rows and then down the columns, each pass up to doubles the cells that count.
        for stride in [1, covered.width] {
            let mut span = 1;
            while span < size {
                let step = span.min(size - span);
                for index in 0..weights.len() - step * stride {
                    weights[index] = weights[index].max(weights[index + step * stride]);
                }
                span += step;
            }
        }
    }
    let fits = |(x, y): (usize, usize)| size <= (right - x).min(bottom - y);
    anchors
        .cells()
        .map(|cell| {
            if fits(cell) {
                weights[covered.index(cell)]
            } else {
                Weight::ONE
            }
        })
        .collect()
}

/// For each cell of `anchors`, row by row: whether the square anchored there meets a wall, a thin
/// wall or the edge.
fn blocked(grid: &Grid, size: usize, anchors: Rect) -> Vec<bool> {
    let covered = anchors.grown(size - 1, grid);
    let mut blocked = vec![true; anchors.width * anchors.height];
    // For each column, how many rows from here down are wide enough.
    let mut rows_clear = vec![0; covered.columns().end - anchors.x];
    for y in (anchors.y..covered.rows().end).rev() {
        let mut columns_clear = 0;
        for (column, rows) in rows_clear.iter_mut().enumerate().rev() {
            columns_clear = if grid.is_wall((anchors.x + column, y)) {
                0
            } else {
                columns_clear + 1
            };
            *rows = if columns_clear >= size { *rows + 1 } else { 0 };
            if column < anchors.width && anchors.rows().contains(&y) {
                blocked[anchors.index((anchors.x + column, y))] = *rows < size;
            }
        }
    }
    for (from, to) in grid.topology().barriers_in(covered) {
        if grid.topology().has_barrier(to, from) {
            let over = |cell: Point| Agent { size }.anchors_over(cell.into());
            let across = over(from)
                .cells()
                .filter(|&anchor| over(to).contains(anchor) && anchors.contains(anchor));
            across.for_each(|anchor| blocked[anchors.index(anchor)] = true);
        }
    }
    blocked
}
