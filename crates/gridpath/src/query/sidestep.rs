//! Getting a shortest path past blockers at no extra cost. On open ground that usually works, and
//! it takes far less than searching the whole way again.

use grid_core::prelude::*;
use grid_core::search::{Cell, Cheapest, Flow, Goal, Node, OneCell, PagedSearcher};
use grid_core::{Passage, Path, Point};

/// With more blockers in the way than this, one new search is quicker.
const MOST_SIDESTEPS: usize = 6;

/// One cell, by a way that costs no more than `most`.
struct Within {
    cell: Cheapest<OneCell>,
    most: u64,
}

impl Goal for Within {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        self.cell.estimate(cell)
    }

    #[inline(always)]
    fn bound(&self) -> u64 {
        // No way is cheaper than `most`, so the first that is found will do.
        if self.cell.found().is_some() {
            0
        } else {
            self.most + 1
        }
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node) -> bool {
        node.cost + self.estimate(node.cell) <= self.most && self.cell.visit(node)
    }
}

/// Makes `path`, which is the shortest without blockers, legal at the same cost, or returns false.
pub(super) fn mend(passage: Passage, searcher: &mut PagedSearcher, path: &mut Path) -> bool {
    if !passage.map.is_plain() {
        return passage.illegal_strides(path).next().is_none();
    }
    let (mut stretch, mut mended) = (Path::new(), Path::new());
    for _ in 0..MOST_SIDESTEPS {
        let turns = path.waypoints();
        let is_blocked = |run: &[Point]| {
            set(&mut stretch, run);
            passage.illegal_strides(&stretch).next().is_some()
        };
        let Some(run) = turns.windows(2).position(is_blocked) else {
            return true;
        };
        // A straight run can only give way by trading steps with the runs before and after it.
        let (first, last) = (run.saturating_sub(1), (run + 2).min(turns.len() - 1));
        set(&mut stretch, &turns[first..=last]);
        if !reroute(passage, searcher, &mut stretch) {
            return false;
        }
        mended.clear();
        let cells = turns[..first]
            .iter()
            .chain(stretch.waypoints())
            .chain(&turns[last..]);
        cells.for_each(|&cell| mended.push(cell));
        mended.set_cost(path.cost());
        std::mem::swap(path, &mut mended);
    }
    false
}

fn set(path: &mut Path, turns: &[Point]) {
    path.clear();
    path.extend_turns(turns.iter().copied());
}

/// Replaces `stretch` by a legal way of the same cost, or returns false.
fn reroute(passage: Passage, searcher: &mut PagedSearcher, stretch: &mut Path) -> bool {
    let [from, .., to] = *stretch.waypoints() else {
        return false;
    };
    let (map, to, mut no_limit) = (passage.map, Cell::new(to), u64::MAX);
    let most = map.price(stretch) / map.ticks_per_search_unit();
    let mut goal = Within {
        cell: Cheapest::new(OneCell::new(map, to)),
        most,
    };
    searcher.begin(map, &[Cell::new(from)], &goal);
    searcher.run(passage, Flow::Outward, &mut goal, &mut (), &mut no_limit);
    stretch.clear();
    goal.cell
        .found()
        .inspect(|_| searcher.trail(passage, Flow::Outward).write(to, stretch))
        .is_some()
}
