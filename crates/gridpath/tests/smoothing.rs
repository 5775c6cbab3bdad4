//! What smoothing keeps, and what its lines cost.

use grid_gen::{Kind, Recipe};
use gridpath::{Cost, Grid, Pathfinder, Rules};

#[test]
fn smoothing_leaves_no_waypoint_that_could_be_dropped() {
    let mut bends = 0;
    for kind in [Kind::Caves, Kind::Rooms, Kind::Random, Kind::Open] {
        let grid = Recipe::square(kind, 120, 2).generate().unwrap();
        let mut finder = Pathfinder::new(grid.clone(), Rules::default()).unwrap();
        for (start, goal) in grid_gen::queries(&grid, Rules::default(), 150, 1) {
            let path = finder.find(start, goal).unwrap().unwrap();
            let smoothed = finder.smooth(&path, None).unwrap();
            assert!(
                smoothed.waypoints().len() == 2
                    || finder.cost_along(&[start, goal], None) == Ok(None)
            );
            for three in smoothed.waypoints().windows(3) {
                assert_eq!(finder.cost_along(&[three[0], three[2]], None), Ok(None));
                bends += 1;
            }
        }
    }
    assert!(bends > 1000);
}

#[test]
fn a_line_pays_for_the_length_that_it_spends_in_each_cell() {
    let mut grid = Grid::new(5, 4).unwrap();
    (0..4).for_each(|y| grid.set_weight((2, y), 9.0).unwrap());
    let finder = Pathfinder::new(grid, Rules::default()).unwrap();
    // A quarter of its length of 5 lies in the heavy column.
    assert_eq!(
        finder
            .cost_along(&[(0, 0), (4, 3)], None)
            .unwrap()
            .map(Cost::to_f64),
        Some(15.0),
    );
}
