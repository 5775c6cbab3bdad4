//! Paths at any angle, together with the other features.

use grid_check::conformance::random_grid;
use grid_check::{Oracle, validate};
use grid_core::prelude::*;
use grid_gen::{Kind, Random, Recipe};
use gridpath::{
    Agent, Blockers, Cost, Error, Grid, Inflation, Legend, Outcome, Path, Pathfinder, Point,
    Position, Profile, Purpose, Query, Rules, Search, Workspace, World,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn finder(grid: &Grid, size: usize, solver: &str) -> Pathfinder {
    Pathfinder::builder(grid.clone(), Rules::ANY)
        .agent_size(size)
        .solver(solver.parse().unwrap())
        .build()
        .unwrap()
}

/// The grid and the rules as the oracle takes them.
fn seen_by(grid: &Grid, size: usize) -> (Grid, Rules) {
    let has_no_room = |x: usize, y: usize| {
        gridpath::Rect::new((x, y), size.max(1), size.max(1))
            .cells()
            .any(|cell| grid.is_wall(cell))
    };
    (
        Grid::from_fn(grid.width(), grid.height(), has_no_room).unwrap(),
        Agent::square(size).unwrap().rules_for(Rules::ANY).unwrap(),
    )
}

fn floor(grid: &Grid) -> Vec<Point> {
    grid.bounds()
        .cells()
        .filter(|&cell| !grid.is_wall(cell))
        .collect()
}

fn grids(count: usize) -> impl Iterator<Item = Grid> {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    std::iter::repeat_with(move || random_grid(&mut random, false)).take(count)
}

#[track_caller]
fn assert_close(found: Option<f64>, truth: Option<f64>) {
    assert!(
        found
            .zip(truth)
            .map_or(found == truth, |(one, other)| (one - other).abs() < 1e-6),
        "{found:?} for {truth:?}"
    );
}

fn shortest(view: &Grid, rules: Rules, ends: (Point, Point)) -> Option<f64> {
    Oracle::default()
        .cost(view, rules, ends)
        .map(|ticks| ticks as f64 / rules.ticks_per_unit() as f64)
}

fn length(outcome: &Outcome) -> Option<f64> {
    outcome.path().map(|path| path.cost().to_f64())
}

/// Its cells must be a legal walk that keeps within a cell of its lines.
fn assert_walks_along(view: &Grid, path: &Path) {
    let cells: Vec<Point> = path.cells().collect();
    validate(
        view,
        Rules::default(),
        (cells[0], cells[cells.len() - 1]),
        &cells[..],
    )
    .unwrap();
    let positions: Vec<_> = path.positions().collect();
    let is_near = |&(x, y): &Point| {
        positions.windows(2).any(|leg| {
            let ((across, down), (off_x, off_y)) = (
                (leg[1].0 - leg[0].0, leg[1].1 - leg[0].1),
                (x as f64 - leg[0].0, y as f64 - leg[0].1),
            );
            (across * off_y - down * off_x).abs() <= across.abs() + down.abs()
        })
    };
    assert!(
        cells.len() == 1 || cells.iter().all(is_near),
        "{cells:?} for {positions:?}"
    );
}

#[test]
fn every_tiny_map_is_right_for_each_size() {
    for (walls, size) in (0..1u32 << 16)
        .step_by(7)
        .zip([0, 1, 2].into_iter().cycle())
    {
        let grid = Grid::from_fn(4 + size / 2, 4 + size / 2, |x, y| {
            x < 4
                && y < 4
                && (walls
                    & if size == 2 {
                        walls.rotate_left(3)
                    } else {
                        walls
                    })
                    >> (4 * y + x)
                    & 1
                    != 0
        })
        .unwrap();
        let ((view, rules), mut finder, mut oracle) = (
            seen_by(&grid, size),
            finder(&grid, size, "auto"),
            Oracle::default(),
        );
        let cells = floor(&view);
        for ends in cells
            .iter()
            .flat_map(|&start| cells.iter().map(move |&goal| (start, goal)))
        {
            let path = finder.find(ends.0, ends.1).unwrap();
            let answer = path
                .as_ref()
                .map(|path| (path.waypoints().into(), Some(path.cost().ticks())));
            grid_check::judge(
                &view,
                rules,
                ends,
                answer,
                oracle.cost(&view, rules, ends),
                true,
            )
            .unwrap();
            path.iter().for_each(|path| assert_walks_along(&view, path));
        }
    }
}

#[test]
fn ends_between_the_cells_agree_with_a_finer_map() {
    let (mut random, mut found) = (Random::new(1), 0);
    for (grid, size) in grids(240).zip([0, 1, 0, 2].into_iter().cycle()) {
        let fine = Grid::from_fn(4 * grid.width(), 4 * grid.height(), |x, y| {
            grid.is_wall((x / 4, y / 4))
        })
        .unwrap();
        let mut finer = finder(&fine, 4 * size, "taut");
        let mut finders = ["taut", "hub", "theta"].map(|solver| finder(&grid, size, solver));
        for _ in 0..40 {
            // Half of the coordinates are whole, so that ends lie on edges, corners and pinches.
            let mut any = |side: usize| random.below(4 * side + 1) & [!3, !0][random.below(2)];
            let ends = [(); 2].map(|()| (any(grid.width()), any(grid.height())));
            let [start, goal] =
                ends.map(|(x, y)| Position::new(x as f64 / 4.0, y as f64 / 4.0).unwrap());
            let truth = finer
                .cost(ends[0], ends[1])
                .map(|cost| cost.map(|cost| cost.to_f64() / 4.0));
            for finder in &mut finders {
                let outcome = finder.search(&Query::between(start, goal));
                assert_eq!(outcome.is_ok(), truth.is_ok(), "{ends:?} {size}");
                let (Ok(outcome), Ok(truth)) = (outcome, truth.clone()) else {
                    continue;
                };
                if finder.solver() == "theta" {
                    assert!(length(&outcome) >= truth.map(|truth| truth - 1e-6));
                } else {
                    assert_close(length(&outcome), truth);
                }
                let Some(path) = outcome.path() else { continue };
                assert_eq!(
                    (path.positions().next(), path.positions().last()),
                    (Some(start.to_f64()), Some(goal.to_f64()))
                );
                assert_close(
                    finder
                        .remaining_cost(path, 0, None)
                        .unwrap()
                        .map(Cost::to_f64),
                    length(&outcome),
                );
                assert_eq!(
                    finder.reversed(path).unwrap().positions().next(),
                    Some(goal.to_f64())
                );
                assert_walks_along(&seen_by(&grid, size).0, path);
                found += 1;
            }
        }
    }
    assert!(found > 6000, "{found}");
}

#[test]
fn blockers_many_goals_beside_and_closest_go_by_the_shortest_lines() {
    let (mut random, mut outcomes) = (Random::new(2), [0; 2]);
    for ((grid, size), solver) in grids(300)
        .zip([0, 1, 2].into_iter().cycle())
        .zip(["auto", "hub"].into_iter().cycle())
    {
        let any = |random: &mut Random| (random.below(grid.width()), random.below(grid.height()));
        let units: Vec<Point> = (0..grid.area() / 30).map(|_| any(&mut random)).collect();
        let (view, rules) = seen_by(
            &Grid::from_fn(grid.width(), grid.height(), |x, y| {
                grid.is_wall((x, y)) || units.contains(&(x, y))
            })
            .unwrap(),
            size,
        );
        let (cells, units) = (floor(&view), units.into_iter().collect::<Blockers>());
        if cells.is_empty() {
            continue;
        }
        let mut by_steps = Pathfinder::builder(grid.clone(), Rules::default())
            .agent_size(size.max(1))
            .build()
            .unwrap();
        let (mut finder, mut on_floor) = (finder(&grid, size, solver), || {
            cells[random.below(cells.len())]
        });
        let (start, goals) = (on_floor(), [(); 5].map(|()| on_floor()));
        let nearest = finder
            .search(&Query::nearest(start, goals).avoiding(&units))
            .unwrap();
        assert_close(
            length(&nearest),
            goals
                .iter()
                .filter_map(|&goal| shortest(&view, rules, (start, goal)))
                .min_by(f64::total_cmp),
        );
        for query in [
            Query::beside(start, any(&mut random)),
            Query::new(start, goals[0]),
        ]
        .map(|query| query.avoiding(&units).or_closest())
        {
            let (outcome, stepped) = (
                finder.search(&query).unwrap(),
                by_steps.search(&query).unwrap(),
            );
            assert_eq!(outcome.name(), stepped.name());
            let [end, stepped_end] = [&outcome, &stepped]
                .map(|outcome| *outcome.path().unwrap().waypoints().last().unwrap());
            validate(
                &view,
                rules,
                (start, end),
                outcome.path().unwrap().waypoints(),
            )
            .unwrap();
            assert_close(length(&outcome), shortest(&view, rules, (start, end)));
            assert!(
                length(&outcome)
                    <= shortest(&view, rules, (start, stepped_end)).map(|length| length + 1e-6)
            );
            outcomes[usize::from(outcome.name() == "found")] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn walls_that_come_and_go_leave_the_paths_of_a_fresh_finder() {
    let mut random = Random::new(4);
    for (kind, size) in [
        (Kind::Rooms, 0),
        (Kind::Caves, 1),
        (Kind::Random, 0),
        (Kind::Warehouse, 1),
    ] {
        let grid = Recipe::square(kind, 70, 1).generate().unwrap();
        let (mut edited, mut added) = (finder(&grid, size, "taut"), Vec::new());
        for round in 0..150 {
            // The landmarks stay in use until the first of the map's own walls goes.
            for _ in 0..5 {
                let cell = (random.below(70), random.below(70));
                if round > 70 || !grid.is_wall(cell) {
                    edited.set_wall(cell, !edited.grid().is_wall(cell)).unwrap();
                    added.extend((!grid.is_wall(cell)).then_some(cell));
                }
            }
            added
                .drain(..added.len().min(3))
                .for_each(|cell| edited.set_wall(cell, false).unwrap());
            let mut fresh = Pathfinder::builder(edited.grid().clone(), Rules::ANY)
                .agent_size(size)
                .purpose(Purpose::OneQuery)
                .build()
                .unwrap();
            for (start, goal) in grid_gen::queries(edited.grid(), Rules::FOUR, 8, round) {
                assert_eq!(edited.find(start, goal), fresh.find(start, goal));
            }
        }
    }
}

#[test]
fn an_index_is_saved_for_one_kind_of_agent_and_an_edit_drops_it() {
    let grid = Recipe::square(Kind::Caves, 60, 1).generate().unwrap();
    let builder = |size| Pathfinder::builder(grid.clone(), Rules::ANY).agent_size(size);
    let mut built = builder(0).purpose(Purpose::StaticMap).build().unwrap();
    let bytes = built.index_bytes().unwrap();
    let mut loaded = builder(0).load_index(&bytes).unwrap();
    let queries = grid_gen::queries(&grid, Rules::FOUR, 50, 1);
    for &(start, goal) in &queries {
        assert_eq!(loaded.find(start, goal), built.find(start, goal));
    }
    assert!(matches!(
        builder(1).load_index(&bytes),
        Err(Error::Index(gridpath::LoadError::OtherRules))
    ));
    loaded.set_wall(queries[0].0, true).unwrap();
    assert_eq!((built.solver(), loaded.solver()), ("hub", "taut"));
    let reopened: Pathfinder =
        serde_json::from_str(&serde_json::to_string(&built).unwrap()).unwrap();
    assert_eq!(
        (reopened.solver(), reopened.agent().size(), reopened.rules()),
        ("hub", 0, Rules::ANY)
    );
}

#[test]
fn the_first_saved_index_still_opens() {
    let grid = Grid::from_rows(&["......", "..#...", "..#.#.", "....#.", "......"]).unwrap();
    let mut loaded = Pathfinder::builder(grid.clone(), Rules::ANY)
        .agent_size(0)
        .load_index(include_bytes!("data/any-angle-1.hub"))
        .unwrap();
    let (view, rules) = seen_by(&grid, 0);
    for goal in floor(&grid) {
        assert_close(
            loaded.cost((0, 2), goal).unwrap().map(Cost::to_f64),
            shortest(&view, rules, ((0, 2), goal)),
        );
    }
}

#[test]
fn profiles_batches_and_matrices_have_the_same_lengths() {
    let mut world = World::from_fn(8, 4, Rules::ANY, |x, y| u8::from((x, y) == (3, 2))).unwrap();
    let [point, square] = [0, 1].map(|size| {
        world
            .add(Profile::new(Legend::new().wall(1)).agent_size(size))
            .unwrap()
    });
    let ends = [(0, 3), (7, 0)];
    let finder = world.finder(square);
    let matrix = finder.cost_matrix_batch(&ends).unwrap();
    assert_eq!(matrix[0][1].unwrap().to_string(), "7.927447");
    assert_eq!(
        finder.find_batch(&[ends.into()])[0]
            .as_ref()
            .unwrap()
            .as_ref()
            .map(Path::cost),
        matrix[1][0]
    );
    world.set((3, 2), 0).unwrap();
    assert_close(
        world
            .finder(point)
            .cost_in(&mut Workspace::new(), (0, 4), (8, 0))
            .unwrap()
            .map(Cost::to_f64),
        Some(80f64.sqrt()),
    );
}

#[test]
fn what_has_no_meaning_at_any_angle_is_refused() {
    let grid = Grid::new(9, 9).unwrap();
    let mut any = finder(&grid, 1, "auto");
    let query = Query::new((0, 0), (8, 3));
    let inflated = Agent::new(1, 0.0, Some(Inflation::new(2.0))).unwrap();
    let between = Query::between(Position::new(0.5, 0.5).unwrap(), (3, 3).into());
    let refusals = [
        (any.set_weight((1, 1), 2.0).err(), "smooth a path"),
        (any.set_barrier((1, 1), (1, 2), true).err(), "smooth a path"),
        (
            any.set_link((1, 1), (5, 5), Some(1.0)).err(),
            "smooth a path",
        ),
        (
            any.search(&query.clone().budget(5)).err(),
            "a budget needs 4 or 8 moves",
        ),
        (
            any.resume(&mut Search::new(query), 5).err(),
            "needs 4 or 8 moves",
        ),
        (
            any.distance_field(&[(0, 0)], None).err(),
            "a field or a range",
        ),
        (any.find((0, 0), (9, 0)).err(), "outside the map"),
        (Position::new(f64::NAN, 0.0).err(), "a coordinate must be"),
        (
            Pathfinder::new(
                grid.clone(),
                Rules {
                    costs: "10/14".parse().unwrap(),
                    ..Rules::ANY
                },
            )
            .err(),
            "costs its length",
        ),
        (
            Pathfinder::builder(grid.clone(), Rules::ANY)
                .agent(inflated)
                .build()
                .err(),
            "inflation",
        ),
        (
            Pathfinder::builder(grid.clone(), Rules::FOUR)
                .agent_size(0)
                .build()
                .err(),
            "only at any angle",
        ),
        (
            Pathfinder::new(grid.clone(), Rules::FOUR)
                .unwrap()
                .search(&between)
                .err(),
            "between the cells",
        ),
        (
            Pathfinder::with_solver(grid, Rules::ANY, "jps").err(),
            "it needs 4 or 8 moves",
        ),
    ];
    for (error, cause) in refusals {
        assert!(
            error
                .as_ref()
                .is_some_and(|error| error.to_string().contains(cause)),
            "{error:?} for {cause}"
        );
    }
    assert!(
        any.grid().is_uniform()
            && any.find((0, 0), (8, 3)).unwrap().unwrap().waypoints().len() == 2
    );
}

#[test]
fn a_blocker_does_not_pinch_a_point_that_starts_at_a_walls_corner() {
    let mut finder = finder(
        &Grid::from_rows(&["....", ".#..", "...."]).unwrap(),
        0,
        "auto",
    );
    let units = Blockers::from_iter([(0, 0), (2, 0), (2, 1)]);
    let outcome = finder
        .search(&Query::new((1, 1), (3, 1)).avoiding(&units))
        .unwrap();
    assert_close(length(&outcome), Some(4.0));
    assert_eq!(outcome.path().unwrap().cells().last(), Some((3, 1)));
}
