//! The automatic choice among the editable solvers.

use grid_core::moves::Direction::{East, North, NorthEast};
use grid_core::{Map, Moves};

/// Jumping pays where runs are long or lead to few places. Both fail among many small obstacles, and the more so
/// the more open the ground between them. The thresholds are where the solvers cross over on generated maps.
pub(crate) fn choose(map: &Map) -> &'static str {
    if !map.grid().is_uniform() {
        return "array";
    }
    match map.rules().moves {
        Moves::Four if texture(map).breaks_up_straight_runs() => "flood",
        // `jps` wins even among obstacles for as long as its links stay in cache.
        Moves::Eight if map.grid().area() >= 1000 * 1000 && texture(map).obstacles > 0.02 => "array",
        _ => "jps",
    }
}

struct Texture {
    /// Free-standing obstacles for each floor cell.
    obstacles: f64,
    /// Outer corners of one kind for each floor cell.
    corners: f64,
    /// The share of walls.
    walls: f64,
}

impl Texture {
    /// Ragged walls leave no long runs however many they are. A maze has as many corners, but no obstacles.
    fn breaks_up_straight_runs(&self) -> bool {
        self.obstacles > 0.005 + if self.corners > 0.06 { 0.0 } else { self.walls / 18.0 }
    }
}

/// Counts on a sample of rows.
///
/// Going around an obstacle passes one more outer than inner corner of each kind, and around a region one fewer.
fn texture(map: &Map) -> Texture {
    let grid = map.grid();
    let (sides, corner) = (North.bit() | East.bit(), NorthEast.bit());
    let (mut outer, mut inner, mut floor, mut cells) = (0, 0, 0, 0);
    // Bands of a prime height do not fall into step with regular rooms.
    for y in (0..grid.height()).filter(|y| (y / 37).is_multiple_of(grid.height() / 512 + 1)) {
        for (x, &neighbours) in map.neighbours()[y * grid.width()..][..grid.width()].iter().enumerate() {
            let is_floor = i32::from(!grid.is_wall((x, y)));
            outer += is_floor * i32::from(neighbours & (sides | corner) == sides);
            inner += is_floor * i32::from(neighbours & sides == 0);
            floor += is_floor;
            cells += 1;
        }
    }
    let [outer, inner, floor, cells] = [outer, inner, floor.max(1), cells].map(f64::from);
    let regions = map.regions().count() as f64 * cells / grid.area() as f64;
    Texture { obstacles: (outer - inner + regions) / floor, corners: outer / floor, walls: 1.0 - floor / cells }
}

#[cfg(test)]
mod tests {
    use grid_core::{Map, Rules};
    use grid_gen::{Kind, Recipe};

    #[test]
    fn the_choice_follows_the_texture() {
        let choices = |kind, density, side| {
            let grid = Recipe { density, ..Recipe::square(kind, side, 1) }.generate().unwrap();
            [Rules::default(), Rules::FOUR].map(|rules| super::choose(&Map::new(grid.clone(), rules)))
        };
        assert_eq!(choices(Kind::Maze, None, 1000), ["jps", "jps"]);
        for density in [10, 30, 40] {
            assert_eq!(choices(Kind::Random, Some(density), 200), ["jps", "flood"]);
        }
        assert_eq!(choices(Kind::Random, Some(20), 1000), ["array", "flood"]);
        assert_eq!(choices(Kind::Terrain, None, 200), ["array", "array"]);
    }
}
