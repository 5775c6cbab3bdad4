//! What Python's threads share. No thread needs the interpreter's lock while it holds a map's, so
//! the two cannot wait for each other.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Python calls it in each forked child.
#[pyfunction]
pub(crate) fn note_fork() {
    gridpath::front_end::note_fork();
}

/// Does `work` on a map without the interpreter's lock, if the map `is_usable`.
pub(crate) fn detached<T: Send>(
    py: Python,
    is_usable: bool,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    if !is_usable {
        return Err(PyRuntimeError::new_err(
            "another thread was using this map when the process was forked, so the child cannot: \
             fork before starting threads, or use the \"spawn\" start method",
        ));
    }
    Ok(py.detach(work))
}
