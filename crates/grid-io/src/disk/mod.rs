//! Reading and writing whole files.

pub(crate) mod files;
pub(crate) mod references;
pub(crate) mod saving;
