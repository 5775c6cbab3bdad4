//! A value for every port of a map. Neighbouring blocks share the values on their common border.

use grid_core::bytes_of;

use crate::layout::{
    BOTTOM, Block, LEFT, Lanes, Layout, NORTH_EAST, PITCH, PORTS, RIGHT, SOUTH_EAST, TOP,
};

/// The top and the left side of one block. Its top-left corner is the first of `top`, and the first
/// of `left` is spare.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sides<T> {
    top: [T; PITCH],
    left: [T; PITCH],
}

#[derive(Clone, Default)]
pub(crate) struct Borders<T> {
    layout: Layout,
    sides: Vec<Sides<T>>,
}

impl<T: Copy> Borders<T> {
    /// Makes them fit `layout`. Any new values are `value`, and those that were there stay.
    pub(crate) fn fit(&mut self, layout: Layout, value: T) {
        self.layout = layout;
        if self.sides.len() < layout.slots() {
            self.sides = vec![
                Sides {
                    top: [value; PITCH],
                    left: [value; PITCH]
                };
                layout.slots()
            ];
        }
    }

    pub(crate) fn fill(&mut self, value: T) {
        self.sides.fill(Sides {
            top: [value; PITCH],
            left: [value; PITCH],
        });
    }

    #[inline(always)]
    pub(crate) fn load(&self, block: Block) -> Lanes<T> {
        let slot = self.layout.slot(block);
        let (above, below) = (
            &self.sides[slot..][..2],
            &self.sides[slot + self.layout.stride()..][..2],
        );
        let mut lanes = [above[0].top[0]; PORTS];
        lanes[TOP..][..PITCH].copy_from_slice(&above[0].top);
        lanes[BOTTOM..][..PITCH].copy_from_slice(&below[0].top);
        lanes[LEFT..][..PITCH].copy_from_slice(&above[0].left);
        lanes[RIGHT..][..PITCH].copy_from_slice(&above[1].left);
        lanes[NORTH_EAST] = above[1].top[0];
        lanes[SOUTH_EAST] = below[1].top[0];
        lanes
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, block: Block, lanes: &Lanes<T>) {
        let (slot, stride) = (self.layout.slot(block), self.layout.stride());
        let (above, below) = self.sides[slot..].split_at_mut(stride);
        above[0].top.copy_from_slice(&lanes[TOP..][..PITCH]);
        below[0].top.copy_from_slice(&lanes[BOTTOM..][..PITCH]);
        above[0].left[1..].copy_from_slice(&lanes[LEFT + 1..][..PITCH - 1]);
        above[1].left[1..].copy_from_slice(&lanes[RIGHT + 1..][..PITCH - 1]);
        above[1].top[0] = lanes[NORTH_EAST];
        below[1].top[0] = lanes[SOUTH_EAST];
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.sides)
    }
}
