use grid_core::search::Cell;

/// A cell and an index into some list, in the one word that the saved form has for them.
#[derive(Clone, Copy)]
pub(crate) struct Linked(u64);

impl Linked {
    pub(crate) fn new(cell: Cell, link: u32) -> Self {
        Self(u64::from(link) << 32 | u64::from(cell.bits()))
    }

    #[inline(always)]
    pub(crate) fn cell(self) -> Cell {
        Cell::from_bits(self.0 as u32)
    }

    #[inline(always)]
    pub(crate) fn link(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub(crate) fn to_le_bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    pub(crate) fn from_le_bytes(bytes: [u8; 8]) -> Self {
        Self(u64::from_le_bytes(bytes))
    }
}
