//! Writing out the path that a search found.
//!
//! From the goal, it always takes the first direction of [`PREFERENCE`] that lies on some shortest
//! path, and a link only if none does. That depends on the map alone. The search has the exact cost
//! of every port on every shortest path, since it goes on through ties.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Path, Point, Rect};

use crate::ground::PREFERENCE;
use crate::lanes::FAR;
use crate::layout::{Block, PITCH, port_at, ports_in};
use crate::portals::{Portal, key};
use crate::search::{Course, Search};
use crate::sweep::Sweep;
use crate::table::Table;
use grid_core::search::{Flow, trace_links};

/// The swept blocks that are kept. Four meet at a corner.
const KEPT: usize = 4;

/// The costs of the cells of the blocks that have no table to follow, or that hold an end.
#[derive(Default)]
pub(crate) struct Tracer {
    swept: Vec<(Option<Block>, Sweep)>,
    oldest: usize,
}

/// How to go on inside one block.
#[derive(Clone, Copy)]
enum Guide<'a> {
    /// By the table, toward any of these ports.
    Table(&'a Table, u64),
    /// By the costs in this entry of [`Tracer::swept`].
    Swept(usize),
}

impl Tracer {
    pub(crate) fn forget(&mut self) {
        self.swept.iter_mut().for_each(|(block, _)| *block = None);
    }

    /// Keeps the costs of `block`, in place of any that it had.
    pub(crate) fn keep(&mut self, block: Block, cells: &Sweep) {
        let entry = self.find(block).unwrap_or_else(|| self.free_entry(block));
        self.swept[entry].1.clone_from(cells);
    }

    fn find(&self, block: Block) -> Option<usize> {
        self.swept
            .iter()
            .position(|(known, _)| *known == Some(block))
    }

    fn free_entry(&mut self, block: Block) -> usize {
        // Twice as many, so that looking at one corner's blocks cannot push out one of them.
        self.swept.resize_with(2 * KEPT, Default::default);
        self.oldest = (self.oldest + 1) % self.swept.len();
        self.swept[self.oldest].0 = Some(block);
        self.oldest
    }

    fn swept(&mut self, search: &Search, course: Course, block: Block) -> usize {
        self.find(block).unwrap_or_else(|| {
            let entry = self.free_entry(block);
            search.sweep_into(course, block, &mut self.swept[entry].1);
            entry
        })
    }

    /// The preferred way back from `cell` inside `block`, as a place in [`PREFERENCE`], and how to
    /// go on from there.
    fn option<'a>(
        &mut self,
        search: &Search,
        course: Course<'a>,
        block: Block,
        cell: Point,
    ) -> Option<(usize, Guide<'a>)> {
        let (place, has_start) = (
            block.place_of(cell),
            !search.starts.within(block).is_empty(),
        );
        let entries = search.entries(block);
        let guide = match (course.table(block), port_at(place)) {
            _ if entries == 0 && !has_start && course.source.portals.within(block).is_empty() => {
                return None;
            }
            (Some(table), Some(port)) if !has_start => {
                let costs = search.costs.load(block);
                let is_on_the_way =
                    |entry: usize| costs[entry] + table.cost(entry, port) <= costs[port];
                let entries = ports_in(entries & !(1 << port));
                Guide::Table(
                    table,
                    entries.fold(0, |ports, entry| {
                        ports | u64::from(is_on_the_way(entry)) << entry
                    }),
                )
            }
            _ => Guide::Swept(self.swept(search, course, block)),
        };
        self.step(course, guide, place)
    }

    #[inline(always)]
    fn step<'a>(
        &self,
        course: Course,
        guide: Guide<'a>,
        place: Point,
    ) -> Option<(usize, Guide<'a>)> {
        match guide {
            Guide::Table(table, ports) => {
                // Where a direction is the first for any port, it is the first for all those whose
                // way it lies on.
                let (mut first, mut remaining) = (PREFERENCE.len(), 0);
                for port in ports_in(ports) {
                    let way = table.way_back(port, place);
                    remaining =
                        if way < first { 0 } else { remaining } | u64::from(way <= first) << port;
                    first = first.min(way);
                }
                (remaining != 0).then_some((first, Guide::Table(table, remaining)))
            }
            Guide::Swept(entry) => Some((
                self.swept[entry].1.way_back(course.source.units, place)?,
                guide,
            )),
        }
    }

    /// The preferred step back from `cell` in any block that holds it, if a step explains its cost.
    #[inline(always)]
    fn best_option<'a>(
        &mut self,
        search: &Search,
        course: Course<'a>,
        cell: Point,
    ) -> Option<(usize, Guide<'a>, Block)> {
        let mut best: Option<(usize, Guide, Block)> = None;
        for block in course.source.layout.holding(Rect::new(cell, 1, 1)) {
            if let Some((way, guide)) = self.option(search, course, block, cell)
                && best.is_none_or(|(first, ..)| way < first)
            {
                best = Some((way, guide, block));
            }
        }
        best
    }

    /// Extends `path` back through links from `cell`, and returns its new end.
    #[cold]
    fn jump_back(
        &mut self,
        search: &Search,
        course: Course,
        (start, cell): (Point, Point),
        path: &mut Path,
    ) -> Point {
        let source = course.source;
        let cost_at = |end| search.link_ends.get(&key(end)).copied().unwrap_or(FAR);
        let links_back = |cell| {
            let explains = |portal: &&Portal| {
                (portal.here, portal.flow) == (cell, Flow::Inward)
                    && source.is_open(portal)
                    && cost_at(portal.there) + portal.cost <= cost_at(cell)
            };
            let portals = source.portals.within(source.layout.home_of(cell)).iter();
            portals
                .filter(explains)
                .map(|portal| (portal.there, portal.cost > 0.0))
                .collect()
        };
        let has_way_on = |cell| cell == start || self.best_option(search, course, cell).is_some();
        trace_links(cell, links_back, has_way_on, path)
    }

    /// Writes the path from `start` to `goal`, which `search` has settled.
    pub(crate) fn trace(
        &mut self,
        search: &Search,
        course: Course,
        start: Point,
        goal: Point,
        path: &mut Path,
    ) {
        let (mut cell, mut heading) = (goal, Direction::None);
        // After a link, the path already ends at the cell where it turns.
        let turn_at = |cell: Point, path: &mut Path| {
            if path.waypoints().last() != Some(&cell) {
                path.extend_turns(std::iter::once(cell));
            }
        };
        while cell != start {
            let Some((mut way, mut guide, block)) = self.best_option(search, course, cell) else {
                turn_at(cell, path);
                (cell, heading) = (
                    self.jump_back(search, course, (start, cell), path),
                    Direction::None,
                );
                continue;
            };
            loop {
                if PREFERENCE[way] != heading {
                    heading = PREFERENCE[way];
                    turn_at(cell, path);
                }
                cell = heading.step_from(cell);
                if cell == start || cell.0 % PITCH == 0 || cell.1 % PITCH == 0 {
                    break;
                }
                let Some(next) = self.step(course, guide, block.place_of(cell)) else {
                    break;
                };
                (way, guide) = next;
            }
        }
        turn_at(start, path);
        path.reverse();
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.swept.len() * size_of::<Sweep>()
    }
}
