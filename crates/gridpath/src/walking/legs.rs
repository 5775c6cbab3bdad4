//! Whether an agent can go straight from one waypoint to the next, and at what cost. Smoothing and
//! every check of a stored path ask here, so they agree.

use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Moves, Passage, Point, Stride};

use super::line;
use crate::Agent;

#[derive(Clone, Copy)]
pub(crate) struct Legs<'a> {
    pub(crate) passage: Passage<'a>,
    pub(crate) agent: Agent,
}

impl Legs<'_> {
    /// The ticks of a link, a run of steps or a line, unless something is in the way. They saturate.
    pub(crate) fn ticks(self, leg: Stride) -> Option<u64> {
        let Stride { from, to, is_jump } = leg;
        let passage = self.passage;
        if passage.is_wall(from) || passage.is_wall(to) {
            None
        } else if is_jump {
            let cost = passage.map.grid().topology().links().cost(from, to)?;
            Some(passage.map.link_ticks(cost))
        } else if self.is_along_moves(from, to) {
            self.run(from, to)
        } else {
            self.line(from, to)
                .filter(|_| passage.map.grid().topology().hexagons().is_none())
        }
    }

    pub(crate) fn is_along_moves(self, from: Point, to: Point) -> bool {
        let (columns, rows) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        columns.min(rows) == 0
            || (columns == rows && self.passage.map.rules().moves == Moves::Eight)
    }

    fn run(self, mut from: Point, end: Point) -> Option<u64> {
        let direction =
            Direction::toward(end.0 as i32 - from.0 as i32, end.1 as i32 - from.1 as i32);
        let mut ticks = 0u64;
        while from != end {
            let to = direction.step_from(from);
            (self.passage.steps_from(from) & direction.bit() != 0).then_some(())?;
            ticks = ticks.saturating_add(self.passage.map.price_of(Stride {
                from,
                to,
                is_jump: false,
            }));
            from = to;
        }
        Some(ticks)
    }

    /// A line costs its length times the heaviest weight that it enters.
    fn line(self, from: Point, to: Point) -> Option<u64> {
        let map = self.passage.map;
        let (is_wall, mut heaviest) = (|cell| self.passage.is_wall(cell), 0);
        let enter = |cell| {
            heaviest = heaviest.max(map.grid().weight_units(cell));
            !is_wall(cell)
        };
        line::walk(map.rules(), map.grid().topology(), from, to, is_wall, enter).then_some(())?;
        if self.agent.radius() > 0.0 && !line::keeps_between_centres(from, to, is_wall) {
            return None;
        }
        let metric = map.metric();
        // Where a diagonal is cheaper than its true length, so is a line.
        let by_steps = metric.distance(from, to).saturating_mul(heaviest);
        Some(metric.scaled(heaviest).euclidean(from, to).min(by_steps))
    }
}
