use std::sync::PoisonError;

use grid_core::{Error, Path, Point};
use rayon::prelude::*;

use crate::Pathfinder;

impl Pathfinder {
    /// [`find`](Self::find) for each `(start, goal)`, on all cores. The results are in the same order.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let paths = finder.find_batch(&[((0, 0), (7, 0)), ((0, 0), (9, 9))]);
    /// assert!(matches!(paths[..], [Ok(Some(_)), Err(Error::Outside { .. })]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn find_batch(&self, queries: &[(Point, Point)]) -> Vec<Result<Option<Path>, Error>> {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let mut results = vec![Ok(None); queries.len()];
        // Small enough to even out long and short queries, and large enough to make the lock free.
        let chunk = queries.len() / (64 * rayon::current_num_threads()) + 1;
        results.par_chunks_mut(chunk).zip(queries.par_chunks(chunk)).with_max_len(1).for_each(|(results, queries)| {
            let (mut workspace, mut path) = (spare().pop().unwrap_or_default(), Path::new());
            for (result, &(start, goal)) in results.iter_mut().zip(queries) {
                *result =
                    self.find_shared(&mut workspace, start, goal, &mut path).map(|found| found.then(|| path.clone()));
            }
            spare().push(workspace);
        });
        results
    }
}
