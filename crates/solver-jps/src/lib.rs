//! Jump point search, with a jump table that follows edits.
//!
//! **The idea.** Under canonical pruning (see [`grid_core::moves`]) a search mostly runs straight on. It only has
//! a choice where a wall forces a turn, at a *jump point*. So skip the cells between and queue jump points alone.
//! A table gives each cell's distance to the next jump point or wall in each secondary direction. Primary runs are
//! walked step by step, and queue only what the table shows to their left and right.
//!
//! **Why it is optimal.** It is canonical A*, which is optimal, with the expansions that have no choice in them
//! done on the spot. The goal counts as a jump point. The pruning comes from the same tables as `array`'s, so one
//! piece of code serves 4 moves, 8 moves and every corner rule.
//!
//! **What it costs.** 8 bytes a cell for the table and 8 for each searcher. An edit rewrites the runs that pass
//! it, in three rows and three columns.
//!
//! **When to choose it.** On maps without weights that may change: always with 8 moves, and in mazes with 4.
//!
//! The method is Harabor and Grastien's: "Online Graph Pruning for Pathfinding on Grid Maps" (2011) and
//! "Improving Jump Point Search" (2014).

mod jumps;
mod table;

use grid_core::search::{Buckets, Cell, OneCell, Search};
use grid_core::{Map, Observer, Path, Point, Rect, Searcher, Solver, Unsupported, bytes_of};

use crate::jumps::{Jumps, Visit};
use crate::table::JumpTable;

/// The `jps` solver.
pub struct Jps(JumpTable);

/// The scratch memory of [`Jps`].
#[derive(Default)]
pub struct JpsSearcher {
    search: Search<Buckets>,
    trail: Vec<Visit>,
}

impl Searcher for JpsSearcher {
    fn memory_bytes(&self) -> usize {
        self.search.memory_bytes() + bytes_of(&self.trail)
    }
}

impl Solver for Jps {
    type Searcher = JpsSearcher;

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        Unsupported::unless_uniform(map)?;
        Ok(Self(JumpTable::new(map)))
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut JpsSearcher,
        (start, goal): (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let JpsSearcher { search, trail } = searcher;
        let (start, mut cell, movement) = (Cell::new(start), Cell::new(goal), map.movement());
        if self.0.is_direct(map, start, cell) {
            [start, movement.bend(start, cell), cell].into_iter().for_each(|cell| path.push(cell.point()));
            return Some(map.search_metric().between(start, cell) * map.ticks_per_search_unit());
        }
        let mut goal = OneCell::new(map, cell);
        trail.clear();
        search.begin(map, &[start], &goal);
        search.run(map, &mut Jumps::new(map, &self.0, cell, trail), &mut goal, observer, u64::MAX);

        let found = goal.found()?;
        let may_squeeze = !movement.is_diagonal_first() && !movement.is_straight_only();
        path.push(cell.point());
        let mut parent = found.parent;
        while let Some(visit) = trail.get(parent as usize) {
            let bend = movement.bend(visit.cell, cell).point();
            if !(may_squeeze && map.grid().is_wall(bend)) {
                path.push(bend);
            }
            (cell, parent) = (visit.cell, visit.parent);
            path.push(cell.point());
        }
        path.reverse();
        Some(found.cost * map.ticks_per_search_unit())
    }

    fn repair(&mut self, map: &Map, changed: Rect) -> Result<(), Unsupported> {
        Unsupported::unless_uniform(map)?;
        self.0.refresh(map, changed.grown(1, map.grid()));
        Ok(())
    }

    fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}
