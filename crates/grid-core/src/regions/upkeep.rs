//! Keeping each cell's region under edits.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{OnceLock, PoisonError, RwLock};

use super::exits::Exits;
use super::joins::Joins;
use super::labels::{Labels, SHARED, WALL};
use super::sets::Sets;
use super::{detour, labelling};
use crate::ground::cell::Cell;
use crate::prelude::*;
use crate::{Edit, Grid, Point, Rect, Rules, bytes_of};

/// An edit labels the grid afresh once fewer labels than this are left for queries.
const SPARE_LABELS: u32 = 1024;

/// The region of each cell, at two bytes a cell, or four with barriers or links.
///
/// Cells of one region usually have a path between them, but a new wall or barrier may have split
/// it. Finding out would make edits slow, so that is left to the first query that needs to know:
/// it gives the part that holds its start a label of its own, for all threads.
#[derive(Debug)]
pub struct Regions {
    pub(super) width: usize,
    through_corners: bool,
    pub(super) labels: Labels,
    /// Opening a cell merges labels here, and leaves the cells alone.
    merged: Sets,
    /// The regions that may be in several parts.
    uncertain: BTreeSet<u32>,
    /// The next unused label. A query holds the lock for writing while it changes labels.
    pub(super) next_label: RwLock<u32>,
    /// Whether a query has ever needed to know. From then on it pays for edits to prove that they
    /// split nothing.
    pub(super) was_asked: AtomicBool,
    /// Listed when a query first needs them, and kept until a barrier or a link is edited.
    pub(super) one_ways: OnceLock<Vec<(Cell, Cell)>>,
    /// Worked out from those, and kept until a wall is edited too.
    pub(super) exits: OnceLock<Exits>,
    count: usize,
}

impl Regions {
    pub(crate) fn new(grid: &Grid, rules: Rules) -> Self {
        let is_hexagonal = grid.topology().hexagons().is_some();
        Self::label(grid, is_hexagonal || rules.allows_diagonal_past(2))
    }

    fn label(grid: &Grid, through_corners: bool) -> Self {
        let joins = Joins {
            grid,
            through_corners,
        };
        let (labels, sets, count) = labelling::label(joins, grid.topology().has_one_ways());
        Self {
            width: grid.width(),
            through_corners,
            labels,
            next_label: RwLock::new(sets.len()),
            merged: sets,
            uncertain: BTreeSet::new(),
            // Finding out later is several times slower among barriers and hexagons.
            was_asked: AtomicBool::new(!joins.are_by_walls()),
            one_ways: OnceLock::new(),
            exits: OnceLock::new(),
            count,
        }
    }

    /// The number of regions, if the map has not been edited.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The region of a cell on the grid, or `None` for a wall.
    ///
    /// Another thread may be changing labels, so two that differ do not prove their cells apart.
    #[inline]
    pub fn of(&self, (x, y): Point) -> Option<u32> {
        debug_assert!(x < self.width);
        let label = self.labels.get(y * self.width + x);
        (label != WALL).then(|| self.merged.root(label))
    }

    /// Whether `region` is known to be in one part.
    pub(super) fn is_certain(&self, region: u32) -> bool {
        region != self.merged.root(SHARED) && !self.uncertain.contains(&region)
    }

    pub(super) fn joins<'a>(&self, grid: &'a Grid) -> Joins<'a> {
        Joins {
            grid,
            through_corners: self.through_corners,
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.labels.memory_bytes()
            + self.merged.memory_bytes()
            + self.one_ways.get().map_or(0, bytes_of)
            + self.exits.get().map_or(0, Exits::memory_bytes)
    }

    /// Follows a change of the walls in `changed`, which `grid` already has.
    pub(crate) fn follow_walls(&mut self, grid: &Grid, changed: Rect) {
        self.begin_edit();
        let (joins, crowded) = (self.joins(grid), self.labels.greatest() - SPARE_LABELS);
        for cell in changed.cells() {
            match (self.of(cell), grid.is_wall(cell)) {
                _ if self.merged.len() >= crowded => return self.label_afresh(grid),
                (Some(region), true) => {
                    self.labels.set(grid.index(cell), WALL);
                    let has_detour = || {
                        changed.area() == 1
                            && detour::exists(
                                joins,
                                changed,
                                &joins.neighbours(cell).collect::<Vec<_>>(),
                            )
                    };
                    self.doubt(region, has_detour);
                }
                (None, false) => {
                    let region = self.merge_around(joins, cell, None);
                    self.labels.set(
                        grid.index(cell),
                        region.unwrap_or_else(|| self.merged.add(1)),
                    );
                }
                _ => {}
            }
        }
        self.next_label = self.merged.len().into();
    }

    /// Follows an edit of a barrier or a link, which `grid` already has.
    pub(crate) fn follow_topology(&mut self, grid: &Grid, edit: &Edit) {
        self.begin_edit();
        self.one_ways.take();
        if matches!(self.labels, Labels::Narrow(_)) {
            return self.label_afresh(grid);
        }
        let &Edit::Barrier(.., is_barred) = edit else {
            return;
        };
        // The ends of the basic steps that the barrier has a part in.
        let (joins, has_diagonals) = (
            self.joins(grid),
            self.through_corners && grid.topology().hexagons().is_none(),
        );
        let ends = edit.rect().grown(has_diagonals.into(), grid);
        for cell in ends.cells() {
            match self.of(cell) {
                Some(region) if is_barred => {
                    let sides: Vec<Point> = ends
                        .cells()
                        .filter(|&side| self.of(side) == Some(region))
                        .collect();
                    self.doubt(region, || {
                        sides[0] != cell || detour::exists(joins, edit.rect(), &sides)
                    });
                }
                Some(region) => _ = self.merge_around(joins, cell, Some(region)),
                None => {}
            }
        }
    }

    /// Takes in the labels that queries have given out.
    fn begin_edit(&mut self) {
        let next_label = *self
            .next_label
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        while self.merged.len() < next_label {
            self.merged.add(1);
        }
        self.exits.take();
    }

    fn label_afresh(&mut self, grid: &Grid) {
        let was_asked = *self.was_asked.get_mut();
        *self = Self::label(grid, self.through_corners);
        *self.was_asked.get_mut() |= was_asked;
    }

    /// Notes that `region` may have been split, unless it is worth proving that it `has_detour`.
    fn doubt(&mut self, region: u32, has_detour: impl FnOnce() -> bool) {
        if !(*self.was_asked.get_mut() && self.is_certain(region) && has_detour()) {
            self.uncertain.insert(region);
        }
    }

    /// Makes one region of `joined` and of those that `cell` is joined to.
    fn merge_around(&mut self, joins: Joins, cell: Point, mut joined: Option<u32>) -> Option<u32> {
        for neighbour in joins.neighbours(cell) {
            joined = match (joined, self.of(neighbour)) {
                (Some(one), Some(other)) if one != other => {
                    let was_uncertain = self.uncertain.remove(&one) | self.uncertain.remove(&other);
                    let both = self.merged.join(one, other);
                    self.uncertain.extend(was_uncertain.then_some(both));
                    Some(both)
                }
                (one, other) => one.or(other),
            };
        }
        joined
    }
}

impl Clone for Regions {
    fn clone(&self) -> Self {
        let next_label = self
            .next_label
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        Self {
            labels: self.labels.clone(),
            merged: self.merged.clone(),
            uncertain: self.uncertain.clone(),
            next_label: RwLock::new(*next_label),
            was_asked: AtomicBool::new(self.was_asked.load(Relaxed)),
            one_ways: OnceLock::new(),
            exits: OnceLock::new(),
            ..*self
        }
    }
}
