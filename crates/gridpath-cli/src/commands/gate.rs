use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use clap::{ArgGroup, Args};
use grid_bench::command_line::quote;
use grid_bench::gate::{self, Budgets, Cases, OtherBuild, Pair, Report, Verdict};
use grid_bench::{Contestant, Plan, Selection};
use serde_json::json;

use crate::arguments::{Entrants, Workloads, non_negative, percent, seconds};
use crate::files::Files;
use crate::findings::{GateFolder, Summary};
use crate::output::{Bar, Output};
use crate::status::Status;

const MODES: [&str; 6] = [
    "baseline",
    "against",
    "mean_limit",
    "p99_limit",
    "prepare_limit",
    "memory_limit",
];

/// Fail when a solver is wrong, does more work than a baseline, is slower than another build, or
/// passes a budget
#[derive(Args)]
#[command(group = ArgGroup::new("mode").required(true).multiple(true).args(MODES), after_help = "\
Examples:
  gridpath gate --baseline baseline.json --accept
  gridpath gate --baseline baseline.json
  gridpath gate --against old/gridpath --summary \"$GITHUB_STEP_SUMMARY\"
  gridpath gate --external mine=new/solver --against mine=old/solver
  gridpath gate level.map --solvers auto --p99-limit 200 --memory-limit 8MB")]
pub(crate) struct Gate {
    /// Compare exact counters with this file
    #[arg(long, value_name = "FILE", conflicts_with = "against")]
    baseline: Option<PathBuf>,
    /// Write these cases to the baseline, in place of comparing with it. Its other cases are kept
    #[arg(long, requires = "baseline")]
    accept: bool,
    /// Also remove the baseline's other cases
    #[arg(long, requires = "accept", conflicts_with = "only")]
    prune: bool,
    /// Compare times with this other gridpath build, or with this older build of an --external
    /// solver
    #[arg(long, value_name = "PROGRAM|NAME=COMMAND")]
    against: Vec<String>,
    /// The growth that is still a pass [default: 0 for counters, 10 for time]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    tolerance: Option<f64>,
    /// When to stop timing and say that it is too noisy
    #[arg(long, value_name = "SECONDS", default_value = "50", value_parser = seconds)]
    time_limit: Duration,
    /// The budget for the mean query on each map
    #[arg(long, value_name = "MICROSECONDS", value_parser = non_negative)]
    mean_limit: Option<f64>,
    /// The budget for the query at the 99th percentile
    #[arg(long, value_name = "MICROSECONDS", value_parser = non_negative)]
    p99_limit: Option<f64>,
    /// The budget for preparing a map
    #[arg(long, value_name = "MILLISECONDS", value_parser = non_negative)]
    prepare_limit: Option<f64>,
    /// The budget for the memory of one map and one thread, such as 8MB
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
    /// Gate this case, solver or map alone
    #[arg(long, value_name = "MAP/SOLVER")]
    only: Option<String>,
    #[command(flatten)]
    summary: Summary,
    /// Write gate.md and benchmark.json, for github-action-benchmark, into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    workloads: Workloads,
}

/// What `--against` names.
#[derive(Default)]
struct Opponents {
    /// Another build of gridpath.
    program: Option<PathBuf>,
    /// The older builds of outside solvers.
    outside: Vec<Pair>,
}

impl Gate {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        let sample = self.workloads.sample.or(Some(100));
        let plan = Plan::new(Selection {
            suite_side: Cases::SUITE_SIDE,
            sample,
            ..self.workloads.selection()?
        })?;
        let plan = if self.against.is_empty() {
            plan
        } else {
            plan.also_with_edits()
        };
        let outside = self.entrants.outside()?;
        let opponents = self.opponents(&outside)?;
        // Whoever gates a solver of their own does not mean ours as well, unless they say so.
        let is_outside_only =
            !outside.is_empty() && self.entrants.solvers.is_empty() && opponents.program.is_none();
        let contestants = if is_outside_only {
            outside
        } else {
            self.entrants.contestants(&[])?
        };
        self.check_files(&plan, &contestants, &opponents)?;

        let other = (!self.against.is_empty())
            .then(|| self.other_build(&contestants, opponents))
            .transpose()?;
        let mut cases = Cases::new(plan, contestants)?;
        if let Some(case) = &self.only {
            cases = cases.only(case);
        }
        let report = self.judge(&cases, other.as_ref())?;
        self.publish(&report, output)?;
        Ok(report.verdict.into())
    }

    fn opponents(&self, outside: &[Contestant]) -> Result<Opponents> {
        let mut opponents = Opponents::default();
        for against in &self.against {
            let (name, command) = against.split_once('=').unwrap_or_default();
            if let Some(new) = outside.iter().find(|contestant| contestant.name() == name) {
                let old = Contestant::external(name, command, self.entrants.timeout)?;
                opponents.outside.push(Pair {
                    new: new.clone(),
                    old,
                });
            } else {
                let earlier = opponents.program.replace(against.into());
                ensure!(
                    earlier.is_none(),
                    "--against takes one gridpath build, and NAME=COMMAND for each --external"
                );
            }
        }
        for name in outside
            .iter()
            .map(Contestant::name)
            .filter(|_| !self.against.is_empty())
        {
            let has_pair = opponents.outside.iter().any(|pair| pair.new.name() == name);
            ensure!(
                has_pair,
                "name the older build of {name} too: --against {}",
                quote(&format!("{name}=COMMAND"))
            );
        }
        Ok(opponents)
    }

    fn check_files(
        &self,
        plan: &Plan,
        contestants: &[Contestant],
        opponents: &Opponents,
    ) -> Result<()> {
        let programs = contestants
            .iter()
            .chain(opponents.outside.iter().map(|pair| &pair.old));
        let files = Files::default()
            .reading(plan.files())
            .reading(programs.flat_map(Contestant::files))
            .reading(&opponents.program)
            .writing(&self.summary.file);
        let files = if self.accept {
            files.writing(&self.baseline)
        } else {
            files.reading(&self.baseline)
        };
        match &self.out {
            Some(out) => GateFolder(out).declare(files).check(),
            None => files.check(),
        }
    }

    fn other_build(&self, contestants: &[Contestant], opponents: Opponents) -> Result<OtherBuild> {
        let Opponents {
            program,
            outside: mut pairs,
        } = opponents;
        let ours: Vec<&str> = contestants
            .iter()
            .filter(|one| !one.is_external())
            .map(Contestant::name)
            .collect();
        let mut vanished = Vec::new();
        if let Some(program) = program {
            let (this, theirs) = (std::env::current_exe()?, solvers_of(&program)?);
            let is_new = |name: &str| {
                gridpath::SolverChoice::listed().any(|solver| solver.to_string() == name)
                    && !theirs.iter().any(|other| other == name)
            };
            for name in ours.iter().filter(|name| !is_new(name)) {
                pairs.push(Pair {
                    new: self.served(&this, name)?,
                    old: self.served(&program, name)?,
                });
            }
            if self.entrants.solvers.is_empty() {
                vanished.extend(theirs.into_iter().filter(|name| !ours.contains(&&**name)));
            }
        } else {
            ensure!(
                ours.is_empty(),
                "name a gridpath build for {} to run --against",
                ours.join(" and ")
            );
        }
        Ok(OtherBuild {
            pairs,
            vanished,
            tolerance: self.tolerance.unwrap_or(0.1),
            time_limit: self.time_limit,
        })
    }

    /// A solver of a gridpath build, as an outside program.
    fn served(&self, program: &Path, solver: &str) -> Result<Contestant> {
        // With more threads, the time to prepare would depend on what else the other cores are
        // doing.
        let command = format!(
            "{} serve --jobs 1 --solver {}",
            quote(&program.to_string_lossy()),
            quote(solver)
        );
        Ok(Contestant::external(
            solver,
            &command,
            self.entrants.timeout,
        )?)
    }

    fn judge(&self, cases: &Cases, other: Option<&OtherBuild>) -> Result<Report> {
        let budgets = Budgets {
            mean_us: self.mean_limit,
            p99_us: self.p99_limit,
            prepare_ms: self.prepare_limit,
            memory_bytes: self.memory_limit.map(|size| size.as_u64()),
        };
        let (mut reports, bar) = (Vec::new(), Bar::new());
        if budgets != Budgets::default() {
            reports.push(gate::within_budgets(cases, budgets, &bar)?);
        }
        match &self.baseline {
            Some(_)
                if self.accept && reports.iter().any(|report| report.verdict != Verdict::Pass) => {}
            Some(baseline) if self.prune => {
                reports.push(gate::accept_and_prune(cases, baseline, &bar)?);
            }
            Some(baseline) if self.accept => reports.push(gate::accept(cases, baseline, &bar)?),
            Some(baseline) => {
                reports.push(gate::against_baseline(
                    cases,
                    baseline,
                    self.tolerance.unwrap_or(0.0),
                    &bar,
                )?);
            }
            None => reports.extend(
                other
                    .map(|other| gate::against_build(cases, other, &bar))
                    .transpose()?,
            ),
        }
        reports
            .into_iter()
            .reduce(Report::and)
            .context("name a --baseline, a build to run --against, or a budget")
    }

    fn publish(&self, report: &Report, output: Output) -> Result<()> {
        let worst = report
            .findings
            .first()
            .filter(|worst| worst.verdict != Verdict::Pass);
        let reproduce = worst.map(|worst| {
            worst
                .command
                .clone()
                .unwrap_or_else(|| self.command_for(&worst.case))
        });
        let markdown = grid_report::findings_markdown("gate", report, reproduce.as_deref());
        self.summary.append(&markdown)?;
        if let Some(out) = &self.out {
            GateFolder(out).write(report, &markdown)?;
        }
        let json = || {
            json!({
                "verdict": report.verdict,
                "compared": report.compared,
                "findings": report.findings,
                "reproduce": reproduce,
            })
        };
        output.print(json, || {
            let mut lines: Vec<_> = report
                .findings
                .iter()
                .map(|finding| {
                    format!(
                        "{}: {}: {}",
                        finding.verdict.label(),
                        finding.case,
                        finding.detail
                    )
                })
                .collect();
            if let Some(command) = &reproduce {
                lines.insert(1, format!("  reproduce: {command}"));
            }
            let done = if self.accept && worst.is_none() {
                "written to the baseline"
            } else {
                "compared"
            };
            lines.push(format!(
                "Verdict: {} ({} {done}).",
                report.verdict.label(),
                grid_report::plural(report.compared, "case", "cases")
            ));
            lines.join("\n")
        })
    }

    /// This command line, narrowed to one case.
    fn command_for(&self, case: &str) -> String {
        let mut words: Vec<String> = std::env::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned())
            .collect();
        if self.only.is_none() && !self.accept && case != "all" {
            words.push(format!("--only={case}"));
        }
        words.iter().fold("gridpath".to_owned(), |command, word| {
            format!("{command} {}", quote(word))
        })
    }
}

/// The solvers that another build of gridpath lists.
fn solvers_of(program: &Path) -> Result<Vec<String>> {
    let listing = std::process::Command::new(program).arg("solvers").output();
    let listing = listing.with_context(|| format!("{} could not be run", program.display()))?;
    let names: Vec<String> = String::from_utf8_lossy(&listing.stdout)
        .lines()
        .map(str::to_owned)
        .collect();
    let is_gridpath = listing.status.success() && !names.is_empty();
    ensure!(
        is_gridpath,
        "{} is not a gridpath build: it does not list its solvers",
        program.display()
    );
    Ok(names)
}
