//! The random maps and edits of the conformance suite.

use grid_core::prelude::*;
use grid_core::{Edit, Fill, Grid, Hexagons, LinkCost, Point, Rect, Rules, Weight};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// A small map of scattered walls and blocks. Many are about 64 cells wide, where words end.
pub fn random_grid(random: &mut ChaCha8Rng, weighted: bool) -> Grid {
    let long = if random.random() {
        random.random_range(61..68u32)
    } else {
        random.random_range(1..40)
    } as usize;
    let short = random.random_range(1..30u32) as usize;
    let (width, height) = if random.random_ratio(2, 3) {
        (long, short)
    } else {
        (short, long)
    };
    let percent = [0, 2, 10, 25, 40][random.random_range(0..5u32) as usize];
    strewn_grid(random, (width, height), (percent, 100), weighted)
}

/// A map that is open enough for runs of a hundred steps and more, and so for any limit on a run's
/// length.
pub(crate) fn large_grid(random: &mut ChaCha8Rng, weighted: bool) -> Grid {
    let size = [(); 2].map(|()| random.random_range(97..150u32) as usize);
    let per_thousand = [0, 1, 5, 100][random.random_range(0..4u32) as usize];
    strewn_grid(random, size.into(), (per_thousand, 1000), weighted)
}

fn strewn_grid(
    random: &mut ChaCha8Rng,
    (width, height): Point,
    (walls, cells): (u32, u32),
    weighted: bool,
) -> Grid {
    let mut grid = Grid::from_fn(width, height, |_, _| random.random_ratio(walls, cells))
        .expect("a valid size");
    for _ in 0..random.random_range(0..8) {
        let rect = random_rect(random, &grid, 12);
        rect.cells()
            .try_for_each(|cell| grid.set_wall(cell, true))
            .expect("cells on the grid");
    }
    if weighted {
        let kind = random.random_range(0..6);
        grid.bounds()
            .cells()
            .try_for_each(|cell| grid.set_weight(cell, random_weight(random, kind)))
            .expect("cells on the grid");
    }
    grid
}

fn random_weight(random: &mut ChaCha8Rng, kind: u32) -> Weight {
    let weight = match kind {
        0 => f64::from(random.random_range(1..10u32)),
        1 => f64::from(random.random_range(1000..1004u32)) / 1000.0,
        2 => f64::from(random.random_range(100..3000u32)) / 1000.0,
        3 => [0.001, 1.0, 1.0, 65535.0][random.random_range(0..4u32) as usize],
        4 => f64::from(random.random_range(1000..3000u32)) / 1e6,
        _ => f64::from(random.random_range(1..100_000u32)),
    };
    Weight::new(weight).unwrap_or(Weight::ONE)
}

fn random_rect(random: &mut ChaCha8Rng, grid: &Grid, most: usize) -> Rect {
    let mut below = |limit: usize| random.random_range(0..limit as u32) as usize;
    let (x, y) = (below(grid.width()), below(grid.height()));
    Rect::new(
        (x, y),
        1 + below(most.min(grid.width() - x)),
        1 + below(most.min(grid.height() - y)),
    )
}

pub(crate) fn floor_cells(grid: &Grid) -> Vec<Point> {
    grid.bounds()
        .cells()
        .filter(|&cell| !grid.is_wall(cell))
        .collect()
}

/// An edit of walls, or with `weights` perhaps of those.
pub(crate) fn cell_edit(random: &mut ChaCha8Rng, grid: &Grid, weights: bool) -> Edit {
    let most = if random.random() { 1 } else { 9 };
    let rect = random_rect(random, grid, most);
    if weights && random.random() {
        let kind = [0, 0, 2, 2, 2, 4][random.random_range(0..6u32) as usize];
        Edit::Weights(rect, Fill::All(random_weight(random, kind)))
    } else {
        Edit::Walls(rect, Fill::All(random.random()))
    }
}

fn one_of<T: Copy>(random: &mut ChaCha8Rng, items: &[T]) -> Option<T> {
    (!items.is_empty()).then(|| items[random.random_range(0..items.len() as u32) as usize])
}

fn random_cell(random: &mut ChaCha8Rng, grid: &Grid) -> Point {
    let Rect { x, y, .. } = random_rect(random, grid, 1);
    (x, y)
}

/// A cell of the grid that is at most one column and one row from `cell`.
fn near(random: &mut ChaCha8Rng, grid: &Grid, cell: Point) -> Point {
    let around: Vec<Point> = Rect::from(cell).grown(1, grid).cells().collect();
    one_of(random, &around).unwrap_or(cell)
}

/// It may not be valid.
fn random_barrier(random: &mut ChaCha8Rng, grid: &Grid) -> Edit {
    let from = random_cell(random, grid);
    Edit::Barrier(from, near(random, grid, from), true)
}

/// Many cost nothing, share an end with another or join neighbours. It may not be valid.
fn random_link(random: &mut ChaCha8Rng, grid: &Grid) -> Edit {
    let ends: Vec<Point> = grid
        .topology()
        .links()
        .iter()
        .flat_map(|link| [link.from, link.to])
        .collect();
    let [from, to] = [(); 2].map(|()| {
        let old = one_of(random, &ends).filter(|_| random.random());
        old.unwrap_or_else(|| random_cell(random, grid))
    });
    let to = if random.random_ratio(1, 6) {
        near(random, grid, from)
    } else {
        to
    };
    let cost = one_of(random, &[0.0, 0.0, 0.0, 0.001, 1.0, 2.5, 7.0, 40.0]);
    Edit::Link(from, to, cost.and_then(|cost| LinkCost::new(cost).ok()))
}

/// Gives `grid` some of barriers, links and hexagons, and returns rules that suit it.
#[allow(clippy::missing_panics_doc, reason = "the grid has no barriers yet")]
pub fn add_topology(random: &mut ChaCha8Rng, grid: &mut Grid, rules: Rules) -> Rules {
    let hexagons = one_of(random, &Hexagons::ALL).filter(|_| random.random_ratio(1, 3));
    grid.set_hexagons(hexagons)
        .expect("the grid has no barriers yet");
    let barriers = one_of(random, &[0, 3, grid.area() / 10, 2 * grid.area()]);
    for _ in 0..barriers.unwrap_or(0) {
        _ = random_barrier(random, grid).apply(grid);
    }
    for _ in 0..one_of(random, &[0, 2, 10, 60]).unwrap_or(0) {
        _ = random_link(random, grid).apply(grid);
    }
    if hexagons.is_some() {
        Rules::default()
    } else {
        rules
    }
}

/// An edit that makes or removes a barrier or a link, or that closes or opens a link's end.
pub(crate) fn topology_edit(random: &mut ChaCha8Rng, grid: &Grid) -> Edit {
    let barriers: Vec<_> = grid.topology().barriers().collect();
    let links: Vec<_> = grid.topology().links().iter().collect();
    let edit = match random.random_range(0..5u32) {
        0 => Some(random_barrier(random, grid)),
        1 => Some(random_link(random, grid)),
        2 => one_of(random, &barriers).map(|(from, to)| Edit::Barrier(from, to, false)),
        3 => one_of(random, &links).map(|link| Edit::Link(link.from, link.to, None)),
        _ => one_of(random, &links)
            .map(|link| Edit::Walls(link.to.into(), Fill::All(!grid.is_wall(link.to)))),
    };
    edit.filter(|edit| edit.check(grid).is_ok())
        .unwrap_or_else(|| cell_edit(random, grid, false))
}
