use std::sync::Mutex;

use gridpath::{Error, Goal, Outcome, Path, Pathfinder, Rect, Search};
use pyo3::prelude::*;

use crate::cells::{self, Cell, CellArray, Cells};

#[pyclass(frozen, module = "pygridpath._native")]
pub(crate) struct Blockers(gridpath::Blockers);

#[pymethods]
impl Blockers {
    #[new]
    fn new(cells: Cells) -> Self {
        Self(cells.0.into_iter().collect())
    }
}

pub(crate) fn blockers(avoid: Option<&Blockers>) -> Option<&gridpath::Blockers> {
    avoid.map(|blockers| &blockers.0)
}

#[pyclass(frozen, module = "pygridpath._native")]
pub(crate) struct Query {
    pub(crate) core: gridpath::Query,
    avoided: Option<gridpath::Blockers>,
    is_smoothed: bool,
    /// What it has reached, once it has been resumed.
    pub(crate) search: Mutex<Option<Search>>,
}

#[pymethods]
impl Query {
    /// `goals` is one cell, or an array of them. With `beside`, each is the top left of a rectangle
    /// of that shape.
    #[new]
    fn new(
        start: Cell,
        goals: &Bound<PyAny>,
        beside: Option<Cell>,
        closest: bool,
        avoid: Option<&Blockers>,
        smooth: bool,
    ) -> PyResult<Self> {
        let many = goals.cast::<numpy::PyArray2<i64>>().is_ok();
        let goals = if many {
            goals.extract::<Cells>()?.0
        } else {
            vec![goals.extract::<Cell>()?.0]
        };
        let goal = match beside {
            Some(Cell((width, height))) => Goal::Beside(
                goals
                    .into_iter()
                    .map(|corner| Rect::new(corner, width, height))
                    .collect(),
            ),
            None if many => Goal::Nearest(goals),
            None => Goal::Cell(goals[0]),
        };
        let query = gridpath::Query::to(start.0, goal)
            .or_closest_if(closest)
            .avoiding(blockers(avoid));
        Ok(Self {
            core: query,
            avoided: blockers(avoid).cloned(),
            is_smoothed: smooth,
            search: Mutex::default(),
        })
    }
}

/// An outcome's name, and if it has a path: the cost, the cells, the waypoints and the jumps.
pub(crate) type Answer<'py> = (
    &'static str,
    Option<(f64, CellArray<'py>, CellArray<'py>, Vec<usize>)>,
);

/// An outcome, with its path as the query wants it.
pub(crate) struct Finished(Outcome, Option<Path>);

impl Query {
    pub(crate) fn finish(&self, finder: &Pathfinder, outcome: Outcome) -> Result<Finished, Error> {
        let shown = |path: &Path| {
            if self.is_smoothed {
                finder.smooth(path, self.avoided.as_ref())
            } else {
                Ok(path.clone())
            }
        };
        let shown = outcome.path().map(shown).transpose()?;
        Ok(Finished(outcome, shown))
    }
}

impl Finished {
    pub(crate) fn into_answer(self, py: Python<'_>) -> PyResult<Answer<'_>> {
        let Some((path, shown)) = self.0.path().zip(self.1) else {
            return Ok((self.0.name(), None));
        };
        let (cells, waypoints) = (
            cells::array(py, path.cells())?,
            cells::array(py, shown.waypoints().iter().copied())?,
        );
        Ok((
            self.0.name(),
            Some((
                shown.cost().to_f64(),
                cells,
                waypoints,
                shown.jumps().to_vec(),
            )),
        ))
    }
}
