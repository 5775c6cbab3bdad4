//! Seeded maps, queries and edits. They use integers only, so a seed gives the same bytes on every
//! platform.

mod edits;
mod maps;
mod queries;
mod topology;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use edits::passing_walls;
pub use maps::{Kind, Recipe};
pub use queries::{queries, script};
pub use topology::{add_barriers, add_links};

/// Draws on `ChaCha8` by arithmetic of our own: baselines depend on these numbers, and `rand`'s
/// ranges may change.
pub struct Random(ChaCha8Rng);

impl Random {
    /// The sequence of `seed`.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number below `limit`, which is at most 2^32.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
