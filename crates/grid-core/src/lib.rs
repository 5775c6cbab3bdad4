//! The model that every gridpath solver shares.
//!
//! A [`Grid`] holds walls, weights and a [`Topology`], and [`Rules`] say how to move on it. A
//! [`Map`] joins the two and keeps the tables that all solvers need. A [`Solver`] is prepared for a
//! map, and an [`Engine`] puts the common checks in front of it. Queries only read those; what they
//! write goes into a thread's [`Workspace`]. [`search`] is the one tuned best-first loop and its
//! parts.
//!
//! This crate reads no clock and opens no file. Most users want the `gridpath` crate instead.

mod blockers;
mod cell;
mod cost;
mod direction;
mod edit;
mod engine;
mod error;
mod field;
mod footprint;
mod grid;
mod hexagons;
mod history;
mod legend;
mod links;
mod map;
mod metric;
pub mod moves;
mod neighbours;
mod observer;
mod passage;
mod path;
mod point;
mod prefetch;
mod rect;
mod regions;
mod rules;
pub mod search;
#[cfg(feature = "serde")]
mod serial;
mod setup;
mod solver;
mod spread;
mod steps;
mod topology;
mod value;
mod weight;
mod workspace;

pub use blockers::{Blocked, Blockers};
pub use cost::{Cost, Tick};
pub use edit::{Edit, Fill};
pub use engine::Engine;
pub use error::{Error, LoadError, Role, Unsupported};
pub use field::Field;
pub use footprint::Footprint;
pub use grid::Grid;
pub use hexagons::Hexagons;
pub use legend::{Legend, TILE_ID_MASK, Terrain};
pub use links::{Link, LinkCost, Links};
pub use map::Map;
pub use metric::Metric;
pub use observer::{Counters, Expansion, Observer, Trace};
pub use passage::{Edge, Passage};
pub use path::{Path, Stride};
pub use point::Point;
pub use rect::Rect;
pub use regions::{Region, Regions};
pub use rules::{Corners, Moves, Rules, StepCosts};
pub use setup::{Abilities, Budget, Goals, Setup, Weights};
pub use solver::{AnySolver, Request, Solver};
pub use topology::Topology;
pub use value::{Precision, Value, parse_number};
pub use weight::{Weight, WeightUnit};
pub use workspace::{Identity, Memories, Searcher, Workspace, bytes_of};
