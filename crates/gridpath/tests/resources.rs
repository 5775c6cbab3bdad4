//! What queries allocate and touch, and maps at the limits.

use grid_check::{Oracle, validate};
use grid_gen::{Kind, Recipe};
use gridpath::{
    Error, Grid, Outcome, Path, Pathfinder, Query, Rect, Rules, SolverChoice, Workspace,
};

fn fast_finders(grid: &Grid, rules: Rules) -> impl Iterator<Item = Pathfinder> {
    SolverChoice::listed()
        .map(|solver| solver.as_ref().info)
        .filter(|info| !info.reference)
        .filter_map(move |info| Pathfinder::with_solver(grid.clone(), rules, info.name).ok())
}

fn work(finder: &mut Pathfinder, query: &Query) -> u64 {
    let trace = finder.trace(query).unwrap();
    trace.expansions.len() as u64 + trace.scanned
}

/// Many keys share a bucket here, so the queue has to narrow itself.
fn nearly_equal_weights(side: usize) -> Grid {
    let (mut grid, mut random) = (Grid::new(side, side).unwrap(), grid_gen::Random::new(1));
    for cell in grid.bounds().cells() {
        grid.set_weight(
            cell,
            gridpath::Weight::new(1000.0 + random.below(100) as f64 / 1000.0).unwrap(),
        )
        .unwrap();
    }
    grid
}

#[test]
fn warm_queries_allocate_nothing() {
    let generated = Kind::ALL.map(|kind| Recipe::square(kind, 128, 1).generate().unwrap());
    for (grid, rules) in generated
        .iter()
        .chain([&nearly_equal_weights(128)])
        .flat_map(|grid| [Rules::default(), Rules::FOUR].map(|rules| (grid, rules)))
    {
        let (queries, mut path) = (grid_gen::queries(grid, rules, 50, 1), Path::new());
        for mut finder in fast_finders(grid, rules) {
            let mut run = || {
                assert!(
                    queries
                        .iter()
                        .all(|&(start, goal)| finder.find_into(start, goal, &mut path).unwrap())
                );
            };
            run();
            assert_eq!(
                allocation_counter::measure(run).count_total,
                0,
                "{finder:?}"
            );
        }
    }
}

#[test]
fn a_short_query_does_the_same_work_on_any_size_of_map() {
    for rules in [Rules::default(), Rules::FOUR] {
        let [small, large] =
            [128, 2048].map(|side| Grid::from_fn(side, side, |x, y| (x, y) == (10, 8)).unwrap());
        for (mut small, mut large) in fast_finders(&small, rules).zip(fast_finders(&large, rules)) {
            for query in [
                Query::new((8, 8), (9, 8)),
                Query::new((8, 8), (9, 9)),
                Query::new((8, 8), (12, 8)),
            ] {
                assert_eq!(
                    work(&mut small, &query),
                    work(&mut large, &query),
                    "{large:?}"
                );
            }
        }
    }
}

#[test]
fn a_limited_field_keeps_nothing_between_distant_goals() {
    let mut finder =
        Pathfinder::with_solver(Grid::new(2000, 2000).unwrap(), Rules::FOUR, "array").unwrap();
    let goals = [(5, 5), (7, 5), (1990, 6), (1999, 1999)];
    let field = finder.distance_field(&goals, Some(2.0)).unwrap();
    assert_eq!(field.cells().count(), 21 + 13 + 6);
    let steps = [
        (9, 5),
        (1988, 6),
        (1999, 1997),
        (10, 5),
        (1000, 5),
        (5, 1000),
    ]
    .map(|cell| field.next_step(cell));
    assert_eq!(
        steps,
        [
            Some((8, 5)),
            Some((1989, 6)),
            Some((1999, 1998)),
            None,
            None,
            None
        ]
    );
    assert!(
        allocation_counter::measure(|| _ = finder.distance_field(&goals, Some(2.0))).bytes_total
            < 50_000
    );
}

#[test]
fn memory_stays_within_its_bytes_a_cell() {
    let grid = Recipe::square(Kind::Rooms, 1024, 1).generate().unwrap();
    for (solver, bytes) in [("array", 12), ("jps", 20)] {
        let mut finder = Pathfinder::with_solver(grid.clone(), Rules::default(), solver).unwrap();
        finder.find((0, 0), (1020, 1020)).unwrap().unwrap();
        assert!(finder.memory_bytes() <= bytes * grid.area(), "{solver}");
    }
}

#[test]
fn extreme_shapes() {
    let checkerboard = Grid::from_fn(401, 401, |x, y| (x + y) % 2 == 1).unwrap();
    let spiral = Grid::from_fn(301, 301, |x, y| {
        y % 2 == 1 && x != if y % 4 == 1 { 300 } else { 0 }
    })
    .unwrap();
    let lines = [
        (1, 1),
        (Grid::MAX_SIDE, 1),
        (1, Grid::MAX_SIDE),
        (Grid::MAX_SIDE, 3),
    ]
    .map(|(width, height)| Grid::new(width, height).unwrap());
    for grid in lines.into_iter().chain([checkerboard, spiral]) {
        let ends = ((0, 0), (grid.width() - 1, grid.height() - 1));
        for rules in [
            Rules::default(),
            Rules::FOUR,
            Rules {
                corners: gridpath::Corners::Always,
                ..Rules::default()
            },
        ] {
            let shortest = Oracle::default().cost(&grid, rules, ends);
            for mut finder in fast_finders(&grid, rules) {
                let path = finder.find(ends.0, ends.1).unwrap();
                assert_eq!(
                    path.map(|path| validate(&grid, rules, ends, path.waypoints()).unwrap()),
                    shortest,
                    "{finder:?}"
                );
            }
        }
    }
}

#[test]
fn regions_stay_sound_when_labels_run_out() {
    let mut finder =
        Pathfinder::new(Grid::from_fn(600, 600, |_, _| true).unwrap(), Rules::FOUR).unwrap();
    assert!(matches!(
        finder.find((0, 0), (1, 1)),
        Err(Error::Wall { .. })
    ));
    for (x, y) in Rect::new((0, 0), 300, 300).cells() {
        finder.set_wall((2 * x, 2 * y), false).unwrap();
    }
    assert_eq!(finder.find((594, 598), (598, 598)), Ok(None));
    finder
        .set_wall_rect(Rect::new((594, 598), 5, 1), false)
        .unwrap();
    assert_eq!(
        finder
            .cost((594, 598), (598, 598))
            .unwrap()
            .unwrap()
            .to_string(),
        "4"
    );
}

#[test]
fn a_failed_search_is_not_repeated() {
    let mut finder =
        Pathfinder::with_solver(Grid::new(40, 40).unwrap(), Rules::default(), "array").unwrap();
    finder
        .set_wall_rect(Rect::new((20, 0), 1, 40), true)
        .unwrap();
    let query = Query::new((0, 0), (39, 39));
    let (mut shared, mut batched) = (finder.clone(), finder.clone());
    assert!(work(&mut finder, &query) > 0);
    assert_eq!(
        shared.find_shared(&mut Workspace::new(), (0, 0), (39, 39), &mut Path::new()),
        Ok(false)
    );
    assert_eq!(
        batched.find_batch(&[((5, 5), (30, 30)); 9]),
        vec![Ok(None); 9]
    );
    assert_eq!(
        [&mut finder, &mut shared, &mut batched].map(|finder| work(finder, &query)),
        [0; 3]
    );
}

#[test]
fn one_workspace_keeps_what_it_learnt_of_each_finder() {
    let grids = [1, 2].map(|seed| {
        Recipe::square(Kind::Rooms, 60 * seed, seed as u64)
            .generate()
            .unwrap()
    });
    let finders = grids.map(|grid| Pathfinder::with_solver(grid, Rules::default(), "jps").unwrap());
    let mut workspace = Workspace::new();
    let mut scanned = |finder: &Pathfinder| {
        finder
            .trace_in(&mut workspace, &Query::new((0, 0), (57, 57)))
            .unwrap()
            .scanned
    };
    let [first, again, _, after_the_other] = [0, 0, 1, 0].map(|finder| scanned(&finders[finder]));
    assert!(
        again < first && after_the_other == again,
        "{first}, {again}, {after_the_other}"
    );
}

#[test]
fn the_scan_for_the_closest_cell_keeps_to_the_budget() {
    let mut finder = Pathfinder::new(
        Grid::from_fn(512, 512, |x, _| x > 3).unwrap(),
        Rules::default(),
    )
    .unwrap();
    let query = Query::nearest((0, 0), (0..500).map(|y| (500, y))).or_closest();
    let outcome = finder.search(&query.clone().budget(10)).unwrap();
    assert!(matches!(outcome, Outcome::OverBudget(path) if path.waypoints() == [(0, 0)]));
    assert_eq!(
        finder.search(&query).unwrap().path().unwrap().waypoints(),
        [(0, 0), (3, 0)]
    );
}

#[test]
fn a_cost_that_would_not_fit_is_an_error() {
    let mut grid = Grid::from_fn(1000, 601, |x, y| {
        y % 2 == 1 && x != if y % 4 == 1 { 999 } else { 0 }
    })
    .unwrap();
    grid.bounds().cells().for_each(|cell| {
        grid.set_weight(cell, gridpath::Weight::new(65535.0).unwrap())
            .unwrap();
    });
    for solver in ["heap", "array"] {
        let mut finder = Pathfinder::with_solver(grid.clone(), Rules::default(), solver).unwrap();
        // Each of these uses up the range of the searcher's stamps.
        for _ in 0..3 {
            assert_eq!(finder.find((0, 0), (0, 600)), Err(Error::Overflow));
            assert_eq!(
                finder.cost((0, 0), (0, 400)).unwrap().unwrap().to_string(),
                (200_200 * 65535u64).to_string()
            );
        }
    }
}

#[test]
fn nearly_equal_weights_do_not_blow_up_the_work() {
    let grid = nearly_equal_weights(300);
    for rules in [Rules::default(), Rules::FOUR] {
        let query = Query::new((0, 0), (299, 150));
        let [heap, array] = ["heap", "array"].map(|solver| {
            work(
                &mut Pathfinder::with_solver(grid.clone(), rules, solver).unwrap(),
                &query,
            )
        });
        assert!(array < 2 * heap, "{array} against {heap}");
    }
}
