use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use grid_bench::gate::{self, Cases, Pair, Report, Verdict};
use grid_bench::{Contestant, Plan, Selection};
use grid_io::quote;
use serde_json::json;

use crate::arguments::{Entrants, Workloads, non_negative, seconds};
use crate::output::{Bar, Output};

/// Fail when a solver is wrong, does more work than a baseline, or is slower than another build
#[derive(Args)]
#[command(group = ArgGroup::new("mode").required(true).args(["baseline", "against"]), after_help = "\
Examples:
  gridpath gate --baseline baseline.json --accept
  gridpath gate --baseline baseline.json
  gridpath gate --against old/gridpath --summary \"$GITHUB_STEP_SUMMARY\"")]
pub(crate) struct Gate {
    /// Compare exact counters with this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the baseline, in place of comparing with it
    #[arg(long, conflicts_with = "against")]
    accept: bool,
    /// Compare times with this other gridpath build
    #[arg(long, value_name = "PROGRAM", conflicts_with = "external")]
    against: Option<PathBuf>,
    /// The growth that is still a pass [default: 0 for counters, 10 for time]
    #[arg(long, value_name = "PERCENT", value_parser = |text: &str| non_negative(text.trim_end_matches('%')))]
    tolerance: Option<f64>,
    /// When to stop timing and say that it is too noisy
    #[arg(long, value_name = "SECONDS", default_value = "50", value_parser = seconds)]
    time_limit: Duration,
    /// Gate this case alone
    #[arg(long, value_name = "MAP/SOLVER", conflicts_with = "accept")]
    only: Option<String>,
    /// Write Markdown for a job summary here
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Write gate.md and benchmark.json, for github-action-benchmark, into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    workloads: Workloads,
}

impl Gate {
    pub(crate) fn run(self, output: Output) -> Result<u8> {
        let plan = Plan::new(Selection {
            suite_side: Cases::SUITE_SIDE,
            sample: self.workloads.sample.or(Some(100)),
            ..self.workloads.selection()
        })?;
        let mut cases = Cases::new(plan, self.entrants.contestants(&[])?)?;
        if let Some(case) = &self.only {
            cases = cases.only(case);
        }
        let report = match (&self.baseline, &self.against) {
            (Some(baseline), _) if self.accept => gate::accept(&cases, baseline, &Bar::new())?,
            (Some(baseline), _) => {
                gate::against_baseline(&cases, baseline, self.tolerance.unwrap_or(0.0) / 100.0, &Bar::new())?
            }
            (None, other) => {
                self.time_against(&cases, other.as_deref().context("name a --baseline or a build to run --against")?)?
            }
        };

        let worst = report.findings.first().filter(|worst| worst.verdict != Verdict::Pass);
        let reproduce = worst.map(|worst| worst.command.clone().unwrap_or_else(|| self.command_for(&worst.case)));
        let markdown = grid_report::gate_markdown(&report, reproduce.as_deref());
        let mut files: Vec<_> = self.summary.iter().map(|file| (file.clone(), markdown.clone())).collect();
        if let Some(out) = &self.out {
            std::fs::create_dir_all(out).with_context(|| out.display().to_string())?;
            files.extend([
                (out.join("gate.md"), markdown),
                (out.join("benchmark.json"), json!(report.measurements).to_string()),
            ]);
        }
        for (file, text) in files {
            grid_io::write_whole(&file, text.as_bytes()).with_context(|| file.display().to_string())?;
        }
        let json = || json!({ "verdict": report.verdict, "compared": report.compared, "findings": report.findings, "reproduce": reproduce });
        output.print(json, || {
            let mut lines: Vec<_> = report
                .findings
                .iter()
                .map(|finding| format!("{}: {}: {}", finding.verdict.label(), finding.case, finding.detail))
                .collect();
            if let Some(command) = &reproduce {
                lines.insert(1, format!("  reproduce: {command}"));
            }
            let done = if self.accept && worst.is_none() { "written to the baseline" } else { "compared" };
            lines.push(format!("Verdict: {} ({} cases {done}).", report.verdict.label(), report.compared));
            lines.join("\n")
        })?;
        Ok(report.verdict.status())
    }

    fn time_against(&self, cases: &Cases, other: &Path) -> Result<Report> {
        let listing = std::process::Command::new(other)
            .arg("solvers")
            .output()
            .with_context(|| format!("{} could not be run", other.display()))?;
        let theirs: Vec<String> = String::from_utf8_lossy(&listing.stdout).lines().map(str::to_owned).collect();
        ensure!(
            listing.status.success() && !theirs.is_empty(),
            "{} is not a gridpath build: it does not list its solvers",
            other.display()
        );
        let this = std::env::current_exe()?;
        let pair = |contestant: &Contestant| {
            let name = contestant.name();
            let serve = |program: &Path| {
                Contestant::external(
                    name,
                    &format!("{} serve --solver {}", quote(&program.to_string_lossy()), quote(name)),
                    self.entrants.timeout,
                )
            };
            let is_new =
                gridpath::SOLVERS.iter().any(|info| info.name == name) && !theirs.iter().any(|other| other == name);
            (!is_new).then(|| Ok(Pair { new: serve(&this)?, old: serve(other)? })).transpose()
        };
        let expected = if self.entrants.solvers.is_empty() { &theirs[..] } else { &[] };
        Ok(gate::against_build(
            cases,
            (&pair, expected),
            (self.tolerance.unwrap_or(10.0) / 100.0, self.time_limit),
            &Bar::new(),
        )?)
    }

    /// This command line, narrowed to one case.
    fn command_for(&self, case: &str) -> String {
        let mut words: Vec<String> =
            std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        if self.only.is_none() && !self.accept && case != "all" {
            words.push(format!("--only={case}"));
        }
        words.iter().fold("gridpath".to_owned(), |command, word| format!("{command} {}", quote(word)))
    }
}
