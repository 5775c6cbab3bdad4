use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use grid_bench::results::Results;
use grid_bench::{Plan, Selection, Timing};
use serde_json::json;

use crate::arguments::{Entrants, Part, Workloads, from_one, seconds};
use crate::output::{self, Bar, Output};

/// Check, time and report. With no path: a built-in suite of generated maps
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridpath bench
  gridpath bench maps --solvers array,jps,pathfinding --sample 500
  gridpath bench maps --shard 1/4 --out shards/1")]
pub(crate) struct Bench {
    #[command(flatten)]
    part: Part,
    /// The most timed passes over each map's queries
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = from_one())]
    passes: usize,
    /// A solver's time for one pass over one map [default: 5, or 0.4 on the built-in suite]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    workloads: Workloads,
}

impl Bench {
    pub(crate) fn run(self, output: Output) -> Result<u8> {
        let (sample, milliseconds) = if self.workloads.paths.is_empty() { (100, 400) } else { (200, 5000) };
        let plan = Plan::new(Selection {
            shard: self.part.shard,
            sample: self.workloads.sample.or(Some(sample)),
            ..self.workloads.selection()
        })?;
        let timing =
            Timing { passes: self.passes, time_limit: self.time_limit.unwrap_or(Duration::from_millis(milliseconds)) };
        let results = grid_bench::bench(
            &plan,
            &self.entrants.contestants(&["pathfinding"])?,
            timing,
            &self.part.out,
            &Bar::new(),
        )?;
        let status = publish(&results, &self.part.out, output)?;
        grid_bench::forget_partial(&self.part.out, &results);
        Ok(status)
    }
}

/// Draw the report again from saved results, merging shards
#[derive(Args)]
#[command(after_help = "Example:\n  gridpath report shards/* --out reports/latest")]
pub(crate) struct Report {
    /// results.json files, or the folders that hold them
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// The folder for the merged results and the report
    #[arg(long, value_name = "DIR", default_value = "reports/latest")]
    out: PathBuf,
}

impl Report {
    pub(crate) fn run(self, output: Output) -> Result<u8> {
        publish(&Results::load(&self.results)?, &self.out, output)
    }
}

fn publish(results: &Results, out: &Path, output: Output) -> Result<u8> {
    results.save(out)?;
    grid_report::write_report(results, out)?;
    let (verdict, page) = (grid_report::verdict(results), out.join("index.html").display().to_string());
    let json = || {
        let speedup = |name| Some(results.lead(name, results.baseline()?)?.ratio);
        let ranking: Vec<_> =
            results.ranking().into_iter().map(|name| json!({ "solver": name, "speedup": speedup(name) })).collect();
        json!({ "agree": results.all_agree(), "verdict": verdict, "baseline": results.baseline(), "ranking": ranking, "report": page })
    };
    output.print(json, || {
        let table = grid_report::ranking_table(results);
        let rows = table.rows.iter().map(|row| row.iter().map(|cell| &*cell.text).collect());
        let table =
            format!("\n{}\n\nReport: {page}", output::table(&table.headers, rows, |column| table.is_numeric(column)));
        verdict.iter().cloned().chain(output::problems(&results.maps)).chain([table]).collect::<Vec<_>>().join("\n")
    })?;
    Ok(u8::from(!results.all_agree()))
}
