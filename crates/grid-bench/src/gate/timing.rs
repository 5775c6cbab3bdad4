//! The gate on time, against another build.
//!
//! Every pass is a new process that prepares, sees each query once and ends before the next begins.
//! So the luck of a memory layout is noise that the statistics can see, and neither build ever runs
//! on caches that it warmed itself.

use std::time::{Duration, Instant};

use super::change::{Judge, Quantity};
use super::statistics::Estimate;
use super::{Cases, Finding, Measurement, Report, Verdict, query_quota};
use crate::contestant::{Mode, Stop};
use crate::pass::{Pass, Runner};
use crate::workload::Workload;
use crate::{Contestant, Error, Progress};

/// The numbers of rounds after which the statistics are looked at. Each look counts as a test.
const LOOKS: [usize; 8] = [4, 7, 12, 20, 32, 52, 84, 136];
/// A pass has this long for its queries, so that both builds meet the same moods of the machine.
const PASS_NANOS: u64 = 1_500_000;
/// A time below this is the clock's own, or a program's way of saying "nothing".
const LEAST_NANOS: f64 = 100.0;
/// A program whose queries became this many times quicker since it first saw them has kept its
/// answers.
const REMEMBERING_GAIN: f64 = 10.0;

/// A solver in two builds.
pub struct Pair {
    /// In the build under test.
    pub new: Contestant,
    /// In the build that it is held to.
    pub old: Contestant,
}

/// The build that [`against_build`] compares with.
pub struct OtherBuild {
    /// The solvers that both builds have. A contestant without a pair of its name is only checked.
    pub pairs: Vec<Pair>,
    /// The solvers that only the other build has.
    pub vanished: Vec<String>,
    /// The slowdown that is still a pass, as a share.
    pub tolerance: f64,
    /// When to stop, and call what is still unclear too noisy.
    pub time_limit: Duration,
}

/// One solver on one workload.
struct Case<'a> {
    name: String,
    new: Runner<'a>,
    old: Runner<'a>,
    queries: Vec<usize>,
    /// What those queries took when this build was checked.
    checked_nanos: u64,
    rounds: Vec<Round>,
}

struct Round {
    new: Times,
    old: Times,
}

/// What one build took in a round.
struct Times {
    queries: f64,
    preparation: f64,
    edits: f64,
    /// Why its times were not believed.
    doubt: Option<String>,
}

impl Times {
    /// The better of two passes for each query and edit. A disturbance rarely hits the same one
    /// twice.
    fn best_of(one: &Pass, other: &Pass) -> Self {
        let total = |pairs: &mut dyn Iterator<Item = (u64, u64)>| {
            pairs
                .map(|(one, other)| one.min(other) as f64)
                .sum::<f64>()
                .max(LEAST_NANOS)
        };
        Self {
            queries: total(
                &mut one
                    .samples
                    .iter()
                    .zip(&other.samples)
                    .map(|(one, other)| (one.nanos, other.nanos)),
            ),
            preparation: total(&mut std::iter::once((one.build_nanos, other.build_nanos))),
            edits: total(
                &mut one
                    .edit_nanos
                    .iter()
                    .copied()
                    .zip(other.edit_nanos.iter().copied()),
            ),
            doubt: one
                .audit
                .doubt()
                .and(other.audit.doubt())
                .map(str::to_owned),
        }
    }

    fn of(&self, quantity: Quantity) -> f64 {
        match quantity {
            Quantity::Preparation => self.preparation,
            Quantity::Edits => self.edits,
            Quantity::Queries | Quantity::Memory => self.queries,
        }
    }
}

impl<'a> Case<'a> {
    /// Checks the answers of `checked`, and chooses the queries that fit in a pass.
    fn new(
        checked: Runner<'a>,
        pair: Option<&'a Pair>,
        findings: &mut Vec<Finding>,
    ) -> Option<Self> {
        let (workload, contestant) = (checked.workload, checked.contestant);
        let name = format!("{}/{}", workload.name, contestant.name());
        let pass = checked.pass(
            0..query_quota(contestant, workload.queries.len()),
            Mode::Timed,
        );
        let result = checked.result(&pass);
        findings.extend(Finding::of_fault(&name, &result));
        let [new, old] = [&pair?.new, &pair?.old].map(|contestant| Runner {
            workload,
            contestant,
        });
        if let Some(reason) = &result.declined
            && old
                .pass(workload.last_query().into_iter(), Mode::Timed)
                .stop
                .is_none()
        {
            let detail = format!("the other build runs this case, but this one declines: {reason}");
            findings.push(Finding::new(Verdict::Mismatch, &name, detail));
        }
        if !pass.is_sound() {
            return None;
        }
        let allowed = PASS_NANOS.max(pass.samples.iter().map(|sample| sample.nanos).min()?);
        let (mut queries, mut checked_nanos) = (Vec::new(), 0);
        for sample in &pass.samples {
            if sample.nanos <= allowed - checked_nanos {
                queries.push(sample.query);
                checked_nanos += sample.nanos;
            }
        }
        // A quick query may come before all the edits.
        if queries
            .iter()
            .all(|&query| workload.queries[query].row.patches_before == 0)
        {
            queries.extend(
                workload
                    .last_query()
                    .filter(|_| !workload.patches.is_empty()),
            );
        }
        Some(Self {
            name,
            new,
            old,
            queries,
            checked_nanos,
            rounds: Vec::new(),
        })
    }

    fn new_pass(&self) -> Result<Pass, Finding> {
        let pass = self.new.pass(self.queries.iter().copied(), Mode::Timed);
        if pass.is_sound() {
            return Ok(pass);
        }
        let result = self.new.result(&pass);
        let declined = format!(
            "this build declined: {}",
            result.declined.clone().unwrap_or_default()
        );
        Err(
            Finding::of_fault(&self.name, &result).unwrap_or(Finding::new(
                Verdict::Mismatch,
                &self.name,
                declined,
            )),
        )
    }

    /// The other build's wrong answers do not matter: they may be what this one mends.
    fn old_pass(&self) -> Result<Pass, Finding> {
        let pass = self.old.pass(self.queries.iter().copied(), Mode::Timed);
        let (verdict, detail) = match &pass.stop {
            None => return Ok(pass),
            Some(Stop::Unsupported(reason)) => (
                Verdict::Pass,
                format!("a new case, which the other build declines: {reason}"),
            ),
            Some(Stop::Failed(cause)) => (
                Verdict::Mismatch,
                format!("the other build failed: {cause}"),
            ),
        };
        Err(Finding::new(verdict, &self.name, detail))
    }

    /// The builds alternate, so that each pass follows one of the other build, and either may
    /// begin.
    fn run_round(&mut self) -> Result<(), Finding> {
        let (mut new, mut old) = (Vec::new(), Vec::new());
        for turn in 0..4 {
            if (turn + self.rounds.len()).is_multiple_of(2) {
                new.push(self.new_pass()?);
            } else {
                old.push(self.old_pass()?);
            }
        }
        self.rounds.push(Round {
            new: Times::best_of(&new[0], &new[1]),
            old: Times::best_of(&old[0], &old[1]),
        });
        Ok(())
    }

    fn change(&self, quantity: Quantity) -> Option<Estimate> {
        let is_measured = quantity != Quantity::Edits || !self.new.workload.patches.is_empty();
        let logs = self
            .rounds
            .iter()
            .map(|round| (round.new.of(quantity) / round.old.of(quantity)).ln());
        is_measured.then(|| Estimate::of(logs))
    }

    /// Why its times show nothing, if that held in every round.
    fn distrust(&self) -> Option<Finding> {
        let always = |doubt: fn(&Round) -> Option<&String>| {
            self.rounds
                .iter()
                .map(doubt)
                .collect::<Option<Vec<_>>>()
                .and_then(|mut doubts| doubts.pop())
        };
        let remembers =
            |round: &Round| REMEMBERING_GAIN * round.new.queries < self.checked_nanos as f64;
        let detail = if let Some(doubt) = always(|round| round.new.doubt.as_ref()) {
            format!("this build's times cannot be true: {doubt}")
        } else if let Some(doubt) = always(|round| round.old.doubt.as_ref()) {
            format!("the other build's times cannot be true: {doubt}")
        } else if self.checked_nanos > PASS_NANOS / 10 && self.rounds.iter().all(remembers) {
            "this build keeps its answers from one run to the next, so its first sight \
             cannot be timed"
                .to_owned()
        } else {
            return None;
        };
        Some(Finding::new(Verdict::Mismatch, &self.name, detail))
    }
}

/// One solver's cases.
struct Series<'a> {
    solver: &'a str,
    cases: Vec<Case<'a>>,
}

impl Series<'_> {
    fn findings(&self, judge: Judge) -> Vec<Finding> {
        let of_quantity = |quantity| {
            let changes = self
                .cases
                .iter()
                .filter_map(|case| Some((&*case.name, case.change(quantity)?)));
            judge.findings(self.solver, quantity, &changes.collect::<Vec<_>>())
        };
        Quantity::TIMED.into_iter().flat_map(of_quantity).collect()
    }

    /// The names of the cases that need more rounds. None does once the solver is known to be
    /// slower.
    fn unclear_cases(&self, judge: Judge) -> Vec<String> {
        let findings = self.findings(judge);
        if findings
            .iter()
            .any(|finding| finding.verdict == Verdict::Regression)
        {
            return Vec::new();
        }
        let is_unclear = |case: &&Case| {
            findings
                .iter()
                .filter(|finding| finding.verdict == Verdict::Noisy)
                .any(|finding| {
                    let is_part = finding
                        .quantity
                        .is_some_and(|quantity| case.change(quantity).is_some());
                    finding.case == case.name || (finding.case == self.solver && is_part)
                })
        };
        self.cases
            .iter()
            .filter(is_unclear)
            .map(|case| case.name.clone())
            .collect()
    }
}

/// Times each solver's queries, preparation and edits in two builds, in turns.
pub fn against_build(
    cases: &Cases,
    other: &OtherBuild,
    progress: &dyn Progress,
) -> Result<Report, Error> {
    let deadline = Instant::now() + other.time_limit;
    let mut workloads: Vec<Workload> = Vec::new();
    cases.plan.for_each(progress, |mut workload| {
        workload.drop_repeats();
        workload.consult_oracle().map(|()| workloads.push(workload))
    })?;
    let vanished = other.vanished.iter().filter(|name| cases.includes(name));
    let mut findings: Vec<Finding> = vanished
        .map(|name| {
            Finding::new(
                Verdict::Mismatch,
                name,
                "only the other build has this solver",
            )
        })
        .collect();

    let mut all = Vec::new();
    for contestant in &cases.contestants {
        let solver = contestant.name();
        let pair = other.pairs.iter().find(|pair| pair.new.name() == solver);
        if pair.is_none() {
            findings.push(Finding::new(
                Verdict::Pass,
                solver,
                "a new solver, which the other build lacks",
            ));
        }
        let case = |workload| {
            Case::new(
                Runner {
                    workload,
                    contestant,
                },
                pair,
                &mut findings,
            )
        };
        all.push(Series {
            solver,
            cases: workloads.iter().filter_map(case).collect(),
        });
    }
    if findings
        .iter()
        .any(|finding| finding.verdict == Verdict::Wrong)
    {
        return Ok(Report::new(
            all.iter().map(|series| series.cases.len()).sum(),
            findings,
            Vec::new(),
        ));
    }

    let judge = Judge {
        tolerance: other.tolerance,
        judgements: all.len() * Quantity::TIMED.len() * LOOKS.len(),
    };
    run_rounds(&mut all, judge, deadline, &mut findings, progress);
    findings.extend(all.iter().flat_map(|series| series.findings(judge)));
    let compared: Vec<&Case> = all.iter().flat_map(|series| &series.cases).collect();
    findings.extend(compared.iter().filter_map(|case| case.distrust()));
    Ok(Report::new(
        compared.len(),
        findings,
        compared
            .iter()
            .flat_map(|case| measurements(case))
            .collect(),
    ))
}

/// Gives rounds to the cases that are unclear, until none is or the time is up. Every case gets
/// two.
fn run_rounds(
    all: &mut [Series],
    judge: Judge,
    deadline: Instant,
    findings: &mut Vec<Finding>,
    progress: &dyn Progress,
) {
    let mut unclear: Vec<String> = all
        .iter()
        .flat_map(|series| &series.cases)
        .map(|case| case.name.clone())
        .collect();
    let mut round = 0;
    for look in LOOKS {
        while round < look && !unclear.is_empty() {
            for series in &mut *all {
                progress.step(round, look, series.solver);
                series.cases.retain_mut(|case| {
                    let is_due =
                        unclear.contains(&case.name) && (round < 2 || Instant::now() < deadline);
                    !is_due
                        || case
                            .run_round()
                            .map_err(|finding| findings.push(finding))
                            .is_ok()
                });
            }
            round += 1;
        }
        unclear = all
            .iter()
            .flat_map(|series| series.unclear_cases(judge))
            .collect();
    }
}

fn measurements(case: &Case) -> Vec<Measurement> {
    let measurement = |quantity: Quantity| {
        // Charts of earlier runs know the queries' time by this name.
        let label = if quantity == Quantity::Queries {
            "time"
        } else {
            quantity.label()
        };
        let value = 100.0 * case.change(quantity)?.ratio();
        Some(Measurement {
            name: format!("{} {label}", case.name),
            unit: "% of the other build",
            value,
        })
    };
    Quantity::TIMED
        .into_iter()
        .filter_map(measurement)
        .collect()
}
