//! Which cells are connected.

mod detour;
mod labelling;
mod sets;
mod zones;

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16};
use std::sync::{PoisonError, RwLock};

use fixedbitset::FixedBitSet;

use self::labelling::{Labelling, SHARED, WALL};
use self::sets::Sets;
pub(crate) use self::zones::Zones;
use crate::direction::Direction;
use crate::{Grid, Point, Rules, bytes_of};

/// The label that a query borrows when all others are taken.
const BORROWED: u16 = u16::MAX;
/// An edit labels the grid afresh once fewer than about a thousand labels are left for queries.
const CROWDED: u32 = BORROWED as u32 - 1024;

/// Which cells are connected, at two bytes a cell. It knows only the walls:
/// [`Map::with_reach`](crate::Map::with_reach) allows for barriers, links and hexagons too.
///
/// Cells in different regions have no path between them. Cells in the same region usually have one,
/// but a new wall may have split the region. Finding out would make edits slow, so that is left to
/// the first query that needs to know: it gives the part that holds its start a label of its own,
/// for all threads.
#[derive(Debug)]
pub struct Regions {
    width: usize,
    /// Whether cells that touch only at a corner are connected.
    through_corners: bool,
    labels: Vec<AtomicU16>,
    /// Opening a cell merges labels here, and leaves the cells alone.
    merged: Sets,
    /// The regions that may be in several parts.
    uncertain: BTreeSet<u32>,
    /// The next unused label. A query holds the lock for writing while it changes labels.
    next_label: RwLock<u32>,
    /// Whether a query has ever needed to know. From then on it pays for edits to prove that they
    /// split nothing.
    was_asked: AtomicBool,
    count: usize,
}

/// The cells that can be reached from one cell.
#[derive(Clone, Copy, Debug)]
pub struct Region<'a>(Members<'a>);

#[derive(Clone, Copy, Debug)]
enum Members<'a> {
    Labelled(&'a Regions, Option<u32>),
    InZones(&'a Zones, &'a FixedBitSet),
}

impl<'a> Region<'a> {
    pub(crate) fn of_zones(zones: &'a Zones, members: &'a FixedBitSet) -> Self {
        Self(Members::InZones(zones, members))
    }

    /// Whether it holds `cell`, which must be on the grid.
    #[inline]
    pub fn contains(self, cell: Point) -> bool {
        match self.0 {
            Members::Labelled(regions, id) => regions.of(cell) == id,
            Members::InZones(zones, members) => zones
                .of(cell)
                .is_some_and(|zone| members.contains(zone as usize)),
        }
    }
}

impl Regions {
    pub(crate) fn new(grid: &Grid, rules: Rules) -> Self {
        let is_hexagonal = grid.topology().hexagons().is_some();
        Self::label(grid, is_hexagonal || rules.allows_diagonal_past(2))
    }

    fn label(grid: &Grid, through_corners: bool) -> Self {
        let Labelling {
            labels,
            sets,
            regions,
        } = Labelling::new(grid, through_corners);
        Self {
            width: grid.width(),
            through_corners,
            labels: labels.into_iter().map(AtomicU16::new).collect(),
            next_label: RwLock::new(sets.len()),
            merged: sets,
            uncertain: BTreeSet::new(),
            was_asked: AtomicBool::new(false),
            count: regions,
        }
    }

    /// The number of regions before any edit.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The region of a cell on the grid, or `None` for a wall.
    ///
    /// Another thread may be changing labels, so only `may_connect` proves two
    /// cells apart.
    #[inline]
    pub fn of(&self, (x, y): Point) -> Option<u32> {
        debug_assert!(x < self.width);
        let label = self.labels[y * self.width + x].load(Relaxed);
        (label != WALL).then(|| self.merged.root(label.into()))
    }

    /// False if there is certainly no path between two floor cells.
    pub(crate) fn may_connect(&self, one: Point, other: Point) -> bool {
        let _no_relabelling = self
            .next_label
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        self.of(one) == self.of(other)
    }

    fn is_certain(&self, region: u32) -> bool {
        region != self.merged.root(SHARED.into()) && !self.uncertain.contains(&region)
    }

    /// Shows `visit` exactly the cells that the floor cell `start` can reach.
    ///
    /// After an edit that may have split the region, the first call takes time in proportion to its
    /// size.
    pub(crate) fn with_exact_region<T>(&self, start: Point, visit: impl FnOnce(Region) -> T) -> T {
        self.was_asked.store(true, Relaxed);
        let region = || Region(Members::Labelled(self, self.of(start)));
        let uncertain_region = || self.of(start).filter(|&region| !self.is_certain(region));
        {
            let _no_relabelling = self
                .next_label
                .read()
                .unwrap_or_else(PoisonError::into_inner);
            if uncertain_region().is_none() {
                return visit(region());
            }
        }
        let mut next_label = self
            .next_label
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        // Another thread may have done the work in the meantime.
        let Some(old) = uncertain_region() else {
            return visit(region());
        };
        let label = *next_label as u16;
        self.paint(start, label);
        let result = visit(region());
        if label == BORROWED {
            self.paint(start, old as u16);
        } else {
            *next_label += 1;
        }
        result
    }

    /// Gives `label`, which none of them has, to all the cells that `start` can reach.
    fn paint(&self, start: Point, label: u16) {
        let (reach, height) = (
            usize::from(self.through_corners),
            self.labels.len() / self.width,
        );
        let is_unpainted = |cell: &AtomicU16| ![WALL, label].contains(&cell.load(Relaxed));
        let mut spans = vec![(start.0..start.0 + 1, start.1)];
        while let Some((span, y)) = spans.pop() {
            let row = &self.labels[y * self.width..][..self.width];
            let mut x = span.start;
            while let Some(skipped) = row[x.min(span.end)..span.end].iter().position(is_unpainted) {
                x += skipped;
                let left = x - row[..x]
                    .iter()
                    .rev()
                    .take_while(|cell| is_unpainted(cell))
                    .count();
                x += row[x..]
                    .iter()
                    .take_while(|cell| is_unpainted(cell))
                    .count();
                row[left..x]
                    .iter()
                    .for_each(|cell| cell.store(label, Relaxed));
                let touched = left.saturating_sub(reach)..(x + reach).min(self.width);
                let rows = [y.wrapping_sub(1), y + 1]
                    .into_iter()
                    .filter(|&y| y < height);
                spans.extend(rows.map(|y| (touched.clone(), y)));
            }
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        bytes_of(&self.labels) + self.merged.memory_bytes()
    }

    /// Follows a change of the cells in `changed`, which `grid` already has.
    pub(crate) fn follow(&mut self, grid: &Grid, changed: crate::Rect) {
        let next_label = *self
            .next_label
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        while self.merged.len() < next_label {
            self.merged.add(1);
        }
        for cell in changed.cells() {
            match (self.of(cell), grid.is_wall(cell)) {
                _ if self.merged.len() >= CROWDED => {
                    let was_asked = AtomicBool::new(self.was_asked.load(Relaxed));
                    *self = Self {
                        count: self.count,
                        was_asked,
                        ..Self::label(grid, self.through_corners)
                    };
                    return;
                }
                (Some(region), true) => self.close(grid, cell, region, changed.area() == 1),
                (None, false) => self.open(grid, cell),
                _ => {}
            }
        }
        *self
            .next_label
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner) = self.merged.len();
    }

    fn close(&mut self, grid: &Grid, cell: Point, region: u32, is_only_change: bool) {
        *self.labels[grid.index(cell)].get_mut() = WALL;
        let is_worth_proving =
            is_only_change && *self.was_asked.get_mut() && self.is_certain(region);
        if !(is_worth_proving && detour::exists(grid, cell, self.through_corners)) {
            self.uncertain.insert(region);
        }
    }

    fn open(&mut self, grid: &Grid, cell: Point) {
        let mut joined = None;
        for &direction in &Direction::ALL[..if self.through_corners { 8 } else { 4 }] {
            let next = direction.step_from(cell);
            let Some(region) = grid.contains(next).then(|| self.of(next)).flatten() else {
                continue;
            };
            joined = Some(match joined {
                Some(other) if other != region => {
                    let (was_uncertain, other_was) = (
                        self.uncertain.remove(&region),
                        self.uncertain.remove(&other),
                    );
                    let both = self.merged.join(region, other);
                    self.uncertain
                        .extend((was_uncertain || other_was).then_some(both));
                    both
                }
                _ => region,
            });
        }
        *self.labels[grid.index(cell)].get_mut() =
            joined.unwrap_or_else(|| self.merged.add(1)) as u16;
    }
}

impl Clone for Regions {
    fn clone(&self) -> Self {
        let next_label = self
            .next_label
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        Self {
            labels: self
                .labels
                .iter()
                .map(|label| AtomicU16::new(label.load(Relaxed)))
                .collect(),
            merged: self.merged.clone(),
            uncertain: self.uncertain.clone(),
            next_label: RwLock::new(*next_label),
            was_asked: AtomicBool::new(self.was_asked.load(Relaxed)),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Corners, Rect};

    /// Asserts that the exact region of `start` is what labelling afresh gives.
    fn assert_exact(regions: &Regions, grid: &Grid, start: Point) {
        let fresh = Regions::label(grid, regions.through_corners);
        regions.with_exact_region(start, |region| {
            assert!(
                grid.bounds()
                    .cells()
                    .all(|cell| region.contains(cell) == (fresh.of(cell) == fresh.of(start)))
            );
        });
    }

    #[test]
    fn regions_are_exact_on_request_after_any_edits() {
        let mut seed = 1u64;
        let mut below = |limit: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % limit
        };
        for (width, corners) in [
            (1, Corners::Never),
            (63, Corners::Never),
            (65, Corners::Always),
            (130, Corners::Never),
        ] {
            let percent = if corners == Corners::Always { 55 } else { 35 };
            let mut grid = Grid::from_fn(width, 9, |_, _| below(100) < percent).unwrap();
            let mut regions = Regions::new(
                &grid,
                Rules {
                    corners,
                    ..Rules::default()
                },
            );
            for _ in 0..2000 {
                let changed = Rect::new((below(width), below(9)), 1, 1).grown(below(8) / 7, &grid);
                changed
                    .cells()
                    .for_each(|cell| grid.set_wall(cell, below(100) < percent).unwrap());
                regions.follow(&grid, changed);
                let start = (below(width), below(9));
                if !grid.is_wall(start) {
                    assert_exact(&regions, &grid, start);
                }
            }
        }
    }

    #[test]
    fn a_wall_with_a_way_round_leaves_its_region_certain() {
        let mut grid = Grid::from_fn(80, 80, |x, y| x == 40 && ![10, 41, 79].contains(&y)).unwrap();
        let mut regions = Regions::new(&grid, Rules::FOUR);
        assert_exact(&regions, &grid, (0, 0));
        for (cell, is_certain) in [((5, 5), true), ((40, 10), true), ((40, 41), false)] {
            grid.set_wall(cell, true).unwrap();
            regions.follow(&grid, Rect::new(cell, 1, 1));
            assert_eq!(regions.uncertain.is_empty(), is_certain, "{cell:?}");
        }
    }

    #[test]
    fn queries_stay_exact_when_the_labels_run_out() {
        let grid = Grid::from_fn(600, 600, |x, y| x % 2 == 1 || y % 2 == 1).unwrap();
        let regions = Regions::new(&grid, Rules::FOUR);
        assert_eq!(regions.count(), 90_000);
        for cell in grid.bounds().cells().filter(|&cell| !grid.is_wall(cell)) {
            let other = (598 - cell.0, 598 - cell.1);
            assert!(
                regions.with_exact_region(cell, |region| region.contains(cell)
                    && !region.contains(other))
            );
        }
        assert_eq!(*regions.next_label.read().unwrap(), u32::from(BORROWED));
    }
}
