//! The automatic choice among the editable solvers.

use grid_core::moves::Direction::{East, North, NorthEast};
use grid_core::{Map, Moves};

/// Jumping pays where runs are long or lead to few places. Both fail among many small obstacles, and the more so
/// the more open the ground between them. The thresholds are where the solvers cross over on generated maps.
pub(crate) fn choose(map: &Map) -> &'static str {
    if !map.grid().is_uniform() {
        return "array";
    }
    let (obstacles, walls) = texture(map);
    match map.rules().moves {
        Moves::Four if obstacles > 0.014 + walls / 20.0 => "flood",
        // On a small map the links of `jps` stay in cache, and it wins even here.
        Moves::Eight if obstacles > 0.04 && walls < 0.18 && map.grid().area() > 128 * 128 => "array",
        _ => "jps",
    }
}

/// On a sample of rows: the free-standing obstacles for each floor cell, and the share of walls.
///
/// Going around an obstacle passes one more outer than inner corner of each kind, so their difference counts the
/// obstacles, less the regions.
fn texture(map: &Map) -> (f64, f64) {
    let grid = map.grid();
    let (sides, corner) = (North.bit() | East.bit(), NorthEast.bit());
    let (mut obstacles, mut floor, mut cells) = (0, 0, 0);
    // Bands of a prime height do not fall into step with regular rooms.
    for y in (0..grid.height()).filter(|y| (y / 37).is_multiple_of(grid.height() / 512 + 1)) {
        for (x, &neighbours) in map.neighbours()[y * grid.width()..][..grid.width()].iter().enumerate() {
            let is_floor = i32::from(!grid.is_wall((x, y)));
            obstacles +=
                is_floor * (i32::from(neighbours & (sides | corner) == sides) - i32::from(neighbours & sides == 0));
            floor += is_floor;
            cells += 1;
        }
    }
    (f64::from(obstacles) / f64::from(floor.max(1)), 1.0 - f64::from(floor) / f64::from(cells))
}

#[cfg(test)]
mod tests {
    use grid_core::{Map, Rules};
    use grid_gen::{Kind, Recipe};

    #[test]
    fn the_choice_follows_the_texture() {
        let choices = |kind, density| {
            let grid = Recipe { density, ..Recipe::square(kind, 200, 1) }.generate().unwrap();
            [Rules::default(), Rules::FOUR].map(|rules| super::choose(&Map::new(grid.clone(), rules)))
        };
        assert_eq!(choices(Kind::Maze, None), ["jps", "jps"]);
        assert_eq!(choices(Kind::Random, Some(10)), ["array", "flood"]);
        assert_eq!(choices(Kind::Random, Some(30)), ["jps", "flood"]);
        assert_eq!(choices(Kind::Terrain, None), ["array", "array"]);
    }
}
