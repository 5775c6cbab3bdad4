//! The one suite that every solver must pass. It is seeded, so a failure repeats.

use std::fmt;

use grid_core::prelude::*;
use grid_core::{
    Corners, Edit, Engine, Error, Grid, Map, Moves, Path, Point, Rules, StepCosts, Weight,
    Workspace,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use crate::random::{add_topology, random_grid};
use crate::random::{cell_edit, floor_cells, large_grid, topology_edit};
use crate::{Oracle, judge};

/// A solver under test.
pub struct Subject<'a> {
    /// Prepares it. [`Error::Unsupported`] skips the map.
    pub prepare: &'a dyn Fn(Map) -> Result<Engine, Error>,
    /// Whether its paths must be the shortest under these rules.
    pub is_exact: &'a dyn Fn(Rules) -> bool,
}

impl<'a> Subject<'a> {
    /// A solver whose paths must always be the shortest.
    pub fn exact(prepare: &'a dyn Fn(Map) -> Result<Engine, Error>) -> Self {
        Self {
            prepare,
            is_exact: &|_| true,
        }
    }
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

/// Every kind of rules: 4 moves, and each corner rule with octile, ordinary and both extreme step
/// costs.
#[allow(clippy::missing_panics_doc, reason = "the costs are valid")]
pub fn all_rules() -> Vec<Rules> {
    let costs = ["octile", "10/14", "1/1", "1/2"]
        .map(|costs| costs.parse::<StepCosts>().expect("valid costs"));
    let eight = [Corners::Never, Corners::OneWall, Corners::Always]
        .into_iter()
        .flat_map(|corners| {
            costs.map(|costs| Rules {
                moves: Moves::Eight,
                corners,
                costs,
            })
        });
    [
        Rules::FOUR,
        Rules {
            corners: Corners::Always,
            costs: costs[1],
            ..Rules::FOUR
        },
    ]
    .into_iter()
    .chain(eight)
    .collect()
}

/// The rules of a square and of a point that move at any angle.
pub const ANY_ANGLE_RULES: [Rules; 2] = [
    Rules::ANY,
    Rules {
        moves: Moves::AnyForPoint,
        ..Rules::ANY
    },
];

/// Runs the whole suite.
pub fn run(subject: &Subject) -> Verdict {
    Ok(tiny_maps(subject)?
        + random_maps(subject, 0..700)?
        + random_topologies(subject, 0..500)?
        + edited_maps(subject, 0..400, Maps::ForAnyAngle)?)
}

/// All maps of up to 4x3 cells, with all pairs of cells.
fn tiny_maps(subject: &Subject) -> Verdict {
    let mut checker = Checker::default();
    for (width, height) in (1..=4).flat_map(|width| (1..=3).map(move |height| (width, height))) {
        for walls in 0..1u32 << (width * height) {
            let Ok(grid) = Grid::from_fn(width, height, |x, y| walls >> (y * width + x) & 1 != 0)
            else {
                continue;
            };
            let floor = floor_cells(&grid);
            for rules in all_rules().into_iter().chain(ANY_ANGLE_RULES) {
                let Some(engine) = prepare(subject, &grid, rules)? else {
                    continue;
                };
                for &start in &floor {
                    checker.check(subject, &engine, &grid, start, &floor)?;
                }
            }
        }
    }
    Ok(checker.answers)
}

/// One random map for each seed, with edits between the queries.
///
/// After the edits, the solver must give the very paths of one that was prepared for the map as it
/// then is.
pub fn random_maps(subject: &Subject, seeds: std::ops::Range<u64>) -> Verdict {
    edited_maps(subject, seeds, Maps::Plain)
}

/// [`random_maps`] with barriers, links and hexagons, and with edits of the first two.
pub fn random_topologies(subject: &Subject, seeds: std::ops::Range<u64>) -> Verdict {
    edited_maps(subject, seeds, Maps::WithTopology)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Maps {
    Plain,
    WithTopology,
    ForAnyAngle,
}

fn edited_maps(subject: &Subject, seeds: std::ops::Range<u64>, maps: Maps) -> Verdict {
    let (has_topology, takes_weights) = (maps == Maps::WithTopology, maps != Maps::ForAnyAngle);
    let (mut checker, all_rules) = (
        Checker::default(),
        if takes_weights {
            all_rules()
        } else {
            ANY_ANGLE_RULES.into()
        },
    );
    for seed in seeds {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut rules = all_rules[seed as usize % all_rules.len()];
        let weighted = takes_weights && random.random_ratio(1, 4);
        // The cycle of large maps is odd, so that they meet every kind of rules.
        let mut grid = if seed % if has_topology { 11 } else { 23 } == 0 {
            large_grid(&mut random, weighted)
        } else {
            random_grid(&mut random, weighted)
        };
        if has_topology {
            rules = add_topology(&mut random, &mut grid, rules);
        }
        let Some(mut engine) = prepare(subject, &grid, rules)? else {
            continue;
        };
        for _ in 0..6 {
            let floor = floor_cells(&grid);
            if !floor.is_empty() {
                let mut any = || floor[random.random_range(0..floor.len() as u32) as usize];
                let (start, goals) = (any(), [(); 12].map(|()| any()));
                checker.check(subject, &engine, &grid, start, &goals)?;
                checker.compare_with_fresh(subject, &engine, start, &goals)?;
            }
            for _ in 0..random.random_range(1..6) {
                let weights = weighted || (takes_weights && random.random_ratio(1, 40));
                let change = if has_topology && random.random() {
                    topology_edit(&mut random, &grid)
                } else {
                    cell_edit(&mut random, &grid, weights)
                };
                edit(subject, &mut engine, &mut grid, &change)?;
            }
        }
    }
    Ok(checker.answers)
}

fn prepare(subject: &Subject, grid: &Grid, rules: Rules) -> Result<Option<Engine>, Failure> {
    match (subject.prepare)(Map::new(grid.clone(), rules)) {
        Ok(engine) => Ok(Some(engine)),
        Err(Error::Unsupported { .. }) => Ok(None),
        Err(error) => Err(failure(grid, rules, &error)),
    }
}

/// Edits the engine, and `grid` too unless the engine refuses.
///
/// It may refuse only if it declares that it cannot follow edits, or if it would not prepare for
/// the edited map.
fn edit(
    subject: &Subject,
    engine: &mut Engine,
    grid: &mut Grid,
    edit: &Edit,
) -> Result<(), Failure> {
    let rules = engine.map().rules();
    let mut edited = grid.clone();
    edit.apply(&mut edited)
        .map_err(|error| failure(grid, rules, &error))?;
    let result = engine.apply(edit);
    let is_allowed = match &result {
        Ok(()) => edited.check_weights().is_ok(),
        Err(Error::Unsupported { .. }) => {
            !engine.choice().info.editable || prepare(subject, &edited, rules)?.is_none()
        }
        Err(error) => edited.check_weights().as_ref() == Err(error),
    };
    if result.is_ok() {
        *grid = edited;
    }
    if is_allowed && engine.map().grid() == grid {
        return Ok(());
    }
    let what = if is_allowed {
        "left another grid"
    } else {
        "should not have"
    };
    Err(failure(
        grid,
        rules,
        &format!("{edit:?} gave {result:?}, and {what}"),
    ))
}

fn failure(grid: &Grid, rules: Rules, what: &dyn fmt::Display) -> Failure {
    let weights = if grid.is_uniform() {
        ""
    } else {
        " and weights"
    };
    let weights = grid
        .topology()
        .features()
        .into_iter()
        .fold(weights.to_owned(), |all, name| all + " and " + name);
    Failure(format!(
        "{what}\nunder {rules}{weights}, on\n{}",
        grid.to_rows().join("\n")
    ))
}

/// One workspace serves every map, which shows that nothing is left over from one query to the
/// next.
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
        engine: &Engine,
        grid: &Grid,
        start: Point,
        goals: &[Point],
    ) -> Result<(), Failure> {
        let rules = engine.map().rules();
        let by_steps = (!rules.is_any_angle()).then(|| self.oracle.costs_from(grid, rules, start));
        for &goal in goals {
            let ends = (start, goal);
            let shortest = match &by_steps {
                Some(costs) => costs[grid.index(goal)],
                None => self.oracle.cost(grid, rules, ends),
            };
            let fail = |what: &dyn fmt::Display| {
                failure(grid, rules, &format!("from {start:?} to {goal:?}: {what}"))
            };
            let found = engine
                .find(&mut self.workspace, ends, &mut self.path, None)
                .map_err(|error| fail(&error))?;
            let (waypoints, cost) = (self.path.waypoints(), self.path.cost());
            let answer = found.then_some(((&self.path).into(), Some(cost.ticks())));
            judge(
                grid,
                rules,
                ends,
                answer,
                shortest,
                (subject.is_exact)(rules),
            )
            .map_err(|fault| fail(&fault))?;
            let way = |run: &[Point]| {
                (
                    run[1].0 as i64 - run[0].0 as i64,
                    run[1].1 as i64 - run[0].1 as i64,
                )
            };
            let are_in_line = |(x, y): (i64, i64), (next_x, next_y): (i64, i64)| {
                x * next_y == y * next_x && x * next_x + y * next_y > 0
            };
            let is_jump = |run: usize| self.path.jumps().contains(&run);
            let goes_straight_on = |(run, three): (usize, &[Point])| {
                are_in_line(way(three), way(&three[1..])) && !is_jump(run) && !is_jump(run + 1)
            };
            if waypoints.windows(3).enumerate().any(goes_straight_on)
                || waypoints.windows(2).any(|run| run[0] == run[1])
            {
                return Err(fail(&format!(
                    "not every waypoint of {waypoints:?} is a turn"
                )));
            }
            if self.answers.is_multiple_of(4)
                && engine.cost(&mut self.workspace, ends) != Ok(found.then_some(cost))
            {
                return Err(fail(&"the cost alone differs from the path's"));
            }
            self.answers += 1;
        }
        Ok(())
    }

    /// Holds a solver that has seen edits and queries, with a used workspace, to one that has seen
    /// neither.
    fn compare_with_fresh(
        &mut self,
        subject: &Subject,
        engine: &Engine,
        start: Point,
        goals: &[Point],
    ) -> Result<(), Failure> {
        let (grid, rules) = (engine.map().grid(), engine.map().rules());
        // A solver that takes no edits has no history, and an index is slow to build.
        if !engine.choice().info.editable {
            return Ok(());
        }
        let mut copy =
            Grid::from_rows(&grid.to_rows()).map_err(|error| failure(grid, rules, &error))?;
        let floor_weights = grid.bounds().cells().map(|cell| {
            if grid.is_wall(cell) {
                Weight::ONE
            } else {
                grid.weight(cell)
            }
        });
        copy.copy_topology(grid);
        copy.set_all_weights(floor_weights.collect())
            .map_err(|error| failure(grid, rules, &error))?;
        let fresh = prepare(subject, &copy, rules)?
            .ok_or_else(|| failure(grid, rules, &"it serves this map only after edits"))?;
        let (mut workspace, mut path) = (Workspace::new(), Path::new());
        for &goal in goals.iter().rev().take(4) {
            let expected = fresh.find(&mut workspace, (start, goal), &mut path, None);
            if engine.find(&mut self.workspace, (start, goal), &mut self.path, None) != expected
                || self.path != path
            {
                return Err(failure(
                    grid,
                    rules,
                    &format!("it found {:?}, and a fresh solver {path:?}", self.path),
                ));
            }
        }
        Ok(())
    }
}
