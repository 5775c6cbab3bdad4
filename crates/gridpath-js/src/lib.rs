//! The WebAssembly side of the npm package. `ts/index.ts` checks the arguments and gives the public
//! interface.
//!
//! Cells cross the boundary as flat `x, y` pairs.
#![allow(missing_docs, reason = "ts/index.ts documents the interface")]

#[cfg(feature = "playground")]
pub mod playground;

use gridpath::{
    Cost, DistanceField, Goal, Grid, Legend, Outcome, Path, Pathfinder, Point, Query, Rect, Rules,
    Search,
};
use wasm_bindgen::prelude::*;

fn points(flat: &[u32]) -> impl Iterator<Item = Point> {
    flat.chunks_exact(2)
        .map(|pair| (pair[0] as usize, pair[1] as usize))
}

fn flat((x, y): Point) -> [u16; 2] {
    [x as u16, y as u16]
}

#[wasm_bindgen]
pub struct RawLegend(Legend);

#[wasm_bindgen]
impl RawLegend {
    /// `weights` holds pairs of a value and its weight.
    #[wasm_bindgen(constructor)]
    pub fn new(walls: &[f64], weights: &[f64], values_are_weights: bool) -> Self {
        let legend = walls.iter().copied().fold(Legend::new(), Legend::wall);
        let legend = weights
            .chunks_exact(2)
            .fold(legend, |legend, pair| legend.weight(pair[0], pair[1]));
        Self(if values_are_weights {
            legend.values_as_weights()
        } else {
            legend
        })
    }
}

#[wasm_bindgen]
pub struct RawOptions {
    rules: Rules,
    solver: gridpath::SolverChoice,
    is_static: bool,
    agent_size: usize,
}

#[wasm_bindgen]
impl RawOptions {
    #[wasm_bindgen(constructor)]
    pub fn new(
        moves: &str,
        corners: &str,
        costs: &str,
        solver: &str,
        is_static: bool,
        agent_size: usize,
    ) -> Result<Self, JsError> {
        let rules = Rules {
            moves: moves.parse()?,
            corners: corners.parse()?,
            costs: costs.parse()?,
        };
        Ok(Self {
            rules,
            solver: solver.parse()?,
            is_static,
            agent_size,
        })
    }
}

#[wasm_bindgen]
pub fn check_size(width: usize, height: usize) -> Result<(), JsError> {
    Ok(Grid::check_size(width, height)?)
}

#[wasm_bindgen]
pub struct RawFinder {
    finder: Pathfinder,
    /// The last path found.
    path: Path,
    /// What JavaScript reads straight from memory.
    out: Vec<u16>,
}

#[wasm_bindgen]
impl RawFinder {
    /// `values` are row by row.
    #[wasm_bindgen(constructor)]
    pub fn new(
        width: usize,
        values: &[f64],
        legend: RawLegend,
        options: RawOptions,
        index: Option<Vec<u8>>,
    ) -> Result<Self, JsError> {
        let RawLegend(legend) = legend;
        let grid = legend.grid(width, values.len() / width.max(1), |x, y| {
            values[y * width + x]
        })?;
        let builder = Pathfinder::builder(grid, options.rules)
            .solver(options.solver)
            .static_map(options.is_static)
            .agent_size(options.agent_size);
        let finder = match index {
            Some(bytes) => builder.load_index(&bytes)?,
            None => builder.build()?,
        };
        Ok(Self {
            finder,
            path: Path::new(),
            out: Vec::new(),
        })
    }

    pub fn solver(&self) -> String {
        self.finder.solver().to_owned()
    }

    pub fn find(
        &mut self,
        x: usize,
        y: usize,
        goal_x: usize,
        goal_y: usize,
    ) -> Result<bool, JsError> {
        Ok(self
            .finder
            .find_into((x, y), (goal_x, goal_y), &mut self.path)?)
    }

    pub fn cost(
        &mut self,
        x: usize,
        y: usize,
        goal_x: usize,
        goal_y: usize,
    ) -> Result<Option<f64>, JsError> {
        Ok(self
            .finder
            .cost((x, y), (goal_x, goal_y))?
            .map(Cost::to_f64))
    }

    /// Row by row, with infinity where there is no path.
    pub fn cost_matrix(&mut self, cells: &[u32]) -> Result<Vec<f64>, JsError> {
        let rows = self
            .finder
            .cost_matrix(&points(cells).collect::<Vec<_>>())?;
        Ok(rows
            .into_iter()
            .flatten()
            .map(|cost| cost.map_or(f64::INFINITY, Cost::to_f64))
            .collect())
    }

    fn keep(&mut self, outcome: &Outcome) -> String {
        self.path = outcome.path().cloned().unwrap_or_default();
        outcome.name().to_owned()
    }

    pub fn search(&mut self, search: &RawSearch, budget: Option<u32>) -> Result<String, JsError> {
        let outcome = self
            .finder
            .search_with(&search.query, budget.map(u64::from), None)?;
        Ok(self.keep(&outcome))
    }

    pub fn resume(&mut self, search: &mut RawSearch, budget: u32) -> Result<String, JsError> {
        let outcome = self.finder.resume(
            search
                .state
                .get_or_insert_with(|| Search::new(search.query.clone())),
            budget.into(),
        )?;
        Ok(self.keep(&outcome))
    }

    /// Puts the last path's cells at [`out`](Self::out), and returns how many numbers that is.
    pub fn write_cells(&mut self) -> usize {
        self.out.clear();
        self.path
            .cells()
            .for_each(|cell| self.out.extend(flat(cell)));
        self.out.len()
    }

    /// Likewise for its waypoints, and returns its cost.
    pub fn write_waypoints(&mut self, smooth: bool) -> f64 {
        let smoothed = smooth.then(|| self.finder.smooth(&self.path));
        let (waypoints, cost) = smoothed
            .as_ref()
            .map_or((self.path.waypoints(), self.path.cost()), |path| {
                (path.waypoints(), path.cost())
            });
        self.out.clear();
        self.out.extend(waypoints.iter().copied().flat_map(flat));
        cost.to_f64()
    }

    pub fn out(&self) -> *const u16 {
        self.out.as_ptr()
    }

    pub fn out_length(&self) -> usize {
        self.out.len()
    }

    pub fn distance_field(
        &mut self,
        goals: &[u32],
        limit: Option<f64>,
    ) -> Result<RawField, JsError> {
        Ok(RawField(self.finder.distance_field(
            &points(goals).collect::<Vec<_>>(),
            limit,
        )?))
    }

    pub fn movement_range(&mut self, x: usize, y: usize, limit: f64) -> Result<RawField, JsError> {
        Ok(RawField(self.finder.movement_range((x, y), limit)?))
    }

    pub fn is_wall(&self, x: usize, y: usize) -> bool {
        self.finder.grid().is_wall((x, y))
    }

    pub fn set_walls(
        &mut self,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
        wall: bool,
    ) -> Result<(), JsError> {
        Ok(self.finder.set_wall_rect(
            Rect {
                x,
                y,
                width,
                height,
            },
            wall,
        )?)
    }

    pub fn set_weights(
        &mut self,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
        weight: f64,
    ) -> Result<(), JsError> {
        Ok(self.finder.set_weight_rect(
            Rect {
                x,
                y,
                width,
                height,
            },
            weight,
        )?)
    }

    pub fn index_bytes(&self) -> Option<Vec<u8>> {
        self.finder.index_bytes()
    }
}

#[wasm_bindgen]
pub struct RawSearch {
    query: Query,
    state: Option<Search>,
}

#[wasm_bindgen]
impl RawSearch {
    #[wasm_bindgen(constructor)]
    pub fn new(x: usize, y: usize, goals: &[u32], is_many: bool, closest: bool) -> Self {
        let goal = match points(goals).next() {
            Some(goal) if !is_many => Goal::Cell(goal),
            _ => Goal::Nearest(points(goals).collect()),
        };
        Self {
            query: Query::to((x, y), goal).or_closest_if(closest),
            state: None,
        }
    }
}

#[wasm_bindgen]
pub struct RawField(DistanceField);

#[wasm_bindgen]
impl RawField {
    pub fn cost(&self, x: usize, y: usize) -> Option<f64> {
        self.0.cost((x, y)).map(Cost::to_f64)
    }

    /// `y` in the high half and `x` in the low half.
    pub fn next_step(&self, x: usize, y: usize) -> Option<u32> {
        self.0.next_step((x, y)).map(|(x, y)| (y << 16 | x) as u32)
    }

    pub fn cells(&self) -> Vec<u16> {
        self.0.cells().flat_map(|(cell, _)| flat(cell)).collect()
    }
}
