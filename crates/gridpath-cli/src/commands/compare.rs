use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use grid_bench::results::Results;
use serde_json::json;

use crate::arguments::percent;
use crate::files::Files;
use crate::findings::Summary;
use crate::output::{self, Output};
use crate::status::Status;

/// Show what became faster, slower or wrong between two runs of bench
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridpath compare reports/before reports/latest
  gridpath compare reports/before reports/latest --summary changes.md")]
pub(crate) struct Compare {
    /// The earlier run's folder, or its results.json
    old: PathBuf,
    /// The later run's
    new: PathBuf,
    /// The growth that is still a pass
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent)]
    tolerance: f64,
    #[command(flatten)]
    summary: Summary,
}

impl Compare {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        let (old, new) = (Results::locate(&[self.old])?, Results::locate(&[self.new])?);
        Files::default()
            .reading(&old)
            .reading(&new)
            .writing(&self.summary.file)
            .check()?;
        let (old, new) = (Results::load(&old)?, Results::load(&new)?);
        let report = grid_bench::gate::compare(&old, &new, self.tolerance);
        self.summary
            .append(&grid_report::findings_markdown("compare", &report, None))?;
        let json = || {
            json!({
                "verdict": report.verdict,
                "compared": report.compared,
                "same_machines": old.machines == new.machines,
                "findings": report.findings,
            })
        };
        output.print(json, || {
            let rows = report
                .findings
                .iter()
                .map(|finding| vec![finding.verdict.label(), &finding.case, &finding.detail]);
            let table = output::table(&["verdict", "case", "change"], rows, |_| false);
            format!(
                "{table}\n\nVerdict: {} ({} compared).",
                report.verdict.label(),
                grid_report::plural(report.compared, "case", "cases")
            )
        })?;
        Ok(report.verdict.into())
    }
}
