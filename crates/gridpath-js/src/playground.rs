//! What only the playground needs.

use std::path::Path;

use gridpath::io::{self, Advice, MapOptions, Setting};
use gridpath::{Expansion, Grid, Query, Trace};
use wasm_bindgen::prelude::*;

use crate::finder::RawFinder;

/// The width, and then each cell's weight, with 0 for a wall.
fn cells(grid: &Grid) -> Vec<f64> {
    std::iter::once(grid.width() as f64)
        .chain(crate::cells::weights(grid))
        .collect()
}

#[wasm_bindgen]
pub fn solver_names() -> Vec<String> {
    gridpath::SOLVERS
        .iter()
        .map(|info| info.name.to_owned())
        .collect()
}

#[wasm_bindgen]
pub fn generate(
    kind: &str,
    width: usize,
    height: usize,
    seed: u32,
    scale: usize,
) -> Result<Vec<f64>, JsError> {
    let recipe = grid_gen::Recipe {
        kind: kind.parse()?,
        width,
        height,
        seed: seed.into(),
        density: None,
        scale: Some(scale),
    };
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

    /// The ways in which the map `name` could be told what its walls are, in words. There are none
    /// if it needs none.
    pub fn choices(&self, name: &str) -> Vec<String> {
        self.wall_settings(name)
            .iter()
            .map(Setting::to_string)
            .collect()
    }

    /// Reads the map `name`, with one of its [`choices`](Self::choices) if it has any.
    pub fn open(&self, name: &str, choice: Option<usize>) -> Result<Vec<f64>, JsError> {
        let setting = choice.and_then(|choice| self.wall_settings(name).into_iter().nth(choice));
        Ok(cells(
            &self.read_map(
                name,
                &setting
                    .into_iter()
                    .fold(MapOptions::default(), MapOptions::with),
            )?,
        ))
    }
}

impl Files {
    fn read_map(&self, name: &str, options: &MapOptions) -> Result<Grid, io::Error> {
        let read = |file: &Path| {
            let found = self
                .0
                .iter()
                .find(|(name, _)| file.file_name() == Some(name.as_ref()));
            found
                .map(|(_, bytes)| bytes.clone())
                .ok_or_else(|| io::Error::new(file, "choose this file too"))
        };
        Ok(io::parse_map(name.as_ref(), &read(name.as_ref())?, options, &read)?.grid)
    }

    fn wall_settings(&self, name: &str) -> Vec<Setting> {
        let Err(io::Error {
            advice: Advice::Choose(mut choices),
            ..
        }) = self.read_map(name, &MapOptions::default())
        else {
            return Vec::new();
        };
        choices.retain(|choice| {
            use Setting::{FloorLayer, MayLackWalls, Wall, WallLayer, WallProperty};
            matches!(
                choice,
                Wall(_) | WallLayer(_) | FloorLayer(_) | WallProperty(_) | MayLackWalls
            )
        });
        choices
    }
}

#[wasm_bindgen]
impl RawFinder {
    /// Searches, and returns `x, y, g, h` for each expansion.
    pub fn trace(
        &mut self,
        x: usize,
        y: usize,
        goal_x: usize,
        goal_y: usize,
    ) -> Result<Vec<f64>, JsError> {
        let mut trace = Trace::recording();
        let query = Query::new((x, y), (goal_x, goal_y));
        let outcome = self
            .holder
            .read(|finder| finder.trace_in(&mut self.workspace, &query, &mut trace))?;
        self.keep(&outcome, None);
        let tick = self.holder.read(gridpath::Pathfinder::tick);
        let numbers =
            |Expansion { cell: (x, y), g, h }| [x as f64, y as f64, tick.to_f64(g), tick.to_f64(h)];
        Ok(trace
            .expansions
            .into_iter()
            .flatten()
            .flat_map(numbers)
            .collect())
    }
}
