//! What a live game uses, against the oracle on a copy of the map with the blockers stamped in.

mod resumed;
mod worlds;

use grid_check::conformance::{all_rules, random_grid};
use grid_check::{Oracle, validate};
use grid_core::prelude::*;
use grid_gen::{Kind, Random, Recipe};
use gridpath::{
    Blockers, Cost, Error, FieldQuery, Grid, Legend, Moves, Outcome, Path, Pathfinder, Point,
    Profile, Query, Rect, Rules, Search, Weight, Workspace, World,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn any_cell(random: &mut Random, grid: &Grid) -> Point {
    (random.below(grid.width()), random.below(grid.height()))
}

fn any_rect(random: &mut Random, grid: &Grid, most: usize) -> Rect {
    Rect::new(
        any_cell(random, grid),
        1 + random.below(most),
        1 + random.below(most),
    )
    .grown(0, grid)
}

/// The grid of a square agent's positions, by looking at every cell under each.
fn positions(grid: &Grid, size: usize) -> Grid {
    let under = |cell| Rect::new(cell, size, size).cells();
    let is_wall = |x, y| under((x, y)).any(|cell| grid.is_wall(cell));
    let mut view = Grid::from_fn(grid.width(), grid.height(), is_wall).unwrap();
    let heaviest = |cell| under(cell).map(|cell| grid.weight(cell)).max().unwrap();
    view.set_all_weights(grid.bounds().cells().map(heaviest).collect())
        .unwrap();
    view
}

struct Scene<'a> {
    finder: &'a Pathfinder,
    size: usize,
    start: Point,
    units: Blockers,
    /// The agent's positions, with the units as walls.
    stamped: Grid,
    costs: Vec<Option<u64>>,
}

impl Scene<'_> {
    /// In the finder's ticks, which may be finer than those of a grid with fewer floor cells.
    fn ticks(&self, oracles: u64) -> u64 {
        let finer_by = self.stamped.weight_unit().exponent()
            - positions(self.finder.grid(), self.size)
                .weight_unit()
                .exponent();
        oracles * 10u64.pow(finer_by.unsigned_abs())
    }

    fn cost_to(&self, cell: Point) -> Option<u64> {
        self.costs[self.stamped.index(cell)]
    }

    /// The end and the oracle's ticks of a path, which must be legal and know its cost.
    fn walk(&self, path: &Path) -> (Point, u64) {
        let ends = (self.start, *path.waypoints().last().unwrap());
        let ticks = validate(&self.stamped, self.finder.rules(), ends, path.waypoints()).unwrap();
        assert_eq!(self.ticks(ticks), path.cost().ticks());
        (ends.1, ticks)
    }

    /// Its outcomes in one go, within one large budget, and over frames.
    fn outcomes(&self, query: Query) -> [Outcome; 3] {
        let (query, workspace) = (query.avoiding(&self.units), &mut Workspace::new());
        let mut search = Search::new(query.clone());
        let mut frames = std::iter::repeat_with(|| self.finder.resume(&mut search, 50).unwrap());
        [
            self.finder.search_in(workspace, &query).unwrap(),
            self.finder
                .search_in(workspace, &query.budget(1 << 30))
                .unwrap(),
            frames
                .find(|outcome| outcome.name() != "over-budget")
                .unwrap(),
        ]
    }

    fn assert_reaches_the_cheapest(&self, query: Query, goals: &[Point]) {
        let least = goals.iter().filter_map(|&goal| self.cost_to(goal)).min();
        for outcome in self.outcomes(query) {
            let reached = outcome.path().map(|path| self.walk(path));
            assert_eq!(reached.map(|(_, ticks)| ticks), least, "{:?}", self.finder);
            assert!(
                reached.is_none_or(|(end, _)| goals.contains(&end) && outcome.name() == "found")
            );
        }
    }
}

/// Every solver, rule and agent size, with edits between the scenes.
fn each_scene(mut check: impl FnMut(&Scene, &mut Random)) {
    let mut count = 0;
    for seed in 0..330 {
        let (random, rules) = (&mut Random::new(seed), all_rules()[seed as usize % 14]);
        let grid = match seed % 11 {
            0 => Recipe::square(Kind::ALL[random.below(Kind::ALL.len())], 110, seed)
                .generate()
                .unwrap(),
            _ => random_grid(&mut ChaCha8Rng::seed_from_u64(seed), seed % 3 == 0),
        };
        let (size, solver) = (
            [1, 1, 1, 2, 3][random.below(5)],
            ["auto", "auto", "block", "array", "hub"][random.below(5)],
        );
        let builder = Pathfinder::builder(grid, rules)
            .agent_size(size)
            .solver(solver.parse().unwrap());
        let Ok(mut finder) = builder.build() else {
            continue;
        };
        for _ in 0..3 {
            let (mut grid, open) = (finder.grid().clone(), positions(finder.grid(), size));
            let mut starts = (0..20).map(|_| any_cell(random, &grid));
            if let Some(start) = starts.find(|&cell| !open.is_wall(cell)) {
                let crowd = grid.area() / [400, 40, 8][random.below(3)] / size;
                let cells: Vec<Point> = (0..crowd)
                    .map(|_| any_cell(random, &grid))
                    .chain([start])
                    .collect();
                for &cell in cells
                    .iter()
                    .filter(|&&cell| !Rect::new(start, size, size).contains(cell))
                {
                    grid.set_wall(cell, true).unwrap();
                }
                let (stamped, units) = (positions(&grid, size), cells.into_iter().collect());
                let costs = Oracle::default().costs_from(&stamped, rules, start);
                check(
                    &Scene {
                        finder: &finder,
                        size,
                        start,
                        units,
                        stamped,
                        costs,
                    },
                    random,
                );
                count += 1;
            }
            if solver != "hub" {
                finder
                    .set_wall_rect(any_rect(random, &open, 6), random.below(2) == 0)
                    .unwrap();
                if !open.is_uniform() {
                    // Some maps' weights leave no room for another, and refuse it.
                    let _ = finder.set_weight_rect(any_rect(random, &open, 6), 2.5);
                }
            }
        }
    }
    assert!(count > 600, "{count}");
}

#[test]
fn blockers_are_walls_for_one_query() {
    each_scene(|scene, random| {
        for count in [1, 1, 1, 3, 20] {
            let goals: Vec<Point> = (0..count)
                .map(|_| any_cell(random, &scene.stamped))
                .collect();
            scene.assert_reaches_the_cheapest(Query::nearest(scene.start, goals.clone()), &goals);
        }
    });
}

#[test]
fn beside_ends_where_the_agent_neighbours_the_target() {
    each_scene(|scene, random| {
        for most in [1, 1, 5] {
            let target = any_rect(random, &scene.stamped, most);
            let apart = |one: Point, other: Point| {
                let (columns, rows) = (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
                if scene.finder.rules().moves == Moves::Four {
                    columns + rows
                } else {
                    columns.max(rows)
                }
            };
            let is_beside = |&position: &Point| {
                let under = Rect::new(position, scene.size, scene.size).cells();
                under
                    .flat_map(|cell| target.cells().map(move |other| apart(cell, other)))
                    .min()
                    == Some(1)
            };
            let goals: Vec<Point> = target
                .grown(4, &scene.stamped)
                .cells()
                .filter(is_beside)
                .collect();
            scene.assert_reaches_the_cheapest(Query::beside(scene.start, target), &goals);
        }
    });
}

#[test]
fn the_closest_cell_is_one_that_blockers_leave_within_reach() {
    each_scene(|scene, random| {
        for _ in 0..3 {
            let (goal, metric) = (
                any_cell(random, &scene.stamped),
                scene.finder.rules().metric(),
            );
            let rank = |(x, y)| Some((metric.distance((x, y), goal), scene.cost_to((x, y))?, y, x));
            let (gap, ticks, y, x) = scene
                .stamped
                .bounds()
                .cells()
                .filter_map(rank)
                .min()
                .unwrap();
            for outcome in scene.outcomes(Query::new(scene.start, goal).or_closest()) {
                assert_eq!(scene.walk(outcome.path().unwrap()), ((x, y), ticks));
                assert_eq!(outcome.name(), if gap == 0 { "found" } else { "partial" });
            }
        }
    });
}

#[test]
fn ranges_and_fields_go_around_blockers() {
    each_scene(|scene, random| {
        let workspace = &mut Workspace::new();
        let range = FieldQuery::range(scene.start).avoiding(&scene.units);
        let (range, scale) = (
            scene.finder.field_in(workspace, &range).unwrap(),
            scene.ticks(1),
        );
        for cell in scene.stamped.bounds().cells() {
            assert_eq!(
                range.cost(cell).map(Cost::ticks),
                scene.cost_to(cell).map(|ticks| ticks * scale)
            );
        }

        // A field has no start, so nothing is exempt.
        let grid = scene.finder.grid();
        let others = grid
            .bounds()
            .cells()
            .filter(|&cell| scene.units.contains(cell));
        let others: Blockers = others
            .filter(|&cell| !Rect::new(scene.start, scene.size, scene.size).contains(cell))
            .collect();
        let goal = any_cell(random, grid);
        let field = scene
            .finder
            .field_in(workspace, &FieldQuery::to([goal]).avoiding(&others))
            .unwrap();
        assert_eq!(
            field.cost(scene.start).map(Cost::ticks),
            scene.cost_to(goal).map(|ticks| ticks * scale)
        );
        let cells: Vec<Point> =
            std::iter::successors(Some(scene.start), |&cell| field.next_step(cell)).collect();
        if let Some(cost) = field.cost(scene.start) {
            assert_eq!(
                scene.finder.cost_along(&cells, Some(&others)),
                Ok(Some(cost))
            );
        }
    });
}

#[test]
fn a_stored_path_is_judged_as_the_validator_judges_it() {
    let mut verdicts = [0; 2];
    each_scene(|scene, random| {
        let (finder, goal) = (scene.finder, any_cell(random, &scene.stamped));
        let outcome = finder
            .search_in(&mut Workspace::new(), &Query::nearest(scene.start, [goal]))
            .unwrap();
        assert_eq!(
            finder.are_connected(scene.start, goal),
            Ok(outcome.path().is_some())
        );
        let Some(path) = outcome.path() else { return };
        let truth = validate(
            &scene.stamped,
            finder.rules(),
            (scene.start, goal),
            path.waypoints(),
        )
        .ok();
        let cost = finder.remaining_cost(path, 0, Some(&scene.units)).unwrap();
        assert_eq!(cost.map(Cost::ticks), truth.map(|ticks| scene.ticks(ticks)));
        verdicts[usize::from(cost.is_some())] += 1;

        let steps = random.below(path.cells().count());
        let rest = finder.cost_in(
            &mut Workspace::new(),
            path.cells().nth(steps).unwrap(),
            goal,
        );
        assert_eq!(finder.remaining_cost(path, steps, None), rest);
        assert!(
            finder
                .remaining_cost(path, path.cells().count(), None)
                .is_err()
        );
    });
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

/// Whether the line between two centres passes through the inside of `cell`, in doubled
/// coordinates.
fn crosses(from: Point, to: Point, cell: Point) -> bool {
    let doubled = |(x, y): Point| (2 * x as i64, 2 * y as i64);
    let ((x, y), (to_x, to_y), (cell_x, cell_y)) = (doubled(from), doubled(to), doubled(cell));
    let sides = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
        .map(|(dx, dy)| ((to_x - x) * (cell_y + dy - y) - (to_y - y) * (cell_x + dx - x)).signum());
    Rect::around([from, to]).contains(cell) && sides.contains(&1) && sides.contains(&-1)
}

#[test]
fn sight_and_smoothed_lines_cross_no_wall_or_blocker() {
    each_scene(|scene, random| {
        let (finder, grid) = (scene.finder, scene.finder.grid());
        let to = any_cell(random, grid);
        let is_between = |cell| cell != scene.start && cell != to && crosses(scene.start, to, cell);
        let is_hidden = grid
            .bounds()
            .cells()
            .any(|cell| is_between(cell) && (grid.is_wall(cell) || scene.units.contains(cell)));
        let sees = finder
            .line_of_sight(scene.start, to, Some(&scene.units))
            .unwrap();
        assert!(!(sees && is_hidden));
        assert!(sees || is_hidden || !finder.rules().allows_diagonal_past(2));

        let [outcome, ..] = scene.outcomes(Query::new(scene.start, to).or_closest());
        let smooth = finder
            .smooth(outcome.path().unwrap(), Some(&scene.units))
            .unwrap();
        assert!(smooth.cost() <= outcome.path().unwrap().cost());
        for leg in smooth.waypoints().windows(2) {
            let mut cells = Rect::around(leg.iter().copied()).cells();
            assert!(
                cells.all(|cell| !scene.stamped.is_wall(cell) || !crosses(leg[0], leg[1], cell))
            );
        }
    });
}

#[test]
fn smoothing_bends_between_waypoints() {
    let grid = Grid::from_fn(40, 30, |x, y| x == 20 && y > 9).unwrap();
    let mut finder = Pathfinder::new(grid, Rules::FOUR).unwrap();
    let path = finder.find((0, 29), (39, 29)).unwrap().unwrap();
    // The taut string is 19.5 across and 19.5 up on one side of the wall, and 18.5 across on the
    // other.
    let cost = finder.smooth(&path, None).unwrap().cost().to_f64();
    assert!((55.4..57.2).contains(&cost), "{cost}");
}

#[test]
fn a_large_agent_pays_the_heaviest_weight_under_it() {
    let mut grid = Grid::new(6, 3).unwrap();
    grid.set_weight((5, 2), Weight::new(50.0).unwrap()).unwrap();
    let mut finder = Pathfinder::builder(grid, Rules::FOUR)
        .agent_size(3)
        .build()
        .unwrap();
    assert_eq!(
        finder.cost((0, 0), (3, 0)).unwrap().map(Cost::to_f64),
        Some(52.0)
    );
    finder.set_weight((3, 1), 7.0).unwrap();
    assert_eq!(
        finder.cost((0, 0), (3, 0)).unwrap().map(Cost::to_f64),
        Some(64.0)
    );
}

#[test]
fn a_blocker_off_the_map_is_an_error() {
    let mut finder = Pathfinder::new(Grid::new(4, 4).unwrap(), Rules::FOUR).unwrap();
    for cell in [(4, 0), (0, 4), (usize::MAX, usize::MAX)] {
        let units = Blockers::from_iter([(1, 1), cell]);
        let error = finder
            .search(&Query::new((0, 0), (3, 3)).avoiding(&units))
            .unwrap_err();
        assert!(
            matches!(error, Error::Outside { .. }) && error.to_string().contains("the blocker")
        );
    }
}

#[test]
fn a_query_that_asks_for_smoothing_smooths_round_its_blockers() {
    let mut finder = Pathfinder::new(Grid::new(30, 30).unwrap(), Rules::default()).unwrap();
    let units: Blockers = (0..20).map(|y| (15, y)).collect();
    let mut query = Query::new((0, 0), (29, 7)).avoiding(&units);
    let plain = finder.search(&query).unwrap();
    let smoothed = Outcome::Found(finder.smooth(plain.path().unwrap(), Some(&units)).unwrap());
    query.smooth = true;
    assert!(smoothed != plain && finder.search(&query).unwrap() == smoothed);
    let resumed = finder.resume(&mut Search::new(query), u64::MAX).unwrap();
    let lines = resumed.path().unwrap();
    assert!(lines.cost() < plain.path().unwrap().cost());
    assert_eq!(
        finder.cost_along(lines.waypoints(), Some(&units)),
        Ok(Some(lines.cost()))
    );
}
