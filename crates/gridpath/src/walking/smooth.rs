//! Pulling a path taut, like a string.

use grid_core::prelude::*;
use grid_core::{Blockers, Error, Point, Stride};

use super::legs::Legs;
use crate::{Path, Pathfinder};

/// Each round moves every bend to where its neighbours now are best joined. More gain very little.
const ROUNDS: usize = 2;

impl Pathfinder {
    /// Replaces stretches of `path` by straight lines between its cells, clear of any `blockers`.
    ///
    /// The lines cross no wall, pass corners only as the corner rule allows (never, with 4 moves),
    /// and in all cost no more than `path`. A line pays for the length that it spends in each cell.
    /// The result is **not** the shortest any-angle path, since it only turns on cells of `path`.
    /// [`Rules::ANY`](crate::Rules::ANY) gives that on a map without weights.
    ///
    /// # Errors
    ///
    /// On hexagons, where lines have no meaning, and if something is now in the way of `path`.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(9, 9)?, Rules::FOUR)?;
    /// let path = finder.find((0, 0), (4, 3))?.expect("the map is empty");
    /// let smooth = finder.smooth(&path, None)?;
    /// assert_eq!((smooth.waypoints(), smooth.cost().to_f64()), (&[(0, 0), (4, 3)][..], 5.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn smooth(&self, path: &Path, blockers: Option<&Blockers>) -> Result<Path, Error> {
        self.grid().topology().check_square("smoothing")?;
        if self.is_any_angle() {
            return self.path_through(&path.exact_positions().collect::<Vec<_>>(), blockers);
        }
        let (walk, turns) = (path.walk(), path.walk().waypoints());
        let legs = self.legs(blockers, turns.first().copied())?;
        let walk = self.repriced(legs, walk.clone())?;
        let (mut lines, mut first) = (grid_core::Path::new(), 0);
        // Each stretch between links is pulled on its own.
        for end in walk
            .jumps()
            .iter()
            .map(|jump| jump + 1)
            .chain([turns.len()])
        {
            for (place, bend) in pulled(legs, &turns[first..end]).into_iter().enumerate() {
                lines.add_waypoint(bend, place == 0 && first > 0);
            }
            first = end;
        }
        Ok(Path::of_walk(walk).with_lines(self.repriced(legs, lines)?))
    }
}

/// What the way from one cell to another costs, unless it is blocked.
type Price<'a> = &'a dyn Fn(Point, Point) -> Option<u64>;

/// A shortcut and what it replaces are compared by the length that they spend in each cell. A step
/// pays nothing for the cell that it leaves, so the result may then cost more than the steps did. In
/// that case runs are priced as steps throughout.
fn pulled(legs: Legs, turns: &[Point]) -> Vec<Point> {
    let price: Price = &|from, to| {
        legs.ticks(Stride {
            from,
            to,
            is_jump: false,
        })
    };
    let pulled_by = |measure: Price| without_needless(price, Thread::new(measure, turns).pulled());
    let by_length = pulled_by(&|from, to| legs.ticks_by_length(from, to));
    if total(price, &by_length) <= total(price, turns) {
        by_length
    } else {
        pulled_by(price)
    }
}

fn total(price: Price, waypoints: &[Point]) -> u64 {
    waypoints
        .windows(2)
        .map(|leg| price(leg[0], leg[1]).unwrap_or(u64::MAX))
        .fold(0, u64::saturating_add)
}

/// Drops waypoints until each that is left saves cost, and all of them if together they save none.
fn without_needless(price: Price, waypoints: Vec<Point>) -> Vec<Point> {
    let is_needless = |cells: &[Point]| {
        let [from, via, .., to] = *cells else {
            return false;
        };
        // A line's cost is rounded down, so its two halves can seem cheaper than the whole.
        let cross = |(x, y): Point| {
            (x as i64 - from.0 as i64) * (to.1 as i64 - from.1 as i64)
                - (y as i64 - from.1 as i64) * (to.0 as i64 - from.0 as i64)
        };
        let rounding = u64::from(cells.len() == 3 && cross(via) == 0);
        price(from, to).is_some_and(|direct| direct <= total(price, cells).saturating_add(rounding))
    };
    let mut kept = Vec::new();
    for cell in waypoints {
        while let [.., before, last] = kept[..]
            && is_needless(&[before, last, cell])
        {
            kept.pop();
        }
        kept.push(cell);
    }
    if is_needless(&kept) {
        kept.drain(1..kept.len() - 1);
    }
    kept
}

/// A path's cells. A *bend* is an index into them.
struct Thread<'a> {
    price: Price<'a>,
    cells: Vec<Point>,
    /// What the path costs up to each cell.
    ticks_to: Vec<u64>,
    /// The bends of the path itself, with both ends.
    turns: Vec<usize>,
}

impl<'a> Thread<'a> {
    fn new(price: Price<'a>, waypoints: &[Point]) -> Self {
        let mut path = grid_core::Path::new();
        path.extend_turns(waypoints.iter().copied());
        let (cells, mut ticks_to): (Vec<Point>, _) = (path.cells().collect(), vec![0u64]);
        for (index, stride) in path.strides().enumerate() {
            ticks_to.push(
                ticks_to[index].saturating_add(price(stride.from, stride.to).unwrap_or(u64::MAX)),
            );
        }
        let mut turns = Vec::from_iter((!cells.is_empty()).then_some(0));
        for (index, run) in path.waypoints().windows(2).enumerate() {
            turns.push(turns[index] + run[0].0.abs_diff(run[1].0).max(run[0].1.abs_diff(run[1].1)));
        }
        Self {
            price,
            cells,
            ticks_to,
            turns,
        }
    }

    /// Going as far as can be seen from each bend tends to overshoot a corner, and keeping to the
    /// path's turns misses shortcuts. So both are tried, and tightened.
    fn pulled(&self) -> Vec<Point> {
        let all: Vec<usize> = (0..self.cells.len()).collect();
        let [by_turns, by_cells] = [&self.turns, &all].map(|candidates| {
            let bends = (0..ROUNDS).fold(self.farthest_first(candidates), |bends, _| {
                self.tightened(&bends)
            });

            let legs = bends.windows(2).filter_map(|leg| self.leg(leg[0], leg[1]));
            (legs.fold(0, u64::saturating_add), bends.len(), bends)
        });
        let (.., bends) = by_turns.min(by_cells);
        bends.into_iter().map(|bend| self.cells[bend]).collect()
    }

    /// The end of the path's straight run that goes on from `bend`.
    fn end_of_run(&self, bend: usize) -> usize {
        self.turns[self.turns.partition_point(|&turn| turn <= bend)]
    }

    /// The ticks of the straight line from one bend to a later one, unless it is blocked.
    fn leg(&self, from: usize, to: usize) -> Option<u64> {
        if to <= self.end_of_run(from) {
            return Some(self.ticks_to[to] - self.ticks_to[from]);
        }
        (self.price)(self.cells[from], self.cells[to])
    }

    /// From each bend, goes on to the farthest of `candidates` that a line reaches at no more cost.
    fn farthest_first(&self, candidates: &[usize]) -> Vec<usize> {
        let mut bends = Vec::from_iter(candidates.first().copied());
        while let Some(&anchor) = bends.last().filter(|&&bend| bend + 1 < self.cells.len()) {
            let run_end = self.end_of_run(anchor);
            let mut reach = candidates.partition_point(|&bend| bend < run_end);
            let mut ticks = self.ticks_to[run_end] - self.ticks_to[anchor];
            // Trying each further candidate in turn would walk the line again every time. So the
            // stride doubles until a line fails, and halves from then on.
            let (mut stride, mut is_doubling) = (1, true);
            while stride > 0 {
                let line = candidates.get(reach + stride).and_then(|&next| {
                    let rest = self.ticks_to[next] - self.ticks_to[candidates[reach]];
                    self.leg(anchor, next)
                        .filter(|&line| line <= ticks.saturating_add(rest))
                });
                match line {
                    Some(line) => (reach, ticks) = (reach + stride, line),
                    None => is_doubling = false,
                }
                stride = if is_doubling { 2 * stride } else { stride / 2 };
            }
            bends.push(candidates[reach]);
        }
        bends
    }

    /// Slides each bend along the path while that saves cost, and drops those that save none.
    fn tightened(&self, bends: &[usize]) -> Vec<usize> {
        let [first, .., last] = *bends else {
            return bends.to_vec();
        };
        let mut kept = vec![first];
        for pair in bends[1..].windows(2) {
            let (before, after) = (kept[kept.len() - 1], pair[1]);
            let via = |bend| {
                Some(
                    self.leg(before, bend)?
                        .saturating_add(self.leg(bend, after)?),
                )
            };
            let (mut bend, mut ticks) = (pair[0], via(pair[0]).unwrap_or(u64::MAX));
            for stride in (0..(after - before).ilog2()).rev().map(|power| 1 << power) {
                for moved in [bend.wrapping_sub(stride), bend + stride] {
                    if (before + 1..after).contains(&moved)
                        && let Some(cheaper) = via(moved).filter(|&other| other < ticks)
                    {
                        (bend, ticks) = (moved, cheaper);
                    }
                }
            }
            // A dropped bend makes the next one's lines longer, so dropping many in a row would
            // take quadratic time.
            let may_drop = after - pair[0] >= (pair[0] - before) / 8;
            if !may_drop || self.leg(before, after).is_none_or(|direct| direct > ticks) {
                kept.push(bend);
            }
        }
        kept.push(last);
        kept
    }
}
