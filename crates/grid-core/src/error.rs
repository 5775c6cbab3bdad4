use std::fmt;

use crate::{Grid, Point, Unsupported};

/// What a cell was named as, for error messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The start of a query.
    Start,
    /// A goal of a query.
    Goal,
    /// A cell being edited.
    Cell,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "the start",
            Self::Goal => "the goal",
            Self::Cell => "the cell",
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
    Outside { role: Role, cell: Point, width: usize, height: usize },
    /// An endpoint is a wall.
    Wall { role: Role, cell: Point },
    /// An agent larger than one cell overlaps a wall or the map's edge at an endpoint.
    NoRoom { role: Role, cell: Point, size: usize },
    /// A weight is not between 0.001 and 65535.
    Weight(f64),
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
                "a map of {width}x{height} cells is outside the limits: 1 to {} cells a side and at most {} in all",
                Grid::MAX_SIDE,
                Grid::MAX_CELLS
            ),
            Self::Outside { role, cell: (x, y), width, height } => {
                write!(f, "{role} {x},{y} is outside the map, whose width is {width} and height {height}")
            }
            Self::Wall { role, cell: (x, y) } => write!(f, "{role} {x},{y} is a wall"),
            Self::NoRoom { role, cell: (x, y), size } => {
                write!(f, "{role} {x},{y} has no room for an agent of {size}x{size} cells")
            }
            Self::Weight(weight) => write!(f, "the weight {weight} is not between 0.001 and 65535"),
            Self::Overflow => f.write_str("the cost is too large to hold exactly: lower the weights or step costs"),
            Self::Unsupported { solver, reason } => write!(f, "{solver} cannot serve this map: {reason}"),
            Self::Invalid(why) => f.write_str(why),
            Self::Abandoned => f.write_str("the search was abandoned"),
        }
    }
}

impl std::error::Error for Error {}
