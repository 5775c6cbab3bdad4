use std::ops::Range;

use grid_core::prelude::*;
use grid_core::search::Cell;
use grid_core::{Expansion, Map, Observer, Path, Point, Searcher, bytes_of};

use crate::{HUB_BITS, HUB_MASK, Hub, index_metric};

const FAR: u64 = u64::MAX / 2;

/// An end's way to one of its ports.
#[derive(Clone, Copy)]
// The same size on every platform, for the memory counters.
#[repr(align(8))]
pub(crate) struct Join {
    distance: u64,
    pub(crate) cell: Cell,
    first: u32,
    end: u32,
}

impl Join {
    pub(crate) fn label(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

/// The three cases of the crate's documentation. Numbers are indices into the start's and the
/// goal's joins.
#[derive(Clone, Copy)]
enum Via {
    Nothing,
    Port(usize),
    Hub(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Route {
    distance: u64,
    via: Via,
}

impl Route {
    pub(crate) fn ticks(self, map: &Map) -> u64 {
        (self.distance >> index_metric(map).1.trailing_zeros()) * map.ticks_per_search_unit()
    }
}

/// The scratch memory of [`Hub`].
#[derive(Default)]
pub(crate) struct HubSearcher {
    pub(crate) joins: [Vec<Join>; 2],
    /// For each hub by rank: the start's distance to it above the join that gives it. [`FAR`]
    /// between queries.
    from_start: Vec<u64>,
    /// The rank of the best route's hub.
    best_hub: u64,
    /// The start's join that leads to that hub.
    best_join: usize,
    pub(crate) waypoints: Vec<Cell>,
}

impl Searcher for HubSearcher {
    fn memory_bytes(&self) -> usize {
        self.joins.iter().map(bytes_of).sum::<usize>()
            + bytes_of(&self.from_start)
            + bytes_of(&self.waypoints)
    }
}

impl HubSearcher {
    #[inline]
    pub(crate) fn route<O: Observer>(
        &mut self,
        hub: &Hub,
        map: &Map,
        ends: (Point, Point),
        observer: &mut O,
    ) -> Option<Route> {
        let (movement, (metric, scale)) = (map.movement(), index_metric(map));
        let ends @ [start, goal] = [Cell::new(ends.0), Cell::new(ends.1)];
        if hub.lines.is_direct(movement, start, None, goal) {
            return Some(Route {
                distance: metric.between(start, goal),
                via: Via::Nothing,
            });
        }

        let mut clearances = [0; 9];
        for (joins, end) in self.joins.iter_mut().zip(ends) {
            joins.clear();
            clearances = hub.lines.for_each_stop(movement, end, |port, _, _| {
                let join = hub.join(port as usize, 0);
                joins.push(Join {
                    distance: metric.between(end, join.cell),
                    ..join
                });
            });
        }
        if O::ACTIVE {
            let ticks = |length: u64| length / scale * map.ticks_per_search_unit();
            let mut spare = Self::default();
            let sides = [false, true].into_iter().zip(&self.joins);
            for (
                is_by_goal,
                &Join {
                    cell, first, end, ..
                },
            ) in sides
                .flat_map(|(is_by_goal, joins)| joins.iter().map(move |join| (is_by_goal, join)))
            {
                // The query never learns what a corner by the goal costs from the start, so that is
                // looked up for whoever watches.
                let ends = (start.point(), cell.point());
                let route = is_by_goal.then(|| spare.route(hub, map, ends, &mut ()));
                let length = route
                    .flatten()
                    .map_or(metric.between(start, cell), |route| route.distance);
                let (g, h) = (ticks(length), ticks(metric.between(cell, goal)));
                observer.expand(Expansion {
                    cell: cell.point(),
                    g,
                    h,
                });
                observer.scan((end - first).into());
            }
        }

        let mut best = self.merge_labels(hub);
        for (index, join) in self.joins[0].iter().enumerate() {
            let distance = join.distance + metric.between(join.cell, goal);
            if distance <= best.distance
                && hub
                    .lines
                    .is_direct(movement, goal, Some(&clearances), join.cell)
            {
                best = Route {
                    distance,
                    via: Via::Port(index),
                };
            }
        }
        (best.distance < FAR >> HUB_BITS).then_some(best)
    }

    /// Scatters the labels of the start's ports by hub, and scans those of the goal's.
    #[inline(always)]
    fn merge_labels(&mut self, hub: &Hub) -> Route {
        let [from, to] = &self.joins;
        // A power of two, so that masking a rank proves it in bounds.
        let size = hub.hubs.next_power_of_two();
        if self.from_start.len() < size {
            self.from_start.resize(size, FAR);
        }
        let (table, rank) = (&mut self.from_start[..size], |entry: u64| {
            entry as usize & (size - 1)
        });

        // Each label is a cache miss. Reading them all now, with no branch between, overlaps the
        // misses.
        let touch = |join: &Join| {
            [join.first, join.end.wrapping_sub(1)]
                .map(|at| hub.entries.get(at as usize).map_or(0, |&entry| entry))
        };
        std::hint::black_box(
            from.iter()
                .chain(to)
                .flat_map(touch)
                .fold(0, |all, entry| all ^ entry),
        );

        for (index, join) in from.iter().enumerate() {
            let offset = join.distance << HUB_BITS | index as u64;
            for &entry in &hub.entries[join.label()] {
                let slot = &mut table[rank(entry)];
                *slot = (*slot).min((entry & !HUB_MASK) + offset);
            }
        }
        // The sum's low bits are the hub's rank.
        let (mut best, mut goal_join) = (u64::MAX, 0);
        for (index, join) in to.iter().enumerate() {
            let sums = hub.entries[join.label()]
                .iter()
                .map(|&entry| (table[rank(entry)] & !HUB_MASK) + entry);
            let least = sums
                .min()
                .map_or(u64::MAX, |sum| sum + (join.distance << HUB_BITS));
            (best, goal_join) = if least < best {
                (least, index)
            } else {
                (best, goal_join)
            };
        }
        (self.best_hub, self.best_join) =
            (best & HUB_MASK, (table[rank(best)] & HUB_MASK) as usize);
        for join in from {
            for &entry in &hub.entries[join.label()] {
                table[rank(entry)] = FAR;
            }
        }
        Route {
            distance: best >> HUB_BITS,
            via: Via::Hub(goal_join),
        }
    }

    /// Where the ways to the best hub begin among the trails: the start's, and that of the goal's `join`.
    #[inline(always)]
    fn halves(&self, hub: &Hub, join: usize) -> [u32; 2] {
        [self.joins[0][self.best_join], self.joins[1][join]].map(|join| {
            let before = hub.entries[join.label()]
                .iter()
                .filter(|&entry| entry & HUB_MASK < self.best_hub)
                .count();
            hub.entry_trails
                .get(join.first as usize + before)
                .map_or(u32::MAX, |&trail| trail)
        })
    }

    /// Those of the shortest route between the joins, if there is one.
    pub(crate) fn by_the_best_hub(&mut self, hub: &Hub) -> Option<[u32; 2]> {
        match self.merge_labels(hub) {
            Route {
                distance,
                via: Via::Hub(join),
            } if distance < FAR >> HUB_BITS => Some(self.halves(hub, join)),
            _ => None,
        }
    }

    /// Writes the waypoints of the `route` that was just found.
    #[inline]
    pub(crate) fn unpack(
        &mut self,
        hub: &Hub,
        map: &Map,
        ends: (Point, Point),
        route: Route,
        path: &mut Path,
    ) {
        let movement = map.movement();
        let (start, goal) = (Cell::new(ends.0), Cell::new(ends.1));
        let mut push = |cell: Cell| path.push(cell.point());
        push(start);
        match route.via {
            Via::Nothing => push(movement.bend(start, goal)),
            Via::Port(join) => {
                let port = self.joins[0][join].cell;
                [movement.bend(start, port), port, movement.bend(goal, port)]
                    .into_iter()
                    .for_each(push);
            }
            Via::Hub(join) => {
                let (from, to) = (self.joins[0][self.best_join], self.joins[1][join]);
                let [first_half, second_half] = self.halves(hub, join);
                let trail = |at| hub.trail(at);
                push(movement.bend(start, from.cell));
                self.waypoints.clear();
                self.waypoints.extend(trail(second_half));
                append(path, trail(first_half));
                append(path, self.waypoints.iter().rev().copied());
                path.push(movement.bend(goal, to.cell).point());
            }
        }
        path.push(goal.point());
    }
}

/// Adds a trail. Only where it meets the path can a waypoint fail to be a turn.
#[inline(always)]
fn append(path: &mut Path, trail: impl Iterator<Item = Cell>) {
    let mut points = trail.map(Cell::point);
    points.by_ref().take(2).for_each(|point| path.push(point));
    path.extend_turns(points);
}

impl Hub {
    #[inline(always)]
    pub(crate) fn join(&self, port: usize, distance: u64) -> Join {
        Join {
            distance,
            cell: self.ports[port].cell(),
            first: self.ports[port].link(),
            end: self.ports[port + 1].link(),
        }
    }

    /// The waypoints from the one `at` some place to their hub.
    #[inline(always)]
    pub(crate) fn trail(&self, mut at: u32) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let waypoint = *self.trails.get(at as usize)?;
            at = waypoint.link();
            Some(waypoint.cell())
        })
    }
}
