//! Queries beyond one start and one goal. All are the search loop of `grid-core` with other arguments.

mod nearest;
mod targets;

use grid_core::search::{Cell, Flow, Status, StepSearcher};
use grid_core::{Cost, Error, Map, Observer, Path, Point, Trace};

use self::targets::Targets;
use crate::Pathfinder;

/// What to search for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Query {
    start: Point,
    goals: Vec<Point>,
    allows_walled_goals: bool,
    closest: bool,
}

impl Query {
    /// A path from `start` to `goal`.
    pub fn new(start: Point, goal: Point) -> Self {
        Self { start, goals: vec![goal], allows_walled_goals: false, closest: false }
    }

    /// A path to the cheapest of `goals`. Those that are walls or cut off are passed over.
    pub fn nearest(start: Point, goals: impl IntoIterator<Item = Point>) -> Self {
        Self { start, goals: goals.into_iter().collect(), allows_walled_goals: true, closest: false }
    }

    /// If no goal can be reached, ends at the reachable cell closest to one, as [`Outcome::Partial`].
    ///
    /// Closeness is the rules' distance on an empty map. Ties go to the cheaper path, then the lowest `y` and `x`.
    pub fn or_closest(self) -> Self {
        Self { allows_walled_goals: true, closest: true, ..self }
    }
}

/// How a [`Query`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A shortest path to a goal.
    Found(Path),
    /// A shortest path to the closest cell. Only [`Query::or_closest`] gives this.
    Partial(Path),
    /// The budget ran out. The path leads to the explored cell that is nearest a goal.
    OverBudget(Path),
    /// No goal can be reached.
    NoPath,
}

impl Outcome {
    /// The path, whole or partial.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Found(path) | Self::Partial(path) | Self::OverBudget(path) => Some(path),
            Self::NoPath => None,
        }
    }

    /// `found`, `partial`, `over-budget` or `no-path`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Found(_) => "found",
            Self::Partial(_) => "partial",
            Self::OverBudget(_) => "over-budget",
            Self::NoPath => "no-path",
        }
    }
}

/// A search that can be spread over frames with [`Pathfinder::resume`]. It holds up to 8 bytes a cell.
pub struct Search {
    query: Query,
    searcher: StepSearcher,
    /// The revision of the map that the search began on, and its targets.
    begun: Option<(usize, Targets)>,
}

impl Search {
    /// A search that has not begun.
    pub fn new(query: Query) -> Self {
        Self { query, searcher: StepSearcher::default(), begun: None }
    }

    /// Reuses its memory for another query.
    pub fn restart(&mut self, query: Query) {
        (self.query, self.begun) = (query, None);
    }
}

impl Pathfinder {
    /// Answers `query` in one search.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::from_fn(9, 1, |x, _| x == 6)?, Rules::FOUR)?;
    /// let nearest = finder.search(&Query::nearest((4, 0), [(0, 0), (2, 0), (7, 0)]))?;
    /// assert_eq!(nearest.path().map(Path::waypoints), Some(&[(4, 0), (2, 0)][..]));
    ///
    /// let closest = finder.search(&Query::new((4, 0), (8, 0)).or_closest())?;
    /// assert!(matches!(closest, Outcome::Partial(path) if path.waypoints() == [(4, 0), (5, 0)]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn search(&mut self, query: &Query) -> Result<Outcome, Error> {
        self.search_with(query, None, None)
    }

    /// [`search`](Self::search) with at most `budget` expansions, and watched by `trace`.
    ///
    /// A budget counts expansions of A*, whichever solver the finder holds.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(99, 1)?, Rules::FOUR)?;
    /// let mut trace = Trace::default();
    /// let outcome = finder.search_with(&Query::new((0, 0), (98, 0)), Some(10), Some(&mut trace))?;
    /// assert!(matches!(outcome, Outcome::OverBudget(path) if path.waypoints() == [(0, 0), (10, 0)]));
    /// assert_eq!(trace.counters.expanded, 10);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn search_with(
        &mut self,
        query: &Query,
        budget: Option<u64>,
        mut trace: Option<&mut Trace>,
    ) -> Result<Outcome, Error> {
        loop {
            let mut targets = Targets::new(self.engine.map(), query).map_err(|error| self.explain(error))?;
            let outcome = match (&targets.cells[..], budget) {
                ([], _) => return Ok(Outcome::NoPath),
                (&[goal], None) => {
                    let mut path = Path::new();
                    let found = self.find_traced((query.start, goal.point()), &mut path, trace.as_deref_mut())?;
                    if found { arrived(&targets, path) } else { Outcome::NoPath }
                }
                _ => {
                    let (map, searcher) = (self.engine.map(), self.workspace.searcher());
                    match trace.as_deref_mut() {
                        Some(trace) => search_steps(map, searcher, query.start, &mut targets, budget, trace)?,
                        None => search_steps(map, searcher, query.start, &mut targets, budget, &mut ())?,
                    }
                }
            };
            if outcome != Outcome::NoPath {
                return Ok(outcome);
            }
            // The regions were merely hopeful. Once they are exact there may be other targets.
            self.engine.note_no_path((query.start, targets.cells[0].point()));
        }
    }

    /// Goes on with `search` for at most `budget` expansions. If the map has been edited since, it starts again.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(99, 99)?, Rules::default())?;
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
    pub fn resume(&mut self, search: &mut Search, mut budget: u64) -> Result<Outcome, Error> {
        let Search { query, searcher, begun } = search;
        loop {
            let map = self.engine.map();
            let mut targets = match begun.take() {
                Some((revision, targets)) if revision == map.revision() => targets,
                _ => {
                    let targets = Targets::new(map, query).map_err(|error| self.explain(error))?;
                    searcher.begin(map, &[Cell::new(query.start)], &targets);
                    targets
                }
            };
            let Some(&first) = targets.cells.first() else { return Ok(Outcome::NoPath) };
            let outcome = run_forward(map, searcher, &mut targets, budget, &mut ())?;
            if outcome != Outcome::NoPath {
                *begun = Some((map.revision(), targets));
                return Ok(outcome);
            }
            self.engine.note_no_path((query.start, first.point()));
            budget = 0;
        }
    }
}

fn arrived(targets: &Targets, path: Path) -> Outcome {
    if targets.are_substitutes { Outcome::Partial(path) } else { Outcome::Found(path) }
}

fn search_steps(
    map: &Map,
    searcher: &mut StepSearcher,
    start: Point,
    targets: &mut Targets,
    budget: Option<u64>,
    observer: &mut impl Observer,
) -> Result<Outcome, Error> {
    if budget.is_some() || targets.are_substitutes {
        searcher.begin(map, &[Cell::new(start)], targets);
        return run_forward(map, searcher, targets, budget.unwrap_or(u64::MAX), observer);
    }
    match nearest::search(map, searcher, Cell::new(start), &mut targets.cells, observer) {
        (_, flow, Some(end)) => traced(map, searcher, flow, end).map(Outcome::Found),
        (Status::Overflowed, ..) => Err(Error::Overflow),
        _ => Ok(Outcome::NoPath),
    }
}

fn run_forward(
    map: &Map,
    searcher: &mut StepSearcher,
    targets: &mut Targets,
    budget: u64,
    observer: &mut impl Observer,
) -> Result<Outcome, Error> {
    let status = searcher.run_steps(map, Flow::Outward, targets, observer, budget);
    let path = || traced(map, searcher, Flow::Outward, targets.best());
    match (status, targets.is_reached()) {
        (Status::Paused, _) => path().map(Outcome::OverBudget),
        (_, true) => path().map(|path| arrived(targets, path)),
        (Status::Overflowed, false) => Err(Error::Overflow),
        (Status::Finished, false) => Ok(Outcome::NoPath),
    }
}

fn traced(map: &Map, searcher: &StepSearcher, flow: Flow, cell: Cell) -> Result<Path, Error> {
    let mut path = Path::new();
    searcher.trace_steps(map, flow, cell, &mut path);
    path.set_cost(Cost::from_ticks(map.price(&path), map.rules())?);
    Ok(path)
}
