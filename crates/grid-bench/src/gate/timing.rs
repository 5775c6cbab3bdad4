//! The gate on time. Both builds run as fresh processes in every round, so that the luck of a process's memory
//! layout is noise that the statistics can see.

use std::time::{Duration, Instant};

use super::statistics::Estimate;
use super::{Cases, Finding, Measurement, Report, Verdict, ration};
use crate::contestant::{Mode, Stop};
use crate::pass::{Runner, attempt};
use crate::workload::Workload;
use crate::{Contestant, Error, Progress};

/// The numbers of rounds after which the statistics are looked at. Each look counts as a test.
const LOOKS: [usize; 5] = [6, 10, 16, 26, 42];
/// Turns are this short so that both builds meet the same moods of the machine.
const TURN_NANOS: u64 = 2_000_000;
/// Whose turn it is: this build is 0. The first two turns warm up.
const TURNS: [usize; 8] = [0, 1, 1, 0, 0, 1, 1, 0];

/// Gives the two builds of a contestant, or `None` if the old build lacks it.
pub type PairOf<'a> = &'a dyn Fn(&Contestant) -> Result<Option<Pair>, Error>;

/// A solver in two builds.
pub struct Pair {
    /// In the build under test.
    pub new: Contestant,
    /// In the build that it is held to.
    pub old: Contestant,
}

struct Case<'a> {
    name: String,
    workload: &'a Workload,
    queries: Vec<usize>,
    /// For each round, the nanoseconds of the new build and the old.
    rounds: Vec<[f64; 2]>,
}

/// One solver's cases.
struct Series<'a> {
    pair: Pair,
    cases: Vec<Case<'a>>,
    is_settled: bool,
}

impl Case<'_> {
    /// Each query's best time in each build, summed.
    fn round(&self, pair: &Pair, flip: usize) -> Result<[f64; 2], Finding> {
        let finding = |side: usize, stop: Stop| match (side, stop) {
            (0, Stop::Failed(cause)) => Finding::new(Verdict::Wrong, &self.name, cause),
            (0, stop) => Finding::new(Verdict::Mismatch, &self.name, format!("this build declined: {stop}")),
            (_, Stop::Unsupported(reason)) => {
                Finding::new(Verdict::Pass, &self.name, format!("a new case, which the other build declines: {reason}"))
            }
            (_, stop) => Finding::new(Verdict::Mismatch, &self.name, format!("the other build failed: {stop}")),
        };
        let start =
            |side: usize| Runner::new(self.workload, [&pair.new, &pair.old][side]).map_err(|stop| finding(side, stop));
        let mut runners = [start(flip)?, start(flip ^ 1)?];
        let mut best = [(); 2].map(|()| vec![u64::MAX; self.queries.len() + 1]);
        for turn in TURNS {
            let side = turn ^ flip;
            let pass =
                runners[turn].pass(self.queries.iter().copied(), Mode::Timed).map_err(|stop| finding(side, stop))?;
            // The other build's mistakes may be what this one mends.
            if let Some(fault) =
                pass.samples.iter().find_map(|sample| sample.verdict.as_ref().err()).filter(|_| side == 0)
            {
                return Err(finding(side, Stop::Failed(fault.to_string())));
            }
            let times = pass.samples.iter().map(|sample| sample.nanos).chain([pass.edit_nanos.iter().sum()]);
            best[side].iter_mut().zip(times).for_each(|(best, nanos)| *best = nanos.min(*best));
        }
        Ok(best.map(|times| times.iter().map(|&nanos| nanos as f64).sum::<f64>().max(1.0)))
    }

    fn log_ratio(&self, round: usize) -> f64 {
        (self.rounds[round][0] / self.rounds[round][1]).ln()
    }
}

impl Series<'_> {
    /// The finding for the solver over all maps, and then for each map.
    fn findings(&self, threshold: f64, solvers: usize) -> Vec<Finding> {
        let rounds = self.cases.first().map_or(0, |case| case.rounds.len());
        let finding = |name: &str, cases: &[Case], tests: usize| {
            let logs: Vec<f64> = (0..rounds)
                .map(|round| cases.iter().map(|case| case.log_ratio(round)).sum::<f64>() / cases.len() as f64)
                .collect();
            // Half of the allowed error goes to the solvers as wholes, and half to the single maps.
            let estimate = Estimate::new(&logs, 2 * tests * solvers * LOOKS.len());
            let [low, change, high] = [estimate.low, estimate.ratio, estimate.high].map(|ratio| 100.0 * (ratio - 1.0));
            let detail =
                format!("time {change:+.1}%, confidently between {low:+.1}% and {high:+.1}%, over {rounds} rounds");
            Finding { ratio: Some(estimate.ratio), ..Finding::new(estimate.verdict(threshold), name, detail) }
        };
        let maps = self.cases.iter().map(|case| finding(&case.name, std::slice::from_ref(case), self.cases.len()));
        // A single map only matters if it looks slow.
        let maps = maps.filter(|finding| finding.ratio > Some(1.0 + threshold));
        (rounds > 0).then(|| finding(self.pair.new.name(), &self.cases, 1)).into_iter().chain(maps).collect()
    }
}

/// Times each solver in two builds, in turns, for at most about `time_limit`.
///
/// Each of `old_solvers` must be among the cases. A slowdown past the share `threshold` is a regression.
pub fn against_build(
    cases: &Cases,
    (pair, old_solvers): (PairOf, &[String]),
    (threshold, time_limit): (f64, Duration),
    progress: &dyn Progress,
) -> Result<Report, Error> {
    let began = Instant::now();
    let mut workloads = Vec::new();
    cases.plan.for_each(progress, |mut workload| workload.consult_oracle().map(|()| workloads.push(workload)))?;
    let vanished = old_solvers
        .iter()
        .filter(|&name| cases.includes(name) && !cases.contestants.iter().any(|contestant| contestant.name() == name));
    let mut findings: Vec<Finding> =
        vanished.map(|name| Finding::new(Verdict::Mismatch, name, "only the other build has this solver")).collect();

    let mut all = Vec::new();
    for contestant in &cases.contestants {
        let pair = pair(contestant)?;
        let cases = workloads
            .iter()
            .filter_map(|workload| check_case(workload, contestant, pair.as_ref(), &mut findings))
            .collect();
        match pair {
            Some(pair) => all.push(Series { pair, cases, is_settled: false }),
            None => findings.push(Finding::new(
                Verdict::Pass,
                contestant.name(),
                "a new solver, which the other build lacks",
            )),
        }
    }
    if findings.iter().any(|finding| finding.verdict == Verdict::Wrong) {
        return Ok(Report::new(all.iter().map(|series| series.cases.len()).sum(), findings, Vec::new()));
    }

    let solvers = all.len();
    for round in 1..=LOOKS[LOOKS.len() - 1] {
        for series in all.iter_mut().filter(|series| !series.is_settled && (round <= 2 || began.elapsed() < time_limit))
        {
            progress.step(
                round - 1,
                LOOKS.into_iter().find(|&look| look >= round).unwrap_or(round),
                series.pair.new.name(),
            );
            series.cases.retain_mut(|case| {
                case.round(&series.pair, round % 2)
                    .map(|times| case.rounds.push(times))
                    .map_err(|finding| findings.push(finding))
                    .is_ok()
            });
            series.is_settled = LOOKS.contains(&round) && {
                let verdicts = series.findings(threshold, solvers).into_iter().map(|finding| finding.verdict);
                verdicts.max() != Some(Verdict::Noisy)
            };
        }
    }
    findings.extend(all.iter().flat_map(|series| series.findings(threshold, solvers)));
    let measurement = |case: &Case| {
        let best = case.rounds.iter().map(|round| round[0]).fold(f64::INFINITY, f64::min);
        Measurement {
            name: format!("{} time", case.name),
            unit: "% of the other build",
            value: 100.0 * best / case.rounds.iter().map(|round| round[1]).fold(f64::INFINITY, f64::min),
        }
    };
    let measurements: Vec<_> = all.iter().flat_map(|series| &series.cases).map(measurement).collect();
    Ok(Report::new(measurements.len(), findings, measurements))
}

/// Checks this build's answers, and chooses the queries that fit in a turn.
fn check_case<'a>(
    workload: &'a Workload,
    contestant: &Contestant,
    pair: Option<&Pair>,
    findings: &mut Vec<Finding>,
) -> Option<Case<'a>> {
    let name = format!("{}/{}", workload.name, contestant.name());
    let (result, samples) = attempt(workload, contestant, |mut runner, result| {
        let pass = runner.pass(0..ration(contestant, workload.queries.len()), Mode::Timed)?;
        runner.summarise(&pass.samples, result);
        Ok(pass.samples)
    });
    findings.extend(Finding::of_fault(&name, &result));
    if let Some(reason) = result.declined.filter(|_| pair.is_some_and(|pair| Runner::new(workload, &pair.old).is_ok()))
    {
        findings.push(Finding::new(
            Verdict::Mismatch,
            &name,
            format!("the other build runs this case, but this one declines: {reason}"),
        ));
    }
    let samples = samples?;
    let mut left = TURN_NANOS.max(samples.iter().map(|sample| sample.nanos).min()?);
    let fitting = samples.iter().filter(|sample| left.checked_sub(sample.nanos).map(|rest| left = rest).is_some());
    Some(Case { name, workload, queries: fitting.map(|sample| sample.query).collect(), rounds: Vec::new() })
}
