use grid_core::search::Cell;
use grid_core::{Error, Map, Point, Role};

use crate::Path;

/// Where a [`Query`] should end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// This cell. It is an error if that is a wall, unless the query asks for the closest cell.
    Cell(Point),
    /// The cheapest of these. Those that are walls or cut off are passed over.
    Nearest(Vec<Point>),
}

/// What to search for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Query {
    pub(super) start: Point,
    goal: Goal,
    pub(super) closest: bool,
    pub(super) budget: Option<u64>,
}

impl Query {
    /// A path from `start` to any kind of goal.
    pub fn to(start: Point, goal: Goal) -> Self {
        Self {
            start,
            goal,
            closest: false,
            budget: None,
        }
    }

    /// A path from `start` to `goal`.
    pub fn new(start: Point, goal: Point) -> Self {
        Self::to(start, Goal::Cell(goal))
    }

    /// A path to the cheapest of `goals`. Those that are walls or cut off are passed over.
    pub fn nearest(start: Point, goals: impl IntoIterator<Item = Point>) -> Self {
        Self::to(start, Goal::Nearest(goals.into_iter().collect()))
    }

    /// If no goal can be reached, ends at the reachable cell closest to one, as
    /// [`Outcome::Partial`].
    ///
    /// Closeness is the rules' distance on an empty map. Ties go to the cheaper path, then the
    /// lowest `y` and `x`.
    pub fn or_closest(self) -> Self {
        self.or_closest_if(true)
    }

    /// [`or_closest`](Self::or_closest), where that is a setting.
    pub fn or_closest_if(self, closest: bool) -> Self {
        Self { closest, ..self }
    }

    /// Stops after this many expansions of A*, whichever solver the finder holds, as
    /// [`Outcome::OverBudget`].
    ///
    /// Looking for the closest cell counts one expansion for each square of up to 16x16 cells.
    pub fn budget(self, expansions: impl Into<Option<u64>>) -> Self {
        Self {
            budget: expansions.into(),
            ..self
        }
    }

    pub(super) fn goals(&self) -> &[Point] {
        match &self.goal {
            Goal::Cell(cell) => std::slice::from_ref(cell),
            Goal::Nearest(cells) => cells,
        }
    }

    /// Refuses ends that are off the map, and those that must be floor and are not.
    pub(super) fn check(&self, map: &Map) -> Result<(), Error> {
        let grid = map.grid();
        grid.check_floor(Role::Start, self.start)?;
        match self.goal {
            Goal::Cell(cell) if !self.closest => grid.check_floor(Role::Goal, cell),
            _ => self
                .goals()
                .iter()
                .try_for_each(|&goal| grid.check_inside(Role::Goal, goal)),
        }
    }

    /// The goals that the start can reach, row by row and each once.
    pub(super) fn reachable_goals(&self, map: &Map) -> Vec<Cell> {
        let mut cells: Vec<Cell> = map.regions().with_exact_region(self.start, |region| {
            self.goals()
                .iter()
                .copied()
                .filter(|&goal| region.contains(goal))
                .map(Cell::new)
                .collect()
        });
        cells.sort_unstable();
        cells.dedup();
        cells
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
