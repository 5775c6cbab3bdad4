use crate::ground::cell::Cell;
use crate::walking::direction::Direction;

/// One way of reaching a cell.
#[derive(Clone, Copy, Debug)]
// With `cell` beside `record`, copies load both at once, which stalls on the two stores that wrote
// them. The alignment makes its size, and so the memory counters, the same on every platform.
#[repr(C, align(8))]
pub struct Node {
    /// The cost so far, in the units of `Map::search_metric`.
    pub cost: u64,
    /// Where it is.
    pub cell: Cell,
    /// The direction of the last step.
    pub arrival: Direction,
    /// Its place in a list that the [`Successors`](super::Successors) keep, if they keep one.
    pub record: u32,
    /// Likewise for the node that it was reached from.
    pub parent: u32,
}

impl Node {
    /// A node that needs no records.
    #[inline(always)]
    pub fn new(cost: u64, cell: Cell, arrival: Direction) -> Self {
        Self {
            cost,
            cell,
            arrival,
            record: 0,
            parent: 0,
        }
    }

    /// The same node, reached by the link from `cell`.
    #[inline(always)]
    pub(super) fn by_link_from(self, cell: Cell) -> Self {
        Self {
            record: 1,
            parent: cell.bits(),
            ..self
        }
    }

    /// In a search by single steps, the other end of the link that it was reached by, if any.
    #[inline(always)]
    pub fn link_end(&self) -> Option<Cell> {
        (self.record != 0).then_some(Cell::from_bits(self.parent))
    }

    /// The node that a search begins with.
    pub fn start(cell: Cell) -> Self {
        Self::new(0, cell, Direction::None)
    }
}
