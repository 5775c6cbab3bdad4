//! The blocks that wait for a visit, because the costs of some of their ports have fallen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::prelude::*;
use grid_core::bytes_of;

use crate::lanes::{FAR, least_on_side, lesser};
use crate::layout::{
    BOTTOM, Block, LEFT, Lanes, Layout, NORTH_EAST, NORTH_WEST, RIGHT, SOUTH_EAST, SOUTH_WEST, TOP,
};

/// The lanes of a side but for its corner, if the side began at lane 0.
const BETWEEN_CORNERS: u64 = 0xFFFE;

#[derive(Clone, Copy)]
struct Waiting {
    ports: u64,
    /// The least key among them.
    key: f64,
}

const IDLE: Waiting = Waiting { ports: 0, key: FAR };

#[derive(Clone, Default)]
pub(crate) struct Agenda {
    layout: Layout,
    blocks: Vec<Waiting>,
    /// The bits of a key, which order as it does, and its block. An entry is stale unless that is
    /// the block's key.
    queue: BinaryHeap<Reverse<(u64, Block)>>,
}

/// A block's turn.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) block: Block,
    pub(crate) ports: u64,
    pub(crate) key: f64,
}

impl Agenda {
    /// Empties it, for a map of this layout.
    pub(crate) fn reset(&mut self, layout: Layout) {
        for Reverse((_, block)) in self.queue.drain() {
            self.blocks[self.layout.slot(block)] = IDLE;
        }
        self.layout = layout;
        if self.blocks.len() < layout.slots() {
            self.blocks = vec![IDLE; layout.slots()];
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Has `block` visited for these `ports` too, at `key` or sooner.
    #[inline(always)]
    pub(crate) fn add(&mut self, block: Block, ports: u64, key: f64) {
        debug_assert!((0.0..FAR).contains(&key));
        let waiting = &mut self.blocks[self.layout.slot(block)];
        waiting.ports |= ports;
        if key < waiting.key {
            waiting.key = key;
            self.queue.push(Reverse((key.to_bits(), block)));
        }
    }

    /// The visit with the least key, unless that is above `bound`.
    #[inline(always)]
    pub(crate) fn next(&mut self, bound: f64) -> Option<Visit> {
        while let Some(&Reverse((bits, block))) = self.queue.peek()
            && f64::from_bits(bits) <= bound
        {
            self.queue.pop();
            let waiting = &mut self.blocks[self.layout.slot(block)];
            if waiting.key.to_bits() == bits {
                let Waiting { ports, key } = std::mem::replace(waiting, IDLE);
                return Some(Visit { block, ports, key });
            }
        }
        None
    }

    /// Passes the `improved` ports of `block` on to the other blocks that hold them.
    #[inline(always)]
    pub(crate) fn hand_over<S: Simd>(
        &mut self,
        simd: S,
        block: Block,
        improved: u64,
        keys: &Lanes<f64>,
    ) {
        /// The way to a neighbour, with the lanes that `block` has in common with it: ours, and
        /// then its own.
        struct Shared {
            columns: i16,
            rows: i16,
            side: (usize, usize),
            corners: [(usize, usize); 2],
        }
        const NEIGHBOURS: [Shared; 4] = [
            Shared {
                columns: 0,
                rows: -1,
                side: (TOP, BOTTOM),
                corners: [(NORTH_WEST, SOUTH_WEST), (NORTH_EAST, SOUTH_EAST)],
            },
            Shared {
                columns: 0,
                rows: 1,
                side: (BOTTOM, TOP),
                corners: [(SOUTH_WEST, NORTH_WEST), (SOUTH_EAST, NORTH_EAST)],
            },
            Shared {
                columns: -1,
                rows: 0,
                side: (LEFT, RIGHT),
                corners: [(NORTH_WEST, NORTH_EAST), (SOUTH_WEST, SOUTH_EAST)],
            },
            Shared {
                columns: 1,
                rows: 0,
                side: (RIGHT, LEFT),
                corners: [(NORTH_EAST, NORTH_WEST), (SOUTH_EAST, SOUTH_WEST)],
            },
        ];
        for Shared {
            columns,
            rows,
            side: (our_side, their_side),
            corners,
        } in NEIGHBOURS
        {
            let along = improved >> our_side & BETWEEN_CORNERS;
            let (mut ports, mut key) = (
                along << their_side,
                least_on_side(simd, keys, along << our_side, our_side),
            );
            for (ours, theirs) in corners {
                let is_improved = improved >> ours & 1;
                ports |= is_improved << theirs;
                key = lesser(key, if is_improved == 0 { FAR } else { keys[ours] });
            }
            if let Some(neighbour) = self
                .layout
                .beside(block, columns, rows)
                .filter(|_| ports != 0)
            {
                self.add(neighbour, ports, key);
            }
        }
        let diagonals = [
            (-1, -1, NORTH_WEST, SOUTH_EAST),
            (1, -1, NORTH_EAST, SOUTH_WEST),
            (-1, 1, SOUTH_WEST, NORTH_EAST),
            (1, 1, SOUTH_EAST, NORTH_WEST),
        ];
        for (columns, rows, ours, theirs) in diagonals {
            if let Some(neighbour) = self
                .layout
                .beside(block, columns, rows)
                .filter(|_| improved >> ours & 1 != 0)
            {
                self.add(neighbour, 1 << theirs, keys[ours]);
            }
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.blocks) + self.queue.capacity() * size_of::<[u64; 2]>()
    }
}
