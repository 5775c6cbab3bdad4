//! Comparing the saved results of two runs.

use super::change::{Judge, Quantity};
use super::statistics::Estimate;
use super::{Finding, Report, Verdict};
use crate::analysis::mean;
use crate::results::{Machine, Results, SolverResult};

const QUANTITIES: [Quantity; 4] = [
    Quantity::Queries,
    Quantity::Preparation,
    Quantity::Edits,
    Quantity::Memory,
];

/// A solver on a map that both runs timed.
struct Case<'a> {
    name: String,
    old: &'a SolverResult,
    new: &'a SolverResult,
}

impl Case<'_> {
    /// The new figure over the old. Its noise is the spread of each run's passes.
    fn change(&self, quantity: Quantity) -> Option<Estimate> {
        let queries = self.old.nanos.len().min(self.new.nanos.len());
        let edits = self.old.edit_nanos.len().min(self.new.edit_nanos.len());
        let figure = |result: &SolverResult| {
            let (value, passes) = match quantity {
                Quantity::Queries => (mean(&result.nanos[..queries])?, &result.pass_nanos),
                Quantity::Preparation => (result.build_ms * 1e6, &result.pass_build_nanos),
                Quantity::Edits => (mean(&result.edit_nanos[..edits])?, &result.pass_edit_nanos),
                // Scratch memory grows with the queries that were run.
                Quantity::Memory if self.old.queries != self.new.queries => return None,
                Quantity::Memory => {
                    return Some(Estimate::exact((result.memory_bytes?.max(1) as f64).ln()));
                }
            };
            // Version 1 of the results kept only one figure for the preparation and the edits.
            let logs = passes.iter().map(|&nanos| (nanos.max(1) as f64).ln());
            (!passes.is_empty()).then(|| Estimate::of(logs).centred_on(value.max(1.0).ln()))
        };
        Some(Estimate::combined(&[
            (figure(self.new)?, 1.0),
            (figure(self.old)?, -1.0),
        ]))
    }
}

/// What became faster, slower or wrong from `old` to `new`. A slowdown past the share `tolerance`
/// is a regression.
pub fn compare(old: &Results, new: &Results, tolerance: f64) -> Report {
    let mut findings = differences(old, new);
    for map in &new.maps {
        let faults = map
            .solvers
            .iter()
            .map(|result| Finding::of_fault(&format!("{}/{}", map.name, result.name), result));
        findings.extend(faults.flatten());
    }
    let cases = shared_cases(old, new, &mut findings);
    let judge = Judge {
        tolerance,
        judgements: new.options.solvers.len() * QUANTITIES.len(),
    };
    for solver in &new.options.solvers {
        for quantity in QUANTITIES {
            let own = cases.iter().filter(|case| case.new.name == *solver);
            let changes: Vec<_> = own
                .filter_map(|case| Some((&*case.name, case.change(quantity)?)))
                .collect();
            findings.extend(judge.findings(solver, quantity, &changes));
        }
    }
    Report::new(cases.len(), findings, Vec::new())
}

/// How the runs differ in more than their solvers' speed.
fn differences(old: &Results, new: &Results) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut note = |verdict, detail: &str| findings.push(Finding::new(verdict, "all", detail));
    if old.repeated_queries != new.repeated_queries {
        let cause = "one run repeated its queries, and the other timed them at first sight";
        note(
            Verdict::Mismatch,
            &format!("{cause}: run the older build again through --external and `serve`"),
        );
    }
    if old.build.debug != new.build.debug {
        note(
            Verdict::Mismatch,
            "only one of the runs was made by a debug build",
        );
    }
    if old.machines != new.machines {
        let [before, after] = [old, new].map(|results| Machine::list(&results.machines));
        note(
            Verdict::Pass,
            &format!("the machines differ, which may explain any change: {before}, then {after}"),
        );
    }
    findings
}

/// The cases that both runs timed. The others become `findings`.
fn shared_cases<'a>(
    old: &'a Results,
    new: &'a Results,
    findings: &mut Vec<Finding>,
) -> Vec<Case<'a>> {
    let mut cases = Vec::new();
    let mut note =
        |verdict, case: &str, detail: &str| findings.push(Finding::new(verdict, case, detail));
    for before in &old.maps {
        let Some(after) = new.maps.iter().find(|map| map.name == before.name) else {
            note(
                Verdict::Mismatch,
                &before.name,
                "only the old run has this map",
            );
            continue;
        };
        if before.fingerprint != after.fingerprint {
            let what = if before.rules != after.rules {
                format!(
                    "its rules changed from `{}` to `{}`",
                    before.rules, after.rules
                )
            } else if (before.width, before.height, &before.thumbnail)
                != (after.width, after.height, &after.thumbnail)
            {
                "the map changed".to_owned()
            } else {
                "the map or its queries changed".to_owned()
            };
            note(Verdict::Mismatch, &before.name, &what);
            continue;
        }
        for old in &before.solvers {
            let name = format!("{}/{}", before.name, old.name);
            match after.solver(&old.name) {
                Some(new) if new.is_faulty() => {}
                Some(new) if old.is_faulty() && !new.nanos.is_empty() => {
                    note(Verdict::Pass, &name, "no longer wrong");
                }
                _ if old.nanos.is_empty() => {}
                Some(new) if !new.nanos.is_empty() => cases.push(Case { name, old, new }),
                Some(new) => note(
                    Verdict::Mismatch,
                    &name,
                    &format!("now {}", new.note(after.queries.len())),
                ),
                None => note(Verdict::Mismatch, &name, "only the old run has this solver"),
            }
        }
    }
    for map in new
        .maps
        .iter()
        .filter(|map| old.maps.iter().all(|other| other.name != map.name))
    {
        note(Verdict::Pass, &map.name, "only the new run has this map");
    }
    for solver in new
        .options
        .solvers
        .iter()
        .filter(|solver| !old.options.solvers.contains(solver))
    {
        note(Verdict::Pass, solver, "only the new run has this solver");
    }
    cases
}
