//! What the search over blocks is used for.

use crate::lanes::{FAR, lesser};
use crate::layout::Block;
use crate::search::{Ends, Quest};
use crate::sweep::Sweep;
use crate::trace::Tracer;

/// The cheapest of some goals, and among equals the first.
pub(crate) struct Nearest<'a> {
    pub(crate) goals: &'a Ends,
    pub(crate) cost: f64,
    pub(crate) goal: u32,
    /// It is given the last costs of the goal's block, which saves sweeping that again.
    pub(crate) tracer: &'a mut Tracer,
}

impl Quest for Nearest<'_> {
    #[inline(always)]
    fn bound(&self) -> f64 {
        self.cost
    }

    #[inline(always)]
    fn wants_cells_of(&self, block: Block) -> bool {
        !self.goals.within(block).is_empty()
    }

    fn see(&mut self, block: Block, cells: &Sweep) {
        for goal in self.goals.within(block) {
            let cost = cells.cost(goal.place());
            if cost < FAR && (cost, goal.index) < (self.cost, self.goal) {
                (self.cost, self.goal) = (cost, goal.index);
            }
        }
        self.tracer.keep(block, cells);
    }
}

/// The cost of each of some goals, all of which can be reached.
pub(crate) struct Each<'a> {
    goals: &'a Ends,
    costs: &'a mut [f64],
    unreached: usize,
    bound: f64,
}

impl<'a> Each<'a> {
    pub(crate) fn new(goals: &'a Ends, costs: &'a mut [f64]) -> Self {
        costs.fill(FAR);
        Self {
            goals,
            unreached: costs.len(),
            costs,
            bound: FAR,
        }
    }
}

impl Quest for Each<'_> {
    fn bound(&self) -> f64 {
        self.bound
    }

    #[inline(always)]
    fn wants_cells_of(&self, block: Block) -> bool {
        !self.goals.within(block).is_empty()
    }

    fn see(&mut self, block: Block, cells: &Sweep) {
        for goal in self.goals.within(block) {
            let (known, cost) = (
                &mut self.costs[goal.index as usize],
                cells.cost(goal.place()),
            );
            self.unreached -= usize::from(known.is_infinite() && cost < FAR);
            *known = lesser(*known, cost);
        }
        if self.unreached == 0 {
            self.bound = self.costs.iter().copied().fold(0.0, f64::max);
        }
    }
}
