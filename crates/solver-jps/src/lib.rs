//! Jump point search, with a jump table that follows edits.
//!
//! **The idea.** Under canonical pruning (see [`grid_core::moves`]) a search mostly runs straight
//! on. It only has a choice where a wall forces a turn, at a *jump point*. So skip the cells
//! between and queue jump points alone. A table gives each cell's distance to the next jump point
//! or wall in each secondary direction. Primary runs are walked step by step, and queue only what
//! the table shows to their left and right.
//!
//! A searcher remembers where each jump point that it has expanded leads, so it walks from there
//! only once. Those *links* depend on the map alone, not on any query. Each block of the table has
//! a digest, and links that cross a block whose digest has changed are walked again when next
//! needed.
//!
//! **Why it is optimal.** It is canonical A*, which is optimal, with the expansions that have no
//! choice in them done on the spot. The goal counts as a jump point. The pruning comes from the
//! same tables as `array`'s, so one piece of code serves 4 moves, 8 moves and every corner rule.
//!
//! **What it costs.** 8 bytes a cell for the table. Each searcher has about 110 for
//! each jump point that it has met. An edit rewrites the runs that pass it, in three rows and three
//! columns.
//!
//! **When to choose it.** On maps without weights that may change, unless they are large and strewn
//! with small obstacles.
//!
//! The method is Harabor and Grastien's: "Online Graph Pruning for Pathfinding on Grid Maps" (2011)
//! and "Improving Jump Point Search" (2014).

mod changes;
mod goals;
mod jumps;
mod links;
mod table;

use grid_core::prelude::*;
use grid_core::search::{Cell, Cheapest, OneCell, Search};
use grid_core::{
    Abilities, Backend, Edit, Goals, Map, Memories, Observer, Path, Request, Searcher, SolverInfo,
    Trace, Unsupported, Weights, Workspace, bytes_of, observed,
};

use crate::goals::{Cluster, JumpGoals};
use crate::jumps::{Jumps, Visit};
use crate::links::{Links, START};
use crate::table::JumpTable;

/// The `jps` solver.
pub const JPS: SolverInfo = SolverInfo {
    goals: Goals::Clustered,
    ..SolverInfo::new("jps", Abilities::new(Weights::Uniform), |map, _, _| {
        Ok(Box::new(Jps(JumpTable::new(map))))
    })
};

struct Jps(JumpTable);

#[derive(Default)]
struct JpsSearcher {
    search: Search,
    links: Memories<Links>,
    trail: Vec<Visit>,
}

impl Searcher for JpsSearcher {
    fn memory_bytes(&self) -> usize {
        self.search.memory_bytes()
            + self.links.all().map(Links::memory_bytes).sum::<usize>()
            + bytes_of(&self.trail)
    }
}

impl Jps {
    /// `start` is none of the `goals`.
    #[inline(always)]
    fn search_for<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut JpsSearcher,
        start: Cell,
        goals: impl JumpGoals,
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let (
            JpsSearcher {
                search,
                links,
                trail,
            },
            movement,
        ) = (searcher, map.movement());
        let mut goal = Cheapest::new(goals);
        trail.clear();
        let links = links.of(&self.0.changes.identity);
        links.begin(start);
        search.begin_in_slots(
            map,
            links.slots(),
            std::iter::once((START as usize, start)),
            &goal,
        );
        search.run(
            map,
            &mut Jumps::new(map, &self.0, goals, links, trail),
            &mut goal,
            observer,
        );

        let found = goal.found()?;
        let may_squeeze = !movement.is_diagonal_first() && !movement.is_straight_only();
        let (mut cell, mut parent) = (found.cell, found.parent);
        path.push(cell.point());
        while cell != start {
            let visit = trail[parent as usize];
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
}

impl Backend for Jps {
    fn search(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        let (start, goal) = (Cell::new(request.start), Cell::new(request.goals[0]));
        if request.goals.len() > 1 {
            let goals = Cluster::new(map, request.goals);
            return observed!(trace, observer => {
                self.search_for(map, workspace.searcher(), start, goals, path, observer)
            });
        }
        if self.0.is_direct(map, start, goal) {
            [start, map.movement().bend(start, goal), goal]
                .into_iter()
                .for_each(|cell| path.push(cell.point()));
            return Some(map.search_metric().between(start, goal) * map.ticks_per_search_unit());
        }
        let goal = OneCell::new(map, goal);
        observed!(trace, observer => {
            self.search_for(map, workspace.searcher(), start, goal, path, observer)
        })
    }

    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        if let Edit::Walls(changed, _) = *edit {
            self.0.refresh(map, changed.grown(1, map.grid()));
        }
        Ok(())
    }

    fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}

#[cfg(test)]
mod tests {
    use grid_check::{Oracle, validate};
    use grid_core::{Choice, Corners, Engine, Fill, Grid, Point, Rect, Rules};

    use super::*;
    use crate::links::LONGEST_WALK;
    use crate::table::LONGEST_RUN;

    fn assert_shortest(engine: &Engine, workspace: &mut Workspace, ends: (Point, Point)) {
        let (grid, rules, mut path) = (engine.map().grid(), engine.map().rules(), Path::new());
        assert_eq!(engine.find(workspace, ends, &mut path, None), Ok(true));
        assert_eq!(
            validate(grid, rules, ends, path.waypoints()).ok(),
            Oracle::default().cost(grid, rules, ends)
        );
    }

    fn engine(grid: Grid, rules: Rules) -> Engine {
        Choice::from(JPS).prepare(Map::new(grid, rules)).unwrap()
    }

    #[test]
    fn a_turn_is_found_on_either_side_of_a_walks_limit() {
        let limit = usize::from(LONGEST_WALK);
        for rules in [
            Rules::default(),
            Rules::FOUR,
            Rules {
                corners: Corners::Always,
                ..Rules::default()
            },
        ] {
            let (mut engine, mut workspace) = (
                engine(Grid::new(110, 110).unwrap(), rules),
                Workspace::new(),
            );
            for at in [limit, 2 * limit]
                .into_iter()
                .flat_map(|steps| steps - 2..=steps + 2)
            {
                // A wall across the map with one gap, which the walk from the corner meets after
                // `at` steps.
                let gap = Fill::Each((0..110).map(|x| x != at).collect());
                for wall in [gap, Fill::All(false)] {
                    engine
                        .apply(&Edit::Walls(Rect::new((0, at), 110, 1), wall))
                        .unwrap();
                    assert_shortest(&engine, &mut workspace, ((0, 0), (0, 109)));
                    assert_shortest(&engine, &mut workspace, ((0, 0), (109, 109)));
                }
            }
        }
    }

    #[test]
    fn a_run_longer_than_an_entry_holds_goes_on() {
        for length in LONGEST_RUN - 1..=LONGEST_RUN + 3 {
            let grid = Grid::from_fn(3, length + 1, |x, y| x == 1 && y < length).unwrap();
            for rules in [Rules::default(), Rules::FOUR] {
                assert_shortest(
                    &engine(grid.clone(), rules),
                    &mut Workspace::new(),
                    ((0, 0), (2, 0)),
                );
            }
        }
    }
}
