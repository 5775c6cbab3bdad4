use std::collections::HashSet;
use std::path::PathBuf;

use grid_check::Oracle;
use grid_core::Patch;
use grid_core::prelude::*;
use grid_core::{Cost, Grid, Point, Rect, Role, Rules, Tick};
use grid_io::{Frame, LoadedMap, Published, Row, Scenario};
use gridpath::Agent;
use xxhash_rust::xxh3::Xxh3;

use crate::Error;

/// Where a workload comes from.
pub(crate) struct Origin {
    pub(crate) family: String,
    /// The map's file, unless it was generated.
    pub(crate) file: Option<PathBuf>,
    pub(crate) rules: Rules,
    /// The start of a `solve` command on its map.
    pub(crate) solve: String,
    /// Whether the rules and walls are those that published lengths assume.
    pub(crate) is_standard: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub(crate) row: Row,
    /// An index into the workload's files.
    file: usize,
    /// The oracle's answer, once it has been asked.
    pub(crate) shortest: Option<Cost>,
}

/// The queries that see the map after the same patches.
pub(crate) struct Epoch {
    pub(crate) patches_before: usize,
    pub(crate) queries: Vec<usize>,
}

/// A map with its rules, queries and edits.
pub(crate) struct Workload {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// The map before any patch, as the solvers see it: its walls are the cells where the agent has
    /// no room.
    pub(crate) grid: Grid,
    pub(crate) agent: Agent,
    /// The map as it was read, if the agent is large enough for that to differ.
    ground: Option<Grid>,
    pub(crate) frame: Frame,
    /// In random order, so that any prefix is a fair sample.
    pub(crate) queries: Vec<Query>,
    /// How many queries the scenarios have, before sampling.
    pub(crate) recorded_queries: usize,
    pub(crate) patches: Vec<Patch>,
    /// What is wrong with the scenario itself.
    pub(crate) faults: Vec<String>,
    files: Vec<PathBuf>,
}

impl Workload {
    pub(crate) fn new(
        name: &str,
        map: LoadedMap,
        agent: Agent,
        mut origin: Origin,
    ) -> Result<Self, Error> {
        origin
            .rules
            .check_grid(&map.grid)
            .map_err(|error| Error::Usage(format!("{name}: {error}")))?;
        origin.rules = agent.rules_for(origin.rules)?;
        let (grid, ground) = if agent.needs_no_view() {
            (map.grid, None)
        } else {
            (agent.view(&map.grid, map.grid.bounds())?, Some(map.grid))
        };
        Ok(Self {
            name: name.to_owned(),
            origin,
            grid,
            agent,
            ground,
            frame: map.frame,
            queries: vec![],
            recorded_queries: 0,
            patches: vec![],
            faults: vec![],
            files: vec![],
        })
    }

    /// Takes edits of the map as it was read, and keeps them as the solvers see them.
    fn set_patches(&mut self, mut patches: Vec<Patch>) -> Result<(), Error> {
        if let Some(mut ground) = self.ground.clone() {
            for patch in &mut patches {
                patch.apply(&mut ground)?;
                let anchors = self.agent.positions_near(&ground, patch.rect());
                *patch = Patch {
                    corner: (anchors.x, anchors.y),
                    cells: self.agent.view(&ground, anchors)?.into(),
                    sets_weights: patch.sets_weights || self.agent.inflation().is_some(),
                };
            }
        }
        self.patches = patches;
        Ok(())
    }

    /// Puts `rate` edits of one cell before each query of a map that has none. They spare the
    /// queries' ends.
    pub(crate) fn add_edits(&mut self, rate: f64, seed: u64) -> Result<(), Error> {
        let ends: HashSet<Point> = self
            .queries
            .iter()
            .flat_map(|query| <[Point; 2]>::from(query.row.ends))
            .collect();
        let is_spared = |cell| {
            self.agent
                .positions_near(&self.grid, Rect::new(cell, 1, 1))
                .cells()
                .any(|cell| ends.contains(&cell))
        };
        let count = (rate * self.queries.len() as f64).ceil() as usize;
        let patches = grid_gen::passing_walls(
            self.ground.as_ref().unwrap_or(&self.grid),
            count,
            is_spared,
            seed,
        );
        for (done, query) in (1..).zip(&mut self.queries) {
            query.row.patches_before =
                ((rate * f64::from(done)).ceil() as usize).min(patches.len());
            query.row.published = Published::Unknown;
        }
        self.set_patches(patches)
    }

    /// Leaves out the queries that were already asked of the same map, since only a first sight is
    /// timed.
    pub(crate) fn drop_repeats(&mut self) {
        let mut asked = HashSet::new();
        self.queries
            .retain(|query| asked.insert((query.row.ends, query.row.patches_before)));
    }

    /// The query that comes after the most edits.
    pub(crate) fn last_query(&self) -> Option<usize> {
        (0..self.queries.len()).max_by_key(|&query| self.queries[query].row.patches_before)
    }

    pub(crate) fn add_queries(&mut self, queries: Vec<(Point, Point)>) {
        let rows = queries.into_iter().map(|ends| Row {
            line: 0,
            ends,
            published: Published::Unknown,
            patches_before: 0,
        });
        self.queries.extend(rows.map(|row| Query {
            row,
            file: 0,
            shortest: None,
        }));
    }

    pub(crate) fn add_scenarios(
        &mut self,
        scenarios: Vec<Scenario>,
        sample: Option<usize>,
    ) -> Result<(), Error> {
        let mut all_patches = Vec::new();
        for Scenario {
            file,
            rows,
            patches,
        } in scenarios
        {
            self.queries.extend(rows.into_iter().map(|row| Query {
                row,
                file: self.files.len(),
                shortest: None,
            }));
            self.files.push(file);
            all_patches.extend(patches);
        }
        self.recorded_queries = self.queries.len();
        let all = self.queries.len() as u64;
        if let Some(sample) = sample
            .map(|sample| sample as u64)
            .filter(|&sample| sample < all)
        {
            self.queries = (0..sample)
                .map(|i| self.queries[((2 * i + 1) * all / (2 * sample)) as usize])
                .collect();
        }
        self.set_patches(all_patches)
    }

    fn fault(&self, query: &Query, cause: impl std::fmt::Display) -> String {
        format!(
            "{}: line {}: {cause}",
            self.files[query.file].display(),
            query.row.line
        )
    }

    /// Sets aside the queries that end on a wall, and shuffles the rest.
    pub(crate) fn settle(&mut self, seed: u64) -> Result<(), Error> {
        let mut timeline = Timeline::new(self);
        let (mut queries, mut faults) = (Vec::new(), Vec::new());
        for query in &self.queries {
            let (grid, (start, goal)) = (
                timeline.advance(query.row.patches_before, |_| Ok::<_, Error>(()))?,
                query.row.ends,
            );
            let checked = grid
                .check_floor(Role::Start, start)
                .and(grid.check_floor(Role::Goal, goal));
            let Err(error) = checked else {
                queries.push(*query);
                continue;
            };
            let error = self
                .ground
                .as_ref()
                .map_or(error.clone(), |ground| self.agent.explain(ground, error));
            let fault = self.fault(query, self.frame.explain(&self.grid, &error));
            // A published scenario is checked as far as it can be. The user's own list can be
            // mended.
            if query.row.published == Published::Unknown {
                return Err(Error::Usage(fault));
            }
            faults.push(fault);
        }
        if queries.is_empty() {
            let lack = if self.ground.is_some() {
                "no room for the agent"
            } else {
                "no floor"
            };
            let first = faults.into_iter().next();
            return Err(Error::Usage(
                first.unwrap_or_else(|| format!("{}: the map has {lack}", self.name)),
            ));
        }
        grid_gen::Random::new(seed).shuffle(&mut queries);
        (self.queries, self.faults) = (queries, faults);
        Ok(())
    }

    /// The queries at `indices`, grouped by the number of patches before them.
    pub(crate) fn epochs(&self, indices: impl Iterator<Item = usize>) -> Vec<Epoch> {
        let epoch = |index: &usize| self.queries[*index].row.patches_before;
        let mut indices: Vec<usize> = indices.collect();
        indices.sort_by_key(epoch);
        let groups = indices.chunk_by(|a, b| epoch(a) == epoch(b));
        groups
            .map(|group| Epoch {
                patches_before: epoch(&group[0]),
                queries: group.to_vec(),
            })
            .collect()
    }

    /// Asks the oracle for every cost, on all cores, and notes where the scenario disagrees.
    pub(crate) fn consult_oracle(&mut self) -> Result<(), Error> {
        let rules = self.origin.rules;
        let shares = rayon::broadcast(|thread| {
            let (mut timeline, mut oracle, mut costs) =
                (Timeline::new(self), Oracle::default(), Vec::new());
            for epoch in
                self.epochs((thread.index()..self.queries.len()).step_by(thread.num_threads()))
            {
                let grid = timeline.advance(epoch.patches_before, |_| Ok::<_, Error>(()))?;
                for index in epoch.queries {
                    let ticks = oracle.cost(grid, rules, self.queries[index].row.ends);
                    costs.push((
                        index,
                        ticks
                            .map(|ticks| Tick::new(rules, grid.weight_unit()).times(ticks))
                            .transpose()?,
                    ));
                }
            }
            Ok(costs)
        });
        let mut costs = shares
            .into_iter()
            .collect::<Result<Vec<_>, Error>>()?
            .concat();
        costs.sort_by_key(|&(index, _)| (self.queries[index].file, self.queries[index].row.line));
        for (index, cost) in costs {
            self.queries[index].shortest = cost;
            let query = &self.queries[index];
            if self.origin.is_standard && !query.row.published.agrees_with(cost) {
                let said = if let Published::Length(length, _) = query.row.published {
                    length.to_string()
                } else {
                    "no path".to_owned()
                };
                let truth = cost.map_or("there is no path".to_owned(), |cost| {
                    format!("the shortest path costs {cost}")
                });
                self.faults
                    .push(self.fault(query, format!("the scenario says {said}, but {truth}")));
            }
        }
        Ok(())
    }

    /// A hash of the map, rules, queries and edits. Baselines hold it, so it must never change.
    pub(crate) fn fingerprint(&self) -> String {
        let mut hash = Xxh3::new();
        hash.update(crate::command_line::rules(self.origin.rules).as_bytes());
        let queries = self.queries.iter().flat_map(
            |Query {
                 row:
                     Row {
                         ends: (a, b),
                         patches_before,
                         ..
                     },
                 ..
             }| { [a.0, a.1, b.0, b.1, *patches_before] },
        );
        let patches = self.patches.iter().flat_map(|patch| {
            [
                patch.corner.0 as u64,
                patch.corner.1 as u64,
                patch.cells.fingerprint(),
            ]
        });
        if self.patches.iter().any(|patch| patch.sets_weights) {
            hash.update(b"weights");
        }
        for word in queries
            .map(|number| number as u64)
            .chain(patches)
            .chain([self.grid.fingerprint()])
        {
            hash.update(&word.to_le_bytes());
        }
        format!("{:016x}", hash.digest())
    }

    /// The map as a query sees it.
    pub(crate) fn grid_at(&self, query: usize) -> Result<Grid, Error> {
        Timeline::new(self)
            .advance(self.queries[query].row.patches_before, |_| Ok(()))
            .cloned()
    }
}

/// A workload's map as its patches are applied.
pub(crate) struct Timeline<'a> {
    grid: std::borrow::Cow<'a, Grid>,
    patches: &'a [Patch],
    applied: usize,
}

impl<'a> Timeline<'a> {
    pub(crate) fn new(workload: &'a Workload) -> Self {
        Self {
            grid: std::borrow::Cow::Borrowed(&workload.grid),
            patches: &workload.patches,
            applied: 0,
        }
    }

    /// Applies patches until `count` are in force, and passes each to `also`.
    pub(crate) fn advance<E: From<grid_core::Error>>(
        &mut self,
        count: usize,
        mut also: impl FnMut(&Patch) -> Result<(), E>,
    ) -> Result<&Grid, E> {
        for patch in &self.patches[std::mem::replace(&mut self.applied, count)..count] {
            patch.apply(self.grid.to_mut())?;
            also(patch)?;
        }
        Ok(&self.grid)
    }
}
