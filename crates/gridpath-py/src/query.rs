use std::sync::Mutex;

use gridpath::{Outcome, Path, Search, front_end};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use crate::cells::{self, Cell, CellArray, Cells};
use crate::errors::OrRaise;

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
        Ok(Self::with_options(
            gridpath::Query::to(start.0, goal),
            closest,
            avoid,
            smooth,
        ))
    }

    /// The same for ends that may lie between the cells, each as a row and a column.
    #[staticmethod]
    fn between(
        start: [f64; 2],
        goals: Vec<[f64; 2]>,
        many: bool,
        beside: Option<Cell>,
        closest: bool,
        avoid: Option<&Blockers>,
    ) -> PyResult<Self> {
        let goals: Vec<_> = goals
            .into_iter()
            .map(|[row, column]| (column, row))
            .collect();
        let query = front_end::query(
            (start[1], start[0]),
            &goals,
            many,
            beside.map(|size| size.0).as_slice(),
        );
        Ok(Self::with_options(query.or_raise()?, closest, avoid, false))
    }
}

impl Query {
    fn with_options(
        query: gridpath::Query,
        closest: bool,
        avoid: Option<&Blockers>,
        smooth: bool,
    ) -> Self {
        let mut core = query.avoiding(blockers(avoid));
        (core.closest, core.smooth) = (closest, smooth);
        Self {
            core,
            search: Mutex::default(),
        }
    }
}

/// An outcome's name, and if it has a path: the cost, the cells, the waypoints and the jumps.
pub(crate) type Answer<'py> = (
    &'static str,
    Option<(f64, CellArray<'py>, Bound<'py, PyAny>, Vec<usize>)>,
);

pub(crate) fn answer<'py>(py: Python<'py>, outcome: &Outcome) -> PyResult<Answer<'py>> {
    let parts = |path: &Path| -> PyResult<_> {
        let waypoints = if path
            .positions()
            .all(|(x, y)| x.fract() == 0.0 && y.fract() == 0.0)
        {
            cells::array(py, path.waypoints().iter().copied())?.into_any()
        } else {
            let flat = path.positions().flat_map(|(x, y)| [y, x]);
            PyArray1::from_iter(py, flat)
                .reshape([path.waypoints().len(), 2])?
                .into_any()
        };
        Ok((
            path.cost().to_f64(),
            cells::array(py, path.cells())?,
            waypoints,
            path.jumps().to_vec(),
        ))
    };
    Ok((outcome.name(), outcome.path().map(parts).transpose()?))
}
