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

/// Evaluates `$search` with `$observer` bound to an [`Observer`] for an `Option<&mut Trace>`.
///
/// The search is compiled twice, so that it pays nothing without a trace.
#[cfg(feature = "trace")]
#[macro_export]
macro_rules! observed {
    ($trace:expr, $observer:ident => $search:expr) => {
        match $trace {
            Some($observer) => $search,
            None => {
                let $observer = &mut ();
                $search
            }
        }
    };
}

/// Without the `trace` feature, `$search` is compiled once, and no one observes it.
#[cfg(not(feature = "trace"))]
#[macro_export]
macro_rules! observed {
    ($trace:expr, $observer:ident => $search:expr) => {{
        let (_, $observer) = ($trace, &mut ());
        $search
    }};
}
