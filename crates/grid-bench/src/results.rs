//! What a run measured: the contents of `results.json`.
//!
//! Files of every released version must stay readable. A new field needs `#[serde(default)]`, and any other change
//! a new [`Results::VERSION`] and a migration.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use grid_core::Cost;
use serde::{Deserialize, Serialize};

use crate::contestant::Stop;
use crate::workload::Workload;
use crate::{Error, Picture, Shard, error};

/// One run, or several shards merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The format's version.
    pub version: u32,
    /// The machines. Each map ran on one.
    pub machines: Vec<Machine>,
    /// The gridpath that ran.
    pub build: Build,
    /// What was asked for.
    pub options: Options,
    /// Which part of the run this is, unless it is the whole.
    pub shard: Option<Shard>,
    /// Each map's results, in order of name.
    pub maps: Vec<MapResult>,
}

/// A computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's name, where the system tells it, or else its architecture.
    pub cpu: String,
    /// The operating system.
    pub os: String,
    /// The threads that the run used.
    pub threads: usize,
}

impl Machine {
    pub(crate) fn this() -> Self {
        let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = info.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
        Self {
            cpu: model.unwrap_or(std::env::consts::ARCH).to_owned(),
            os: std::env::consts::OS.to_owned(),
            threads: rayon::current_num_threads(),
        }
    }
}

/// A build of gridpath.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// Its version.
    pub version: String,
    /// Whether it has debug assertions, so that its times mean nothing.
    pub debug: bool,
}

impl Build {
    /// The running build.
    pub fn this() -> Self {
        Self { version: env!("CARGO_PKG_VERSION").to_owned(), debug: cfg!(debug_assertions) }
    }
}

/// The options that all shards of a run share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// The solvers' names.
    pub solvers: Vec<String>,
    /// The rules, if any were given.
    pub rules: Option<String>,
    /// The options for reading maps.
    pub map_options: Vec<String>,
    /// The most queries a map.
    pub sample: Option<usize>,
    /// The seed.
    pub seed: u64,
    /// The most timed passes.
    pub passes: usize,
    /// A solver's seconds for one pass over one map.
    pub time_limit: f64,
    /// A hash of the names of the maps, in all shards.
    pub maps: String,
}

/// One map and all solvers on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MapResult {
    /// Its path below the one that was given, less the extension.
    pub name: String,
    /// Its folder, or its kind.
    pub family: String,
    /// The rules, as command-line options.
    pub rules: String,
    /// Its columns.
    pub width: usize,
    /// Its rows.
    pub height: usize,
    /// Whether it has weights.
    pub weighted: bool,
    /// A hash of the map, rules, queries and edits.
    pub fingerprint: String,
    /// The queries, in the order that they were run.
    pub queries: Vec<QueryRecord>,
    /// What is wrong with the scenario, as opposed to a solver.
    pub faults: Vec<String>,
    /// The map in small.
    pub thumbnail: Picture,
    /// One for each solver.
    pub solvers: Vec<SolverResult>,
}

impl MapResult {
    pub(crate) fn new(workload: &Workload, solvers: Vec<SolverResult>) -> Self {
        let (grid, rules) = (&workload.grid, workload.origin.rules);
        let record = |query: &crate::workload::Query| QueryRecord {
            start: workload.frame.position(query.row.ends.0),
            goal: workload.frame.position(query.row.ends.1),
            cost: query.shortest.and_then(|ticks| Cost::from_ticks(ticks, rules).ok()).map(Cost::to_f64),
            steps: 0,
        };
        Self {
            name: workload.name.clone(),
            family: workload.origin.family.clone(),
            rules: rules.to_string(),
            width: grid.width(),
            height: grid.height(),
            weighted: !grid.is_uniform(),
            fingerprint: workload.fingerprint(),
            queries: workload.queries.iter().map(record).collect(),
            faults: workload.faults.clone(),
            thumbnail: Picture::default(),
            solvers,
        }
    }

    /// The result of the solver with this name.
    pub fn solver(&self, name: &str) -> Option<&SolverResult> {
        self.solvers.iter().find(|solver| solver.name == name)
    }
}

/// A query and the oracle's answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueryRecord {
    /// Where it starts.
    pub start: (i64, i64),
    /// Where it ends.
    pub goal: (i64, i64),
    /// The shortest path's cost, if there is one.
    pub cost: Option<f64>,
    /// The steps in a shortest path.
    pub steps: usize,
}

/// One solver on one map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SolverResult {
    /// The solver's name.
    pub name: String,
    /// False if its heuristic overestimates under the map's rules.
    pub exact: bool,
    /// Why it declined the map.
    pub declined: Option<String>,
    /// How it crashed or hung.
    pub failure: Option<String>,
    /// How many queries it finished, from the first. Fewer than all means that it ran out of time.
    pub queries: usize,
    /// How many of its answers were wrong.
    pub wrong: usize,
    /// The first few of them.
    pub examples: Vec<Wrong>,
    /// For each path of an inexact solver that was too long: by what share of the shortest.
    pub excess: Vec<f64>,
    /// For each query, the median over the timed passes.
    pub nanos: Vec<u64>,
    /// The total of each timed pass.
    pub pass_nanos: Vec<u64>,
    /// For each edit, the median over the timed passes.
    pub edit_nanos: Vec<u64>,
    /// Queries a second on all cores.
    pub throughput: Option<f64>,
    /// The time to prepare.
    pub build_ms: f64,
    /// The tables and one thread's scratch memory, without the grid.
    pub memory_bytes: Option<u64>,
    /// The expansions of each query. It is empty for outside programs.
    pub expanded: Vec<u64>,
    /// The queue operations of all queries.
    pub pushed: u64,
    /// The cells and entries that all queries read.
    pub scanned: u64,
    /// What it explored for one query, the same for all solvers.
    pub search: Option<Picture>,
}

impl SolverResult {
    pub(crate) fn stop(&mut self, stop: Stop) {
        match stop {
            Stop::Unsupported(reason) => (self.declined, self.queries) = (Some(reason), 0),
            Stop::Failed(cause) => self.failure = Some(cause),
        }
    }

    /// Whether it gave a wrong answer, crashed or hung.
    pub fn is_faulty(&self) -> bool {
        self.wrong > 0 || self.failure.is_some()
    }
}

/// A wrong answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wrong {
    /// The query's index.
    pub query: usize,
    /// Where it starts.
    pub start: (i64, i64),
    /// Where it ends.
    pub goal: (i64, i64),
    /// What is wrong.
    pub fault: String,
    /// The `solve` command for the query. There is none where edits came before it.
    pub command: Option<String>,
}

impl Results {
    /// The version that this build writes.
    pub const VERSION: u32 = 1;
    /// The file's name in an output folder.
    pub const FILE: &str = "results.json";

    /// Reads results files, or folders that hold one, and joins them into one run.
    pub fn load(paths: &[PathBuf]) -> Result<Self, Error> {
        let read = |path: &PathBuf| {
            let file = if path.is_dir() { path.join(Self::FILE) } else { path.clone() };
            error::load::<Self>(&file, "results file", Self::VERSION).map(|results| (file, results))
        };
        let mut parts = paths.iter().map(read);
        let (first_file, mut merged) =
            parts.next().ok_or_else(|| Error::Usage("no results were given".to_owned()))??;
        let mut present: BTreeSet<usize> = merged.shard.iter().map(|shard| shard.index).collect();
        for part in parts {
            let (file, part) = part?;
            merged.absorb(part, &mut present).map_err(|cause| {
                Error::in_file(&file, format!("cannot be merged with {}: {cause}", first_file.display()))
            })?;
        }
        if let Some(Shard { count, .. }) = merged.shard.take() {
            let missing: Vec<_> = (1..=count)
                .filter(|index| !present.contains(index))
                .take(50)
                .map(|index| format!("{index}/{count}"))
                .collect();
            if !missing.is_empty() {
                return Err(Error::Usage(format!("these shards are missing: {}", missing.join(", "))));
            }
        }
        merged.maps.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(merged)
    }

    fn absorb(&mut self, other: Self, present: &mut BTreeSet<usize>) -> Result<(), String> {
        let settings = |results: &Self| {
            serde_json::json!(results.options)
                .as_object()
                .cloned()
                .into_iter()
                .flatten()
                .chain([("build".to_owned(), serde_json::json!(results.build))])
        };
        if let Some(((name, ours), (_, theirs))) =
            settings(self).zip(settings(&other)).find(|(ours, theirs)| ours != theirs)
        {
            return Err(format!("the runs differ in `{name}`: {theirs} against {ours}"));
        }
        let Some((_, shard)) = self.shard.zip(other.shard).filter(|(ours, theirs)| ours.count == theirs.count) else {
            return Err("they are not shards of one run".to_owned());
        };
        if !present.insert(shard.index) {
            return Err(format!("shard {shard} was given twice"));
        }
        for machine in other.machines {
            self.machines.extend((!self.machines.contains(&machine)).then_some(machine));
        }
        self.maps.extend(other.maps);
        Ok(())
    }

    /// Writes `results.json` into `folder`.
    pub fn save(&self, folder: &Path) -> Result<(), Error> {
        let file = folder.join(Self::FILE);
        error::save(&file, &serde_json::to_vec(self).map_err(|cause| Error::in_file(&file, cause))?)
    }
}
