//! Where a map was last edited, for searches that wait between edits.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::Rect;

/// Older edits are forgotten, and whoever has not seen them must start again.
const EDITS_KEPT: usize = 1024;

#[derive(Clone)]
pub(crate) struct History {
    pub(crate) revision: usize,
    /// Each edit's cells, with the revision before it, oldest first.
    edits: VecDeque<(usize, Rect)>,
}

impl History {
    pub(crate) fn new() -> Self {
        Self {
            revision: next_revision(),
            edits: VecDeque::new(),
        }
    }

    pub(crate) fn note(&mut self, changed: Rect) {
        if self.edits.len() == EDITS_KEPT {
            self.edits.pop_front();
        }
        self.edits.push_back((self.revision, changed));
        self.revision = next_revision();
    }

    /// Notes an edit whose effect no rectangle holds.
    pub(crate) fn forget(&mut self) {
        *self = Self::new();
    }

    pub(crate) fn since(&self, revision: usize) -> Option<impl Iterator<Item = Rect>> {
        let first = if revision == self.revision {
            self.edits.len()
        } else {
            self.edits
                .iter()
                .rposition(|&(before, _)| before == revision)?
        };
        Some(self.edits.range(first..).map(|&(_, changed)| changed))
    }
}

fn next_revision() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
