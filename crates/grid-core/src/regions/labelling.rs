//! Labelling a whole grid, by joining the stretches of floor in each row to those in the row above.

use std::ops::Range;

use super::joins::Joins;
use super::labels::{Labels, SHARED, WALL};
use super::sets::Sets;
use crate::prelude::*;
use crate::walking::direction::Direction::{self, East, North, NorthEast, NorthWest};
use crate::{Grid, Rect};

/// Leaves some thousands of two-byte labels for edits, so that labelling afresh stays rare.
const MAX_DISTINCT: usize = 60_000;

/// Each cell's label, a set for each label in use, and the number of regions.
pub(super) fn label(joins: Joins, is_wide: bool) -> (Labels, Sets, usize) {
    let runs = joined_runs(joins);
    let mut roots: Vec<u32> = (0..runs.len())
        .filter(|&run| runs.root(run) == run)
        .collect();
    let regions = roots.len();
    if regions > MAX_DISTINCT && !is_wide {
        roots.select_nth_unstable_by_key(MAX_DISTINCT, |&root| {
            (std::cmp::Reverse(runs.size(root)), root)
        });
        roots.truncate(MAX_DISTINCT);
    }
    let mut sets = Sets::default();
    for _ in [WALL, SHARED] {
        sets.add(1);
    }
    let mut label_of_root = vec![SHARED; runs.len() as usize];
    for root in roots {
        label_of_root[root as usize] = sets.add(runs.size(root));
    }
    let label_of = |run| label_of_root[runs.root(run) as usize];
    let labels = if is_wide {
        Labels::Wide(spread(joins, label_of))
    } else {
        Labels::Narrow(spread(joins, |run| label_of(run) as u16))
    };
    (labels, sets, regions)
}

/// Gives each cell the label of its run.
fn spread<T: Copy + Default, A: From<T>>(joins: Joins, label_of: impl Fn(u32) -> T) -> Vec<A> {
    let (mut labels, mut run) = (vec![T::default(); joins.grid.area()], 0);
    for (y, cells) in labels.chunks_exact_mut(joins.grid.width()).enumerate() {
        each_run(joins, y, |columns| {
            cells[columns].fill(label_of(run));
            run += 1;
        });
    }
    labels.into_iter().map(A::from).collect()
}

/// The runs, numbered row by row, with those that are joined in one set.
fn joined_runs(joins: Joins) -> Sets {
    let (reach, are_by_walls) = (usize::from(joins.through_corners), joins.are_by_walls());
    let mut runs = Sets::default();
    let (mut above, mut row) = (Vec::<(Range<usize>, u32)>::new(), Vec::new());
    for y in 0..joins.grid.height() {
        let mut first = 0;
        each_run(joins, y, |columns| {
            let run = runs.add(columns.len() as u32);
            first += above[first..]
                .iter()
                .take_while(|(other, _)| other.end + reach <= columns.start)
                .count();
            let touching = above[first..]
                .iter()
                .take_while(|(other, _)| other.start < columns.end + reach);
            for (other, other_run) in touching {
                if are_by_walls || are_joined(joins, (&columns, y), other) {
                    runs.join(run, *other_run);
                }
            }
            row.push((columns, run));
        });
        std::mem::swap(&mut above, &mut row);
        row.clear();
    }
    runs
}

/// Whether a run is joined to one in the row `above`.
#[cold]
fn are_joined(joins: Joins, (columns, y): (&Range<usize>, usize), above: &Range<usize>) -> bool {
    let mut near = columns.start.max(above.start.saturating_sub(1))..columns.end.min(above.end + 1);
    near.any(|x| {
        let leads_there = |step: Direction| {
            joins.is_joined((x, y), step) && above.contains(&step.step_from((x, y)).0)
        };
        [North, NorthWest, NorthEast].into_iter().any(leads_there)
    })
}

/// Shows `visit` the *runs* of row `y`: its stretches of floor, cut wherever a barrier lies.
#[inline(always)]
fn each_run(joins: Joins, y: usize, mut visit: impl FnMut(Range<usize>)) {
    let topology = joins.grid.topology();
    let has_barriers = topology
        .barriers_in(Rect::new((0, y), joins.grid.width(), 1))
        .next()
        .is_some();
    for mut floor in floor_runs(joins.grid, y) {
        while !floor.is_empty() {
            let end = if has_barriers {
                end_of_run(joins, &floor, y)
            } else {
                floor.end
            };
            visit(std::mem::replace(&mut floor.start, end)..end);
        }
    }
}

#[cold]
fn end_of_run(joins: Joins, floor: &Range<usize>, y: usize) -> usize {
    (floor.start + 1..floor.end)
        .find(|&x| !joins.is_joined((x - 1, y), East))
        .unwrap_or(floor.end)
}

/// The stretches of floor in row `y`.
fn floor_runs(grid: &Grid, y: usize) -> impl Iterator<Item = Range<usize>> {
    let (mut next_word, mut changes, mut carry) = (0, 0u64, 0);
    let mut next_change = move || {
        while changes == 0 {
            if next_word > grid.width() {
                return None;
            }
            let floor = grid.floor_bits((next_word, y));
            changes = floor ^ (floor << 1 | carry);
            carry = floor >> 63;
            next_word += 64;
        }
        let x = next_word - 64 + changes.trailing_zeros() as usize;
        changes &= changes - 1;
        Some(x)
    };
    std::iter::from_fn(move || Some(next_change()?..next_change()?))
}
