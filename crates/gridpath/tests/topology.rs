//! Barriers, links and hexagons together with the other kinds of query, against the oracle.

use grid_check::conformance::{add_topology, all_rules, random_grid};
use grid_check::{Oracle, Route, step_cost, validate};
use grid_core::prelude::*;
use grid_gen::Random;
use gridpath::{
    Blockers, Cost, Error, FieldQuery, Grid, Hexagons, Legend, Outcome, Path, Pathfinder, Point,
    Profile, Query, Rules, Search, Workspace, World,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

struct Scene {
    finder: Pathfinder,
    start: Point,
    units: Option<Blockers>,
    /// The map with the units as walls.
    stamped: Grid,
    costs: Vec<Option<u64>>,
}

impl Scene {
    fn any_cell(&self, random: &mut Random) -> Point {
        (
            random.below(self.stamped.width()),
            random.below(self.stamped.height()),
        )
    }

    fn cost_to(&self, cell: Point) -> Option<u64> {
        self.costs[self.stamped.index(cell)]
    }

    /// Where a legal path ends, and its cost.
    fn walk(&self, path: &Path) -> (Point, u64) {
        let (waypoints, jumps) = (path.waypoints(), path.jumps());
        let ends = (self.start, *waypoints.last().unwrap());
        let ticks = validate(
            &self.stamped,
            self.finder.rules(),
            ends,
            Route { waypoints, jumps },
        )
        .unwrap();
        assert_eq!(ticks, path.cost().ticks());
        (ends.1, ticks)
    }

    /// The outcome at once, and spread over frames.
    fn outcomes(&self, query: Query) -> [Outcome; 2] {
        let query = query.avoiding(&self.units);
        let mut search = Search::new(query.clone());
        let mut frames = std::iter::repeat_with(|| self.finder.resume(&mut search, 40).unwrap());
        let resumed = frames
            .find(|outcome| !matches!(outcome, Outcome::OverBudget(_)))
            .unwrap();
        [
            self.finder
                .search_in(&mut Workspace::new(), &query)
                .unwrap(),
            resumed,
        ]
    }

    fn assert_reaches_the_cheapest(&self, query: Query, goals: &[Point]) {
        let least = goals.iter().filter_map(|&goal| self.cost_to(goal)).min();
        for outcome in self.outcomes(query) {
            let walked = outcome.path().map(|path| self.walk(path));
            assert_eq!(walked.map(|(_, ticks)| ticks), least);
            assert!(walked.is_none_or(|(end, _)| goals.contains(&end)));
        }
    }
}

fn each_scene(mut check: impl FnMut(&Scene, &mut Random)) {
    let (all_rules, mut scenes) = (all_rules(), 0);
    for seed in 0..400 {
        let (source, random) = (&mut ChaCha8Rng::seed_from_u64(seed), &mut Random::new(seed));
        let mut grid = random_grid(source, seed % 3 == 0);
        let rules = add_topology(
            source,
            &mut grid,
            all_rules[seed as usize % all_rules.len()],
        );
        let mut any_cell = || (random.below(grid.width()), random.below(grid.height()));
        let (start, mut stamped) = (any_cell(), grid.clone());
        let units: Vec<Point> = (0..grid.area() / 30 * (seed as usize % 2))
            .map(|_| any_cell())
            .collect();
        for &unit in units.iter().filter(|&&unit| unit != start) {
            stamped.set_wall(unit, true).unwrap();
        }
        if grid.is_wall(start) || stamped.weight_unit() != grid.weight_unit() {
            continue;
        }
        let solver = ["block", "array", "auto", "heap"][seed as usize / 2 % 4];
        let scene = Scene {
            finder: Pathfinder::with_solver(grid, rules, solver).unwrap(),
            start,
            units: (!units.is_empty()).then(|| units.into_iter().collect()),
            costs: Oracle::default().costs_from(&stamped, rules, start),
            stamped,
        };
        (0..3).for_each(|_| check(&scene, random));
        scenes += 1;
    }
    assert!(scenes > 200);
}

#[test]
fn many_goals_and_beside_end_at_the_cheapest() {
    each_scene(|scene, random| {
        let goals: Vec<Point> = (0..=random.below(14))
            .map(|_| scene.any_cell(random))
            .collect();
        scene.assert_reaches_the_cheapest(Query::nearest(scene.start, goals.clone()), &goals);

        let mut empty = Grid::new(scene.stamped.width(), scene.stamped.height()).unwrap();
        empty
            .set_hexagons(scene.stamped.topology().hexagons())
            .unwrap();
        let (mut barriers_alone, mut opened) = (empty.clone(), scene.finder.grid().clone());
        for (from, to) in opened.topology().barriers() {
            barriers_alone.set_barrier(from, to, true).unwrap();
        }
        opened.set_wall(goals[0], false).unwrap();
        let rules = scene.finder.rules();
        let strict = Rules {
            corners: gridpath::Corners::Never,
            ..rules
        };
        // Walls alone never keep a cell from being beside its neighbour.
        let is_beside = |&cell: &Point| {
            step_cost(&barriers_alone, strict, cell, goals[0])
                .or(step_cost(&opened, rules, cell, goals[0]))
                .is_some()
        };
        let beside: Vec<Point> = empty.bounds().cells().filter(is_beside).collect();
        scene.assert_reaches_the_cheapest(Query::beside(scene.start, goals[0]), &beside);
    });
}

#[test]
fn the_closest_cell_is_the_nearest_that_can_be_reached() {
    each_scene(|scene, random| {
        let goal = scene.any_cell(random);
        let distance = |cell| match scene.stamped.topology().hexagons() {
            Some(layout) => layout.distance(cell, goal),
            None => scene.finder.rules().metric().distance(cell, goal),
        };
        let reached = scene
            .stamped
            .bounds()
            .cells()
            .filter_map(|(x, y)| Some((distance((x, y)), scene.cost_to((x, y))?, y, x)));
        let (_, ticks, y, x) = reached.min().unwrap();
        for outcome in scene.outcomes(Query::new(scene.start, goal).or_closest()) {
            assert_eq!(scene.walk(outcome.path().unwrap()), ((x, y), ticks));
        }
    });
}

#[test]
fn ranges_and_fields_have_the_oracles_costs_and_their_steps_lead_home() {
    each_scene(|scene, random| {
        let (finder, workspace, grid) = (&scene.finder, &mut Workspace::new(), &scene.stamped);
        let limit = [None, Some(4.0), Some(30.0)][random.below(3)];
        let most = limit.map_or(u64::MAX, |limit| {
            grid_core::Tick::new(finder.rules(), grid.weight_unit()).count(limit)
        });
        let range = FieldQuery::range(scene.start)
            .limit(limit)
            .avoiding(&scene.units);
        let range = finder.field_in(workspace, &range).unwrap();
        for cell in grid.bounds().cells() {
            assert_eq!(
                range.cost(cell).map(Cost::ticks),
                scene.cost_to(cell).filter(|&ticks| ticks <= most)
            );
        }
        let goal = scene.any_cell(random);
        let home = std::iter::successors(range.cost(goal).map(|_| goal), |&cell| {
            range.next_step(cell)
        });
        assert_eq!(
            home.take(grid.area()).last(),
            range.cost(goal).map(|_| scene.start)
        );

        if scene.units.is_none() {
            let field = finder.distance_field_in(workspace, &[goal], None).unwrap();
            assert_eq!(
                field.cost(scene.start).map(Cost::ticks),
                scene.cost_to(goal)
            );
            assert_eq!(
                finder.are_connected(scene.start, goal),
                Ok(scene.cost_to(goal).is_some())
            );
            let way = std::iter::successors(Some(scene.start), |&cell| field.next_step(cell));
            let way: Vec<Point> = way.take(grid.area()).collect();
            if let Some(cost) = field.cost(scene.start) {
                assert_eq!(
                    (way.last(), finder.cost_along(&way, None)),
                    (Some(&goal), Ok(Some(cost)))
                );
            }
        }
    });
}

#[test]
fn a_matrix_a_stored_path_and_a_smoothed_one_allow_for_links() {
    each_scene(|scene, random| {
        let (finder, workspace) = (&scene.finder, &mut Workspace::new());
        let goals = (0..20).map(|_| scene.any_cell(random));
        let goals: Vec<Point> = goals.filter(|&goal| !scene.stamped.is_wall(goal)).collect();
        if scene.units.is_none() {
            let costs = finder.costs_in(workspace, scene.start, &goals).unwrap();
            assert!(
                costs
                    .into_iter()
                    .map(|cost| cost.map(Cost::ticks))
                    .eq(goals.iter().map(|&goal| scene.cost_to(goal)))
            );
        }
        let query = Query::nearest(scene.start, goals.first().copied()).avoiding(&scene.units);
        let Outcome::Found(path) = finder.search_in(workspace, &query).unwrap() else {
            return;
        };
        assert_eq!(
            finder.remaining_cost(&path, 0, scene.units.as_ref()),
            Ok(Some(path.cost()))
        );
        let links = |waypoints: &[Point], jumps: &[usize]| -> Vec<_> {
            jumps
                .iter()
                .map(|&jump| (waypoints[jump], waypoints[jump + 1]))
                .collect()
        };
        match finder.smooth(&path, scene.units.as_ref()) {
            Ok(smooth) => {
                assert!(smooth.cost() <= path.cost());
                assert_eq!(
                    links(smooth.waypoints(), smooth.jumps()),
                    links(path.waypoints(), path.jumps())
                );
            }
            Err(error) => assert_eq!(error.to_string(), "smoothing has no meaning on hexagons"),
        }
    });
}

fn cost(finder: &Pathfinder, start: Point, goal: Point) -> Option<f64> {
    finder
        .cost_in(&mut Workspace::new(), start, goal)
        .unwrap()
        .map(Cost::to_f64)
}

#[test]
fn a_line_crosses_no_barrier_and_a_ledge_has_no_way_back() {
    let mut finder = Pathfinder::new(Grid::new(3, 3).unwrap(), Rules::default()).unwrap();
    (0..3).for_each(|x| finder.set_barrier((x, 1), (x, 0), true).unwrap());
    assert_eq!(
        [((0, 0), (1, 2)), ((1, 2), (0, 0))].map(|(from, to)| finder.line_of_sight(from, to, None)),
        [Ok(true), Ok(false)]
    );
    let down = finder.find((0, 0), (0, 2)).unwrap().unwrap();
    assert_eq!(
        finder.reversed(&down).unwrap_err().to_string(),
        "no way leads from 0,2 to 0,0"
    );
}

#[test]
fn a_resumed_search_sees_the_far_end_of_a_link_open() {
    let mut grid = Grid::from_fn(200, 1, |x, _| x == 190).unwrap();
    grid.set_link((1, 0), (190, 0), Some(0.0)).unwrap();
    let mut finder = Pathfinder::new(grid, Rules::FOUR).unwrap();
    let mut search = Search::new(Query::new((0, 0), (180, 0)));
    assert_eq!(
        finder.resume(&mut search, 20).unwrap().name(),
        "over-budget"
    );
    finder.set_wall((190, 0), false).unwrap();
    assert_eq!(
        finder
            .resume(&mut search, 1000)
            .unwrap()
            .path()
            .unwrap()
            .cost()
            .to_string(),
        "11"
    );
}

#[test]
fn profiles_share_barriers_and_links_and_a_large_agent_cannot_straddle_a_thin_wall() {
    let mut world = World::from_fn(6, 2, Rules::FOUR, |_, _| 0).unwrap();
    let walker = world.add(Profile::new(Legend::new())).unwrap();
    world.set_barrier((2, 1), (3, 1), true).unwrap();
    let cart = world
        .add(Profile::new(Legend::new()).agent_size(2))
        .unwrap();
    let costs = |world: &World<i32>, start, goal| {
        [walker, cart].map(|id| cost(world.finder(id), start, goal))
    };
    assert_eq!(costs(&world, (0, 0), (4, 0)), [Some(4.0), None]);
    assert_eq!(costs(&world, (4, 0), (0, 0)), [Some(4.0); 2]);

    world.set_barrier((2, 1), (3, 1), false).unwrap();
    assert_eq!(costs(&world, (0, 0), (4, 0)), [Some(4.0); 2]);
    world.set_barrier((2, 0), (2, 1), true).unwrap();
    world.set_barrier((2, 1), (2, 0), true).unwrap();
    assert_eq!(costs(&world, (0, 0), (4, 0)), [Some(4.0), None]);
    world.set_link((0, 0), (3, 0), Some(0.5)).unwrap();
    assert_eq!(costs(&world, (0, 0), (4, 0)), [Some(1.5); 2]);
}

#[test]
fn what_has_no_meaning_on_hexagons_is_an_error() {
    let mut grid = Grid::new(4, 4).unwrap();
    grid.set_hexagons(Hexagons::OddR).unwrap();
    let message = |error: Error| error.to_string();
    let large = Pathfinder::builder(grid.clone(), Rules::default())
        .agent_size(2)
        .build();
    assert_eq!(
        message(large.unwrap_err()),
        "a square agent has no meaning on hexagons"
    );
    assert!(message(Pathfinder::new(grid.clone(), Rules::FOUR).unwrap_err()).contains("6 moves"));
    assert!(
        grid.set_barrier((0, 1), (1, 0), true).is_ok()
            && grid.set_barrier((0, 0), (1, 1), true).is_err()
    );
}

#[test]
fn a_saved_finder_and_path_keep_their_links() {
    let mut grid = Grid::new(9, 9).unwrap();
    grid.set_hexagons(Hexagons::EvenQ).unwrap();
    grid.set_barrier((0, 0), (1, 0), true).unwrap();
    grid.set_link((0, 0), (8, 3), Some(0.0)).unwrap();
    let mut finder = Pathfinder::new(grid.clone(), Rules::default()).unwrap();
    let path = finder.find((0, 0), (8, 3)).unwrap().unwrap();
    let saved = serde_json::to_string(&(&finder, &path)).unwrap();
    let (loaded, loaded_path): (Pathfinder, Path) = serde_json::from_str(&saved).unwrap();
    assert_eq!((loaded.grid(), loaded_path), (&grid, path));
    assert_ne!(grid.fingerprint(), Grid::new(9, 9).unwrap().fingerprint());
}
