//! Running one contestant over a workload's queries, and judging every answer.

use std::time::{Duration, Instant};

use grid_check::{Fault, judge};
use grid_core::{Counters, Path};
use rayon::prelude::*;

use crate::contestant::{Contestant, Mode, Session, Stop};
use crate::results::{SolverResult, Wrong};
use crate::workload::{Timeline, Workload};

/// Answers are judged after this many, which bounds the memory that their paths take.
const BATCH: usize = 1024;
/// The most wrong answers that are described for one solver on one map.
const WRONG_LISTED: usize = 5;

/// A judged answer.
pub(crate) struct Sample {
    pub(crate) query: usize,
    pub(crate) nanos: u64,
    pub(crate) counters: Option<Counters>,
    pub(crate) steps: usize,
    /// The ticks by which the path is too long, which only an inexact solver may be.
    pub(crate) verdict: Result<u64, Fault>,
}

#[derive(Default)]
pub(crate) struct Pass {
    /// In the order of the queries.
    pub(crate) samples: Vec<Sample>,
    pub(crate) edit_nanos: Vec<u64>,
}

pub(crate) struct Runner<'a> {
    pub(crate) workload: &'a Workload,
    pub(crate) contestant: &'a Contestant,
    pub(crate) session: Box<dyn Session>,
    is_edited: bool,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(workload: &'a Workload, contestant: &'a Contestant) -> Result<Self, Stop> {
        if !workload.patches.is_empty() && contestant.info().is_some_and(|info| !info.editable) {
            return Err(Stop::Unsupported("it cannot follow edits".to_owned()));
        }
        Ok(Self {
            workload,
            contestant,
            session: contestant.prepare(&workload.grid, workload.origin.rules)?,
            is_edited: false,
        })
    }

    /// Runs the queries at `indices`. With edits, it replays them all from a fresh start.
    pub(crate) fn pass(&mut self, indices: impl Iterator<Item = usize>, mode: Mode) -> Result<Pass, Stop> {
        let (workload, rules) = (self.workload, self.workload.origin.rules);
        if std::mem::replace(&mut self.is_edited, !workload.patches.is_empty()) {
            self.session = self.contestant.prepare(&workload.grid, rules)?;
        }
        let (mut pass, mut timeline, is_exact) =
            (Pass::default(), Timeline::new(workload), self.contestant.is_exact(rules));
        'queries: for (epoch, indices) in workload.epochs(indices) {
            let grid =
                timeline.advance(epoch, |patch| self.session.edit(patch).map(|nanos| pass.edit_nanos.push(nanos)))?;
            for batch in indices.chunks(BATCH) {
                let ends: Vec<_> = batch.iter().map(|&index| workload.queries[index].row.ends).collect();
                let answers = self.session.solve(&ends, mode)?;
                for ((answer, &query), &ends) in answers.iter().zip(batch).zip(&ends) {
                    let path = answer.waypoints.as_deref().map(|waypoints| (waypoints, answer.ticks));
                    let verdict = judge((grid, rules), ends, path, workload.queries[query].shortest, is_exact);
                    let runs =
                        answer.waypoints.iter().filter(|_| verdict.is_ok()).flat_map(|waypoints| waypoints.windows(2));
                    let steps = runs.map(|run| run[0].0.abs_diff(run[1].0).max(run[0].1.abs_diff(run[1].1))).sum();
                    pass.samples.push(Sample { query, nanos: answer.nanos, counters: answer.counters, steps, verdict });
                }
                if answers.len() < batch.len() {
                    break 'queries;
                }
            }
        }
        pass.samples.sort_by_key(|sample| sample.query);
        Ok(pass)
    }

    /// Counts and judges as many queries as fit in `limit`, from the first. They are in random order.
    pub(crate) fn survey(&mut self, limit: Option<Duration>) -> Result<Vec<Sample>, Stop> {
        let total = self.workload.queries.len();
        let Some(limit) = limit else { return Ok(self.pass(0..total, Mode::Counted(None))?.samples) };
        let (began, mut samples) = (Instant::now(), Vec::<Sample>::new());
        while samples.len() < total && began.elapsed() < limit {
            let done = samples.len();
            let fit = (limit.saturating_sub(began.elapsed()).div_duration_f64(began.elapsed()) * done as f64) as usize;
            let end = total.min(done + fit.min(3 * done).max(1));
            // Dropping the query in progress would favour short ones, so it is allowed well past the limit.
            let more = self.pass(done..end, Mode::Counted(Some(5 * limit)))?.samples;
            samples.extend(
                more.into_iter()
                    .zip(done..)
                    .take_while(|(sample, query)| sample.query == *query)
                    .map(|(sample, _)| sample),
            );
            if samples.len() < end {
                break;
            }
        }
        Ok(samples)
    }

    /// Runners for all cores on the same prepared solver, where that is possible.
    fn fan_out(&self) -> Option<Vec<Self>> {
        let runner =
            |_| Some(Self { session: self.session.share().filter(|_| self.workload.patches.is_empty())?, ..*self });
        (0..rayon::current_num_threads()).map(runner).collect()
    }

    /// Judges every query, on all cores if it can.
    pub(crate) fn check_all(&mut self) -> Result<Vec<Sample>, Stop> {
        let Some(runners) = self.fan_out() else { return self.survey(None) };
        let (total, threads) = (self.workload.queries.len(), runners.len());
        let passes = runners
            .into_par_iter()
            .enumerate()
            .map(|(first, mut runner)| runner.pass((first..total).step_by(threads), Mode::Timed));
        let mut samples: Vec<Sample> =
            passes.collect::<Result<Vec<_>, _>>()?.into_iter().flat_map(|pass| pass.samples).collect();
        samples.sort_by_key(|sample| sample.query);
        Ok(samples)
    }

    /// Queries a second on all cores, over the first `count`, which have been judged already.
    pub(crate) fn throughput(&self, count: usize, pass_nanos: u64) -> Option<f64> {
        let engine = self.session.engine().filter(|_| self.workload.patches.is_empty() && count > 0)?;
        let threads = rayon::current_num_threads();
        // Each core runs for about 20 ms, after a tenth of that to touch its scratch memory.
        let each = (20e6 * count as f64 / pass_nanos.max(1) as f64) as usize + 1;
        let ready = std::sync::Barrier::new(threads);
        let spans = rayon::broadcast(|thread| {
            let (mut workspace, mut path) = (grid_core::Workspace::default(), Path::new());
            let mut queries = self.workload.queries[..count].iter().cycle().skip(thread.index() * count / threads);
            let mut run = |count| {
                queries
                    .by_ref()
                    .take(count)
                    .for_each(|query| _ = engine.find(&mut workspace, query.row.ends, &mut path, None));
            };
            run(each / 10 + 1);
            ready.wait();
            let began = Instant::now();
            run(each);
            began.elapsed()
        });
        Some(spans.iter().map(|span| each as f64 / span.as_secs_f64()).sum())
    }

    /// Writes the wrong answers among `samples` into `result`, unless it has some already.
    pub(crate) fn note_wrong(&self, samples: &[Sample], result: &mut SolverResult) {
        if result.wrong > 0 {
            return;
        }
        let workload = self.workload;
        let wrong = samples.iter().filter_map(|sample| Some((sample.query, sample.verdict.as_ref().err()?)));
        result.wrong = wrong.clone().count();
        let describe = |(query, fault): (usize, &Fault)| {
            let row = workload.queries[query].row;
            let (start, goal) = (workload.frame.position(row.ends.0), workload.frame.position(row.ends.1));
            // For a solver that `solve` does not have, the command shows the right answer.
            let solver = self.contestant.choice().map_or(String::new(), |choice| format!(" --solver {choice}"));
            let command = format!(
                "{} --from={},{} --to={},{} {}{solver}",
                workload.origin.solve, start.0, start.1, goal.0, goal.1, workload.origin.rules
            );
            Wrong {
                query,
                start,
                goal,
                fault: fault.to_string(),
                command: workload.patches.is_empty().then_some(command),
            }
        };
        result.examples = wrong.take(WRONG_LISTED).map(describe).collect();
    }

    /// Writes what `samples` show, apart from times, into `result`.
    pub(crate) fn summarise(&self, samples: &[Sample], result: &mut SolverResult) {
        self.note_wrong(samples, result);
        result.queries = samples.len();
        result.build_ms = self.session.build_nanos() as f64 / 1e6;
        result.memory_bytes = self.session.memory_bytes();
        let counters = || samples.iter().filter_map(|sample| sample.counters);
        result.expanded = counters().map(|counters| counters.expanded).collect();
        result.pushed = counters().map(|counters| counters.pushed).sum();
        result.scanned = counters().map(|counters| counters.scanned).sum();
        let excess = |sample: &Sample| {
            Some(*sample.verdict.as_ref().ok()? as f64 / self.workload.queries[sample.query].shortest? as f64)
        };
        result.excess = samples.iter().filter_map(excess).filter(|&excess| excess > 0.0).collect();
    }
}

/// The result of running `body`, or of why the contestant stopped.
pub(crate) fn attempt<'a, T>(
    workload: &'a Workload,
    contestant: &'a Contestant,
    body: impl FnOnce(Runner<'a>, &mut SolverResult) -> Result<T, Stop>,
) -> (SolverResult, Option<T>) {
    let mut result = SolverResult {
        name: contestant.name().to_owned(),
        exact: contestant.is_exact(workload.origin.rules),
        ..SolverResult::default()
    };
    let value = Runner::new(workload, contestant)
        .and_then(|runner| body(runner, &mut result))
        .map_err(|stop| result.stop(stop))
        .ok();
    (result, value)
}
