//! The reachable cells that are closest to a goal which cannot be reached.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::Rect;
use grid_core::prelude::*;
use grid_core::search::Cell;

use super::goal_set::GoalSet;
use super::task::Task;

/// A part of the map with no longer side is read cell by cell, and counts as one expansion.
const SQUARE_SIDE: usize = 16;

/// Halves the map again and again, taking the part nearest a goal first. So no cell is read twice,
/// however many goals are near it, and the scan can stop and go on.
#[derive(Clone, Debug)]
pub(super) struct ClosestScan {
    goals: GoalSet,
    unread: BinaryHeap<Reverse<(u64, Rect)>>,
    /// The least distance so far, and the cells at that distance.
    least: u64,
    cells: Vec<Cell>,
}

impl ClosestScan {
    pub(super) fn new(task: &Task) -> Self {
        let map = task.map();
        let goals = GoalSet::new(
            task.goals.iter().copied().map(Cell::new).collect(),
            map.metric(),
            map.grid().topology().hexagons(),
        );
        let least = goals.distance(Rect::new(task.start, 1, 1));
        Self {
            goals,
            unread: [Reverse((0, map.grid().bounds()))].into(),
            least,
            cells: Vec::new(),
        }
    }

    /// Goes on while `budget` lasts. When it is done, it gives the closest cells row by row.
    pub(super) fn advance(&mut self, task: &Task, budget: &mut u64) -> Option<Vec<Cell>> {
        let mut region = task.map().reach(task.start);
        while let Some(&Reverse((distance, part))) = self.unread.peek()
            && distance <= self.least
        {
            if part.width.max(part.height) > SQUARE_SIDE {
                self.unread.pop();
                self.unread
                    .extend(halves(part).map(|half| Reverse((self.goals.distance(half), half))));
                continue;
            }
            *budget = budget.checked_sub(1)?;
            self.unread.pop();
            part.cells()
                .filter(|&cell| region.contains(cell) && !task.passage.is_wall(cell))
                .for_each(|cell| self.consider(cell));
        }
        self.cells.sort_unstable();
        Some(std::mem::take(&mut self.cells))
    }

    fn consider(&mut self, cell: grid_core::Point) {
        let distance = self.goals.distance(Rect::new(cell, 1, 1));
        if distance < self.least {
            self.least = distance;
            self.cells.clear();
        }
        if distance == self.least {
            self.cells.push(Cell::new(cell));
        }
    }
}

fn halves(rect: Rect) -> [Rect; 2] {
    let Rect {
        x,
        y,
        width,
        height,
    } = rect;
    if width > height {
        [
            Rect {
                width: width / 2,
                ..rect
            },
            Rect {
                x: x + width / 2,
                width: width - width / 2,
                ..rect
            },
        ]
    } else {
        [
            Rect {
                height: height / 2,
                ..rect
            },
            Rect {
                y: y + height / 2,
                height: height - height / 2,
                ..rect
            },
        ]
    }
}
