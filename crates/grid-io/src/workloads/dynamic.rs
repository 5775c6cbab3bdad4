//! The Grid-based Path Planning Competition's scenarios of edits and queries: a version 2 `.scen`
//! and a `.patch`.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use grid_core::prelude::*;
use grid_core::{Cost, Grid, Role};
use grid_core::{Patch, Step};

use crate::disk::files;
use crate::error::{At, Parsed, excerpt, refuse};
use crate::formats::movingai::{self, count, header};
use crate::formats::reading::Reading;
use crate::workloads::scenario::{Precision, is_written_length, whole_numbers};
use crate::{Error, MapOptions, Row, Scenario};

/// The `type` of a file of patches in which digits are weights. Its patches set the weights as well
/// as the walls.
const WEIGHTED: &str = "weighted-patch";

/// The patches of a file, each at the top-left corner.
fn parse_patches(text: &str) -> Parsed<Vec<Patch>> {
    let (lines, options) = (&mut files::lines(text), MapOptions::default());
    let sets_weights = header(lines, "type")?.1 == WEIGHTED;
    let letters = movingai::letters(&options.legend, sets_weights);
    let patches = count(lines, "patches")?;
    let patch = |id| {
        if count(lines, "patch")? != id {
            return refuse(format!(
                "patch {id} is missing: patches must be numbered in order"
            ));
        }
        let cells = movingai::body(lines, &letters, &mut Reading::new(&options))
            .at(format_args!("patch {id}"))?;
        Ok(Patch {
            corner: (0, 0),
            cells: Arc::new(cells),
            sets_weights,
        })
    };
    (0..patches).map(patch).collect()
}

/// The file of patches that a scenario of edits names. It follows the version, the size and the
/// costs.
pub(crate) fn patch_name(text: &str) -> Option<String> {
    header(&mut files::lines(text).skip(4), "patch")
        .ok()
        .map(|(_, name)| name.to_owned())
}

/// Whether `text` is a scenario as [`write_dynamic`] writes it, with its patches in a file called
/// `patches`.
pub fn is_written_dynamic(text: &str, patches: &str) -> bool {
    let mut costs = text
        .lines()
        .filter(|line| line.starts_with('Q'))
        .filter_map(|line| line.rsplit(' ').next());
    text.contains(&format!(
        "\ncost 1 octile\npatch {patches}\ncommands\nP 0 0 0 0\n"
    )) && costs.all(|cost| cost == "-1" || is_written_length(cost))
}

/// The grid as it is at the first query, and what follows.
pub(crate) fn read(file: &Path, text: &str) -> Result<(Grid, Scenario), Error> {
    let lines = &mut files::lines(text).skip(1);
    let (width, height) = movingai::size(lines).in_file(file)?;
    let (line, costs) = header(lines, "cost").in_file(file)?;
    let column = costs
        .split_whitespace()
        .skip(1)
        .position(|name| name == "octile");
    let column = column
        .ok_or_else(|| Error::new(file, format!("line {line}: none of the costs is `octile`")))?;
    let patch_file = files::beside(file, header(lines, "patch").in_file(file)?.1);
    header(lines, "commands").in_file(file)?;
    let shapes =
        parse_patches(&files::decode(&files::read_bytes(&patch_file)?)).in_file(&patch_file)?;

    let precision = Precision::of(
        lines
            .clone()
            .filter_map(|(_, command)| command.split_whitespace().nth(6 + column)),
    );
    let mut grid = Grid::new(width, height).in_file(file)?;
    let mut scenario = Scenario {
        file: file.to_owned(),
        ..Scenario::default()
    };
    let mut run = |line, command: &str| match command.split_whitespace().collect::<Vec<_>>()[..] {
        ["P", _, id, x, y] => {
            let [id, x, y] = whole_numbers([id, x, y])?;
            let patch = Patch {
                corner: (x, y),
                ..shapes
                    .get(id)
                    .ok_or_else(|| format!("there is no patch {id}"))?
                    .clone()
            };
            grid.check_rect(patch.rect()).at("the patch does not fit")?;
            if scenario.rows.is_empty() {
                return Ok(patch.apply(&mut grid)?);
            }
            scenario.patches.push(patch);
            Ok(())
        }
        ["Q", _, start_x, start_y, goal_x, goal_y, ref costs @ ..] if costs.len() > column => {
            let [start_x, start_y, goal_x, goal_y] =
                whole_numbers([start_x, start_y, goal_x, goal_y])?;
            let ends = ((start_x, start_y), (goal_x, goal_y));
            grid.check_inside(Role::Start, ends.0)
                .and(grid.check_inside(Role::Goal, ends.1))?;
            scenario.rows.push(Row {
                line,
                ends,
                published: precision.published(costs[column], ends)?,
                patches_before: scenario.patches.len(),
            });
            Ok(())
        }
        _ => refuse(format!(
            "expected `P bucket id x y` or `Q bucket sx sy gx gy cost`, found {}",
            excerpt(command)
        )),
    };
    lines
        .try_for_each(|(line, command)| run(line, command).at(format_args!("line {line}")))
        .in_file(file)?;
    if scenario.rows.is_empty() {
        Err(Error::new(file, "the scenario has no queries"))
    } else {
        Ok((grid, scenario))
    }
}

/// The texts of a `.scen` and of the `.patch` that it names, or `None` if they cannot hold the
/// weights.
///
/// Those must be whole numbers from 1 to 9, and if there are any, every patch must set weights.
///
/// `costs` has one entry for each query, under the default rules.
pub fn write_dynamic(
    patch_name: &str,
    grid: &Grid,
    steps: &[Step],
    costs: &[Option<Cost>],
) -> Option<(String, String)> {
    let mut scenario = format!(
        "version 2\nheight {}\nwidth {}\ncost 1 octile\npatch {patch_name}\ncommands\nP 0 0 0 0\n",
        grid.height(),
        grid.width()
    );
    let (mut shapes, mut costs) = (vec![grid], costs.iter());
    let sets_weights = |step: &Step| matches!(step, Step::Edit(patch) if patch.sets_weights);
    let is_weighted = !grid.is_uniform() || steps.iter().any(sets_weights);
    for step in steps {
        match step {
            Step::Edit(patch) if patch.sets_weights != is_weighted => return None,
            Step::Edit(Patch {
                corner: (x, y),
                cells,
                ..
            }) => {
                writeln!(scenario, "P 0 {} {x} {y}", shapes.len()).ok()?;
                shapes.push(cells);
            }
            Step::Query(((start_x, start_y), (goal_x, goal_y))) => {
                let cost = costs
                    .next()?
                    .map_or("-1".to_owned(), |cost| format!("{cost:.6}"));
                writeln!(scenario, "Q 0 {start_x} {start_y} {goal_x} {goal_y} {cost}").ok()?;
            }
        }
    }
    let mut patches = format!(
        "type {}\npatches {}\n",
        if is_weighted { WEIGHTED } else { "patch" },
        shapes.len()
    );
    for (id, shape) in shapes.into_iter().enumerate() {
        writeln!(patches, "patch {id}").ok()?;
        movingai::write_body(&mut patches, shape)?;
    }
    Some((scenario, patches))
}
