//! The plots of a report.

use std::collections::BTreeMap;

use grid_bench::analysis::{geometric_mean, mean};
use grid_bench::results::{MapResult, Results, SolverResult};

use crate::charts::{Axis, Chart, Dot, Frame, Marks, NARROW, Series, WIDE};
use crate::style::style;
use crate::summary::{grouped, timed};
use crate::{Error, searches};

/// With more maps than this, plots have a row for each solver and not for each map.
const MAP_ROWS: usize = 32;
const PERCENTILES: [u32; 7] = [10, 50, 75, 90, 95, 98, 99];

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
    /// The same for a phone.
    pub(crate) narrow_svg: String,
}

/// A series for each solver that has dots, which must be on the positive side of the axis across.
fn series(results: &Results, dots: impl Fn(&str) -> Vec<Dot>) -> Vec<Series> {
    let all = results.options.solvers.iter().map(|name| {
        let dots = dots(name)
            .into_iter()
            .filter(|dot| dot.x > 0.0 && (dot.x * dot.y).is_finite());
        Series {
            style: style(results, name),
            dots: dots.collect(),
        }
    });
    all.filter(|series| !series.dots.is_empty()).collect()
}

fn dots(series: &[Series]) -> impl Iterator<Item = &Dot> {
    series.iter().flat_map(|one| &one.dots)
}

fn per_map<'a>(
    results: &'a Results,
    axis: &str,
    value: impl Fn(&'a MapResult, &SolverResult) -> Option<f64>,
) -> Chart {
    let mut series = series(results, |name| {
        let dot = |(row, map): (usize, &'a MapResult)| {
            let x = value(map, map.solver(name)?)?;
            Some(Dot {
                x,
                y: row as f64,
                about: format!("{name} on {}: {} {axis}", map.name, grouped(x)),
            })
        };
        results.maps.iter().enumerate().filter_map(dot).collect()
    });
    let mut names: Vec<String> = results.maps.iter().map(|map| map.name.clone()).collect();
    let has_lanes = names.len() <= MAP_ROWS;
    if !has_lanes {
        for (row, one) in series.iter_mut().enumerate() {
            one.dots
                .iter_mut()
                .for_each(|dot| dot.y = row as f64 + 0.9 * (dot.y / names.len() as f64 - 0.5));
        }
        names = series.iter().map(|one| one.style.name.clone()).collect();
    }
    Chart {
        across: Axis::around(axis, dots(&series).map(|dot| dot.x)),
        series,
        frame: Frame::Rows { names, has_lanes },
    }
}

/// Query times against another quantity.
fn plane(mut series: Vec<Series>, marks: Marks, across: &str) -> Chart {
    for one in &mut series {
        one.dots.retain(|dot| dot.y > 0.0);
    }
    let up = Axis::around("query time (µs)", dots(&series).map(|dot| dot.y));
    Chart {
        across: Axis::around(across, dots(&series).map(|dot| dot.x)),
        series,
        frame: Frame::Plane(up, marks),
    }
}

fn against_query_time(
    results: &Results,
    (quantity, unit): (&str, &str),
    value: fn(&SolverResult) -> Option<f64>,
) -> Chart {
    let dots = |name: &str| {
        let dot = |(map, result): (&MapResult, &SolverResult)| {
            let (x, y) = value(result).zip(result.mean_us())?;
            Some(Dot {
                x,
                y,
                about: format!(
                    "{name} on {}: {} {unit} and {} µs",
                    map.name,
                    grouped(x),
                    grouped(y)
                ),
            })
        };
        timed(results, name).filter_map(dot).collect()
    };
    plane(
        series(results, dots),
        Marks::Cloud,
        &format!("{quantity} ({unit})"),
    )
}

fn by_length(results: &Results, name: &str) -> Vec<Dot> {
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
        let x = geometric_mean(bin.iter().map(|query| query.0))?;
        let y = geometric_mean(bin.iter().map(|query| query.1))?;
        Some(Dot {
            x,
            y,
            about: format!("{name} at about {x:.0} steps: {} µs", grouped(y)),
        })
    };
    bins.values().filter_map(centre).collect()
}

/// The share `1 - 1/x` of queries is plotted at `x`, which spreads out the tail.
fn by_percentile(results: &Results) -> Chart {
    let place = |percent: u32| 100.0 / f64::from(100 - percent);
    let label = |percent: u32| {
        if percent == 50 {
            "median".to_owned()
        } else {
            format!("p{percent}")
        }
    };
    let dots = |name: &str| {
        let dot = |percent: u32| {
            let times = timed(results, name)
                .filter_map(|(_, result)| result.percentile_us(f64::from(percent) / 100.0));
            let y = geometric_mean(times)?;
            Some(Dot {
                x: place(percent),
                y,
                about: format!("{name}, {}: {} µs", label(percent), grouped(y)),
            })
        };
        PERCENTILES.into_iter().filter_map(dot).collect()
    };
    let ticks = PERCENTILES
        .map(|percent| (place(percent), label(percent)))
        .to_vec();
    Chart {
        across: Axis::with_ticks("percentile, with the slowest spread out", ticks),
        ..plane(series(results, dots), Marks::Line, "")
    }
}

fn charts(results: &Results) -> [(&'static str, String, Chart); FILES.len() - 1] {
    let standings = results.standings();
    let baseline = standings.baseline().unwrap_or_default();
    let speedup = |map, result: &SolverResult| standings.speedup(map, &result.name, baseline);
    let cloud = |title, quantity, value| {
        let caption = "Each small mark is a map, and the large one their geometric mean. \
                       Lower left is better.";
        (
            title,
            caption.to_owned(),
            against_query_time(results, quantity, value),
        )
    };
    [
        (
            "Speed-up",
            format!(
                "Each solver against {baseline}, on the queries that both finished. Further right \
                 is faster."
            ),
            per_map(results, &format!("times as fast as {baseline}"), speedup),
        ),
        (
            "Time against path length",
            "The queries of all maps, grouped by the steps in their paths.".to_owned(),
            plane(
                series(results, |name| by_length(results, name)),
                Marks::Line,
                "path length (steps)",
            ),
        ),
        (
            "Latency percentiles",
            "The time within which each share of a map's queries is answered.".to_owned(),
            by_percentile(results),
        ),
        (
            "Expansions",
            "The places that a search looks on from: cells for A* and flood, border cells for \
             block, jump points for jps, and joined corners for hub."
                .to_owned(),
            per_map(results, "expansions a query", |_, result| {
                mean(&result.expanded)
            }),
        ),
        cloud("Query time against memory", ("memory", "bytes"), |result| {
            Some(result.memory_bytes? as f64)
        }),
        cloud(
            "Query time against preparation",
            ("preparation", "ms"),
            |result| Some(result.build_ms),
        ),
        cloud(
            "Query time against edit time",
            ("mean edit time", "µs"),
            SolverResult::edit_us,
        ),
    ]
}

pub(crate) fn all(results: &Results) -> Result<Vec<Plot>, Error> {
    let mut plots = Vec::new();
    for (file, (title, caption, chart)) in FILES.into_iter().zip(charts(results)) {
        if dots(&chart.series).next().is_some() {
            let [svg, narrow_svg] = [WIDE, NARROW].map(|width| chart.draw(width).finish(title));
            plots.push(Plot {
                file,
                title,
                caption,
                svg,
                narrow_svg,
            });
        }
    }
    if let Some(map) = searches::chosen_map(results) {
        let title = "One query, as each solver explored it";
        let caption = format!(
            "Expanded cells are tinted and the path is red. The map is {}.",
            map.name
        );
        let draw = |width| searches::draw(results, map, width).map(|canvas| canvas.finish(title));
        plots.push(Plot {
            file: FILES[FILES.len() - 1],
            title,
            caption,
            svg: draw(WIDE)?,
            narrow_svg: draw(NARROW)?,
        });
    }
    Ok(plots)
}
