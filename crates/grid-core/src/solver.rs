use crate::search::Flow;
use crate::{
    Abilities, Edit, LoadError, Map, Observer, Path, Point, Rect, Rules, Searcher, Setup, Trace,
};
use crate::{Blocked, Field, Unsupported, Weights, Workspace};

/// A query as it reaches a solver. Its cells are floor and differ from each other, and they may not
/// be connected.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// Where the path begins.
    pub start: Point,
    /// It ends at the cheapest of these. There is one, unless the solver's [`Abilities`] allow
    /// more.
    pub goals: &'a [Point],
    /// Whether the path is wanted, and not only its cost.
    pub needs_path: bool,
    /// What it must avoid, if the solver's [`Abilities`] allow that. No end is blocked.
    pub blocked: Option<Blocked<'a>>,
}

impl<'a> Request<'a> {
    /// A request for the path from `start` to the cheapest of `goals`.
    #[inline]
    pub fn new(start: Point, goals: &'a [Point]) -> Self {
        Self {
            start,
            goals,
            needs_path: true,
            blocked: None,
        }
    }

    /// The same request, around blockers.
    #[must_use]
    pub fn avoiding(self, blocked: Option<Blocked<'a>>) -> Self {
        Self { blocked, ..self }
    }
}

/// A shortest-path algorithm, prepared for one map.
///
/// Only [`prepare`](Self::prepare) and [`search`](Self::search) must be written. A path must depend
/// on nothing but the map as it stands and the query: not on earlier edits or queries, nor on the
/// searcher.
pub trait Solver: Sized + Send + Sync + 'static {
    /// Its scratch memory, or `()`.
    type Searcher: Searcher;

    /// What it serves.
    const ABILITIES: Abilities = Abilities::new(Weights::Thousandths);
    /// The variants that a user can name after a colon, as in `heap:euclidean`.
    const VARIANTS: &[&str] = &[];

    /// Whether the named variant finds the shortest paths under `rules`.
    fn is_exact(variant: Option<&str>, rules: Rules) -> bool {
        let _ = (variant, rules);
        true
    }

    /// Builds whatever queries need, or says why they could not be exact.
    fn prepare(map: &Map) -> Result<Self, Unsupported>;

    /// [`prepare`](Self::prepare) for a solver that has options.
    fn prepare_with(map: &Map, setup: &mut Setup) -> Result<Self, Unsupported> {
        let _ = setup;
        Self::prepare(map)
    }

    /// Prepares a solver with the same options as this one, for another map.
    fn prepare_again(&self, map: &Map) -> Result<Self, Unsupported> {
        Self::prepare(map)
    }

    /// Writes a shortest path into the empty `path` and returns its cost in ticks (see
    /// [`Map::price`]).
    ///
    /// The `ends`, a start and a goal, are different floor cells which may not be connected.
    fn search<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut Self::Searcher,
        ends: (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64>;

    /// The cost alone, for a solver that can find it more cheaply. `path` is scratch.
    fn measure(
        &self,
        map: &Map,
        searcher: &mut Self::Searcher,
        ends: (Point, Point),
        path: &mut Path,
    ) -> Option<u64> {
        self.search(map, searcher, ends, path, &mut ())
    }

    /// Answers any request that its [`ABILITIES`](Self::ABILITIES) allow. Every query comes through
    /// here.
    #[inline]
    fn answer<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut Self::Searcher,
        request: &Request,
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        debug_assert_eq!(
            request.goals.len(),
            1,
            "a solver of many goals must write its own `answer`"
        );
        let ends = (request.start, request.goals[0]);
        if request.needs_path || observer.is_active() {
            self.search(map, searcher, ends, path, observer)
        } else {
            self.measure(map, searcher, ends, path)
        }
    }

    /// The cost in ticks from `start` to each of `goals`, all of which it can reach. `None` has
    /// them asked one at a time.
    fn measure_each(
        &self,
        map: &Map,
        searcher: &mut Self::Searcher,
        start: Point,
        goals: &[Point],
    ) -> Option<Vec<u64>> {
        let _ = (map, searcher, start, goals);
        None
    }

    /// The costs from `sources`, which are floor, or to them if `flow` is inward. `None` has them
    /// worked out by single steps.
    fn field(
        &self,
        map: &Map,
        searcher: &mut Self::Searcher,
        sources: &[Point],
        flow: Flow,
    ) -> Option<Field> {
        let _ = (map, searcher, sources, flow);
        None
    }

    /// Follows a change of the cells in `changed`. By default it prepares again.
    ///
    /// On an error the solver must be as it was, so that the edit can be undone.
    fn repair(&mut self, map: &Map, changed: Rect) -> Result<(), Unsupported> {
        let _ = changed;
        *self = self.prepare_again(map)?;
        Ok(())
    }

    /// [`repair`](Self::repair) for a solver that tells walls from weights. `map` already has the
    /// `edit`.
    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        self.repair(map, edit.rect())
    }

    /// Its saved form, if it has one. The bytes must begin in a way that no other solver's do.
    fn save(&self, map: &Map) -> Option<Vec<u8>> {
        let _ = map;
        None
    }

    /// Reads what [`save`](Self::save) wrote for `map`. Another solver's bytes are
    /// [`LoadError::NotAnIndex`].
    fn load(bytes: &[u8], map: &Map) -> Result<Self, LoadError> {
        let _ = (bytes, map);
        Err(LoadError::NotAnIndex)
    }

    /// The bytes in its tables.
    fn memory_bytes(&self) -> usize {
        0
    }
}

/// A [`Solver`] of any type. Every solver implements it.
pub trait AnySolver: Send + Sync {
    /// [`Solver::ABILITIES`].
    fn abilities(&self) -> Abilities;

    /// [`Solver::answer`].
    fn answer_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64>;

    /// [`Solver::measure_each`].
    fn measure_each_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        start: Point,
        goals: &[Point],
    ) -> Option<Vec<u64>>;

    /// [`Solver::field`].
    fn field_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        sources: &[Point],
        flow: Flow,
    ) -> Option<Field>;

    /// [`Solver::follow`].
    fn follow_edit(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported>;

    /// [`Solver::prepare_again`].
    fn for_map(&self, map: &Map) -> Result<Box<dyn AnySolver>, Unsupported>;

    /// [`Solver::save`].
    fn saved_form(&self, map: &Map) -> Option<Vec<u8>>;

    /// [`Solver::memory_bytes`].
    fn table_bytes(&self) -> usize;

    /// The name of the solver that answers for this one, if this one only chooses among others.
    fn chosen(&self) -> Option<&str> {
        None
    }
}

impl<S: Solver> AnySolver for S {
    fn abilities(&self) -> Abilities {
        S::ABILITIES
    }

    fn answer_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        crate::observed!(trace, observer => {
            self.answer(map, workspace.searcher(), request, path, observer)
        })
    }

    fn measure_each_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        start: Point,
        goals: &[Point],
    ) -> Option<Vec<u64>> {
        self.measure_each(map, workspace.searcher(), start, goals)
    }

    fn field_in(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        sources: &[Point],
        flow: Flow,
    ) -> Option<Field> {
        self.field(map, workspace.searcher(), sources, flow)
    }

    fn follow_edit(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        self.follow(map, edit)
    }

    fn for_map(&self, map: &Map) -> Result<Box<dyn AnySolver>, Unsupported> {
        Ok(Box::new(self.prepare_again(map)?))
    }

    fn saved_form(&self, map: &Map) -> Option<Vec<u8>> {
        self.save(map)
    }

    fn table_bytes(&self) -> usize {
        self.memory_bytes()
    }
}
