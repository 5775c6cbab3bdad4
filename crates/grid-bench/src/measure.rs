//! Timing all contestants on one workload.
//!
//! A query is timed at first sight. Every pass prepares a new solver, which then sees each query
//! once, and nothing runs before the first pass. The later passes serve only to take the machine's
//! disturbances out of the first.

use std::time::Duration;

use grid_core::any_angle::walk_along;
use grid_core::prelude::*;
use grid_core::{Path, Trace, Workspace};

use crate::Picture;
use crate::analysis::percentile;
use crate::contestant::{Contestant, Mode};
use crate::pass::{Pass, Runner};
use crate::results::{MapResult, SolverResult};
use crate::throughput::throughput;
use crate::workload::Workload;

/// The picture shows the longest of this many queries.
const PICTURE_CANDIDATES: usize = 20;

/// How long to measure.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The most passes over a map's queries. After two, a solver that has had twice its time limit
    /// gets no more.
    pub passes: usize,
    /// A solver's time for one pass over one map. A slower one runs only as many queries as fit.
    pub time_limit: Duration,
}

/// One contestant's passes.
struct Entry<'a> {
    runner: Runner<'a>,
    passes: Vec<Pass>,
}

impl Entry<'_> {
    /// Whether it has answered something, and nothing wrongly.
    fn is_in_the_race(&self) -> bool {
        self.passes
            .last()
            .is_some_and(|pass| pass.is_sound() && !pass.samples.is_empty())
    }

    fn take_turn(&mut self, timing: Timing) {
        let Some(first) = self.passes.first() else {
            self.passes.push(self.runner.survey(timing.time_limit));
            return;
        };
        let parts = self.passes.iter().map(|pass| {
            [
                pass.build_nanos,
                pass.total_query_nanos(),
                pass.total_edit_nanos(),
            ]
        });
        let spent = Duration::from_nanos(parts.flatten().fold(0, u64::saturating_add));
        if self.is_in_the_race() && (self.passes.len() < 2 || spent < 2 * timing.time_limit) {
            self.passes
                .push(self.runner.pass(0..first.samples.len(), Mode::Timed));
        }
    }

    fn result(&mut self) -> SolverResult {
        if !self.is_in_the_race() {
            return self
                .passes
                .last()
                .map(|last| self.runner.result(last))
                .unwrap_or_default();
        }
        // A busy machine can make one pass look dishonest, but not all of them.
        let is_doubted = self.passes.iter().all(|pass| pass.audit.doubt().is_some());
        if is_doubted {
            self.passes.iter_mut().for_each(Pass::correct_times);
        }
        let first = &self.passes[0];
        let remembers = remembers_queries(&self.passes);
        let counted = if remembers {
            &self.passes[..1]
        } else {
            &self.passes[..]
        };
        let edits = counted
            .iter()
            .map(|pass| pass.edit_nanos.len())
            .min()
            .unwrap_or(0);
        let order = self
            .runner
            .workload
            .epochs(0..first.samples.len())
            .into_iter()
            .flat_map(|epoch| epoch.queries);
        SolverResult {
            doubt: first
                .audit
                .doubt()
                .filter(|_| is_doubted)
                .map(str::to_owned),
            first_pass_only: remembers,
            nanos: (0..first.samples.len())
                .map(|query| median(counted, |pass| pass.samples[query].nanos))
                .collect(),
            first_queries: order.take(SolverResult::FIRST_QUERIES).collect(),
            edit_nanos: (0..edits)
                .map(|edit| median(counted, |pass| pass.edit_nanos[edit]))
                .collect(),
            build_ms: median(counted, |pass| pass.build_nanos) as f64 / 1e6,
            pass_nanos: self.passes.iter().map(Pass::total_query_nanos).collect(),
            pass_build_nanos: self.passes.iter().map(|pass| pass.build_nanos).collect(),
            pass_edit_nanos: self.passes.iter().map(Pass::total_edit_nanos).collect(),
            ..self.runner.result(first)
        }
    }
}

/// The middle time, or the lower of the middle two.
fn median(passes: &[Pass], time: impl Fn(&Pass) -> u64) -> u64 {
    percentile(&passes.iter().map(time).collect::<Vec<_>>(), 0.5).unwrap_or(0)
}

/// Whether a solver kept something from one pass to the next, in a file or a global, so that only
/// the first counts.
///
/// A disturbance slows a few queries of the first pass. A cache speeds up many in all the later
/// ones.
fn remembers_queries(passes: &[Pass]) -> bool {
    let [first, later @ ..] = passes else {
        return false;
    };
    let is_far_quicker = |query: &usize| {
        !later.is_empty()
            && later
                .iter()
                .all(|pass| pass.samples[*query].nanos < first.samples[*query].nanos / 2)
    };
    (0..first.samples.len()).filter(is_far_quicker).count() > first.samples.len() / 4
}

/// Checks and times everyone, in turns.
pub(crate) fn measure(
    workload: &Workload,
    contestants: &[Contestant],
    timing: Timing,
) -> MapResult {
    let entry = |contestant| Entry {
        runner: Runner {
            workload,
            contestant,
        },
        passes: Vec::new(),
    };
    let mut entries: Vec<Entry> = contestants.iter().map(entry).collect();
    for pass in 0..timing.passes.max(1) {
        for turn in 0..entries.len() {
            entries[(pass + turn) % contestants.len()].take_turn(timing);
        }
    }
    let mut map = MapResult::new(workload, entries.iter_mut().map(Entry::result).collect());
    let samples = entries.iter().flat_map(|entry| &entry.passes[0].samples);
    for sample in samples.filter(|sample| sample.verdict == Ok(0)) {
        map.queries[sample.query].steps = sample.steps;
    }
    map
}

/// Adds what only a report needs to the result of [`measure`]: counters, throughput and pictures.
pub(crate) fn add_details(map: &mut MapResult, workload: &Workload, contestants: &[Contestant]) {
    map.thumbnail = Picture::thumbnail(&workload.grid);
    let finished_by_all = map
        .solvers
        .iter()
        .map(|result| result.nanos.len())
        .filter(|&count| count > 0)
        .min();
    let candidates = 0..finished_by_all.unwrap_or(0).min(PICTURE_CANDIDATES);
    let pictured = candidates
        .max_by_key(|&query| map.queries[query].steps)
        .filter(|_| workload.patches.is_empty());

    for (result, contestant) in map.solvers.iter_mut().zip(contestants) {
        if result.nanos.is_empty() || contestant.is_external() {
            continue;
        }
        let runner = Runner {
            workload,
            contestant,
        };
        // A solver that remembers has no first sight left to time.
        result.throughput = if result.first_pass_only {
            None
        } else {
            throughput(runner, &result.nanos)
        };
        let Ok(mut session) = runner.prepare() else {
            continue;
        };
        if result.expanded.is_empty() {
            let counted =
                runner.pass_on(&mut *session, 0..result.queries, Mode::Counted(None), None);
            result.set_counters(counted.samples.iter().filter_map(|sample| sample.counters));
        }
        result.search = pictured.zip(session.engine()).and_then(|(query, engine)| {
            let (ends, mut trace, mut path) = (
                workload.queries[query].row.ends,
                Trace::recording(),
                Path::new(),
            );
            engine
                .find(&mut Workspace::default(), ends, &mut path, Some(&mut trace))
                .ok()?;
            if workload.origin.rules.is_any_angle() {
                let positions: Vec<_> = std::mem::take(&mut path)
                    .waypoints()
                    .iter()
                    .map(|&cell| cell.into())
                    .collect();
                walk_along(
                    workload.origin.rules.moves,
                    ends,
                    &positions,
                    |cell| workload.grid.is_wall(cell),
                    |cell| path.push(cell),
                );
            }
            Some(Picture::search(&workload.grid, &trace.expansions?, &path))
        });
    }
}
