//! The one best-first loop, and the parts that it is generic over.
//!
//! [`Search::run`] takes nodes from a [`Queue`], asks the [`Goal`] about each, and offers its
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
mod edges;
mod goal;
mod node;
mod paged;
mod queue;
mod steps;
mod trace;

pub use best_first::{Frontier, Search, Status, Successors};
pub use buckets::Buckets;
pub use costs::Costs;
pub use edges::{trace_edges, trace_links};
pub use goal::{Goal, OneCell};
pub use node::Node;
pub use paged::PagedSearcher;
pub use queue::Queue;
pub use steps::StepSearcher;

pub use crate::cell::Cell;
pub use crate::passage::Flow;
