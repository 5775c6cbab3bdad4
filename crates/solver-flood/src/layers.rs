use fearless_simd::prelude::*;
use grid_core::moves::Direction;
use grid_core::search::Cell;
use grid_core::{Expansion, Observer, Path, Point, Searcher, bytes_of};

use crate::tiles::{Cells, Rows, SIDE, Tiles, is_empty};

/// A tile's sets of cells. The first two are its *seeds*, from which the next even and odd layer
/// will flood it.
type State = [Rows; 4];
/// The set of the cells that any layer has reached.
const REACHED: usize = 2;
/// The set of those that an odd layer reached.
const ODD: usize = 3;

/// The scratch memory of `flood`.
#[derive(Default)]
pub(crate) struct FloodSearcher {
    states: Vec<State>,
    /// Stacks of the tiles with seeds for even and for odd layers, and of those to clear. Each has
    /// room for every tile, so that a push needs no branch.
    stacks: Vec<[u32; 3]>,
    heights: [usize; 3],
    /// The width in tiles of the map that the stacks refer to.
    width: usize,
}

/// The stack of the tiles that a query has written to.
const TOUCHED: usize = 2;

impl Searcher for FloodSearcher {
    fn memory_bytes(&self) -> usize {
        bytes_of(&self.states) + bytes_of(&self.stacks)
    }
}

/// Along one axis: the cells of a tile that a step toward the goal can enter, going up the axis and
/// going down it.
struct Axis<S: Simd> {
    goal_tile: usize,
    /// For tiles before the goal's, level with it and after it.
    enterable: [(Cells<S>, Cells<S>); 3],
}

impl<S: Simd> Axis<S> {
    /// `lines(n)` is the first `n` columns or rows of a tile.
    #[inline(always)]
    fn new(goal: usize, lines: impl Fn(usize) -> Cells<S>) -> Self {
        let (none, all) = (lines(0), lines(SIDE));
        let level = (lines(goal % SIDE + 1), !lines(goal % SIDE));
        Self {
            goal_tile: goal / SIDE + 1,
            enterable: [(all, none), level, (none, all)],
        }
    }

    #[inline(always)]
    fn enterable(&self, tile: usize) -> (Cells<S>, Cells<S>) {
        self.enterable[usize::from(tile >= self.goal_tile) + usize::from(tile > self.goal_tile)]
    }
}

/// `cells` moved one step east, west, south and north, less what leaves the tile.
#[inline(always)]
fn stepped<S: Simd>(cells: Cells<S>) -> [Cells<S>; 4] {
    [
        cells << 1,
        cells >> 1,
        cells.shift_elements_right::<1>(0),
        cells.shift_elements_left::<1>(0),
    ]
}

/// `flooded`, and the `enterable` cells that one step in each direction reaches from it.
#[inline(always)]
fn spread<S: Simd>(flooded: Cells<S>, enterable: &[Cells<S>; 4]) -> Cells<S> {
    let [east, west, south, north] = stepped(flooded);
    flooded
        | (east & enterable[0])
        | (west & enterable[1])
        | ((south & enterable[2]) | (north & enterable[3]))
}

impl FloodSearcher {
    fn reset(&mut self, tiles: &Tiles) {
        if self.states.len() >= tiles.floor.len() {
            for (stack, &height) in self.heights.iter().enumerate() {
                for slot in &self.stacks[..height] {
                    self.states[Cell::from_bits(slot[stack]).index(self.width)] = State::default();
                }
            }
        } else {
            self.states = vec![State::default(); tiles.floor.len()];
            self.stacks = vec![[0; 3]; tiles.floor.len()];
        }
        self.width = tiles.width;
    }

    /// Floods from the start until the goal is reached, and returns the number of steps to it.
    #[inline(always)]
    pub(crate) fn flood<S: Simd, O: Observer>(
        &mut self,
        simd: S,
        tiles: &Tiles,
        (start, goal): (Point, Point),
        ticks: u64,
        observer: &mut O,
    ) -> Option<u64> {
        self.reset(tiles);
        let (floor, width) = (&tiles.floor[..], tiles.width);
        let (states, stacks) = (&mut self.states[..floor.len()], &mut self.stacks[..]);
        let across = Axis::new(goal.0, |columns| {
            Cells::splat(simd, ((1u32 << columns) - 1) as u16)
        });
        let down = Axis::new(goal.1, |rows| {
            Cells::from_fn(simd, |row| if row < rows { u16::MAX } else { 0 })
        });
        let (start_tile, goal_tile) = (Tiles::locate(start), Tiles::locate(goal));
        let manhattan = |(x, y): Point| (x.abs_diff(goal.0) + y.abs_diff(goal.1)) as u64;

        states[start_tile.index(width)][0].0[start.1 % SIDE] = 1 << (start.0 % SIDE);
        stacks[0][0] = start_tile.bits();
        let mut heights = [1, 0, 0];
        let mut layer = 0;
        let found = loop {
            let now = layer & 1;
            if heights[now] == 0 {
                if heights[now ^ 1] == 0 {
                    break false;
                }
                layer += 1;
                continue;
            }
            heights[now] -= 1;
            let tile = Cell::from_bits(stacks[heights[now]][now]);
            let (index, (x, y)) = (tile.index(width), tile.point());
            let state = &mut states[index];
            let reached = state[REACHED].load(simd);
            let open = floor[index].load(simd) & !reached;
            let mut flooded = std::mem::take(&mut state[now]).load(simd) & open;
            observer.scan(1);
            if is_empty(flooded) {
                continue;
            }

            let ((east, west), (south, north)) = (across.enterable(x), down.enterable(y));
            let enterable = [east & open, west & open, south & open, north & open];
            loop {
                let once = spread(flooded, &enterable);
                flooded = spread(once, &enterable);
                if flooded.simd_eq(once).all_true() {
                    break;
                }
            }
            stacks[heights[TOUCHED]][TOUCHED] = tile.bits();
            heights[TOUCHED] += usize::from(is_empty(reached));
            state[REACHED].store(reached | flooded);
            state[ODD].store(state[ODD].load(simd) | (flooded & (now as u16).wrapping_neg()));
            if O::ACTIVE {
                let f = manhattan(start) + 2 * layer as u64;
                for cell in Tiles::points(tile, Rows(*flooded)) {
                    observer.expand(Expansion {
                        cell,
                        g: (f - manhattan(cell)) * ticks,
                        h: manhattan(cell) * ticks,
                    });
                }
            }
            if tile == goal_tile && state[REACHED].contains(goal) {
                break true;
            }

            // A macro, because a closure called five times is not inlined, which halves the speed.
            // It gives `$cells` to the tile in `$direction` as seeds: for this layer if that is
            // toward the goal.
            macro_rules! pass_on {
                ($direction:ident, $cells:expr, $toward_goal:expr) => {
                    let next = index.wrapping_add(Direction::$direction.offset(width));
                    let (state, list) = (&mut states[next], (now ^ usize::from(!$toward_goal)) & 1);
                    let seeds = $cells & floor[next].load(simd) & !state[REACHED].load(simd);
                    let waiting = state[list].load(simd);
                    let is_first = usize::from(!is_empty(seeds)) & usize::from(is_empty(waiting));
                    state[list].store(waiting | seeds);
                    stacks[heights[list]][list] = tile.moved(Direction::$direction, 1).bits();
                    heights[list] += is_first;
                    if O::ACTIVE && is_first == 1 {
                        observer.push();
                    }
                };
            }
            let [east, west, south, north] = stepped(flooded);
            pass_on!(None, east | west | south | north, false);
            pass_on!(
                South,
                flooded.shift_elements_left::<{ SIDE - 1 }>(0),
                y < down.goal_tile
            );
            pass_on!(
                North,
                flooded.shift_elements_right::<{ SIDE - 1 }>(0),
                y > down.goal_tile
            );
            pass_on!(East, flooded >> (SIDE as u32 - 1), x < across.goal_tile);
            pass_on!(West, flooded << (SIDE as u32 - 1), x > across.goal_tile);
        };
        self.heights = heights;
        found.then(|| manhattan(start) + 2 * layer as u64)
    }

    /// Walks back from the goal after a [`flood`](Self::flood) that reached it, going straight on
    /// where it can.
    pub(crate) fn trace(&self, tiles: &Tiles, (start, goal): (Point, Point), path: &mut Path) {
        let layer_is_odd = |cell: Point| {
            let state = &self.states[Tiles::locate(cell).index(tiles.width)];
            state[REACHED]
                .contains(cell)
                .then_some(state[ODD].contains(cell))
        };
        let (mut cell, mut odd) = (goal, layer_is_odd(goal) == Some(true));
        let mut heading = Direction::South;
        path.push(goal);
        while cell != start {
            // A predecessor is in the same layer if it lies farther from the goal, and in the one
            // before if nearer.
            let step = |direction: Direction| {
                let (dx, dy) = direction.delta();
                let next = direction.step_from(cell);
                let nearer =
                    dx * (goal.0 as i32 - cell.0 as i32) + dy * (goal.1 as i32 - cell.1 as i32) > 0;
                (layer_is_odd(next) == Some(odd ^ nearer)).then_some((
                    direction,
                    next,
                    odd ^ nearer,
                ))
            };
            (heading, cell, odd) = step(heading).unwrap_or_else(|| {
                path.push(cell);
                Direction::each(0x0F)
                    .find_map(step)
                    .expect("a reached cell has a predecessor")
            });
        }
        path.push(start);
        path.reverse();
    }
}
