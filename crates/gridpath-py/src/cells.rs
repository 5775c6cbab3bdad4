//! Cells as they cross the boundary.

use gridpath::{Point, Rect};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::{PyIndexError, PyOverflowError, PyTypeError};
use pyo3::prelude::*;

/// A `(row, column)` in a tuple, a list or an array.
#[derive(Clone, Copy)]
pub(crate) struct Cell(pub(crate) Point);

fn point(row: i64, column: i64) -> PyResult<Point> {
    match (u32::try_from(column), u32::try_from(row)) {
        (Ok(x), Ok(y)) => Ok((x as usize, y as usize)),
        _ => Err(PyIndexError::new_err(format!(
            "the cell ({row}, {column}) is outside the map: indices count from 0, and \
             none from the end"
        ))),
    }
}

impl<'py> FromPyObject<'_, 'py> for Cell {
    type Error = PyErr;

    fn extract(cell: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let indices = cell
            .extract::<(i64, i64)>()
            .or_else(|_| cell.extract::<[i64; 2]>().map(Into::into));
        match indices {
            Ok((row, column)) => point(row, column).map(Self),
            Err(error) if error.is_instance_of::<PyOverflowError>(cell.py()) => Err(
                PyIndexError::new_err(format!("the cell {} is outside the map", &*cell)),
            ),
            Err(_) => Err(PyTypeError::new_err(format!(
                "a cell is two integers, (row, column), not {:.80}",
                cell.repr()?.to_string()
            ))),
        }
    }
}

/// An array with a row and a column in each of its rows.
pub(crate) struct Cells(pub(crate) Vec<Point>);

impl<'py> FromPyObject<'_, 'py> for Cells {
    type Error = PyErr;

    fn extract(cells: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let array: PyReadonlyArray2<i64> = cells.extract()?;
        let pairs = array.as_slice()?.as_chunks().0.iter();
        pairs
            .map(|&[row, column]| point(row, column))
            .collect::<PyResult<_>>()
            .map(Self)
    }
}

/// An array of shape `(n, 2)`.
pub(crate) type CellArray<'py> = Bound<'py, PyArray2<isize>>;

pub(crate) fn indices((x, y): Point) -> [isize; 2] {
    [y as isize, x as isize]
}

pub(crate) fn array(py: Python<'_>, cells: impl Iterator<Item = Point>) -> PyResult<CellArray<'_>> {
    let flat = cells.map(indices).collect::<Vec<_>>().into_flattened();
    let count = flat.len() / 2;
    PyArray1::from_vec(py, flat).reshape([count, 2])
}

/// `values` are row by row.
pub(crate) fn shaped<T: numpy::Element>(
    py: Python<'_>,
    values: Vec<T>,
    map: Rect,
) -> PyResult<Bound<'_, PyArray2<T>>> {
    PyArray1::from_vec(py, values).reshape([map.height, map.width])
}
