use grid_core::prelude::*;
use gridpath::front_end::SharedWorld;
use gridpath::{Profile, Rect};
use wasm_bindgen::prelude::*;

use crate::finder::RawFinder;
use crate::memory::make_room_for_tables;
use crate::options::{RawLegend, RawOptions};

/// It shares the world with the finders of its profiles.
#[wasm_bindgen]
pub struct RawWorld(SharedWorld);

#[wasm_bindgen]
impl RawWorld {
    /// `values` are row by row. Only the rules and hexagons of `options` count.
    #[wasm_bindgen(constructor)]
    #[allow(
        clippy::needless_pass_by_value,
        reason = "taking the options frees them"
    )]
    pub fn new(width: usize, values: &[f64], options: RawOptions) -> Result<Self, JsError> {
        let size = (width, values.len() / width.max(1));
        Ok(Self(SharedWorld::new(
            size,
            options.rules,
            options.hexagons,
            |x, y| values[y * width + x],
        )?))
    }

    /// The rules of `options` do not count.
    pub fn add(&mut self, legend: RawLegend, options: RawOptions) -> Result<RawFinder, JsError> {
        make_room_for_tables(self.0.read(|world| world.bounds().area()))?;
        let profile = Profile::new(legend.0)
            .agent(options.agent)
            .solver(options.solver);
        Ok(RawFinder::holding(
            self.0.add_by(|world| world.add(profile))?,
        ))
    }

    pub fn set_barrier(
        &mut self,
        x: usize,
        y: usize,
        to_x: usize,
        to_y: usize,
        is_barred: bool,
    ) -> Result<(), JsError> {
        Ok(self
            .0
            .edit(|world| world.set_barrier((x, y), (to_x, to_y), is_barred))?)
    }

    pub fn set_link(
        &mut self,
        x: usize,
        y: usize,
        to_x: usize,
        to_y: usize,
        cost: Option<f64>,
    ) -> Result<(), JsError> {
        Ok(self
            .0
            .edit(|world| world.set_link((x, y), (to_x, to_y), cost))?)
    }

    pub fn get(&self, x: usize, y: usize) -> Option<f64> {
        self.0.read(|world| world.get((x, y)))
    }

    pub fn set(
        &mut self,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
        value: f64,
    ) -> Result<(), JsError> {
        Ok(self
            .0
            .edit(|world| world.set_rect(Rect::new((x, y), width, height), value))?)
    }
}
