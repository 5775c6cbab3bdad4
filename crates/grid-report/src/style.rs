use grid_bench::results::Results;

use crate::charts::Style;

/// Most are Okabe and Ito's, for colour-blind readers. All show on white and on a dark page.
const COLOURS: [u32; 12] = [
    0xCC_79A7, 0xE6_9F00, 0x56_B4E9, 0x9B_5FD0, 0x1A_7FC4, 0x00_9E73, 0xD5_5E00, 0x80_8890,
    0x9A_A11B, 0xA8_6A1E, 0x00_C2C7, 0xD2_384B,
];

/// A listed solver has the same colour and shape in every report.
pub(crate) fn style(results: &Results, name: &str) -> Style {
    let listed = || {
        gridpath::SolverChoice::listed()
            .map(|solver| solver.as_ref().info.name)
            .chain(["pathfinding"])
    };
    let others = results
        .options
        .solvers
        .iter()
        .map(String::as_str)
        .filter(|name| !listed().any(|listed| listed == *name));
    let place = listed()
        .chain(others)
        .position(|other| other == name)
        .unwrap_or(0);
    let [_, red, green, blue] = COLOURS[place % COLOURS.len()].to_be_bytes();
    Style {
        name: name.to_owned(),
        colour: [red, green, blue],
        shape: place,
    }
}
