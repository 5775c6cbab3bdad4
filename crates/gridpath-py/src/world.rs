use gridpath::front_end::{self, SharedWorld};
use gridpath::{Error, Legend, Profile, Rect};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::cells::Cell;
use crate::errors::OrRaise;
use crate::finder::Finder;
use crate::options::{Options, RuleWords};
use crate::shared::detached;

/// It shares the world with the finders of its profiles.
#[pyclass(frozen, module = "pygridpath._native")]
pub(crate) struct World {
    shared: SharedWorld,
    /// The size of the floats that the values came in, if they did.
    float_bits: Option<u32>,
}

impl World {
    fn change<T: Send>(
        &self,
        py: Python,
        edit: impl FnOnce(&mut gridpath::World<f64>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        detached(py, self.shared.is_usable(), || self.shared.edit(edit))?.or_raise()
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(
        values: PyReadonlyArray2<f64>,
        float_bits: Option<u32>,
        rules: RuleWords,
        hexagons: Option<&str>,
    ) -> PyResult<Self> {
        let values = values.as_array();
        let (size, hexagons) = (
            (values.ncols(), values.nrows()),
            hexagons.map(str::parse).transpose().or_raise()?,
        );
        let shared =
            SharedWorld::new(size, rules.read()?, hexagons, |x, y| values[[y, x]]).or_raise()?;
        Ok(Self { shared, float_bits })
    }

    /// The rules of `options` do not count.
    fn add(
        &self,
        py: Python,
        walls: Vec<f64>,
        weights: Vec<[f64; 2]>,
        options: Options,
    ) -> PyResult<Finder> {
        let legend = front_end::legend(Legend::new(), &walls, &weights, self.float_bits);
        let ((_, solver, agent), pool) = (options.read()?, crate::threads::pool(py)?);
        let profile = Profile::new(legend).solver(solver).agent(agent);
        // The lock is taken outside the pool, whose threads run other work while they wait.
        let finder = detached(py, self.shared.is_usable(), || {
            self.shared
                .add_by(|world| pool.install(|| world.add(profile)))
        });
        Ok(Finder::holding(finder?.or_raise()?))
    }

    fn get(&self, py: Python, cell: Cell) -> PyResult<Option<f64>> {
        detached(py, self.shared.is_usable(), || {
            self.shared.read(|world| world.get(cell.0))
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
