//! The harness: it checks solvers against an oracle, times them, and returns what it found as data.
//!
//! A [`Plan`] names the workloads and a [`Contestant`] is a solver in the race, which may be yours
//! ([`Contestant::of`]) or another program ([`Contestant::external`]). Hand both to [`check`],
//! [`bench()`], [`gate`] or [`pick()`]. `examples/own_solver.rs` shows how.

pub mod analysis;
mod bench;
mod check;
pub mod command_line;
mod contestant;
mod error;
pub mod gate;
mod item;
mod measure;
mod pass;
mod pick;
mod picture;
mod plan;
mod progress;
pub mod results;
mod serve;
mod standings;
mod suite;
mod throughput;
mod workload;

pub use bench::{bench, forget_partial};
pub use check::{Checked, check};
pub use contestant::{Contestant, end_external_programs};
pub use error::Error;
pub use measure::Timing;
pub use pick::{Candidate, Figures, Needs, Recommendation, pick};
pub use picture::Picture;
pub use plan::{Plan, Selection, Shard};
pub use progress::Progress;
pub use serve::serve;
pub use standings::{Agreement, Class, Lead, Standings};
