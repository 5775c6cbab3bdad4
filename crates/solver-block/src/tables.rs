//! The tables of a map's blocks, within a budget of memory. Equal blocks share one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use fearless_simd::dispatch;
use grid_core::bytes_of;
use rustc_hash::FxHashMap;

use crate::ground::Ground;
use crate::layout::{Block, Layout};
use crate::source::Source;
use crate::table::{Scratch, Table};

struct Shared {
    table: Table,
    blocks: usize,
}

#[derive(Default)]
pub(crate) struct Tables {
    /// For each slot of the layout. It is empty if no tables are wanted.
    by_block: Vec<Option<Table>>,
    fingerprints: Vec<u128>,
    by_fingerprint: FxHashMap<u128, Shared>,
    /// The bytes in the tables themselves, and the most that they may take.
    bytes: usize,
    budget: usize,
    scratch: Scratch,
}

impl Tables {
    /// Builds the tables that the most blocks share first, and calls `progress(done, total)` on the
    /// way.
    pub(crate) fn new(
        source: Source,
        budget: usize,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Self {
        let layout = source.layout;
        let (by_block, fingerprints) = (vec![None; layout.slots()], vec![0; layout.slots()]);
        let mut tables = Self {
            by_block,
            fingerprints,
            budget,
            ..Self::default()
        };
        let blocks = layout.holding(source.map.grid().bounds());
        let mut equals = FxHashMap::<u128, u32>::default();
        for block in blocks.clone() {
            let fingerprint = Ground::of(source, block).fingerprint();
            tables.fingerprints[layout.slot(block)] = fingerprint;
            *equals.entry(fingerprint).or_insert(0) += 1;
        }
        // Tables for only a small part of the map would cost their time and memory for little gain.
        let fewest_equals = if equals.len() / 4 > budget / Table::MOST_BYTES {
            2
        } else {
            1
        };
        // Among equals they go row by row, so that neighbours lie together in memory.
        let ranked = blocks.map(|block| {
            (
                equals[&tables.fingerprints[layout.slot(block)]],
                Reverse(block),
            )
        });
        let mut waiting: BinaryHeap<_> = ranked
            .filter(|&(equals, _)| equals >= fewest_equals)
            .collect();
        let total = waiting.len();
        while let Some((_, Reverse(block))) = waiting.pop() {
            tables.attach(source, block, tables.fingerprints[layout.slot(block)]);
            progress(total - waiting.len(), total);
        }
        tables
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: usize) -> Option<&Table> {
        self.by_block.get(slot)?.as_ref()
    }

    /// Whether every block has a table.
    pub(crate) fn are_complete(&self, layout: Layout) -> bool {
        self.by_block.iter().flatten().count() == layout.count()
    }

    /// Follows an edit of `block`.
    pub(crate) fn refresh(&mut self, source: Source, block: Block) {
        let slot = source.layout.slot(block);
        let Some(&old) = self.fingerprints.get(slot) else {
            return;
        };
        let new = Ground::of(source, block).fingerprint();
        if new == old {
            return;
        }
        if self.by_block[slot].take().is_some()
            && let Entry::Occupied(mut shared) = self.by_fingerprint.entry(old)
        {
            shared.get_mut().blocks -= 1;
            if shared.get().blocks == 0 {
                self.bytes -= shared.remove().table.memory_bytes();
            }
        }
        self.attach(source, block, new);
    }

    /// Gives `block` the table of its equals, or a new one if the budget allows.
    fn attach(&mut self, source: Source, block: Block, fingerprint: u128) {
        let slot = source.layout.slot(block);
        self.fingerprints[slot] = fingerprint;
        if !self.by_fingerprint.contains_key(&fingerprint)
            && self.bytes + Table::MOST_BYTES <= self.budget
        {
            let ground = Ground::of(source, block);
            let table = dispatch!(source.level, _ => {
                Table::build(&ground, source.units, &mut self.scratch)
            });
            self.bytes += table.memory_bytes();
            self.by_fingerprint
                .insert(fingerprint, Shared { table, blocks: 0 });
        }
        if let Some(shared) = self.by_fingerprint.get_mut(&fingerprint) {
            shared.blocks += 1;
            self.by_block[slot] = Some(shared.table.clone());
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        // Each list has 16 bytes a slot here, and the count must not depend on the size of a
        // pointer.
        self.bytes + 2 * bytes_of(&self.fingerprints)
    }
}
