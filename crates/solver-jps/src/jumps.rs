use grid_core::moves::{Direction, Movement};
use grid_core::prelude::*;
use grid_core::search::{Cell, Frontier, Goal, Node, Successors};
use grid_core::{Map, Metric, Observer};

use crate::goals::JumpGoals;
use crate::links::{GOAL, Link, Links};
use crate::table::JumpTable;

/// An expanded node, kept to recover the path. `parent` is an index into the same list.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) cell: Cell,
    pub(crate) parent: u32,
}

/// The successors of jump point search. A node's record is its port, and its parent is a [`Visit`].
pub(crate) struct Jumps<'a, G> {
    map: &'a Map,
    table: &'a JumpTable,
    movement: &'static Movement,
    metric: Metric,
    goals: G,
    links: &'a mut Links,
    trail: &'a mut Vec<Visit>,
}

impl<'a, G: JumpGoals> Jumps<'a, G> {
    pub(crate) fn new(
        map: &'a Map,
        table: &'a JumpTable,
        goals: G,
        links: &'a mut Links,
        trail: &'a mut Vec<Visit>,
    ) -> Self {
        Self {
            map,
            table,
            movement: map.movement(),
            metric: map.search_metric(),
            goals,
            links,
            trail,
        }
    }

    /// Whether a walk from `from` draws level with the goal, and the run from there reaches it.
    #[inline(always)]
    fn sees_goal(&self, from: Cell, walked: &[u8; 9], goal: Cell) -> bool {
        let (dx, dy) = from.offset_to(goal);
        let [(primary, steps), (secondary, rest)] = self.movement.runs(dx, dy);
        steps <= walked[primary as usize].into()
            && rest
                <= self
                    .table
                    .entry(from.moved(primary, steps).index(self.table.stride))
                    .run(secondary)
                    .steps()
    }
}

impl<G: JumpGoals> Successors for Jumps<'_, G> {
    #[inline(always)]
    fn slot(&self, node: &Node) -> usize {
        self.links.port(node.record).slot as usize
    }

    #[inline(always)]
    fn expand(&mut self, node: Node, frontier: &mut Frontier<impl Goal, impl Observer>) {
        let (port, parent, visit) = (node.record, node.parent, self.trail.len() as u32);
        self.trail.push(Visit {
            cell: node.cell,
            parent,
        });
        if !self.links.is_current(port, self.table) {
            frontier
                .observer
                .scan(self.links.update(self.map, self.table, port));
            frontier.grow(self.links.slots());
        }
        let port = self.links.port(port);
        let links = self.links.of(port);
        frontier.observer.scan(links.len() as u64);
        for &Link { cell, port, slot } in links {
            let cost = node.cost + self.metric.between(node.cell, cell);
            frontier.offer(
                slot as usize,
                Node {
                    cost,
                    cell,
                    arrival: Direction::None,
                    record: port,
                    parent: visit,
                },
            );
        }
        for goal in self.goals.worth_a_look(node.cell, &port.walked) {
            if !self.sees_goal(node.cell, &port.walked, goal) {
                continue;
            }
            let cost = node.cost + self.metric.between(node.cell, goal);
            frontier.offer(
                GOAL as usize,
                Node {
                    cost,
                    cell: goal,
                    arrival: Direction::None,
                    record: GOAL,
                    parent: visit,
                },
            );
        }
    }
}
