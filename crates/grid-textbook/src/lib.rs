//! A* as textbooks give it, for the reference solvers. They differ only in their [`Lists`].

use std::cmp::Reverse;
use std::marker::PhantomData;

use grid_core::prelude::*;
use grid_core::search::Flow;
use grid_core::{
    Abilities, Backend, Edit, Expansion, Grid, Map, Moves, Observer, Passage, Path, Point, Request,
    Rules, Searcher, SolverInfo, StepCosts, Trace, Unsupported, Weights, Workspace, observed,
};

/// An estimate of the remaining cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heuristic {
    /// The exact distance on an empty map: the best that never overestimates.
    #[default]
    Tightest,
    /// Straight steps only.
    Manhattan,
    /// The length of the straight line.
    Euclidean,
    /// Diagonal steps, then straight ones.
    Octile,
    /// Nothing, which makes the search Dijkstra's.
    Zero,
}

impl Heuristic {
    /// The names that a user can choose among.
    pub const NAMES: &[&str] = &["manhattan", "euclidean", "octile", "zero"];

    /// The heuristic with one of the [`NAMES`](Self::NAMES), or else the tightest.
    pub fn named(name: Option<&str>) -> Self {
        match name {
            Some("manhattan") => Self::Manhattan,
            Some("euclidean") => Self::Euclidean,
            Some("octile") => Self::Octile,
            Some("zero") => Self::Zero,
            _ => Self::Tightest,
        }
    }
    /// Whether it can exceed the true cost under `rules`, so that paths may not be the shortest.
    pub fn overestimates(self, rules: Rules) -> bool {
        let metric = rules.metric();
        match self {
            Self::Manhattan => metric.diagonal < 2 * metric.straight,
            Self::Euclidean => metric.diagonal.pow(2) < 2 * metric.straight.pow(2),
            Self::Tightest | Self::Octile | Self::Zero => false,
        }
    }

    /// The estimate in ticks, where no cell weighs less than `weight` units.
    #[inline]
    fn estimate(self, rules: Rules, weight: u64, from: Point, to: Point) -> u64 {
        let metric = rules.metric().scaled(weight);
        let (dx, dy) = (from.0.abs_diff(to.0) as u64, from.1.abs_diff(to.1) as u64);
        match self {
            Self::Tightest => metric.span(dx, dy),
            Self::Manhattan => metric.straight * (dx + dy),
            Self::Euclidean => metric.euclidean(from, to),
            Self::Octile => {
                let eight = Rules {
                    moves: Moves::Eight,
                    ..rules
                }
                .metric();
                let ticks = u128::from(eight.span(dx, dy)) * u128::from(weight);
                let rescale = rules.moves == Moves::Four && rules.costs == StepCosts::OCTILE;
                (if rescale {
                    ticks / u128::from(eight.straight)
                } else {
                    ticks
                }) as u64
            }
            Self::Zero => 0,
        }
    }
}

/// A cell's coordinates, at a size that is the same on every platform.
pub type Cell = (u16, u16);

/// A cell that the search has reached.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// Where it is.
    pub cell: Cell,
    /// Where it was reached from. The start is its own parent.
    pub parent: Cell,
    /// The cost from the start.
    pub g: u64,
    /// `g` plus the estimate to the goal.
    pub f: u64,
}

impl Node {
    /// Lower comes first. Ties go to the node nearer the goal, and then by place, so the order is
    /// total.
    #[inline]
    pub fn rank(&self) -> Rank {
        Rank {
            f: self.f,
            g: Reverse(self.g),
            cell: self.cell,
        }
    }
}

/// The order of the open list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The node's `f`.
    pub f: u64,
    g: Reverse<u64>,
    cell: Cell,
}

/// The open and closed lists of one query.
pub trait Lists: 'static {
    /// Empty lists for a query on `grid`.
    fn new(grid: &Grid) -> Self;
    /// The cost of `cell` so far, if it has been reached. A closed cell may report 0: it is never
    /// improved.
    fn cost_so_far(&self, cell: Cell) -> Option<u64>;

    /// Adds `node` to the open list, in place of any other for its cell.
    fn open(&mut self, node: Node);

    /// Moves the best open node to the closed list.
    fn close_best(&mut self) -> Option<Node>;

    /// The parent of a closed cell.
    fn parent(&self, cell: Cell) -> Cell;

    /// The bytes in use.
    fn memory_bytes(&self) -> usize;
}

/// The searcher of a solver that allocates for each query: it only remembers the most that a query
/// took.
#[derive(Debug, Default)]
pub struct PeakMemory(usize);

impl PeakMemory {
    /// Records that a query took `bytes`.
    pub fn note(&mut self, bytes: usize) {
        self.0 = self.0.max(bytes);
    }
}

impl Searcher for PeakMemory {
    fn memory_bytes(&self) -> usize {
        self.0
    }
}

/// The solver that keeps its lists in an `L`.
pub const fn solver<L: Lists>(name: &'static str) -> SolverInfo {
    let abilities = Abilities::new(Weights::Any).with_topology();
    SolverInfo {
        reference: true,
        variants: Heuristic::NAMES,
        is_exact: |variant, rules| !Heuristic::named(variant).overestimates(rules),
        ..SolverInfo::new(name, abilities, |_, setup, _| {
            Ok(Box::new(Textbook::<L>(
                Heuristic::named(setup.variant),
                PhantomData,
            )))
        })
    }
}

struct Textbook<L>(Heuristic, PhantomData<fn() -> L>);

impl<L: Lists> Backend for Textbook<L> {
    fn search(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        let (lists, peak) = (L::new(map.grid()), workspace.searcher());
        observed!(trace, observer => {
            a_star(map, self.0, lists, peak, request.ends(), path, observer)
        })
    }

    fn follow(&mut self, _: &Map, _: &Edit) -> Result<(), Unsupported> {
        Ok(())
    }
}

fn a_star(
    map: &Map,
    heuristic: Heuristic,
    mut lists: impl Lists,
    peak: &mut PeakMemory,
    (start, goal): (Point, Point),
    path: &mut Path,
    observer: &mut impl Observer,
) -> Option<u64> {
    let point = |(x, y): Cell| (usize::from(x), usize::from(y));
    let (passage, straight) = (Passage::from(map), map.metric().straight);
    let lightest = map.search_metric().straight * map.ticks_per_search_unit() / straight;
    let on_foot = |cell| match map.grid().topology().hexagons() {
        // The named heuristics are those of squares.
        Some(layout) if heuristic != Heuristic::Zero => {
            layout.distance(cell, goal) * straight * lightest
        }
        _ => heuristic.estimate(map.rules(), lightest, cell, goal),
    };
    let by_links = map.least_by_links(on_foot);
    let estimate = |cell| on_foot(cell).min(by_links);
    let first = (start.0 as u16, start.1 as u16);
    lists.open(Node {
        cell: first,
        parent: first,
        g: 0,
        f: estimate(start),
    });
    let mut cost = None;
    while let Some(node) = lists.close_best() {
        let here = point(node.cell);
        if here == goal {
            let trail = std::iter::successors(Some(node.cell), |&cell| {
                (cell != first).then(|| lists.parent(cell))
            });
            let mut after = here;
            for cell in trail.map(point) {
                path.go_to(cell, !map.is_plain() && passage.is_jump(cell, after));
                after = cell;
            }
            path.reverse();
            cost = Some(node.g);
            break;
        }
        observer.expand(Expansion {
            cell: here,
            g: node.g,
            h: node.f - node.g,
        });
        if observer.gives_up() {
            break;
        }
        for edge in passage.edges(here, Flow::Outward) {
            observer.scan(1);
            let cell = (edge.other.0 as u16, edge.other.1 as u16);
            let g = node.g.saturating_add(edge.ticks);
            if lists.cost_so_far(cell).is_none_or(|known| g < known) {
                let f = g.saturating_add(estimate(point(cell)));
                lists.open(Node {
                    cell,
                    parent: node.cell,
                    g,
                    f,
                });
                observer.push();
            }
        }
    }
    peak.note(lists.memory_bytes());
    cost
}
