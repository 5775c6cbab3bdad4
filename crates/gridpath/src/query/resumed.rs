//! Searches that are spread over frames, while the map may change.

use std::fmt;

use grid_core::prelude::*;
use grid_core::search::PagedSearcher;
use grid_core::{Error, Map, Metric, Rect, Searcher, Tick, Workspace};

use super::request::{Outcome, Query};
use super::stepwise::Stage;
use super::targets::Aim;
use super::task::Task;
use crate::{Path, Pathfinder};

/// A search that edits spoil more often than this is answered at once by the prepared solver.
const MOST_RESTARTS: u32 = 3;

/// A search that can be spread over frames with [`Pathfinder::resume`]. It holds about 8 bytes for
/// each cell that it has reached.
#[derive(Clone)]
pub struct Search {
    query: Query,
    searcher: PagedSearcher,
    stage: Stage,
    /// The map that `stage` holds for.
    basis: Option<Basis>,
    /// Whether it has gone on across edits, which may have put other goals within reach.
    has_seen_edits: bool,
    restarts: u32,
}

#[derive(Clone, Copy)]
struct Basis {
    revision: usize,
    /// What costs and estimates count in, and whether steps are pruned.
    pricing: (Metric, Tick, bool),
}

impl Basis {
    fn of(map: &Map) -> Self {
        let pricing = (map.search_metric(), map.tick(), map.is_pruned());
        Self {
            revision: map.revision(),
            pricing,
        }
    }
}

impl Search {
    /// A search that has not begun.
    pub fn new(query: Query) -> Self {
        Self {
            query,
            searcher: PagedSearcher::default(),
            stage: Stage::Unbegun,
            basis: None,
            has_seen_edits: false,
            restarts: 0,
        }
    }

    /// Reuses its memory for another query.
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(8, 8)?, Rules::FOUR)?;
    /// let mut search = Search::new(Query::new((0, 0), (7, 7)));
    /// finder.resume(&mut search, 3)?;
    /// search.restart(Query::new((0, 0), (1, 0))); // the unit has a new order
    /// assert_eq!(finder.resume(&mut search, 3)?.name(), "found");
    /// println!("it holds {} bytes", search.memory_bytes());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn restart(&mut self, query: Query) {
        *self = Self {
            searcher: std::mem::take(&mut self.searcher),
            ..Self::new(query)
        };
    }

    /// The bytes in its costs and its queue.
    pub fn memory_bytes(&self) -> usize {
        self.searcher.memory_bytes()
    }

    fn start_again(&mut self) {
        (self.stage, self.has_seen_edits) = (Stage::Unbegun, false);
        self.restarts = self.restarts.saturating_add(1);
    }

    /// Whether it has reached a cell from which a step or a link leads into `changed`.
    fn is_touched_by(&self, map: &Map, changed: Rect) -> bool {
        let mut links = map.grid().topology().links().iter();
        self.searcher.has_reached(changed.grown(1, map.grid()))
            || links.any(|link| {
                changed.contains(link.to) && self.searcher.has_reached(link.from.into())
            })
    }

    /// Starts again, unless it would have come to the same state on the map as it now is.
    fn catch_up(&mut self, map: &Map) {
        let now = Basis::of(map);
        let Some(then) = self
            .basis
            .replace(now)
            .filter(|then| then.revision != now.revision)
        else {
            return;
        };
        // Any edit can change which cell is the closest.
        let is_toward_goals =
            matches!(&self.stage, Stage::Searching(targets) if targets.aim == Aim::Goals);
        let is_untouched = is_toward_goals
            && then.pricing == now.pricing
            && map
                .edits_since(then.revision)
                .is_some_and(|mut edits| edits.all(|changed| !self.is_touched_by(map, changed)));
        if is_untouched {
            self.has_seen_edits = true;
        } else {
            self.start_again();
        }
    }

    /// Whether edits have put a goal within reach that the search did not aim for, or have barred
    /// the way from the end of `path` to the target that it is beside.
    fn has_aimed_wrongly(&self, task: &Task, path: &Path) -> bool {
        let Stage::Searching(targets) = &self.stage else {
            return false;
        };
        let ends_at_a_goal = || {
            path.waypoints()
                .last()
                .is_some_and(|end| task.goals.contains(end))
        };
        let has_missed_one = || {
            task.open_goals()
                .into_iter()
                .any(|goal| !targets.contains(goal))
        };
        self.has_seen_edits
            && (targets.aim == Aim::Goals && !ends_at_a_goal()
                || task.goals.len() > 1 && has_missed_one())
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("query", &self.query)
            .finish_non_exhaustive()
    }
}

impl Pathfinder {
    /// Goes on with `search` for at most `budget` expansions. It ends with a shortest path on the
    /// map as it then stands.
    ///
    /// An edit of what it has reached makes it start again. After the fourth such edit the prepared
    /// solver answers it at once. The search holds its own memory, so threads need no workspace.
    ///
    /// # Errors
    ///
    /// Those of [`search`](Self::search).
    ///
    /// ```
    /// # use gridpath::*;
    /// let finder = Pathfinder::new(Grid::new(99, 99)?, Rules::default())?;
    /// let mut search = Search::new(Query::new((0, 0), (98, 50)));
    /// let path = loop {
    ///     match finder.resume(&mut search, 20)? {
    ///         Outcome::OverBudget(_best_so_far) => {} // draw a frame
    ///         done => break done,
    ///     }
    /// };
    /// assert_eq!(path.name(), "found");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn resume(&self, search: &mut Search, budget: u64) -> Result<Outcome, Error> {
        self.check_steps("a search over frames")?;
        search.catch_up(self.map());
        let task = Task::new(self, &search.query)?;
        let mut outcome = if search.restarts > MOST_RESTARTS {
            self.answer(&mut Workspace::new(), &task, None, None)?
        } else {
            let budget = budget.min(search.query.budget.unwrap_or(u64::MAX));
            search
                .stage
                .advance(&task, &mut search.searcher, budget, &mut ())?
        };
        if search.restarts <= MOST_RESTARTS
            && let Outcome::Found(path) | Outcome::Partial(path) = &mut outcome
            && search.has_aimed_wrongly(&task, path)
        {
            outcome = Outcome::OverBudget(std::mem::take(path));
            search.start_again();
        }
        self.finished(&search.query, outcome)
    }
}
