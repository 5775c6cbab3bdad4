//! What an [`Engine`](crate::Engine) asks of a prepared solver.

use crate::any_angle::{Position, Spot};
use crate::prelude::*;
use crate::walking::passage::Flow;
use crate::{
    Abilities, Blocked, Edit, Field, LoadError, Map, Path, Point, Rect, Rules, Setup, Trace,
    Unsupported, Workspace,
};

/// A query as it reaches a solver. Its cells are floor and differ from each other, and they may not
/// be connected.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// Where the path begins.
    pub start: Point,
    /// It ends at the cheapest of these. There is one, unless the solver declares
    /// more.
    pub goals: &'a [Point],
    /// Whether the path is wanted, and not only its cost.
    pub needs_path: bool,
    /// What it must avoid, if the solver declares that. No end is blocked.
    pub blocked: Option<Blocked<'a>>,
    /// At any angle, where the two ends are, if not at their cells. The cells may then be the same.
    pub positions: Option<[Position; 2]>,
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
            positions: None,
        }
    }

    /// The start and the first goal.
    #[inline]
    pub fn ends(&self) -> (Point, Point) {
        (self.start, self.goals[0])
    }

    /// A request for the path at any angle between two spots.
    pub fn between(start: Spot, goal: &'a Spot) -> Self {
        Self {
            positions: Some([start.position, goal.position]),
            ..Self::new(start.cell, std::slice::from_ref(&goal.cell))
        }
    }

    /// The two ends of a path at any angle.
    #[inline]
    pub fn spots(&self) -> [Spot; 2] {
        let cells = [self.start, self.goals[0]];
        [0, 1].map(|end| Spot {
            position: self.positions.map_or(cells[end].into(), |both| both[end]),
            cell: cells[end],
        })
    }

    /// The same request, around blockers.
    #[must_use]
    pub fn avoiding(self, blocked: Option<Blocked<'a>>) -> Self {
        Self { blocked, ..self }
    }
}

/// A solver that is prepared for one map, with all that it can be asked. A simpler one is written
/// as a [`Solver`](crate::Solver).
///
/// A path must depend on nothing but the map as it stands and the request: not on earlier edits or
/// queries, nor on the workspace.
#[allow(unused_variables)]
pub trait Backend: Send + Sync {
    /// The cost in ticks of a shortest path, which it writes into the empty `path` if that is
    /// wanted. It reports to the `trace` through [`observed!`](crate::observed).
    fn search(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64>;

    /// Follows an `edit` that `map` already has. On an error it must be as it was. While the automatic
    /// choice has it set aside, `map` may be one that it does not serve.
    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        Err(Unsupported::of_edits())
    }

    /// The cost in ticks from `start` to each of `goals`, all of which it can reach. `None` has
    /// them asked one at a time.
    fn costs(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        start: Point,
        goals: &[Point],
    ) -> Option<Vec<u64>> {
        None
    }

    /// The costs from `sources`, which are floor, or to them if `flow` is inward. `None` has them
    /// worked out by single steps.
    fn field(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        sources: &[Point],
        flow: Flow,
    ) -> Option<Field> {
        None
    }

    /// Its saved form, if it has one. The bytes must begin in a way that no other solver's do.
    fn save(&self, map: &Map) -> Option<Vec<u8>> {
        None
    }

    /// The bytes in its tables.
    fn memory_bytes(&self) -> usize {
        0
    }

    /// The solver that answers for this one, if this one only chooses among others.
    fn chosen(&self) -> Option<&'static SolverInfo> {
        None
    }
}

impl Unsupported {
    pub(crate) fn of_edits() -> Self {
        "its index cannot follow an edit".into()
    }
}

/// Hears how many parts of a long preparation are done, and how many there are.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// A backend, or why there is none.
pub type Prepared<E = Unsupported> = Result<Box<dyn Backend>, E>;

/// What a solver declares about itself, and how it is prepared. Each solver's crate has one.
#[derive(Clone, Copy, Debug)]
#[allow(
    clippy::struct_excessive_bools,
    reason = "they are separate declarations"
)]
pub struct SolverInfo {
    /// Its name on the command line and in results.
    pub name: &'static str,
    /// What it serves. It is prepared for nothing else.
    pub abilities: Abilities,
    /// The goals that it takes in one request.
    pub goals: Goals,
    /// Whether it takes a request with blockers.
    pub avoids_blockers: bool,
    /// Whether it follows edits.
    pub editable: bool,
    /// Whether it is a yardstick and not for shipping.
    pub reference: bool,
    /// Whether a query can take minutes, so that a harness should give it only a few.
    pub slow: bool,
    /// What may follow its name after a colon, as in `heap:euclidean`.
    pub variants: &'static [&'static str],
    /// Whether a variant finds the shortest paths under some rules.
    pub is_exact: fn(Option<&str>, Rules) -> bool,
    /// Builds whatever queries need, or says why they could not be exact.
    pub prepare: fn(&Map, Setup, Progress) -> Prepared,
    /// Reads what [`Backend::save`] wrote. Another solver's bytes are [`LoadError::NotAnIndex`].
    pub load: fn(&Map, Setup, &[u8]) -> Prepared<LoadError>,
}

impl SolverInfo {
    /// An exact solver that follows edits, takes one goal at a time and has no saved form.
    pub const fn new(
        name: &'static str,
        abilities: Abilities,
        prepare: fn(&Map, Setup, Progress) -> Prepared,
    ) -> Self {
        Self {
            name,
            abilities,
            goals: Goals::One,
            avoids_blockers: false,
            editable: true,
            reference: false,
            slow: false,
            variants: &[],
            is_exact: |_, _| true,
            prepare,
            load: |_, _, _| Err(LoadError::NotAnIndex),
        }
    }

    /// Refuses a map that its abilities do not cover.
    #[inline]
    pub fn check(&self, map: &Map) -> Result<(), Unsupported> {
        self.abilities.check(map)
    }
}

/// The goals that a solver takes in one [`Request`]. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goals {
    /// One.
    One,
    /// One, and so much faster than single steps that a few are best asked in turn.
    OneQuickly,
    /// Any within a square of [`CLUSTER_SIDE`](Self::CLUSTER_SIDE) cells. Among equals it may end
    /// at any.
    Clustered,
    /// Any. Among equals it ends at the first.
    Any,
}

impl Goals {
    /// The side of the square that holds clustered goals.
    pub const CLUSTER_SIDE: usize = 64;

    /// Whether one request may have all of `goals`.
    pub fn allow(self, goals: &[Point]) -> bool {
        match self {
            _ if goals.len() < 2 => goals.len() == 1,
            Self::One | Self::OneQuickly => false,
            Self::Clustered => {
                let around = Rect::around(goals.iter().copied());
                around.width.max(around.height) <= Self::CLUSTER_SIDE
            }
            Self::Any => true,
        }
    }
}
