use fearless_simd::Level;
use grid_core::Map;

use crate::layout::Layout;
use crate::units::Units;

/// A map, with how it is cut into blocks and counted.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) map: &'a Map,
    pub(crate) layout: Layout,
    pub(crate) units: Units,
    /// The best vector instructions that the processor has.
    pub(crate) level: Level,
}
