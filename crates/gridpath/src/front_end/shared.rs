//! A lock that knows when a fork has left it locked for good.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

/// How many forks lie between the process that began and this one.
static FORKS: AtomicU32 = AtomicU32::new(0);

/// To be called in each forked child.
pub fn note_fork() {
    FORKS.fetch_add(1, Relaxed);
}

pub(super) struct Shared<T> {
    lock: RwLock<T>,
    /// [`FORKS`] in the last process that used it.
    forks: AtomicU32,
}

impl<T> Shared<T> {
    pub(super) fn new(value: T) -> Self {
        Self {
            lock: value.into(),
            forks: FORKS.load(Relaxed).into(),
        }
    }

    pub(super) fn read(&self) -> RwLockReadGuard<'_, T> {
        self.lock.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn write(&self) -> RwLockWriteGuard<'_, T> {
        self.lock.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// A child has none of its parent's threads, so what they held would never be released. No
    /// thread of the child may take the lock before one has passed this check.
    pub(super) fn is_usable(&self) -> bool {
        let forks = FORKS.load(Relaxed);
        if self.forks.load(Relaxed) != forks
            && !matches!(self.lock.try_write(), Err(TryLockError::WouldBlock))
        {
            self.forks.store(forks, Relaxed);
        }
        self.forks.load(Relaxed) == forks
    }
}
