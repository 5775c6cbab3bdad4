use grid_core::prelude::*;
use grid_core::{Grid, Terrain, Weight};

use crate::Axes;
use crate::error::Parsed;

/// Cells in the order of the file. Memory is only touched as they are set.
pub(crate) struct Raster {
    pub(crate) width: usize,
    height: usize,
    pub(crate) walls: Vec<bool>,
    /// Empty until a cell has a weight.
    weights: Vec<Weight>,
}

impl Raster {
    pub(crate) fn new(width: usize, height: usize) -> Parsed<Self> {
        Grid::check_size(width, height)?;
        Ok(Self {
            width,
            height,
            walls: vec![false; width * height],
            weights: Vec::new(),
        })
    }

    /// A wall stays a wall, and a weight replaces any earlier one.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, terrain: Terrain) {
        self.walls[index] |= terrain == Terrain::Wall;
        let weight = terrain.weight();
        if let Some(slot) = self.weights.get_mut(index) {
            *slot = weight;
        } else if weight != Weight::ONE {
            self.weights = vec![Weight::ONE; self.walls.len()];
            self.weights[index] = weight;
        }
    }

    pub(crate) fn into_grid(mut self, axes: Axes) -> Parsed<Grid> {
        let (width, height, x_stride, y_stride) = match axes {
            Axes::Yx => (self.width, self.height, 1, self.width),
            Axes::Xy => (self.height, self.width, self.width, 1),
        };
        let index = |x, y| x * x_stride + y * y_stride;
        let mut grid = Grid::from_fn(width, height, |x, y| self.walls[index(x, y)])?;
        if !self.weights.is_empty() {
            for (weight, &wall) in self.weights.iter_mut().zip(&self.walls) {
                *weight = if wall { Weight::ONE } else { *weight };
            }
            let transposed = (axes == Axes::Xy).then(|| {
                grid.bounds()
                    .cells()
                    .map(|(x, y)| self.weights[index(x, y)])
                    .collect()
            });
            grid.set_all_weights(transposed.unwrap_or(self.weights))?;
        }
        Ok(grid)
    }
}
