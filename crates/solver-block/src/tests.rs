//! What the conformance suite's small maps do not reach: landmarks, budgets and vector levels.

use fearless_simd::Level;
use grid_check::{Oracle, conformance, validate};
use grid_core::prelude::*;
use grid_core::search::Flow;
use grid_core::{
    Backend, Choice, Edit, Engine, Fill, Grid, Map, Path, Point, Rect, Request, Rules, Weight,
    Workspace,
};
use grid_gen::{Kind, Random, Recipe};

use crate::BLOCK;
use crate::prepared::BlockSolver;

const AMPLE: Option<usize> = Some(1 << 30);

fn engine(grid: &Grid, rules: Rules, budget: Option<usize>, level: Level) -> Engine {
    let map = Map::new(grid.clone(), rules);
    let solver = Box::new(BlockSolver::new(&map, budget, level, &mut |_, _| ()));
    Choice::from(BLOCK).holding(map, solver)
}

fn path(engine: &Engine, workspace: &mut Workspace, ends: (Point, Point)) -> Path {
    let mut path = Path::new();
    engine.find(workspace, ends, &mut path, None).unwrap();
    path
}

/// Every kind of map, each under other rules, and large enough for landmarks.
fn maps() -> impl Iterator<Item = (Grid, Rules)> {
    let grids = Kind::ALL.map(|kind| Recipe {
        height: 115,
        ..Recipe::square(kind, 130, 5)
    });
    let rules = conformance::all_rules();
    (0..2 * grids.len()).map(move |index| {
        (
            grids[index / 2].generate().unwrap(),
            rules[index % rules.len()],
        )
    })
}

#[test]
fn it_conforms_without_tables_and_without_wide_vectors() {
    for (budget, level) in [
        (None, Level::new()),
        (Some(100_000), Level::new()),
        (AMPLE, Level::baseline()),
    ] {
        let prepare = |map: Map| Ok(engine(map.grid(), map.rules(), budget, level));
        let answers = conformance::random_maps(&conformance::Subject::exact(&prepare), 0..120);
        assert!(answers.unwrap() > 5000);
    }
}

#[test]
fn an_edited_solver_gives_the_paths_of_a_fresh_one_without_tables() {
    let (mut random, mut oracle) = (Random::new(1), Oracle::default());
    for (grid, rules) in maps() {
        let (mut edited, mut warm) = (engine(&grid, rules, AMPLE, Level::new()), Workspace::new());
        for round in 0..8 {
            let grid = edited.map().grid();
            let fresh = engine(grid, rules, None, Level::new());
            for ends in grid_gen::queries(grid, rules, 6, round) {
                let found = path(&edited, &mut warm, ends);
                assert_eq!(found, path(&fresh, &mut Workspace::new(), ends));
                assert_eq!(
                    validate(grid, rules, ends, found.waypoints()).ok(),
                    oracle.cost(grid, rules, ends)
                );
            }
            // Long cheap lines make the landmarks' bounds wrong until they are mended.
            for _ in 0..10 {
                let (long, corner) = (1 + random.below(60), (random.below(70), random.below(55)));
                let rect =
                    [Rect::new(corner, long, 1), Rect::new(corner, 1, long)][random.below(2)];
                let weight = Weight::new([0.5, 1.0, 1.0, 7.25, 4000.0][random.below(5)]).unwrap();
                let edit = match random.below(4) {
                    0 => Edit::Walls(rect, Fill::All(random.below(2) == 0)),
                    _ => Edit::Weights(rect, Fill::All(weight)),
                };
                edited.apply(&edit).unwrap();
            }
        }
    }
}

#[test]
fn many_goals_and_fields_have_the_oracles_costs() {
    for (grid, rules) in maps() {
        let (engine, mut workspace) = (engine(&grid, rules, AMPLE, Level::new()), Workspace::new());
        let queries = grid_gen::queries(&grid, rules, 30, 1);
        let (start, goals): (_, Vec<_>) =
            (queries[0].0, queries.iter().map(|ends| ends.1).collect());
        let all = Oracle::default().costs_from(&grid, rules, start);
        let truth = |cell| all[grid.index(cell)];

        let costs = engine.costs(&mut workspace, start, &goals).unwrap();
        let ticks = costs.iter().map(|cost| cost.map(grid_core::Cost::ticks));
        assert!(ticks.eq(goals.iter().copied().map(truth)));

        let reachable: Vec<_> = goals
            .iter()
            .copied()
            .filter(|&goal| truth(goal).is_some())
            .collect();
        for count in [1, 2, 4, reachable.len()] {
            let (goals, mut found) = (&reachable[..count.min(reachable.len())], Path::new());
            engine
                .find_for(
                    &mut workspace,
                    &Request::new(start, goals),
                    &mut found,
                    None,
                )
                .unwrap();
            assert_eq!(
                found.waypoints().last(),
                goals.iter().min_by_key(|&&goal| truth(goal))
            );
        }

        let field = engine.field(&mut workspace, &[start], Flow::Outward);
        assert_eq!(field.is_none(), grid.is_uniform());
        if let Some(field) = field {
            let ticks = all
                .iter()
                .map(|cost| cost.unwrap_or(grid_core::Field::UNREACHED));
            assert!(ticks.eq(field.ticks));
        }
    }
}

#[test]
fn a_path_across_an_empty_map_turns_at_most_once() {
    let mut grid = Grid::new(120, 120).unwrap();
    grid.set_weight((119, 0), Weight::new(0.5).unwrap())
        .unwrap();
    for rules in [Rules::default(), Rules::FOUR] {
        // The one light cell keeps the queries from being answered without a search.
        let engine = engine(&grid, rules, AMPLE, Level::new());
        for ends in [
            ((3, 9), (100, 47)),
            ((90, 110), (16, 32)),
            ((5, 100), (30, 2)),
        ] {
            assert_eq!(
                path(&engine, &mut Workspace::new(), ends).waypoints().len(),
                3
            );
        }
    }
}

#[test]
fn the_tables_keep_within_the_budget() {
    let grid = Recipe::square(Kind::Noisy, 130, 1).generate().unwrap();
    let bytes = |budget| engine(&grid, Rules::default(), budget, Level::new()).memory_bytes();
    let extra = bytes(Some(1_000_000)) - bytes(None);
    assert!(
        (900_000..1_010_000).contains(&extra) && bytes(AMPLE) > 1_500_000,
        "{extra}"
    );
}

#[test]
fn costs_past_the_exact_range_of_floats_are_exact() {
    let mut grid = Grid::new(1200, 3).unwrap();
    for (x, y) in grid.bounds().cells() {
        let weight = if x == 0 {
            0.001
        } else {
            65_000.001 + ((x * 7 + y * 3) % 5) as f64
        };
        grid.set_weight((x, y), Weight::new(weight).unwrap())
            .unwrap();
    }
    let (rules, ends) = (Rules::default(), ((0, 0), (1199, 2)));
    let found = path(
        &engine(&grid, rules, AMPLE, Level::new()),
        &mut Workspace::new(),
        ends,
    );
    assert!(found.cost().ticks() > 1 << 54);
    assert_eq!(
        validate(&grid, rules, ends, found.waypoints()).ok(),
        Some(found.cost().ticks())
    );
    assert_eq!(
        Oracle::default().cost(&grid, rules, ends),
        Some(found.cost().ticks())
    );
}

#[test]
fn landmarks_stay_valid_under_barriers_links_and_hexagons() {
    let prepare = |map: Map| Ok(engine(map.grid(), map.rules(), AMPLE, Level::new()));
    let subject = conformance::Subject::exact(&prepare);
    // These seeds give the suite's large maps.
    let seeds = (50..110).map(|number| 11 * number);
    let answers =
        seeds.map(|seed| conformance::random_topologies(&subject, seed..seed + 1).unwrap());
    assert!(answers.sum::<usize>() > 4000);
}

/// A map of one weight, but for a lighter corner that keeps queries from being answered directly.
fn even_ground(side: usize, weight: f64) -> Map {
    let mut grid = Grid::new(side, side).unwrap();
    for cell in grid.bounds().cells().skip(1) {
        grid.set_weight(cell, weight).unwrap();
    }
    Map::new(grid, Rules::default())
}

fn prepared(map: &Map) -> BlockSolver {
    BlockSolver::new(map, AMPLE, Level::new(), &mut |_, _| ())
}

fn cross(solver: &BlockSolver, map: &Map, workspace: &mut Workspace) -> Option<u64> {
    solver.search(
        map,
        workspace,
        &Request::new((5, 9), &[(120, 100)]),
        &mut Path::new(),
        None,
    )
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "the estimate falls by more than the way costs")]
fn landmarks_that_say_too_much_are_caught() {
    let light = even_ground(130, 2.0);
    let solver = BlockSolver {
        landmarks: prepared(&even_ground(130, 50.0)).landmarks,
        ..prepared(&light)
    };
    cross(&solver, &light, &mut Workspace::new());
}

#[test]
fn queries_mend_the_landmarks_while_others_read_them() {
    let (mut solver, light) = (prepared(&even_ground(400, 50.0)), even_ground(400, 2.0));
    let all = solver.landmarks.usable().count();
    solver.repair(
        &light,
        &Edit::Weights(light.grid().bounds(), Fill::All(Weight::new(2.0).unwrap())),
    );
    // A long query holds on to those that are valid.
    let held: Vec<_> = solver.landmarks.usable().collect();
    assert!((1..all).contains(&held.len()), "{}", held.len());
    let truth = cross(&prepared(&light), &light, &mut Workspace::new());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let mut workspace = Workspace::new();
                for _ in 0..100 {
                    assert_eq!(cross(&solver, &light, &mut workspace), truth);
                }
            });
        }
    });
    assert_eq!(solver.landmarks.usable().count(), all);
    drop(held);
}
