use grid_core::any_angle::Position;
use grid_core::prelude::*;
use grid_core::{Blockers, Point, Rect};

use crate::Path;

/// Where a [`Query`] should end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// This cell. It is an error if that is a wall, unless the query asks for the closest cell.
    Cell(Point),
    /// The cheapest of these. Those that are walls or cut off are passed over.
    Nearest(Vec<Point>),
    /// The cheapest place where the agent neighbours one of these, which may be walls.
    Beside(Vec<Rect>),
    /// As `Cell`, for a path at any angle that ends between the cells.
    Position(Position),
    /// As `Nearest`, likewise.
    NearestPosition(Vec<Position>),
}

/// What to search for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
#[non_exhaustive]
pub struct Query {
    /// Where the path begins.
    pub start: Point,
    /// What takes its place, for a path at any angle that begins between the cells.
    pub start_position: Option<Position>,
    /// Where it should end.
    pub goal: Goal,
    /// See [`avoiding`](Self::avoiding).
    pub blockers: Option<Blockers>,
    /// See [`or_closest`](Self::or_closest).
    pub closest: bool,
    /// See [`budget`](Self::budget()).
    pub budget: Option<u64>,
    /// Whether the path is [smoothed](crate::Pathfinder::smooth), clear of the blockers.
    pub smooth: bool,
}

impl Query {
    /// A path from `start` to any kind of goal.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let mut query = Query::to((0, 0), Goal::Nearest(vec![(7, 7), (2, 0)]));
    /// query.smooth = true;
    /// assert_eq!(finder.search(&query)?.path().map(|path| path.cells().count()), Some(3));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to(start: Point, goal: Goal) -> Self {
        Self {
            start,
            start_position: None,
            goal,
            blockers: None,
            closest: false,
            budget: None,
            smooth: false,
        }
    }

    /// A path from `start` to `goal`.
    pub fn new(start: Point, goal: Point) -> Self {
        Self::to(start, Goal::Cell(goal))
    }

    /// A path at any angle between two positions, which need not be cells.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(8, 8)?, Rules::ANY)?;
    /// let query = Query::between(Position::new(0.5, 0.25)?, Position::new(3.5, 4.25)?);
    /// let outcome = finder.search(&query)?;
    /// let path = outcome.path().expect("the map is empty");
    /// assert!(path.positions().eq([(0.5, 0.25), (3.5, 4.25)]) && path.cost().to_f64() == 5.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn between(start: Position, goal: Position) -> Self {
        Self {
            start_position: Some(start),
            ..Self::to(start.cell(), Goal::Position(goal))
        }
    }

    /// A path to the cheapest of `goals`. Those that are walls or cut off are passed over.
    pub fn nearest(start: Point, goals: impl IntoIterator<Item = Point>) -> Self {
        Self::to(start, Goal::Nearest(goals.into_iter().collect()))
    }

    /// A path up to `target`, a cell or a [`Rect`] such as a tree or a building. It ends on the
    /// cheapest floor that neighbours the target under the moves.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::from_fn(9, 1, |x, _| x == 6)?, Rules::FOUR)?;
    /// let outcome = finder.search(&Query::beside((0, 0), (6, 0)))?;
    /// assert_eq!(outcome.path().map(Path::waypoints), Some(&[(0, 0), (5, 0)][..]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn beside(start: Point, target: impl Into<Rect>) -> Self {
        Self::to(start, Goal::Beside(vec![target.into()]))
    }

    /// Treats `blockers` as walls, the corner rule included. No cell under the agent at its start
    /// is blocked, so a unit may be among its own blockers. A blocked goal cannot be reached.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(3, 2)?, Rules::FOUR)?;
    /// let units = Blockers::from_iter([(0, 0), (1, 0)]);
    /// let outcome = finder.search(&Query::new((0, 0), (2, 0)).avoiding(&units))?;
    /// assert_eq!(outcome.path().map(|path| path.cost().to_f64()), Some(4.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn avoiding<'a>(self, blockers: impl Into<Option<&'a Blockers>>) -> Self {
        Self {
            blockers: blockers.into().cloned(),
            ..self
        }
    }

    /// If no goal can be reached, ends at the reachable cell closest to one, as
    /// [`Outcome::Partial`].
    ///
    /// Closeness is the rules' distance on an empty map. Ties go to the cheaper path, then the
    /// lowest `y` and `x`.
    pub fn or_closest(self) -> Self {
        Self {
            closest: true,
            ..self
        }
    }

    /// Stops after this many expansions of A*, whichever solver the finder holds, as
    /// [`Outcome::OverBudget`]. In a [`Search`](crate::Search) it limits each call of `resume`.
    ///
    /// Looking for the closest cell counts one expansion for each square of up to 16x16 cells.
    pub fn budget(self, expansions: impl Into<Option<u64>>) -> Self {
        Self {
            budget: expansions.into(),
            ..self
        }
    }
}

/// How a [`Query`] ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// A shortest path to a goal.
    Found(Path),
    /// A shortest path to the closest cell. Only [`Query::or_closest`] gives this.
    Partial(Path),
    /// The budget ran out. The path leads to the explored cell that is nearest a goal.
    OverBudget(Path),
    /// No goal can be reached.
    NoPath,
}

impl Outcome {
    /// The path, whole or partial.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Found(path) | Self::Partial(path) | Self::OverBudget(path) => Some(path),
            Self::NoPath => None,
        }
    }

    pub(super) fn path_mut(&mut self) -> Option<&mut Path> {
        match self {
            Self::Found(path) | Self::Partial(path) | Self::OverBudget(path) => Some(path),
            Self::NoPath => None,
        }
    }

    /// `found`, `partial`, `over-budget` or `no-path`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Found(_) => "found",
            Self::Partial(_) => "partial",
            Self::OverBudget(_) => "over-budget",
            Self::NoPath => "no-path",
        }
    }
}
