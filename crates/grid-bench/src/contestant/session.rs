use std::time::Duration;

use grid_check::Route;
use grid_core::Patch;
use grid_core::{Counters, Engine, Point};

use super::audit::Audit;

/// Why a contestant gave no answers on a map.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Stop {
    /// It declined, which is no fault.
    #[error("{0}")]
    Unsupported(String),
    /// It crashed, hung or talked nonsense.
    #[error("{0}")]
    Failed(String),
}

impl From<grid_core::Error> for Stop {
    fn from(error: grid_core::Error) -> Self {
        match error {
            grid_core::Error::Unsupported { reason, .. } => Self::Unsupported(reason.0),
            other => Self::Failed(other.to_string()),
        }
    }
}

pub(crate) struct Answer {
    pub(crate) nanos: u64,
    pub(crate) waypoints: Option<Vec<Point>>,
    /// The places among them of those that are left by a link.
    pub(crate) jumps: Vec<usize>,
    /// The cost that the solver claims, if it does.
    pub(crate) ticks: Option<u64>,
    pub(crate) counters: Option<Counters>,
}

impl Answer {
    /// Its path and the cost that it claims, for [`grid_check::judge`].
    pub(crate) fn claim(&self) -> Option<(Route<'_>, Option<u64>)> {
        Some((
            Route {
                waypoints: self.waypoints.as_deref()?,
                jumps: &self.jumps,
            },
            self.ticks,
        ))
    }
}

/// How to run queries.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    /// With nothing watching.
    Timed,
    /// Counting the work, and abandoning the run at a query that takes longer than this.
    Counted(Option<Duration>),
}

/// A contestant prepared for one map.
pub(crate) trait Session: Send + Sync {
    /// Adds an answer for each query, until one is abandoned or the solver stops. Those before a
    /// stop are kept.
    fn solve(
        &mut self,
        queries: &[(Point, Point)],
        mode: Mode,
        answers: &mut Vec<Answer>,
    ) -> Result<(), Stop>;

    /// Applies a patch, and returns the nanoseconds that it took.
    fn edit(&mut self, patch: &Patch) -> Result<u64, Stop>;

    fn build_nanos(&self) -> u64;

    fn memory_bytes(&self) -> Option<u64>;

    /// Which of its times so far cannot be true.
    fn audit(&mut self) -> Audit {
        Audit::default()
    }

    /// The prepared solver, if it runs in this process.
    fn engine(&self) -> Option<&Engine> {
        None
    }

    /// A session for another thread, on the same prepared solver.
    fn share(&self) -> Option<Box<dyn Session>> {
        None
    }
}
