//! A* over blocks.

use fearless_simd::prelude::*;
use grid_core::search::Flow;
use grid_core::{Expansion, Observer, Point, bytes_of};

use crate::agenda::{Agenda, Visit};
use crate::borders::Borders;
use crate::estimate::{Access, Estimate};
use crate::lanes::{FAR, at_most, each, is_at_most, least, less, lesser};
use crate::layout::{Block, Lanes, Layout, PLACES, PORTS, ports_in};
use crate::portals::{AtEnds, key};
use crate::source::Source;
use crate::sweep::Sweep;
use crate::table::Table;
use crate::tables::Tables;

/// A visit takes only the ports whose keys are within this many lightest steps of its own. The
/// others may never matter.
const WINDOW_STEPS: f64 = 48.0;

/// What a search is for.
pub(crate) trait Quest {
    /// The search ends when no key is at or below this.
    fn bound(&self) -> f64;

    /// Whether it needs the costs of the cells inside `block`, and not only of its ports.
    fn wants_cells_of(&self, block: Block) -> bool;

    /// Sees those costs after each visit to such a block.
    fn see(&mut self, block: Block, cells: &Sweep);
}

/// Some cells, in order of the blocks that they are counted to.
#[derive(Default)]
pub(crate) struct Ends(Vec<End>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct End {
    pub(crate) block: Block,
    /// Its place in the list that it came from.
    pub(crate) index: u32,
    x: u8,
    y: u8,
}

impl End {
    /// Where it lies in its block.
    pub(crate) fn place(self) -> Point {
        (self.x.into(), self.y.into())
    }
}

impl Ends {
    pub(crate) fn set(&mut self, layout: Layout, cells: &[Point]) {
        self.0.clear();
        self.0.extend(cells.iter().zip(0..).map(|(&cell, index)| {
            let block = layout.home_of(cell);
            let (x, y) = block.place_of(cell);
            End {
                block,
                index,
                x: x as u8,
                y: y as u8,
            }
        }));
        self.0.sort_unstable();
    }

    #[inline]
    pub(crate) fn within(&self, block: Block) -> &[End] {
        let rest = &self.0[self.0.partition_point(|end| end.block < block)..];
        &rest[..rest.partition_point(|end| end.block == block)]
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block> + Clone {
        self.0
            .chunk_by(|one, other| one.block == other.block)
            .map(|ends| ends[0].block)
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.0)
    }
}

/// The state of a search, which is reused from one query to the next.
#[derive(Default)]
pub(crate) struct Search {
    layout: Layout,
    /// The best cost known for each port.
    pub(crate) costs: Borders<f64>,
    /// Likewise for the ends of links.
    pub(crate) link_ends: AtEnds<f64>,
    agenda: Agenda,
    /// For each block, the ports from which it has been crossed.
    entries: Vec<u64>,
    /// The blocks that have been visited, some of them more than once.
    visited: Vec<Block>,
    pub(crate) starts: Ends,
    pub(crate) spare_sweep: Option<Box<Sweep>>,
}

/// What stays the same throughout a search.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) tables: &'a Tables,
    pub(crate) flow: Flow,
}

impl<'a> Course<'a> {
    /// The table of `block`, if it has one that holds for this search.
    #[inline(always)]
    pub(crate) fn table(self, block: Block) -> Option<&'a Table> {
        let table = self.tables.get(self.source.layout.slot(block));
        table.filter(|_| {
            self.source.blocked_in(block).is_none() && self.source.portals.within(block).is_empty()
        })
    }
}

impl Search {
    pub(crate) fn begin(&mut self, layout: Layout, starts: &[Point]) {
        for block in self.visited.drain(..) {
            self.costs.store(block, &[FAR; PORTS]);
            self.entries[self.layout.slot(block)] = 0;
        }
        self.layout = layout;
        self.costs.fit(layout, FAR);
        self.agenda.reset(layout);
        if self.entries.len() < layout.slots() {
            self.entries = vec![0; layout.slots()];
        }
        self.link_ends.clear();
        self.starts.set(layout, starts);
    }

    pub(crate) fn entries(&self, block: Block) -> u64 {
        self.entries[self.layout.slot(block)]
    }

    /// Works out the costs of all cells of `block` in `sweep`, from its ports, and from the starts
    /// and the ends of links inside it.
    pub(crate) fn sweep_into(&self, course: Course, block: Block, sweep: &mut Sweep) {
        sweep.load(course.source, block, &self.costs.load(block));
        for start in self.starts.within(block) {
            sweep.seed(start.place(), 0.0);
        }
        course
            .source
            .seed_ends(block, sweep, |end| self.link_ends.get(&key(end)).copied());
        sweep.settle(course.source, course.flow);
    }

    /// Sweeps `block`, shows it to `quest`, and takes its links. No way on from here costs less
    /// than `least` in all.
    fn sweep(
        &mut self,
        course: Course,
        block: Block,
        least: f64,
        quest: &mut impl Quest,
    ) -> Lanes<f64> {
        let mut sweep = self.spare_sweep.take().unwrap_or_default();
        self.sweep_into(course, block, &mut sweep);
        if quest.wants_cells_of(block) {
            quest.see(block, &sweep);
        }
        let lower = |end: Point, cost: f64| {
            let known = self.link_ends.entry(key(end)).or_insert(FAR);
            let is_lower = cost < *known;
            *known = lesser(*known, cost);
            (*known, is_lower)
        };
        let arrive = |block, cost: f64| self.agenda.add(block, 0, cost.max(least));
        course
            .source
            .take_links((block, &sweep), course.flow, lower, arrive);
        self.spare_sweep.insert(sweep).ports()
    }

    /// The costs from the starts in `block` to its ports. It must be followed by
    /// [`leave`](Self::leave).
    pub(crate) fn access_from_starts(
        &mut self,
        course: Course,
        block: Block,
        quest: &mut impl Quest,
    ) -> Access {
        Access {
            block,
            costs: self.sweep(course, block, 0.0, quest),
        }
    }

    /// Sets out from a block that holds starts.
    #[inline(always)]
    pub(crate) fn leave<S: Simd>(&mut self, simd: S, start: &Access, estimate: &Estimate) {
        let improved = less(simd, &start.costs, &self.costs.load(start.block));
        let estimates = estimate.at_ports(start.block);
        self.visited.push(start.block);
        self.costs.store(start.block, &start.costs);
        self.agenda.hand_over(
            simd,
            start.block,
            improved,
            &each(
                #[inline(always)]
                |port| start.costs[port] + estimates[port],
            ),
        );
    }

    /// Visits blocks until none could lower the bound of `quest`, or tie with it.
    #[inline(always)]
    pub(crate) fn run<S: Simd, O: Observer>(
        &mut self,
        simd: S,
        course: Course,
        estimate: &Estimate,
        quest: &mut impl Quest,
        observer: &mut O,
    ) {
        let window = if estimate.least_step() > 0.0 {
            WINDOW_STEPS * estimate.least_step()
        } else {
            FAR
        };
        while let Some(Visit { block, ports, key }) = self.agenda.next(quest.bound()) {
            let slot = self.layout.slot(block);
            let (costs, estimates) = (self.costs.load(block), estimate.at_ports(block));
            let keys = each(
                #[inline(always)]
                |port| costs[port] + estimates[port],
            );
            let wants_cells = quest.wants_cells_of(block);
            let (taken, crossed);
            if let Some(table) = course.table(block).filter(|_| !wants_cells) {
                taken = ports & at_most(simd, &keys, lesser(key + window, quest.bound()));
                crossed = table.cross(simd, &costs, taken, course.flow);
                debug_assert!(
                    is_at_most(
                        &[least(simd, &keys, taken); PORTS],
                        &each(|port| crossed[port] + estimates[port])
                    ),
                    "the estimate falls by more than the way costs"
                );
                // A port that a way through the block reaches as cheaply has nothing to add.
                let postponed = ports & !taken & less(simd, &costs, &crossed);
                if postponed != 0 {
                    self.agenda
                        .add(block, postponed, least(simd, &keys, postponed));
                }
            } else {
                (taken, crossed) = (ports, self.sweep(course, block, key, quest));
            }
            if O::ACTIVE {
                let ticks = |cost: f64| {
                    course
                        .source
                        .units
                        .ticks(cost.min(crate::units::EXACT - 1.0), course.source.map)
                };
                for port in ports_in(taken) {
                    let cell = block.cell_at(PLACES[port]);
                    observer.expand(Expansion {
                        cell,
                        g: ticks(costs[port]),
                        h: ticks(estimates[port]),
                    });
                }
                observer.scan(u64::from(taken.count_ones()) * PORTS as u64);
                observer.push();
            }
            if self.entries[slot] == 0 {
                self.visited.push(block);
            }
            self.entries[slot] |= taken;
            let improved = less(simd, &crossed, &costs);
            if improved != 0 {
                self.costs.store(
                    block,
                    &each(
                        #[inline(always)]
                        |port| lesser(costs[port], crossed[port]),
                    ),
                );
                self.agenda.hand_over(
                    simd,
                    block,
                    improved,
                    &each(
                        #[inline(always)]
                        |port| crossed[port] + estimates[port],
                    ),
                );
            }
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        let lists = bytes_of(&self.entries)
            + bytes_of(&self.visited)
            + self.starts.memory_bytes()
            + 16 * self.link_ends.len();
        self.costs.memory_bytes() + self.agenda.memory_bytes() + lists + size_of::<Sweep>()
    }
}
