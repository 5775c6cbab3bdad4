use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use grid_bench::results::SolverResult;
use grid_bench::{Contestant, Plan, Selection};
use serde_json::json;

use crate::arguments::{Entrants, Part, Workloads, seconds};
use crate::output::{self, Bar, Output};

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
    pub(crate) fn run(self, output: Output) -> Result<u8> {
        let plan = Plan::new(Selection { shard: self.part.shard, ..self.workloads.selection() })?;
        let limit = |contestant: &Contestant| {
            self.time_limit
                .or((contestant.is_slow() && self.entrants.solvers.is_empty()).then_some(Duration::from_secs(1)))
        };
        let checked = grid_bench::check(&plan, &self.entrants.contestants(&[])?, &limit, &self.part.out, &Bar::new())?;
        let runs = || {
            checked
                .maps
                .iter()
                .zip(&checked.queries)
                .flat_map(|(map, &total)| map.solvers.iter().map(move |result| (map, result, result.note(total))))
        };
        let agree = !runs().map(|run| run.1).any(SolverResult::is_faulty);
        let answers: usize = runs().map(|run| run.1.queries).sum();
        ensure!(
            answers > 0 || !agree || checked.maps.is_empty(),
            "nothing was checked: {}",
            runs().map(|run| format!("{} {}", run.1.name, run.2)).next().unwrap_or_default()
        );
        let json = || {
            let row = |(map, result, note): (&grid_bench::results::MapResult, &SolverResult, String)| json!({ "map": map.name, "solver": result.name, "queries": result.queries, "wrong": result.wrong, "examples": result.examples, "note": note });
            let faults: Vec<_> = checked.maps.iter().flat_map(|map| &map.faults).collect();
            json!({ "agree": agree, "results": runs().map(row).collect::<Vec<_>>(), "scenario_faults": faults, "shrunk": checked.shrunk })
        };
        output.print(json, || {
            let rows: Vec<_> = runs()
                .map(|(map, result, note)| {
                    [map.name.clone(), result.name.clone(), result.queries.to_string(), result.wrong.to_string(), note]
                })
                .collect();
            let rows = rows.iter().map(|row| row.iter().map(String::as_str).collect());
            let table =
                output::table(&["map", "solver", "queries", "wrong", "note"], rows, |column| matches!(column, 2 | 3));
            let verdict =
                if agree { format!("All {answers} answers are right.") } else { "The solvers disagree.".to_owned() };
            [table + "\n"]
                .into_iter()
                .chain(output::problems(&checked.maps))
                .chain(checked.shrunk.clone())
                .chain([verdict])
                .collect::<Vec<_>>()
                .join("\n")
        })?;
        Ok(u8::from(!agree))
    }
}
