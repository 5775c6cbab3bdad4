//! How broken up a map's floor is, counted from the corners of its walls.

use grid_core::prelude::*;
use grid_core::{Grid, Point, Rect, bytes_of};

/// The cells of a row that are counted together.
const STRETCH: usize = 64;

/// The floor cells of each kind.
#[derive(Clone, Copy, Default)]
struct Counts<T> {
    floor: T,
    /// With a wall only diagonally to the north-east: outside a corner.
    outer: T,
    /// With walls to the north and the east: inside a corner.
    inner: T,
    /// With walls on all four sides.
    enclosed: T,
}

impl Counts<u8> {
    fn of_stretch(grid: &Grid, (x, y): Point) -> Self {
        let above = y.wrapping_sub(1);
        let (floor, east) = (grid.floor_bits((x, y)), grid.floor_bits((x + 1, y)));
        let (north, north_east) = (grid.floor_bits((x, above)), grid.floor_bits((x + 1, above)));
        let west = floor << 1 | u64::from(!grid.is_wall((x.wrapping_sub(1), y)));
        let (inner, count) = (floor & !north & !east, |cells: u64| {
            cells.count_ones() as u8
        });
        Self {
            floor: count(floor),
            outer: count(floor & north & east & !north_east),
            inner: count(inner),
            enclosed: count(inner & !west & !grid.floor_bits((x, y + 1))),
        }
    }
}

/// The counts of a whole map, kept current under edits.
pub(super) struct Texture {
    stretches: Vec<Counts<u8>>,
    total: Counts<i32>,
}

#[derive(Clone, Copy)]
pub(super) struct Shares {
    /// Free-standing obstacles for each floor cell.
    pub(super) obstacles: f64,
    /// Outer corners of one kind for each floor cell.
    pub(super) corners: f64,
    /// The share of walls.
    pub(super) walls: f64,
    /// The number of floor cells.
    pub(super) floor: f64,
}

impl Texture {
    pub(super) fn new(grid: &Grid) -> Self {
        let stretches = vec![Counts::default(); grid.width().div_ceil(STRETCH) * grid.height()];
        let mut texture = Self {
            stretches,
            total: Counts::default(),
        };
        texture.recount(grid, grid.bounds());
        texture
    }

    pub(super) fn recount(&mut self, grid: &Grid, changed: Rect) {
        let (rect, total) = (changed.grown(1, grid), &mut self.total);
        for y in rect.rows() {
            for stretch in rect.x / STRETCH..rect.columns().end.div_ceil(STRETCH) {
                let new = Counts::of_stretch(grid, (stretch * STRETCH, y));
                let old = std::mem::replace(
                    &mut self.stretches[y * grid.width().div_ceil(STRETCH) + stretch],
                    new,
                );
                let change =
                    |count: fn(Counts<u8>) -> u8| i32::from(count(new)) - i32::from(count(old));
                total.floor += change(|counts| counts.floor);
                total.outer += change(|counts| counts.outer);
                total.inner += change(|counts| counts.inner);
                total.enclosed += change(|counts| counts.enclosed);
            }
        }
    }

    pub(super) fn shares(&self, grid: &Grid) -> Shares {
        let Counts {
            floor,
            outer,
            inner,
            enclosed,
        } = self.total;
        // Going round an obstacle passes one more outer than inner corner of each kind, and round a
        // region one fewer. Where regions are many, about half of them are single cells.
        let obstacles = outer - inner + 1 + 2 * enclosed;
        let per_floor_cell = |count: i32| f64::from(count) / f64::from(floor.max(1));
        Shares {
            obstacles: per_floor_cell(obstacles),
            corners: per_floor_cell(outer),
            floor: f64::from(floor),
            walls: 1.0 - f64::from(floor) / grid.area() as f64,
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        bytes_of(&self.stretches)
    }
}
