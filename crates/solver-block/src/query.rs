//! The query for a path.

use fearless_simd::dispatch;
use grid_core::prelude::*;
use grid_core::search::Flow;
use grid_core::{Blocked, Map, Observer, Passage, Path, Rect, Request};

use crate::estimate::{Access, Estimate};
use crate::lanes::FAR;
use crate::layout::{Block, PORTS};
use crate::prepared::{BlockSearcher, BlockSolver};
use crate::quests::Nearest;
use crate::search::{Course, Ends, Search};
use crate::source::{Heeded, Source};
use crate::units::EXACT;
use crate::{by_steps, direct};

/// With goals in more blocks than this, landmarks say too little to pay for themselves.
const MOST_GOAL_BLOCKS: usize = 4;
/// The visits that one query may spend on mending landmarks. A visit takes about a microsecond.
const QUERY_WORK: usize = 500;
/// After this many searches that met a blocker, or in this many blocks, the next heeds them
/// everywhere.
const SEARCHES_THAT_HEED_SOME: usize = 4;
const MOST_HEEDED_BLOCKS: usize = 32;

impl BlockSolver {
    pub(crate) fn answer<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut BlockSearcher,
        request: &Request,
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let passage = Passage {
            map,
            blocked: request.blocked,
        };
        if let [goal] = *request.goals
            && let Some(ticks) = direct::answer(passage, request.start, goal, path)
        {
            return Some(ticks);
        }
        // This changes how long a query takes, but never what it answers.
        self.landmarks
            .mend(self.source(map), &self.tables, QUERY_WORK);
        match request.blocked {
            None => self.search_once(
                self.course(map, Flow::Outward),
                searcher,
                request,
                path,
                observer,
            ),
            Some(blocked) => self.search_around(map, blocked, searcher, request, path, observer),
        }
    }

    /// The best estimate that is worth working out for the way from `start` to `goals`.
    fn estimate(
        &self,
        source: Source,
        start: &Access,
        request: &Request,
        goals: &Ends,
        search: &mut Search,
    ) -> Estimate<'_> {
        let landmarks = &self.landmarks;
        let mut estimate = Estimate::toward(source, Rect::around(request.goals.iter().copied()));
        let is_near = |block: Block| {
            block
                .column
                .abs_diff(start.block.column)
                .max(block.row.abs_diff(start.block.row))
                <= 1
        };
        let count = goals.blocks().count();
        if count > MOST_GOAL_BLOCKS
            || landmarks.usable().next().is_none()
            || goals.blocks().any(is_near)
        {
            return estimate;
        }
        let (mut accesses, mut link_ends) = ([*start; MOST_GOAL_BLOCKS], Vec::new());
        let sweep = search.spare_sweep.get_or_insert_default();
        for (access, block) in accesses.iter_mut().zip(goals.blocks()) {
            sweep.load(source, block, &[FAR; PORTS]);
            goals
                .within(block)
                .iter()
                .for_each(|goal| sweep.seed(goal.place(), 0.0));
            sweep.settle(source, Flow::Inward);
            *access = Access {
                block,
                costs: sweep.ports(),
            };
            let ends = source
                .portals
                .within(block)
                .iter()
                .map(|portal| portal.here);
            link_ends.extend(ends.map(|end| (end, sweep.cost(block.place_of(end)))));
        }
        dispatch!(source.level, simd => {
            estimate.add_landmarks(simd, landmarks, start, &accesses[..count], &link_ends);
        });
        estimate
    }

    fn search_once<O: Observer>(
        &self,
        course: Course,
        searcher: &mut BlockSearcher,
        request: &Request,
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let (
            BlockSearcher {
                search,
                goals,
                tracer,
            },
            map,
        ) = (searcher, course.source.map);
        search.begin(self.layout, &[request.start]);
        goals.set(self.layout, request.goals);
        tracer.forget();
        let mut nearest = Nearest {
            goals,
            cost: FAR,
            goal: u32::MAX,
            tracer,
        };
        let start =
            search.access_from_starts(course, self.layout.home_of(request.start), &mut nearest);
        let estimate = self.estimate(course.source, &start, request, goals, search);
        dispatch!(self.level, simd => {
            search.leave(simd, &start, &estimate);
            search.run(simd, course, &estimate, &mut nearest, observer);
        });
        let Nearest {
            cost, goal, tracer, ..
        } = nearest;
        let &goal = request.goals.get(goal as usize)?;
        if cost >= EXACT {
            return by_steps::answer(map, request, path);
        }
        if request.needs_path || request.blocked.is_some() {
            tracer.trace(search, course, request.start, goal, path);
        }
        Some(self.units.ticks(cost, map))
    }

    /// Heeds the blockers only in the blocks where a path has met one, since the others can then
    /// keep their tables. A path that meets none is the same as if all had been heeded.
    fn search_around<O: Observer>(
        &self,
        map: &Map,
        blocked: Blocked,
        searcher: &mut BlockSearcher,
        request: &Request,
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let passage = Passage {
            map,
            blocked: Some(blocked),
        };
        let mut heeded = Heeded {
            blocked,
            blocks: self.table_budget.map(|_| Vec::new()),
        };
        let mut searches = 0;
        loop {
            let mut course = self.course(map, Flow::Outward);
            course.source.heeded = Some(&heeded);
            let ticks = self.search_once(course, searcher, request, path, observer)?;
            let met = passage
                .illegal_strides(path)
                .flat_map(|stride| self.layout.holding(stride.from.into()));
            let mut blocks: Vec<_> = met.collect();
            if blocks.is_empty() {
                return Some(ticks);
            }
            blocks.extend(
                heeded
                    .blocks
                    .expect("a search that heeds all blockers meets none"),
            );
            searches += 1;
            let is_worth_listing =
                searches < SEARCHES_THAT_HEED_SOME && blocks.len() <= MOST_HEEDED_BLOCKS;
            heeded.blocks = is_worth_listing.then_some(blocks);
            path.clear();
        }
    }
}
