//! What a map and its rules ask of a solver.

use crate::prelude::*;
use crate::{Corners, Grid, Moves, Rules};

/// Something that not every solver serves. A solver is declined for each that it has not declared,
/// so a rule that is added later gets a need of its own here, and no older solver meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Hexagons,
    Barriers,
    Links,
    Weights,
    /// Weights that are not whole thousandths.
    FineWeights,
    Diagonals,
    /// Moves from cell to cell, and not at any angle.
    Steps,
    AnyAngle,
}

/// A set of needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Needs(u8);

impl Needs {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn of(grid: &Grid, rules: Rules) -> Self {
        // Everything is spelt out, so that a new rule does not compile until it has its need.
        let Rules {
            moves,
            corners: Corners::Never | Corners::OneWall | Corners::Always,
            costs: _,
        } = rules;
        let (has_diagonals, is_any_angle) = match moves {
            Moves::Four => (false, false),
            Moves::Eight => (true, false),
            Moves::Any | Moves::AnyForPoint => (false, true),
        };
        let topology = grid.topology();
        Self::NONE
            .with(Need::Hexagons, topology.hexagons().is_some())
            .with(Need::Barriers, topology.barrier_count() > 0)
            .with(Need::Links, !topology.links().is_empty())
            .with(Need::Weights, !grid.is_uniform())
            .with(Need::FineWeights, !grid.has_whole_thousandths())
            .with(Need::Diagonals, has_diagonals)
            .with(Need::Steps, !is_any_angle)
            .with(Need::AnyAngle, is_any_angle)
    }

    /// The same set, which holds `need` or not.
    pub(crate) const fn with(self, need: Need, is_held: bool) -> Self {
        Self(self.0 & !(1 << need as u8) | (is_held as u8) << need as u8)
    }

    #[inline(always)]
    pub(crate) fn has(self, need: Need) -> bool {
        self == self.with(need, true)
    }

    /// Those that are not among `served`.
    #[inline]
    pub(crate) fn beyond(self, served: Self) -> Self {
        Self(self.0 & !served.0)
    }
}
