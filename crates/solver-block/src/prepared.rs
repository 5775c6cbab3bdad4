//! What is prepared for a map, and how it follows edits.

use fearless_simd::Level;
use grid_core::prelude::*;
use grid_core::search::Flow;
use grid_core::{Edit, Map, Progress, Searcher};

use crate::landmarks::Landmarks;
use crate::layout::Layout;
use crate::portals::Portals;
use crate::search::{Course, Ends, Search};
use crate::source::Source;
use crate::tables::Tables;
use crate::trace::Tracer;
use crate::units::Units;

/// On a map of fewer blocks, choosing among landmarks takes longer than they save.
const FEWEST_BLOCKS_FOR_LANDMARKS: usize = 36;
/// The visits that one edit may spend on mending landmarks.
const EDIT_WORK: usize = 1500;

pub(crate) struct BlockSolver {
    pub(crate) layout: Layout,
    pub(crate) units: Units,
    pub(crate) level: Level,
    /// The most bytes in the tables, or `None` if it only sweeps.
    pub(crate) table_budget: Option<usize>,
    pub(crate) tables: Tables,
    pub(crate) portals: Portals,
    pub(crate) landmarks: Landmarks,
}

/// One thread's scratch memory.
#[derive(Default)]
pub(crate) struct BlockSearcher {
    pub(crate) search: Search,
    pub(crate) goals: Ends,
    pub(crate) tracer: Tracer,
}

impl Searcher for BlockSearcher {
    fn memory_bytes(&self) -> usize {
        self.search.memory_bytes() + self.goals.memory_bytes() + self.tracer.memory_bytes()
    }
}

impl BlockSolver {
    pub(crate) fn new(
        map: &Map,
        table_budget: Option<usize>,
        level: Level,
        progress: Progress,
    ) -> Self {
        let units = match table_budget {
            Some(_) => Units::lowest_terms(map),
            None => Units::of_any_weights(map),
        };
        let layout = Layout::new(map.grid());
        let portals = Portals::new(map, layout, units);
        let mut solver = Self {
            layout,
            units,
            level,
            table_budget,
            tables: Tables::default(),
            portals,
            landmarks: Landmarks::default(),
        };
        if let Some(budget) = table_budget {
            solver.tables = Tables::new(solver.source(map), budget, progress);
        }
        if layout.count() >= FEWEST_BLOCKS_FOR_LANDMARKS && solver.tables.are_complete(layout) {
            solver.landmarks = Landmarks::new(solver.source(map), &solver.tables);
        }
        solver
    }

    pub(crate) fn source<'a>(&'a self, map: &'a Map) -> Source<'a> {
        Source {
            map,
            layout: self.layout,
            units: self.units,
            portals: &self.portals,
            level: self.level,
            heeded: None,
        }
    }

    pub(crate) fn course<'a>(&'a self, map: &'a Map, flow: Flow) -> Course<'a> {
        Course {
            source: self.source(map),
            tables: &self.tables,
            flow,
        }
    }

    pub(crate) fn repair(&mut self, map: &Map, edit: &Edit) {
        let (grid, changed) = (map.grid(), edit.rect());
        let can_count = |cell| grid.is_wall(cell) || self.units.can_count(grid.weight(cell));
        if !changed.cells().all(can_count) || !self.units.can_count_links(map) {
            *self = Self::new(map, self.table_budget, self.level, &mut |_, _| ());
            return;
        }
        if let Edit::Link(..) = edit {
            self.portals = Portals::new(map, self.layout, self.units);
        }
        let (mut tables, mut landmarks) = (
            std::mem::take(&mut self.tables),
            std::mem::take(&mut self.landmarks),
        );
        let source = self.source(map);
        for block in self.layout.holding(changed) {
            let old = tables.get(self.layout.slot(block)).cloned();
            tables.refresh(source, block);
            let both = tables.get(self.layout.slot(block)).zip(old);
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
        landmarks.mend(source, &tables, EDIT_WORK);
        (self.tables, self.landmarks) = (tables, landmarks);
    }
}
