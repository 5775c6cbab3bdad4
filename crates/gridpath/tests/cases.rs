//! Small inputs for faults that other pathfinders have shipped: each row of `data/cases.tsv`,
//! through every solver.

use grid_core::prelude::*;
use gridpath::io::{MapOptions, Setting, parse_map};
use gridpath::{Error, Grid, Outcome, Pathfinder, Point, Query, Role, Rules, SolverChoice};

fn point(text: &str) -> Point {
    let (x, y) = text.split_once(',').unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

fn grid_and_rules(drawing: &str, options: &str) -> (Grid, Rules) {
    let (mut rules, mut map_options) = (Rules::default(), MapOptions::default());
    let words: Vec<&str> = options.split(' ').collect();
    for pair in words.windows(2) {
        match pair[0] {
            "--moves" => rules.moves = pair[1].parse().unwrap(),
            "--corners" => rules.corners = pair[1].parse().unwrap(),
            "--costs" => rules.costs = pair[1].parse().unwrap(),
            "--weight" => {
                let (value, weight) = pair[1].split_once('=').unwrap();
                map_options =
                    map_options.with(Setting::Weight(value.into(), weight.parse().unwrap()));
            }
            _ => {}
        }
    }
    let text = drawing.replace('/', "\n");
    (
        parse_map(
            "case.txt".as_ref(),
            text.as_bytes(),
            &map_options,
            &|_| unreachable!(),
        )
        .unwrap()
        .grid,
        rules,
    )
}

fn check_note(
    note: &str,
    finder: &mut Pathfinder,
    query: &Query,
    outcome: &Outcome,
    is_fast: bool,
) {
    let waypoints = outcome.path().map_or(&[][..], |path| path.waypoints());
    let cells = outcome.path().map_or(0, |path| path.cells().count());
    match note {
        "asked twice on one searcher: same answer" => {
            assert_eq!(&finder.search(query).unwrap(), outcome);
        }
        "waypoint 0,1 survives" => assert!(
            finder
                .smooth(outcome.path().unwrap(), None)
                .unwrap()
                .waypoints()
                .contains(&(0, 1))
        ),
        "five adjacent cells from every solver" => {
            assert!(outcome.path().unwrap().cells().eq((0..5).map(|x| (x, 0))));
        }
        "no staircase: at most 3 turns" => {
            assert!(!is_fast || waypoints.len() <= 5, "{waypoints:?}");
        }
        "the straight row, no turn" => assert!(!is_fast || waypoints.len() == 2, "{waypoints:?}"),
        "takes the cheap row" => assert!(waypoints.contains(&(0, 1))),
        "ends at 1,0" => assert_eq!(waypoints.last(), Some(&(1, 0))),
        "a path of one cell" => assert_eq!(cells, 1),
        "the path includes the start" => assert_eq!(cells, 2),
        "exact; a weight past the limit is an error" => {
            assert_eq!(finder.set_weight((1, 0), 2e15), Err(Error::Weight(2e15)));
            assert_eq!(
                finder.set_weight((1, 0), 2e6),
                Err(Error::WeightRange {
                    lightest: 1.0,
                    heaviest: 2e6
                })
            );
        }
        "goal 0,3 is an error naming width and height" => {
            assert_eq!(
                finder.find((0, 0), (0, 3)),
                Err(Error::Outside {
                    role: Role::Goal,
                    cell: (0, 3),
                    width: 4,
                    height: 2
                })
            );
        }
        "no cell is expanded" => {
            assert_eq!(finder.trace(query).unwrap().expansions, []);
        }
        "no path under the default rule" => {
            assert_eq!(
                Pathfinder::new(finder.grid().clone(), Rules::default())
                    .unwrap()
                    .search(query),
                Ok(Outcome::NoPath)
            );
        }
        _ if note.starts_with("then wall 1,0") => match finder.set_wall((1, 0), true) {
            Ok(()) => assert!(note.ends_with(&format!(
                ": {}",
                finder.search(query).unwrap().path().unwrap().cost()
            ))),
            Err(_) => assert_eq!(
                (finder.solver(), finder.grid().is_wall((1, 0))),
                ("hub", false)
            ),
        },
        // tests/resources.rs counts the work on a large map, and the loop below checks who refuses.
        ""
        | "on a 2048x2048 map the warm query is as fast"
        | "a solver that cannot do weights refuses" => {}
        _ => panic!("the note `{note}` is not checked"),
    }
}

#[test]
fn every_case_holds_for_every_solver() {
    for row in include_str!("data/cases.tsv").lines().skip(1) {
        let [fault, drawing, options, from, to, outcome, cost, note] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let (grid, rules) = grid_and_rules(drawing, options);
        let query = Query::new(point(from), point(to));
        let query = if options.contains("--closest") {
            query.or_closest()
        } else {
            query
        };
        for (name, is_fast) in SolverChoice::listed()
            .map(|solver| solver.as_ref().info)
            .map(|info| (info.name, !info.reference))
            .chain([("auto", true)])
        {
            let refuses = (matches!(name, "jps" | "flood" | "hub") && !grid.is_uniform())
                || matches!(name, "theta" | "taut")
                || (name == "flood" && !options.contains("--moves 4"));
            let Ok(mut finder) = Pathfinder::with_solver(grid.clone(), rules, name) else {
                assert!(refuses, "{name} refused: {fault}");
                continue;
            };
            assert!(!refuses, "{name} should refuse: {fault}");
            let answer = finder.search(&query);
            if outcome == "error" {
                assert_eq!(
                    answer,
                    Err(Error::Wall {
                        role: Role::Start,
                        cell: point(from)
                    }),
                    "{name}: {fault}"
                );
                continue;
            }
            let answer = answer.unwrap();
            let found = answer
                .path()
                .map_or(String::new(), |path| path.cost().to_string());
            assert_eq!((answer.name(), &*found), (outcome, cost), "{name}: {fault}");
            check_note(note, &mut finder, &query, &answer, is_fast);
        }
    }
}

#[test]
fn on_an_empty_map_a_fast_solver_turns_at_most_once() {
    for rules in grid_check::conformance::all_rules() {
        for info in SolverChoice::listed()
            .map(|solver| solver.as_ref().info)
            .filter(|info| !info.reference)
        {
            let Ok(mut finder) =
                Pathfinder::with_solver(Grid::new(45, 41).unwrap(), rules, info.name)
            else {
                continue;
            };
            for goal in finder.grid().bounds().cells() {
                let path = finder.find((21, 19), goal).unwrap().unwrap();
                assert!(
                    path.waypoints().len() <= 3,
                    "{} under {rules}: {path:?}",
                    info.name
                );
            }
        }
    }
}
