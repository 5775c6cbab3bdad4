//! The same paths by single steps, for the rare query whose cost is too large to be exact as an
//! `f64`.

use grid_core::prelude::*;
use grid_core::search::{Cell, Cheapest, Flow, Listed, PagedSearcher, Status};
use grid_core::{Cost, Map, Passage, Path, Request};

/// The cost in ticks, if there is a path. One that is too large to hold comes without its path.
pub(crate) fn answer(map: &Map, request: &Request, path: &mut Path) -> Option<u64> {
    let mut goal = Cheapest::by_rank(Listed::new(request.goals));
    let (mut search, mut no_limit) = (PagedSearcher::default(), u64::MAX);
    let passage = Passage {
        map,
        blocked: request.blocked,
    };
    search.begin(map, &[Cell::new(request.start)], &goal);
    let status = search.run(passage, Flow::Outward, &mut goal, &mut (), &mut no_limit);
    let Some(end) = goal.found() else {
        return (status != Status::Finished).then_some(u64::MAX);
    };
    let ticks = end.cost.saturating_mul(map.ticks_per_search_unit());
    if ticks <= Cost::MAX_TICKS {
        search
            .trail(passage, Flow::Outward)
            .by_first_direction()
            .write(end.cell, path);
    }
    Some(ticks)
}
