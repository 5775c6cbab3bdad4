use gridpath::{Blockers, Query, Search, front_end};
use wasm_bindgen::prelude::*;

use crate::cells::points;

/// A set of blockers, or none.
#[wasm_bindgen]
pub struct RawBlockers(pub(crate) Option<Blockers>);

#[wasm_bindgen]
impl RawBlockers {
    #[wasm_bindgen(constructor)]
    pub fn new(cells: &[u32]) -> Self {
        Self((!cells.is_empty()).then(|| points(cells).collect()))
    }
}

#[wasm_bindgen]
pub struct RawSearch {
    pub(crate) query: Query,
    pub(crate) state: Option<Search>,
}

#[wasm_bindgen]
impl RawSearch {
    /// `sizes` has each goal's width and height if the path ends beside one, and is otherwise empty.
    #[wasm_bindgen(constructor)]
    pub fn new(
        x: f64,
        y: f64,
        goals: &[f64],
        is_list: bool,
        sizes: &[u32],
        blockers: &RawBlockers,
    ) -> Result<Self, JsError> {
        let (goals, sizes): (Vec<_>, Vec<_>) = (
            goals.as_chunks().0.iter().map(|&[x, y]| (x, y)).collect(),
            points(sizes).collect(),
        );
        Ok(Self {
            query: front_end::query((x, y), &goals, is_list, &sizes)?.avoiding(&blockers.0),
            state: None,
        })
    }

    pub fn set_options(&mut self, closest: bool, smooth: bool) {
        (self.query.closest, self.query.smooth) = (closest, smooth);
    }
}
