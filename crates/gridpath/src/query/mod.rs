//! Queries beyond one start and one goal.

mod answer;
mod closest;
mod goal_set;
mod nearest;
mod request;
mod stepwise;
mod targets;

pub use self::request::{Goal, Outcome, Query};
pub use self::stepwise::Search;
