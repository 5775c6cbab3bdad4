//! The options that a solver is prepared with.

/// The limits of an index. Work is counted and not timed, so the same maps build on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Budget {
    /// The most bytes in the finished index. A build may need a few times that.
    pub memory_bytes: u64,
    /// The most steps of work: entries read, edges followed and heap operations.
    pub work: u64,
}

impl Budget {
    /// What `hub` has unless it is given another. Labels that would be larger take long to build.
    pub const FOR_LABELS: Self = Self {
        memory_bytes: 128 << 20,
        work: 3_000_000_000,
    };
}

/// It allows every solver at least what it has without one: 768 MiB, which holds `block`'s tables
/// for 2048x2048 cells of any weights, and 3 billion steps.
impl Default for Budget {
    fn default() -> Self {
        Self {
            memory_bytes: 768 << 20,
            ..Self::FOR_LABELS
        }
    }
}

/// The queries that a finder is for, which decides how much it is worth preparing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// Many, on a map that may be edited.
    #[default]
    ManyQueries,
    /// One, which cannot repay any tables. Further queries work, but more slowly.
    OneQuery,
    /// Very many, on a map that will not change, so that an index pays. An edit drops the index.
    StaticMap,
}

/// The options of a preparation. A solver takes those that it has a use for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// One of the solver's variants, if the user named one.
    pub variant: Option<&'static str>,
    /// The limits of its index, if the user set any.
    pub budget: Option<Budget>,
    /// What it is prepared for.
    pub purpose: Purpose,
}
