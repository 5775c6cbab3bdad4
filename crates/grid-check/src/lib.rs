//! What gridpath's solvers are checked against.
//!
//! The [`Oracle`] and [`validate`] read only a grid's walls, weights, barriers, links and layout,
//! and the rules' fields. They share no neighbour code, tables or queue with the solvers, so that
//! one fault cannot hide in both.

mod any_angle;
pub mod conformance;
mod oracle;
mod random;
mod shrink;
mod validate;

pub use any_angle::is_open_line;
pub use oracle::Oracle;
pub use shrink::{Case, shrink};
pub use validate::{Fault, Route, judge, step_cost, validate};
