use std::ops::Range;

use crate::moves::Direction;
use crate::{Grid, Point, Rules, bytes_of};

const WALL: u16 = 0;
/// The label that the smallest regions share on a map with more than [`MAX_DISTINCT`].
const SHARED: u16 = 1;
/// Leaves some thousands of labels for edits, so that labelling afresh stays rare.
const MAX_DISTINCT: usize = 60_000;

/// Which cells are connected, at two bytes a cell.
///
/// Cells in different regions have no path between them. Cells in the same region have one, except that the
/// answer is merely hopeful after a wall was added, and among the smallest regions of a map that has more than
/// 60,000.
#[derive(Clone, Debug)]
pub struct Regions {
    width: usize,
    /// Whether cells that touch only at a corner are connected.
    through_corners: bool,
    labels: Vec<u16>,
    /// Opening a cell merges labels here, and leaves the cells alone.
    merged: Sets,
    count: usize,
}

impl Regions {
    pub(crate) fn new(grid: &Grid, rules: Rules) -> Self {
        Self::label(grid, rules.allows_diagonal_past(2))
    }

    fn label(grid: &Grid, through_corners: bool) -> Self {
        let reach = usize::from(through_corners);
        let mut runs = Sets::default();
        let (mut above, mut row) = (Vec::<(Range<usize>, u32)>::new(), Vec::new());
        for y in 0..grid.height() {
            let mut first = 0;
            for run in floor_runs(grid, y) {
                let id = runs.add(run.len() as u32);
                first += above[first..].iter().take_while(|(other, _)| other.end + reach <= run.start).count();
                for (_, other) in above[first..].iter().take_while(|(other, _)| other.start < run.end + reach) {
                    runs.join(id, *other);
                }
                row.push((run, id));
            }
            std::mem::swap(&mut above, &mut row);
            row.clear();
        }

        let mut roots: Vec<u32> =
            (0..runs.parents.len() as u32).filter(|&id| runs.parents[id as usize] == id).collect();
        let count = roots.len();
        if count > MAX_DISTINCT {
            roots.select_nth_unstable_by_key(MAX_DISTINCT, |&id| (!runs.sizes[id as usize], id));
            roots.truncate(MAX_DISTINCT);
        }
        let mut merged = Sets::default();
        let mut label_of_root = vec![SHARED; runs.parents.len()];
        for _ in [WALL, SHARED] {
            merged.add(1);
        }
        for root in roots {
            label_of_root[root as usize] = merged.add(runs.sizes[root as usize]) as u16;
        }

        let mut labels = vec![WALL; grid.area()];
        let mut id = 0;
        for (y, cells) in labels.chunks_exact_mut(grid.width()).enumerate() {
            for run in floor_runs(grid, y) {
                cells[run].fill(label_of_root[runs.root(id) as usize]);
                id += 1;
            }
        }
        Self { width: grid.width(), through_corners, labels, merged, count }
    }

    /// The number of regions before any edit.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The region of a cell on the grid, or `None` for a wall.
    #[inline]
    pub fn of(&self, (x, y): Point) -> Option<u32> {
        let label = self.labels[y * self.width + x];
        (label != WALL).then(|| self.merged.root(label.into()))
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.labels) + bytes_of(&self.merged.parents) + bytes_of(&self.merged.sizes)
    }

    /// Follows a change of `cell` in `grid`.
    pub(crate) fn update(&mut self, grid: &Grid, cell: Point) {
        if grid.is_wall(cell) {
            self.labels[grid.index(cell)] = WALL;
            return;
        }
        let mut label = None;
        for direction in &Direction::ALL[..if self.through_corners { 8 } else { 4 }] {
            let (dx, dy) = direction.delta();
            let next = (cell.0.wrapping_add_signed(dx as isize), cell.1.wrapping_add_signed(dy as isize));
            if let Some(region) = grid.contains(next).then(|| self.of(next)).flatten() {
                label = Some(self.merged.join(region, label.map_or(region, u32::from)) as u16);
            }
        }
        if let Some(label) = label.or_else(|| self.fresh_label(grid)) {
            self.labels[grid.index(cell)] = label;
        }
    }

    /// Gives the true region of `cell` a label of its own, in time proportional to its size.
    pub(crate) fn isolate(&mut self, grid: &Grid, cell: Point) {
        let label = loop {
            if let Some(label) = self.fresh_label(grid) {
                break label;
            }
        };
        let reach = usize::from(self.through_corners);
        let is_new = |old: &u16| *old != WALL && *old != label;
        let mut spans = vec![(cell.0..cell.0 + 1, cell.1)];
        while let Some((span, y)) = spans.pop() {
            let row = &mut self.labels[y * self.width..][..self.width];
            let mut x = span.start;
            while let Some(skipped) = row[x.min(span.end)..span.end].iter().position(is_new) {
                x += skipped;
                let left = x - row[..x].iter().rev().take_while(|old| is_new(old)).count();
                x += row[x..].iter().take_while(|old| is_new(old)).count();
                row[left..x].fill(label);
                let touched = left.saturating_sub(reach)..(x + reach).min(self.width);
                let rows = [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < grid.height());
                spans.extend(rows.map(|y| (touched.clone(), y)));
            }
        }
    }

    /// An unused label. If there is none, it labels the whole grid afresh and returns `None`.
    fn fresh_label(&mut self, grid: &Grid) -> Option<u16> {
        let label = u16::try_from(self.merged.add(1)).ok();
        if label.is_none() {
            *self = Self { count: self.count, ..Self::label(grid, self.through_corners) };
        }
        label
    }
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

/// Disjoint sets, joined by size. Paths are not compressed, so that queries need no `&mut`.
#[derive(Clone, Debug, Default)]
struct Sets {
    parents: Vec<u32>,
    sizes: Vec<u32>,
}

impl Sets {
    fn add(&mut self, size: u32) -> u32 {
        let id = self.parents.len() as u32;
        self.parents.push(id);
        self.sizes.push(size);
        id
    }

    #[inline]
    fn root(&self, mut id: u32) -> u32 {
        while self.parents[id as usize] != id {
            id = self.parents[id as usize];
        }
        id
    }

    fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
        if small != large {
            self.parents[small] = large as u32;
            self.sizes[large] += self.sizes[small];
        }
        large as u32
    }
}
