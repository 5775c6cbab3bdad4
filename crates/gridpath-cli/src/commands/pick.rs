use anyhow::{Result, ensure};
use bytesize::ByteSize;
use clap::Args;
use grid_bench::analysis::{bytes, figure};
use grid_bench::{Figures, Needs, Plan, Recommendation};

use crate::arguments::{Workloads, non_negative};
use crate::output::{Bar, Output};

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
    workloads: Workloads,
}

impl Pick {
    pub(crate) fn run(self, output: Output) -> Result<u8> {
        ensure!(!self.workloads.paths.is_empty(), "name the maps to pick a solver for");
        let needs = Needs {
            memory_limit: self.memory_limit.map(|size| size.as_u64()),
            prepare_limit_ms: self.prepare_limit,
            edit_rate: self.edit_rate,
            query_count: self.query_count,
            p99: self.metric == "p99",
        };
        let choice = grid_bench::pick(Plan::new(self.workloads.selection())?, needs, &Bar::new())?;
        output.print(|| serde_json::json!(choice), || describe(&choice))?;
        Ok(u8::from(choice.wrong || choice.solver.is_none()))
    }
}

fn figures(figures: Figures) -> String {
    let edit = figures.edit_us.map_or(String::new(), |edit| format!(", {} µs an edit", figure(edit)));
    let [mean, p99, build] = [figures.mean_us, figures.p99_us, figures.build_ms].map(figure);
    format!("{mean} µs a query (p99 {p99} µs){edit}, {build} ms to prepare, {}", bytes(figures.memory_bytes))
}

fn describe(choice: &Recommendation) -> String {
    let Needs { edit_rate, query_count, p99, .. } = choice.needs;
    let mut lines = vec![format!(
        "Assuming {}, {} queries, and that the {} matters.",
        if edit_rate > 0.0 { format!("{} edits a query", figure(edit_rate)) } else { "a static map".to_owned() },
        query_count.map_or("many".to_owned(), |count| count.to_string()),
        if p99 { "p99" } else { "mean" }
    )];
    lines.extend(
        grid_bench::results::Build::this()
            .debug
            .then(|| "This is a debug build, so its times mean nothing.".to_owned()),
    );
    lines.extend(choice.solver.is_none().then(|| "No solver meets the limits.".to_owned()));
    for candidate in &choice.candidates {
        let (name, measured) = (&candidate.solver, candidate.figures.map(figures).unwrap_or_default());
        lines.push(match &candidate.reason {
            None => format!("Use {name}: {measured}."),
            Some(reason) if choice.runner_up.as_ref() == Some(name) => {
                format!("Runner-up {name}: {reason}. {measured}.")
            }
            Some(reason) => format!("Not {name}: {reason}."),
        });
        if let Some(queries) = choice.pays_off_after.filter(|_| choice.runner_up.as_ref() == Some(name)) {
            lines.push(format!("  Between these two, the longer preparation pays off after {queries} queries."));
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
