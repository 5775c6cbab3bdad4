//! What the engine asks of it.

use fearless_simd::{Level, dispatch};
use grid_core::prelude::*;
use grid_core::search::Flow;
use grid_core::{
    Abilities, Backend, Edit, Field, Goals, Map, Path, Point, Purpose, Request, Setup, SolverInfo,
    Trace, Unsupported, Weights, Workspace, observed,
};

use crate::estimate::Estimate;
use crate::field::Everywhere;
use crate::lanes::FAR;
use crate::prepared::{BlockSearcher, BlockSolver};
use crate::quests::Each;
use crate::search::{Course, Quest, Search};
use crate::units::{EXACT, Units};

/// From this many goals, one search that reaches them all beats a search for each.
const GOALS_FOR_ONE_SEARCH: usize = 12;
/// What a table of 32-bit costs takes for each cell, if no two blocks are equal.
const TABLE_BYTES_A_CELL: usize = 93;

/// The `block` solver.
pub const BLOCK: SolverInfo = SolverInfo {
    goals: Goals::Any,
    avoids_blockers: true,
    ..SolverInfo::new(
        "block",
        Abilities::new(Weights::Any).with_topology(),
        |map, setup, progress| {
            Ok(Box::new(BlockSolver::new(
                map,
                table_budget(setup),
                Level::new(),
                progress,
            )))
        },
    )
};

fn table_budget(setup: Setup) -> Option<usize> {
    let bytes = setup.budget.unwrap_or_default().memory_bytes;
    (setup.purpose != Purpose::OneQuery).then(|| usize::try_from(bytes).unwrap_or(usize::MAX))
}

/// About how many bytes its tables take for a map of this many `cells`.
pub fn expected_bytes(cells: usize, setup: Setup) -> usize {
    table_budget(setup).map_or(0, |budget| {
        budget.min(cells.saturating_mul(TABLE_BYTES_A_CELL))
    })
}

/// Searches from all of `starts` with no estimate.
fn spread(course: Course, search: &mut Search, starts: &[Point], quest: &mut impl Quest) {
    search.begin(course.source.layout, starts);
    for block in search.starts.blocks().collect::<Vec<_>>() {
        let access = search.access_from_starts(course, block, quest);
        dispatch!(course.source.level, simd => search.leave(simd, &access, &Estimate::NONE));
    }
    dispatch!(course.source.level, simd => {
        search.run(simd, course, &Estimate::NONE, quest, &mut ());
    });
}

impl Backend for BlockSolver {
    fn search(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        observed!(trace, observer => self.answer(map, workspace.searcher(), request, path, observer))
    }

    fn costs(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        start: Point,
        goals: &[Point],
    ) -> Option<Vec<u64>> {
        if goals.len() < GOALS_FOR_ONE_SEARCH {
            return None;
        }
        let (searcher, mut costs) = (
            workspace.searcher::<BlockSearcher>(),
            vec![FAR; goals.len()],
        );
        searcher.goals.set(self.layout, goals);
        let mut each = Each::new(&searcher.goals, &mut costs);
        spread(
            self.course(map, Flow::Outward),
            &mut searcher.search,
            &[start],
            &mut each,
        );
        costs
            .into_iter()
            .map(|cost| (cost < EXACT).then(|| self.units.ticks(cost, map)))
            .collect()
    }

    fn field(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        sources: &[Point],
        flow: Flow,
    ) -> Option<Field> {
        // Pruning makes single steps quicker, and only they note the links that they take.
        if map.is_pruned() || !map.grid().topology().links().is_empty() {
            return None;
        }
        // Every block is swept, so no table is used, and a unit of cost can be a whole number of
        // ticks.
        let (mut course, mut everywhere) = (self.course(map, flow), Everywhere::new(map));
        course.source.units = Units::of_any_weights(map);
        spread(
            course,
            &mut workspace.searcher::<BlockSearcher>().search,
            sources,
            &mut everywhere,
        );
        dispatch!(self.level, _ => everywhere.finish(map, course.source.units, flow))
    }

    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        self.repair(map, edit);
        Ok(())
    }

    fn memory_bytes(&self) -> usize {
        self.tables.memory_bytes() + self.portals.memory_bytes() + self.landmarks.memory_bytes()
    }
}
