use std::sync::Arc;

use gridpath::{Error, Legend, Precision, Profile, Rect, Value};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::cells::Cell;
use crate::errors::OrRaise;
use crate::finder::{Finder, Holder};
use crate::options::{Options, RuleWords};
use crate::shared::Shared;

/// It shares the world with the finders of its profiles.
#[pyclass(frozen, module = "pygridpath._native")]
pub(crate) struct World {
    shared: Arc<Shared<gridpath::World<f64>>>,
    /// That of the array that the values came in, if it was narrow.
    precision: Option<Precision>,
}

impl World {
    fn change<T: Send>(
        &self,
        py: Python,
        edit: impl FnOnce(&mut gridpath::World<f64>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.shared.write(py, edit)?.or_raise()
    }
}

#[pymethods]
impl World {
    /// `float_bits` is the size of the floats that the values came in, if they did.
    #[new]
    fn new(
        values: PyReadonlyArray2<f64>,
        float_bits: Option<u32>,
        rules: RuleWords,
        hexagons: Option<&str>,
    ) -> PyResult<Self> {
        let values = values.as_array();
        let mut world =
            gridpath::World::from_fn(values.ncols(), values.nrows(), rules.read()?, |x, y| {
                values[[y, x]]
            })
            .or_raise()?;
        if let Some(layout) = hexagons {
            world = world.with_hexagons(layout.parse().or_raise()?).or_raise()?;
        }
        Ok(Self {
            shared: Arc::new(Shared::new(world)),
            precision: float_bits.and_then(Precision::of_bits),
        })
    }

    /// The rules of `options` do not count.
    fn add(
        &self,
        py: Python,
        walls: Vec<f64>,
        weights: Vec<(f64, f64)>,
        options: Options,
    ) -> PyResult<Finder> {
        let held = |number| Value::held_in(number, self.precision);
        let legend = walls
            .into_iter()
            .map(held)
            .fold(Legend::new(), Legend::wall);
        let legend = weights.into_iter().fold(legend, |legend, (value, weight)| {
            legend.weight(held(value), weight)
        });
        let ((_, solver, agent), pool) = (options.read()?, crate::threads::pool(py)?);
        let id = self.change(py, |world| {
            pool.install(|| world.add(Profile::new(legend).solver(solver).agent(agent)))
        })?;
        Ok(Finder::holding(Holder::Profile(
            Arc::clone(&self.shared),
            id,
        )))
    }

    fn get(&self, py: Python, cell: Cell) -> PyResult<Option<f64>> {
        self.shared.read(py, |world| world.get(cell.0))
    }

    fn set(&self, py: Python, corner: Cell, shape: Cell, value: f64) -> PyResult<()> {
        let Cell((width, height)) = shape;
        self.change(py, |world| {
            world.set_rect(Rect::new(corner.0, width, height), value)
        })
    }

    fn set_barrier(&self, py: Python, start: Cell, end: Cell, barred: bool) -> PyResult<()> {
        self.change(py, |world| world.set_barrier(start.0, end.0, barred))
    }

    fn set_link(&self, py: Python, start: Cell, end: Cell, cost: Option<f64>) -> PyResult<()> {
        self.change(py, |world| world.set_link(start.0, end.0, cost))
    }
}
