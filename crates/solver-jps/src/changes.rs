//! How searchers know which of their links still hold after edits.

use grid_core::search::Cell;
use grid_core::{Identity, Map, Rect, bytes_of};
use xxhash_rust::xxh3::xxh3_128;

/// The side of a block in cells.
const BLOCK: usize = 16;

/// A digest of each block of the jump table. It depends on what the block holds and not on when it
/// was written, so a door that shuts and opens again costs the searchers nothing.
pub(crate) struct Changes {
    /// No other table has the same.
    pub(crate) identity: Identity,
    /// One more than the number of edits so far.
    pub(crate) now: u32,
    /// A hash of each place in a block.
    keys: [u128; BLOCK * BLOCK],
    /// The sum of a block's entries, each times its key, less what that was at first. At 128 bits,
    /// chance does not make it the same for different entries.
    digests: Vec<u128>,
    columns: usize,
    /// For the entries that an edit overwrites.
    pub(crate) scratch: Vec<u64>,
}

impl Changes {
    pub(crate) fn new(map: &Map) -> Self {
        let columns = map.grid().width().div_ceil(BLOCK);
        let rows = map.grid().height().div_ceil(BLOCK);
        Self {
            identity: Identity::default(),
            now: 1,
            keys: std::array::from_fn(|place| xxh3_128(&[place as u8])),
            digests: vec![0; columns * rows],
            columns,
            scratch: Vec::new(),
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
        let change = u128::from(new).wrapping_sub(old.into());
        *digest =
            digest.wrapping_add(self.keys[y % BLOCK * BLOCK + x % BLOCK].wrapping_mul(change));
    }

    /// A digest of at least the entries in `rect`.
    #[inline]
    pub(crate) fn digest(&self, rect: Rect) -> u128 {
        let (first, end) = (rect.x / BLOCK, rect.columns().end.div_ceil(BLOCK));
        let rows = rect.y / BLOCK..rect.rows().end.div_ceil(BLOCK);
        let digests = rows.flat_map(|row| &self.digests[row * self.columns..][first..end]);
        // The blocks have the same keys, so each is given another factor.
        digests.fold(0, |sum: u128, &digest| {
            sum.wrapping_mul(self.keys[0] | 1).wrapping_add(digest)
        })
    }

    /// Until the first edit, every digest is 0.
    #[inline]
    pub(crate) fn is_edited(&self) -> bool {
        self.now > 1
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.digests) + size_of_val(&self.keys)
    }
}
