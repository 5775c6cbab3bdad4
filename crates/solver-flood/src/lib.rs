//! Bit-parallel A* for 4 moves.
//!
//! **The idea.** With 4 moves and the Manhattan estimate, a step toward the goal leaves `f` as it is and a step
//! away raises it by 2. So A* works through *layers* of equal `f`, and needs no order within one. The map is held
//! as tiles of 8x8 cells in a `u64`. A tile is flooded toward the goal with shifts and masks, 64 cells at a time,
//! and passes its edges to its neighbours: in this layer if that is toward the goal, otherwise in the next.
//!
//! **Why it is optimal.** Each layer is complete before the next begins, so every cell is reached at its true
//! distance. Neighbouring cells differ in distance by exactly 1, so the parity of their layers says which comes
//! first, and one bit a cell is enough to recover the path.
//!
//! **What it costs.** 1 bit a cell for the tiles and 4 for each searcher. An edit rewrites a byte.
//!
//! **When to choose it.** With 4 moves among many small obstacles, or where memory is tight. Elsewhere `jps`
//! wins, and in narrow mazes by far, since a layer there holds few cells of each tile.

mod layers;
mod tiles;

use grid_core::{Map, Observer, Path, Point, Rect, Solver, Unsupported};

pub use crate::layers::FloodSearcher;
use crate::tiles::Tiles;

/// The `flood` solver.
pub struct Flood(Tiles);

impl Solver for Flood {
    type Searcher = FloodSearcher;

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        if map.rules().moves != grid_core::Moves::Four {
            return Err("it needs 4 moves".into());
        }
        Unsupported::unless_uniform(map)?;
        Ok(Self(Tiles::new(map.grid())))
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut FloodSearcher,
        ends: (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let ticks = map.ticks_per_search_unit();
        let steps = searcher.flood(&self.0, ends, ticks, observer)?;
        searcher.trace(&self.0, ends, path);
        Some(steps * ticks)
    }

    fn measure(&self, map: &Map, searcher: &mut FloodSearcher, ends: (Point, Point), _: &mut Path) -> Option<u64> {
        let ticks = map.ticks_per_search_unit();
        searcher.flood(&self.0, ends, ticks, &mut ()).map(|steps| steps * ticks)
    }

    fn repair(&mut self, map: &Map, changed: Rect) -> Result<(), Unsupported> {
        Unsupported::unless_uniform(map)?;
        self.0.refresh(map.grid(), changed);
        Ok(())
    }

    fn memory_bytes(&self) -> usize {
        grid_core::bytes_of(&self.0.floor)
    }
}
