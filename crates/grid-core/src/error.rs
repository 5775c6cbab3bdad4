use std::fmt;

use crate::point::{MAX_CELLS, MAX_SIDE, Point};

/// What a cell was named as, for error messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The start of a query.
    Start,
    /// A goal of a query.
    Goal,
    /// A cell being edited.
    Cell,
    /// A cell that a query avoids.
    Blocker,
    /// One side of a barrier.
    BarrierEnd,
    /// One end of a link.
    LinkEnd,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "the start",
            Self::Goal => "the goal",
            Self::Cell => "the cell",
            Self::Blocker => "the blocker",
            Self::BarrierEnd => "the barrier's cell",
            Self::LinkEnd => "the link's end",
        })
    }
}

/// Why a grid, an edit or a query was refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
pub enum Error {
    /// The grid is empty or past the size limits.
    Size { width: usize, height: usize },
    /// A cell lies outside the map.
    Outside {
        role: Role,
        cell: Point,
        width: usize,
        height: usize,
    },
    /// An endpoint is a wall.
    Wall { role: Role, cell: Point },
    /// An agent larger than one cell overlaps a wall or the map's edge at an endpoint.
    NoRoom {
        role: Role,
        cell: Point,
        size: usize,
    },
    /// A round agent overlaps a wall or the map's edge at an endpoint.
    TooNear { role: Role, cell: Point },
    /// A weight is not between 10⁻¹⁵ and 10¹⁵.
    Weight(f64),
    /// The heaviest floor weighs over a million times the lightest, and not all weights are whole
    /// thousandths.
    WeightRange { lightest: f64, heaviest: f64 },
    /// The answer's cost is past [`Cost::MAX_TICKS`](crate::Cost::MAX_TICKS).
    Overflow,
    /// The solver cannot serve this map or these rules exactly.
    Unsupported { solver: String, reason: Unsupported },
    /// A name or setting is not valid. The text says which, and what is allowed.
    Invalid(String),
    /// The observer gave up on the search.
    Abandoned,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { width, height } => write!(
                f,
                "a map of {width}x{height} cells is outside the limits: 1 to {MAX_SIDE} cells a \
                 side and at most {MAX_CELLS} in all"
            ),
            Self::Outside {
                role,
                cell: (x, y),
                width,
                height,
            } => {
                write!(
                    f,
                    "{role} {x},{y} is outside the map, whose width is {width} and height {height}"
                )
            }
            Self::Wall { role, cell: (x, y) } => write!(f, "{role} {x},{y} is a wall"),
            Self::NoRoom {
                role,
                cell: (x, y),
                size,
            } => {
                write!(
                    f,
                    "{role} {x},{y} has no room for an agent of {size}x{size} cells"
                )
            }
            Self::TooNear { role, cell: (x, y) } => write!(
                f,
                "{role} {x},{y} is nearer than the agent's radius to a wall or the map's edge"
            ),
            Self::Weight(weight) => write!(
                f,
                "the weight {weight} is not a number above 0, from 1e-15 to 1e15"
            ),
            Self::WeightRange { lightest, heaviest } => write!(
                f,
                "the weights run from {lightest} to {heaviest}, and exact costs need the heaviest \
                 to be at most a million times the lightest"
            ),
            Self::Overflow => f.write_str(
                "the cost is too large to hold exactly: lower the weights or step costs",
            ),
            Self::Unsupported { solver, reason } => {
                write!(f, "{solver} cannot serve this map: {reason}")
            }
            Self::Invalid(why) => f.write_str(why),
            Self::Abandoned => f.write_str("the search was abandoned"),
        }
    }
}

impl std::error::Error for Error {}

/// Why a solver cannot serve a map exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported(pub String);

impl From<&str> for Unsupported {
    fn from(reason: &str) -> Self {
        Self(reason.to_owned())
    }
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unsupported {}

/// Why a saved index was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// It does not begin as an index does.
    NotAnIndex,
    /// It has this format version, which is not known here.
    Version(u64),
    /// It is shorter than it says.
    Truncated,
    /// Its checksum or its structure is wrong.
    Damaged,
    /// It was built for other walls.
    OtherMap,
    /// It was built for other rules.
    OtherRules,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAnIndex => f.write_str("this is not a gridpath index"),
            Self::Version(version) => write!(
                f,
                "the index has format version {version}, which needs a later gridpath"
            ),
            Self::Truncated => f.write_str("the index is truncated: build it again"),
            Self::Damaged => f.write_str("the index is damaged: build it again"),
            Self::OtherMap => f.write_str("the index is stale: it was built for a different map"),
            Self::OtherRules => {
                f.write_str("the index was built for different rules (moves, corners or costs)")
            }
        }
    }
}

impl std::error::Error for LoadError {}
