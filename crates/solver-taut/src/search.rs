//! A* from the corners that the start sees to those that see the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::any_angle::{Position, ticks_of};
use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Expansion, Observer, Searcher, bytes_of};

use crate::graph::Graph;
use crate::landmarks::Bound;

/// The parent of the corners that are reached straight from the start.
const START: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    cost: f64,
    /// The length of the line to the goal if it sees that, and otherwise infinite.
    to_goal: f64,
    /// Below 0 until it is worked out.
    estimate: f32,
    parent: u32,
    /// The query that it belongs to.
    query: u32,
    is_open: bool,
}

const UNSEEN: Node = Node {
    cost: f64::INFINITY,
    to_goal: f64::INFINITY,
    estimate: -1.0,
    parent: START,
    query: 0,
    is_open: false,
};

/// Rounds to a multiple of 2⁻³⁰, so that sums are exact and ties do not depend on their order.
#[inline(always)]
fn rounded(length: f64) -> f64 {
    const SHIFT: f64 = (1 << 22) as f64;
    length + SHIFT - SHIFT
}

#[derive(Default)]
pub(crate) struct TautSearcher {
    nodes: Vec<Node>,
    query: u32,
    /// The bits of a key as an `f32`, above its corner.
    queue: BinaryHeap<Reverse<u64>>,
    last_corners: Vec<(u32, f64)>,
    way: Vec<Cell>,
}

impl Searcher for TautSearcher {
    fn memory_bytes(&self) -> usize {
        bytes_of(&self.nodes)
            + 8 * self.queue.capacity()
            + 16 * self.last_corners.capacity()
            + bytes_of(&self.way)
    }
}

/// One query.
struct Run<'a, O> {
    graph: &'a Graph,
    nodes: &'a mut [Node],
    query: u32,
    queue: &'a mut BinaryHeap<Reverse<u64>>,
    goal: Position,
    bound: Option<Bound<'a>>,
    /// The shortest path so far, by its last corner.
    best: (f64, u32),
    /// No greater key can lead to a path that is as short.
    limit: f64,
    error: f64,
    observer: &'a mut O,
}

impl TautSearcher {
    /// The corners of a shortest path between two positions that do not see each other.
    pub(crate) fn search(
        &mut self,
        graph: &Graph,
        start: Position,
        goal: Position,
        observer: &mut impl Observer,
    ) -> Option<&[Cell]> {
        if self.query == u32::MAX {
            *self = Self::default();
        }
        self.query += 1;
        self.nodes
            .resize(self.nodes.len().max(graph.vertices.len()), UNSEEN);
        self.queue.clear();
        self.last_corners.clear();
        observer.scan(graph.corners_seen_from(goal, |corner, length| {
            self.last_corners.push((corner, rounded(length)));
        }));
        for &(corner, to_goal) in &self.last_corners {
            self.nodes[corner as usize] = Node {
                to_goal,
                query: self.query,
                ..UNSEEN
            };
        }
        let landmarks = graph.landmarks();
        let mut run = Run {
            graph,
            nodes: &mut self.nodes,
            query: self.query,
            queue: &mut self.queue,
            goal,
            bound: landmarks
                .map(|landmarks| Bound::new(landmarks, self.last_corners.iter().copied())),
            best: (f64::INFINITY, START),
            limit: f64::MAX,
            error: landmarks.map_or(0.0, |landmarks| landmarks.error),
            observer,
        };
        let read = graph.corners_seen_from(start, |corner, length| {
            run.offer(corner, rounded(length), START);
        });
        run.observer.scan(read);
        run.finish(start);
        let (last, nodes) = (run.best.1, &self.nodes);
        let corners = std::iter::successors(Some(last), |&corner| {
            nodes.get(corner as usize).map(|node| node.parent)
        });
        self.way.clear();
        self.way.extend(
            corners
                .take_while(|&corner| corner != START)
                .map(|corner| graph.vertices[corner as usize].corner.cell),
        );
        self.way.reverse();
        (last != START).then_some(&self.way)
    }
}

impl<O: Observer> Run<'_, O> {
    /// The order in which corners win ties. The start comes first.
    fn place(&self, corner: u32) -> Option<Cell> {
        self.graph
            .vertices
            .get(corner as usize)
            .map(|vertex| vertex.corner.cell)
    }

    #[inline(always)]
    fn offer(&mut self, corner: u32, cost: f64, parent: u32) {
        let node = &mut self.nodes[corner as usize];
        if node.query != self.query {
            *node = Node {
                query: self.query,
                ..UNSEEN
            };
        }
        if cost >= node.cost {
            let rival = node.parent;
            if cost <= node.cost && self.place(parent) < self.place(rival) {
                self.nodes[corner as usize].parent = parent;
            }
            return;
        }
        (node.cost, node.parent) = (cost, parent);
        if node.estimate < 0.0 {
            let straight = Position::from(self.graph.vertices[corner as usize].corner.cell.point())
                .distance(self.goal);
            let by_landmarks = self.bound.as_ref().map_or(0.0, |bound| bound.from(corner));
            node.estimate = if by_landmarks > straight {
                by_landmarks
            } else {
                straight
            } as f32;
        }
        let (key, total) = (cost + f64::from(node.estimate), cost + node.to_goal);
        if key > self.limit {
            return;
        }
        node.is_open = true;
        self.queue.push(Reverse(
            u64::from((key as f32).to_bits()) << 32 | u64::from(corner),
        ));
        self.observer.push();
        if total < self.best.0
            || (total <= self.best.0
                && total.is_finite()
                && self.place(corner) < self.place(self.best.1))
        {
            self.best = (total, corner);
            self.limit = total * (1.0 + 4.0 * f64::from(f32::EPSILON)) + self.error;
        }
    }

    #[inline(always)]
    fn finish(&mut self, start: Position) {
        let graph = self.graph;
        while let Some(Reverse(entry)) = self.queue.pop()
            && f64::from(f32::from_bits((entry >> 32) as u32)) <= self.limit
        {
            let number = entry as u32;
            let node = &mut self.nodes[number as usize];
            if !std::mem::take(&mut node.is_open) {
                continue;
            }
            let (
                Node {
                    cost,
                    parent,
                    estimate,
                    ..
                },
                corner,
            ) = (*node, graph.vertices[number as usize].corner);
            if O::ACTIVE {
                self.observer.expand(Expansion {
                    cell: corner.cell.point(),
                    g: ticks_of(cost),
                    h: ticks_of(estimate.into()),
                });
            }
            let ([x, y], [from_x, from_y]) = (
                Position::from(corner.cell.point()).fine(),
                self.place(parent)
                    .map_or(start, |cell| cell.point().into())
                    .fine(),
            );
            let arrival = [x - from_x, y - from_y];
            let sides = corner.walls.sides(arrival);
            for (side, sign) in [(0, 1), (1, -1)]
                .into_iter()
                .filter(|&(side, _)| sides.has(side))
            {
                let ([across, down], edges) = (
                    arrival.map(|length| length * sign),
                    graph.edges(number, side),
                );
                self.observer.scan(edges.len() as u64);
                for edge in edges {
                    if across * i64::from(edge.offset[1]) >= down * i64::from(edge.offset[0]) {
                        self.offer(edge.to, cost + rounded(edge.length()), number);
                    }
                }
            }
        }
    }
}
