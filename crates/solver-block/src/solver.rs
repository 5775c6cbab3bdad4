use std::sync::{PoisonError, RwLock};

use fearless_simd::{Level, dispatch};
use grid_core::search::Flow;
use grid_core::{
    Abilities, Edit, Field, Map, Observer, Path, Point, Rect, Request, Searcher, Setup, Solver,
};
use grid_core::{Blocked, Goals, Passage, Unsupported, Weights};

use crate::estimate::{Access, Estimate};
use crate::field::Everywhere;
use crate::landmarks::Landmarks;
use crate::lanes::FAR;
use crate::layout::{Layout, PORTS};
use crate::portals::Portals;
use crate::purposes::{Each, Nearest};
use crate::search::{Course, Ends, Purpose, Search};
use crate::source::{Heeded, Source};
use crate::tables::Tables;
use crate::trace::Tracer;
use crate::units::{EXACT, Units};
use crate::{by_steps, direct};

/// On a map of fewer blocks, choosing among landmarks takes longer than they save.
const FEWEST_BLOCKS_FOR_LANDMARKS: usize = 36;
/// With goals in more blocks than this, landmarks say too little to pay for themselves.
const MOST_GOAL_BLOCKS: usize = 4;
/// The visits that one edit, and one query, may spend on mending landmarks. A visit takes about a
/// microsecond.
const EDIT_WORK: usize = 1500;
const QUERY_WORK: usize = 500;
/// From this many goals, one search that reaches them all beats a search for each.
const GOALS_FOR_ONE_SEARCH: usize = 12;

/// After this many searches that met a blocker, or in this many blocks, the next heeds them
/// everywhere.
const SEARCHES_THAT_HEED_SOME: usize = 4;
const MOST_HEEDED_BLOCKS: usize = 32;

/// The `block` solver.
pub struct Block {
    layout: Layout,
    units: Units,
    level: Level,
    /// The most bytes in the tables.
    budget: usize,
    tables: Tables,
    portals: Portals,
    /// Queries help to mend them, which changes how long the next takes but never what it answers.
    landmarks: RwLock<Landmarks>,
}

/// The scratch memory of [`Block`].
#[derive(Default)]
pub struct BlockSearcher {
    search: Search,
    goals: Ends,
    tracer: Tracer,
}

impl Searcher for BlockSearcher {
    fn memory_bytes(&self) -> usize {
        self.search.memory_bytes() + self.goals.memory_bytes() + self.tracer.memory_bytes()
    }
}

impl Block {
    pub(crate) fn new(
        map: &Map,
        budget: usize,
        level: Level,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Self {
        let units = if budget == 0 {
            Units::of_any_weights(map)
        } else {
            Units::lowest_terms(map)
        };
        let layout = Layout::new(map.grid());
        let portals = Portals::new(map, layout, units);
        let source = Source {
            map,
            layout,
            units,
            portals: &portals,
            level,
            heeded: None,
        };
        let tables = if budget == 0 {
            Tables::default()
        } else {
            Tables::new(source, budget, progress)
        };
        let has_landmarks =
            layout.count() >= FEWEST_BLOCKS_FOR_LANDMARKS && tables.are_complete(layout);
        let landmarks = if has_landmarks {
            Landmarks::new(source, &tables)
        } else {
            Landmarks::default()
        };
        Self {
            layout,
            units,
            level,
            budget,
            tables,
            portals,
            landmarks: landmarks.into(),
        }
    }

    fn source<'a>(&'a self, map: &'a Map) -> Source<'a> {
        Source {
            map,
            layout: self.layout,
            units: self.units,
            portals: &self.portals,
            level: self.level,
            heeded: None,
        }
    }

    fn course<'a>(&'a self, map: &'a Map, flow: Flow) -> Course<'a> {
        Course {
            source: self.source(map),
            tables: &self.tables,
            flow,
        }
    }

    /// Searches from all of `starts` with no estimate.
    fn spread(course: Course, search: &mut Search, starts: &[Point], purpose: &mut impl Purpose) {
        search.begin(course.source.layout, starts);
        for block in search.starts.blocks().collect::<Vec<_>>() {
            let access = search.access_from_starts(course, block, purpose);
            dispatch!(course.source.level, simd => search.leave(simd, &access, &Estimate::NONE));
        }
        dispatch!(course.source.level, simd => {
            search.run(simd, course, &Estimate::NONE, purpose, &mut ());
        });
    }

    /// The landmarks, after doing a share of any mending that edits have left.
    fn landmarks(&self, map: &Map) -> std::sync::RwLockReadGuard<'_, Landmarks> {
        let read = || {
            self.landmarks
                .read()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if read().need_mending()
            && let Ok(mut landmarks) = self.landmarks.try_write()
        {
            landmarks.mend(self.source(map), &self.tables, QUERY_WORK);
        }
        read()
    }

    /// The best estimate that is worth working out for the way from `start` to `goals`.
    fn estimate<'a>(
        source: Source,
        landmarks: &'a Landmarks,
        start: &Access,
        request: &Request,
        goals: &Ends,
        search: &mut Search,
    ) -> Estimate<'a> {
        let mut estimate = Estimate::toward(source, Rect::around(request.goals.iter().copied()));
        let is_near = |block: crate::layout::Block| {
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
        let landmarks = self.landmarks(map);
        let estimate = Self::estimate(course.source, &landmarks, &start, request, goals, search);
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
            blocks: (self.budget > 0).then(Vec::new),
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

impl Solver for Block {
    type Searcher = BlockSearcher;

    const ABILITIES: Abilities = Abilities::new(Weights::Any)
        .with_goals(Goals::Any)
        .with_blockers()
        .with_any_topology();

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        Self::prepare_with(map, &mut Setup::default())
    }

    fn prepare_with(map: &Map, setup: &mut Setup) -> Result<Self, Unsupported> {
        let bytes = if setup.is_for_one_query {
            0
        } else {
            setup.budget.unwrap_or_default().memory_bytes
        };
        let budget = usize::try_from(bytes).unwrap_or(usize::MAX);
        Ok(Self::new(map, budget, Level::new(), &mut |done, total| {
            setup.report(done, total);
        }))
    }

    fn prepare_again(&self, map: &Map) -> Result<Self, Unsupported> {
        Ok(Self::new(map, self.budget, self.level, &mut |_, _| ()))
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut BlockSearcher,
        (start, goal): (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        self.answer(map, searcher, &Request::new(start, &[goal]), path, observer)
    }

    fn answer<O: Observer>(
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

    fn measure_each(
        &self,
        map: &Map,
        searcher: &mut BlockSearcher,
        start: Point,
        goals: &[Point],
    ) -> Option<Vec<u64>> {
        if goals.len() < GOALS_FOR_ONE_SEARCH {
            return None;
        }
        let mut costs = vec![FAR; goals.len()];
        searcher.goals.set(self.layout, goals);
        let mut each = Each::new(&searcher.goals, &mut costs);
        Self::spread(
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
        searcher: &mut BlockSearcher,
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
        Self::spread(course, &mut searcher.search, sources, &mut everywhere);
        dispatch!(self.level, _ => everywhere.finish(map, course.source.units, flow))
    }

    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        let (grid, changed) = (map.grid(), edit.rect());
        let can_count = |cell| grid.is_wall(cell) || self.units.can_count(grid.weight(cell));
        if !changed.cells().all(can_count) || !self.units.can_count_links(map) {
            *self = self.prepare_again(map)?;
            return Ok(());
        }
        if let Edit::Link(..) = edit {
            self.portals = Portals::new(map, self.layout, self.units);
        }
        let source = Source {
            map,
            layout: self.layout,
            units: self.units,
            portals: &self.portals,
            level: self.level,
            heeded: None,
        };
        let landmarks = self
            .landmarks
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        for block in self.layout.holding(changed) {
            let old = self.tables.get(self.layout.slot(block)).cloned();
            self.tables.refresh(source, block);
            let both = self.tables.get(self.layout.slot(block)).zip(old);
            // A table says nothing of the ways to and from the ends of links.
            let portals = self.portals.within(block);
            let may_be_cheaper =
                !portals.is_empty() || both.is_none_or(|(new, old)| new.may_be_cheaper_than(&old));
            landmarks.note_edit(source, block, may_be_cheaper);
            for portal in portals
                .iter()
                .filter(|portal| changed.contains(portal.here))
            {
                landmarks.note_edit(source, self.layout.home_of(portal.there), true);
            }
        }
        landmarks.mend(source, &self.tables, EDIT_WORK);
        Ok(())
    }

    fn memory_bytes(&self) -> usize {
        self.tables.memory_bytes()
            + self.portals.memory_bytes()
            + self
                .landmarks
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .memory_bytes()
    }
}
