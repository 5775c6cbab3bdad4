use gridpath::{Blockers, Goal, Query, Search};
use wasm_bindgen::prelude::*;

use crate::cells::{points, rects};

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

/// What the numbers of a goal are.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum GoalKind {
    Cell,
    Nearest,
    Beside,
}

#[wasm_bindgen]
pub struct RawSearch {
    pub(crate) query: Query,
    pub(crate) blockers: Option<Blockers>,
    pub(crate) state: Option<Search>,
}

#[wasm_bindgen]
impl RawSearch {
    #[wasm_bindgen(constructor)]
    pub fn new(
        x: usize,
        y: usize,
        kind: GoalKind,
        goals: &[u32],
        closest: bool,
        blockers: &RawBlockers,
    ) -> Self {
        let goal = match (kind, points(goals).next()) {
            (GoalKind::Beside, _) => Goal::Beside(rects(goals).collect()),
            (GoalKind::Cell, Some(goal)) => Goal::Cell(goal),
            _ => Goal::Nearest(points(goals).collect()),
        };
        let query = Query::to((x, y), goal)
            .or_closest_if(closest)
            .avoiding(&blockers.0);
        Self {
            query,
            blockers: blockers.0.clone(),
            state: None,
        }
    }
}
