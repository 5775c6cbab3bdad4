//! The model that every gridpath solver shares.
//!
//! A [`Grid`] holds walls and weights, and [`Rules`] say how to move on it. A [`Map`] joins the two and keeps
//! the tables that all solvers need. A [`Solver`] is prepared for a map, and an [`Engine`] puts the common checks
//! in front of it. [`search`] is the one tuned best-first loop and its parts.
//!
//! This crate reads no clock and opens no file. Most users want the `gridpath` crate instead.

mod cost;
mod engine;
mod error;
mod grid;
mod map;
pub mod moves;
mod neighbours;
mod observer;
mod path;
mod prefetch;
mod regions;
mod rules;
mod script;
pub mod search;
mod solver;
pub mod textbook;

pub use cost::{Cost, Metric, Weight};
pub use engine::{Engine, Workspace};
pub use error::{Error, Role};
pub use grid::{Grid, Point, Rect};
pub use map::Map;
pub use observer::{Counters, Expansion, Observer, Trace};
pub use path::Path;
pub use regions::Regions;
pub use rules::{Corners, Moves, Rules, StepCosts};
pub use script::{Patch, Step};
pub use solver::{AnySolver, Searcher, Solver, Unsupported, bytes_of};
