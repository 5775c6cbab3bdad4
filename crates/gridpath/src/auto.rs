//! The automatic choice among the editable solvers.

use grid_core::moves::Direction::{East, North, NorthEast};
use grid_core::{Map, Moves};

/// Jumping pays where runs are long or lead to few places. Both fail among many small obstacles, so the choice
/// follows from how many free-standing obstacles there are for each floor cell.
pub(crate) fn choose(map: &Map) -> &'static str {
    if !map.grid().is_uniform() {
        return "array";
    }
    let (obstacles, floor) = obstacles_and_floor(map);
    match map.rules().moves {
        Moves::Four if obstacles * 40 > floor => "flood",
        Moves::Eight if obstacles * 40 > floor => "array",
        _ => "jps",
    }
}

/// Counts both on a sample of rows.
///
/// Going around an obstacle passes one more outer than inner corner of each kind, so their difference counts the
/// obstacles, less the regions.
fn obstacles_and_floor(map: &Map) -> (i64, i64) {
    let grid = map.grid();
    let (sides, corner) = (North.bit() | East.bit(), NorthEast.bit());
    let (mut obstacles, mut floor) = (0, 0);
    // Bands of a prime height do not fall into step with regular rooms.
    for y in (0..grid.height()).filter(|y| y / 37 % (grid.height() / 512 + 1) == 0) {
        for (x, &neighbours) in map.neighbours()[y * grid.width()..][..grid.width()].iter().enumerate() {
            let is_floor = i64::from(!grid.is_wall((x, y)));
            obstacles +=
                is_floor * (i64::from(neighbours & (sides | corner) == sides) - i64::from(neighbours & sides == 0));
            floor += is_floor;
        }
    }
    (obstacles, floor)
}
