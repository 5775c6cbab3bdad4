//! What a finder is built with.

use grid_core::prelude::*;
use gridpath::{Agent, Edit, Grid, Hexagons, Legend, LinkCost, Purpose, Rules, front_end};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RawLegend(pub(crate) Legend);

#[wasm_bindgen]
impl RawLegend {
    /// `weights` holds pairs of a value and its weight. `float_bits` is the size of the floats that
    /// the map came in, if it did.
    #[wasm_bindgen(constructor)]
    pub fn new(
        walls: &[f64],
        weights: &[f64],
        values_are_weights: bool,
        float_bits: Option<u32>,
        has_flips: bool,
    ) -> Self {
        let legend = if has_flips {
            Legend::new().with_tiled_flips()
        } else {
            Legend::new()
        };
        let legend = front_end::legend(legend, walls, weights.as_chunks().0, float_bits);
        Self(if values_are_weights {
            legend.values_as_weights()
        } else {
            legend
        })
    }
}

#[wasm_bindgen]
pub struct RawOptions {
    pub(crate) rules: Rules,
    pub(crate) solver: gridpath::SolverChoice,
    pub(crate) purpose: Purpose,
    pub(crate) agent: Agent,
    pub(crate) hexagons: Option<Hexagons>,
    /// The barriers and links that the map begins with.
    pub(crate) edits: Vec<Edit>,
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
        Ok(Self {
            rules: front_end::rules(moves, corners, costs)?,
            solver: solver.parse()?,
            purpose: if is_static {
                Purpose::StaticMap
            } else {
                Purpose::ManyQueries
            },
            agent: Agent::square(agent_size)?,
            hexagons: None,
            edits: Vec::new(),
        })
    }

    pub fn set_round(
        &mut self,
        radius: f64,
        inflation: Option<f64>,
        scaling: Option<f64>,
    ) -> Result<(), JsError> {
        self.agent = front_end::agent(self.agent.size(), radius, inflation, scaling)?;
        Ok(())
    }

    pub fn set_hexagons(&mut self, layout: &str) -> Result<(), JsError> {
        self.hexagons = Some(layout.parse()?);
        Ok(())
    }

    pub fn add_barrier(&mut self, x: usize, y: usize, to_x: usize, to_y: usize) {
        self.edits.push(Edit::Barrier((x, y), (to_x, to_y), true));
    }

    pub fn add_link(
        &mut self,
        x: usize,
        y: usize,
        to_x: usize,
        to_y: usize,
        cost: f64,
    ) -> Result<(), JsError> {
        self.edits
            .push(Edit::Link((x, y), (to_x, to_y), Some(LinkCost::new(cost)?)));
        Ok(())
    }
}

/// Refuses a map that is past the limits, or that there is no memory for.
#[wasm_bindgen]
pub fn check_size(width: usize, height: usize) -> Result<(), JsError> {
    Grid::check_size(width, height)?;
    crate::memory::make_room(width * height, 3)
}
