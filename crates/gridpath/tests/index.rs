//! Building, saving and loading a `hub` index.

use grid_check::Oracle;
use grid_gen::{Kind, Recipe};
use gridpath::{Cost, Grid, IndexBudget, LoadError, Pathfinder, Rules};

fn caves() -> Grid {
    Recipe::square(Kind::Caves, 160, 3).generate().unwrap()
}

fn index(grid: Grid) -> Vec<u8> {
    Pathfinder::for_static_map(grid, Rules::default())
        .unwrap()
        .index_bytes()
        .unwrap()
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| index(caves()))
    };
    assert!(on(1) == on(5));
}

/// The file was saved by the first release, and must open in every later one. Never write it again.
#[test]
fn a_version_1_file_still_answers() {
    let (grid, rules) = (
        Grid::from_fn(24, 16, |x, y| (x * 7 + y * y * 3) % 11 == 0).unwrap(),
        Rules::default(),
    );
    let mut finder = Pathfinder::builder(grid.clone(), rules)
        .load_index(include_bytes!("data/version-1.hub"))
        .unwrap();
    for ends in grid_gen::queries(&grid, rules, 500, 1) {
        let path = finder.find(ends.0, ends.1).unwrap().unwrap();
        assert_eq!(
            grid_check::validate(&grid, rules, ends, path.waypoints()).ok(),
            Oracle::default().cost(&grid, rules, ends)
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let bytes = index(caves());
    let refusal =
        |grid, rules, bytes: &[u8]| match Pathfinder::builder(grid, rules).load_index(bytes) {
            Err(gridpath::Error::Index(cause)) => cause,
            other => panic!("{other:?}"),
        };
    let flipped = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    let mut edited = caves();
    edited.set_wall((5, 5), !edited.is_wall((5, 5))).unwrap();
    assert_eq!(
        refusal(edited, Rules::default(), &bytes),
        LoadError::OtherMap
    );
    assert_eq!(refusal(caves(), Rules::FOUR, &bytes), LoadError::OtherRules);
    assert_eq!(
        refusal(caves(), Rules::default(), b"type octile"),
        LoadError::NotAnIndex
    );
    assert_eq!(
        refusal(caves(), Rules::default(), &flipped(8)),
        LoadError::Version(3)
    );
    assert_eq!(
        refusal(caves(), Rules::default(), &flipped(bytes.len() / 2)),
        LoadError::Damaged
    );
    for length in [0, 5, 20, 100, bytes.len() - 1] {
        assert_eq!(
            refusal(caves(), Rules::default(), &bytes[..length]),
            LoadError::Truncated
        );
    }
}

#[test]
fn a_failed_save_keeps_the_previous_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("caves.hub");
    Pathfinder::for_static_map(caves(), Rules::default())
        .unwrap()
        .save_index(&file)
        .unwrap();
    // More than a buffer's worth, so that part of it has reached the disk when it fails.
    let half_written = |out: &mut dyn std::io::Write| {
        out.write_all(&vec![7; 1 << 20])
            .and(Err(std::io::Error::other("full")))
    };
    gridpath::io::write_whole_with(&file, half_written).unwrap_err();
    assert!(std::fs::read(&file).unwrap() == index(caves()));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);

    // Saving replaces the file, and never writes into the one that another name or reader still
    // holds.
    let held = folder.path().join("held.hub");
    std::fs::hard_link(&file, &held).unwrap();
    Pathfinder::for_static_map(caves(), Rules::FOUR)
        .unwrap()
        .save_index(&file)
        .unwrap();
    assert!(
        std::fs::read(&held).unwrap() == index(caves())
            && std::fs::read(&file).unwrap() != index(caves())
    );
}

#[test]
fn past_its_budget_a_static_map_gets_an_editable_solver() {
    let budgets = [
        (
            IndexBudget {
                memory_bytes: 100_000,
                ..Default::default()
            },
            "memory budget",
        ),
        (
            IndexBudget {
                work: 1000,
                ..Default::default()
            },
            "work budget",
        ),
    ];
    for (budget, reason) in budgets {
        let builder = || Pathfinder::builder(caves(), Rules::default()).index_budget(budget);
        assert_eq!(
            builder()
                .purpose(gridpath::Purpose::StaticMap)
                .build()
                .unwrap()
                .solver(),
            "jps"
        );
        assert!(
            builder()
                .solver("hub".parse().unwrap())
                .build()
                .unwrap_err()
                .to_string()
                .contains(reason)
        );
    }
}

#[test]
fn an_edit_drops_the_index() {
    let mut last = (0, 1);
    let builder = Pathfinder::builder(
        Grid::from_fn(9, 3, |x, y| (x, y) == (4, 1)).unwrap(),
        Rules::FOUR,
    );
    let mut finder = builder
        .purpose(gridpath::Purpose::StaticMap)
        .index_progress(|done, total| last = (done, total))
        .build()
        .unwrap();
    assert_eq!((finder.solver(), last), ("hub", (4, 4)));
    finder.set_wall((4, 0), true).unwrap();
    assert_ne!(finder.solver(), "hub");
    assert_eq!(
        finder.cost((0, 0), (8, 0)).unwrap().map(Cost::to_f64),
        Some(12.0)
    );
}

#[test]
fn each_score_that_hub_shows_is_the_cost_of_a_path() {
    let grid = grid_gen::Recipe::square(grid_gen::Kind::Rooms, 60, 3)
        .generate()
        .unwrap();
    let mut finder = Pathfinder::with_solver(grid.clone(), Rules::default(), "hub").unwrap();
    let mut seen = 0;
    for (start, goal) in grid_gen::queries(&grid, Rules::default(), 20, 1) {
        for (cell, cost, _) in finder
            .trace(&gridpath::Query::new(start, goal))
            .unwrap()
            .expansions
        {
            assert_eq!(
                finder
                    .cost(start, cell)
                    .unwrap()
                    .unwrap()
                    .to_f64()
                    .to_bits(),
                cost.to_bits()
            );
            seen += 1;
        }
    }
    assert!(seen > 40);
}
