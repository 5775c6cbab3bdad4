//! The words and tables that the terminal, the Markdown and the page share.

use grid_bench::analysis::{bytes, figure, geometric_mean, mean};
use grid_bench::results::{Machine, MapResult, Results, SolverResult};

/// A table of text.
pub struct Table {
    /// The column headings.
    pub headers: Vec<&'static str>,
    /// The cells.
    pub rows: Vec<Vec<Cell>>,
}

/// A cell, with the number that it sorts by if it has one.
pub struct Cell {
    /// What is shown.
    pub text: String,
    /// What it stands for.
    pub value: Option<f64>,
}

fn text(text: impl Into<String>) -> Cell {
    Cell {
        text: text.into(),
        value: None,
    }
}

/// A [`figure`] with commas between its thousands.
pub(crate) fn grouped(value: f64) -> String {
    let mut text = figure(value);
    let whole = text.find('.').unwrap_or(text.len());
    for at in (1..whole).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

fn number(value: Option<f64>, unit: &str) -> Cell {
    Cell {
        text: value.map_or(String::new(), |value| grouped(value) + unit),
        value,
    }
}

fn count(count: usize) -> Cell {
    Cell {
        text: count.to_string(),
        value: Some(count as f64),
    }
}

fn memory(value: Option<u64>) -> Cell {
    Cell {
        text: value.map(bytes).unwrap_or_default(),
        value: value.map(|value| value as f64),
    }
}

/// A count with its noun, such as "1 map" or "3 maps".
pub fn plural(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// A solver's results on the maps where it was timed.
pub(crate) fn timed<'a>(
    results: &'a Results,
    name: &'a str,
) -> impl Iterator<Item = (&'a MapResult, &'a SolverResult)> + Clone {
    results.maps.iter().filter_map(move |map| {
        Some((
            map,
            map.solver(name).filter(|result| !result.nanos.is_empty())?,
        ))
    })
}

/// How to read the [`ranking_table`].
pub(crate) fn key(results: &Results) -> String {
    let baseline = results
        .standings()
        .baseline()
        .unwrap_or("the slowest solver");
    format!(
        "Speed-up is how many times as fast as {baseline} a solver is, on the maps that both ran. \
         Solvers run different maps, so they are ordered by how many others beat them on the maps \
         that each pair shares. Wins are the maps on which it was fastest."
    )
}

/// Where and how the run was made.
pub(crate) fn method(results: &Results) -> String {
    let (version, machines) = (&results.build.version, Machine::list(&results.machines));
    let (passes, seed) = (results.options.passes, results.options.seed);
    let timing = if results.repeated_queries {
        format!(
            "Each solver repeated its queries for up to {passes} passes, which flatters one that \
             remembers."
        )
    } else {
        format!(
            "Each query is timed at first sight, as its median over up to {passes} newly \
             prepared solvers. \"First\" is the mean of a solver's first {} queries, and \
             \"steady\" that of the rest.",
            SolverResult::FIRST_QUERIES
        )
    };
    format!(
        "gridpath {version} on {machines}, with seed {seed}. {timing} Figures over several maps \
         are geometric means, and solvers that ran different maps are only compared on those they \
         share."
    )
}

/// The wrong answers, failures and faults of scenarios on one map, each with a command if there is
/// one.
pub fn problems(map: &MapResult) -> Vec<(String, Option<String>)> {
    const FAULTS_LISTED: usize = 5;
    let mut lines = Vec::new();
    for result in &map.solvers {
        lines.extend(result.failure.iter().map(|failure| {
            (
                format!("{} failed on {}: {failure}", result.name, map.name),
                None,
            )
        }));
        for wrong in &result.examples {
            let ((start_x, start_y), (goal_x, goal_y)) = (wrong.start, wrong.goal);
            let line = format!(
                "{} is wrong on {}, from {start_x},{start_y} to {goal_x},{goal_y}: {}",
                result.name, map.name, wrong.fault
            );
            lines.push((line, wrong.command.clone()));
        }
    }
    if !map.faults.is_empty() {
        lines.push((
            format!(
                "The scenario of {} has {}, which no solver is to blame for:",
                map.name,
                plural(map.faults.len(), "fault", "faults")
            ),
            None,
        ));
        lines.extend(
            map.faults
                .iter()
                .take(FAULTS_LISTED)
                .map(|fault| (fault.clone(), None)),
        );
    }
    lines
}

/// A row for each solver, fastest first.
pub fn ranking_table(results: &Results) -> Table {
    let standings = results.standings();
    let (ranking, baseline) = (standings.ranking(), standings.baseline());
    let unranked = results
        .options
        .solvers
        .iter()
        .map(String::as_str)
        .filter(|name| !ranking.contains(name));
    let row = |name: &str| {
        let runs = timed(results, name).map(|(_, result)| result);
        let overall = |value: fn(&SolverResult) -> Option<f64>| {
            geometric_mean(runs.clone().filter_map(value))
        };
        // Where a solver ran out of time among its first queries, it has no later ones to set beside them.
        let warmed = runs.clone().filter(|result| result.steady_us().is_some());
        let first_us = geometric_mean(warmed.filter_map(SolverResult::first_us));
        vec![
            text(name),
            count(runs.clone().count()),
            count(
                results
                    .maps
                    .iter()
                    .filter(|map| standings.fastest(map) == Some(name))
                    .count(),
            ),
            number(
                baseline
                    .and_then(|baseline| standings.lead(name, baseline))
                    .map(|lead| lead.ratio),
                "x",
            ),
            number(overall(SolverResult::mean_us), ""),
            number(first_us.or_else(|| overall(SolverResult::first_us)), ""),
            number(overall(SolverResult::steady_us), ""),
            number(overall(|result| result.percentile_us(0.99)), ""),
            number(overall(SolverResult::edit_us), ""),
            number(overall(|result| Some(result.build_ms)), ""),
            memory(overall(|result| Some(result.memory_bytes? as f64)).map(|bytes| bytes as u64)),
            number(overall(|result| result.throughput), ""),
            text(overall_note(results, name)),
        ]
    };
    let headers = vec![
        "solver",
        "maps",
        "wins",
        "speed-up",
        "mean µs",
        "first µs",
        "steady µs",
        "p99 µs",
        "edit µs",
        "prepare ms",
        "memory",
        "queries/s",
        "note",
    ];
    Table {
        headers,
        rows: ranking.iter().copied().chain(unranked).map(row).collect(),
    }
    .without_empty_columns()
}

fn overall_note(results: &Results, name: &str) -> String {
    let runs = || {
        results
            .maps
            .iter()
            .filter_map(|map| Some((map, map.solver(name)?)))
    };
    let on_maps = |what: &str, test: fn(&MapResult, &SolverResult) -> bool| {
        Some(runs().filter(|(map, result)| test(map, result)).count())
            .filter(|&maps| maps > 0)
            .map(|maps| format!("{what} {}", plural(maps, "map", "maps")))
    };
    let inexact = || {
        runs()
            .map(|(_, result)| result)
            .filter(|result| !result.exact && result.queries > 0)
    };
    let excess: Vec<f64> = inexact()
        .flat_map(|result| &result.excess)
        .map(|excess| 100.0 * excess)
        .collect();
    let misses = inexact().next().map(|_| {
        let (average, worst) = (
            excess.iter().sum::<f64>() / excess.len().max(1) as f64,
            excess.iter().copied().fold(0.0, f64::max),
        );
        let queries: usize = inexact().map(|result| result.queries).sum();
        format!(
            "inexact: too long on {} of {queries} queries, by {average:.2}% on average and \
             {worst:.2}% at most",
            excess.len()
        )
    });
    let notes = [
        on_maps("wrong on", |_, result| result.wrong > 0),
        on_maps("failed on", |_, result| result.failure.is_some()),
        on_maps("timed by the wall clock on", |_, result| {
            result.doubt.is_some()
        }),
        misses,
        on_maps("declined", |_, result| result.declined.is_some()),
        on_maps("out of time on", |map, result| {
            result.declined.is_none() && !result.is_faulty() && result.queries < map.queries.len()
        }),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// A row for each map and solver. The first two columns are their names.
pub(crate) fn detail_table(results: &Results) -> Table {
    let standings = results.standings();
    let baseline = standings.baseline();
    let row = |map, result: &SolverResult| {
        let speedup = baseline.and_then(|baseline| standings.speedup(map, &result.name, baseline));
        vec![
            text(&map.name),
            text(&result.name),
            number(speedup, "x"),
            number(result.mean_us(), ""),
            number(result.first_us(), ""),
            number(result.steady_us(), ""),
            number(result.percentile_us(0.5), ""),
            number(result.percentile_us(0.99), ""),
            number(result.edit_us(), ""),
            number(mean(&result.expanded), ""),
            number(result.declined.is_none().then_some(result.build_ms), ""),
            memory(result.memory_bytes),
            text(result.note(map.queries.len())),
        ]
    };
    let headers = vec![
        "map",
        "solver",
        "speed-up",
        "mean µs",
        "first µs",
        "steady µs",
        "p50 µs",
        "p99 µs",
        "edit µs",
        "expanded",
        "prepare ms",
        "memory",
        "note",
    ];
    let rows = results
        .maps
        .iter()
        .flat_map(|map| map.solvers.iter().map(move |result| row(map, result)))
        .collect();
    Table { headers, rows }.without_empty_columns()
}

impl Table {
    fn without_empty_columns(mut self) -> Self {
        for column in (2..self.headers.len()).rev() {
            if self.rows.iter().all(|row| row[column].text.is_empty()) {
                self.headers.remove(column);
                self.rows.iter_mut().for_each(|row| _ = row.remove(column));
            }
        }
        self
    }

    /// Whether a column holds numbers.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].value.is_some())
    }
}
