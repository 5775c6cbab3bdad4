use grid_core::{Cost, Error, Point, Workspace};
use rayon::prelude::*;

use crate::{Outcome, Path, Pathfinder, Query};

/// Chunks this many to a core even out long and short queries, and are still large enough to make
/// the lock free.
const CHUNKS_PER_THREAD: usize = 64;

impl Pathfinder {
    /// [`find`](Self::find) for each `(start, goal)`, on all cores. The results are in the same
    /// order.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let paths = finder.find_batch(&[((0, 0), (7, 0)), ((0, 0), (9, 9))]);
    /// assert!(matches!(paths[..], [Ok(Some(_)), Err(Error::Outside { .. })]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn find_batch(&self, queries: &[(Point, Point)]) -> Vec<Result<Option<Path>, Error>> {
        self.on_all_cores(queries, |workspace, path, &(start, goal)| {
            // The copy takes only the memory that it needs.
            Ok(self
                .find_shared(workspace, start, goal, path)?
                .then(|| path.clone()))
        })
    }

    /// [`search`](Self::search) for each query, on all cores. The results are in the same order.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::from_fn(8, 1, |x, _| x == 7)?, Rules::FOUR)?;
    /// let outcomes = finder.search_batch(&[Query::new((0, 0), (7, 0)).or_closest()]);
    /// assert!(matches!(outcomes[..], [Ok(Outcome::Partial(_))]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn search_batch(&self, queries: &[Query]) -> Vec<Result<Outcome, Error>> {
        self.on_all_cores(queries, |workspace, _, query| {
            self.search_in(workspace, query)
        })
    }

    /// [`cost_matrix`](Self::cost_matrix) on all cores.
    ///
    /// # Errors
    ///
    /// If an end is a wall or off the map, or the cost is too large to hold.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let costs = finder.cost_matrix_batch(&[(0, 0), (3, 4)])?;
    /// assert_eq!(costs[1][0].map(Cost::to_f64), Some(7.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cost_matrix_batch(&self, cells: &[Point]) -> Result<Vec<Vec<Option<Cost>>>, Error> {
        self.cost_rows(cells, cells)
    }

    /// [`costs_in`](Self::costs_in) from each of `starts`, on all cores.
    pub(crate) fn cost_rows(
        &self,
        starts: &[Point],
        goals: &[Point],
    ) -> Result<Vec<Vec<Option<Cost>>>, Error> {
        let rows = self.on_all_cores(starts, |workspace, _, &start| {
            self.costs_in(workspace, start, goals)
        });
        rows.into_iter().collect()
    }

    /// Gives `answer` each query, with a workspace and a path to write in.
    fn on_all_cores<Q: Sync, A: Send>(
        &self,
        queries: &[Q],
        answer: impl Fn(&mut Workspace, &mut Path, &Q) -> A + Sync,
    ) -> Vec<A> {
        let mut answers: Vec<Option<A>> = queries.iter().map(|_| None).collect();
        let chunk = queries.len() / (CHUNKS_PER_THREAD * rayon::current_num_threads()) + 1;
        answers
            .par_chunks_mut(chunk)
            .zip(queries.par_chunks(chunk))
            .with_max_len(1)
            .for_each(|(answers, queries)| {
                self.pool.lend(|workspace| {
                    let mut path = Path::new();
                    for (slot, query) in answers.iter_mut().zip(queries) {
                        *slot = Some(answer(workspace, &mut path, query));
                    }
                });
            });
        answers.into_iter().flatten().collect()
    }
}
