//! What Python's threads share. Its lock is only ever waited for without the interpreter's, so the
//! two cannot wait for each other.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock, TryLockError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How many forks lie between the process that imported the module and this one.
static FORKS: AtomicU32 = AtomicU32::new(0);

/// Python calls it in each forked child.
#[pyfunction]
pub(crate) fn note_fork() {
    FORKS.fetch_add(1, Relaxed);
}

pub(crate) struct Shared<T> {
    lock: RwLock<T>,
    /// [`FORKS`] in the last process that used it.
    forks: AtomicU32,
}

impl<T: Send + Sync> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        Self {
            lock: value.into(),
            forks: FORKS.load(Relaxed).into(),
        }
    }

    pub(crate) fn read<A: Send>(
        &self,
        py: Python,
        read: impl FnOnce(&T) -> A + Send,
    ) -> PyResult<A> {
        self.check_fork(py)?;
        Ok(py.detach(|| read(&self.lock.read().unwrap_or_else(PoisonError::into_inner))))
    }

    pub(crate) fn write<A: Send>(
        &self,
        py: Python,
        write: impl FnOnce(&mut T) -> A + Send,
    ) -> PyResult<A> {
        self.check_fork(py)?;
        Ok(py.detach(|| write(&mut self.lock.write().unwrap_or_else(PoisonError::into_inner))))
    }

    /// A child has none of its parent's threads, so what they held would never be released. No
    /// thread of the child takes the lock before one has passed this check.
    fn check_fork(&self, _: Python) -> PyResult<()> {
        let forks = FORKS.load(Relaxed);
        if self.forks.load(Relaxed) == forks {
            return Ok(());
        }
        if matches!(self.lock.try_write(), Err(TryLockError::WouldBlock)) {
            return Err(PyRuntimeError::new_err(
                "another thread was using this map when the process was forked, so the child \
                 cannot: fork before starting threads, or use the \"spawn\" start method",
            ));
        }
        self.forks.store(forks, Relaxed);
        Ok(())
    }
}
