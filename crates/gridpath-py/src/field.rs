use grid_core::prelude::*;
use gridpath::{DistanceField, Rect};
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::cells::{Cells, indices, shaped};

#[pyclass(frozen, module = "pygridpath._native")]
pub(crate) struct Field {
    pub(crate) field: DistanceField,
    pub(crate) map: Rect,
}

#[pymethods]
impl Field {
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        shaped(py, py.detach(|| self.field.to_costs()), self.map)
    }

    fn next_steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<isize>>> {
        let steps = py.detach(|| {
            let mut steps = vec![[-1; 2]; self.map.area()];
            self.field
                .steps()
                .for_each(|(cell, next)| steps[self.map.index(cell)] = indices(next));
            steps.into_flattened()
        });
        PyArray1::from_vec(py, steps).reshape([self.map.height, self.map.width, 2])
    }

    fn nearest<'py>(
        &self,
        py: Python<'py>,
        sources: Cells,
    ) -> PyResult<Bound<'py, PyArray2<isize>>> {
        let places = py.detach(|| {
            let places = self.field.to_nearest(&sources.0).into_iter();
            places
                .map(|place| place.map_or(-1, |place| place as isize))
                .collect()
        });
        shaped(py, places, self.map)
    }
}
