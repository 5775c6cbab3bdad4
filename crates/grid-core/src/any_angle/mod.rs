//! The geometry of [`Moves::Any`](crate::Moves::Any).
//!
//! An agent's position is a point of the plane, and whole coordinates form a *lattice*. A square
//! agent may be wherever it overlaps no wall. A point may be anywhere on the floor and its edges, but
//! may not pass a *pinch*, where two walls meet at their corners.
//!
//! A shortest path bends only at *corners*: the lattice points where a wall fills one of the four
//! quadrants, and the ways along both its sides are open. It meets a corner *tangentially*, on a line
//! that does not cut into that quadrant, and turns toward the wall.

mod corners;
mod scan;
mod sight;
mod space;
pub(crate) mod spot;
mod table;
mod viewers;

pub use corners::{Sides, Walls};
pub use scan::Reached;
pub use sight::{is_clear, keeps_between_centres, walk_along};
pub use spot::{Position, Spot, ticks_of, write_path};
pub use table::{Corner, CornerTable, Sighting};
pub use viewers::Viewers;
