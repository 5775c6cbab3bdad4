//! The one suite that every solver must pass. It is seeded, so a failure repeats.

use std::fmt;

use grid_core::{Corners, Engine, Error, Grid, Map, Moves, Path, Point, Rect, Rules, StepCosts, Weight, Workspace};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Oracle, judge};

/// A solver under test.
pub struct Subject<'a> {
    /// Prepares it. [`Error::Unsupported`] skips the map.
    pub prepare: &'a dyn Fn(Map) -> Result<Engine, Error>,
    /// Whether its paths must be the shortest under these rules.
    pub is_exact: &'a dyn Fn(Rules) -> bool,
}

/// A wrong answer, with the map drawn out.
pub struct Failure(String);

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The number of answers checked, or the first wrong one.
pub type Verdict = Result<usize, Failure>;

/// Every kind of rules: 4 moves, and each corner rule with octile, ordinary and both extreme step costs.
#[allow(clippy::missing_panics_doc, reason = "the costs are valid")]
pub fn all_rules() -> Vec<Rules> {
    let costs = ["octile", "10/14", "1/1", "1/2"].map(|costs| costs.parse::<StepCosts>().expect("valid costs"));
    let eight = [Corners::Never, Corners::OneWall, Corners::Always]
        .into_iter()
        .flat_map(|corners| costs.map(|costs| Rules { moves: Moves::Eight, corners, costs }));
    [Rules::FOUR, Rules { corners: Corners::Always, costs: costs[1], ..Rules::FOUR }].into_iter().chain(eight).collect()
}

/// Runs the whole suite.
pub fn run(subject: &Subject) -> Verdict {
    Ok(tiny_maps(subject)? + random_maps(subject, 0..700)?)
}

/// All maps of up to 4x3 cells, with all pairs of cells.
fn tiny_maps(subject: &Subject) -> Verdict {
    let mut checker = Checker::default();
    for (width, height) in (1..=4).flat_map(|width| (1..=3).map(move |height| (width, height))) {
        for walls in 0..1u32 << (width * height) {
            let Ok(grid) = Grid::from_fn(width, height, |x, y| walls >> (y * width + x) & 1 != 0) else { continue };
            let floor = floor_cells(&grid);
            for rules in all_rules() {
                let Some(mut engine) = prepare(subject, &grid, rules)? else { continue };
                for &start in &floor {
                    checker.check(subject, &mut engine, &grid, start, &floor)?;
                }
            }
        }
    }
    Ok(checker.answers)
}

/// One random map for each seed, with edits between the queries.
pub fn random_maps(subject: &Subject, seeds: std::ops::Range<u64>) -> Verdict {
    let (mut checker, all_rules) = (Checker::default(), all_rules());
    for seed in seeds {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let rules = all_rules[seed as usize % all_rules.len()];
        let weighted = random.random_ratio(1, 4);
        let mut grid = random_grid(&mut random, weighted);
        let Some(mut engine) = prepare(subject, &grid, rules)? else { continue };
        for _ in 0..6 {
            let floor = floor_cells(&grid);
            if !floor.is_empty() {
                let mut any = || floor[random.random_range(0..floor.len() as u32) as usize];
                let (start, goals) = (any(), [(); 12].map(|()| any()));
                checker.check(subject, &mut engine, &grid, start, &goals)?;
            }
            for _ in 0..random.random_range(1..6) {
                let weights = weighted || random.random_ratio(1, 40);
                edit(&mut random, &mut engine, &mut grid, weights)?;
            }
        }
    }
    Ok(checker.answers)
}

/// A small map of scattered walls and blocks. Many are about 64 cells wide, where words end.
#[allow(clippy::missing_panics_doc, reason = "the sizes and weights are valid")]
pub fn random_grid(random: &mut ChaCha8Rng, weighted: bool) -> Grid {
    let long = if random.random() { random.random_range(61..68u32) } else { random.random_range(1..40) } as usize;
    let short = random.random_range(1..30u32) as usize;
    let (width, height) = if random.random_ratio(2, 3) { (long, short) } else { (short, long) };
    let percent = [0, 2, 10, 25, 40][random.random_range(0..5u32) as usize];
    let mut grid = Grid::from_fn(width, height, |_, _| random.random_ratio(percent, 100)).expect("a valid size");
    for _ in 0..random.random_range(0..8) {
        let rect = random_rect(random, &grid, 12);
        rect.cells().try_for_each(|cell| grid.set_wall(cell, true)).expect("cells on the grid");
    }
    if weighted {
        let kind = random.random_range(0..4);
        grid.bounds()
            .cells()
            .try_for_each(|cell| grid.set_weight(cell, random_weight(random, kind)))
            .expect("cells on the grid");
    }
    grid
}

fn random_weight(random: &mut ChaCha8Rng, kind: u32) -> Weight {
    let thousandths = match kind {
        0 => random.random_range(1..10u32) * 1000,
        1 => random.random_range(1000..1004),
        2 => random.random_range(100..3000),
        _ => [1, 1000, 1000, 65_535_000][random.random_range(0..4u32) as usize],
    };
    Weight::new(f64::from(thousandths) / 1000.0).unwrap_or(Weight::ONE)
}

fn random_rect(random: &mut ChaCha8Rng, grid: &Grid, most: usize) -> Rect {
    let mut below = |limit: usize| random.random_range(0..limit as u32) as usize;
    let (x, y) = (below(grid.width()), below(grid.height()));
    Rect::new((x, y), 1 + below(most.min(grid.width() - x)), 1 + below(most.min(grid.height() - y)))
}

fn floor_cells(grid: &Grid) -> Vec<Point> {
    grid.bounds().cells().filter(|&cell| !grid.is_wall(cell)).collect()
}

fn prepare(subject: &Subject, grid: &Grid, rules: Rules) -> Result<Option<Engine>, Failure> {
    match (subject.prepare)(Map::new(grid.clone(), rules)) {
        Ok(engine) => Ok(Some(engine)),
        Err(Error::Unsupported { .. }) => Ok(None),
        Err(error) => Err(failure(grid, rules, &error)),
    }
}

/// Edits the engine, and `grid` too unless the engine refuses.
fn edit(random: &mut ChaCha8Rng, engine: &mut Engine, grid: &mut Grid, weights: bool) -> Result<(), Failure> {
    let most = if random.random() { 1 } else { 9 };
    let rect = random_rect(random, grid, most);
    let edited = if weights && random.random() {
        let weight = random_weight(random, 2);
        engine
            .set_weights(rect, |_, _| weight)
            .and_then(|()| rect.cells().try_for_each(|cell| grid.set_weight(cell, weight)))
    } else {
        let wall = random.random();
        engine.set_walls(rect, |_, _| wall).and_then(|()| rect.cells().try_for_each(|cell| grid.set_wall(cell, wall)))
    };
    match edited {
        Ok(()) | Err(Error::Unsupported { .. }) if engine.map().grid() == grid => Ok(()),
        other => Err(failure(grid, engine.map().rules(), &format!("editing {rect:?} gave {other:?} and another grid"))),
    }
}

fn failure(grid: &Grid, rules: Rules, what: &dyn fmt::Display) -> Failure {
    let row =
        |y| (0..grid.width()).map(|x| if grid.is_wall((x, y)) { '#' } else { '.' }).chain(['\n']).collect::<String>();
    let weights = if grid.is_uniform() { "" } else { " and weights" };
    Failure(format!("{what}\nunder {rules}{weights}, on\n{}", (0..grid.height()).map(row).collect::<String>()))
}

/// One workspace serves every map, which shows that nothing is left over from one query to the next.
#[derive(Default)]
struct Checker {
    oracle: Oracle,
    workspace: Workspace,
    path: Path,
    answers: usize,
}

impl Checker {
    fn check(
        &mut self,
        subject: &Subject,
        engine: &mut Engine,
        grid: &Grid,
        start: Point,
        goals: &[Point],
    ) -> Result<(), Failure> {
        let rules = engine.map().rules();
        let shortest = self.oracle.costs_from(grid, rules, start);
        for &goal in goals {
            let ends = (start, goal);
            let fail = |what: &dyn fmt::Display| failure(grid, rules, &format!("from {start:?} to {goal:?}: {what}"));
            let found = engine.find(&mut self.workspace, ends, &mut self.path, None).map_err(|error| fail(&error))?;
            let (waypoints, cost) = (self.path.waypoints(), self.path.cost());
            let answer = found.then_some((waypoints, Some(cost.ticks())));
            judge((grid, rules), ends, answer, shortest[grid.index(goal)], (subject.is_exact)(rules))
                .map_err(|fault| fail(&fault))?;
            let heading = |run: &[Point]| (run[0].0.cmp(&run[1].0), run[0].1.cmp(&run[1].1));
            if waypoints.windows(3).any(|three| heading(three) == heading(&three[1..]))
                || waypoints.windows(2).any(|run| run[0] == run[1])
            {
                return Err(fail(&format!("not every waypoint of {waypoints:?} is a turn")));
            }
            if self.answers.is_multiple_of(4) && engine.cost(&mut self.workspace, ends) != Ok(found.then_some(cost)) {
                return Err(fail(&"the cost alone differs from the path's"));
            }
            if !found && self.answers.is_multiple_of(3) {
                engine.note_no_path(ends);
            }
            self.answers += 1;
        }
        Ok(())
    }
}
