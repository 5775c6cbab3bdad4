//! Weights, the standard traits and saved forms.

use gridpath::{
    Cost, Error, Grid, Legend, Outcome, Path, Pathfinder, Purpose, Query, Rules, Search,
    SolverChoice, Workspace,
};

fn raster(rows: &[&[f64]]) -> Result<Grid, Error> {
    Legend::new()
        .wall(0)
        .values_as_weights()
        .grid(rows[0].len(), rows.len(), |x, y| rows[y][x])
}

#[test]
fn weights_keep_their_value_at_any_scale() {
    for scale in [1e-15, 1e-3, 1.0, 1e6, 1e12] {
        // Rounded to thousandths at a scale of 0.001, the top row would look the cheaper.
        let [top, bottom] = [[1.0, 1.4, 1.4, 1.4, 1.4, 1.4, 1.4, 1.0], [1.0; 8]]
            .map(|row| row.map(|weight| weight * scale));
        let grid = raster(&[&top, &bottom]).unwrap();
        let mut finders: Vec<_> = SolverChoice::listed()
            .map(|solver| solver.as_ref().info)
            .filter_map(|info| Pathfinder::with_solver(grid.clone(), Rules::FOUR, info.name).ok())
            .collect();
        assert!(finders.len() >= 3);
        for finder in &mut finders {
            let cost = finder.cost((0, 0), (7, 0)).unwrap().unwrap();
            assert!(
                (cost.to_f64() / scale - 9.0).abs() < 1e-12,
                "{cost} by {finder:?}"
            );
            assert_eq!(
                finder
                    .distance_field(&[(7, 0)], Some(9.0 * scale))
                    .unwrap()
                    .cost((0, 0)),
                Some(cost)
            );
        }
    }
}

#[test]
fn weights_may_be_a_million_times_apart_or_any_whole_thousandths() {
    assert!(
        [[0.001, 65535.0], [0.0004, 400.0], [1.0, 1e6]]
            .iter()
            .all(|row| raster(&[row]).is_ok())
    );
    assert_eq!(
        raster(&[&[0.0004, 400.001]]),
        Err(Error::WeightRange {
            lightest: 0.0004,
            heaviest: 400.001
        })
    );
    let mut finder =
        Pathfinder::new(raster(&[&[1000.001, 1e9, 0.0]]).unwrap(), Rules::default()).unwrap();
    assert_eq!(
        finder.cost((0, 0), (1, 0)).unwrap().map(Cost::to_f64),
        Some(1e9)
    );
    assert!(matches!(
        finder.set_wall((2, 0), false),
        Err(Error::WeightRange { .. })
    ));
}

#[test]
fn a_single_step_that_does_not_fit_is_an_error_only_for_the_paths_that_take_it() {
    let grid = raster(&[&[1_000_000.001, 1e12, 1e6], &[1e6; 3]]).unwrap();
    for mut finder in SolverChoice::listed()
        .map(|solver| solver.as_ref().info)
        .filter_map(|info| Pathfinder::with_solver(grid.clone(), Rules::default(), info.name).ok())
    {
        assert_eq!(
            finder.cost((0, 0), (1, 0)),
            Err(Error::Overflow),
            "{finder:?}"
        );
        assert_eq!(
            finder.cost((0, 0), (2, 0)).unwrap().unwrap().to_string(),
            "2828427.124749"
        );
    }
}

#[test]
fn a_clone_is_edited_apart_from_its_original() {
    for solver in ["heap:zero", "jps", "auto"] {
        let mut original =
            Pathfinder::with_solver(Grid::new(3, 2).unwrap(), Rules::FOUR, solver).unwrap();
        let mut clone = original.clone();
        clone.set_wall((1, 0), true).unwrap();
        let costs = [&mut original, &mut clone]
            .map(|finder| finder.cost((0, 0), (2, 0)).unwrap().unwrap().to_f64());
        assert_eq!((costs, clone.solver()), ([2.0, 4.0], original.solver()));
    }
}

/// This only has to compile.
const _: fn() = || {
    fn is_ordinary<T: Clone + std::fmt::Debug + Send + Sync>() {}
    is_ordinary::<(
        Pathfinder,
        Workspace,
        Search,
        Query,
        Outcome,
        Path,
        Grid,
        Legend,
        gridpath::DistanceField,
    )>();
};

#[test]
fn saved_values_load_as_they_were_and_bad_ones_are_refused() {
    let mut finder =
        Pathfinder::for_static_map(Grid::from_rows(&["...", ".#."]).unwrap(), Rules::FOUR).unwrap();
    let path = finder.find((0, 1), (2, 1)).unwrap().unwrap();
    let (saved_finder, saved_path) = (
        serde_json::to_string(&finder).unwrap(),
        serde_json::to_string(&path).unwrap(),
    );
    assert_eq!(serde_json::from_str::<Path>(&saved_path).unwrap(), path);
    assert_eq!(
        serde_json::from_str::<Pathfinder>(&saved_finder)
            .unwrap()
            .solver(),
        "hub"
    );

    for (good, bad, cause) in [
        (".#.", ".#", "row 1"),
        (
            r#""weights":null"#,
            r#""weights":[1]"#,
            "must have the length 6, not 1",
        ),
        (
            r#""weights":null"#,
            r#""weights":[1,1,1,1,1,-1]"#,
            "the weight -1",
        ),
        ("octile", "1/3", "from one to two straight steps"),
        (
            r#""agent_size":1"#,
            r#""agent_size":0"#,
            "only at any angle",
        ),
        ("auto", "magic", "the solver must be auto,"),
    ] {
        let error =
            serde_json::from_str::<Pathfinder>(&saved_finder.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for (good, bad, cause) in [
        ("[2,0]", "[2,5]", "waypoint 2,5"),
        ("4000", "0", "cannot cost 0"),
        ("-3", "99", "exponent"),
    ] {
        let error = serde_json::from_str::<Path>(&saved_path.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// A release saved this file, which must open in every later one. Never write it again.
#[test]
fn the_first_serde_forms_still_open_whole() {
    let text = include_str!("data/serde-1.json");
    let loaded: Vec<(Pathfinder, String, gridpath::Outcome, gridpath::Rect)> =
        serde_json::from_str(text).unwrap();
    assert_eq!(
        serde_json::to_value(&loaded).unwrap(),
        text.parse::<serde_json::Value>().unwrap()
    );
    for (mut finder, solver, outcome, _) in loaded {
        assert_eq!(finder.solver(), solver);
        assert_eq!(
            finder.cost((1, 1), (6, 1)).unwrap(),
            Some(outcome.path().unwrap().cost())
        );
    }
}

#[test]
fn a_saved_finder_keeps_its_purpose() {
    for (purpose, solver) in [
        (Purpose::OneQuery, "array"),
        (Purpose::ManyQueries, "jps"),
        (Purpose::StaticMap, "hub"),
    ] {
        let finder = Pathfinder::builder(Grid::new(20, 20).unwrap(), Rules::default())
            .purpose(purpose)
            .build()
            .unwrap();
        let loaded: Pathfinder =
            serde_json::from_str(&serde_json::to_string(&finder).unwrap()).unwrap();
        assert_eq!((finder.solver(), loaded.solver()), (solver, solver));
    }
}
