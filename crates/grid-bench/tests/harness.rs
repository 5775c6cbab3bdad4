//! The harness with solvers that are wasteful, wrong or crash.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use grid_bench::gate::{self, Cases, Verdict};
use grid_bench::{Contestant, Needs, Plan, Progress, Selection, Timing};
use grid_core::prelude::*;
use grid_core::{Expansion, Map, Observer, Path, Point, Solver, Unsupported};
use gridpath::{SolverChoice, Workspace};

const HONEST: u8 = 0;
const WASTEFUL: u8 = 1;
const WRONG: u8 = 2;
const PANICS: u8 = 3;
const SLOW: u8 = 4;

struct Planted<const FAULT: u8>(grid_core::Engine);

impl<const FAULT: u8> Solver for Planted<FAULT> {
    type Searcher = ();

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        Ok(Self(
            SolverChoice::default()
                .as_ref()
                .prepare(map.clone())
                .unwrap(),
        ))
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        (): &mut (),
        (start, goal): (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        assert!(FAULT != PANICS, "planted");
        std::thread::sleep(Duration::from_millis(if FAULT == SLOW { 20 } else { 0 }));
        (0..=u8::from(FAULT == WASTEFUL)).for_each(|_| {
            observer.expand(Expansion {
                cell: start,
                g: 0,
                h: 0,
            });
        });
        let found = self
            .0
            .find(&mut Workspace::new(), (start, goal), path, None)
            .unwrap();
        (found && (FAULT != WRONG || map.grid().is_uniform())).then(|| path.cost().ticks())
    }
}

fn plan(seed: u64) -> Plan {
    Plan::new(Selection {
        suite_side: 48,
        sample: Some(10),
        seed,
        ..Selection::default()
    })
    .unwrap()
}

const TIMING: Timing = Timing {
    passes: 2,
    time_limit: Duration::from_secs(60),
};

#[test]
fn the_counter_gate_tells_each_kind_of_change() {
    let folder = tempfile::tempdir().unwrap();
    let baseline = folder.path().join("baseline.json");
    let cases = |contestant, seed| Cases::new(plan(seed), vec![contestant]).unwrap();
    let honest = Contestant::of::<Planted<HONEST>>("mine");
    assert!(gate::against_baseline(&cases(honest.clone(), 1), &baseline, 0.0, &()).is_err());
    assert_eq!(
        gate::accept(
            &cases(Contestant::of::<Planted<WRONG>>("mine"), 1),
            &baseline,
            &()
        )
        .unwrap()
        .verdict,
        Verdict::Wrong
    );
    assert!(!baseline.exists());
    gate::accept(&cases(honest.clone(), 1), &baseline, &()).unwrap();

    let verdict = |cases: Cases| {
        gate::against_baseline(&cases, &baseline, 0.0, &())
            .unwrap()
            .verdict
    };
    assert_eq!(verdict(cases(honest.clone(), 1)), Verdict::Pass);
    assert_eq!(
        verdict(cases(honest.clone(), 1).only("maze/mine")),
        Verdict::Pass
    );
    assert_eq!(
        verdict(cases(honest.clone(), 1).only("nowhere")),
        Verdict::Mismatch
    );
    assert_eq!(verdict(cases(honest, 2)), Verdict::Mismatch);
    assert_eq!(
        verdict(cases(Contestant::of::<Planted<HONEST>>("renamed"), 1)),
        Verdict::Mismatch
    );
    assert_eq!(
        verdict(cases(Contestant::of::<Planted<WASTEFUL>>("mine"), 1)),
        Verdict::Regression
    );
    assert_eq!(
        verdict(cases(Contestant::of::<Planted<WRONG>>("mine"), 1)),
        Verdict::Wrong
    );
}

#[test]
fn faulty_and_inexact_solvers_stay_out_of_the_ranking() {
    let named = ["heap", "heap:manhattan"].map(|name| Contestant::named(name).unwrap());
    let contestants = [
        &named[..],
        &[
            Contestant::of::<Planted<WRONG>>("wrong"),
            Contestant::of::<Planted<PANICS>>("panics"),
        ],
    ]
    .concat();
    let selection = Selection {
        suite_side: 48,
        sample: Some(10),
        rules: Some(grid_core::Rules::default()),
        ..Selection::default()
    };
    let results = grid_bench::bench(
        &Plan::new(selection).unwrap(),
        &contestants,
        TIMING,
        tempfile::tempdir().unwrap().path(),
        &(),
    )
    .unwrap();
    assert_eq!(
        (results.all_agree(), results.standings().ranking()),
        (false, vec!["heap"])
    );
    let map = results.maps.iter().find(|map| map.name == "noisy").unwrap();
    assert!(
        map.solvers[1].wrong == 0
            && map.solvers[1].nanos.len() == 10
            && results
                .maps
                .iter()
                .any(|map| !map.solvers[1].excess.is_empty())
    );
    assert!(
        map.solvers[2].nanos.is_empty()
            && map.solvers[2].examples[0]
                .command
                .as_ref()
                .unwrap()
                .contains("gridpath solve noisy.map --from=")
    );
    assert_eq!(
        map.solvers[3].failure.as_deref(),
        Some("it crashed, panicking: planted")
    );
    assert!(
        results
            .maps
            .iter()
            .any(|map| !map.solvers[2].nanos.is_empty()),
        "it is right on some map"
    );
    assert!(
        results
            .maps
            .iter()
            .all(|map| results.standings().fastest(map) == Some("heap"))
    );
}

#[test]
fn a_solver_out_of_time_says_so() {
    let timing = Timing {
        passes: 1,
        time_limit: Duration::from_millis(30),
    };
    let results = grid_bench::bench(
        &plan(1),
        &[Contestant::of::<Planted<SLOW>>("slow")],
        timing,
        tempfile::tempdir().unwrap().path(),
        &(),
    )
    .unwrap();
    assert!(
        results
            .maps
            .iter()
            .filter(|map| !map.rules.contains("any"))
            .all(|map| map.solvers[0].note(10).starts_with("out of time")
                && map.solvers[0].nanos.len() < 10)
    );
}

/// Counts the queries that it is asked again while nothing watches, which is when they are timed.
struct Remembering {
    solver: Planted<HONEST>,
    seen: Mutex<HashSet<(Point, Point)>>,
}

static REPEATS: AtomicUsize = AtomicUsize::new(0);

impl Solver for Remembering {
    type Searcher = ();

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        Ok(Self {
            solver: Planted::prepare(map)?,
            seen: Mutex::default(),
        })
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        (): &mut (),
        ends: (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        if !self.seen.lock().unwrap().insert(ends) && !O::ACTIVE {
            REPEATS.fetch_add(1, Ordering::Relaxed);
        }
        self.solver.search(map, &mut (), ends, path, observer)
    }
}

#[test]
fn no_solver_is_timed_on_a_query_that_it_has_seen() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "....\n.#..").unwrap();
    std::fs::write(
        folder.path().join("a.queries.csv"),
        "0,0,3,1\n0,1,3,0\n0,0,3,1\n",
    )
    .unwrap();
    let plan = Plan::new(Selection {
        paths: vec![folder.path().join("a.txt")],
        ..Selection::default()
    })
    .unwrap();
    let contestants = [Contestant::of::<Remembering>("remembering")];
    let results = grid_bench::bench(
        &plan,
        &contestants,
        Timing {
            passes: 5,
            ..TIMING
        },
        folder.path(),
        &(),
    )
    .unwrap();
    let result = &results.maps[0].solvers[0];
    assert_eq!(
        (
            result.nanos.len(),
            result.pass_nanos.len(),
            REPEATS.load(Ordering::Relaxed)
        ),
        (2, 5, 0)
    );
}

/// Writes `e` for each edit and `q` for each query.
struct Diarist(Planted<HONEST>);

static DIARY: Mutex<String> = Mutex::new(String::new());

impl Solver for Diarist {
    type Searcher = ();

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        Planted::prepare(map).map(Self)
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        (): &mut (),
        ends: (Point, Point),
        path: &mut Path,
        _: &mut O,
    ) -> Option<u64> {
        DIARY.lock().unwrap().push('q');
        self.0.search(map, &mut (), ends, path, &mut ())
    }

    fn follow(&mut self, map: &Map, _: &grid_core::Edit) -> Result<(), Unsupported> {
        DIARY.lock().unwrap().push('e');
        self.0 = Planted::prepare(map)?;
        Ok(())
    }
}

#[test]
fn pick_makes_its_edits_between_the_queries() {
    let paths = vec![concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/rooms.map").into()];
    let plan = Plan::new(Selection {
        paths,
        sample: Some(4),
        ..Selection::default()
    })
    .unwrap();
    let needs = Needs {
        edit_rate: 2.5,
        ..Needs::default()
    };
    let choice =
        grid_bench::pick(plan, &[Contestant::of::<Diarist>("diarist")], needs, &()).unwrap();
    assert_eq!(
        (choice.solver.as_deref(), choice.code),
        (Some("diarist"), None)
    );
    assert!(DIARY.lock().unwrap().starts_with("eeeqeeqeeeqeeq"));
}

/// Stops a run before its fourth map, if told to, and keeps its notes.
struct Interrupter(bool, Mutex<Vec<String>>);

impl Progress for Interrupter {
    fn step(&self, done: usize, _: usize, _: &str) {
        assert!(!self.0 || done < 3, "interrupted");
    }

    fn note(&self, message: &str) {
        self.1.lock().unwrap().push(message.to_owned());
    }
}

#[test]
fn an_interrupted_run_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let run = |seed, interrupt| {
        let progress = Interrupter(interrupt, Mutex::default());
        let results = grid_bench::bench(
            &plan(seed),
            &[Contestant::named("array").unwrap()],
            TIMING,
            folder.path(),
            &progress,
        )
        .unwrap();
        (results.maps.len(), progress.1.into_inner().unwrap().len())
    };
    assert!(std::panic::catch_unwind(|| run(1, true)).is_err());
    assert_eq!((run(2, false), run(1, false)), ((19, 0), (19, 3)));
}

#[test]
fn pick_leaves_out_what_breaks_a_limit() {
    let rooms = Selection {
        paths: vec![concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/rooms.map").into()],
        ..Selection::default()
    };
    let pick = |needs| {
        grid_bench::pick(
            Plan::new(rooms.clone()).unwrap(),
            &Contestant::listed(),
            needs,
            &(),
        )
        .unwrap()
    };
    let why_not_hub = |needs| {
        pick(needs)
            .candidates
            .into_iter()
            .find(|candidate| candidate.solver == "hub")
            .unwrap()
            .reason
            .unwrap()
    };
    assert_eq!(
        why_not_hub(Needs {
            edit_rate: 1.0,
            ..Needs::default()
        }),
        "it cannot follow edits"
    );
    assert!(
        why_not_hub(Needs {
            prepare_limit_ms: Some(0.0),
            ..Needs::default()
        })
        .contains("over the limit")
    );
    assert_eq!(
        pick(Needs {
            memory_limit: Some(1),
            ..Needs::default()
        })
        .solver,
        None
    );
}
