//! The WebAssembly side of the npm package. The files in `ts` check the arguments and give the
//! public interface.
//!
//! Cells cross the boundary as flat `x, y` pairs.
#![allow(missing_docs, reason = "the files in `ts` document the interface")]

mod cells;
pub mod field;
pub mod finder;
mod memory;
pub mod options;
#[cfg(feature = "playground")]
pub mod playground;
pub mod query;
pub mod world;
