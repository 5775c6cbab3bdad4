//! Working out a field by single steps.

use std::collections::BTreeMap;

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::search::{Cell, Flow, Goal, Node, PagedSearcher, Search, Status};
use grid_core::{Error, Field, Map, Passage, Point, Searcher, Workspace, bytes_of};

use super::window::Window;

/// The field over the cells that could cost at most `most`, in the units that searches count in.
pub(super) fn field(
    passage: Passage,
    workspace: &mut Workspace,
    sources: &[Point],
    flow: Flow,
    most: u64,
) -> Result<(Window, Field), Error> {
    let map = passage.map;
    let radius = usize::try_from(most / map.search_metric().straight).unwrap_or(usize::MAX);
    // Whatever is in range lies within that many steps of a source, or of a link that was taken.
    let window_for = |goal: &Everywhere| {
        let centres: Vec<Point> = sources.iter().chain(goal.jumps.keys()).copied().collect();
        Window::around(&centres, radius, map.grid())
    };
    let starts: Vec<Cell> = sources.iter().copied().map(Cell::new).collect();
    let mut goal = std::mem::take(workspace.searcher::<Everywhere>()).below(most + 1, map);
    let (status, window, field);
    if passage.blocked.is_some() {
        let searcher: &mut PagedSearcher = workspace.searcher();
        let mut no_limit = u64::MAX;
        searcher.begin(map, &starts, &goal);
        status = searcher.run(passage, flow, &mut goal, &mut (), &mut no_limit);
        window = window_for(&goal);
        field = goal.collect(map, &window, |cell, _| searcher.cost(Cell::new(cell)));
    } else {
        let searcher: &mut Search = workspace.searcher();
        searcher.begin(map, &starts, &goal);
        status = searcher.run_steps(map, flow, &mut goal, &mut ());
        window = window_for(&goal);
        field = goal.collect(map, &window, |_, index| searcher.costs.get(index));
    }
    *workspace.searcher() = goal;
    if status == Status::Overflowed {
        Err(Error::Overflow)
    } else {
        Ok((window, field))
    }
}

/// The goal that writes down the way back from every cell in range. Other cells keep what earlier
/// searches wrote.
#[derive(Default)]
struct Everywhere {
    bound: u64,
    width: usize,
    next_steps: Vec<Direction>,
    jumps: BTreeMap<Point, Point>,
}

impl Everywhere {
    fn below(mut self, bound: u64, map: &Map) -> Self {
        if self.next_steps.len() < map.grid().area() {
            self.next_steps = vec![Direction::South; map.grid().area()];
        }
        Self {
            bound,
            width: map.grid().width(),
            ..self
        }
    }

    /// Copying in order afterwards is quicker than scattering during the search. `cost_of` takes a
    /// cell and its index.
    fn collect(
        &mut self,
        map: &Map,
        window: &Window,
        cost_of: impl Fn(Point, usize) -> Option<u64>,
    ) -> Field {
        let (mut ticks, mut next_steps) = (
            Vec::with_capacity(window.len()),
            Vec::with_capacity(window.len()),
        );
        for (y, columns) in window.spans() {
            let row = y * self.width;
            next_steps.extend_from_slice(&self.next_steps[row..][columns.clone()]);
            let costs = columns.map(|x| cost_of((x, y), row + x).filter(|&cost| cost < self.bound));
            ticks.extend(costs.map(|cost| {
                cost.map_or(Field::UNREACHED, |cost| cost * map.ticks_per_search_unit())
            }));
        }
        Field {
            ticks,
            next_steps,
            jumps: std::mem::take(&mut self.jumps),
        }
    }
}

impl Searcher for Everywhere {
    fn memory_bytes(&self) -> usize {
        bytes_of(&self.next_steps)
    }
}

impl Goal for Everywhere {
    #[inline(always)]
    fn estimate(&self, _: Cell) -> u64 {
        0
    }

    #[inline(always)]
    fn bound(&self) -> u64 {
        self.bound
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node) -> bool {
        self.next_steps[node.cell.index(self.width)] = node.arrival.opposite();
        if let Some(end) = node.link_end() {
            self.jumps.insert(node.cell.point(), end.point());
        }
        node.cost < self.bound
    }
}
