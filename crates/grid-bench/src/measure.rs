//! Timing all contestants on one workload.

use std::time::Duration;

use grid_core::{Path, Trace, Workspace};

use crate::Picture;
use crate::analysis::percentile;
use crate::contestant::{Contestant, Mode};
use crate::pass::{Pass, Runner, attempt};
use crate::results::{MapResult, SolverResult};
use crate::workload::Workload;

/// How long to measure.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The most timed passes over a map's queries. A solver that has had twice its time limit gets no more.
    pub passes: usize,
    /// A solver's time for one pass over one map. A slower one runs only as many queries as fit.
    pub time_limit: Duration,
}

struct Entry<'a> {
    result: SolverResult,
    /// `None` once it is out of the race.
    runner: Option<Runner<'a>>,
    passes: Vec<Pass>,
}

impl Entry<'_> {
    fn take_turn(&mut self, timing: Timing) {
        let spent =
            Duration::from_nanos(self.result.pass_nanos.iter().fold(0, |sum, &nanos| nanos.saturating_add(sum)));
        let Some(runner) = self.runner.as_mut().filter(|_| spent < 2 * timing.time_limit) else { return };
        match runner.pass(0..self.result.queries, Mode::Timed) {
            Ok(pass) => {
                runner.note_wrong(&pass.samples, &mut self.result);
                self.result
                    .pass_nanos
                    .push(pass.samples.iter().fold(0, |sum, sample| sample.nanos.saturating_add(sum)));
                self.passes.push(pass);
            }
            Err(stop) => self.result.stop(stop),
        }
        if self.result.is_faulty() || self.result.declined.is_some() {
            // Its times do not count.
            (self.runner, self.passes, self.result.pass_nanos) = (None, Vec::new(), Vec::new());
        }
    }

    fn finish(&mut self) {
        let Some(first) = self.passes.first() else { return };
        let median = |time: &dyn Fn(&Pass) -> u64| {
            percentile(&self.passes.iter().map(time).collect::<Vec<_>>(), 0.5).unwrap_or(0)
        };
        self.result.nanos = (0..first.samples.len()).map(|query| median(&|pass| pass.samples[query].nanos)).collect();
        self.result.edit_nanos =
            (0..first.edit_nanos.len()).map(|edit| median(&|pass| pass.edit_nanos[edit])).collect();
    }
}

/// Checks and times everyone. `with_extras` adds throughput and pictures.
pub(crate) fn measure(workload: &Workload, contestants: &[Contestant], timing: Timing, with_extras: bool) -> MapResult {
    let mut map = MapResult::new(workload, Vec::new());
    let mut enter = |contestant| {
        let (result, runner) = attempt(workload, contestant, |mut runner, result| {
            let samples = runner.survey(Some(timing.time_limit))?;
            runner.summarise(&samples, result);
            for sample in samples.iter().filter(|sample| sample.verdict == Ok(0)) {
                map.queries[sample.query].steps = sample.steps;
            }
            Ok(runner)
        });
        Entry { runner: runner.filter(|_| result.wrong == 0 && result.queries > 0), result, passes: Vec::new() }
    };
    let mut entries: Vec<Entry> = contestants.iter().map(&mut enter).collect();
    for pass in 0..timing.passes {
        for turn in 0..entries.len() {
            entries[(pass + turn) % contestants.len()].take_turn(timing);
        }
    }
    entries.iter_mut().for_each(Entry::finish);

    if with_extras {
        map.thumbnail = Picture::thumbnail(&workload.grid);
        // The longest query that everyone finished.
        let common =
            entries.iter().filter(|entry| entry.runner.is_some()).map(|entry| entry.result.queries).min().unwrap_or(0);
        let pictured =
            (0..common.min(20)).max_by_key(|&query| map.queries[query].steps).filter(|_| workload.patches.is_empty());
        for Entry { result, runner, .. } in &mut entries {
            let Some(runner) = runner else { continue };
            result.throughput = runner.throughput(result.queries, result.pass_nanos.first().copied().unwrap_or(0));
            result.search = pictured.zip(runner.session.engine()).and_then(|(query, engine)| {
                let (mut trace, mut path) = (Trace::recording(), Path::new());
                engine
                    .find(&mut Workspace::default(), workload.queries[query].row.ends, &mut path, Some(&mut trace))
                    .ok()?;
                Some(Picture::search(&workload.grid, &trace.expansions?, &path))
            });
        }
    }
    map.solvers = entries.into_iter().map(|entry| entry.result).collect();
    map
}
