//! The same paths by single steps, for the rare query whose cost is too large to be exact as an
//! `f64`.

use grid_core::search::{Cell, Flow, Goal, Node, PagedSearcher};
use grid_core::{Map, Passage, Path, Request};

use rustc_hash::FxHashMap;

use crate::ground::PREFERENCE;

/// The first of the cheapest goals. The search has no estimate, and goes on through ties.
struct AnyOf {
    /// The first place in the request of each goal, by its bits.
    places: FxHashMap<u32, u32>,
    cost: u64,
    goal: usize,
}

impl Goal for AnyOf {
    fn estimate(&self, _: Cell) -> u64 {
        0
    }

    fn bound(&self) -> u64 {
        self.cost.saturating_add(1)
    }

    fn visit(&mut self, node: &Node) -> bool {
        if let Some(&goal) = self.places.get(&node.cell.bits()) {
            (self.cost, self.goal) = (self.cost, self.goal).min((node.cost, goal as usize));
        }
        node.cost < self.cost
    }
}

/// The cost in ticks, if there is a path. One that is too large to hold comes without its path.
pub(crate) fn answer(map: &Map, request: &Request, path: &mut Path) -> Option<u64> {
    let mut places = FxHashMap::default();
    for (&goal, place) in request.goals.iter().zip(0..) {
        places.entry(Cell::new(goal).bits()).or_insert(place);
    }
    let (mut goal, mut search) = (
        AnyOf {
            places,
            cost: u64::MAX,
            goal: 0,
        },
        PagedSearcher::default(),
    );
    let passage = Passage {
        map,
        blocked: request.blocked,
    };
    search.begin(map, &[Cell::new(request.start)], &goal);
    let mut no_limit = u64::MAX;
    let status = search.run(passage, Flow::Outward, &mut goal, &mut (), &mut no_limit);
    if status == grid_core::search::Status::Finished && goal.cost == u64::MAX {
        return None;
    }
    let ticks = goal.cost.saturating_mul(map.ticks_per_search_unit());
    if ticks > grid_core::Cost::MAX_TICKS {
        return Some(ticks);
    }
    let (grid, metric) = (map.grid(), map.rules().metric());
    let ticks_at = |cell| {
        Some(
            search
                .cost(Cell::new(cell))?
                .saturating_mul(map.ticks_per_search_unit()),
        )
    };
    let mut cell = request.goals[goal.goal];
    path.push(cell);
    while cell != request.start {
        let explains = |back: &grid_core::moves::Direction| {
            let (before, toll) = (
                back.step_from(cell),
                metric.step(*back).saturating_mul(grid.weight_units(cell)),
            );
            passage.steps_from(before) & back.opposite().bit() != 0
                && ticks_at(before).map(|ticks| ticks.saturating_add(toll)) == ticks_at(cell)
        };
        cell = PREFERENCE
            .into_iter()
            .find(explains)
            .expect("a cell on a shortest path has one before it")
            .step_from(cell);
        path.push(cell);
    }
    path.reverse();
    Some(ticks)
}
