//! Queries beyond one start and one goal.

mod answer;
mod any_angle;
mod beside;
mod closest;
mod goal_set;
mod nearest;
mod prepared;
mod request;
mod resumed;
mod sidestep;
mod stepwise;
mod targets;
mod task;
#[cfg(feature = "trace")]
mod traced;

pub use self::request::{Goal, Outcome, Query};
pub use self::resumed::Search;
#[cfg(feature = "trace")]
pub use self::traced::Trace;
