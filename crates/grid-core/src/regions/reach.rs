//! Exactly what one cell can reach.

use std::ops::Range;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use super::exits::{self, Exits, Walk};
use super::labels::WALL;
use super::upkeep::Regions;
use crate::prelude::*;
use crate::walking::direction::Direction::East;
use crate::{Grid, Point};

/// A stretch of a row, as indices of cells.
type Span = Range<usize>;

/// The cells that one floor cell can reach.
#[derive(Debug)]
pub struct Reach<'a> {
    regions: &'a Regions,
    grid: &'a Grid,
    home: Home,
    /// Begun when a cell of another region is first asked about.
    walk: Option<Walk<'a>>,
}

/// The part of the floor that holds a cell.
#[derive(Debug)]
enum Home {
    /// A region that is certain, whose label no query will change.
    Region(u32),
    /// Its cells in order, where no label was left for it.
    Unlabelled(Vec<Span>),
}

impl<'a> Reach<'a> {
    pub(crate) fn new(regions: &'a Regions, grid: &'a Grid, start: Point) -> Self {
        regions.was_asked.store(true, Relaxed);
        Self {
            regions,
            grid,
            home: regions.home_of(grid, start),
            walk: None,
        }
    }

    /// Whether it holds `cell`, which must be on the grid.
    #[inline]
    pub fn contains(&mut self, cell: Point) -> bool {
        match (&self.home, self.regions.of(cell)) {
            (_, None) => false,
            (&Home::Region(home), Some(region)) => {
                region == home || (self.grid.topology().has_one_ways() && self.walks_to(home, cell))
            }
            (Home::Unlabelled(spans), _) => {
                let index = self.grid.index(cell);
                spans
                    .get(spans.partition_point(|span| span.end <= index))
                    .is_some_and(|span| span.contains(&index))
            }
        }
    }

    fn walks_to(&mut self, home: u32, cell: Point) -> bool {
        let walk = self
            .walk
            .get_or_insert_with(|| Walk::new(self.regions.exits(self.grid), home));
        self.regions
            .of(cell)
            .and_then(|region| walk.reaches(region, usize::MAX))
            == Some(true)
    }
}

impl Regions {
    /// False if it can be told at once that no path leads from one floor cell to another.
    pub(crate) fn may_reach(&self, grid: &Grid, start: Point, goal: Point) -> bool {
        let _no_relabelling = self
            .next_label
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        match (self.of(start).zip(self.of(goal)), self.exits.get()) {
            (Some((from, to)), Some(exits)) if self.is_certain(from) => {
                // A search takes at least this long, so asking first cannot slow it much.
                let work = 16 + start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1);
                Walk::new(exits, from).reaches(to, work) != Some(false)
            }
            (regions, _) => {
                grid.topology().has_one_ways() || regions.is_some_and(|(from, to)| from == to)
            }
        }
    }

    /// Makes certain of the regions at both ends of each one-way step and link.
    fn exits(&self, grid: &Grid) -> &Exits {
        self.exits.get_or_init(|| {
            let region = |cell| match self.home_of(grid, cell) {
                Home::Region(region) => region,
                Home::Unlabelled(_) => unreachable!("wide labels do not run out"),
            };
            let ways = self
                .one_ways
                .get_or_init(|| exits::one_ways(self.joins(grid)))
                .iter();
            let open = ways
                .map(|(from, to)| (from.point(), to.point()))
                .filter(|&(from, to)| !grid.is_wall(from) && !grid.is_wall(to));
            Exits::new(open.map(|(from, to)| (region(from), region(to))).collect())
        })
    }

    /// Gives the part that holds a floor cell a label of its own, unless it is certain to have one.
    fn home_of(&self, grid: &Grid, cell: Point) -> Home {
        let region = || self.of(cell).unwrap_or(WALL);
        {
            let _no_relabelling = self
                .next_label
                .read()
                .unwrap_or_else(PoisonError::into_inner);
            if self.is_certain(region()) {
                return Home::Region(region());
            }
        }
        let mut next_label = self
            .next_label
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        // Another thread may have done the work in the meantime.
        let (old, new) = (region(), *next_label);
        if self.is_certain(old) {
            return Home::Region(old);
        }
        let mut spans = self.paint(grid, cell, new);
        if new < self.labels.greatest() {
            *next_label += 1;
            return Home::Region(new);
        }
        // The last label is only ever borrowed.
        spans
            .iter()
            .cloned()
            .flatten()
            .for_each(|index| self.labels.set(index, old));
        spans.sort_unstable_by_key(|span| span.start);
        Home::Unlabelled(spans)
    }

    /// Gives `label`, which none of them has, to the cells that are joined to `start`, and lists them.
    fn paint(&self, grid: &Grid, start: Point, label: u32) -> Vec<Span> {
        let joins = self.joins(grid);
        let (reach, are_by_walls) = (usize::from(joins.through_corners), joins.are_by_walls());
        let is_unpainted =
            |x: usize, y: usize| ![WALL, label].contains(&self.labels.get(y * self.width + x));
        let (mut painted, mut waiting) = (Vec::new(), vec![(start.0..start.0 + 1, start.1)]);
        while let Some((mut seeds, y)) = waiting.pop() {
            let is_joined_east = |x: usize| are_by_walls || joins.is_joined((x, y), East);
            while let Some(seed) = seeds.find(|&x| is_unpainted(x, y)) {
                let before = (0..seed)
                    .rev()
                    .take_while(|&x| is_unpainted(x, y) && is_joined_east(x));
                let after = (seed + 1..self.width)
                    .take_while(|&x| is_unpainted(x, y) && is_joined_east(x - 1));
                let (left, end) = (seed - before.count(), seed + 1 + after.count());
                let span = y * self.width + left..y * self.width + end;
                span.clone().for_each(|index| self.labels.set(index, label));
                painted.push(span);
                seeds.start = end;
                if are_by_walls {
                    let touched = left.saturating_sub(reach)..(end + reach).min(self.width);
                    let rows = [y.wrapping_sub(1), y + 1]
                        .into_iter()
                        .filter(|&y| y < grid.height());
                    waiting.extend(rows.map(|y| (touched.clone(), y)));
                } else {
                    let joined = (left..end).flat_map(|x| joins.neighbours((x, y)));
                    waiting.extend(
                        joined
                            .filter(|&(x, y)| is_unpainted(x, y))
                            .map(|(x, y)| (x..x + 1, y)),
                    );
                }
            }
        }
        painted
    }
}
