//! Calls at the edge of what they promise: limits, stale paths, thin walls and huge costs.

use grid_check::conformance::{all_rules, random_grid};
use grid_core::prelude::*;
use grid_gen::{Kind, Random, Recipe};
use gridpath::{
    Agent, Corners, Cost, Error, Grid, Hexagons, IndexBudget, Legend, Outcome, Pathfinder, Profile,
    Query, Rules, Search, World,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn finder(rows: &[&str], rules: Rules) -> Pathfinder {
    Pathfinder::new(Grid::from_rows(rows).unwrap(), rules).unwrap()
}

#[test]
fn a_legend_reads_values_as_their_type_holds_them() {
    let grid = Legend::new()
        .wall(0.1)
        .grid(2, 1, |x, _| [0.1f32, 0.2][x])
        .unwrap();
    assert_eq!(grid.to_rows(), ["#."]);
    let walls = |legend: Legend| {
        legend
            .wall(0)
            .grid(1, 1, |_, _| i32::MIN)
            .unwrap()
            .wall_count()
    };
    assert_eq!(
        [Legend::new(), Legend::new().with_tiled_flips()].map(walls),
        [0, 1]
    );
    let mut world = World::new(&[[0.0, f64::NAN]], Rules::FOUR).unwrap();
    assert!(matches!(
        world.add(Profile::new(Legend::new())),
        Err(Error::AtCell { cell: (1, 0), .. })
    ));
    world
        .add(Profile::new(Legend::new().wall(f64::NAN)))
        .unwrap();
    assert_eq!(
        world.set((0, 0), f64::INFINITY),
        Err(Error::NotFinite(f64::INFINITY))
    );
}

#[test]
fn a_limit_takes_in_exactly_the_cells_within_it() {
    let mut line = finder(&["....."], Rules::FOUR);
    let counts = [2.9996, 3.0, 0.15 / 0.05]
        .map(|limit| line.movement_range((0, 0), limit).unwrap().cells().count());
    assert_eq!(counts, [3, 4, 4]);
    let mut open = Pathfinder::new(Grid::new(900, 900).unwrap(), Rules::default()).unwrap();
    let diagonal = 899.0 * std::f64::consts::SQRT_2;
    let reaches = [diagonal, diagonal - 1e-7].map(|limit| {
        open.distance_field(&[(0, 0)], Some(limit))
            .unwrap()
            .cost((899, 899))
            .is_some()
    });
    assert_eq!(reaches, [true, false]);
}

#[test]
fn beside_is_not_across_a_thin_wall() {
    let corners = [Corners::Never, Corners::OneWall, Corners::Always];
    let rules = corners.map(|corners| Rules {
        corners,
        ..Rules::default()
    });
    for (rules, size) in rules
        .into_iter()
        .chain([Rules::FOUR])
        .flat_map(|rules| [(rules, 1), (rules, 2)])
    {
        let builder = Pathfinder::builder(Grid::new(6, 4).unwrap(), rules);
        let mut finder = builder.agent_size(size).build().unwrap();
        for y in 0..4 {
            finder.set_barrier((4, y), (5, y), true).unwrap();
            finder.set_barrier((5, y), (4, y), true).unwrap();
        }
        let query = Query::beside((0, 1), (5, 1));
        assert_eq!(finder.search(&query), Ok(Outcome::NoPath), "{rules}");
        assert_eq!(
            finder.search(&query.or_closest()).unwrap().name(),
            "partial"
        );
    }
    let mut grid = Grid::new(3, 1).unwrap();
    grid.set_hexagons(Hexagons::OddR).unwrap();
    let mut finder = Pathfinder::new(grid, Rules::default()).unwrap();
    finder.set_barrier((1, 0), (2, 0), true).unwrap();
    assert_eq!(
        finder.search(&Query::beside((0, 0), (2, 0))),
        Ok(Outcome::NoPath)
    );
}

#[test]
fn a_resumed_search_sees_a_barrier_beside_its_target() {
    let mut finder = finder(&["..................."], Rules::FOUR);
    finder.set_barrier((1, 0), (0, 0), true).unwrap();
    let mut search = Search::new(Query::beside((0, 0), (18, 0)));
    finder.resume(&mut search, 2).unwrap();
    finder.set_barrier((17, 0), (18, 0), true).unwrap();
    let mut frames = std::iter::repeat_with(|| finder.resume(&mut search, 5).unwrap());
    assert_eq!(
        frames.find(|outcome| outcome.name() != "over-budget"),
        Some(Outcome::NoPath)
    );
}

#[test]
fn a_stale_path_is_never_passed_as_good() {
    let builder = Pathfinder::builder(Grid::new(30, 16).unwrap(), Rules::default());
    let mut finder = builder.agent_size(3).build().unwrap();
    let path = finder.find((0, 0), (26, 10)).unwrap().unwrap();
    let smooth = finder.smooth(&path, None).unwrap();
    finder.set_barrier((29, 0), (29, 1), true).unwrap();
    assert_eq!(
        finder.reversed(&smooth).unwrap().waypoints(),
        [(26, 10), (0, 0)]
    );
    finder.set_barrier((29, 0), (29, 1), false).unwrap();
    finder.set_wall((14, 7), true).unwrap();
    assert_eq!(finder.cost_along(smooth.waypoints(), None), Ok(None));
    assert_eq!(finder.remaining_cost(&smooth, 0, None), Ok(None));
    assert_eq!(
        finder.remaining_cost(&smooth, 1, None),
        Ok(Some(Cost::ZERO))
    );
    finder.set_wall(path.cells().nth(9).unwrap(), true).unwrap();
    assert!(matches!(finder.reversed(&path), Err(Error::NoWay { .. })));
    assert!(matches!(
        finder.smooth(&path, None),
        Err(Error::NoWay { .. })
    ));
}

#[test]
fn a_smoothed_path_costs_the_same_when_it_is_checked() {
    let mut checked = 0;
    for seed in 0..300 {
        let rules = all_rules()[seed as usize % 14];
        let mut grid = random_grid(&mut ChaCha8Rng::seed_from_u64(seed), seed % 2 == 0);
        grid_gen::add_links(&mut grid, seed as usize % 3, seed).ok();
        let agent = [Agent::square(1), Agent::square(2), Agent::round(0.8)][seed as usize / 3 % 3]
            .clone()
            .unwrap();
        let queries = grid_gen::queries(&grid, rules, 10, seed);
        let Ok(mut finder) = Pathfinder::builder(grid, rules).agent(agent).build() else {
            continue;
        };
        for (start, goal) in queries {
            let Ok(Some(path)) = finder.find(start, goal) else {
                continue;
            };
            let smooth = finder.smooth(&path, None).unwrap();
            assert!(smooth.cost() <= path.cost());
            assert_eq!(
                finder
                    .cost_along(path.waypoints(), None)
                    .unwrap()
                    .map(|cost| cost <= path.cost()),
                Some(true)
            );
            assert_eq!(
                finder.remaining_cost(&smooth, 0, None),
                Ok(Some(smooth.cost()))
            );
            if smooth.jumps().is_empty() {
                assert_eq!(
                    finder.cost_along(smooth.waypoints(), None),
                    Ok(Some(smooth.cost()))
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn costs_at_the_edge_of_what_fits_are_right_or_an_error() {
    let (mut random, mut counts) = (Random::new(1), [0, 0]);
    for round in 0..600 {
        let mut grid = Grid::from_rows(&[".#......"]).unwrap();
        let cost = 19_115_098_374.0 + random.below(8) as f64;
        grid.set_link((0, 0), (2, 0), Some(cost)).unwrap();
        grid.set_hexagons((round % 2 == 0).then_some(Hexagons::OddQ))
            .unwrap();
        let solver = ["array", "block", "heap", "naive", "auto"][round % 5];
        let mut finder = Pathfinder::with_solver(grid, Rules::default(), solver).unwrap();
        let goal = (2 + random.below(5), 0);
        let truth = cost + (goal.0 - 2) as f64;
        let expected = if truth < 19_115_098_379.5 {
            Ok(truth)
        } else {
            Err(Error::Overflow)
        };
        counts[usize::from(expected.is_ok())] += 1;
        let plain = Query::new((0, 0), goal);
        let units = gridpath::Blockers::from_iter([(7, 0)]);
        for query in [
            plain.clone().budget(99),
            plain.clone().avoiding(&units),
            Query::nearest((0, 0), [goal, (7, 0)]),
            plain,
        ] {
            let cost = finder
                .search(&query)
                .map(|outcome| outcome.path().unwrap().cost().to_f64());
            assert_eq!(cost, expected, "{solver}, {query:?}");
        }
        let range = finder
            .movement_range((0, 0), truth)
            .map(|range| range.cost(goal).unwrap().to_f64());
        assert_eq!(range, expected);
    }
    assert!(counts.iter().all(|&count| count > 100));
}

#[test]
fn the_default_budget_is_blocks_own_and_auto_reports_progress() {
    let grid = Recipe::square(Kind::Noisy, 1300, 1).generate().unwrap();
    let mut last = (0, 1);
    let builder = || Pathfinder::builder(grid.clone(), Rules::FOUR);
    let raised = builder().index_budget(IndexBudget {
        work: u64::MAX,
        ..IndexBudget::default()
    });
    let bytes = raised
        .index_progress(|done, total| last = (done, total))
        .build()
        .unwrap()
        .memory_bytes();
    assert_eq!(
        (bytes, last.0),
        (builder().build().unwrap().memory_bytes(), last.1)
    );
    assert!(bytes as u64 > IndexBudget::FOR_LABELS.memory_bytes);
}
