//! Baselines depend on the generators giving the same maps on every platform and in every release.

use grid_core::prelude::*;
use grid_core::{Map, Rules};
use grid_gen::{Kind, Recipe};

#[test]
fn a_seed_always_gives_the_same_map_and_queries() {
    let grids = Kind::ALL.map(|kind| Recipe::square(kind, 70, 1).generate().unwrap());
    assert_eq!(
        grids.each_ref().map(|grid| grid.fingerprint() >> 48),
        [
            44669, 7438, 27010, 30270, 62714, 23552, 9283, 18852, 2801, 28402, 42168
        ]
    );
    assert_eq!(
        grid_gen::queries(&grids[1], Rules::default(), 1, 1),
        [((27, 38), (3, 28))]
    );
}

#[test]
fn mazes_rooms_and_warehouses_are_connected_at_any_size() {
    for (width, height) in [(1, 1), (1, 40), (33, 2), (47, 31), (64, 65)] {
        for kind in Kind::ALL {
            let map = Map::new(
                Recipe {
                    width,
                    height,
                    ..Recipe::square(kind, 0, 7)
                }
                .generate()
                .unwrap(),
                Rules::FOUR,
            );
            assert!(
                map.regions().count() == 1
                    || !matches!(kind, Kind::Maze | Kind::Rooms | Kind::Warehouse),
                "{kind} at {width}x{height}"
            );
        }
    }
}
