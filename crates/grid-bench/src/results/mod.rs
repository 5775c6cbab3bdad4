//! What a run measured: the contents of `results.json`.
//!
//! Files of every released version must stay readable. A new field needs `#[serde(default)]`, and
//! any other change a new [`Results::VERSION`] and a migration.

mod files;

use grid_core::Counters;
use grid_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::workload::Workload;
use crate::{Picture, Shard};

/// One run, or several shards merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The format's version.
    pub version: u32,
    /// Whether one solver answered the queries again and again, as in version 1, which flatters one
    /// that remembers.
    #[serde(default)]
    pub repeated_queries: bool,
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
    /// Each file that was met in a folder and not run, with the reason.
    #[serde(default)]
    pub passed_over: Vec<String>,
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
    /// `machines` in words.
    pub fn list(machines: &[Self]) -> String {
        let describe =
            |Self { cpu, os, threads }: &Self| format!("{cpu} ({os}, {threads} threads)");
        machines.iter().map(describe).collect::<Vec<_>>().join("; ")
    }
    pub(crate) fn this() -> Self {
        let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = info
            .lines()
            .find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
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
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            debug: cfg!(debug_assertions),
        }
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
    /// The side of the agent.
    #[serde(default = "one_cell")]
    pub agent_size: usize,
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

fn one_cell() -> usize {
    1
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
    /// The number of edits among its queries.
    #[serde(default)]
    pub edits: usize,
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
            cost: query.shortest.map(grid_core::Cost::to_f64),
            steps: 0,
        };
        Self {
            name: workload.name.clone(),
            family: workload.origin.family.clone(),
            rules: crate::command_line::rules(rules),
            width: grid.width(),
            height: grid.height(),
            weighted: !grid.is_uniform(),
            edits: workload.patches.len(),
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
    /// Why the times that it reported were not believed. Its times are then the wall clock's.
    #[serde(default)]
    pub doubt: Option<String>,
    /// Whether the later passes were so much quicker than the first that only the first counts.
    #[serde(default)]
    pub first_pass_only: bool,
    /// For each query, the median over the passes.
    pub nanos: Vec<u64>,
    /// The indices of the first [`FIRST_QUERIES`](Self::FIRST_QUERIES) queries that it answered.
    #[serde(default)]
    pub first_queries: Vec<usize>,
    /// For each pass, the total of its queries.
    pub pass_nanos: Vec<u64>,
    /// For each pass, the time to prepare.
    #[serde(default)]
    pub pass_build_nanos: Vec<u64>,
    /// For each pass, the total of its edits.
    #[serde(default)]
    pub pass_edit_nanos: Vec<u64>,
    /// For each edit, the median over the passes.
    pub edit_nanos: Vec<u64>,
    /// Queries a second on all cores.
    pub throughput: Option<f64>,
    /// The time to prepare.
    pub build_ms: f64,
    /// The tables and one thread's scratch memory, without the grid.
    pub memory_bytes: Option<u64>,
    /// The expansions of each query. It is empty for an outside program that does not report them.
    pub expanded: Vec<u64>,
    /// The queue operations of all queries.
    pub pushed: u64,
    /// The cells and entries that all queries read.
    pub scanned: u64,
    /// What it explored for one query, the same for all solvers.
    pub search: Option<Picture>,
}

impl SolverResult {
    /// How many of a new solver's queries count as its first.
    pub const FIRST_QUERIES: usize = 20;

    pub(crate) fn set_counters(&mut self, counters: impl Iterator<Item = Counters> + Clone) {
        self.expanded = counters.clone().map(|counters| counters.expanded).collect();
        self.pushed = counters.clone().map(|counters| counters.pushed).sum();
        self.scanned = counters.map(|counters| counters.scanned).sum();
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
