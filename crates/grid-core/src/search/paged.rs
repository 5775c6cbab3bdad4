//! A search by single steps that holds memory only for what it has reached, and that takes
//! blockers. Where neither matters, [`Search::run_steps`] is quicker.

use super::best_first::{Frontier, Search, Status};
use super::goal::Goal;
use super::successors::{AnyEdges, Canonical, Slots};
use super::trace::Trail;
use crate::ground::cell::Cell;
use crate::prelude::*;
use crate::walking::passage::Flow;
use crate::{Map, Observer, Passage, Rect, Searcher, bytes_of};

/// The cells on the side of a page.
const SIDE: usize = 16;
const PAGE: usize = SIDE * SIDE;

/// Gives each square of the map its slots when a search first reaches it.
#[derive(Clone, Default)]
struct Pages {
    columns: usize,
    /// For each square, the number of its page, counted from 1, or 0 if it has none.
    numbers: Vec<u32>,
    /// The squares that have pages, in order.
    squares: Vec<u32>,
}

impl Pages {
    fn reset(&mut self, map: &Map) {
        for square in self.squares.drain(..) {
            self.numbers[square as usize] = 0;
        }
        self.columns = map.grid().width().div_ceil(SIDE);
        let squares = self.columns * map.grid().height().div_ceil(SIDE);
        if self.numbers.len() < squares {
            self.numbers = vec![0; squares];
        }
    }

    #[inline(always)]
    fn square_and_offset(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = cell.point();
        (
            y / SIDE * self.columns + x / SIDE,
            y % SIDE * SIDE + x % SIDE,
        )
    }

    #[inline(always)]
    fn slot(&self, cell: Cell) -> Option<usize> {
        let (square, offset) = self.square_and_offset(cell);
        Some(self.numbers[square].checked_sub(1)? as usize * PAGE + offset)
    }

    /// Gives the square of `cell` a page, and returns the cell's slot.
    #[cold]
    fn add(&mut self, cell: Cell) -> usize {
        let (square, offset) = self.square_and_offset(cell);
        self.squares.push(square as u32);
        self.numbers[square] = self.squares.len() as u32;
        self.slots() - PAGE + offset
    }

    fn slots(&self) -> usize {
        self.squares.len() * PAGE
    }
}

struct PagedSlots<'a> {
    pages: &'a mut Pages,
    passage: Passage<'a>,
}

impl Slots for PagedSlots<'_> {
    #[inline(always)]
    fn of(&self, cell: Cell) -> usize {
        self.pages.slot(cell).expect("a queued cell has a page")
    }

    #[inline(always)]
    fn claim(&mut self, cell: Cell, frontier: &mut Frontier<impl Goal, impl Observer>) -> usize {
        self.pages.slot(cell).unwrap_or_else(|| {
            let slot = self.pages.add(cell);
            frontier.grow(self.pages.slots());
            slot
        })
    }

    #[inline(always)]
    fn neighbours(&self, _: usize, cell: Cell) -> u8 {
        self.passage.neighbours(cell.point())
    }
}

/// The state of such a search.
#[derive(Clone, Default)]
pub struct PagedSearcher {
    search: Search,
    pages: Pages,
}

impl Searcher for PagedSearcher {
    fn memory_bytes(&self) -> usize {
        self.search.memory_bytes() + bytes_of(&self.pages.numbers) + bytes_of(&self.pages.squares)
    }
}

impl PagedSearcher {
    /// Begins at all of `starts`.
    pub fn begin(&mut self, map: &Map, starts: &[Cell], goal: &impl Goal) {
        self.pages.reset(map);
        for &start in starts {
            if self.pages.slot(start).is_none() {
                self.pages.add(start);
            }
        }
        let slots = starts
            .iter()
            .filter_map(|&start| Some((self.pages.slot(start)?, start)));
        self.search
            .begin_in_slots(map, self.pages.slots(), slots, goal);
    }

    /// Searches until the goal is settled, or until it has used up `budget` expansions.
    pub fn run(
        &mut self,
        passage: Passage,
        flow: Flow,
        goal: &mut impl Goal,
        observer: &mut impl Observer,
        budget: &mut u64,
    ) -> Status {
        let (map, search, slots) = (
            passage.map,
            &mut self.search,
            PagedSlots {
                pages: &mut self.pages,
                passage,
            },
        );
        if map.is_pruned() {
            search.run_within(map, &mut Canonical::new(map, slots), goal, observer, budget)
        } else {
            search.run_within(
                map,
                &mut AnyEdges {
                    slots,
                    passage,
                    flow,
                },
                goal,
                observer,
                budget,
            )
        }
    }

    /// The best cost known for a cell of the map, in the units of `Map::search_metric`.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u64> {
        self.search.costs.get(self.pages.slot(cell)?)
    }

    /// Whether some cell of `rect`, which must be on the map, has a cost.
    pub fn has_reached(&self, rect: Rect) -> bool {
        rect.cells()
            .any(|cell| self.cost(Cell::new(cell)).is_some())
    }

    /// The way back from the cells that it has reached.
    pub fn trail<'a>(
        &'a self,
        passage: Passage<'a>,
        flow: Flow,
    ) -> Trail<'a, impl Fn(Cell) -> Option<u64>> {
        Trail::new(&self.search, passage, flow, |cell| self.cost(cell))
    }
}
