use crate::bytes_of;

/// Disjoint sets, joined by size. Paths are not compressed, so that queries need no `&mut`.
#[derive(Clone, Debug, Default)]
pub(super) struct Sets {
    parents: Vec<u32>,
    sizes: Vec<u32>,
}

impl Sets {
    pub(super) fn add(&mut self, size: u32) -> u32 {
        let id = self.parents.len() as u32;
        self.parents.push(id);
        self.sizes.push(size);
        id
    }

    pub(super) fn len(&self) -> u32 {
        self.parents.len() as u32
    }

    pub(super) fn size(&self, root: u32) -> u32 {
        self.sizes[root as usize]
    }

    pub(super) fn memory_bytes(&self) -> usize {
        bytes_of(&self.parents) + bytes_of(&self.sizes)
    }

    /// The member that stands for the set of `id`. An id that was never added is a set of its own.
    #[inline]
    pub(super) fn root(&self, mut id: u32) -> u32 {
        while let Some(&parent) = self.parents.get(id as usize)
            && parent != id
        {
            id = parent;
        }
        id
    }

    pub(super) fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        let (small, large) = if self.sizes[a] < self.sizes[b] {
            (a, b)
        } else {
            (b, a)
        };
        if small != large {
            self.parents[small] = large as u32;
            self.sizes[large] += self.sizes[small];
        }
        large as u32
    }
}
