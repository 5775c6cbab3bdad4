use grid_core::search::Flow;
use grid_core::{Blockers, Point};

/// Which costs a [`DistanceField`](crate::DistanceField) should hold.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct FieldQuery {
    pub(super) sources: Vec<Point>,
    pub(super) flow: Flow,
    pub(super) limit: Option<f64>,
    pub(super) blockers: Option<Blockers>,
}

impl FieldQuery {
    /// The costs *to* the nearest of `goals`. Those that are walls or blocked are passed over.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let query = FieldQuery::to([(0, 0), (7, 7)]).limit(1.0);
    /// assert_eq!(finder.field_in(&mut Workspace::new(), &query)?.cells().count(), 6);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to(goals: impl IntoIterator<Item = Point>) -> Self {
        Self {
            sources: goals.into_iter().collect(),
            flow: Flow::Inward,
            limit: None,
            blockers: None,
        }
    }

    /// The costs *from* `start`, which must be floor.
    pub fn range(start: Point) -> Self {
        Self {
            flow: Flow::Outward,
            ..Self::to([start])
        }
    }

    /// Leaves out the cells that cost more. The work is then in proportion to the area in range.
    pub fn limit(self, cost: impl Into<Option<f64>>) -> Self {
        Self {
            limit: cost.into(),
            ..self
        }
    }

    /// Treats `blockers` as walls. In a range, no cell under the agent at its start is blocked.
    pub fn avoiding<'a>(self, blockers: impl Into<Option<&'a Blockers>>) -> Self {
        Self {
            blockers: blockers.into().cloned(),
            ..self
        }
    }
}
