use std::collections::VecDeque;
use std::sync::Arc;

use grid_core::Patch;
use grid_core::{Grid, Point};

use crate::Random;
use crate::queries::Floor;

/// The most walls that stand at once. With many more, the map would lose its character.
const MOST_STANDING: usize = 32;
/// How often a cell is drawn before the map is taken to have none to spare.
const TRIES: usize = 100;

/// Up to `count` edits of one cell each, as units and doors make them: walls that go up on the
/// floor and come down.
///
/// No wall goes on a cell that `is_spared`. There are fewer edits only if nearly all of the floor
/// is.
#[allow(clippy::missing_panics_doc, reason = "one cell is a valid size")]
pub fn passing_walls(
    grid: &Grid,
    count: usize,
    is_spared: impl Fn(Point) -> bool,
    seed: u64,
) -> Vec<Patch> {
    // The queries of the same seed are drawn in the same way, and their ends are usually the cells
    // to spare.
    let (floor, random) = (Floor::new(grid), &mut Random::new(!seed));
    let [open, wall] =
        [false, true].map(|wall| Arc::new(Grid::from_fn(1, 1, |_, _| wall).expect("a valid size")));
    let most_standing = ((grid.area() - grid.wall_count()) / 100).clamp(1, MOST_STANDING);
    let mut standing = VecDeque::new();
    let next = |_| {
        let mut drawn = (0..TRIES).filter_map(|_| floor.any(grid, random));
        let has_room = standing.len() < most_standing;
        match has_room
            .then(|| drawn.find(|&cell| !is_spared(cell) && !standing.contains(&cell)))
            .flatten()
        {
            Some(corner) => {
                standing.push_back(corner);
                Some(Patch::of_walls(corner, wall.clone()))
            }
            None => Some(Patch::of_walls(standing.pop_front()?, open.clone())),
        }
    };
    (0..count).map_while(next).collect()
}
