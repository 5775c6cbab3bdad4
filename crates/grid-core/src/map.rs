use std::sync::atomic::{AtomicUsize, Ordering};

use crate::moves::Movement;
use crate::{Error, Grid, Metric, Path, Point, Rect, Regions, Role, Rules, Weight, bytes_of, neighbours};

/// A grid under some rules, with the tables that every solver relies on, kept current under edits.
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid,
    rules: Rules,
    regions: Regions,
    neighbours: Vec<u8>,
    lightest: Weight,
    uniform_metric: (Metric, u64),
    revision: usize,
}

impl Map {
    /// Builds the tables, in time proportional to the cells.
    pub fn new(grid: Grid, rules: Rules) -> Self {
        let mut masks = vec![0; grid.area()];
        neighbours::refresh(&mut masks, &grid, grid.bounds());
        let (metric, factor) = rules.metric().reduced();
        Self {
            regions: Regions::new(&grid, rules),
            neighbours: masks,
            lightest: lightest_in(&grid, grid.bounds()).unwrap_or(Weight::ONE),
            uniform_metric: (metric, factor * Weight::ONE.thousandths()),
            revision: next_revision(),
            grid,
            rules,
        }
    }

    /// The walls and weights.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The connected regions.
    #[inline]
    pub fn regions(&self) -> &Regions {
        &self.regions
    }

    /// Each cell's neighbour mask (see [`crate::moves`]), row by row.
    #[inline]
    pub fn neighbours(&self) -> &[u8] {
        &self.neighbours
    }

    /// The successor tables.
    #[inline]
    pub fn movement(&self) -> &'static Movement {
        Movement::of(self.rules, self.grid.is_uniform())
    }

    /// A weight that no floor cell is below.
    #[inline]
    pub fn lightest(&self) -> Weight {
        if self.grid.is_uniform() { Weight::ONE } else { self.lightest }
    }

    /// The least that steps can cost, in the units that searches count in.
    ///
    /// On a uniform map these are the step lengths in lowest terms, and on a weighted one ticks.
    #[inline]
    pub fn search_metric(&self) -> Metric {
        if self.grid.is_uniform() {
            self.uniform_metric.0
        } else {
            self.rules.metric().scaled(self.lightest.thousandths())
        }
    }

    /// The ticks in one unit of [`search_metric`](Self::search_metric).
    #[inline]
    pub fn ticks_per_search_unit(&self) -> u64 {
        if self.grid.is_uniform() { self.uniform_metric.1 } else { 1 }
    }

    /// A number that changes with every edit, and that no different map in this process has.
    pub fn revision(&self) -> usize {
        self.revision
    }

    /// The bytes in the tables, without the grid.
    pub fn memory_bytes(&self) -> usize {
        self.regions.memory_bytes() + bytes_of(&self.neighbours)
    }

    /// The region of an endpoint, which must be floor.
    #[inline]
    pub fn region_of(&self, role: Role, cell: Point) -> Result<u32, Error> {
        self.grid.check_inside(role, cell)?;
        match self.regions.of(cell) {
            Some(region) => Ok(region),
            None => Err(Error::Wall { role, cell }),
        }
    }

    /// The cost of walking `path`, in ticks. The sum saturates.
    pub fn price(&self, path: &Path) -> u64 {
        let metric = self.rules.metric();
        if self.grid.is_uniform() {
            let runs = path.waypoints().windows(2).map(|run| metric.distance(run[0], run[1]));
            return runs.fold(0, u64::saturating_add).saturating_mul(Weight::ONE.thousandths());
        }
        let steps = path.cells().zip(path.cells().skip(1));
        steps
            .map(|(from, to)| metric.distance(from, to) * self.grid.weight(to).thousandths())
            .fold(0, u64::saturating_add)
    }

    /// Sets each cell of `rect` to `is_wall(x, y)`, and says whether any changed.
    pub(crate) fn set_walls(
        &mut self,
        rect: Rect,
        mut is_wall: impl FnMut(usize, usize) -> bool,
    ) -> Result<bool, Error> {
        self.grid.check_rect(rect)?;
        let mut changed = false;
        for cell in rect.cells() {
            let wall = is_wall(cell.0, cell.1);
            if wall != self.grid.is_wall(cell) {
                self.grid.set_wall(cell, wall)?;
                self.regions.update(&self.grid, cell);
                changed = true;
            }
        }
        if changed {
            neighbours::refresh(&mut self.neighbours, &self.grid, rect.grown(1, &self.grid));
            self.note_edit(rect);
        }
        Ok(changed)
    }

    /// Sets each cell of `rect` to `weight(x, y)`, and says whether any changed.
    pub(crate) fn set_weights(
        &mut self,
        rect: Rect,
        mut weight: impl FnMut(usize, usize) -> Weight,
    ) -> Result<bool, Error> {
        self.grid.check_rect(rect)?;
        self.lightest = self.lightest();
        let mut changed = false;
        for cell in rect.cells() {
            let weight = weight(cell.0, cell.1);
            changed |= weight != self.grid.weight(cell);
            self.grid.set_weight(cell, weight)?;
        }
        if changed {
            self.note_edit(rect);
        }
        Ok(changed)
    }

    pub(crate) fn isolate_region(&mut self, cell: Point) {
        self.regions.isolate(&self.grid, cell);
    }

    fn note_edit(&mut self, rect: Rect) {
        self.lightest = lightest_in(&self.grid, rect).map_or(self.lightest, |lightest| lightest.min(self.lightest));
        self.revision = next_revision();
    }
}

fn lightest_in(grid: &Grid, rect: Rect) -> Option<Weight> {
    let Some(weights) = grid.weights() else { return Some(Weight::ONE) };
    let mut lightest = None;
    for y in rect.rows() {
        for (x, &weight) in rect.columns().zip(&weights[grid.index((rect.x, y))..]) {
            // Few cells pass the first test, so the walls are rarely read.
            if lightest.is_none_or(|lightest| weight < lightest) && !grid.is_wall((x, y)) {
                lightest = Some(weight);
            }
        }
    }
    lightest
}

fn next_revision() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
