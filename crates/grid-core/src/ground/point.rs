/// A cell as `(x, y)`, counted from the top-left cell `(0, 0)`.
pub type Point = (usize, usize);

/// The most cells on a side. A coordinate then fits in 16 bits with room to step off the edge.
pub(crate) const MAX_SIDE: usize = 32_768;
/// The most cells in all.
pub(crate) const MAX_CELLS: usize = 1 << 28;
