//! The path to the nearest of some open goals, by the prepared solver wherever it can help.

use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Engine, Error, Goals, Point, Request, Trace, Workspace, observed};

use super::task::Task;
use super::{nearest, sidestep};
use crate::Path;

/// Up to this many goals are each put to a quick solver, which beats one search by single steps.
const FEW_GOALS: usize = 8;

/// The answer of a solver that may not know the task's blockers.
pub(super) enum Attempt {
    /// The path, or that there is none.
    Settled(Option<Path>),
    /// Only a search by single steps can tell.
    Unsettled,
}

/// Which of several equally cheap goals will do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    Any,
    First,
}

/// `goals` are floor, in order and not blocked. If there are several, they lie in the start's
/// region.
pub(super) fn attempt(
    engine: &Engine,
    workspace: &mut Workspace,
    task: &Task,
    goals: &[Point],
    ties: Ties,
    trace: Option<&mut Trace>,
) -> Result<Attempt, Error> {
    let (solver, mut path) = (engine.info(), Path::new());
    let keeps_ties = goals.len() == 1 || ties == Ties::Any || solver.goals == Goals::Any;
    let chosen;
    let goals = if goals.is_empty() {
        return Ok(Attempt::Settled(None));
    } else if solver.goals.allow(goals) && keeps_ties {
        goals
    } else if goals.len() <= FEW_GOALS && (solver.goals > Goals::One || ties == Ties::First) {
        chosen = [cheapest(engine, workspace, task.start, goals)?];
        &chosen
    } else if task.passage.blocked.is_some() || ties == Ties::First {
        return Ok(Attempt::Unsettled);
    } else {
        return by_steps(workspace, task, goals, trace).map(|path| Attempt::Settled(Some(path)));
    };
    let blocked = task.passage.blocked.filter(|_| solver.avoids_blockers);
    let request = Request::new(task.start, goals).avoiding(blocked);
    if !engine.find_for(workspace, &request, path.walk_mut(), trace)? {
        return Ok(Attempt::Settled(None));
    }
    // Blockers only raise costs, so a shortest path that meets none is still the shortest.
    let is_unheeded = task.passage.blocked.is_some() && blocked.is_none();
    if is_unheeded && !sidestep::mend(task.passage, workspace.searcher(), path.walk_mut()) {
        return Ok(Attempt::Unsettled);
    }
    Ok(Attempt::Settled(Some(path)))
}

/// The first of the cheapest `goals`, without blockers. Those that cannot be are not asked about.
fn cheapest(
    engine: &Engine,
    workspace: &mut Workspace,
    start: Point,
    goals: &[Point],
) -> Result<Point, Error> {
    let map = engine.map();
    let least_ticks = |goal| {
        let on_foot = |from| map.search_metric().distance(from, goal);
        on_foot(start)
            .min(map.least_by_links(on_foot))
            .saturating_mul(map.ticks_per_search_unit())
    };
    let mut bounds: Vec<(u64, usize)> = goals.iter().copied().map(least_ticks).zip(0..).collect();
    let mut best = (u64::MAX, 0);
    while let Some(least) = (0..bounds.len()).min_by_key(|&place| bounds[place]) {
        let (bound, index) = bounds.swap_remove(least);
        if (bound, index) < best
            && let Some(cost) = engine.cost(workspace, (start, goals[index]))?
        {
            best = best.min((cost.ticks(), index));
        }
    }
    Ok(goals[best.1])
}

fn by_steps(
    workspace: &mut Workspace,
    task: &Task,
    goals: &[Point],
    trace: Option<&mut Trace>,
) -> Result<Path, Error> {
    let (map, searcher, start) = (task.map(), workspace.searcher(), Cell::new(task.start));
    let (flow, end) =
        observed!(trace, observer => nearest::search(map, searcher, start, goals, observer));
    let end = end.ok_or(Error::Overflow)?.cell;
    Path::priced(map, |path| searcher.trace_steps(map, flow, end, path))
}
