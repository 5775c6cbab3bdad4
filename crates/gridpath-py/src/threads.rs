//! Work on all cores that Ctrl-C can stop.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A batch looks for a signal about this often.
const PART_TIME: Duration = Duration::from_millis(100);

/// A forked process, as `multiprocessing` makes, has none of its parent's threads. So each process
/// has a pool of its own, and not rayon's global one.
pub(crate) fn pool(_: Python) -> PyResult<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = known
        .as_ref()
        .filter(|(process, _)| *process == std::process::id())
    {
        return Ok(Arc::clone(pool));
    }
    let pool = Arc::new(
        ThreadPoolBuilder::new()
            .build()
            .map_err(|error| PyRuntimeError::new_err(error.to_string()))?,
    );
    // Dropping the parent's pool would signal threads that are not there.
    std::mem::forget(known.replace((std::process::id(), Arc::clone(&pool))));
    Ok(pool)
}

/// Gives `work` a few of `items` at a time, and `take` what it makes of them.
///
/// `work` must take its locks before it enters the pool. A thread of the pool that waits for others
/// runs jobs of other batches meanwhile, so it could ask for a lock that it already holds.
pub(crate) fn in_parts<I, A>(
    py: Python,
    mut items: &[I],
    work: impl Fn(&ThreadPool, &[I]) -> PyResult<A>,
    mut take: impl FnMut(A) -> PyResult<()>,
) -> PyResult<()> {
    let pool = pool(py)?;
    let mut count = 2 * pool.current_num_threads();
    while !items.is_empty() {
        let (began, part);
        (began, (part, items)) = (Instant::now(), items.split_at(count.min(items.len())));
        take(work(&pool, part)?)?;
        py.check_signals()?;
        if began.elapsed() < PART_TIME / 2 {
            count *= 2;
        } else if began.elapsed() > 2 * PART_TIME {
            count = (count / 2).max(pool.current_num_threads());
        }
    }
    Ok(())
}
