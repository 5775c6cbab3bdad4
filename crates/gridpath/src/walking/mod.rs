//! Paths that have been found: whether they can be walked, at what cost, and how to smooth them.

mod any_angle;
mod legs;
pub(crate) mod line;
mod smooth;
mod stored;
