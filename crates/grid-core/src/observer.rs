use crate::Point;

/// A cell being expanded, with its scores in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expansion {
    /// The cell.
    pub cell: Point,
    /// The cost from the start.
    pub g: u64,
    /// The estimate to the goal.
    pub h: u64,
}

/// Watches a search. Solvers are generic over it, so that `()` costs nothing.
#[allow(unused_variables)]
pub trait Observer {
    /// Whether anyone is watching. Solvers skip work that only an observer needs when it is false.
    const ACTIVE: bool = true;

    /// [`ACTIVE`](Self::ACTIVE), for an observer that only knows when it runs.
    #[inline(always)]
    fn is_active(&self) -> bool {
        Self::ACTIVE
    }

    /// Whether it reads the scores of expansions, and does not only count them.
    fn wants_scores(&self) -> bool {
        self.is_active()
    }

    /// A node was expanded.
    fn expand(&mut self, expansion: Expansion) {}

    /// A node was queued, or moved in the queue.
    fn push(&mut self) {}

    /// `count` cells, table entries or label entries were read.
    fn scan(&mut self, count: u64) {}

    /// Whether to stop. The solvers that can take minutes over a query ask after each expansion.
    fn gives_up(&mut self) -> bool {
        false
    }
}

impl Observer for () {
    const ACTIVE: bool = false;
}

/// The work of a search. The counts are the same on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Nodes expanded.
    pub expanded: u64,
    /// Queue insertions and updates.
    pub pushed: u64,
    /// Cells, table entries or label entries read.
    pub scanned: u64,
}

/// The observer that an [`Engine`](crate::Engine) takes: it counts, and on request records and
/// gives up.
#[derive(Default)]
pub struct Trace<'a> {
    /// The work so far.
    pub counters: Counters,
    /// If not `None`, receives every expansion in order.
    pub expansions: Option<Vec<Expansion>>,
    /// If not `None`, the search is abandoned once this returns true.
    pub give_up: Option<&'a dyn Fn() -> bool>,
}

impl std::fmt::Debug for Trace<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Trace")
            .field("counters", &self.counters)
            .finish_non_exhaustive()
    }
}

impl Trace<'_> {
    /// A trace that records its expansions.
    pub fn recording() -> Self {
        Self {
            expansions: Some(Vec::new()),
            ..Self::default()
        }
    }
}

impl Observer for Trace<'_> {
    fn wants_scores(&self) -> bool {
        self.expansions.is_some()
    }
    #[inline]
    fn expand(&mut self, expansion: Expansion) {
        self.counters.expanded += 1;
        if let Some(expansions) = &mut self.expansions {
            expansions.push(expansion);
        }
    }

    #[inline]
    fn push(&mut self) {
        self.counters.pushed += 1;
    }

    #[inline]
    fn scan(&mut self, count: u64) {
        self.counters.scanned += count;
    }

    fn gives_up(&mut self) -> bool {
        self.give_up.is_some_and(|give_up| give_up())
    }
}

/// A trace that may be absent. It costs a test at each step, but only one copy of a search.
impl Observer for Option<&mut Trace<'_>> {
    #[inline(always)]
    fn is_active(&self) -> bool {
        self.is_some()
    }

    fn wants_scores(&self) -> bool {
        self.as_ref().is_some_and(|trace| trace.wants_scores())
    }

    #[inline(always)]
    fn expand(&mut self, expansion: Expansion) {
        if let Some(trace) = self {
            trace.expand(expansion);
        }
    }

    #[inline(always)]
    fn push(&mut self) {
        if let Some(trace) = self {
            trace.push();
        }
    }

    #[inline(always)]
    fn scan(&mut self, count: u64) {
        if let Some(trace) = self {
            trace.scan(count);
        }
    }

    fn gives_up(&mut self) -> bool {
        self.as_mut().is_some_and(|trace| trace.gives_up())
    }
}

/// Evaluates `$search` with `$observer` bound to an [`Observer`] for an `Option<&mut Trace>`.
///
/// The search is compiled twice, so that it pays nothing without a trace. For WebAssembly, which
/// must be downloaded, it is compiled once.
#[macro_export]
macro_rules! observed {
    ($trace:expr, $observer:ident => $search:expr) => {
        match $trace {
            #[cfg(target_family = "wasm")]
            mut trace => {
                let $observer = &mut trace;
                $search
            }
            #[cfg(not(target_family = "wasm"))]
            Some($observer) => $search,
            #[cfg(not(target_family = "wasm"))]
            None => {
                let $observer = &mut ();
                $search
            }
        }
    };
}
