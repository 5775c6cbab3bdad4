//! `summary.csv` and `queries.csv`.

use grid_bench::analysis::mean;
use grid_bench::results::Results;

use crate::{Error, failed};

/// A spreadsheet would run a cell that begins like a formula. An apostrophe makes it text.
fn text(text: &str) -> String {
    format!(
        "{}{text}",
        if text
            .trim_start_matches(' ')
            .starts_with(['=', '+', '-', '@', '\t', '\r', '\n'])
        {
            "'"
        } else {
            ""
        }
    )
}

fn decimal(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!("{value:.3}"))
}

fn optional(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn write<const N: usize>(
    headers: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Result<Vec<u8>, Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    std::iter::once(headers.map(str::to_owned))
        .chain(rows)
        .try_for_each(|row| writer.write_record(row))
        .map_err(failed)?;
    writer.into_inner().map_err(failed)
}

pub(crate) fn summary(results: &Results) -> Result<Vec<u8>, Error> {
    let runs = results
        .maps
        .iter()
        .flat_map(|map| map.solvers.iter().map(move |result| (map, result)));
    let rows = runs.map(|(map, result)| {
        [
            text(&map.name),
            text(&result.name),
            result.queries.to_string(),
            result.wrong.to_string(),
            map.queries.len().saturating_sub(result.queries).to_string(),
            decimal(result.mean_us()),
            decimal(result.percentile_us(0.5)),
            decimal(result.percentile_us(0.99)),
            decimal(result.declined.is_none().then_some(result.build_ms)),
            optional(result.memory_bytes),
            decimal(mean(&result.expanded)),
            decimal(result.edit_us()),
            optional(result.throughput.map(f64::round)),
            result.exact.to_string(),
            text(&result.note(map.queries.len())),
            decimal(result.first_us()),
            decimal(result.steady_us()),
        ]
    });
    let headers = [
        "map",
        "solver",
        "queries",
        "wrong",
        "skipped",
        "mean_us",
        "p50_us",
        "p99_us",
        "build_ms",
        "memory_bytes",
        "expanded",
        "edit_us",
        "queries_per_s",
        "exact",
        "note",
        "first_us",
        "steady_us",
    ];
    write(headers, rows)
}

pub(crate) fn queries(results: &Results) -> Result<Vec<u8>, Error> {
    let runs = results
        .maps
        .iter()
        .flat_map(|map| map.solvers.iter().map(move |result| (map, result)));
    let rows = runs.flat_map(|(map, result)| {
        map.queries
            .iter()
            .zip(&result.nanos)
            .enumerate()
            .map(|(index, (query, &nanos))| {
                [
                    text(&map.name),
                    text(&result.name),
                    query.start.0.to_string(),
                    query.start.1.to_string(),
                    query.goal.0.to_string(),
                    query.goal.1.to_string(),
                    optional(query.cost.map(|cost| {
                        if cost < 0.001 {
                            cost
                        } else {
                            (cost * 1e6).round() / 1e6
                        }
                    })),
                    query.steps.to_string(),
                    decimal(Some(nanos as f64 / 1e3)),
                    optional(result.expanded.get(index)),
                ]
            })
    });
    write(
        [
            "map", "solver", "start_x", "start_y", "goal_x", "goal_y", "cost", "steps", "time_us",
            "expanded",
        ],
        rows,
    )
}
