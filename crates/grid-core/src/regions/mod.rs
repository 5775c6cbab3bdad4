//! What can reach what.
//!
//! A *region* is a part of the floor within which one can walk both ways. Where steps or links lead
//! only one way, *exits* lead from one region to another.

mod detour;
mod exits;
mod joins;
mod labelling;
mod labels;
mod reach;
mod sets;
#[cfg(test)]
mod tests;
mod upkeep;

pub use self::reach::Reach;
pub use self::upkeep::Regions;
