//! Which solver suits which map. The thresholds are where the solvers cross over on generated maps.

use grid_core::{Edit, Map, Moves};

use super::texture::{Shares, Texture};

/// From this many cells, the links of `jps` among small obstacles no longer stay in cache.
const LARGE_AREA: usize = 1000 * 1000;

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
        if !map.grid().is_uniform() {
            return "array";
        }
        match map.rules().moves {
            Moves::Four if breaks_up_straight_runs(self.shares(map)) => "flood",
            Moves::Eight
                if map.grid().area() >= LARGE_AREA && self.shares(map).obstacles > 0.02 =>
            {
                "array"
            }
            _ => "jps",
        }
    }

    /// The solver to try first on a map that will not change.
    pub(super) fn index_for(map: &Map) -> Option<&'static str> {
        map.grid().is_uniform().then_some("hub")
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
            assert_eq!(choices(Kind::Random, Some(density), 200), ["jps", "flood"]);
        }
        assert_eq!(choices(Kind::Random, Some(20), 1000), ["array", "flood"]);
        assert_eq!(choices(Kind::Terrain, None, 200), ["array", "array"]);
    }
}
