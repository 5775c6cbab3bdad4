//! The one-way steps and links between regions.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::joins::Joins;
use crate::ground::cell::Cell;
use crate::prelude::*;
use crate::walking::direction::Direction;
use crate::{Rect, bytes_of};

/// The basic steps that lead only one way, and the links, whatever the walls are.
pub(super) fn one_ways(joins: Joins) -> Vec<(Cell, Cell)> {
    let (grid, topology) = (joins.grid, joins.grid.topology());
    let mut ways: Vec<_> = topology
        .links()
        .iter()
        .map(|link| (Cell::new(link.from), Cell::new(link.to)))
        .collect();
    let has_diagonals = joins.through_corners && topology.hexagons().is_none();
    for (from, to) in topology.barriers() {
        let barred = Direction::between(from, to);
        // A barred diagonal has a barrier on both ways round, and so does not begin farther off.
        let diagonals = if has_diagonals {
            !Direction::STRAIGHT
        } else {
            0
        };
        let near = Rect::from(from)
            .grown(usize::from(has_diagonals), grid)
            .cells();
        let steps = near.flat_map(|cell| Direction::each(diagonals).map(move |step| (cell, step)));
        for (cell, step) in steps.chain([(from, barred)]) {
            let other = step.step_from(cell);
            if grid.contains(other)
                && !joins.leads(cell, step)
                && joins.leads(other, step.opposite())
            {
                ways.push((Cell::new(other), Cell::new(cell)));
            }
        }
    }
    ways
}

/// For each region, the others that one step or link leads to.
#[derive(Clone, Debug)]
pub(super) struct Exits {
    /// Where each region's begin among `targets`, and where the last one's end.
    firsts: Vec<u32>,
    targets: Vec<u32>,
}

impl Exits {
    /// Each pair leads from one region to another.
    pub(super) fn new(mut pairs: Vec<(u32, u32)>) -> Self {
        pairs.retain(|(from, to)| from != to);
        pairs.sort_unstable();
        pairs.dedup();
        let mut firsts = Vec::new();
        for (&(from, _), place) in pairs.iter().zip(0..) {
            firsts.resize(from as usize + 1, place);
        }
        firsts.push(pairs.len() as u32);
        Self {
            firsts,
            targets: pairs.iter().map(|&(_, to)| to).collect(),
        }
    }

    fn of(&self, region: u32) -> &[u32] {
        match self.firsts.get(region as usize..) {
            Some(&[first, end, ..]) => &self.targets[first as usize..end as usize],
            _ => &[],
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        bytes_of(&self.firsts) + bytes_of(&self.targets)
    }
}

/// A search through the exits from one region, nearest first. It goes only as far as it is asked.
#[derive(Debug)]
pub(super) struct Walk<'a> {
    exits: &'a Exits,
    seen: FxHashSet<u32>,
    waiting: VecDeque<u32>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(exits: &'a Exits, start: u32) -> Self {
        Self {
            exits,
            seen: FxHashSet::from_iter([start]),
            waiting: [start].into(),
        }
    }

    /// Whether it comes to `region`, unless that takes more than about `work` exits to tell.
    pub(super) fn reaches(&mut self, region: u32, mut work: usize) -> Option<bool> {
        while !self.seen.contains(&region) {
            let Some(&from) = self.waiting.front() else {
                return Some(false);
            };
            work = work.checked_sub(1 + self.exits.of(from).len())?;
            self.waiting.pop_front();
            let new = self
                .exits
                .of(from)
                .iter()
                .filter(|&&to| self.seen.insert(to));
            self.waiting.extend(new);
        }
        Some(true)
    }
}
