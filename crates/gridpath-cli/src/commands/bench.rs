use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use grid_bench::results::Results;
use grid_bench::{Agreement, Contestant, Plan, Selection, Timing};
use serde_json::json;

use crate::arguments::{Entrants, Part, Workloads, from_one, seconds};
use crate::files::{Files, is_same_file};
use crate::output::{self, Bar, Output};
use crate::status::Status;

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
    /// The most passes over each map's queries, each by a newly prepared solver
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = from_one())]
    passes: usize,
    /// A solver's time for one pass over one map [default: 5, or 0.3 on the built-in suite]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    workloads: Workloads,
}

impl Bench {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        let (sample, milliseconds) = if self.workloads.paths.is_empty() {
            (100, 300)
        } else {
            (200, 5000)
        };
        let plan = Plan::new(Selection {
            shard: self.part.shard,
            sample: self.workloads.sample.or(Some(sample)),
            ..self.workloads.selection()?
        })?;
        let timing = Timing {
            passes: self.passes,
            time_limit: self
                .time_limit
                .unwrap_or(Duration::from_millis(milliseconds)),
        };
        let (contestants, out) = (self.entrants.contestants(&["pathfinding"])?, &self.part.out);
        Files::default()
            .reading(plan.files())
            .reading(contestants.iter().flat_map(Contestant::files))
            .writing_unnamed(
                Results::files_in(out, self.part.shard),
                Results::was_saved_to,
            )
            .writing_unnamed(grid_report::report_files(out), grid_report::is_report_file)
            .check()?;
        let results = grid_bench::bench(&plan, &contestants, timing, out, &Bar::new())?;
        results.save(out)?;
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
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        let inputs = Results::locate(&self.results)?;
        // Drawing a folder's report again leaves its results as they are.
        let is_in_place =
            matches!(&inputs[..], [only] if is_same_file(only, &self.out.join(Results::FILE)));
        Files::default()
            .reading(&inputs)
            .writing_unnamed(
                if is_in_place {
                    vec![]
                } else {
                    Results::files_in(&self.out, None)
                },
                Results::was_saved_to,
            )
            .writing_unnamed(
                grid_report::report_files(&self.out),
                grid_report::is_report_file,
            )
            .check()?;
        let results = Results::load(&inputs)?;
        if !is_in_place {
            results.save(&self.out)?;
        }
        publish(&results, &self.out, output)
    }
}

fn publish(results: &Results, out: &Path, output: Output) -> Result<Status> {
    grid_report::write_report(results, out)?;
    let (verdict, page) = (
        grid_report::verdict(results),
        out.join("index.html").display().to_string(),
    );
    let json = || {
        let standings = results.standings();
        let speedup = |name| Some(standings.lead(name, standings.baseline()?)?.ratio);
        let rank = |name| {
            let maps = standings.maps_run(name);
            json!({ "solver": name, "speedup": speedup(name), "maps": maps })
        };
        json!({
            "agree": results.all_agree(),
            "verdict": verdict,
            "baseline": standings.baseline(),
            "ranking": standings.ranking().into_iter().map(rank).collect::<Vec<_>>(),
            "report": page,
        })
    };
    output.print(json, || {
        let table = grid_report::ranking_table(results);
        let rows = table
            .rows
            .iter()
            .map(|row| row.iter().map(|cell| &*cell.text).collect());
        let table = format!(
            "\n{}\n\nReport: {page}",
            output::table(&table.headers, rows, |column| table.is_numeric(column))
        );
        verdict
            .iter()
            .cloned()
            .chain(output::problems(&results.maps))
            .chain([table])
            .collect::<Vec<_>>()
            .join("\n")
    })?;
    Ok(match Agreement::of(&results.maps) {
        Agreement::Faulty => Status::Failure,
        // With more shards than maps, some shards have nothing to run.
        Agreement::NothingRan if !results.maps.is_empty() => Status::Unusable,
        _ => Status::Success,
    })
}
