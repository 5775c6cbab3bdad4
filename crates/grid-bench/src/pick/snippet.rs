//! What a user pastes to ship a solver.

use grid_core::{Moves, Rules, StepCosts};

pub(super) fn cargo_line(solver: &str) -> String {
    let version = concat!(env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"));
    // The index was timed as built on all cores.
    if solver == "hub" {
        format!("gridpath = {{ version = \"{version}\", features = [\"rayon\"] }}")
    } else {
        format!("gridpath = \"{version}\"")
    }
}

pub(super) fn code(solver: &str, rules: Rules) -> String {
    let rules = match rules {
        _ if rules == Rules::default() => "Rules::default()".to_owned(),
        Rules { moves: Moves::Four, costs: StepCosts::OCTILE, .. } => "Rules::FOUR".to_owned(),
        Rules { moves, corners, costs } => {
            format!("Rules {{ moves: Moves::{moves:?}, corners: Corners::{corners:?}, costs: \"{costs}\".parse()? }}")
        }
    };
    format!(
        "use gridpath::*;

fn main() -> Result<(), Error> {{
    let grid = Grid::from_fn(8, 8, |x, y| x == 4 && y < 6)?; // your map: true is a wall
    let mut finder = Pathfinder::with_solver(grid, {rules}, \"{solver}\")?;
    if let Some(path) = finder.find((0, 0), (7, 0))? {{
        println!(\"{{}} via {{:?}}\", path.cost(), path.waypoints());
    }}
    Ok(())
}}
"
    )
}
