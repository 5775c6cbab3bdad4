use std::sync::Mutex;

use gridpath::{Outcome, Path, Search, front_end};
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
        let goal = front_end::goal(goals, many, beside.map(|size| size.0).as_slice());
        let mut core = gridpath::Query::to(start.0, goal).avoiding(blockers(avoid));
        (core.closest, core.smooth) = (closest, smooth);
        Ok(Self {
            core,
            search: Mutex::default(),
        })
    }
}

/// An outcome's name, and if it has a path: the cost, the cells, the waypoints and the jumps.
pub(crate) type Answer<'py> = (
    &'static str,
    Option<(f64, CellArray<'py>, CellArray<'py>, Vec<usize>)>,
);

pub(crate) fn answer<'py>(py: Python<'py>, outcome: &Outcome) -> PyResult<Answer<'py>> {
    let parts = |path: &Path| -> PyResult<_> {
        let waypoints = cells::array(py, path.waypoints().iter().copied())?;
        Ok((
            path.cost().to_f64(),
            cells::array(py, path.cells())?,
            waypoints,
            path.jumps().to_vec(),
        ))
    };
    Ok((outcome.name(), outcome.path().map(parts).transpose()?))
}
