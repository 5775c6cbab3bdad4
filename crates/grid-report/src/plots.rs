//! The plots of a report.

use std::collections::BTreeMap;

use grid_bench::Picture;
use grid_bench::analysis::{geometric_mean, mean};
use grid_bench::results::{MapResult, Results, SolverResult};
use plotters::prelude::*;

use crate::charts::{self, Marks, Series};
use crate::drawing::{self, Rgb};
use crate::summary::timed;
use crate::{Error, failed};

/// With more maps than this, plots have a row for each solver and not for each map.
const MAP_ROWS: usize = 32;
const QUERY_TIME: &str = "mean query time (µs)";

/// The files of the plots, in the order of [`all`].
pub(crate) const FILES: [&str; 8] = [
    "speedup.svg",
    "length.svg",
    "latency.svg",
    "expansions.svg",
    "memory.svg",
    "preparation.svg",
    "edits.svg",
    "searches.svg",
];

pub(crate) struct Plot {
    pub(crate) file: &'static str,
    pub(crate) title: &'static str,
    pub(crate) caption: String,
    pub(crate) svg: String,
}

/// A listed solver has the same colour in every report. Most are Okabe and Ito's, for
/// colour-blind readers.
pub(crate) fn colour(results: &Results, name: &str) -> Rgb {
    const COLOURS: [u32; 12] = [
        0xCC_79A7, 0xE6_9F00, 0x56_B4E9, 0x7B_3FA0, 0x00_72B2, 0x00_9E73, 0xD5_5E00, 0x55_5555,
        0x9A_A11B, 0x8C_510A, 0x00_C2C7, 0xB2_182B,
    ];
    let listed = || {
        gridpath::SOLVERS
            .iter()
            .map(|info| info.name)
            .chain(["pathfinding"])
    };
    let others = results
        .options
        .solvers
        .iter()
        .map(String::as_str)
        .filter(|name| !listed().any(|listed| listed == *name));
    let [_, red, green, blue] = COLOURS[listed()
        .chain(others)
        .position(|other| other == name)
        .unwrap_or(0)
        % COLOURS.len()]
    .to_be_bytes();
    [red, green, blue]
}

/// A series for each solver that has points, which must be on the positive side of logarithmic
/// axes.
fn series(results: &Results, mut points: impl FnMut(&str) -> Vec<(f64, f64)>) -> Vec<Series> {
    let all = results.options.solvers.iter().map(|name| {
        let [red, green, blue] = colour(results, name);
        Series {
            name: name.clone(),
            colour: RGBColor(red, green, blue),
            points: points(name),
        }
    });
    all.filter(|series| !series.points.is_empty()).collect()
}

fn positive(&(x, y): &(f64, f64)) -> bool {
    x > 0.0 && y > 0.0 && (x * y).is_finite()
}

fn per_map<'a>(
    results: &'a Results,
    axis: &str,
    value: impl Fn(&'a MapResult, &SolverResult) -> Option<f64>,
) -> Result<Option<String>, Error> {
    let mut series = series(results, |name| {
        let values = results
            .maps
            .iter()
            .enumerate()
            .filter_map(|(row, map)| Some((value(map, map.solver(name)?)?, row as f64)));
        values
            .filter(|&(value, _)| positive(&(value, 1.0)))
            .collect()
    });
    let mut names: Vec<String> = results.maps.iter().map(|map| map.name.clone()).collect();
    if names.len() > MAP_ROWS {
        for (row, one) in series.iter_mut().enumerate() {
            one.points.iter_mut().for_each(|point| {
                point.1 = row as f64 + 0.7 * (point.1 / names.len() as f64 - 0.5);
            });
        }
        names = series.iter().map(|one| one.name.clone()).collect();
    }
    (!series.is_empty())
        .then(|| charts::rows(&names, &series, axis))
        .transpose()
}

fn plane(
    series: &[Series],
    marks: Marks,
    axes: (&str, &str),
    x_label: Option<&dyn Fn(&f64) -> String>,
) -> Result<Option<String>, Error> {
    (!series.is_empty())
        .then(|| charts::plane(series, marks, axes, x_label))
        .transpose()
}

fn against_query_time(
    results: &Results,
    axis: &str,
    value: fn(&SolverResult) -> Option<f64>,
) -> Result<Option<String>, Error> {
    let points = |name: &str| {
        timed(results, name)
            .filter_map(|(_, result)| value(result).zip(result.mean_us()))
            .filter(positive)
            .collect()
    };
    plane(
        &series(results, points),
        Marks::Cloud,
        (axis, QUERY_TIME),
        None,
    )
}

fn by_length(results: &Results, name: &str) -> Vec<(f64, f64)> {
    let mut bins = BTreeMap::<u32, Vec<(f64, f64)>>::new();
    for (query, &nanos) in
        timed(results, name).flat_map(|(map, result)| map.queries.iter().zip(&result.nanos))
    {
        if let Some(bin) = query.steps.checked_ilog2() {
            bins.entry(bin)
                .or_default()
                .push((query.steps as f64, nanos as f64 / 1e3));
        }
    }
    let centre = |bin: &Vec<(f64, f64)>| {
        geometric_mean(bin.iter().map(|point| point.0))
            .zip(geometric_mean(bin.iter().map(|point| point.1)))
    };
    bins.values().filter_map(centre).collect()
}

/// The share `1 - 1/x` of queries is plotted at `x`, which spreads out the tail.
fn by_percentile(results: &Results, name: &str) -> Vec<(f64, f64)> {
    let at = |x: f64| {
        Some((
            x,
            geometric_mean(
                timed(results, name).filter_map(|(_, result)| result.percentile_us(1.0 - 1.0 / x)),
            )?,
        ))
    };
    [1.0 / 0.9, 2.0, 4.0, 10.0, 20.0, 50.0, 100.0 / 1.1]
        .into_iter()
        .filter_map(at)
        .collect()
}

/// Tiles of one query as each solver explored it, on the map where most solvers have a picture.
fn searches(results: &Results) -> Result<Option<(String, String)>, Error> {
    const TILE: u32 = 208;
    let pictured = |map: &MapResult| {
        map.solvers
            .iter()
            .filter(|result| result.search.is_some())
            .count()
    };
    let texture = |map: &MapResult| {
        map.thumbnail.pixels().map_or(0, |pixels| {
            pixels
                .iter()
                .filter(|&&shade| shade >= Picture::WALL)
                .count()
        })
    };
    let Some(map) = results
        .maps
        .iter()
        .filter(|map| pictured(map) > 0)
        .max_by_key(|map| (pictured(map), texture(map)))
    else {
        return Ok(None);
    };
    let tiles: Vec<_> = map
        .solvers
        .iter()
        .filter_map(|result| Some((result, result.search.as_ref()?)))
        .collect();
    let size = (
        charts::WIDTH,
        tiles.len().div_ceil(4) as u32 * (TILE + 36) + 8,
    );
    let (mut svg, mut images) = (String::new(), String::new());
    let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    root.fill(&WHITE).map_err(failed)?;
    for (index, (result, search)) in (0..).zip(tiles) {
        let (x, y) = (6 + index % 4 * (TILE + 12), 30 + index / 4 * (TILE + 36));
        root.draw(&Text::new(
            charts::label(&result.name),
            (x as i32, y as i32 - 20),
            ("sans-serif", 17),
        ))
        .map_err(failed)?;
        let picture = drawing::thumbnail(
            &map.thumbnail,
            Some((search, colour(results, &result.name))),
        )?;
        images += &drawing::svg_image(&picture, [x, y, TILE, TILE].map(f64::from));
    }
    drop(root);
    Ok(Some((
        svg.replace("</svg>", &(images + "</svg>")),
        map.name.clone(),
    )))
}

pub(crate) fn all(results: &Results) -> Result<Vec<Plot>, Error> {
    let standings = results.standings();
    let baseline = standings.baseline().unwrap_or_default();
    let each_dot =
        "Each small dot is a map, and the large one their geometric mean. Lower left is better.";
    let percentile = |x: &f64| format!("p{:.0}", 100.0 - 100.0 / x);
    let (search, search_map) = searches(results)?.unzip();
    let speedup_axis = format!("times as fast as {}", charts::label(baseline));
    let lengths = series(results, |name| by_length(results, name));
    let percentiles = series(results, |name| by_percentile(results, name));
    let plots: [_; FILES.len()] = [
        (
            "Speed-up",
            format!(
                "Each solver against {baseline}, on the queries that both finished. Further right \
                 is faster."
            ),
            per_map(results, &speedup_axis, |map, result| {
                standings.speedup(map, &result.name, baseline)
            })?,
        ),
        (
            "Time against path length",
            "The queries of all maps, grouped by the steps in their paths.".to_owned(),
            plane(
                &lengths,
                Marks::Line,
                ("path length (steps)", "query time (µs)"),
                None,
            )?,
        ),
        (
            "Latency percentiles",
            "The time within which each share of a map's queries is answered.".to_owned(),
            plane(
                &percentiles,
                Marks::Line,
                ("percentile", "query time (µs)"),
                Some(&percentile),
            )?,
        ),
        (
            "Expansions",
            "Cells for A* and flood, border cells for block, jump points for jps, and \
             joined corners for hub."
                .to_owned(),
            per_map(results, "nodes expanded per query", |_, result| {
                mean(&result.expanded)
            })?,
        ),
        (
            "Query time against memory",
            each_dot.to_owned(),
            against_query_time(results, "memory (bytes)", |result| {
                Some(result.memory_bytes? as f64)
            })?,
        ),
        (
            "Query time against preparation",
            each_dot.to_owned(),
            against_query_time(results, "preparation (ms)", |result| Some(result.build_ms))?,
        ),
        (
            "Query time against edit time",
            each_dot.to_owned(),
            against_query_time(results, "mean edit time (µs)", SolverResult::edit_us)?,
        ),
        (
            "One query, as each solver explored it",
            format!(
                "Expanded cells are tinted and the path is red. The map is {}.",
                search_map.unwrap_or_default()
            ),
            search,
        ),
    ];
    let plots = FILES.into_iter().zip(plots);
    Ok(plots
        .filter_map(|(file, (title, caption, svg))| {
            Some(Plot {
                file,
                title,
                caption,
                svg: svg?,
            })
        })
        .collect())
}
