//! The A* of the `pathfinding` crate, which is what a Rust user would otherwise pick.

use grid_core::prelude::*;
use grid_core::search::{Cell, Flow};
use grid_core::{
    Abilities, Expansion, Map, Moves, Observer, Passage, Path, Point, Solver, Unsupported, Weights,
};
use grid_textbook::PeakMemory;

pub(super) const NAME: &str = "pathfinding";

const STEPS: [(i32, i32); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];
/// The crate keeps a hash, a node, a parent and a cost for each cell reached, and an index to find
/// them.
const BYTES_PER_NODE: usize = 40;

/// The crate's sums are not checked. No step on a map of whole thousandths costs more ticks than
/// this.
const DEAREST_STEP: u64 = 1 << 47;

/// As its documentation suggests: `(i32, i32)` nodes, integer costs, and successors from an
/// iterator.
pub(super) struct PathfindingCrate;

impl Solver for PathfindingCrate {
    type Searcher = PeakMemory;

    const ABILITIES: Abilities = Abilities::new(Weights::Any).with_topology();

    fn prepare(map: &Map) -> Result<Self, Unsupported> {
        let heaviest = map.grid().weight_unit().count(map.grid().heaviest());
        let is_safe = heaviest.saturating_mul(map.rules().metric().diagonal) <= DEAREST_STEP
            && map
                .grid()
                .topology()
                .links()
                .iter()
                .all(|link| map.link_ticks(link.cost) <= DEAREST_STEP);
        if is_safe {
            Ok(Self)
        } else {
            Err("its sums could overflow under these weights".into())
        }
    }

    fn search<O: Observer>(
        &self,
        map: &Map,
        peak: &mut PeakMemory,
        (start, goal): (Point, Point),
        path: &mut Path,
        observer: &mut O,
    ) -> Option<u64> {
        if !map.is_plain() {
            return search_edges(map, peak, (start, goal), path, observer);
        }
        let (grid, rules) = (map.grid(), map.rules());
        let (metric, steps) = (
            rules.metric(),
            &STEPS[..if rules.moves == Moves::Four { 4 } else { 8 }],
        );
        let (unit, is_whole) = (grid.weight_unit(), grid.has_whole_thousandths());
        let units = move |weight: grid_core::Weight| {
            if is_whole {
                weight.thousandths()
            } else {
                unit.count(weight)
            }
        };
        let least = metric.scaled(units(map.grid().lightest()));
        let point = |(x, y): (i32, i32)| (x as usize, y as usize);
        let mut expanded = 0;
        let successors = |&(x, y): &(i32, i32)| {
            if O::ACTIVE {
                expanded += 1;
                observer.expand(Expansion {
                    cell: point((x, y)),
                    g: 0,
                    h: 0,
                });
            }
            steps.iter().filter_map(move |&(dx, dy)| {
                let (next, is_diagonal) = ((x + dx, y + dy), dx != 0 && dy != 0);
                let wall = |cell| grid.is_wall(point(cell));
                if wall(next)
                    || (is_diagonal
                        && !rules.allows_diagonal_past(
                            usize::from(wall((x + dx, y))) + usize::from(wall((x, y + dy))),
                        ))
                {
                    return None;
                }
                Some((
                    next,
                    if is_diagonal {
                        metric.diagonal
                    } else {
                        metric.straight
                    } * units(grid.weight(point(next))),
                ))
            })
        };
        let first = (start.0 as i32, start.1 as i32);
        let found = pathfinding::prelude::astar(
            &first,
            successors,
            |&cell| least.distance(point(cell), goal),
            |&cell| point(cell) == goal,
        );
        peak.note(expanded * BYTES_PER_NODE);
        let (cells, ticks) = found?;
        cells.into_iter().for_each(|cell| path.push(point(cell)));
        Some(ticks)
    }
}

/// On a map with barriers, links or hexagons, the crate is given the map's own table of steps, and
/// the tightest estimate that needs no search.
fn search_edges(
    map: &Map,
    peak: &mut PeakMemory,
    (start, goal): (Point, Point),
    path: &mut Path,
    observer: &mut impl Observer,
) -> Option<u64> {
    let (passage, least) = (Passage::from(map), map.search_metric());
    let on_foot = |cell| match map.grid().topology().hexagons() {
        Some(layout) => least.straight * layout.distance(cell, goal),
        None => least.distance(cell, goal),
    };
    let (by_links, mut expanded) = (map.least_by_links(on_foot), 0);
    let point = |node: u32| Cell::from_bits(node).point();
    let successors = |&node: &u32| {
        expanded += 1;
        observer.expand(Expansion {
            cell: point(node),
            g: 0,
            h: 0,
        });
        passage
            .edges(point(node), Flow::Outward)
            .map(|edge| (Cell::new(edge.other).bits(), edge.ticks))
    };
    let found = pathfinding::prelude::astar(
        &Cell::new(start).bits(),
        successors,
        |&node| on_foot(point(node)).min(by_links),
        |&node| point(node) == goal,
    );
    peak.note(expanded * BYTES_PER_NODE);
    let (nodes, ticks) = found?;
    path.push(start);
    for pair in nodes.windows(2) {
        path.go_to(
            point(pair[1]),
            passage.is_jump(point(pair[0]), point(pair[1])),
        );
    }
    Some(ticks)
}
