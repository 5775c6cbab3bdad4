use grid_core::prelude::*;
use grid_core::{Grid, Map, Point, Rules, Weight};
use grid_core::{Patch, Step};

use crate::Random;

/// Draws floor cells evenly, however few there are.
pub(crate) struct Floor {
    /// The floor cells before each row, and then all of them.
    before: Vec<usize>,
}

impl Floor {
    pub(crate) fn new(grid: &Grid) -> Self {
        let in_row = |y| {
            (0..grid.width())
                .step_by(64)
                .map(|x| grid.floor_bits((x, y)).count_ones() as usize)
                .sum::<usize>()
        };
        let mut before = vec![0];
        for y in 0..grid.height() {
            before.push(before[y] + in_row(y));
        }
        Self { before }
    }

    pub(crate) fn any(&self, grid: &Grid, random: &mut Random) -> Option<Point> {
        let number = random.below(self.before[grid.height()]);
        let y = self.before.partition_point(|&before| before <= number) - 1;
        (0..grid.width())
            .map(|x| (x, y))
            .filter(|&cell| !grid.is_wall(cell))
            .nth(number - self.before[y])
    }
}

/// `count` pairs of floor cells, connected wherever a few tries find such a pair. A map with no
/// floor has none.
pub fn queries(grid: &Grid, rules: Rules, count: usize, seed: u64) -> Vec<(Point, Point)> {
    let (floor, map, random) = (
        Floor::new(grid),
        Map::new(grid.clone(), rules),
        &mut Random::new(seed),
    );
    let mut pair = || {
        let mut pair = None;
        for _ in 0..50 {
            let (start, goal) = *pair.insert((floor.any(grid, random)?, floor.any(grid, random)?));
            if start != goal && map.reach(start).contains(goal) {
                break;
            }
        }
        pair
    };
    (0..count).map_while(|_| pair()).collect()
}

/// The largest side of an edit in a [`script`].
const PATCH_SIDE: usize = 8;

/// A rectangle of wall on the floor, or of floor on a wall. With `weights`, most are floor of a
/// weight from 1 to 9.
fn random_patch(grid: &Grid, weights: bool, random: &mut Random) -> Option<Patch> {
    let corner = (random.below(grid.width()), random.below(grid.height()));
    let width = (grid.width() - corner.0).min(1 + random.below(PATCH_SIDE));
    let height = (grid.height() - corner.1).min(1 + random.below(PATCH_SIDE));
    let is_wall = !grid.is_wall(corner) && (!weights || random.below(4) == 0);
    let mut cells = Grid::from_fn(width, height, |_, _| is_wall).ok()?;
    if weights && !is_wall {
        cells
            .set_all_weights(vec![
                Weight::new(1.0 + random.below(9) as f64).ok()?;
                width * height
            ])
            .ok()?;
    }
    Some(Patch {
        corner,
        cells: cells.into(),
        sets_weights: weights,
    })
}

/// `count` queries with `edits` patches spread among them. On a grid with weights, the patches set
/// weights too.
pub fn script(grid: &Grid, count: usize, edits: usize, seed: u64) -> Vec<Step> {
    let (weights, mut grid, random) = (!grid.is_uniform(), grid.clone(), &mut Random::new(seed));
    let (mut steps, mut made) = (Vec::new(), 0);
    let mut floor = Floor::new(&grid);
    for query in 0..count {
        let due = ((query as u64 + 1) * edits as u64 / count as u64) as usize;
        for _ in made..due {
            let patch = random_patch(&grid, weights, random);
            steps.extend(
                patch
                    .filter(|patch| patch.apply(&mut grid).is_ok())
                    .map(Step::Edit),
            );
        }
        if std::mem::replace(&mut made, due) != due {
            floor = Floor::new(&grid);
        }
        steps.extend(
            floor
                .any(&grid, random)
                .zip(floor.any(&grid, random))
                .map(Step::Query),
        );
    }
    steps
}
