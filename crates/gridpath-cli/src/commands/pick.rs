use anyhow::{Result, ensure};
use bytesize::ByteSize;
use clap::Args;
use grid_bench::analysis::{bytes, figure};
use grid_bench::{Figures, Needs, Plan, Recommendation};

use crate::arguments::{Entrants, Workloads, non_negative};
use crate::output::{Bar, Output};
use crate::status::Status;

/// Measure, and recommend a solver for these maps
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridpath pick level.map
  gridpath pick level.tmx --wall-layer Walls --queries recorded.csv --edit-rate 0.1 --metric p99")]
pub(crate) struct Pick {
    /// The most memory for one map, such as 8MB
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
    /// The most time to prepare one map
    #[arg(long, value_name = "MILLISECONDS", value_parser = non_negative)]
    prepare_limit: Option<f64>,
    /// Cells edited for each query
    #[arg(long, value_name = "EDITS", default_value_t = 0.0, value_parser = non_negative)]
    edit_rate: f64,
    /// The queries that a map will serve [default: so many that preparation does not count]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    query_count: Option<u64>,
    /// Which query time matters
    #[arg(long, default_value = "mean", value_parser = ["mean", "p99"])]
    metric: String,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    workloads: Workloads,
}

impl Pick {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        ensure!(
            !self.workloads.paths.is_empty(),
            "name the maps to pick a solver for"
        );
        let needs = Needs {
            memory_limit: self.memory_limit.map(|size| size.as_u64()),
            prepare_limit_ms: self.prepare_limit,
            edit_rate: self.edit_rate,
            query_count: self.query_count,
            p99: self.metric == "p99",
        };
        let plan = Plan::new(self.workloads.selection()?)?;
        let mut contestants = self.entrants.contestants(&[])?;
        if self.entrants.solvers.is_empty() {
            contestants.retain(|one| one.info().is_none_or(|info| !info.reference));
        }
        let choice = grid_bench::pick(plan, &contestants, needs, &Bar::new())?;
        output.print(|| serde_json::json!(choice), || describe(&choice))?;
        Ok(Status::failure_if(choice.wrong || choice.solver.is_none()))
    }
}

fn figures(figures: Figures) -> String {
    let Figures {
        mean_us,
        first_us,
        p99_us,
        build_ms,
        worst_build_ms,
        ..
    } = figures;
    let [mean, first, p99, build, worst_build] =
        [mean_us, first_us, p99_us, build_ms, worst_build_ms].map(figure);
    let first_count = grid_bench::results::SolverResult::FIRST_QUERIES;
    let mut lines = vec![format!(
        "a query: mean {mean} µs, mean of the first {first_count} {first} µs, p99 {p99} µs"
    )];
    lines.extend(
        figures
            .edit_us
            .map(|edit| format!("an edit: mean {} µs", figure(edit))),
    );
    lines.push(format!(
        "preparation: mean {build} ms, worst map {worst_build} ms"
    ));
    lines.extend(
        (figures.memory_bytes > 0)
            .then(|| format!("memory: worst map {}", bytes(figures.memory_bytes))),
    );
    format!("\n  {}", lines.join("\n  "))
}

fn describe(choice: &Recommendation) -> String {
    let Needs {
        edit_rate,
        query_count,
        p99,
        ..
    } = choice.needs;
    let mut lines = vec![format!(
        "Assuming {}, {} queries, and that the {} matters.",
        if edit_rate > 0.0 {
            format!("{} edits a query", figure(edit_rate))
        } else {
            "a static map".to_owned()
        },
        query_count.map_or("many".to_owned(), |count| count.to_string()),
        if p99 { "p99" } else { "mean" }
    )];
    lines.extend(
        grid_bench::results::Build::this()
            .debug
            .then(|| "This is a debug build, so its times mean nothing.".to_owned()),
    );
    if choice.solver.is_none() {
        let was_measured = choice.candidates.iter().any(|one| one.figures.is_some());
        let verdict = if was_measured {
            "No solver meets the limits."
        } else {
            "No solver can do this work."
        };
        lines.push(verdict.to_owned());
    }
    for candidate in &choice.candidates {
        let (name, measured) = (
            &candidate.solver,
            candidate.figures.map(figures).unwrap_or_default(),
        );
        lines.push(match &candidate.reason {
            None if !candidate.exact => format!("Use {name}, which is inexact:{measured}"),
            None => format!("Use {name}:{measured}"),
            Some(reason) if choice.runner_up.as_ref() == Some(name) => {
                format!("Runner-up {name}: {reason}.{measured}")
            }
            Some(reason) => format!("Not {name}: {reason}."),
        });
        if let Some(queries) = choice
            .pays_off_after
            .filter(|_| choice.runner_up.as_ref() == Some(name))
        {
            lines.push(format!(
                "  Between these two, the longer preparation pays off after {queries} queries."
            ));
        }
    }
    lines.extend(
        choice
            .cargo
            .iter()
            .zip(&choice.code)
            .map(|(cargo, code)| format!("\n# Cargo.toml\n{cargo}\n\n// src/main.rs\n{code}")),
    );
    lines.join("\n")
}
