use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::prelude::*;
use grid_core::{Grid, Point, Rules};

use crate::validate::{link_cost, step_cost};

const UNREACHED: u64 = u64::MAX;
const AROUND: [(isize, isize); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];

/// Dijkstra's algorithm with nothing clever in it. It keeps its memory between queries.
#[derive(Default)]
pub struct Oracle {
    costs: Vec<u64>,
    touched: Vec<u32>,
    lines: crate::any_angle::LineOracle,
}

impl Oracle {
    /// The cost in ticks of a shortest path between two floor cells.
    pub fn cost(
        &mut self,
        grid: &Grid,
        rules: Rules,
        (start, goal): (Point, Point),
    ) -> Option<u64> {
        if rules.is_any_angle() {
            // Steps tell sooner that there is no way at all.
            self.cost(grid, Rules::FOUR, (start, goal))?;
            return self.lines.cost(grid, rules, (start, goal));
        }
        self.run(grid, rules, start, Some(goal));
        Some(self.costs[grid.index(goal)]).filter(|&cost| cost != UNREACHED)
    }

    /// The cost by steps from `start` to each cell, row by row.
    pub fn costs_from(&mut self, grid: &Grid, rules: Rules, start: Point) -> Vec<Option<u64>> {
        self.run(grid, rules, start, None);
        self.costs
            .iter()
            .map(|&cost| (cost != UNREACHED).then_some(cost))
            .collect()
    }

    fn run(&mut self, grid: &Grid, rules: Rules, start: Point, goal: Option<Point>) {
        for index in self.touched.drain(..) {
            self.costs[index as usize] = UNREACHED;
        }
        self.costs.resize(grid.area(), UNREACHED);
        self.costs[grid.index(start)] = 0;
        self.touched.push(grid.index(start) as u32);
        // One integer orders by cost and carries the cell.
        let entry = |cost: u64, (x, y): Point| {
            Reverse(u128::from(cost) << 64 | (x as u128) << 32 | y as u128)
        };
        let mut heap = BinaryHeap::from([entry(0, start)]);
        while let Some(Reverse(key)) = heap.pop() {
            let (cost, cell) = (
                (key >> 64) as u64,
                ((key >> 32) as u32 as usize, key as u32 as usize),
            );
            if Some(cell) == goal {
                return;
            }
            if self.costs[grid.index(cell)] != cost {
                continue;
            }
            let mut relax = |next: Point, price: fn(&Grid, Rules, Point, Point) -> Option<u64>| {
                let known = if grid.contains(next) {
                    self.costs[grid.index(next)]
                } else {
                    0
                };
                if known > cost
                    && let Some(ticks) = price(grid, rules, cell, next)
                    && let cost = cost.saturating_add(ticks).min(UNREACHED - 1)
                    && cost < known
                {
                    self.costs[grid.index(next)] = cost;
                    self.touched
                        .extend((known == UNREACHED).then_some(grid.index(next) as u32));
                    heap.push(entry(cost, next));
                }
            };
            for (dx, dy) in AROUND {
                relax(
                    (
                        cell.0.wrapping_add_signed(dx),
                        cell.1.wrapping_add_signed(dy),
                    ),
                    step_cost,
                );
            }
            if !grid.topology().links().is_empty() {
                grid.topology()
                    .links()
                    .leaving(cell)
                    .for_each(|link| relax(link.to, link_cost));
            }
        }
    }
}
