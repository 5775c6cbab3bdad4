//! Bit-parallel A* for 4 moves.
//!
//! **The idea.** With 4 moves and the Manhattan estimate, a step toward the goal leaves `f` as it
//! is and a step away raises it by 2. So A* works through *layers* of equal `f`, and needs no order
//! within one. The map is held as tiles of 16x16 cells, each the size of a vector register. A tile
//! is flooded toward the goal with shifts and masks, 256 cells at a time, and passes its edges to
//! its neighbours: in this layer if that is toward the goal, otherwise in the next. The vector
//! instructions are chosen at run time, and all do the same work.
//!
//! **Why it is optimal.** Each layer is complete before the next begins, so every cell is reached
//! at its true distance. Neighbouring cells differ in distance by exactly 1, so the parity of their
//! layers says which comes first, and one bit a cell is enough to recover the path.
//!
//! **What it costs.** 1 bit a cell for the tiles and 4 for each searcher. An edit rewrites two
//! bytes.
//!
//! **When to choose it.** With 4 moves among many small obstacles, or where memory is tight.
//! Elsewhere `jps` wins, and in narrow mazes by far, since a layer there holds few cells of each
//! tile.

mod layers;
mod tiles;

use fearless_simd::{Level, dispatch};
use grid_core::prelude::*;
use grid_core::{
    Abilities, Backend, Edit, Goals, Map, Path, Request, SolverInfo, Trace, Unsupported, Weights,
    Workspace, observed,
};

use crate::layers::FloodSearcher;
use crate::tiles::Tiles;

/// The `flood` solver.
pub const FLOOD: SolverInfo = SolverInfo {
    goals: Goals::OneQuickly,
    ..SolverInfo::new(
        "flood",
        Abilities::new(Weights::Uniform).without_diagonals(),
        |map, _, _| Ok(Box::new(Flood::new(map, Level::new()))),
    )
};

struct Flood {
    tiles: Tiles,
    instructions: Level,
}

impl Flood {
    fn new(map: &Map, instructions: Level) -> Self {
        Self {
            tiles: Tiles::new(map.grid()),
            instructions,
        }
    }
}

impl Backend for Flood {
    fn search(
        &self,
        map: &Map,
        workspace: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        let searcher: &mut FloodSearcher = workspace.searcher();
        let (ends, ticks) = (request.ends(), map.ticks_per_search_unit());
        let steps = observed!(trace, observer => dispatch!(self.instructions, simd => {
            searcher.flood(simd, &self.tiles, ends, ticks, observer)
        }))?;
        if request.needs_path {
            searcher.trace(&self.tiles, ends, path);
        }
        Some(steps * ticks)
    }

    fn follow(&mut self, map: &Map, edit: &Edit) -> Result<(), Unsupported> {
        if let Edit::Walls(changed, _) = *edit {
            self.tiles.refresh(map.grid(), changed);
        }
        Ok(())
    }

    fn memory_bytes(&self) -> usize {
        grid_core::bytes_of(&self.tiles.floor)
    }
}

#[cfg(test)]
mod tests {
    use grid_check::conformance::{Subject, random_maps};
    use grid_core::Choice;

    use super::*;

    /// The suite in `gridpath` runs only the best instructions that the processor has.
    #[test]
    fn the_instructions_that_every_processor_has_conform() {
        let baseline = Choice::from(SolverInfo {
            prepare: |map, _, _| Ok(Box::new(Flood::new(map, Level::baseline()))),
            ..FLOOD
        });
        let prepare = |map| baseline.prepare(map);
        assert!(random_maps(&Subject::exact(&prepare), 0..700).unwrap() > 1000);
    }
}
