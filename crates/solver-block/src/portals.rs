//! The ends of a map's links, which are extra ports inside their blocks.
//!
//! A block that holds one is swept and never crossed by its table, so a link costs no preparation.

use grid_core::prelude::*;
use grid_core::search::{Cell, Flow};
use grid_core::{Map, Point};
use rustc_hash::FxHashMap;

use crate::layout::{Block, Layout};
use crate::units::Units;

/// A value for some of the links' ends.
pub(crate) type AtEnds<T> = FxHashMap<u32, T>;

/// What an end is known by in [`AtEnds`].
#[inline(always)]
pub(crate) fn key(cell: Point) -> u32 {
    Cell::new(cell).bits()
}

/// A link, as seen from the block of one of its ends.
#[derive(Clone, Copy)]
pub(crate) struct Portal {
    pub(crate) here: Point,
    pub(crate) there: Point,
    pub(crate) cost: f64,
    /// The way that a search must run to go from here to there.
    pub(crate) flow: Flow,
}

#[derive(Default)]
pub(crate) struct Portals {
    layout: Layout,
    /// For each slot of the layout, in order of `here` and then of `there`. It is empty if the map
    /// has no links.
    by_block: Vec<Vec<Portal>>,
}

impl Portals {
    /// `units` must be able to count the links' costs.
    pub(crate) fn new(map: &Map, layout: Layout, units: Units) -> Self {
        let links = map.grid().topology().links();
        let mut by_block = vec![Vec::new(); if links.is_empty() { 0 } else { layout.slots() }];
        for link in links.iter() {
            let cost = units.of_ticks(map.link_ticks(link.cost));
            for (here, there, flow) in [
                (link.from, link.to, Flow::Outward),
                (link.to, link.from, Flow::Inward),
            ] {
                by_block[layout.slot(layout.home_of(here))].push(Portal {
                    here,
                    there,
                    cost,
                    flow,
                });
            }
        }
        for portals in &mut by_block {
            portals.sort_unstable_by_key(|portal| (portal.here, portal.there));
        }
        Self { layout, by_block }
    }

    /// Those that are counted to `block`, open or not.
    #[inline(always)]
    pub(crate) fn within(&self, block: Block) -> &[Portal] {
        self.by_block
            .get(self.layout.slot(block))
            .map_or(&[], Vec::as_slice)
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        // The count must not depend on the size of a pointer.
        self.by_block
            .iter()
            .map(|portals| 24 + 48 * portals.len())
            .sum()
    }
}
