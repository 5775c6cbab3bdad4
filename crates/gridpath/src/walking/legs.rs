//! Whether an agent can go straight from one waypoint to the next, and at what cost. Smoothing and
//! every check of a stored path ask here, so they agree.

use grid_core::any_angle::keeps_between_centres;
use grid_core::moves::Direction;
use grid_core::prelude::*;
use grid_core::{Moves, Passage, Point, Stride};

use super::line;
use crate::{Agent, Position};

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
        columns.min(rows) == 0 || (columns == rows && self.passage.map.rules().moves != Moves::Four)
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

    /// As [`ticks`](Self::ticks) for a way on foot, but a run too is priced as a line is.
    pub(crate) fn ticks_by_length(self, from: Point, to: Point) -> Option<u64> {
        let ticks = self.ticks(Stride {
            from,
            to,
            is_jump: false,
        })?;
        if !self.is_along_moves(from, to) {
            return Some(ticks);
        }
        // Steps pay for all of the last cell and none of the first, where a line is in half of each.
        let (map, step) = (
            self.passage.map,
            Direction::toward(to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32),
        );
        let [first, last] = [from, to].map(|end| {
            map.metric()
                .step(step)
                .saturating_mul(map.grid().weight_units(end))
                / 2
        });
        Some(ticks.saturating_add(first).saturating_sub(last))
    }

    /// A line costs the length that it spends in each cell, times that cell's weight.
    fn line(self, from: Point, to: Point) -> Option<u64> {
        let (map, is_wall) = (self.passage.map, |cell| self.passage.is_wall(cell));
        let (mut weight, mut entered, mut sum) = (map.grid().weight_units(from), 0, 0.0);
        let enter = |cell, parts: u64| {
            sum += (parts - entered) as f64 * weight as f64;
            (weight, entered) = (map.grid().weight_units(cell), parts);
            !is_wall(cell)
        };
        line::walk(map.rules(), map.grid().topology(), from, to, is_wall, enter).then_some(())?;
        // Half a cell from the centre of a cell where it has room, a round agent may have none.
        if self.agent.radius() > 0.0 && !keeps_between_centres(from.into(), to.into(), is_wall) {
            return None;
        }
        let parts = line::parts(from, to);
        let mean_weight = (sum + (parts - entered) as f64 * weight as f64) / parts as f64;
        // Where a diagonal is cheaper than its true length, so is a line.
        let length = Position::from(from).distance(to.into()) * map.metric().straight as f64;
        Some((length.min(map.metric().distance(from, to) as f64) * mean_weight) as u64)
    }
}
