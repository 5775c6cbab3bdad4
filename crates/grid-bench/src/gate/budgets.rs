//! The gate on absolute figures.

use std::time::Duration;

use super::{Cases, Finding, Measurement, Report, Verdict};
use crate::analysis::figure;
use crate::measure::measure;
use crate::results::SolverResult;
use crate::{Error, Progress, Timing};

const TIMING: Timing = Timing {
    passes: 5,
    time_limit: Duration::from_secs(1),
};

/// The most that each solver may take on each map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Budgets {
    /// Microseconds for the mean query.
    pub mean_us: Option<f64>,
    /// Microseconds for the query at the 99th percentile.
    pub p99_us: Option<f64>,
    /// Milliseconds to prepare.
    pub prepare_ms: Option<f64>,
    /// Bytes for the tables and one thread's scratch memory.
    pub memory_bytes: Option<u64>,
}

/// One budget, and what was measured against it.
struct Spending {
    what: &'static str,
    unit: &'static str,
    limit: Option<f64>,
    measured: Option<f64>,
}

impl Budgets {
    fn spending(self, result: &SolverResult) -> [Spending; 4] {
        let spending = |what, unit, limit, measured| Spending {
            what,
            unit,
            limit,
            measured,
        };
        let [memory_limit, memory] =
            [self.memory_bytes, result.memory_bytes].map(|bytes| Some(bytes? as f64));
        [
            spending("mean query", "µs", self.mean_us, result.mean_us()),
            spending("p99 query", "µs", self.p99_us, result.percentile_us(0.99)),
            spending("preparation", "ms", self.prepare_ms, Some(result.build_ms)),
            spending("memory", "bytes", memory_limit, memory),
        ]
    }
}

/// Measures every case as `bench` does. A figure over its budget is a regression.
pub fn within_budgets(
    cases: &Cases,
    budgets: Budgets,
    progress: &dyn Progress,
) -> Result<Report, Error> {
    let (mut compared, mut findings, mut measurements) = (0, Vec::new(), Vec::new());
    cases.plan.for_each(progress, |mut workload| {
        workload.drop_repeats();
        workload.consult_oracle()?;
        let map = measure(&workload, &cases.contestants, TIMING);
        if map
            .solvers
            .iter()
            .all(|result| result.nanos.is_empty() && !result.is_faulty())
        {
            let why = map
                .solvers
                .iter()
                .map(|result| format!("{} {}", result.name, result.note(map.queries.len())));
            let detail = format!(
                "no solver ran this map: {}",
                why.collect::<Vec<_>>().join("; ")
            );
            findings.push(Finding::new(Verdict::Mismatch, &map.name, detail));
        }
        for result in map
            .solvers
            .iter()
            .filter(|result| result.declined.is_none())
        {
            let case = format!("{}/{}", map.name, result.name);
            if let Some(fault) = Finding::of_fault(&case, result) {
                findings.push(fault);
                continue;
            }
            compared += 1;
            for Spending {
                what,
                unit,
                limit,
                measured,
            } in budgets.spending(result)
            {
                let Some(limit) = limit else { continue };
                let Some(value) = measured else {
                    findings.push(Finding::new(
                        Verdict::Mismatch,
                        &case,
                        format!("there is no figure for its {what}"),
                    ));
                    continue;
                };
                measurements.push(Measurement {
                    name: format!("{case} {what}"),
                    unit,
                    value,
                });
                if value > limit {
                    let detail = format!(
                        "{what}: {} {unit}, over the budget of {limit} {unit}",
                        figure(value)
                    );
                    let finding = Finding::new(Verdict::Regression, &case, detail);
                    findings.push(Finding {
                        ratio: Some(value / limit),
                        ..finding
                    });
                }
            }
        }
        Ok(())
    })?;
    Ok(Report::new(compared, findings, measurements))
}
