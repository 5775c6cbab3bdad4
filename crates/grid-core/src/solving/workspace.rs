use std::any::Any;
use std::fmt;
use std::sync::{Arc, Weak};

use crate::Path;

/// The memory that a vector holds, for `memory_bytes` methods.
pub fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

/// One thread's scratch memory. It sizes itself on first use, and may be passed from one map to
/// another.
pub trait Searcher: Default + Send + Sync + 'static {
    /// The bytes that it holds.
    fn memory_bytes(&self) -> usize;
}

impl Searcher for () {
    fn memory_bytes(&self) -> usize {
        0
    }
}

trait AnySearcher: Any + Send + Sync {
    fn bytes(&self) -> usize;
}

impl<S: Searcher> AnySearcher for S {
    fn bytes(&self) -> usize {
        self.memory_bytes()
    }
}

/// One thread's scratch memory, for any number of maps and solvers.
///
/// What it holds never changes an answer, so a clone starts empty.
#[derive(Default)]
pub struct Workspace {
    searchers: Vec<Box<dyn AnySearcher>>,
    /// For solvers that can only find a cost by finding a path.
    pub(crate) spare_path: Path,
}

impl Workspace {
    /// An empty workspace. It grows to fit its queries.
    pub fn new() -> Self {
        Self::default()
    }

    /// The bytes that it holds.
    pub fn memory_bytes(&self) -> usize {
        self.searchers.iter().map(|searcher| searcher.bytes()).sum()
    }
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Workspace({} bytes)", self.memory_bytes())
    }
}

/// What tells one prepared solver from every other, for [`Memories`].
#[derive(Debug, Default)]
pub struct Identity(Arc<()>);

/// What a searcher has learnt about each prepared solver that it has served and that still exists.
#[derive(Default)]
pub struct Memories<T>(Vec<(Weak<()>, T)>);

impl<T: Default> Memories<T> {
    /// The memory that belongs with `owner`, which is new if there was none.
    #[inline]
    pub fn of(&mut self, owner: &Identity) -> &mut T {
        // A weak reference keeps its address from being used again.
        let found = self
            .0
            .iter()
            .position(|(known, _)| known.as_ptr() == Arc::as_ptr(&owner.0));
        let index = found.unwrap_or_else(|| {
            self.0.retain(|(known, _)| known.strong_count() > 0);
            self.0.push((Arc::downgrade(&owner.0), T::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    /// All the memories.
    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, memory)| memory)
    }
}

/// What solvers and front ends need of a [`Workspace`], and users do not.
#[easy_ext::ext(WorkspaceParts)]
pub impl Workspace {
    /// The searcher of type `S`, made on first use.
    #[inline]
    #[allow(clippy::missing_panics_doc, reason = "the type was just checked")]
    fn searcher<S: Searcher>(&mut self) -> &mut S {
        let found = self
            .searchers
            .iter()
            .position(|searcher| (&**searcher as &dyn Any).is::<S>());
        let index = found.unwrap_or_else(|| {
            self.searchers.push(Box::<S>::default());
            self.searchers.len() - 1
        });
        (&mut *self.searchers[index] as &mut dyn Any)
            .downcast_mut()
            .expect("the type was just checked")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memories_last_as_long_as_their_owners() {
        let (mut memories, kept, dropped) = (
            Memories::<u8>::default(),
            Identity::default(),
            Identity::default(),
        );
        *memories.of(&kept) = 1;
        *memories.of(&dropped) = 2;
        assert_eq!(*memories.of(&kept), 1);
        drop(dropped);
        assert_eq!(*memories.of(&Identity::default()), 0);
        assert_eq!(memories.all().copied().collect::<Vec<_>>(), [1, 0]);
    }
}
