use crate::history::History;

use crate::moves::Movement;
use crate::{
    Edit, Error, Grid, Metric, Path, Point, Rect, Regions, Role, Rules, Tick, Weight, bytes_of,
    neighbours,
};

/// A grid under some rules, with the tables that every solver relies on, kept current under edits.
#[derive(Clone)]
pub struct Map {
    grid: Grid,
    rules: Rules,
    regions: Regions,
    neighbours: Vec<u8>,
    pricing: Pricing,
    history: History,
}

/// How searches count. It follows from the rules and from the weights that are on the floor now.
#[derive(Clone, Copy)]
struct Pricing {
    movement: &'static Movement,
    metric: Metric,
    ticks_per_unit: u64,
    tick: Tick,
}

impl Pricing {
    fn new(grid: &Grid, rules: Rules) -> Self {
        let (metric, ticks_per_unit) = if grid.is_uniform() {
            let (metric, factor) = rules.metric().reduced();
            (metric, factor * Weight::ONE.thousandths())
        } else {
            // A lower estimate is still a valid one, and past this an estimate plus a cost could
            // overflow.
            let lightest = grid
                .weight_unit()
                .count(grid.lightest())
                .min(Weight::MOST_THOUSANDTHS.thousandths());
            (rules.metric().scaled(lightest), 1)
        };
        let tick = Tick::new(rules, grid.weight_unit());
        Self {
            movement: Movement::of(rules, grid.is_uniform()),
            metric,
            ticks_per_unit,
            tick,
        }
    }
}

impl Map {
    /// Builds the tables, in time proportional to the cells.
    pub fn new(grid: Grid, rules: Rules) -> Self {
        let mut masks = vec![0; grid.area()];
        neighbours::refresh(&mut masks, &grid, grid.bounds());
        Self {
            regions: Regions::new(&grid, rules),
            neighbours: masks,
            pricing: Pricing::new(&grid, rules),
            history: History::new(),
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

    /// For each cell of a stretch of one row that begins at `first`, the set of directions in which
    /// a step is legal. What it writes for walls means nothing.
    #[inline(always)]
    pub fn steps_along(&self, first: Point, steps: &mut [u8]) {
        debug_assert!(first.0 + steps.len() <= self.grid.width());
        let movement = Movement::of(self.rules, false);
        for (steps, &mask) in steps
            .iter_mut()
            .zip(&self.neighbours[self.grid.index(first)..])
        {
            *steps = movement.legal(mask);
        }
    }

    /// The successor tables.
    #[inline]
    pub fn movement(&self) -> &'static Movement {
        self.pricing.movement
    }

    /// The least weight on the floor.
    #[inline]
    pub fn lightest(&self) -> Weight {
        self.grid.lightest()
    }

    /// What costs on this map count in.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.pricing.tick
    }

    /// The least that steps can cost, in the units that searches count in.
    ///
    /// On a uniform map these are the step lengths in lowest terms, and on a weighted one ticks.
    #[inline]
    pub fn search_metric(&self) -> Metric {
        self.pricing.metric
    }

    /// The ticks in one unit of [`search_metric`](Self::search_metric).
    #[inline]
    pub fn ticks_per_search_unit(&self) -> u64 {
        self.pricing.ticks_per_unit
    }

    /// A number that changes with every edit, and that no different map in this process has.
    pub fn revision(&self) -> usize {
        self.history.revision
    }

    /// The cells of the edits since it had `revision`, unless it never did or that is too long ago.
    pub fn edits_since(&self, revision: usize) -> Option<impl Iterator<Item = Rect>> {
        self.history.since(revision)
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
            let runs = path
                .waypoints()
                .windows(2)
                .map(|run| metric.distance(run[0], run[1]));
            return runs
                .fold(0, u64::saturating_add)
                .saturating_mul(Weight::ONE.thousandths());
        }
        let steps = path.cells().zip(path.cells().skip(1));
        steps
            .map(|(from, to)| {
                metric
                    .distance(from, to)
                    .saturating_mul(self.grid.weight_units(to))
            })
            .fold(0, u64::saturating_add)
    }

    pub(crate) fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        let had_weights = self.grid.weights().is_some();
        edit.apply(&mut self.grid)?;
        if let Edit::Walls(rect, _) = *edit {
            self.regions.follow(&self.grid, rect);
            neighbours::refresh(&mut self.neighbours, &self.grid, rect.grown(1, &self.grid));
        }
        if had_weights || self.grid.weights().is_some() {
            self.pricing = Pricing::new(&self.grid, self.rules);
        }
        self.history.note(edit.rect());
        Ok(())
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Map")
            .field("grid", &self.grid)
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}
