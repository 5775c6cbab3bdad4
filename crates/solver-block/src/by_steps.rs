//! The same paths by single steps, for the rare query whose cost is too large to be exact as an
//! `f64`.

use grid_core::search::{Cell, Flow, Goal, Node, PagedSearcher, Status, trace_edges};
use grid_core::{Cost, Map, Passage, Path, Request};
use rustc_hash::FxHashMap;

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
        node.cost <= self.cost
    }
}

/// The cost in ticks, if there is a path. One that is too large to hold comes without its path.
pub(crate) fn answer(map: &Map, request: &Request, path: &mut Path) -> Option<u64> {
    let mut places = FxHashMap::default();
    for (&goal, place) in request.goals.iter().zip(0..) {
        places.entry(Cell::new(goal).bits()).or_insert(place);
    }
    let mut goal = AnyOf {
        places,
        cost: u64::MAX,
        goal: 0,
    };
    let (mut search, mut no_limit) = (PagedSearcher::default(), u64::MAX);
    let passage = Passage {
        map,
        blocked: request.blocked,
    };
    search.begin(map, &[Cell::new(request.start)], &goal);
    let status = search.run(passage, Flow::Outward, &mut goal, &mut (), &mut no_limit);
    if status == Status::Finished && goal.cost == u64::MAX {
        return None;
    }
    let in_ticks = |cost: u64| cost.saturating_mul(map.ticks_per_search_unit());
    if in_ticks(goal.cost) <= Cost::MAX_TICKS {
        let ticks_at = |cell| search.cost(Cell::new(cell)).map(in_ticks);
        let is_start = |cell| cell == request.start;
        trace_edges(
            passage,
            Flow::Outward,
            ticks_at,
            is_start,
            request.goals[goal.goal],
            path,
        );
    }
    Some(in_ticks(goal.cost))
}
