//! Grids from arrays, and arrays from grids.

use grid_core::prelude::*;
use gridpath::{Error, Grid, Point, Weight};
use numpy::ndarray::ArrayView2;
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::cells::{self, Cell, CellArray, Cells, shaped};
use crate::errors::{OrRaise, name};

/// A map's walls, weights and topology, before a finder takes them.
#[pyclass(module = "pygridpath._native")]
pub(crate) struct Raster(pub(crate) Option<Grid>);

#[pyfunction]
pub(crate) fn check_shape(rows: usize, columns: usize) -> PyResult<()> {
    Grid::check_size(columns, rows).or_raise()
}

/// `error` is the library's for that weight.
fn bad_weight(cell: Point, weight: f64, error: &Error) -> PyErr {
    let as_walls = ". To make such cells walls, pass walls=weights <= 0, or set them to numpy.inf";
    let advice = match error {
        Error::Weightless { least } => format!(
            "{as_walls}. If they are the cheapest ground, pass numpy.maximum(weights, {least}), \
             which is the least weight that fits"
        ),
        _ if weight < 0.0 => as_walls.to_owned(),
        _ => String::new(),
    };
    PyValueError::new_err(format!(
        "the weight of the cell {} is {weight}, but a weight must be above 0, from 1e-15 to \
         1e15{advice}",
        name(cell)
    ))
}

/// `walls` has a byte for each cell, row by row. Infinity and not-a-number are walls too.
fn weighted<T: Copy + Into<f64>>(
    numbers: ArrayView2<T>,
    walls: Option<&[u8]>,
    corner: Point,
) -> PyResult<Grid> {
    let (height, width) = numbers.dim();
    check_shape(height, width)?;
    let (mut weights, mut is_wall) = (vec![Weight::ONE; width * height], vec![0u8; width * height]);
    if let Some(walls) = walls {
        is_wall.copy_from_slice(walls);
    }
    let (mut line, mut first_bad) = (vec![0.0; width], None);
    let rows = weights
        .chunks_exact_mut(width)
        .zip(is_wall.chunks_exact_mut(width));
    for (y, (row, (weights, is_wall))) in numbers.rows().into_iter().zip(rows).enumerate() {
        match row.as_slice() {
            Some(row) => line
                .iter_mut()
                .zip(row)
                .for_each(|(number, &given)| *number = given.into()),
            None => line
                .iter_mut()
                .zip(row)
                .for_each(|(number, &given)| *number = given.into()),
        }
        for (number, is_wall) in line.iter_mut().zip(is_wall.iter_mut()) {
            let is_floor = *number < f64::INFINITY;
            // A wall keeps a weight that is valid, for when it is opened.
            let is_kept = is_floor && (*is_wall == 0 || (1e-15..=1e15).contains(number));
            *is_wall |= u8::from(!is_floor);
            *number = if is_kept { *number } else { 1.0 };
        }
        // What a weight of 0 could be instead depends on all the others.
        while let Err(x) = Weight::convert_all(&line, weights) {
            first_bad.get_or_insert(((corner.0 + x, corner.1 + y), line[x]));
            for (number, is_wall) in line[x..].iter_mut().zip(&mut is_wall[x..]) {
                if Weight::new(*number).is_err() {
                    (*number, *is_wall) = (1.0, 1);
                }
            }
        }
    }
    let mut grid = Grid::from_bytes(width, &is_wall).or_raise()?;
    grid.set_all_weights(weights).or_raise()?;
    match first_bad {
        Some((cell, weight)) => Err(bad_weight(
            cell,
            weight,
            &grid.explain_weight(Error::Weight(weight)),
        )),
        None => Ok(grid),
    }
}

impl Raster {
    pub(crate) fn grid(&mut self) -> PyResult<&mut Grid> {
        self.0
            .as_mut()
            .ok_or_else(|| PyValueError::new_err("a finder has taken this raster"))
    }

    pub(crate) fn take(&mut self) -> PyResult<Grid> {
        self.grid()?;
        Ok(self.0.take().expect("it was just checked"))
    }
}

#[pymethods]
impl Raster {
    /// `weights` is an array of `f64`, `f32` or `u8`. `walls` must be contiguous, and have the
    /// shape of `weights`. Errors count cells from `corner`.
    #[new]
    fn new(
        weights: Option<&Bound<PyAny>>,
        walls: Option<PyReadonlyArray2<u8>>,
        corner: Cell,
    ) -> PyResult<Self> {
        let bytes = walls.as_ref().map(|walls| walls.as_slice()).transpose()?;
        let grid = match (weights, &walls) {
            (Some(numbers), _) => {
                if let Ok(numbers) = numbers.cast::<PyArray2<f64>>() {
                    weighted(numbers.try_readonly()?.as_array(), bytes, corner.0)
                } else if let Ok(numbers) = numbers.cast::<PyArray2<f32>>() {
                    weighted(numbers.try_readonly()?.as_array(), bytes, corner.0)
                } else {
                    weighted(
                        numbers.extract::<PyReadonlyArray2<u8>>()?.as_array(),
                        bytes,
                        corner.0,
                    )
                }
            }
            (None, Some(walls)) => Grid::from_bytes(walls.shape()[1], walls.as_slice()?).or_raise(),
            (None, None) => Grid::new(0, 0).or_raise(),
        };
        grid.map(|grid| Self(Some(grid)))
    }

    fn set_hexagons(&mut self, layout: &str) -> PyResult<()> {
        let layout: gridpath::Hexagons = layout.parse().or_raise()?;
        self.grid()?.set_hexagons(layout).or_raise()
    }

    /// `ends` has each barrier's two cells in turn.
    fn add_barriers(&mut self, ends: Cells) -> PyResult<()> {
        let grid = self.grid()?;
        ends.0
            .as_chunks()
            .0
            .iter()
            .try_for_each(|&[from, to]| grid.set_barrier(from, to, true))
            .or_raise()
    }

    fn add_links(&mut self, ends: Cells, costs: Vec<f64>) -> PyResult<()> {
        let (grid, mut links) = (self.grid()?, ends.0.as_chunks().0.iter().zip(costs));
        links
            .try_for_each(|(&[from, to], cost)| grid.set_link(from, to, Some(cost)))
            .or_raise()
    }

    fn walls<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let grid = self.grid()?;
        shaped(
            py,
            grid.bounds()
                .cells()
                .map(|cell| grid.is_wall(cell))
                .collect(),
            grid.bounds(),
        )
    }

    /// Those under walls too.
    fn weights<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let grid = self.grid()?;
        shaped(
            py,
            grid.bounds()
                .cells()
                .map(|cell| grid.weight(cell).to_f64())
                .collect(),
            grid.bounds(),
        )
    }

    fn hexagons(&mut self) -> PyResult<Option<String>> {
        Ok(self
            .grid()?
            .topology()
            .hexagons()
            .map(|layout| layout.to_string()))
    }

    fn barriers<'py>(&mut self, py: Python<'py>) -> PyResult<CellArray<'py>> {
        cells::array(
            py,
            self.grid()?
                .topology()
                .barriers()
                .flat_map(<[Point; 2]>::from),
        )
    }

    fn links<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<(CellArray<'py>, Bound<'py, PyArray1<f64>>)> {
        let links = self.grid()?.topology().links().iter();
        let costs = PyArray1::from_iter(py, links.clone().map(|link| link.cost.to_f64()));
        Ok((
            cells::array(py, links.flat_map(|link| [link.from, link.to]))?,
            costs,
        ))
    }
}
