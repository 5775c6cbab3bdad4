use grid_core::moves::Direction;
use grid_core::search::Cell;
use grid_core::{Expansion, Observer, Path, Point, Searcher, bytes_of};

use crate::tiles::Tiles;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// A tile's words: the seeds that wait for an even and an odd layer, then these two.
type State = [u64; 4];
const REACHED: usize = 2;
const ODD: usize = 3;

/// The scratch memory of [`Flood`](crate::Flood).
#[derive(Default)]
pub struct FloodSearcher {
    states: Vec<State>,
    /// Stacks of the tiles with seeds for even and for odd layers, and of those to clear. Each has room for every
    /// tile, so that a push needs no branch.
    stacks: Vec<[u32; 3]>,
    heights: [usize; 3],
    /// The width in tiles of the map that the stacks refer to.
    width: usize,
}

const TOUCHED: usize = 2;

impl Searcher for FloodSearcher {
    fn memory_bytes(&self) -> usize {
        bytes_of(&self.states) + bytes_of(&self.stacks)
    }
}

/// Along one axis: the cells of a tile that a step toward the goal can enter, going up the axis and going down it.
struct Axis {
    goal_tile: usize,
    /// For tiles before the goal's, level with it and after it.
    enterable: [(u64, u64); 3],
}

impl Axis {
    /// `lines(n)` is the first `n` columns or rows of a tile.
    fn new(goal: usize, lines: impl Fn(usize) -> u64) -> Self {
        let (up, down) = (!lines(1), lines(7));
        Self {
            goal_tile: goal / 8 + 1,
            enterable: [(up, 0), (up & lines(goal % 8 + 1), down & !lines(goal % 8)), (0, down)],
        }
    }

    #[inline(always)]
    fn enterable(&self, tile: usize) -> (u64, u64) {
        self.enterable[usize::from(tile >= self.goal_tile) + usize::from(tile > self.goal_tile)]
    }
}

impl FloodSearcher {
    fn reset(&mut self, tiles: &Tiles) {
        if self.states.len() == tiles.floor.len() {
            for (stack, &height) in self.heights.iter().enumerate() {
                for slot in &self.stacks[..height] {
                    self.states[Cell::from_bits(slot[stack]).index(self.width)] = [0; 4];
                }
            }
        } else {
            self.states = vec![[0; 4]; tiles.floor.len()];
            self.stacks = vec![[0; 3]; tiles.floor.len()];
        }
        self.width = tiles.width;
    }

    /// Floods from the start until the goal is reached, and returns the number of steps to it.
    #[inline]
    pub(crate) fn flood<O: Observer>(
        &mut self,
        tiles: &Tiles,
        (start, goal): (Point, Point),
        ticks: u64,
        observer: &mut O,
    ) -> Option<u64> {
        self.reset(tiles);
        let (floor, width) = (&tiles.floor[..], tiles.width);
        let (states, stacks) = (&mut self.states[..floor.len()], &mut self.stacks[..]);
        let across = Axis::new(goal.0, |columns| LEFT_COLUMN * ((1 << columns) - 1));
        let down = Axis::new(goal.1, |rows| ((1u128 << (8 * rows)) - 1) as u64);
        let (goal_tile, goal_bit) = Tiles::locate(goal);
        let manhattan = |(x, y): Point| (x.abs_diff(goal.0) + y.abs_diff(goal.1)) as u64;

        let (tile, bit) = Tiles::locate(start);
        (states[tile.index(width)][0], stacks[0][0]) = (bit, tile.bits());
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
            let open = floor[index] & !state[REACHED];
            let mut wet = std::mem::take(&mut state[now]) & open;
            observer.scan(1);
            if wet == 0 {
                continue;
            }

            let ((east, west), (south, north)) = (across.enterable(x), down.enterable(y));
            let (east, west, south, north) = (east & open, west & open, south & open, north & open);
            let spread =
                |wet: u64| wet | (wet << 1 & east) | (wet >> 1 & west) | (wet << 8 & south) | (wet >> 8 & north);
            loop {
                let once = spread(wet);
                wet = spread(once);
                if wet == once {
                    break;
                }
            }
            stacks[heights[TOUCHED]][TOUCHED] = tile.bits();
            heights[TOUCHED] += usize::from(state[REACHED] == 0);
            state[REACHED] |= wet;
            state[ODD] |= wet & (now as u64).wrapping_neg();
            if O::ACTIVE {
                let f = manhattan(start) + 2 * layer as u64;
                for cell in (0..64).filter(|bit| wet >> bit & 1 != 0).map(|bit| Tiles::point(tile, bit)) {
                    observer.expand(Expansion { cell, g: (f - manhattan(cell)) * ticks, h: manhattan(cell) * ticks });
                }
            }
            if tile == goal_tile && wet & goal_bit != 0 {
                break true;
            }

            let around = (wet & !RIGHT_COLUMN) << 1 | (wet & !LEFT_COLUMN) >> 1 | wet << 8 | wet >> 8;
            // A macro, because a closure called five times is not inlined, which halves the speed.
            macro_rules! sow {
                ($direction:ident, $cells:expr, $toward_goal:expr) => {
                    let next = index.wrapping_add(Direction::$direction.offset(width));
                    let (state, list) = (&mut states[next], (now ^ usize::from(!$toward_goal)) & 1);
                    let seeds = $cells & floor[next] & !state[REACHED];
                    let is_first = usize::from(seeds != 0) & usize::from(state[list] == 0);
                    state[list] |= seeds;
                    stacks[heights[list]][list] = tile.moved(Direction::$direction, 1).bits();
                    heights[list] += is_first;
                    if O::ACTIVE && is_first == 1 {
                        observer.push();
                    }
                };
            }
            sow!(None, around, false);
            sow!(South, wet >> 56, y < down.goal_tile);
            sow!(North, wet << 56, y > down.goal_tile);
            sow!(East, (wet & RIGHT_COLUMN) >> 7, x < across.goal_tile);
            sow!(West, (wet & LEFT_COLUMN) << 7, x > across.goal_tile);
        };
        self.heights = heights;
        found.then(|| manhattan(start) + 2 * layer as u64)
    }

    /// Walks back from the goal after a [`flood`](Self::flood) that reached it, going straight on where it can.
    pub(crate) fn trace(&self, tiles: &Tiles, (start, goal): (Point, Point), path: &mut Path) {
        let layer_is_odd = |cell: Point| {
            let (tile, bit) = Tiles::locate(cell);
            let state = &self.states[tile.index(tiles.width)];
            (state[REACHED] & bit != 0).then_some(state[ODD] & bit != 0)
        };
        let (mut cell, mut odd) = (goal, layer_is_odd(goal) == Some(true));
        let mut heading = Direction::South;
        path.push(goal);
        while cell != start {
            // A predecessor is in the same layer if it lies farther from the goal, and in the one before if nearer.
            let step = |direction: Direction| {
                let (dx, dy) = direction.delta();
                let next = (cell.0.wrapping_add_signed(dx as isize), cell.1.wrapping_add_signed(dy as isize));
                let nearer = dx * (goal.0 as i32 - cell.0 as i32) + dy * (goal.1 as i32 - cell.1 as i32) > 0;
                (layer_is_odd(next) == Some(odd ^ nearer)).then_some((direction, next, odd ^ nearer))
            };
            (heading, cell, odd) = step(heading).unwrap_or_else(|| {
                path.push(cell);
                Direction::each(0x0F).find_map(step).expect("a reached cell has a predecessor")
            });
        }
        path.push(start);
        path.reverse();
    }
}
