//! How one moves on a grid, and what that costs.

pub(crate) mod blockers;
pub(crate) mod cost;
pub(crate) mod direction;
pub(crate) mod footprint;
pub(crate) mod metric;
pub mod moves;
pub(crate) mod passage;
pub(crate) mod path;
pub(crate) mod rules;
pub(crate) mod spread;
pub(crate) mod tariff;
