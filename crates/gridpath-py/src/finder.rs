//! A finder that threads can share.

use std::sync::{Mutex, PoisonError};

use gridpath::front_end::{self, SharedFinder};
use gridpath::{
    Cost, Edit, Error, FieldQuery, Fill, Path, Pathfinder, Point, Purpose, Rect, Search, Workspace,
};
use numpy::PyArray1;

use pyo3::prelude::*;
use rayon::ThreadPool;

use crate::cells::{self, Cell, CellArray, Cells};
use crate::errors::OrRaise;
use crate::field::Field;
use crate::options::Options;
use crate::query::{Answer, Blockers, Query, answer, blockers};
use crate::raster::Raster;
use crate::shared::detached;
use crate::threads;

#[pyclass(frozen, module = "pygridpath._native")]
pub(crate) struct Finder {
    shared: SharedFinder,
    /// Those that no thread is using.
    workspaces: Mutex<Vec<Workspace>>,
}

fn to_f64(cost: Option<Cost>) -> f64 {
    cost.map_or(f64::INFINITY, Cost::to_f64)
}

impl Finder {
    pub(crate) fn holding(shared: SharedFinder) -> Self {
        Self {
            shared,
            workspaces: Mutex::default(),
        }
    }

    fn read<T: Send>(
        &self,
        py: Python,
        query: impl FnOnce(&Pathfinder) -> T + Send,
    ) -> PyResult<T> {
        detached(py, self.shared.is_usable(), || self.shared.read(query))
    }

    fn ask<T: Send>(
        &self,
        py: Python,
        query: impl FnOnce(&Pathfinder, &mut Workspace) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let spare = || {
            self.workspaces
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let answer = self.read(py, |finder| {
            let mut workspace = spare().pop().unwrap_or_default();
            let answer = query(finder, &mut workspace);
            spare().push(workspace);
            answer
        });
        answer?.or_raise()
    }

    fn change(
        &self,
        py: Python,
        edit: impl FnOnce(&mut Pathfinder) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        detached(py, self.shared.is_usable(), || self.shared.edit(edit))?.or_raise()
    }

    /// Gives `take` the answer to each pair of a start and a goal.
    fn batch(
        &self,
        py: Python,
        starts: Cells,
        goals: Cells,
        mut take: impl FnMut(Option<Path>) -> PyResult<()>,
    ) -> PyResult<()> {
        let pairs: Vec<(Point, Point)> = starts.0.into_iter().zip(goals.0).collect();
        let work = |pool: &ThreadPool, part: &[_]| {
            self.read(py, |finder| pool.install(|| finder.find_batch(part)))
        };
        threads::in_parts(py, &pairs, work, |paths| {
            paths
                .into_iter()
                .try_for_each(|path| take(path.or_raise()?))
        })
    }
}

#[pymethods]
impl Finder {
    /// `purpose` is `many`, `static` or `one`: the queries that it is for.
    #[new]
    fn new(
        py: Python,
        mut raster: PyRefMut<Raster>,
        options: Options,
        purpose: &str,
        index: Option<&[u8]>,
    ) -> PyResult<Self> {
        let (grid, (rules, solver, agent)) = (raster.take()?, options.read()?);
        let purpose = match purpose {
            "static" => Purpose::StaticMap,
            "one" => Purpose::OneQuery,
            _ => Purpose::ManyQueries,
        };
        let builds_index = purpose == Purpose::StaticMap || !solver.as_ref().info.editable;
        let pool = builds_index.then(|| threads::pool(py)).transpose()?;
        let build = || {
            let builder = Pathfinder::builder(grid, rules)
                .solver(solver)
                .agent(agent)
                .purpose(purpose);
            match index {
                Some(bytes) => builder.load_index(bytes),
                None => builder.build(),
            }
        };
        let finder = py.detach(|| match pool {
            Some(pool) => pool.install(build),
            None => build(),
        });
        Ok(Self::holding(finder.or_raise()?.into()))
    }

    fn solver(&self, py: Python) -> PyResult<String> {
        self.read(py, |finder| finder.solver().to_owned())
    }

    fn shape(&self, py: Python) -> PyResult<(usize, usize)> {
        self.read(py, |finder| (finder.grid().height(), finder.grid().width()))
    }

    /// A copy of the map as it stands.
    fn snapshot(&self, py: Python) -> PyResult<Raster> {
        self.read(py, |finder| Raster(Some(finder.grid().clone())))
    }

    fn index(&self, py: Python) -> PyResult<Option<Vec<u8>>> {
        self.read(py, Pathfinder::index_bytes)
    }

    fn find_path<'py>(
        &self,
        py: Python<'py>,
        start: Cell,
        goal: Cell,
    ) -> PyResult<Option<CellArray<'py>>> {
        let mut path = Path::new();
        let is_found = self.ask(py, |finder, workspace| {
            finder.find_shared(workspace, start.0, goal.0, &mut path)
        })?;
        is_found.then(|| cells::array(py, path.cells())).transpose()
    }

    fn cost(&self, py: Python, start: Cell, goal: Cell) -> PyResult<f64> {
        self.ask(py, |finder, workspace| {
            finder.cost_in(workspace, start.0, goal.0)
        })
        .map(to_f64)
    }

    fn search<'py>(
        &self,
        py: Python<'py>,
        query: &Query,
        budget: Option<u64>,
    ) -> PyResult<Answer<'py>> {
        let limited = query.core.clone().budget(budget);
        answer(
            py,
            &self.ask(py, |finder, workspace| {
                finder.search_in(workspace, &limited)
            })?,
        )
    }

    fn resume<'py>(&self, py: Python<'py>, query: &Query, budget: u64) -> PyResult<Answer<'py>> {
        let outcome = self.ask(py, |finder, _| {
            let mut search = query.search.lock().unwrap_or_else(PoisonError::into_inner);
            let search = search.get_or_insert_with(|| Search::new(query.core.clone()));
            finder.resume(search, budget)
        });
        answer(py, &outcome?)
    }

    fn find_paths<'py>(
        &self,
        py: Python<'py>,
        starts: Cells,
        goals: Cells,
    ) -> PyResult<Vec<Option<CellArray<'py>>>> {
        let mut paths = Vec::new();
        self.batch(py, starts, goals, |path| {
            paths.push(
                path.map(|path| cells::array(py, path.cells()))
                    .transpose()?,
            );
            Ok(())
        })?;
        Ok(paths)
    }

    fn costs<'py>(
        &self,
        py: Python<'py>,
        starts: Cells,
        goals: Cells,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let mut costs = Vec::new();
        self.batch(py, starts, goals, |path| {
            costs.push(to_f64(path.map(|path| path.cost())));
            Ok(())
        })?;
        Ok(PyArray1::from_vec(py, costs))
    }

    /// Fills `out`, row by row. Python makes it, so that a matrix too large to hold is a
    /// `MemoryError`.
    fn cost_matrix(
        &self,
        py: Python,
        starts: Cells,
        goals: Cells,
        mut out: numpy::PyReadwriteArray2<f64>,
    ) -> PyResult<()> {
        let mut slots = out.as_slice_mut()?.iter_mut();
        let work = |pool: &ThreadPool, part: &[Point]| {
            self.read(py, |finder| {
                pool.install(|| front_end::cost_rows(finder, part, &goals.0))
            })
        };
        threads::in_parts(py, &starts.0, work, |rows| {
            rows.or_raise()?
                .into_iter()
                .flatten()
                .zip(&mut slots)
                .for_each(|(cost, slot)| *slot = to_f64(cost));
            Ok(())
        })
    }

    fn field(
        &self,
        py: Python,
        sources: Cells,
        is_outward: bool,
        limit: Option<f64>,
        avoid: Option<&Blockers>,
    ) -> PyResult<Field> {
        let query = match sources.0[..] {
            [start] if is_outward => FieldQuery::range(start),
            _ => FieldQuery::to(sources.0),
        };
        let query = query.limit(limit).avoiding(blockers(avoid));
        self.ask(py, |finder, workspace| {
            Ok(Field {
                field: finder.field_in(workspace, &query)?,
                map: finder.grid().bounds(),
            })
        })
    }

    fn line_of_sight(
        &self,
        py: Python,
        start: Cell,
        end: Cell,
        avoid: Option<&Blockers>,
    ) -> PyResult<bool> {
        self.ask(py, |finder, _| {
            finder.line_of_sight(start.0, end.0, blockers(avoid))
        })
    }

    fn are_connected(&self, py: Python, start: Cell, goal: Cell) -> PyResult<bool> {
        self.ask(py, |finder, _| finder.are_connected(start.0, goal.0))
    }

    fn cost_along(&self, py: Python, cells: Cells, avoid: Option<&Blockers>) -> PyResult<f64> {
        self.ask(py, |finder, _| finder.cost_along(&cells.0, blockers(avoid)))
            .map(to_f64)
    }

    /// Lays `patch` over the map: its walls, and if `with_weights` its weights too.
    fn patch(
        &self,
        py: Python,
        corner: Cell,
        mut patch: PyRefMut<Raster>,
        with_weights: bool,
    ) -> PyResult<()> {
        let patch = patch.take()?;
        let rect = Rect::new(corner.0, patch.width(), patch.height());
        let walls = Edit::Walls(
            rect,
            Fill::from_fn(patch.bounds(), |cell| patch.is_wall(cell)),
        );
        let weights = with_weights.then(|| {
            Edit::Weights(
                rect,
                Fill::from_fn(patch.bounds(), |cell| patch.weight(cell)),
            )
        });
        self.change(py, |finder| {
            finder.apply_all(weights.iter().chain([&walls]))
        })
    }

    fn set_barrier(&self, py: Python, start: Cell, end: Cell, barred: bool) -> PyResult<()> {
        self.change(py, |finder| finder.set_barrier(start.0, end.0, barred))
    }

    fn set_link(&self, py: Python, start: Cell, end: Cell, cost: Option<f64>) -> PyResult<()> {
        self.change(py, |finder| finder.set_link(start.0, end.0, cost))
    }
}
