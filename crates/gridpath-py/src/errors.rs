//! The library's errors as Python's exceptions, with cells as `(row, column)`.

use gridpath::Error;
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
        Error::Wall { cell: (x, y), .. }
        | Error::NoRoom { cell: (x, y), .. }
        | Error::TooNear { cell: (x, y), .. } => PyValueError::new_err(error.to_string().replacen(
            &format!("{x},{y}"),
            &format!("({y}, {x})"),
            1,
        )),
        other => PyValueError::new_err(other.to_string()),
    }
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> Result<T, PyErr>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> Result<T, PyErr> {
        self.map_err(raise)
    }
}
