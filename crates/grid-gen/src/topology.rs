//! Seeded barriers and links.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Error, Grid};

use crate::Random;
use crate::queries::Floor;

/// How many draws are made for each one that is wanted, before the map is taken to be full.
const TRIES: usize = 100;

/// Adds up to `count` one-way barriers between floor cells.
pub fn add_barriers(grid: &mut Grid, count: usize, seed: u64) {
    let (floor, random) = (Floor::new(grid), &mut Random::new(seed ^ 0xBA22));
    let wanted = grid.topology().barrier_count() + count;
    for _ in 0..TRIES * count.min(grid.area()) {
        let Some(from) = floor
            .any(grid, random)
            .filter(|_| grid.topology().barrier_count() < wanted)
        else {
            return;
        };
        let to = Direction::ALL[random.below(8)].step_from(from);
        if !grid.is_wall(to) {
            // This is refused, and drawn again, if the two share no side.
            _ = grid.set_barrier(from, to, true);
        }
    }
}

/// Joins up to `count` pairs of floor cells by a link each way, at a whole cost from 0 to 9.
pub fn add_links(grid: &mut Grid, count: usize, seed: u64) -> Result<(), Error> {
    let (floor, random) = (Floor::new(grid), &mut Random::new(seed ^ 0x11A5));
    let wanted = grid.topology().links().len() + 2 * count;
    for _ in 0..TRIES * count.min(grid.area()) {
        let ends = floor.any(grid, random).zip(floor.any(grid, random));
        let Some((one, other)) = ends.filter(|_| grid.topology().links().len() < wanted) else {
            break;
        };
        if one != other {
            let cost = Some(random.below(10) as f64);
            grid.set_link(one, other, cost)?;
            grid.set_link(other, one, cost)?;
        }
    }
    Ok(())
}
