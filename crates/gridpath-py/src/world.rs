use std::sync::{Arc, PoisonError, RwLock};

use gridpath::{Error, Legend, Profile, Rect};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::cells::Cell;
use crate::errors::OrRaise;
use crate::finder::{Finder, Holder};
use crate::options::{Options, RuleWords};

pub(crate) type Shared = Arc<RwLock<gridpath::World<f64>>>;

/// It shares the world with the finders of its profiles.
#[pyclass(frozen, module = "pygridpath._native")]
pub(crate) struct World(Shared);

impl World {
    fn change<T: Send>(
        &self,
        py: Python,
        edit: impl FnOnce(&mut gridpath::World<f64>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| edit(&mut self.0.write().unwrap_or_else(PoisonError::into_inner)))
            .or_raise()
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(
        values: PyReadonlyArray2<f64>,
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
        Ok(Self(Arc::new(world.into())))
    }

    /// The rules of `options` do not count.
    fn add(
        &self,
        py: Python,
        walls: Vec<f64>,
        weights: Vec<(f64, f64)>,
        options: Options,
    ) -> PyResult<Finder> {
        let legend = walls.into_iter().fold(Legend::new(), Legend::wall);
        let legend = weights.into_iter().fold(legend, |legend, (value, weight)| {
            legend.weight(value, weight)
        });
        let ((_, solver, agent), pool) = (options.read()?, crate::threads::pool(py)?);
        let id = self.change(py, |world| {
            pool.install(|| world.add(Profile::new(legend).solver(solver).agent(agent)))
        })?;
        Ok(Finder::holding(Holder::Profile(Arc::clone(&self.0), id)))
    }

    fn get(&self, py: Python, cell: Cell) -> Option<f64> {
        py.detach(|| {
            self.0
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .get(cell.0)
        })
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
