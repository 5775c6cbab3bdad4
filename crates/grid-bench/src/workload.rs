use std::path::PathBuf;

use grid_check::Oracle;
use grid_core::{Cost, Grid, Patch, Point, Role, Rules};
use grid_io::{Frame, LoadedMap, Published, Row, Scenario};
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use crate::Error;

/// Where a workload comes from.
pub(crate) struct Origin {
    pub(crate) family: String,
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
    pub(crate) shortest: Option<u64>,
}

/// A map with its rules, queries and edits.
pub(crate) struct Workload {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// The map before any patch.
    pub(crate) grid: Grid,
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
    pub(crate) fn new(name: &str, LoadedMap { grid, frame, .. }: LoadedMap, origin: Origin) -> Self {
        Self {
            name: name.to_owned(),
            origin,
            grid,
            frame,
            queries: vec![],
            recorded_queries: 0,
            patches: vec![],
            faults: vec![],
            files: vec![],
        }
    }

    pub(crate) fn add_queries(&mut self, queries: Vec<(Point, Point)>) {
        let rows =
            queries.into_iter().map(|ends| Row { line: 0, ends, published: Published::Unknown, patches_before: 0 });
        self.queries.extend(rows.map(|row| Query { row, file: 0, shortest: None }));
    }

    pub(crate) fn add_scenarios(&mut self, scenarios: Vec<Scenario>, sample: Option<usize>) {
        for Scenario { file, rows, patches } in scenarios {
            self.queries.extend(rows.into_iter().map(|row| Query { row, file: self.files.len(), shortest: None }));
            self.files.push(file);
            self.patches.extend(patches);
        }
        self.recorded_queries = self.queries.len();
        let all = self.queries.len() as u64;
        if let Some(sample) = sample.map(|sample| sample as u64).filter(|&sample| sample < all) {
            self.queries = (0..sample).map(|i| self.queries[((2 * i + 1) * all / (2 * sample)) as usize]).collect();
        }
    }

    fn fault(&self, query: &Query, cause: impl std::fmt::Display) -> String {
        format!("{}: line {}: {cause}", self.files[query.file].display(), query.row.line)
    }

    /// Sets aside the queries that end on a wall, and shuffles the rest.
    pub(crate) fn settle(&mut self, seed: u64) -> Result<(), Error> {
        let mut timeline = Timeline::new(self);
        let (mut queries, mut faults) = (Vec::new(), Vec::new());
        for query in &self.queries {
            let (grid, (start, goal)) =
                (timeline.advance(query.row.patches_before, |_| Ok::<_, Error>(()))?, query.row.ends);
            match grid
                .check_floor(Role::Start, start)
                .and(grid.check_floor(Role::Goal, goal))
                .map_err(|error| self.frame.explain(error))
            {
                Ok(()) => queries.push(*query),
                // A published scenario is checked as far as it can be. The user's own list can be mended.
                Err(error) if query.row.published != Published::Unknown => faults.push(self.fault(query, error)),
                Err(error) => return Err(Error::Usage(self.fault(query, error))),
            }
        }
        if queries.is_empty() {
            return Err(Error::Usage(
                faults.into_iter().next().unwrap_or_else(|| format!("{}: the map has no floor", self.name)),
            ));
        }
        grid_gen::Random::new(seed).shuffle(&mut queries);
        (self.queries, self.faults) = (queries, faults);
        Ok(())
    }

    /// The queries at `indices`, grouped by the number of patches before them.
    pub(crate) fn epochs(&self, indices: impl Iterator<Item = usize>) -> Vec<(usize, Vec<usize>)> {
        let epoch = |index: &usize| self.queries[*index].row.patches_before;
        let mut indices: Vec<usize> = indices.collect();
        indices.sort_by_key(epoch);
        indices.chunk_by(|a, b| epoch(a) == epoch(b)).map(|group| (epoch(&group[0]), group.to_vec())).collect()
    }

    /// Asks the oracle for every cost, on all cores, and notes where the scenario disagrees.
    pub(crate) fn consult_oracle(&mut self) -> Result<(), Error> {
        let (rules, mut timeline) = (self.origin.rules, Timeline::new(self));
        let oracles: Vec<_> =
            (0..rayon::current_num_threads()).map(|_| std::sync::Mutex::new(Oracle::default())).collect();
        let mut costs = Vec::new();
        for (epoch, indices) in self.epochs(0..self.queries.len()) {
            let grid = timeline.advance(epoch, |_| Ok::<_, Error>(()))?;
            costs.par_extend(indices.into_par_iter().with_max_len(1).map(|index| {
                let oracle = &oracles[rayon::current_thread_index().unwrap_or(0)];
                (
                    index,
                    oracle.lock().unwrap_or_else(std::sync::PoisonError::into_inner).cost(
                        grid,
                        rules,
                        self.queries[index].row.ends,
                    ),
                )
            }));
        }
        costs.sort_by_key(|&(index, _)| (self.queries[index].file, self.queries[index].row.line));
        for (index, shortest) in costs {
            self.queries[index].shortest = shortest;
            let (query, cost) =
                (&self.queries[index], shortest.map(|ticks| Cost::from_ticks(ticks, rules)).transpose()?);
            if self.origin.is_standard && !query.row.published.agrees_with(cost) {
                let said = if let Published::Length(length, _) = query.row.published {
                    length.to_string()
                } else {
                    "no path".to_owned()
                };
                let truth =
                    cost.map_or("there is no path".to_owned(), |cost| format!("the shortest path costs {cost}"));
                self.faults.push(self.fault(query, format!("the scenario says {said}, but {truth}")));
            }
        }
        Ok(())
    }

    /// A hash of the map, rules, queries and edits. Baselines hold it, so it must never change.
    pub(crate) fn fingerprint(&self) -> String {
        let mut hash = Xxh3::new();
        hash.update(self.origin.rules.to_string().as_bytes());
        let queries =
            self.queries.iter().flat_map(|Query { row: Row { ends: (a, b), patches_before, .. }, .. }| {
                [a.0, a.1, b.0, b.1, *patches_before]
            });
        let patches = self
            .patches
            .iter()
            .flat_map(|patch| [patch.corner.0 as u64, patch.corner.1 as u64, patch.walls.fingerprint()]);
        for word in queries.map(|number| number as u64).chain(patches).chain([self.grid.fingerprint()]) {
            hash.update(&word.to_le_bytes());
        }
        format!("{:016x}", hash.digest())
    }

    /// The map as a query sees it.
    pub(crate) fn grid_at(&self, query: usize) -> Result<Grid, Error> {
        Timeline::new(self).advance(self.queries[query].row.patches_before, |_| Ok(())).cloned()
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
        Self { grid: std::borrow::Cow::Borrowed(&workload.grid), patches: &workload.patches, applied: 0 }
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
