//! Searches that are spread over frames.

use super::*;

/// The frames that `search` takes when `edit` runs before each, and its outcome.
fn frames(
    finder: &mut Pathfinder,
    query: &Query,
    mut edit: impl FnMut(&mut Pathfinder, usize),
) -> (usize, Outcome) {
    let mut search = Search::new(query.clone());
    let ended = (1..5000).find_map(|frame| {
        edit(finder, frame);
        let outcome = finder.resume(&mut search, 20).unwrap();
        (outcome.name() != "over-budget").then_some((frame, outcome))
    });
    ended.expect("the search must not starve")
}

#[test]
fn a_distant_edit_costs_a_resumed_search_nothing() {
    let grid = Grid::from_fn(2000, 2000, |x, y| x == 20 && y < 40).unwrap();
    let (mut finder, query) = (
        Pathfinder::with_solver(grid, Rules::default(), "array").unwrap(),
        Query::new((0, 0), (40, 0)),
    );
    let calm = frames(&mut finder, &query, |_, _| ());
    let toggle = |finder: &mut Pathfinder, frame: usize| {
        finder.set_wall((900, 900), frame % 2 == 1).unwrap();
    };
    assert!(calm.0 > 10 && frames(&mut finder, &query, toggle) == calm);

    let mut search = Search::new(query);
    finder.resume(&mut search, 500).unwrap();
    assert!(search.memory_bytes() < 150_000, "{}", search.memory_bytes());
}

#[test]
fn a_resumed_search_ends_with_a_shortest_path_under_steady_edits() {
    for seed in 0..400 {
        let (random, rules) = (&mut Random::new(seed), all_rules()[seed as usize % 14]);
        let grid = Recipe::square(Kind::ALL[seed as usize % 11], 60, seed)
            .generate()
            .unwrap();
        let Some(&(start, goal)) = grid_gen::queries(&grid, rules, 1, seed).first() else {
            continue;
        };
        let goals = [goal, any_cell(random, &grid), any_cell(random, &grid)];
        let (goals, mut finder) = (
            &goals[..=random.below(3)],
            Pathfinder::new(grid, rules).unwrap(),
        );
        let (_, outcome) = frames(
            &mut finder,
            &Query::nearest(start, goals.iter().copied()),
            |finder, frame| {
                let rect = any_rect(random, finder.grid(), 4);
                match random.below(4) {
                    _ if rect.contains(start) || frame % (1 + seed as usize % 5) != 0 => {}
                    0 if seed % 2 == 0 => finder
                        .set_weight_rect(rect, 1.0 + random.below(4) as f64)
                        .unwrap(),
                    choice => finder.set_wall_rect(rect, choice == 1).unwrap(),
                }
            },
        );
        let costs = Oracle::default().costs_from(finder.grid(), rules, start);
        let least = goals
            .iter()
            .filter_map(|&goal| costs[finder.grid().index(goal)])
            .min();
        let walked = outcome.path().map(|path| {
            let end = *path.waypoints().last().unwrap();
            validate(finder.grid(), rules, (start, end), path.waypoints()).unwrap()
        });
        assert_eq!(walked, least, "seed {seed}");
    }
}

#[test]
fn a_resumed_search_sees_a_goal_that_a_distant_edit_puts_within_reach() {
    let mut grid = Grid::from_fn(300, 3, |x, _| x == 100).unwrap();
    grid.set_wall((150, 1), true).unwrap();
    let mut finder = Pathfinder::new(grid, Rules::FOUR).unwrap();
    let query = Query::nearest((160, 1), [(299, 1), (99, 1)]);
    let open = |finder: &mut Pathfinder, frame| finder.set_wall((100, 1), frame < 2).unwrap();
    let (_, outcome) = frames(&mut finder, &query, open);
    assert_eq!(outcome.path().unwrap().waypoints().last(), Some(&(99, 1)));
}
