//! Pulling a path taut, like a string.

use grid_core::{Blockers, Cost, Error, Passage, Point, Stride};

use crate::{Agent, Path, Pathfinder, line};

/// Each round moves every bend to where its neighbours now are best joined. More gain very little.
const ROUNDS: usize = 2;

/// Waypoints joined by straight lines at any angle, between the centres of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SmoothPath {
    waypoints: Vec<Point>,
    jumps: Vec<usize>,
    cost: Cost,
}

impl SmoothPath {
    /// Both ends, and the turns between.
    pub fn waypoints(&self) -> &[Point] {
        &self.waypoints
    }

    /// As [`Path::jumps`]. It takes the same links as the path that it came from.
    pub fn jumps(&self) -> &[usize] {
        &self.jumps
    }

    /// Its cost, which is at most that of the path it came from.
    ///
    /// A shortcut costs its length times the heaviest weight that it enters.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}

/// The path as it is, with no line pulled.
impl From<&Path> for SmoothPath {
    fn from(path: &Path) -> Self {
        Self {
            waypoints: path.waypoints().to_vec(),
            jumps: path.jumps().to_vec(),
            cost: path.cost(),
        }
    }
}

impl Pathfinder {
    /// Replaces stretches of `path` by straight lines between its cells.
    ///
    /// The lines cross no wall, pass corners only as the corner rule allows (never, with 4 moves),
    /// and cost no more than what they replace. The result is **not** the shortest any-angle path:
    /// it only turns on cells of `path`.
    ///
    /// Lines have no meaning on hexagons. This changes nothing there, and
    /// [`try_smooth`](Self::try_smooth) says so.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(9, 9)?, Rules::FOUR)?;
    /// let path = finder.find((0, 0), (4, 3))?.expect("the map is empty");
    /// let smooth = finder.smooth(&path);
    /// assert_eq!((smooth.waypoints(), smooth.cost().to_f64()), (&[(0, 0), (4, 3)][..], 5.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn smooth(&self, path: &Path) -> SmoothPath {
        self.try_smooth(path, None).unwrap_or_else(|_| path.into())
    }

    /// [`smooth`](Self::smooth) with lines that cross none of `blockers` either. On hexagons it is
    /// an error.
    ///
    /// ```
    /// # use gridpath::*;
    /// let mut finder = Pathfinder::new(Grid::new(9, 9)?, Rules::FOUR)?;
    /// let units = Blockers::from_iter([(2, 2)]);
    /// let outcome = finder.search(&Query::new((0, 0), (4, 4)).avoiding(&units))?;
    /// let smooth = finder.try_smooth(outcome.path().expect("there is room"), Some(&units))?;
    /// assert!(smooth.waypoints().len() > 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn try_smooth(
        &self,
        path: &Path,
        blockers: Option<&Blockers>,
    ) -> Result<SmoothPath, Error> {
        self.grid().topology().check_square("smoothing")?;
        let (turns, map) = (path.waypoints(), self.map());
        let passage = self.passage(blockers, turns.first().copied())?;
        let (mut waypoints, mut jumps, mut ticks, mut first) = (Vec::new(), Vec::new(), 0u64, 0);
        // Each stretch between links is pulled on its own.
        for end in path
            .jumps()
            .iter()
            .map(|jump| jump + 1)
            .chain([turns.len()])
        {
            let (bends, cost) = Thread::new(passage, &turns[first..end], self.agent()).pulled();
            waypoints.extend(bends);
            ticks = ticks.saturating_add(cost);
            if let Some(&to) = turns.get(end) {
                jumps.push(waypoints.len() - 1);
                ticks = ticks.saturating_add(map.price_of(Stride {
                    from: turns[end - 1],
                    to,
                    is_jump: true,
                }));
            }
            first = end;
        }
        Ok(SmoothPath {
            waypoints,
            jumps,
            cost: map.tick().times(ticks).unwrap_or(path.cost()),
        })
    }
}

/// A path's cells. A *bend* is an index into them.
struct Thread<'a> {
    passage: Passage<'a>,
    has_radius: bool,
    cells: Vec<Point>,
    /// What the path costs up to each cell.
    ticks_to: Vec<u64>,
    /// The bends of the path itself, with both ends.
    turns: Vec<usize>,
}

impl<'a> Thread<'a> {
    fn new(passage: Passage<'a>, waypoints: &[Point], agent: Agent) -> Self {
        let mut path = grid_core::Path::new();
        path.extend_turns(waypoints.iter().copied());
        let (grid, metric) = (passage.map.grid(), passage.map.rules().metric());
        let (cells, mut ticks_to): (Vec<Point>, _) = (path.cells().collect(), vec![0u64]);
        for (index, step) in cells.windows(2).enumerate() {
            let toll = metric
                .distance(step[0], step[1])
                .saturating_mul(grid.weight_units(step[1]));
            ticks_to.push(ticks_to[index].saturating_add(toll));
        }
        let mut turns = Vec::from_iter((!cells.is_empty()).then_some(0));
        for (index, run) in path.waypoints().windows(2).enumerate() {
            turns.push(turns[index] + run[0].0.abs_diff(run[1].0).max(run[0].1.abs_diff(run[1].1)));
        }
        Self {
            passage,
            has_radius: agent.radius() > 0.0,
            cells,
            ticks_to,
            turns,
        }
    }

    /// Going as far as can be seen from each bend tends to overshoot a corner, and keeping to the
    /// path's turns misses shortcuts. So both are tried, and tightened.
    fn pulled(&self) -> (Vec<Point>, u64) {
        let all: Vec<usize> = (0..self.cells.len()).collect();
        let [by_turns, by_cells] = [&self.turns, &all].map(|candidates| {
            let bends = (0..ROUNDS).fold(self.farthest_first(candidates), |bends, _| {
                self.tightened(&bends)
            });
            let legs = bends.windows(2).filter_map(|leg| self.leg(leg[0], leg[1]));
            (legs.fold(0, u64::saturating_add), bends.len(), bends)
        });
        let (ticks, _, bends) = by_turns.min(by_cells);
        (
            bends.into_iter().map(|bend| self.cells[bend]).collect(),
            ticks,
        )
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
        let (map, from, to) = (self.passage.map, self.cells[from], self.cells[to]);
        let (is_wall, mut heaviest) = (|cell| self.passage.is_wall(cell), 0);
        let enter = |cell| {
            heaviest = heaviest.max(map.grid().weight_units(cell));
            !is_wall(cell)
        };
        line::walk(map.rules(), map.grid().topology(), from, to, is_wall, enter).then_some(())?;
        if self.has_radius && !line::keeps_between_centres(from, to, is_wall) {
            return None;
        }
        let metric = map.rules().metric();
        // A line whose cost would not fit is no shortcut.
        let ticks = metric.distance(from, to).checked_mul(heaviest)?;
        // Where a diagonal is cheaper than its true length, so is a line.
        Some(metric.scaled(heaviest).euclidean(from, to).min(ticks))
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
