//! The native side of `pygridpath`. The files in `python` give the public interface, and hand
//! arrays over in the few forms that are read here.
//!
//! Python's cells are `(row, column)` and the library's `(x, y)`. [`cells`] swaps them.
#![cfg(feature = "python")]
#![allow(
    clippy::needless_pass_by_value,
    reason = "PyO3 passes arguments by value"
)]

mod cells;
mod errors;
mod field;
mod files;
mod finder;
mod options;
mod query;
mod raster;
mod shared;
mod threads;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::field::Field;
    #[pymodule_export]
    use crate::files::{Frame, load};
    #[pymodule_export]
    use crate::finder::Finder;
    #[pymodule_export]
    use crate::options::agent_in_cells;
    #[pymodule_export]
    use crate::query::{Blockers, Query};
    #[pymodule_export]
    use crate::raster::{Raster, check_shape};
    #[pymodule_export]
    use crate::shared::note_fork;
    #[pymodule_export]
    use crate::world::World;
}
