//! What is asked of a map: scenarios, queries and edits, and finding their files.

pub(crate) mod discover;
pub(crate) mod dynamic;
pub(crate) mod queries;
pub(crate) mod scenario;
