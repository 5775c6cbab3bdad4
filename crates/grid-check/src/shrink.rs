use grid_core::prelude::*;
use grid_core::{Grid, Point, Rect, Weight};

/// A map and one query on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The map.
    pub grid: Grid,
    /// The start and the goal.
    pub ends: (Point, Point),
}

impl Case {
    /// The case without the columns (`axis` 0) or rows (1) in `cut`, unless an end is among them.
    fn without(&self, axis: usize, cut: &std::ops::Range<usize>) -> Option<Self> {
        let change = |(x, y): Point, moved: &dyn Fn(usize) -> usize| {
            if axis == 0 {
                (moved(x), y)
            } else {
                (x, moved(y))
            }
        };
        let is_kept = |(x, y): Point| !cut.contains(&[x, y][axis]);
        if !is_kept(self.ends.0) || !is_kept(self.ends.1) {
            return None;
        }
        let old = |cell| change(cell, &|at| if at < cut.start { at } else { at + cut.len() });
        let new = |cell| change(cell, &|at| if at < cut.start { at } else { at - cut.len() });
        let (width, height) = change((self.grid.width(), self.grid.height()), &|size| {
            size - cut.len()
        });
        let mut grid = Grid::from_fn(width, height, |x, y| self.grid.is_wall(old((x, y)))).ok()?;
        grid.bounds()
            .cells()
            .try_for_each(|cell| grid.set_weight(cell, self.grid.weight(old(cell))))
            .ok()?;
        let topology = self.grid.topology();
        grid.set_hexagons(topology.hexagons()).ok()?;
        for (from, to) in topology
            .barriers()
            .filter(|&(from, to)| is_kept(from) && is_kept(to))
        {
            // On hexagons the cut may have parted the two cells.
            _ = grid.set_barrier(new(from), new(to), true);
        }
        for link in topology
            .links()
            .iter()
            .filter(|link| is_kept(link.from) && is_kept(link.to))
        {
            grid.set_link(new(link.from), new(link.to), Some(link.cost.to_f64()))
                .ok()?;
        }
        Some(Self {
            grid,
            ends: (new(self.ends.0), new(self.ends.1)),
        })
    }

    /// The case with `rect` made plain floor, unless it is already.
    fn cleared(&self, rect: Rect) -> Option<Self> {
        rect.cells()
            .find(|&cell| self.grid.is_wall(cell) || self.grid.weight(cell) != Weight::ONE)?;
        let mut case = self.clone();
        rect.cells()
            .try_for_each(|cell| {
                case.grid
                    .set_wall(cell, false)
                    .and(case.grid.set_weight(cell, Weight::ONE))
            })
            .ok()?;
        Some(case)
    }

    /// The case with one end moved by `offset`, if that is floor and nearer the other.
    fn nearer(&self, move_goal: bool, (dx, dy): (isize, isize)) -> Option<Self> {
        let (from, to) = if move_goal {
            (self.ends.1, self.ends.0)
        } else {
            self.ends
        };
        let moved = (
            from.0.wrapping_add_signed(dx),
            from.1.wrapping_add_signed(dy),
        );
        let gap = |(x, y): Point| x.abs_diff(to.0).pow(2) + y.abs_diff(to.1).pow(2);
        let ends = if move_goal { (to, moved) } else { (moved, to) };
        (!self.grid.is_wall(moved) && gap(moved) < gap(from)).then(|| Self {
            grid: self.grid.clone(),
            ends,
        })
    }
}

/// Makes a failing case smaller until no row, column, wall or weight can go, and neither end can
/// come nearer.
///
/// `fails` returns `None` to stop early.
pub fn shrink(mut case: Case, mut fails: impl FnMut(&Case) -> Option<bool>) -> Case {
    let mut size = case
        .grid
        .width()
        .max(case.grid.height())
        .next_power_of_two();
    let mut attempt = |case: &mut Case, smaller: Option<Case>| match smaller {
        Some(smaller) if fails(&smaller)? => {
            *case = smaller;
            Some(true)
        }
        _ => Some(false),
    };
    let mut round = |case: &mut Case, size: usize| {
        let mut progress = false;
        for move_goal in [false, true] {
            let offsets = [-(size as isize), 0, size as isize];
            for offset in offsets
                .into_iter()
                .flat_map(|dx| offsets.map(|dy| (dx, dy)))
            {
                progress |= attempt(case, case.nearer(move_goal, offset))?;
            }
        }
        for axis in 0..2 {
            let length = [case.grid.width(), case.grid.height()][axis];
            for first in (0..length).step_by(size).rev() {
                progress |= attempt(case, case.without(axis, &(first..length.min(first + size))))?;
            }
        }
        let (width, height) = (case.grid.width(), case.grid.height());
        for (x, y) in (0..height)
            .step_by(size)
            .flat_map(|y| (0..width).step_by(size).map(move |x| (x, y)))
        {
            progress |= attempt(
                case,
                case.cleared(Rect::new((x, y), size.min(width - x), size.min(height - y))),
            )?;
        }
        Some(progress)
    };
    while size > 0
        && let Some(progress) = round(&mut case, size)
    {
        size = if progress { size } else { size / 2 };
    }
    case
}
