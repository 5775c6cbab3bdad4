//! Every listed solver against the conformance suite.

use grid_check::conformance::{self, Subject, Verdict};
use grid_core::prelude::*;
use grid_core::{Edit, Fill, Map, Observer, Path, Point, Rect, Solver, Unsupported};
use gridpath::SolverChoice;
use rayon::prelude::*;

fn with_subject(name: &str, suite: impl Fn(&Subject) -> Verdict) -> usize {
    let choice: SolverChoice = name.parse().unwrap();
    let verdict = suite(&Subject {
        prepare: &|map| choice.as_ref().prepare(map),
        is_exact: &|rules| choice.is_exact(rules),
    });
    verdict.unwrap_or_else(|failure| panic!("{name}: {failure:?}"))
}

#[test]
fn every_listed_solver_conforms() {
    SolverChoice::listed().par_bridge().for_each(|solver| {
        let info = solver.as_ref().info;
        assert!(
            with_subject(info.name, conformance::run) > 100_000,
            "{}",
            info.name
        );
    });
}

#[test]
fn the_automatic_choice_conforms() {
    assert!(with_subject("auto", |subject| conformance::random_maps(subject, 0..700)) > 10_000);
    assert!(
        with_subject("auto", |subject| conformance::random_topologies(
            subject,
            500..1000
        )) > 10_000
    );
}

#[test]
fn four_solvers_serve_barriers_links_and_hexagons_and_the_others_say_why_not() {
    let mut grid = gridpath::Grid::new(4, 4).unwrap();
    grid.set_barrier((0, 0), (0, 1), true).unwrap();
    grid.set_link((0, 0), (3, 3), Some(1.0)).unwrap();
    for solver in SolverChoice::listed() {
        let info = solver.as_ref().info;
        let prepared = solver
            .as_ref()
            .prepare(Map::new(grid.clone(), gridpath::Rules::FOUR));
        let serves = ["naive", "heap", "array", "block"].contains(&info.name);
        let why = if ["theta", "taut"].contains(&info.name) {
            "it finds only paths at any angle"
        } else {
            "it needs a map without barriers or links"
        };
        let reason = format!("{} cannot serve this map: {why}", info.name);
        assert_eq!(
            prepared.err().map(|error| error.to_string()),
            (!serves).then_some(reason)
        );
    }
}

#[test]
fn named_heuristics_are_exact_unless_they_overestimate() {
    for name in [
        "heap:manhattan",
        "heap:euclidean",
        "heap:octile",
        "heap:zero",
        "naive:euclidean",
    ] {
        assert!(with_subject(name, |subject| conformance::random_maps(subject, 0..70)) > 1000);
        assert!(
            with_subject(name, |subject| conformance::random_topologies(
                subject,
                1..40
            )) > 1000
        );
    }
    let is_exact = |name: &str, costs: &str| {
        name.parse::<SolverChoice>()
            .unwrap()
            .is_exact(gridpath::Rules {
                costs: costs.parse().unwrap(),
                ..Default::default()
            })
    };
    assert!(!is_exact("heap:manhattan", "octile") && !is_exact("heap:euclidean", "10/14"));
    assert!(is_exact("heap:euclidean", "octile") && is_exact("heap:manhattan", "1/2"));
}

#[test]
fn an_overestimating_solver_fails_when_held_to_exactness() {
    let choice: SolverChoice = "heap:manhattan".parse().unwrap();
    let failure =
        conformance::run(&Subject::exact(&|map| choice.as_ref().prepare(map))).unwrap_err();
    assert!(format!("{failure:?}").contains("but the shortest costs"));
}

const IGNORES_EDITS: u8 = 0;
const REFUSES_EDITS: u8 = 1;
const SHOWS_HISTORY: u8 = 2;

/// `array` on a map of its own, with a fault in how it takes edits.
struct Faulty<const FAULT: u8>(grid_core::Engine);

impl<const FAULT: u8> Solver for Faulty<FAULT> {
    type Searcher = ();

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        Ok(Self(
            "array"
                .parse::<SolverChoice>()
                .unwrap()
                .as_ref()
                .prepare(map.clone())
                .unwrap(),
        ))
    }

    fn search<O: Observer>(
        &self,
        _: &Map,
        (): &mut (),
        ends: (Point, Point),
        path: &mut Path,
        _: &mut O,
    ) -> Option<u64> {
        self.0
            .find(&mut gridpath::Workspace::new(), ends, path, None)
            .ok()?
            .then(|| path.cost().ticks())
    }

    fn follow(&mut self, map: &Map, _: &gridpath::Edit) -> Result<(), Unsupported> {
        match FAULT {
            REFUSES_EDITS => return Err("it would rather not".into()),
            SHOWS_HISTORY => {
                self.0 = "heap"
                    .parse::<SolverChoice>()
                    .unwrap()
                    .as_ref()
                    .prepare(map.clone())
                    .unwrap();
            }
            _ => {}
        }
        Ok(())
    }
}

#[test]
fn a_solver_that_mishandles_edits_fails() {
    fn failure<const FAULT: u8>() -> String {
        let prepare = |map| {
            SolverChoice::own::<Faulty<FAULT>>("faulty")
                .as_ref()
                .prepare(map)
        };
        format!(
            "{:?}",
            conformance::random_maps(&Subject::exact(&prepare), 1..20).unwrap_err()
        )
    }
    assert!(!failure::<IGNORES_EDITS>().is_empty());
    assert!(failure::<REFUSES_EDITS>().contains("should not have"));
    assert!(failure::<SHOWS_HISTORY>().contains("a fresh solver"));
}

#[test]
fn one_workspace_serves_two_engines_that_began_as_the_same_map() {
    let map = Map::new(
        gridpath::Grid::from_fn(9, 9, |x, y| x == 4 && y != 0 && y != 8).unwrap(),
        gridpath::Rules::FOUR,
    );
    let mut workspace = gridpath::Workspace::default();
    for (closed, cost) in [((4, 0), "20"), ((4, 8), "12")] {
        let mut engine = "jps"
            .parse::<SolverChoice>()
            .unwrap()
            .as_ref()
            .prepare(map.clone())
            .unwrap();
        engine
            .apply(&Edit::Walls(Rect::new(closed, 1, 1), Fill::All(true)))
            .unwrap();
        assert_eq!(
            engine
                .cost(&mut workspace, ((0, 2), (8, 2)))
                .unwrap()
                .unwrap()
                .to_string(),
            cost
        );
    }
}
