//! Labelling a whole grid, by joining the stretches of floor in each row to those in the row above.

use std::ops::Range;

use super::sets::Sets;
use crate::Grid;

pub(super) const WALL: u16 = 0;
/// The label that the smallest regions share on a map with more than [`MAX_DISTINCT`].
pub(super) const SHARED: u16 = 1;
/// Leaves some thousands of labels for edits, so that labelling afresh stays rare.
const MAX_DISTINCT: usize = 60_000;

pub(super) struct Labelling {
    /// One for each cell, row by row.
    pub(super) labels: Vec<u16>,
    /// A set for each label in use.
    pub(super) sets: Sets,
    pub(super) regions: usize,
}

impl Labelling {
    pub(super) fn new(grid: &Grid, through_corners: bool) -> Self {
        let runs = joined_runs(grid, through_corners);
        let mut roots: Vec<u32> = (0..runs.len())
            .filter(|&run| runs.root(run) == run)
            .collect();
        let regions = roots.len();
        if regions > MAX_DISTINCT {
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
            label_of_root[root as usize] = sets.add(runs.size(root)) as u16;
        }

        let mut labels = vec![WALL; grid.area()];
        let mut run = 0;
        for (y, cells) in labels.chunks_exact_mut(grid.width()).enumerate() {
            for columns in floor_runs(grid, y) {
                cells[columns].fill(label_of_root[runs.root(run) as usize]);
                run += 1;
            }
        }
        Self {
            labels,
            sets,
            regions,
        }
    }
}

/// The stretches of floor, numbered row by row, with those that touch in one set.
fn joined_runs(grid: &Grid, through_corners: bool) -> Sets {
    let reach = usize::from(through_corners);
    let mut runs = Sets::default();
    let (mut above, mut row) = (Vec::<(Range<usize>, u32)>::new(), Vec::new());
    for y in 0..grid.height() {
        let mut first = 0;
        for columns in floor_runs(grid, y) {
            let run = runs.add(columns.len() as u32);
            first += above[first..]
                .iter()
                .take_while(|(other, _)| other.end + reach <= columns.start)
                .count();
            for (_, other) in above[first..]
                .iter()
                .take_while(|(other, _)| other.start < columns.end + reach)
            {
                runs.join(run, *other);
            }
            row.push((columns, run));
        }
        std::mem::swap(&mut above, &mut row);
        row.clear();
    }
    runs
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
