use std::collections::BTreeMap;

use crate::Point;
use crate::walking::direction::Direction;

/// The cost of every cell of a map from or to some sources, as a solver works it out. Both lists go
/// row by row.
#[derive(Clone, Debug)]
pub struct Field {
    /// The costs, with [`UNREACHED`](Self::UNREACHED) for walls and for cells that are cut off.
    pub ticks: Vec<u64>,
    /// The step toward a source: [`Direction::None`] at one, and anything where there is no cost.
    pub next_steps: Vec<Direction>,
    /// Where the way toward a source is a link, its other end. The step there is also `None`.
    pub jumps: BTreeMap<Point, Point>,
}

impl Field {
    /// In place of a cost.
    pub const UNREACHED: u64 = u64::MAX;
}
