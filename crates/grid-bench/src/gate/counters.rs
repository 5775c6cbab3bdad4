//! The gate on deterministic counters.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Cases, Finding, Measurement, Report, Verdict, ration};
use crate::contestant::Mode;
use crate::pass::attempt;
use crate::{Error, Progress, error};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Baseline {
    cases: Vec<Case>,
}

#[derive(Serialize, Deserialize)]
struct Case {
    #[serde(rename = "case")]
    name: String,
    workload: String,
    queries: usize,
    expanded: u64,
    pushed: u64,
    scanned: u64,
    memory_bytes: u64,
}

impl Case {
    fn counters(&self) -> [(&'static str, &'static str, u64); 4] {
        [
            ("expanded", "nodes", self.expanded),
            ("pushed", "nodes", self.pushed),
            ("scanned", "entries", self.scanned),
            ("memory", "bytes", self.memory_bytes),
        ]
    }
}

/// Runs every case. The findings are the wrong answers, and the solvers that have no counters.
fn count(cases: &Cases, progress: &dyn Progress) -> Result<(Vec<Case>, Vec<Finding>), Error> {
    let (mut counted, mut findings) = (Vec::new(), Vec::new());
    cases.plan.for_each(progress, |mut workload| {
        workload.consult_oracle()?;
        for contestant in &cases.contestants {
            let (result, ran) = attempt(&workload, contestant, |mut runner, result| {
                let pass = runner.pass(0..ration(contestant, workload.queries.len()), Mode::Counted(None))?;
                runner.summarise(&pass.samples, result);
                Ok(())
            });
            let name = format!("{}/{}", workload.name, result.name);
            findings.extend(Finding::of_fault(&name, &result));
            if ran.is_some() && result.expanded.is_empty() {
                findings.push(Finding::new(Verdict::Mismatch, &name, "an outside program has no counters"));
            } else if ran.is_some() {
                let (expanded, memory_bytes) = (result.expanded.iter().sum(), result.memory_bytes.unwrap_or(0));
                counted.push(Case {
                    name,
                    workload: workload.fingerprint(),
                    queries: result.queries,
                    expanded,
                    pushed: result.pushed,
                    scanned: result.scanned,
                    memory_bytes,
                });
            }
        }
        Ok(())
    })?;
    Ok((counted, findings))
}

fn measurements(cases: &[Case]) -> Vec<Measurement> {
    let of_case = |case: &Case| {
        case.counters().map(|(counter, unit, value)| Measurement {
            name: format!("{} {counter}", case.name),
            unit,
            value: value as f64,
        })
    };
    cases.iter().flat_map(of_case).collect()
}

/// Writes the counters to `baseline`, a line for each case, unless some answer is wrong.
pub fn accept(cases: &Cases, baseline: &Path, progress: &dyn Progress) -> Result<Report, Error> {
    if cases.only.is_some() {
        return Err(Error::Usage("a baseline must be written whole: leave out --only".to_owned()));
    }
    let (counted, findings) = count(cases, progress)?;
    let report = Report::new(counted.len(), findings, measurements(&counted));
    if report.verdict == Verdict::Pass {
        let lines = counted
            .iter()
            .map(serde_json::to_string)
            .collect::<Result<Vec<_>, _>>()
            .map_err(|cause| Error::in_file(baseline, cause))?;
        error::save(baseline, format!("{{\"version\":{VERSION},\"cases\":[\n{}\n]}}\n", lines.join(",\n")).as_bytes())?;
    }
    Ok(report)
}

/// Compares the counters with `baseline`. One that grew by more than the share `threshold` is a regression.
pub fn against_baseline(
    cases: &Cases,
    baseline: &Path,
    threshold: f64,
    progress: &dyn Progress,
) -> Result<Report, Error> {
    if !baseline.exists() {
        return Err(Error::in_file(baseline, "there is no such baseline: write one with --accept"));
    }
    let before = error::load::<Baseline>(baseline, "baseline", VERSION)?.cases;
    let (now, mut findings) = count(cases, progress)?;
    let mut compared = 0;
    for old in before.iter().filter(|old| cases.includes(&old.name)) {
        let mismatch = |detail| Finding::new(Verdict::Mismatch, &old.name, detail);
        match now.iter().find(|new| new.name == old.name) {
            None => findings.push(mismatch("the case is in the baseline, but was not run")),
            Some(new) if (&new.workload, new.queries) != (&old.workload, old.queries) => {
                findings.push(mismatch("the map, rules or queries differ from the baseline's"));
            }
            Some(new) => {
                compared += 1;
                let changes = old.counters().into_iter().zip(new.counters()).filter(|(old, new)| old != new);
                findings.extend(changes.map(|((counter, _, before), (.., after))| {
                    let ratio = after as f64 / (before as f64).max(0.5);
                    let verdict =
                        if after > before && ratio > 1.0 + threshold { Verdict::Regression } else { Verdict::Pass };
                    let detail = format!("{counter} went from {before} to {after} ({:+.2}%)", 100.0 * (ratio - 1.0));
                    Finding { ratio: Some(ratio), ..Finding::new(verdict, &old.name, detail) }
                }));
            }
        }
    }
    let added = now.iter().filter(|new| !before.iter().any(|old| old.name == new.name));
    findings
        .extend(added.map(|new| Finding::new(Verdict::Pass, &new.name, "a new case, not gated until it is accepted")));
    Ok(Report::new(compared, findings, measurements(&now)))
}
