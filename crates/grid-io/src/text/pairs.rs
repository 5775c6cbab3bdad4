//! Tables with two positions in each row: lists of queries, barriers and links.

use crate::error::{At, Parsed, excerpt, refuse};
use crate::text::table::{Table, parse_number};

/// The columns that a kind of table has.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// What messages call them.
    pub(crate) names: &'static str,
    pub(crate) has_cost: bool,
}

/// One row.
pub(crate) struct Pair {
    pub(crate) line: usize,
    pub(crate) from: (f64, f64),
    pub(crate) to: (f64, f64),
    pub(crate) cost: Option<f64>,
}

#[derive(Clone, Copy)]
struct Columns {
    /// For each of the four numbers: its column, and its place there if the column holds a pair.
    ends: [(usize, Option<usize>); 4],
    cost: Option<usize>,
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

/// Gives `visit` each row. A header may name the columns, in any order.
pub(crate) fn for_each(
    text: &str,
    layout: Layout,
    mut visit: impl FnMut(Pair) -> Parsed<()>,
) -> Parsed<()> {
    let (mut table, mut columns) = (Table::new(text), None);
    let (mut line, mut counted, mut width) = (1, 0, 0);
    while table.advance()? {
        line += text.as_bytes()[counted..table.offset()]
            .split(|&byte| byte == b'\n')
            .count()
            - 1;
        counted = table.offset();
        let fields: Vec<_> = table.fields().map(String::from_utf8_lossy).collect();
        let mut take_row = || {
            let found = if let Some(columns) = columns {
                columns
            } else {
                width = fields.len();
                if !fields
                    .iter()
                    .all(|field| pair(field).all(|part| parse_number(part).is_ok()))
                {
                    columns = Some(header(&fields, layout)?);
                    return Ok(());
                }
                *columns.insert(unnamed(width, layout)?)
            };
            if fields.len() > width {
                return refuse(format!(
                    "this row has {} fields, but the first has {width}",
                    fields.len()
                ));
            }
            let [from_x, from_y, to_x, to_y] = found.ends.map(|column| number(&fields, column));
            let (from, to) = ((from_x?, from_y?), (to_x?, to_y?));
            let cost = found
                .cost
                .map(|column| number(&fields, (column, None)))
                .transpose()?;
            visit(Pair {
                line,
                from,
                to,
                cost,
            })
        };
        take_row().at(format_args!("line {line}"))?;
    }
    // A failed export leaves such a file. A list that is meant to be empty has its header.
    if columns.is_none() {
        return refuse("the file is empty");
    }
    Ok(())
}

/// The columns of a table that has `count` of them and no header.
fn unnamed(count: usize, layout: Layout) -> Parsed<Columns> {
    let ends = match count.saturating_sub(layout.has_cost.into()) {
        4 => [0, 1, 2, 3].map(|column| (column, None)),
        2 => [0, 1, 2, 3].map(|slot| (slot / 2, Some(slot % 2))),
        _ => {
            return refuse(format!(
                "with {count} columns, a header must name {}",
                layout.names
            ));
        }
    };
    Ok(Columns {
        ends,
        cost: layout.has_cost.then_some(count - 1),
    })
}

fn header(fields: &[impl AsRef<str>], layout: Layout) -> Parsed<Columns> {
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
    let is_cost = |name: &str| name.eq_ignore_ascii_case("cost");
    let cost = fields
        .iter()
        .position(|name| is_cost(name.as_ref()))
        .filter(|_| layout.has_cost);
    match found {
        [Some(a), Some(b), Some(c), Some(d)] if cost.is_some() == layout.has_cost => Ok(Columns {
            ends: [a, b, c, d],
            cost,
        }),
        _ => refuse(format!(
            "this is a title, or a header that does not name {}",
            layout.names
        )),
    }
}

fn number(fields: &[impl AsRef<str>], (column, part): (usize, Option<usize>)) -> Parsed<f64> {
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
    parse_number(text).at(format_args!("column {}", column + 1))
}
