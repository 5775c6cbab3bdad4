use std::fmt;
use std::str::FromStr;

use crate::prelude::*;
use crate::{Error, Grid, Metric, Weight};

/// The integer lengths that stand for 1 and the square root of 2. Their ratio is right to 11
/// decimals.
pub(crate) const OCTILE_STRAIGHT: u32 = 470_832;
const OCTILE_DIAGONAL: u32 = 665_857;

/// How many ways a step may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    Four,
    /// The diagonals as well.
    #[default]
    Eight,
    /// Any direction, in straight lines between the cells.
    Any,
    /// `Any` as solvers see it for an agent of size 0, which is a point.
    #[doc(hidden)]
    AnyForPoint,
}

/// When a diagonal step may pass the corner of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Corners {
    /// Both side cells must be floor.
    #[default]
    Never,
    /// At least one side cell must be floor.
    OneWall,
    /// It may squeeze between two walls.
    Always,
}

/// The lengths of a straight and a diagonal step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StepCosts(Option<(u32, u32)>);

impl StepCosts {
    /// 1 and the square root of 2, held as the convergent 665857/470832.
    pub const OCTILE: Self = Self(None);

    /// Whole-number costs such as 10 and 14, with `straight <= diagonal <= 2 * straight`.
    ///
    /// # Errors
    ///
    /// If a length is out of range, or the diagonal is not from one to two straight steps.
    ///
    /// ```
    /// # use grid_core::*;
    /// let rules = Rules { costs: StepCosts::integer(10, 14)?, ..Rules::default() };
    /// assert_eq!(rules.costs.to_string(), "10/14");
    /// assert!(StepCosts::integer(10, 21).is_err()); // more than two straight steps
    /// # Ok::<(), Error>(())
    /// ```
    pub fn integer(straight: u32, diagonal: u32) -> Result<Self, Error> {
        let (what, given, allowed) = if !(1..=1_000_000).contains(&straight) {
            ("a straight step's cost", straight, "from 1 to 1000000")
        } else if !(straight..=2 * straight).contains(&diagonal) {
            (
                "a diagonal step's cost",
                diagonal,
                "from one to two straight steps",
            )
        } else {
            return Ok(Self(Some((straight, diagonal))));
        };
        Err(Error::OutOfRange {
            what,
            given: given.into(),
            allowed,
        })
    }
}

/// How to move on a grid. The default is 8 moves, no corner cutting and octile costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rules {
    /// 4 or 8 moves, or any angle.
    pub moves: Moves,
    /// The corner rule, which only matters with 8 moves.
    pub corners: Corners,
    /// The step costs.
    pub costs: StepCosts,
}

impl Rules {
    /// 4 moves at a cost of 1 each.
    pub const FOUR: Self = Self {
        moves: Moves::Four,
        corners: Corners::Never,
        costs: StepCosts::OCTILE,
    };

    /// Straight lines at any angle, which cost their length.
    pub const ANY: Self = Self {
        moves: Moves::Any,
        ..Self::FOUR
    };

    /// Whether the lengths of [`metric`](Self::metric) stand for 1 and the square root of 2.
    #[inline]
    pub(crate) fn is_octile(self) -> bool {
        self.moves != Moves::Four && self.costs == StepCosts::OCTILE
    }
}

/// Writes them in words, as in `8 moves, corners never, costs octile`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_any_angle() {
            return f.write_str("any angle");
        }
        write!(f, "{} moves", self.moves)?;
        if self.moves == Moves::Eight {
            write!(f, ", corners {}", self.corners)?;
        }
        write!(f, ", costs {}", self.costs)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Four => "4",
            Self::Eight => "8",
            Self::Any | Self::AnyForPoint => "any",
        })
    }
}

impl fmt::Display for Corners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Never => "never",
            Self::OneWall => "one-wall",
            Self::Always => "always",
        })
    }
}

impl fmt::Display for StepCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            None => f.write_str("octile"),
            Some((straight, diagonal)) => write!(f, "{straight}/{diagonal}"),
        }
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::find_named("moves", text, &[Self::Four, Self::Eight, Self::Any])
    }
}

impl FromStr for Corners {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::find_named("corners", text, &[Self::Never, Self::OneWall, Self::Always])
    }
}

impl FromStr for StepCosts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text == "octile" {
            return Ok(Self::OCTILE);
        }
        match text
            .split_once('/')
            .map(|(straight, diagonal)| (straight.parse(), diagonal.parse()))
        {
            Some((Ok(straight), Ok(diagonal))) => Self::integer(straight, diagonal),
            _ => Err(Error::unknown(
                "costs",
                text,
                &["octile", "two whole numbers such as 10/14"],
            )),
        }
    }
}

/// What solvers and front ends need of a [`Rules`], and users do not.
#[easy_ext::ext(RulesParts)]
pub impl Rules {
    /// Whether paths are lines at any angle, and not steps.
    #[inline]
    fn is_any_angle(&self) -> bool {
        matches!(self.moves, Moves::Any | Moves::AnyForPoint)
    }

    /// Refuses a grid that they have no meaning on, and weights that cannot be counted.
    fn check_grid(self, grid: &Grid) -> Result<(), Error> {
        grid.check_weights()?;
        grid.topology().check_rules(self)?;
        if !self.is_any_angle() {
            return Ok(());
        }
        let why = if self.corners != Corners::Never || self.costs != StepCosts::OCTILE {
            "cuts no corner and costs its length, so leave the corners and costs unset"
        } else if !grid.is_uniform() {
            "needs a map without weights: with them, smooth a path of 8 moves"
        } else if !grid.topology().is_plain() {
            "needs a map without barriers or links: with them, smooth a path of 8 moves"
        } else {
            return Ok(());
        };
        Err(Error::Conflict {
            what: "a path at any angle",
            why,
        })
    }

    /// The integer step lengths.
    #[inline]
    fn metric(self) -> Metric {
        let (straight, diagonal) = match (self.moves, self.costs.0) {
            (Moves::Four, costs) => costs.map_or((1, 2), |(straight, _)| (straight, 2 * straight)),
            (_, costs) => costs.unwrap_or((OCTILE_STRAIGHT, OCTILE_DIAGONAL)),
        };
        Metric {
            straight: straight.into(),
            diagonal: diagonal.into(),
        }
    }

    /// How many ticks make a cost of 1 on a map of whole thousandths. [`Tick`](crate::Tick) serves
    /// any map.
    #[inline]
    fn ticks_per_unit(self) -> u64 {
        let length = if self.is_octile() {
            OCTILE_STRAIGHT.into()
        } else {
            1
        };
        length * Weight::ONE.thousandths()
    }

    /// What a straight step onto plain floor costs: 1, or such as 10.
    fn straight_cost(self) -> f64 {
        if self.is_octile() {
            1.0
        } else {
            self.metric().straight as f64
        }
    }

    /// Whether a diagonal step may pass between two side cells of which `walls` are walls.
    fn allows_diagonal_past(self, walls: usize) -> bool {
        match (self.moves, self.corners) {
            (Moves::Four, _) | (_, Corners::Never) => walls == 0,
            (_, Corners::OneWall) => walls < 2,
            (_, Corners::Always) => true,
        }
    }
}
