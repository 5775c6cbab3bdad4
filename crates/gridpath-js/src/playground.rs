//! What only the playground needs.

use std::path::Path;

use grid_core::prelude::*;
use gridpath::io::{self, Advice, MapOptions, Setting};
use gridpath::{Grid, Query, SolverChoice};
use wasm_bindgen::prelude::*;

use crate::cells::flat;
use crate::finder::RawFinder;

/// What the playground's mud weighs.
const MUD: f64 = 5.0;

/// A map as the page takes it.
#[wasm_bindgen(getter_with_clone)]
pub struct Sheet {
    pub width: usize,
    /// Each cell's weight, with 0 for a wall.
    pub cells: Vec<f64>,
    pub hexagons: Option<String>,
    /// `x, y, x, y` for each.
    pub barriers: Vec<u16>,
    pub notes: Vec<String>,
}

impl From<&Grid> for Sheet {
    fn from(grid: &Grid) -> Self {
        let barriers = grid
            .topology()
            .barriers()
            .flat_map(|(from, to)| [flat(from), flat(to)]);
        Self {
            width: grid.width(),
            cells: crate::cells::weights(grid).collect(),
            hexagons: grid.topology().hexagons().map(|layout| layout.to_string()),
            barriers: barriers.flatten().collect(),
            notes: Vec::new(),
        }
    }
}

#[wasm_bindgen]
pub fn solver_names() -> Vec<String> {
    SolverChoice::listed()
        .map(|solver| solver.to_string())
        .collect()
}

#[wasm_bindgen]
pub fn generate(
    kind: &str,
    width: usize,
    height: usize,
    seed: u32,
    scale: Option<usize>,
) -> Result<Sheet, JsError> {
    let recipe = grid_gen::Recipe {
        kind: kind.parse()?,
        width,
        height,
        seed: seed.into(),
        density: None,
        scale,
    };
    Ok(Sheet::from(&recipe.generate()?))
}

/// The files that the user chose: a map, and perhaps its tilesets or its image.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files {
    files: Vec<(String, Vec<u8>)>,
    /// The settings that reading them has asked for so far.
    offers: Vec<Setting>,
}

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.files.push((name, bytes));
    }

    /// The offers in words. Later readings only add to them.
    pub fn offers(&self) -> Vec<String> {
        self.offers.iter().map(Setting::to_string).collect()
    }

    /// Reads the map `name` with the offers at these places. If it needs others, they are added.
    pub fn open(
        &mut self,
        name: &str,
        taken: &[usize],
        most_cells: usize,
    ) -> Result<Sheet, JsError> {
        let settings = taken
            .iter()
            .filter_map(|&place| self.offers.get(place).cloned());
        let mut options = settings.fold(MapOptions::default(), MapOptions::with);
        let projects = self
            .files
            .iter()
            .map(|(name, _)| name)
            .filter(|name| name.ends_with(".tiled-project"));
        options.tiled_projects = projects.map(Into::into).collect();
        let read = |file: &Path| {
            let found = self
                .files
                .iter()
                .find(|(name, _)| file.file_name() == Some(name.as_ref()));
            found
                .map(|(_, bytes)| bytes.clone())
                .ok_or_else(|| io::Error::new(file, "choose this file too"))
        };
        match read(name.as_ref())
            .and_then(|bytes| io::parse_map(name.as_ref(), &bytes, &options, &read))
        {
            Ok(map) if map.grid.area() > most_cells => Err(JsError::new(&format!(
                "the playground takes maps of up to {most_cells} cells"
            ))),
            Ok(map) => Ok(Sheet {
                notes: map.notes.into_iter().map(|note| note.cause).collect(),
                ..Sheet::from(&map.grid)
            }),
            Err(error) => {
                if let Advice::Choose(choices) = error.advice {
                    self.offer(choices);
                }
                Err(JsError::new(&error.cause))
            }
        }
    }
}

impl Files {
    /// A value that could be a wall could be mud instead.
    fn offer(&mut self, choices: Vec<Setting>) {
        let as_mud = |choice: &Setting| match choice {
            Setting::Wall(value) => Some(Setting::Weight(value.clone(), MUD)),
            _ => None,
        };
        let muds: Vec<Setting> = choices.iter().filter_map(as_mud).collect();
        for choice in choices.into_iter().chain(muds) {
            if !self.offers.contains(&choice) {
                self.offers.push(choice);
            }
        }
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
        let query = Query::new((x, y), (goal_x, goal_y));
        let trace = self
            .shared
            .read(|finder| finder.trace_in(&mut self.workspace, &query))?;
        self.keep(&trace.outcome);
        Ok(trace
            .expansions
            .into_iter()
            .flat_map(|((x, y), cost, estimate)| [x as f64, y as f64, cost, estimate])
            .collect())
    }
}
