//! A distance field as CSV or JSON. Both are streamed, since a field may have hundreds of millions
//! of cells.

use std::io::{Result, Write};

use grid_io::Frame;
use gridpath::{Cost, DistanceField};

type Position = (i64, i64);

fn rows(
    field: &DistanceField,
    frame: Frame,
) -> impl Iterator<Item = (Position, Cost, Option<Position>)> {
    let position = move |cell| frame.position(cell);
    field
        .cells()
        .map(move |(cell, cost)| (position(cell), cost, field.next_step(cell).map(position)))
}

/// Writes a line for each cell in range: `x`, `y`, `cost`, `next_x` and `next_y`.
pub fn write_csv(field: &DistanceField, frame: Frame, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "x,y,cost,next_x,next_y")?;
    rows(field, frame).try_for_each(|((x, y), cost, next)| match next {
        Some((next_x, next_y)) => writeln!(out, "{x},{y},{cost},{next_x},{next_y}"),
        None => writeln!(out, "{x},{y},{cost},,"),
    })
}

/// Writes one object: the number of cells `reached`, and `cells`, each with its `cell`, `cost` and
/// `next`.
pub fn write_json(field: &DistanceField, frame: Frame, out: &mut dyn Write) -> Result<()> {
    write!(out, r#"{{"reached":{},"cells":["#, field.cells().count())?;
    for (index, ((x, y), cost, next)) in rows(field, frame).enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(out, r#"{comma}{{"cell":[{x},{y}],"cost":{cost},"next":"#)?;
        match next {
            Some((next_x, next_y)) => write!(out, "[{next_x},{next_y}]}}"),
            None => write!(out, "null}}"),
        }?;
    }
    writeln!(out, "]}}")
}
