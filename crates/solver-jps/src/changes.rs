//! How searchers know which of their links still hold after edits.

use grid_core::search::Cell;
use grid_core::{Identity, Map, Rect, bytes_of};

/// The side of a block in cells.
const BLOCK: usize = 16;

/// A digest of each block of the jump table. It depends on what the block holds and not on when it
/// was written, so a door that shuts and opens again costs the searchers nothing.
pub(crate) struct Changes {
    /// No other table has the same.
    pub(crate) identity: Identity,
    /// One more than the number of edits so far.
    pub(crate) now: u32,
    /// The sum of the hashes of a block's entries, less what it was at first. At 64 bits, chance
    /// does not make it the same for different entries.
    digests: Vec<u64>,
    columns: usize,
}

/// A hash of a cell's entry: the two halves of a product, with arbitrary constants that keep its
/// factors large.
#[inline(always)]
fn hash(cell: Cell, entry: u64) -> u64 {
    let place = u64::from(cell.bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1 << 63;
    let product = u128::from(entry ^ 0xA076_1D64_78BD_642F) * u128::from(place | 1);
    (product >> 64) as u64 ^ product as u64
}

impl Changes {
    pub(crate) fn new(map: &Map) -> Self {
        let columns = map.grid().width().div_ceil(BLOCK);
        let rows = map.grid().height().div_ceil(BLOCK);
        Self {
            identity: Identity::default(),
            now: 1,
            digests: vec![0; columns * rows],
            columns,
        }
    }

    pub(crate) fn begin_edit(&mut self, map: &Map) {
        if self.now == u32::MAX {
            *self = Self::new(map);
        }
        self.now += 1;
    }

    /// Notes that the entry of `cell` has changed from `old` to `new`.
    #[inline(always)]
    pub(crate) fn note(&mut self, cell: Cell, old: u64, new: u64) {
        let (x, y) = cell.point();
        let digest = &mut self.digests[y / BLOCK * self.columns + x / BLOCK];
        *digest = digest
            .wrapping_add(hash(cell, new))
            .wrapping_sub(hash(cell, old));
    }

    /// A digest of at least the entries in `rect`.
    #[inline]
    pub(crate) fn digest(&self, rect: Rect) -> u64 {
        let (first, end) = (rect.x / BLOCK, rect.columns().end.div_ceil(BLOCK));
        let mut sum = 0u64;
        // Before any edit, every digest is 0.
        if self.now > 1 {
            for row in rect.y / BLOCK..rect.rows().end.div_ceil(BLOCK) {
                let digests = &self.digests[row * self.columns..][first..end];
                sum = digests
                    .iter()
                    .fold(sum, |sum, &digest| sum.wrapping_add(digest));
            }
        }
        sum
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.digests)
    }
}
