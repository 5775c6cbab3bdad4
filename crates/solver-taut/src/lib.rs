//! A* on the corners of walls: the shortest path at any angle, on a map that may be edited.
//!
//! **The idea.** A shortest path is *taut*, like a pulled string: it bends only at corners, and only
//! toward their walls (see [`grid_core::any_angle`]). So the solver keeps, for each corner, the
//! *edges* to the others that it sees along a line which is tangent at both. A query tries the
//! straight line, scans for the corners that each end sees, and searches the edges between. From a
//! corner it follows only those that turn toward the wall.
//!
//! The estimate is the straight line, or where that is more, a bound from *landmarks*: the distances
//! from a few far corners to all the others.
//!
//! **Edits.** The edges and the landmarks belong to the map as it was prepared, its *base*. Each
//! corner knows which cells its scan read. While one of those differs from the base, the corner is
//! scanned again when a search needs it. So a door that shuts and opens again costs nothing
//! afterwards. New walls leave the landmarks' bounds true, and while a wall of the base is missing
//! they are not used. Once many cells differ, the map as it stands becomes the base.
//!
//! **Why it is optimal.** Every shortest path consists of such edges. A turn away from the wall can be
//! cut short, so leaving those out loses none. The search goes on through ties and breaks them by
//! place, which makes the path the same with any base and any landmarks.
//!
//! **What it costs.** A scan for each corner to prepare, and 8 bytes an edge and about 130 a corner.
//! Where it takes at most 12 bytes a cell, the corners that each cell sees are listed too, which saves
//! the two scans while the map is as its base. For a single query it only finds the corners.
//!
//! It builds on taut visibility graphs (Oh and Leong, 2017) and A* with landmarks (Goldberg and
//! Harrelson, 2005).

mod graph;
mod landmarks;
mod search;

use grid_core::any_angle::{is_clear, write_path};
use grid_core::prelude::*;
use grid_core::{
    Abilities, Backend, Edit, Map, Path, Purpose, Request, SolverInfo, Trace, Unsupported,
    Workspace, observed,
};

use crate::graph::Graph;
use crate::search::TautSearcher;

/// The `taut` solver.
pub const TAUT: SolverInfo = SolverInfo::new("taut", Abilities::ANY_ANGLE, |map, setup, _| {
    let budget =
        (setup.purpose != Purpose::OneQuery).then(|| setup.budget.unwrap_or_default().memory_bytes);
    Ok(Box::new(Graph::new(map, budget)))
});

impl Backend for Graph {
    fn search(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        let ends @ [start, goal] = request.spots();
        if is_clear(map.rules().moves, start, goal, |cell| {
            map.grid().is_wall(cell)
        }) {
            return Some(write_path(ends, [], path));
        }
        let searcher: &mut TautSearcher = workspace.searcher();
        let corners = observed!(trace, observer => searcher.search(self, start.position, goal.position, observer))?;
        Some(write_path(
            ends,
            corners.iter().map(|cell| cell.point()),
            path,
        ))
    }

    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        if let Edit::Walls(changed, _) = *edit {
            self.follow_walls(map, changed);
        }
        Ok(())
    }

    fn memory_bytes(&self) -> usize {
        self.table_bytes()
    }
}
