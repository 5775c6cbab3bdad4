//! The checkers must themselves be able to fail.

use grid_check::{Case, Fault, Oracle, judge, shrink};
use grid_core::{Corners, Grid, Point, Rules};

#[test]
fn each_kind_of_wrong_answer_is_caught() {
    let grid = Grid::from_fn(3, 2, |x, y| (x, y) == (1, 0)).unwrap();
    let (rules, ends) = (
        Rules {
            costs: "10/14".parse().unwrap(),
            ..Rules::default()
        },
        ((0, 0), (2, 0)),
    );
    let shortest = Oracle::default().cost(&grid, rules, ends);
    assert_eq!(
        (
            shortest,
            Oracle::default().cost(
                &grid,
                Rules {
                    corners: Corners::OneWall,
                    ..rules
                },
                ends
            )
        ),
        (Some(40_000), Some(28_000))
    );

    let verdict = |path: &[Point], claimed, exact| {
        judge(
            &grid,
            rules,
            ends,
            Some((grid_check::Route::from(path), claimed)),
            shortest,
            exact,
        )
    };
    let (right, detour) = (
        [(0, 0), (0, 1), (2, 1), (2, 0)],
        [(0, 0), (0, 1), (2, 1), (1, 1), (2, 1), (2, 0)],
    );
    assert_eq!(
        (
            verdict(&right, shortest, true),
            verdict(&detour, None, false)
        ),
        (Ok(0), Ok(20_000))
    );
    assert!(matches!(
        verdict(&detour, None, true),
        Err(Fault::Longer { .. })
    ));
    assert!(matches!(
        verdict(&detour, shortest, true),
        Err(Fault::Miscounted { .. })
    ));
    assert_eq!(verdict(&right[1..], None, true), Err(Fault::Ends));
    assert_eq!(
        verdict(&[(0, 0), (2, 0)], None, false),
        Err(Fault::Step((0, 0), (1, 0)))
    );
    assert_eq!(
        verdict(&[(0, 0), (1, 1), (2, 0)], None, false),
        Err(Fault::Step((0, 0), (1, 1)))
    );
    assert_eq!(
        verdict(&[(0, 0), (2, 1), (2, 0)], None, false),
        Err(Fault::Crooked((0, 0), (2, 1)))
    );
    assert_eq!(
        judge(&grid, rules, ends, None, shortest, false),
        Err(Fault::Missed("40".into()))
    );
}

#[test]
fn shrinking_finds_the_smallest_corner_cut() {
    let case = Case {
        grid: Grid::from_fn(90, 70, |x, y| (x * 7 + y * y) % 5 == 1).unwrap(),
        ends: ((0, 0), (89, 69)),
    };
    let cuts = |case: &Case| {
        let cost = |corners| {
            Oracle::default().cost(
                &case.grid,
                Rules {
                    corners,
                    ..Rules::default()
                },
                case.ends,
            )
        };
        Some(cost(Corners::Never) != cost(Corners::OneWall))
    };
    let smallest = shrink(case, cuts).grid;
    assert_eq!(
        (smallest.width(), smallest.height(), smallest.wall_count()),
        (2, 2, 1)
    );
}
