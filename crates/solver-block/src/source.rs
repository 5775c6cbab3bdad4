use fearless_simd::Level;
use grid_core::{Blocked, Map, Passage};

use crate::layout::{Block, Layout, SIDE};
use crate::portals::Portals;
use crate::units::Units;

/// A map, with how it is cut into blocks and counted.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) map: &'a Map,
    pub(crate) layout: Layout,
    pub(crate) units: Units,
    pub(crate) portals: &'a Portals,
    /// The best vector instructions that the processor has.
    pub(crate) level: Level,
    pub(crate) heeded: Option<&'a Heeded<'a>>,
}

/// A query's blockers, and the blocks in which a search heeds them. Those cannot use their tables.
pub(crate) struct Heeded<'a> {
    pub(crate) blocked: Blocked<'a>,
    /// `None` stands for all blocks.
    pub(crate) blocks: Option<Vec<Block>>,
}

impl<'a> Source<'a> {
    /// The map with the query's blockers, if the search heeds any in `block`.
    #[inline(always)]
    pub(crate) fn blocked_in(self, block: Block) -> Option<Passage<'a>> {
        let Heeded { blocked, blocks } = self.heeded?;
        let has_blocker = |y| blocked.along(block.cell_at((0, y))) % (1 << SIDE) != 0;
        let is_heeded = match blocks {
            Some(blocks) => blocks.contains(&block),
            None => (0..SIDE).any(has_blocker),
        };
        is_heeded.then_some(Passage {
            map: self.map,
            blocked: Some(*blocked),
        })
    }
}
