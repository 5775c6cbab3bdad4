//! Which solver suits which map. The thresholds are where the solvers cross over on generated maps.

use grid_core::prelude::*;
use grid_core::{Edit, Grid, Map, Moves, Rect};

use super::texture::{Shares, Texture};

/// On fewer cells than this, a search by single steps is over before `block` has swept the blocks
/// of the two ends.
const LEAST_WEIGHTED_AREA_FOR_BLOCKS: usize = 28 * 28;
/// On fewer cells than this, `jps` is at least as quick as `block` among any walls.
const LEAST_STREWN_AREA_FOR_BLOCKS: usize = 150 * 150;
/// On fewer cells than this, `jps` is at least as quick as `array` among any walls.
const LEAST_SPECKED_AREA_FOR_STEPS: usize = 60 * 60;
/// Among more scattered obstacles than this with 8 moves, or corners with 4, `hub` gives up.
const MOST_OBSTACLES_FOR_AN_INDEX: f64 = 3500.0;
const MOST_CORNERS_FOR_AN_INDEX: f64 = 18_000.0;

#[derive(Default)]
pub(super) struct Policy {
    /// Counted when the choice first depends on it, and kept current from then on.
    texture: Option<Texture>,
}

impl Policy {
    fn shares(&mut self, map: &Map) -> Shares {
        self.texture
            .get_or_insert_with(|| Texture::new(map.grid()))
            .shares(map.grid())
    }

    /// Jumping pays where runs are long or lead to few places. Both fail among many small
    /// obstacles, and the more so the more open the ground between them.
    pub(super) fn editable_for(&mut self, map: &Map) -> &'static str {
        let area = map.grid().area();
        if !map.is_pruned() {
            return if area < LEAST_WEIGHTED_AREA_FOR_BLOCKS {
                "array"
            } else {
                "block"
            };
        }
        match map.rules().moves {
            Moves::Four if breaks_up_straight_runs(self.shares(map)) => "flood",
            Moves::Eight if area >= LEAST_SPECKED_AREA_FOR_STEPS => {
                let (shares, suits_blocks) =
                    (self.shares(map), area >= LEAST_STREWN_AREA_FOR_BLOCKS);
                let most_walls_for_steps = if suits_blocks { 0.085 } else { 0.15 };
                if is_specked(shares) && shares.walls < most_walls_for_steps {
                    "array"
                } else if is_strewn(shares) && suits_blocks {
                    "block"
                } else {
                    "jps"
                }
            }
            _ => "jps",
        }
    }

    /// Preparing `jps` takes longer than one search by single steps. Without tables, `block` only
    /// wins where `array`'s estimate says little.
    pub(super) fn editable_for_one_query(&mut self, map: &Map) -> &'static str {
        if map.is_pruned() {
            return match map.rules().moves {
                Moves::Four => "flood",
                _ => "array",
            };
        }
        match self.editable_for(map) {
            "block" if map.is_plain() && is_mostly_lightest(map.grid()) => "array",
            name => name,
        }
    }

    /// A whole field gains nothing from an estimate, so `block` wins wherever it can prune no
    /// steps.
    pub(super) fn for_whole_field(map: &Map) -> Option<&'static str> {
        (!map.is_pruned() && map.grid().area() >= LEAST_WEIGHTED_AREA_FOR_BLOCKS).then_some("block")
    }

    /// The solver to try first on a map that will not change.
    pub(super) fn index_for(&mut self, map: &Map) -> Option<&'static str> {
        if !map.is_pruned() {
            return None;
        }
        let shares = self.shares(map);
        let is_scattered = is_strewn(shares) || (is_specked(shares) && shares.walls < 0.085);
        let has_too_many = match map.rules().moves {
            Moves::Four => shares.corners * shares.floor > MOST_CORNERS_FOR_AN_INDEX,
            _ => shares.obstacles * shares.floor > MOST_OBSTACLES_FOR_AN_INDEX,
        };
        (!is_scattered || !has_too_many).then_some("hub")
    }

    pub(super) fn follow(&mut self, map: &Map, edit: &Edit) {
        if let (Some(texture), Edit::Walls(changed, _)) = (&mut self.texture, edit) {
            texture.recount(map.grid(), *changed);
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.texture.as_ref().map_or(0, Texture::memory_bytes)
    }
}

/// Whether most of an even sample of the floor has the lightest weight.
fn is_mostly_lightest(grid: &Grid) -> bool {
    const SAMPLES_A_SIDE: usize = 31;
    let samples = Rect::new((0, 0), SAMPLES_A_SIDE, SAMPLES_A_SIDE).cells();
    let cells = samples.map(|(x, y)| {
        (
            x * grid.width() / SAMPLES_A_SIDE,
            y * grid.height() / SAMPLES_A_SIDE,
        )
    });
    let floor = cells.filter(|&cell| !grid.is_wall(cell));
    let votes = floor.map(|cell| {
        if grid.weight(cell) == grid.lightest() {
            1
        } else {
            -1
        }
    });
    votes.sum::<i32>() > 0
}

/// Many small obstacles, or so many that they have grown together into ragged walls.
fn is_strewn(shares: Shares) -> bool {
    shares.obstacles > 0.045 || (shares.corners > 0.06 && shares.obstacles > 0.005)
}

/// Enough small obstacles to end most runs. While they are few, none makes a detour.
fn is_specked(shares: Shares) -> bool {
    shares.obstacles > 0.007
}

/// Ragged walls leave no long runs however many they are. A maze has as many corners, but no
/// obstacles.
fn breaks_up_straight_runs(shares: Shares) -> bool {
    shares.obstacles
        > 0.005
            + if shares.corners > 0.06 {
                0.0
            } else {
                shares.walls / 18.0
            }
}

#[cfg(test)]
mod tests {
    use grid_core::Rules;
    use grid_gen::{Kind, Recipe};

    use super::*;

    #[test]
    fn the_choice_follows_the_texture() {
        let choices = |kind, density, side| {
            let grid = Recipe {
                density,
                ..Recipe::square(kind, side, 1)
            }
            .generate()
            .unwrap();
            [Rules::default(), Rules::FOUR]
                .map(|rules| Policy::default().editable_for(&Map::new(grid.clone(), rules)))
        };
        assert_eq!(choices(Kind::Maze, None, 1000), ["jps", "jps"]);
        for density in [10, 30, 40] {
            assert_eq!(
                choices(Kind::Random, Some(density), 200),
                ["block", "flood"]
            );
        }
        assert_eq!(choices(Kind::Random, Some(3), 200), ["array", "flood"]);
        assert_eq!(choices(Kind::Random, Some(30), 100), ["jps", "flood"]);
        assert_eq!(choices(Kind::Terrain, None, 200), ["block", "block"]);
        assert_eq!(choices(Kind::Noisy, None, 20), ["array", "array"]);
    }

    #[test]
    fn one_query_takes_blocks_only_on_heavy_ground() {
        let choices = [Kind::Terrain, Kind::Doors, Kind::Random, Kind::Maze].map(|kind| {
            let grid = Recipe::square(kind, 200, 1).generate().unwrap();
            Policy::default().editable_for_one_query(&Map::new(grid, Rules::default()))
        });
        assert_eq!(choices, ["block", "array", "array", "array"]);
    }

    #[test]
    fn no_index_is_tried_on_a_large_map_of_scattered_walls() {
        let index = |kind, side| {
            let grid = Recipe::square(kind, side, 1).generate().unwrap();
            Policy::default().index_for(&Map::new(grid, Rules::default()))
        };
        assert_eq!(
            [index(Kind::Random, 400), index(Kind::Terrain, 50)],
            [None; 2]
        );
        assert_eq!(
            [index(Kind::Random, 50), index(Kind::Rooms, 400)],
            [Some("hub"); 2]
        );
    }
}
