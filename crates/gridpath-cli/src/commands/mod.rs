//! A file for each verb. Each `run` returns the exit status.

pub(crate) mod bench;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod field;
pub(crate) mod gate;
pub(crate) mod generate;
pub(crate) mod index;
pub(crate) mod pick;
pub(crate) mod show;
pub(crate) mod solve;
