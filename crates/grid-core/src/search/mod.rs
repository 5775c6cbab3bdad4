//! The one best-first loop, and the parts that it is generic over.
//!
//! [`Search::run`] takes nodes from a queue, asks the [`Goal`] about each, and offers its
//! [`Successors`] to the queue. One goal, many goals, a distance field and jump point search are
//! all this loop.
//!
//! The queue need not be exactly ordered. A cell may be improved and expanded again, and the loop
//! only ends when nothing left in the queue could beat the goal's bound, so the result is optimal
//! all the same.

mod around;
mod best_first;
mod buckets;
mod costs;
mod goal;
mod node;
mod paged;
mod steps;
mod successors;
mod trace;

pub use best_first::{Frontier, Search, Status, Successors};
pub use costs::Costs;
pub use goal::{Cheapest, Goal, GoalCells, Listed, OneCell};
pub use node::Node;
pub use paged::PagedSearcher;
pub use trace::{Trail, trace_links};

pub use crate::ground::cell::Cell;
pub use crate::walking::passage::Flow;
