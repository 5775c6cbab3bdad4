//! Queries on a map, and the `.scen` format of the Moving AI benchmarks.

use std::fmt::Write;
use std::path::PathBuf;

use grid_core::Patch;
use grid_core::prelude::*;
use grid_core::{Cost, Grid, Point, Role};

use crate::disk::files;
use crate::error::{At, Parsed, excerpt, refuse};
use crate::formats::movingai;

/// What a scenario says of a query's length, under the default rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Published {
    /// Nothing.
    Unknown,
    /// There is no path.
    NoPath,
    /// A length, and how far the file's rounding may have moved it.
    Length(f64, f64),
}

impl Published {
    /// Whether it allows the true cost.
    pub fn agrees_with(self, cost: Option<Cost>) -> bool {
        match (self, cost) {
            (Self::Length(length, tolerance), Some(cost)) => {
                (length - cost.to_f64()).abs() <= tolerance
            }
            (Self::Unknown, _) | (Self::NoPath, None) => true,
            _ => false,
        }
    }
}

/// One query of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// Its line.
    pub line: usize,
    /// The start and the goal. They are on the map, but a scenario's may be walls.
    pub ends: (Point, Point),
    /// What the file says of it.
    pub published: Published,
    /// How many patches come before it.
    pub patches_before: usize,
}

/// The queries and edits of one file, for one map.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    /// The file.
    pub file: PathBuf,
    /// The queries, in order.
    pub rows: Vec<Row>,
    /// The edits, in order.
    pub patches: Vec<Patch>,
}

/// The precision to which a file prints lengths. Trailing zeros are dropped, so only the whole file
/// shows it.
pub(crate) struct Precision {
    decimals: usize,
    digits: usize,
}

impl Precision {
    pub(crate) fn of<'t>(lengths: impl Iterator<Item = &'t str>) -> Self {
        // No known file is coarser than this, and one of whole numbers would otherwise allow a
        // detour.
        lengths.fold(
            Self {
                decimals: 2,
                digits: 6,
            },
            |most, length| {
                let (mantissa, exponent) = length.split_once(['e', 'E']).unwrap_or((length, "0"));
                let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
                let digits = whole.trim_start_matches(['0', '-']).len() + fraction.len();
                let decimals = fraction.len().saturating_sub(exponent.parse().unwrap_or(0));
                Self {
                    decimals: most.decimals.max(decimals),
                    digits: most.digits.max(digits),
                }
            },
        )
    }

    pub(crate) fn published(&self, text: &str, (start, goal): (Point, Point)) -> Parsed<Published> {
        let length = text
            .parse()
            .ok()
            .filter(|length: &f64| length.is_finite())
            .ok_or_else(|| format!("{} is not a length", excerpt(text)))?;
        if length < 0.0 || (length == 0.0 && start != goal) {
            return Ok(Published::NoPath);
        }
        let last_place = (length.max(1.0).log10().floor() + 1.0 - self.digits as f64)
            .max(-(self.decimals as f64));
        // Some files took the diagonal as 1.414213562.
        Ok(Published::Length(
            length,
            10f64.powf(last_place) + length * 1e-9,
        ))
    }
}

pub(crate) fn whole_numbers<const N: usize>(fields: [&str; N]) -> Parsed<[usize; N]> {
    let mut numbers = [0; N];
    for (number, field) in numbers.iter_mut().zip(fields) {
        *number = field
            .parse()
            .map_err(|_| format!("{} is not a whole number of 0 or more", excerpt(field)))?;
    }
    Ok(numbers)
}

/// A row of a version 1 scenario, with the map that it names.
pub(crate) struct NamedRow {
    /// As the file gives it, which is often wrong but for the file name.
    pub(crate) map: String,
    pub(crate) size: (usize, usize),
    pub(crate) row: Row,
}

pub(crate) fn is_dynamic(text: &str) -> bool {
    movingai::header(&mut files::lines(text), "version")
        .is_ok_and(|(_, version)| version.parse() == Ok(2.0))
}

pub(crate) fn parse(text: &str) -> Parsed<Vec<NamedRow>> {
    let mut lines = files::lines(text);
    lines.clone().next().ok_or("the file is empty")?;
    let (line, version) = movingai::header(&mut lines, "version")?;
    if version.parse() != Ok(1.0) {
        return refuse(format!("line {line}: unknown version {}", excerpt(version)));
    }
    let precision = Precision::of(
        lines
            .clone()
            .filter_map(|(_, row)| row.split_whitespace().next_back()),
    );
    let parse_row = |line, text: &str| {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let [
            _,
            _,
            ..,
            width,
            height,
            start_x,
            start_y,
            goal_x,
            goal_y,
            length,
        ] = fields[..]
        else {
            return refuse(format!(
                "expected bucket, map, width, height, start, goal and length, but found {} fields",
                fields.len()
            ));
        };
        let [width, height, start_x, start_y, goal_x, goal_y] =
            whole_numbers([width, height, start_x, start_y, goal_x, goal_y])?;
        let ends = ((start_x, start_y), (goal_x, goal_y));
        let row = Row {
            line,
            ends,
            published: precision.published(length, ends)?,
            patches_before: 0,
        };
        Ok(NamedRow {
            map: fields[1..fields.len() - 7].join(" ").replace('\\', "/"),
            size: (width, height),
            row,
        })
    };
    let rows: Vec<NamedRow> = lines
        .map(|(line, text)| parse_row(line, text).at(format_args!("line {line}")))
        .collect::<Parsed<_>>()?;
    if rows.is_empty() {
        refuse("the scenario has no queries")
    } else {
        Ok(rows)
    }
}

/// The rows of a scenario that name `map`, or all of them, checked against its size.
pub(crate) fn rows_for(text: &str, map: Option<&str>, grid: &Grid) -> Parsed<Vec<Row>> {
    if is_dynamic(text) {
        return refuse(
            "this is a scenario of edits, which holds its own map: run it in place of a map, and \
             not as a list of queries",
        );
    }
    let rows = parse(text)?;
    if let Some(other) = rows
        .iter()
        .find(|named| map.is_none() && named.map != rows[0].map)
    {
        return refuse(format!(
            "line {}: the scenario names more than one map",
            other.row.line
        ));
    }
    let check = |named: NamedRow| {
        let (
            Row {
                line,
                ends: (start, goal),
                ..
            },
            (width, height),
        ) = (named.row, named.size);
        if named.size != (grid.width(), grid.height()) {
            return refuse(format!(
                "line {line}: the scenario is for a map of {width}x{height} called {}, but {} is \
                 {}x{}",
                named.map,
                map.unwrap_or("the map that was given"),
                grid.width(),
                grid.height()
            ));
        }
        grid.check_inside(Role::Start, start)
            .and(grid.check_inside(Role::Goal, goal))
            .at(format_args!("line {line}"))?;
        Ok(named.row)
    };
    rows.into_iter()
        .filter(|named| map.is_none_or(|map| named.map == map))
        .map(check)
        .collect()
}

/// Whether a length has the six decimals that we write. Published scenarios have two, eight or a
/// varying number.
pub(crate) fn is_written_length(length: &str) -> bool {
    length
        .split_once('.')
        .is_some_and(|(_, decimals)| decimals.len() == 6)
}

/// Whether `text` is as [`write_scenario`] writes it for a map called `map_name`.
pub fn is_written_scenario(text: &str, map_name: &str) -> bool {
    let is_written_row = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
        [_, map, _, _, _, _, _, _, length] => map == map_name && is_written_length(length),
        _ => false,
    };
    text.strip_prefix("version 1\n")
        .is_some_and(|rows| rows.lines().all(is_written_row))
}

/// The text of a `.scen` file. The costs must be those of the default rules.
pub fn write_scenario(
    map_name: &str,
    grid: &Grid,
    queries: &[((Point, Point), Option<Cost>)],
) -> String {
    let mut text = "version 1\n".to_owned();
    for &(((start_x, start_y), (goal_x, goal_y)), cost) in queries {
        let (length, width, height) = (cost.map_or(0.0, Cost::to_f64), grid.width(), grid.height());
        let bucket = (length / 4.0) as u64;
        _ = writeln!(
            text,
            "{bucket}\t{map_name}\t{width}\t{height}\t\
             {start_x}\t{start_y}\t{goal_x}\t{goal_y}\t{length:.6}"
        );
    }
    text
}
