//! What the command line and the JavaScript and Python packages have in common. It is not part of
//! the library's interface, and changes with them.

mod handles;
mod settings;
mod shared;

pub use self::handles::{SharedFinder, SharedWorld};
pub use self::settings::{agent, expected_table_bytes, goal, legend, query, rules};
pub use self::shared::note_fork;

/// [`Pathfinder::costs_in`](crate::Pathfinder::costs_in) from each of `starts`, on all cores.
#[cfg(feature = "rayon")]
pub fn cost_rows(
    finder: &crate::Pathfinder,
    starts: &[crate::Point],
    goals: &[crate::Point],
) -> Result<Vec<Vec<Option<crate::Cost>>>, crate::Error> {
    finder.cost_rows(starts, goals)
}
