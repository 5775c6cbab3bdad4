use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use grid_bench::results::{MapResult, SolverResult};
use grid_bench::{Agreement, Checked, Contestant, Plan, Selection};
use serde_json::json;

use crate::arguments::{Entrants, Part, Workloads, seconds};
use crate::output::{self, Bar, Output};
use crate::status::Status;

/// Check every answer against the oracle, on all cores
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridpath check maps
  gridpath check level.map --solvers array --external 'mine=python3 solver.py'")]
pub(crate) struct Check {
    #[command(flatten)]
    part: Part,
    /// A solver's time on one map [default: none, but 1 for naive unless --solvers names it]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    workloads: Workloads,
}

impl Check {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        let plan = Plan::new(Selection {
            shard: self.part.shard,
            ..self.workloads.selection()?
        })?;
        let limit = |contestant: &Contestant| {
            self.time_limit
                .or((contestant.is_slow() && self.entrants.solvers.is_empty())
                    .then_some(Duration::from_secs(1)))
        };
        let checked = grid_bench::check(
            &plan,
            &self.entrants.contestants(&[])?,
            &limit,
            &self.part.out,
            &Bar::new(),
        )?;
        let (runs, agreement) = (runs(&checked), Agreement::of(&checked.maps));
        if let Some(first) = runs.first() {
            ensure!(
                agreement != Agreement::NothingRan,
                "nothing was checked: {} {}",
                first.result.name,
                first.note
            );
        }
        let json = || {
            let faults: Vec<_> = checked.maps.iter().flat_map(|map| &map.faults).collect();
            json!({
                "agree": agreement == Agreement::Agreed,
                "results": runs.iter().map(Run::json).collect::<Vec<_>>(),
                "scenario_faults": faults,
                "shrunk": checked.shrunk,
            })
        };
        output.print(json, || {
            let rows: Vec<_> = runs.iter().map(Run::row).collect();
            let rows = rows
                .iter()
                .map(|row| row.iter().map(String::as_str).collect());
            let headers = ["map", "solver", "queries", "wrong", "note"];
            let mut lines =
                vec![output::table(&headers, rows, |column| matches!(column, 2 | 3)) + "\n"];
            lines.extend(output::problems(&checked.maps).chain(checked.shrunk.clone()));
            lines.extend(grid_report::agreement(&checked.maps));
            if agreement == Agreement::Agreed {
                let exact = runs.iter().filter(|run| run.result.exact);
                lines.push(format!(
                    "All {} answers are right.",
                    exact.map(|run| run.result.queries).sum::<usize>()
                ));
            }
            lines.join("\n")
        })?;
        Ok(Status::failure_if(agreement == Agreement::Faulty))
    }
}

/// One solver on one map.
struct Run<'a> {
    map: &'a MapResult,
    result: &'a SolverResult,
    note: String,
}

fn runs(checked: &Checked) -> Vec<Run<'_>> {
    let maps = checked.maps.iter().zip(&checked.queries);
    maps.flat_map(|(map, &total)| {
        map.solvers.iter().map(move |result| Run {
            map,
            result,
            note: result.note(total),
        })
    })
    .collect()
}

impl Run<'_> {
    fn json(&self) -> serde_json::Value {
        json!({
            "map": self.map.name,
            "solver": self.result.name,
            "queries": self.result.queries,
            "wrong": self.result.wrong,
            "examples": self.result.examples,
            "note": self.note,
        })
    }

    fn row(&self) -> [String; 5] {
        let SolverResult {
            name,
            queries,
            wrong,
            ..
        } = self.result;
        [
            self.map.name.clone(),
            name.clone(),
            queries.to_string(),
            wrong.to_string(),
            self.note.clone(),
        ]
    }
}
