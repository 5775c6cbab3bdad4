use std::fmt;

use crate::Value;
use crate::ground::point::{MAX_CELLS, MAX_SIDE, Point};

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
    /// A cell's weight is 0, which may mark a wall or the cheapest ground. `least` is the least
    /// weight that fits among the map's others.
    Weightless { least: f64 },
    /// A cell holds an infinity or not-a-number, and the legend does not say what that means.
    NotFinite(f64),
    /// One of many cells is at fault.
    AtCell { cell: Point, cause: Box<Error> },
    /// A path cannot be walked between two of its cells on the map as it stands.
    NoWay { from: Point, to: Point },
    /// The heaviest floor weighs over a million times the lightest, and not all weights are whole
    /// thousandths.
    WeightRange { lightest: f64, heaviest: f64 },
    /// The answer's cost is too large to hold exactly.
    Overflow,
    /// The solver cannot serve this map or these rules exactly.
    Unsupported { solver: String, reason: Unsupported },
    /// A name, such as that of a solver or a corner rule, is none of those that are `allowed`.
    UnknownName {
        what: &'static str,
        given: String,
        allowed: String,
    },
    /// A number is not among those that are `allowed`.
    OutOfRange {
        what: &'static str,
        given: f64,
        allowed: &'static str,
    },
    /// A list, or a row of a map, does not have the length that it must.
    Length {
        what: String,
        given: usize,
        expected: usize,
    },
    /// Two options, or an option and the map, do not go together.
    Conflict {
        what: &'static str,
        why: &'static str,
    },
    /// A legend gives a value two meanings.
    TwoMeanings(Value),
    /// The cells of a barrier do not share a side.
    NotNeighbours { from: Point, to: Point },
    /// A link leads to its own cell.
    LinkToItself(Point),
    /// A saved index cannot be used.
    Index(LoadError),
    /// The observer gave up on the search.
    Abandoned,
}

impl Error {
    /// The one of `all` that prints as `given`.
    pub(crate) fn find_named<T: fmt::Display + Copy>(
        what: &'static str,
        given: &str,
        all: &[T],
    ) -> Result<T, Self> {
        let names: Vec<String> = all.iter().map(T::to_string).collect();
        let place = names.iter().position(|name| name == given);
        place
            .map(|place| all[place])
            .ok_or_else(|| Self::unknown(what, given, &names))
    }

    /// The message, with each cell as `name` calls it. It prints with `x,y`.
    pub fn worded(&self, name: &dyn Fn(Point) -> String) -> String {
        match *self {
            Self::Size { width, height } => format!(
                "a map of {width}x{height} cells is outside the limits: 1 to {MAX_SIDE} cells a \
                 side and at most {MAX_CELLS} in all"
            ),
            Self::Outside {
                role,
                cell,
                width,
                height,
            } => format!(
                "{role} {} is outside the map, whose width is {width} and height {height}",
                name(cell)
            ),
            Self::Wall { role, cell } => format!("{role} {} is a wall", name(cell)),
            Self::NoRoom { role, cell, size } => format!(
                "{role} {} has no room for an agent of {size}x{size} cells",
                name(cell)
            ),
            Self::TooNear { role, cell } => format!(
                "{role} {} is nearer than the agent's radius to a wall or the map's edge",
                name(cell)
            ),
            Self::Weight(weight) => {
                format!("the weight {weight} is not a number above 0, from 1e-15 to 1e15")
            }
            Self::Weightless { least } => format!(
                "the weight 0 is not above 0. Such cells may be walls. If they are the cheapest \
                 ground, the least weight that fits is {least}"
            ),
            Self::NotFinite(number) => format!(
                "{number} is not a finite number, and is named neither as a wall nor with a weight"
            ),
            Self::AtCell { cell, ref cause } => {
                format!("cell {}: {}", name(cell), cause.worded(name))
            }
            Self::NoWay { from, to } => format!("no way leads from {} to {}", name(from), name(to)),
            Self::WeightRange { lightest, heaviest } => format!(
                "the weights run from {lightest} to {heaviest}, and exact costs need the heaviest \
                 to be at most a million times the lightest"
            ),
            Self::Overflow => {
                "the cost is too large to hold exactly: lower the weights or step costs".to_owned()
            }
            Self::Unsupported {
                ref solver,
                ref reason,
            } => format!("{solver} cannot serve this map: {reason}"),
            Self::UnknownName {
                what,
                ref given,
                ref allowed,
            } => format!("{what} must be {allowed}, not `{given}`"),
            Self::OutOfRange {
                what,
                given,
                allowed,
            } => format!("{what} must be {allowed}, not {given}"),
            Self::Length {
                ref what,
                given,
                expected,
            } => format!("{what} must have the length {expected}, not {given}"),
            Self::Conflict { what, why } => format!("{what} {why}"),
            Self::TwoMeanings(ref value) => format!("the value `{value}` is given two meanings"),
            Self::NotNeighbours { from, to } => format!(
                "a barrier must lie between two cells that share a side, and {} and {} do not",
                name(from),
                name(to)
            ),
            Self::LinkToItself(cell) => {
                format!("a link must lead to another cell than {}", name(cell))
            }
            Self::Index(error) => error.to_string(),
            Self::Abandoned => "the search was abandoned".to_owned(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&|(x, y)| format!("{x},{y}")))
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
    /// It is that of another solver than the one that was named.
    OtherSolver,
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
            Self::OtherSolver => f.write_str("this index is for another solver"),
            Self::OtherMap => f.write_str("the index is stale: it was built for a different map"),
            Self::OtherRules => {
                f.write_str("the index was built for different rules (moves, corners or costs)")
            }
        }
    }
}

impl std::error::Error for LoadError {}

/// What solvers and front ends need of an [`Error`], and users do not.
#[easy_ext::ext(ErrorParts)]
#[allow(clippy::return_self_not_must_use)]
pub impl Error
where
    Self: Sized,
{
    /// The refusal of a name that is not among those `allowed`.
    fn unknown(what: &'static str, given: &str, allowed: &[impl AsRef<str>]) -> Self {
        let mut names: Vec<&str> = allowed.iter().map(AsRef::as_ref).collect();
        let last = names.pop().unwrap_or("left out");
        let allowed = if names.is_empty() {
            last.to_owned()
        } else {
            format!("{} or {last}", names.join(", "))
        };
        Self::UnknownName {
            what,
            given: given.to_owned(),
            allowed,
        }
    }

    /// Refuses `what` unless it has the `expected` length.
    fn check_length(what: impl fmt::Display, given: usize, expected: usize) -> Result<(), Self> {
        if given == expected {
            Ok(())
        } else {
            Err(Self::Length {
                what: what.to_string(),
                given,
                expected,
            })
        }
    }

    /// The same, as the fault of one cell among many.
    fn at(self, cell: Point) -> Self {
        Self::AtCell {
            cell,
            cause: Box::new(self),
        }
    }
}
