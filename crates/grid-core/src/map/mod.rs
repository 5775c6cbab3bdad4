//! A grid under some rules, and the tables that follow from the two.

mod history;
mod neighbours;
pub(crate) mod steps;

use self::history::History;
use self::steps::StepTable;
use crate::prelude::*;
use crate::solving::needs::{Need, Needs};
use crate::walking::direction::Direction;
use crate::walking::moves::Movement;
use crate::walking::tariff::{TOO_DEAR, Tariff, weight_of_step};
use crate::{
    Edit, Error, Grid, LinkCost, Metric, Path, Point, Reach, Rect, Regions, Role, Rules, Stride,
    Tick, Weight, bytes_of,
};

/// A grid under some rules, with the tables that every solver relies on, kept current under edits.
#[derive(Clone)]
pub struct Map {
    grid: Grid,
    rules: Rules,
    regions: Regions,
    neighbours: Vec<u8>,
    step_table: StepTable,
    pricing: Pricing,
    history: History,
}

/// How searches count. It follows from the rules and from the weights that are on the floor now.
#[derive(Clone, Copy)]
struct Pricing {
    is_plain: bool,
    is_pruned: bool,
    needs: Needs,
    movement: &'static Movement,
    /// That of the rules, with no step pruned.
    all_steps: &'static Movement,
    tariff: Tariff,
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
            needs: Needs::of(grid, rules),
            movement: Movement::of(rules, is_pruned),
            all_steps: Movement::of(rules, false),
            tariff: Tariff {
                lengths: metric,
                unit: grid.weight_unit(),
            },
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

    #[inline(always)]
    pub(crate) fn tariff(&self) -> Tariff {
        self.pricing.tariff
    }

    #[inline]
    pub(crate) fn needs(&self) -> Needs {
        self.pricing.needs
    }

    #[inline(always)]
    pub(crate) fn step_table(&self) -> &StepTable {
        &self.step_table
    }

    /// The set of directions in which a step from the floor cell at `index` is legal.
    #[inline(always)]
    pub(crate) fn steps_at(&self, index: usize) -> u8 {
        if self.is_plain() {
            self.pricing.all_steps.legal(self.neighbours[index])
        } else {
            self.step_table.steps[index]
        }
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

    /// The edit must have passed its [`check`](Edit::check).
    pub(crate) fn apply(&mut self, edit: &Edit) {
        let had_weights = self.grid.weights().is_some();
        edit.write(&mut self.grid);
        if let Edit::Walls(rect, _) = *edit {
            self.regions.follow_walls(&self.grid, rect);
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
        if !matches!(edit, Edit::Walls(..)) {
            self.regions.follow_topology(&self.grid, edit);
            self.pricing = Pricing::new(&self.grid, self.rules);
        }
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

/// What solvers and front ends need of a [`Map`], and users do not.
#[easy_ext::ext(MapParts)]
pub impl Map {
    /// Whether its [`Topology`](crate::Topology) is plain.
    #[inline]
    fn is_plain(&self) -> bool {
        self.pricing.is_plain
    }

    /// Whether it is plain and has no weights, so that a search need only try canonical steps.
    #[inline]
    fn is_pruned(&self) -> bool {
        self.pricing.is_pruned
    }

    /// The lengths of the steps. On hexagons they are all the same.
    #[inline]
    fn metric(&self) -> Metric {
        self.pricing.tariff.lengths
    }

    /// What the step from a floor cell to its neighbour costs, in ticks up to [`TOO_DEAR`].
    #[inline(always)]
    fn toll(&self, from: Point, step: Direction) -> u64 {
        let weight = self.grid.weight(weight_of_step(from, step.step_from(from)));
        if self.pricing.needs.has(Need::FineWeights) {
            self.tariff().toll::<false>(step, weight, weight)
        } else {
            self.tariff().toll::<true>(step, weight, weight)
        }
    }

    /// What a link costs in ticks. It is at most [`TOO_DEAR`].
    fn link_ticks(&self, cost: LinkCost) -> u64 {
        self.tick().count(cost.to_f64()).min(TOO_DEAR)
    }

    /// The least that a way by some link can cost, if `rest` bounds the way on from a link's end.
    /// An estimate that is held to this stays a consistent lower bound where links are shortcuts.
    #[inline]
    fn least_by_links(&self, rest: impl Fn(Point) -> u64) -> u64 {
        let links = self.grid.topology().links();
        if links.is_empty() {
            return u64::MAX;
        }
        let totals = links
            .iter()
            .map(|link| self.link_ticks(link.cost).saturating_add(rest(link.to)));
        totals.fold(u64::MAX, u64::min)
    }

    /// Exactly the cells that the floor cell `start` can reach.
    ///
    /// After an edit that may have cut the map in two, the first call takes time in proportion to
    /// the cells.
    fn reach(&self, start: Point) -> Reach<'_> {
        Reach::new(&self.regions, &self.grid, start)
    }

    /// The parts within which one can walk both ways.
    #[inline]
    fn regions(&self) -> &Regions {
        &self.regions
    }

    /// Each cell's neighbour mask (see [`crate::walking::moves`]), row by row.
    #[inline]
    fn neighbours(&self) -> &[u8] {
        &self.neighbours
    }

    /// The legal steps of as many cells from `first` on as `steps` holds.
    #[inline(always)]
    fn steps_of_row(&self, first: usize, steps: &mut [u8]) {
        if !self.is_plain() {
            return steps.copy_from_slice(&self.step_table.steps[first..][..steps.len()]);
        }
        for (steps, &mask) in steps.iter_mut().zip(&self.neighbours[first..]) {
            *steps = self.pricing.all_steps.legal(mask);
        }
    }

    /// The successor tables.
    #[inline]
    fn movement(&self) -> &'static Movement {
        self.pricing.movement
    }

    /// What costs on this map count in.
    #[inline]
    fn tick(&self) -> Tick {
        self.pricing.tick
    }

    /// The least that steps can cost, in the units that searches count in.
    ///
    /// On a [pruned](Self::is_pruned) map these are the step lengths in lowest terms, and on any
    /// other ticks.
    #[inline]
    fn search_metric(&self) -> Metric {
        self.pricing.search_metric
    }

    /// The ticks in one unit of [`search_metric`](Self::search_metric).
    #[inline]
    fn ticks_per_search_unit(&self) -> u64 {
        self.pricing.ticks_per_unit
    }

    /// A number that changes with every edit, and that no different map in this process has.
    fn revision(&self) -> usize {
        self.history.revision
    }

    /// The cells of the edits since it had `revision`, unless it never did or that is too long ago.
    fn edits_since(&self, revision: usize) -> Option<impl Iterator<Item = Rect>> {
        self.history.since(revision)
    }

    /// The bytes in the tables, without the grid.
    fn memory_bytes(&self) -> usize {
        self.regions.memory_bytes() + bytes_of(&self.neighbours) + self.step_table.memory_bytes()
    }

    /// The cost of one step or link, in ticks. A link that the map lacks costs the most there is.
    #[inline]
    fn price_of(&self, Stride { from, to, is_jump }: Stride) -> u64 {
        if is_jump {
            let cost = self.grid.topology().links().cost(from, to);
            return cost.map_or(u64::MAX, |cost| self.link_ticks(cost));
        }
        self.toll(from, Direction::between(from, to))
    }
}
