//! What a solver is, and the engine that holds one.

pub(crate) mod abilities;
pub(crate) mod backend;
pub(crate) mod engine;
pub(crate) mod field;
pub(crate) mod needs;
pub(crate) mod observer;
pub(crate) mod prefetch;
pub(crate) mod setup;
pub(crate) mod solver;
pub(crate) mod workspace;
