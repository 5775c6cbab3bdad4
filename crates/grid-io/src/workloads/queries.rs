//! Lists of queries in CSV.

use std::path::Path;

use grid_core::Role;

use crate::disk::files;
use crate::error::{At, Parsed, refuse};
use crate::text::pairs::{self, Layout};
use crate::workloads::scenario;
use crate::{Error, LoadedMap, Published, Row, Scenario};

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

fn parse(text: &str, map: &LoadedMap) -> Parsed<Vec<Row>> {
    let layout = Layout {
        names: "start_x, start_y, goal_x and goal_y",
        has_cost: false,
    };
    let mut rows = Vec::new();
    pairs::for_each(text, layout, |pair| {
        let cell = |role, position| map.frame.locate(&map.grid, role, position);
        let ends = (cell(Role::Start, pair.from)?, cell(Role::Goal, pair.to)?);
        rows.push(Row {
            line: pair.line,
            ends,
            published: Published::Unknown,
            patches_before: 0,
        });
        Ok(())
    })?;
    if rows.is_empty() {
        refuse("the file has no queries")
    } else {
        Ok(rows)
    }
}
