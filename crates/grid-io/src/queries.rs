//! Lists of queries in CSV.

use std::path::Path;

use grid_core::{Point, Role};

use crate::error::{At, Parsed, excerpt, refuse};
use crate::table::{Table, parse_number};
use crate::{Error, LoadedMap, Published, Row, Scenario, files, scenario};

/// Reads the queries for `map` from a CSV file or a `.scen`.
pub fn read_queries(file: &Path, map: &LoadedMap) -> Result<Scenario, Error> {
    let bytes = files::read_bytes(file)?;
    let text = files::decode(&bytes);
    let rows = if files::extension(file) == "scen" {
        scenario::rows_for(&text, None, &map.grid)
    } else {
        parse(&text, map)
    };
    Ok(Scenario {
        file: file.to_owned(),
        rows: rows.in_file(file)?,
        patches: Vec::new(),
    })
}

/// Which of start x, start y, goal x and goal y a column holds. One named only for its end holds a
/// pair.
fn slots_named(header: &str) -> Option<std::ops::Range<usize>> {
    const ENDS: [&[&str]; 2] = [
        &["start", "from", "source", "src", "origin", "s", "1"],
        &[
            "goal",
            "to",
            "end",
            "target",
            "destination",
            "dest",
            "dst",
            "g",
            "t",
            "e",
            "2",
        ],
    ];
    const AXES: [&[&str]; 2] = [&["x", "col", "column"], &["y", "row"]];
    let name: String = header
        .to_lowercase()
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .collect();
    let is = |a: &str, b: &str| name.strip_prefix(a) == Some(b) || name.strip_prefix(b) == Some(a);
    let single = (0..4).find(|slot| {
        ENDS[slot / 2]
            .iter()
            .any(|end| AXES[slot % 2].iter().any(|axis| is(end, axis)))
    });
    let pair = || (0..2).find(|&end| name.len() > 1 && ENDS[end].contains(&&*name));
    single
        .map(|slot| slot..slot + 1)
        .or_else(|| pair().map(|end| 2 * end..2 * end + 2))
}

/// The numbers of a field that holds a cell, such as `(3, 4)`.
fn pair(field: &str) -> impl Iterator<Item = &str> {
    field
        .split(|letter| "()[],; ".contains(letter))
        .filter(|part| !part.is_empty())
}

fn parse(text: &str, map: &LoadedMap) -> Parsed<Vec<Row>> {
    let (mut table, mut rows) = (Table::new(text), Vec::new());
    // For each of the four numbers: its column, and its place there if the column holds a pair.
    let mut columns: Option<[(usize, Option<usize>); 4]> = None;
    let (mut line, mut counted, mut width) = (1, 0, 0);
    while table.advance()? {
        line += text.as_bytes()[counted..table.offset()]
            .split(|&byte| byte == b'\n')
            .count()
            - 1;
        counted = table.offset();
        let fields: Vec<_> = table.fields().map(String::from_utf8_lossy).collect();
        let is_numeric = fields
            .iter()
            .all(|field| pair(field).all(|part| parse_number(part).is_ok()));
        let found = match (columns, fields.len()) {
            (Some(columns), _) => columns,
            (None, 4) if is_numeric => [0, 1, 2, 3].map(|column| (column, None)),
            (None, 2) if is_numeric => [0, 1, 2, 3].map(|slot| (slot / 2, Some(slot % 2))),
            (None, count) if is_numeric => {
                return refuse(format!(
                    "line {line}: with {count} columns, a header must name start_x, start_y, \
                     goal_x and goal_y"
                ));
            }
            (None, count) => {
                (columns, width) = (
                    Some(header(&fields).at(format_args!("line {line}"))?),
                    count,
                );
                continue;
            }
        };
        if columns.replace(found).is_none() {
            width = fields.len();
        }
        let ends = if fields.len() > width {
            refuse(format!(
                "this row has {} fields, but the first has {width}",
                fields.len()
            ))
        } else {
            parse_row(&fields, found, map)
        };
        rows.push(Row {
            line,
            ends: ends.at(format_args!("line {line}"))?,
            published: Published::Unknown,
            patches_before: 0,
        });
    }
    if rows.is_empty() {
        refuse("the file has no queries")
    } else {
        Ok(rows)
    }
}

fn header(fields: &[impl AsRef<str>]) -> Parsed<[(usize, Option<usize>); 4]> {
    let mut found = [None; 4];
    for (column, slots) in fields
        .iter()
        .enumerate()
        .filter_map(|(column, name)| Some((column, slots_named(name.as_ref())?)))
    {
        for slot in slots.clone() {
            if found[slot]
                .replace((column, (slots.len() == 2).then_some(slot % 2)))
                .is_some()
            {
                return refuse(format!(
                    "the column {} repeats an earlier one",
                    excerpt(fields[column].as_ref())
                ));
            }
        }
    }
    match found {
        [Some(a), Some(b), Some(c), Some(d)] => Ok([a, b, c, d]),
        _ => refuse(
            "this is a title, or a header that does not name start_x, start_y, goal_x and goal_y",
        ),
    }
}

fn parse_row(
    fields: &[impl AsRef<str>],
    columns: [(usize, Option<usize>); 4],
    map: &LoadedMap,
) -> Parsed<(Point, Point)> {
    let coordinate = |(column, part): (usize, Option<usize>)| {
        let field = fields
            .get(column)
            .ok_or_else(|| format!("column {} is missing", column + 1))?
            .as_ref();
        let text = match part {
            Some(part) => pair(field)
                .nth(part)
                .filter(|_| pair(field).count() == 2)
                .ok_or_else(|| format!("{} is not an x,y pair", excerpt(field)))?,
            None => field,
        };
        let value = parse_number(text).at(format_args!("column {}", column + 1))?;
        if value.fract() == 0.0 {
            Ok(value as i64)
        } else {
            refuse(format!(
                "column {}: {} is not a whole number",
                column + 1,
                excerpt(text)
            ))
        }
    };
    let cell = |role, x, y| -> Parsed<Point> {
        Ok(map
            .frame
            .cell(&map.grid, role, (coordinate(x)?, coordinate(y)?))?)
    };
    Ok((
        cell(Role::Start, columns[0], columns[1])?,
        cell(Role::Goal, columns[2], columns[3])?,
    ))
}
