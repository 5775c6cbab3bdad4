//! Tables of numbers and of cells, as people type and export them.

pub(crate) mod pairs;
pub(crate) mod table;
