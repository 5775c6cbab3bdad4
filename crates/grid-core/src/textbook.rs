//! A* as textbooks give it, for the reference solvers. They differ only in their [`Lists`].

use std::str::FromStr;

use crate::moves::Direction;
use crate::{Error, Expansion, Map, Moves, Observer, Path, Point, Rules, Searcher, StepCosts};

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
    /// Whether it can exceed the true cost under `rules`, so that paths may not be the shortest.
    pub fn overestimates(self, rules: Rules) -> bool {
        let metric = rules.metric();
        match self {
            Self::Manhattan => metric.diagonal < 2 * metric.straight,
            Self::Euclidean => metric.diagonal.pow(2) < 2 * metric.straight.pow(2),
            Self::Tightest | Self::Octile | Self::Zero => false,
        }
    }

    /// The estimate in ticks.
    fn estimate(self, map: &Map, from: Point, to: Point) -> u64 {
        let (rules, weight) = (map.rules(), map.lightest().thousandths());
        let metric = rules.metric().scaled(weight);
        let (dx, dy) = (from.0.abs_diff(to.0) as u64, from.1.abs_diff(to.1) as u64);
        match self {
            Self::Tightest => metric.span(dx, dy),
            Self::Manhattan => metric.straight * (dx + dy),
            Self::Euclidean => metric.euclidean(from, to),
            Self::Octile => {
                let eight = Rules { moves: Moves::Eight, ..rules }.metric();
                let ticks = u128::from(eight.span(dx, dy)) * u128::from(weight);
                let rescale = rules.moves == Moves::Four && rules.costs == StepCosts::OCTILE;
                (if rescale { ticks / u128::from(eight.straight) } else { ticks }) as u64
            }
            Self::Zero => 0,
        }
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "manhattan" => Ok(Self::Manhattan),
            "euclidean" => Ok(Self::Euclidean),
            "octile" => Ok(Self::Octile),
            "zero" => Ok(Self::Zero),
            _ => {
                Err(Error::Invalid(format!("no heuristic is named `{name}`: use manhattan, euclidean, octile or zero")))
            }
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
    /// Lower comes first. Ties go to the node nearer the goal, and then by place, so the order is total.
    pub fn rank(&self) -> (u64, u64, Cell) {
        (self.f, !self.g, self.cell)
    }
}

/// The open and closed lists of one query.
pub trait Lists {
    /// The cost of `cell` so far, if it has been reached. A closed cell may report 0: it is never improved.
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

/// The searcher of a solver that allocates for each query: it only remembers the most that a query took.
#[derive(Default)]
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

/// Searches as [`Solver::search`](crate::Solver::search) must.
pub fn search(
    map: &Map,
    heuristic: Heuristic,
    (mut lists, peak): (impl Lists, &mut PeakMemory),
    (start, goal): (Point, Point),
    path: &mut Path,
    observer: &mut impl Observer,
) -> Option<u64> {
    let point = |(x, y): Cell| (usize::from(x), usize::from(y));
    let (grid, metric) = (map.grid(), map.rules().metric());
    let movement = crate::moves::Movement::of(map.rules(), false);
    let first = (start.0 as u16, start.1 as u16);
    lists.open(Node { cell: first, parent: first, g: 0, f: heuristic.estimate(map, start, goal) });
    let mut cost = None;
    while let Some(node) = lists.close_best() {
        let here = point(node.cell);
        if here == goal {
            let trail = std::iter::successors(Some(node.cell), |&cell| (cell != first).then(|| lists.parent(cell)));
            trail.for_each(|cell| path.push(point(cell)));
            path.reverse();
            cost = Some(node.g);
            break;
        }
        observer.expand(Expansion { cell: here, g: node.g, h: node.f - node.g });
        if observer.gives_up() {
            break;
        }
        for direction in Direction::each(movement.legal(map.neighbours()[grid.index(here)])) {
            observer.scan(1);
            let (dx, dy) = direction.delta();
            let cell = (node.cell.0.wrapping_add_signed(dx as i16), node.cell.1.wrapping_add_signed(dy as i16));
            let g = node.g.saturating_add(metric.step(direction) * grid.weight(point(cell)).thousandths());
            if lists.cost_so_far(cell).is_none_or(|known| g < known) {
                let f = g.saturating_add(heuristic.estimate(map, point(cell), goal));
                lists.open(Node { cell, parent: node.cell, g, f });
                observer.push();
            }
        }
    }
    peak.note(lists.memory_bytes());
    cost
}
