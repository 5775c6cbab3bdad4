//! A search by single steps with a slot for every cell, which serves every map.

use super::best_first::{Search, Status};
use super::goal::Goal;
use super::successors::{AnyEdges, Canonical, Rows, Weighted};
use super::trace::Trail;
use crate::ground::cell::Cell;
use crate::prelude::*;
use crate::walking::passage::Flow;
use crate::{Map, Observer, Path};

impl Search {
    /// Searches by single steps until the goal is settled.
    #[inline(always)]
    pub fn run_steps(
        &mut self,
        map: &Map,
        flow: Flow,
        goal: &mut impl Goal,
        observer: &mut impl Observer,
    ) -> Status {
        let grid = map.grid();
        if map.is_pruned() {
            return self.run(
                map,
                &mut Canonical::new(map, Rows::new(map)),
                goal,
                observer,
            );
        }
        let Some(weights) = grid.weights().filter(|_| map.is_plain()) else {
            return self.run_edges(map, flow, goal, observer);
        };
        macro_rules! run {
            ($inward:literal, $thousandths:literal) => {
                self.run(
                    map,
                    &mut Weighted::<$inward, $thousandths>::new(map, weights),
                    goal,
                    observer,
                )
            };
        }
        match (flow, grid.has_whole_thousandths()) {
            (Flow::Outward, true) => run!(false, true),
            (Flow::Outward, false) => run!(false, false),
            (Flow::Inward, true) => run!(true, true),
            (Flow::Inward, false) => run!(true, false),
        }
    }

    /// It stays out of line, so that it does not weigh on the loops for plain maps.
    #[inline(never)]
    fn run_edges(
        &mut self,
        map: &Map,
        flow: Flow,
        goal: &mut impl Goal,
        observer: &mut impl Observer,
    ) -> Status {
        self.run(
            map,
            &mut AnyEdges {
                slots: Rows::new(map),
                passage: map.into(),
                flow,
            },
            goal,
            observer,
        )
    }

    /// Writes the way between a reached cell and the search's beginning into `path`, in the order
    /// of `flow`.
    pub fn trace_steps(&self, map: &Map, flow: Flow, cell: Cell, path: &mut Path) {
        let cost_of = |cell: Cell| self.costs.get(cell.index(map.grid().width()));
        Trail::new(self, map.into(), flow, cost_of).write(cell, path);
    }
}
