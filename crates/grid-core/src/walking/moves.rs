//! Directions, and which of them a search needs to try.
//!
//! Every table here is indexed by a cell's *neighbour mask*, in which bit `d` says that the cell in
//! [`Direction`] `d` is floor, and gives a set of directions in the same form.
//!
//! # Canonical pruning
//!
//! On a uniform map most shortest paths have many twins that take the same steps in another order.
//! Call the diagonals *primary* (with 4 moves: the horizontal steps) and the rest *secondary*.
//! Arriving at a cell from `p`, the step to a neighbour `m` is pruned when
//!
//! 1. `m` is `p`, or one legal step from `p`; or
//! 2. the step is primary, and `p` reaches `m` in two steps that end in a secondary one and have no
//!    more diagonals.
//!
//! No cell loses its optimal cost, whichever of several equally good arrivals a search keeps. By
//! induction on cost, all optimal predecessors of `m` are expanded. Rule 1 never removes an optimal
//! step, since it finds a strictly shorter way. If some optimal last step is secondary, rule 2 does
//! not apply to it. If all are primary, rule 2 cannot apply, for it would exhibit a secondary one.
//!
//! Rule 1 needs a diagonal to be strictly shorter than two straight steps. Where it is not, the
//! diagonals that two straight steps can replace are left out of the moves altogether.
//!
//! The idea is from Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps"
//! (2011).

use crate::ground::cell::Cell;
use crate::prelude::*;
pub use crate::walking::direction::Direction;
use crate::{Corners, Rules};

/// The steps to try, by direction of arrival and neighbour mask.
pub struct SuccessorTable([[u8; 256]; 9]);

impl SuccessorTable {
    /// The directions worth trying at a cell with these `neighbours`.
    #[inline(always)]
    pub fn get(&self, arrival: Direction, neighbours: u8) -> u8 {
        self.0[arrival as usize][usize::from(neighbours)]
    }
}

/// The successor tables of one set of moves.
pub struct Movement {
    /// Canonical successors. On a map with weights only those of [`Direction::None`], all legal
    /// steps, apply.
    pub canonical: SuccessorTable,
    /// The set of primary directions.
    pub primary: u8,
}

/// The set of the four diagonal directions.
const DIAGONALS: u8 = 0xF0;

/// For 0, 1 and 2 walls beside a diagonal: whether it is a move.
type Diagonals = [bool; 3];

static STRAIGHT: Movement = Movement::derive([false, false, false]);
static STRAIGHT_AND_SQUEEZE: Movement = Movement::derive([false, false, true]);
static NEVER: Movement = Movement::derive([true, false, false]);
static ONE_WALL: Movement = Movement::derive([true, true, false]);
static ALWAYS: Movement = Movement::derive([true, true, true]);

impl Movement {
    /// The tables for `rules`, on a map that is `uniform` or not.
    pub fn of(rules: Rules, uniform: bool) -> &'static Self {
        let metric = rules.metric();
        let diagonals_save_nothing = uniform && metric.diagonal == 2 * metric.straight;
        match (rules.moves, rules.corners, diagonals_save_nothing) {
            (crate::Moves::Four, ..) | (_, Corners::Never | Corners::OneWall, true) => &STRAIGHT,
            (_, Corners::Always, true) => &STRAIGHT_AND_SQUEEZE,
            (_, Corners::Never, false) => &NEVER,
            (_, Corners::OneWall, false) => &ONE_WALL,
            (_, Corners::Always, false) => &ALWAYS,
        }
    }

    /// The legal steps from a cell with these `neighbours`.
    #[inline(always)]
    pub fn legal(&self, neighbours: u8) -> u8 {
        self.canonical.get(Direction::None, neighbours)
    }

    /// Whether diagonals are the primary directions. If not, the horizontal ones are.
    #[inline(always)]
    pub fn is_diagonal_first(&self) -> bool {
        self.primary & Direction::SouthEast.bit() != 0
    }

    /// Whether no diagonal is ever a move.
    pub fn is_straight_only(&self) -> bool {
        std::ptr::eq(self, &raw const STRAIGHT)
    }

    /// The canonical successors in open ground: none after a step that open ground does not use.
    #[inline]
    pub fn natural(&self, arrival: Direction) -> u8 {
        if self.legal(u8::MAX) & arrival.bit() == 0 {
            0
        } else {
            self.canonical.get(arrival, u8::MAX)
        }
    }

    /// Whether arriving at a cell with these `neighbours` forces a turn, which makes it a *jump
    /// point*.
    #[inline]
    pub fn is_forced(&self, arrival: Direction, neighbours: u8) -> bool {
        self.canonical.get(arrival, neighbours) & !self.natural(arrival) != 0
    }

    /// The set of secondary directions.
    pub fn secondary(&self) -> u8 {
        self.legal(u8::MAX) & !self.primary
    }

    /// The two secondary directions that branch off a primary one: to its left, then to its right.
    pub fn branches(&self, primary: Direction) -> [Direction; 2] {
        let (dx, dy) = primary.delta();
        let forward = i32::from(self.is_diagonal_first());
        [1, -1].map(|side| Direction::toward(forward * dx + side * dy, forward * dy - side * dx))
    }

    /// The canonical way across open ground: a primary run, then a secondary run, as directions and
    /// step counts.
    #[inline(always)]
    pub fn runs(&self, dx: i32, dy: i32) -> [(Direction, u32); 2] {
        let (run_x, run_y) = if self.is_diagonal_first() {
            let diagonal = dx.abs().min(dy.abs());
            (diagonal * dx.signum(), diagonal * dy.signum())
        } else {
            (dx, 0)
        };
        [(run_x, run_y), (dx - run_x, dy - run_y)].map(|(x, y)| {
            (
                Direction::toward(x, y),
                x.unsigned_abs().max(y.unsigned_abs()),
            )
        })
    }

    /// The cell where the canonical way from `from` to `to` changes from its primary run to its
    /// secondary one.
    #[inline(always)]
    pub fn bend(&self, from: Cell, to: Cell) -> Cell {
        let (dx, dy) = from.offset_to(to);
        let [(direction, steps), _] = self.runs(dx, dy);
        from.moved(direction, steps)
    }

    const fn derive(diagonals: Diagonals) -> Self {
        let primary = if diagonals[0] {
            DIAGONALS
        } else {
            Direction::East.bit() | Direction::West.bit()
        };
        let mut canonical = [[0; 256]; 9];
        let mut neighbours = 0;
        while neighbours < 256 {
            let block = Block::new(neighbours as u8, diagonals);
            let legal = block.steps[Direction::None as usize];
            canonical[8][neighbours] = legal;
            let mut arrival = 0;
            while arrival < 8 {
                let from = Direction::ALL[arrival].opposite();
                let near = from.bit() | block.steps[from as usize];
                let reordered = block.reordered(from, primary);
                canonical[arrival][neighbours] = legal & !near & !reordered;
                arrival += 1;
            }
            neighbours += 1;
        }
        Self {
            canonical: SuccessorTable(canonical),
            primary,
        }
    }
}

/// The legal steps within a 3x3 block whose centre is floor. Cells are named by their direction
/// from the centre.
struct Block {
    /// For each cell, the outer cells that it reaches in one step.
    steps: [u8; 9],
    /// Those that it reaches by a straight step.
    straight_steps: [u8; 9],
    /// Those that it reaches by a vertical step.
    vertical_steps: [u8; 9],
}

impl Block {
    const fn new(neighbours: u8, diagonals: Diagonals) -> Self {
        const fn wall(neighbours: u8, x: i32, y: i32) -> bool {
            (x != 0 || y != 0) && neighbours & Direction::toward(x, y).bit() == 0
        }
        let mut block = Self {
            steps: [0; 9],
            straight_steps: [0; 9],
            vertical_steps: [0; 9],
        };
        let mut pair = 0;
        while pair < 9 * 8 {
            let (from, to) = (pair / 8, Direction::ALL[pair % 8]);
            pair += 1;
            let (x, y) = if from == 8 {
                (0, 0)
            } else {
                Direction::ALL[from].delta()
            };
            let (to_x, to_y) = to.delta();
            let (dx, dy) = ((to_x - x).abs(), (to_y - y).abs());
            if neighbours & to.bit() == 0 {
                continue;
            }
            if dx + dy == 1 {
                block.steps[from] |= to.bit();
                block.straight_steps[from] |= to.bit();
                block.vertical_steps[from] |= to.bit() * dy as u8;
            } else if dx == 1 && dy == 1 {
                let walls = wall(neighbours, x, to_y) as usize + wall(neighbours, to_x, y) as usize;
                block.steps[from] |= to.bit() * diagonals[walls] as u8;
            }
        }
        block
    }

    /// Rule 2: the primary steps from the centre that `from` can replace by two that end in a
    /// secondary step.
    const fn reordered(&self, from: Direction, primary: u8) -> u8 {
        let diagonal_first = primary & DIAGONALS != 0;
        let (first_steps, last_steps) = if diagonal_first {
            (&self.steps, &self.straight_steps)
        } else {
            (&self.straight_steps, &self.vertical_steps)
        };
        let (mut reached, mut via) = (0, 0);
        while via < 8 {
            if first_steps[from as usize] & (1 << via) != 0 {
                reached |= last_steps[via];
            }
            via += 1;
        }
        reached & primary
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{East, North, NorthEast, NorthWest, South};
    use super::*;

    #[test]
    fn open_ground_keeps_only_natural_successors() {
        assert_eq!(NEVER.natural(East), East.bit());
        assert_eq!(
            NEVER.natural(NorthEast),
            North.bit() | East.bit() | NorthEast.bit()
        );
        assert_eq!(
            STRAIGHT.natural(East),
            East.bit() | North.bit() | South.bit()
        );
        assert_eq!(STRAIGHT.natural(North), North.bit());
    }

    #[test]
    fn a_wall_behind_forces_a_turn() {
        assert_eq!(
            NEVER.canonical.get(East, !NorthWest.bit()),
            East.bit() | North.bit() | NorthEast.bit()
        );
        assert_eq!(
            ALWAYS.canonical.get(East, !North.bit()),
            East.bit() | NorthEast.bit()
        );
    }
}
