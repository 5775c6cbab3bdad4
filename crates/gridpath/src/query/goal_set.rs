//! The distance to the nearest of many goals, without looking at each of them.

use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Hexagons, Metric, Rect};

/// This many goals are quicker to look through than to divide.
const LEAF: usize = 8;

/// A k-d tree. Node `n` has the children `2n + 1` and `2n + 2`, which hold the two halves of its
/// cells.
#[derive(Clone, Debug)]
pub(super) struct GoalSet {
    cells: Vec<Cell>,
    /// For each node, the rectangle around its cells.
    bounds: Vec<Rect>,
    metric: Metric,
    hexagons: Option<Hexagons>,
}

impl GoalSet {
    pub(super) fn new(mut cells: Vec<Cell>, metric: Metric, hexagons: Option<Hexagons>) -> Self {
        let mut bounds = Vec::new();
        if cells.len() > LEAF {
            bounds.resize(
                2 * cells.len().div_ceil(LEAF).next_power_of_two(),
                Rect::new((0, 0), 0, 0),
            );
            divide(&mut cells, 0, &mut bounds);
        }
        Self {
            cells,
            bounds,
            metric,
            hexagons,
        }
    }

    /// [`distance`](Self::distance) from one cell, which a search asks at every step.
    #[inline(always)]
    pub(super) fn distance_from(&self, cell: Cell) -> u64 {
        match *self.cells {
            [goal] if self.hexagons.is_none() => self.metric.between(cell, goal),
            _ => self.distance(cell.point().into()),
        }
    }

    /// The distance on an empty map between `rect` and the nearest goal. On hexagons it is only a
    /// lower bound, unless `rect` is one cell.
    #[inline(never)]
    pub(super) fn distance(&self, rect: Rect) -> u64 {
        if self.bounds.is_empty() {
            self.scan(&self.cells, rect)
        } else {
            self.descend(&self.cells, 0, rect, u64::MAX)
        }
    }

    #[inline]
    fn scan(&self, cells: &[Cell], rect: Rect) -> u64 {
        cells
            .iter()
            .map(|cell| self.gap(rect, Rect::new(cell.point(), 1, 1)))
            .min()
            .unwrap_or(u64::MAX)
    }

    fn descend(&self, cells: &[Cell], node: usize, rect: Rect, mut least: u64) -> u64 {
        if cells.len() <= LEAF {
            return least.min(self.scan(cells, rect));
        }
        let (low, high) = cells.split_at(cells.len() / 2);
        let mut halves = [(low, 2 * node + 1), (high, 2 * node + 2)]
            .map(|(cells, node)| (self.gap(rect, self.bounds[node]), cells, node));
        if halves[1].0 < halves[0].0 {
            halves.reverse();
        }
        for (gap, cells, node) in halves {
            if gap < least {
                least = self.descend(cells, node, rect, least);
            }
        }
        least
    }

    #[inline]
    fn gap(&self, one: Rect, other: Rect) -> u64 {
        if let Some(layout) = self.hexagons
            && one.area() == 1
            && other.area() == 1
        {
            return self.metric.straight * layout.distance((one.x, one.y), (other.x, other.y));
        }
        let apart = |one: std::ops::Range<usize>, other: std::ops::Range<usize>| {
            (one.start.max(other.start) + 1).saturating_sub(one.end.min(other.end)) as u64
        };
        self.metric.span(
            apart(one.columns(), other.columns()),
            apart(one.rows(), other.rows()),
        )
    }
}

fn divide(cells: &mut [Cell], node: usize, bounds: &mut [Rect]) {
    bounds[node] = Rect::around(cells.iter().map(|cell| cell.point()));
    if cells.len() > LEAF {
        let (is_wide, middle) = (bounds[node].width > bounds[node].height, cells.len() / 2);
        cells.select_nth_unstable_by_key(middle, |cell| {
            if is_wide {
                cell.point().0
            } else {
                cell.point().1
            }
        });
        let (low, high) = cells.split_at_mut(middle);
        divide(low, 2 * node + 1, bounds);
        divide(high, 2 * node + 2, bounds);
    }
}
