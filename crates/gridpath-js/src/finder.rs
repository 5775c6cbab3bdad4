use grid_core::prelude::*;
use gridpath::front_end::SharedFinder;
use gridpath::{
    Cost, Edit, FieldQuery, Fill, LinkCost, Outcome, Path, Pathfinder, Rect, Role, Search, Weight,
    Workspace,
};
use wasm_bindgen::prelude::*;

use crate::cells::{flat, points};
use crate::field::RawField;
use crate::memory::{make_room, make_room_for_tables};
use crate::options::{RawLegend, RawOptions};
use crate::query::{RawBlockers, RawSearch};

#[wasm_bindgen]
pub struct RawFinder {
    pub(crate) shared: SharedFinder,
    pub(crate) workspace: Workspace,
    /// The last path found.
    path: Path,
    /// What JavaScript reads straight from memory.
    out: Vec<u16>,
}

impl RawFinder {
    pub(crate) fn holding(shared: SharedFinder) -> Self {
        Self {
            shared,
            workspace: Workspace::new(),
            path: Path::new(),
            out: Vec::new(),
        }
    }

    pub(crate) fn keep(&mut self, outcome: &Outcome) -> String {
        self.path = outcome.path().cloned().unwrap_or_default();
        outcome.name().to_owned()
    }

    fn apply(&mut self, edit: &Edit) -> Result<(), JsError> {
        self.shared.read(|finder| {
            let grid = finder.grid();
            let is_first_weight =
                grid.is_uniform() && grid.topology().is_plain() && !matches!(edit, Edit::Walls(..));
            if is_first_weight {
                make_room_for_tables(grid.area())
            } else {
                Ok(())
            }
        })?;
        Ok(self.shared.edit(|finder| finder.apply(edit))?)
    }

    fn field(&mut self, query: &FieldQuery) -> Result<RawField, JsError> {
        self.shared.read(|finder| {
            make_room(finder.grid().area(), 2)?;
            Ok(RawField {
                field: finder.field_in(&mut self.workspace, query)?,
                map: finder.grid().bounds(),
            })
        })
    }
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
        let mut grid = legend.grid(width, values.len() / width.max(1), |x, y| {
            values[y * width + x]
        })?;
        grid.set_hexagons(options.hexagons)?;
        options
            .edits
            .iter()
            .try_for_each(|edit| edit.apply(&mut grid))?;
        if !(grid.is_uniform() && grid.topology().is_plain()) {
            make_room_for_tables(grid.area())?;
        }
        let builder = Pathfinder::builder(grid, options.rules)
            .solver(options.solver)
            .purpose(options.purpose)
            .agent(options.agent);
        let finder = match index {
            Some(bytes) => builder.load_index(&bytes)?,
            None => builder.build()?,
        };
        Ok(Self::holding(finder.into()))
    }

    pub fn solver(&self) -> String {
        self.shared.read(|finder| finder.solver().to_owned())
    }

    pub fn find(
        &mut self,
        x: usize,
        y: usize,
        goal_x: usize,
        goal_y: usize,
    ) -> Result<bool, JsError> {
        let Self {
            shared,
            workspace,
            path,
            ..
        } = self;
        Ok(shared.read(|finder| finder.find_shared(workspace, (x, y), (goal_x, goal_y), path))?)
    }

    pub fn cost(
        &mut self,
        x: usize,
        y: usize,
        goal_x: usize,
        goal_y: usize,
    ) -> Result<Option<f64>, JsError> {
        let cost = self
            .shared
            .read(|finder| finder.cost_in(&mut self.workspace, (x, y), (goal_x, goal_y)))?;
        Ok(cost.map(Cost::to_f64))
    }

    /// One row of a cost matrix, with infinity where there is no path.
    pub fn costs(&mut self, x: usize, y: usize, goals: &[u32]) -> Result<Vec<f64>, JsError> {
        let goals: Vec<_> = points(goals).collect();
        let costs = self
            .shared
            .read(|finder| finder.costs_in(&mut self.workspace, (x, y), &goals))?;
        Ok(costs
            .into_iter()
            .map(|cost| cost.map_or(f64::INFINITY, Cost::to_f64))
            .collect())
    }

    pub fn search(&mut self, search: &RawSearch, budget: Option<u32>) -> Result<String, JsError> {
        let query = search.query.clone().budget(budget.map(u64::from));
        let outcome = self
            .shared
            .read(|finder| finder.search_in(&mut self.workspace, &query))?;
        Ok(self.keep(&outcome))
    }

    pub fn resume(&mut self, search: &mut RawSearch, budget: u32) -> Result<String, JsError> {
        self.shared
            .read(|finder| make_room(finder.grid().area(), 0))?;
        let state = search
            .state
            .get_or_insert_with(|| Search::new(search.query.clone()));
        let outcome = self
            .shared
            .read(|finder| finder.resume(state, budget.into()))?;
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
    pub fn write_waypoints(&mut self) -> f64 {
        self.out.clear();
        self.out
            .extend(self.path.waypoints().iter().copied().flat_map(flat));
        self.path.cost().to_f64()
    }

    /// The positions of its two ends, as `x, y, x, y`.
    pub fn ends(&self) -> Vec<f64> {
        let ends = self
            .path
            .positions()
            .next()
            .into_iter()
            .chain(self.path.positions().last());
        ends.flat_map(<[f64; 2]>::from).collect()
    }

    pub fn is_any_angle(&self) -> bool {
        self.shared.read(|finder| finder.rules().is_any_angle())
    }

    /// The jumps among those waypoints.
    pub fn jumps(&self) -> Vec<usize> {
        self.path.jumps().to_vec()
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
        limit: f64,
        blockers: &RawBlockers,
    ) -> Result<RawField, JsError> {
        self.field(
            &FieldQuery::to(points(goals))
                .limit(limit)
                .avoiding(&blockers.0),
        )
    }

    pub fn movement_range(
        &mut self,
        x: usize,
        y: usize,
        limit: f64,
        blockers: &RawBlockers,
    ) -> Result<RawField, JsError> {
        self.field(&FieldQuery::range((x, y)).limit(limit).avoiding(&blockers.0))
    }

    pub fn line_of_sight(
        &self,
        x: usize,
        y: usize,
        to_x: usize,
        to_y: usize,
        blockers: &RawBlockers,
    ) -> Result<bool, JsError> {
        Ok(self
            .shared
            .read(|finder| finder.line_of_sight((x, y), (to_x, to_y), blockers.0.as_ref()))?)
    }

    pub fn are_connected(
        &self,
        x: usize,
        y: usize,
        to_x: usize,
        to_y: usize,
    ) -> Result<bool, JsError> {
        Ok(self
            .shared
            .read(|finder| finder.are_connected((x, y), (to_x, to_y)))?)
    }

    pub fn cost_along(
        &self,
        cells: &[u32],
        blockers: &RawBlockers,
    ) -> Result<Option<f64>, JsError> {
        let cells: Vec<_> = points(cells).collect();
        Ok(self
            .shared
            .read(|finder| finder.cost_along(&cells, blockers.0.as_ref()))?
            .map(Cost::to_f64))
    }

    pub fn is_wall(&self, x: usize, y: usize) -> bool {
        self.shared.read(|finder| finder.grid().is_wall((x, y)))
    }

    pub fn weight(&self, x: usize, y: usize) -> Result<f64, JsError> {
        self.shared.read(|finder| {
            finder.grid().check_inside(Role::Cell, (x, y))?;
            Ok(finder.grid().weight((x, y)).to_f64())
        })
    }

    /// Each cell's weight, row by row, with 0 for a wall.
    pub fn export(&self) -> Result<Vec<f64>, JsError> {
        self.shared.read(|finder| {
            make_room(finder.grid().area(), 1)?;
            Ok(crate::cells::weights(finder.grid()).collect())
        })
    }

    pub fn set_walls(
        &mut self,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
        wall: bool,
    ) -> Result<(), JsError> {
        self.apply(&Edit::Walls(
            Rect::new((x, y), width, height),
            Fill::All(wall),
        ))
    }

    pub fn set_weight(
        &mut self,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
        weight: f64,
    ) -> Result<(), JsError> {
        let weight = Fill::All(Weight::new(weight)?);
        self.apply(&Edit::Weights(Rect::new((x, y), width, height), weight))
    }

    /// `weights` are row by row.
    pub fn set_weights(
        &mut self,
        x: usize,
        y: usize,
        width: usize,
        weights: &[f64],
    ) -> Result<(), JsError> {
        let rect = Rect::new((x, y), width, weights.len() / width.max(1));
        self.shared.read(|finder| finder.grid().check_rect(rect))?;
        let weights = rect.cells().zip(weights).map(|((x, y), &weight)| {
            Weight::new(weight).map_err(|error| {
                self.shared
                    .read(|finder| finder.grid().explain_weight(error))
                    .at((x, y))
            })
        });
        let weights = Fill::Each(weights.collect::<Result<_, _>>()?);
        self.apply(&Edit::Weights(rect, weights))
    }

    pub fn set_barrier(
        &mut self,
        x: usize,
        y: usize,
        to_x: usize,
        to_y: usize,
        is_barred: bool,
    ) -> Result<(), JsError> {
        self.apply(&Edit::Barrier((x, y), (to_x, to_y), is_barred))
    }

    pub fn set_link(
        &mut self,
        x: usize,
        y: usize,
        to_x: usize,
        to_y: usize,
        cost: Option<f64>,
    ) -> Result<(), JsError> {
        self.apply(&Edit::Link(
            (x, y),
            (to_x, to_y),
            cost.map(LinkCost::new).transpose()?,
        ))
    }

    pub fn index_bytes(&self) -> Option<Vec<u8>> {
        self.shared.read(Pathfinder::index_bytes)
    }
}
