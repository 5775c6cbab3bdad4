//! An answer depends only on the map as it stands, the rules, the solver and the query.

use grid_check::conformance::{all_rules, random_grid};
use gridpath::{Grid, Pathfinder, Query, Rect, Rules, Workspace};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn an_edited_finder_answers_every_kind_of_query_as_a_reloaded_one() {
    let mut workspace = Workspace::new();
    for seed in 0..280 {
        let (random, rules) = (
            &mut ChaCha8Rng::seed_from_u64(seed),
            all_rules()[seed as usize % 14],
        );
        let grid = random_grid(random, seed % 5 == 0);
        let size = 1 + usize::from(seed % 9 == 0);
        let mut finder = Pathfinder::builder(grid.clone(), rules)
            .agent_size(size)
            .build()
            .unwrap();
        let cell = |random: &mut ChaCha8Rng| {
            (
                random.random_range(0..grid.width()),
                random.random_range(0..grid.height()),
            )
        };
        let favourite = cell(random);
        for _ in 0..12 {
            // A weight that is too far from the others is refused, which must leave no trace
            // either.
            _ = match random.random_range(0..4) {
                0 => finder.set_wall(cell(random), random.random()),
                1 => finder.set_wall_rect(
                    Rect::new((cell(random).0, 0), 1, grid.height()),
                    random.random(),
                ),
                2 => finder.set_wall(favourite, random.random()),
                _ => finder.set_weight(
                    favourite,
                    [1.0, 1.0, 0.001, 0.0005, 7.0][random.random_range(0..5)],
                ),
            };
            let fresh: Pathfinder =
                serde_json::from_str(&serde_json::to_string(&finder).unwrap()).unwrap();
            assert_eq!(
                (finder.solver(), finder.grid()),
                (fresh.solver(), fresh.grid())
            );
            let (start, goals) = (cell(random), [(); 3].map(|()| cell(random)));
            for query in [Query::new(start, goals[0]), Query::nearest(start, goals)] {
                let mut query = query;
                (query.closest, query.budget) =
                    (random.random(), random.random::<bool>().then_some(40));
                assert_eq!(
                    finder.search_in(&mut workspace, &query),
                    fresh.search_in(&mut Workspace::new(), &query)
                );
            }
            let fields = [&finder, &fresh].map(|finder| {
                finder
                    .distance_field_in(&mut workspace, &goals, None)
                    .unwrap()
            });
            assert!(
                grid.bounds()
                    .cells()
                    .all(|cell| fields[0].next_step(cell) == fields[1].next_step(cell))
            );
        }
    }
}

#[test]
fn a_light_weight_that_has_gone_slows_nothing() {
    let mut finder =
        Pathfinder::with_solver(Grid::new(200, 200).unwrap(), Rules::default(), "array").unwrap();
    finder.set_weight((199, 0), 2.0).unwrap();
    let work = |finder: &mut Pathfinder| {
        let trace = finder.trace(&Query::new((0, 0), (199, 199))).unwrap();
        (trace.expansions.len(), trace.scanned)
    };
    let before = work(&mut finder);
    finder.set_weight((5, 150), 0.001).unwrap();
    assert!(work(&mut finder).0 > 10 * before.0);
    finder.set_weight((5, 150), 1.0).unwrap();
    assert_eq!(work(&mut finder), before);
}

#[test]
fn a_weight_under_a_wall_does_not_count() {
    let mut finder = Pathfinder::with_solver(
        Grid::from_fn(3, 3, |x, y| x == 1 && y == 1).unwrap(),
        Rules::FOUR,
        "jps",
    )
    .unwrap();
    finder.set_weight((1, 1), 5.0).unwrap();
    assert_eq!(
        Pathfinder::new(finder.grid().clone(), Rules::default())
            .unwrap()
            .solver(),
        "jps"
    );
    assert!(finder.set_wall((1, 1), false).is_err() && finder.grid().is_wall((1, 1)));
}

#[test]
fn threads_that_learn_a_cut_do_not_mislead_each_other() {
    let mut finder = Pathfinder::new(Grid::new(300, 300).unwrap(), Rules::default()).unwrap();
    for round in 0..20 {
        finder
            .set_wall_rect(Rect::new((150, 0), 1, 300), round % 2 == 0)
            .unwrap();
        let queries: Vec<_> = (0..300)
            .map(|y| ((0, y), (if y % 3 == 0 { 299 } else { 149 }, 299 - y)))
            .collect();
        for (&(_, (x, _)), path) in queries.iter().zip(finder.find_batch(&queries)) {
            assert_eq!(path.unwrap().is_some(), x < 150 || round % 2 == 1);
        }
    }
}
