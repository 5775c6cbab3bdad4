use super::around::Around;
use crate::bytes_of;
use crate::solving::prefetch::prefetch;
use crate::walking::moves::Direction;

/// Every real cost is below this, and every stale slot reads as at least this.
const UNREACHED: u64 = 1 << 63;

/// The best cost known for each cell, forgotten in constant time between queries.
///
/// A slot holds its cost plus a base, and each query takes a base above everything stored so far.
/// Older slots then wrap around to huge costs, so there is no stamp to test and no list to clear.
/// The array is only zeroed when the base has used up 63 bits.
#[derive(Clone, Default)]
pub struct Costs {
    slots: Vec<u64>,
    base: u64,
    /// At least as large as every cost of this query.
    ceiling: u64,
}

impl Costs {
    pub(super) fn reset(&mut self, slots: usize) {
        self.base = self.base.saturating_add(self.ceiling + 1);
        self.ceiling = 0;
        if self.slots.len() < slots || self.base >= UNREACHED {
            // Zeroed pages cost nothing until a search reads and then writes them, but then they
            // fault twice. So a small array is filled at once, with another stale value.
            (self.slots, self.base) = (vec![u64::from(slots <= 1 << 18); slots], 2);
        }
    }

    /// The best cost known for the cell at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<u64> {
        Some(self.slots[index].wrapping_sub(self.base)).filter(|&cost| cost < UNREACHED)
    }

    #[inline(always)]
    pub(super) fn view(&mut self) -> View<'_> {
        View {
            costs: std::mem::take(self),
            home: self,
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        bytes_of(&self.slots)
    }
}

/// [`Costs`] on loan by value, so that the search loop can keep them in registers.
pub(super) struct View<'a> {
    costs: Costs,
    home: &'a mut Costs,
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> u64 {
        self.costs.slots[index].wrapping_sub(self.costs.base)
    }

    /// The cost one step from `index` in a direction.
    #[inline(always)]
    pub(super) fn around(&self, index: usize, width: usize) -> Option<impl Fn(Direction) -> u64> {
        let (slots, base) = (
            Around::new(&self.costs.slots, index, width)?,
            self.costs.base,
        );
        Some(move |step| slots.get(step).wrapping_sub(base))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, index: usize) {
        prefetch(&self.costs.slots, index);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, cost: u64) {
        self.costs.slots[index] = self.costs.base + cost;
        self.costs.ceiling |= cost;
    }

    #[inline(always)]
    pub(super) fn grow(&mut self, slots: usize) {
        if self.costs.slots.len() < slots {
            self.costs.slots.resize(slots, 0);
        }
    }
}

impl Drop for View<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        std::mem::swap(self.home, &mut self.costs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_costs_stay_forgotten_when_the_base_runs_out() {
        let mut costs = Costs::default();
        for query in 0..100 {
            costs.reset(3);
            assert_eq!([0, 1, 2].map(|index| costs.get(index)), [None; 3]);
            costs.view().set(query % 3, 1 << 60);
            assert_eq!(costs.get(query % 3), Some(1 << 60));
        }
    }
}
