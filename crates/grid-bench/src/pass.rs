//! Running one contestant over a workload's queries, and judging every answer.

use std::time::{Duration, Instant};

use grid_check::{Fault, judge};
use grid_core::prelude::*;
use grid_core::{Cost, Counters, Grid};
use rayon::prelude::*;

use crate::contestant::{Answer, Audit, Contestant, Mode, Session, Stop};
use crate::results::{SolverResult, Wrong};
use crate::workload::{Timeline, Workload};

/// Answers are judged after this many, which bounds the memory that their paths take.
const BATCH: usize = 1024;
/// The most wrong answers that are described for one solver on one map.
const WRONG_LISTED: usize = 5;
/// How many time limits the query in progress may take. Dropping it at the first would favour short
/// queries.
const PATIENCE: u32 = 5;

/// A judged answer.
pub(crate) struct Sample {
    pub(crate) query: usize,
    pub(crate) nanos: u64,
    pub(crate) counters: Option<Counters>,
    pub(crate) steps: usize,
    /// The ticks by which the path is too long, which only an inexact solver may be.
    pub(crate) verdict: Result<u64, Fault>,
}

/// One life of a solver: it is prepared, and then sees each query once.
#[derive(Default)]
pub(crate) struct Pass {
    pub(crate) build_nanos: u64,
    /// In the order of the workload's queries.
    pub(crate) samples: Vec<Sample>,
    pub(crate) edit_nanos: Vec<u64>,
    pub(crate) memory_bytes: Option<u64>,
    pub(crate) audit: Audit,
    /// Why it ended early. The answers before that still count against the solver.
    pub(crate) stop: Option<Stop>,
}

impl Pass {
    fn stopped(stop: Stop) -> Self {
        Self {
            stop: Some(stop),
            ..Self::default()
        }
    }

    /// Whether nothing stopped it and every answer was right.
    pub(crate) fn is_sound(&self) -> bool {
        self.stop.is_none() && self.samples.iter().all(|sample| sample.verdict.is_ok())
    }

    pub(crate) fn total_query_nanos(&self) -> u64 {
        self.samples
            .iter()
            .map(|sample| sample.nanos)
            .fold(0, u64::saturating_add)
    }

    pub(crate) fn total_edit_nanos(&self) -> u64 {
        self.edit_nanos.iter().copied().fold(0, u64::saturating_add)
    }

    /// Replaces the times that the audit did not believe.
    pub(crate) fn correct_times(&mut self) {
        if let Some(correction) = &self.audit.preparation {
            self.build_nanos = correction.nanos_each;
        }
        if let Some(correction) = &self.audit.queries {
            self.samples
                .iter_mut()
                .for_each(|sample| sample.nanos = correction.nanos_each);
        }
        if let Some(correction) = &self.audit.edits {
            self.edit_nanos.fill(correction.nanos_each);
        }
    }
}

/// A contestant on a workload.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub(crate) workload: &'a Workload,
    pub(crate) contestant: &'a Contestant,
}

impl Runner<'_> {
    /// A solver that has seen no query yet.
    pub(crate) fn prepare(self) -> Result<Box<dyn Session>, Stop> {
        if !self.workload.patches.is_empty()
            && self.contestant.info().is_some_and(|info| !info.editable)
        {
            return Err(Stop::Unsupported("it cannot follow edits".to_owned()));
        }
        let has_weight_edits = self.workload.patches.iter().any(|patch| patch.sets_weights);
        self.contestant.prepare(
            &self.workload.grid,
            self.workload.origin.rules,
            has_weight_edits,
        )
    }

    /// Runs the queries at `indices` on a new solver, with the edits that come before them.
    pub(crate) fn pass(self, indices: impl Iterator<Item = usize>, mode: Mode) -> Pass {
        self.pass_within(indices, mode, None)
    }

    fn pass_within(
        self,
        indices: impl Iterator<Item = usize>,
        mode: Mode,
        limit: Option<Duration>,
    ) -> Pass {
        match self.prepare() {
            Ok(mut session) => self.pass_on(&mut *session, indices, mode, limit),
            Err(stop) => Pass::stopped(stop),
        }
    }

    /// Runs as many queries as fit in `limit`, from the first. They are in random order, so those
    /// are a fair sample.
    pub(crate) fn survey(self, limit: Duration) -> Pass {
        let total = self.workload.queries.len();
        let mode = if self.contestant.can_give_up() {
            Mode::Counted(Some(PATIENCE * limit))
        } else {
            Mode::Timed
        };
        let mut pass = self.pass_within(0..total, mode, Some(limit));
        let leading = |pass: &Pass| {
            pass.samples
                .iter()
                .zip(0..)
                .take_while(|(sample, at)| sample.query == *at)
                .count()
        };
        if pass.is_sound() && leading(&pass) < pass.samples.len() {
            // Edits set the order of the queries, so the early ones are no fair sample. They only
            // show how many fit.
            pass = self.pass(0..pass.samples.len(), mode);
            if pass.is_sound() {
                pass.samples.truncate(leading(&pass));
            }
        }
        pass
    }

    /// Judges every query, on all cores if the solver can be shared.
    pub(crate) fn check_all(self) -> Pass {
        let (total, threads) = (self.workload.queries.len(), rayon::current_num_threads());
        let mut session = match self.prepare() {
            Ok(session) => session,
            Err(stop) => return Pass::stopped(stop),
        };
        let share = |_| {
            if self.workload.patches.is_empty() {
                session.share()
            } else {
                None
            }
        };
        let Some(sessions) = (0..threads).map(share).collect::<Option<Vec<_>>>() else {
            return self.pass_on(&mut *session, 0..total, Mode::Timed, None);
        };
        let parts = sessions
            .into_par_iter()
            .enumerate()
            .map(|(first, mut session)| {
                self.pass_on(
                    &mut *session,
                    (first..total).step_by(threads),
                    Mode::Timed,
                    None,
                )
            });
        let mut whole = Pass::default();
        for part in parts.collect::<Vec<_>>() {
            whole.samples.extend(part.samples);
            whole.stop = whole.stop.or(part.stop);
        }
        whole.samples.sort_by_key(|sample| sample.query);
        whole
    }

    /// [`pass`](Self::pass) on a `session` that the caller prepared, until `limit` is up.
    pub(crate) fn pass_on(
        self,
        session: &mut dyn Session,
        indices: impl Iterator<Item = usize>,
        mode: Mode,
        limit: Option<Duration>,
    ) -> Pass {
        let mut pass = Pass {
            build_nanos: session.build_nanos(),
            ..Pass::default()
        };
        pass.stop = self.replay(session, indices, mode, limit, &mut pass).err();
        pass.samples.sort_by_key(|sample| sample.query);
        pass.memory_bytes = session.memory_bytes();
        if pass.is_sound() {
            pass.audit = session.audit();
        }
        pass
    }

    fn replay(
        self,
        session: &mut dyn Session,
        indices: impl Iterator<Item = usize>,
        mode: Mode,
        limit: Option<Duration>,
        pass: &mut Pass,
    ) -> Result<(), Stop> {
        let (began, mut timeline) = (Instant::now(), Timeline::new(self.workload));
        for epoch in self.workload.epochs(indices) {
            let edit = |patch: &_| session.edit(patch).map(|nanos| pass.edit_nanos.push(nanos));
            let grid = timeline.advance(epoch.patches_before, edit)?;
            let mut waiting = &epoch.queries[..];
            while !waiting.is_empty() {
                let size = limit.map_or(BATCH, |limit| {
                    batch_size(pass.samples.len(), began.elapsed(), limit)
                });
                let batch;
                (batch, waiting) = waiting.split_at(size.min(waiting.len()));
                let ends: Vec<_> = batch
                    .iter()
                    .map(|&index| self.workload.queries[index].row.ends)
                    .collect();
                let mut answers = Vec::with_capacity(batch.len());
                let solved = session.solve(&ends, mode, &mut answers);
                pass.samples.extend(
                    answers
                        .iter()
                        .zip(batch)
                        .map(|(answer, &query)| self.judge(grid, query, answer)),
                );
                solved?;
                if answers.len() < batch.len()
                    || limit.is_some_and(|limit| began.elapsed() >= limit)
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn judge(self, grid: &Grid, query: usize, answer: &Answer) -> Sample {
        let (asked, rules) = (&self.workload.queries[query], self.workload.origin.rules);

        let verdict = judge(
            grid,
            rules,
            asked.row.ends,
            answer.claim(),
            asked.shortest.map(Cost::ticks),
            self.contestant.is_exact(rules),
        );
        let runs = answer
            .waypoints
            .iter()
            .filter(|_| verdict.is_ok())
            .flat_map(|waypoints| waypoints.windows(2));
        let length = |(place, run): (usize, &[grid_core::Point])| {
            if answer.jumps.contains(&place) {
                1
            } else {
                run[0].0.abs_diff(run[1].0).max(run[0].1.abs_diff(run[1].1))
            }
        };
        let steps = runs.enumerate().map(length).sum();
        Sample {
            query,
            nanos: answer.nanos,
            counters: answer.counters,
            steps,
            verdict,
        }
    }

    /// What `pass` shows, apart from the times of its queries and edits.
    pub(crate) fn result(self, pass: &Pass) -> SolverResult {
        let mut result = SolverResult {
            name: self.contestant.name().to_owned(),
            exact: self.contestant.is_exact(self.workload.origin.rules),
            queries: pass.samples.len(),
            build_ms: pass.build_nanos as f64 / 1e6,
            memory_bytes: pass.memory_bytes,
            ..SolverResult::default()
        };
        let excess = |sample: &Sample| {
            Some(
                *sample.verdict.as_ref().ok()? as f64
                    / self.workload.queries[sample.query].shortest?.ticks() as f64,
            )
        };
        result.excess = pass
            .samples
            .iter()
            .filter_map(excess)
            .filter(|&excess| excess > 0.0)
            .collect();
        result.set_counters(pass.samples.iter().filter_map(|sample| sample.counters));

        let wrong = pass
            .samples
            .iter()
            .filter_map(|sample| Some((sample.query, sample.verdict.as_ref().err()?)));
        result.wrong = wrong.clone().count();
        result.examples = wrong
            .take(WRONG_LISTED)
            .map(|(query, fault)| self.describe(query, fault))
            .collect();
        match &pass.stop {
            Some(Stop::Failed(cause)) => result.failure = Some(cause.clone()),
            // Declining does not take back a wrong answer.
            Some(Stop::Unsupported(reason)) if result.wrong == 0 => {
                (result.declined, result.queries) = (Some(reason.clone()), 0);
            }
            _ => {}
        }
        result
    }

    fn describe(self, query: usize, fault: &Fault) -> Wrong {
        let workload = self.workload;
        let (start, goal) = workload.queries[query].row.ends;
        let (start, goal) = (
            workload.frame.position(start),
            workload.frame.position(goal),
        );
        // For a solver that `solve` does not have, the command shows the right answer.
        let solver = self
            .contestant
            .choice()
            .map_or(String::new(), |choice| format!(" --solver {choice}"));
        let command = format!(
            "{} --from={},{} --to={},{} {}{solver}",
            workload.origin.solve,
            start.0,
            start.1,
            goal.0,
            goal.1,
            crate::command_line::rules(workload.origin.rules)
        );
        Wrong {
            query,
            start,
            goal,
            fault: fault.to_string(),
            command: workload.patches.is_empty().then_some(command),
        }
    }
}

/// How many more queries to ask at once, when `done` of them took `spent`. Batches grow as the pace
/// becomes known.
fn batch_size(done: usize, spent: Duration, limit: Duration) -> usize {
    let fitting = (limit.saturating_sub(spent).div_duration_f64(spent) * done as f64) as usize;
    fitting.min(3 * done).clamp(1, BATCH)
}
