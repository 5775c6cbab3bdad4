//! Lower bounds from the costs to and from a few distant cells, kept for the ports alone.
//!
//! **The bound.** A landmark gives each port `v` a whole number `k(v)`, its *potential*, which counts
//! in a *quantum* `q`. Let `c(v, w)` be the cost between two ports inside one block. A landmark is
//! *valid* when, for all such pairs,
//!
//! ```text
//! (k(w) - k(v)) q < c(v, w) + q
//! ```
//!
//! A visit from `u` lowers each `k(w)` to `k(u) + c(u, w) / q`, rounded down. A port `v` that was
//! lowered so is not crossed from again. It lost less than one quantum to the rounding, and
//! `c(u, w) <= c(u, v) + c(v, w)`, which gives the line above. Holding a potential to [`CAP`] only
//! lessens its differences. Links are treated as ways through a block.
//!
//! No way between two ports costs less than the least step `s`, so `c + q <= c (s + q) / s`. With
//! the [*scale*](Landmarks::scale) `q s / (s + q)` it follows that `(k(w) - k(v)) scale <= c(v, w)`.
//! Summed along a path, the difference in potential times the scale is at most the path's cost.
//! The estimate takes for the goal the least `k(p) + c(p, goal) / scale` over its block's ports,
//! rounded down and less one, so it is a consistent lower bound. Debug builds check that at the
//! goal and at every crossing by a table.
//!
//! **Edits.** A landmark stays valid when costs rise. When they fall, the potential is lowered from
//! the edited blocks outward, a bounded amount of work at a time, and is not used until that is done.

use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use grid_core::prelude::*;
use grid_core::search::Flow;
use grid_core::{Point, Rect};

use rustc_hash::FxHashMap;

use crate::agenda::Agenda;
use crate::borders::Borders;
use crate::lanes::{FAR, each, less, lesser};
use crate::layout::{Block, Lanes, PLACES, PORTS};
use crate::portals::{AtEnds, key};
use crate::source::Source;
use crate::sweep::Sweep;
use crate::tables::Tables;

/// The cells whose costs are kept. Each gives two landmarks, one for the costs from it and one for
/// those to it.
const SITES: usize = 6;
/// A map of more blocks than this has twice the sites, since its searches are longer.
const MANY_BLOCKS: usize = 4096;
/// Greater costs are held as this, which keeps a potential valid. Differences of differences still
/// fit in 32 bits.
const CAP: i32 = 1 << 29;
/// Raised costs loosen the bounds, so after this many edits of a block one site's landmarks are
/// worked out afresh.
const EDITS_PER_RENEWAL: usize = 128;
/// A visit to a block without a table counts as this many.
const SWEEP_WORK: usize = 8;

pub(crate) struct Landmark {
    flow: Flow,
    /// In quanta, rounded down.
    costs: Borders<i32>,
    link_ends: AtEnds<i32>,
    agenda: Agenda,
}

impl Landmark {
    /// Its potential at the ports of `block`. Costs to a site fall along a path, so their sign is
    /// turned.
    #[inline(always)]
    pub(crate) fn potential(&self, block: Block) -> Lanes<i32> {
        let (costs, sign) = (
            self.costs.load(block),
            if self.flow == Flow::Outward { 0 } else { -1 },
        );
        each(
            #[inline(always)]
            |port| (costs[port] ^ sign) - sign,
        )
    }

    /// Its potential at the end of a link.
    pub(crate) fn potential_at(&self, end: Point) -> i32 {
        let cost = self.link_ends.get(&key(end)).copied().unwrap_or(CAP);
        if self.flow == Flow::Outward {
            cost
        } else {
            -cost
        }
    }

    /// Crosses a block without a table, and takes its links.
    fn sweep(
        &mut self,
        source: Source,
        block: Block,
        costs: &Lanes<f64>,
        quantum: f64,
    ) -> Lanes<f64> {
        let mut sweep = Sweep::default();
        sweep.load(source, block, costs);
        source.seed_ends(block, &mut sweep, |end| {
            Some(f64::from(*self.link_ends.get(&key(end))?) * quantum)
        });
        sweep.settle(source, self.flow);
        let lower = |end: Point, cost: f64| {
            let known = self.link_ends.entry(key(end)).or_insert(CAP);
            let is_lower = cost < f64::from(*known) * quantum;
            if is_lower {
                *known = whole(cost * quantum.recip());
            }
            (f64::from(*known) * quantum, is_lower)
        };
        source.take_links((block, &sweep), self.flow, lower, |block, cost| {
            self.agenda.add(block, 0, cost);
        });
        sweep.ports()
    }

    /// Visits waiting blocks while `work` lasts.
    #[inline(always)]
    fn mend<S: Simd>(
        &mut self,
        simd: S,
        source: Source,
        tables: &Tables,
        quantum: f64,
        work: &mut usize,
    ) {
        while *work > 0
            && let Some(visit) = self.agenda.next(FAR)
        {
            let known = self.costs.load(visit.block);
            let costs = each(
                #[inline(always)]
                |port| f64::from(known[port]) * quantum,
            );
            let crossed = if let Some(table) = tables.get(source.layout.slot(visit.block))
                && source.portals.within(visit.block).is_empty()
            {
                *work -= 1;
                table.cross(simd, &costs, visit.ports, self.flow)
            } else {
                *work = work.saturating_sub(SWEEP_WORK);
                self.sweep(source, visit.block, &costs, quantum)
            };
            // The quantum is a power of two, so these are exact, and a cost below a known one
            // rounds below it.
            let improved = less(simd, &crossed, &costs);
            if improved != 0 {
                let lowered = each(
                    #[inline(always)]
                    |port| whole(lesser(costs[port], crossed[port]) * quantum.recip()),
                );
                self.costs.store(visit.block, &lowered);
                self.agenda.hand_over(simd, visit.block, improved, &crossed);
            }
        }
    }
}

/// Rounds down a number from 0 to [`CAP`]. A cast would check its range, which cannot be done in
/// vectors.
#[inline(always)]
fn whole(number: f64) -> i32 {
    // After this addition the low bits of the representation are the integer.
    (number.floor() + (1u64 << 52) as f64).to_bits() as i32
}

/// A landmark is in one of two places, so that mending one never waits for the queries that read
/// the others.
#[derive(Default)]
struct Slot {
    valid: OnceLock<Landmark>,
    invalid: Mutex<Option<Landmark>>,
}

impl Slot {
    fn invalidate(&mut self) -> &mut Landmark {
        let invalid = self
            .invalid
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        *invalid = self.valid.take().or(invalid.take());
        invalid.as_mut().expect("a landmark is valid or invalid")
    }

    /// Has `mend` work on an invalid landmark, unless another thread is doing so.
    fn mend(&self, mend: impl FnOnce(&mut Landmark)) {
        if self.valid.get().is_none()
            && let Ok(mut invalid) = self.invalid.try_lock()
        {
            if let Some(landmark) = invalid.as_mut() {
                mend(landmark);
            }
            if let Some(landmark) = invalid.take_if(|landmark| landmark.agenda.is_empty()) {
                self.valid.get_or_init(|| landmark);
            }
        }
    }

    fn memory_bytes(&self) -> usize {
        let invalid = self.invalid.lock().unwrap_or_else(PoisonError::into_inner);
        let landmark = self.valid.get().or(invalid.as_ref());
        landmark.map_or(0, |landmark| {
            landmark.costs.memory_bytes()
                + landmark.agenda.memory_bytes()
                + 8 * landmark.link_ends.len()
        })
    }
}

#[derive(Default)]
pub(crate) struct Landmarks {
    /// Those of each site lie together, the outward one first.
    all: Vec<Slot>,
    /// The cost that they count in.
    quantum: f64,
    edits: usize,
}

impl Landmarks {
    pub(crate) fn new(source: Source, tables: &Tables) -> Self {
        let (grid, units) = (source.map.grid(), source.units);
        // Fine against the lightest step, unless eight crossings of the map at a middling weight
        // would not fit.
        let middling = (units.weight(grid.lightest()) * units.weight(grid.heaviest())).sqrt();
        let crossings = 8.0 * (grid.width() + grid.height()) as f64 * middling * units.straight;
        let wanted = (units.weight(grid.lightest()) * units.straight / 1024.0)
            .max(crossings / f64::from(CAP));
        let mut landmarks = Self {
            all: Vec::new(),
            quantum: 1.0,
            edits: 0,
        };
        while landmarks.quantum < wanted {
            landmarks.quantum *= 2.0;
        }
        let sites = if source.layout.count() > MANY_BLOCKS {
            2 * SITES
        } else {
            SITES
        };
        for site in 0..sites {
            for flow in [Flow::Outward, Flow::Inward] {
                let mut landmark = Landmark {
                    flow,
                    costs: Borders::default(),
                    link_ends: AtEnds::default(),
                    agenda: Agenda::default(),
                };
                landmark.costs.fit(source.layout, CAP);
                landmarks.all.push(Slot {
                    invalid: Some(landmark).into(),
                    ..Slot::default()
                });
            }
            landmarks.renew(source, site);
            landmarks.mend(source, tables, usize::MAX);
        }
        landmarks
    }

    /// Moves a site to the port that is farthest from the others, and leaves its landmarks to be
    /// worked out.
    fn renew(&mut self, source: Source, site: usize) {
        let others = self.all.iter().step_by(2).enumerate();
        let others: Vec<&Landmark> = others
            .filter(|&(other, _)| other != site)
            .filter_map(|(_, slot)| slot.valid.get())
            .collect();
        let place = dispatch!(source.level, _ => farthest_port(source, &others))
            .or_else(|| first_site(source));
        for landmark in self.all[2 * site..][..2].iter_mut().map(Slot::invalidate) {
            landmark.costs.fill(CAP);
            landmark.link_ends.clear();
            landmark.agenda.reset(source.layout);
            let Some((block, port)) = place else { continue };
            landmark
                .costs
                .store(block, &each(|lane| if lane == port { 0 } else { CAP }));
            for block in source
                .layout
                .holding(Rect::new(block.cell_at(PLACES[port]), 1, 1))
            {
                landmark.agenda.add(block, u64::MAX, 0.0);
            }
        }
    }

    /// Notes that the ways through `block` have changed.
    pub(crate) fn note_edit(&mut self, source: Source, block: Block, may_be_cheaper: bool) {
        if may_be_cheaper {
            for landmark in self.all.iter_mut().map(Slot::invalidate) {
                landmark.agenda.add(block, u64::MAX, 0.0);
            }
        }
        self.edits += 1;
        // A larger map takes longer to work out, and each edit matters less.
        let period = EDITS_PER_RENEWAL.max(source.layout.count() / 8);
        if !self.all.is_empty() && self.edits.is_multiple_of(period) {
            self.renew(source, self.edits / period % (self.all.len() / 2));
        }
    }

    /// Visits at most `work` blocks to make landmarks valid again.
    pub(crate) fn mend(&self, source: Source, tables: &Tables, mut work: usize) {
        for slot in &self.all {
            slot.mend(|landmark| {
                dispatch!(source.level, simd => {
                    landmark.mend(simd, source, tables, self.quantum, &mut work); });
            });
        }
    }

    pub(crate) fn usable(&self) -> impl Iterator<Item = &Landmark> {
        self.all.iter().filter_map(|slot| slot.valid.get())
    }

    /// The cost that a difference of 1 in a potential stands for, where no step costs less than
    /// `least_step`. It is a little less than the bound allows, for the rounding of floats.
    pub(crate) fn scale(&self, least_step: f64) -> f64 {
        self.quantum * (least_step / (least_step + self.quantum)) * (1.0 - 1e-9)
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.all.iter().map(Slot::memory_bytes).sum()
    }
}

/// The port whose cost from the nearest of `landmarks` is the greatest, among those that they
/// reach.
#[inline(always)]
fn farthest_port(source: Source, landmarks: &[&Landmark]) -> Option<(Block, usize)> {
    let (mut farthest, mut greatest) = (None, 0);
    for block in source.layout.holding(source.map.grid().bounds()) {
        let mut nearest = [CAP; PORTS];
        for landmark in landmarks {
            let costs = landmark.costs.load(block);
            nearest = each(
                #[inline(always)]
                |port| nearest[port].min(costs[port]),
            );
        }
        let most = nearest.iter().fold(0, |most, &cost| most.max(cost % CAP));
        if most > greatest {
            (farthest, greatest) = (
                nearest
                    .iter()
                    .position(|&cost| cost == most)
                    .map(|port| (block, port)),
                most,
            );
        }
    }
    farthest
}

/// The first port, row by row, of the region that has the most among a sample of the ports.
fn first_site(source: Source) -> Option<(Block, usize)> {
    let (grid, regions) = (source.map.grid(), source.map.regions());
    let ports = source
        .layout
        .holding(grid.bounds())
        .flat_map(|block| (0..PORTS).step_by(5).map(move |port| (block, port)));
    let mut sample = ports.filter_map(|(block, port)| {
        let cell = block.cell_at(PLACES[port]);
        Some((grid.contains(cell).then(|| regions.of(cell))??, block, port))
    });
    let (mut counts, mut largest) = (FxHashMap::<u32, u32>::default(), (0, 0));
    for (region, ..) in sample.clone() {
        let count = counts.entry(region).or_insert(0);
        *count += 1;
        largest = largest.max((*count, region));
    }
    sample
        .find(|&(region, ..)| region == largest.1)
        .map(|(_, block, port)| (block, port))
}
