//! Theta*: A* on the cells, in which a cell may take its neighbour's parent if it can see it.
//!
//! It is **not exact**. A cell has one parent, chosen among its neighbours' before the rest of the
//! way is known, so a path can bend where no wall is. It is here as the search that most people
//! would write, to compare with.
//!
//! It is by Nash, Daniel, Koenig and Felner (2007).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use grid_core::any_angle::{Position, Spot, is_clear, ticks_of, write_path};

use grid_core::prelude::*;
use grid_core::{
    Abilities, Backend, Edit, Expansion, Map, Observer, Path, Point, Request, SolverInfo, Stride,
    Trace, Unsupported, Workspace, observed,
};

/// The `theta` solver.
pub const THETA: SolverInfo = SolverInfo {
    reference: true,
    is_exact: |_, _| false,
    ..SolverInfo::new("theta", Abilities::ANY_ANGLE, |_, _, _| Ok(Box::new(Theta)))
};

struct Theta;

impl Backend for Theta {
    fn search(
        &self,
        map: &Map,
        _: &mut Workspace,
        request: &Request,
        path: &mut Path,
        trace: Option<&mut Trace>,
    ) -> Option<u64> {
        let ends @ [start, goal] = request.spots();
        let sees =
            |from, to| is_clear(map.rules().moves, from, to, |cell| map.grid().is_wall(cell));
        if sees(start, goal) {
            return Some(write_path(ends, [], path));
        }
        // An end between the cells can always go by its own cell.
        let mut cells = observed!(trace, observer => search(map, request.ends(), observer))?;
        if cells.len() > 1 && sees(start, cells[1].into()) {
            cells.remove(0);
        }
        if cells.len() > 1 && sees(cells[cells.len() - 2].into(), goal) {
            cells.pop();
        }
        Some(write_path(ends, cells, path))
    }

    fn follow(&mut self, _: &Map, _: &Edit) -> Result<(), Unsupported> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    parent: Point,
    is_closed: bool,
}

/// The waypoints from one cell to another.
fn search(
    map: &Map,
    (start, goal): (Point, Point),
    observer: &mut impl Observer,
) -> Option<Vec<Point>> {
    let length = |from: Point, to: Point| ticks_of(Position::from(from).distance(to.into()));
    let mut nodes = HashMap::from([(
        start,
        Node {
            cost: 0,
            parent: start,
            is_closed: false,
        },
    )]);
    let mut open = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((_, cell))) = open.pop()
        && !observer.gives_up()
    {
        if cell == goal {
            let mut cells: Vec<Point> = std::iter::successors(Some(goal), |cell| {
                (*cell != start).then(|| nodes[cell].parent)
            })
            .collect();
            cells.reverse();
            return Some(cells);
        }
        let node = nodes.get_mut(&cell)?;
        if std::mem::replace(&mut node.is_closed, true) {
            continue;
        }
        let parent = node.parent;
        observer.expand(Expansion {
            cell,
            g: node.cost,
            h: length(cell, goal),
        });
        for (Stride { to: next, .. }, _) in map.strides_from(cell) {
            let known = nodes.get(&next).copied();
            if known.is_some_and(|known| known.is_closed) {
                continue;
            }
            let is_in_sight =
                is_clear(map.rules().moves, Spot::from(parent), next.into(), |cell| {
                    map.grid().is_wall(cell)
                });
            let parent = if is_in_sight { parent } else { cell };
            let cost = nodes[&parent].cost + length(parent, next);
            if known.is_none_or(|known| cost < known.cost) {
                nodes.insert(
                    next,
                    Node {
                        cost,
                        parent,
                        is_closed: false,
                    },
                );
                open.push(Reverse((cost + length(next, goal), next)));
                observer.push();
            }
        }
    }
    None
}
