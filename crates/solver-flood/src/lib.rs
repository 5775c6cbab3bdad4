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
use grid_core::{Abilities, Edit, Map, Observer, Path, Point, Solver, Unsupported, Weights};

pub use crate::layers::FloodSearcher;
use crate::tiles::Tiles;

/// The `flood` solver.
pub struct Flood {
    tiles: Tiles,
    instructions: Level,
}

impl Flood {
    /// The cost in ticks.
    fn flood(
        &self,
        map: &Map,
        searcher: &mut FloodSearcher,
        ends: (Point, Point),
        observer: &mut impl Observer,
    ) -> Option<u64> {
        let ticks = map.ticks_per_search_unit();
        let steps = dispatch!(self.instructions, simd => {
            searcher.flood(simd, &self.tiles, ends, ticks, observer)
        });
        steps.map(|steps| steps * ticks)
    }
}

impl Solver for Flood {
    type Searcher = FloodSearcher;

    const ABILITIES: Abilities =
        Abilities::new(Weights::Uniform).with_goals(grid_core::Goals::OneQuickly);

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        if map.rules().moves != grid_core::Moves::Four {
            return Err("it needs 4 moves".into());
        }
        Unsupported::unless_uniform(map)?;
        Ok(Self {
            tiles: Tiles::new(map.grid()),
            instructions: Level::new(),
        })
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        searcher: &mut FloodSearcher,
        ends: (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        let ticks = self.flood(map, searcher, ends, observer)?;
        searcher.trace(&self.tiles, ends, path);
        Some(ticks)
    }

    fn measure(
        &self,
        map: &Map,
        searcher: &mut FloodSearcher,
        ends: (Point, Point),
        _: &mut Path,
    ) -> Option<u64> {
        self.flood(map, searcher, ends, &mut ())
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
    use grid_core::{Engine, Error};

    use super::*;

    /// The suite in `gridpath` runs only the best instructions that the processor has.
    #[test]
    fn the_instructions_that_every_processor_has_conform() {
        let prepare = |map: Map| {
            let best = Flood::prepare(&map).map_err(|reason| Error::Unsupported {
                solver: "flood".into(),
                reason,
            })?;
            Ok(Engine::new(
                map,
                "flood",
                Box::new(Flood {
                    instructions: Level::baseline(),
                    ..best
                }),
            ))
        };
        assert!(random_maps(&Subject::exact(&prepare), 0..700).unwrap() > 1000);
    }
}
