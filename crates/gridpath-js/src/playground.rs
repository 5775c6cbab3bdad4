//! What only the playground needs.

use std::path::Path;

use gridpath::io::{self, MapOptions};
use gridpath::{Expansion, Grid, Query, Trace};
use wasm_bindgen::prelude::*;

use crate::RawFinder;

/// The width, and then each cell's weight, with 0 for a wall.
fn cells(grid: &Grid) -> Vec<f64> {
    let weight = |cell| if grid.is_wall(cell) { 0.0 } else { grid.weight(cell).to_f64() };
    std::iter::once(grid.width() as f64).chain(grid.bounds().cells().map(weight)).collect()
}

#[wasm_bindgen]
pub fn solver_names() -> Vec<String> {
    gridpath::SOLVERS.iter().map(|info| info.name.to_owned()).collect()
}

#[wasm_bindgen]
pub fn generate(kind: &str, width: usize, height: usize, seed: u32, scale: usize) -> Result<Vec<f64>, JsError> {
    let recipe =
        grid_gen::Recipe { kind: kind.parse()?, width, height, seed: seed.into(), density: None, scale: Some(scale) };
    Ok(cells(&recipe.generate()?))
}

/// The files that the user chose: a map, and perhaps its tilesets.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }

    /// Reads the map `name`. `option` is empty, or one of those that a refusal lists.
    pub fn open(&self, name: &str, option: &str) -> Result<Vec<f64>, JsError> {
        let mut options = MapOptions::default();
        let word = shlex::split(option).unwrap_or_default().into_iter().next().unwrap_or_default();
        match word.split_once('=').map(|(key, value)| (key, value.to_owned())) {
            Some(("--wall-layer", value)) => options.wall_layer.push(value),
            Some(("--floor-layer", value)) => options.floor_layer.push(value),
            Some(("--wall-property", value)) => options.wall_property.push(value),
            Some(("--wall", value)) => options.wall.push(value),
            _ => {}
        }
        let read = |file: &Path| {
            let found = self.0.iter().find(|(name, _)| file.file_name() == Some(name.as_ref()));
            found
                .map(|(_, bytes)| bytes.clone())
                .ok_or_else(|| io::Error { file: file.to_owned(), cause: "choose this file too".to_owned() })
        };
        Ok(cells(&io::parse_map(name.as_ref(), &read(name.as_ref())?, &options, &read)?.grid))
    }
}

#[wasm_bindgen]
impl RawFinder {
    /// Searches, and returns `x, y, g, h` for each expansion.
    pub fn trace(&mut self, x: usize, y: usize, goal_x: usize, goal_y: usize) -> Result<Vec<f64>, JsError> {
        let mut trace = Trace::recording();
        let outcome = self.finder.search_with(&Query::new((x, y), (goal_x, goal_y)), None, Some(&mut trace))?;
        self.keep(&outcome);
        let unit = self.finder.rules().ticks_per_unit() as f64;
        let numbers = |Expansion { cell: (x, y), g, h }| [x as f64, y as f64, g as f64 / unit, h as f64 / unit];
        Ok(trace.expansions.into_iter().flatten().flat_map(numbers).collect())
    }
}
