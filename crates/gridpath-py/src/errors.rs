//! The library's errors as Python's exceptions, with cells as `(row, column)`.

use gridpath::{Error, Point};
use pyo3::PyErr;
use pyo3::exceptions::{PyIndexError, PyValueError};

pub(crate) fn raise(error: Error) -> PyErr {
    match error {
        Error::Outside {
            role,
            cell: (x, y),
            width,
            height,
        } => PyIndexError::new_err(format!(
            "{role} ({y}, {x}) is outside the map, whose shape is ({height}, {width})"
        )),

        other => PyValueError::new_err(other.worded(&name)),
    }
}

pub(crate) fn name((x, y): Point) -> String {
    format!("({y}, {x})")
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> Result<T, PyErr>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> Result<T, PyErr> {
        self.map_err(raise)
    }
}
