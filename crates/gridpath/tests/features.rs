//! Each feature against brute force, on seeded maps under every kind of rules.

use grid_check::conformance::{all_rules, random_grid};
use grid_check::{Oracle, step_cost, validate};
use grid_core::prelude::*;
use gridpath::{Cost, Error, Grid, Outcome, Path, Pathfinder, Point, Query, Rect, Rules, Search};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

struct Scene {
    finder: Pathfinder,
    grid: Grid,
    rules: Rules,
    start: Point,
    /// From the start to each cell.
    costs: Vec<Option<u64>>,
    random: ChaCha8Rng,
}

fn any_cell(random: &mut ChaCha8Rng, grid: &Grid) -> Point {
    (
        random.random_range(0..grid.width()),
        random.random_range(0..grid.height()),
    )
}

impl Scene {
    fn cells(&mut self, most: usize) -> Vec<Point> {
        (0..self.random.random_range(1..=most))
            .map(|_| any_cell(&mut self.random, &self.grid))
            .collect()
    }

    fn unreachable_cells(&mut self, most: usize) -> Vec<Point> {
        self.cells(most)
            .into_iter()
            .filter(|&cell| self.cost_to(cell).is_none())
            .collect()
    }

    fn cost_to(&self, cell: Point) -> Option<u64> {
        self.costs[self.grid.index(cell)]
    }

    /// The end and cost of a legal path from the start.
    fn walk(&self, path: &Path) -> (Point, u64) {
        let end = *path.waypoints().last().unwrap();
        assert_eq!(
            validate(&self.grid, self.rules, (self.start, end), path.waypoints()),
            Ok(path.cost().ticks())
        );
        (end, path.cost().ticks())
    }
}

/// Some maps are cut in two after the finder is made, so that it has yet to learn its regions.
fn scenes() -> impl Iterator<Item = Scene> {
    (0..420).filter_map(|seed| {
        let (mut random, rules) = (
            ChaCha8Rng::seed_from_u64(seed),
            all_rules()[seed as usize % 14],
        );
        let grid = random_grid(&mut random, seed % 3 == 0);
        let mut finder = Pathfinder::builder(grid.clone(), rules)
            .purpose(if seed % 5 == 0 {
                gridpath::Purpose::StaticMap
            } else {
                gridpath::Purpose::ManyQueries
            })
            .build()
            .unwrap();
        if seed % 4 == 0 {
            finder
                .set_wall_rect(Rect::new((grid.width() / 2, 0), 1, grid.height()), true)
                .unwrap();
        }
        let grid = finder.grid().clone();
        let start = (0..20)
            .map(|_| any_cell(&mut random, &grid))
            .find(|&cell| !grid.is_wall(cell))?;
        let costs = Oracle::default().costs_from(&grid, rules, start);
        Some(Scene {
            finder,
            grid,
            rules,
            start,
            costs,
            random,
        })
    })
}

#[test]
fn nearest_of_many_goals() {
    for mut scene in scenes() {
        let goals = scene.cells(8);
        let outcome = scene
            .finder
            .search(&Query::nearest(scene.start, goals.clone()))
            .unwrap();
        let reached = outcome.path().map(|path| scene.walk(path));
        assert_eq!(
            reached.map(|(_, cost)| cost),
            goals.iter().filter_map(|&goal| scene.cost_to(goal)).min()
        );
        assert!(reached.is_none_or(|(end, _)| goals.contains(&end) && outcome.name() == "found"));
    }
}

#[test]
fn closest_reachable_cell() {
    let mut partial = 0;
    for mut scene in scenes() {
        for goals in [scene.cells(1), scene.cells(3), scene.unreachable_cells(60)] {
            if goals.is_empty() {
                continue;
            }
            let query = Query::nearest(scene.start, goals.clone()).or_closest();
            let outcome = scene.finder.search(&query).unwrap();
            let mut search = Search::new(query);
            let mut frames =
                std::iter::repeat_with(|| scene.finder.resume(&mut search, 3).unwrap());
            let resumed = frames
                .find(|outcome| outcome.name() != "over-budget")
                .unwrap();
            let gap = |cell| {
                goals
                    .iter()
                    .map(|&goal| scene.rules.metric().distance(cell, goal))
                    .min()
                    .unwrap()
            };
            let ranked = scene
                .grid
                .bounds()
                .cells()
                .filter_map(|(x, y)| Some((gap((x, y)), scene.cost_to((x, y))?, y, x)));
            let (gap, cost, y, x) = ranked.min().unwrap();
            let (end, walked) = scene.walk(outcome.path().unwrap());
            assert_eq!(
                (outcome.name(), walked),
                (if gap == 0 { "found" } else { "partial" }, cost)
            );
            assert!(
                gap == 0 || (end == (x, y) && scene.walk(resumed.path().unwrap()) == (end, cost))
            );
            partial += usize::from(gap > 0);
        }
    }
    assert!(partial > 200);
}

#[test]
fn distance_fields_and_ranges() {
    for mut scene in scenes() {
        let (goals, limit) = (
            scene.cells(3),
            f64::from(scene.random.random_range(0..160)) / 4.0,
        );
        let tick = grid_core::Tick::new(scene.finder.rules(), scene.grid.weight_unit());
        let within = |ticks: &u64| *ticks <= tick.count(limit);
        let whole = scene.finder.distance_field(&goals, None).unwrap();
        let near = scene.finder.distance_field(&goals, Some(limit)).unwrap();
        let range = scene.finder.movement_range(scene.start, limit).unwrap();
        let to_goals = goals.iter().filter_map(|&goal| scene.cost_to(goal)).min();
        assert_eq!(whole.cost(scene.start).map(Cost::ticks), to_goals);
        for cell in scene.grid.bounds().cells() {
            assert_eq!(
                range.cost(cell).map(Cost::ticks),
                scene.cost_to(cell).filter(within)
            );
            assert_eq!(
                near.cost(cell),
                whole.cost(cell).filter(|cost| within(&cost.ticks()))
            );
            if scene.grid.is_wall(cell) {
                assert_eq!(whole.cost(cell), None);
                continue;
            }
            // Bellman's equation has only one solution, so this checks every cell.
            let via = |next: Point| {
                Some(step_cost(&scene.grid, scene.rules, cell, next)? + whole.cost(next)?.ticks())
            };
            let best = Rect::new(cell, 1, 1)
                .grown(1, &scene.grid)
                .cells()
                .filter_map(via)
                .min();
            let expected = if goals.contains(&cell) { Some(0) } else { best };
            assert_eq!(whole.cost(cell).map(Cost::ticks), expected);
            assert_eq!(
                whole.next_step(cell).and_then(via),
                expected.filter(|&ticks| ticks > 0)
            );
        }
    }
}

#[test]
fn budgets_hold_and_resumed_searches_end_optimally() {
    let mut pauses = 0;
    for mut scene in scenes() {
        let (goals, budget) = (scene.cells(20), scene.random.random_range(1..30));
        let query = Query::nearest(scene.start, goals.clone());
        let expanded = |finder: &mut Pathfinder, query: Query| {
            finder
                .trace(&query.budget(budget))
                .unwrap()
                .expansions
                .len() as u64
        };
        assert!(expanded(&mut scene.finder, query.clone().or_closest()) <= budget);
        let mut search = Search::new(query.clone());
        let outcome = loop {
            match scene.finder.resume(&mut search, budget).unwrap() {
                Outcome::OverBudget(path) => _ = scene.walk(&path),
                done => break done,
            }
            pauses += 1;
        };
        assert_eq!(
            outcome.path().map(|path| scene.walk(path).1),
            goals.iter().filter_map(|&goal| scene.cost_to(goal)).min()
        );
        assert_eq!(scene.finder.resume(&mut search, 0).unwrap(), outcome);
        assert!(expanded(&mut scene.finder, query) <= budget);
    }
    assert!(pauses > 200, "{pauses}");
}

#[test]
fn a_resumed_search_sees_edits() {
    let mut finder = Pathfinder::new(Grid::new(50, 2).unwrap(), Rules::FOUR).unwrap();
    let mut search = Search::new(Query::new((0, 0), (49, 0)));
    assert_eq!(
        finder.resume(&mut search, 20).unwrap().name(),
        "over-budget"
    );
    finder.set_wall((5, 0), true).unwrap();
    assert_eq!(
        finder
            .resume(&mut search, 1000)
            .unwrap()
            .path()
            .unwrap()
            .cost()
            .to_string(),
        "51"
    );
}

#[test]
fn larger_agents_under_edits() {
    for mut scene in scenes() {
        let size = scene.random.random_range(2..5);
        let mut finder = Pathfinder::builder(scene.grid.clone(), scene.rules)
            .agent_size(size)
            .build()
            .unwrap();
        for round in 0..4 {
            let rect = Rect::new(scene.cells(1)[0], 1, 1)
                .grown(if round % 2 == 0 { 9 } else { 1 }, &scene.grid);
            finder.set_wall_rect(rect, round % 2 == 1).unwrap();
            rect.cells()
                .for_each(|cell| scene.grid.set_wall(cell, round % 2 == 1).unwrap());
            assert_eq!(finder.grid(), &scene.grid);
            let mut fits = scene.grid.clone();
            for cell in fits.bounds().cells() {
                fits.set_wall(
                    cell,
                    Rect::new(cell, size, size)
                        .cells()
                        .any(|part| scene.grid.is_wall(part)),
                )
                .unwrap();
                let under = Rect::new(cell, size, size).cells();
                let heaviest = under.map(|part| scene.grid.weight(part)).max().unwrap();
                fits.set_weight(cell, heaviest).unwrap();
            }
            let ends = (any_cell(&mut scene.random, &fits), (rect.x, rect.y));
            match finder.cost(ends.0, ends.1) {
                Ok(cost) => assert_eq!(
                    cost.map(Cost::ticks),
                    Oracle::default().cost(&fits, scene.rules, ends)
                ),
                Err(Error::Wall { cell, .. }) => assert!(scene.grid.is_wall(cell)),
                Err(Error::NoRoom { cell, .. }) => {
                    assert!(fits.is_wall(cell) && !scene.grid.is_wall(cell));
                }
                Err(other) => panic!("{other}"),
            }
        }
    }
}

#[test]
fn smoothed_lines_cross_no_wall_and_cost_no_more() {
    let mut dropped = 0;
    for mut scene in scenes() {
        let goals = scene.cells(1);
        let path = scene
            .finder
            .search(&Query::nearest(scene.start, goals).or_closest())
            .unwrap()
            .path()
            .unwrap()
            .clone();
        let smooth = scene.finder.smooth(&path, None).unwrap();
        let (turns, kept) = (path.waypoints(), smooth.waypoints());
        assert!(
            smooth.cost() <= path.cost()
                && (kept.first(), kept.last()) == (turns.first(), turns.last())
        );
        dropped += turns.len() - kept.len();
        for line in kept.windows(2) {
            // Samples fall between all crossings, so each change of cell must be a legal step.
            let samples =
                4 * line[0].0.abs_diff(line[1].0).max(1) * line[0].1.abs_diff(line[1].1).max(1);
            let at = |sample: usize| {
                let along = |from: usize, to: usize| {
                    (from * (2 * samples - sample) + to * sample + samples) / (2 * samples)
                };
                (along(line[0].0, line[1].0), along(line[0].1, line[1].1))
            };
            let mut cells: Vec<Point> = (1..2 * samples).step_by(2).map(at).collect();
            cells.dedup();
            let corners = if scene.rules.moves == gridpath::Moves::Four {
                Rules::default()
            } else {
                scene.rules
            };
            assert!(
                cells
                    .windows(2)
                    .all(|step| step_cost(&scene.grid, corners, step[0], step[1]).is_some()),
                "{line:?}"
            );
        }
    }
    assert!(dropped > 200);
}

#[test]
fn smoothing_goes_around_heavy_ground() {
    let mut finder = Pathfinder::new(Grid::new(9, 9).unwrap(), Rules::FOUR).unwrap();
    finder
        .set_weight_rect(Rect::new((1, 1), 7, 7), 5.0)
        .unwrap();
    let path = finder.find((0, 0), (8, 8)).unwrap().unwrap();
    assert_eq!(
        finder.smooth(&path, None).unwrap().waypoints(),
        path.waypoints()
    );
}

#[test]
fn batches_match_single_queries_in_order() {
    for mut scene in scenes().take(40) {
        let queries: Vec<_> = scene
            .cells(300)
            .into_iter()
            .map(|goal| (scene.start, goal))
            .collect();
        let batch = scene.finder.find_batch(&queries);
        assert_eq!(
            batch,
            queries
                .iter()
                .map(|&(start, goal)| scene.finder.find(start, goal))
                .collect::<Vec<_>>()
        );
    }
}
