//! The model that every gridpath solver shares.
//!
//! A [`Grid`] holds walls, weights and a [`Topology`], and [`Rules`] say how to move on it. A
//! [`Map`] joins the two and keeps the tables that all solvers need. A [`Solver`] is prepared for a
//! map, and an [`Engine`] puts the common checks in front of it. Queries only read those; what they
//! write goes into a thread's [`Workspace`]. [`search`] is the one tuned best-first loop and its
//! parts.
//!
//! This crate reads no clock and opens no file. Most users want the `gridpath` crate instead.

mod agent;
pub mod any_angle;
mod error;
mod ground;
mod map;
pub mod prelude;
mod regions;
pub mod search;
#[cfg(feature = "serde")]
mod serial;
mod solving;
mod walking;

pub use agent::{Agent, Inflation};
pub use error::{Error, LoadError, Role, Unsupported};
pub use ground::edit::{Edit, Fill};
pub use ground::grid::Grid;
pub use ground::hexagons::Hexagons;
pub use ground::legend::{Legend, TILE_ID_MASK, Terrain};
pub use ground::links::{Link, LinkCost, Links};
pub use ground::point::Point;
pub use ground::rect::Rect;
pub use ground::script::{Patch, Step};
pub use ground::topology::Topology;
pub use ground::value::{Precision, Value, parse_number};
pub use ground::weight::{Weight, WeightUnit};
pub use map::Map;
pub use regions::{Reach, Regions};
pub use solving::abilities::{Abilities, Weights};
pub use solving::backend::{Backend, Goals, Prepared, Progress, Request, SolverInfo};
pub use solving::engine::{Choice, Engine};
pub use solving::field::Field;
pub use solving::observer::{Counters, Expansion, Observer, Trace};
pub use solving::setup::{Budget, Purpose, Setup};
pub use solving::solver::Solver;
pub use solving::workspace::{Identity, Memories, Searcher, Workspace, bytes_of};
pub use walking::blockers::{Blocked, Blockers};
pub use walking::cost::{Cost, Tick};
pub use walking::footprint::Footprint;
pub use walking::metric::Metric;
pub use walking::moves;
pub use walking::passage::{Edge, Passage};
pub use walking::path::{Path, Stride};
pub use walking::rules::{Corners, Moves, Rules, StepCosts};
pub use walking::tariff::{TOO_DEAR, weight_of_step};
