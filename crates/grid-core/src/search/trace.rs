//! Recovering a path from the costs that a search by single steps left.
//!
//! No parents are stored. From the end, it goes to a neighbour whose cost explains this one's, so
//! the path depends on nothing but the costs.

use std::collections::BTreeSet;

use super::best_first::Search;
use crate::ground::cell::Cell;
use crate::prelude::*;
use crate::walking::direction::Direction;
use crate::walking::passage::Flow;
use crate::walking::tariff::TOO_DEAR;
use crate::{Passage, Path, Point};

/// The costs of a search, which lead back to where it began.
pub struct Trail<'a, C> {
    search: &'a Search,
    passage: Passage<'a>,
    flow: Flow,
    cost_of: C,
    /// Whether it goes straight on where it can. Otherwise it takes the first direction that will do.
    goes_straight_on: bool,
}

impl<'a, C: Fn(Cell) -> Option<u64>> Trail<'a, C> {
    #[inline(always)]
    pub(super) fn new(search: &'a Search, passage: Passage<'a>, flow: Flow, cost_of: C) -> Self {
        Self {
            search,
            passage,
            flow,
            cost_of,
            goes_straight_on: passage.map.is_plain(),
        }
    }

    /// Has it take the first of [`Direction::ALL`] that will do, on any map.
    #[must_use]
    pub fn by_first_direction(self) -> Self {
        Self {
            goes_straight_on: false,
            ..self
        }
    }

    /// Writes the way between a reached cell and the search's beginning into `path`, in the order
    /// of the search's flow.
    #[inline(always)]
    pub fn write(&self, mut cell: Cell, path: &mut Path) {
        let mut heading = Direction::None;
        while let Some(cost) = (self.cost_of)(cell)
            && !self.search.began_at(cell, cost)
        {
            let step = self.step_back(cell, cost, heading);
            if step != Some(heading) {
                path.push(cell.point());
            }
            heading = step.unwrap_or(Direction::None);
            cell = match step {
                Some(step) => cell.moved(step, 1),
                None => self.by_reference().jump_back(cell, path),
            };
        }
        path.push(cell.point());
        if self.flow == Flow::Outward {
            path.reverse();
        }
    }

    #[inline(always)]
    fn step_back(&self, cell: Cell, cost: u64, heading: Direction) -> Option<Direction> {
        let (passage, map, back) = (&self.passage, self.passage.map, self.flow.reversed());
        let steps = if map.is_pruned() {
            map.movement().legal(passage.neighbours(cell.point()))
        } else {
            passage.directions(cell.point(), back)
        };
        let explains = |&step: &Direction| {
            (self.cost_of)(cell.moved(step, 1)).is_some_and(|before| {
                let toll = if map.is_pruned() {
                    map.search_metric().step(step)
                } else {
                    passage.toll(cell.point(), step, back)
                };
                before < cost && (before + toll).min(TOO_DEAR) <= cost
            })
        };
        if self.goes_straight_on && steps & heading.bit() != 0 && explains(&heading) {
            return Some(heading);
        }
        Direction::each(steps).find(explains)
    }

    /// The same in one type for all searches, so that what is rare is compiled once.
    fn by_reference(&self) -> Trail<'_, &dyn Fn(Cell) -> Option<u64>> {
        Trail {
            search: self.search,
            passage: self.passage,
            flow: self.flow,
            cost_of: &self.cost_of,
            goes_straight_on: self.goes_straight_on,
        }
    }

    #[cold]
    fn jump_back(&self, cell: Cell, path: &mut Path) -> Cell {
        let cost_at = |cell: Point| (self.cost_of)(Cell::new(cell)).unwrap_or(u64::MAX);
        let links_back = |cell: Point| {
            let links = self.passage.links(cell, self.flow.reversed());
            let explaining = links.filter(|link| {
                let before = cost_at(link.other);
                before < TOO_DEAR && (before + link.ticks).min(TOO_DEAR) <= cost_at(cell)
            });
            explaining
                .map(|link| (link.other, cost_at(link.other) < cost_at(cell)))
                .collect()
        };
        let has_way_on = |end: Point| {
            let (cell, cost) = (Cell::new(end), cost_at(end));
            self.search.began_at(cell, cost)
                || self.step_back(cell, cost, Direction::None).is_some()
        };
        Cell::new(trace_links(cell.point(), links_back, has_way_on, path))
    }
}

/// Extends `path` back from `cell`, which was reached by a link, and returns its new end.
///
/// `links_back` lists the other ends of the links that explain a cell's cost, each with whether it
/// is cheaper. Links of cost 0 can form a ring, so this takes the fewest of them that lead to a
/// cheaper cell or to one that `has_way_on` without a link.
///
/// # Panics
///
/// If there is no such way.
pub fn trace_links(
    cell: Point,
    links_back: impl Fn(Point) -> Vec<(Point, bool)>,
    mut has_way_on: impl FnMut(Point) -> bool,
    path: &mut Path,
) -> Point {
    // Each cell that was met, with the place in this list of the one that it was met from.
    let (mut met, mut seen) = (vec![(cell, 0)], BTreeSet::from([cell]));
    for place in 0.. {
        let &(here, _) = met.get(place).expect("a reached cell has a way back");
        for (other, is_cheaper) in links_back(here) {
            if !seen.insert(other) {
                continue;
            }
            met.push((other, place));
            if is_cheaper || has_way_on(other) {
                let places =
                    std::iter::successors(Some(met.len() - 1), |&place| Some(met[place].1));
                let chain: Vec<usize> = places.take_while(|&place| place != 0).collect();
                chain
                    .into_iter()
                    .rev()
                    .for_each(|place| path.go_to(met[place].0, true));
                return other;
            }
        }
    }
    unreachable!("the list of cells is finite")
}
