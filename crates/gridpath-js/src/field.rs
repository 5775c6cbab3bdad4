use grid_core::prelude::*;
use gridpath::{Cost, DistanceField, Rect};
use wasm_bindgen::prelude::*;

use crate::cells::flat;
use crate::memory::make_room;

#[wasm_bindgen]
pub struct RawField {
    pub(crate) field: DistanceField,
    pub(crate) map: Rect,
}

#[wasm_bindgen]
impl RawField {
    pub fn cost(&self, x: usize, y: usize) -> Option<f64> {
        self.field.cost((x, y)).map(Cost::to_f64)
    }

    /// `y` in the high half and `x` in the low half.
    pub fn next_step(&self, x: usize, y: usize) -> Option<u32> {
        self.field
            .next_step((x, y))
            .map(|(x, y)| (y << 16 | x) as u32)
    }

    pub fn cells(&self) -> Result<Vec<u16>, JsError> {
        make_room(self.map.area(), 0)?;
        Ok(self
            .field
            .cells()
            .flat_map(|(cell, _)| flat(cell))
            .collect())
    }

    /// For the whole map, row by row, with infinity where there is none.
    pub fn costs(&self) -> Result<Vec<f64>, JsError> {
        make_room(self.map.area(), 0)?;
        Ok(self.field.to_costs())
    }

    /// For the whole map, row by row: the index of the next cell, or -1.
    pub fn next_steps(&self) -> Result<Vec<i32>, JsError> {
        make_room(self.map.area(), 0)?;
        let mut steps = vec![-1; self.map.area()];
        self.field
            .steps()
            .for_each(|(cell, next)| steps[self.map.index(cell)] = self.map.index(next) as i32);
        Ok(steps)
    }
}
