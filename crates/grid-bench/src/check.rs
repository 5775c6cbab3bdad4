use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use grid_check::{Case, Oracle, judge, shrink};
use grid_core::Rules;
use grid_core::prelude::*;
use grid_io::Setting;
use serde::Serialize;

use crate::command_line::{self, quote};
use crate::contestant::{Mode, check_names};
use crate::pass::Runner;
use crate::results::{MapResult, SolverResult};
use crate::workload::Workload;
use crate::{Contestant, Error, Plan, Progress, error};

/// Shrinking stops after this long, with the smallest case so far.
const SHRINK_TIME: Duration = Duration::from_secs(30);

/// What [`check`] found.
#[derive(Debug, Default, Serialize)]
pub struct Checked {
    /// Each map's results, without queries or times.
    pub maps: Vec<MapResult>,
    /// For each solver that was wrong, a line about its smallest failing case.
    pub shrunk: Vec<String>,
    /// How many queries each map has.
    pub queries: Vec<usize>,
}

/// Holds every answer to the oracle, on all cores. A failing case is shrunk and saved under `out`.
///
/// `time_limit` gives a solver's time on each map, if it has one.
pub fn check(
    plan: &Plan,
    contestants: &[Contestant],
    time_limit: &dyn Fn(&Contestant) -> Option<Duration>,
    out: &Path,
    progress: &dyn Progress,
) -> Result<Checked, Error> {
    check_names(contestants)?;
    let mut checked = Checked::default();
    let mut was_shrunk = vec![false; contestants.len()];
    plan.for_each(progress, |mut workload| {
        workload.consult_oracle()?;
        let mut results = Vec::new();
        for (contestant, was_shrunk) in contestants.iter().zip(&mut was_shrunk) {
            let runner = Runner {
                workload: &workload,
                contestant,
            };
            let pass = time_limit(contestant)
                .map_or_else(|| runner.check_all(), |limit| runner.survey(limit));
            let result = runner.result(&pass);
            if let Some(wrong) = result
                .examples
                .first()
                .filter(|_| !std::mem::replace(was_shrunk, true))
            {
                let saved = save_smallest(&workload, contestant, wrong.query, out);
                checked.shrunk.push(saved.unwrap_or_else(|cause| {
                    format!("{}'s failing case could not be saved: {cause}", result.name)
                }));
            }
            results.push(SolverResult {
                expanded: Vec::new(),
                ..result
            });
        }
        checked.queries.push(workload.queries.len());
        checked.maps.push(MapResult {
            queries: Vec::new(),
            ..MapResult::new(&workload, results)
        });
        Ok(())
    })?;
    Ok(checked)
}

fn answers_wrongly(contestant: &Contestant, rules: Rules, Case { grid, ends }: &Case) -> bool {
    let mut answers = Vec::new();
    _ = contestant
        .prepare(grid, rules, false)
        .and_then(|mut session| session.solve(&[*ends], Mode::Timed, &mut answers));
    answers.iter().any(|answer| {
        judge(
            grid,
            rules,
            *ends,
            answer.claim(),
            Oracle::default().cost(grid, rules, *ends),
            contestant.is_exact(rules),
        )
        .is_err()
    })
}

/// Saves the texts of `files` under the first numbering of `stem` that replaces nothing, and
/// returns the first's name.
fn save_beside_others(out: &Path, stem: &str, files: &[(&str, String)]) -> Result<PathBuf, Error> {
    let mut stems =
        std::iter::once(stem.to_owned()).chain((2u32..).map(|number| format!("{stem}-{number}")));
    let name = |stem: &str, extension: &str| out.join(format!("{stem}.{extension}"));
    let is_free = |stem: &String| {
        files.iter().all(|(extension, text)| {
            let file = name(stem, extension);
            file.symlink_metadata().is_err()
                || std::fs::read(&file).is_ok_and(|bytes| bytes == text.as_bytes())
        })
    };
    let stem = stems.find(is_free).unwrap_or_default();
    files
        .iter()
        .try_for_each(|(extension, text)| error::save(&name(&stem, extension), text.as_bytes()))?;
    Ok(name(&stem, files[0].0))
}

fn save_smallest(
    workload: &Workload,
    contestant: &Contestant,
    query: usize,
    out: &Path,
) -> Result<String, Error> {
    let (name, rules, began) = (contestant.name(), workload.origin.rules, Instant::now());
    let case = Case {
        grid: workload.grid_at(query)?,
        ends: workload.queries[query].row.ends,
    };
    if !answers_wrongly(contestant, rules, &case) {
        return Ok(format!(
            "{name} answers that query rightly when it is asked alone, so the fault depends on \
             earlier queries or edits"
        ));
    }
    let Case {
        grid,
        ends: (start, goal),
    } = shrink(case, |case| {
        (began.elapsed() < SHRINK_TIME).then(|| answers_wrongly(contestant, rules, case))
    });

    let stem = format!(
        "failure-{}",
        name.replace(|letter: char| !letter.is_alphanumeric(), "-")
    );
    let cell = |cell| {
        if grid.is_wall(cell) {
            "0".to_owned()
        } else {
            grid.weight(cell).to_f64().to_string()
        }
    };
    let row = |y| {
        (0..grid.width())
            .map(|x| cell((x, y)))
            .collect::<Vec<_>>()
            .join(",")
            + "\n"
    };
    let (extension, options, text) = match grid_io::write_map(&grid) {
        Some(text) => ("map", "", text),
        None => (
            "csv",
            " --wall 0 --weight cell --header false",
            (0..grid.height()).map(row).collect(),
        ),
    };
    let queries = format!("{},{},{},{}\n", start.0, start.1, goal.0, goal.1);
    let rules = command_line::rules(rules);
    let (topology, mut options) = (grid.topology(), options.to_owned());
    let mut files = vec![(extension, text), ("queries.csv", queries)];
    files.extend(
        (topology.barrier_count() > 0).then(|| ("barriers.csv", grid_io::write_barriers(&grid))),
    );
    files
        .extend((!topology.links().is_empty()).then(|| ("links.csv", grid_io::write_links(&grid))));
    let file = save_beside_others(out, &stem, &files)?;
    let settings = [
        topology.hexagons().map(Setting::Hexagons),
        (topology.barrier_count() > 0)
            .then(|| Setting::Barriers(file.with_extension("barriers.csv"))),
        (!topology.links().is_empty()).then(|| Setting::Links(file.with_extension("links.csv"))),
    ];
    for setting in settings.iter().flatten() {
        options = format!("{options} {}", command_line::setting(setting));
    }
    Ok(format!(
        "{name} also fails on a map of {}x{}, from {},{} to {},{}:\n  gridpath check {}{options} \
         {rules} {}",
        grid.width(),
        grid.height(),
        start.0,
        start.1,
        goal.0,
        goal.1,
        quote(&file.to_string_lossy()),
        contestant.argument()
    ))
}
