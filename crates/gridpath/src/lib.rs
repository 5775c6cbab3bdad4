//! Exact shortest paths on 2D grids.
//!
//! Make a [`Grid`], choose the [`Rules`], and ask a [`Pathfinder`]. It picks the fastest solver for
//! the map.
//!
//! ```
//! use gridpath::{Grid, Pathfinder, Rules};
//!
//! let tiles = [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]];
//! let grid = Grid::from_fn(4, 3, |x, y| tiles[y][x] != 0)?; // true is a wall
//! let mut finder = Pathfinder::new(grid, Rules::default())?; // 8 moves, no corner cutting
//!
//! let path = finder.find((0, 1), (3, 0))?.expect("the cells are connected");
//! assert_eq!(path.waypoints(), [(0, 1), (0, 0), (3, 0)]);
//! assert_eq!(path.cost().to_string(), "4");
//!
//! finder.set_wall((1, 0), true)?; // the next query sees it
//! assert_eq!(finder.find((0, 1), (3, 0))?.map(|path| path.cells().count()), Some(7));
//! # Ok::<(), gridpath::Error>(())
//! ```
//!
//! | To get | Call |
//! | --- | --- |
//! | Microsecond queries on a map that never changes | [`Pathfinder::for_static_map`] |
//! | No allocation | [`Pathfinder::find_into`] |
//! | The nearest of many goals, or the closest cell to a blocked one | [`Pathfinder::search`] |
//! | A path around other units, or up to a tree | [`Query::avoiding`], [`Query::beside`] |
//! | Ledges, portals and stairs | [`Pathfinder::set_barrier`], [`Pathfinder::set_link`] |
//! | Hexagons | [`Grid::set_hexagons`] |
//! | Several kinds of unit on one map | [`World`] |
//! | Whether a path is still good | [`Pathfinder::remaining_cost`] |
//! | A search spread over frames | [`Pathfinder::resume`] |
//! | A flow field for a crowd | [`Pathfinder::distance_field`] |
//! | A movement range | [`Pathfinder::movement_range`] |
//! | The costs among many cells | [`Pathfinder::cost_matrix`] |
//! | The shortest path at any angle | [`Rules::ANY`], [`Query::between`] |
//! | Straighter paths among weights | [`Pathfinder::smooth`] |
//! | Large or round agents, a named solver or a saved index | [`Pathfinder::builder`] |
//! | Many threads | [`Pathfinder::find_shared`], [`Pathfinder::search_in`] or `find_batch` |
//! | A solver of your own | [`SolverChoice::own`] |
//!
//! Cells are `(x, y)` from the top left. Costs are exact integers, so every platform gives the same
//! answer.
//!
//! Each solver is a Cargo feature: `array`, `block`, `jps`, `flood`, `hub` and `taut`. So is `trace`.
//! These
//! are on by default, and the automatic choice is among the solvers that are on. The others are
//! `rayon`, `serde`, `io` (map files and index files) and `reference` (`naive`, `heap` and `theta`).

#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(clippy::missing_errors_doc)]

mod auto;
#[cfg(feature = "rayon")]
mod batch;
mod builder;
mod choice;
mod editing;
mod field;
mod finder;
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod front_end;
mod matrix;
mod options;
mod path;
#[cfg(feature = "rayon")]
mod pool;
mod query;
mod questions;
#[cfg(feature = "serde")]
mod saved;
mod solvers;
mod walking;
mod world;

/// What a [solver of your own](SolverChoice::own) is written with.
pub mod solver {
    pub use grid_core::{Abilities, Expansion, Map, Observer, Path, Searcher, Solver, Weights};
}

pub use grid_core::any_angle::Position;
pub use grid_core::{
    Agent, Blockers, Budget as IndexBudget, Corners, Cost, Edit, Error, Fill, Grid, Hexagons,
    Inflation, Legend, Link, LinkCost, LoadError, Moves, Point, Purpose, Rect, Role, Rules,
    StepCosts, Stride, Unsupported, Value, Weight, Workspace,
};
/// Map, scenario and query files.
#[cfg(feature = "io")]
pub use grid_io as io;

pub use crate::builder::Builder;
pub use crate::choice::SolverChoice;
pub use crate::field::{DistanceField, FieldQuery};
pub use crate::finder::Pathfinder;
pub use crate::path::Path;
#[cfg(feature = "trace")]
pub use crate::query::Trace;
pub use crate::query::{Goal, Outcome, Query, Search};
pub use crate::world::{Profile, ProfileId, World};
