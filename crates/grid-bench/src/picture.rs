use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use grid_core::prelude::*;
use grid_core::{Expansion, Grid, Path, Point};
use serde::{Deserialize, Serialize};

const MAX_SIDE: usize = 128;

/// A map at a small scale, one byte a pixel, so that a report can be drawn without the map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// Its columns.
    pub width: usize,
    /// Its rows.
    pub height: usize,
    /// The pixels row by row, in zlib and then base64.
    pixels: String,
}

impl Picture {
    /// In a thumbnail, the shade of solid wall. Floor is 0, and weights and mixtures lie between.
    pub const WALL: u8 = 15;
    /// In a picture of a search, an expanded cell.
    pub const EXPLORED: u8 = 1;
    /// In a picture of a search, the path.
    pub const PATH: u8 = 2;

    /// Calls `paint` with the pixels, and a function that gives the pixel of a cell.
    fn draw(grid: &Grid, paint: impl FnOnce(&mut [u8], &dyn Fn(Point) -> usize)) -> Self {
        let scale = grid.width().max(grid.height()).div_ceil(MAX_SIDE);
        let (width, height) = (grid.width().div_ceil(scale), grid.height().div_ceil(scale));
        let mut pixels = vec![0; width * height];
        paint(&mut pixels, &|(x, y)| y / scale * width + x / scale);
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
        let packed = packer
            .write_all(&pixels)
            .and_then(|()| packer.finish())
            .unwrap_or_default();
        Self {
            width,
            height,
            pixels: STANDARD.encode(packed),
        }
    }

    pub(crate) fn thumbnail(grid: &Grid) -> Self {
        let wall = u64::from(Self::WALL);
        let shade = |cell| {
            if grid.is_wall(cell) {
                wall
            } else if grid.is_uniform() {
                0
            } else {
                // The heaviest floor is half as dark as a wall.
                (grid.weight(cell).to_f64() * wall as f64 / (2.0 * grid.heaviest().to_f64())) as u64
            }
        };
        Self::draw(grid, |pixels, pixel| {
            let mut sums = vec![(0, 0); pixels.len()];
            for cell in grid.bounds().cells() {
                let sum = &mut sums[pixel(cell)];
                *sum = (sum.0 + shade(cell), sum.1 + 1);
            }
            pixels
                .iter_mut()
                .zip(sums)
                .for_each(|(pixel, (sum, cells))| *pixel = (sum / cells) as u8);
        })
    }

    pub(crate) fn search(grid: &Grid, expansions: &[Expansion], path: &Path) -> Self {
        Self::draw(grid, |pixels, pixel| {
            path.cells()
                .filter(|&cell| grid.contains(cell))
                .for_each(|cell| pixels[pixel(cell)] = Self::PATH);
            // Jump points lie on the path, and must not vanish under it.
            let are_few = expansions.len() < path.cells().count() / 2;
            for expansion in expansions
                .iter()
                .filter(|expansion| grid.contains(expansion.cell))
            {
                let pixel = &mut pixels[pixel(expansion.cell)];
                *pixel = if are_few {
                    Self::EXPLORED
                } else {
                    Self::EXPLORED.max(*pixel)
                };
            }
        })
    }

    /// The pixels row by row, or `None` if the picture is damaged.
    pub fn pixels(&self) -> Option<Vec<u8>> {
        let (packed, mut pixels) = (STANDARD.decode(&self.pixels).ok()?, Vec::new());
        flate2::read::ZlibDecoder::new(&packed[..])
            .take((MAX_SIDE * MAX_SIDE) as u64)
            .read_to_end(&mut pixels)
            .ok()?;
        (Some(pixels.len()) == self.width.checked_mul(self.height) && !pixels.is_empty())
            .then_some(pixels)
    }
}
