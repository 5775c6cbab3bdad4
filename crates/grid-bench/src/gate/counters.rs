//! The gate on deterministic counters.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Cases, Finding, Measurement, Report, Verdict, query_quota};
use crate::contestant::Mode;
use crate::pass::Runner;
use crate::{Error, Progress, error};
use grid_core::prelude::*;

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Baseline {
    cases: Vec<Case>,
}

#[derive(Serialize, Deserialize)]
struct Case {
    #[serde(rename = "case")]
    name: String,
    /// The fingerprint of the map, rules, queries and edits together.
    workload: String,
    /// The fingerprint of the map alone, and the rules. They only serve to say what changed, and
    /// may be absent.
    map: Option<String>,
    rules: Option<String>,
    queries: usize,
    expanded: u64,
    pushed: u64,
    scanned: u64,
    memory_bytes: u64,
}

impl Case {
    /// What differs from the workload of the baseline's case `old`, if anything does.
    fn change_of_workload(&self, old: &Self) -> Option<String> {
        if (&self.workload, self.queries) == (&old.workload, old.queries) {
            return None;
        }
        Some(match (&old.rules, &self.rules) {
            (Some(before), Some(now)) if before != now => {
                format!("its rules changed from `{before}` to `{now}`")
            }
            (Some(_), _) if self.map != old.map => "the map changed".to_owned(),
            (Some(_), _) => "its queries or edits changed".to_owned(),
            (None, _) => "the map, its rules or its queries changed".to_owned(),
        })
    }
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
            let runner = Runner {
                workload: &workload,
                contestant,
            };
            let pass = runner.pass(
                0..query_quota(contestant, workload.queries.len()),
                Mode::Counted(None),
            );
            let result = runner.result(&pass);
            let name = format!("{}/{}", workload.name, result.name);
            findings.extend(Finding::of_fault(&name, &result));
            if pass.stop.is_none() && result.expanded.len() < result.queries {
                let detail = "its replies have no `expanded` to count: add that, or gate its \
                    time with --against";
                findings.push(Finding::new(Verdict::Mismatch, &name, detail));
            } else if pass.stop.is_none() {
                let expanded = result.expanded.iter().copied().fold(0, u64::saturating_add);
                let memory_bytes = result.memory_bytes.unwrap_or(0);
                counted.push(Case {
                    name,
                    workload: workload.fingerprint(),
                    map: Some(format!("{:016x}", workload.grid.fingerprint())),
                    rules: Some(crate::command_line::rules(workload.origin.rules)),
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

/// Writes the counters to `baseline`, a line for each case, unless some answer is wrong. The cases
/// that it has, and that were not run, are kept.
pub fn accept(cases: &Cases, baseline: &Path, progress: &dyn Progress) -> Result<Report, Error> {
    write(cases, baseline, stored_cases(baseline)?, progress)
}

/// [`accept`], but the cases that were not run are removed.
pub fn accept_and_prune(
    cases: &Cases,
    baseline: &Path,
    progress: &dyn Progress,
) -> Result<Report, Error> {
    stored_cases(baseline)?;
    write(cases, baseline, Vec::new(), progress)
}

/// The cases of a baseline that is about to be replaced. Any other file is refused, unless it is empty.
fn stored_cases(baseline: &Path) -> Result<Vec<Case>, Error> {
    if !baseline
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0)
    {
        return Ok(Vec::new());
    }
    Ok(error::load::<Baseline>(baseline, "baseline", VERSION)?.cases)
}

/// Writes `kept`, with the cases that were run in place of their namesakes, or else at the end.
fn write(
    cases: &Cases,
    baseline: &Path,
    mut kept: Vec<Case>,
    progress: &dyn Progress,
) -> Result<Report, Error> {
    let (counted, findings) = count(cases, progress)?;
    let report = Report::new(counted.len(), findings, measurements(&counted));
    if report.verdict == Verdict::Pass {
        for case in counted {
            match kept.iter_mut().find(|old| old.name == case.name) {
                Some(old) => *old = case,
                None => kept.push(case),
            }
        }
        let lines = kept
            .iter()
            .map(serde_json::to_string)
            .collect::<Result<Vec<_>, _>>()
            .map_err(|cause| Error::in_file(baseline, cause))?;
        error::save(
            baseline,
            format!(
                "{{\"version\":{VERSION},\"cases\":[\n{}\n]}}\n",
                lines.join(",\n")
            )
            .as_bytes(),
        )?;
    }
    Ok(report)
}

/// Compares the counters with `baseline`. One that grew by more than the share `threshold` is a
/// regression.
pub fn against_baseline(
    cases: &Cases,
    baseline: &Path,
    threshold: f64,
    progress: &dyn Progress,
) -> Result<Report, Error> {
    if !baseline.exists() {
        return Err(Error::in_file(
            baseline,
            "there is no such baseline: write one with --accept",
        ));
    }
    let before = error::load::<Baseline>(baseline, "baseline", VERSION)?.cases;
    let (now, mut findings) = count(cases, progress)?;
    let mut compared = 0;
    for old in before.iter().filter(|old| cases.includes(&old.name)) {
        let Some(new) = now.iter().find(|new| new.name == old.name) else {
            findings.push(Finding::new(
                Verdict::Mismatch,
                &old.name,
                "the case is in the baseline, but was not run. If it is gone, --accept --prune",
            ));
            continue;
        };
        if let Some(change) = new.change_of_workload(old) {
            let map = old.name.rsplit_once('/').map_or(&*old.name, |(map, _)| map);
            if findings.iter().all(|finding| finding.case != map) {
                let detail = format!(
                    "{change} since the baseline was written. If that was meant, --accept it"
                );
                findings.push(Finding::new(Verdict::Mismatch, map, detail));
            }
            continue;
        }
        compared += 1;
        let changes = old
            .counters()
            .into_iter()
            .zip(new.counters())
            .filter(|(old, new)| old != new);
        findings.extend(changes.map(|((counter, _, before), (.., after))| {
            let ratio = after as f64 / (before as f64).max(0.5);
            let verdict = if after > before && ratio > 1.0 + threshold {
                Verdict::Regression
            } else {
                Verdict::Pass
            };
            let detail = format!(
                "{counter} went from {before} to {after} ({:+.2}%)",
                100.0 * (ratio - 1.0)
            );
            Finding {
                ratio: Some(ratio),
                ..Finding::new(verdict, &old.name, detail)
            }
        }));
    }
    let added = now
        .iter()
        .filter(|new| !before.iter().any(|old| old.name == new.name));
    findings.extend(added.map(|new| {
        Finding::new(
            Verdict::Pass,
            &new.name,
            "a new case, not gated until it is accepted",
        )
    }));
    Ok(Report::new(compared, findings, measurements(&now)))
}
