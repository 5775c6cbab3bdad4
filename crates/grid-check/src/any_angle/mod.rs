//! The oracle and the validator for paths at any angle. What is legal is decided in whole numbers.

mod lines;
mod oracle;
mod shadows;

pub use lines::is_open_line;
pub(crate) use lines::{slack, validate};
pub(crate) use oracle::LineOracle;
