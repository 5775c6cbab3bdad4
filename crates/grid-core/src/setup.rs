//! What a solver declares about itself, and what it is given to prepare with.

use std::fmt;

use crate::{Map, Point, Rect, Unsupported};

/// The weights that a solver can serve exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weights {
    /// Only maps whose floor all weighs 1.
    Uniform,
    /// Whole thousandths from 0.001 to 65535, so that
    /// [`Weight::thousandths`](crate::Weight::thousandths) is exact.
    Thousandths,
    /// Any. It prices steps by [`Grid::weight_units`](crate::Grid::weight_units), in sums that
    /// saturate.
    Any,
}

/// The goals that a solver takes in one [`Request`](crate::Request). Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goals {
    /// One.
    One,
    /// One, and so much faster than single steps that a few are best asked in turn.
    OneQuickly,
    /// Any within a square of [`CLUSTER_SIDE`](Self::CLUSTER_SIDE) cells. Among equals it may end
    /// at any.
    Clustered,
    /// Any. Among equals it ends at the first.
    Any,
}

impl Goals {
    /// The side of the square that holds clustered goals.
    pub const CLUSTER_SIDE: usize = 64;

    /// Whether one request may have all of `goals`.
    pub fn allow(self, goals: &[Point]) -> bool {
        match self {
            _ if goals.len() < 2 => goals.len() == 1,
            Self::One | Self::OneQuickly => false,
            Self::Clustered => {
                let around = Rect::around(goals.iter().copied());
                around.width.max(around.height) <= Self::CLUSTER_SIDE
            }
            Self::Any => true,
        }
    }
}

/// What a solver serves. The [`Engine`](crate::Engine) asks nothing else of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Abilities {
    /// The weights that it serves.
    pub weights: Weights,
    /// Whether it follows edits.
    pub follows_edits: bool,
    /// The goals that it takes at once.
    pub goals: Goals,
    /// Whether it takes a [`Request`](crate::Request) with blockers.
    pub avoids_blockers: bool,
    /// Whether it serves barriers, links and hexagons, as [`Passage`](crate::Passage) gives them.
    pub any_topology: bool,
}

impl Abilities {
    /// A solver that serves these weights, follows edits, and takes one goal at a time.
    pub const fn new(weights: Weights) -> Self {
        Self {
            weights,
            follows_edits: true,
            goals: Goals::One,
            avoids_blockers: false,
            any_topology: false,
        }
    }

    /// It cannot follow edits.
    pub const fn without_edits(self) -> Self {
        Self {
            follows_edits: false,
            ..self
        }
    }

    /// It takes these goals.
    pub const fn with_goals(self, goals: Goals) -> Self {
        Self { goals, ..self }
    }

    /// It avoids blockers.
    pub const fn with_blockers(self) -> Self {
        Self {
            avoids_blockers: true,
            ..self
        }
    }

    /// It serves barriers, links and hexagons.
    pub const fn with_any_topology(self) -> Self {
        Self {
            any_topology: true,
            ..self
        }
    }

    /// Refuses a map that they do not cover.
    #[inline]
    pub fn check(self, map: &Map) -> Result<(), Unsupported> {
        if !self.any_topology && !map.is_plain() {
            let features = map.grid().topology().features().join(" or ");
            return Err(Unsupported(format!("it needs a map without {features}")));
        }
        match self.weights {
            Weights::Uniform => map.grid().check_uniform(),
            Weights::Thousandths if !map.grid().has_whole_thousandths() => {
                Err("it needs weights that are whole thousandths from 0.001 to 65535".into())
            }
            _ => Ok(()),
        }
    }
}

impl Unsupported {
    /// Refuses a map that has weights.
    pub fn unless_uniform(map: &Map) -> Result<(), Self> {
        map.grid().check_uniform()
    }
}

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
    /// What `hub` has unless it is given one. Labels that would be larger take long to build.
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

/// The options of a preparation. A solver takes those that it has a use for.
#[derive(Default)]
#[non_exhaustive]
pub struct Setup<'a> {
    /// One of the solver's [`VARIANTS`](crate::Solver::VARIANTS), if the user named one.
    pub variant: Option<&'static str>,
    /// The limits of its index, if the user set any.
    pub budget: Option<Budget>,
    /// Whether only one query will follow, so that tables cannot pay for themselves.
    pub is_for_one_query: bool,
    /// Hears how many parts of a long build are done, and how many there are.
    pub progress: Option<Box<dyn FnMut(usize, usize) + 'a>>,
}

impl Setup<'_> {
    /// Tells whoever listens that `done` of `total` parts are built.
    pub fn report(&mut self, done: usize, total: usize) {
        if let Some(progress) = &mut self.progress {
            progress(done, total);
        }
    }
}

impl fmt::Debug for Setup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup")
            .field("variant", &self.variant)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
