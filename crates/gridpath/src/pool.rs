use std::sync::{Mutex, PoisonError};

use grid_core::Workspace;

/// The workspaces of earlier batches, kept so that the next need not grow its own. A clone starts
/// empty.
#[derive(Default)]
pub(crate) struct Pool(Mutex<Vec<Workspace>>);

impl Pool {
    /// Lends `work` a workspace.
    pub(crate) fn lend(&self, work: impl FnOnce(&mut Workspace)) {
        let spare = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut workspace = spare().pop().unwrap_or_default();
        work(&mut workspace);
        spare().push(workspace);
    }
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::default()
    }
}
