use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Map, Unsupported};

use crate::graph::{Graph, forced_arrivals};
use crate::lines::Lines;
use crate::linked::Linked;
use crate::order::most_central;
use crate::trails::{END, Ports, Share};
use crate::trees::{Labels, Tree};
use crate::{Budget, Hub, check_support, parallel};

/// Each round samples trees until they hold this many branches for each corner.
const SAMPLE_DENSITY: usize = 4;

impl Hub {
    /// Builds the index, calling `progress(done, total)` as corners are labelled.
    ///
    /// The result is the same on any number of threads.
    pub(crate) fn build(
        map: &Map,
        budget: Budget,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Self, Unsupported> {
        check_support(map)?;
        if map.rules().is_any_angle() {
            return crate::any_angle::build(map, budget, progress);
        }
        // An eighth of a byte a cell for each direction, and half a byte for each primary one.
        let movement = map.movement();
        let eighths = movement.legal(u8::MAX).count_ones() + 4 * movement.primary.count_ones();
        budget.check_memory(map.grid().area() as u64 * u64::from(eighths) / 8)?;

        let forced = forced_arrivals(map);
        let mut lines = Lines::new(map);
        let graph = Graph::new(map, &forced, &mut lines, budget)?;
        let ports = Ports::new(map, &forced, &graph.cells);
        lines.set_stops(map, &ports.stops, &forced, budget)?;

        let bytes = (lines.memory_bytes() + 8 * ports.stops.len() + 8) as u64;
        budget.check_memory(bytes)?;
        let share_of = |tree: &Tree, rank| Share::new(map, &graph.cells, &ports, tree, rank);
        let shares = label(&graph, budget, bytes, &share_of, progress)?;
        let cells: Vec<Cell> = ports.stops.iter().map(|stop| stop.cell).collect();
        Ok(assemble(map, lines, &cells, shares))
    }
}

/// What a hub's tree, and its rank, add to the index.
type ShareOf<'a> = &'a (dyn Fn(&Tree, u32) -> Share + Sync);

/// Ranks and labels all corners. The index has `bytes` beside their shares.
pub(crate) fn label(
    graph: &Graph,
    budget: Budget,
    bytes: u64,
    share_of: ShareOf,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Vec<Share>, Unsupported> {
    let mut build = Build {
        graph,
        share_of,
        labels: Labels::new(graph),
        shares: Vec::new(),
        budget,
        bytes,
        work: 0,
    };
    let mut unranked: Vec<u32> = (0..graph.len() as u32).collect();
    let mut round = 0;
    while !unranked.is_empty() {
        round += 1;
        unranked.sort_by_cached_key(|&corner| scramble(round << 32 | u64::from(corner)));
        let sample = build.sample(&unranked)?;
        let count = (build.shares.len() * 2 / 3).max(4);
        // The hubs of one batch cannot prune each other, so a batch is small beside the hubs
        // before it.
        for batch in
            most_central(&sample, graph.len(), count).chunks(build.shares.len() / 32 * 2 + 2)
        {
            build.label(batch)?;
            progress(build.shares.len(), graph.len());
        }
        unranked.retain(|&corner| !build.labels.is_ranked(corner));
    }
    Ok(build.shares)
}

struct Build<'a> {
    graph: &'a Graph,
    share_of: ShareOf<'a>,
    labels: Labels<'a>,
    /// One for each hub so far, by rank.
    shares: Vec<Share>,
    budget: Budget,
    bytes: u64,
    work: u64,
}

impl Build<'_> {
    fn account(&mut self, tree: &Tree) -> Result<(), Unsupported> {
        if tree.overflowed {
            return Err("its paths are too long for the index to hold their costs".into());
        }
        self.work += tree.work;
        self.budget.check_work(self.work)
    }

    /// Trees from the first of `roots`.
    fn sample(&mut self, mut roots: &[u32]) -> Result<Vec<Tree>, Unsupported> {
        let (mut trees, mut branches) = (Vec::new(), 0);
        while !roots.is_empty()
            && (branches < SAMPLE_DENSITY * self.graph.len() || trees.len() < 12)
        {
            let batch;
            (batch, roots) = roots.split_at((trees.len() / 8 * 2 + 2).min(roots.len()));
            for tree in parallel::map(batch, |&root| self.labels.grow(root)) {
                self.account(&tree)?;
                branches += tree.branches.len();
                trees.push(tree);
            }
        }
        Ok(trees)
    }

    fn label(&mut self, corners: &[u32]) -> Result<(), Unsupported> {
        let hubs: Vec<(u32, u32)> = corners
            .iter()
            .copied()
            .zip(self.shares.len() as u32..)
            .collect();
        for &(corner, rank) in &hubs {
            self.labels.set_rank(corner, rank);
        }
        let grown = parallel::map(&hubs, |&(corner, rank)| {
            let tree = self.labels.grow(corner);
            ((self.share_of)(&tree, rank), tree)
        });
        for (share, tree) in grown {
            self.account(&tree)?;
            self.labels.add(&tree);
            self.bytes += (12 * share.entries.len() + 8 * share.waypoints.len()) as u64;
            self.shares.push(share);
        }
        self.budget.check_memory(self.bytes)
    }
}

/// The output function of `SplitMix64`.
fn scramble(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// Regroups the entries by port, each port's in order of rank.
pub(crate) fn assemble(map: &Map, lines: Lines, ports: &[Cell], shares: Vec<Share>) -> Hub {
    let mut next = vec![0u32; ports.len() + 1];
    for entry in shares.iter().flat_map(|share| &share.entries) {
        next[entry.port as usize + 1] += 1;
    }
    for port in 0..ports.len() {
        next[port + 1] += next[port];
    }
    let cells = ports.iter().copied().chain([Cell::default()]);
    let total = next[ports.len()] as usize;
    let mut hub = Hub {
        fingerprint: map.grid().fingerprint(),
        lines,
        corners: None,
        ports: next
            .iter()
            .zip(cells)
            .map(|(&first, cell)| Linked::new(cell, first))
            .collect(),
        entries: vec![0; total],
        entry_trails: vec![0; total],
        trails: Vec::with_capacity(shares.iter().map(|share| share.waypoints.len()).sum()),
        hubs: shares.len(),
    };
    for share in shares {
        let base = hub.trails.len() as u32;
        for entry in share.entries {
            let at = &mut next[entry.port as usize];
            (hub.entries[*at as usize], hub.entry_trails[*at as usize]) =
                (entry.entry, base + entry.trail);
            *at += 1;
        }
        let word = |(cell, next)| Linked::new(cell, if next == END { END } else { base + next });
        hub.trails.extend(share.waypoints.into_iter().map(word));
    }
    hub
}
