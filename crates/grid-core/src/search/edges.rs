//! Searching a map with barriers, links or hexagons. No step can be pruned there, and costs count
//! in ticks.

use std::collections::BTreeSet;

use super::node::Node;
use crate::cell::Cell;

use crate::passage::{Edge, Flow, Passage};
use crate::{Cost, Path, Point};

/// Gives `offer` each node that follows `node`.
#[inline(always)]
pub(super) fn each_successor(
    passage: Passage,
    flow: Flow,
    node: &Node,
    mut offer: impl FnMut(Node),
) {
    let after = |edge: Edge| {
        let cost = (node.cost + edge.ticks).min(Cost::MAX_TICKS + 1);
        Node::new(cost, Cell::new(edge.other), edge.direction)
    };
    for step in passage.steps(node.cell.point(), flow) {
        offer(after(step));
    }
    for link in passage.links(node.cell.point(), flow) {
        offer(after(link).by_link_from(node.cell));
    }
}

/// Writes the way between a reached cell and the search's beginning into `path`, in the order of
/// `flow`. It always takes the first edge that explains a cell's cost, so it depends on nothing but
/// the costs.
pub fn trace_edges(
    passage: Passage,
    flow: Flow,
    ticks_at: impl Fn(Point) -> Option<u64>,
    is_source: impl Fn(Point) -> bool,
    mut cell: Point,
    path: &mut Path,
) {
    let explains = |cell: Point, edge: &Edge| {
        let costs = ticks_at(edge.other).zip(ticks_at(cell));
        // Costs that are too large to hold are all kept as one, and lead nowhere.
        costs.is_some_and(|(before, cost)| {
            before <= Cost::MAX_TICKS && (before + edge.ticks).min(Cost::MAX_TICKS + 1) <= cost
        })
    };
    let step_back = |cell| {
        passage
            .steps(cell, flow.reversed())
            .find(|step| explains(cell, step))
    };
    let links_back = |cell| {
        let links = passage
            .links(cell, flow.reversed())
            .filter(|link| explains(cell, link));
        links
            .map(|link| (link.other, ticks_at(link.other) < ticks_at(cell)))
            .collect()
    };
    path.push(cell);
    while !is_source(cell) {
        if let Some(step) = step_back(cell) {
            cell = step.other;
            path.push(cell);
        } else {
            cell = trace_links(
                cell,
                links_back,
                |cell| is_source(cell) || step_back(cell).is_some(),
                path,
            );
        }
    }
    if flow == Flow::Outward {
        path.reverse();
    }
}

/// Extends `path` back from `cell`, which was reached by a link, and returns its new end.
///
/// `links_back` lists the other ends of the links that explain a cell's cost, each with whether it
/// is cheaper. Links of cost 0 can form a ring, so this takes the fewest of them that lead to a
/// cheaper cell or to one that `has_way_on` without a link.
///
/// # Panics
///
/// If there is no such way.
pub fn trace_links(
    cell: Point,
    links_back: impl Fn(Point) -> Vec<(Point, bool)>,
    mut has_way_on: impl FnMut(Point) -> bool,
    path: &mut Path,
) -> Point {
    // Each cell that was met, with the place in this list of the one that it was met from.
    let (mut met, mut seen) = (vec![(cell, 0)], BTreeSet::from([cell]));
    for place in 0.. {
        let &(here, _) = met.get(place).expect("a reached cell has a way back");
        for (other, is_cheaper) in links_back(here) {
            if !seen.insert(other) {
                continue;
            }
            met.push((other, place));
            if is_cheaper || has_way_on(other) {
                let places =
                    std::iter::successors(Some(met.len() - 1), |&place| Some(met[place].1));
                let chain: Vec<usize> = places.take_while(|&place| place != 0).collect();
                chain
                    .into_iter()
                    .rev()
                    .for_each(|place| path.go_to(met[place].0, true));
                return other;
            }
        }
    }
    unreachable!("the list of cells is finite")
}
