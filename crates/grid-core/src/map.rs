use std::sync::OnceLock;

use crate::history::History;
use crate::moves::Movement;
use crate::regions::Zones;
use crate::steps::StepTable;
use crate::{
    Cost, Edit, Error, Grid, LinkCost, Metric, Path, Point, Rect, Region, Regions, Role, Rules,
    Stride, Tick, Weight, bytes_of, neighbours,
};

/// A grid under some rules, with the tables that every solver relies on, kept current under edits.
#[derive(Clone)]
pub struct Map {
    grid: Grid,
    rules: Rules,
    regions: Regions,
    neighbours: Vec<u8>,
    step_table: StepTable,
    /// Unless the map is plain, worked out when a query first needs to know what it can reach.
    zones: OnceLock<Zones>,
    pricing: Pricing,
    history: History,
}

/// How searches count. It follows from the rules and from the weights that are on the floor now.
#[derive(Clone, Copy)]
struct Pricing {
    is_plain: bool,
    is_pruned: bool,
    movement: &'static Movement,
    metric: Metric,
    search_metric: Metric,
    ticks_per_unit: u64,
    tick: Tick,
}

impl Pricing {
    fn new(grid: &Grid, rules: Rules) -> Self {
        let is_plain = grid.topology().is_plain();
        let is_pruned = is_plain && grid.is_uniform();
        let mut metric = rules.metric();
        if grid.topology().hexagons().is_some() {
            metric.diagonal = metric.straight;
        }
        let (search_metric, ticks_per_unit) = if is_pruned {
            let (reduced, factor) = metric.reduced();
            (reduced, factor * Weight::ONE.thousandths())
        } else {
            // A lower estimate is still a valid one, and past this an estimate plus a cost could
            // overflow.
            let lightest = grid
                .weight_unit()
                .count(grid.lightest())
                .min(Weight::MOST_THOUSANDTHS.thousandths());
            (metric.scaled(lightest), 1)
        };
        let tick = Tick::new(rules, grid.weight_unit());
        Self {
            is_plain,
            is_pruned,
            movement: Movement::of(rules, is_pruned),
            metric,
            search_metric,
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
            step_table: StepTable::new(&grid, rules, &masks),
            zones: OnceLock::new(),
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

    /// Whether its [`Topology`](crate::Topology) is plain.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.pricing.is_plain
    }

    /// Whether it is plain and has no weights, so that a search need only try canonical steps.
    #[inline]
    pub fn is_pruned(&self) -> bool {
        self.pricing.is_pruned
    }

    /// The lengths of the steps. On hexagons they are all the same.
    #[inline]
    pub fn metric(&self) -> Metric {
        self.pricing.metric
    }

    #[inline(always)]
    pub(crate) fn step_table(&self) -> &StepTable {
        &self.step_table
    }

    /// What a link costs in ticks. One that is too dear to hold is just above
    /// [`Cost::MAX_TICKS`].
    pub fn link_ticks(&self, cost: LinkCost) -> u64 {
        self.tick().count(cost.to_f64()).min(Cost::MAX_TICKS + 1)
    }

    /// The least that a way by some link can cost, if `rest` bounds the way on from a link's end.
    /// An estimate that is held to this stays a consistent lower bound where links are shortcuts.
    #[inline]
    pub fn least_by_links(&self, rest: impl Fn(Point) -> u64) -> u64 {
        let links = self.grid.topology().links();
        if links.is_empty() {
            return u64::MAX;
        }
        let totals = links
            .iter()
            .map(|link| self.link_ticks(link.cost).saturating_add(rest(link.to)));
        totals.fold(u64::MAX, u64::min)
    }

    fn zones(&self) -> &Zones {
        self.zones
            .get_or_init(|| Zones::new(&self.grid, &self.step_table.steps))
    }

    /// Shows `visit` exactly the cells that the floor cell `start` can reach.
    ///
    /// After an edit that may have changed that, the first call takes time in proportion to the
    /// cells.
    pub fn with_reach<T>(&self, start: Point, visit: impl FnOnce(Region) -> T) -> T {
        if self.is_plain() {
            return self.regions.with_exact_region(start, visit);
        }
        visit(Region::of_zones(
            self.zones(),
            &self.zones().reached_from(start),
        ))
    }

    /// False if it is already known that no path leads from one floor cell to another.
    pub(crate) fn may_reach(&self, start: Point, goal: Point) -> bool {
        match self.zones.get() {
            Some(zones) => {
                zones.of(start) == zones.of(goal)
                    || self.with_reach(start, |reach| reach.contains(goal))
            }
            None => {
                !self.grid.topology().links().is_empty() || self.regions.may_connect(start, goal)
            }
        }
    }

    /// The number of parts of an unedited map within which one can walk both ways.
    pub fn part_count(&self) -> usize {
        if self.is_plain() {
            self.regions.count()
        } else {
            self.zones().count()
        }
    }

    /// The number of the [part](Self::part_count) that holds `cell`, or `None` for a wall.
    pub fn part_of(&self, cell: Point) -> Option<u32> {
        if self.is_plain() {
            self.regions.of(cell)
        } else {
            self.zones().of(cell)
        }
    }

    /// The regions that the walls leave.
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
        if !self.is_plain() {
            return steps
                .copy_from_slice(&self.step_table.steps[self.grid.index(first)..][..steps.len()]);
        }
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
    /// On a [pruned](Self::is_pruned) map these are the step lengths in lowest terms, and on any
    /// other ticks.
    #[inline]
    pub fn search_metric(&self) -> Metric {
        self.pricing.search_metric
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
        self.regions.memory_bytes()
            + bytes_of(&self.neighbours)
            + self.step_table.memory_bytes()
            + self.zones.get().map_or(0, Zones::memory_bytes)
    }

    /// The region of an endpoint, which must be floor.
    #[inline]
    pub(crate) fn region_of(&self, role: Role, cell: Point) -> Result<u32, Error> {
        self.grid.check_inside(role, cell)?;
        match self.regions.of(cell) {
            Some(region) => Ok(region),
            None => Err(Error::Wall { role, cell }),
        }
    }

    /// The cost of walking `path`, in ticks. The sum saturates.
    pub fn price(&self, path: &Path) -> u64 {
        let metric = self.metric();
        if self.is_pruned() {
            let runs = path
                .waypoints()
                .windows(2)
                .map(|run| metric.distance(run[0], run[1]));
            return runs
                .fold(0, u64::saturating_add)
                .saturating_mul(Weight::ONE.thousandths());
        }
        path.strides()
            .map(|stride| self.price_of(stride))
            .fold(0, u64::saturating_add)
    }

    /// The cost of one step or link, in ticks. A link that the map lacks costs the most there is.
    #[inline]
    pub fn price_of(&self, Stride { from, to, is_jump }: Stride) -> u64 {
        if is_jump {
            let cost = self.grid.topology().links().cost(from, to);
            return cost.map_or(u64::MAX, |cost| self.link_ticks(cost));
        }
        self.metric()
            .distance(from, to)
            .saturating_mul(self.grid.weight_units(to))
    }

    /// The edit must have passed its [`check`](Edit::check).
    pub(crate) fn apply(&mut self, edit: &Edit) {
        let had_weights = self.grid.weights().is_some();
        edit.write(&mut self.grid);
        if let Edit::Walls(rect, _) = *edit {
            self.regions.follow(&self.grid, rect);
            neighbours::refresh(&mut self.neighbours, &self.grid, rect.grown(1, &self.grid));
        }
        if !self.is_plain() || matches!(edit, Edit::Barrier(..) | Edit::Link(..)) {
            self.follow_in_topology(edit);
        }
        if had_weights || self.grid.weights().is_some() {
            self.pricing = Pricing::new(&self.grid, self.rules);
        }
        match edit {
            Edit::Link(..) => self.history.forget(),
            _ => self.history.note(edit.rect()),
        }
    }

    // Inlined, it would slow down the edits of plain maps, which never come here.
    #[cold]
    fn follow_in_topology(&mut self, edit: &Edit) {
        match *edit {
            _ if self.is_plain() != self.grid.topology().is_plain() => {
                self.step_table = StepTable::new(&self.grid, self.rules, &self.neighbours);
                self.pricing = Pricing::new(&self.grid, self.rules);
            }
            Edit::Weights(..) => return,
            Edit::Link(from, to, _) => {
                self.step_table.refresh_link_end(&self.grid, from);
                self.step_table.refresh_link_end(&self.grid, to);
            }
            Edit::Walls(..) | Edit::Barrier(..) => {
                let changed = edit.rect().grown(1, &self.grid);
                self.step_table
                    .refresh(&self.grid, self.rules, &self.neighbours, changed);
            }
        }
        self.zones.take();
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
